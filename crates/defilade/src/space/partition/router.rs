//! The chokes between two places, by A* over the region graph.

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
    best: Vec<Arrival>,
    reached: Vec<ChokeId>,
    queue: BinaryHeap<Reverse<(u64, ChokeId)>>,
    way: Vec<ChokeId>,
}

/// The best way found so far to one choke.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    distance: u64,
    previous: Option<ChokeId>,
    through: Option<RegionId>,
}

const UNREACHED: Arrival = Arrival { distance: u64::MAX, previous: None, through: None };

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
        self.leave(start, from, to, None);

        // The estimate of a choke into the goal's region is exact, so the first one is the best.
        while let Some(Reverse((estimate, id))) = self.queue.pop() {
            let (choke, best) = (self.partition.choke(id), self.best[id.index()]);
            if estimate > best.distance + length(choke.cell, to) {
                continue;
            }
            if choke.region_pairs().flatten().any(|region| region == goal) {
                self.way
                    .extend(std::iter::successors(Some(id), |id| self.best[id.index()].previous));
                self.way.reverse();
                return Ok(Some(&self.way));
            }
            // Going back into the region just crossed is never shorter than a straight line was.
            for region in
                choke.region_pairs().flatten().filter(|&region| Some(region) != best.through)
            {
                self.leave(region, choke.cell, to, Some(id));
            }
        }
        Ok(None)
    }

    fn leave(&mut self, region: RegionId, from: Cell, to: Cell, previous: Option<ChokeId>) {
        let so_far = previous.map_or(0, |id| self.best[id.index()].distance);
        for (id, _) in self.partition.exits(region) {
            let (cell, best) = (self.partition.choke(id).cell, &mut self.best[id.index()]);
            let distance = so_far + length(from, cell);
            if best.through.is_none() {
                self.reached.push(id);
            }
            if distance < best.distance {
                *best = Arrival { distance, previous, through: Some(region) };
                self.queue.push(Reverse((distance + length(cell, to), id)));
            }
        }
    }
}

/// A straight line in 1/256 cells, plus one so that of equal ways the fewest chokes win.
fn length(a: Cell, b: Cell) -> u64 {
    (a.distance(b) * 256.0).ceil() as u64 + 1
}
