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
    /// Where its counts start in [`RunGraph::walkable_before`], or [`ALL_WALKABLE`].
    first_count: u32,
}

const ALL_WALKABLE: u32 = u32::MAX;

impl Node {
    #[inline(always)]
    pub fn is_all_walkable(&self) -> bool {
        self.first_count == ALL_WALKABLE
    }
}

pub(super) struct RunGraph {
    pub nodes: Vec<Node>,
    row_starts: Vec<u32>,
    /// For each run that is not walkable all along, its walkable cells before each of its columns
    /// and in all.
    walkable_before: Vec<u16>,
}

impl RunGraph {
    pub(super) fn new(clear: &BitGrid, walkable: &BitGrid) -> Self {
        let mut nodes = Vec::with_capacity(clear.runs().count());
        let mut walkable_before = Vec::new();
        let mut row_starts = vec![0];
        for y in 0..clear.size().height() {
            for run in clear.spans(y).map(|span| Run::new(y, span)) {
                let mut first_count = ALL_WALKABLE;
                if walkable.runs_within(run).next() != Some(run) {
                    first_count = walkable_before.len() as u32;
                    walkable_before.push(0);
                    walkable_before.extend(run.cells().scan(0, |count, cell| {
                        *count += u16::from(walkable.get(cell));
                        Some(*count)
                    }));
                }
                let Run { start, end, .. } = run;
                nodes.push(Node { start, end, next: [0; 2], next_count: [0; 2], first_count });
            }
            row_starts.push(nodes.len() as u32);
        }
        for rows in row_starts.windows(3) {
            link(&mut nodes, rows[0]..rows[1], rows[1]..rows[2]);
        }
        Self { nodes, row_starts, walkable_before }
    }

    #[inline(always)]
    pub(super) fn row(&self, y: usize) -> &[Node] {
        &self.nodes[self.row_starts[y] as usize..self.row_starts[y + 1] as usize]
    }

    /// The counts of a run that is not walkable all along.
    #[inline(always)]
    pub(super) fn walkable_before(&self, node: &Node) -> &[u16] {
        &self.walkable_before[node.first_count as usize..][..=usize::from(node.end - node.start)]
    }
}

/// Tells each run of two neighbouring rows which runs of the other it shares a column with.
fn link(nodes: &mut [Node], mut above: Range<u32>, mut below: Range<u32>) {
    while !above.is_empty() && !below.is_empty() {
        let upper = nodes[above.start as usize];
        let lower = nodes[below.start as usize];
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
