//! A level with its options: runs the stages that a command asks for, or takes them from a baked
//! file that was made with the same options.

use crate::{
    flags::{AnalysisFlags, CommonFlags, CostFlags, LevelFlags, LinkFlags, Locator, Way},
    output::warn,
    review,
    stopwatch::{Pace, Stopwatch},
};
use anyhow::{Context, Result};
use defilade::{
    Analysis, AnalysisOptions, BlockedBy, Clearance, Exposure, ExposureMode, Finding, Layer,
    Partition, ReviewOptions, RouteIndex, RouteMap, Shape, Sight, Space, Traffic, Watch,
};
use defilade_formats::{Level, Project, Source};
use std::{borrow::Cow, cell::OnceCell, sync::Once};

pub struct Job {
    /// The level's file name, without its folder.
    pub name: String,
    /// Without its stored analysis.
    pub level: Level,
    /// Whether the cells are the file's own, with no paint or reach laid over them.
    pub is_as_stored: bool,
    pub locator: Locator,
    pub options: AnalysisOptions,
    pub review: ReviewOptions,
    pub stopwatch: Stopwatch,
    stored: Option<Analysis>,
    sight: OnceCell<Sight>,
}

impl Job {
    pub fn open(source: &LevelFlags, flags: &AnalysisFlags, common: &CommonFlags) -> Result<Self> {
        Self::open_linked(source, flags, &LinkFlags::default(), common)
    }

