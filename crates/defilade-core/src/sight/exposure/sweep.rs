//! Exact exposure on a plane: the shadowcasts of several observers in the lanes of a vector.
//!
//! Observers side by side in a run of clear cells look through the same runs beyond it, so they share
//! one walk over the graph of runs. Each lane keeps its own beam and adds up the lengths of the
//! stretches that it sees. Sight is symmetric here, so what a cell sees is what sees it, and no lane
//! writes to any other cell. The cost is one step for each run that a group looks through.

use super::{
    real::{self, Real},
    run_graph::{Node, RunGraph},
};
use crate::{
    grid::{BitGrid, Layer, Size},
    parallel,
    sight::CornerRule,
    simd::InstructionSet,
};
use fearless_simd::{Simd, SimdFloat, dispatch, prelude::*};
use std::{
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

const BAND_ROWS: usize = 2;

/// For each group. More leave lanes idle in small rooms, and gain nothing in the open.
const VECTORS: usize = 2;
/// With more runs ahead than this, it pays to find out which of them the beams can reach.
const FEW_RUNS: u16 = 3;

/// What a sweep gives each cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    /// How many walkable cells it sees, perhaps within a squared range.
    Count(Option<i32>),
    /// The squared distance to the furthest of them, rounded up past 2²⁴.
    Furthest,
}

/// [`Wanted`] as a constant, so that each kind gets a loop of its own.
const COUNT: u8 = 0;
const COUNT_IN_RANGE: u8 = 1;
const FURTHEST: u8 = 2;

pub(super) struct Sweep {
    graph: RunGraph,
    rows: Rows,
    wanted: Wanted,
    /// How far a beam's edges are moved inwards to settle ties.
    inward: f64,
}

enum Rows {
    Single(Vec<Row<f32>>),
    Double(Vec<Row<f64>>),
}

/// What is the same for every run at one depth. Depths out of range have none.
#[derive(Clone, Copy)]
struct Row<R> {
    depth: R,
    /// 1 / (depth − ½) and 1 / (depth + ½).
    per_near: R,
    per_far: R,
    /// How far the range reaches to either side.
    half_width: R,
    /// Under the loose rule a beam of no width lives on, and rounding must not end it.
    slack: R,
}

/// The lowest and the highest slope of each observer's beam.
type Beams<V> = [[V; 2]; VECTORS];
/// Beams that have yet to enter some runs at a depth.
type Pending<V> = (Beams<V>, Range<u32>, usize);

/// Observers side by side: their columns, and what each has of the wanted figure so far.
struct Group<'a, S: Simd, V: SimdFloat<S>> {
    simd: S,
    graph: &'a RunGraph,
    rows: &'a [Row<V::Element>],
    inward: V,
    columns: [V; VECTORS],
    seen: [V; VECTORS],
    span: [f64; 2],
}

impl Sweep {
    pub(super) fn new(
        clear: &BitGrid,
        walkable: &BitGrid,
        wanted: Wanted,
        rule: CornerRule,
    ) -> Self {
        let size = clear.size();
        let inward =
            if rule == CornerRule::Strict { real::nudge(size) } else { -real::nudge(size) };
        let room = if let Wanted::Count(Some(squared)) = wanted { squared.into() } else { 1e30 };
        let rows = match real::suits_f32(size) {
            true => Rows::Single(Row::all(size.height(), room, inward)),
            false => Rows::Double(Row::all(size.height(), room, inward)),
        };
        Self { graph: RunGraph::new(clear, walkable), rows, wanted, inward }
    }

