//! What a query found, and why.

use crate::grid::Cell;

/// The positions that a query chose. It reuses its memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    pub(super) positions: Vec<(Cell, f32)>,
    /// For each position, one for each test.
    pub(super) readings: Vec<Reading>,
    pub(super) candidate_count: usize,
    pub(super) removed: Vec<usize>,
    pub(super) emptied_by: Option<usize>,
}

/// One chosen cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice<'a> {
    /// Where it is.
    pub cell: Cell,
    /// From 0 to 1.
    pub score: f32,
    /// For each of the query's tests, in their order.
    pub tests: &'a [Reading],
}

/// What one test made of one position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// Its measure, in that measure's unit.
    pub value: f32,
    /// From 0 to 1, if the test has a preference.
    pub score: Option<f32>,
}

impl Answer {
    /// With no position.
    pub fn new() -> Self {
        Self::default()
    }

    /// The best first; of equal scores, the first cell.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Choice<'_>> {
        let count = self.removed.len();
        self.positions.iter().enumerate().map(move |(number, &(cell, score))| Choice {
            cell,
            score,
            tests: &self.readings[number * count..][..count],
        })
    }

    /// The first position's cell.
    pub fn best(&self) -> Option<Cell> {
        self.positions.first().map(|&(cell, _)| cell)
    }

    /// How many candidates there were before any test.
    pub fn candidate_count(&self) -> usize {
        self.candidate_count
    }

    /// How many candidates each test removed, in the query's order.
    pub fn removed(&self) -> &[usize] {
        &self.removed
    }

    /// The place in the query of the test that removed the last candidates, if one did.
    pub fn emptied_by(&self) -> Option<usize> {
        self.emptied_by
    }

    pub(super) fn restart(&mut self, test_count: usize) {
        self.positions.clear();
        self.readings.clear();
        self.removed.clear();
        self.removed.resize(test_count, 0);
        (self.candidate_count, self.emptied_by) = (0, None);
    }
}
