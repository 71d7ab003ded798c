//! A world with no source: open ground between its bounds, with rectangles and polygons on it.

use super::file::BuildingEntry;
use crate::{Error, Level, ReadOptions, Result, toml_text::line_of};
use defilade_core::{Frame, Size, Terrain};
use toml::Spanned;

pub(super) fn level(
    text: &str,
    buildings: &[Spanned<BuildingEntry>],
    options: &ReadOptions,
) -> Result<Level> {
    let [a, b] = options.bounds.ok_or_else(|| {
        Error::new(
            "a world of buildings needs its size; add bounds = [[0, 0], [100, 100]] at the top",
        )
    })?;
    let origin = [a[0].min(b[0]), a[1].min(b[1])];
    let metres = options.cell_size.unwrap_or(1.0);
    // A terrain checks the cell size, and its frame has that number as it was typed.
    let mut one_cell = Terrain::new(Size::new(1, 1)?);
    one_cell.set_cell_size(metres)?;
    let step = Frame::of(&one_cell).step()[0] / f64::from(options.scale.unwrap_or(1.0));
    let frame = Frame::flat(origin, [step; 2])?;
    let [width, height] =
        [0, 1].map(|axis| ((a[axis] - b[axis]).abs() / step - 1e-6).ceil() as usize);
    let size = Size::new(width, height)?;
    let polygon = |entry: &Spanned<BuildingEntry>| {
        let points = match entry.get_ref() {
            BuildingEntry { rectangle: Some(corners), polygon: None } => {
                let [a, b] = corners.positions();
                vec![a, [a[0], b[1]], b, [b[0], a[1]]]
            }
            BuildingEntry { rectangle: None, polygon: Some(points) } => {
                points.iter().map(|point| point.0).collect()
            }
            _ => Vec::new(),
        };
        if points.len() < 3 || !points.as_flattened().iter().all(|value| value.is_finite()) {
            let message = "each [[building]] is one rectangle of two corners, or one polygon of three finite points or more; correct it";
            return Err(Error::at_line(line_of(text, entry.span().start), message));
        }
        Ok(Vec::from_iter(
            points.iter().map(|point| [0, 1].map(|axis| (point[axis] - origin[axis]) / step)),
        ))
    };
    let polygons = buildings.iter().map(polygon).collect::<Result<Vec<_>>>()?;
    let mut terrain = Terrain::from_polygons(size, &polygons)?;
    terrain.set_cell_size(metres)?;
    let idle =
        buildings.iter().zip(&polygons).filter(|(_, points)| is_idle(points, [width, height]));
    let warnings = idle.map(|(entry, _)| {
        let line = line_of(text, entry.span().start);
        format!("the building on line {line} has no width, or is outside the bounds, and so blocks nothing")
    });
    Ok(Level { frame: Some(frame), ..Level::new(terrain, warnings.collect()) })
}

/// Whether the box round a polygon has no area on the grid.
fn is_idle(points: &[[f64; 2]], sides: [usize; 2]) -> bool {
    (0..2).any(|axis| {
        let along = points.iter().map(|point| point[axis].clamp(0.0, sides[axis] as f64));
        along.clone().reduce(f64::min) == along.reduce(f64::max)
    })
}
