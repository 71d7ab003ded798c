//! A sum of weighted views that many threads add to.
//!
//! A run adds its weight where it starts and takes it off where it ends, so it costs the same at any
//! length. Weights are integers, so the order of the additions does not matter.

use crate::grid::{Run, Size};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub(super) struct Tally {
    steps: Vec<AtomicU64>,
    width: usize,
}

impl Tally {
    pub(super) fn new(size: Size) -> Self {
        let steps = std::iter::repeat_with(AtomicU64::default).take(size.cell_count()).collect();
        Self { steps, width: size.width() }
    }

    pub(super) fn add(&self, runs: &[Run], weight: u64) {
        for run in runs {
            let (row, columns) = (self.row(run.row()), run.columns());
            row[columns.start].fetch_add(weight, Relaxed);
            if let Some(after) = row.get(columns.end) {
                after.fetch_sub(weight, Relaxed);
            }
        }
    }

    /// The sum on each cell of a row.
    pub(super) fn sums(&self, y: usize) -> impl Iterator<Item = u64> + '_ {
        self.row(y).iter().scan(0_u64, |sum, step| {
            *sum = sum.wrapping_add(step.load(Relaxed));
            Some(*sum)
        })
    }

    fn row(&self, y: usize) -> &[AtomicU64] {
        &self.steps[y * self.width..][..self.width]
    }
}