    /// Each walkable clear cell's figure, and 0 on the others.
    pub(super) fn run(
        &self,
        size: Size,
        simd: InstructionSet,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Layer<u32> {
        let done = AtomicUsize::new(0);
        let mut figures = Layer::filled(size, 0);
        parallel::share_chunks(
            figures.values_mut(),
            BAND_ROWS * size.width(),
            || (),
            |(), band, rows| {
                for (y, row) in (band * BAND_ROWS..).zip(rows.chunks_mut(size.width())) {
                    dispatch!(simd, simd => self.count_row(simd, y, row));
                    progress(done.fetch_add(1, Relaxed) + 1, size.height());
                }
            },
        );
        figures
    }

    /// Writes, for each walkable clear cell of a row, what is wanted of the others that it sees.
    #[inline(always)]
    fn count_row<S: Simd>(&self, simd: S, y: usize, counts: &mut [u32]) {
        match &self.rows {
            Rows::Single(rows) => self.count_in_groups::<S, S::f32s>(simd, rows, y, counts),
            Rows::Double(rows) => self.count_in_groups::<S, S::f64s>(simd, rows, y, counts),
        }
    }

    #[inline(always)]
    fn count_in_groups<S: Simd, V: SimdFloat<S, Element: Real>>(
        &self,
        simd: S,
        rows: &[Row<V::Element>],
        y: usize,
        counts: &mut [u32],
    ) {
        let lanes = V::LEN;
        let mut stack = Vec::new();
        for node in self.graph.row(y) {
            let before =
                if node.is_all_walkable() { &[] } else { self.graph.walkable_before(node) };
            let any_walkable = |offset: usize, len: usize| {
                before.is_empty() || before[offset] < before[offset + len]
            };
            // Cells that cannot be walked on look too, or scattered water would leave lanes idle.
            let groups = counts[node.start.into()..node.end.into()].chunks_mut(VECTORS * lanes);
            for (offset, counts) in (0..).step_by(VECTORS * lanes).zip(groups) {
                if any_walkable(offset, counts.len()) {
                    crate::cancel::check();
                    let first = usize::from(node.start) + offset;
                    let mut group =
                        Group::<S, V>::new(simd, self, rows, first..first + counts.len());
                    match self.wanted {
                        Wanted::Count(None) => group.look::<COUNT>(node, &mut stack),
                        Wanted::Count(_) => group.look::<COUNT_IN_RANGE>(node, &mut stack),
                        Wanted::Furthest => group.look::<FURTHEST>(node, &mut stack),
                    }
                    let is_rounded =
                        |seen: f64| self.wanted == Wanted::Furthest && seen >= 16_777_216.0;
                    let seen = group.seen;
                    for (lane, count) in counts.iter_mut().enumerate() {
                        let seen: f64 = seen[lane / lanes].as_slice()[lane % lanes].into();
                        let seen = if is_rounded(seen) { seen * (1.0 + 1e-6) } else { seen };
                        *count = if any_walkable(offset + lane, 1) { seen as u32 } else { 0 };
                    }
                }
            }
        }
    }
}

impl<R: Real> Row<R> {
    fn all(count: usize, range_squared: f64, inward: f64) -> Vec<Self> {
        let depths = (0..count).map(|depth| depth as f64);
        Vec::from_iter(depths.take_while(|depth| depth * depth <= range_squared).map(|depth| {
            Self {
                depth: R::of(depth),
                per_near: R::of(1.0 / (depth - 0.5)),
                per_far: R::of(1.0 / (depth + 0.5)),
                half_width: R::of((range_squared - depth * depth).sqrt().floor()),
                slack: R::of((-inward).max(0.0) / (depth + 0.5)),
            }
        }))
    }
}

impl<'a, S: Simd, V: SimdFloat<S, Element: Real>> Group<'a, S, V> {
    /// Spare lanes repeat the last observer.
    #[inline(always)]
    fn new(
        simd: S,
        sweep: &'a Sweep,
        rows: &'a [Row<V::Element>],
        observers: Range<usize>,
    ) -> Self {
        let seen = [V::splat(simd, 0_u16.into()); VECTORS];
        let last = observers.end - 1;
        let mut columns = seen;
        for (vector, columns) in columns.iter_mut().enumerate() {
            let first = observers.start + vector * V::LEN;
            *columns = V::from_fn(simd, |lane| ((first + lane).min(last) as u16).into());
        }
        let span = [observers.start as f64, last as f64];
        let inward = V::splat(simd, Real::of(sweep.inward));
        Self { simd, graph: &sweep.graph, rows, inward, columns, seen, span }
    }

    #[inline(always)]
    fn splat(&self, value: f64) -> V {
        V::splat(self.simd, Real::of(value))
    }

    #[inline(always)]
    fn look<const KIND: u8>(&mut self, home: &Node, stack: &mut Vec<Pending<V>>) {
        let mut first_beams = [[self.inward; 2]; VECTORS];
        for (vector, beam) in first_beams.iter_mut().enumerate() {
            let [left, right] = self.edges(vector, home);
            self.count::<KIND>(vector, home, &self.rows[0], [left, right]);
            *beam = [left + left, right + right];
        }
        for way in 0..2 {
            let mut beams = first_beams;
            let mut depth = 1;
            let mut runs = self.ahead(&beams, home, way, depth);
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
                let goes_on = self.cross::<KIND>(&mut beams, node, &self.rows[depth]);
                depth += 1;
                runs = if goes_on { self.ahead(&beams, node, way, depth) } else { 0..0 };
            }
        }
    }

    /// Counts what the beams see in a run, and narrows them to it. False if nothing is left of them.
    #[inline(always)]
    fn cross<const KIND: u8>(
        &mut self,
        beams: &mut Beams<V>,
        node: &Node,
        row: &Row<V::Element>,
    ) -> bool {
        let depth = V::splat(self.simd, row.depth);
        let mut is_alive = V::Mask::splat(self.simd, false);
        for (vector, [low, high]) in beams.iter_mut().enumerate() {
            let [left, right] = self.edges(vector, node);
            (*low, *high) = (low.max(left * row.per_near), high.min(right * row.per_near));
            let lit =
                [left.max(*low * depth + self.inward), right.min(*high * depth - self.inward)];
            self.count::<KIND>(vector, node, row, lit);
            (*low, *high) = (low.max(left * row.per_far), high.min(right * row.per_far));
            is_alive |= low.simd_lt(*high + row.slack);
        }
        let is_in_range = KIND != COUNT_IN_RANGE || {
            let half = row.half_width.into() + 1.0;
            f64::from(node.start) <= self.span[1] + half
                && f64::from(node.end) >= self.span[0] - half
        };
        is_in_range && is_alive.any_true()
    }

