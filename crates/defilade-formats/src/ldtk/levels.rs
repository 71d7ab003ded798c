//! Which levels of a project are read, where they lie, and what their layers hold.
//!
//! With no name the first level is read, and a warning lists the others. `Cellar` or `Night/Cellar` names one level.
//! `Night` joins the levels of that world, and `all` those of the only world.
//!
//! Only Free and GridVania worlds can be joined. Cells outside every level are blocked, and levels at another depth
//! than the first are left out with a warning. Pixel positions are the world's in these two layouts, and the level's
//! own in linear ones.

use super::document::{Entity, Layer, Level, Tile, World};
use crate::{
    Error, Result,
    plan::{Bounds, Patch, Point, TileCount, names, source},
};
use std::path::Path;

/// A level in its place.
pub(super) struct Room {
    pub bounds: Bounds,
    pub grids: Vec<IntGrid>,
    /// From the top down.
    pub drawings: Vec<Drawing>,
    pub starts: Vec<(String, Point)>,
}

pub(super) struct IntGrid {
    pub layer: String,
    /// The side of a tile in pixels.
    pub step: f64,
    pub patch: Patch,
}

/// The tiles that a layer shows.
pub(super) struct Drawing {
    pub tileset: i64,
    pub step: f64,
    pub corner: Point,
    pub tiles: Vec<Tile>,
    pub is_hidden: bool,
}

/// Reads the level that `wanted` names, or the levels of a world.
pub(super) fn read(
    mut worlds: Vec<World>,
    wanted: Option<&str>,
    folder: Option<&Path>,
    warnings: &mut Vec<String>,
) -> Result<Vec<Room>> {
    worlds.retain(|world| !world.levels.is_empty());
    let (world, only) = choose(&worlds, wanted, warnings)?;
    let mut world = worlds.swap_remove(world);
    let is_laid_out = is_laid_out(&world);
    let levels = match only {
        Some(index) => vec![world.levels.swap_remove(index)],
        None => joinable(world, warnings)?,
    };
    let mut tiles = TileCount::default();
    let room = |level: Level| {
        let place = format!("level {:?}", level.identifier);
        room(level, is_laid_out, folder, &mut tiles).map_err(source::within(place))
    };
    levels.into_iter().map(room).collect()
}

fn is_laid_out(world: &World) -> bool {
    matches!(world.world_layout.as_deref(), Some("Free" | "GridVania"))
}

/// The index of a world, and of one of its levels unless all are meant.
fn choose(
    worlds: &[World],
    wanted: Option<&str>,
    warnings: &mut Vec<String>,
) -> Result<(usize, Option<usize>)> {
    let mut levels = Vec::new();
    for (at, world) in worlds.iter().enumerate() {
        for (index, Level { identifier, .. }) in world.levels.iter().enumerate() {
            let path = format!("{}/{identifier}", world.identifier);
            let (shown, other) = if worlds.len() > 1 {
                (path, identifier.clone())
            } else {
                (identifier.clone(), path)
            };
            levels.push(((at, Some(index)), other, shown));
        }
    }
    let list_from = |first| names::list(levels.iter().skip(first).map(|(_, _, shown)| shown));
    let Some((first, _, first_name)) = levels.first() else {
        return Err(Error::new("this project has no level; add one in LDtk"));
    };
    let Some(wanted) = wanted else {
        if levels.len() > 1 {
            let can_join = is_laid_out(&worlds[0]) && worlds[0].levels.len() > 1;
            let join = if can_join { ", or join them with `--level all`" } else { "" };
            warnings.push(format!(
                "read only the first level, {first_name:?}; pick another with `--level NAME` ({}){join}",
                list_from(1)
            ));
        }
        return Ok(*first);
    };
    let is_wanted = |name: &str| names::same(name, wanted);
    match Vec::from_iter(levels.iter().filter(|level| is_wanted(&level.1) || is_wanted(&level.2)))[..]
    {
        [] => {}
        [(only, ..)] => return Ok(*only),
        ref several => {
            let paths = names::list(several.iter().map(|level| &level.2));
            return Err(Error::new(format!(
                "several levels are named {wanted:?}; give one of {paths}"
            )));
        }
    }
    let world_names = || worlds.iter().map(|world| world.identifier.as_str());
    match world_names().position(is_wanted) {
        Some(world) => Ok((world, None)),
        None if is_wanted("all") && worlds.len() == 1 => Ok((0, None)),
        None if is_wanted("all") => Err(Error::new(format!(
            "this project has several worlds; join the levels of one with `--level WORLD` ({})",
            names::list(world_names())
        ))),
        None => Err(Error::new(format!(
            "this project has no level {wanted:?}; pick one with `--level NAME` ({})",
            list_from(0)
        ))),
    }
}

