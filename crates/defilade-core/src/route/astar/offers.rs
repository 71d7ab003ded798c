//! The steps from a cell to all eight neighbours, weighed at once in vectors.

use crate::route::{costs::Weights, ticks};
use fearless_simd::{f64x4, prelude::*, u64x4};

/// A step costs half its ticks times the sum of its two cells' costs.
pub(in crate::route) const HALF_STEPS: [f64; 2] =
    [ticks::step(0) as f64 / 2.0, ticks::step(1) as f64 / 2.0];
/// For each direction, its lane in the three vectors around a cell.
const LANES: [usize; 8] = [6, 10, 9, 8, 4, 0, 1, 2];
/// For each set of those lanes, its directions.
static DIRECTIONS_OF_LANES: [u8; 2048] = {
    let mut table = [0; 2048];
    let mut entry = 0;
    while entry < 8 * 2048 {
        table[entry / 8] |= ((entry / 8) >> LANES[entry % 8] & 1) as u8 * (1 << (entry % 8));
        entry += 1;
    }
    table
};

pub(in crate::route) struct Offers {
    costs: [f64; 12],
    /// A bit for each direction whose neighbour has a higher cost so far, walls included.
    pub gains: u8,
}

impl Offers {
    #[inline(always)]
    pub(in crate::route) fn cost(&self, direction: usize) -> f64 {
        self.costs[LANES[direction]]
    }
}

/// `known` holds the inverted bits of each cell's cost so far. `own` is what a tick on this cell costs.
#[inline(always)]
pub(in crate::route) fn offers<S: Simd>(
    simd: S,
    weights: &Weights,
    (known, index): (&[u64], usize),
    [spent, weight]: [f64; 2],
) -> Offers {
    let [straight, diagonal] = HALF_STEPS;
    let mut costs = [0.0; 12];
    let mut gains = 0;
    let (weights, known) = (weights.around(simd, index), weights.layout.around(known, index));
    for row in 0..3 {
        let side = if row == 1 { straight } else { diagonal };
        let new =
            (weights[row] + weight) * f64x4::simd_from(simd, [side, straight, side, 0.0]) + spent;
        new.store_slice(&mut costs[4 * row..][..4]);
        let is_gain = (!new.bitcast::<u64x4<S>>()).simd_gt(u64x4::from_slice(simd, known[row]));
        gains |= (is_gain.to_bitmask() as usize) << (4 * row);
    }
    Offers { costs, gains: DIRECTIONS_OF_LANES[gains % 2048] }
}
