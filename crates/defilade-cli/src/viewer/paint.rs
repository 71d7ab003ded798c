//! The page's edits, from cells to the level's own coordinates, and the state that it is told.

use super::{layers, reply::pair, workshop::Workshop};
use crate::{json, report};
use anyhow::{Context, Result, ensure};
use defilade::{Brush, Cell, Place};
use defilade_formats::{Edit, Level};
use serde::Deserialize;
use serde_json::{Value, json};

const MAX_STROKE_POINTS: usize = 4096;
const MAX_BRUSH_CELLS: f64 = 1024.0;

/// In cells, whose centres are at halves.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Change {
    /// While the pointer is down, the stroke so far is sent again and again, and `grows` the last.
    Stroke {
        points: Vec<[f64; 2]>,
        width: f64,
        brush: String,
        #[serde(default)]
        grows: bool,
    },
    Seeder {
        cell: [i32; 2],
    },
    Start {
        cell: [i32; 2],
    },
    Remove {
        cell: [i32; 2],
    },
}

pub fn edit(workshop: &mut Workshop, change: Change) -> Result<()> {
    let level = &workshop.snapshot.level;
    let frame = level.frame_or_metres();
    let grows = matches!(change, Change::Stroke { grows: true, .. });
    let edit =
        match change {
            Change::Stroke { points, width, brush, .. } => {
                let brush = Brush::ALL
                    .iter()
                    .find(|own| own.name() == brush)
                    .context("there is no such brush")?;
                ensure!(
                    (1..=MAX_STROKE_POINTS).contains(&points.len()),
                    "a stroke has 1 to {MAX_STROKE_POINTS} points"
                );
                ensure!(
                    (0.0..=MAX_BRUSH_CELLS).contains(&width),
                    "a brush is 0 to {MAX_BRUSH_CELLS} cells wide"
                );
                ensure!(
                    points.as_flattened().iter().all(|at| at.abs() < 1e6),
                    "the stroke is far outside the level"
                );
                let position = |cells: [f64; 2]| {
                    [0, 1].map(|axis| tidy(frame.origin()[axis] + cells[axis] * frame.step()[axis]))
                };
                Edit::Stroke(
                    points.into_iter().map(position).collect(),
                    tidy(width * frame.step()[0].abs()),
                    *brush,
                )
            }
            Change::Seeder { cell } => Edit::AddSeeder(place(level, cell.into())?),
            Change::Start { cell } => Edit::AddStartPoint(place(level, cell.into())?),
            Change::Remove { cell } => {
                let options = workshop.options();
                let mut places = options.seeders.into_iter().chain(options.start_points);
                let found = places
                    .find(|&own| frame.cell(own) == cell.into() && !matches!(own, Place::Cell(_)));
                Edit::Remove(found.context(
                    "this point is part of the level's own file or of a flag, and stays",
                )?)
            }
        };
    let added = workshop.add(edit, grows);
    if grows {
        added.context("the stroke stops here, since with the rest of it")
    } else {
        added.context("this is not done, since with it")
    }
}

/// In a 3D level, on the floor that is shown, which need not be the highest.
fn place(level: &Level, cell: Cell) -> Result<Place> {
    let (frame, tile) =
        (level.frame_or_metres(), level.terrain.tile(cell).context("this is outside the level")?);
    let on_floor = frame.point(cell, tile.ground_height).map(|point| Place::Point(point.map(tidy)));
    Ok(on_floor.unwrap_or(Place::Position(frame.position(cell).map(tidy))))
}

/// Few digits, for the project's reader.
fn tidy(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

pub fn state(workshop: &Workshop) -> Value {
    let (snapshot, options) = (&workshop.snapshot, workshop.options());
    let (terrain, frame) = (&snapshot.level.terrain, snapshot.level.frame_or_metres());
    json!({
        "revision": workshop.revision,
        "width": terrain.size().width(),
        "height": terrain.size().height(),
        "cellSize": json::number(terrain.cell_size()),
        "startPoints": json::cells(terrain.start_points()),
        "seeders": Vec::from_iter(options.seeders.iter().map(|&place| pair(frame.cell(place)))),
        "objectives": json::cells(&snapshot.review.objectives),
        "hasReach": options.seeders.len() + options.start_points.len() > 0,
        "project": workshop.project.path().file_name().unwrap_or_default().to_string_lossy(),
        "isUnsaved": workshop.has_unsaved_edits(),
        "canUndo": !workshop.edits.is_empty(),
        "canRedo": !workshop.undone.is_empty(),
        "fileProblem": workshop.problem,
        "settings": snapshot.default_settings(),
        "layers": layers::NAMES,
        "palette": report::palette(),
    })
}
