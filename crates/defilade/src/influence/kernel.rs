//! One step of propagation on one tile.
//!
//! A wall is stored as any value with its sign bit set, so that walls take no memory of their own. As
//! integers, such values lose to every other; and a diagonal neighbour loses too once it is given the
//! signs of the two cells beside the step. Each column of vectors is walked downwards, so that what is
//! worked out for a row serves the rows above and below it.

use super::portable::TINY;
use fearless_simd::{f32x8, i32x8, prelude::*};

pub(super) const LANES: usize = 8;
pub(super) const TILE_WIDTH: usize = 4 * LANES;
pub(super) const TILE_HEIGHT: usize = 8;

/// What a cell's new value takes of its own, of its best straight neighbour, and of its best diagonal one.
#[derive(Clone, Copy)]
pub(crate) struct Shares {
    pub own: f32,
    pub straight: f32,
    pub diagonal: f32,
}

#[derive(Clone, Copy)]
struct Row<S: Simd> {
    own: i32x8<S>,
    /// The better of the left and right neighbours.
    beside: i32x8<S>,
    /// Those two as diagonal neighbours of the next row, and their signs.
    corners: [i32x8<S>; 2],
    signs: [i32x8<S>; 2],
}

impl<S: Simd> Row<S> {
    #[inline(always)]
    fn load(simd: S, values: &[f32]) -> Self {
        let left: i32x8<S> = f32x8::from_slice(simd, &values[..LANES]).bitcast();
        let own: i32x8<S> = f32x8::from_slice(simd, &values[1..=LANES]).bitcast();
        let right: i32x8<S> = f32x8::from_slice(simd, &values[2..LANES + 2]).bitcast();
        let sign = own & i32::MIN;
        let (corners, signs) = ([left | sign, right | sign], [left & i32::MIN, right & i32::MIN]);
        Self { own, beside: left.max(right), corners, signs }
    }
}

/// `from` starts at the cell above and to the left of the tile, and `to` at the tile. Returns the
/// highest new value. Without `HAS_WALLS`, there is none in the tile or round it.
#[inline(always)]
pub(super) fn step<S: Simd, const HAS_WALLS: bool>(
    simd: S,
    from: &[f32],
    to: &mut [f32],
    stride: usize,
    shares: Shares,
) -> f32 {
    const SPAN: usize = TILE_WIDTH + 2;
    let from: [&[f32; SPAN]; TILE_HEIGHT + 2] =
        std::array::from_fn(|y| from[y * stride..].first_chunk().expect("the buffer has a rim"));
    let zero = i32x8::splat(simd, 0);
    let mut peak = zero;
    for x in (0..TILE_WIDTH / LANES).map(|column| column * LANES) {
        let (mut above, mut row) = (Row::load(simd, &from[0][x..]), Row::load(simd, &from[1][x..]));
        for y in 0..TILE_HEIGHT {
            let below = Row::load(simd, &from[y + 2][x..]);
            let mut straight = row.beside.max(above.own.max(below.own));
            let diagonal = if HAS_WALLS {
                straight = straight.max(zero);
                let left = above.corners[0].max(below.corners[0]) | row.signs[0];
                left.max(above.corners[1].max(below.corners[1]) | row.signs[1])
            } else {
                above.beside.max(below.beside)
            };
            let straight: i32x8<S> = (straight.bitcast::<f32x8<S>>() * shares.straight).bitcast();
            let diagonal: i32x8<S> = (diagonal.bitcast::<f32x8<S>>() * shares.diagonal).bitcast();
            let best: f32x8<S> = straight.max(diagonal).bitcast();
            let new: i32x8<S> = (row.own.bitcast::<f32x8<S>>() * shares.own + best).bitcast();
            let mut new = new & new.simd_gt(TINY.to_bits() as i32).to_vector();
            if HAS_WALLS {
                new |= row.own & i32::MIN;
            }
            new.bitcast::<f32x8<S>>().store_slice(&mut to[y * stride + x..][..LANES]);
            (peak, above, row) = (peak.max(new), row, below);
        }
    }
    f32::from_bits(peak.reduce_max() as u32)
}

/// Changes each value of a tile, and returns the highest. `change` must keep a wall's sign.
#[inline(always)]
pub(super) fn change(tile: &mut [f32], stride: usize, change: impl Fn(f32) -> f32) -> f32 {
    let mut peaks = [0; TILE_WIDTH];
    for y in 0..TILE_HEIGHT {
        for (value, peak) in tile[y * stride..][..TILE_WIDTH].iter_mut().zip(&mut peaks) {
            let new = change(*value);
            *value = if new > TINY { new } else { 0.0_f32.copysign(new) };
            *peak = (value.to_bits() as i32).max(*peak);
        }
    }
    f32::from_bits(peaks.into_iter().fold(0, i32::max) as u32)
}
