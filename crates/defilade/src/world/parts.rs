//! The parts that are derived from the terrain, each built when it is first asked for.
//!
//! A part that was repaired equals one that is built anew, so it never matters when, or by which clone,
//! one was built.

use super::{Progress, Stage, World};
use defilade_core::{
    Error, Result,
    grid::Layer,
    sight::{
        CoverOptions, CoverSpot, Exposure, ExposureMode, ExposureOptions, Sight, SightOptions,
    },
    space::{
        Analysis, AnalysisOptions, AnalysisParts, Partition, PartitionOptions, Shape, Traffic,
        Watch,
    },
    terrain::Clearance,
};
use std::sync::{Arc, OnceLock};

/// Clones share it, built or not, until one of them is edited.
#[derive(Clone, Debug)]
pub(super) struct Part<T>(Arc<OnceLock<Arc<T>>>);

impl<T> Default for Part<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T: Clone> Part<T> {
    #[inline]
    pub fn get(&self) -> Option<&Arc<T>> {
        self.0.get()
    }

    /// Two threads that ask at once both build it. If one waited, it might be holding up the very pool
    /// that the other's work runs on.
    #[inline]
    pub fn get_or_build(&self, build: impl FnOnce() -> Result<T>) -> Result<&Arc<T>> {
        match self.get() {
            Some(part) => Ok(part),
            None => Ok(self.fill(build()?)),
        }
    }

    fn fill(&self, part: impl Into<Arc<T>>) -> &Arc<T> {
        self.0.get_or_init(|| part.into())
    }

    /// For a repair. From here on it is this world's alone.
    pub fn get_mut(&mut self) -> Option<&mut T> {
        Arc::make_mut(&mut self.0).get_mut().map(Arc::make_mut)
    }

