//! Straight walkable lines. For a point they are the lines of sight over the free cells, so one view finds
//! them all. For a larger unit each line in that view must still be confirmed.

use crate::{
    Error, Result,
    grid::{Cell, Rect, Size},
    route::RouteMap,
    sight::{Sight, SightOptions, View, ViewOptions},
    terrain::{Terrain, Tile},
};

#[derive(Clone, Debug)]
pub(super) struct Ground {
    /// With cells of 1 m, and a building wherever the unit does not fit.
    terrain: Terrain,
    sight: Sight,
    is_point: bool,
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
            is_point: map.is_for_a_point(),
        })
    }

    pub(super) fn update(&mut self, map: &RouteMap, changed: Rect) -> Result<()> {
        check(map)?;
        for cell in changed.cells() {
            self.terrain.set_tile(
                cell,
                if map.free_cells().get(cell) { Tile::GROUND } else { Tile::BUILDING },
            )?;
        }
        self.sight.update(&self.terrain, [changed.first, changed.last])
    }

    pub(super) fn size(&self) -> Size {
        self.terrain.size()
    }

    /// The view from a free cell, as far as a number of cells.
    #[inline]
    pub(super) fn look(&self, from: Cell, reach: i32, view: &mut View) {
        let options = ViewOptions { range: reach as f32, ..ViewOptions::default() };
        self.sight.view(from, &options, view).expect("the cell is free");
    }

    #[inline]
    pub(super) fn is_point(&self) -> bool {
        self.is_point
    }

    /// Whether a line to a cell in view is walkable. A step of the grid always is.
    #[inline]
    pub(super) fn confirms(&self, map: &RouteMap, from: Cell, to: Cell) -> bool {
        self.is_point || from.distance_squared(to) <= 2 || map.is_clear(from, to)
    }

    #[inline]
    pub(super) fn is_walkable(&self, map: &RouteMap, a: Cell, b: Cell) -> bool {
        let free = self.terrain.walkable();
        free.get(a)
            && free.get(b)
            && self.sight.is_in_line(a.into(), b.into())
            && self.confirms(map, a, b)
    }
}

fn check(map: &RouteMap) -> Result<()> {
    match map.is_joined_by_sides() {
        true => Ok(()),
        false => Err(Error::Roadmap("a roadmap takes no links, and no unit that squeezes between corners; use a route map with neither".to_owned())),
    }
}
