//! The two precisions of the sweep, and how near a tie each can tell.
//!
//! A beam's edge runs through a corner of a cell, so at any row it is on a cell's centre or at least
//! 1 / (2 × height) from it. Computing where it is rounds five times at most. While that error is under half
//! the gap, a nudge of half the gap settles every tie and changes nothing else, so counts are exact.

use crate::grid::Size;

/// Up to this many cells, 5 × 2⁻²⁴ × width is well under 1 / (4 × height). Twice as many observers then fit
/// a vector. With 53 bits, every level is far within the limit.
const MOST_CELLS_FOR_F32: usize = 640_000;

pub(super) fn suits_f32(size: Size) -> bool {
    size.cell_count() <= MOST_CELLS_FOR_F32
}

pub(super) fn nudge(size: Size) -> f64 {
    0.25 / size.height() as f64
}

pub(super) trait Real: Copy + Into<f64> + From<u16> + Sync {
    fn of(value: f64) -> Self;
}

impl Real for f32 {
    #[inline(always)]
    fn of(value: f64) -> Self {
        value as f32
    }
}

impl Real for f64 {
    #[inline(always)]
    fn of(value: f64) -> Self {
        value
    }
}
