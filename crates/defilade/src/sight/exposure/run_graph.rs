//! The runs of clear cells of a plane, and which of them border which.

use crate::grid::{BitGrid, Run};
use std::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub start: u16,
    pub end: u16,
    /// The first of the runs that it borders in the row below and the row above, and their number.
    pub next: [u32; 2],
    pub next_count: [u16; 2],
    /// Its walkable parts in [`RunGraph::parts`].
    first_part: u32,
    part_count: u16,
    pub is_all_walkable: bool,
}

pub(super) struct RunGraph {
    pub nodes: Vec<Node>,
    row_starts: Vec<u32>,
    /// The walkable parts of those runs that are not walkable all along.
    parts: Vec<[u16; 2]>,
}

impl RunGraph {
    pub(super) fn new(clear: &BitGrid, walkable: &BitGrid) -> Self {
        let (mut nodes, mut parts, mut row_starts) =
            (Vec::with_capacity(clear.runs().count()), Vec::new(), vec![0]);
        for y in 0..clear.size().height() {
            for run in clear.spans(y).map(|span| Run::new(y, span)) {
                let (first_part, is_all_walkable) =
                    (parts.len(), walkable.runs_within(run).next() == Some(run));
                if !is_all_walkable {
                    parts.extend(walkable.runs_within(run).map(|part| [part.start, part.end]));
                }
                let (first_part, part_count) =
                    (first_part as u32, (parts.len() - first_part) as u16);
                let Run { start, end, .. } = run;
                nodes.push(Node {
                    start,
                    end,
                    next: [0; 2],
                    next_count: [0; 2],
                    first_part,
                    part_count,
                    is_all_walkable,
                });
            }
            row_starts.push(nodes.len() as u32);
        }
        for rows in row_starts.windows(3) {
            link(&mut nodes, rows[0]..rows[1], rows[1]..rows[2]);
        }
        Self { nodes, row_starts, parts }
    }

    #[inline(always)]
    pub(super) fn row(&self, y: usize) -> &[Node] {
        &self.nodes[self.row_starts[y] as usize..self.row_starts[y + 1] as usize]
    }

    /// The walkable parts of a run that is not walkable all along.
    #[inline(always)]
    pub(super) fn parts_of(&self, node: &Node) -> &[[u16; 2]] {
        &self.parts[node.first_part as usize..][..node.part_count.into()]
    }
}

/// Tells each run of two neighbouring rows which runs of the other it shares a column with.
fn link(nodes: &mut [Node], mut above: Range<u32>, mut below: Range<u32>) {
    while !above.is_empty() && !below.is_empty() {
        let (upper, lower) = (nodes[above.start as usize], nodes[below.start as usize]);
        if upper.start.max(lower.start) < upper.end.min(lower.end) {
            for (way, from, to) in [(0, above.start, below.start), (1, below.start, above.start)] {
                let node = &mut nodes[from as usize];
                if node.next_count[way] == 0 {
                    node.next[way] = to;
                }
                node.next_count[way] += 1;
            }
        }
        above.start += u32::from(upper.end <= lower.end);
        below.start += u32::from(upper.end > lower.end);
    }
}
