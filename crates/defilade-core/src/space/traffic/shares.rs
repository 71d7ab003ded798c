//! Tells which chokes carry more than some share of all routes, by sampling until that is certain.
//!
//! The free cells are put in order, region by region, and cut into equal strata with one source in
//! each. Doubling the strata keeps every source, since each lies in one half of its old stratum.
//! Neighbouring sources see much the same, so the differences between them bound the error from above
//! (the successive-difference estimator; Wolter, "Introduction to Variance Estimation", 2007).
//!
//! The routes between the two sides of a critical choke need no sample: all of them cross it, and they are just those
//! that cross it an odd number of times. That leaves the few which graze it.
//!
//! The sample takes no seed: a level always gets the same verdict.

use super::{
    TrafficOptions,
    census::Census,
    crossings::Crossings,
    router::{Network, Router},
    site::Site,
};
use crate::{
    Result,
    grid::{BitGrid, Layer, Run},
    parallel,
    route::Grounds,
    space::{ChokeId, Partition, Region},
    terrain::Terrain,
};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Mutex,
};

const FIRST_SOURCES: usize = 32;
const DESTINATIONS: usize = 48;
/// The sample stops at as many sources as search this many cells in all, within `LAST_SOURCES`.
const CELLS_SEARCHED: usize = 1 << 28;
const LAST_SOURCES: [usize; 2] = [256, 2048];
/// A margin is this many standard errors, which luck exceeds in one level of some ten thousand.
const STANDARD_ERRORS: f64 = 4.0;

/// A choke's share of the routes between all pairs of cells.
pub(crate) struct Share {
    pub choke: ChokeId,
    pub estimate: f64,
    /// The true share is no further from the estimate.
    pub margin: f64,
    /// Nor is it less than this.
    pub least: f64,
}

struct Source {
    /// Its place in the order of the cells, from 0 to 1.
    place: f64,
    /// How many of its routes cross each choke that any does, without those that are known to.
    crossings: BTreeMap<ChokeId, u32>,
}

/// The chokes that are over the limit, or that the largest sample leaves too near it to tell. Routes run on the
/// `free` cells, which are whole parts of the terrain's play area.
pub(crate) fn shares_over(
    limit: f64,
    (terrain, free): (&Terrain, &BitGrid),
    partition: &Partition,
    options: &TrafficOptions,
) -> Result<Vec<Share>> {
    if partition.chokes().is_empty() || limit >= 1.0 {
        return Ok(Vec::new());
    }
    let site = Site::new(Some(terrain), (free, terrain.cell_size()), partition.storeys(), options)?;
    let grounds = Grounds::new(&site.free, site.storeys(), &site.options.links);
    let sampler = Sampler {
        census: Census::new(&grounds, runs_by_region(&grounds, &site.labels(partition))),
        network: Network::new(&site)?,
        site: &site,
        crossings: Crossings::new(partition),
        known: known_shares(&site, free, partition),
    };
    let last_count =
        (CELLS_SEARCHED / site.free.size().cell_count()).clamp(LAST_SOURCES[0], LAST_SOURCES[1]);
    let mut random = Pcg64Mcg::seed_from_u64(0);
    let mut sources: Vec<Source> = Vec::new();
    loop {
        let strata = FIRST_SOURCES.max(2 * sources.len());
        let taken = BTreeSet::from_iter(
            sources.iter().map(|source| (source.place * strata as f64) as usize),
        );
        let empty = (0..strata).filter(|stratum| !taken.contains(stratum));
        let places = Vec::from_iter(
            empty.map(|stratum| (stratum as f64 + fraction(&mut random)) / strata as f64),
        );
        sources.extend(sampler.sources_at(&places)?);
        sources.sort_by(|a, b| a.place.total_cmp(&b.place));

        let mut shares = estimates(&sources, &sampler.known);
        shares.retain(|share| share.estimate + share.margin > limit);
        let is_certain = shares.iter().all(|share| share.least > limit);
        if is_certain || 2 * strata > last_count {
            return Ok(shares);
        }
    }
}

/// For each choke with no way round, the share of the routes that join its two sides.
fn known_shares(site: &Site, free: &BitGrid, partition: &Partition) -> BTreeMap<ChokeId, f64> {
    let cell_count = free.count();
    let regions = partition.regions().iter().filter(|region| free.get(region.centre()));
    if !site.options.links.is_empty()
        || regions.map(Region::cell_count).sum::<usize>() != cell_count
    {
        return BTreeMap::new();
    }
    let share = |(choke, sides): (ChokeId, [u32; 2])| {
        // A source is any cell, and its destinations are those that it reaches.
        let [one, other] = sides.map(f64::from);
        (choke, 2.0 * one * other / ((one + other) * cell_count as f64))
    };
    let critical = partition.sides_of_critical_chokes().into_iter();
    critical.filter(|&(choke, _)| free.get(partition.choke(choke).cell())).map(share).collect()
}

