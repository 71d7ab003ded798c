//! The page's edits, from cells to the level's own coordinates, and the state that it is told.

use super::{editor::Editor, layers, reply::pair};
use crate::{json, report};
use anyhow::{Context, Result, ensure};
use defilade::{Brush, Cell, Place};
use defilade_formats::{Edit, Item, Level};
use serde::Deserialize;
use serde_json::{Value, json};

const MAX_STROKE_POINTS: usize = 4096;
const MAX_BRUSH_CELLS: f64 = 1024.0;
const STAYS: &str = "this point is part of the level's own file or of a flag, and stays";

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
    RemoveSeeder {
        cell: [i32; 2],
    },
    RemoveStart {
        cell: [i32; 2],
    },
    /// By its place in the state's list, since it may lie outside the grid.
    RemoveBuried {
        number: usize,
    },
}

pub fn edit(editor: &mut Editor, change: Change) -> Result<()> {
    let level = editor.snapshot.level();
    let grows = matches!(change, Change::Stroke { grows: true, .. });
    let edit = match change {
        Change::Stroke { points, width, brush, .. } => {
            Edit::Add(stroke(level, points, width, &brush)?)
        }
        Change::Seeder { cell } => Edit::Add(Item::Seeder(place(level, cell.into())?)),
        Change::Start { cell } => Edit::Add(Item::StartPoint(place(level, cell.into())?)),
        Change::RemoveSeeder { cell } => {
            removal(editor, &editor.options().seeders, cell, Item::Seeder)?
        }
        Change::RemoveStart { cell } => {
            removal(editor, &editor.options().start_points, cell, Item::StartPoint)?
        }
        Change::RemoveBuried { number } => {
            let item = &editor.buried.get(number).context("there is no such point")?.item;
            ensure!(!editor.is_from_flag(item), STAYS);
            Edit::Remove(item.clone())
        }
    };
    let added = editor.add(edit, grows);
    if grows {
        added.context("the stroke stops here, since with the rest of it")
    } else {
        added.context("this is not done, since with it")
    }
}

fn stroke(level: &Level, points: Vec<[f64; 2]>, width: f64, brush: &str) -> Result<Item> {
    let brush =
        *Brush::ALL.iter().find(|known| known.name() == brush).context("there is no such brush")?;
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
    let frame = level.frame_or_metres();
    let position = |cells: [f64; 2]| {
        [0, 1].map(|axis| tidy(frame.origin()[axis] + cells[axis] * frame.step()[axis]))
    };
    let points = points.into_iter().map(position).collect();
    Ok(Item::Stroke { points, width: tidy(width * frame.step()[0].abs()), brush })
}

/// Takes away the last of the places that is on a cell.
fn removal(
    editor: &Editor,
    places: &[Place],
    cell: [i32; 2],
    kind: fn(Place) -> Item,
) -> Result<Edit> {
    let frame = editor.snapshot.level().frame_or_metres();
    let on_cell = places.iter().filter(|&&place| frame.cell(place) == cell.into());
    let item = on_cell.map(|&place| kind(place)).rfind(|item| !editor.is_from_flag(item));
    item.map(Edit::Remove).context(STAYS)
}

/// In a 3D level, on the floor that is shown, which need not be the highest.
fn place(level: &Level, cell: Cell) -> Result<Place> {
    let frame = level.frame_or_metres();
    let tile = level.terrain.tile(cell).context("this is outside the level")?;
    let on_floor = frame.point(cell, tile.ground_height).map(|point| Place::Point(point.map(tidy)));
    Ok(on_floor.unwrap_or(Place::Position(frame.position(cell).map(tidy))))
}

/// Few digits, for the project's reader.
fn tidy(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

pub fn state(editor: &Editor) -> Value {
    let snapshot = &editor.snapshot;
    let options = editor.options();
    let terrain = &snapshot.level().terrain;
    let frame = snapshot.level().frame_or_metres();
    let mut start_points = terrain.start_points().to_vec();
    start_points.extend(editor.buried.iter().filter_map(|buried| match buried.item {
        Item::StartPoint(place) => Some(frame.cell(place)),
        _ => None,
    }));
    json!({
        "name": editor.name,
        "revision": editor.revision,
        "width": terrain.size().width(),
        "height": terrain.size().height(),
        "cellSize": json::number(terrain.cell_size()),
        "startPoints": json::cells(&start_points),
        "seeders": Vec::from_iter(options.seeders.iter().map(|&place| pair(frame.cell(place)))),
        "objectives": json::cells(&snapshot.review.objectives),
        "hasReach": options.seeders.len() + options.start_points.len() > 0,
        "project": editor.project.path().file_name().unwrap_or_default().to_string_lossy(),
        "isUnsaved": editor.has_unsaved_edits(),
        "canUndo": !editor.edits.is_empty(),
        "canRedo": !editor.undone.is_empty(),
        "fileProblem": editor.problem,
        "draftProblem": editor.draft_problem,
        "offeredEdits": editor.offered_edits(),
        "buried": Vec::from_iter(editor.buried.iter().map(|buried| &buried.message)),
        "settings": snapshot.default_settings(),
        "layers": layers::NAMES,
        "palette": report::palette(),
    })
}
