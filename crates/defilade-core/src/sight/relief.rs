//! The heights of a level as sight reads them, and the line test through them.

use super::{
    CornerRule, SightOptions,
    eye::{Height, UNBOUNDED, checked_height, millimetres},
};
use crate::{
    Result, cancel,
    grid::{Cell, Size},
    terrain::Terrain,
};

/// The ground of a cell, and the top of what stands on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Column {
    pub ground: Height,
    pub top: Height,
}

impl Column {
    pub(super) fn of(terrain: &Terrain, cell: Cell, options: &SightOptions) -> Result<Self> {
        let tile = terrain.tile(cell).unwrap_or_default();
        let ground =
            super::deciding_scenery(terrain, options).and_then(|_| terrain.ground_for_sight(cell));
        let ground = checked_height("the ground height", ground.unwrap_or(tile.ground_height))?;
        let ignored = options.ignore_bushes && tile.walkable;
        let blocker = match super::blocking_doors(terrain, options) {
            Some(doors) if doors.get(cell) => UNBOUNDED,
            _ if ignored => 0,
            _ => millimetres(tile.blocker_height),
        };
        let top = if blocker == UNBOUNDED { UNBOUNDED } else { UNBOUNDED.min(ground + blocker) };
        Ok(Self { ground, top })
    }

    #[inline]
    pub(super) fn blocker(self) -> Height {
        if self.top == UNBOUNDED { UNBOUNDED } else { self.top - self.ground }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Relief {
    pub columns: Vec<Column>,
    /// An odd multiple of 8, or a column of a level 2ⁿ wide would fall into one cache set.
    pub stride: usize,
    /// No ground is outside these two. After an edit they may be wider apart than they need be.
    pub lowest_ground: Height,
    pub highest_ground: Height,
}

impl Relief {
    pub(super) fn new(terrain: &Terrain, options: &SightOptions) -> Result<Self> {
        let size: Size = terrain.size();
        let stride = size.width().next_multiple_of(8) | 8;
        let columns = vec![Column::default(); stride * size.height()];
        let mut relief =
            Self { columns, stride, lowest_ground: Height::MAX, highest_ground: Height::MIN };
        for cell in cancel::checked(size.cells()) {
            relief.set(cell, Column::of(terrain, cell, options)?);
        }
        Ok(relief)
    }

    #[inline]
    pub(super) fn set(&mut self, cell: Cell, column: Column) {
        let index = self.index(cell);
        self.columns[index] = column;
        self.lowest_ground = self.lowest_ground.min(column.ground);
        self.highest_ground = self.highest_ground.max(column.ground);
    }

    #[inline]
    pub(super) fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.stride + cell.x as usize
    }

    #[inline]
    pub(super) fn at(&self, cell: Cell) -> Column {
        self.columns[self.index(cell)]
    }

    pub(super) fn is_level(&self) -> bool {
        self.lowest_ground == self.highest_ground
    }

    /// Whether the line between two points, each a cell and an absolute height, passes above every
    /// column between them.
    pub(super) fn passes_over(
        &self,
        a: (Cell, Height),
        b: (Cell, Height),
        corners: CornerRule,
    ) -> bool {
        // A rising line is lowest in each cell where it enters it.
        let ((from, start), (to, end)) = if a.1 <= b.1 { (a, b) } else { (b, a) };
        let rise = i64::from(end - start);
        let whole = whole_way(from, to);
        self.walk(from, to, corners, |column, entered| {
            i64::from(column.top - start) * whole >= rise * entered
        })
    }

    /// Whether no cell between two others `blocks`. That is given each column on the way, and how
    /// far along the line enters it, out of [`whole_way`].
    #[inline]
    pub(super) fn walk(
        &self,
        from: Cell,
        to: Cell,
        corners: CornerRule,
        blocks: impl Fn(Column, i64) -> bool,
    ) -> bool {
        let (dx, dy) = (i64::from(to.x - from.x), i64::from(to.y - from.y));
        let across = dx.signum() as isize;
        let down = dy.signum() as isize * self.stride as isize;
        let x_gap = 2 * dy.abs().max(1);
        let y_gap = 2 * dx.abs().max(1);
        let first = |gap: i64, length: i64| if length == 0 { i64::MAX } else { gap / 2 };
        let mut next_x = first(x_gap, dx);
        let mut next_y = first(y_gap, dy);
        let mut index = self.index(from);
        let last = self.index(to);
        let column = |index: usize, step| self.columns[index.wrapping_add_signed(step)];
        while index != last {
            let entered = next_x.min(next_y);
            if next_x == next_y {
                let beside = [across, down].map(|step| blocks(column(index, step), entered));
                if corners.deciding(beside) {
                    return false;
                }
            }
            for (next, gap, step) in [(&mut next_x, x_gap, across), (&mut next_y, y_gap, down)] {
                if *next == entered {
                    *next += gap;
                    index = index.wrapping_add_signed(step);
                }
            }
            if index != last && blocks(column(index, 0), entered) {
                return false;
            }
        }
        true
    }
}

/// A line crosses every grid line after a whole number of these steps.
#[inline]
pub(super) fn whole_way(from: Cell, to: Cell) -> i64 {
    2 * i64::from((to.x - from.x).abs().max(1)) * i64::from((to.y - from.y).abs().max(1))
}

/// What [`HeightRule::Cliffs`](super::HeightRule::Cliffs) means for one observer.
#[derive(Clone, Copy)]
pub(super) struct Ceiling {
    /// Ground this high is up a cliff.
    pub ground: Height,
    pub eye: Height,
}

impl Ceiling {
    #[inline]
    pub(super) fn hides(self, column: Column) -> bool {
        column.ground >= self.ground
    }

    #[inline]
    pub(super) fn blocks(self, column: Column) -> bool {
        self.hides(column) | ((column.top > column.ground) & (column.top >= self.eye))
    }
}
