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
        let all_doors = || {
            let pairs =
                chokes.iter().flat_map(|choke| choke.region_pairs().map(|pair| (pair, choke.id)));
            pairs.flat_map(|([a, b], choke)| {
                [Door { from: a, to: b, choke }, Door { from: b, to: a, choke }]
            })
        };
        let mut starts = vec![0; region_count + 1];
        all_doors().for_each(|door| starts[door.from.index()] += 1);
        (0..region_count).for_each(|region| starts[region + 1] += starts[region]);
        // Each region's doors are dealt backwards from its end, which leaves its start.
        let blank = Door { from: RegionId(0), to: RegionId(0), choke: ChokeId(0) };
        let mut doors = vec![blank; starts[region_count] as usize];
        all_doors().for_each(|door| {
            let start = &mut starts[door.from.index()];
            *start -= 1;
            doors[*start as usize] = door;
        });
        for ends in starts.windows(2) {
            doors[ends[0] as usize..ends[1] as usize]
                .sort_unstable_by_key(|door| u64::from(door.to.0) << 32 | u64::from(door.choke.0));
        }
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
