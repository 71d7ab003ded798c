//! For every cell, how many walkable cells see it.

mod front;
mod furthest;
mod group;
mod rays;
mod real;
mod run_graph;
mod sample;
mod survey;
mod sweep;
mod tally;

pub(crate) use furthest::SightBounds;

use super::{
    Eye, Sight, View, ViewOptions,
    eye::{checked_eye_height, millimetres},
    relief::Relief,
    view::{Gaze, check_sight_range},
};
use crate::{
    Result,
    error::{check_not_negative, check_range, ensure},
    grid::{Cell, Layer},
    memory, parallel,
};
use std::sync::atomic::AtomicU64;
use survey::Survey;
use tally::Tally;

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
    /// Exact if that takes about a second on one core, and otherwise a sample that does. Over a heightmap that
    /// is an estimate [by rays](Exposure::by_rays), which takes some seconds.
    ///
    /// The work is counted, not timed. A sample has 64 to 65,536 watchers, or as many as put 32 within range of a
    /// cell: with a short range only the few near a cell count for it, so the sample must be large.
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

impl ExposureOptions {
    crate::options::with_methods! {
        with_mode(mode: ExposureMode),
        with_range(range: f32),
        with_eye_height(eye_height: f32),
        with_target_height(target_height: f32),
        with_seed(seed: u64),
    }
}

impl Default for ExposureOptions {
    fn default() -> Self {
        let eye_height = Eye::STANDING;
        let target_height = Eye::STANDING;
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
    by_rays: Option<RayErrors>,
}

/// How far an estimate by rays is from the exact counts of [some cells](RayErrors::CELLS), spread over its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RayErrors {
    /// In the median, as thousandths of the count.
    pub median: u32,
    /// The greatest, in cells.
    pub most: u32,
}

