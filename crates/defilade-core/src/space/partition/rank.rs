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
        let place = (cell.y as u32) << 16 | (cell.x as u32) & 0xffff;
        let low = u64::from(self.remoteness(cell)) << 32 | u64::from(!place);
        Rank(u128::from(squared) << 64 | u128::from(low))
    }

    /// The ranks of the eight cells around one, clockwise from the north, and its own.
    #[inline(always)]
    pub fn ranks_around(self, clearance: &Clearance, cell: Cell) -> ([Rank; 8], Rank) {
        let squared = clearance.squared_around(cell);
        let at = |dx: i32, dy: i32| {
            self.rank(squared[(1 + dy) as usize][(1 + dx) as usize], cell.offset(dx, dy))
        };
        let ring =
            [at(0, -1), at(1, -1), at(1, 0), at(1, 1), at(0, 1), at(-1, 1), at(-1, 0), at(-1, -1)];
        (ring, at(0, 0))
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
