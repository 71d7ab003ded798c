//! The three ways to count exposure, and the choice between an exact one and a sample.

use super::{
    ExposureOptions, sample,
    sweep::{Sweep, Wanted},
    tally::Tally,
};
use crate::{
    Result,
    grid::{BitGrid, Cell, Layer, Run},
    parallel,
    sight::{
        Eye, Sight, Test, View,
        plane::Plane,
        view::{Gaze, range_squared},
    },
};

use std::{
    borrow::Cow,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

/// The automatic mode judges the work from this many views. Costs are about nanoseconds on one
/// core, but are counted and not timed, so the choice is the same on every machine.
const TRIAL_VIEWS: usize = 32;
const BUDGET: f64 = 6e8;
const BUDGET_FOR_EACH_CELL: f64 = 40.0;
const COST_OF_SWEPT_RUN: f64 = 1.0;
const COST_OF_TALLIED_RUN: f64 = 25.0;
const COST_OF_CELL_WITH_HEIGHT: f64 = 6.0;
const COST_OF_SEEN_CELL: f64 = 0.02;
const AUTO_WATCHERS: [usize; 2] = [64, 65_536];
/// With a short range, the sample grows until this many are near enough to each cell to count.
const LEAST_WATCHERS_IN_RANGE: usize = 32;

/// What one computation of exposure shares between its threads.
pub(super) struct Survey<'a> {
    sight: &'a Sight,
    eye: Eye,
    gaze: Gaze,
    /// Present if it decides every line, which makes sight symmetric.
    pub plane: Option<Cow<'a, Plane>>,
    progress: &'a (dyn Fn(usize, usize) + Sync),
}

impl<'a> Survey<'a> {
    pub(super) fn new(
        sight: &'a Sight,
        options: &ExposureOptions,
        progress: &'a (dyn Fn(usize, usize) + Sync),
    ) -> Result<Self> {
        let gaze = sight.exposure_gaze(options)?;
        let eye = Eye::new(Cell::default(), options.eye_height)?;
        let target = sight.deciding_height(eye.height, gaze.target);
        let plane = match sight.test(eye, target) {
            Test::Flat(plane) => Some(Cow::Borrowed(plane)),
            Test::Solids(_) => None,
            Test::Columns(relief) | Test::Cliffs(relief, _) => (relief.is_level())
                .then(|| Plane::cut(relief, sight.play_area(), eye.height))
                .filter(|plane| plane.serves(eye.height, target))
                .map(Cow::Owned),
        };
        Ok(Self { sight, eye, gaze, plane, progress })
    }

    fn look(&self, watcher: Cell, view: &mut View) {
        crate::cancel::check();
        let eye = self.eye.moved_to(watcher);
        match &self.plane {
            Some(plane) => self.sight.look_by(Test::Flat(plane), eye, self.gaze, view),
            None => self.sight.look(eye, self.gaze, view),
        }
    }

    /// The size of the sample that fits the budget, unless the exact counts do.
    pub(super) fn affordable_sample(&self, walkable_count: usize) -> Option<usize> {
        let trials = sample::stratified(self.sight.play_area(), TRIAL_VIEWS.min(walkable_count), 0);
        let mut view = View::runs_only();
        let mut runs = 0.0;
        let mut for_cells = 0.0;
        for &watcher in &trials {
            self.look(watcher, &mut view);
            runs += view.runs().len() as f64 / trials.len() as f64;
            let cost = view.cells_with_height as f64 * COST_OF_CELL_WITH_HEIGHT
                + view.count() as f64 * COST_OF_SEEN_CELL;
            for_cells += cost / trials.len() as f64;
        }
        let for_view = runs * COST_OF_TALLIED_RUN + for_cells;
        let viewed = self.plane.as_ref().map_or(walkable_count, |plane| self.bushes(plane).count());
        let exact =
            viewed as f64 * for_view + (walkable_count - viewed) as f64 * runs * COST_OF_SWEPT_RUN;
        let budget = BUDGET + BUDGET_FOR_EACH_CELL * self.sight.size().cell_count() as f64;
        let affordable = ((budget / for_view) as usize).clamp(AUTO_WATCHERS[0], AUTO_WATCHERS[1]);
        let needed = LEAST_WATCHERS_IN_RANGE * walkable_count / self.cells_in_range() as usize;
        (exact > budget).then_some(affordable.max(needed))
    }

