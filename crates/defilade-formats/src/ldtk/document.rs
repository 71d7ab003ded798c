//! The parts of an LDtk project that are read, in the spellings of every version.

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project {
    pub defs: Definitions,
    pub default_grid_size: Option<u32>,
    pub world_layout: Option<String>,
    /// Empty if the project has several worlds.
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tileset {
    pub uid: i64,
    pub tile_grid_size: u32,
    pub enum_tags: Vec<Tag>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tag {
    pub enum_value_id: String,
    pub tile_ids: Vec<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub identifier: String,
    pub int_grid_values: Vec<ValueDefinition>,
    pub int_grid_values_groups: Vec<ValueGroup>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ValueDefinition {
    /// In early versions, values count from 1 in the order of the list.
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub group_uid: Option<i64>,
}

#[derive(Deserialize)]
pub(super) struct ValueGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct World {
    pub identifier: String,
    pub world_layout: Option<String>,
    pub levels: Vec<Level>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    #[serde(default)]
    pub identifier: String,
    #[serde(default)]
    pub world_x: i32,
    #[serde(default)]
    pub world_y: i32,
    #[serde(default)]
    pub world_depth: i32,
    pub px_wid: u32,
    pub px_hei: u32,
    pub external_rel_path: Option<String>,
    /// `None` if the level has a file of its own.
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: usize,
    #[serde(rename = "__cHei")]
    pub rows: usize,
    #[serde(rename = "__gridSize")]
    pub grid_size: u32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: i32,
    pub int_grid_csv: Option<Vec<u32>>,
    /// What early versions have in place of `int_grid_csv`.
    pub int_grid: Option<Vec<SparseValue>>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    pub visible: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    /// Its top left corner in the layer.
    pub px: [f64; 2],
    #[serde(rename = "t")]
    pub id: Option<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparseValue {
    pub coord_id: usize,
    /// One less than the value.
    pub v: i32,
}

#[derive(Deserialize)]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    /// Where its pivot is in the layer.
    pub px: [f64; 2],
    #[serde(rename = "__pivot", default)]
    pub pivot: [f64; 2],
    #[serde(default)]
    pub width: f64,
    #[serde(default)]
    pub height: f64,
}
