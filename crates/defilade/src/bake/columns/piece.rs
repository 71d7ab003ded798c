//! The part of a triangle that is over one cell.

use crate::bake::Role;
use std::ops::Range;

/// Heights are in metres.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub low: f32,
    pub high: f32,
    /// At the cell's centre; not a number if the triangle misses it.
    pub centre: f32,
    pub flags: u16,
    /// Its place among the faces of the band; none for the heightmap.
    pub face: u32,
    /// The piece of the same cell that came before.
    pub next: u32,
}

pub(super) const NONE: u32 = u32::MAX;

/// The middles of the cell's sides that a gentle piece covers.
pub(super) const LEFT: u16 = 1;
pub(super) const RIGHT: u16 = 1 << 1;
pub(super) const TOP: u16 = 1 << 2;
pub(super) const BOTTOM: u16 = 1 << 3;
pub(super) const FACES_UP: u16 = 1 << 4;
/// Steeper than the agent climbs.
pub(super) const STEEP: u16 = 1 << 5;
/// So near upright that it is a wall rather than a hillside.
pub(super) const UPRIGHT: u16 = 1 << 6;
pub(super) const OBSTACLE: u16 = 1 << 7;
pub(super) const WALK_THROUGH: u16 = 1 << 8;
pub(super) const BLOCKS_SIGHT: u16 = 1 << 9;
/// Of an obstacle with no height, such as a marking on the ground.
pub(super) const DECAL: u16 = 1 << 10;

impl Piece {
    #[inline]
    pub(super) fn has(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }

    #[inline]
    pub(super) fn has_centre(&self) -> bool {
        !self.centre.is_nan()
    }

    #[inline]
    pub(super) fn is_last(&self) -> bool {
        self.next == NONE
    }

    #[inline]
    pub(super) fn is_walk_on(&self) -> bool {
        !self.has(OBSTACLE | WALK_THROUGH)
    }

    /// Whether it is walk-on and gentle, and faces as `facing` says: [`FACES_UP`] or 0.
    #[inline]
    pub(super) fn is_tread(&self, facing: u16) -> bool {
        self.flags & (OBSTACLE | WALK_THROUGH | STEEP | FACES_UP) == facing
    }

    #[inline]
    pub(super) fn role(&self) -> Role {
        match self.flags & (OBSTACLE | WALK_THROUGH) {
            0 => Role::WalkOn,
            OBSTACLE => Role::Obstacle,
            _ => Role::WalkThrough,
        }
    }
}

/// The pieces over some columns of one row, chained cell by cell.
#[derive(Default)]
pub(super) struct Pieces {
    pub columns: Range<i32>,
    latest: Vec<u32>,
    all: Vec<Piece>,
}

impl Pieces {
    pub(super) fn reset(&mut self, columns: Range<usize>) {
        self.columns = columns.start as i32..columns.end as i32;
        self.all.clear();
        self.latest.clear();
        self.latest.resize(columns.len(), NONE);
    }

    /// Adds a piece to each of some columns, and lends the new pieces.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        columns: Range<i32>,
        piece_at: impl Fn(i32) -> Piece,
    ) -> &mut [Piece] {
        let first = self.all.len();
        let latest =
            &mut self.latest[(columns.start - self.columns.start) as usize..][..columns.len()];
        self.all.extend(latest.iter_mut().enumerate().map(|(offset, latest)| Piece {
            next: std::mem::replace(latest, (first + offset) as u32),
            ..piece_at(columns.start + offset as i32)
        }));
        &mut self.all[first..]
    }

    /// One of a column's pieces, counted from the first column.
    #[inline]
    pub(super) fn over(&self, offset: usize) -> Option<&Piece> {
        self.all.get(self.latest[offset] as usize)
    }

    #[inline]
    pub(super) fn gather(&self, offset: usize, column: &mut Vec<Piece>) {
        column.clear();
        let mut next = self.over(offset);
        while let Some(piece) = next {
            column.push(*piece);
            next = self.all.get(piece.next as usize);
        }
    }
}
