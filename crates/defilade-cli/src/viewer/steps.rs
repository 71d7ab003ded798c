//! The distance transform and the flood part of the way through, as layers.
//!
//! The core does neither cell by cell, so these draw the definitions that it is tested against.
//!
//! The flood shows the basins before they merge.

use super::{
    layers::{Scale, regions},
    reply::Reply,
    snapshot::Study,
};
use anyhow::{Result, ensure};
use defilade::{BitGrid, Cell, Layer};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Work {
    Distance,
    Flood,
}

#[derive(Deserialize)]
pub struct Wanted {
    work: Work,
    /// From 0 to 1.
    progress: f32,
}

pub fn step(study: &Study, Wanted { work, progress }: Wanted) -> Result<Reply> {
    ensure!((0.0..=1.0).contains(&progress), "the progress must be from 0 to 1");
    match work {
        Work::Distance => distance(study, progress),
        Work::Flood => flood(study, progress),
    }
}

fn distance(study: &Study, progress: f32) -> Result<Reply> {
    let clearance = study.world.build_clearance()?;
    let size = clearance.size();
    let upright = along_columns(clearance.free_cells());
    let [columns, rows] = [(2.0 * progress, size.width()), (2.0 * progress - 1.0, size.height())]
        .map(|(share, count)| (share.clamp(0.0, 1.0) * count as f32).round() as i32);
    let about = match rows {
        0 => format!(
            "Pass 1, column {columns} of {}: the distance to the nearest blocked cell straight up or down.",
            size.width()
        ),
        _ => format!(
            "Pass 2, row {rows} of {}: each cell takes the least of √(dx² + d²) over the cells of its row, where d is from pass 1.",
            size.height()
        ),
    };
    let metres = |cell: Cell| match cell.y < rows {
        true => clearance.at(cell),
        false => f32::from(upright[cell]) * clearance.cell_size(),
    };
    let scale = Scale::by_root("m").up_to(f32::from(upright.min_max().1) * clearance.cell_size());
    Ok(scale
        .draw(study, &about, |cell| (cell.x < columns && upright[cell] > 0).then(|| metres(cell))))
}

/// The cells to the nearest blocked one in the same column.
fn along_columns(free: &BitGrid) -> Layer<u16> {
    let mut distances = Layer::filled(free.size(), 0);
    let beside = |distances: &Layer<u16>, cell: Cell, dy| {
        distances.get(Cell::new(cell.x, cell.y + dy)).unwrap_or(0)
    };
    for cell in free.cells() {
        distances[cell] = beside(&distances, cell, -1) + 1;
    }
    for y in (0..free.size().height() as i32).rev() {
        for cell in (0..free.size().width() as i32).map(|x| Cell::new(x, y)) {
            distances[cell] = distances[cell].min(beside(&distances, cell, 1) + 1);
        }
    }
    distances
}

fn flood(study: &Study, progress: f32) -> Result<Reply> {
    let clearance = study.world.build_clearance()?;
    let basins = study.basins()?;
    if progress == 1.0 {
        let merged = study.world.partition()?;
        let ratio = study.settings.merge_ratio;
        let about = format!(
            "Basins merge where their opening is at least {ratio} of the narrower one's width: {} become {} regions.",
            basins.regions().len(),
            merged.regions().len()
        );
        return Ok(regions(study, merged, &about, |_| true));
    }
    // The last tenth holds the full flood, and the narrow cells, which are most, get more of the rest.
    let widest = (clearance.squared_cells().min_max().1 as f32).sqrt() * clearance.cell_size();
    let depth = widest * (1.0 - progress / 0.9).max(0.0).powi(2);
    let about = format!(
        "Cells flood from the widest, now down to a clearance of {depth:.1} m. Each peak starts a basin."
    );
    Ok(regions(study, &basins, &about, |cell| clearance.at(cell) >= depth))
}
