//! The two walls on either side of a cell, and the gap between them.

use super::rank::Middle;
use crate::{
    grid::{Cell, DIRECTIONS, Rect},
    terrain::Clearance,
};

/// How much further than the nearest wall the opposite one may be, in cells. On a ridge the two
/// differ by at most a cell's diagonal.
const LEEWAY: f32 = 2.5;

/// The squared distance between the squares of two cells: n² across a doorway of n cells.
pub(super) fn gap_squared([a, b]: [Cell; 2]) -> i32 {
    ((a.x - b.x).abs() - 1).max(0).pow(2) + ((a.y - b.y).abs() - 1).max(0).pow(2)
}

/// At least 1: where a cut grazes two walls that touch at a corner, a cell still gets by.
pub(super) fn gap(ends: [Cell; 2]) -> f32 {
    (gap_squared(ends).max(1) as f32).sqrt()
}

/// The least that the free space round a cell of this squared clearance is wide, in cells.
pub(super) fn least_width(squared: u32) -> f32 {
    2.0 * (squared as f32).sqrt() - 1.0
}

/// The places in the plan of two walls on a cell's sheet.
pub(super) fn in_plan(clearance: &Clearance, cell: Cell, ends: [Cell; 2]) -> [Cell; 2] {
    let shift = clearance.storeys().plan_cell(cell).y - cell.y;
    ends.map(|end| end.offset(0, shift))
}

/// The walls that face each other across a cell on a ridge; `None` if it is not on one.
pub(super) fn across(clearance: &Clearance, middle: Middle, cell: Cell) -> Option<[Cell; 2]> {
    let squared = clearance.squared_at(cell);
    let reach = (squared as f32).sqrt() + LEEWAY;
    let walls = walls_within(clearance, cell, reach);
    let nearest = walls.iter().filter(|wall| wall.distance_squared(cell) == i64::from(squared));
    let pairs = nearest.flat_map(|&near| walls.iter().map(move |&far| [near, far]));
    let (_, ends) = pairs
        .filter_map(|ends| Some(((skew(cell, ends)?, ends[1].distance_squared(cell)), ends)))
        .min_by_key(|&(badness, ends)| (badness, ends.map(|end| middle.tie_break(end))))?;
    Some(tighten(clearance, middle, ends))
}

/// A rectangle round the cells that [`across`] reads, and those that a cut between its walls does.
pub(super) fn looks_at(clearance: &Clearance, cell: Cell) -> Rect {
    let reach = (clearance.squared_at(cell) as f32).sqrt() + LEEWAY;
    Rect::between(cell, cell).grown(reach as i32 + 3, clearance.size())
}

/// The blocked cells within reach that have no other in the rectangle between them and the cell.
fn walls_within(clearance: &Clearance, cell: Cell, reach: f32) -> Vec<Cell> {
    let free = clearance.free_cells();
    let mut walls = Vec::with_capacity(16);
    for way in [-1, 1] {
        let mut open = [i32::MIN, i32::MAX];
        for rows in 0..=reach as i32 {
            let from = cell.offset(0, way * rows);
            let ends = [free.previous_clear(from).max(open[0]), free.next_clear(from).min(open[1])];
            for side in (0..2).filter(|&side| ends[side] != open[side]) {
                let wall = Cell::new(ends[side], from.y);
                if wall.distance_squared(cell) as f32 <= reach * reach {
                    walls.push(wall);
                }
            }
            if ends[0] == ends[1] {
                break;
            }
            open = ends;
        }
    }
    walls
}

/// How two walls lie as seen from `centre`: 0 if more than 120° apart, and 1 if more than 90°,
/// which is all that a cell beside the ridge of a narrow, slanting passage may find.
fn skew(centre: Cell, [a, b]: [Cell; 2]) -> Option<u8> {
    let to_a = a.distance_squared(centre);
    let to_b = b.distance_squared(centre);
    let twice_dot = to_a + to_b - a.distance_squared(b);
    (twice_dot < 0).then(|| u8::from(twice_dot * twice_dot <= to_a * to_b))
}

/// Moves each end to a touching wall cell if that narrows the gap. The centre nearest to a cell
/// is not always on the square nearest to the other wall.
fn tighten(clearance: &Clearance, middle: Middle, mut ends: [Cell; 2]) -> [Cell; 2] {
    for moving in [1, 0] {
        let end = ends[moving];
        let fixed = ends[1 - moving];
        let gap_from = |wall: Cell| gap_squared([wall, fixed]);
        let touching = DIRECTIONS.into_iter().map(|(dx, dy)| end.offset(dx, dy));
        ends[moving] = touching
            .filter(|&other| (1..gap_from(end)).contains(&gap_from(other)))
            .filter(|&other| !clearance.free_cells().get(other))
            .min_by_key(|&other| {
                (gap_from(other), other.distance_squared(end), middle.tie_break(other))
            })
            .unwrap_or(end);
    }
    ends
}
