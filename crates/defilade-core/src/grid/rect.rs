//! A rectangle of cells, such as an edit names.

use super::{BitGrid, Cell, Size, set_bits};
use crate::Result;
use std::ops::Range;

/// The cells from one corner to the other, both included. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    /// The top left cell.
    pub first: Cell,
    /// The bottom right cell.
    pub last: Cell,
}

impl Rect {
    /// Between any two opposite corners.
    #[inline]
    pub fn between(a: Cell, b: Cell) -> Self {
        let first = Cell::new(a.x.min(b.x), a.y.min(b.y));
        Self { first, last: Cell::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// As [`Rect::between`], but fails if a corner is outside the grid.
    pub fn within(size: Size, [a, b]: [Cell; 2]) -> Result<Self> {
        size.require(a)?;
        size.require(b)?;
        Ok(Self::between(a, b))
    }

    /// Whether the two share a cell.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        // With no short cuts, whose branches could not be predicted.
        let reaches = |a: Self, b: Self| (a.first.x <= b.last.x) & (a.first.y <= b.last.y);
        reaches(self, other) & reaches(other, self)
    }

    pub(crate) fn whole(size: Size) -> Self {
        Self::between(Cell::new(0, 0), size.cell(size.cell_count() - 1))
    }

    /// The smallest that also holds this cell.
    pub fn with(self, cell: Cell) -> Self {
        let (first, last) = (Self::between(self.first, cell), Self::between(self.last, cell));
        Self { first: first.first, last: last.last }
    }

    /// The smallest that holds both.
    pub fn union(self, other: Self) -> Self {
        self.with(other.first).with(other.last)
    }

    /// With a margin on every side, as far as the grid goes.
    pub(crate) fn grown(self, margin: i32, size: Size) -> Self {
        self.grown_by([margin; 4], size)
    }

    /// The margins are for the left, the top, the right and the bottom.
    pub(crate) fn grown_by(self, [left, top, right, bottom]: [i32; 4], size: Size) -> Self {
        let (x, y) = (size.width() as i32 - 1, size.height() as i32 - 1);
        Self {
            first: Cell::new((self.first.x - left).max(0), (self.first.y - top).max(0)),
            last: Cell::new((self.last.x + right).min(x), (self.last.y + bottom).min(y)),
        }
    }

    /// The squares of 2ⁿ cells a side that it overlaps.
    pub(crate) fn coarsened(self, n: u32) -> Self {
        let [first, last] = [self.first, self.last].map(|cell| Cell::new(cell.x >> n, cell.y >> n));
        Self { first, last }
    }

    /// How many columns and rows a cell is away from it.
    #[inline(always)]
    pub(crate) fn gaps_to(self, cell: Cell) -> [i32; 2] {
        [
            (self.first.x - cell.x).max(cell.x - self.last.x).max(0),
            (self.first.y - cell.y).max(cell.y - self.last.y).max(0),
        ]
    }

    pub(crate) fn columns(self) -> Range<usize> {
        self.first.x as usize..self.last.x as usize + 1
    }

    pub(crate) fn rows(self) -> Range<usize> {
        self.first.y as usize..self.last.y as usize + 1
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let Self { first, last } = self;
        (first.y..last.y + 1).flat_map(move |y| (first.x..last.x + 1).map(move |x| Cell::new(x, y)))
    }
}

impl BitGrid {
    /// The least rectangle round the cells that are set.
    pub fn bounds(&self) -> Option<Rect> {
        let has_cells = |&y: &usize| self.row(y).iter().any(|&word| word != 0);
        let top = (0..self.size().height()).find(has_cells)?;
        let bottom = (0..self.size().height()).rfind(has_cells)?;
        let column = |index: usize| (top..=bottom).fold(0, |bits, y| bits | self.row(y)[index]);
        let mut columns = (0..self.row(top).len()).map(|index| (64 * index as u32, column(index)));
        let (left, first_bits) = columns.find(|&(_, bits)| bits != 0)?;
        let (right, last_bits) =
            columns.rfind(|&(_, bits)| bits != 0).unwrap_or((left, first_bits));
        Some(Rect {
            first: Cell::new((left + first_bits.trailing_zeros()) as i32, top as i32),
            last: Cell::new((right + last_bits.ilog2()) as i32, bottom as i32),
        })
    }

    /// The rectangle round the cells where two sets of the same size differ. Equal sets allocate nothing.
    pub(crate) fn difference_bounds(&self, other: &Self) -> Option<Rect> {
        let rows = (0..self.size().height()).filter(|&y| self.row(y) != other.row(y));
        let cells = rows.flat_map(|y| {
            let words = (0..).step_by(64).zip(self.row(y).iter().zip(other.row(y)));
            words.flat_map(move |(x, (a, b))| {
                set_bits(a ^ b).map(move |bit| Cell::new(x + bit as i32, y as i32))
            })
        });
        cells.fold(None, |rect, cell| Some(rect.unwrap_or(Rect::between(cell, cell)).with(cell)))
    }

    /// A part of the grid as a grid of its own.
    pub(crate) fn cropped(&self, rect: Rect) -> Self {
        let first = rect.first.x as usize;
        let width = rect.columns().len();
        let size = Size::stacked(width, rect.rows().len()).expect("the rectangle is on the grid");
        let mut part = Self::filled(size, false);
        for (row, y) in rect.rows().enumerate() {
            let words = &self.row(y)[first / 64..];
            for (index, word) in part.row_mut(row).iter_mut().enumerate() {
                let next = words.get(index + 1).copied().unwrap_or(0);
                let pair = u128::from(next) << 64 | u128::from(words[index]);
                let used = u64::MAX >> (64 * (index + 1)).saturating_sub(width);
                *word = (pair >> (first % 64)) as u64 & used;
            }
        }
        part
    }
}
