//! What a level says of its floors beyond the tiles: named areas and low passages, with its links beside them.

use super::{Link, Terrain, Tile, WallFoot, Walls, walls::check_feet};
use crate::{
    Result,
    error::{check_range, ensure},
    grid::{BitGrid, Cell, Layer},
    memory,
};
use std::sync::Arc;

/// In metres. A floor in a nearby column is the same one if it is within this height.
const SAME_FLOOR: f32 = 1.0;

/// Floors that a [`Filter`](crate::Filter) can price or forbid by name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedArea {
    /// Letter case does not matter.
    pub name: String,
    /// What a metre on it costs, where plain ground costs 1.
    pub cost: f32,
}

impl NamedArea {
    /// The name by which a filter prices the [low passages](Terrain::low_cells).
    pub const CROUCH: &str = "crouch";

    /// The cost must be finite and above 0.
    pub fn new(name: impl Into<String>, cost: f32) -> Self {
        Self { name: name.into(), cost }
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct Areas {
    list: Vec<NamedArea>,
    labels: Layer<u16>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct LowPassages {
    cells: BitGrid,
    /// As a unit that stands meets them.
    pub walls: Walls,
}

/// Only a bake changes it, so clones share it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Markup {
    pub links: Option<Arc<[Link]>>,
    pub areas: Option<Arc<Areas>>,
    pub low: Option<Arc<LowPassages>>,
}

impl Markup {
    pub(crate) fn is_shared_with(&self, other: &Self) -> bool {
        fn address<T: ?Sized>(part: &Option<Arc<T>>) -> Option<*const ()> {
            part.as_ref().map(|part| Arc::as_ptr(part).cast())
        }
        let addresses = |all: &Self| [address(&all.links), address(&all.areas), address(&all.low)];
        addresses(self) == addresses(other)
    }
}

impl Terrain {
    pub(crate) fn markup(&self) -> &Markup {
        &self.markup
    }

    /// The level's named areas.
    pub fn areas(&self) -> &[NamedArea] {
        self.markup.areas.as_ref().map_or(&[], |areas| &areas.list)
    }

    /// The place in [`Terrain::areas`] of the one that a cell is in.
    #[inline]
    pub fn area_at(&self, cell: Cell) -> Option<usize> {
        usize::from(self.area_labels()?.get(cell)?).checked_sub(1)
    }

    /// For each cell, one more than [`Terrain::area_at`], or 0. `None` if the level has no areas.
    #[inline]
    pub fn area_labels(&self) -> Option<&Layer<u16>> {
        self.markup.areas.as_ref().map(|areas| &areas.labels)
    }

    /// Takes what [`Terrain::areas`] and [`Terrain::area_labels`] gave. The tiles keep their costs. Fails if a cost is
    /// out of range, or the labels are of another level.
    pub fn set_areas(&mut self, list: Vec<NamedArea>, labels: Layer<u16>) -> Result<()> {
        let fits = labels.size() == self.size() && usize::from(labels.min_max().1) <= list.len();
        ensure(fits, "the areas do not fit their level")?;
        list.iter().try_for_each(|area| Tile::GROUND.with_cost(area.cost).check())?;
        self.markup.areas = (!list.is_empty()).then(|| Arc::new(Areas { list, labels }));
        Ok(())
    }

    /// Lays areas over those that it has, and gives their cells their costs. `draw` lists the cells of each.
    pub(crate) fn add_areas<Plan>(
        &mut self,
        plans: impl IntoIterator<Item = (NamedArea, Plan)>,
        mut draw: impl FnMut(&Self, Plan, &mut Vec<Cell>) -> Result<()>,
    ) -> Result<()> {
        let mut plans = plans.into_iter().peekable();
        if plans.peek().is_none() {
            return Ok(());
        }
        memory::require_for_cells("the areas", self.size(), 6)?;
        let mut list = self.areas().to_vec();
        let mut labels =
            self.area_labels().map_or_else(|| Layer::filled(self.size(), 0), Layer::clone);
        let mut cells = Vec::new();
        for (area, plan) in plans {
            Tile::GROUND.with_cost(area.cost).check()?;
            let place = list.iter().position(|known| *known == area).unwrap_or(list.len());
            check_range("the number of areas", place as f32 + 1.0, ..=65_535.0, "at most 65535")?;
            cells.clear();
            draw(self, plan, &mut cells)?;
            for &cell in &cells {
                labels[cell] = place as u16 + 1;
                self.costs.set(cell, area.cost);
            }
            list.extend((place == list.len()).then_some(area));
        }
        self.set_areas(list, labels)
    }

    /// The walkable cells that only a unit that crouches has headroom on, if the level was baked for
    /// [one](crate::Agent::crouch). They are no part of the [play area](Terrain::play_area).
    #[inline]
    pub fn low_cells(&self) -> Option<&BitGrid> {
        self.markup.low.as_ref().map(|low| &low.cells)
    }

    /// Whether a cell is one of the [`Terrain::low_cells`].
    #[inline]
    pub fn is_low(&self, cell: Cell) -> bool {
        self.low_cells().is_some_and(|cells| cells.get(cell))
    }

    /// Whether a unit of some radius in metres has to crouch on a cell, since a low passage is over a part of it.
    pub fn needs_crouch(&self, cell: Cell, radius: f32) -> bool {
        let Some(low) = self.low_cells() else { return false };
        let centre = self.storeys.plan_cell(cell);
        let radius = radius / self.cell_size;
        let reach = (radius - 0.5).ceil() as i32;
        let is_under_body = |&(dx, dy): &(i32, i32)| {
            let [x, y] = [dx, dy].map(|away| (away.abs() as f32 - 0.5).max(0.0));
            x * x + y * y <= radius * radius
        };
        let ground = self.ground_height(cell).unwrap_or(0.0);
        let offsets = (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| (dx, dy)));
        offsets
            .filter(is_under_body)
            .flat_map(|(dx, dy)| self.storeys.column(centre.offset(dx, dy)))
            .any(|other| {
                low.get(other) && (self.ground_heights.get(other) - ground).abs() < SAME_FLOOR
            })
    }

    /// With low passages, the [walls](Terrain::wall_feet) as a unit that stands meets them.
    pub fn standing_wall_feet(&self) -> Option<&[WallFoot]> {
        let walls = &self.markup.low.as_ref()?.walls;
        walls.are_known().then(|| walls.feet())
    }

    /// Takes what [`Terrain::low_cells`] and [`Terrain::standing_wall_feet`] gave. Fails if they are of another level.
    pub fn set_low_cells(&mut self, cells: BitGrid, feet: Option<Vec<WallFoot>>) -> Result<()> {
        ensure(cells.size() == self.size(), "the low passages do not fit their level")?;
        feet.iter().try_for_each(|feet| check_feet(feet, self.size()))?;
        self.take_low_cells(
            cells,
            feet.map_or_else(Walls::default, |feet| Walls::found_by(|| feet)),
        );
        Ok(())
    }

    pub(crate) fn take_low_cells(&mut self, cells: BitGrid, walls: Walls) {
        self.markup.low = Some(Arc::new(LowPassages { cells, walls }));
    }
}
