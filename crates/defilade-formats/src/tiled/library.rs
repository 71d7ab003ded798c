//! The tilesets and templates that a map uses, each read once.

use super::{
    classes::Classes,
    document::{Object, Template, Tile, Tileset},
    read_either,
    shapes::{self, FLIP_BITS},
    tile_kind::{Label, TileKind},
    xml,
};
use crate::{
    Error, Result,
    plan::{Figure, Point, source},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    rc::Rc,
};

pub(super) struct Library<'a> {
    folder: Option<&'a Path>,
    /// The size of the map's tiles, for a tileset that states none.
    grid: Point,
    /// One that cannot be read is a fault only if the map uses it.
    tilesets: Vec<(u32, Result<Rc<Tileset>>)>,
    pub classes: &'a Classes,
    pub warnings: BTreeSet<String>,
    tiles: BTreeMap<u32, Rc<TileKind>>,
    templates: BTreeMap<String, (Object, Option<Rc<TileKind>>)>,
}

impl<'a> Library<'a> {
    pub(super) fn new(
        tilesets: Vec<Tileset>,
        folder: Option<&'a Path>,
        grid: Point,
        classes: &'a Classes,
    ) -> Self {
        let tilesets = tilesets.into_iter().map(|set| (set.firstgid, load(set, folder))).collect();
        let (warnings, tiles, templates) = Default::default();
        Self { folder, grid, tilesets, classes, warnings, tiles, templates }
    }

    /// The tile with this number in the map, or `None` for an empty place.
    pub(super) fn tile(&mut self, gid: u32) -> Result<Option<Rc<TileKind>>> {
        let gid = gid & !FLIP_BITS;
        if gid != 0 && !self.tiles.contains_key(&gid) {
            let set = self.tilesets.iter().filter(|set| set.0 <= gid).max_by_key(|set| set.0);
            let set = set.map(|set| set.1.clone()).transpose()?;
            self.tiles.insert(
                gid,
                describe(gid, set.as_ref(), (self.grid, self.classes), &mut self.warnings)?,
            );
        }
        Ok(self.tiles.get(&gid).cloned())
    }

    /// An object with what its template adds, and its tile.
    pub(super) fn complete(&mut self, object: &Object) -> Result<(Object, Option<Rc<TileKind>>)> {
        let own_tile = self.tile(object.gid.unwrap_or(0))?;
        let Some(name) = &object.template else { return Ok((object.clone(), own_tile)) };
        if !self.templates.contains_key(name) {
            let template = source::companion("template", name, self.folder, |text, folder| {
                let Template { tileset, object } = read_either(text, xml::template)?;
                let tileset = tileset.map(|set| load(set, folder)).transpose()?;
                let gid = object.gid.map(|gid| gid & !FLIP_BITS).filter(|&gid| gid != 0);
                let tile = gid.map(|gid| {
                    describe(gid, tileset.as_ref(), (self.grid, self.classes), &mut self.warnings)
                });
                Ok((object, tile.transpose()?))
            })?;
            self.templates.insert(name.clone(), template);
        }
        let (template, tile) = &self.templates[name];
        Ok((inherit(object.clone(), template), own_tile.or(tile.clone())))
    }
}

fn load(set: Tileset, folder: Option<&Path>) -> Result<Rc<Tileset>> {
    let Some(name) = &set.source else { return Ok(Rc::new(set)) };
    let read = |text: &str, _: Option<&Path>| match read_either(text, xml::tileset)? {
        Tileset { tilewidth: None, .. } => Err(Error::new(
            "this is no tileset, since it has no tilewidth; save it again from Tiled",
        )),
        set => Ok(set),
    };
    Ok(Rc::new(Tileset {
        firstgid: set.firstgid,
        ..source::companion("tileset", name, folder, read)?
    }))
}

