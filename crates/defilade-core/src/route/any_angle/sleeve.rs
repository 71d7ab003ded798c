//! The room that a walk has on each side, row by row.
//!
//! Each time that it crosses from one row to the next, it passes a *gate*: all the columns beside it in which
//! the same two rows are joined. Any line through the same gates keeps to the same side of every wall.
//!
//! ```text
//!     # . . s . # . .      gates:  columns 1 to 4
//!     . . . . . . . #              columns 3 to 6
//!     # # # . . . g .
//! ```

use crate::{grid::Cell, route::RouteMap};

const EAST: usize = 0;
const SOUTH: usize = 1;
const WEST: usize = 2;
const NORTH: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(in crate::route) struct Gate {
    /// The rows of the plan that the walk leaves and enters.
    pub rows: [i32; 2],
    /// Its first and its last column.
    pub columns: [i32; 2],
    /// The rows of the grid that hold its upper and its lower cell, in each of those columns.
    ends: [[u16; 2]; 2],
}

impl Gate {
    /// The gate of a step north or south between two free cells in these rows of the plan, cut off at two columns.
    #[inline(always)]
    pub fn of_step<const HAS_STOREYS: bool>(
        map: &RouteMap,
        [from, to]: [Cell; 2],
        rows: [i32; 2],
        limits: [i32; 2],
    ) -> Self {
        let pair = if rows[1] > rows[0] { [from, to] } else { [to, from] };
        let west = slide::<HAS_STOREYS>(map, pair, WEST, limits[0]);
        let east = slide::<HAS_STOREYS>(map, pair, EAST, limits[1]);
        let ends = [[west[0].y as u16, west[1].y as u16], [east[0].y as u16, east[1].y as u16]];
        Self { rows, columns: [west[0].x, east[0].x], ends }
    }

    /// The cell at its west (0) or east (1) end, in the row that is left (0) or entered (1).
    pub fn cell(&self, end: usize, row: usize) -> Cell {
        let is_lower = self.rows[row] > self.rows[1 - row];
        Cell::new(self.columns[end], self.ends[end][usize::from(is_lower)].into())
    }
}

/// Lists the gates of a walk over free cells, each one step from the last. A gate that it comes back through is left out.
pub(super) fn find_gates(map: &RouteMap, walk: &[Cell], gates: &mut Vec<Gate>) {
    match map.storeys().are_several() {
        true => find_gates_on::<true>(map, walk, gates),
        false => find_gates_on::<false>(map, walk, gates),
    }
}

fn find_gates_on<const HAS_STOREYS: bool>(map: &RouteMap, walk: &[Cell], gates: &mut Vec<Gate>) {
    let storeys = map.storeys();
    let row_of = |cell: Cell| if HAS_STOREYS { storeys.plan_cell(cell).y } else { cell.y };
    let limits = limits(walk);
    gates.clear();
    for step in walk.windows(2) {
        let from = step[0];
        let rows = [row_of(from), row_of(step[1])];
        if rows[0] == rows[1] {
            continue;
        }
        if goes_back(gates, from.x, rows) {
            continue;
        }
        let is_south = rows[1] > rows[0];
        let next = match HAS_STOREYS && step[1].y - from.y != rows[1] - rows[0] {
            true => storeys.step(from, if is_south { SOUTH } else { NORTH }),
            false => Cell::new(from.x, step[1].y),
        };
        gates.push(Gate::of_step::<HAS_STOREYS>(map, [from, next], rows, limits));
    }
}

/// The same for a chain of clear lines on a level of one storey.
pub(super) fn find_gates_of_lines(map: &RouteMap, corners: &[Cell], gates: &mut Vec<Gate>) {
    const ONE: i64 = 1 << 32;
    let limits = limits(corners);
    gates.clear();
    for line in corners.windows(2).filter(|line| line[0].y != line[1].y) {
        let [from, to] = [line[0], line[1]];
        let down = (to.y - from.y).signum();
        let rows = (to.y - from.y).abs();
        let slope = i64::from(to.x - from.x) * ONE / i64::from(rows);
        let first_crossing = i64::from(from.x) * ONE + ONE / 2 + slope / 2;
        for row in 0..rows {
            let x = ((first_crossing + slope * i64::from(row)) / ONE) as i32;
            let rows = [from.y + down * row, from.y + down * (row + 1)];
            if !goes_back(gates, x, rows) {
                let step = [Cell::new(x, rows[0]), Cell::new(x, rows[1])];
                gates.push(Gate::of_step::<false>(map, step, rows, limits));
            }
        }
    }
}

/// A shorter line goes no further out than these columns, so a scan of open ground can stop there.
fn limits(cells: &[Cell]) -> [i32; 2] {
    let columns = cells.iter().map(|cell| cell.x);
    [columns.clone().min().unwrap_or(0) - 1, columns.max().unwrap_or(0) + 1]
}

/// Takes away the last gate if a step leads back through it.
#[inline(always)]
fn goes_back(gates: &mut Vec<Gate>, x: i32, rows: [i32; 2]) -> bool {
    let is_same = |last: &mut Gate| {
        last.rows[0] == rows[1] && (last.columns[0]..=last.columns[1]).contains(&x)
    };
    gates.pop_if(is_same).is_some()
}

/// Moves a cell and the one south of it to one side, for as long as both are free and joined, up to a column.
#[inline(always)]
fn slide<const HAS_STOREYS: bool>(
    map: &RouteMap,
    mut pair: [Cell; 2],
    side: usize,
    limit: i32,
) -> [Cell; 2] {
    let sign = if side == EAST { 1 } else { -1 };
    let storeys = map.storeys();
    loop {
        if !HAS_STOREYS || pair[1].y == pair[0].y + 1 {
            let steps = map.lanes.free_steps_of_both(side, pair, sign * (limit - pair[0].x));
            pair = [pair[0].offset(sign * steps, 0), pair[1].offset(sign * steps, 0)];
        }
        let is_at_seam = |cell| map.moves.is_at_seam(map.moves.layout.index(cell));
        if !HAS_STOREYS || !(is_at_seam(pair[0]) | is_at_seam(pair[1])) || pair[0].x == limit {
            return pair;
        }
        let next = pair.map(|cell| storeys.step(cell, side));
        if !next.iter().all(|&cell| map.free.get(cell)) || storeys.step(next[0], SOUTH) != next[1] {
            return pair;
        }
        pair = next;
    }
}
