//! Exact distance from every cell to the nearest blocked cell.
//!
//! Two passes, linear in the cell count (Meijster, Roerdink and Hesselink, 2000): down the
//! columns, then along the rows. Both run on one band of rows at a time, so the values between
//! them never leave the cache. Squared distances stay integers, so every platform agrees.

mod chains;
mod columns;
mod repair;
mod rows;

use crate::grid::{BitGrid, Cell, Layer, Run, Size, Storeys, greatest};
use crate::{parallel, simd::InstructionSet};
use columns::{BAND_ROWS, BandEdges, ColumnPass};
use fearless_simd::{Simd, dispatch};
use rows::RowPass;
use std::{borrow::Cow, ops::RangeInclusive};

/// The distance from each cell's centre to the nearest centre of a cell that is not free.
///
/// It is 0 on a blocked cell and one cell beside a wall. Outside the map is not free.
/// Made by [`Terrain::clearance`](crate::Terrain::clearance).
#[derive(Clone, Debug, PartialEq)]
pub struct Clearance {
    free: BitGrid,
    squared: Layer<u32>,
    cell_size: f32,
    storeys: Storeys,
}

impl Clearance {
    /// Within each sheet alone, as if every seam were a wall.
    pub(crate) fn new(free: BitGrid, cell_size: f32) -> Self {
        let storeys = Storeys::one(free.size());
        Self::on_storeys(free, &storeys, cell_size)
    }

    pub(crate) fn on_storeys(free: BitGrid, storeys: &Storeys, cell_size: f32) -> Self {
        let squared = match storeys.are_several() {
            true => chains::squared_distances(&free, storeys, crate::simd::best()),
            false => squared_distances(&free, crate::simd::best()),
        };
        Self { free, squared, cell_size, storeys: storeys.clone() }
    }

    /// The same as if every seam were a wall.
    pub(crate) fn in_sheets(&self) -> Cow<'_, Self> {
        match self.storeys.are_several() {
            true => Cow::Owned(Self::new(self.free.clone(), self.cell_size)),
            false => Cow::Borrowed(self),
        }
    }

    /// The same on other sheets.
    pub(crate) fn redealt(&self, redealt: &crate::grid::Redealt) -> Self {
        Self {
            free: redealt.free.clone(),
            squared: redealt.layer(&self.squared, 0),
            cell_size: self.cell_size,
            storeys: redealt.storeys.clone(),
        }
    }

    /// Those of its level.
    pub fn storeys(&self) -> &Storeys {
        &self.storeys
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
        metres(self.squared_at(cell), self.cell_size)
    }

    /// The exact values: squared distances, in cells.
    pub fn squared_cells(&self) -> &Layer<u32> {
        &self.squared
    }

    /// Every cell's clearance in metres.
    pub fn to_layer(&self) -> Layer {
        let size = self.size();
        let cell_size = self.cell_size;
        let instructions = crate::simd::best();
        Layer::from_bands(
            size,
            BAND_ROWS,
            || (),
            |(), band, out| {
                let squared =
                    &self.squared.values()[band * BAND_ROWS * size.width()..][..out.len()];
                dispatch!(instructions, _ => _ = out.push(squared, #[inline(always)] |squares| metres(squares, cell_size)));
            },
        )
    }

    /// The same in its own memory, which spares a second layer.
    pub fn into_layer(self) -> Layer {
        let Self { mut squared, cell_size, .. } = self;
        let size = squared.size();
        let instructions = crate::simd::best();
        let convert = |(): &mut (), _, band: &mut [u32]| {
            dispatch!(instructions, _ => {
                for value in band {
                    *value = metres(*value, cell_size).to_bits();
                }
            })
        };
        parallel::for_each_chunk(squared.values_mut(), BAND_ROWS * size.width(), || (), convert);
        let values = squared.into_vec().into_iter().map(f32::from_bits).collect();
        Layer::from_vec(size, values).expect("each cell has kept its value")
    }

    /// 1/d² for each free cell's clearance d in metres, and 0 on blocked cells.
    /// It is highest beside a wall and falls towards 0 in the open.
    pub fn openness(&self) -> Layer {
        let cell_area = self.cell_size * self.cell_size;
        self.squared.map(|cells| if cells == 0 { 0.0 } else { 1.0 / (cells as f32 * cell_area) })
    }

    /// The blocked cell nearest to `cell`, which may be just outside the map; of several, the
    /// first in cell order. A blocked cell gives itself. Takes one step for each row within reach.
    /// Across a seam it is the cell in the way on that storey.
    pub fn nearest_blocked(&self, cell: Cell) -> Cell {
        let squared = self.squared_at(cell) as i32;
        let reach = squared.isqrt();
        (-reach..=reach)
            .filter_map(|dy| {
                let dx = (squared - dy * dy).isqrt();
                (dx * dx + dy * dy == squared).then(|| [cell.offset(-dx, dy), cell.offset(dx, dy)])
            })
            .flatten()
            .map(|other| self.walk(cell, [other.x - cell.x, other.y - cell.y]))
            .find(|&other| !self.free.get(other))
            .expect("a blocked cell lies at exactly the stored distance")
    }

    /// The cell so many columns and rows from another: first along its column, and over any seams.
    fn walk(&self, from: Cell, [dx, dy]: [i32; 2]) -> Cell {
        if !self.storeys.are_several() {
            return from.offset(dx, dy);
        }
        let down = std::iter::repeat_n(if dy > 0 { 1 } else { 3 }, dy.unsigned_abs() as usize);
        let across = std::iter::repeat_n(if dx > 0 { 0 } else { 2 }, dx.unsigned_abs() as usize);
        down.chain(across).fold(from, |cell, side| self.storeys.step(cell, side))
    }

    /// Each of some rows round a cell, with how far the first blocked cell is to the left and to the right.
    pub(super) fn rows_around(
        &self,
        cell: Cell,
        rows: RangeInclusive<i32>,
    ) -> impl Iterator<Item = (i32, [i32; 2])> + '_ {
        rows.map(move |dy| {
            let from = self.walk(cell, [0, dy]);
            let [left, right] =
                [2, 0].map(|side| chains::end_of_row(&self.free, &self.storeys, from, side));
            (dy, [from.x - left, right - from.x])
        })
    }

    #[inline]
    pub(crate) fn squared_at(&self, cell: Cell) -> u32 {
        self.squared.get(cell).unwrap_or(0)
    }

    /// The greatest squared clearance in a run.
    #[inline(always)]
    pub(crate) fn widest_in<S: Simd>(&self, simd: S, run: Run) -> u32 {
        let onward = &self.squared.values()[self.size().index(run.cell(0))..];
        greatest(simd, onward, run.columns().len())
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
}

#[inline(always)]
fn metres(squared: u32, cell_size: f32) -> f32 {
    // Every vector unit converts signed integers, and no square is over 2²⁷.
    (squared as i32 as f32).sqrt() * cell_size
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