    /// Adds the walkable centres between two offsets from each observer, which are within the run.
    #[inline(always)]
    fn count<const KIND: u8>(
        &mut self,
        vector: usize,
        node: &Node,
        row: &Row<V::Element>,
        [from, to]: [V; 2],
    ) {
        let mut first = from.ceil();
        let mut end = to.ceil();
        let zero = self.splat(0.0);
        if KIND == FURTHEST {
            return self.reach(vector, node, row, [first, end]);
        }
        if KIND == COUNT_IN_RANGE {
            let half = V::splat(self.simd, row.half_width);
            (first, end) = (first.max(zero - half), end.min(half + self.splat(1.0)));
        }
        if node.is_all_walkable() {
            self.seen[vector] += (end - first).max(zero);
            return;
        }
        let before = self.graph.walkable_before(node);
        let start = self.columns[vector] - self.splat(node.start.into());
        let last = self.splat((before.len() - 1) as f64);
        let first = (first + start).max(zero).min(last);
        let mut counts = (end + start).max(zero).min(last);
        for (count, &first) in counts.as_mut_slice().iter_mut().zip(first.as_slice()) {
            let at = |column: V::Element| before[Into::<f64>::into(column) as u32 as usize];
            *count = at(*count).saturating_sub(at(first)).into();
        }
        self.seen[vector] += counts;
    }

    /// Keeps each observer's greatest squared distance to a walkable centre, among those from the offset
    /// `first` up to `end`.
    #[inline(always)]
    fn reach(&mut self, vector: usize, node: &Node, row: &Row<V::Element>, [first, end]: [V; 2]) {
        let last = end - self.splat(1.0);
        let depth = V::splat(self.simd, row.depth);
        let squared = (first * first).max(last * last) + depth * depth;
        let squared = first.simd_lt(end).select(squared, self.splat(0.0));
        if node.is_all_walkable() {
            self.seen[vector] = self.seen[vector].max(squared);
            return;
        } else if !self.seen[vector].simd_lt(squared).any_true() {
            return;
        }
        let before = self.graph.walkable_before(node);
        let depth = row.depth.into();
        for (lane, furthest) in self.seen[vector].as_mut_slice().iter_mut().enumerate() {
            let of_lane = |values: &V| -> f64 { values.as_slice()[lane].into() };
            if of_lane(&squared) <= (*furthest).into() {
                continue;
            }
            let observer = of_lane(&self.columns[vector]) - f64::from(node.start);
            let [low, high] = [first, end].map(|offset| {
                before[((of_lane(&offset) + observer) as usize).min(before.len() - 1)]
            });
            if low < high {
                // The first and the last walkable cell are where the count leaves one value and reaches the other.
                let ends = [
                    before.partition_point(|&count| count <= low),
                    before.partition_point(|&count| count < high),
                ];
                let aside = ends.map(|after| ((after - 1) as f64 - observer).abs());
                let aside = aside[0].max(aside[1]);
                *furthest = Real::of((aside * aside + depth * depth).max((*furthest).into()));
            }
        }
    }

    /// The offsets from each observer to the two ends of a run.
    #[inline(always)]
    fn edges(&self, vector: usize, node: &Node) -> [V; 2] {
        let corner = self.columns[vector] + self.splat(0.5);
        [
            V::splat(self.simd, node.start.into()) - corner,
            V::splat(self.simd, node.end.into()) - corner,
        ]
    }

    /// The runs at `depth` that beams which have come through `node` may enter.
    #[inline(always)]
    fn ahead(&self, beams: &Beams<V>, node: &Node, way: usize, depth: usize) -> Range<u32> {
        let first = node.next[way];
        let count = node.next_count[way];
        let Some(row) = self.rows.get(depth) else { return 0..0 };
        if count <= FEW_RUNS {
            return first..first + u32::from(count);
        }
        let mut left = self.splat(1e9);
        let mut right = self.splat(-1e9);
        let near = self.splat(depth as f64 - 0.5);
        for (&[low, high], &columns) in beams.iter().zip(&self.columns) {
            let is_alive = low.simd_lt(high + self.rows[depth - 1].slack);
            left = is_alive.select(left.min(columns + low * near), left);
            right = is_alive.select(right.max(columns + high * near), right);
        }
        let [left, right, half]: [f64; 3] =
            [left.reduce_min().into(), right.reduce_max().into(), row.half_width.into()];
        let (left, right) =
            (left.max(self.span[0] - half) as u16, (right.min(self.span[1] + half) + 1.0) as u16);
        let runs = &self.graph.nodes[first as usize..][..count.into()];
        let skipped = runs.partition_point(|run| run.end < left);
        let reached = runs[skipped..].iter().take_while(|run| run.start <= right).count();
        first + skipped as u32..first + (skipped + reached) as u32
    }
}
