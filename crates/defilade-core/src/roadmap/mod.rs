//! Sparse graphs of waypoints joined by straight lines. `docs/roadmaps.md` is the guide.

mod classic;
mod finder;
mod graph;
mod ground;
mod joining;
mod options;
mod owners;
mod placing;
mod search;

pub use classic::ClassicOptions;
pub use finder::RoadmapFinder;
pub use graph::Node;
pub use options::{RoadmapInputs, RoadmapOptions};

use crate::{
    Error, Result, cancel,
    grid::{BitGrid, Rect, UnionFind},
    memory,
    route::RouteMap,
    sight::View,
};
use graph::Graph;
use ground::Ground;
use owners::Owners;
use std::sync::Arc;

/// Waypoints for one kind of unit. Make it once and share it; each thread asks through a
/// [`RoadmapFinder`]. It takes about ten bytes a cell.
///
/// ```
/// use defilade_core::*;
///
/// let floor = BitGrid::from_fn(Size::new(200, 40)?, |cell| cell.x != 100 || cell.y > 35);
/// let map = RouteMap::new(&Terrain::from_walkable(floor), &RouteOptions::default())?;
/// let roadmap = Roadmap::new(&map, &RoadmapInputs::default(), &RoadmapOptions::default())?;
/// assert_eq!((roadmap.coverage(&map)?, roadmap.component_count()), (1.0, 1));
///
/// let (mut finder, mut path) = (RoadmapFinder::new(), Path::new());
/// let outcome = finder.find(&roadmap, &map, Cell::new(0, 0), Cell::new(199, 0), &mut path)?;
/// assert!(outcome == Outcome::Found && path.length() < 213.0);
/// # Ok::<(), defilade_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Roadmap {
    graph: Graph,
    ground: Ground,
    /// None for the classic recipe, which promises nothing.
    promise: Option<(RoadmapOptions, Owners)>,
    revision: Arc<()>,
    /// What a repair that failed has left undone.
    unrepaired: Option<Rect>,
}

/// What the stages of the default generator work on.
struct Builder<'a> {
    map: &'a RouteMap,
    ground: &'a Ground,
    options: &'a RoadmapOptions,
    graph: &'a mut Graph,
    owners: &'a mut Owners,
    /// Pairs of nodes that see each other, each after its squared length.
    offers: Vec<[u32; 3]>,
    view: View,
    search: search::Search,
}

impl Roadmap {
    /// Every cell that the unit fits on has a straight walkable line to a node, and two nodes are connected
    /// exactly if they are on the grid.
    ///
    /// Fails if an option is out of range, the unit fits nowhere or not on a pin, the budget of nodes is too
    /// small, or the map has links or lets a unit squeeze between corners.
    ///
    /// Each cell's line to a node is at most 30 cells long. Two nodes within 30 cells that have a walkable line have a
    /// way at most `stretch` times as long. A line is walkable if it touches no cell that the unit does not fit on,
    /// and the swept unit stays clear of walls. A single step of the grid always is.
    pub fn new(map: &RouteMap, inputs: &RoadmapInputs, options: &RoadmapOptions) -> Result<Self> {
        options.check()?;
        inputs.check(map)?;
        options.pins.iter().try_for_each(|&pin| map.require_free("pin a node on", pin))?;
        memory::require_for_runs("a roadmap", map.free_cells(), 12, 150)?;
        let mut roadmap = Self::empty(map)?;
        roadmap.promise = Some((options.clone(), Owners::new(map.size())));
        roadmap.build(map, inputs, Rect::whole(map.size()))?;
        Ok(roadmap)
    }

    fn empty(map: &RouteMap) -> Result<Self> {
        memory::require_for_cells("a roadmap", map.size(), 6)?;
        let ground = Ground::new(map)?;
        let revision = map.revision().clone();
        Ok(Self {
            graph: Graph::new(map.storeys()),
            ground,
            promise: None,
            revision,
            unrepaired: None,
        })
    }

