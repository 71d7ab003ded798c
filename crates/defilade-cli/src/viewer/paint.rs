//! The page's edits, from cells to the level's own coordinates, and the state that it is told.

use super::{editor::Editor, layers};
use crate::{
    json::{self, Address},
    report,
};
use anyhow::{Context, Result, ensure};
use defilade::{Brush, Cell, Place, grid::CellName};
use defilade_formats::{Edit, Item, Level};
use serde::Deserialize;
use serde_json::{Value, json};

const MAX_STROKE_POINTS: usize = 4096;
const MAX_BRUSH_CELLS: f64 = 1024.0;
/// In metres. Floors over each other are further apart.
const HALF_BAND: f64 = 1.5;
const STAYS: &str = "this point comes from the level's own file or from the command that started the viewer, so it stays";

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
        /// A cell where it began, whose floor it is on.
        start: Option<Address>,
    },
    Seeder {
        cell: Address,
    },
    Start {
        cell: Address,
    },
    RemoveSeeder {
        cell: Address,
    },
    RemoveStart {
        cell: Address,
    },
    /// By its place in the state's list, since it may lie outside the grid.
    RemoveBuried {
        number: usize,
    },
}

pub fn edit(editor: &mut Editor, change: Change) -> Result<()> {
    let level = editor.snapshot.bare.level();
    let grows = matches!(change, Change::Stroke { grows: true, .. });
    let edit = match change {
        Change::Stroke { points, width, brush, start, .. } => {
            let band = start.and_then(|start| band(level, start));
            Edit::Add(stroke(level, points, width, &brush, band)?)
        }
        Change::Seeder { cell } => Edit::Add(Item::Seeder(place(level, cell)?)),
        Change::Start { cell } => Edit::Add(Item::StartPoint(place(level, cell)?)),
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
    editor.add(edit, grows)
}

/// On several storeys, the heights round the floor that a stroke began on or near, in the level's units.
fn band(level: &Level, start: Address) -> Option<[f64; 2]> {
    let terrain = &level.terrain;
    let cell = start.cell(terrain.storeys()).ok().filter(|_| terrain.storeys().are_several())?;
    let floor =
        if terrain.walkable().get(cell) { cell } else { terrain.walkable().nearest(cell)? };
    let height = f64::from(terrain.ground_height(floor)?);
    Some(
        [-HALF_BAND, HALF_BAND]
            .map(|metres| tidy((height + metres) / level.frame_or_metres().scale())),
    )
}

fn stroke(
    level: &Level,
    points: Vec<[f64; 2]>,
    width: f64,
    brush: &str,
    band: Option<[f64; 2]>,
) -> Result<Item> {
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
    let position = |cells: [f64; 2]| frame.position_at(cells).map(tidy);
    let points = points.into_iter().map(position).collect();
    Ok(Item::Stroke { points, width: tidy(width * frame.step()[0].abs()), brush, band })
}

/// Takes away the last of the places that is on a cell.
fn removal(
    editor: &Editor,
    places: &[Place],
    cell: Address,
    kind: fn(Place) -> Item,
) -> Result<Edit> {
    let on_cell =
        places.iter().filter(|&&place| address(editor.snapshot.level(), place).0 == cell.0);
    let item = on_cell.map(|&place| kind(place)).rfind(|item| !editor.is_from_flag(item));
    item.map(Edit::Remove).context(STAYS)
}

/// In a 3D level, on the floor that is shown, which need not be the highest.
fn place(level: &Level, address: Address) -> Result<Place> {
    let frame = level.frame_or_metres();
    let tile = level
        .terrain
        .tile(address.cell(level.terrain.storeys())?)
        .context("this is outside the level")?;
    let cell = address.0.plan_cell;
    let on_floor = frame.point(cell, tile.ground_height).map(|point| Place::Point(point.map(tidy)));
    Ok(on_floor.unwrap_or(Place::Position(frame.position(cell).map(tidy))))
}

/// The floor of a seeder's column that is nearest to it.
fn address(level: &Level, place: Place) -> Address {
    let frame = level.frame_or_metres();
    let terrain = &level.terrain;
    let plan_cell = frame.cell(place);
    let height = frame.height(place).unwrap_or(f32::from(i16::MAX));
    let gap = |cell: &Cell| (terrain.ground_height(*cell).unwrap_or(0.0) - height).abs();
    let floors = terrain.storeys().column(plan_cell).filter(|&cell| terrain.walkable().get(cell));
    let floor = floors.min_by(|a, b| gap(a).total_cmp(&gap(b)));
    Address(CellName {
        plan_cell,
        storey: floor.map_or(0, |floor| terrain.storeys().storey(floor)),
    })
}

/// Few digits, for the project's reader.
fn tidy(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

pub fn state(editor: &Editor) -> Value {
    let snapshot = &editor.snapshot;
    let options = editor.options();
    let terrain = &snapshot.level().terrain;
    let storeys = terrain.storeys();
    let mut start_points = json::cells(storeys, terrain.start_points());
    start_points.extend(editor.buried.iter().filter_map(|buried| match buried.item {
        Item::StartPoint(place) => Some(address(snapshot.level(), place)),
        _ => None,
    }));
    json!({
        "name": editor.name,
        "revision": editor.revision,
        "bake": snapshot.bake,
        "reading": editor.reading,
        "is3d": terrain.scenery().is_some(),
        "obstacles": editor.props.obstacles,
        "doors": report::baking::doors(snapshot.world()),
        "width": terrain.size().width(),
        "height": storeys.plan().height(),
        "bands": report::bands(storeys),
        "cellSize": json::number(terrain.cell_size()),
        "startPoints": start_points,
        "seeders": Vec::from_iter(options.seeders.iter().map(|&place| address(snapshot.level(), place))),
        "objectives": json::cells(storeys, &snapshot.review.objectives),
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
        "palette": report::palette(terrain),
    })
}
