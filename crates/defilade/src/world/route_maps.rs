//! A route map for each kind of unit, with its index and its roadmap.
//!
//! The index and `jps` may choose different paths of one length. So that no answer depends on timing, a map
//! has an index exactly when one that suits it was in the file or was handed over by a call of the user's.

use super::{Stage, World, parts::Part};
use defilade_core::{
    Result,
    grid::Cell,
    roadmap::{Roadmap, RoadmapInputs, RoadmapOptions},
    route::{CornerIndex, Link, MoveRule, RouteIndex, RouteMap, RouteOptions, Traveller},
    terrain::Terrain,
};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Maps that were built on demand are kept for so many sizes of unit, and so many in all. The one longest unused makes room.
const MOST_UNITS: usize = 16;
const MOST_MAPS: usize = 64;

/// One of the route maps that a [`World`] was told to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RoutesId(usize);

#[derive(Clone, Debug)]
struct Entry {
    options: RouteOptions,
    map: Arc<RouteMap>,
    roadmap: Part<Roadmap>,
}

#[derive(Debug, Default)]
pub(super) struct RouteMaps {
    moves: MoveRule,
    kept: Vec<Entry>,
    /// The last used is last.
    on_demand: Mutex<Vec<Entry>>,
    /// Each with the options that it was built for, unless it is from a file.
    indexes: Vec<(Option<RouteOptions>, RouteIndex)>,
    corner_indexes: Vec<(RouteOptions, CornerIndex)>,
}

impl Clone for RouteMaps {
    fn clone(&self) -> Self {
        Self {
            moves: self.moves,
            kept: self.kept.clone(),
            on_demand: Mutex::new(self.lock().clone()),
            indexes: self.indexes.clone(),
            corner_indexes: self.corner_indexes.clone(),
        }
    }
}

impl RouteMaps {
    pub fn add_stored_indexes(&mut self, indexes: Vec<RouteIndex>) {
        self.indexes.extend(indexes.into_iter().map(|index| (None, index)));
    }

    pub fn repair(&mut self, terrain: &Terrain, corners: [Cell; 2]) -> Result<()> {
        self.change_each(|entry| {
            entry.roadmap.forget();
            Arc::make_mut(&mut entry.map).update(terrain, corners)
        })
    }

    pub fn forget_roadmaps(&mut self) {
        self.entries_mut().for_each(|entry| entry.roadmap.forget());
    }

    fn add_index(&mut self, options: RouteOptions, index: RouteIndex) {
        self.indexes.retain(|(other, _)| other.as_ref() != Some(&options));
        self.indexes.push((Some(options), index));
        self.offer_indexes();
    }

    fn add_corner_index(&mut self, new: (RouteOptions, CornerIndex)) {
        self.entries_mut().for_each(|entry| entry.take_corner_index(std::slice::from_ref(&new)));
        self.corner_indexes.retain(|(options, _)| *options != new.0);
        self.corner_indexes.push(new);
    }

    fn change_each(&mut self, change: impl FnMut(&mut Entry) -> Result<()>) -> Result<()> {
        self.entries_mut().try_for_each(change)?;
        self.offer_indexes();
        Ok(())
    }

    fn offer_indexes(&mut self) {
        let indexes = std::mem::take(&mut self.indexes);
        self.entries_mut().for_each(|entry| entry.take_an_index(&indexes));
        self.indexes = indexes;
    }

