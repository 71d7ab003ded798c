//! Which regions touch, and through which chokes.

use super::{Choke, ChokeId, RegionId};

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
    choke_count: usize,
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
        Self { doors, starts, choke_count: chokes.len() }
    }

    pub(super) fn doors(&self, region: RegionId) -> &[Door] {
        &self.doors[self.starts[region.index()] as usize..self.starts[region.index() + 1] as usize]
    }

    /// For each choke, whether its loss would disconnect two regions.
    ///
    /// Chokes are nodes here, between their regions, and the critical ones are the articulation
    /// points (Hopcroft and Tarjan, 1973). That also serves merged chokes with more than two sides.
    pub(super) fn critical_chokes(&self) -> Vec<bool> {
        // Nodes are the chokes, then each region by the place of its first door.
        let region_node =
            |region: RegionId| self.choke_count + self.starts[region.index()] as usize;
        let mut edges: Vec<(u32, u32)> = (self.doors.iter())
            .map(|door| (door.choke.index() as u32, region_node(door.from) as u32))
            .flat_map(|(choke, region)| [(choke, region), (region, choke)])
            .collect();
        edges.sort_unstable();
        let first_edge = |node: u32| edges.partition_point(|edge| edge.0 < node);

        let mut critical = vec![false; self.choke_count];
        let mut entered = vec![0_u32; self.choke_count + self.doors.len()];
        let mut clock = 0;
        // For each node on the path: its next edge, and the earliest node that its subtree reaches.
        let mut path: Vec<(u32, usize, u32)> = Vec::new();
        for root in self.doors.iter().map(|door| region_node(door.from) as u32) {
            let mut arriving = (entered[root as usize] == 0).then_some(root);
            loop {
                if let Some(node) = arriving.take() {
                    clock += 1;
                    entered[node as usize] = clock;
                    path.push((node, first_edge(node), clock));
                }
                let Some((node, next, earliest)) = path.last_mut() else { break };
                if let Some(&(_, other)) = edges.get(*next).filter(|edge| edge.0 == *node) {
                    *next += 1;
                    match entered[other as usize] {
                        0 => arriving = Some(other),
                        time => *earliest = time.min(*earliest),
                    }
                    continue;
                }
                let reach = *earliest;
                path.pop();
                if let Some((parent, _, earliest)) = path.last_mut() {
                    *earliest = reach.min(*earliest);
                    if let Some(critical) = critical.get_mut(*parent as usize) {
                        *critical |= reach >= entered[*parent as usize];
                    }
                }
            }
        }
        critical
    }
}
