//! The share of shortest routes that cross each cell and each choke.
//!
//! One search from each source serves all its destinations. Counts are integers and are only
//! added, so the result does not depend on which thread took which source.

mod crossings;
mod router;
mod trips;

use super::{ChokeId, Partition};
use crate::{
    Result,
    error::{check_range, ensure},
    grid::{Cell, Layer},
    parallel,
    route::{MoveRule, Moves, Raster},
    terrain::Clearance,
};
use crossings::Crossings;
use router::Router;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

/// Searches run side by side only as far as their buffers fit in this, but two always may.
const SEARCH_MEMORY: usize = 140 << 20;

/// Options for [`Traffic::new`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrafficOptions {
    /// Random free cells to start from, 1 to 10,000. Each costs one search. Default 40.
    pub sources: usize,
    /// Random cells to go to from each source, among those it can reach, 1 to 10,000. Default 12.
    pub destinations: usize,
    /// The same seed gives the same routes. Default 0.
    pub seed: u64,
    /// If not empty, routes run between every two of these cells instead, such as spawns and
    /// bases. Give 2 to 10,000.
    pub points: Vec<Cell>,
}

impl Default for TrafficOptions {
    fn default() -> Self {
        Self { sources: 40, destinations: 12, seed: 0, points: Vec::new() }
    }
}

impl TrafficOptions {
    pub(super) fn check(&self) -> Result<()> {
        let count = |name, count: usize| check_range(name, count as f32, 1.0..=1e4, "1 to 10000");
        count("the number of traffic sources", self.sources)?;
        count("the number of traffic destinations", self.destinations)?;
        match self.points.len() {
            0 => Ok(()),
            n => check_range("the number of traffic points", n as f32, 2.0..=1e4, "2 to 10000"),
        }
    }
}

/// Where shortest routes run: a sample, unless the options name the points.
///
/// Routes are shortest by length; movement costs play no part.
#[derive(Clone, Debug, PartialEq)]
pub struct Traffic {
    route_count: u32,
    cell_counts: Layer<u32>,
    choke_counts: Vec<u32>,
}

impl Traffic {
    /// Counts routes over the free cells. Fails if an option is out of range, a point is not free,
    /// or the partition is of another level.
    pub fn new(
        clearance: &Clearance,
        partition: &Partition,
        options: &TrafficOptions,
    ) -> Result<Self> {
        Self::with_progress(clearance, partition, options, &|_, _| {})
    }

    /// As [`Traffic::new`], calling `progress(done, total)` from any thread after each search.
    pub fn with_progress(
        clearance: &Clearance,
        partition: &Partition,
        options: &TrafficOptions,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Self> {
        let (free, size) = (clearance.free_cells(), clearance.size());
        ensure(partition.labels().size() == size, "the regions are for a level of another size")?;
        options.check()?;
        let trips = trips::plan(free, options)?;
        let (moves, crossings) = (Moves::new(free, MoveRule::Eight), Crossings::new(partition));

        let (cells, chokes) = (counters(size.cell_count()), counters(partition.chokes().len()));
        let (taken, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let raster = Raster::new(free);
        let search_bytes = raster.as_ref().map_or(moves.flood_bytes(), Raster::search_bytes);
        let workers = parallel::thread_count().min((SEARCH_MEMORY / search_bytes).max(2));
        let route_counts = parallel::map(workers.min(trips.len()), |_| {
            let (mut router, mut crossed, mut route_count) =
                (Router::new(&moves, raster.as_ref()), Vec::new(), 0);
            while let Some((source, destinations)) = trips.get(taken.fetch_add(1, Relaxed)) {
                router.each_route(source, destinations, |route| {
                    route_count += 1;
                    crossings.along(route, &mut crossed);
                    let counted = route.iter().map(|&cell| &cells[size.index(cell)]);
                    for counter in counted.chain(crossed.iter().map(|choke| &chokes[choke.index()]))
                    {
                        counter.fetch_add(1, Relaxed);
                    }
                });
                progress(done.fetch_add(1, Relaxed) + 1, trips.len());
            }
            route_count
        });
        Ok(Self {
            route_count: route_counts.iter().sum(),
            cell_counts: Layer::from_vec(size, totals(cells))?,
            choke_counts: totals(chokes),
        })
    }

    /// Rebuilds traffic from its counts, as when loading it. Fails if one is above `route_count`.
    #[doc(hidden)]
    pub fn from_parts(
        route_count: u32,
        cell_counts: Layer<u32>,
        choke_counts: Vec<u32>,
    ) -> Result<Self> {
        let most = cell_counts.values().iter().chain(&choke_counts).copied().fold(0, u32::max);
        ensure(most <= route_count, "more routes cross a place than there are routes")?;
        Ok(Self { route_count, cell_counts, choke_counts })
    }

    /// The number of routes. Two named points that cannot reach each other have none.
    pub fn route_count(&self) -> u32 {
        self.route_count
    }

    /// The share of routes that pass over a cell, from 0 to 1; 0 outside the map.
    pub fn at(&self, cell: Cell) -> f32 {
        self.share(self.cell_counts.get(cell).unwrap_or(0))
    }

    /// The share of routes that cross a choke anywhere along its frontier, from 0 to 1.
    /// It is 0 for a choke that nothing uses.
    ///
    /// # Panics
    /// If the id comes from another partition.
    pub fn through(&self, choke: ChokeId) -> f32 {
        self.share(self.choke_counts[choke.index()])
    }

    /// Every cell's share of the routes.
    pub fn to_layer(&self) -> Layer {
        self.cell_counts.map(|count| self.share(count))
    }

    /// The number of routes over each cell.
    pub fn cell_counts(&self) -> &Layer<u32> {
        &self.cell_counts
    }

    /// The number of routes through each choke, in the order of their ids.
    #[doc(hidden)]
    pub fn choke_counts(&self) -> &[u32] {
        &self.choke_counts
    }

    fn share(&self, count: u32) -> f32 {
        count as f32 / self.route_count.max(1) as f32
    }
}

fn counters(count: usize) -> Vec<AtomicU32> {
    vec![0; count].into_iter().map(AtomicU32::new).collect()
}

fn totals(counters: Vec<AtomicU32>) -> Vec<u32> {
    counters.into_iter().map(AtomicU32::into_inner).collect()
}

#[cfg(test)]
mod tests;
