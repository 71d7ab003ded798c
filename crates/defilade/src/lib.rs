//! Defilade reads a level for game AI: how wide it is everywhere, where its regions and chokes
//! are, what shape the space has, who sees what ([`Sight`]), and how to get there ([`PathFinder`])
//! as the level changes ([`World`]). It bakes the grid from a [`Scene`], and runs [`Influence`], a
//! [`Hunt`] and a [`Query`] for positions over it.
//!
//! ```
//! use defilade::{Analysis, AnalysisOptions, BitGrid, Cell, Size, Terrain};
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
//! # Ok::<(), defilade::Error>(())
//! ```
//!
//! Cells are integers, x right and y down. Lengths are metres. The same input gives the same
//! result on any thread count and instruction set. Long work runs on the current `rayon` pool,
//! and a [`Cancel`] stops it.
//! This crate touches no files; `defilade-formats` reads and writes them.

mod bake;
pub mod bf1942;
mod cancel;
mod error;
mod grid;
mod influence;
mod memory;
mod parallel;
#[cfg(feature = "threads")]
mod pool;
mod review;
mod roadmap;
mod route;
mod sight;
mod simd;
mod space;
mod tactics;
mod terrain;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod world;

pub use bake::{
    Agent, BakeOptions, BakeWarning, Baked, Baker, BlockedBy, Brush, Frame, Heightmap, Mesh,
    Object, Paint, Place, Role, Sampling, Scene, Up,
};
pub use cancel::Cancel;
pub use error::{Error, Result};
pub use grid::{BitGrid, Cell, Layer, Size};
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
#[doc(hidden)]
pub use route::IndexParts;
pub use route::{
    Area, CostLayer, Field, FieldOptions, Link, LinkStep, Method, MoveRule, Outcome, Path,
    PathFinder, PathOptions, RouteIndex, RouteMap, RouteOptions, Search,
};
pub use sight::{
    CornerRule, Cover, CoverOptions, CoverRing, CoverSpot, Direction, Exposure, ExposureMode,
    ExposureOptions, Eye, HeightRule, Hit, Point, Sight, SightOptions, Surface, View, ViewOptions,
    Vision,
};
pub use space::{
    Ambush, Analysis, AnalysisOptions, Choke, ChokeId, Partition, PartitionMethod,
    PartitionOptions, Ray, Region, RegionId, RegionRouter, Shape, ShapeOptions, ShapeProbe,
    Traffic, TrafficOptions, Watch, WatchOptions, WatchPost,
};
pub use tactics::{
    Answer, Candidates, Hider, HiderOptions, HiderOrder, HiderState, Hunt, HuntOptions, Measure,
    Needs, Pose, Position, Preference, Querier, Query, Reading, SeekerOrder, SeekerState,
    Selection, Situation, Test,
};
pub use terrain::{Clearance, Space, Terrain, Tile, Unit};
pub use world::{RoutesId, World};
