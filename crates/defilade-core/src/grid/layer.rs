//! One value for each cell.

use super::{Cell, Size};
use crate::{Result, cancel, error::ensure, parallel};
use std::ops::{Index, IndexMut};

/// One value for each cell of a grid, row by row.
///
/// Indexing with a [`Cell`] panics outside the grid; [`Layer::get`] does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer<T = f32> {
    size: Size,
    values: Vec<T>,
}

impl<T: Copy> Layer<T> {
    /// A layer with the same value everywhere.
    pub fn filled(size: Size, value: T) -> Self {
        Self { size, values: vec![value; size.cell_count()] }
    }

    /// A layer with the value that `value_at` gives for each cell.
    pub fn from_fn(size: Size, mut value_at: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(size.cell_count());
        for y in 0..size.height() {
            cancel::check_at_row(y);
            values.extend((0..size.width() as i32).map(|x| value_at(Cell::new(x, y as i32))));
        }
        Self { size, values }
    }

    /// Takes over values that run row by row. Fails unless there is one for each cell.
    pub fn from_vec(size: Size, values: Vec<T>) -> Result<Self> {
        ensure(values.len() == size.cell_count(), "a layer needs exactly one value for each cell")?;
        Ok(Self { size, values })
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value of a cell, or `None` outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<T> {
        self.size.contains(cell).then(|| self[cell])
    }

    /// All values, row by row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// All values, row by row, to change in place.
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// Gives up the values, row by row.
    pub fn into_vec(self) -> Vec<T> {
        self.values
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> {
        self.values.chunks_exact(self.size.width())
    }

    /// A new layer with `convert` applied to each value.
    pub fn map<U>(&self, mut convert: impl FnMut(T) -> U) -> Layer<U> {
        let mut values = Vec::with_capacity(self.values.len());
        for (y, row) in self.rows().enumerate() {
            cancel::check_at_row(y);
            values.extend(row.iter().copied().map(&mut convert));
        }
        Layer { size: self.size, values }
    }

    /// The lowest and the highest value.
    pub fn min_max(&self) -> (T, T)
    where
        T: PartialOrd,
    {
        self.values.iter().fold((self.values[0], self.values[0]), |(low, high), &value| {
            (if value < low { value } else { low }, if value > high { value } else { high })
        })
    }

    /// Fills bands of rows side by side, as [`parallel::fill_chunks`] does.
    pub(crate) fn from_bands<Scratch>(
        size: Size,
        band_rows: usize,
        new_scratch: impl Fn() -> Scratch + Sync,
        work: impl Fn(&mut Scratch, usize, &mut parallel::Unfilled<T>) + Sync,
    ) -> Self
    where
        T: Send,
    {
        let lens = (size.cell_count(), band_rows * size.width());
        Self { size, values: parallel::fill_chunks(lens, new_scratch, work) }
    }

    #[inline]
    pub(crate) fn row(&self, y: usize) -> &[T] {
        &self.values[y * self.size.width()..][..self.size.width()]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, y: usize) -> &mut [T] {
        &mut self.values[y * self.size.width()..][..self.size.width()]
    }
}

impl<T> Index<Cell> for Layer<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.values[self.size.index(cell)]
    }
}

impl<T> IndexMut<Cell> for Layer<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[self.size.index(cell)]
    }
}
