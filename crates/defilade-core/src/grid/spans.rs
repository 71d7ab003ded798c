//! Stretches of one row of a [`BitGrid`]: finding, adding and erasing them a word at a time.

use super::{BitGrid, Cell, Run};
use crate::cancel;
use std::ops::Range;

impl BitGrid {
    /// The first column from `cell` rightwards that is not in the set; it may be off the grid.
    #[inline]
    pub(crate) fn next_clear(&self, cell: Cell) -> i32 {
        if !self.size().contains(cell) {
            return cell.x;
        }
        let row = self.row(cell.y as usize);
        let mut index = cell.x as usize / 64;
        let mut clear = !row[index] & u64::MAX << (cell.x & 63);
        while clear == 0 {
            index += 1;
            clear = row.get(index).map_or(1, |word| !word);
        }
        index as i32 * 64 + clear.trailing_zeros() as i32
    }

    /// The first column from `cell` leftwards that is not in the set; it may be off the grid.
    #[inline]
    pub(crate) fn previous_clear(&self, cell: Cell) -> i32 {
        if !self.size().contains(cell) {
            return cell.x;
        }
        let row = self.row(cell.y as usize);
        let mut index = cell.x as usize / 64;
        let mut clear = !row[index] & u64::MAX >> (63 - (cell.x & 63));
        while clear == 0 {
            if index == 0 {
                return -1;
            }
            index -= 1;
            clear = !row[index];
        }
        index as i32 * 64 + 63 - clear.leading_zeros() as i32
    }

    /// The columns of each run of set cells in a row.
    pub(crate) fn spans(&self, y: usize) -> impl Iterator<Item = Range<usize>> + '_ {
        let row = self.row(y);
        let mut from = 0;
        std::iter::from_fn(move || {
            let start = loop {
                match row.get(from / 64)? >> (from % 64) {
                    0 => from = (from | 63) + 1,
                    rest => break from + rest.trailing_zeros() as usize,
                }
            };
            from = self.next_clear(Cell::new(start as i32, y as i32)) as usize;
            Some(start..from)
        })
    }

    /// Every run of set cells, in cell order.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> + '_ {
        let rows = (0..self.size().height()).inspect(|&y| cancel::check_at_row(y));
        rows.flat_map(|y| self.spans(y).map(move |span| Run::new(y, span)))
    }

    /// The parts of a run that are in the set.
    #[inline]
    pub(crate) fn runs_within(&self, run: Run) -> impl Iterator<Item = Run> + '_ {
        self.parts_of(run, true)
    }

    /// The parts of a run that are not in the set.
    #[inline]
    pub(crate) fn gaps_within(&self, run: Run) -> impl Iterator<Item = Run> + '_ {
        self.parts_of(run, false)
    }

    #[inline]
    fn parts_of(&self, run: Run, value: bool) -> impl Iterator<Item = Run> + '_ {
        let row = self.row(run.row());
        let Range { start: mut from, end } = run.columns();
        std::iter::from_fn(move || {
            let start = find_bit(row, value, from, end);
            from = find_bit(row, !value, start, end);
            (start < end).then(|| Run::new(run.row(), start..from))
        })
    }

    /// Writes 255 for each set cell of a row and 0 for the rest. The row may be off the grid.
    pub(crate) fn unpack_row(&self, y: i32, out: &mut [u8]) {
        out.fill(0);
        if self.size().contains(Cell::new(0, y)) {
            self.spans(y as usize).for_each(|columns| out[columns].fill(u8::MAX));
        }
    }

    /// Adds a stretch of one row to the set. It must not be empty.
    #[inline(always)]
    pub(crate) fn insert_span(&mut self, y: usize, columns: Range<usize>) {
        let (first, last) = (columns.start, columns.end - 1);
        let head = u64::MAX << (first % 64);
        let tail = u64::MAX >> (63 - last % 64);
        match &mut self.row_mut(y)[first / 64..=last / 64] {
            [only] => *only |= head & tail,
            [first, middle @ .., last] => {
                *first |= head;
                middle.iter_mut().for_each(|word| *word = u64::MAX);
                *last |= tail;
            }
            [] => {}
        }
    }

    /// Empties the words that hold a stretch of one row, and so some cells beside it too.
    #[inline]
    pub(crate) fn clear_words(&mut self, y: usize, columns: Range<usize>) {
        match &mut self.row_mut(y)[columns.start / 64..=(columns.end - 1) / 64] {
            [only] => *only = 0,
            [first, second] => (*first, *second) = (0, 0),
            words => words.fill(0),
        }
    }
}

/// The first column in `from..end` of a row of words whose bit is `value`, or else `end`.
#[inline(always)]
pub(crate) fn find_bit(row: &[u64], value: bool, from: usize, end: usize) -> usize {
    let flip = if value { 0 } else { u64::MAX };
    let mut column = from;
    while column < end {
        let rest = (row[column / 64] ^ flip) >> (column % 64);
        if rest != 0 {
            return end.min(column + rest.trailing_zeros() as usize);
        }
        column = (column | 63) + 1;
    }
    end
}

/// The places of a word's set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(word: impl Into<u64>) -> impl Iterator<Item = u32> {
    let mut word = word.into();
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}
