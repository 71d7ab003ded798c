//! Every analysis of one space together.

use super::{
    Partition, PartitionOptions, Shape, ShapeOptions, Traffic, TrafficOptions, Watch, WatchOptions,
};
use crate::{
    Result,
    error::ensure,
    grid::Layer,
    memory,
    sight::{Exposure, ExposureMode, ExposureOptions, Sight, SightOptions},
    terrain::{Clearance, Space, Terrain},
};
use std::sync::Arc;

/// Options for [`Analysis::new`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnalysisOptions {
    /// The space for clearance, regions and traffic. Default [`Space::Move`].
    pub space: Space,
    /// How regions and chokes are found.
    pub partition: PartitionOptions,
    /// Which routes are counted.
    pub traffic: TrafficOptions,
    /// How shapes are told apart, and in which space.
    pub shape: ShapeOptions,
    /// The rules of sight, for exposure and watch posts.
    pub sight: SightOptions,
    /// How exposure is counted. Here the default mode is [`ExposureMode::Auto`].
    pub exposure: ExposureOptions,
    /// How watch posts and ambushes are chosen.
    pub watch: WatchOptions,
}

impl AnalysisOptions {
    crate::options::with_methods! {
        with_space(space: Space),
        with_partition(partition: PartitionOptions),
        with_traffic(traffic: TrafficOptions),
        with_shape(shape: ShapeOptions),
        with_sight(sight: SightOptions),
        with_exposure(exposure: ExposureOptions),
        with_watch(watch: WatchOptions),
    }
}

impl Default for AnalysisOptions {
    fn default() -> Self {
        Self {
            space: Space::default(),
            partition: PartitionOptions::default(),
            traffic: TrafficOptions::default(),
            shape: ShapeOptions::default(),
            sight: SightOptions::default(),
            exposure: ExposureOptions { mode: ExposureMode::Auto, ..ExposureOptions::default() },
            watch: WatchOptions::default(),
        }
    }
}

impl AnalysisOptions {
    /// Fails if a number is out of range, so that a mistake shows before any long work.
    pub fn check(&self) -> Result<()> {
        self.space.check()?;
        self.partition.check()?;
        self.traffic.check()?;
        self.shape.check()?;
        self.sight.check()?;
        self.exposure.check()?;
        self.watch.check()
    }

    /// The traffic of the space. Costs and links are about moving, so the space of sight has none.
    pub fn traffic_of_space(&self) -> TrafficOptions {
        match self.space {
            Space::Move => self.traffic.clone(),
            _ => TrafficOptions { links: Vec::new(), costs: None, ..self.traffic.clone() },
        }
    }

    /// The traffic that an analysis with these options has. The clearance and the partition are those of
    /// its space.
    pub fn count_traffic(
        &self,
        terrain: &Terrain,
        clearance: &Clearance,
        partition: &Partition,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Traffic> {
        match self.space {
            Space::Move => Traffic::on_terrain(terrain, partition, &self.traffic, progress),
            _ => Traffic::with_progress(clearance, partition, &self.traffic_of_space(), progress),
        }
    }
}

/// The clearance, regions, chokes, traffic, shape, exposure and watch posts of a level. Each can
/// also be made alone. A clone shares them.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    options: AnalysisOptions,
    parts: AnalysisParts,
    fingerprint: u64,
}

/// The results in an [`Analysis`], for an owner that keeps them beyond it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnalysisParts {
    /// See [`Analysis::clearance`].
    pub clearance: Arc<Clearance>,
    /// See [`Analysis::partition`].
    pub partition: Arc<Partition>,
    /// See [`Analysis::traffic`].
    pub traffic: Arc<Traffic>,
    /// See [`Analysis::shapes`].
    pub shapes: Arc<Layer<Shape>>,
    /// See [`Analysis::exposure`].
    pub exposure: Arc<Exposure>,
    /// See [`Analysis::watch`].
    pub watch: Arc<Watch>,
}

impl Analysis {
    /// Fails at once if the results alone could not be held. Each stage asks for its own share too.
    pub fn require_memory(terrain: &Terrain) -> Result<()> {
        memory::require_for_cells("an analysis", terrain.size(), 18)
    }

    /// Runs every stage. Fails if an option is out of range or a traffic point is not free.
    pub fn new(terrain: &Terrain, options: &AnalysisOptions) -> Result<Self> {
        options.check()?;
        Self::require_memory(terrain)?;
        let clearance = terrain.clearance(options.space)?;
        let partition = Partition::new(&clearance, &options.partition)?;
        let traffic = options.count_traffic(terrain, &clearance, &partition, &|_, _| {})?;
        let shapes = Shape::layer(terrain, &options.shape)?;
        let sight = Sight::new(terrain, &options.sight)?;
        let exposure = Exposure::new(&sight, &options.exposure)?;
        let watch = Watch::new(&sight, &partition, &exposure, &options.watch)?;
        Self::from_parts(
            terrain,
            options.clone(),
            clearance,
            partition,
            traffic,
            shapes,
            (exposure, watch),
        )
    }

    /// Joins stages that were run one by one with these options, or loaded.
    /// Fails if they are of different sizes or count different chokes.
    pub fn from_parts(
        terrain: &Terrain,
        options: AnalysisOptions,
        clearance: impl Into<Arc<Clearance>>,
        partition: impl Into<Arc<Partition>>,
        traffic: impl Into<Arc<Traffic>>,
        shapes: impl Into<Arc<Layer<Shape>>>,
        (exposure, watch): (impl Into<Arc<Exposure>>, impl Into<Arc<Watch>>),
    ) -> Result<Self> {
        options.check()?;
        let parts = AnalysisParts {
            clearance: clearance.into(),
            partition: partition.into(),
            traffic: traffic.into(),
            shapes: shapes.into(),
            exposure: exposure.into(),
            watch: watch.into(),
        };
        let AnalysisParts { clearance, partition, traffic, shapes, exposure, watch } = &parts;
        let size = clearance.size();
        let sizes = [
            partition.labels().size(),
            traffic.cell_counts().size(),
            shapes.size(),
            exposure.counts().size(),
        ];
        let choke_counts = [traffic.choke_counts().len(), watch.choke_count()];
        let agree = sizes == [size; 4]
            && choke_counts == [partition.chokes().len(); 2]
            && watch.cells().all(|cell| size.contains(cell));
        ensure(agree, "the stages are of different levels")?;
        Ok(Self { options, parts, fingerprint: terrain.fingerprint() })
    }

    /// Its results, to be shared.
    pub fn parts(&self) -> &AnalysisParts {
        &self.parts
    }

    /// Whether it was made from this terrain, and no edit since has made it stale.
    pub fn is_of(&self, terrain: &Terrain) -> bool {
        self.fingerprint == terrain.fingerprint()
    }

    /// The options that it was made with.
    pub fn options(&self) -> &AnalysisOptions {
        &self.options
    }

    /// The distance to the nearest wall.
    pub fn clearance(&self) -> &Clearance {
        &self.parts.clearance
    }

    /// The regions and chokes.
    pub fn partition(&self) -> &Partition {
        &self.parts.partition
    }

    /// Where shortest routes run.
    pub fn traffic(&self) -> &Traffic {
        &self.parts.traffic
    }

    /// The shape of the space at each cell.
    pub fn shapes(&self) -> &Layer<Shape> {
        &self.parts.shapes
    }

    /// How many cells see each cell.
    pub fn exposure(&self) -> &Exposure {
        &self.parts.exposure
    }

    /// Where each choke can be watched from, and ambushed.
    pub fn watch(&self) -> &Watch {
        &self.parts.watch
    }
}
