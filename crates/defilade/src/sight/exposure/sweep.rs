//! Exact exposure on a plane: the shadowcasts of several observers in the lanes of a vector.
//!
//! Observers side by side in a run of clear cells look through the same runs beyond it, so they share
//! one walk over the graph of runs. Each lane keeps its own beam and adds up the lengths of the
//! stretches that it sees. Sight is symmetric here, so what a cell sees is what sees it, and no lane
//! writes to any other cell. The cost is one step for each run that a group looks through.

use super::run_graph::{Node, RunGraph};
use crate::{grid::BitGrid, sight::CornerRule};
use fearless_simd::{Simd, prelude::*};
use std::ops::Range;

/// For each group. More would not fit the registers.
const VECTORS: usize = 2;
/// Runs are made this much shorter or longer at each end, which settles every tie. At the far side
/// of the largest level it moves a beam by 2⁻¹⁸ cells; a beam that misses a centre does so by 2⁻¹⁵.
const NUDGE: f64 = 1.0 / (1_u64 << 33) as f64;
/// With more runs ahead than this, it pays to find out which of them the beams can reach.
const FEW_RUNS: u16 = 3;

pub(super) struct Sweep {
    graph: RunGraph,
    /// 1 / (depth + ½) for each depth.
    per_far: Vec<f64>,
    /// For each depth that is within range, how far that reaches to either side.
    half_widths: Vec<f64>,
    is_ranged: bool,
    inward: f64,
}

/// The lowest and the highest slope of each observer's beam.
type Beams<S> = [[<S as Simd>::f64s; 2]; VECTORS];

/// Observers side by side: their columns, and how many walkable cells each has seen.
struct Group<S: Simd> {
    simd: S,
    columns: [S::f64s; VECTORS],
    seen: [S::f64s; VECTORS],
    span: [f64; 2],
}

/// Beams that have yet to enter some runs at a depth.
type Pending<S> = (Beams<S>, Range<u32>, usize);

impl Sweep {
    pub(super) fn new(
        clear: &BitGrid,
        walkable: &BitGrid,
        range_squared: Option<i32>,
        rule: CornerRule,
    ) -> Self {
        let depths = 0..clear.size().height();
        let room = |depth: usize| {
            range_squared.map_or(f64::MAX, |squared| f64::from(squared) - (depth * depth) as f64)
        };
        Self {
            graph: RunGraph::new(clear, walkable),
            per_far: depths.clone().map(|depth| 1.0 / (depth as f64 + 0.5)).collect(),
            half_widths: depths
                .map(room)
                .take_while(|&room| room >= 0.0)
                .map(|room| room.sqrt().floor())
                .collect(),
            is_ranged: range_squared.is_some(),
            inward: if rule == CornerRule::Strict { NUDGE } else { -NUDGE },
        }
    }

