//! Gives each free cell a number, so that drawing a number draws a cell.

use crate::{
    grid::{Cell, Run},
    route::Grounds,
};
use std::ops::Range;

/// Each connected part has one range of numbers.
pub(super) struct Census<'a> {
    grounds: &'a Grounds,
    /// Each run with the number of its first cell, in that order.
    runs: Vec<(u32, Run)>,
    part_ends: Vec<u32>,
}

/// The numbers of all the cells that a unit can get to from somewhere.
pub(super) struct Reached(Vec<Range<u32>>);

impl<'a> Census<'a> {
    /// The runs, each with its part, must cover the grounds. Within a part they keep their order.
    pub(super) fn new(grounds: &'a Grounds, runs: impl Iterator<Item = (Run, usize)>) -> Self {
        let mut total = 0;
        let starts = grounds.cell_counts().into_iter().map(|count| {
            total += count as u32;
            total - count as u32
        });
        let mut next = Vec::from_iter(starts);
        let mut runs = Vec::from_iter(runs.map(|(run, part)| {
            next[part] += run.len();
            (next[part] - run.len(), run)
        }));
        runs.sort_unstable_by_key(|&(first, _)| first);
        Self { grounds, runs, part_ends: next }
    }

    pub(super) fn len(&self) -> u32 {
        self.part_ends.last().copied().unwrap_or(0)
    }

    pub(super) fn cell(&self, number: u32) -> Cell {
        let (first, run) = self.runs[self.runs.partition_point(|&(first, _)| first <= number) - 1];
        run.cell((number - first) as usize)
    }

    pub(super) fn reached_from(&self, number: u32) -> Reached {
        let home = self.part_ends.partition_point(|&end| end <= number);
        let range = |part: usize| {
            part.checked_sub(1).map_or(0, |before| self.part_ends[before])..self.part_ends[part]
        };
        Reached(self.grounds.reached_from([home]).into_iter().map(range).collect())
    }
}

impl Reached {
    pub(super) fn len(&self) -> u32 {
        self.0.iter().map(|range| range.end - range.start).sum()
    }

    /// `place` must be less than the length.
    pub(super) fn nth(&self, place: u32) -> u32 {
        let mut left = place;
        for range in &self.0 {
            match left.checked_sub(range.end - range.start) {
                Some(rest) => left = rest,
                None => return range.start + left,
            }
        }
        unreachable!("{place} is past the last cell")
    }
}
