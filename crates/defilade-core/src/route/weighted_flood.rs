//! The cost from some cells to all others, over ground with costs.
//!
//! Dijkstra's search, with the savings of the [`Flood`](super::Flood): no order within a bucket as deep as
//! the cheapest step, and one way of several equal ones where costs are even. Its sums are those of A*.

use super::{
    RouteMap,
    astar::{AT_SOURCE, BY_LINK, HALF_STEPS, offers},
    costs::Weights,
    flood::BUCKETS_BETWEEN_CHECKS,
    links::{HopLog, Way},
    moves::{DIRECTIONS, MoveRule, ONWARD},
    ticks::STRAIGHT,
};
use crate::{
    Result, cancel,
    grid::{Cell, set_bits},
    memory,
};
use fearless_simd::{Simd, dispatch};
use std::{cmp::Reverse, collections::BinaryHeap, ops::Range};

/// The buckets ahead that have a list of their own. What costs more waits in a heap.
const RING: usize = 32;
const WHOLE: f64 = (1_u64 << 52) as f64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    /// The bits of the cost, inverted: more is better, and fresh memory is unreached.
    merit: u64,
    index: u32,
    arrival: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct WeightedFlood {
    merits: Vec<u64>,
    ring: [Vec<Visit>; RING],
    /// A bit for each list of the ring that has visits.
    filled: u32,
    later: BinaryHeap<(Reverse<u64>, Visit)>,
    /// No cell outside these was reached.
    touched: Range<usize>,
}

impl WeightedFlood {
    /// Calls `settled` with the index, the cost in ticks and the arrival of every cell within a limit, and
    /// returns a range that holds those indexes. A cell's last call counts. Every step must cost something.
    pub(super) fn run(
        &mut self,
        ground @ (map, ..): (&RouteMap, Weights, Way),
        sources: &[Cell],
        limit: f64,
        hops: &mut HopLog,
        settled: impl FnMut(usize, f64, u8),
    ) -> Result<Range<usize>> {
        let layout = map.moves.layout;
        self.merits[self.touched.clone()].fill(0);
        if self.merits.len() != layout.len() {
            memory::require("a search", size_of::<u64>() * layout.len())?;
            self.merits = vec![0; layout.len()];
        }
        // A search that is cancelled leaves visits behind, and has not said what it touched.
        self.ring.iter_mut().for_each(Vec::clear);
        self.later.clear();
        self.touched = 0..layout.len();
        for index in sources.iter().map(|&source| layout.index(source)) {
            self.merits[index] = u64::MAX;
            self.ring[0].push(Visit { merit: u64::MAX, index: index as u32, arrival: AT_SOURCE });
        }
        self.filled = 1;
        self.touched = dispatch!(map.simd, simd => match map.moves.seams.is_empty() && map.links.open().is_empty() {
            true => self.spread::<_, false>(simd, ground, limit, hops, settled),
            false => self.spread::<_, true>(simd, ground, limit, hops, settled),
        });
        hops.finish();
        Ok(self.touched.clone())
    }

    #[inline(always)]
    fn spread<S: Simd, const HAS_SEAMS_OR_LINKS: bool>(
        &mut self,
        simd: S,
        (map, weights, way): (&RouteMap, Weights, Way),
        limit: f64,
        hops: &mut HopLog,
        mut settled: impl FnMut(usize, f64, u8),
    ) -> Range<usize> {
        let Self { merits, ring, filled, later, .. } = self;
        let moves = &map.moves;
        let merits = merits.as_mut_slice();
        let offsets = DIRECTIONS.map(|(dx, dy)| (dy * moves.layout.stride as i32 + dx) as isize);
        let buckets_in_tick = 1.001 / (weights.least * STRAIGHT as f64);
        let mut bucket = 0_u64;
        let mut first = usize::MAX;
        let mut last = 0;
        let mut round = 0_u64;
        loop {
            round += 1;
            if round.is_multiple_of(BUCKETS_BETWEEN_CHECKS) {
                cancel::check();
            }
            let mut due = std::mem::take(&mut ring[bucket as usize % RING]);
            *filled &= !(1 << (bucket as usize % RING));
            for Visit { merit, index, arrival } in due.drain(..) {
                let index = index as usize;
                let spent = f64::from_bits(!merit);
                if merits[index] != merit {
                    continue;
                }
                settled(index, spent, arrival);
                (first, last) = (first.min(index), last.max(index));
                let mut reach = |merits: &mut [u64],
                                 (direction, next): (usize, usize),
                                 cost: f64| {
                    let merit = !cost.to_bits();
                    if merit > merits[next] && cost <= limit {
                        merits[next] = merit;
                        let visit = Visit { merit, index: next as u32, arrival: direction as u8 };
                        // Adding 2⁵² rounds to a whole number in the low bits, and keeps the order beyond that.
                        let rounded = (cost * buckets_in_tick + WHOLE).to_bits() - WHOLE.to_bits();
                        // A step too small to change a huge sum still goes to a later bucket.
                        let due = rounded.max(bucket + 1);
                        if due - bucket < RING as u64 {
                            ring[due as usize % RING].push(visit);
                            *filled |= 1 << (due as usize % RING);
                        } else {
                            later.push((Reverse(due), visit));
                        }
                    }
                };
                let (weight, is_rough) = weights.with_roughness(index);
                let allowed = moves.allowed[index];
                let in_sheet =
                    |direction: usize| (direction, index.wrapping_add_signed(offsets[direction]));
                let is_at_seam = HAS_SEAMS_OR_LINKS && moves.is_at_seam(index);
                if HAS_SEAMS_OR_LINKS && let Some(end) = map.links.end_at(index) {
                    // One that is shorter than a step may improve a cell that was settled, which is then settled again.
                    for hop in map.links.leaving_end(end, way) {
                        let landing = moves.layout.index(hop.to);
                        let old = merits[landing];
                        reach(merits, (BY_LINK.into(), landing), spent + hop.ticks);
                        if merits[landing] != old {
                            hops.push(hop);
                        }
                    }
                }
                if is_at_seam {
                    for (direction, next) in moves.seams.from(moves.layout.cell(index as u32)) {
                        let next = moves.layout.index(next);
                        let cost = spent + HALF_STEPS[direction % 2] * (weight + weights.at(next));
                        reach(merits, (direction, next), cost);
                    }
                }
                if is_rough || is_at_seam || arrival >= 8 || moves.rule != MoveRule::Eight {
                    let offers = offers(simd, &weights, (merits, index), [spent, weight]);
                    for direction in set_bits(offers.gains & allowed).map(|bit| bit as usize % 8) {
                        reach(merits, in_sheet(direction), offers.cost(direction));
                    }
                } else {
                    let onward = ONWARD[usize::from(arrival)][usize::from(allowed)];
                    for direction in set_bits(onward).map(|bit| bit as usize % 8) {
                        reach(
                            merits,
                            in_sheet(direction),
                            spent + HALF_STEPS[direction % 2] * (weight + weight),
                        );
                    }
                }
            }
            ring[bucket as usize % RING] = due;
            let ahead = filled.rotate_right(bucket as u32 % RING as u32).trailing_zeros();
            let soonest = later.peek().map(|waiting| waiting.0.0);
            match soonest.into_iter().chain((*filled != 0).then(|| bucket + u64::from(ahead))).min()
            {
                Some(next) => bucket = next,
                None => return first..last + 1,
            }
            while later.peek().is_some_and(|waiting| waiting.0.0 == bucket) {
                ring[bucket as usize % RING].extend(later.pop().map(|waiting| waiting.1));
            }
        }
    }
}
