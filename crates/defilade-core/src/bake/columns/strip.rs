//! The part of a triangle that is over one block, and all such parts of a block.

use crate::bake::{
    Role,
    lanes::{Lanes, load},
};
use fearless_simd::{f32x8, prelude::*};

/// Heights are in metres. Where the triangle misses a cell, the range is empty.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strip {
    pub low: Lanes,
    pub high: Lanes,
    /// At the cell's centre; not a number if the triangle misses it.
    pub centre: Lanes,
    pub flags: u8,
    /// Its place among the faces of the band, if it has one.
    pub face: u32,
}

pub(super) const NO_FACE: u32 = u32::MAX;

pub(super) const FACES_UP: u8 = 1;
/// Steeper than the agent climbs.
pub(super) const STEEP: u8 = 1 << 1;
/// So near upright that it is a wall rather than a hillside.
pub(super) const UPRIGHT: u8 = 1 << 2;
pub(super) const OBSTACLE: u8 = 1 << 3;
pub(super) const WALK_THROUGH: u8 = 1 << 4;
pub(super) const BLOCKS_SIGHT: u8 = 1 << 5;
/// Of an obstacle with no height, such as a marking on the ground.
pub(super) const DECAL: u8 = 1 << 6;
/// Of the heightmap.
pub(super) const GROUND: u8 = 1 << 7;

impl Strip {
    #[inline(always)]
    pub(super) fn has(&self, flags: u8) -> bool {
        self.flags & flags != 0
    }

    /// Its low, high and centre.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> [f32x8<S>; 3] {
        [load(simd, &self.low), load(simd, &self.high), load(simd, &self.centre)]
    }

    #[inline(always)]
    pub(super) fn role(&self) -> Role {
        match self.flags & (OBSTACLE | WALK_THROUGH) {
            0 => Role::WalkOn,
            OBSTACLE => Role::Obstacle,
            _ => Role::WalkThrough,
        }
    }
}

/// Walk-on, gentle and facing up.
pub(super) const TREADS: usize = 0;
/// Walk-on, steep and facing up.
pub(super) const CLIFFS: usize = 1;
/// Walk-on, and facing down or level.
pub(super) const BACKS: usize = 2;
/// Obstacles, and what is walked through.
pub(super) const PROPS: usize = 3;

/// The strips over one block, by kind.
pub(super) type Pile = [Vec<Strip>; 4];

#[inline(always)]
pub(super) fn kind(flags: u8) -> usize {
    match (flags & (OBSTACLE | WALK_THROUGH), flags & FACES_UP) {
        (0, 0) => BACKS,
        (0, _) => usize::from(flags & STEEP != 0),
        _ => PROPS,
    }
}
