//! A heightmap whose samples are the corners of the cells, laid out for a sweep.

use super::ground::whole_millimetres;
use crate::{
    cancel,
    grid::{Cell, Layer, Rect, Size},
    sight::eye::millimetres,
    terrain::{Heightfield, Terrain},
};

const BLOCK: usize = 8;
/// In millimetres: how far rounding may put a cell's ground from the middle of its diagonal.
const ROUNDING: f32 = 2.0;

#[derive(Debug)]
pub(in crate::sight) struct Samples {
    /// In millimetres.
    pub heights: Layer,
    /// The most millimetres between two of them side by side.
    pub steepest: f32,
    /// No sample is higher, and no cell: of all, and in each block.
    pub highest: f32,
    blocks: Layer,
}

impl Samples {
    /// `None` unless each cell is one square of the ground, and lies on it.
    pub(super) fn new(field: &Heightfield, terrain: &Terrain) -> Option<Self> {
        let [size, cells] = [field.heights.size(), terrain.size()];
        let is_covered = size.width() > cells.width() && size.height() > cells.height();
        if !is_covered
            || (field.corner, field.side) != ([0.0; 2], 1.0)
            || terrain.storeys().are_several()
        {
            return None;
        }
        let heights = field.heights.map(whole_millimetres);
        let block_count =
            Size::new(size.width().div_ceil(BLOCK), size.height().div_ceil(BLOCK)).ok()?;
        let mut blocks = Layer::filled(block_count, f32::MIN);
        let mut steepest = 0.0_f32;
        for y in cancel::checked(0..size.height()) {
            let row = heights.row(y);
            if row.iter().fold(false, |any, height| any | height.is_nan()) {
                return None;
            }
            let pairs =
                row.iter().zip(&row[1..]).chain(row.iter().zip(heights.row(y.saturating_sub(1))));
            steepest = pairs.fold(steepest, |most, (one, other)| most.max((one - other).abs()));
            for (highest, part) in blocks.row_mut(y / BLOCK).iter_mut().zip(row.chunks(BLOCK)) {
                *highest = part.iter().fold(*highest, |most, height| most.max(height + ROUNDING));
            }
        }
        let samples = Self { heights, steepest, highest: blocks.min_max().1, blocks };
        samples.carry(terrain, Rect::whole(cells)).then_some(samples)
    }

    /// Whether some cells all lie on the ground, and not on an object or an edit.
    pub(super) fn carry(&self, terrain: &Terrain, cells: Rect) -> bool {
        cancel::checked(cells.cells()).all(|cell| {
            let middle = self.heights[cell].midpoint(self.heights[cell.offset(1, 1)]);
            let own = terrain.ground_for_sight(cell).map(millimetres);
            own.is_some_and(|own| (own as f32 - middle).abs() <= ROUNDING)
        })
    }

    /// No ground between two samples is higher. They may be outside the level.
    #[inline(always)]
    pub fn highest_between(&self, [a, b]: [Cell; 2]) -> f32 {
        let span = |a: i32, b: i32, count: usize| {
            [a.min(b), a.max(b)].map(|at| (at.max(0) as usize / BLOCK).min(count - 1))
        };
        let [left, right] = span(a.x, b.x, self.blocks.size().width());
        let [top, bottom] = span(a.y, b.y, self.blocks.size().height());
        let mut highest = f32::MIN;
        for y in top..bottom + 1 {
            for &height in &self.blocks.row(y)[left..=right] {
                highest = if height > highest { height } else { highest };
            }
        }
        highest
    }
}
