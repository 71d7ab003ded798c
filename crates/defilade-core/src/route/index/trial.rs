//! For which trips an index is quicker than jump point search. Where many corners face each other across open ground,
//! as in a city, a query starts from hundreds of them, while a search finds its way in a few jumps.
//!
//! Both answer some trips. Their steps are counted and not timed, so that the verdict is the same on every machine.

use super::{Lookup, RouteIndex};
use crate::{
    grid::Cell,
    route::{Path, RouteMap, jps::Jps, links::Way},
};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;
use std::cmp::Reverse;

const TRIPS: usize = 128;
/// Once the searches have taken this many times as long as all the lookups, the rest of them are not needed.
const CLEAR_WIN: usize = 3;
/// So many cells are drawn, of which few may be free.
const MOST_DRAWS: usize = 20_000;

// What each kind of step takes, in nanoseconds, from a fit over the Moving AI maps.
const POPPED_CELL: usize = 45;
const SCANNED_DIAGONAL: usize = 9;
const LOOKUP: usize = 2000;
const CLIMBED_NODE: usize = 40;
const CLIMBED_EDGE: usize = 1;
const PAIR_OF_GATES: usize = 3;

impl RouteIndex {
    /// The squared distance between two ends from which it is quicker, if there is one.
    pub(in crate::route) fn quicker_from(&self, map: &RouteMap) -> Option<i64> {
        let mut random = Pcg64Mcg::seed_from_u64(0);
        let size = map.size();
        let cells =
            (0..MOST_DRAWS).map(|_| size.cell(random.next_u32() as usize % size.cell_count()));
        let cells = Vec::from_iter(cells.filter(|&cell| map.free.get(cell)).take(8 * TRIPS));
        let trips = cells.windows(2).map(|ends| [ends[0], ends[1]]);
        let trips = trips.filter(|&[start, goal]| map.connects(start, goal));
        let mut trips = Vec::from_iter(trips.take(TRIPS));
        let squared = |&[start, goal]: &[Cell; 2]| map.storeys().distance_squared(start, goal);
        trips.sort_by_key(|ends| Reverse(squared(ends)));

        let mut lookup = Lookup::default();
        let lookups = Vec::from_iter(trips.iter().map(|&ends| self.effort(map, &mut lookup, ends)));
        let clear_win = CLEAR_WIN * lookups.iter().sum::<usize>();
        let mut jps = Jps::default();
        let mut path = Path::new();
        let mut by_jumps = 0;
        let mut by_index = 0;
        let mut best = (0, None);
        for (ends, lookup) in trips.iter().zip(lookups) {
            let has_memory = jps.find(map, *ends, None, &mut path).is_ok();
            by_jumps += POPPED_CELL * jps.popped + SCANNED_DIAGONAL * jps.diagonals;
            if by_jumps > clear_win || !has_memory {
                return Some(0);
            }
            // The counts are rough, and an index that is seldom used is out of the cache, so the index must win by a margin.
            by_index += lookup + lookup / 2;
            if by_jumps.saturating_sub(by_index) > best.0 {
                best = (by_jumps - by_index, Some(squared(ends)));
            }
        }
        best.1
    }

    fn effort(&self, map: &RouteMap, lookup: &mut Lookup, ends: [Cell; 2]) -> usize {
        if lookup.meet(map, &self.0, ends).is_none_or(|(_, tops)| tops.is_none()) {
            return 0;
        }
        let [up, down] = &lookup.climbs;
        let edges = |&node: &u32| self.0.hierarchy.upwards(node, Way::Forwards).len();
        let climbs = up
            .below
            .iter()
            .chain(&down.below)
            .map(|node| CLIMBED_NODE + CLIMBED_EDGE * edges(node));
        LOOKUP + climbs.sum::<usize>() + PAIR_OF_GATES * up.gates.len() * down.gates.len()
    }
}
