//! The result of a view, and how cells get into it.

use super::{
    Field,
    hills::Passed,
    shadowcast::{Beam, Sink},
};
use crate::grid::{BitGrid, Cell, Run, Size};
use std::ops::Range;

/// The cells that an observer sees. [`Sight::view`](crate::Sight::view) fills it, and reuses its
/// memory the next time.
#[derive(Clone, Debug)]
pub struct View {
    pub(super) seen: Seen,
    pub(in crate::sight) field: Field,
    /// How many cells had their heights read, as a measure of the work.
    pub(in crate::sight) cells_with_height: usize,
    pub(super) beams: Vec<Beam>,
    pub(super) passed: Vec<Passed>,
    /// The plane that the cliff rule makes for each observer.
    pub(super) below_ceiling: Option<BitGrid>,
}

/// One set of cells in two forms: bits to look up, and runs to list, count and erase.
#[derive(Clone, Debug)]
pub(super) struct Seen {
    pub(super) bits: BitGrid,
    pub(super) runs: Vec<Run>,
    /// Whether the bits are in step with the runs, and whether the owner reads them.
    has_bits: bool,
    wants_bits: bool,
}

impl Default for View {
    fn default() -> Self {
        Self::new()
    }
}

impl View {
    pub(super) const COST_OF_CELL_WITH_HEIGHT: usize = 6;

    /// About the nanoseconds that it took, by a count and not a clock.
    pub(crate) fn cost(&self) -> usize {
        100 + 25 * self.runs().len() + Self::COST_OF_CELL_WITH_HEIGHT * self.cells_with_height
    }

    /// A view of nothing.
    pub fn new() -> Self {
        let seen = Seen {
            bits: BitGrid::filled(Size::ONE_CELL, false),
            runs: Vec::new(),
            has_bits: true,
            wants_bits: true,
        };
        Self {
            seen,
            field: Field::default(),
            cells_with_height: 0,
            beams: Vec::new(),
            passed: Vec::new(),
            below_ceiling: None,
        }
    }

    /// For a caller that reads only the walkable cells of its runs, which saves a third of the time.
    pub(crate) fn runs_only() -> Self {
        let mut view = Self::new();
        view.seen.wants_bits = false;
        view
    }

    pub(super) fn wants_floors_only(&self) -> bool {
        !self.seen.wants_bits
    }

    /// Whether a cell is seen. False outside the level.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.seen.bits.get(cell)
    }

    /// The number of cells that are seen.
    pub fn count(&self) -> usize {
        self.runs().iter().map(|run| run.len() as usize).sum()
    }

    /// Each seen cell once, in no stated order. The cost follows their number.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.runs().iter().copied().flat_map(Run::cells)
    }

    /// The seen cells as a set over the whole level.
    pub fn as_grid(&self) -> &BitGrid {
        &self.seen.bits
    }

    pub(crate) fn runs(&self) -> &[Run] {
        &self.seen.runs
    }
}

impl Seen {
    pub(super) fn reset(&mut self, size: Size, needs_bits: bool) {
        if !std::mem::replace(&mut self.has_bits, needs_bits || self.wants_bits) {
            self.runs.clear();
        }

        if self.has_bits && self.bits.size() != size {
            self.bits = BitGrid::filled(size, false);
            self.runs.clear();
        }
        for run in self.runs.drain(..) {
            self.bits.clear_words(run.row(), run.columns());
        }
    }

    /// For a sweep that leaves bits between two corners, some outside the field: takes each run out, and puts back its share.
    pub(super) fn clip_bits(&mut self, field: &Field, [first, last]: [Cell; 2]) {
        for y in first.y..=last.y {
            let found = self.runs.len();
            let row = Run::new(y as usize, first.x as usize..last.x as usize + 1);
            for run in self.bits.runs_within(row) {
                field.clip(y, run.start.into()..run.end.into(), |part| {
                    self.runs.push(Run::new(run.row(), part.start as usize..part.end as usize));
                });
            }
            self.bits.clear_words(row.row(), row.columns());
            for run in &self.runs[found..] {
                self.bits.insert_span(run.row(), run.columns());
            }
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, y: i32, columns: Range<i32>) {
        let run = Run::new(y as usize, columns.start as usize..columns.end as usize);
        if self.has_bits {
            self.bits.insert_span(run.row(), run.columns());
        }
        self.runs.push(run);
    }

    #[inline(always)]
    pub(super) fn add_within(&mut self, field: &Field, y: i32, columns: Range<i32>) {
        match field.is_whole() {
            true => self.add(y, columns),
            false => field.clip(y, columns, |part| self.add(y, part)),
        }
    }
}

/// Collects the cells in line of sight, with those of the blockers that `keep` picks.
pub(super) struct Collect<'a, F> {
    pub(super) seen: &'a mut Seen,
    pub(super) field: &'a Field,
    pub(super) keep: Option<F>,
}

impl<F: Fn(Cell) -> bool> Sink for Collect<'_, F> {
    #[inline(always)]
    fn wants_blockers(&self) -> bool {
        self.keep.is_some()
    }

    #[inline(always)]
    fn clear(&mut self, y: i32, columns: Range<i32>) {
        self.seen.add_within(self.field, y, columns);
    }

    fn blocker(&mut self, cell: Cell) {
        if self.keep.as_ref().is_some_and(|keep| keep(cell)) {
            self.clear(cell.y, cell.x..cell.x + 1);
        }
    }
}
