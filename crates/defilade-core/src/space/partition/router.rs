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
    /// For each door: its distance from the start, and the door before it.
    best: Vec<(u64, Option<u32>)>,
    reached: Vec<usize>,
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    way: Vec<ChokeId>,
}

const UNREACHED: (u64, Option<u32>) = (u64::MAX, None);

impl<'a> RegionRouter<'a> {
    /// A router over the regions of a partition.
    pub fn new(partition: &'a Partition) -> Self {
        let best = vec![UNREACHED; partition.graph.all_doors().len()];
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
        for number in self.reached.drain(..) {
            self.best[number] = UNREACHED;
        }
        self.queue.clear();
        self.leave(start, from, to, None);

        // The estimate of a door into the goal's region is exact, so the first one is the best.
        let doors = self.partition.graph.all_doors();
        while let Some(Reverse((estimate, number))) = self.queue.pop() {
            let door = doors[number];
            let cell = self.partition.choke(doors[number].choke).cell;
            if estimate > self.best[number].0 + length(self.partition, cell, to) {
                continue;
            }
            if door.to == goal {
                let back = std::iter::successors(Some(number as u32), |&n| self.best[n as usize].1);
                self.way.extend(back.map(|number| doors[number as usize].choke));
                self.way.reverse();
                self.way.dedup();
                return Ok(Some(&self.way));
            }
            self.leave(door.to, cell, to, Some(number as u32));
        }
        Ok(None)
    }

    fn leave(&mut self, region: RegionId, from: Cell, to: Cell, previous: Option<u32>) {
        let graph = &self.partition.graph;
        let doors = self.partition.graph.all_doors();
        let so_far = previous.map_or(0, |number| self.best[number as usize].0);
        // Going back into the region just crossed is never shorter than a straight line was.
        let behind = previous.map(|number| doors[number as usize].from);
        for number in graph.numbers(region).filter(|&number| Some(doors[number].to) != behind) {
            let cell = self.partition.choke(doors[number].choke).cell;
            let distance = so_far + length(self.partition, from, cell);
            let best = &mut self.best[number];
            if *best == UNREACHED {
                self.reached.push(number);
            }
            if distance < best.0 {
                *best = (distance, previous);
                self.queue.push(Reverse((distance + length(self.partition, cell, to), number)));
            }
        }
    }
}

/// A straight line in 1/256 cells, plus one so that of equal ways the fewest chokes win.
fn length(partition: &Partition, a: Cell, b: Cell) -> u64 {
    (partition.storeys.distance(a, b) * 256.0).ceil() as u64 + 1
}
