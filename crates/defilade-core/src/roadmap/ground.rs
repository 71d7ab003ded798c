//! Straight walkable lines. For a point they are the lines of sight over the free cells, so one view finds
//! them all. For a larger unit each line in that view must still be confirmed.

use crate::{
    Error, Result,
    error::ensure,
    grid::{BitGrid, Cell, Rect},
    route::RouteMap,
    sight::{Sight, SightOptions, View, ViewOptions},
    terrain::{Terrain, Tile, Unit},
};

#[derive(Clone, Debug)]
pub(super) struct Ground {
    /// With cells of 1 m, and a building wherever the unit does not fit.
    terrain: Terrain,
    sight: Sight,
    /// Those of the route map.
    walkable: BitGrid,
    unit: Unit,
    cell_size: f32,
}

impl Ground {
    pub(super) fn new(map: &RouteMap) -> Result<Self> {
        check(map)?;
        if map.free_cells().cells().next().is_none() {
            return Err(Error::Roadmap(match map.widest_radius() {
                None => "the level has no walkable cell, so it can have no roadmap".to_owned(),
                Some(radius) => format!(
                    "the unit fits nowhere on this level; the widest place takes a radius of about {radius:.1} m"
                ),
            }));
        }
        let terrain = Terrain::from_walkable(map.free_cells().clone());
        Ok(Self {
            sight: Sight::new(&terrain, &SightOptions::default())?,
            terrain,
            walkable: map.walkable().clone(),
            unit: map.unit(),
            cell_size: map.cell_size(),
        })
    }

    /// Returns the cells where lines may have changed.
    pub(super) fn update(&mut self, map: &RouteMap) -> Result<Option<Rect>> {
        check(map)?;
        let is_same = (map.size(), map.unit(), map.cell_size())
            == (self.walkable.size(), self.unit, self.cell_size);
        ensure(is_same, "the roadmap is of another level or unit; build one for this map")?;
        let Some(edited) = self.walkable.difference_bounds(map.walkable()) else { return Ok(None) };
        let refitted = self.terrain.walkable().difference_bounds(map.free_cells());
        let changed =
            refitted.into_iter().fold(edited.grown(map.unit_reach() + 1, map.size()), Rect::union);
        for cell in changed.cells() {
            self.terrain.set_tile(
                cell,
                if map.free_cells().get(cell) { Tile::GROUND } else { Tile::BUILDING },
            )?;
        }
        self.sight.update(&self.terrain, [changed.first, changed.last])?;
        self.walkable.clone_from(map.walkable());
        Ok(Some(changed))
    }

    /// The view from a free cell, as far as a number of cells.
    #[inline]
    pub(super) fn look(&self, from: Cell, reach: i32, view: &mut View) {
        let options = ViewOptions { range: reach as f32, ..ViewOptions::default() };
        self.sight.view(from, &options, view).expect("the cell is free");
    }

    #[inline]
    pub(super) fn is_point(&self) -> bool {
        self.unit == Unit::default()
    }

    /// Whether a line to a cell in view is walkable. A step of the grid always is.
    #[inline]
    pub(super) fn confirms(&self, map: &RouteMap, from: Cell, to: Cell) -> bool {
        self.is_point() || from.distance_squared(to) <= 2 || map.is_clear(from, to)
    }

    #[inline]
    pub(super) fn is_walkable(&self, map: &RouteMap, a: Cell, b: Cell) -> bool {
        let free = self.terrain.walkable();
        let is_over_seam = || map.storeys().are_several() && map.is_clear(a, b);
        free.get(a) && free.get(b) && (self.is_in_sheet(map, a, b) || is_over_seam())
    }

    /// The same for two free cells, by a line that crosses no seam.
    #[inline]
    pub(super) fn is_in_sheet(&self, map: &RouteMap, a: Cell, b: Cell) -> bool {
        map.storeys().storey(a) == map.storeys().storey(b)
            && self.sight.is_in_line(a.into(), b.into())
            && self.confirms(map, a, b)
    }
}

fn check(map: &RouteMap) -> Result<()> {
    match map.is_joined_by_sides() {
        true => Ok(()),
        false => Err(Error::Roadmap("a roadmap takes no links, and no unit that squeezes between corners; use a route map with neither, such as one whose filter avoids links".to_owned())),
    }
}
