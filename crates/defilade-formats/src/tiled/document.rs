//! Tiled's files as they are written. JSON is read straight into these types, and XML by hand.

use super::{data::Data, properties::Properties};
use serde::{Deserialize, Deserializer, de::Error as _, de::IgnoredAny};
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(Deserialize)]
pub(super) struct Map {
    pub orientation: String,
    #[serde(default)]
    pub width: usize,
    #[serde(default)]
    pub height: usize,
    pub tilewidth: u32,
    pub tileheight: u32,
    #[serde(default)]
    pub infinite: bool,
    #[serde(default)]
    pub staggeraxis: String,
    #[serde(default)]
    pub staggerindex: String,
    #[serde(default)]
    pub hexsidelength: u32,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
}

/// A layer of tiles, of objects or of other layers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
    pub visible: Option<bool>,
    /// In tiles. Only old versions let a user set them.
    pub x: f64,
    pub y: f64,
    pub offsetx: f64,
    pub offsety: f64,
    pub parallaxx: Option<f64>,
    pub parallaxy: Option<f64>,
    pub properties: Properties,
    pub width: Option<usize>,
    pub height: Option<usize>,
    pub encoding: String,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

/// A rectangle of a layer, in tiles.
#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: usize,
    pub height: usize,
    pub data: Data,
}

/// What is `None` or empty here comes from the template, if there is one.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub id: u32,
    pub name: String,
    #[serde(alias = "type")]
    pub class: String,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub visible: Option<bool>,
    pub gid: Option<u32>,
    pub template: Option<String>,
    pub properties: Properties,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    pub text: Option<IgnoredAny>,
    pub polygon: Option<Vec<Vector>>,
    pub polyline: Option<Vec<Vector>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Vector {
    pub x: f64,
    pub y: f64,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

/// A tileset, or only its first number and the name of its file.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub class: String,
    pub grid: Option<TilesetGrid>,
    pub tilewidth: Option<f64>,
    pub tileheight: Option<f64>,
    pub tilecount: Option<u32>,
    pub tileoffset: Vector,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    pub properties: Properties,
    #[serde(deserialize_with = "tiles_by_id")]
    pub tiles: BTreeMap<u32, Tile>,
    /// Where JSON from before Tiled 1.2 has the properties of tiles.
    pub tileproperties: BTreeMap<u32, Properties>,
}

/// What the collision shapes of a tileset are drawn on.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct TilesetGrid {
    pub orientation: String,
    pub width: f64,
    pub height: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(alias = "type")]
    pub class: String,
    pub image: Option<IgnoredAny>,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    /// Of the part of its image that the tile uses.
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub properties: Properties,
    /// The collision shapes.
    pub objectgroup: Option<Layer>,
}

/// A list of tiles, or before Tiled 1.2 a table with their numbers for keys.
fn tiles_by_id<'de, D: Deserializer<'de>>(input: D) -> Result<BTreeMap<u32, Tile>, D::Error> {
    let tiles = match Value::deserialize(input)? {
        table @ Value::Object(_) => serde_json::from_value(table),
        list => serde_json::from_value(list)
            .map(|tiles: Vec<Tile>| tiles.into_iter().map(|tile| (tile.id, tile)).collect()),
    };
    tiles.map_err(D::Error::custom)
}
