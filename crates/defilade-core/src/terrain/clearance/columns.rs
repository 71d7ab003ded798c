//! First pass: the distance to the nearest blocked cell in the same column, many columns at once.

use crate::{grid::BitGrid, parallel, simd::InstructionSet};
use fearless_simd::{dispatch, prelude::*};

/// Rows in a band: the unit of work for a thread, and small enough to stay in the cache.
pub(super) const BAND_ROWS: usize = 32;

/// For each band, the distances up from the row above it and down from the row below it.
/// With these, bands do not depend on each other.
pub(super) struct BandEdges {
    above: Vec<u16>,
    below: Vec<u16>,
}

impl BandEdges {
    pub(super) fn new(free: &BitGrid, instructions: InstructionSet) -> Self {
        let mut sweeps = parallel::map(
            2,
            |which| dispatch!(instructions, simd => sweep(simd, free, which == 0)),
        );
        Self { below: sweeps.remove(1), above: sweeps.remove(0) }
    }

    #[inline(always)]
    pub(super) fn on_this_thread<S: Simd>(simd: S, free: &BitGrid) -> Self {
        Self { above: sweep(simd, free, true), below: sweep(simd, free, false) }
    }
}

#[inline(always)]
fn sweep<S: Simd>(simd: S, free: &BitGrid, downwards: bool) -> Vec<u16> {
    let stride = padded_width(free);
    let height = free.size().height();
    let mut edges = vec![0; height.div_ceil(BAND_ROWS) * stride];
    let mut running = vec![0; stride];
    for step in 0..height {
        let y = if downwards { step } else { height - 1 - step };
        if y % BAND_ROWS == if downwards { 0 } else { BAND_ROWS - 1 } {
            edges[y / BAND_ROWS * stride..][..stride].copy_from_slice(&running);
        }
        advance(simd, free.row(y), &mut running);
    }
    edges
}

/// Scratch space for one band.
pub(super) struct ColumnPass<'a> {
    free: &'a BitGrid,
    running: Vec<u16>,
    band: Vec<u16>,
}

impl<'a> ColumnPass<'a> {
    pub(super) fn new(free: &'a BitGrid) -> Self {
        let stride = padded_width(free);
        Self { free, running: vec![0; stride], band: vec![0; stride * BAND_ROWS] }
    }

    /// The rows of a band, each padded with blocked cells to a multiple of 64.
    #[inline(always)]
    pub(super) fn distances<S: Simd>(
        &mut self,
        simd: S,
        edges: &BandEdges,
        band: usize,
    ) -> impl Iterator<Item = &[u16]> {
        let stride = self.running.len();
        let first = band * BAND_ROWS;
        let rows = &mut self.band[..stride * BAND_ROWS.min(self.free.size().height() - first)];

        self.running.copy_from_slice(&edges.above[band * stride..][..stride]);
        for (offset, row) in rows.chunks_exact_mut(stride).enumerate() {
            advance(simd, self.free.row(first + offset), &mut self.running);
            row.copy_from_slice(&self.running);
        }
        self.running.copy_from_slice(&edges.below[band * stride..][..stride]);
        for row in rows.chunks_exact_mut(stride).rev() {
            for (up, down) in row.iter_mut().zip(&mut self.running) {
                *up = (*up).min(*down + 1);
                *down = *up;
            }
        }
        rows.chunks_exact(stride)
    }
}

fn padded_width(free: &BitGrid) -> usize {
    free.size().width().next_multiple_of(64)
}

/// Moves one row on: a free cell is one further from its wall, and a blocked one starts again.
#[inline(always)]
fn advance<S: Simd>(simd: S, free: &[u64], distances: &mut [u16]) {
    let lanes = S::u16s::LEN;
    let zero = S::u16s::splat(simd, 0);
    for (&word, distances) in free.iter().zip(distances.chunks_exact_mut(64)) {
        for (part, distances) in distances.chunks_exact_mut(lanes).enumerate() {
            let is_free = S::mask16s::from_bitmask(simd, word >> (part * lanes));
            is_free.select(S::u16s::from_slice(simd, distances) + 1, zero).store_slice(distances);
        }
    }
}
