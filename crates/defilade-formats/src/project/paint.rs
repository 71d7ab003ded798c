//! A project's figures as paint.

use super::{
    file::{Corners, PaintEntry, Position},
    path_of,
};
use crate::{Error, Result, read_mask};
use defilade_core::Paint;
use std::path::Path;

pub(super) fn paint(
    entry: &PaintEntry,
    folder: &Path,
    warnings: &mut Vec<String>,
) -> Result<Paint> {
    let positions = |points: &[Position]| points.iter().map(|point| point.0).collect();
    let paint = match entry {
        PaintEntry {
            stroke: Some(points),
            polygon: None,
            mask: None,
            corners: None,
            width,
            ..
        } => Paint::stroke(positions(points), width.unwrap_or(0.0)),
        PaintEntry {
            stroke: None,
            polygon: Some(points),
            mask: None,
            corners: None,
            width: None,
            ..
        } => Paint::polygon(positions(points)),
        PaintEntry {
            stroke: None, polygon: None, mask: Some(name), corners, width: None, ..
        } => {
            let pixels = read_mask(path_of(name, folder))?;
            if pixels.count() == 0 {
                warnings.push(format!("{name}: this mask paints nothing; paint in a dark colour"));
            }
            Paint::mask(pixels, corners.map(Corners::positions))
        }
        _ => {
            return Err(Error::new(
                "each [[paint]] is one stroke (with a width, if you like), polygon or mask (with corners); split or complete it",
            ));
        }
    };
    let paint = paint.with_band(entry.band.map(|band| band.0));
    match (entry.walkable, entry.brush) {
        (true, Some(_)) => {
            Err(Error::new("this paint has both `walkable` and a `brush`; keep one"))
        }
        (true, None) => Ok(paint.walkable()),
        (false, brush) => Ok(paint.with_brush(brush.map(|entry| entry.0).unwrap_or_default())),
    }
}