struct Sampler<'a> {
    census: Census<'a>,
    network: Network,
    site: &'a Site<'a>,
    crossings: Crossings<'a>,
    known: BTreeMap<ChokeId, f64>,
}

impl Sampler<'_> {
    /// In no particular order.
    fn sources_at(&self, places: &[f64]) -> Result<Vec<Source>> {
        let waiting = Mutex::new(places.iter());
        let take = || waiting.lock().expect("taking a place does not panic").next();
        let batches = parallel::map(self.network.worker_count(places.len())?, |_| {
            let mut router = Router::new(&self.network);
            std::iter::from_fn(take).map(|&place| self.source_at(place, &mut router)).collect()
        });
        let batches: Vec<Vec<Source>> = batches.into_iter().collect::<Result<_>>()?;
        Ok(batches.into_iter().flatten().collect())
    }

    fn source_at(&self, place: f64, router: &mut Router) -> Result<Source> {
        let number = (place * f64::from(self.census.len())) as u32;
        let reached = self.census.reached_from(number);
        let mut random = Pcg64Mcg::seed_from_u64(place.to_bits());
        let destinations = Vec::from_iter((0..DESTINATIONS).map(|stratum| {
            let place = (stratum as f64 + fraction(&mut random)) / DESTINATIONS as f64;
            self.census.cell(reached.nth((place * f64::from(reached.len())) as u32))
        }));
        let mut crossings = BTreeMap::new();
        let mut crossed = Vec::new();
        router.each_route(self.census.cell(number), &destinations, |route| {
            self.site.make_own(route);
            self.crossings.each_time_along(route, &mut crossed);
            for times in crossed.chunk_by(PartialEq::eq) {
                if times.len() % 2 == 0 || !self.known.contains_key(&times[0]) {
                    *crossings.entry(times[0]).or_default() += 1;
                }
            }
        })?;
        Ok(Source { place, crossings })
    }
}

/// For each choke that any route crosses.
fn estimates(sources: &[Source], known: &BTreeMap<ChokeId, f64>) -> Vec<Share> {
    // The sum of a choke's counts, and of their squared differences from one source to the next.
    let mut sums = BTreeMap::from_iter(known.keys().map(|&choke| (choke, [0_u64; 2])));
    let count =
        |source: &Source, choke| u64::from(source.crossings.get(choke).copied().unwrap_or(0));
    for (number, source) in sources.iter().enumerate() {
        let next = sources.get(number + 1).unwrap_or(source);
        for choke in source.crossings.keys() {
            let [total, squares] = sums.entry(*choke).or_default();
            *total += count(source, choke);
            *squares += count(source, choke).abs_diff(count(next, choke)).pow(2);
        }
        for choke in next.crossings.keys().filter(|choke| !source.crossings.contains_key(choke)) {
            sums.entry(*choke).or_default()[1] += count(next, choke).pow(2);
        }
    }
    let routes = (sources.len() * DESTINATIONS) as f64;
    let share = |(choke, [total, squares]): (ChokeId, [u64; 2])| {
        let standard_error = (squares as f64 / 2.0).sqrt() / routes;
        // Ground smaller than a stratum may have had no source, and so shows in no difference.
        let unseen = 1.0 / sources.len() as f64;
        let margin = STANDARD_ERRORS * standard_error + unseen;
        let known = known.get(&choke).copied().unwrap_or(0.0);
        let estimate = known + total as f64 / routes;
        Share { choke, estimate, margin, least: known.max(estimate - margin) }
    };
    sums.into_iter().map(share).collect()
}

/// From 0 to just under 1.
fn fraction(random: &mut Pcg64Mcg) -> f64 {
    f64::from(random.next_u32()) / (1_u64 << 32) as f64
}

/// The grounds' runs, cut where the region changes.
fn runs_by_region(
    grounds: &Grounds,
    labels: &Layer<u32>,
) -> impl Iterator<Item = (Run, usize)> + use<> {
    let mut pieces = Vec::new();
    for (run, part) in grounds.parts.runs() {
        let mut start = run.columns().start;
        for alike in labels.row(run.row())[run.columns()].chunk_by(PartialEq::eq) {
            pieces.push((alike[0], Run::new(run.row(), start..start + alike.len()), part as u32));
            start += alike.len();
        }
    }
    crate::cancel::check();
    pieces.sort_by_key(|&(label, ..)| label);
    pieces.into_iter().map(|(_, run, part)| (run, part as usize))
}
