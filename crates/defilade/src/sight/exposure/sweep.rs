//! Exact exposure on a plane: the shadowcasts of sixteen observers in one vector.
//!
//! Observers side by side in a run of clear cells look through the same runs beyond it, so they share
//! one walk over the graph of runs. Each lane keeps its own beam and adds up the lengths of the
//! stretches that it sees. Sight is symmetric here, so what a cell sees is what sees it, and no lane
//! writes to any other cell. The cost is one step for each run that a group looks through.

use crate::{
    grid::{BitGrid, Run},
    sight::CornerRule,
};
use fearless_simd::{Simd, f64x8, prelude::*};
use std::ops::Range;

const VECTORS: usize = 2;
const GROUP: usize = 8 * VECTORS;
/// Runs are made this much shorter or longer at each end, which settles every tie. At the far side
/// of the largest level it moves a beam by 2⁻¹⁸ cells; a beam that misses a centre does so by 2⁻¹⁵.
const NUDGE: f64 = 1.0 / (1_u64 << 33) as f64;
/// With more runs ahead than this, it pays to find out which of them the beams can reach.
const FEW_RUNS: u16 = 3;

#[derive(Clone, Copy)]
struct Node {
    start: u16,
    end: u16,
    /// The first of the runs that it borders in the row below and the row above, and their number.
    next: [u32; 2],
    next_count: [u16; 2],
    /// Its walkable parts in [`RunGraph::parts`].
    first_part: u32,
    part_count: u16,
    is_all_walkable: bool,
}

pub(super) struct RunGraph {
    nodes: Vec<Node>,
    row_starts: Vec<u32>,
    /// The walkable parts of those runs that are not walkable all along.
    parts: Vec<[u16; 2]>,
    /// 1 / (depth + ½) for each depth.
    per_far: Vec<f64>,
    /// For each depth that is within range, how far that reaches to either side.
    half_widths: Vec<f64>,
    is_ranged: bool,
    inward: f64,
}

/// The beams of a group, about to enter some runs of one row.
#[derive(Clone)]
pub(super) struct Pending {
    low: [[f64; 8]; VECTORS],
    high: [[f64; 8]; VECTORS],
    runs: Range<u32>,
    depth: usize,
}

#[derive(Clone, Copy)]
struct Beams<S: Simd> {
    low: [f64x8<S>; VECTORS],
    high: [f64x8<S>; VECTORS],
}

/// Up to sixteen observers: their columns, and how many walkable cells each has seen.
struct Group<S: Simd> {
    simd: S,
    columns: [f64x8<S>; VECTORS],
    seen: [f64x8<S>; VECTORS],
    span: [f64; 2],
}