    pub fn forget(&mut self) {
        match Arc::get_mut(&mut self.0) {
            Some(unshared) => drop(unshared.take()),
            None => *self = Self::default(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Parts {
    /// It shares the other parts, so it must go before any of them changes.
    pub analysis: Part<Analysis>,
    pub clearance: Part<Clearance>,
    pub partition: Part<Partition>,
    pub sight: Part<Sight>,
    pub traffic: Part<Traffic>,
    pub shapes: Part<Layer<Shape>>,
    pub exposure: Part<Exposure>,
    pub exposure_layer: Part<Layer>,
    pub watch: Part<Watch>,
    pub cover_spots: Part<Vec<CoverSpot>>,
}

impl Parts {
    pub fn add_stored(&self, analysis: Analysis) {
        let AnalysisParts { clearance, partition, traffic, shapes, exposure, watch, .. } =
            analysis.parts().clone();
        self.clearance.fill(clearance);
        self.partition.fill(partition);
        self.traffic.fill(traffic);
        self.shapes.fill(shapes);
        self.exposure.fill(exposure);
        self.watch.fill(watch);
        self.analysis.fill(analysis);
    }
    /// Those that follow from who sees what.
    pub fn forget_views(&mut self) {
        self.exposure.forget();
        self.exposure_layer.forget();
        self.watch.forget();
        self.cover_spots.forget();
    }
}

impl World {
    /// The options of every part. A baked file brings its own.
    pub fn options(&self) -> &AnalysisOptions {
        &self.options
    }

    /// Parts that depend on a changed option are built again when next asked for. The traffic's links are
    /// also those of every path. Fails if an option is out of range.
    pub fn set_options(&mut self, options: &AnalysisOptions) -> Result<()> {
        options.check()?;
        if *options == *self.options {
            return Ok(());
        }
        let size = self.terrain().size();
        let mut ends = options.traffic.links.iter().flat_map(|link| [link.from, link.to]);
        if let Some(end) = ends.find(|&end| !size.contains(end)) {
            return Err(Error::Position(format!(
                "a link ends on cell {end}, which is outside the level"
            )));
        }
        self.before_change()?;
        let old = std::mem::replace(&mut self.options, Arc::new(options.clone()));
        let has_new_regions = options.space != old.space || options.partition != old.partition;
        if options.space != old.space {
            self.parts.clearance.forget();
        }
        if has_new_regions {
            self.forget_regions();
        }
        if has_new_regions || options.traffic != old.traffic {
            self.parts.traffic.forget();
        }
        if options.shape != old.shape {
            self.parts.shapes.forget();
        }
        if options.sight != old.sight {
            self.parts.sight.forget();
        }
        if options.sight != old.sight || !self.keeps_exposure(&old.exposure) {
            self.parts.forget_views();
        }
        if has_new_regions || options.watch != old.watch {
            self.parts.watch.forget();
        }
        self.route_maps.forget_roadmaps();
        Ok(())
    }

    /// An exposure that came out exact needs no second count when exactness is asked for.
    fn keeps_exposure(&self, old: &ExposureOptions) -> bool {
        let is_exact = self.parts.exposure.get().is_some_and(|part| part.sample_size().is_none());
        let wanted = &self.options.exposure;
        wanted == old || (is_exact && *wanted == old.clone().with_mode(ExposureMode::Exact))
    }

    pub(super) fn before_change(&mut self) -> Result<()> {
        self.keep_stored_ids()?;
        self.parts.analysis.forget();
        Ok(())
    }

    /// Frees the memory of every part but the route maps. Each is built again when it is next asked for.
    pub fn forget_parts(&mut self) {
        self.regions.is_stored = false;
        self.forget_regions();
        self.parts = Parts::default();
    }

    /// Every part that `defilade analyze` writes.
    pub fn analysis(&self) -> Result<&Analysis> {
        let build = || {
            // Shape goes first: its scratch space is gone before the large results arrive.
            let shapes = self.shared_shapes()?.clone();
            Analysis::from_parts(
                self.terrain(),
                self.options().clone(),
                self.shared_clearance()?.clone(),
                self.shared_partition()?.clone(),
                self.shared_traffic()?.clone(),
                shapes,
                (self.shared_exposure()?.clone(), self.shared_watch()?.clone()),
            )
        };
        Ok(self.parts.analysis.get_or_build(build)?)
    }

    /// The distance from each cell to the nearest blocked one.
    ///
    /// # Panics
    /// If there is no memory for it. [`World::build_clearance`] gives an error instead.
    pub fn clearance(&self) -> &Clearance {
        self.build_clearance().unwrap_or_else(|error| panic!("{error}"))
    }

    /// As [`World::clearance`]. Fails if there is no memory for it.
    pub fn build_clearance(&self) -> Result<&Clearance> {
        Ok(self.shared_clearance()?)
    }

    /// The regions and chokes in cells. Its ids are its own, and are numbered afresh after an edit.
    pub fn partition(&self) -> Result<&Partition> {
        Ok(self.shared_partition()?)
    }

    /// Lines of sight, views and cover, in cells.
    #[inline(always)]
    pub fn sight(&self) -> Result<&Sight> {
        let build = |_: Progress| Sight::new(self.terrain(), &self.options.sight);
        Ok(self.part(&self.parts.sight, Stage::Sight, || Ok(build))?)
    }

    /// The share of routes over each cell, and through each choke of [`World::partition`].
    pub fn traffic(&self) -> Result<&Traffic> {
        Ok(self.shared_traffic()?)
    }

    /// Whether each cell is open ground, a street, a junction or a room.
    pub fn shapes(&self) -> Result<&Layer<Shape>> {
        Ok(self.shared_shapes()?)
    }

    /// How many walkable cells see each cell.
    pub fn exposure(&self) -> Result<&Exposure> {
        Ok(self.shared_exposure()?)
    }

    /// The watch posts and ambushes of each choke of [`World::partition`].
    pub fn watch(&self) -> Result<&Watch> {
        Ok(self.shared_watch()?)
    }

    /// The places along walls where a unit can take cover.
    pub fn cover_spots(&self) -> Result<&[CoverSpot]> {
        let spots = self.part(&self.parts.cover_spots, Stage::Cover, || {
            let sight = self.sight()?;
            Ok(|_: Progress| sight.cover_spots(&CoverOptions::default()))
        });
        Ok(spots?)
    }

    /// Takes these rules of sight from now on, and builds it at once.
    pub fn build_sight(&mut self, options: &SightOptions) -> Result<&Sight> {
        self.set_options(&self.options().clone().with_sight(options.clone()))?;
        self.sight()
    }

    /// Takes these options for regions from now on, and finds them at once.
    pub fn build_partition(&mut self, options: &PartitionOptions) -> Result<&Partition> {
        self.set_options(&self.options().clone().with_partition(options.clone()))?;
        self.partition()
    }

    /// Takes these options for exposure from now on, and counts it at once.
    pub fn build_exposure(&mut self, options: &ExposureOptions) -> Result<&Exposure> {
        self.set_options(&self.options().clone().with_exposure(options.clone()))?;
        self.exposure()
    }

    fn shared_clearance(&self) -> Result<&Arc<Clearance>> {
        let build = |_: Progress| self.terrain().clearance(self.options.space);
        self.part(&self.parts.clearance, Stage::Clearance, || Ok(build))
    }

    fn shared_partition(&self) -> Result<&Arc<Partition>> {
        if self.is_edited { Ok(&self.current()?.partition) } else { self.lone_partition() }
    }

    /// With no ids, and nothing kept for a repair.
    pub(super) fn lone_partition(&self) -> Result<&Arc<Partition>> {
        self.part(&self.parts.partition, Stage::Regions, || {
            let clearance = self.build_clearance()?;
            Ok(|_: Progress| Partition::new(clearance, &self.options.partition))
        })
    }

    fn shared_traffic(&self) -> Result<&Arc<Traffic>> {
        self.part(&self.parts.traffic, Stage::Traffic, || {
            let clearance = self.build_clearance()?;
            let partition = self.partition()?;
            Ok(|progress: Progress| {
                self.options.count_traffic(self.terrain(), clearance, partition, progress)
            })
        })
    }

    fn shared_shapes(&self) -> Result<&Arc<Layer<Shape>>> {
        let build = |_: Progress| Shape::layer(self.terrain(), &self.options.shape);
        self.part(&self.parts.shapes, Stage::Shape, || Ok(build))
    }

    fn shared_exposure(&self) -> Result<&Arc<Exposure>> {
        self.part(&self.parts.exposure, Stage::Exposure, || {
            let sight = self.sight()?;
            Ok(|progress: Progress| {
                Exposure::with_progress(sight, &self.options.exposure, progress)
            })
        })
    }

    fn shared_watch(&self) -> Result<&Arc<Watch>> {
        self.part(&self.parts.watch, Stage::Watch, || {
            let sight = self.sight()?;
            let partition = self.partition()?;
            let exposure = self.exposure()?;
            Ok(|_: Progress| Watch::new(sight, partition, exposure, &self.options.watch))
        })
    }

    /// If the part is missing, `prepare` gets the parts that it needs, and returns its stage's own work.
    #[inline(always)]
    fn part<'a, T, F>(
        &'a self,
        part: &'a Part<T>,
        stage: Stage,
        prepare: impl FnOnce() -> Result<F>,
    ) -> Result<&'a Arc<T>>
    where
        T: Clone + Send + Sync,
        F: Fn(Progress) -> Result<T> + Sync,
    {
        match part.get() {
            Some(part) => Ok(part),
            None => self.build_part(part, stage, prepare()?),
        }
    }

    /// A monitor may have had this thread wait for another, which has built the part meanwhile.
    #[cold]
    fn build_part<'a, T: Clone + Send + Sync>(
        &self,
        part: &'a Part<T>,
        stage: Stage,
        build: impl Fn(Progress) -> Result<T> + Sync,
    ) -> Result<&'a Arc<T>> {
        let mut is_repeat = false;
        self.run(stage, |progress| match part.get() {
            Some(built) if !is_repeat => Ok(built),
            _ => {
                is_repeat = true;
                Ok(part.fill(build(progress)?))
            }
        })
    }
}
