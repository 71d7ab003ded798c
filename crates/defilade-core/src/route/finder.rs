//! One thread's way to ask for routes.

use super::{
    Flood, Method, Outcome, Path, PathOptions, RouteMap, Search,
    any_angle::Puller,
    astar::{Bounds, Guide, Halt, Quest},
    both_ways::BothWays,
    corners::CornerLookup,
    costs::Weights,
    index::Lookup,
    jps::Jps,
    snap::Snapper,
    tiles::Corridor,
    weighted_flood::WeightedFlood,
};
use crate::{Result, grid::Cell, parallel};

const PAIRS_IN_JOB: usize = 16;
/// A wall inside an area can mislead a chain by a few tiles. That matters only on a short route, where a search with no
/// corridor is quick too. The tests' levels are small, and must have corridors.
const LEAST_AREAS_IN_CORRIDOR: usize = if cfg!(test) { 3 } else { 24 };
/// A unit that touches a wall fits on a cell this many cells beyond its own reach, at most.
pub(super) const ELBOW_ROOM: i32 = 2;

/// The scratch space of route queries. Make one for each thread; it serves any map, and allocates
/// nothing once warm.
///
/// ```
/// use defilade_core::{Cell, Outcome, Path, PathFinder, RouteMap, RouteOptions, Size, Terrain, Tile};
///
/// let mut terrain = Terrain::new(Size::new(9, 3)?);
/// terrain.set_tile(Cell::new(4, 1), Tile::BUILDING)?;
/// let map = RouteMap::new(&terrain, &RouteOptions::default())?;
///
/// let (mut finder, mut path) = (PathFinder::new(), Path::new());
/// assert_eq!(finder.find(&map, Cell::new(0, 1), Cell::new(8, 1), &mut path)?, Outcome::Found);
/// assert_eq!(path.length(), 6.0 + 2.0 * 2_f64.sqrt());
/// # Ok::<(), defilade_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct PathFinder {
    pub(super) search: Search,
    pub(super) flood: Flood,
    pub(super) weighted_flood: WeightedFlood,
    pub(super) both_ways: BothWays,
    jps: Jps,
    lookup: Lookup,
    corner_lookup: CornerLookup,
    corridor: Corridor,
    pub(super) puller: Puller,
    spare: Path,
    snapper: Snapper,
}

impl PathFinder {
    /// It takes memory as its searches need it.
    pub fn new() -> Self {
        Self::default()
    }

    /// As [`RouteMap::snap`], with no allocation once warm.
    pub fn snap(&mut self, map: &RouteMap, cell: Cell) -> Option<Cell> {
        self.snapper.snap(map, cell)
    }

    /// The cell where a unit on a walkable one fits, if that is but a step aside.
    pub fn standing_room(&mut self, map: &RouteMap, footing: Cell) -> Option<Cell> {
        let most = f64::from(map.unit_reach()) * std::f64::consts::SQRT_2 + f64::from(ELBOW_ROOM);
        self.snap(map, footing)
            .filter(|&cell| f64::from(map.storeys().distance(cell, footing)) <= most)
    }

    /// The cheapest path, by the fastest method that is right for the map. A start that is the goal
    /// gives a path of length 0. Fails, naming the nearest cell that would do, if the unit does not
    /// fit on an end.
    pub fn find(
        &mut self,
        map: &RouteMap,
        start: Cell,
        goal: Cell,
        path: &mut Path,
    ) -> Result<Outcome> {
        self.find_with(map, start, &[goal], &PathOptions::default(), path)
    }

    /// As [`PathFinder::find`], to the cheapest of several goals. Also fails if an option is out of
    /// range, or the method named cannot answer. On failure the path is empty.
    pub fn find_with(
        &mut self,
        map: &RouteMap,
        start: Cell,
        goals: &[Cell],
        options: &PathOptions,
        path: &mut Path,
    ) -> Result<Outcome> {
        path.clear();
        let method = map.method_for(options, goals.len())?;
        if method == Method::AStar {
            self.search.begin(map, start, goals, options)?;
            return Ok(self.search.advance(map, usize::MAX, path)?.unwrap_or(Outcome::NoPath));
        }
        if method == Method::AnyAngle && (options.costs.is_some() || !map.costs.is_uniform()) {
            let on_grid = options.clone().with_method(Method::AStar);
            let outcome = self.find_with(map, start, goals, &on_grid, path)?;
            if outcome != Outcome::NoPath {
                self.puller.pull(map, Some(&Weights::new(map, options.costs.as_ref())?), path);
            }
            return Ok(outcome);
        }
        self.search.targets.choose(map, start, goals, options)?;
        let Some(&first) = self.search.targets.cells.first() else { return Ok(Outcome::NoPath) };
        self.connect(map, method, [start, first], path)?;
        let mut other = std::mem::take(&mut self.spare);
        for number in 1..self.search.targets.cells.len() {
            let goal = self.search.targets.cells[number];
            let beeline = (map.storeys().distance_squared(goal, start) as f64).sqrt()
                * f64::from(map.cell_size);
            if beeline >= path.cost() && map.links.open().is_empty() && map.costs.is_uniform() {
                continue;
            }
            self.connect(map, method, [start, goal], &mut other)?;
            if other.cost() < path.cost() {
                std::mem::swap(path, &mut other);
            }
        }
        self.spare = other;
        Ok(self.search.targets.outcome())
    }