/// The levels of a world that are at the depth of its first.
fn joinable(world: World, warnings: &mut Vec<String>) -> Result<Vec<Level>> {
    let list = |levels: &[Level]| names::list(levels.iter().map(|level| &level.identifier));
    if !is_laid_out(&world) && world.levels.len() > 1 {
        return Err(Error::new(format!(
            "these levels are a sequence with no positions, so they cannot be joined; give the \
             world a Free or GridVania layout, or pick one with `--level NAME` ({})",
            list(&world.levels)
        )));
    }
    let depth = world.levels[0].world_depth;
    let (kept, others): (Vec<_>, Vec<_>) =
        world.levels.into_iter().partition(|level| level.world_depth == depth);
    if !others.is_empty() {
        let others = list(&others);
        warnings.push(format!(
            "left out levels at other depths; read each with `--level NAME` ({others})"
        ));
    }
    Ok(kept)
}

fn room(
    level: Level,
    is_laid_out: bool,
    folder: Option<&Path>,
    tiles: &mut TileCount,
) -> Result<Room> {
    let corner = if is_laid_out { [level.world_x, level.world_y].map(f64::from) } else { [0.0; 2] };
    if level.px_wid == 0 || level.px_hei == 0 {
        return Err(Error::new("it has no area; give it a width and a height in LDtk"));
    }
    let layers = match (level.layer_instances, &level.external_rel_path) {
        (None, Some(name)) => {
            let read = |text: &str, _: Option<&Path>| source::json::<Level>(text, "LDtk");
            source::companion("level file", name, folder, read)?.layer_instances
        }
        (layers, _) => layers,
    };
    let layers = layers.ok_or_else(|| Error::new("it has no layers; save it again from LDtk"))?;
    let bounds = Bounds::new(corner, [level.px_wid, level.px_hei].map(f64::from));
    let mut room = Room { bounds, grids: Vec::new(), drawings: Vec::new(), starts: Vec::new() };
    for mut layer in layers {
        let corner = [corner[0] + f64::from(layer.offset_x), corner[1] + f64::from(layer.offset_y)];
        for entity in layer.entity_instances.iter().filter(|it| names::is_start(&it.identifier)) {
            let name = format!("entity {:?} of level {:?}", entity.identifier, level.identifier);
            room.starts.push((name, centre(entity, corner)));
        }
        if let Some(tileset) = layer.tileset.filter(|_| layer.grid_size > 0) {
            let mut tiles = std::mem::take(&mut layer.grid_tiles);
            tiles.append(&mut layer.auto_layer_tiles);
            let is_hidden = layer.visible == Some(false);
            room.drawings.push(Drawing {
                tileset,
                step: layer.grid_size.into(),
                corner,
                tiles,
                is_hidden,
            });
        }
        if layer.kind == "IntGrid" {
            let values = values(&mut layer, tiles)
                .map_err(source::within(format!("layer {:?}", layer.identifier)))?;
            let patch = Patch { corner, columns: layer.columns, values };
            room.grids.push(IntGrid {
                layer: layer.identifier,
                step: layer.grid_size.into(),
                patch,
            });
        }
    }
    Ok(room)
}

fn centre(entity: &Entity, corner: Point) -> Point {
    let size = [entity.width, entity.height];
    [0, 1].map(|axis| corner[axis] + entity.px[axis] + (0.5 - entity.pivot[axis]) * size[axis])
}

fn values(layer: &mut Layer, tiles: &mut TileCount) -> Result<Vec<u32>> {
    tiles.add(layer.columns, layer.rows)?;
    let count = layer.columns * layer.rows;
    let fail =
        |fault: String| Err(Error::new(format!("{fault}; save the project again from LDtk")));
    match (layer.int_grid_csv.take(), &layer.int_grid) {
        _ if layer.grid_size == 0 => fail("its grid size is 0".to_owned()),
        (Some(values), _) if values.len() == count => Ok(values),
        (Some(values), _) => {
            fail(format!("its size calls for {count} values, but it has {}", values.len()))
        }
        (None, Some(sparse)) => {
            if let Some(stray) = sparse.iter().find(|entry| entry.coord_id >= count) {
                return fail(format!("it has {count} places, but a value at {}", stray.coord_id));
            }
            let mut values = vec![0; count];
            for entry in sparse {
                values[entry.coord_id] = u32::try_from(entry.v).map_or(0, |below| below + 1);
            }
            Ok(values)
        }
        (None, None) => fail("it has no intGridCsv".to_owned()),
    }
}
