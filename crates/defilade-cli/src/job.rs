//! A level with its options: runs the stages that a command asks for, or takes them from a baked
//! file that was made with the same options.

use crate::{
    flags::{AnalysisFlags, CommonFlags, LevelFlags},
    output::warn,
    stopwatch::Stopwatch,
};
use anyhow::{Context, Result};
use defilade::{Analysis, AnalysisOptions, Clearance, Layer, Partition, Shape, Terrain, Traffic};
use defilade_formats::{Format, ReadOptions, read_level};
use std::borrow::Cow;

pub struct Job {
    /// The level's file name, without its folder.
    pub name: String,
    pub terrain: Terrain,
    pub options: AnalysisOptions,
    pub stopwatch: Stopwatch,
    stored: Option<Analysis>,
}

impl Job {
    pub fn open(source: &LevelFlags, flags: &AnalysisFlags, common: &CommonFlags) -> Result<Self> {
        let (path, stopwatch) = (&source.level, Stopwatch::new(common.repeat));
        let mut read_options = ReadOptions::default();
        read_options.threshold = source.threshold.unwrap_or(read_options.threshold);
        read_options.invert = source.invert;
        let mut level = stopwatch.stage("read", |_| read_level(path, &read_options))?;
        if (source.invert || source.threshold.is_some())
            && Format::from_path(path) != Some(Format::Image)
        {
            level.warnings.push("--threshold and --invert apply to images only".to_owned());
        }
        for warning in &level.warnings {
            warn(format_args!("{}: {warning}", path.display()));
        }

        let mut terrain = level.terrain;
        if let Some(metres) = common.cell_size {
            terrain.set_cell_size(metres)?;
        }
        let mut options =
            level.analysis.as_ref().map(Analysis::options).cloned().unwrap_or_default();
        flags.apply(&mut options, &terrain)?;
        let stored =
            level.analysis.filter(|stored| stored.clearance().cell_size() == terrain.cell_size());
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, terrain, options, stopwatch, stored })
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
        Ok(Analysis::from_parts(self.options.clone(), clearance, partition, traffic, shapes)?)
    }

    pub fn clearance(&self) -> Result<Cow<'_, Clearance>> {
        self.stored_or(Analysis::clearance, || {
            Ok(self.stopwatch.stage("clearance", |_| self.terrain.clearance(self.options.space))?)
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
                Traffic::with_progress(clearance, partition, options, &|done, total| {
                    progress.show(done, total);
                })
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
                .stage("shape", |_| Shape::layer(&self.terrain, &self.options.shape))?)
        })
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
