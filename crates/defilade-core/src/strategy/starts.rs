//! For each start: its main, its ramp, and the order in which to take the other bases.

use super::{Mover, Spot, StrategyMap, distance};
use crate::{
    Result,
    grid::Cell,
    route::{Field, FieldOptions, PathFinder, RouteMap},
};

/// A base as seen from a start.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expansion {
    /// Its place in [`StrategyMap::bases`].
    pub base: usize,
    /// By ground, in metres. Infinite for an island.
    pub distance: f32,
    /// Whether one of the map's own blockers has to go first.
    pub is_blocked: bool,
}

/// Where a player may begin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Start {
    /// As it was given.
    pub position: Spot,
    /// The place in [`StrategyMap::bases`] of the base that it stands on.
    pub main: Option<usize>,
    /// Every other base, the natural first: those that can be walked to by distance, then those behind blockers, then islands.
    pub expansions: Vec<Expansion>,
    /// The place in [`StrategyMap::ramps`] of the narrow way off its plateau.
    pub ramp: Option<usize>,
}

/// The distances from a start on one route map.
struct Reach<'a> {
    map: &'a RouteMap,
    field: Field,
}

impl<'a> Reach<'a> {
    fn new(map: &'a RouteMap, from: Cell, finder: &mut PathFinder) -> Result<Self> {
        let mut field = Field::new();
        if let Some(source) = map.snap(from) {
            finder.distances_from(map, &[source], &FieldOptions::default(), &mut field)?;
        }
        Ok(Self { map, field })
    }

    fn distance(&self, cell: Cell) -> Option<f32> {
        self.field.cost(self.map.snap(cell)?)
    }
}

impl StrategyMap {
    /// In the order that they were given.
    pub fn starts(&self) -> &[Start] {
        &self.starts
    }

    pub(super) fn find_starts(&self) -> Result<Vec<Start>> {
        let mut finder = PathFinder::new();
        let find = |&position: &Spot| {
            let cell = self.cell(position)?;
            let map = self.route_map(Mover::default())?;
            let now = Reach::new(&map, cell, &mut finder)?;
            let main = self.bases.iter().position(|base| base.hall.with(cell) == base.hall);
            let others = (0..self.bases.len()).filter(|&base| Some(base) != main);
            let mut expansions = Vec::from_iter(others.map(|base| {
                let distance = now.distance(self.bases[base].cell());
                Expansion { base, distance: distance.unwrap_or(f32::INFINITY), is_blocked: false }
            }));
            if expansions.iter().any(|expansion| expansion.distance.is_infinite()) {
                let bare = Reach::new(self.bare_route_map()?, cell, &mut finder)?;
                for expansion in
                    expansions.iter_mut().filter(|expansion| expansion.distance.is_infinite())
                {
                    if let Some(distance) = bare.distance(self.bases[expansion.base].cell()) {
                        (expansion.distance, expansion.is_blocked) = (distance, true);
                    }
                }
            }
            expansions.sort_by_key(|expansion| {
                let by_air = distance(position, self.bases[expansion.base].position);
                (
                    expansion.distance.is_infinite(),
                    expansion.is_blocked,
                    expansion.distance.to_bits(),
                    by_air.to_bits(),
                )
            });
            Ok(Start { position, main, expansions, ramp: self.main_ramp(cell, &now) })
        };
        self.level.starts.iter().map(find).collect()
    }

    /// Of the ramps that can be walked from the start's plateau, the nearest of those about as narrow as any.
    fn main_ramp(&self, start: Cell, reach: &Reach) -> Option<usize> {
        const AS_NARROW: f32 = 1.25;
        let plateau = self.plateau_at(start)?;
        let own =
            self.ramps().iter().enumerate().filter(|(_, ramp)| ramp.plateaus.contains(&plateau));
        let is_open = |ramp: &super::Ramp| {
            [ramp.top, ramp.bottom]
                .iter()
                .all(|&end| self.cell(end).is_ok_and(|cell| reach.field.cost(cell).is_some()))
        };
        let any_is_open = own.clone().any(|(_, ramp)| is_open(ramp));
        let usable = own.filter(|(_, ramp)| is_open(ramp) || !any_is_open);
        let least = usable.clone().map(|(_, ramp)| ramp.width).reduce(f32::min)?;
        let narrow = usable.filter(|(_, ramp)| ramp.width <= AS_NARROW * least);
        narrow
            .min_by_key(|(_, ramp)| distance(ramp.top, self.position(start)).to_bits())
            .map(|(place, _)| place)
    }
}
