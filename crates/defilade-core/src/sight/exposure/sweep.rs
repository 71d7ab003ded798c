//! Exact exposure on a plane: the shadowcasts of several observers in the lanes of a vector.
//!
//! Observers side by side in a run of clear cells look through the same runs beyond it, so they share
//! one walk over the graph of runs. Each lane keeps its own beam and adds up the lengths of the
//! stretches that it sees. Sight is symmetric here, so what a cell sees is what sees it, and no lane
//! writes to any other cell. The cost is one step for each run that a group looks through.
//!
//! Where a beam ends cannot be predicted. So several groups go out together, a row at a time, and a step only
//! lengthens the list of the next row's steps by a number, which takes no branch.

use super::{
    front::{FEW_RUNS, Front, GROUPS_AT_ONCE, Step, add_steps},
    group::{COUNT, COUNT_IN_RANGE, FURTHEST, Group, Row, VECTORS},
    real::{self, Real},
    run_graph::RunGraph,
};
use crate::{
    grid::{BitGrid, Layer, Size},
    parallel,
    sight::CornerRule,
    simd::InstructionSet,
};
use fearless_simd::{Simd, SimdFloat, dispatch};
use std::{
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

const BAND_ROWS: usize = 4;

/// What a sweep gives each cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    /// How many walkable cells it sees, perhaps within a squared range.
    Count(Option<i32>),
    /// The squared distance to the furthest of them, rounded up past 2²⁴.
    Furthest,
}

pub(super) struct Sweep {
    graph: RunGraph,
    rows: Rows,
    wanted: Wanted,
}

enum Rows {
    Single(Vec<Row<f32>>),
    Double(Vec<Row<f64>>),
}

/// One thread's scratch space.
struct Sweeper<'a, S: Simd, V: SimdFloat<S>> {
    simd: S,
    sweep: &'a Sweep,
    rows: &'a [Row<V::Element>],
    groups: Vec<Group<S, V>>,
    fronts: [Front<V>; 2],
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
        Self { graph: RunGraph::new(clear, walkable), rows, wanted }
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
            |(), band, figures| {
                let first = band * BAND_ROWS;
                let rows = first..first + figures.len() / size.width();
                dispatch!(simd, simd => self.fill_band(simd, rows.clone(), figures));
                progress(done.fetch_add(rows.len(), Relaxed) + rows.len(), size.height());
            },
        );
        figures
    }

    #[inline(always)]
    fn fill_band<S: Simd>(&self, simd: S, band: Range<usize>, figures: &mut [u32]) {
        match &self.rows {
            Rows::Single(rows) => Sweeper::<S, S::f32s>::new(simd, self, rows).fill(band, figures),
            Rows::Double(rows) => Sweeper::<S, S::f64s>::new(simd, self, rows).fill(band, figures),
        }
    }
}

impl<'a, S: Simd, V: SimdFloat<S, Element: Real>> Sweeper<'a, S, V> {
    #[inline(always)]
    fn new(simd: S, sweep: &'a Sweep, rows: &'a [Row<V::Element>]) -> Self {
        Self { simd, sweep, rows, groups: Vec::new(), fronts: [Front::new(), Front::new()] }
    }

    /// Writes, for each walkable clear cell of some rows, what is wanted of the others that it sees.
    #[inline(always)]
    fn fill(&mut self, band: Range<usize>, figures: &mut [u32]) {
        let graph = &self.sweep.graph;
        let width = figures.len() / band.len();
        // Cells that cannot be walked on look too, or scattered water would leave lanes idle.
        let mut places = Vec::new();
        for (y, row_start) in band.zip((0..).step_by(width)) {
            for run in graph.row(y) {
                let node = &graph.nodes[run];
                let mut from = node.start.into();
                while let Some(first) = graph.first_walkable(node, from) {
                    from = usize::from(node.end).min(first + VECTORS * V::LEN);
                    places.push((run, first..from, row_start));
                }
            }
        }
        for places in places.chunks(GROUPS_AT_ONCE) {
            crate::cancel::check();
            self.groups.clear();
            for (run, columns, _) in places {
                self.groups.push(Group::new(self.simd, *run, columns.clone()));
            }
            match self.sweep.wanted {
                Wanted::Count(None) => self.look::<COUNT>(),
                Wanted::Count(_) => self.look::<COUNT_IN_RANGE>(),
                Wanted::Furthest => self.look::<FURTHEST>(),
            }
            for (group, (run, columns, row_start)) in self.groups.iter().zip(places) {
                for (lane, column) in columns.clone().enumerate() {
                    if graph.is_walkable(&graph.nodes[*run], column) {
                        let seen = group.figure(lane);
                        let is_rounded =
                            self.sweep.wanted == Wanted::Furthest && seen >= 16_777_216.0;
                        figures[row_start + column] =
                            if is_rounded { seen * (1.0 + 1e-6) } else { seen } as u32;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn look<const KIND: u8>(&mut self) {
        let graph = &self.sweep.graph;
        let [near, far] = &mut self.fronts;
        let (mut near, mut far) = (near, far);
        near.beams.clear();
        near.step_count = 0;
        let (groups, nodes) = (self.groups.as_mut_slice(), graph.nodes.as_slice());
        for (number, group) in groups.iter_mut().enumerate() {
            let home = &nodes[group.home];
            near.beams.push(group.leave::<KIND>(graph, home, &self.rows[0]));
            for way in 0..2 {
                let step = Step::first(number, way);
                near.step_count =
                    add_steps(&mut near.steps, near.step_count, step, home.ahead(way));
            }
        }
        for &row in &self.rows[1..] {
            if near.step_count == 0 {
                break;
            }
            if far.beams.len() < near.step_count {
                far.beams.resize(2 * near.step_count, near.beams[0]);
            }
            let mut step_count = 0;
            let mut room = far.steps.as_mut_slice();
            let entering = near.beams.as_slice();
            let steps = near.steps[..near.step_count].iter();
            for (place, (&step, leaving)) in steps.zip(&mut far.beams).enumerate() {
                let group = &mut groups[step.group()];
                let node = &nodes[step.run()];
                let mut beams = entering[step.beams()];
                let goes_on = group.cross::<KIND>(&mut beams, graph, node, &row);
                *leaving = beams;
                let runs = node.ahead(step.way());
                let onward = step.of_beams(place);
                match room[step_count..].first_chunk_mut::<FEW_RUNS>() {
                    Some(next) if runs.len() <= FEW_RUNS => {
                        *next = std::array::from_fn(|run| onward.runs_on(runs.start + run));
                        step_count += runs.len() * usize::from(goes_on);
                    }
                    _ if goes_on => {
                        let runs = graph.within(runs, group.columns_beyond(&beams, &row));
                        step_count = add_steps(&mut far.steps, step_count, onward, runs);
                        room = far.steps.as_mut_slice();
                    }
                    _ => {}
                }
            }
            far.step_count = step_count;
            std::mem::swap(&mut near, &mut far);
        }
    }
}
