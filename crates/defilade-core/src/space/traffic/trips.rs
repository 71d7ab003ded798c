//! Chooses where routes start and end.

use super::{TrafficOptions, census::Census, site::Site};
use crate::{grid::Cell, route::Grounds};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;
use std::{borrow::Cow, collections::BTreeSet};

/// Sources, each with its destinations.
pub(super) enum Trips<'a> {
    /// From each point to those after it.
    Between(&'a [Cell]),
    /// The same, and back to each earlier point that has no way to it. For each point, its part and the
    /// parts that it reaches.
    Directed(&'a [Cell], Vec<(usize, BTreeSet<usize>)>),
    /// Each list starts with its source.
    Sampled(Vec<Vec<Cell>>),
}

impl Trips<'_> {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Between(points) => points.len() - 1,
            Self::Directed(points, _) => points.len(),
            Self::Sampled(lists) => lists.len(),
        }
    }

    pub(super) fn get(&self, number: usize) -> Option<(Cell, Cow<'_, [Cell]>)> {
        (number < self.len()).then(|| match self {
            Self::Between(points) => (points[number], points[number + 1..].into()),
            Self::Directed(points, parts) => {
                let is_wanted =
                    |&other: &usize| other > number || !parts[other].1.contains(&parts[number].0);
                (
                    points[number],
                    (0..points.len()).filter(is_wanted).map(|other| points[other]).collect(),
                )
            }
            Self::Sampled(lists) => (lists[number][0], lists[number][1..].into()),
        })
    }
}

pub(super) fn plan<'a>(site: &'a Site) -> Trips<'a> {
    let options = &site.options;
    let grounds = || Grounds::new(&site.free, site.storeys(), &options.links);
    if options.points.is_empty() {
        return Trips::Sampled(sample(&grounds(), options));
    }
    if options.links.iter().all(|link| link.is_two_way) {
        return Trips::Between(&options.points);
    }
    let grounds = grounds();
    let parts = options.points.iter().filter_map(|&point| grounds.parts.part_at(point));
    let parts = parts.map(|part| (part, grounds.reached_from([part])));
    Trips::Directed(&options.points, parts.collect())
}

/// Sources are uniform over the free cells, and destinations over those that their source reaches.
fn sample(grounds: &Grounds, options: &TrafficOptions) -> Vec<Vec<Cell>> {
    let census = Census::new(grounds, grounds.parts.runs());
    // The generator's raw stream is stable across releases; library distributions are not.
    let mut random = Pcg64Mcg::seed_from_u64(options.seed);
    let mut below = |count: u32| (random.next_u64() % u64::from(count)) as u32;
    let sources = if census.len() == 0 { 0 } else { options.sources };
    (0..sources)
        .map(|_| {
            let source = below(census.len());
            let reached = census.reached_from(source);
            let others = (0..options.destinations).map(|_| reached.nth(below(reached.len())));
            std::iter::once(source).chain(others).map(|number| census.cell(number)).collect()
        })
        .collect()
}
