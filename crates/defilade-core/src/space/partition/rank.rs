//! The order of cells in the flood, which also breaks every other tie.
//!
//! Of two equally wide cells, the one further from the middle of the level comes first. That order is the same in a
//! mirror, so a mirrored level gets mirrored chokes, and so do the two halves of a symmetric one. Cell order decides
//! only between cells that are equally far out, as on the two sides of an axis of symmetry.

use crate::{
    grid::{BitGrid, Cell, Rect},
    terrain::Clearance,
};
use std::cmp::Reverse;

/// The middle of the rectangle round the free cells, in half cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Middle([i32; 2]);

impl Middle {
    pub fn of(free: &BitGrid) -> Self {
        let middle = |Rect { first, last }| [first.x + last.x, first.y + last.y];
        Self(free.bounds().map_or([0; 2], middle))
    }

    /// From the middle to a cell, in half cells.
    #[inline(always)]
    pub fn offset(self, cell: Cell) -> [i32; 2] {
        [2 * cell.x - self.0[0], 2 * cell.y - self.0[1]]
    }

    /// The squared distance from the middle to a column (axis 0) or a row, rounded down.
    #[inline(always)]
    pub fn remoteness_along(self, axis: usize, place: i32) -> u32 {
        (i64::from(2 * place - self.0[axis]).pow(2) / 4) as u32
    }

    #[inline(always)]
    pub fn remoteness(self, cell: Cell) -> u32 {
        self.remoteness_along(0, cell.x).wrapping_add(self.remoteness_along(1, cell.y))
    }

    /// Of cells that are equally good, the one to take has the least of this.
    #[inline(always)]
    pub fn tie_break(self, cell: Cell) -> Reverse<Rank> {
        Reverse(self.rank(0, cell))
    }

    #[inline(always)]
    pub fn rank(self, squared: u32, cell: Cell) -> Rank {
        Rank::new(u64::from(squared) << 32 | u64::from(self.remoteness(cell)), cell)
    }

    /// The eight cells around one, clockwise from the north, and that cell itself.
    #[inline(always)]
    pub fn around(self, clearance: &Clearance, cell: Cell) -> ([Neighbour; 8], Neighbour) {
        let squared = clearance.squared_around(cell);
        let at = |column: usize, row: usize| {
            let remoteness = self.remoteness(cell.offset(column as i32 - 1, row as i32 - 1));
            let order = u64::from(squared[row][column]) << 32 | u64::from(remoteness);
            Neighbour(order << 4 | !(row << 2 | column) as u64 & 15)
        };
        let ring = [at(1, 0), at(2, 0), at(2, 1), at(2, 2), at(1, 2), at(0, 2), at(0, 1), at(0, 0)];
        (ring, at(1, 1))
    }
}

/// One of three by three cells. They compare as their [`Rank`]s do, but in one word.
///
/// ```text
///  63                36 35           4 3    2 1       0
/// | squared clearance  |  remoteness  | !row | !column |
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Neighbour(u64);

impl Neighbour {
    #[inline(always)]
    pub fn cell(self, centre: Cell) -> Cell {
        let place = !self.0 as i32;
        centre.offset((place & 3) - 1, (place >> 2 & 3) - 1)
    }

    #[inline(always)]
    pub fn rank(self, centre: Cell) -> Rank {
        Rank::new(self.0 >> 4, self.cell(centre))
    }
}

/// A cell's place in the flood. The greatest comes first.
///
/// ```text
///  95                64 63          32 31     16 15      0
/// | squared clearance  |  remoteness  |   !y    |   !x    |
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(u128);

impl Rank {
    /// From the two upper fields.
    #[inline(always)]
    fn new(order: u64, cell: Cell) -> Self {
        let place = (cell.y as u32) << 16 | (cell.x as u32) & 0xffff;
        Self(u128::from(order) << 32 | u128::from(!place))
    }

    #[inline(always)]
    pub fn squared(self) -> u32 {
        (self.0 >> 64) as u32
    }

    #[inline(always)]
    pub fn cell(self) -> Cell {
        let place = !self.0 as u32;
        Cell::new((place & 0xffff) as i32, (place >> 16) as i32)
    }
}
