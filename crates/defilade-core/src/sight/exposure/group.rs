//! Observers side by side in the lanes of a sweep, and what one run does to their beams.

use super::{
    real::Real,
    run_graph::{Node, RunGraph},
};
use fearless_simd::{Simd, SimdFloat, prelude::*};
use std::ops::Range;

/// For each group. More leave lanes idle in small rooms, and gain nothing in the open.
pub(super) const VECTORS: usize = 2;
/// With more stretches of walkable cells in a run than this, it is quicker to look each lane up.
const FEW_STRETCHES: usize = 8;

/// What is wanted of a sweep as a constant, so that each kind gets a loop of its own.
pub(super) const COUNT: u8 = 0;
pub(super) const COUNT_IN_RANGE: u8 = 1;
pub(super) const FURTHEST: u8 = 2;

/// What is the same for every run at one depth. Depths out of range have none.
#[derive(Clone, Copy)]
pub(super) struct Row<R> {
    depth: R,
    /// 1 / (depth − ½) and 1 / (depth + ½).
    per_near: R,
    per_far: R,
    /// How far the range reaches to either side.
    half_width: R,
    /// How far a beam's edges are moved inwards to settle ties.
    inward: R,
    /// Under the loose rule a beam of no width lives on, and rounding must not end it.
    slack: R,
}

/// The lowest and the highest slope of each observer's beam.
pub(super) type Beams<V> = [[V; 2]; VECTORS];

pub(super) struct Group<S, V> {
    simd: S,
    /// The run that they stand in.
    pub home: usize,
    /// The middle of each one's column.
    centres: [V; VECTORS],
    /// What each has of the wanted figure so far.
    seen: [V; VECTORS],
    /// The first and the last column.
    span: [f64; 2],
}

impl<R: Real> Row<R> {
    pub(super) fn all(count: usize, range_squared: f64, inward: f64) -> Vec<Self> {
        let depths = (0..count).map(|depth| depth as f64);
        Vec::from_iter(depths.take_while(|depth| depth * depth <= range_squared).map(|depth| {
            Self {
                depth: R::of(depth),
                per_near: R::of(1.0 / (depth - 0.5)),
                per_far: R::of(1.0 / (depth + 0.5)),
                half_width: R::of((range_squared - depth * depth).sqrt().floor()),
                inward: R::of(inward),
                slack: R::of((-inward).max(0.0) / (depth + 0.5)),
            }
        }))
    }

    /// Of a beam that has come through this row.
    #[inline(always)]
    fn is_alive<S: Simd, V: SimdFloat<S, Element = R>>(&self, [low, high]: [V; 2]) -> V::Mask {
        low.simd_lt(high + self.slack)
    }
}

impl<S: Simd, V: SimdFloat<S, Element: Real>> Group<S, V> {
    /// Spare lanes repeat the last observer.
    #[inline(always)]
    pub(super) fn new(simd: S, home: usize, observers: Range<usize>) -> Self {
        let seen = [V::splat(simd, 0_u16.into()); VECTORS];
        let last = observers.end - 1;
        let mut centres = seen;
        for (vector, centres) in centres.iter_mut().enumerate() {
            let first = observers.start + vector * V::LEN;
            let columns = V::from_fn(simd, |lane| ((first + lane).min(last) as u16).into());
            *centres = columns + V::splat(simd, Real::of(0.5));
        }
        Self { simd, home, centres, seen, span: [observers.start as f64, last as f64] }
    }

    #[inline(always)]
    pub(super) fn figure(&self, lane: usize) -> f64 {
        self.seen[lane / V::LEN].as_slice()[lane % V::LEN].into()
    }

    #[inline(always)]
    fn splat(&self, value: f64) -> V {
        V::splat(self.simd, Real::of(value))
    }

    /// Counts the observers' own run, and gives the beams that leave it either way.
    #[inline(always)]
    pub(super) fn leave<const KIND: u8>(
        &mut self,
        graph: &RunGraph,
        home: &Node,
        row: &Row<V::Element>,
    ) -> Beams<V> {
        let mut beams = [[self.splat(0.0); 2]; VECTORS];
        let mut lit = beams;
        for vector in 0..VECTORS {
            let [left, right] = self.offsets(vector, [home.start, home.end]);
            lit[vector] = [left.ceil(), right.ceil()];
            beams[vector] = [left + left, right + right];
        }
        self.see::<KIND>(graph, home, row, lit);
        beams
    }

    /// Counts what the beams see in a run, and narrows them to it. False if nothing is left of them.
    #[inline(always)]
    pub(super) fn cross<const KIND: u8>(
        &mut self,
        beams: &mut Beams<V>,
        graph: &RunGraph,
        node: &Node,
        row: &Row<V::Element>,
    ) -> bool {
        let mut is_alive = V::Mask::splat(self.simd, false);
        let mut lit = *beams;
        for (vector, [low, high]) in beams.iter_mut().enumerate() {
            let [left, right] = self.offsets(vector, [node.start, node.end]);
            (*low, *high) = (low.max(left * row.per_near), high.min(right * row.per_near));
            lit[vector] = [
                left.max(*low * row.depth + row.inward).ceil(),
                right.min(*high * row.depth - row.inward).ceil(),
            ];
            (*low, *high) = (low.max(left * row.per_far), high.min(right * row.per_far));
            is_alive |= row.is_alive([*low, *high]);
        }
        self.see::<KIND>(graph, node, row, lit);
        let is_in_range = KIND != COUNT_IN_RANGE || {
            let half = row.half_width.into() + 1.0;
            (f64::from(node.start) <= self.span[1] + half)
                & (f64::from(node.end) >= self.span[0] - half)
        };
        is_in_range & is_alive.any_true()
    }

