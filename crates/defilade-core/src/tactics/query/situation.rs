//! What a query runs on.

use crate::{
    Error, Result,
    error::ensure,
    grid::{Cell, Layer},
    route::RouteMap,
    sight::{CoverSpot, Eye, Sight},
    space::Partition,
    terrain::{Clearance, Terrain},
};

/// The level, and the points and layers that a query names. It only borrows, so make one for each run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Situation<'a> {
    /// For heights.
    pub terrain: &'a Terrain,
    /// Of the unit that asks.
    pub map: &'a RouteMap,
    /// For what is seen, and for cover.
    pub sight: &'a Sight,
    /// Sets of cells by name, such as `self` and `threats`.
    pub points: &'a [(&'a str, &'a [Cell])],
    /// Layers by name. Default none.
    pub layers: &'a [(&'a str, &'a Layer)],
    /// For the measures `Clearance` and `Fits`. Default `None`.
    pub clearance: Option<&'a Clearance>,
    /// For the candidates `Region` and `NearChoke`. Default `None`.
    pub partition: Option<&'a Partition>,
    /// For the candidates `CoverSpots`. Default `None`.
    pub cover_spots: Option<&'a [CoverSpot]>,
    /// The true eyes of points that are not at their cell's centre. Default none.
    pub eyes: &'a [Eye],
    /// Cells that others have taken, and the metres round each in which there is no candidate. Default none.
    pub reserved: (&'a [Cell], f32),
}

impl<'a> Situation<'a> {
    /// With what every query needs.
    pub fn new(
        terrain: &'a Terrain,
        map: &'a RouteMap,
        sight: &'a Sight,
        points: &'a [(&'a str, &'a [Cell])],
    ) -> Self {
        Self {
            terrain,
            map,
            sight,
            points,
            layers: &[],
            clearance: None,
            partition: None,
            cover_spots: None,
            eyes: &[],
            reserved: (&[], 0.0),
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let sizes = [
            Some(self.terrain.size()),
            Some(self.sight.size()),
            self.clearance.map(Clearance::size),
            self.partition.map(|regions| regions.labels().size()),
        ];
        let is_one_level = sizes.into_iter().flatten().all(|size| size == self.map.size());
        ensure(is_one_level, "the parts of the situation are of levels of different sizes")
    }

    pub(super) fn eye(&self, point: Cell) -> Eye {
        self.eyes.iter().copied().find(|eye| eye.cell == point).unwrap_or(Eye::standing(point))
    }

    /// In cells. On several storeys the difference in height counts too, so the room upstairs is not at hand.
    #[inline(always)]
    pub(super) fn distance_squared(&self, a: Cell, b: Cell) -> i64 {
        self.map.storeys().gap_squared(a, b, self.map.cell_size())
    }

    #[inline(always)]
    pub(super) fn in_plan(&self, cell: Cell) -> Cell {
        self.map.storeys().plan_cell(cell)
    }

    /// At least one, and all on the level.
    pub(super) fn points(&self, name: &str) -> Result<&'a [Cell]> {
        let found = self.points.iter().find(|(known, cells)| *known == name && !cells.is_empty());
        let (_, cells) = found.ok_or_else(|| {
            missing(
                "points",
                name,
                self.points.iter().filter(|named| !named.1.is_empty()).map(|named| named.0),
            )
        })?;
        let checked = cells.iter().try_for_each(|&cell| self.map.size().require(cell));
        checked
            .map(|()| *cells)
            .map_err(|error| Error::Query(format!("in the points {name:?}, {error}")))
    }

    pub(super) fn layer(&self, name: &str) -> Result<&'a Layer> {
        let found = self.layers.iter().find(|(known, _)| *known == name);
        let (_, layer) =
            found.ok_or_else(|| missing("layer", name, self.layers.iter().map(|named| named.0)))?;
        layer.require_size(self.map.size()).map(|()| *layer)
    }
}

/// A part of the situation that only some queries need.
pub(super) fn given<T>(part: Option<T>, field: &str) -> Result<T> {
    part.ok_or_else(|| Error::Query(format!("this query needs `Situation::{field}`; set it")))
}

#[cold]
fn missing<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let known = Vec::from_iter(known.map(|name| format!("{name:?}"))).join(", ");
    let others = if known.is_empty() { String::new() } else { format!(", or use one of {known}") };
    Error::Query(format!("the query needs the {kind} {name:?}; give that{others}"))
}
