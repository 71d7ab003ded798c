//! The algorithms of Defilade, on grids and in cells. Most programs want the crate `defilade`, which has all
//! of this, the file formats, and a `World` that holds a level together.
//!
//! ```
//! use defilade_core::{Analysis, AnalysisOptions, BitGrid, Cell, Size, Terrain};
//!
//! // Two rooms, and a doorway two cells wide in the wall between them.
//! let size = Size::new(21, 10)?;
//! let floor = BitGrid::from_fn(size, |cell| cell.x != 10 || (4..6).contains(&cell.y));
//! let analysis = Analysis::new(&Terrain::from_walkable(floor), &AnalysisOptions::default())?;
//!
//! let partition = analysis.partition();
//! let door = &partition.chokes()[0];
//! assert_eq!((door.cell(), door.width()), (Cell::new(10, 4), 2.0));
//! assert!(door.is_critical());
//! assert!(analysis.traffic().through(door.id()) > 0.4);
//! assert_ne!(partition.region_at(Cell::new(2, 2)), partition.region_at(Cell::new(18, 2)));
//! # Ok::<(), defilade_core::Error>(())
//! ```
//!
//! Cells are integers, x right and y down. Lengths are metres. The same input gives the same
//! result on any thread count and instruction set. Long work runs on the current `rayon` pool,
//! and a [`Cancel`] stops it.
//! This crate touches no files; `defilade-formats` reads and writes them.

pub mod bake;
pub mod bf1942;
mod cancel;
pub mod crowd;
mod error;
pub mod grid;
pub mod influence;
mod memory;
mod options;
mod parallel;
#[cfg(feature = "threads")]
mod pool;
pub mod review;
pub mod roadmap;
pub mod route;
mod segments;
pub mod sight;
mod simd;
pub mod space;
pub mod strategy;
pub mod tactics;
pub mod terrain;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use bake::{
    Agent, AreaPlan, BakeOptions, BakeWarning, Baked, Baker, BlockedBy, Brush, DoorPlan, Frame,
    Heightmap, LinkPlan, Mark, Mesh, Object, Paint, Place, Role, Sampling, Scene, Stagger,
    TileShape, Tiling, Up,
};
pub use cancel::Cancel;
pub use error::{Error, Result};
pub use grid::{BitGrid, Cell, Layer, Rect, Size, Storeys};
pub use influence::{
    Blend, Curve, Front, Influence, Lamp, Presence, SpreadOptions, Surveyor, Weapon,
};

pub use memory::require_memory;
#[cfg(feature = "threads")]
pub use pool::set_thread_count;
pub use review::{
    Changes, ChokeChange, Finding, RegionChange, Review, ReviewOptions, ReviewRule, RouteChange,
};
pub use roadmap::{ClassicOptions, Node, Roadmap, RoadmapFinder, RoadmapInputs, RoadmapOptions};
pub use route::{
    Area, CornerIndex, CostLayer, Field, FieldOptions, Filter, IndexParts, Link, LinkStep, Method,
    MoveRule, Outcome, Passage, Path, PathFinder, PathOptions, RouteIndex, RouteMap, RouteOptions,
    Search, Traveller,
};
pub use sight::{
    CornerRule, Cover, CoverOptions, CoverRing, CoverSpot, Direction, Exposure, ExposureMode,
    ExposureOptions, Eye, HeightRule, Hit, Point, Shots, Sight, SightOptions, Surface, View,
    ViewOptions, Vision,
};
pub use space::{
    Ambush, Analysis, AnalysisOptions, Choke, ChokeId, Partition, PartitionMethod,
    PartitionOptions, Ray, Region, RegionId, RegionRouter, Shape, ShapeOptions, ShapeProbe,
    Traffic, TrafficOptions, Watch, WatchOptions, WatchPost,
};
pub use tactics::{
    Answer, Candidates, Choice, Hider, HiderOptions, HiderOrder, HiderState, Hunt, HuntOptions,
    Measure, Needs, Pose, Preference, Querier, Query, Reading, SeekerOrder, SeekerState, Selection,
    Situation, Test,
};
pub use terrain::{
    Clearance, Door, DoorId, DoorState, LinkKind, NamedArea, Space, Terrain, Tile, Unit,
};