    pub fn open_linked(
        source: &LevelFlags,
        flags: &AnalysisFlags,
        links: &LinkFlags,
        common: &CommonFlags,
    ) -> Result<Self> {
        let stopwatch = Stopwatch::new(common.repeat);
        let unbaked = read_source(source, common, &stopwatch)?;
        let is_as_stored = !unbaked.needs_bake();
        let review = unbaked.review().clone();
        let mut level = bake(unbaked, source, &links.places(source.world)?, &stopwatch)?;
        let mut review =
            review.options(&level).with_context(|| source.level.display().to_string())?;
        review.eye_height = flags.eye_height.unwrap_or(review.eye_height);
        let locator = Locator::new(&level, source.world);
        let mut options = stored_options(&level);
        flags.apply(&mut options, &level, &locator)?;
        options.traffic.links =
            links.links(&level, &locator).map_err(|error| locator.explain(error))?;
        let cell_size = level.terrain.cell_size();
        let stored =
            level.analysis.take().filter(|stored| stored.clearance().cell_size() == cell_size);
        let name = source.level.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self {
            name,
            level,
            is_as_stored,
            locator,
            options,
            review,
            stopwatch,
            stored,
            sight: OnceCell::new(),
        })
    }

    /// Has traffic and the review pay the flags' costs, in place of any stored ones.
    pub fn add_costs(&mut self, flags: &CostFlags) -> Result<()> {
        if let Some((_, costs)) = flags.read(self.level.terrain.size())? {
            self.options.traffic.costs = Some(costs);
        }
        Ok(())
    }

    pub fn analysis(&mut self) -> Result<Analysis> {
        if let Some(stored) = self.stored.take().filter(|stored| *stored.options() == self.options)
        {
            return Ok(stored);
        }
        // Shape goes first: its scratch space is gone before the large results arrive.
        let shapes = self.shapes()?.into_owned();
        let clearance = self.clearance()?.into_owned();
        let partition = self.partition(&clearance)?.into_owned();
        let traffic = self.traffic(&clearance, &partition)?.into_owned();
        let exposure = self.exposure(self.options.exposure.mode)?.into_owned();
        let sight = self.sight()?;
        let watch = self
            .stopwatch
            .stage("watch", |_| Watch::new(sight, &partition, &exposure, &self.options.watch))?;
        Ok(Analysis::from_parts(
            &self.level.terrain,
            self.options.clone(),
            clearance,
            partition,
            traffic,
            shapes,
            (exposure, watch),
        )?)
    }

    pub fn sight(&self) -> Result<&Sight> {
        if let Some(sight) = self.sight.get() {
            return Ok(sight);
        }
        let sight = self
            .stopwatch
            .stage("sight", |_| Sight::new(&self.level.terrain, &self.options.sight))?;
        Ok(self.sight.get_or_init(|| sight))
    }

    /// Hands over the sight, so that its memory can go once it has been used.
    pub fn take_sight(&mut self) -> Result<Sight> {
        self.sight()?;
        Ok(self.sight.take().expect("the sight was just made"))
    }

    /// The exposure in a mode of the caller's choice, whichever the options have.
    pub fn exposure(&self, mode: ExposureMode) -> Result<Cow<'_, Exposure>> {
        let mut options = self.options.exposure.clone();
        options.mode = mode;
        let suits = |stored: &&Analysis| {
            let is_exact = stored.exposure().sample_size().is_none();
            *stored.options() == self.options
                && (mode == self.options.exposure.mode || (is_exact && mode == ExposureMode::Exact))
        };
        if let Some(stored) = self.stored.as_ref().filter(suits) {
            return Ok(Cow::Borrowed(stored.exposure()));
        }
        let (sight, warning) = (self.sight()?, Once::new());
        let exposure = self.stopwatch.stage("exposure", |progress| {
            let pace = Pace::default();
            Exposure::with_progress(sight, &options, &|done, total| {
                progress.show(done, total);
                let minutes = pace.time_left(done, total).as_secs() / 60;
                if minutes > 0 && mode != ExposureMode::Auto {
                    warning.call_once(|| progress.aside(|| warn_of_slow_exposure(minutes)));
                }
            })
        });
        Ok(Cow::Owned(exposure?))
    }

    pub fn clearance(&self) -> Result<Cow<'_, Clearance>> {
        self.stored_or(Analysis::clearance, || {
            Ok(self
                .stopwatch
                .stage("clearance", |_| self.level.terrain.clearance(self.options.space))?)
        })
    }

    pub fn partition(&self, clearance: &Clearance) -> Result<Cow<'_, Partition>> {
        self.stored_or(Analysis::partition, || {
            Ok(self
                .stopwatch
                .stage("regions", |_| Partition::new(clearance, &self.options.partition))?)
        })
    }

    pub fn traffic(
        &self,
        clearance: &Clearance,
        partition: &Partition,
    ) -> Result<Cow<'_, Traffic>> {
        self.stored_or(Analysis::traffic, || {
            let options = &self.options.traffic;
            let traffic = self.stopwatch.stage("traffic", |progress| {
                self.options.count_traffic(
                    &self.level.terrain,
                    clearance,
                    partition,
                    &|done, total| {
                        progress.show(done, total);
                    },
                )
            });
            let traffic = traffic.context("cannot count traffic")?;
            let pairs = options.points.len() * options.points.len().saturating_sub(1) / 2;
            if let missing @ 1.. = pairs.saturating_sub(traffic.route_count() as usize) {
                warn(format_args!("{missing} of {pairs} pairs of points cannot reach each other"));
            }
            Ok(traffic)
        })
    }

    pub fn shapes(&self) -> Result<Cow<'_, Layer<Shape>>> {
        self.stored_or(Analysis::shapes, || {
            Ok(self
                .stopwatch
                .stage("shape", |_| Shape::layer(&self.level.terrain, &self.options.shape))?)
        })
    }

    /// An analysis of movement saves work; one of sight does not.
    pub fn findings(&mut self, analysis: Option<&Analysis>) -> Result<Vec<Finding>> {
        let options = self.options.clone();
        self.options.space = Space::Move;
        if self.stored.is_none() && options.traffic.points.is_empty() {
            // The review draws its own sample, and needs only the traffic's options.
            self.options.traffic.sources = 1;
        }
        let find = |partition: &Partition, traffic: &Traffic| {
            let sight = self.sight()?;
            self.stopwatch.stage("review", |_| {
                review::findings(&self.level, sight, (partition, traffic), &self.review)
            })
        };
        let findings = match analysis.filter(|_| options.space == Space::Move) {
            Some(analysis) => find(analysis.partition(), analysis.traffic()),
            None => self.clearance().and_then(|clearance| {
                let partition = self.partition(&clearance)?;
                find(&partition, &*self.traffic(&clearance, &partition)?)
            }),
        };
        self.options = options;
        findings
    }

    fn stored_or<T: Clone>(
        &self,
        part: fn(&Analysis) -> &T,
        compute: impl FnOnce() -> Result<T>,
    ) -> Result<Cow<'_, T>> {
        match &self.stored {
            Some(stored) if *stored.options() == self.options => Ok(Cow::Borrowed(part(stored))),
            _ => compute().map(Cow::Owned),
        }
    }
}

