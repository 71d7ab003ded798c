//! A level that changes, with all that must follow it.

use crate::{
    Error, Result, cancel,
    grid::{Cell, Rect},
    route::{Link, RouteMap, RouteOptions},
    sight::{Exposure, ExposureOptions, Sight, SightOptions},
    space::{Partition, PartitionOptions},
    terrain::{Clearance, Space, Terrain, Tile},
};

/// One of a [`World`]'s route maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RoutesId(usize);

/// A terrain that can be edited. After each edit its clearance, sight and route maps are right again
/// at once. Its regions, exposure and route indexes say that they are stale until rebuilt.
///
/// ```
/// use defilade::{Cell, Path, PathFinder, RouteOptions, Size, Terrain, World};
///
/// let mut world = World::new(Terrain::new(Size::new(40, 20)?));
/// let infantry = world.add_routes(&RouteOptions::default())?;
/// let (mut finder, mut path) = (PathFinder::new(), Path::new());
/// let _ = finder.find(world.routes(infantry), Cell::new(0, 5), Cell::new(39, 5), &mut path)?;
///
/// world.block([Cell::new(20, 0), Cell::new(21, 15)])?;
/// assert_eq!(world.routes(infantry).first_break(&path, 0), Some(20));
/// assert_eq!(world.clearance().at(Cell::new(18, 10)), 2.0);
/// # Ok::<(), defilade::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct World {
    terrain: Terrain,
    clearance: Clearance,
    routes: Vec<RouteMap>,
    sight: Option<Sight>,
    partition: Option<Partition>,
    exposure: Option<Exposure>,
}

impl World {
    /// Starts with the clearance for movement, and nothing else.
    pub fn new(terrain: Terrain) -> Self {
        let clearance = Clearance::new(terrain.walkable().clone(), terrain.cell_size());
        Self {
            terrain,
            clearance,
            routes: Vec::new(),
            sight: None,
            partition: None,
            exposure: None,
        }
    }

    /// Puts a building on every cell between two corners. Fails if one is outside the level.
    pub fn block(&mut self, corners: [Cell; 2]) -> Result<()> {
        let blocker_height = Tile::BUILDING.blocker_height;
        self.edit(corners, |_, tile| Tile { walkable: false, blocker_height, ..tile })
    }

    /// Clears every cell between two corners down to its ground, whose height and cost stay.
    /// Fails if one is outside the level.
    pub fn free(&mut self, corners: [Cell; 2]) -> Result<()> {
        self.edit(corners, |_, tile| Tile { walkable: true, blocker_height: 0.0, ..tile })
    }

    /// Replaces each tile between two corners by what `change` makes of it. Fails, and changes
    /// nothing, if a corner is outside the level or a number of a new tile is out of range.
    pub fn edit(
        &mut self,
        corners: [Cell; 2],
        mut change: impl FnMut(Cell, Tile) -> Tile,
    ) -> Result<()> {
        let _whole = cancel::hold();
        let rect = Rect::within(self.terrain.size(), corners)?;
        let mut changes = Vec::new();
        rect.cells().for_each(|cell| {
            let old = self.terrain.tile(cell).unwrap_or_default();
            let new = change(cell, old);
            changes.extend((new != old).then_some((cell, old, new)));
        });
        for (_, _, new) in &changes {
            new.check()?;
            self.sight.iter().try_for_each(|_| Sight::check_ground(new.ground_height))?;
        }
        if changes.is_empty() {
            return Ok(());
        }
        for &(cell, old, new) in &changes {
            self.terrain.set_tile(cell, new)?;
            if new.walkable != old.walkable {
                self.partition = None;
            }
            if (Tile { cost: old.cost, ..new }) != old {
                self.exposure = None;
            }
        }
        self.clearance.update(&self.terrain, Space::Move, corners)?;
        self.sight.iter_mut().try_for_each(|sight| sight.update(&self.terrain, corners))?;
        self.routes.iter_mut().try_for_each(|map| map.update(&self.terrain, corners))
    }

    /// The level as it is now.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The clearance for movement.
    pub fn clearance(&self) -> &Clearance {
        &self.clearance
    }

    /// Keeps a route map for one more kind of unit. Fails as [`RouteMap::new`] does.
    pub fn add_routes(&mut self, options: &RouteOptions) -> Result<RoutesId> {
        self.routes.push(RouteMap::new(&self.terrain, options)?);
        Ok(RoutesId(self.routes.len() - 1))
    }

    /// A route map.
    ///
    /// # Panics
    /// If the id is of another world, which has more maps. So do the methods below that take one.
    pub fn routes(&self, id: RoutesId) -> &RouteMap {
        &self.routes[id.0]
    }

    /// [`RouteMap::build_index`] for one of the maps.
    pub fn build_index(&mut self, id: RoutesId) -> Result<()> {
        self.routes[id.0].build_index()
    }

    /// [`RouteMap::set_index`] for one of the maps.
    pub fn set_index(&mut self, id: RoutesId, index: crate::RouteIndex) -> Result<()> {
        self.routes[id.0].set_index(index)
    }

    /// [`RouteMap::set_links`] for one of the maps.
    pub fn set_links(&mut self, id: RoutesId, links: &[Link]) -> Result<()> {
        self.routes[id.0].set_links(links)
    }

    /// Keeps a sight with these rules from now on. Fails as [`Sight::new`] does.
    pub fn build_sight(&mut self, options: &SightOptions) -> Result<&Sight> {
        let sight = Sight::new(&self.terrain, options)?;
        self.exposure = None;
        Ok(self.sight.insert(sight))
    }

    /// The sight. Fails with [`Error::Stale`] only if it was never built.
    pub fn sight(&self) -> Result<&Sight> {
        self.sight.as_ref().ok_or(Error::Stale { what: "sight", remedy: "build_sight" })
    }

    /// Finds the regions and chokes of the level as it is now. Fails if an option is out of range.
    pub fn build_partition(&mut self, options: &PartitionOptions) -> Result<&Partition> {
        Ok(self.partition.insert(Partition::new(&self.clearance, options)?))
    }

    /// The regions and chokes. Fails with [`Error::Stale`] if they were not built since the last
    /// edit that blocked or freed a cell.
    pub fn partition(&self) -> Result<&Partition> {
        self.partition
            .as_ref()
            .ok_or(Error::Stale { what: "map of regions", remedy: "build_partition" })
    }

    /// Counts the exposure of the level as it is now. Fails if there is no sight, or an option is
    /// out of range.
    pub fn build_exposure(&mut self, options: &ExposureOptions) -> Result<&Exposure> {
        let exposure = Exposure::new(self.sight()?, options)?;
        Ok(self.exposure.insert(exposure))
    }

    /// The exposure. Fails with [`Error::Stale`] if it was not built since the last edit of anything
    /// but costs.
    pub fn exposure(&self) -> Result<&Exposure> {
        self.exposure.as_ref().ok_or(Error::Stale { what: "exposure", remedy: "build_exposure" })
    }
}
