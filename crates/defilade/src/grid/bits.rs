//! One bit for each cell, packed so that 64 cells of a row are tested at once.

use super::{Cell, Layer, Size};
use crate::{Result, error::ensure};
use std::ops::Range;

/// A set of cells, such as the free cells of a space. Nothing outside the grid is in the set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitGrid {
    size: Size,
    /// Each row starts a new word, lowest bit first. Bits past the last column are always 0.
    words: Vec<u64>,
}

impl BitGrid {
    /// A grid with every cell set to `value`.
    pub fn filled(size: Size, value: bool) -> Self {
        let empty = Self { size, words: vec![0; size.width().div_ceil(64) * size.height()] };
        if value { empty.inverted() } else { empty }
    }

    /// The cells for which `is_set` holds.
    pub fn from_fn(size: Size, mut is_set: impl FnMut(Cell) -> bool) -> Self {
        let mut words = Vec::with_capacity(size.width().div_ceil(64) * size.height());
        let width = size.width() as i32;
        for y in 0..size.height() as i32 {
            for first in (0..width).step_by(64) {
                words.push((0..64.min(width - first)).fold(0, |word, bit| {
                    word | u64::from(is_set(Cell::new(first + bit, y))) << bit
                }));
            }
        }
        Self { size, words }
    }

    /// Reads what [`BitGrid::to_bytes`] wrote. Fails if the length does not suit the size.
    pub fn from_bytes(size: Size, bytes: &[u8]) -> Result<Self> {
        let row_len = size.width().div_ceil(8);
        ensure(bytes.len() == row_len * size.height(), "a bit grid needs one bit for each cell")?;
        let words = bytes
            .chunks(row_len)
            .flat_map(|row| row.chunks(8))
            .map(|eight| eight.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        let mut grid = Self { size, words: words.collect() };
        grid.clear_padding();
        Ok(grid)
    }

    /// Eight cells to a byte, lowest bit first, with each row starting a new byte.
    pub fn to_bytes(&self) -> Vec<u8> {
        let row_len = self.size.width().div_ceil(8);
        (0..self.size.height())
            .flat_map(|y| self.row(y).iter().flat_map(|word| word.to_le_bytes()).take(row_len))
            .collect()
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether the cell is in the set. False outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.words[self.word_of(cell)] >> (cell.x & 63) & 1 == 1
    }

    /// Adds or removes a cell.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    #[inline]
    pub fn set(&mut self, cell: Cell, value: bool) {
        assert!(self.size.contains(cell), "the cell is outside the grid");
        let (index, bit) = (self.word_of(cell), cell.x & 63);
        self.words[index] = self.words[index] & !(1 << bit) | u64::from(value) << bit;
    }

    /// The number of cells in the set.
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The cells of the grid that are not in this set.
    pub fn inverted(&self) -> Self {
        let mut grid = Self { size: self.size, words: self.words.iter().map(|w| !w).collect() };
        grid.clear_padding();
        grid
    }

    /// 1 on the cells of the set and 0 elsewhere.
    pub fn to_layer(&self) -> Layer<u8> {
        Layer::from_fn(self.size, |cell| self.get(cell).into())
    }

    #[inline]
    pub(crate) fn row(&self, y: usize) -> &[u64] {
        &self.words[y * self.stride()..][..self.stride()]
    }

    /// The first column from `cell` rightwards that is not in the set; it may be off the grid.
    #[inline]
    pub(crate) fn next_clear(&self, cell: Cell) -> i32 {
        if !self.size.contains(cell) {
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
        if !self.size.contains(cell) {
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
        let (row, mut from) = (self.row(y), 0);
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

    /// Writes 255 for each set cell of a row and 0 for the rest. The row may be off the grid.
    pub(crate) fn unpack_row(&self, y: i32, out: &mut [u8]) {
        out.fill(0);
        if self.size.contains(Cell::new(0, y)) {
            self.spans(y as usize).for_each(|columns| out[columns].fill(u8::MAX));
        }
    }

    /// Adds a stretch of one row to the set.
    pub(crate) fn insert_span(&mut self, y: usize, columns: Range<usize>) {
        columns.for_each(|x| self.set(Cell::new(x as i32, y as i32), true));
    }

    #[inline]
    fn stride(&self) -> usize {
        self.size.width().div_ceil(64)
    }

    #[inline]
    fn word_of(&self, cell: Cell) -> usize {
        cell.y as usize * self.stride() + cell.x as usize / 64
    }

    fn clear_padding(&mut self) {
        let stride = self.stride();
        let used = u64::MAX >> (stride * 64 - self.size.width());
        self.words.chunks_exact_mut(stride).for_each(|row| row[stride - 1] &= used);
    }
}
