//! The triangles from which the page works out views, for `assets/triangles.js`.

use super::packing::{Prediction, write_json, write_numbers};
use anyhow::Result;
use defilade::{Sight, Terrain};
use serde_json::{Value, json};
use std::io::Write;

/// Stands for a sample that has no height.
const HOLE: i32 = i32::MIN;

/// What decides sight.
pub enum Blockers {
    Cells,
    Triangles(Vec<[[i32; 3]; 3]>),
    /// Edits have made holes in them.
    EditedTriangles,
}

impl Blockers {
    pub fn of(sight: &Sight) -> Self {
        match sight.triangles() {
            Some(triangles) => Self::Triangles(triangles.collect()),
            None if sight.is_by_triangles() => Self::EditedTriangles,
            None => Self::Cells,
        }
    }
}

pub fn write(out: &mut impl Write, terrain: &Terrain, blockers: &Blockers) -> Result<()> {
    let triangles = match blockers {
        Blockers::Cells => return Ok(write_json(out, "scenery", &Value::Null)?),
        Blockers::EditedTriangles => {
            return Ok(write_json(out, "scenery", &json!({ "isLeftOut": true }))?);
        }
        Blockers::Triangles(triangles) => triangles.iter().copied(),
    };
    write_numbers(out, "triangles", Prediction::Zero, triangles.flat_map(from_first_corner))?;
    let width = terrain.size().width() as i32;
    let seams = terrain.storeys().seams().flatten().map(|cell| (cell.y * width + cell.x) as u32);
    write_numbers(out, "seams", Prediction::Zero, seams)?;

    let mut ground = Value::Null;
    if let Some(field) = terrain.scenery().and_then(|scenery| scenery.occluders().ground.as_ref()) {
        let size = field.heights.size();
        let millimetres = field.heights.values().iter().map(|&height| match height.is_nan() {
            true => HOLE,
            false => (f64::from(height) * 1000.0).round() as i32,
        });
        write_numbers(out, "samples", Prediction::Same, millimetres.map(i32::cast_unsigned))?;
        ground = json!({ "counts": [size.width(), size.height()], "corner": field.corner, "side": field.side, "hole": HOLE });
    }
    Ok(write_json(out, "scenery", &json!({ "ground": ground }))?)
}

/// The first corner, and the way from that to each of the others.
fn from_first_corner([first, second, third]: [[i32; 3]; 3]) -> impl Iterator<Item = u32> {
    let way = |corner: [i32; 3]| [0, 1, 2].map(|axis| corner[axis].wrapping_sub(first[axis]));
    [first, way(second), way(third)].into_iter().flatten().map(|at| at as u32)
}
