//! A set of cells as horizontal runs, and its connected components.
//!
//! Levels have some thirty times fewer runs than cells, so work on whole components is done here.

use super::{BitGrid, Cell, Size, Storeys, UnionFind, set_bits};
use crate::cancel;
use std::ops::Range;

/// Cells side by side in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub y: u16,
    pub start: u16,
    /// One past the last column.
    pub end: u16,
}

impl Run {
    #[inline]
    pub(crate) fn new(y: usize, columns: Range<usize>) -> Self {
        Self { y: y as u16, start: columns.start as u16, end: columns.end as u16 }
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        (self.start..self.end).map(move |x| Cell::new(x.into(), self.y.into()))
    }

    pub(crate) fn row(self) -> usize {
        self.y.into()
    }

    pub(crate) fn columns(self) -> Range<usize> {
        self.start.into()..self.end.into()
    }

    pub(crate) fn len(self) -> u32 {
        (self.end - self.start).into()
    }

    pub(crate) fn cell(self, offset: usize) -> Cell {
        Cell::new(i32::from(self.start) + offset as i32, self.y.into())
    }
}

/// Barriers of no thickness between cells that share a side.
#[derive(Clone)]
pub(crate) struct Fences {
    /// Cells that are fenced off from the cell to their left.
    left: BitGrid,
    /// Cells that are fenced off from the cell above them.
    above: BitGrid,
}

impl Fences {
    pub(crate) fn new(size: Size) -> Self {
        Self { left: BitGrid::filled(size, false), above: BitGrid::filled(size, false) }
    }

    /// Separates two cells of the grid that share a side.
    pub(crate) fn insert(&mut self, a: Cell, b: Cell) {
        self.set([a, b], true);
    }

    pub(crate) fn set(&mut self, [a, b]: [Cell; 2], is_there: bool) {
        if a.y == b.y { &mut self.left } else { &mut self.above }.set(a.max(b), is_there);
    }

    /// Whether there is a fence between two cells that share a side.
    #[inline]
    pub(crate) fn separate(&self, a: Cell, b: Cell) -> bool {
        if a.y == b.y { &self.left } else { &self.above }.get(a.max(b))
    }

    /// Whether a fence reaches the top left corner of a cell.
    #[inline]
    pub(crate) fn touch(&self, cell: Cell) -> bool {
        self.left.get(cell)
            | self.left.get(cell.offset(0, -1))
            | self.above.get(cell)
            | self.above.get(cell.offset(-1, 0))
    }
}

/// The runs of a set of cells, in cell order.
pub(crate) struct Runs {
    runs: Vec<Run>,
    /// Where each row starts in `runs`, and at the end their number.
    row_starts: Vec<u32>,
    first_row: usize,
}

/// Runs grouped into connected components, which are numbered from 0 in cell order.
pub(crate) struct Components {
    runs: Runs,
    numbers: Vec<u32>,
    count: usize,
}

impl Components {
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// The component of a cell, if it is in the set.
    #[inline]
    pub(crate) fn part_at(&self, cell: Cell) -> Option<usize> {
        self.runs.place_of(cell).map(|place| self.numbers[place] as usize)
    }

    /// Joins the components that a seam leads between.
    pub(crate) fn over_seams(mut self, storeys: &Storeys) -> Self {
        if storeys.are_several() {
            let mut sets = UnionFind::new(self.count);
            for [a, b] in storeys.seams() {
                if let Some((a, b)) = self.part_at(a).zip(self.part_at(b)) {
                    sets.join(a as u32, b as u32);
                }
            }
            let (joined, count) = sets.into_numbers();
            self.numbers.iter_mut().for_each(|number| *number = joined[*number as usize]);
            self.count = count;
        }
        self
    }

    /// Each run with the number of its component.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (Run, usize)> + '_ {
        cancel::checked(&self.runs.runs)
            .zip(&self.numbers)
            .map(|(&run, &number)| (run, number as usize))
    }
}

