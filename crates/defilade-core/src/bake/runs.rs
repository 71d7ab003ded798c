//! Runs: open floors side by side in one tier of a row, each joined to the last.

use super::{
    floors::{MOST_SHALLOW, Tier},
    lanes::{LANES, mask, splat},
};
use fearless_simd::{f32x8, prelude::*};

#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub cells: u32,
    pub lowest: f32,
}

/// The runs of one tier.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Marks {
    /// The floors that neither their column nor their neighbours block.
    pub open: u8,
    /// Where a run starts. They are numbered from `first`.
    pub starts: u8,
    first: u32,
    /// The run that comes in from the left.
    pub carried: u32,
}

impl Marks {
    /// The run of an open lane, numbered within the row.
    #[inline(always)]
    pub(super) fn run(self, lane: usize) -> u32 {
        match (self.starts << (LANES - 1 - lane)).count_ones() {
            0 => self.carried,
            started => self.first + started - 1,
        }
    }

    #[inline(always)]
    pub(super) fn run_if_open(self, lane: usize) -> Option<u32> {
        (self.open >> lane & 1 == 1).then(|| self.run(lane))
    }

    /// Each run, with its lanes.
    #[inline(always)]
    pub(super) fn runs(self) -> impl Iterator<Item = (usize, u8)> {
        parts(self.open, self.starts)
            .map(move |lanes| (self.run(lanes.trailing_zeros() as usize) as usize, lanes))
    }
}

/// Splits some lanes before each of `starts`.
#[inline(always)]
fn parts(mut lanes: u8, starts: u8) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let later = starts & !(lanes ^ lanes.checked_sub(1)?);
        let part = lanes & (later & later.wrapping_neg()).wrapping_sub(1);
        lanes ^= part;
        Some(part)
    })
}

#[derive(Clone, Debug, Default)]
pub(super) struct RunRow {
    /// For each of the row's tiers.
    pub marks: Vec<Marks>,
    pub runs: Vec<Run>,
    /// Runs of this row that join, where a floor goes on in another tier.
    pub forks: Vec<[u32; 2]>,
    /// A run, one above it, and the number of cells that they share. A pair may repeat. Only a bake
    /// with no seeder needs them.
    pub overlaps: Vec<[u32; 3]>,
}

impl RunRow {
    /// Marks the next tier. `follows` has the lanes that join the floor on their left in the same
    /// tier, and `left` is that tier in the block before.
    #[inline(always)]
    pub(super) fn mark<S: Simd>(&mut self, open: u8, follows: u8, left: Marks, height: f32x8<S>) {
        let starts = open & !(follows & (open << 1 | left.open >> (LANES - 1)));
        let marks =
            Marks { open, starts, first: self.runs.len() as u32, carried: left.run(LANES - 1) };
        self.marks.push(marks);
        for (number, lanes) in marks.runs() {
            if number == self.runs.len() {
                self.runs.push(Run { cells: 0, lowest: f32::MAX });
            }
            let counts = mask(height.simd, lanes) & height.simd_gt(Tier::PAINTED);
            let run = &mut self.runs[number];
            run.cells += lanes.count_ones();
            if (counts & height.simd_lt(run.lowest)).any_true() {
                run.lowest = counts.select(height, splat(height.simd, f32::MAX)).reduce_min();
            }
        }
    }

    /// For the block that was marked last. A floor counts as over the next few alone.
    #[inline(always)]
    pub(super) fn note_overlaps(&mut self, start: usize) {
        for (place, upper) in self.marks.iter().enumerate().skip(start) {
            for lower in self.marks[place + 1..].iter().take(MOST_SHALLOW) {
                for lanes in parts(upper.open & lower.open, upper.starts | lower.starts) {
                    let [lower, upper] =
                        [lower, upper].map(|marks| marks.run(lanes.trailing_zeros() as usize));
                    let mut recent = self.overlaps.iter_mut().rev().take(8);
                    match recent.find(|known| known[..2] == [lower, upper]) {
                        Some(known) => known[2] += lanes.count_ones(),
                        None => self.overlaps.push([lower, upper, lanes.count_ones()]),
                    }
                }
            }
        }
    }
}
