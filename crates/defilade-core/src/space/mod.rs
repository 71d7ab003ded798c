//! The structure of a space: its regions and chokes, its traffic and its shape.

mod analysis;
mod partition;
mod shape;
mod traffic;
mod watch;

pub use analysis::{Analysis, AnalysisOptions, AnalysisParts};
pub use partition::{
    Choke, ChokeId, LivePartition, Overlap, Partition, PartitionMethod, PartitionOptions, Region,
    RegionId, RegionRouter,
};
pub use shape::{Ray, Shape, ShapeOptions, ShapeProbe};
pub(crate) use traffic::shares_over;
pub use traffic::{Traffic, TrafficOptions};
pub use watch::{Ambush, Watch, WatchOptions, WatchPost};