    fn entries_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        let on_demand = self.on_demand.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.kept.iter_mut().chain(on_demand)
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Entry>> {
        self.on_demand.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn new_entry(&self, world: &World, options: RouteOptions) -> Result<Entry> {
        let map = Arc::new(world.run(Stage::Routes, |_| RouteMap::new(world.terrain(), &options))?);
        let mut entry = Entry { options, map, roadmap: Part::default() };
        entry.take_an_index(&self.indexes);
        entry.take_corner_index(&self.corner_indexes);
        // In a file of version 1, a disc's index is of the cells on whose centre it fits.
        let is_for_centres = |(options, index): &(Option<RouteOptions>, RouteIndex)| {
            options.is_none() && index.free_cells() == entry.map.centred_cells()
        };
        if entry.map.links().is_empty() && self.indexes.iter().any(is_for_centres) {
            Arc::make_mut(&mut entry.map).build_index()?;
        }
        Ok(entry)
    }
}

fn make_room(entries: &mut Vec<Entry>) {
    let mut units = Vec::new();
    let newest = entries.iter().rev().take(MOST_MAPS).take_while(|Entry { options, .. }| {
        units.extend((!units.contains(&options.unit)).then_some(options.unit));
        units.len() <= MOST_UNITS
    });
    let count = newest.count();
    entries.drain(..entries.len() - count);
}

impl Entry {
    fn take_corner_index(&mut self, indexes: &[(RouteOptions, CornerIndex)]) {
        if let Some((_, index)) = indexes.iter().find(|(options, _)| *options == self.options) {
            // It fails only if an edit has dealt the storeys again, and then paths go without it.
            let _ = Arc::make_mut(&mut self.map).set_corner_index(index.clone());
        }
    }

    fn take_an_index(&mut self, indexes: &[(Option<RouteOptions>, RouteIndex)]) {
        let suits = |index: &&RouteIndex| index.suits(&self.map);
        if self.map.index().is_err()
            && let Some(index) = indexes.iter().map(|(_, index)| index).find(suits)
        {
            Arc::make_mut(&mut self.map).set_index(index.clone()).expect("the index suits the map");
        }
    }
}

impl World {
    /// The route map of a unit as it is now, for searches and fields in cells. Drop it before an edit, which
    /// would otherwise have to copy it.
    ///
    /// Maps are built on demand, and kept for the last 16 sizes of unit.
    pub fn route_map(&self, unit: impl Into<Traveller>) -> Result<Arc<RouteMap>> {
        self.route_map_by(&unit.into(), self.moves())
    }

    pub(super) fn route_map_by(
        &self,
        traveller: &Traveller,
        moves: MoveRule,
    ) -> Result<Arc<RouteMap>> {
        self.with_entry(traveller, moves, |entry| entry.map.clone())
    }

    /// The default waypoint graph of a unit, to search with [`World::route_map`]. Fails as [`Roadmap::new`]
    /// does, so on a level with links it needs a [filter that avoids them](crate::Filter::avoiding_links).
    pub fn roadmap(&self, unit: impl Into<Traveller>) -> Result<Arc<Roadmap>> {
        let Entry { map, roadmap, .. } =
            self.with_entry(&unit.into(), self.moves(), Entry::clone)?;
        let build = || {
            let inputs = RoadmapInputs::default()
                .with_partition(Some(self.partition()?))
                .with_cover_spots(self.cover_spots()?);
            self.run(Stage::Roadmap, |_| Roadmap::new(&map, &inputs, &RoadmapOptions::default()))
        };
        roadmap.get_or_build(build).cloned()
    }

    /// Which steps every path may take from now on. The default is [`MoveRule::Eight`].
    pub fn set_moves(&mut self, moves: MoveRule) {
        self.route_maps.moves = moves;
    }

    pub(super) fn moves(&self) -> MoveRule {
        self.route_maps.moves
    }

    /// Builds the route index of a unit, which speeds up its paths until an edit changes where it fits. That
    /// can take seconds; [`World::adopt_indexes`] lets another thread do it.
    pub fn build_index_for(&mut self, unit: impl Into<Traveller>) -> Result<()> {
        let Entry { options, map, .. } =
            self.with_entry(&unit.into(), self.moves(), Entry::clone)?;
        if map.index().is_err() {
            let index = RouteIndex::new(&map)?;
            drop(map);
            self.route_maps.add_index(options, index);
        }
        Ok(())
    }

