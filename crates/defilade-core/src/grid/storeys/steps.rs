//! The steps between free cells that a kernel on one sheet does not find.

use super::{NO_ROW, Storeys};
use crate::grid::{BitGrid, Cell};

/// Clockwise from east, so the odd ones are diagonal.
pub(crate) const DIRECTIONS: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// The steps that cross a seam, or pass a corner of one. Each has its reverse.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SeamSteps {
    /// In cell order, each with the row that it steps to in each direction.
    starts: Vec<(Cell, [u16; 8])>,
}

impl SeamSteps {
    /// A diagonal needs so many of the two cells beside it free; with more than two, there is none.
    pub(crate) fn new(storeys: &Storeys, free: &BitGrid, sides_needed: usize) -> Self {
        let near_seams = storeys.seam_cells().flat_map(|cell| storeys.sides(cell));
        let mut cells = Vec::from_iter(near_seams.filter(|&cell| free.get(cell)));
        cells.sort_unstable();
        cells.dedup();

        let start = |cell: Cell| {
            let mut rows = [NO_ROW; 8];
            for side in 0..4 {
                if let Some(next) = storeys.across_seam(cell, side).filter(|&next| free.get(next)) {
                    rows[2 * side] = next.y as u16;
                }
                if let Some(next) = diagonal(storeys, free, (cell, side), sides_needed) {
                    rows[2 * side + 1] = next.y as u16;
                }
            }
            (rows != [NO_ROW; 8]).then_some((cell, rows))
        };
        Self { starts: cells.into_iter().filter_map(start).collect() }
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    /// The cells that have any, in order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.starts.iter().map(|&(cell, _)| cell)
    }

    /// The direction of each step from a cell, and where it leads.
    #[inline]
    pub(crate) fn from(&self, cell: Cell) -> impl Iterator<Item = (usize, Cell)> + use<> {
        let place = self.starts.binary_search_by_key(&cell, |&(start, _)| start);
        let rows = place.map_or([NO_ROW; 8], |place| self.starts[place].1);
        let steps = rows.into_iter().enumerate().filter(|&(_, row)| row != NO_ROW);
        steps.map(move |(direction, row)| {
            (direction, Cell::new(cell.x + DIRECTIONS[direction].0, row.into()))
        })
    }

    /// Where a step that can be taken leads, on its own sheet or not.
    #[inline]
    pub(crate) fn step(&self, cell: Cell, direction: usize) -> Cell {
        let (dx, dy) = DIRECTIONS[direction];
        let across = self.from(cell).find(|step| step.0 == direction);
        across.map_or(cell.offset(dx, dy), |(_, next)| next)
    }
}

/// The diagonal step between a side and the next, unless the cell's own sheet has it.
fn diagonal(
    storeys: &Storeys,
    free: &BitGrid,
    (cell, side): (Cell, usize),
    sides_needed: usize,
) -> Option<Cell> {
    let ways = storeys.ways_round_corner(free, cell, side);
    let next = ways[0].or(ways[1])?;
    let way_count = ways.iter().filter(|&&way| way == Some(next)).count();

    let (dx, dy) = DIRECTIONS[2 * side + 1];
    let beside = [cell.offset(dx, 0), cell.offset(0, dy)];
    let is_in_sheet = next == cell.offset(dx, dy)
        && beside.iter().filter(|&&other| free.get(other)).count() >= sides_needed;
    (way_count >= sides_needed && !is_in_sheet).then_some(next)
}
