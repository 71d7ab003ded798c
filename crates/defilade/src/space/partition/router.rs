//! The chokes between two places, by Dijkstra's search over the region graph.

use super::{ChokeId, Partition, RegionId};
use crate::{Result, grid::Cell};
use std::{cmp::Reverse, collections::BinaryHeap};

/// Finds the chokes on the way between two cells. Keep one for each thread; once warm it
/// allocates nothing.
///
/// Whether there is a way is exact. Of several ways it takes the shortest by straight lines from
/// choke to choke, which is an estimate of the walk.
#[derive(Clone, Debug)]
pub struct RegionRouter<'a> {
    partition: &'a Partition,
    /// For each choke: its distance from the start, and the choke before it.
    best: Vec<(u64, Option<ChokeId>)>,
    reached: Vec<ChokeId>,
    queue: BinaryHeap<Reverse<(u64, ChokeId)>>,
    way: Vec<ChokeId>,
}

const UNREACHED: (u64, Option<ChokeId>) = (u64::MAX, None);

impl<'a> RegionRouter<'a> {
    /// A router over the regions of a partition.
    pub fn new(partition: &'a Partition) -> Self {
        let best = vec![UNREACHED; partition.chokes().len()];
        Self { partition, best, reached: vec![], queue: BinaryHeap::new(), way: vec![] }
    }

    /// The chokes to pass, in order: empty within one region, `None` if there is no way.
    /// Fails if either cell is blocked or outside the map.
    pub fn chokes_between(&mut self, from: Cell, to: Cell) -> Result<Option<&[ChokeId]>> {
        let (start, goal) =
            (self.partition.require_region(from)?, self.partition.require_region(to)?);
        self.way.clear();
        if start == goal {
            return Ok(Some(&self.way));
        }
        for choke in self.reached.drain(..) {
            self.best[choke.index()] = UNREACHED;
        }
        self.queue.clear();
        self.leave(start, from, 0, None);

        let mut arrival = UNREACHED;
        while let Some(Reverse((distance, id))) = self.queue.pop() {
            if distance >= arrival.0 {
                break;
            }
            if distance > self.best[id.index()].0 {
                continue;
            }
            let choke = self.partition.choke(id);
            for region in choke.region_pairs().flatten() {
                if region == goal {
                    arrival = arrival.min((distance + length(choke.cell, to), Some(id)));
                } else if region != start {
                    self.leave(region, choke.cell, distance, Some(id));
                }
            }
        }
        self.way.extend(std::iter::successors(arrival.1, |id| self.best[id.index()].1));
        self.way.reverse();
        Ok(arrival.1.map(|_| self.way.as_slice()))
    }

    fn leave(&mut self, region: RegionId, from: Cell, so_far: u64, previous: Option<ChokeId>) {
        for (id, _) in self.partition.exits(region) {
            let distance = so_far + length(from, self.partition.choke(id).cell);
            let best = &mut self.best[id.index()];
            if *best == UNREACHED {
                self.reached.push(id);
            }
            if distance < best.0 {
                *best = (distance, previous);
                self.queue.push(Reverse((distance, id)));
            }
        }
    }
}

/// A straight line in 1/256 cells, plus one so that of equal ways the fewest chokes win.
fn length(a: Cell, b: Cell) -> u64 {
    (a.distance(b) * 256.0).ceil() as u64 + 1
}
