//! What the 3D view is built from: the level's triangles, and the height of each floor.
//!
//! It shows up to 3 million triangles, and a heightmap from at most 513 × 513 of its samples. A baked file has only
//! the triangles that block sight.

use super::{reply::Reply, snapshot::Study};
use crate::report::{
    self, kinds,
    model::{Model, painted_walls},
};
use anyhow::Result;
use serde_json::json;

pub fn model(study: &Study) -> Result<Reply> {
    let snapshot = &study.snapshot;
    let model = Model::of(snapshot.bare.level(), snapshot.recipe.as_ref());
    let bytes = model.iter().flat_map(Model::numbers).flat_map(u32::to_le_bytes).collect();
    Ok(Reply { facts: json!({ "model": model.as_ref().map(Model::facts) }), bytes })
}

/// Each cell's height in millimetres, as four bytes, and then each cell's kind. Obstacles change neither.
pub fn floors(study: &Study) -> Result<Reply> {
    let terrain = study.snapshot.bare.terrain();
    let heights = terrain.ground_heights();
    let millimetres =
        heights.values().iter().flat_map(|height| ((1000.0 * height).round() as i32).to_le_bytes());
    let kinds = terrain.size().cells().map(|cell| kinds::of(&study.snapshot.bare, cell));
    let facts = json!({
        "width": terrain.size().width(),
        "height": terrain.storeys().plan().height(),
        "bands": report::bands(terrain.storeys()),
        "cellSize": terrain.cell_size(),
        "walls": painted_walls(terrain),
    });
    Ok(Reply { facts, bytes: millimetres.chain(kinds).collect() })
}

pub fn baking(study: &Study) -> Result<Reply> {
    Ok(report::baking::summary(&study.snapshot.bare, study.snapshot.recipe.as_ref()).into())
}
