//! An A* search that can be spread over frames.

use super::{
    Method, Outcome, Path, PathOptions, RouteMap,
    astar::{Frontier, Guide, Halt, Quest},
    costs::Weights,
    goals::{Targets, squared_to_nearest},
    ticks::STRAIGHT,
};
use crate::{Error, Result, error::ensure, grid::Cell};
use std::sync::Arc;

/// An A* search in slices, for a frame budget. It gives the same path as one that is not sliced.
///
/// ```
/// use defilade_core::{Cell, Path, PathOptions, RouteMap, RouteOptions, Search, Size, Terrain};
///
/// let map = RouteMap::new(&Terrain::new(Size::new(500, 20)?), &RouteOptions::default())?;
/// let (mut search, mut path) = (Search::new(), Path::new());
/// search.begin(&map, Cell::new(0, 0), &[Cell::new(499, 0)], &PathOptions::default())?;
/// while search.advance(&map, 100, &mut path)?.is_none() {
///     // the rest of the frame
/// }
/// assert_eq!(path.length(), 499.0);
/// # Ok::<(), defilade_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Search {
    pub(super) frontier: Frontier,
    pub(super) targets: Targets,
    start: Cell,
    goals: Vec<Cell>,
    options: PathOptions,
    /// The map's revision when the search began, and its guide; `None` if none is under way.
    running: Option<(Arc<()>, Guide)>,
}

impl Search {
    /// It takes its memory, up to 13 bytes a cell, as searches reach the cells.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets out for the cheapest of the goals, and drops any search that was under way.
    /// Fails as [`PathFinder::find_with`](super::PathFinder::find_with) does, or if the options
    /// name a method other than A*.
    pub fn begin(
        &mut self,
        map: &RouteMap,
        start: Cell,
        goals: &[Cell],
        options: &PathOptions,
    ) -> Result<()> {
        self.running = None;
        if !matches!(options.method, Method::Auto | Method::AStar) {
            return Err(Error::Unsupported {
                method: options.method.name(),
                request: "a search in slices",
            });
        }
        Method::AStar.check(map, options)?;
        (self.start, self.options) = (start, options.clone());
        goals.clone_into(&mut self.goals);
        self.set_out(map)
    }

    fn set_out(&mut self, map: &RouteMap) -> Result<()> {
        self.running = None;
        self.targets.choose(map, self.start, &self.goals, &self.options)?;
        let weights = Weights::new(map, self.options.costs.as_ref())?;
        self.frontier.restart(map)?;
        let mut guide = Guide::blind();
        if !self.targets.cells.is_empty() {
            guide = Guide::new(map, &self.targets.cells, weights.least);
            self.targets.cells.iter().for_each(|&cell| self.frontier.add_target(map, cell));
            self.frontier.add_source(&quest(map, &self.options, guide)?, self.start, 0.0);
        }
        self.running = Some((map.revision.clone(), guide));
        Ok(())
    }

    /// Settles at most so many more cells, at some tens of nanoseconds each. `None` means that the
    /// search goes on, and the path is as it was. If an edit has changed the routes, it starts over.
    ///
    /// Fails if no search is under way, or an edit has blocked its start or a goal.
    pub fn advance(
        &mut self,
        map: &RouteMap,
        most_cells: usize,
        path: &mut Path,
    ) -> Result<Option<Outcome>> {
        ensure(self.running.is_some(), "no search is under way; call `begin` first")?;
        if self.running.as_ref().is_some_and(|(revision, _)| !Arc::ptr_eq(revision, &map.revision))
        {
            self.set_out(map)?;
        }
        // Taken meanwhile, since a search that is cancelled cannot go on.
        let running = self.running.take();
        let guide = running.as_ref().map_or(Guide::blind(), |(_, guide)| *guide);
        let quest = quest(map, &self.options, guide)?;
        let end = match self.frontier.advance(&quest, most_cells) {
            Halt::Paused => {
                self.running = running;
                return Ok(None);
            }
            Halt::Reached(cell) => Some((cell, self.targets.outcome())),
            Halt::Exhausted if self.options.closest => {
                self.closest(map).map(|cell| (cell, Outcome::Closest))
            }
            Halt::Exhausted => None,
        };
        match end {
            Some((cell, _)) => self.frontier.trace(&quest, cell, path),
            None => path.clear(),
        }
        self.options.costs = None;
        Ok(Some(end.map_or(Outcome::NoPath, |(_, outcome)| outcome)))
    }

    /// Of the cells within the cost limit, the nearest to a goal, and then the cheapest.
    fn closest(&self, map: &RouteMap) -> Option<Cell> {
        let reached =
            self.frontier.reached().map(|(index, cost, _)| (map.moves.layout.cell(index), cost));
        let ranked = reached
            .map(|(cell, cost)| (squared_to_nearest(map, cell, &self.goals), cost.to_bits(), cell));
        ranked.min().map(|(_, _, cell)| cell)
    }
}

fn quest<'a>(map: &'a RouteMap, options: &'a PathOptions, guide: Guide) -> Result<Quest<'a>> {
    let mut quest = Quest::towards(map, Weights::new(map, options.costs.as_ref())?, guide);
    quest.most_spent = limit_in_ticks(map, options.max_cost);
    // The closest cell may be one from which no goal is within the limit.
    quest.most_in_all = if options.closest { f64::INFINITY } else { quest.most_spent };
    Ok(quest)
}

/// A little over, so that a limit which was rounded to an `f32` still admits the route it came from.
pub(super) fn limit_in_ticks(map: &RouteMap, max_cost: f32) -> f64 {
    f64::from(max_cost) / f64::from(map.cell_size) * STRAIGHT as f64 * (1.0 + 2e-7)
}
