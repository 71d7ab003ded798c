//! The runs of clear cells of a plane, and which of them border which.

use crate::grid::{BitGrid, Run};
use std::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub start: u16,
    pub end: u16,
    /// The first of the runs that it borders in the row below and the row above, and their number.
    next: [u32; 2],
    next_count: [u16; 2],
    /// Its place in [`RunGraph::mixed`], or [`ALL_WALKABLE`].
    mixed: u32,
}

const ALL_WALKABLE: u32 = u32::MAX;

/// A run that is not walkable all along.
struct Mixed {
    /// Its share of the graph's stretches.
    stretches: Range<u32>,
    /// Where its counts start.
    first_count: u32,
}

impl Node {
    /// The runs that it borders in the row below, for way 0, or above.
    #[inline(always)]
    pub fn ahead(&self, way: usize) -> Range<usize> {
        let first = self.next[way] as usize;
        first..first + usize::from(self.next_count[way])
    }
}

pub(super) struct RunGraph {
    pub nodes: Vec<Node>,
    row_starts: Vec<u32>,
    mixed: Vec<Mixed>,
    /// The start and the end of each stretch of walkable cells in those.
    stretches: Vec<[u16; 2]>,
    /// For each of them, its walkable cells before each of its columns and in all.
    walkable_before: Vec<u16>,
}

impl RunGraph {
    pub(super) fn new(clear: &BitGrid, walkable: &BitGrid) -> Self {
        let mut graph = Self {
            nodes: Vec::with_capacity(clear.runs().count()),
            row_starts: vec![0],
            mixed: Vec::new(),
            stretches: Vec::new(),
            walkable_before: Vec::new(),
        };
        for y in 0..clear.size().height() {
            for run in clear.spans(y).map(|span| Run::new(y, span)) {
                let is_all_walkable = walkable.runs_within(run).next() == Some(run);
                let mixed =
                    if is_all_walkable { ALL_WALKABLE } else { graph.add_mixed(run, walkable) };
                let Run { start, end, .. } = run;
                graph.nodes.push(Node { start, end, next: [0; 2], next_count: [0; 2], mixed });
            }
            graph.row_starts.push(graph.nodes.len() as u32);
        }
        for rows in graph.row_starts.windows(3) {
            link(&mut graph.nodes, rows[0]..rows[1], rows[1]..rows[2]);
        }
        graph
    }

    fn add_mixed(&mut self, run: Run, walkable: &BitGrid) -> u32 {
        let first_stretch = self.stretches.len() as u32;
        self.stretches.extend(walkable.runs_within(run).map(|part| [part.start, part.end]));
        self.mixed.push(Mixed {
            stretches: first_stretch..self.stretches.len() as u32,
            first_count: self.walkable_before.len() as u32,
        });
        self.walkable_before.push(0);
        self.walkable_before.extend(run.cells().scan(0, |count, cell| {
            *count += u16::from(walkable.get(cell));
            Some(*count)
        }));
        self.mixed.len() as u32 - 1
    }

    /// The places of a row's nodes.
    #[inline(always)]
    pub(super) fn row(&self, y: usize) -> Range<usize> {
        self.row_starts[y] as usize..self.row_starts[y + 1] as usize
    }

    /// Those of some runs of a row that touch the columns from one to another.
    #[inline(always)]
    pub(super) fn within(&self, runs: Range<usize>, [left, right]: [u16; 2]) -> Range<usize> {
        let nodes = &self.nodes[runs.clone()];
        let skipped = nodes.partition_point(|node| node.end < left);
        let reached = nodes[skipped..].iter().take_while(|node| node.start <= right).count();
        runs.start + skipped..runs.start + skipped + reached
    }

    /// The walkable stretches of a run, unless it is walkable all along.
    #[inline(always)]
    pub(super) fn stretches(&self, node: &Node) -> Option<&[[u16; 2]]> {
        if node.mixed == ALL_WALKABLE {
            return None;
        }
        let Range { start, end } = self.mixed[node.mixed as usize].stretches;
        Some(&self.stretches[start as usize..end as usize])
    }

    /// The first walkable column of a run that is not before `from`.
    pub(super) fn first_walkable(&self, node: &Node, from: usize) -> Option<usize> {
        let whole = [[node.start, node.end]];
        let stretches = self.stretches(node).unwrap_or(&whole);
        let passed = stretches.partition_point(|&[_, end]| usize::from(end) <= from);
        stretches.get(passed).map(|&[start, _]| from.max(start.into()))
    }

    #[inline(always)]
    pub(super) fn is_walkable(&self, node: &Node, column: usize) -> bool {
        node.mixed == ALL_WALKABLE || {
            let before = &self.walkable_before(node)[column - usize::from(node.start)..];
            before[0] < before[1]
        }
    }

    /// The counts of a run that is not walkable all along.
    #[inline(always)]
    pub(super) fn walkable_before(&self, node: &Node) -> &[u16] {
        let first = self.mixed[node.mixed as usize].first_count as usize;
        &self.walkable_before[first..][..=usize::from(node.end - node.start)]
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
