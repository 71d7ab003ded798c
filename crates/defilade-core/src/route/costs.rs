//! What a metre costs on each cell: the terrain's own cost, plus a caller's layer.
//!
//! Costs are never negative, so the sign is free to mark a cell as *rough*: one with a neighbour of
//! another cost. On the other cells a search can prune as it does on plain ground.

use super::{access::Access, moves::Layout};
use crate::{
    Result, cancel,
    error::{check_not_negative, ensure},
    grid::{Cell, Layer, Rect, Size},
    memory,
    terrain::Terrain,
};
use fearless_simd::{f64x4, prelude::*};
use std::{ops::RangeInclusive, sync::Arc};

/// An extra cost for each metre on each cell: danger, being seen, or distance from walls.
///
/// It is checked once, here, so that no query has to. Clones share their values.
#[derive(Clone, Debug, PartialEq)]
pub struct CostLayer {
    pub(super) layout: Layout,
    pub(super) values: Arc<Vec<f32>>,
    pub(super) least: f32,
}

impl CostLayer {
    #[inline]
    pub(crate) fn at(&self, cell: Cell) -> f32 {
        self.values[self.layout.index(cell)].abs()
    }

    /// Each value times `weight`. Fails if the weight or a cost is negative or not finite.
    pub fn new<T: Copy + Into<f64>>(layer: &Layer<T>, weight: f32) -> Result<Self> {
        check_not_negative("the weight of the costs", weight)?;
        memory::require_for_cells("the costs", layer.size(), size_of::<f32>())?;
        let layout = Layout::new(layer.size());
        let mut values = vec![0.0; layout.len()];
        let mut least = f32::INFINITY;
        for (y, row) in (0..).zip(layer.rows()) {
            cancel::check_at_row(y as usize);
            let costs = &mut values[layout.index(Cell::new(0, y))..][..row.len()];
            let weighted = |value: T| (value.into() * f64::from(weight)) as f32;
            let is_bad = |value: T| !(value.into() >= 0.0 && weighted(value).is_finite());
            if row.iter().fold(false, |any, &value| any | is_bad(value)) {
                let x = row.iter().position(|&value| is_bad(value)).unwrap_or(0);
                let value =
                    if row[x].into() > 0.0 { weighted(row[x]) } else { row[x].into() as f32 };
                return Err(crate::Error::Cost { cell: Cell::new(x as i32, y), value });
            }
            // Adding 0 turns -0 into 0, so that costs order as their bits do.
            costs.iter_mut().zip(row).for_each(|(cost, &value)| *cost = weighted(value) + 0.0);
            least = f32::from_bits(
                costs.iter().fold(least.to_bits(), |low, cost| low.min(cost.to_bits())),
            );
        }
        mark_rough(&mut values, layout, Rect::whole(layout.size));
        Ok(Self { layout, values: Arc::new(values), least })
    }

    /// The costs, with their weight.
    pub fn to_layer(&self) -> Layer {
        Layer::from_fn(self.size(), |cell| self.at(cell))
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        self.layout.size
    }
}

/// The terrain's costs, laid out for a search. Empty while every cell costs 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct GroundCosts(Vec<f32>);

impl GroundCosts {
    pub(super) fn new(terrain: &Terrain, access: &Access) -> Self {
        if !access.has_costs(terrain) {
            return Self::default();
        }
        let mut costs = Self(vec![1.0; Layout::new(terrain.size()).len()]);
        costs.update(terrain, access, Rect::whole(terrain.size()));
        costs
    }

    pub(super) fn update(&mut self, terrain: &Terrain, access: &Access, edit: Rect) {
        if let (false, layout) = (self.is_uniform(), Layout::new(terrain.size())) {
            edit.cells().for_each(|cell| self.0[layout.index(cell)] = access.cost(terrain, cell));
            mark_rough(&mut self.0, layout, edit.grown(1, layout.size));
        }
    }

