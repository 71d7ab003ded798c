//! A sweep's list of work for one row.

use super::group::Beams;
use std::ops::Range;

/// A power of two. The beams of more would not stay in the first cache.
pub(super) const GROUPS_AT_ONCE: usize = 16;
/// With more runs ahead than this, it pays to find out which of them the beams can reach.
pub(super) const FEW_RUNS: usize = 4;

/// Some beams' way into a run, in one word so that a vector writes several. From the highest bits down: their group,
/// 0 for down or 1 for up, the run, and their place among the front's beams.
#[derive(Clone, Copy)]
pub(super) struct Step(u64);

/// The beams that have come through the runs at one depth, and their steps to the next.
pub(super) struct Front<V> {
    pub beams: Vec<Beams<V>>,
    /// Only the first `step_count` are meant. The rest is room.
    pub steps: Vec<Step>,
    pub step_count: usize,
}

impl Step {
    const GROUP_SHIFT: u32 = u64::BITS - GROUPS_AT_ONCE.ilog2();
    const WAY_SHIFT: u32 = Self::GROUP_SHIFT - 1;
    const RUN_SHIFT: u32 = Self::WAY_SHIFT - u32::BITS;

    /// To run 0, as is the result of [`Step::of_beams`].
    #[inline(always)]
    pub(super) fn first(group: usize, way: usize) -> Self {
        Self((group as u64) << Self::GROUP_SHIFT | (way as u64) << Self::WAY_SHIFT).of_beams(group)
    }

    #[inline(always)]
    pub(super) fn of_beams(self, place: usize) -> Self {
        Self(self.0 >> Self::WAY_SHIFT << Self::WAY_SHIFT | place as u64)
    }

    #[inline(always)]
    pub(super) fn runs_on(self, count: usize) -> Self {
        Self(self.0 + ((count as u64) << Self::RUN_SHIFT))
    }

    #[inline(always)]
    pub(super) fn beams(self) -> usize {
        (self.0 % (1 << Self::RUN_SHIFT)) as usize
    }

    #[inline(always)]
    pub(super) fn group(self) -> usize {
        (self.0 >> Self::GROUP_SHIFT) as usize
    }

    #[inline(always)]
    pub(super) fn way(self) -> usize {
        (self.0 >> Self::WAY_SHIFT) as usize % 2
    }

    #[inline(always)]
    pub(super) fn run(self) -> usize {
        (self.0 >> Self::RUN_SHIFT) as u32 as usize
    }
}

impl<V> Front<V> {
    pub(super) fn new() -> Self {
        Self { beams: Vec::new(), steps: Vec::new(), step_count: 0 }
    }
}

/// Puts a step to each of the runs after the first `count` steps, and returns their new number.
#[inline(always)]
pub(super) fn add_steps(
    steps: &mut Vec<Step>,
    count: usize,
    step: Step,
    runs: Range<usize>,
) -> usize {
    let end = count + runs.len();
    if steps.len() < end + FEW_RUNS {
        steps.resize(2 * (end + FEW_RUNS), step);
    }
    for (next, run) in steps[count..].iter_mut().zip(runs) {
        *next = step.runs_on(run);
    }
    end
}
