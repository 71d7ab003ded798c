//! A bake works on blocks of eight cells in a row: a vector has a lane for each, and a byte a bit.
//!
//! Only `select` and comparisons meet numbers that are missing, since `min` and `max` treat those
//! differently on different processors.

use crate::grid::set_bits;
use fearless_simd::{f32x8, mask32x8, prelude::*};
use std::ops::Range;

pub(super) const LANES: usize = 8;

pub(super) type Lanes = [f32; LANES];

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, lanes: &Lanes) -> f32x8<S> {
    f32x8::load_array_ref(simd, lanes)
}

#[inline(always)]
pub(super) fn splat<S: Simd>(simd: S, value: f32) -> f32x8<S> {
    f32x8::splat(simd, value)
}

#[inline(always)]
pub(super) fn bits<S: Simd>(mask: mask32x8<S>) -> u8 {
    mask.to_bitmask() as u8
}

#[inline(always)]
pub(super) fn mask<S: Simd>(simd: S, bits: u8) -> mask32x8<S> {
    mask32x8::from_bitmask(simd, bits.into())
}

/// Raises `best` to `value` in the chosen lanes.
#[inline(always)]
pub(super) fn raise<S: Simd>(best: &mut f32x8<S>, chosen: mask32x8<S>, value: f32x8<S>) {
    *best = best.max(chosen.select(value, splat(value.simd, f32::NEG_INFINITY)));
}

/// Lowers `best` to `value` in the chosen lanes.
#[inline(always)]
pub(super) fn lower<S: Simd>(best: &mut f32x8<S>, chosen: mask32x8<S>, value: f32x8<S>) {
    *best = best.min(chosen.select(value, splat(value.simd, f32::INFINITY)));
}

/// Every lane, or none.
#[inline(always)]
pub(super) fn all_if(condition: bool) -> u8 {
    u8::from(condition).wrapping_neg()
}

/// The blocks that some columns are in.
pub(super) fn blocks(columns: Range<usize>) -> Range<usize> {
    columns.start / LANES..columns.end.div_ceil(LANES)
}

/// The lanes of a block that are in some columns.
#[inline(always)]
pub(super) fn within(block: usize, columns: Range<i32>) -> u8 {
    let before = |x: i32| (1_u32 << (x - (block * LANES) as i32).clamp(0, LANES as i32)) - 1;
    (before(columns.end) & !before(columns.start)) as u8
}

/// A block's cells in a row of a bit grid.
#[inline(always)]
pub(super) fn byte(words: &[u64], block: usize) -> u8 {
    (words[block / 8] >> (block % 8 * LANES)) as u8
}

#[inline(always)]
pub(super) fn each(bits: u8) -> impl Iterator<Item = usize> {
    set_bits(bits).map(|lane| lane as usize)
}
