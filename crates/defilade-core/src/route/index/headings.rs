//! Which turns a shortest route can take at a subgoal.

use crate::grid::Cell;

/// The way of a leg over open ground: 16 steps clockwise from east. The even ones are the eight
/// directions, and an odd one mixes the two beside it.
#[derive(Clone, Copy)]
pub(super) struct Bearing(u8);

impl Bearing {
    /// The cells must differ.
    #[inline(always)]
    pub(super) fn new(from: Cell, to: Cell) -> Self {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let across = dx.abs();
        let down = dy.abs();
        let from_east = u8::from(down > 0)
            + u8::from(down >= across)
            + u8::from(down > across)
            + u8::from(across == 0);
        let southern = if dx < 0 { 8 - from_east } else { from_east };
        Self(if dy < 0 { 16 - southern } else { southern })
    }

    #[inline(always)]
    pub(super) fn bit(self) -> u16 {
        1 << (self.0 % 16)
    }

    /// A bit for each direction that the leg can set out in.
    pub(super) fn headings(self) -> u8 {
        1 << (self.0 / 2) | 1 << (self.0.div_ceil(2) % 8)
    }

    /// The bits of the bearings from the same cell that can make a shortest route with this one.
    pub(super) fn partners(self) -> u16 {
        let wide = (0..16).map(Self).filter(|other| !is_sharp(self.headings(), other.headings()));
        wide.map(Self::bit).sum()
    }
}

/// Whether two ways from a cell can set out so near each other that a route could cut the corner.
#[inline(always)]
pub(super) fn is_sharp(one: u8, other: u8) -> bool {
    let diagonals = one & 0xaa;
    let near = one | one.rotate_left(1) | one.rotate_right(1);
    (near | diagonals.rotate_left(2) | diagonals.rotate_right(2)) & other != 0
}
