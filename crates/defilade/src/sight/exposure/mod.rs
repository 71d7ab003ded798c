//! For every cell, how many walkable cells see it.

mod sample;
mod sweep;
mod tally;

use super::{
    Eye, Sight, Test, View, ViewOptions,
    eye::checked_eye_height,
    plane::Plane,
    view::{Gaze, check_sight_range, range_squared},
};
use crate::{
    Result,
    error::{check_not_negative, check_range, ensure},
    grid::{BitGrid, Cell, Layer, Run},
    parallel,
    terrain::metres_to_cells,
};
use fearless_simd::dispatch;
use std::{
    borrow::Cow,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};
use sweep::RunGraph;
use tally::Tally;

const BAND_ROWS: usize = 2;

/// [`ExposureMode::Auto`] judges the work from this many views. Costs are about nanoseconds on one
/// core, but are counted and not timed, so the choice is the same on every machine.
const TRIAL_VIEWS: usize = 32;
const BUDGET: f64 = 6e8;
const BUDGET_FOR_EACH_CELL: f64 = 40.0;
const COST_OF_SWEPT_RUN: f64 = 1.0;
const COST_OF_TALLIED_RUN: f64 = 25.0;
const COST_OF_CELL_WITH_HEIGHT: f64 = 4.0;
const AUTO_WATCHERS: [usize; 2] = [64, 65_536];

/// Whether exposure asks every walkable cell, or only some.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExposureMode {
    /// Every one.
    #[default]
    Exact,
    /// A sample, spread evenly over the level. If that would be all of them, the result is exact.
    Sampled {
        /// The size of the sample. Four times as many halve the error.
        watchers: usize,
    },
    /// Exact if that takes about a second on one core, and otherwise a sample that does.
    Auto,
}

/// Options for [`Exposure::new`] and [`Sight::exposure_to`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExposureOptions {
    /// Default [`ExposureMode::Exact`].
    pub mode: ExposureMode,
    /// Only watchers within this many metres count. Default infinite.
    pub range: f32,
    /// The eye height of the watchers in metres. Default [`Eye::STANDING`].
    pub eye_height: f32,
    /// The height at which each cell is looked at. Default [`Eye::STANDING`].
    pub target_height: f32,
    /// The same seed gives the same sample. Default 0.
    pub seed: u64,
}

impl Default for ExposureOptions {
    fn default() -> Self {
        let (eye_height, target_height) = (Eye::STANDING, Eye::STANDING);
        Self { mode: ExposureMode::Exact, range: f32::INFINITY, eye_height, target_height, seed: 0 }
    }
}

impl ExposureOptions {
    pub(crate) fn check(&self) -> Result<()> {
        if let ExposureMode::Sampled { watchers } = self.mode {
            check_range("the number of sampled watchers", watchers as f32, 1.0.., "1 or more")?;
        }
        check_sight_range(self.range)?;
        checked_eye_height("the eye height", self.eye_height)?;
        checked_eye_height("the target height", self.target_height).map(drop)
    }
}

/// For each walkable cell, the number of walkable cells that see it, itself included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exposure {
    counts: Layer<u32>,
    walkable_count: usize,
    sample_size: Option<usize>,
}

/// What one computation of exposure shares between its threads.
struct Survey<'a> {
    sight: &'a Sight,
    eye: Eye,
    gaze: Gaze,
    /// Present if it decides every line, which makes sight symmetric.
    plane: Option<Cow<'a, Plane>>,
    progress: &'a (dyn Fn(usize, usize) + Sync),
}

impl Exposure {
    /// Fails if an option is out of range.
    ///
    /// On level ground, exact exposure costs far less than a view for each cell. With heights, or
    /// with a blocker between the two eye heights, it costs just that: set a range, or sample.
    pub fn new(sight: &Sight, options: &ExposureOptions) -> Result<Self> {
        Self::with_progress(sight, options, &|_, _| ())
    }

