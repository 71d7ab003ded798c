//! One step of propagation on one tile.
//!
//! A wall is stored as -0, so that walls take no memory of their own: it loses to every value, and its
//! sign tells which diagonals are shut. Values are compared as integers, which more of a processor's units
//! can do. A tile's rows go together, so that what is worked out for one serves those above and below it.

use super::portable::TINY;
use fearless_simd::prelude::*;

/// The columns on each side of a row, which keep its tiles on cache lines.
pub(super) const RIM: usize = 16;
pub(super) const TILE_WIDTH: usize = 64;
pub(super) const TILE_HEIGHT: usize = 4;

/// What a cell's new value takes of its own, of its best straight neighbour, and of its best diagonal one.
#[derive(Clone, Copy)]
pub(crate) struct Shares {
    pub own: f32,
    pub straight: f32,
    pub diagonal: f32,
}

#[derive(Clone, Copy)]
struct Row<S: Simd> {
    left: S::i32s,
    own: S::i32s,
    right: S::i32s,
}

impl<S: Simd> Row<S> {
    #[inline(always)]
    fn load(simd: S, values: &[f32]) -> Self {
        Self {
            left: S::f32s::from_slice(simd, &values[..S::f32s::LEN]).bitcast(),
            own: S::f32s::from_slice(simd, &values[1..S::f32s::LEN + 1]).bitcast(),
            right: S::f32s::from_slice(simd, &values[2..S::f32s::LEN + 2]).bitcast(),
        }
    }
}

/// A value, or 0 if `gate` is a wall.
#[inline(always)]
fn through<S: Simd>(gate: S::i32s, value: S::i32s) -> S::i32s {
    value & !(gate >> 31)
}

/// The rows of one band of tiles: those read, and those written.
pub(super) struct Band<'a> {
    from: [&'a [f32]; TILE_HEIGHT + 2],
    to: [&'a mut [f32]; TILE_HEIGHT],
}

impl<'a> Band<'a> {
    /// `from` starts a row higher than `to`.
    #[inline(always)]
    pub(super) fn new(from: &'a [f32], mut to: &'a mut [f32], stride: usize) -> Self {
        Self {
            from: std::array::from_fn(|y| &from[y * stride..][..stride]),
            to: std::array::from_fn(|_| to.split_off_mut(..stride).expect("a band has its rows")),
        }
    }

    /// Steps the tile that starts at a place in the rows, and returns its highest new value. Without
    /// `HAS_WALLS`, there is none in the tile or round it.
    #[inline(always)]
    pub(super) fn step<S: Simd, const HAS_WALLS: bool>(
        &mut self,
        simd: S,
        start: usize,
        shares: Shares,
    ) -> f32 {
        let mut peak = S::i32s::splat(simd, 0);
        let from = self.from.map(|row| &row[start - 1..][..TILE_WIDTH + 2]);
        let to = self.to.each_mut().map(|row| &mut row[start..][..TILE_WIDTH]);
        for x in (0..TILE_WIDTH / S::f32s::LEN).map(|column| column * S::f32s::LEN) {
            let mut above = Row::load(simd, &from[0][x..]);
            let mut row = Row::load(simd, &from[1][x..]);
            for y in 0..TILE_HEIGHT {
                let below = Row::load(simd, &from[y + 2][x..]);
                let new = new_values::<S, HAS_WALLS>([above, row, below], shares);
                new.bitcast::<S::f32s>().store_slice(&mut to[y][x..][..S::f32s::LEN]);
                (peak, above, row) = (peak.max(new), row, below);
            }
        }
        f32::from_bits(peak.reduce_max() as u32)
    }
}

#[inline(always)]
fn new_values<S: Simd, const HAS_WALLS: bool>(
    [above, row, below]: [Row<S>; 3],
    shares: Shares,
) -> S::i32s {
    let straight = row.left.max(row.right).max(above.own.max(below.own));
    let diagonal = if HAS_WALLS {
        let left = through::<S>(above.own, above.left).max(through::<S>(below.own, below.left));
        let right = through::<S>(above.own, above.right).max(through::<S>(below.own, below.right));
        through::<S>(row.left, left).max(through::<S>(row.right, right))
    } else {
        above.left.max(above.right).max(below.left.max(below.right))
    };
    let straight: S::i32s = (straight.bitcast::<S::f32s>() * shares.straight).bitcast();
    let diagonal: S::i32s = (diagonal.bitcast::<S::f32s>() * shares.diagonal).bitcast();
    let best: S::f32s = straight.max(diagonal).bitcast();
    let new: S::i32s = (row.own.bitcast::<S::f32s>() * shares.own + best).bitcast();
    let new = new & new.simd_gt(TINY.to_bits() as i32).to_vector();
    if HAS_WALLS { row.own.simd_lt(0).select(row.own, new) } else { new }
}

/// The same for one free cell, from its neighbours clockwise from east.
#[inline]
pub(super) fn new_value(own: f32, around: [f32; 8], shares: Shares) -> f32 {
    let highest = |first: usize| around.into_iter().skip(first).step_by(2).fold(0.0, f32::max);
    let new = own * shares.own + (highest(0) * shares.straight).max(highest(1) * shares.diagonal);
    if new > TINY { new } else { 0.0 }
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
