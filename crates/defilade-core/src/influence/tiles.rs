//! How an influence is stored: in tiles that each know their highest value, so that a step can pass over
//! those with only zeros in and round them.

use super::{
    aligned::Aligned,
    kernel::{Band, RIM, Shares, TILE_HEIGHT, TILE_WIDTH},
};
use crate::grid::{Rect, Size};
use fearless_simd::Simd;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Walls {
    /// Nor round the tile.
    None,
    Some,
    Solid,
}

#[derive(Clone, Debug)]
pub(super) struct Buffer {
    pub values: Aligned,
    /// For each tile, a value that none in it is above.
    pub peaks: Vec<f32>,
}

/// Whole tiles, with a rim of walls. The peaks have a rim of one tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub size: Size,
    /// The tiles in a row and in a column.
    pub across: usize,
    pub down: usize,
    pub stride: usize,
}

impl Layout {
    pub(super) fn index(self, x: usize, y: usize) -> usize {
        (y + 1) * self.stride + x + RIM
    }

    pub(super) fn tile(self, x: usize, y: usize) -> usize {
        (y / TILE_HEIGHT + 1) * (self.across + 2) + x / TILE_WIDTH + 1
    }

    /// The top left cell of each tile that a rectangle overlaps.
    pub(super) fn corners(self, rect: Rect) -> impl Iterator<Item = (usize, usize)> {
        let starts =
            |cells: Range<usize>, side| (cells.start / side * side..cells.end).step_by(side);
        starts(rect.rows(), TILE_HEIGHT)
            .flat_map(move |y| starts(rect.columns(), TILE_WIDTH).map(move |x| (x, y)))
    }
}

/// Steps one row of tiles into its values and peaks in the other buffer.
#[inline(always)]
pub(super) fn step_band<S: Simd>(
    simd: S,
    (layout, front, walls): (Layout, &Buffer, &[Walls]),
    number: usize,
    (values, peaks): (&mut [f32], &mut [f32]),
    shares: Shares,
) {
    let y = number * TILE_HEIGHT;
    let width = layout.across + 2;
    let near = &front.peaks[number * width..][..3 * width];
    let column =
        |x: usize| near[x].to_bits() | near[width + x].to_bits() | near[2 * width + x].to_bits();
    let mut left = 0;
    let mut middle = column(1);
    let mut band = Band::new(&front.values[y * layout.stride..], values, layout.stride);
    for (tile, x) in (1..).zip((0..layout.across).map(|tile| tile * TILE_WIDTH)) {
        let right = column(tile + 1);
        // The other buffer may still hold the values of two steps ago.
        if left | middle | right | peaks[tile].to_bits() != 0 {
            peaks[tile] = match walls[layout.tile(x, y)] {
                Walls::None => band.step::<S, false>(simd, x + RIM, shares),
                Walls::Some => band.step::<S, true>(simd, x + RIM, shares),
                Walls::Solid => 0.0,
            };
        }
        (left, middle) = (middle, right);
    }
}
