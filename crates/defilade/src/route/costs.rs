//! What a metre costs on each cell: the terrain's own cost, plus a caller's layer.

use super::moves::Layout;
use crate::{
    Result,
    error::{check_not_negative, ensure},
    grid::{Cell, Layer, Rect, Size},
    terrain::Terrain,
};
use std::sync::Arc;

/// An extra cost for each metre on each cell: danger, being seen, or distance from walls.
///
/// It is checked once, here, so that no query has to. Clones share their values.
#[derive(Clone, Debug, PartialEq)]
pub struct CostLayer {
    layout: Layout,
    values: Arc<Vec<f32>>,
    least: f32,
}

impl CostLayer {
    /// Each value times `weight`. Fails if the weight or a cost is negative or not finite.
    pub fn new<T: Copy + Into<f64>>(layer: &Layer<T>, weight: f32) -> Result<Self> {
        check_not_negative("the weight of the costs", weight)?;
        let layout = Layout::new(layer.size());
        let (mut values, mut least) = (vec![0.0; layout.len()], f32::INFINITY);
        for (y, row) in (0..).zip(layer.rows()) {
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
        Ok(Self { layout, values: Arc::new(values), least })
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
    pub(super) fn new(terrain: &Terrain) -> Self {
        if !terrain.has_costs() {
            return Self::default();
        }
        let mut costs = Self(vec![1.0; Layout::new(terrain.size()).len()]);
        costs.update(terrain, Rect::whole(terrain.size()));
        costs
    }

    pub(super) fn update(&mut self, terrain: &Terrain, edit: Rect) {
        if let (false, layout) = (self.is_uniform(), Layout::new(terrain.size())) {
            edit.cells().for_each(|cell| self.0[layout.index(cell)] = terrain.cost(cell));
        }
    }

    pub(super) fn is_uniform(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn values(&self) -> &[f32] {
        &self.0
    }
}

/// Both costs together, for one search. A step costs its length times the mean of its two cells.
#[derive(Clone, Copy)]
pub(super) struct Weights<'a> {
    layout: Layout,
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
            ground: map.costs.values(),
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
        let of =
            |values: &[f32], otherwise| values.get(index).map_or(otherwise, |&cost| cost.into());
        of(self.ground, 1.0) + of(self.extra, 0.0)
    }

    #[inline(always)]
    pub(super) fn around(&self, index: usize) -> [f64; 8] {
        let ground =
            if self.ground.is_empty() { [1.0; 8] } else { self.layout.around(self.ground, index) };
        let extra =
            if self.extra.is_empty() { [0.0; 8] } else { self.layout.around(self.extra, index) };
        let mut sums = [0.0; 8];
        for direction in 0..8 {
            sums[direction] = f64::from(ground[direction]) + f64::from(extra[direction]);
        }
        sums
    }
}
