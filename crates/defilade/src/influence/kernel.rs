//! One step of propagation on one tile.
//!
//! A wall is stored as -0, so that walls take no memory of their own: it loses to every value, and its
//! sign tells which diagonals are shut. Values are compared as integers, which more of a processor's units
//! can do. A tile's rows go together, so that what is worked out for one serves those above and below it.

use super::portable::TINY;
use fearless_simd::{f32x8, i32x8, prelude::*};

pub(super) const LANES: usize = 8;
pub(super) const TILE_WIDTH: usize = 8 * LANES;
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
    left: i32x8<S>,
    own: i32x8<S>,
    right: i32x8<S>,
}

impl<S: Simd> Row<S> {
    #[inline(always)]
    fn load(simd: S, values: &[f32]) -> Self {
        Self {
            left: f32x8::from_slice(simd, &values[..LANES]).bitcast(),
            own: f32x8::from_slice(simd, &values[1..LANES + 1]).bitcast(),
            right: f32x8::from_slice(simd, &values[2..LANES + 2]).bitcast(),
        }
    }
}

/// A value, or 0 if `gate` is a wall.
#[inline(always)]
fn through<S: Simd>(gate: i32x8<S>, value: i32x8<S>) -> i32x8<S> {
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
        let mut peak = i32x8::splat(simd, 0);
        let from = self.from.map(|row| &row[start - 1..][..TILE_WIDTH + 2]);
        let to = self.to.each_mut().map(|row| &mut row[start..][..TILE_WIDTH]);
        for x in (0..TILE_WIDTH / LANES).map(|column| column * LANES) {
            let (mut above, mut row) =
                (Row::load(simd, &from[0][x..]), Row::load(simd, &from[1][x..]));
            for y in 0..TILE_HEIGHT {
                let below = Row::load(simd, &from[y + 2][x..]);
                let new = new_values::<S, HAS_WALLS>([above, row, below], shares);
                new.bitcast::<f32x8<S>>().store_slice(&mut to[y][x..][..LANES]);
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
) -> i32x8<S> {
    let straight = row.left.max(row.right).max(above.own.max(below.own));
    let diagonal = if HAS_WALLS {
        let left = through(above.own, above.left).max(through(below.own, below.left));
        let right = through(above.own, above.right).max(through(below.own, below.right));
        through(row.left, left).max(through(row.right, right))
    } else {
        above.left.max(above.right).max(below.left.max(below.right))
    };
    let straight: i32x8<S> = (straight.bitcast::<f32x8<S>>() * shares.straight).bitcast();
    let diagonal: i32x8<S> = (diagonal.bitcast::<f32x8<S>>() * shares.diagonal).bitcast();
    let best: f32x8<S> = straight.max(diagonal).bitcast();
    let new: i32x8<S> = (row.own.bitcast::<f32x8<S>>() * shares.own + best).bitcast();
    let new = new & new.simd_gt(TINY.to_bits() as i32).to_vector();
    if HAS_WALLS { row.own.simd_lt(0).select(row.own, new) } else { new }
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