    /// Builds the [`CornerIndex`] of a unit, which makes its any-angle paths quick and the shortest. That can take
    /// seconds; [`World::adopt_indexes`] lets another thread do it. Fails as [`CornerIndex::new`] does.
    pub fn build_corner_index_for(&mut self, unit: impl Into<Traveller>) -> Result<()> {
        let Entry { options, map, .. } =
            self.with_entry(&unit.into(), self.moves(), Entry::clone)?;
        let index = match map.corner_index().filter(|_| map.is_corner_index_fresh()) {
            Some(fresh) => fresh.clone(),
            None => CornerIndex::new(&map)?,
        };
        drop(map);
        self.route_maps.add_corner_index((options, index));
        Ok(())
    }

    /// Takes the indexes that a clone has built. One that an edit has since outdated is not used, unless
    /// the edit is undone.
    pub fn adopt_indexes(&mut self, clone: &Self) {
        for index in &clone.route_maps.corner_indexes {
            self.route_maps.add_corner_index(index.clone());
        }
        for (options, index) in &clone.route_maps.indexes {
            if let Some(options) = options {
                self.route_maps.add_index(options.clone(), index.clone());
            }
        }
    }

    /// Keeps a route map with its own rule of moves and its own links. Fails as [`RouteMap::new`] does.
    pub fn add_routes(&mut self, options: &RouteOptions) -> Result<RoutesId> {
        let entry = self.route_maps.new_entry(self, options.clone())?;
        self.route_maps.kept.push(entry);
        Ok(RoutesId(self.route_maps.kept.len() - 1))
    }

    /// A route map that is kept.
    ///
    /// # Panics
    /// If the id is of another world, which has more maps. So do the methods below that take one.
    pub fn routes(&self, id: RoutesId) -> &RouteMap {
        &self.route_maps.kept[id.0].map
    }

    /// [`RouteMap::build_index`] for a map that is kept.
    pub fn build_index(&mut self, id: RoutesId) -> Result<()> {
        match self.routes(id).index() {
            Ok(_) => Ok(()),
            Err(_) => self.set_index(id, RouteIndex::new(self.routes(id))?),
        }
    }

    /// [`RouteMap::set_index`] for a map that is kept.
    pub fn set_index(&mut self, id: RoutesId, index: RouteIndex) -> Result<()> {
        let entry = &mut self.route_maps.kept[id.0];
        Arc::make_mut(&mut entry.map).set_index(index.clone())?;
        let options = entry.options.clone();
        self.route_maps.add_index(options, index);
        Ok(())
    }

    /// [`RouteMap::set_links`] for a map that is kept.
    pub fn set_links(&mut self, id: RoutesId, links: &[Link]) -> Result<()> {
        let entry = &mut self.route_maps.kept[id.0];
        Arc::make_mut(&mut entry.map).set_links(links)?;
        entry.options.links = links.to_vec();
        entry.roadmap.forget();
        Ok(())
    }

    fn with_entry<T>(
        &self,
        Traveller { unit, filter, .. }: &Traveller,
        moves: MoveRule,
        read: impl FnOnce(&Entry) -> T,
    ) -> Result<T> {
        let maps = &self.route_maps;
        let links = &self.options.traffic.links;
        let is_wanted = |Entry { options, .. }: &Entry| {
            options.unit == *unit
                && options.moves == moves
                && options.filter == *filter
                && options.links == *links
        };
        if let Some(entry) = maps.kept.iter().find(|entry| is_wanted(entry)) {
            return Ok(read(entry));
        }
        let mut entries = maps.lock();
        if !entries.iter().any(is_wanted) {
            // Unlocked meanwhile, so that other units need not wait.
            drop(entries);
            let options = RouteOptions::default()
                .with_unit(*unit)
                .with_moves(moves)
                .with_links(links.clone())
                .with_filter(filter.clone());
            let entry = maps.new_entry(self, options)?;
            entries = maps.lock();
            if !entries.iter().any(is_wanted) {
                entries.push(entry);
                make_room(&mut entries);
            }
        }
        let place = entries.iter().position(is_wanted).expect("it was there, or has been added");
        entries[place..].rotate_left(1);
        Ok(read(entries.last().expect("it has moved to the end")))
    }
}