impl Runs {
    /// The components of cells joined by their sides.
    pub(crate) fn side_components(cells: &BitGrid) -> Components {
        Self::new(cells, None, 0..cells.size().height())
            .components(|above, below| overlap(above, below) > 0)
    }

    /// The components of cells joined by their sides or corners.
    pub(crate) fn corner_components(cells: &BitGrid) -> Components {
        Self::new(cells, None, 0..cells.size().height())
            .components(|above, below| overlap(above, below) >= 0)
    }

    /// The components of cells joined by sides that have no fence.
    pub(crate) fn fenced_components(cells: &BitGrid, fences: &Fences) -> Components {
        Self::fenced_components_in(cells, fences, 0..cells.size().height())
    }

    /// The same for some rows alone.
    pub(crate) fn fenced_components_in(
        cells: &BitGrid,
        fences: &Fences,
        rows: Range<usize>,
    ) -> Components {
        Self::new(cells, Some(&fences.left), rows).components(|above, below| {
            let first = Cell::new(above.start.max(below.start).into(), below.y.into());
            fences.above.next_clear(first) < above.end.min(below.end).into()
        })
    }

    fn new(cells: &BitGrid, breaks: Option<&BitGrid>, rows: Range<usize>) -> Self {
        let first_row = rows.start;
        let height = rows.len();
        let mut runs: Vec<Run> = Vec::with_capacity(8 * height);
        let mut row_starts = Vec::with_capacity(height + 1);
        for y in rows {
            cancel::check_at_row(y);
            let mut unfinished = runs.len();
            row_starts.push(unfinished as u32);
            let mut carry = 0;
            for (index, &word) in cells.row(y).iter().enumerate() {
                let broken = breaks.map_or(0, |breaks| breaks.row(y)[index]);
                let left = word << 1 | carry;
                carry = word >> 63;
                let columns =
                    |bits: u64| set_bits(bits).map(|bit| (index * 64) as u16 + bit as u16);
                let continued = word & left & !broken;
                for x in columns(word & !continued) {
                    runs.push(Run { y: y as u16, start: x, end: cells.size().width() as u16 });
                }
                for x in columns(left & !continued) {
                    runs[unfinished].end = x;
                    unfinished += 1;
                }
            }
        }
        row_starts.push(runs.len() as u32);
        Self { runs, row_starts, first_row }
    }

    /// The place in `runs` of the one that holds a cell.
    #[inline]
    fn place_of(&self, cell: Cell) -> Option<usize> {
        let row = usize::try_from(cell.y).ok()?.checked_sub(self.first_row)?;
        let &[first, end] = self.row_starts.get(row..)?.first_chunk()?;
        let runs = &self.runs[first as usize..end as usize];
        let place = runs.partition_point(|run| i32::from(run.end) <= cell.x);
        (i32::from(runs.get(place)?.start) <= cell.x).then_some(first as usize + place)
    }

    fn components(self, joined: impl Fn(Run, Run) -> bool) -> Components {
        let mut sets = UnionFind::new(self.runs.len());
        for (y, rows) in self.row_starts.windows(3).enumerate() {
            cancel::check_at_row(y);
            let mut above = rows[0];
            let mut below = rows[1];
            while above < rows[1] && below < rows[2] {
                let upper = self.runs[above as usize];
                let lower = self.runs[below as usize];
                if joined(upper, lower) {
                    sets.join(above, below);
                }
                above += u32::from(upper.end <= lower.end);
                below += u32::from(upper.end > lower.end);
            }
        }
        let (numbers, count) = sets.into_numbers();
        Components { runs: self, numbers, count }
    }
}

/// The number of columns that two runs share; 0 if they only touch at a corner.
fn overlap(a: Run, b: Run) -> i32 {
    i32::from(a.end.min(b.end)) - i32::from(a.start.max(b.start))
}
