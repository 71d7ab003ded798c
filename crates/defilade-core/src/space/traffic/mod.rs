//! The share of cheapest routes that cross each cell and each choke.
//!
//! One search from each source serves all its destinations. Counts are integers and are only
//! added, so the result does not depend on which thread took which source.

mod census;
mod crossings;
mod router;
mod shares;
mod site;
mod trips;

pub(crate) use shares::shares_over;

use super::{ChokeId, Partition};
use crate::{
    Result,
    error::{check_range, ensure},
    grid::{BitGrid, Cell, Layer},
    memory, parallel,
    route::{CostLayer, Link},
    terrain::{Clearance, Terrain},
};
use crossings::Crossings;
use router::{Network, Router};
use site::Site;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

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
    /// Ladders, jumps and teleports that routes may take, beside the level's own. Default none.
    pub links: Vec<Link>,
    /// Added to the terrain's costs. Default none.
    pub costs: Option<CostLayer>,
}

impl TrafficOptions {
    crate::options::with_methods! {
        with_sources(sources: usize),
        with_destinations(destinations: usize),
        with_seed(seed: u64),
        with_points(points: Vec<Cell>),
        with_links(links: Vec<Link>),
        with_costs(costs: Option<CostLayer>),
    }
}

impl Default for TrafficOptions {
    fn default() -> Self {
        Self {
            sources: 40,
            destinations: 12,
            seed: 0,
            points: Vec::new(),
            links: Vec::new(),
            costs: None,
        }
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

/// Where the cheapest routes run: a sample, unless the options name the points.
///
/// Routes step in eight directions, and a diagonal needs both cells beside it free. Of equally short routes on plain
/// ground, the one that keeps nearest to the straight line is counted. A route counts for a choke once, wherever it
/// crosses the frontier. A link crosses no choke.
#[derive(Clone, Debug, PartialEq)]
pub struct Traffic {
    options: TrafficOptions,
    route_count: u32,
    cell_counts: Layer<u32>,
    choke_counts: Vec<u32>,
}

impl Traffic {
    /// Counts the routes of units on a terrain, with its costs. The partition is that for movement.
    /// `progress(done, total)` is called from any thread after each search.
    ///
    /// Fails if an option is out of range, a point is not free, or the partition is of another level.
    pub fn on_terrain(
        terrain: &Terrain,
        partition: &Partition,
        options: &TrafficOptions,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Self> {
        let play_area = terrain.play_area();
        let ground = (play_area.as_ref(), terrain.cell_size());
        Self::count(Some(terrain), ground, partition, options, progress)
    }

    /// Counts routes over the free cells of any space, in which no cell has a cost of its own.
    /// Fails as [`Traffic::on_terrain`] does.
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
        let ground = (clearance.free_cells(), clearance.cell_size());
        Self::count(None, ground, partition, options, progress)
    }

    fn count(
        terrain: Option<&Terrain>,
        ground @ (free, _): (&BitGrid, f32),
        partition: &Partition,
        options: &TrafficOptions,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Self> {
        let size = free.size();
        ensure(partition.labels().size() == size, "the regions are for a level of another size")?;
        options.check()?;
        memory::require_for_runs("traffic", free, 10, 16)?;
        let site = Site::new(terrain, ground, partition.storeys(), options)?;
        let trips = trips::plan(&site);
        let network = Network::new(&site)?;
        let crossings = Crossings::new(partition);

        let cells = counters(size.cell_count());
        let chokes = counters(partition.chokes().len());
        let taken = AtomicUsize::new(0);
        let done = AtomicUsize::new(0);
        let route_counts = parallel::map(network.worker_count(trips.len())?, |_| {
            let mut router = Router::new(&network);
            let mut crossed = Vec::new();
            let mut route_count = 0;
            while let Some((source, destinations)) = trips.get(taken.fetch_add(1, Relaxed)) {
                router.each_route(source, &destinations, |route| {
                    route_count += 1;
                    site.make_own(route);
                    crossings.along(route, &mut crossed);
                    let counted = route.iter().map(|&cell| &cells[size.index(cell)]);
                    for counter in counted.chain(crossed.iter().map(|choke| &chokes[choke.index()]))
                    {
                        counter.fetch_add(1, Relaxed);
                    }
                })?;
                progress(done.fetch_add(1, Relaxed) + 1, trips.len());
            }
            Ok(route_count)
        });
        Ok(Self {
            options: options.clone(),
            route_count: route_counts.into_iter().sum::<Result<u32>>()?,
            cell_counts: Layer::from_vec(size, totals(cells))?,
            choke_counts: totals(chokes),
        })
    }

    /// The options that it was counted with.
    pub fn options(&self) -> &TrafficOptions {
        &self.options
    }

    /// Rebuilds traffic from its counts, as when loading it. Fails if one is above `route_count`.
    pub fn from_parts(
        options: TrafficOptions,
        route_count: u32,
        cell_counts: Layer<u32>,
        choke_counts: Vec<u32>,
    ) -> Result<Self> {
        let most = cell_counts.values().iter().chain(&choke_counts).copied().fold(0, u32::max);
        ensure(most <= route_count, "more routes cross a place than there are routes")?;
        Ok(Self { options, route_count, cell_counts, choke_counts })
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
