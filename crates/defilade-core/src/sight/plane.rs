//! A level cut at one height, as bits. On level ground most lines and views need no more.

use super::{
    CornerRule,
    eye::{Height, UNBOUNDED},
    obstacles::Obstacles,
    relief::Relief,
};
use crate::grid::{BitGrid, Cell};
use std::hint::select_unpredictable;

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
    /// For lines that are wider than tall, and mirrored for the others.
    obstacles: [Obstacles; 2],
}

impl Plane {
    /// For a level where every blocker is unbounded.
    pub(super) fn unbounded(clear: BitGrid, walkable: &BitGrid) -> Self {
        Self {
            height: UNBOUNDED,
            highest_clear: 0,
            lowest_blocking: UNBOUNDED,
            has_bushes: walkable.zip(&clear, |walkable, clear| walkable & !clear).count() > 0,
            obstacles: [Obstacles::new(&clear), Obstacles::new(&clear.transposed())],
            clear,
        }
    }

    pub(super) fn cut(relief: &Relief, walkable: &BitGrid, height: Height) -> Self {
        let mut highest_clear = 0;
        let mut lowest_blocking = UNBOUNDED;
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
        self.obstacles[0].set(cell, !is_clear);
        self.obstacles[1].set(Cell::new(cell.y, cell.x), !is_clear);
    }

    /// Whether, on level ground, this plane decides every line between eyes of these heights.
    #[inline]
    pub(super) fn serves(&self, one: Height, other: Height) -> bool {
        self.highest_clear < one.min(other) && one.max(other) <= self.lowest_blocking
    }

    /// Whether nothing blocks between two cells of the level.
    #[inline]
    pub(super) fn is_open(&self, a: Cell, b: Cell, corners: CornerRule) -> bool {
        // Chosen without branches, since no predictor can guess the next line's direction.
        let is_steep = (a.x - b.x).abs() < (a.y - b.y).abs();
        let obstacles = &self.obstacles[usize::from(is_steep)];
        let mirror = |cell: Cell| (cell.x ^ cell.y) & -i32::from(is_steep);
        let [a, b] = [a, b].map(|cell| Cell::new(cell.x ^ mirror(cell), cell.y ^ mirror(cell)));
        let (left, right) = select_unpredictable(a.x <= b.x, (a, b), (b, a));
        obstacles.is_open(left, right, corners)
    }
}
