//! The steps between free cells that a kernel on one sheet does not find.

use super::{NO_ROW, Storeys};
use crate::grid::{BitGrid, Cell, Lists, Rect};

/// Clockwise from east, so the odd ones are diagonal.
pub(crate) const DIRECTIONS: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

const NO_STEPS: [u16; 8] = [NO_ROW; 8];

/// The steps that cross a seam, or pass a corner of one. Each has its reverse.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SeamSteps {
    /// Each row's cells in order, each with the row that it steps to in each direction.
    starts: Lists<(Cell, [u16; 8])>,
}

impl SeamSteps {
    /// A diagonal needs so many of the two cells beside it free; with more than two, there is none.
    pub(crate) fn new(storeys: &Storeys, free: &BitGrid, sides_needed: usize) -> Self {
        let near_seams = storeys.seam_cells().flat_map(|cell| storeys.sides(cell));
        let mut cells = Vec::from_iter(near_seams.filter(|&cell| free.get(cell)));
        cells.sort_unstable();
        cells.dedup();

        let starts =
            cells.into_iter().map(|cell| (cell, rows_from(storeys, free, cell, sides_needed)));
        Self::from_sorted(starts.filter(|&(_, rows)| rows != NO_STEPS).collect())
    }

    fn from_sorted(starts: Vec<(Cell, [u16; 8])>) -> Self {
        Self { starts: Lists::from_sorted(starts, |(cell, _)| cell.y as usize) }
    }

    /// The steps after a change to the free cells of a rectangle, and the cells whose own differ. `None` if none does.
    pub(crate) fn updated(
        &self,
        storeys: &Storeys,
        (free, changed): (&BitGrid, Rect),
        sides_needed: usize,
    ) -> Option<(Self, Vec<Cell>)> {
        // A step looks at the cells within two straight ones.
        let at_seams = storeys.seam_cells_in(changed.grown(1, free.size()));
        let near = at_seams
            .flat_map(|cell| storeys.sides(cell))
            .flat_map(|cell| storeys.sides(cell).into_iter().chain([cell]));
        let beside = self.cells_in(changed.grown(1, free.size()));
        let mut cells = Vec::from_iter(near.chain(beside));
        cells.extend(
            storeys
                .seam_cells_in(changed.grown(2, free.size()))
                .flat_map(|cell| storeys.sides(cell)),
        );
        cells.sort_unstable();
        cells.dedup();
        let rows = |cell| {
            if free.get(cell) { rows_from(storeys, free, cell, sides_needed) } else { NO_STEPS }
        };
        cells.retain(|&cell| rows(cell) != self.rows(cell));
        if cells.is_empty() {
            return None;
        }

        let mut rest = self.starts.items.as_slice();
        let mut starts = Vec::with_capacity(rest.len() + cells.len());
        for &cell in &cells {
            starts.extend_from_slice(&rest[..rest.partition_point(|start| start.0 < cell)]);
            starts.extend(Some((cell, rows(cell))).filter(|&(_, rows)| rows != NO_STEPS));
            rest = &rest[rest.partition_point(|start| start.0 <= cell)..];
        }
        starts.extend_from_slice(rest);
        Some((Self::from_sorted(starts), cells))
    }

    /// The cells of a rectangle that have any, in order.
    pub(crate) fn cells_in(&self, Rect { first, last }: Rect) -> impl Iterator<Item = Cell> + '_ {
        let starts = &self.starts.items;
        let rest = &starts[starts.partition_point(|start| start.0 < first)..];
        let cells = rest.iter().map(|&(cell, _)| cell).take_while(move |&cell| cell <= last);
        cells.filter(move |cell| (first.x..=last.x).contains(&cell.x))
    }

    #[inline]
    fn rows(&self, cell: Cell) -> [u16; 8] {
        let row = self.starts.get(cell.y);
        let place = row.binary_search_by_key(&cell.x, |(start, _)| start.x);
        place.map_or(NO_STEPS, |place| row[place].1)
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.starts.items.is_empty()
    }

    /// The cells that have any, in order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.starts.items.iter().map(|&(cell, _)| cell)
    }

    /// The direction of each step from a cell, and where it leads.
    #[inline]
    pub(crate) fn from(&self, cell: Cell) -> impl Iterator<Item = (usize, Cell)> + use<> {
        let steps = self.rows(cell).into_iter().enumerate().filter(|&(_, row)| row != NO_ROW);
        steps.map(move |(direction, row)| {
            (direction, Cell::new(cell.x + DIRECTIONS[direction].0, row.into()))
        })
    }

    /// A bit for each direction that [`SeamSteps::from`] gives.
    #[inline]
    pub(crate) fn directions(&self, cell: Cell) -> u8 {
        let rows = self.rows(cell);
        (0..8).map(|direction| u8::from(rows[direction] != NO_ROW) << direction).sum()
    }

    /// Where a step that can be taken leads, on its own sheet or not.
    #[inline]
    pub(crate) fn step(&self, cell: Cell, direction: usize) -> Cell {
        let (dx, dy) = DIRECTIONS[direction];
        let across = self.from(cell).find(|step| step.0 == direction);
        across.map_or(cell.offset(dx, dy), |(_, next)| next)
    }
}

/// The row that a free cell steps to in each direction.
fn rows_from(storeys: &Storeys, free: &BitGrid, cell: Cell, sides_needed: usize) -> [u16; 8] {
    let mut rows = NO_STEPS;
    for side in 0..4 {
        if let Some(next) = storeys.across_seam(cell, side).filter(|&next| free.get(next)) {
            rows[2 * side] = next.y as u16;
        }
        if let Some(next) = diagonal(storeys, free, (cell, side), sides_needed) {
            rows[2 * side + 1] = next.y as u16;
        }
    }
    rows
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