    /// The cost of the cheapest path, or `None` if there is none. With an index this is quicker than
    /// the path. Fails as [`PathFinder::find`] does.
    pub fn distance(&mut self, map: &RouteMap, start: Cell, goal: Cell) -> Result<Option<f64>> {
        map.require_free("start at", start)?;
        map.require_free("go to", goal)?;
        if map.method_for(&PathOptions::default(), 1)? == Method::Index
            && map.is_index_quicker([start, goal])
        {
            return Ok(self.lookup.distance(map, map.index()?, [start, goal]));
        }
        let mut path = std::mem::take(&mut self.spare);
        let outcome = self.find(map, start, goal, &mut path);
        self.spare = path;
        Ok((outcome? == Outcome::Found).then(|| self.spare.cost()))
    }

    /// The ends must be known to connect.
    fn connect(
        &mut self,
        map: &RouteMap,
        method: Method,
        ends: [Cell; 2],
        path: &mut Path,
    ) -> Result<()> {
        match method {
            Method::Index if map.is_index_quicker(ends) => {
                self.lookup.path(map, map.index()?, ends, path)
            }
            Method::Tiles => self.along_tiles(map, ends, path)?,
            Method::AnyAngle if self.corner_lookup.find(map, ends) => {
                self.puller.take_lines(map, &self.corner_lookup.corners, path)
            }
            Method::AnyAngle => {
                self.connect(map, map.method_for(&PathOptions::default(), 1)?, ends, path)?;
                self.puller.pull(map, None, path);
            }
            _ => assert!(self.jps.find(map, ends, None, path)?, "the components connect the ends"),
        }
        Ok(())
    }

    fn along_tiles(&mut self, map: &RouteMap, ends: [Cell; 2], path: &mut Path) -> Result<()> {
        let weights = Weights::new(map, None)?;
        let guide = Guide::new(map, &ends[1..], weights.least);
        // Tiles are cut from the sheets, so on several storeys a corridor would depend on the seams.
        let mut is_narrowed = !map.storeys().are_several();
        if is_narrowed {
            self.corridor.require_memory(map)?;
            is_narrowed = self.corridor.lay(map, ends, &guide) >= LEAST_AREAS_IN_CORRIDOR;
        }
        let corridor = is_narrowed.then_some(&self.corridor);
        // Jumps can miss a route that must keep to the corridor's edge. Steps cannot.
        let can_jump = Method::Jps.obstacle(map, &PathOptions::default()).is_none();
        if can_jump && self.jps.find(map, ends, corridor, path)? {
            return Ok(());
        }
        let mut quest = Quest::towards(map, weights, guide);
        let frontier = &mut self.search.frontier;
        quest.bounds = corridor.map_or(Bounds::Anywhere, Bounds::Corridor);
        frontier.restart(map)?;
        frontier.add_target(map, ends[1]);
        frontier.add_source(&quest, ends[0], 0.0);
        let is_found = matches!(frontier.advance(&quest, usize::MAX), Halt::Reached(_));
        assert!(is_found, "the chain of areas connects the ends");
        frontier.trace(&quest, ends[1], path);
        Ok(())
    }
}

impl RouteMap {
    /// Finds a path for each pair of start and goal, over threads, and returns what `keep` makes of
    /// each, in order. Fails as [`PathFinder::find_with`] does for the first pair that fails.
    pub fn find_each<T: Send>(
        &self,
        pairs: &[[Cell; 2]],
        options: &PathOptions,
        keep: impl Fn(Outcome, &Path) -> T + Sync,
    ) -> Result<Vec<T>> {
        self.method_for(options, 1)?;
        let mut results = Vec::from_iter(pairs.iter().map(|_| None));
        let scratch = || (PathFinder::new(), Path::new());
        parallel::share_chunks(
            &mut results,
            PAIRS_IN_JOB,
            scratch,
            |(finder, path), job, results| {
                for (result, &[start, goal]) in results.iter_mut().zip(&pairs[job * PAIRS_IN_JOB..])
                {
                    let outcome = finder.find_with(self, start, &[goal], options, path);
                    *result = Some(outcome.map(|outcome| keep(outcome, path)));
                }
            },
        );
        results.into_iter().flatten().collect()
    }
}