impl RayErrors {
    /// So many that 19 cells in 20 are no further off than the worst of them, at the same odds.
    pub const CELLS: usize = 64;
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
        memory::require_for_runs("the exposure", sight.play_area(), 9, 40)?;
        let survey = Survey::new(sight, options, progress)?;
        let walkable_count = sight.play_area().count();
        let sample_size = match options.mode {
            ExposureMode::Exact => None,
            ExposureMode::Sampled { watchers } => Some(watchers),
            ExposureMode::Auto => survey.affordable_sample(walkable_count),
        };
        let sample_size = sample_size.filter(|&size| size < walkable_count);
        let hills =
            sight.solids.as_ref().filter(|solids| solids.are_hills()).and(sight.relief.as_ref());
        if let Some(relief) =
            hills.filter(|_| options.mode == ExposureMode::Auto && sample_size.is_some())
        {
            return Self::of_hills(sight, relief, options, progress);
        }
        let counts = match (sample_size, &survey.plane) {
            (Some(size), _) => survey.sampled(
                &sample::stratified(sight.play_area(), size, options.seed),
                walkable_count,
            ),
            (None, Some(plane)) => survey.swept(plane),
            (None, None) => survey.viewed(),
        };
        Ok(Self { counts, walkable_count, sample_size, by_rays: None })
    }

    fn of_hills(
        sight: &Sight,
        relief: &Relief,
        options: &ExposureOptions,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Self> {
        memory::require_for_cells("the exposure", sight.size(), 20)?;
        let walkable_count = sight.play_area().count();
        let heights = [options.eye_height, options.target_height].map(millimetres);
        let rays = rays::Rays::new(sight, relief, heights, sight.exposure_gaze(options)?.range);
        let counts = rays.run(walkable_count as u32, progress);

        let trials = sample::stratified(
            sight.play_area(),
            RayErrors::CELLS.min(walkable_count),
            options.seed,
        );
        let exact = parallel::map(trials.len(), |trial| sight.exposure_at(trials[trial], options));
        let mut most = 0;
        let mut shares = Vec::new();
        for (&cell, exact) in trials.iter().zip(exact) {
            let exact = exact?;
            let error = counts[cell].abs_diff(exact);
            most = most.max(error);
            shares.push((1000 * u64::from(error)).div_ceil(exact.max(1).into()) as u32);
        }
        shares.sort_unstable();
        let by_rays = Some(RayErrors { median: shares[shares.len() / 2], most });
        Ok(Self {
            counts,
            walkable_count,
            sample_size: Some(rays.count().min(walkable_count - 1)),
            by_rays,
        })
    }

    /// Joins what was stored. Fails if a count is more than the number of walkable cells.
    pub fn from_parts(
        counts: Layer<u32>,
        walkable_count: usize,
        sample_size: Option<usize>,
    ) -> Result<Self> {
        let possible = counts.min_max().1 as usize <= walkable_count
            && sample_size.is_none_or(|size| (1..walkable_count).contains(&size));
        ensure(possible, "the exposure counts more watchers than the level has")?;
        Ok(Self { counts, walkable_count, sample_size, by_rays: None })
    }

    /// The same with what [`Exposure::by_rays`] gave.
    #[must_use]
    pub fn with_ray_errors(self, errors: Option<RayErrors>) -> Self {
        Self { by_rays: errors.filter(|_| self.sample_size.is_some()), ..self }
    }

    /// If each count is an estimate from [so many](Exposure::sample_size) rays round its cell, how far off they are.
    pub fn by_rays(&self) -> Option<RayErrors> {
        self.by_rays
    }

    /// The count for each cell, and 0 where it cannot be walked on. Estimates, if sampled.
    pub fn counts(&self) -> &Layer<u32> {
        &self.counts
    }

    /// The number of walkable cells, which no count exceeds.
    pub fn walkable_count(&self) -> usize {
        self.walkable_count
    }

    /// How many watchers or rays were asked, or `None` if the counts are exact.
    pub fn sample_size(&self) -> Option<usize> {
        self.sample_size
    }

    /// Any one count is within this many cells of the truth, 19 times in 20 or more; 0 if exact.
    /// For a sample of watchers this is Hoeffding's bound (1963), so it holds on every level.
    /// Most counts are much nearer.
    pub fn error_bound(&self) -> f32 {
        if let Some(errors) = self.by_rays {
            return errors.most as f32;
        }
        let share = |size: usize| (libm::log(40.0) / (2 * size) as f64).sqrt();
        self.sample_size.map_or(0.0, |size| (self.walkable_count as f64 * share(size) + 1.0) as f32)
    }

    /// An estimate, on the high side, of the standard error of one count; 0 if exact.
    pub fn standard_error(&self, cell: Cell) -> f32 {
        let count = self.counts.get(cell).filter(|&count| count > 0);
        count.zip(self.sample_size).map_or(0.0, |(count, size)| {
            if let Some(errors) = self.by_rays {
                return count as f32 * errors.median as f32 / 500.0;
            }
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
        check_range("the sum of the weights", total as f32, ..=f32::MAX, "finite")?;
        let scale = libm::ldexp(1.0, 62 - libm::frexp(total).1);
        memory::require_for_cells("the exposure", self.size(), 12)?;
        let tally = Tally::<AtomicU64>::new(self.size());
        parallel::for_each(watchers.len(), View::runs_only, |view, number| {
            let (watcher, weight) = watchers[number];
            self.look(watcher.into(), gaze, view);
            tally.add(view.runs(), (f64::from(weight) * scale) as u64);
        });
        Ok(tally.into_layer(&self.walkable, |sum| sum).map(|sum| (sum as f64 / scale) as f32))
    }

    /// One cell's exact exposure, at the cost of about one view. It is 0 unless the cell is walkable.
    /// Fails if the cell is outside the level, or an option is out of range.
    pub fn exposure_at(&self, cell: Cell, options: &ExposureOptions) -> Result<u32> {
        let range = self.exposure_gaze(options)?.range;
        self.size().require(cell)?;
        if !self.play_area().get(cell) {
            return Ok(0);
        }
        let [target, stance] =
            [options.target_height, options.eye_height].map(|height| Eye::new(cell, height));
        let mut view = View::new();
        self.look_for_watchers(target?, stance?, range, &mut view);
        Ok(view
            .runs()
            .iter()
            .flat_map(|&run| self.play_area().runs_within(run))
            .map(|run| run.len())
            .sum())
    }

    fn exposure_gaze(&self, options: &ExposureOptions) -> Result<Gaze> {
        options.check()?;
        let ExposureOptions { range, target_height, .. } = *options;
        self.gaze(&ViewOptions { range, target_height, ..ViewOptions::default() })
    }
}