impl RunGraph {
    pub(super) fn new(
        clear: &BitGrid,
        walkable: &BitGrid,
        range_squared: Option<i32>,
        rule: CornerRule,
    ) -> Self {
        let height = clear.size().height();
        let (mut nodes, mut parts, mut row_starts) = (Vec::new(), Vec::new(), vec![0]);
        for y in 0..height {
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
        let reach = |depth: usize| {
            range_squared.map_or(f64::MAX, |squared| f64::from(squared) - (depth * depth) as f64)
        };
        Self {
            nodes,
            row_starts,
            parts,
            per_far: (0..height).map(|depth| 1.0 / (depth as f64 + 0.5)).collect(),
            half_widths: (0..height)
                .map(reach)
                .take_while(|&room| room >= 0.0)
                .map(|room| room.sqrt().floor())
                .collect(),
            is_ranged: range_squared.is_some(),
            inward: if rule == CornerRule::Strict { NUDGE } else { -NUDGE },
        }
    }

    /// Writes, for each walkable clear cell of a row, how many such cells it sees.
    #[inline(always)]
    pub(super) fn count_row<S: Simd>(
        &self,
        simd: S,
        y: usize,
        stack: &mut Vec<Pending>,
        counts: &mut [u32],
    ) {
        for node in &self.nodes[self.row_starts[y] as usize..self.row_starts[y + 1] as usize] {
            let whole = [[node.start, node.end]];
            for &[start, end] in if node.is_all_walkable { &whole[..] } else { self.parts_of(node) }
            {
                let observers = &mut counts[start.into()..end.into()];
                for (number, counts) in observers.chunks_mut(GROUP).enumerate() {
                    let first = usize::from(start) + number * GROUP;
                    let mut group = Group::new(simd, first..first + counts.len());
                    match self.is_ranged {
                        true => self.look::<S, true>(&mut group, node, stack),
                        false => self.look::<S, false>(&mut group, node, stack),
                    }
                    for (lane, count) in counts.iter_mut().enumerate() {
                        *count = group.seen[lane / 8][lane % 8] as u32;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn look<S: Simd, const RANGED: bool>(
        &self,
        group: &mut Group<S>,
        home: &Node,
        stack: &mut Vec<Pending>,
    ) {
        let simd = group.simd;
        let everywhere = [f64x8::splat(simd, 1e9); VECTORS];
        self.count::<S, RANGED>(group, home, 0, [-everywhere[0]; VECTORS], everywhere);
        let (left, right) = self.edges(group, home);
        let mut first_beams = Beams { low: left, high: right };
        for vector in 0..VECTORS {
            first_beams.low[vector] = left[vector] * 2.0;
            first_beams.high[vector] = right[vector] * 2.0;
        }

        for way in 0..2 {
            let (mut beams, mut depth) = (first_beams, 1);
            let mut runs = self.ahead(group, &beams, home, way, depth);
            loop {
                let Some(run) = runs.next() else {
                    let Some(pending) = stack.pop() else { break };
                    for vector in 0..VECTORS {
                        beams.low[vector] = f64x8::from_slice(simd, &pending.low[vector]);
                        beams.high[vector] = f64x8::from_slice(simd, &pending.high[vector]);
                    }
                    (runs, depth) = (pending.runs, pending.depth);
                    continue;
                };
                let node = &self.nodes[run as usize];
                if let Some(onward) = self.cross::<S, RANGED>(group, &beams, node, depth) {
                    if !runs.is_empty() {
                        let (low, high) = (beams.low.map(Into::into), beams.high.map(Into::into));
                        stack.push(Pending { low, high, runs, depth });
                    }
                    (beams, depth) = (onward, depth + 1);
                    runs = self.ahead(group, &beams, node, way, depth);
                }
            }
        }
    }

    /// Counts what the beams see in a run, and returns what is left of them beyond it.
    #[inline(always)]
    fn cross<S: Simd, const RANGED: bool>(
        &self,
        group: &mut Group<S>,
        beams: &Beams<S>,
        node: &Node,
        depth: usize,
    ) -> Option<Beams<S>> {
        let (per_near, per_far) = (self.per_far[depth - 1], self.per_far[depth]);
        let (left, right) = self.edges(group, node);
        let (mut onward, mut first, mut last) = (*beams, left, right);
        let mut widest = f64x8::splat(group.simd, 0.0);
        for vector in 0..VECTORS {
            let low = beams.low[vector].max(left[vector] * per_near);
            let high = beams.high[vector].min(right[vector] * per_near);
            (first[vector], last[vector]) = (low * depth as f64, high * depth as f64);
            onward.low[vector] = low.max(left[vector] * per_far);
            onward.high[vector] = high.min(right[vector] * per_far);
            widest = widest.max(onward.high[vector] - onward.low[vector]);
        }
        self.count::<S, RANGED>(group, node, depth, first, last);
        let is_in_range = !RANGED || {
            let half = self.half_widths[depth] + 1.0;
            f64::from(node.start) <= group.span[1] + half
                && f64::from(node.end) >= group.span[0] - half
        };
        (is_in_range && widest.simd_gt(0.0).any_true()).then_some(onward)
    }

    /// Adds the walkable centres of a run that lie between two offsets from each observer.
    #[inline(always)]
    fn count<S: Simd, const RANGED: bool>(
        &self,
        group: &mut Group<S>,
        node: &Node,
        depth: usize,
        mut first: [f64x8<S>; VECTORS],
        mut last: [f64x8<S>; VECTORS],
    ) {
        for vector in 0..VECTORS {
            (first[vector], last[vector]) = (first[vector].ceil(), last[vector].ceil());
            if RANGED {
                first[vector] = first[vector].max(-self.half_widths[depth]);
                last[vector] = last[vector].min(self.half_widths[depth] + 1.0);
            }
        }
        if node.is_all_walkable {
            return group.add([node.start, node.end], first, last);
        }
        for &part in self.parts_of(node) {
            group.add(part, first, last);
        }
    }

    /// The offsets from each observer to the two ends of a run.
    #[inline(always)]
    fn edges<S: Simd>(
        &self,
        group: &Group<S>,
        node: &Node,
    ) -> ([f64x8<S>; VECTORS], [f64x8<S>; VECTORS]) {
        let (mut left, mut right) = (group.columns, group.columns);
        for vector in 0..VECTORS {
            left[vector] = f64x8::splat(group.simd, f64::from(node.start) - 0.5 + self.inward)
                - group.columns[vector];
            right[vector] = f64x8::splat(group.simd, f64::from(node.end) - 0.5 - self.inward)
                - group.columns[vector];
        }
        (left, right)
    }

    /// The runs at `depth` that beams which have come through `node` may enter.
    #[inline(always)]
    fn ahead<S: Simd>(
        &self,
        group: &Group<S>,
        beams: &Beams<S>,
        node: &Node,
        way: usize,
        depth: usize,
    ) -> Range<u32> {
        let (first, count) = (node.next[way], node.next_count[way]);
        if depth >= self.half_widths.len() {
            return 0..0;
        }
        if count <= FEW_RUNS {
            return first..first + u32::from(count);
        }
        let (mut left, mut right) = (f64x8::splat(group.simd, 1e9), f64x8::splat(group.simd, -1e9));
        for vector in 0..VECTORS {
            let (low, high, columns) =
                (beams.low[vector], beams.high[vector], group.columns[vector]);
            let is_alive = low.simd_lt(high);
            left = is_alive.select(left.min(columns + low * (depth as f64 - 0.5)), left);
            right = is_alive.select(right.max(columns + high * (depth as f64 - 0.5)), right);
        }
        let half = self.half_widths[depth];
        let left = left.reduce_min().max(group.span[0] - half) as u16;
        let right = (right.reduce_max().min(group.span[1] + half) + 1.0) as u16;
        let runs = &self.nodes[first as usize..][..count.into()];
        let skipped = runs.partition_point(|run| run.end < left);
        let reached = runs[skipped..].iter().take_while(|run| run.start <= right).count();
        first + skipped as u32..first + (skipped + reached) as u32
    }

    #[inline(always)]
    fn parts_of(&self, node: &Node) -> &[[u16; 2]] {
        &self.parts[node.first_part as usize..][..node.part_count.into()]
    }
}

impl<S: Simd> Group<S> {
    /// Spare lanes repeat the last observer.
    #[inline(always)]
    fn new(simd: S, observers: Range<usize>) -> Self {
        let span = [observers.start as f64, (observers.end - 1) as f64];
        let seen = [f64x8::splat(simd, 0.0); VECTORS];
        let mut columns = seen;
        for (vector, columns) in columns.iter_mut().enumerate() {
            *columns = f64x8::from_fn(simd, |lane| (observers.start + 8 * vector + lane) as f64)
                .min(span[1]);
        }
        Self { simd, columns, seen, span }
    }

    /// Adds the cells of `start..end` whose offsets are in `first..last`.
    #[inline(always)]
    fn add(
        &mut self,
        [start, end]: [u16; 2],
        first: [f64x8<S>; VECTORS],
        last: [f64x8<S>; VECTORS],
    ) {
        for vector in 0..VECTORS {
            let first =
                first[vector].max(f64x8::splat(self.simd, start.into()) - self.columns[vector]);
            let last = last[vector].min(f64x8::splat(self.simd, end.into()) - self.columns[vector]);
            self.seen[vector] += (last - first).max(0.0);
        }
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
