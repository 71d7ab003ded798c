//! Every analysis of one space together.

use super::{Partition, PartitionOptions, Shape, ShapeOptions, Traffic, TrafficOptions};
use crate::{
    Result,
    error::ensure,
    grid::Layer,
    terrain::{Clearance, Space, Terrain},
};

/// Options for [`Analysis::new`].
#[derive(Clone, Debug, Default, PartialEq)]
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
}

impl AnalysisOptions {
    /// Fails if a number is out of range, so that a mistake shows before any long work.
    pub fn check(&self) -> Result<()> {
        self.space.check()?;
        self.partition.check()?;
        self.traffic.check()?;
        self.shape.check()
    }
}

/// The clearance, regions, chokes, traffic and shape of a level. Each can also be made alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    options: AnalysisOptions,
    clearance: Clearance,
    partition: Partition,
    traffic: Traffic,
    shapes: Layer<Shape>,
}

impl Analysis {
    /// Runs every stage. Fails if an option is out of range or a traffic point is not free.
    pub fn new(terrain: &Terrain, options: &AnalysisOptions) -> Result<Self> {
        options.check()?;
        let clearance = terrain.clearance(options.space)?;
        let partition = Partition::new(&clearance, &options.partition)?;
        let traffic = Traffic::new(&clearance, &partition, &options.traffic)?;
        let shapes = Shape::layer(terrain, &options.shape)?;
        Self::from_parts(options.clone(), clearance, partition, traffic, shapes)
    }

    /// Joins stages that were run one by one with these options, or loaded.
    /// Fails if they are of different sizes or count different chokes.
    #[doc(hidden)]
    pub fn from_parts(
        options: AnalysisOptions,
        clearance: Clearance,
        partition: Partition,
        traffic: Traffic,
        shapes: Layer<Shape>,
    ) -> Result<Self> {
        options.check()?;
        let sizes = [partition.labels().size(), traffic.cell_counts().size(), shapes.size()];
        let same_chokes = traffic.choke_counts().len() == partition.chokes().len();
        ensure(
            sizes == [clearance.size(); 3] && same_chokes,
            "the stages are of different levels",
        )?;
        Ok(Self { options, clearance, partition, traffic, shapes })
    }

    /// The options that it was made with.
    pub fn options(&self) -> &AnalysisOptions {
        &self.options
    }

    /// The distance to the nearest wall.
    pub fn clearance(&self) -> &Clearance {
        &self.clearance
    }

    /// The regions and chokes.
    pub fn partition(&self) -> &Partition {
        &self.partition
    }

    /// Where shortest routes run.
    pub fn traffic(&self) -> &Traffic {
        &self.traffic
    }

    /// The shape of the space at each cell.
    pub fn shapes(&self) -> &Layer<Shape> {
        &self.shapes
    }
}