    /// As [`Exposure::new`], calling `progress` from any thread with the work done and its total.
    pub fn with_progress(
        sight: &Sight,
        options: &ExposureOptions,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Self> {
        let survey = Survey::new(sight, options, progress)?;
        let walkable_count = sight.walkable.count();
        let sample_size = match options.mode {
            ExposureMode::Exact => None,
            ExposureMode::Sampled { watchers } => Some(watchers),
            ExposureMode::Auto => survey.affordable_sample(walkable_count),
        };
        let sample_size = sample_size.filter(|&size| size < walkable_count);
        let counts = match (sample_size, &survey.plane) {
            (Some(size), _) => survey
                .sampled(&sample::stratified(&sight.walkable, size, options.seed), walkable_count),
            (None, Some(plane)) => {
                survey.swept(plane, metres_to_cells(options.range, sight.cell_size))
            }
            (None, None) => survey.viewed(),
        };
        Ok(Self { counts, walkable_count, sample_size })
    }

    /// Joins what was stored. Fails if a count is more than the number of walkable cells.
    #[doc(hidden)]
    pub fn from_parts(
        counts: Layer<u32>,
        walkable_count: usize,
        sample_size: Option<usize>,
    ) -> Result<Self> {
        let possible = counts.min_max().1 as usize <= walkable_count
            && sample_size.is_none_or(|size| (1..walkable_count).contains(&size));
        ensure(possible, "the exposure counts more watchers than the level has")?;
        Ok(Self { counts, walkable_count, sample_size })
    }

    /// The count for each cell, and 0 where it cannot be walked on. Estimates, if sampled.
    pub fn counts(&self) -> &Layer<u32> {
        &self.counts
    }

    /// The number of walkable cells, which no count exceeds.
    pub fn walkable_count(&self) -> usize {
        self.walkable_count
    }

    /// How many watchers were asked, or `None` if the counts are exact.
    pub fn sample_size(&self) -> Option<usize> {
        self.sample_size
    }

    /// Any one count is within this many cells of the truth, 19 times in 20 or more; 0 if exact.
    /// This is Hoeffding's bound, so it holds on every level. Most counts are much nearer.
    pub fn error_bound(&self) -> f32 {
        let share = |size: usize| (libm::log(40.0) / (2 * size) as f64).sqrt();
        self.sample_size.map_or(0.0, |size| (self.walkable_count as f64 * share(size) + 1.0) as f32)
    }

    /// An estimate, on the high side, of the standard error of one count; 0 if exact.
    pub fn standard_error(&self, cell: Cell) -> f32 {
        let count = self.counts.get(cell).filter(|&count| count > 0);
        count.zip(self.sample_size).map_or(0.0, |(count, size)| {
            let per_watcher = self.walkable_count as f32 / size as f32;
            // One more watcher, since a cell that none of the sample saw is not known to be unseen.
            (per_watcher * (count as f32 + per_watcher)).sqrt()
        })
    }
}

impl Sight {
    /// For each walkable cell, the sum of the weights of the given watchers that see it. Each has
    /// its own eye height, so only the range and the target height of the options apply.
    ///
    /// Fails if a watcher is outside the level or inside a wall, or a weight is negative.
    pub fn exposure_to<E>(&self, watchers: &[(E, f32)], options: &ExposureOptions) -> Result<Layer>
    where
        E: Into<Eye> + Copy + Sync,
    {
        let gaze = self.exposure_gaze(options)?;
        for &(watcher, weight) in watchers {
            self.require_observer(watcher.into())?;
            check_not_negative("a watcher's weight", weight)?;
        }
        // A power of two, so that scaling rounds nothing but weights 2⁻³⁸ of the total or less.
        let total: f64 = watchers.iter().map(|&(_, weight)| f64::from(weight)).sum();
        let scale = libm::ldexp(1.0, 62 - libm::frexp(total).1);
        let tally = Tally::new(self.size());
        parallel::for_each(watchers.len(), View::new, |view, number| {
            let (watcher, weight) = watchers[number];
            self.look(watcher.into(), gaze, view);
            tally.add(view.runs(), (f64::from(weight) * scale) as u64);
        });
        Ok(self.on_walkable(&tally, |sum| (sum as f64 / scale) as f32))
    }

    fn exposure_gaze(&self, options: &ExposureOptions) -> Result<Gaze> {
        options.check()?;
        let ExposureOptions { range, target_height, .. } = *options;
        self.gaze(&ViewOptions { range, target_height, ..ViewOptions::default() })
    }

    /// The sums of a tally on the walkable cells, and the default value elsewhere.
    fn on_walkable<T: Copy + Default + Send>(
        &self,
        tally: &Tally,
        convert: impl Fn(u64) -> T + Sync,
    ) -> Layer<T> {
        let width = self.size().width();
        Layer::from_bands(
            self.size(),
            1,
            || vec![0; width],
            |walkable, y, out| {
                self.walkable.unpack_row(y as i32, walkable);
                let row = out.push_repeated(T::default(), width);
                for ((value, sum), &walkable) in row.iter_mut().zip(tally.sums(y)).zip(&*walkable) {
                    *value = if walkable == 0 { T::default() } else { convert(sum) };
                }
            },
        )
    }
}

impl<'a> Survey<'a> {
    fn new(
        sight: &'a Sight,
        options: &ExposureOptions,
        progress: &'a (dyn Fn(usize, usize) + Sync),
    ) -> Result<Self> {
        let gaze = sight.exposure_gaze(options)?;
        let eye = Eye::new(Cell::default(), options.eye_height)?;
        let target = sight.deciding_height(eye.height, gaze.target);
        let plane = match sight.test(eye, target) {
            Test::Flat(plane) => Some(Cow::Borrowed(plane)),
            Test::Columns(relief) | Test::Cliffs(relief, _) => (relief.is_level())
                .then(|| Plane::cut(relief, &sight.walkable, eye.height))
                .filter(|plane| plane.serves(eye.height, target))
                .map(Cow::Owned),
        };
        Ok(Self { sight, eye, gaze, plane, progress })
    }

