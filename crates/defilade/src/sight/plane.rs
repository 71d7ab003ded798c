//! A level cut at one height, as bits. On level ground most lines and views need no more.

use super::{
    CornerRule,
    eye::{Height, UNBOUNDED},
    obstacles::Obstacles,
    relief::Relief,
};
use crate::grid::{BitGrid, Cell};

#[derive(Clone, Debug)]
pub(super) struct Plane {
    height: Height,
    /// The cells whose blocker is lower than the cut.
    pub clear: BitGrid,
    /// No blocker's height is between these two, so the plane serves any eyes between them.
    highest_clear: Height,
    lowest_blocking: Height,
    /// False only if no walkable cell blocks.
    pub has_bushes: bool,
    rows: Obstacles,
    columns: Obstacles,
}

impl Plane {
    /// For a level where every blocker is unbounded.
    pub(super) fn unbounded(clear: BitGrid, walkable: &BitGrid) -> Self {
        Self {
            height: UNBOUNDED,
            highest_clear: 0,
            lowest_blocking: UNBOUNDED,
            has_bushes: walkable.zip(&clear, |walkable, clear| walkable & !clear).count() > 0,
            rows: Obstacles::new(&clear),
            columns: Obstacles::new(&clear.transposed()),
            clear,
        }
    }

    pub(super) fn cut(relief: &Relief, walkable: &BitGrid, height: Height) -> Self {
        let (mut highest_clear, mut lowest_blocking) = (0, UNBOUNDED);
        let clear = BitGrid::from_fn(walkable.size(), |cell| {
            let blocker = relief.at(cell).blocker();
            let is_clear = blocker < height;
            highest_clear = highest_clear.max(if is_clear { blocker } else { 0 });
            lowest_blocking = lowest_blocking.min(if is_clear { UNBOUNDED } else { blocker });
            is_clear
        });
        Self { height, highest_clear, lowest_blocking, ..Self::unbounded(clear, walkable) }
    }

    pub(super) fn set(&mut self, cell: Cell, blocker: Height, walkable: bool) {
        let is_clear = blocker < self.height;
        match is_clear {
            true => self.highest_clear = self.highest_clear.max(blocker),
            false => self.lowest_blocking = self.lowest_blocking.min(blocker),
        }
        self.has_bushes |= walkable && !is_clear;
        self.clear.set(cell, is_clear);
        self.rows.set(cell, !is_clear);
        self.columns.set(Cell::new(cell.y, cell.x), !is_clear);
    }

    /// Whether, on level ground, this plane decides every line between eyes of these heights.
    #[inline]
    pub(super) fn serves(&self, one: Height, other: Height) -> bool {
        self.highest_clear < one.min(other) && one.max(other) <= self.lowest_blocking
    }

    /// Whether nothing blocks between two cells of the level.
    #[inline]
    pub(super) fn is_open(&self, a: Cell, b: Cell, corners: CornerRule) -> bool {
        let is_steep = (a.x - b.x).abs() < (a.y - b.y).abs();
        let (obstacles, a, b) = match is_steep {
            true => (&self.columns, Cell::new(a.y, a.x), Cell::new(b.y, b.x)),
            false => (&self.rows, a, b),
        };
        let (left, right) = if a.x <= b.x { (a, b) } else { (b, a) };
        // One copy for each rule keeps the choice out of the loop.
        match corners {
            CornerRule::Strict => obstacles.is_open(left, right, CornerRule::Strict),
            CornerRule::Loose => obstacles.is_open(left, right, CornerRule::Loose),
        }
    }
}
