//! Logarithms and powers of 2 with no branch or table, so that loops over them become vector code and
//! every processor gives the same bits. Both are right to about one part in a million.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2};

/// Smaller values become 0. Any two that are left multiply to a normal number, and processors are slow
/// with the others.
pub(super) const TINY: f32 = 1.1e-19;

/// Flushes what is tiny, and holds what overflowed at the largest finite number.
#[inline(always)]
pub(super) fn tidy(value: f32) -> f32 {
    if value.abs() < TINY { 0.0 } else { value.clamp(f32::MIN, f32::MAX) }
}

/// For a finite number, 0 or more. Minus infinity for one below the normal range.
#[inline(always)]
pub(super) fn log2(value: f32) -> f32 {
    let exponent = (value.to_bits() as i32).wrapping_sub(FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let near_one = f32::from_bits(value.to_bits().wrapping_sub((exponent << 23) as u32));
    // The series of the inverse hyperbolic tangent.
    let ratio = (near_one - 1.0) / (near_one + 1.0);
    let square = ratio * ratio;
    let series = 1.0 + square * (1.0 / 3.0 + square * (1.0 / 5.0 + square * (1.0 / 7.0)));
    let log = exponent as f32 + ratio * series * (2.0 / LN_2);
    if value < f32::MIN_POSITIVE { f32::NEG_INFINITY } else { log }
}

/// 0 below the normal range, and about the largest finite number above it.
#[inline(always)]
pub(super) fn exp2(power: f32) -> f32 {
    /// Adding it rounds to a whole number, and leaves that in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    let bounded = power.clamp(-126.0, 127.49);
    let shifted = bounded + ROUNDER;
    let x = (bounded - (shifted - ROUNDER)) * LN_2;
    let tail = 1.0 / 6.0 + x * (1.0 / 24.0 + x * (1.0 / 120.0 + x * (1.0 / 720.0)));
    let series = 1.0 + x * (1.0 + x * (0.5 + x * tail));
    let scale = f32::from_bits(shifted.to_bits().wrapping_add(127) << 23);
    if power < -126.0 { 0.0 } else { series * scale }
}
