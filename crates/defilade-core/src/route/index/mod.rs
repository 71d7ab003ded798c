//! The route index: a graph of subgoals, contracted, with a table of distances at its top.

mod climb;
mod contract;
mod headings;
mod hierarchy;
mod lookup;
mod subgoals;
mod table;
mod transit;

pub(super) use lookup::Lookup;

use super::{Method, PathOptions, RouteMap};
use crate::{
    Error, Result,
    grid::{BitGrid, Storeys},
    memory,
};
use hierarchy::{Hierarchy, MOST_SUBGOALS};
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
    /// For each rank from the lowest, the subgoal's place in cell order.
    pub order: Vec<u32>,
    /// For each rank, the number of its edges.
    pub edge_counts: Vec<u32>,
    /// Rank by rank, the higher rank that each edge leads to, and that of a shortcut's middle.
    pub edges: Vec<(u32, Option<u32>)>,
}

impl RouteIndex {
    /// Takes up to a second or so for a game map of 512 × 512 cells; the time follows the number of
    /// wall corners. Fails if [`Method::Index`] cannot serve the map, or it has 2²⁴ corners or more.
    pub fn new(map: &RouteMap) -> Result<Self> {
        Self::with_progress(map, &|_, _| {})
    }

    /// As [`RouteIndex::new`], calling `progress` with the work done and its total.
    pub fn with_progress(map: &RouteMap, progress: &(dyn Fn(usize, usize) + Sync)) -> Result<Self> {
        Method::Index.check(map, &PathOptions::default())?;
        let subgoals = subgoals_of(map.free.clone(), map.storeys())?;
        let parts = contract::contract(&subgoals, progress)?;
        Self::assemble(subgoals, &parts)
    }

    /// Joins what was stored. Fails if it is not a hierarchy over the subgoals of these cells.
    pub fn from_parts(free: BitGrid, storeys: &Storeys, parts: &IndexParts) -> Result<Self> {
        crate::error::ensure(storeys.admits(&free), "the route index does not fit its level")?;
        Self::assemble(subgoals_of(free, storeys)?, parts)
    }

    fn assemble(subgoals: Subgoals, parts: &IndexParts) -> Result<Self> {
        let bytes = 32 * (parts.edges.len() + parts.order.len())
            + TransitTable::bytes_to_build(parts.order.len());
        memory::require("a route index", bytes)?;
        let hierarchy = Hierarchy::new(&subgoals, parts)?;
        Ok(Self(Arc::new(Parts { transit: TransitTable::new(&hierarchy), subgoals, hierarchy })))
    }

    /// What to store.
    pub fn to_parts(&self) -> IndexParts {
        self.0.hierarchy.to_parts()
    }

    /// The cells that it was built on: those that the unit fitted on.
    pub fn free_cells(&self) -> &BitGrid {
        &self.0.subgoals.free
    }

    pub(super) fn storeys(&self) -> &Storeys {
        &self.0.subgoals.storeys
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.0.subgoals.bytes() + self.0.hierarchy.bytes() + self.0.transit.bytes()
    }
}

fn subgoals_of(free: BitGrid, storeys: &Storeys) -> Result<Subgoals> {
    memory::require_for_runs("a route index", &free, 2, 32)?;
    Subgoals::new(free, storeys, MOST_SUBGOALS).map_err(|count| Error::OutOfRange {
        name: "the number of wall corners",
        value: count as f32,
        expected: "below 16777216 for an index; use jps or tiles",
    })
}
