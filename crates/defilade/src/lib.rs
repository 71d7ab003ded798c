//! Defilade reads a level for game AI: how to get there, who sees what, where to take cover, and where the
//! regions and chokes are, as the level changes. Start with [`World`].
//!
//! ```
//! use defilade::{Obstacle, Unit, World};
//!
//! let rooms = "......#......\n.............\n......#......";
//! let mut world = World::from_bytes(rooms.as_bytes(), "rooms.txt")?;
//! let (guard, thief) = ([0.5, 1.5], [12.5, 1.5]);
//! assert_eq!(world.path(guard, thief, Unit::default())?.map(|route| route.length()), Some(12.0));
//!
//! world.add_obstacle(Obstacle::disc([6.5, 1.5], 0.4))?;
//! assert!(world.path(guard, thief, Unit::default())?.is_none());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The modules follow the pipeline. All but [`world`] work in cells, which are integers with x right and y
//! down. Lengths are metres.
//!
//! ```text
//! formats ─▶ bake ─▶ grid, terrain ─┬─▶ space ─┬─▶ review
//!                                   ├─▶ sight ─┼─▶ influence ─▶ tactics
//!                                   └─▶ route ─┴─▶ roadmap, crowd, strategy
//! ```
//!
//! The same input gives the same result on any thread count and instruction set. Long work runs on the current
//! `rayon` pool, and a [`Cancel`] stops it.

pub mod world;

#[cfg(feature = "threads")]
pub use defilade_core::set_thread_count;
#[doc(inline)]
pub use defilade_core::{
    Cancel, Error, Result, bake, bf1942, crowd, grid, influence, require_memory, review, roadmap,
    route, sight, space, strategy, tactics, terrain,
};
#[doc(inline)]
pub use defilade_formats as formats;

#[doc(inline)]
pub use self::{
    crowd::{AgentId, AgentOptions, AgentState, CrowdOptions, FlowId},
    route::{Filter, Passage, Traveller},
    terrain::{DoorId, DoorState, LinkKind, Unit},
    world::{
        Crowd, CrowdAgent, Heard, Observer, Obstacle, Overlay, Position, Reservations, Seekers,
        Sighting, Sightings, Target, World,
    },
};

// For those who work in cells.
#[doc(no_inline)]
pub use self::{
    bake::{
        Agent, AreaPlan, BakeOptions, BakeWarning, Baked, Baker, BlockedBy, Brush, DoorPlan, Frame,
        Heightmap, LinkPlan, Mark, Mesh, Object, Paint, Place, Role, Sampling, Scene, Stagger,
        TileShape, Tiling, Up,
    },
    grid::{BitGrid, Cell, Layer, Size, Storeys},
    influence::{Blend, Curve, Front, Influence, Lamp, Presence, SpreadOptions, Surveyor, Weapon},
    review::{
        Changes, ChokeChange, Finding, RegionChange, Review, ReviewOptions, ReviewRule, RouteChange,
    },
    roadmap::{ClassicOptions, Node, Roadmap, RoadmapFinder, RoadmapInputs, RoadmapOptions},
    route::{
        Area, CornerIndex, CostLayer, Field, FieldOptions, Link, LinkStep, Method, MoveRule,
        Outcome, Path, PathFinder, PathOptions, RouteIndex, RouteMap, RouteOptions, Search,
    },
    sight::{
        CornerRule, Cover, CoverOptions, CoverRing, CoverSpot, Direction, Exposure, ExposureMode,
        ExposureOptions, Eye, HeightRule, Hit, Point, Shots, Sight, SightOptions, Surface, View,
        ViewOptions, Vision,
    },
    space::{
        Ambush, Analysis, AnalysisOptions, Choke, ChokeId, Partition, PartitionMethod,
        PartitionOptions, Ray, Region, RegionId, RegionRouter, Shape, ShapeOptions, ShapeProbe,
        Traffic, TrafficOptions, Watch, WatchOptions, WatchPost,
    },
    tactics::{
        Answer, Candidates, Hider, HiderOptions, HiderOrder, HiderState, Hunt, HuntOptions,
        Measure, Needs, Pose, Preference, Querier, Query, Reading, SeekerOrder, SeekerState,
        Selection, Situation, Test,
    },
    terrain::{Clearance, NamedArea, Space, Terrain, Tile},
    world::RoutesId,
};
