//! Second pass: for each cell, the least `dx² + vertical[x + dx]²` along its row.
//!
//! Near walls, a vector of cells tries `dx = 1, 2, …` together until `dx²` alone is too large.
//! That search has a fixed reach. Cells further from every wall take the lower envelope of the
//! parabolas instead, which is scalar but costs the same at any distance.

use crate::parallel::Unfilled;
use fearless_simd::prelude::*;

/// The longest search: beyond it, squared distances no longer fit in 16 bits.
const MAX_REACH: usize = 252;
/// Offsets tried between two tests of whether the search is over.
const UNROLL: usize = 4;
/// Marks cells that are out of the search's reach.
const FAR: u16 = u16::MAX;

/// Scratch space for one row.
pub(super) struct RowPass {
    width: usize,
    /// Squared vertical distances, with `MAX_REACH` blocked cells on either side.
    squares: Vec<u16>,
    /// What the search found for the latest row.
    found: Vec<u16>,
    envelope: Vec<Parabola>,
}

/// The squared distance from the cells of a row to the wall nearest to one of them by column.
#[derive(Clone, Copy)]
struct Parabola {
    column: i32,
    lowest: i32,
    /// The first column at which no other parabola is lower.
    from: i32,
}

impl Parabola {
    fn at(self, x: i32) -> i32 {
        (x - self.column).pow(2) + self.lowest
    }
}

impl RowPass {
    pub(super) fn new(width: usize) -> Self {
        let padded = width.next_multiple_of(64);
        let squares = vec![0; padded + 2 * MAX_REACH];
        Self { width, squares, found: vec![0; padded], envelope: Vec::new() }
    }

    pub(super) fn start_band(&mut self) {
        self.found.fill(0);
    }

    /// Rows of a band must come in order, since each tells where the next will be out of reach.
    #[inline(always)]
    pub(super) fn squared_distances<S: Simd>(
        &mut self,
        simd: S,
        vertical: &[u16],
        out: &mut Unfilled<u32>,
    ) {
        for (square, &distance) in self.squares[MAX_REACH..].iter_mut().zip(vertical) {
            *square = distance.min(255).pow(2);
        }
        let mut any_far = false;
        for (part, found) in self.found.chunks_exact_mut(S::u16s::LEN).enumerate() {
            // A search that failed one row up would most likely fail again.
            if found[0] != FAR {
                let window = &self.squares[part * S::u16s::LEN..][..S::u16s::LEN + 2 * MAX_REACH];
                search(simd, window).store_slice(found);
            }
            any_far |= found[0] == FAR;
        }
        let out = out.push(&self.found[..self.width], u32::from);
        if any_far {
            self.settle_far_cells(&vertical[..out.len()], out);
        }
    }

    /// Recomputes each run of free cells that holds a cell marked `FAR`.
    fn settle_far_cells(&mut self, vertical: &[u16], out: &mut [u32]) {
        let mut start = 0;
        for run in vertical.split(|&distance| distance == 0) {
            let columns = start..start + run.len();
            if self.found[columns.clone()].contains(&FAR) {
                self.lower_envelope(run, &mut out[columns.clone()]);
            }
            if let Some(blocked) = out.get_mut(columns.end) {
                *blocked = 0;
            }
            start = columns.end + 1;
        }
    }

    /// Solves one run of free cells, which has a blocked cell at each end.
    pub(super) fn lower_envelope(&mut self, vertical: &[u16], out: &mut [u32]) {
        let envelope = &mut self.envelope;
        let len = out.len() as i32;
        envelope.clear();
        envelope.push(Parabola { column: -1, lowest: 0, from: -1 });
        for (column, &distance) in (0..).zip(vertical.iter().chain(&[0])) {
            let mut new = Parabola { column, lowest: i32::from(distance).pow(2), from: 0 };
            // The left wall is lowest at its own column, so it is never removed.
            let mut last = envelope[envelope.len() - 1];
            while last.at(last.from) > new.at(last.from) {
                envelope.pop();
                last = envelope[envelope.len() - 1];
            }
            new.from = (new.at(0) - last.at(0)).div_euclid(2 * (column - last.column)) + 1;
            if new.from < len {
                envelope.push(new);
            }
        }
        let mut end = len;
        for parabola in envelope.iter().rev() {
            let start = parabola.from.max(0);
            (start..end).for_each(|x| out[x as usize] = parabola.at(x) as u32);
            end = start;
        }
    }
}

/// The squared distances of the cells in the middle of `window`, or `FAR` for all of them.
#[inline(always)]
fn search<S: Simd>(simd: S, window: &[u16]) -> S::u16s {
    let lanes = S::u16s::LEN;
    // Narrow vectors lose to the envelope sooner.
    let reach = MAX_REACH.min(12 * lanes);
    let mut best = S::u16s::from_slice(simd, &window[MAX_REACH..][..lanes]);
    let mut done = 0;
    while best.simd_gt(((done + 1) * (done + 1)) as u16).any_true() {
        if done + UNROLL > reach {
            return S::u16s::splat(simd, FAR);
        }
        for dx in done + 1..done + UNROLL + 1 {
            let left = S::u16s::from_slice(simd, &window[MAX_REACH - dx..][..lanes]);
            let right = S::u16s::from_slice(simd, &window[MAX_REACH + dx..][..lanes]);
            best = best.min(left.min(right).saturating_add((dx * dx) as u16));
        }
        done += UNROLL;
    }
    best
}
