//! A terrain as a filter leaves it: which cells are open, and what each costs.

use super::Filter;
use crate::{
    grid::{BitGrid, Cell},
    terrain::{DoorId, Markup, Terrain, Walls},
};

/// A filter, with the names of one level's areas looked up.
#[derive(Clone, Debug)]
pub(super) struct Access {
    pub filter: Filter,
    markup: Markup,
    /// For each area, if the filter prices any.
    area_costs: Vec<Option<f32>>,
    pub crouch_cost: f32,
}

impl Access {
    pub(super) fn new(terrain: &Terrain, filter: &Filter) -> Self {
        let mut area_costs =
            Vec::from_iter(terrain.areas().iter().map(|area| filter.area_cost(&area.name)));
        if area_costs.iter().all(Option::is_none) {
            area_costs.clear();
        }
        Self {
            filter: filter.clone(),
            markup: terrain.markup().clone(),
            area_costs,
            crouch_cost: filter.crouch_cost(),
        }
    }

    /// Whether a terrain has the areas, low passages and links that it was made for.
    pub(super) fn is_of(&self, terrain: &Terrain) -> bool {
        self.markup.is_shared_with(terrain.markup()) || self.markup == *terrain.markup()
    }

    #[inline]
    pub(super) fn is_open(&self, terrain: &Terrain, cell: Cell) -> bool {
        let is_barred =
            || terrain.doors_at(cell).any(|(id, door)| !self.filter.passes(id, door.state));
        terrain.walkable().get(cell)
            && self.area_cost(terrain, cell) != Some(f32::INFINITY)
            && (self.crouch_cost.is_finite() || !terrain.is_low(cell))
            && !(terrain.is_shut(cell) && is_barred())
    }

    pub(super) fn open_cells(&self, terrain: &Terrain) -> BitGrid {
        let mut open = match terrain.low_cells().filter(|_| self.crouch_cost.is_infinite()) {
            Some(low) => terrain.walkable().without(low),
            None => terrain.walkable().clone(),
        };
        if self.area_costs.contains(&Some(f32::INFINITY)) {
            let is_forbidden = |&cell: &Cell| self.area_cost(terrain, cell) == Some(f32::INFINITY);
            terrain.walkable().cells().filter(is_forbidden).for_each(|cell| open.set(cell, false));
        }
        for (id, door) in (0..).map(DoorId).zip(terrain.doors()) {
            if !self.filter.passes(id, door.state) {
                door.cells().iter().for_each(|&cell| open.set(cell, false));
            }
        }
        open
    }

    pub(super) fn walls<'a>(&self, terrain: &'a Terrain) -> &'a Walls {
        let low = terrain.markup().low.as_ref().filter(|_| self.crouch_cost.is_infinite());
        low.map_or(terrain.walls(), |low| &low.walls)
    }

    /// Whether any cell may cost other than 1.
    pub(super) fn has_costs(&self, terrain: &Terrain) -> bool {
        let is_priced = |cost: f32| cost.is_finite() && cost != 1.0;
        terrain.has_costs()
            || self.area_costs.iter().flatten().copied().any(is_priced)
            || (terrain.low_cells().is_some() && is_priced(self.crouch_cost))
    }

    /// It is finite, even on a cell that is not open.
    #[inline]
    pub(super) fn cost(&self, terrain: &Terrain, cell: Cell) -> f32 {
        let cost = self
            .area_cost(terrain, cell)
            .filter(|cost| cost.is_finite())
            .unwrap_or_else(|| terrain.cost(cell));
        match self.crouch_cost.is_finite() && terrain.is_low(cell) {
            true => (cost * self.crouch_cost).clamp(f32::MIN_POSITIVE, f32::MAX),
            false => cost,
        }
    }

    #[inline]
    fn area_cost(&self, terrain: &Terrain, cell: Cell) -> Option<f32> {
        if self.area_costs.is_empty() { None } else { self.area_costs[terrain.area_at(cell)?] }
    }
}