    pub(super) fn is_uniform(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn at(&self, index: usize) -> f32 {
        self.0.get(index).map_or(1.0, |cost| cost.abs())
    }

    /// The costs of some cells side by side.
    pub(super) fn row(&self, indexes: RangeInclusive<usize>) -> impl Iterator<Item = f32> + '_ {
        self.0[indexes].iter().map(|cost| cost.abs())
    }
}

#[inline(always)]
pub(super) fn mark_rough(costs: &mut [f32], layout: Layout, cells: Rect) {
    const STRETCH: usize = 256;
    let mut buffer = [0.0; STRETCH];
    let lefts = cells.columns().step_by(STRETCH);
    for (y, left) in cells.rows().flat_map(|y| lefts.clone().map(move |left| (y, left))) {
        let first = layout.index(Cell::new(left as i32, y as i32));
        let len = STRETCH.min(cells.columns().end - left);
        let marked = &mut buffer[..len];
        let row = |middle: usize| &costs[middle - 1..][..len + 2];
        let rows = [row(first - layout.stride), row(first), row(first + layout.stride)];
        for (x, marked) in marked.iter_mut().enumerate() {
            let centre = rows[1][x + 1].abs();
            let differs = |row: &[f32]| {
                (row[x].abs() != centre)
                    | (row[x + 1].abs() != centre)
                    | (row[x + 2].abs() != centre)
            };
            *marked = if differs(rows[0]) | differs(rows[1]) | differs(rows[2]) {
                -centre
            } else {
                centre
            };
        }
        costs[first..][..len].copy_from_slice(marked);
    }
}

/// Both costs together, for one search. A step costs its length times the mean of its two cells.
#[derive(Clone, Copy)]
pub(super) struct Weights<'a> {
    pub layout: Layout,
    /// Either may be empty.
    ground: &'a [f32],
    extra: &'a [f32],
    /// No free cell costs less.
    pub least: f64,
}

impl<'a> Weights<'a> {
    /// Fails if the layer is of another size.
    pub(super) fn new(map: &'a super::RouteMap, layer: Option<&'a CostLayer>) -> Result<Self> {
        let fits = layer.is_none_or(|layer| layer.size() == map.size());
        ensure(fits, "the cost layer is not the size of the level; make it from this level")?;
        Ok(Self {
            layout: map.moves.layout,
            ground: &map.costs.0,
            extra: layer.map_or(&[], |layer| layer.values.as_slice()),
            least: f64::from(map.tiles.least_cost())
                + layer.map_or(0.0, |layer| layer.least.into()),
        })
    }

    pub(super) fn is_uniform(&self) -> bool {
        self.ground.is_empty() && self.extra.is_empty()
    }

    #[inline(always)]
    pub(super) fn at(&self, index: usize) -> f64 {
        self.with_roughness(index).0
    }

    /// A cell's cost, and whether a neighbour may have another.
    #[inline(always)]
    pub(super) fn with_roughness(&self, index: usize) -> (f64, bool) {
        let ground = self.ground.get(index).copied().unwrap_or(1.0);
        let extra = self.extra.get(index).copied().unwrap_or(0.0);
        (
            f64::from(ground.abs()) + f64::from(extra.abs()),
            ground.is_sign_negative() | extra.is_sign_negative(),
        )
    }

    /// The costs around a cell, as [`Layout::around`] has them.
    #[inline(always)]
    pub(super) fn around<S: Simd>(&self, simd: S, index: usize) -> [f64x4<S>; 3] {
        let mut sums = [f64x4::splat(simd, if self.ground.is_empty() { 1.0 } else { 0.0 }); 3];
        for values in [self.ground, self.extra] {
            if !values.is_empty() {
                for (sum, row) in sums.iter_mut().zip(self.layout.around(values, index)) {
                    let wide = [row[0].into(), row[1].into(), row[2].into(), row[3].into()];
                    *sum += f64x4::simd_from(simd, wide).abs();
                }
            }
        }
        sums
    }
}
