//! The smallest rectangle around some runs of cells.

use super::{Cell, Run, Size};

#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    left: u16,
    top: u16,
    /// One past the last column and row.
    right: u16,
    bottom: u16,
}

impl Bounds {
    /// Around no cells. It has no sides to ask for.
    pub(crate) const EMPTY: Self = Self { left: u16::MAX, top: u16::MAX, right: 0, bottom: 0 };

    #[inline]
    pub(crate) fn with_run(self, run: Run) -> Self {
        Self {
            left: self.left.min(run.start),
            top: self.top.min(run.y),
            right: self.right.max(run.end),
            bottom: self.bottom.max(run.y + 1),
        }
    }

    /// The top left and the bottom right cell.
    pub(crate) fn corners(self) -> [Cell; 2] {
        [(self.left, self.top), (self.right - 1, self.bottom - 1)]
            .map(|(x, y)| Cell::new(x.into(), y.into()))
    }

    pub(crate) fn longer_side(self) -> u16 {
        (self.right - self.left).max(self.bottom - self.top)
    }

    pub(crate) fn touches_edge(self, size: Size) -> bool {
        self.left.min(self.top) == 0
            || usize::from(self.right) == size.width()
            || usize::from(self.bottom) == size.height()
    }
}
