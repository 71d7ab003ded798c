//! Where a cell is, and how large a grid is.

use crate::{Error, Result};
use std::{cmp::Ordering, fmt};

/// A cell of the grid: x right and y down from the top left.
///
/// Coordinates are signed because the wall nearest to a cell may be just outside the map.
/// Cells are ordered row by row, which is how every tie in this crate is broken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell so many columns and rows further on.
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// The four cells that share a side with this one, in cell order.
    pub(crate) const fn sides(self) -> [Self; 4] {
        [self.offset(0, -1), self.offset(-1, 0), self.offset(1, 0), self.offset(0, 1)]
    }

    pub(crate) fn distance_squared(self, other: Self) -> i64 {
        i64::from(self.x - other.x).pow(2) + i64::from(self.y - other.y).pow(2)
    }

    /// From centre to centre, in cells.
    pub fn distance(self, other: Self) -> f32 {
        (self.distance_squared(other) as f32).sqrt()
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", self.x, self.y)
    }
}

impl From<[i32; 2]> for Cell {
    fn from([x, y]: [i32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

/// The width and height of a grid in cells, known to be within the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    /// The longest side that a grid may have.
    pub const MAX_SIDE: usize = 16_384;

    /// The most rows that all the storeys of a level may have together.
    pub const MAX_STACKED_ROWS: usize = 65_000;

    pub(crate) const ONE_CELL: Self = Self { width: 1, height: 1 };

    /// Fails unless both sides are 1 to [`Size::MAX_SIDE`].
    pub fn new(width: usize, height: usize) -> Result<Self> {
        if [width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            Ok(Self { width: width as u32, height: height as u32 })
        } else {
            Err(Error::Size { width, height })
        }
    }

    /// For a grid that holds several [storeys](super::Storeys), and so may have up to
    /// [`Size::MAX_STACKED_ROWS`] rows.
    pub fn stacked(width: usize, rows: usize) -> Result<Self> {
        match Self::new(width, 1) {
            Ok(size) if (1..=Self::MAX_STACKED_ROWS).contains(&rows) => {
                Ok(Self { height: rows as u32, ..size })
            }
            _ => Err(Error::Size { width, height: rows }),
        }
    }

    /// The number of columns.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number of cells.
    pub const fn cell_count(self) -> usize {
        self.width() * self.height()
    }

    /// Whether the cell is on the grid.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        (cell.x as u32) < self.width && (cell.y as u32) < self.height
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height as i32)
            .flat_map(move |y| (0..self.width as i32).map(move |x| Cell::new(x, y)))
    }

    pub(crate) const fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    #[inline]
    pub(crate) fn require(self, cell: Cell) -> Result<()> {
        if self.contains(cell) { Ok(()) } else { Err(Error::Outside { cell, size: self }) }
    }

    /// Fails, naming the nearest cell that would do, unless `cell` is on the grid and free.
    #[inline]
    pub(crate) fn require_free(self, cell: Cell, is_free: impl Fn(Cell) -> bool) -> Result<()> {
        self.require(cell)?;
        if is_free(cell) {
            return Ok(());
        }
        Err(Error::Blocked { cell, nearest_free: self.nearest(cell, is_free) })
    }

    /// Searches ring by ring, so that a mistake inside a frame does not cost a pass over the level.
    #[cold]
    pub(crate) fn nearest(self, centre: Cell, wanted: impl Fn(Cell) -> bool) -> Option<Cell> {
        let mut best = None;
        for ring in 1..self.width.max(self.height) as i32 {
            if best.is_some_and(|(squared, _)| squared < i64::from(ring).pow(2)) {
                break;
            }
            let cells = (-ring..ring)
                .flat_map(|at| [(at, -ring), (ring, at), (-at, ring), (-ring, -at)])
                .map(|(dx, dy)| centre.offset(dx, dy))
                .filter(|&cell| self.contains(cell) && wanted(cell));
            best = cells.map(|cell| (cell.distance_squared(centre), cell)).chain(best).min();
        }
        best.map(|(_, cell)| cell)
    }

    /// The place of a cell in row-major storage. The cell must be on the grid.
    #[inline]
    pub(crate) fn index(self, cell: Cell) -> usize {
        assert!(self.contains(cell), "the cell is outside the grid");
        cell.y as usize * self.width() + cell.x as usize
    }

    pub(crate) const fn cell(self, index: usize) -> Cell {
        Cell::new((index as u32 % self.width) as i32, (index as u32 / self.width) as i32)
    }
}
