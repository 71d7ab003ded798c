//! A flood that also takes links. Each waits in a heap until the front has come as far as its cost.

use super::{Flood, NO_DISTANCE, UNREACHED, Visit};
use crate::grid::Cell;
use crate::route::{
    RouteMap,
    astar::BY_LINK,
    links::{HopLog, Way},
    ticks::STRAIGHT,
};
use std::{cmp::Reverse, collections::BinaryHeap, ops::Range};

#[derive(Clone, Debug, Default)]
pub(super) struct Landings {
    /// The ticks at which a hop lands, the end that it leaves, and its place among those that do.
    due: BinaryHeap<Reverse<(u64, u32, u32)>>,
    /// For each end of a link, its ticks once it is settled. The flood's own distances wrap round.
    settled: Vec<u64>,
    /// Those of [`Flood::reach_over_links`].
    hops: HopLog,
}

impl Landings {
    fn next_bucket(&self) -> Option<u64> {
        self.due.peek().map(|Reverse((ticks, ..))| ticks / STRAIGHT)
    }
}

impl Flood {
    /// Searches from a free cell until the distances of some goals are final, on a map with no costs.
    pub(crate) fn reach_over_links(&mut self, map: &RouteMap, source: Cell, goals: &[Cell]) {
        self.restart(&map.moves, &[source]);
        let mut hops = std::mem::take(&mut self.landings.hops);
        hops.clear();
        self.run_over_links((map, Way::Forwards), (u64::MAX, goals), &mut hops, |_, _, _| {});
        self.landings.hops = hops;
    }

    /// Adds a shortest route from one of those goals back to the source, ends included, if there is one.
    pub(crate) fn trace_over_links(&self, map: &RouteMap, goal: Cell, route: &mut Vec<Cell>) {
        let mut landing =
            Some(goal).filter(|&goal| self.distances[map.moves.layout.index(goal)] != UNREACHED);
        while let Some(end) = landing.take() {
            for cell in self.steps_back(&map.moves, end) {
                route.push(cell);
                landing = self.start_of_link_to(map, cell);
                if landing.is_some() {
                    break;
                }
            }
        }
    }

    /// If a link is the last part of the shortest way to a cell.
    #[inline]
    fn start_of_link_to(&self, map: &RouteMap, cell: Cell) -> Option<Cell> {
        let ticks =
            |cell| Some(self.landings.settled[map.links.end_at(map.moves.layout.index(cell))?]);
        let own = ticks(cell)?;
        let hop = map.links.between(self.landings.hops.before(cell)?, cell)?;
        (ticks(hop.from)?.checked_add(hop.ticks as u64) == Some(own)).then_some(hop.from)
    }

    /// As [`Flood::run`]. A cell's last call counts. If there are goals, it ends soon after it has them all.
    pub(in crate::route) fn run_over_links(
        &mut self,
        (map, way): (&RouteMap, Way),
        (mut most_ticks, mut goals): (u64, &[Cell]),
        hops: &mut HopLog,
        mut settled: impl FnMut(usize, u64, u8),
    ) -> Range<usize> {
        let mut landings = std::mem::take(&mut self.landings);
        landings.due.clear();
        landings.settled.clear();
        landings.settled.resize(map.links.end_count(), u64::MAX);
        loop {
            match landings.next_bucket() {
                None if self.is_over() => break,
                Some(bucket) if self.is_over() => self.depth = bucket,
                // A link that is shorter than a cell may land in the bucket that it left, which is empty by now.
                Some(bucket) if bucket < self.depth => {
                    self.buckets.rotate_right(1);
                    self.depth -= 1;
                }
                _ => {}
            }
            while let [goal, rest @ ..] = goals
                && self.distances[map.moves.layout.index(*goal)] != UNREACHED
            {
                goals = rest;
                if goals.is_empty() {
                    // A cell is first reached less than three buckets ahead of the front.
                    most_ticks = most_ticks.min((self.depth + 3) * STRAIGHT);
                }
            }
            if self.depth * STRAIGHT > most_ticks {
                break;
            }
            self.land((map, way), &mut landings, hops);
            self.advance(
                &map.moves,
                #[inline(always)]
                |index, ticks, arrival| {
                    if ticks <= most_ticks {
                        settled(index, ticks, arrival);
                        if let Some(end) = map.links.end_at(index) {
                            take_off((map, way), (end, ticks), &mut landings);
                        }
                    }
                },
            );
        }
        self.landings = landings;
        hops.finish();
        self.touched.clone()
    }

    /// Puts the hops that are due into the nearest bucket.
    fn land(&mut self, (map, way): (&RouteMap, Way), landings: &mut Landings, hops: &mut HopLog) {
        while landings.next_bucket() == Some(self.depth)
            && let Some(Reverse((ticks, end, place))) = landings.due.pop()
        {
            let hop = &map.links.leaving_end(end as usize, way)[place as usize];
            let index = map.moves.layout.index(hop.to);
            let distance = (ticks as u16).wrapping_mul(2).wrapping_add(NO_DISTANCE);
            let known = &mut self.distances[index];
            let is_better =
                *known == UNREACHED || (known.wrapping_sub(distance) as i16).is_positive();
            if is_better && map.links.end_at(index).is_some_and(|end| ticks < landings.settled[end])
            {
                *known = distance;
                let onward = map.moves.allowed[index];
                self.buckets[0].push(Visit {
                    index: index as u32,
                    distance,
                    onward,
                    arrival: BY_LINK,
                });
                self.touched = self.touched.start.min(index)..self.touched.end.max(index + 1);
                hops.push(hop);
            }
        }
    }
}

#[inline(never)]
fn take_off((map, way): (&RouteMap, Way), (end, ticks): (usize, u64), landings: &mut Landings) {
    landings.settled[end] = ticks;
    for (place, hop) in (0..).zip(map.links.leaving_end(end, way)) {
        let due = ticks + hop.ticks as u64;
        if map
            .links
            .end_at(map.moves.layout.index(hop.to))
            .is_some_and(|end| due < landings.settled[end])
        {
            landings.due.push(Reverse((due, end as u32, place)));
        }
    }
}
