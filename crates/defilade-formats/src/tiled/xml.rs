//! Tiled's XML files: `.tmx` maps, `.tsx` tilesets and `.tx` templates.

use super::{
    data::Data,
    document::{Chunk, Layer, Map, Object, Template, Tile, Tileset, TilesetGrid, Vector},
    element::Element,
    layers::check_depth,
    properties::Properties,
};
use crate::Result;
use serde::de::IgnoredAny;

pub(super) fn map(map: Element) -> Result<Map> {
    map.expect("map")?;
    Ok(Map {
        orientation: map.text("orientation"),
        width: map.whole("width")?.unwrap_or(0),
        height: map.whole("height")?.unwrap_or(0),
        tilewidth: map.required("tilewidth")?,
        tileheight: map.required("tileheight")?,
        infinite: map.flag("infinite")?.unwrap_or(false),
        staggeraxis: map.text("staggeraxis"),
        staggerindex: map.text("staggerindex"),
        hexsidelength: map.whole("hexsidelength")?.unwrap_or(0),
        tilesets: map.children("tileset").map(tileset).collect::<Result<_>>()?,
        layers: layers(map, 0)?,
    })
}

pub(super) fn tileset(set: Element) -> Result<Tileset> {
    set.expect("tileset")?;
    let offset = |axis| set.child("tileoffset").map_or(Ok(0.0), |offset| offset.number_or_0(axis));
    let tiles = set.children("tile").map(|element| tile(element).map(|tile| (tile.id, tile)));
    Ok(Tileset {
        firstgid: set.whole("firstgid")?.unwrap_or(0),
        source: set.attribute("source").map(str::to_owned),
        name: set.text("name"),
        class: class(set),
        grid: set.child("grid").map(grid).transpose()?,
        tilewidth: set.number("tilewidth")?,
        tileheight: set.number("tileheight")?,
        tilecount: set.whole("tilecount")?,
        tileoffset: Vector { x: offset("x")?, y: offset("y")? },
        objectalignment: set.text("objectalignment"),
        tilerendersize: set.text("tilerendersize"),
        fillmode: set.text("fillmode"),
        properties: properties(set),
        tiles: tiles.collect::<Result<_>>()?,
        ..Tileset::default()
    })
}

fn grid(grid: Element) -> Result<TilesetGrid> {
    Ok(TilesetGrid {
        orientation: grid.text("orientation"),
        width: grid.number_or_0("width")?,
        height: grid.number_or_0("height")?,
    })
}

pub(super) fn template(template: Element) -> Result<Template> {
    template.expect("template")?;
    let body = template.child("object").ok_or_else(|| template.fault("has no <object>"))?;
    Ok(Template {
        tileset: template.child("tileset").map(tileset).transpose()?,
        object: object(body)?,
    })
}

fn tile(tile: Element) -> Result<Tile> {
    let image = |side| tile.child("image").map_or(Ok(None), |image| image.number(side));
    Ok(Tile {
        id: tile.required("id")?,
        class: class(tile),
        image: tile.child("image").map(|_| IgnoredAny),
        imagewidth: image("width")?,
        imageheight: image("height")?,
        width: tile.number("width")?,
        height: tile.number("height")?,
        properties: properties(tile),
        objectgroup: tile.child("objectgroup").map(|shapes| layer(shapes, 0)).transpose()?,
    })
}

fn layers(parent: Element, depth: usize) -> Result<Vec<Layer>> {
    let layers = parent.children("layer objectgroup group");
    layers.map(|element| layer(element, depth)).collect()
}

fn layer(element: Element, depth: usize) -> Result<Layer> {
    let name = element.text("name");
    check_depth(&name, depth)?;
    let mut layer = Layer {
        kind: if element.tag() == "layer" { "tilelayer" } else { element.tag() }.to_owned(),
        name,
        class: class(element),
        visible: element.flag("visible")?,
        x: element.number_or_0("x")?,
        y: element.number_or_0("y")?,
        offsetx: element.number_or_0("offsetx")?,
        offsety: element.number_or_0("offsety")?,
        parallaxx: element.number("parallaxx")?,
        parallaxy: element.number("parallaxy")?,
        properties: properties(element),
        width: element.whole("width")?,
        height: element.whole("height")?,
        objects: element.children("object").map(object).collect::<Result<_>>()?,
        layers: layers(element, depth + 1)?,
        ..Layer::default()
    };
    if let Some(body) = element.child("data") {
        (layer.encoding, layer.compression) = (body.text("encoding"), body.text("compression"));
        layer.chunks = body.children("chunk").map(chunk).collect::<Result<_>>()?;
        layer.data = data(body)?;
    }
    Ok(layer)
}

fn chunk(chunk: Element) -> Result<Chunk> {
    Ok(Chunk {
        x: chunk.required("x")?,
        y: chunk.required("y")?,
        width: chunk.required("width")?,
        height: chunk.required("height")?,
        data: data(chunk)?.unwrap_or(Data::Numbers(Vec::new())),
    })
}

fn data(body: Element) -> Result<Option<Data>> {
    if body.child("tile").is_some() {
        let tiles = body.children("tile").map(|tile| Ok(tile.whole("gid")?.unwrap_or(0)));
        return Ok(Some(Data::Numbers(tiles.collect::<Result<_>>()?)));
    }
    let text = body.content();
    Ok((!text.trim().is_empty()).then_some(Data::Text(text)))
}

fn object(object: Element) -> Result<Object> {
    Ok(Object {
        id: object.whole("id")?.unwrap_or(0),
        name: object.text("name"),
        class: class(object),
        x: object.number_or_0("x")?,
        y: object.number_or_0("y")?,
        width: object.number("width")?,
        height: object.number("height")?,
        rotation: object.number("rotation")?,
        visible: object.flag("visible")?,
        gid: object.whole("gid")?,
        template: object.attribute("template").map(str::to_owned),
        properties: properties(object),
        ellipse: object.child("ellipse").is_some(),
        capsule: object.child("capsule").is_some(),
        point: object.child("point").is_some(),
        text: object.child("text").map(|_| IgnoredAny),
        polygon: object.child("polygon").map(points).transpose()?,
        polyline: object.child("polyline").map(points).transpose()?,
    })
}

fn points(shape: Element) -> Result<Vec<Vector>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Vector { x: x.parse().ok()?, y: y.parse().ok()? })
    };
    let checked = |pair| {
        let point = point(pair).filter(|point| point.x.is_finite() && point.y.is_finite());
        point.ok_or_else(|| shape.fault(format!("has the point {pair:?}, not two numbers")))
    };
    shape.attribute("points").unwrap_or_default().split_whitespace().map(checked).collect()
}

/// Only Tiled 1.9 writes `class` for objects and tiles.
fn class(element: Element) -> String {
    element.attribute("class").or(element.attribute("type")).unwrap_or_default().to_owned()
}

fn properties(owner: Element) -> Properties {
    let all = || owner.children("properties").flat_map(|list| list.descendants("property"));
    let classes = all().filter(|property| property.attribute("type") == Some("class"));
    let plain = all().filter(|property| {
        !matches!(property.attribute("type"), Some("class" | "list" | "object"))
    });
    let pairs = plain.map(|property| {
        let value = property.attribute("value").map_or_else(|| property.content(), str::to_owned);
        let is_unset_flag = value.is_empty() && property.attribute("type") == Some("bool");
        (property.text("name"), if is_unset_flag { "false".to_owned() } else { value })
    });
    Properties {
        pairs: pairs.collect(),
        classes: classes.map(|property| property.text("propertytype")).collect(),
    }
}
