//! One bit for each cell, packed so that 64 cells of a row are tested at once.

use super::{Cell, Layer, Run, Size};
use crate::{Result, cancel, error::ensure};
use std::mem::replace;

/// A set of cells, such as the free cells of a space. Nothing outside the grid is in the set.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BitGrid {
    size: Size,
    /// Each row starts a new word, lowest bit first. Bits past the last column are always 0. For 70 columns:
    ///
    /// ```text
    ///  word 0          word 1               word 2
    /// | row 0: 0..64  | 64..70 | 58 zeros  | row 1: 0..64 | ...
    /// ```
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
            cancel::check_at_row(y as usize);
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

    /// Takes what [`BitGrid::words`] gives.
    pub fn from_words(size: Size, words: Vec<u64>) -> Result<Self> {
        let len = size.width().div_ceil(64) * size.height();
        ensure(words.len() == len, "a bit grid needs one bit for each cell")?;
        let mut grid = Self { size, words };
        grid.clear_padding();
        Ok(grid)
    }

    /// The storage, for file formats that pack their bits the same way.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The set with its rows in the opposite order.
    pub fn flipped(&self) -> Self {
        let rows = Vec::from_iter(self.words.chunks(self.stride()).rev());
        Self { size: self.size, words: rows.concat() }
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
        let index = self.word_of(cell);
        let bit = cell.x & 63;
        self.words[index] = self.words[index] & !(1 << bit) | u64::from(value) << bit;
    }

    /// The number of cells in the set.
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The cells of the set, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.runs().flat_map(Run::cells)
    }

    /// The cells that another grid of its size does not have.
    pub(crate) fn without(&self, other: &Self) -> Self {
        self.zip(other, |own, other| own & !other)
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

    /// Bits past the last column must stay 0.
    #[inline]
    pub(crate) fn row_mut(&mut self, y: usize) -> &mut [u64] {
        let stride = self.stride();
        &mut self.words[y * stride..][..stride]
    }

    /// Bits past the last column must stay 0.
    pub(crate) fn rows_mut(&mut self) -> impl Iterator<Item = &mut [u64]> {
        let stride = self.stride();
        self.words.chunks_mut(stride)
    }

    /// Empties the set.
    pub(crate) fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Joins two sets of the same size, 64 cells at a time. `join` must give 0 for two zeros.
    pub(crate) fn zip(&self, other: &Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let words = self.words.iter().zip(&other.words).map(|(&a, &b)| join(a, b));
        Self { size: self.size, words: words.collect() }
    }

    /// Joins each word with the cells of another set that are `dx`, 0 or 1, and `dy` further on. Outside the grid
    /// that set is empty. `join` must give 0 where this set has none.
    pub(crate) fn keep_where(
        &mut self,
        other: &Self,
        [dx, dy]: [i32; 2],
        join: impl Fn(u64, u64) -> u64,
    ) {
        for (y, words) in (0_usize..).zip(self.rows_mut()) {
            let y = y.wrapping_add_signed(dy as isize);
            if y >= other.size.height() {
                words.iter_mut().for_each(|word| *word = join(*word, 0));
            } else if dx == 0 {
                words
                    .iter_mut()
                    .zip(other.row(y))
                    .for_each(|(word, &other)| *word = join(*word, other));
            } else {
                let mut after = 0;
                for (word, &other) in words.iter_mut().zip(other.row(y)).rev() {
                    *word = join(*word, other >> 1 | replace(&mut after, other) << 63);
                }
            }
        }
    }

    /// Keeps the cells whose neighbour on one side is set too.
    pub(crate) fn narrow(&mut self, is_left: bool) {
        for words in self.rows_mut() {
            let mut last = 0;
            if is_left {
                words
                    .iter_mut()
                    .for_each(|word| *word &= *word << 1 | replace(&mut last, *word) >> 63);
            } else {
                let backwards = words.iter_mut().rev();
                backwards.for_each(|word| *word &= *word >> 1 | replace(&mut last, *word) << 63);
            }
        }
    }

    /// The set mirrored in the diagonal, so that its columns are rows.
    pub(crate) fn transposed(&self) -> Self {
        let mut mirrored = Self::filled(self.size.transposed(), false);
        let stride = self.stride();
        for (band, rows) in self.words.chunks(64 * stride).enumerate() {
            for index in 0..stride {
                let mut block = [0; 64];
                block.iter_mut().zip(rows.chunks(stride)).for_each(|(to, row)| *to = row[index]);
                transpose_block(&mut block);
                for (x, word) in (64 * index..self.size.width()).zip(block) {
                    mirrored.row_mut(x)[band] = word;
                }
            }
        }
        mirrored
    }

    #[inline]
    fn stride(&self) -> usize {
        self.size.width().div_ceil(64)
    }

    #[inline]
    fn word_of(&self, cell: Cell) -> usize {
        cell.y as usize * self.stride() + cell.x as usize / 64
    }

    /// A cell's place among the bits of [`BitGrid::words`].
    #[inline]
    pub(crate) fn bit_of(&self, cell: Cell) -> usize {
        64 * self.stride() * cell.y as usize + cell.x as usize
    }

    fn clear_padding(&mut self) {
        let stride = self.stride();
        let used = u64::MAX >> (stride * 64 - self.size.width());
        self.words.chunks_exact_mut(stride).for_each(|row| row[stride - 1] &= used);
    }
}

/// Swaps the off-diagonal quarters of ever smaller squares (Warren, Hacker's Delight, 7-3).
fn transpose_block(block: &mut [u64; 64]) {
    let mut low_halves = u64::MAX;
    for side in [32, 16, 8, 4, 2, 1] {
        low_halves ^= low_halves << side;
        for square in block.chunks_exact_mut(2 * side) {
            let (upper, lower) = square.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> side ^ *lower) & low_halves;
                *upper ^= differing << side;
                *lower ^= differing;
            }
        }
    }
}
