//! Finds the floor that each seeder stands on, or says why there is none.
//!
//! A seeder with three coordinates stands on the nearest floor of its column, and one with two on the highest.

use super::{
    BlockedBy, Frame, Place, columns::Columns, lanes::LANES, links::Floors, reach::Seed,
    runs::RunRow,
};
use crate::{
    Error, Result,
    grid::{Cell, Size},
};

/// A seeder, with its cell in the plan.
pub(super) struct Standing {
    pub seed: Seed,
    pub cell: Cell,
}

pub(super) fn stand(
    (noun, place): (&str, Place),
    columns: Columns,
    floors: Floors,
    runs: &[RunRow],
) -> Result<Standing> {
    let frame = &columns.geometry.extent.frame;
    let size = columns.geometry.extent.size;
    let cell = cell_of((noun, place), frame, size)?;
    let (x, y) = (cell.x as usize, cell.y as usize);
    let row = &floors.rows[y];
    let given = frame.height(place);
    let run = |y: usize, x: usize, place: usize| runs[y].marks[place].run_if_open(x % LANES);
    let floor = match given {
        // Of two as near, the lower.
        Some(given) => {
            row.column(x).max_by(|a, b| (b.1 - given).abs().total_cmp(&(a.1 - given).abs()))
        }
        None => row.column(x).find(|floor| run(y, x, floor.0).is_some()).or(row.column(x).next()),
    };
    let name = |object: usize| &columns.scene.objects[object].name;
    let around = given
        .and_then(|height| columns.object_at(cell, height))
        .filter(|&(_, is_around)| is_around);
    let fault = match (floor, around.filter(|_| !columns.coat.walkable.get(cell))) {
        (_, Some((object, _))) => format!("inside the wall or solid {:?}", name(object)),
        (None, _) => in_words(BlockedBy::NoFloor).to_owned(),
        (Some((place, height)), _) => {
            if let Some(run) = run(y, x, place) {
                return Ok(Standing { seed: Seed { row: y, run: run as usize, height }, cell });
            }
            let reason = row.tiers[place].reasons.to_array()[x % LANES];
            match columns.object_at(cell, height).filter(|_| reason == BlockedBy::Object) {
                Some((object, _)) => format!("inside the wall or obstacle {:?}", name(object)),
                None if reason == BlockedBy::Nothing => in_words(BlockedBy::Slope).to_owned(),
                None => in_words(reason).to_owned(),
            }
        }
    };
    let is_open = |other: Cell| {
        let (x, y) = (other.x as usize, other.y as usize);
        let is_near =
            |height: f32| given.is_none_or(|given| (height - given).abs() < floors.rules.headroom);
        other != cell
            && floors.rows[y]
                .column(x)
                .any(|(place, height)| run(y, x, place).is_some() && is_near(height))
    };
    Err(misplaced((noun, place), &fault, frame, size.nearest(cell, is_open)))
}

/// On the open floor of a column that is nearest to a height.
pub(super) fn on_floor(cell: Cell, height: f32, floors: Floors, runs: &[RunRow]) -> Option<Seed> {
    let (x, row) = (cell.x as usize, cell.y as usize);
    let open = floors.rows[row].column(x).filter_map(|(place, height)| {
        Some(Seed { row, run: runs[row].marks[place].run_if_open(x % LANES)? as usize, height })
    });
    open.min_by(|a, b| (a.height - height).abs().total_cmp(&(b.height - height).abs()))
}

pub(super) fn cell_of((noun, place): (&str, Place), frame: &Frame, size: Size) -> Result<Cell> {
    let cell = frame.cell(place);
    let is_number = frame.in_cells(place).iter().all(|value| value.is_finite())
        && frame.height(place).is_none_or(f32::is_finite);
    if size.contains(cell) && is_number {
        return Ok(cell);
    }
    let last = size.cell(size.cell_count() - 1);
    let range = match place {
        Place::Cell(_) => format!("cells run from 0,0 to {last}"),
        _ => format!(
            "it runs from {} to {}",
            position(frame, Cell::new(0, 0)),
            position(frame, last)
        ),
    };
    let message = format!("the {noun} at {place} is outside the level; {range}");
    Err(Error::Seeder { place, message })
}

pub(super) fn misplaced(
    (noun, place): (&str, Place),
    fault: &str,
    frame: &Frame,
    nearest: Option<Cell>,
) -> Error {
    let remedy = match (nearest, place) {
        (None, _) => {
            "no floor is open there, so check the roles, the scale and the agent".to_owned()
        }
        (Some(cell), Place::Cell(_)) => format!("move it: the nearest walkable cell is {cell}"),
        (Some(cell), _) => {
            format!("move it: the nearest walkable position is {}", position(frame, cell))
        }
    };
    Error::Seeder { place, message: format!("the {noun} at {place} is {fault}; {remedy}") }
}

pub(super) fn in_words(reason: BlockedBy) -> &'static str {
    match reason {
        BlockedBy::Slope => "on a steep slope, or on the edge of a wall or ledge",
        BlockedBy::Paint => "under paint",
        BlockedBy::Water => "in the wrong depth of water",
        BlockedBy::NoFloor => "over no floor",
        BlockedBy::Storey => "outside the height band",
        _ => "inside a wall",
    }
}

fn position(frame: &Frame, cell: Cell) -> String {
    let [a, b] = frame.position(cell).map(|value| value as f32);
    format!("{a},{b}")
}
