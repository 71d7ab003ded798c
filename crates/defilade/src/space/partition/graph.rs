//! Which regions touch, and through which chokes.

use super::{Choke, ChokeId, RegionId};
use std::ops::Range;

/// One way out of a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Door {
    pub from: RegionId,
    pub to: RegionId,
    pub choke: ChokeId,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Graph {
    /// Sorted, with both directions of each.
    doors: Vec<Door>,
    /// Where the doors of each region start, and at the end their number.
    starts: Vec<u32>,
}

impl Graph {
    pub(super) fn new(region_count: usize, chokes: &[Choke]) -> Self {
        let mut doors = Vec::with_capacity(2 * chokes.len());
        for choke in chokes {
            for [a, b] in choke.region_pairs() {
                doors.push(Door { from: a, to: b, choke: choke.id });
                doors.push(Door { from: b, to: a, choke: choke.id });
            }
        }
        doors.sort_unstable();
        let mut starts = vec![0; region_count + 1];
        doors.iter().for_each(|door| starts[door.from.index() + 1] += 1);
        (0..region_count).for_each(|region| starts[region + 1] += starts[region]);
        Self { doors, starts }
    }

    /// Every door. A door's place here is its number.
    pub(super) fn all_doors(&self) -> &[Door] {
        &self.doors
    }

    /// The numbers of the doors out of a region.
    pub(super) fn numbers(&self, region: RegionId) -> Range<usize> {
        self.starts[region.index()] as usize..self.starts[region.index() + 1] as usize
    }

    pub(super) fn doors(&self, region: RegionId) -> &[Door] {
        &self.doors[self.numbers(region)]
    }
}
