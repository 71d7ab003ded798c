//! The route index: a graph of subgoals, contracted, with a table of distances at its top.

mod climb;
mod contract;
mod headings;
mod hierarchy;
mod links;
mod lookup;
mod subgoals;
mod table;
mod transit;
mod trial;

pub(super) use lookup::Lookup;

use super::{Method, PathOptions, RouteMap};
use crate::{
    Error, Result,
    grid::{BitGrid, Cell, Storeys},
    memory,
};
use hierarchy::{Hierarchy, MOST_SUBGOALS};
use links::IndexLinks;
use std::sync::Arc;
use subgoals::Subgoals;
use transit::TransitTable;

/// What makes optimal paths take microseconds. It serves one unit size on one state of a level.
///
/// [`RouteMap::build_index`] is the short way to one. Clones share their data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RouteIndex(Arc<Parts>);

#[derive(Debug, PartialEq, Eq)]
struct Parts {
    subgoals: Subgoals,
    hierarchy: Hierarchy,
    transit: TransitTable,
}

/// What is stored of an index. The rest follows from it quickly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IndexParts {
    /// For each rank from the lowest, the subgoal's place in cell order. Empty for a level that no index would speed up.
    pub order: Vec<u32>,
    /// For each rank, the number of its edges. If a link leads one way, two numbers: of those up from it, and of those
    /// down to it.
    pub edge_counts: Vec<u32>,
    /// Rank by rank, the higher rank that each edge leads to, and that of a shortcut's middle or [`IndexParts::LINK`].
    pub edges: Vec<(u32, Option<u32>)>,
    /// In order, each two cells that a link leads between, with its cost in 5,741ths of a cell.
    pub links: Vec<([Cell; 2], u64)>,
}

impl IndexParts {
    /// In the place of a middle, for an edge that is a link.
    pub const LINK: u32 = u32::MAX - 1;
}

impl RouteIndex {
    /// Takes up to a second or so for a game map of 512 × 512 cells; the time follows the number of wall corners. On open
    /// ground that is strewn with small obstacles it stops early and holds nothing, since jump point search is quicker there.
    /// Fails if [`Method::Index`] cannot serve the map, or it has 2²⁴ corners or more.
    pub fn new(map: &RouteMap) -> Result<Self> {
        Self::with_progress(map, &|_, _| {})
    }

    /// As [`RouteIndex::new`], calling `progress` with the work done and its total.
    pub fn with_progress(map: &RouteMap, progress: &(dyn Fn(usize, usize) + Sync)) -> Result<Self> {
        Method::Index.check(map, &PathOptions::default())?;
        let subgoals = subgoals_of(map.free.clone(), map.storeys(), IndexLinks::of(map))?;
        let parts = contract::contract(&subgoals, progress)?;
        Self::assemble(subgoals, &parts)
    }

    /// Joins what was stored. Fails if it is not a hierarchy over the subgoals of these cells.
    pub fn from_parts(free: BitGrid, storeys: &Storeys, parts: &IndexParts) -> Result<Self> {
        crate::error::ensure(storeys.admits(&free), "the route index does not fit its level")?;
        let links = IndexLinks::from_parts(&parts.links, &free, storeys)?;
        Self::assemble(subgoals_of(free, storeys, links)?, parts)
    }

    fn assemble(subgoals: Subgoals, parts: &IndexParts) -> Result<Self> {
        let bytes = 32 * (parts.edges.len() + parts.order.len())
            + subgoals.links.slots().ways().len() * TransitTable::bytes_to_build(parts.order.len());
        memory::require("a route index", bytes)?;
        let hierarchy = Hierarchy::new(&subgoals, parts)?;
        Ok(Self(Arc::new(Parts { transit: TransitTable::new(&hierarchy), subgoals, hierarchy })))
    }

    /// What to store.
    pub fn to_parts(&self) -> IndexParts {
        self.0.hierarchy.to_parts(&self.0.subgoals)
    }

    /// Whether it was built on the cells and the links that a map has now.
    pub fn suits(&self, map: &RouteMap) -> bool {
        *self.free_cells() == map.free
            && self.0.subgoals.storeys == *map.storeys()
            && self.has_links_of(map)
    }

    pub(super) fn has_links_of(&self, map: &RouteMap) -> bool {
        self.0.subgoals.links == IndexLinks::of(map)
    }

    pub(super) fn is_contracted(&self) -> bool {
        self.0.hierarchy.cells.len() == self.0.subgoals.cells.len()
    }

    /// The cells that it was built on: those that the unit fitted on.
    pub fn free_cells(&self) -> &BitGrid {
        &self.0.subgoals.free
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.0.subgoals.bytes() + self.0.hierarchy.bytes() + self.0.transit.bytes()
    }
}

fn subgoals_of(free: BitGrid, storeys: &Storeys, links: IndexLinks) -> Result<Subgoals> {
    memory::require_for_runs("a route index", &free, 2, 32)?;
    Subgoals::new(free, storeys, links, MOST_SUBGOALS).map_err(|count| Error::OutOfRange {
        name: "the number of wall corners",
        value: count as f32,
        expected: "below 16777216 for an index; use jps or tiles",
    })
}
