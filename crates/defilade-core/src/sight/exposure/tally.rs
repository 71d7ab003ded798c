//! A sum of views that many threads add to.
//!
//! A run adds its weight where it starts and takes it off where it ends, so it costs the same at any
//! length. Weights are integers, so the order of the additions does not matter.

use crate::{
    grid::{BitGrid, Layer, Run, Size},
    parallel,
};
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

/// 32 bits count any number of views, in no more memory than the result. Weights need 64.
pub(super) trait Step: Default + Send + Sync {
    type Sum: Copy + Default + Send;
    fn add(&self, weight: Self::Sum);
    fn take(&self, weight: Self::Sum);
    fn into_sum(self) -> Self::Sum;
    fn joined(a: Self::Sum, b: Self::Sum) -> Self::Sum;
}

macro_rules! step {
    ($atomic:ty, $sum:ty) => {
        impl Step for $atomic {
            type Sum = $sum;
            fn add(&self, weight: $sum) {
                self.fetch_add(weight, Relaxed);
            }
            fn take(&self, weight: $sum) {
                self.fetch_sub(weight, Relaxed);
            }
            fn into_sum(self) -> $sum {
                self.into_inner()
            }
            fn joined(a: $sum, b: $sum) -> $sum {
                a.wrapping_add(b)
            }
        }
    };
}
step!(AtomicU32, u32);
step!(AtomicU64, u64);

pub(super) struct Tally<A = AtomicU32> {
    steps: Vec<A>,
    width: usize,
}

impl<A: Step> Tally<A> {
    pub(super) fn new(size: Size) -> Self {
        let steps = std::iter::repeat_with(A::default).take(size.cell_count()).collect();
        Self { steps, width: size.width() }
    }

    pub(super) fn add(&self, runs: &[Run], weight: A::Sum) {
        for run in runs {
            let row = &self.steps[run.row() * self.width..][..self.width];
            let columns = run.columns();
            row[columns.start].add(weight);
            if let Some(after) = row.get(columns.end) {
                after.take(weight);
            }
        }
    }

    /// The sum on each wanted cell after `convert`, and 0 elsewhere.
    pub(super) fn into_layer(
        self,
        wanted: &BitGrid,
        convert: impl Fn(A::Sum) -> A::Sum + Sync,
    ) -> Layer<A::Sum> {
        let mut sums = Vec::from_iter(self.steps.into_iter().map(A::into_sum));
        parallel::for_each_chunk(
            &mut sums,
            self.width,
            || vec![0; self.width],
            |is_wanted, y, row| {
                wanted.unpack_row(y as i32, is_wanted);
                let mut sum = A::Sum::default();
                for (value, &is_wanted) in row.iter_mut().zip(&*is_wanted) {
                    sum = A::joined(sum, *value);
                    *value = if is_wanted == 0 { A::Sum::default() } else { convert(sum) };
                }
            },
        );
        Layer::from_vec(wanted.size(), sums).expect("a tally has one step for each cell")
    }
}