/// The options that a baked level was analysed with, or else the defaults.
pub fn stored_options(level: &Level) -> AnalysisOptions {
    level.analysis.as_ref().map(Analysis::options).cloned().unwrap_or_default()
}

/// Reads and bakes a level as the flags say, and passes on its warnings.
pub fn read(flags: &LevelFlags, common: &CommonFlags, stopwatch: &Stopwatch) -> Result<Level> {
    read_linked(flags, &LinkFlags::default(), common, stopwatch)
}

pub fn read_linked(
    flags: &LevelFlags,
    links: &LinkFlags,
    common: &CommonFlags,
    stopwatch: &Stopwatch,
) -> Result<Level> {
    bake(read_source(flags, common, stopwatch)?, flags, &links.places(flags.world)?, stopwatch)
}

pub fn read_source(
    flags: &LevelFlags,
    common: &CommonFlags,
    stopwatch: &Stopwatch,
) -> Result<Source> {
    let (options, project) = (flags.options(common)?, Project::path_for(&flags.level));
    if project.exists() {
        warn(format_args!(
            "{} is not used; give it as the level to have its paint and settings",
            project.display()
        ));
    }
    Ok(stopwatch.stage("read", |_| Source::read(&flags.level, &options))?)
}

pub fn bake(
    source: Source,
    flags: &LevelFlags,
    ways: &[Way],
    stopwatch: &Stopwatch,
) -> Result<Level> {
    let level = match source.needs_bake() {
        true if source.scene().is_some() => stopwatch
            .stage("bake", |_| bake_across(&source, ways))
            .map_err(|error| flags.explain(error.into()))?,
        true => stopwatch.stage("bake", |_| bake_across(&source, ways))?,
        false => source.into_level()?,
    };
    for warning in &level.warnings {
        warn(format_args!("{}: {warning}", flags.level.display()));
    }
    stopwatch.keep_room_for_a_layer(level.terrain.size());
    Ok(level)
}

/// Ground that a link leads to is within reach, so that end becomes a seeder.
pub fn bake_across(source: &Source, ways: &[Way]) -> defilade_formats::Result<Level> {
    let mut source = Cow::Borrowed(source);
    loop {
        let level = source.bake()?;
        let reason = |place| level.blocked_by.as_ref()?.get(level.frame_or_metres().cell(place));
        let leads_on = |&&[from, to]: &&Way| {
            [from, to].map(reason) == [Some(BlockedBy::Nothing), Some(BlockedBy::Reach)]
                && !source.options().seeders.contains(&to)
        };
        let ends = Vec::from_iter(ways.iter().filter(leads_on).map(|&[_, to]| to));
        if ends.is_empty() {
            return Ok(level);
        }
        source.to_mut().options_mut().seeders.extend(ends);
    }
}

pub fn build_index(map: &RouteMap, stopwatch: &Stopwatch) -> Result<RouteIndex> {
    Ok(stopwatch.stage("index", |progress| {
        RouteIndex::with_progress(map, &|done, total| progress.show(done, total))
    })?)
}

fn warn_of_slow_exposure(minutes: u64) {
    let remedy = "--exposure auto, --samples N or --range M is quicker";
    warn(format_args!("exposure will take about {minutes} more minute(s); {remedy}"));
}
