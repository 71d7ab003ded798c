//! Chooses where routes start and end.

use super::TrafficOptions;
use crate::{
    Result,
    grid::{BitGrid, Cell, Run, Runs},
};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Sources, each with its destinations.
pub(super) enum Trips<'a> {
    /// From each point to those after it.
    Between(&'a [Cell]),
    /// Each list starts with its source.
    Sampled(Vec<Vec<Cell>>),
}

impl Trips<'_> {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Between(points) => points.len() - 1,
            Self::Sampled(lists) => lists.len(),
        }
    }

    pub(super) fn get(&self, number: usize) -> Option<(Cell, &[Cell])> {
        let list = (number < self.len()).then(|| match self {
            Self::Between(points) => &points[number..],
            Self::Sampled(lists) => lists[number].as_slice(),
        })?;
        Some((list[0], &list[1..]))
    }
}

pub(super) fn plan<'a>(free: &BitGrid, options: &'a TrafficOptions) -> Result<Trips<'a>> {
    if options.points.is_empty() {
        return Ok(Trips::Sampled(sample(free, options)));
    }
    for &point in &options.points {
        free.size().require_free(point, |cell| free.get(cell))?;
    }
    Ok(Trips::Between(&options.points))
}

/// Sources are uniform over the free cells, and destinations over their source's component.
fn sample(free: &BitGrid, options: &TrafficOptions) -> Vec<Vec<Cell>> {
    let components = Runs::side_components(free);
    // Number the free cells so that each component has one range: `next` ends as the range's end.
    let mut next = vec![0; components.count()];
    components.runs().for_each(|(run, component)| next[component] += run.len());
    let mut total = 0;
    next.iter_mut().for_each(|start| total += std::mem::replace(start, total));
    let mut runs: Vec<(u32, Run)> = (components.runs())
        .map(|(run, component)| {
            next[component] += run.len();
            (next[component] - run.len(), run)
        })
        .collect();
    runs.sort_unstable_by_key(|&(first, _)| first);
    let cell = |number: u32| {
        let (first, run) = runs[runs.partition_point(|&(first, _)| first <= number) - 1];
        run.cell((number - first) as usize)
    };

    // The generator's raw stream is stable across releases; library distributions are not.
    let mut random = Pcg64Mcg::seed_from_u64(options.seed);
    let mut below = |count: u32| (random.next_u64() % u64::from(count)) as u32;
    let sources = if total == 0 { 0 } else { options.sources };
    (0..sources)
        .map(|_| {
            let source = below(total);
            let component = next.partition_point(|&end| end <= source);
            let start = if component == 0 { 0 } else { next[component - 1] };
            let others = (0..options.destinations).map(|_| start + below(next[component] - start));
            std::iter::once(source).chain(others).map(cell).collect()
        })
        .collect()
}
