//! A command's level: read and baked as the flags say, and handed to a world.

use crate::{
    flags::{AnalysisFlags, CommonFlags, CostFlags, LevelFlags, LinkFlags, Locator, Way},
    output::warn,
    report::model::Recipe,
    stopwatch::Stopwatch,
};
use anyhow::{Context, Result};
use defilade::{
    AnalysisOptions, BlockedBy, Cell, ReviewOptions, RouteIndex, RouteMap, Traffic, World,
};
use defilade_formats::{Level, Project, Source};
use std::{borrow::Cow, sync::Arc};

pub struct Job {
    /// The level's file name, without its folder.
    pub name: String,
    /// The stopwatch times what it builds.
    pub world: World,
    pub recipe: Option<Recipe>,
    /// Whether the cells are the file's own, with no paint or reach laid over them.
    pub is_as_stored: bool,
    pub locator: Locator,
    pub review: ReviewOptions,
    pub stopwatch: Arc<Stopwatch>,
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
        let source = &source.asking(flags.between.iter().chain(&links.ends()));
        let stopwatch = Arc::new(Stopwatch::new(common.repeat));
        let unbaked = read_source(source, common, &stopwatch)?;
        let is_as_stored = !unbaked.needs_bake() && common.cell_size.is_none();
        let review = unbaked.review().clone();
        let recipe = Recipe::of(&unbaked);
        let level = bake(unbaked, source, &links.places(source.world)?, &stopwatch)?;
        let mut review =
            review.options(&level).with_context(|| source.level.display().to_string())?;
        review.eye_height = flags.eye_height.unwrap_or(review.eye_height);
        let locator = Locator::new(source.world);
        let mut world = World::from(level);
        world.set_monitor(stopwatch.clone());
        let asked = [locator.floors(&world, &source.asked), review.objectives.clone()].concat();
        add_to_play_area(&mut world, &asked)?;
        let mut options = world.options().clone();
        flags.apply(&mut options, &world, &locator)?;
        options.traffic.links =
            links.links(&world, &locator).map_err(|error| locator.explain(error))?;
        world.set_options(&options)?;
        let name = source.level.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, world, recipe, is_as_stored, locator, review, stopwatch })
    }

    pub fn level(&self) -> &Level {
        self.world.level()
    }

    pub fn options(&self) -> &AnalysisOptions {
        self.world.options()
    }

    pub fn change_options(&mut self, change: impl FnOnce(&mut AnalysisOptions)) -> Result<()> {
        let mut options = self.options().clone();
        change(&mut options);
        Ok(self.world.set_options(&options)?)
    }

    /// Has traffic and the review pay the flags' costs, in place of any stored ones.
    pub fn add_costs(&mut self, flags: &CostFlags) -> Result<()> {
        match flags.read(self.world.storeys())? {
            Some((_, costs)) => self.change_options(|options| options.traffic.costs = Some(costs)),
            None => Ok(()),
        }
    }

    /// The world's, with a warning of points that are cut off from each other.
    pub fn traffic(&self) -> Result<&Traffic> {
        self.world.partition()?;
        let traffic = self.world.traffic().context("cannot count traffic")?;
        let points = self.options().traffic.points.len();
        let pairs = points * points.saturating_sub(1) / 2;
        if let missing @ 1.. = pairs.saturating_sub(traffic.route_count() as usize) {
            warn(format_args!("{missing} of {pairs} pairs of points cannot reach each other"));
        }
        Ok(traffic)
    }
}

/// A floor that the user names is analysed, even if it is a roof.
pub fn add_to_play_area(world: &mut World, cells: &[Cell]) -> Result<()> {
    cells.iter().try_for_each(|&cell| Ok(world.add_to_play_area(cell).map(drop)?))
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
    let options = flags.options(common)?;
    let project = Project::path_for(&flags.level);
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
        let frame = level.frame_or_metres();
        let is_floor =
            |place| level.terrain.floor_at(frame.cell(place), frame.height(place)).is_some();
        // A floor that no seeder reaches has no cell if it lies over another.
        let may_be_unreached = |place| {
            let reason =
                level.blocked_by.as_ref().and_then(|reasons| reasons.get(frame.cell(place)));
            reason == Some(BlockedBy::Reach)
                || (source.has_seeders() && frame.height(place).is_some())
        };
        let leads_on = |&&[from, to]: &&Way| {
            is_floor(from)
                && !is_floor(to)
                && may_be_unreached(to)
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