    /// How many cells are within range of one, on a level with no edge.
    fn cells_in_range(&self) -> u32 {
        range_squared(self.sight.storeys.plan(), self.gaze.range).map_or(u32::MAX, |squared| {
            let rows = -squared.isqrt()..=squared.isqrt();
            rows.map(|dy| 2 * (squared - dy * dy).isqrt() as u32 + 1).sum()
        })
    }

    fn bushes(&self, plane: &Plane) -> BitGrid {
        self.sight.play_area().zip(&plane.clear, |walkable, clear| walkable & !clear)
    }

    /// One view for each walkable cell.
    pub(super) fn viewed(&self) -> Layer<u32> {
        let walkable = self.sight.play_area();
        let done = AtomicUsize::new(0);
        let tally = <Tally>::new(walkable.size());
        let height = walkable.size().height();
        parallel::for_each(height, View::runs_only, |view, y| {
            for x in walkable.spans(y).flatten() {
                self.look(Cell::new(x as i32, y as i32), view);
                tally.add(view.runs(), 1);
            }
            (self.progress)(done.fetch_add(1, Relaxed) + 1, height);
        });
        tally.into_layer(walkable, |sum| sum)
    }

    pub(super) fn sampled(&self, watchers: &[Cell], walkable_count: usize) -> Layer<u32> {
        let tally = <Tally>::new(self.sight.size());
        let done = AtomicUsize::new(0);
        parallel::for_each(watchers.len(), View::runs_only, |view, number| {
            self.look(watchers[number], view);
            tally.add(view.runs(), 1);
            (self.progress)(done.fetch_add(1, Relaxed) + 1, watchers.len());
        });
        let per_watcher = walkable_count as f64 / watchers.len() as f64;
        let most = self.cells_in_range().saturating_mul(self.sight.storeys.count() as u32);
        // Every cell sees itself, whether or not it was asked.
        tally.into_layer(self.sight.play_area(), |sum| {
            ((f64::from(sum) * per_watcher + 0.5) as u32).clamp(1, most)
        })
    }

    pub(super) fn swept(&self, plane: &Plane) -> Layer<u32> {
        let Sight { options, simd, .. } = self.sight;
        let walkable = self.sight.play_area();
        let wanted = Wanted::Count(range_squared(walkable.size(), self.gaze.range));
        let sweep = Sweep::new(&plane.clear, walkable, wanted, options.corners);
        let mut counts = sweep.run(walkable.size(), *simd, self.progress);
        drop(sweep);
        if plane.has_bushes {
            self.add_bushes(plane, &mut counts);
        }
        counts
    }

    /// A bush blocks, yet sees and is seen, so it is in no run. Its own view gives both its count
    /// and the cells whose counts lack it.
    fn add_bushes(&self, plane: &Plane, counts: &mut Layer<u32>) {
        let bushes = self.bushes(plane);
        let walkable = self.sight.play_area();
        let tally = <Tally>::new(bushes.size());
        let width = bushes.size().width();
        parallel::share_chunks(counts.values_mut(), width, View::runs_only, |view, y, row| {
            for x in bushes.spans(y).flatten() {
                self.look(Cell::new(x as i32, y as i32), view);
                tally.add(view.runs(), 1);
                row[x] = view
                    .runs()
                    .iter()
                    .flat_map(|&run| walkable.runs_within(run))
                    .map(Run::len)
                    .sum();
            }
        });
        let open = walkable.zip(&plane.clear, |walkable, clear| walkable & clear);
        let seen_by_bushes = tally.into_layer(&open, |sum| sum);
        counts
            .values_mut()
            .iter_mut()
            .zip(seen_by_bushes.values())
            .for_each(|(count, more)| *count += more);
    }
}