    fn look(&self, watcher: Cell, view: &mut View) {
        let eye = self.eye.moved_to(watcher);
        match &self.plane {
            Some(plane) => self.sight.look_by(Test::Flat(plane), eye, self.gaze, view),
            None => self.sight.look(eye, self.gaze, view),
        }
    }

    /// The size of the sample that fits the budget, unless the exact counts do.
    fn affordable_sample(&self, walkable_count: usize) -> Option<usize> {
        let trials = sample::stratified(&self.sight.walkable, TRIAL_VIEWS.min(walkable_count), 0);
        let (mut view, mut runs, mut cells) = (View::new(), 0.0, 0.0);
        for &watcher in &trials {
            self.look(watcher, &mut view);
            runs += view.runs().len() as f64 / trials.len() as f64;
            cells += view.cells_with_height as f64 / trials.len() as f64;
        }
        let for_view = runs * COST_OF_TALLIED_RUN + cells * COST_OF_CELL_WITH_HEIGHT;
        let viewed = self.plane.as_ref().map_or(walkable_count, |plane| self.bushes(plane).count());
        let exact =
            viewed as f64 * for_view + (walkable_count - viewed) as f64 * runs * COST_OF_SWEPT_RUN;
        let budget = BUDGET + BUDGET_FOR_EACH_CELL * self.sight.size().cell_count() as f64;
        (exact > budget)
            .then(|| ((budget / for_view) as usize).clamp(AUTO_WATCHERS[0], AUTO_WATCHERS[1]))
    }

    fn bushes(&self, plane: &Plane) -> BitGrid {
        self.sight.walkable.zip(&plane.clear, |walkable, clear| walkable & !clear)
    }

    /// One view for each walkable cell.
    fn viewed(&self) -> Layer<u32> {
        let (walkable, done) = (&self.sight.walkable, AtomicUsize::new(0));
        let (tally, height) = (Tally::new(walkable.size()), walkable.size().height());
        parallel::for_each(height, View::new, |view, y| {
            for x in walkable.spans(y).flatten() {
                self.look(Cell::new(x as i32, y as i32), view);
                tally.add(view.runs(), 1);
            }
            (self.progress)(done.fetch_add(1, Relaxed) + 1, height);
        });
        self.sight.on_walkable(&tally, |sum| sum as u32)
    }

    fn sampled(&self, watchers: &[Cell], walkable_count: usize) -> Layer<u32> {
        let (tally, done) = (Tally::new(self.sight.size()), AtomicUsize::new(0));
        parallel::for_each(watchers.len(), View::new, |view, number| {
            self.look(watchers[number], view);
            tally.add(view.runs(), 1);
            (self.progress)(done.fetch_add(1, Relaxed) + 1, watchers.len());
        });
        let per_watcher = walkable_count as f64 / watchers.len() as f64;
        // Every cell sees itself, whether or not it was asked.
        self.sight.on_walkable(&tally, |sum| ((sum as f64 * per_watcher + 0.5) as u32).max(1))
    }

    fn swept(&self, plane: &Plane, range: f64) -> Layer<u32> {
        let Sight { walkable, options, simd, .. } = self.sight;
        let (size, done) = (walkable.size(), AtomicUsize::new(0));
        let graph =
            RunGraph::new(&plane.clear, walkable, range_squared(size, range), options.corners);
        let mut counts = Layer::filled(size, 0);
        parallel::share_chunks(
            counts.values_mut(),
            BAND_ROWS * size.width(),
            Vec::new,
            |stack, band, rows| {
                for (y, row) in (band * BAND_ROWS..).zip(rows.chunks_mut(size.width())) {
                    dispatch!(*simd, simd => graph.count_row(simd, y, stack, row));
                    (self.progress)(done.fetch_add(1, Relaxed) + 1, size.height());
                }
            },
        );
        drop(graph);
        if plane.has_bushes {
            self.add_bushes(plane, &mut counts);
        }
        counts
    }

    /// A bush blocks, yet sees and is seen, so it is in no run. Its own view gives both its count
    /// and the cells whose counts lack it.
    fn add_bushes(&self, plane: &Plane, counts: &mut Layer<u32>) {
        let (bushes, walkable) = (self.bushes(plane), &self.sight.walkable);
        let (tally, width) = (Tally::new(bushes.size()), bushes.size().width());
        parallel::share_chunks(counts.values_mut(), width, View::new, |view, y, row| {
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
        for y in 0..bushes.size().height() {
            for (x, (count, sum)) in counts.row_mut(y).iter_mut().zip(tally.sums(y)).enumerate() {
                *count += if open.get(Cell::new(x as i32, y as i32)) { sum as u32 } else { 0 };
            }
        }
    }
}