    /// Takes in the walkable cells of a run, from one whole offset from each observer up to another.
    #[inline(always)]
    fn see<const KIND: u8>(
        &mut self,
        graph: &RunGraph,
        node: &Node,
        row: &Row<V::Element>,
        mut lit: [[V; 2]; VECTORS],
    ) {
        if KIND == COUNT_IN_RANGE {
            let half = V::splat(self.simd, row.half_width);
            for [first, end] in &mut lit {
                *first = first.max(self.splat(0.0) - half);
                *end = end.min(half + self.splat(1.0));
            }
        }
        let Some(stretches) = graph.stretches(node) else {
            for (vector, lit) in lit.into_iter().enumerate() {
                self.see_all::<KIND>(vector, row, lit);
            }
            return;
        };
        if stretches.len() <= FEW_STRETCHES {
            for &stretch in stretches {
                for (vector, [first, end]) in lit.into_iter().enumerate() {
                    let [left, right] = self.offsets(vector, stretch);
                    self.see_all::<KIND>(
                        vector,
                        row,
                        [first.max(left.ceil()), end.min(right.ceil())],
                    );
                }
            }
            return;
        }
        self.see_by_lane(KIND, graph, node, *row, lit);
    }

    /// It is long and seldom needed, so the loops share one copy.
    #[inline(never)]
    fn see_by_lane(
        &mut self,
        kind: u8,
        graph: &RunGraph,
        node: &Node,
        row: Row<V::Element>,
        lit: [[V; 2]; VECTORS],
    ) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                for (vector, lit) in lit.into_iter().enumerate() {
                    match kind {
                        FURTHEST => self.reach_by_lane(vector, graph, node, &row, lit),
                        _ => self.count_by_lane(vector, graph, node, lit),
                    }
                }
            },
        );
    }

    /// The same where all those cells are walkable.
    #[inline(always)]
    fn see_all<const KIND: u8>(&mut self, vector: usize, row: &Row<V::Element>, lit: [V; 2]) {
        self.seen[vector] = match KIND {
            FURTHEST => self.seen[vector].max(self.furthest_of(row, lit)),
            _ => self.seen[vector] + (lit[1] - lit[0]).max(self.splat(0.0)),
        };
    }

    /// Squared, and 0 where there is no cell.
    #[inline(always)]
    fn furthest_of(&self, row: &Row<V::Element>, [first, end]: [V; 2]) -> V {
        let last = end - self.splat(1.0);
        let depth = V::splat(self.simd, row.depth);
        let squared = (first * first).max(last * last) + depth * depth;
        first.simd_lt(end).select(squared, self.splat(0.0))
    }

    #[inline(always)]
    fn count_by_lane(
        &mut self,
        vector: usize,
        graph: &RunGraph,
        node: &Node,
        [first, end]: [V; 2],
    ) {
        let before = graph.walkable_before(node);
        let start = self.centres[vector] - self.splat(f64::from(node.start) + 0.5);
        let last = self.splat((before.len() - 1) as f64);
        let first = (first + start).max(self.splat(0.0)).min(last);
        let mut counts = (end + start).max(self.splat(0.0)).min(last);
        for (count, &first) in counts.as_mut_slice().iter_mut().zip(first.as_slice()) {
            let at = |column: V::Element| before[Into::<f64>::into(column) as u32 as usize];
            *count = at(*count).saturating_sub(at(first)).into();
        }
        self.seen[vector] += counts;
    }

    #[inline(always)]
    fn reach_by_lane(
        &mut self,
        vector: usize,
        graph: &RunGraph,
        node: &Node,
        row: &Row<V::Element>,
        [first, end]: [V; 2],
    ) {
        let squared = self.furthest_of(row, [first, end]);
        if !self.seen[vector].simd_lt(squared).any_true() {
            return;
        }
        let before = graph.walkable_before(node);
        let depth = row.depth.into();
        for (lane, furthest) in self.seen[vector].as_mut_slice().iter_mut().enumerate() {
            let of_lane = |values: &V| -> f64 { values.as_slice()[lane].into() };
            if of_lane(&squared) <= (*furthest).into() {
                continue;
            }
            let observer = of_lane(&self.centres[vector]) - 0.5 - f64::from(node.start);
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

    /// From each observer to the left sides of two columns.
    #[inline(always)]
    fn offsets(&self, vector: usize, [left, right]: [u16; 2]) -> [V; 2] {
        let centres = self.centres[vector];
        [V::splat(self.simd, left.into()) - centres, V::splat(self.simd, right.into()) - centres]
    }

    /// No beam that has come through a row enters the next one outside these two columns.
    #[inline(always)]
    pub(super) fn columns_beyond(&self, beams: &Beams<V>, row: &Row<V::Element>) -> [u16; 2] {
        let mut left = self.splat(1e9);
        let mut right = self.splat(-1e9);
        let far = self.splat(0.5) + row.depth;
        for (&[low, high], &centres) in beams.iter().zip(&self.centres) {
            let is_alive = row.is_alive([low, high]);
            left = is_alive.select(left.min(centres + low * far), left);
            right = is_alive.select(right.max(centres + high * far), right);
        }
        let [left, right, half]: [f64; 3] =
            [left.reduce_min().into(), right.reduce_max().into(), row.half_width.into()];
        [
            (left - 0.5).max(self.span[0] - half) as u16,
            (right.min(self.span[1] + half) + 1.0) as u16,
        ]
    }
}