    /// Writes, for each walkable clear cell of a row, how many such cells it sees.
    #[inline(always)]
    pub(super) fn count_row<S: Simd>(&self, simd: S, y: usize, counts: &mut [u32]) {
        let (lanes, mut stack) = (S::f64s::LEN, Vec::new());
        for node in self.graph.row(y) {
            let before = if node.is_all_walkable { &[] } else { self.graph.walkable_before(node) };
            let any_walkable = |offset: usize, len: usize| {
                before.is_empty() || before[offset] < before[offset + len]
            };
            // Cells that cannot be walked on look too, or scattered water would leave lanes idle.
            let groups = counts[node.start.into()..node.end.into()].chunks_mut(VECTORS * lanes);
            for (offset, counts) in (0..).step_by(VECTORS * lanes).zip(groups) {
                if any_walkable(offset, counts.len()) {
                    let first = usize::from(node.start) + offset;
                    let mut group = Group::new(simd, first..first + counts.len());
                    match self.is_ranged {
                        true => self.look::<S, true>(&mut group, node, &mut stack),
                        false => self.look::<S, false>(&mut group, node, &mut stack),
                    }
                    for (lane, count) in counts.iter_mut().enumerate() {
                        let seen = group.seen[lane / lanes].as_slice()[lane % lanes];
                        *count = if any_walkable(offset + lane, 1) { seen as u32 } else { 0 };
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
        stack: &mut Vec<Pending<S>>,
    ) {
        let mut first_beams = [[group.columns[0]; 2]; VECTORS];
        for (vector, beam) in first_beams.iter_mut().enumerate() {
            let [left, right] = self.edges(group, vector, home);
            self.count::<S, RANGED>(group, vector, home, 0, [left, right]);
            *beam = [left * 2.0, right * 2.0];
        }
        for way in 0..2 {
            let (mut beams, mut depth) = (first_beams, 1);
            let mut runs = self.ahead(group, &beams, home, way, depth);
            loop {
                let Some(run) = runs.next() else {
                    let Some(pending) = stack.pop() else { break };
                    (beams, runs, depth) = pending;
                    continue;
                };
                if !runs.is_empty() {
                    stack.push((beams, runs, depth));
                }
                let node = &self.graph.nodes[run as usize];
                let goes_on = self.cross::<S, RANGED>(group, &mut beams, node, depth);
                depth += 1;
                runs = if goes_on { self.ahead(group, &beams, node, way, depth) } else { 0..0 };
            }
        }
    }

    /// Counts what the beams see in a run, and narrows them to it. False if nothing is left of them.
    #[inline(always)]
    fn cross<S: Simd, const RANGED: bool>(
        &self,
        group: &mut Group<S>,
        beams: &mut Beams<S>,
        node: &Node,
        depth: usize,
    ) -> bool {
        let (per_near, per_far) = (self.per_far[depth - 1], self.per_far[depth]);
        let mut is_alive = S::mask64s::splat(group.simd, false);
        for (vector, [low, high]) in beams.iter_mut().enumerate() {
            let [left, right] = self.edges(group, vector, node);
            (*low, *high) = (low.max(left * per_near), high.min(right * per_near));
            let lit = [left.max(*low * depth as f64), right.min(*high * depth as f64)];
            self.count::<S, RANGED>(group, vector, node, depth, lit);
            (*low, *high) = (low.max(left * per_far), high.min(right * per_far));
            is_alive |= low.simd_lt(*high);
        }
        let is_in_range = !RANGED || {
            let half = self.half_widths[depth] + 1.0;
            f64::from(node.start) <= group.span[1] + half
                && f64::from(node.end) >= group.span[0] - half
        };
        is_in_range && is_alive.any_true()
    }

    /// Adds the walkable centres between two offsets from each observer, which are within the run.
    #[inline(always)]
    fn count<S: Simd, const RANGED: bool>(
        &self,
        group: &mut Group<S>,
        vector: usize,
        node: &Node,
        depth: usize,
        [from, to]: [S::f64s; 2],
    ) {
        let (mut first, mut end) = (from.ceil(), to.ceil());
        if RANGED {
            (first, end) =
                (first.max(-self.half_widths[depth]), end.min(self.half_widths[depth] + 1.0));
        }
        if node.is_all_walkable {
            group.seen[vector] += (end - first).max(0.0);
            return;
        }
        let (before, start) =
            (self.graph.walkable_before(node), group.columns[vector] - f64::from(node.start));
        let last = (before.len() - 1) as f64;
        let (first, end) = ((first + start).max(0.0).min(last), (end + start).max(0.0).min(last));
        let mut counts = end;
        for (count, first) in counts.as_mut_slice().iter_mut().zip(first.as_slice()) {
            let at = |column: f64| before[column as u32 as usize];
            *count = at(*count).saturating_sub(at(*first)).into();
        }
        group.seen[vector] += counts;
    }

    /// The offsets from each observer to the two ends of a run.
    #[inline(always)]
    fn edges<S: Simd>(&self, group: &Group<S>, vector: usize, node: &Node) -> [S::f64s; 2] {
        let (left, right) = (
            f64::from(node.start) + (self.inward - 0.5),
            f64::from(node.end) - (self.inward + 0.5),
        );
        [
            S::f64s::splat(group.simd, left) - group.columns[vector],
            S::f64s::splat(group.simd, right) - group.columns[vector],
        ]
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
        let Some(&half) = self.half_widths.get(depth) else { return 0..0 };
        if count <= FEW_RUNS {
            return first..first + u32::from(count);
        }
        let (mut left, mut right) =
            (S::f64s::splat(group.simd, 1e9), S::f64s::splat(group.simd, -1e9));
        for (&[low, high], &columns) in beams.iter().zip(&group.columns) {
            let is_alive = low.simd_lt(high);
            left = is_alive.select(left.min(columns + low * (depth as f64 - 0.5)), left);
            right = is_alive.select(right.max(columns + high * (depth as f64 - 0.5)), right);
        }
        let left = left.reduce_min().max(group.span[0] - half) as u16;
        let right = (right.reduce_max().min(group.span[1] + half) + 1.0) as u16;
        let runs = &self.graph.nodes[first as usize..][..count.into()];
        let skipped = runs.partition_point(|run| run.end < left);
        let reached = runs[skipped..].iter().take_while(|run| run.start <= right).count();
        first + skipped as u32..first + (skipped + reached) as u32
    }
}

impl<S: Simd> Group<S> {
    /// Spare lanes repeat the last observer.
    #[inline(always)]
    fn new(simd: S, observers: Range<usize>) -> Self {
        let span = [observers.start as f64, (observers.end - 1) as f64];
        let seen = [S::f64s::splat(simd, 0.0); VECTORS];
        let mut columns = seen;
        for (vector, columns) in columns.iter_mut().enumerate() {
            let first = observers.start + vector * S::f64s::LEN;
            *columns = S::f64s::from_fn(simd, |lane| (first + lane) as f64).min(span[1]);
        }
        Self { simd, columns, seen, span }
    }
}
