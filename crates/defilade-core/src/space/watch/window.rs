//! Scratch space that follows the size of a search, and not of the level.

use crate::grid::{Cell, Size, Storeys};

/// A number for each cell of a box around a choke. All are 0 between two uses.
#[derive(Default)]
pub(super) struct Window {
    pub corners: [Cell; 2],
    values: Vec<u32>,
}

impl Window {
    /// Takes in all cells of the level within `reach` of the given ones, and one more column. On several
    /// storeys it takes every row.
    pub(super) fn place(&mut self, storeys: &Storeys, cells: &[Cell], reach: f64) {
        let size = storeys.size();
        let reach = reach.min(Size::MAX_SIDE as f64) as i32;
        let bounds = |axis: fn(&Cell) -> i32, side: usize| {
            let (low, high) = (cells.iter().map(axis).min(), cells.iter().map(axis).max());
            [(low.unwrap_or(0) - reach).max(0), (high.unwrap_or(0) + reach).min(side as i32 - 1)]
        };
        let [left, right] = bounds(|cell| cell.x, size.width());
        let [top, bottom] = match storeys.are_several() {
            true => [0, size.height() as i32 - 1],
            false => bounds(|cell| cell.y, size.height()),
        };
        self.corners = [Cell::new(left, top), Cell::new(right, bottom)];
        let len = self.index(Cell::new(right + 1, bottom)) + 1;
        self.values.resize(len.max(self.values.len()), 0);
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        let [first, last] = self.corners;
        ((cell.y - first.y) * (last.x - first.x + 2) + cell.x - first.x) as usize
    }

    #[inline]
    pub(super) fn at(&mut self, cell: Cell) -> &mut u32 {
        let index = self.index(cell);
        &mut self.values[index]
    }
}