fn describe(
    gid: u32,
    set: Option<&Rc<Tileset>>,
    (grid, classes): (Point, &Classes),
    warnings: &mut BTreeSet<String>,
) -> Result<Rc<TileKind>> {
    let set = set.filter(|set| set.firstgid <= gid).ok_or_else(|| {
        Error::new(format!("tile {gid} is in no tileset; erase it, or restore its tileset"))
    })?;
    let id = gid - set.firstgid;
    let plain = Tile::default();
    let tile = set.tiles.get(&id).unwrap_or(&plain);
    let mut warn = |fault| {
        warnings.insert(format!("in tileset {:?}, {fault}; save it again from Tiled", set.name))
    };
    // A collection of images has gaps in its numbers, so these can pass its count.
    if set.tilecount.is_some_and(|count| id >= count) && !set.tiles.contains_key(&id) {
        warn("tiles past its count are taken as plain ones");
    }
    if tile.image.is_some() && tile.imagewidth.or(tile.width).is_none() {
        warn("an image with no size is taken to be as large as the largest");
    }
    if tile
        .objectgroup
        .iter()
        .flat_map(|group| &group.objects)
        .any(|shape| shape.template.is_some())
    {
        warn("the templates of collision shapes are not read, so detach them");
    }
    let size = [
        tile.width.or(tile.imagewidth).or(set.tilewidth).unwrap_or(grid[0]),
        tile.height.or(tile.imageheight).or(set.tileheight).unwrap_or(grid[1]),
    ];
    if size.iter().any(|&side| side <= 0.0) {
        let name = &set.name;
        return Err(Error::new(format!("tile {id} of tileset {name:?} has no size; give it one")));
    }
    let mut properties = set.tileproperties.get(&id).unwrap_or(&tile.properties).clone();
    classes.complete(&tile.class, &mut properties);
    let is_bridge = properties.is_walkable();
    properties.inherit(&set.properties);
    classes.complete(&set.class, &mut properties);

    let mut figures = Vec::new();
    if let Some(group) = &tile.objectgroup {
        let is_solid = |shape: &&Object| {
            let mut properties = shape.properties.clone();
            classes.complete(&shape.class, &mut properties);
            properties.blocks_movement() != Some(false)
        };
        let grid =
            set.grid.as_ref().filter(|grid| grid.orientation == "isometric" && grid.height > 0.0);
        let outline = |shape: &Object| match grid {
            // The grid's diamond stands on the bottom of the picture.
            Some(grid) => shapes::isometric_outline(
                shape,
                [grid.width, grid.height],
                [grid.width / 2.0, size[1] - grid.height],
            ),
            None => shapes::outline(shape),
        };
        let outlines = group.objects.iter().filter(is_solid).filter_map(outline);
        figures.extend(outlines.map(|figure| figure.moved([group.offsetx, group.offsety])));
    }
    let has_shapes = !figures.is_empty();
    if !has_shapes {
        figures.push(Figure::rectangle(size));
    }
    let label = Label { class: tile.class.clone(), properties, ..Label::default() };
    Ok(Rc::new(TileKind { label, size, figures, has_shapes, is_bridge, tileset: set.clone() }))
}

fn inherit(mut object: Object, template: &Object) -> Object {
    object.properties.inherit(&template.properties);
    object.properties.classes.extend_from_slice(&template.properties.classes);
    let or =
        |stated: String, other: &String| if stated.is_empty() { other.clone() } else { stated };
    let has_points = object.polygon.is_some() || object.polyline.is_some();
    let shape = if has_points || object.ellipse || object.capsule {
        object.clone()
    } else {
        template.clone()
    };
    Object {
        id: object.id,
        name: or(object.name, &template.name),
        class: or(object.class, &template.class),
        x: object.x,
        y: object.y,
        width: object.width.or(template.width),
        height: object.height.or(template.height),
        rotation: object.rotation.or(template.rotation),
        visible: object.visible.or(template.visible),
        gid: object.gid.or(template.gid),
        properties: object.properties,
        ..shape
    }
}
