//! Lengths as whole ticks, so that equal routes tie exactly. The lengths that paths report use the true √2.

use crate::grid::Cell;
use std::f64::consts::SQRT_2;

/// 8119/5741 is √2 to one part in 10⁸: two routes are ordered exactly unless their counts of
/// diagonals differ by 5,741 or more.
pub(super) const STRAIGHT: u64 = 5741;
pub(super) const DIAGONAL: u64 = 8119;

/// By the numbers of the directions, of which the odd ones are diagonal.
#[inline(always)]
pub(super) const fn step(direction: usize) -> u64 {
    if direction % 2 == 1 { DIAGONAL } else { STRAIGHT }
}

/// The length of the shortest route over open ground, in eight directions.
#[inline(always)]
pub(super) fn octile(a: Cell, b: Cell) -> u64 {
    let (dx, dy) = ((a.x - b.x).unsigned_abs(), (a.y - b.y).unsigned_abs());
    u64::from(STRAIGHT as u32 * dx.max(dy) + (DIAGONAL - STRAIGHT) as u32 * dx.min(dy))
}

/// The length in cells of so many straight and diagonal steps.
pub(super) fn length([straight, diagonal]: [u64; 2]) -> f64 {
    straight as f64 + diagonal as f64 * SQRT_2
}

/// The steps that make up a route's ticks. Each 5,741 diagonals come out as 8,119 straight steps.
pub(super) fn steps(ticks: u64) -> [u64; 2] {
    /// `DIAGONAL` times this is 1 more than a multiple of `STRAIGHT`.
    const INVERSE: u64 = 3363;
    const _: () = assert!(DIAGONAL * INVERSE % STRAIGHT == 1);
    let diagonal = ticks % STRAIGHT * INVERSE % STRAIGHT;
    [ticks.saturating_sub(diagonal * DIAGONAL) / STRAIGHT, diagonal]
}
