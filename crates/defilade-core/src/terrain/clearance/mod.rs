//! Exact distance from every cell to the nearest blocked cell.
//!
//! Two passes, linear in the cell count (Meijster, Roerdink and Hesselink, 2000): down the
//! columns, then along the rows. Both run on one band of rows at a time, so the values between
//! them never leave the cache. Squared distances stay integers, so every platform agrees.

mod columns;
mod repair;
mod rows;

use crate::grid::{BitGrid, Cell, Layer, Size};
use crate::simd::InstructionSet;
use columns::{BAND_ROWS, BandEdges, ColumnPass};
use fearless_simd::dispatch;
use rows::RowPass;

/// The distance from each cell's centre to the nearest centre of a cell that is not free.
///
/// It is 0 on a blocked cell and one cell beside a wall. Outside the map is not free.
/// Made by [`Terrain::clearance`](crate::Terrain::clearance).
#[derive(Clone, Debug, PartialEq)]
pub struct Clearance {
    free: BitGrid,
    squared: Layer<u32>,
    cell_size: f32,
}

impl Clearance {
    pub(crate) fn new(free: BitGrid, cell_size: f32) -> Self {
        Self { squared: squared_distances(&free, crate::simd::best()), free, cell_size }
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        self.free.size()
    }

    /// The side of a cell in metres.
    pub fn cell_size(&self) -> f32 {
        self.cell_size
    }

    /// The free cells that the distances were measured over.
    pub fn free_cells(&self) -> &BitGrid {
        &self.free
    }

    /// The clearance of a cell in metres; 0 outside the map.
    pub fn at(&self, cell: Cell) -> f32 {
        self.metres(self.squared_at(cell))
    }

    /// The exact values: squared distances, in cells.
    pub fn squared_cells(&self) -> &Layer<u32> {
        &self.squared
    }

    /// Every cell's clearance in metres.
    pub fn to_layer(&self) -> Layer {
        let size = self.size();
        let instructions = crate::simd::best();
        Layer::from_bands(
            size,
            BAND_ROWS,
            || (),
            |(), band, out| {
                let squared =
                    &self.squared.values()[band * BAND_ROWS * size.width()..][..out.len()];
                dispatch!(instructions, _ => _ = out.push(squared, #[inline(always)] |squares| self.metres(squares)));
            },
        )
    }

    /// 1/d² for each free cell's clearance d in metres, and 0 on blocked cells.
    /// It is highest beside a wall and falls towards 0 in the open.
    pub fn openness(&self) -> Layer {
        let cell_area = self.cell_size * self.cell_size;
        self.squared.map(|cells| if cells == 0 { 0.0 } else { 1.0 / (cells as f32 * cell_area) })
    }

    /// The blocked cell nearest to `cell`, which may be just outside the map; of several, the
    /// first in cell order. A blocked cell gives itself. Takes one step for each row within reach.
    pub fn nearest_blocked(&self, cell: Cell) -> Cell {
        let squared = self.squared_at(cell) as i32;
        let reach = squared.isqrt();
        (-reach..=reach)
            .filter_map(|dy| {
                let dx = (squared - dy * dy).isqrt();
                (dx * dx + dy * dy == squared).then(|| [cell.offset(-dx, dy), cell.offset(dx, dy)])
            })
            .flatten()
            .find(|&other| !self.free.get(other))
            .expect("a blocked cell lies at exactly the stored distance")
    }

    #[inline]
    pub(crate) fn squared_at(&self, cell: Cell) -> u32 {
        self.squared.get(cell).unwrap_or(0)
    }

    /// The squared clearance of the 3 × 3 cells around one on the map, row by row.
    #[inline(always)]
    pub(crate) fn squared_around(&self, cell: Cell) -> [[u32; 3]; 3] {
        let size = self.squared.size();
        let corner = cell.offset(-1, -1);
        if size.contains(corner) && size.contains(cell.offset(1, 1)) {
            let values = &self.squared.values()[size.index(corner)..][..2 * size.width() + 3];
            let row = |first: usize| [values[first], values[first + 1], values[first + 2]];
            return [row(0), row(size.width()), row(2 * size.width())];
        }
        [-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| self.squared_at(cell.offset(dx, dy))))
    }

    #[inline(always)]
    fn metres(&self, squared: u32) -> f32 {
        // Every vector unit converts signed integers, and no square is over 2²⁷.
        (f64::from(squared as i32).sqrt() * f64::from(self.cell_size)) as f32
    }
}

fn squared_distances(free: &BitGrid, instructions: InstructionSet) -> Layer<u32> {
    let width = free.size().width();
    let edges = BandEdges::new(free, instructions);
    Layer::from_bands(
        free.size(),
        BAND_ROWS,
        || (ColumnPass::new(free), RowPass::new(width)),
        |(columns, rows), band, out| {
            dispatch!(instructions, simd => {
                let vertical = columns.distances(simd, &edges, band);
                rows.start_band();
                for vertical in vertical {
                    rows.squared_distances(simd, vertical, out);
                }
            })
        },
    )
}

#[cfg(test)]
mod tests;
