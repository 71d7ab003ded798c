//! The links in an index. Each end is a subgoal, and each link an edge.
//!
//! While all lead both ways the graph is undirected, and one list of edges and one table serve both ends of a query.
//! Otherwise there are two of each.

use super::hierarchy::MOST_EDGE_TICKS;
use crate::{
    Result,
    error::ensure,
    grid::{BitGrid, Cell, Storeys},
    route::{
        RouteMap,
        links::Way,
        ticks::{self, octile},
    },
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct IndexLinks {
    /// In order, each pair of ends once, with the ticks of the cheapest link.
    pub list: Vec<([Cell; 2], u64)>,
    is_directed: bool,
    /// Whether any is cheaper than a walk over open ground.
    pub has_short_cuts: bool,
}

impl IndexLinks {
    pub(super) fn of(map: &RouteMap) -> Self {
        let mut list = Vec::from_iter(
            map.links.open().iter().map(|hop| ([hop.from, hop.to], hop.ticks as u64)),
        );
        list.sort_unstable();
        list.dedup_by_key(|link| link.0);
        Self::new(list, map.storeys())
    }

    pub(super) fn from_parts(
        list: &[([Cell; 2], u64)],
        free: &BitGrid,
        storeys: &Storeys,
    ) -> Result<Self> {
        let is_sound = |&([from, to], ticks): &([Cell; 2], u64)| {
            from != to && free.get(from) && free.get(to) && ticks < MOST_EDGE_TICKS
        };
        let fits = list.iter().all(is_sound) && list.is_sorted_by(|a, b| a.0 < b.0);
        ensure(fits, "the route index does not fit its level")?;
        Ok(Self::new(list.to_vec(), storeys))
    }

    fn new(list: Vec<([Cell; 2], u64)>, storeys: &Storeys) -> Self {
        let on_foot =
            |[from, to]: [Cell; 2]| octile(storeys.plan_cell(from), storeys.plan_cell(to));
        Self {
            is_directed: list
                .iter()
                .any(|&([from, to], ticks)| list.binary_search(&([to, from], ticks)).is_err()),
            has_short_cuts: list.iter().any(|&(ends, ticks)| ticks < on_foot(ends)),
            list,
        }
    }

    pub(super) fn slots(&self) -> Slots {
        Slots(self.is_directed.into())
    }

    pub(super) fn ticks_between(&self, ends: [Cell; 2]) -> Option<u64> {
        self.list.binary_search_by_key(&ends, |link| link.0).ok().map(|place| self.list[place].1)
    }

    /// The length in cells of a route of so many ticks. Without links it is that of its very steps.
    #[inline]
    pub(super) fn length(&self, ticks: u64) -> f64 {
        match self.list.is_empty() {
            true => ticks::length(ticks::steps(ticks)),
            false => ticks as f64 / ticks::STRAIGHT as f64,
        }
    }
}

/// Where the lists of each node are: one, or one for each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slots(usize);

impl Slots {
    #[inline(always)]
    pub(super) fn of(self, node: u32, way: Way) -> usize {
        (node as usize) << self.0 | (way as usize & self.0)
    }

    #[inline(always)]
    pub(super) fn are_directed(self) -> bool {
        self.0 == 1
    }

    /// Those that have lists of their own.
    pub(super) fn ways(self) -> &'static [Way] {
        &Way::BOTH[..1 + self.0]
    }
}