    /// Takes in every edit that the map has had since, and keeps every promise. Nodes change only within
    /// 60 × (1 + stretch) cells of the rectangle round those edits, but any may get another number. A pin
    /// that is blocked is left out until it is free again.
    ///
    /// Fails if the map is of another size or unit, the roadmap is a classic one, or the budget of nodes
    /// runs out; it then stays stale.
    ///
    /// It removes only what is broken, so after many edits a new roadmap may be sparser.
    pub fn update(&mut self, map: &RouteMap, inputs: &RoadmapInputs) -> Result<()> {
        let Some((options, owners)) = &mut self.promise else {
            return Err(Error::Roadmap(
                "a classic roadmap cannot be repaired; build it again".to_owned(),
            ));
        };
        inputs.check(map)?;
        let _whole = cancel::hold();
        let edited = self.ground.update(map)?;
        self.unrepaired = [self.unrepaired, edited].into_iter().flatten().reduce(Rect::union);
        if let Some(changed) = self.unrepaired {
            self.graph.drop_broken(changed, |a, b| self.ground.is_walkable(map, a, b));
            // A detour that stood in for an edge may have led through the edit.
            let margin = (2.0 * options.stretch + 2.0) * owners::REACH as f32;
            owners.forget(changed.grown(owners::REACH, map.size()));
            self.build(map, inputs, changed.grown(margin as i32, map.size()))?;
            self.unrepaired = None;
        }
        self.revision = map.revision().clone();
        Ok(())
    }

    fn build(&mut self, map: &RouteMap, inputs: &RoadmapInputs, window: Rect) -> Result<()> {
        let Self { graph, ground, promise: Some((options, owners)), .. } = self else {
            return Ok(());
        };
        let (offers, view, search) = Default::default();
        let mut builder = Builder { map, ground, options, graph, owners, offers, view, search };
        builder.place(inputs, window)?;
        builder.join_over_seams(window)?;
        builder.join(window)?;
        self.graph.describe(map, inputs, window)
    }

    /// Each has its number as its place here.
    pub fn nodes(&self) -> &[Node] {
        &self.graph.nodes
    }

    /// Each edge once, with the lower number first.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> + '_ {
        let from = |node: usize| {
            self.neighbours(node).filter(move |&other| node < other).map(move |other| [node, other])
        };
        (0..self.nodes().len()).flat_map(from)
    }

    /// The nodes that one has an edge to.
    ///
    /// # Panics
    /// If there is no such node.
    pub fn neighbours(&self, node: usize) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.graph.edges[node].iter().map(|&(other, _)| other as usize)
    }

    /// The number of parts that edges connect.
    pub fn component_count(&self) -> usize {
        let mut parts = UnionFind::new(self.nodes().len());
        self.edges().for_each(|[a, b]| _ = parts.join(a as u32, b as u32));
        parts.into_numbers().1
    }

    /// Measures the share of the cells that the unit fits on that have a straight walkable line to a node.
    /// Fails if the roadmap is stale.
    pub fn coverage(&self, map: &RouteMap) -> Result<f64> {
        self.require_fresh(map)?;
        let mut covered = BitGrid::filled(map.size(), false);
        let mut view = View::new();
        let all = map.free_cells().count();
        let mut count = 0;
        // Near nodes first, since most cells have one and short lines are cheap.
        for reach in [owners::REACH, i32::MAX] {
            for node in self.nodes().iter().filter(move |_| count < all) {
                cancel::check();
                self.ground.look(node.cell, reach, &mut view);
                for &run in view.runs() {
                    let new = Vec::from_iter(covered.gaps_within(run).flat_map(|gap| gap.cells()));
                    for cell in
                        new.into_iter().filter(|&cell| self.ground.confirms(map, node.cell, cell))
                    {
                        covered.set(cell, true);
                    }
                }
            }
            count = covered.count();
        }
        Ok(count as f64 / all.max(1) as f64)
    }

    fn require_fresh(&self, map: &RouteMap) -> Result<()> {
        match Arc::ptr_eq(&self.revision, map.revision()) && self.unrepaired.is_none() {
            true => Ok(()),
            false => Err(Error::Stale { what: "roadmap", remedy: "Roadmap::update" }),
        }
    }
}

#[cfg(test)]
mod tests;
