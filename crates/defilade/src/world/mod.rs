//! One object for a level: it builds each part when first asked, answers in positions, and follows edits.
//!
//! | file | job |
//! |---|---|
//! | `files` | from a level's file or bytes, and to a baked file |
//! | `position`, `figure` | between positions and cells |
//! | `parts`, `route_maps`, `monitor` | what is derived from the terrain, when it is built, and who is told |
//! | `paths`, `passages`, `looking`, `regions`, `queries`, `review` | the answers |
//! | `crowd`, `seekers`, `sightings`, `hearing`, `reservations` | agents that walk it, and what they know |
//! | `engines`, `overlay` | what the bindings for game engines share |
//! | `doors`, `obstacle`, `floor_under`, `screens`, `edits`, `ids` | changes, the repair of each part, and the ids that outlast it |

mod crowd;
mod doors;
mod edits;
mod engines;
mod figure;
mod files;
mod floor_under;
mod hearing;
mod ids;
mod looking;
mod monitor;
mod obstacle;
mod overlay;
mod parts;
mod passages;
mod paths;
mod position;
mod queries;
mod regions;
mod reservations;
mod review;
mod route_maps;
mod scratch;
mod screens;
mod seekers;
mod sightings;

pub use crowd::{Crowd, CrowdAgent};
pub use doors::Door;
pub use hearing::Heard;
pub use ids::{Choke, IdChanges, Region, RegionChanges};
pub use looking::RayHit;
pub use monitor::{Monitor, Progress, Stage, Work};
pub use obstacle::{Obstacle, ObstacleId, Outline};
pub use overlay::Overlay;
pub use passages::RoutePassage;
pub use paths::Route;
pub use position::Position;
pub use queries::Request;
pub use reservations::Reservations;
pub use route_maps::RoutesId;
pub use seekers::Seekers;
pub use sightings::{Observer, Sighting, Sightings, Target};

use defilade_core::{
    Error, Result,
    bake::{BakeOptions, Baked, BlockedBy, Frame, Scene},
    grid::{Cell, Layer, Storeys},
    space::AnalysisOptions,
    terrain::Terrain,
};
use defilade_formats::Level;
use std::{borrow::Cow, sync::Arc};

/// A level, with everything that is derived from it.
///
/// Each part is built when it is first needed, and follows every edit. Questions take `&self`, so threads
/// can share a world. A clone shares all its data until one of the two is edited.
///
/// Once warm, `sees`, `view`, `region_at`, `nearest`, `random_reachable`, `path_with` and `query_into` allocate
/// nothing. The first edit of a world or its clone copies the parts that it repairs.
///
/// The first repair of the regions after an edit takes about one and a half rebuilds, and keeps some 5 bytes a cell
/// more.
///
/// ```
/// use defilade::{Obstacle, Size, Terrain, Unit, World};
///
/// let mut world = World::new(Terrain::new(Size::new(40, 20)?));
/// let (guard, thief) = ([2.5, 5.5], [32.5, 5.5]);
/// let route = world.path(guard, thief, Unit::disc(0.4)?)?.expect("the ground is open");
/// assert_eq!(route.length(), 30.0);
///
/// let wagon = world.add_obstacle(Obstacle::cuboid([20.0, 5.0], [2.0, 6.0]))?;
/// assert!(!world.sees(guard, thief)? && !world.holds(&route)?);
/// world.remove_obstacle(wagon)?;
/// assert!(world.sees(guard, thief)? && world.holds(&route)?);
/// # Ok::<(), defilade::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct World {
    /// With the obstacles on its terrain. A baked file's analysis has moved to the parts, and its
    /// indexes stay only until an edit.
    level: Arc<Level>,
    frame: Frame,
    is_edited: bool,
    options: Arc<AnalysisOptions>,
    obstacles: Arc<edits::Obstacles>,
    parts: parts::Parts,
    route_maps: route_maps::RouteMaps,
    regions: regions::History,
    scratch: scratch::Pool,
    monitor: Option<Arc<dyn Monitor>>,
}

impl World {
    /// From a grid. Its positions are metres from the top left corner.
    pub fn new(terrain: Terrain) -> Self {
        Self::of(terrain.into())
    }

    /// From a grid that lies somewhere in a level's own coordinates.
    pub fn placed(terrain: Terrain, frame: Frame) -> Self {
        let mut level = Level::from(terrain);
        level.frame = Some(frame);
        Self::of(level)
    }

    /// Bakes meshes and a heightmap. Fails as [`Scene::bake`] does.
    pub fn bake(scene: &Scene, options: &BakeOptions) -> Result<Self> {
        let Baked { terrain, blocked_by, frame, warnings, .. } = scene.bake(options)?;
        let mut level = Level::from(terrain);
        level.frame = Some(frame);
        level.blocked_by = Some(blocked_by);
        level.warnings = warnings.iter().map(ToString::to_string).collect();
        Ok(Self::of(level))
    }

    fn of(level: Level) -> Self {
        Self {
            frame: level.frame_or_metres(),
            obstacles: Arc::new(edits::Obstacles::on(&level.terrain)),
            level: Arc::new(level),
            is_edited: false,
            options: Arc::default(),
            parts: parts::Parts::default(),
            route_maps: route_maps::RouteMaps::default(),
            regions: regions::History::default(),
            scratch: scratch::Pool::default(),
            monitor: None,
        }
    }

    /// The grid as it is now, with its frame. Its reasons are still the bake's; see [`World::blocked_by`].
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The grid as it is now, with its obstacles.
    #[inline]
    pub fn terrain(&self) -> &Terrain {
        &self.level.terrain
    }

    /// Which storey each cell is on, and where it lies in the plan.
    #[inline(always)]
    pub fn storeys(&self) -> &Storeys {
        self.level.terrain.storeys()
    }

    /// Where the grid lies in the level's own coordinates.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Choices that reading and baking made, which a user should hear of.
    pub fn warnings(&self) -> &[String] {
        &self.level.warnings
    }

    /// Why a cell is blocked. What an edit or an obstacle has blocked counts as an object.
    pub fn blocked_by(&self, cell: Cell) -> BlockedBy {
        if !self.level.terrain.size().contains(cell) {
            return BlockedBy::NoFloor;
        }
        match self.level.blocked_by.as_ref().map(|reasons| reasons[cell]) {
            _ if self.terrain().walkable().get(cell) => BlockedBy::Nothing,
            None | Some(BlockedBy::Nothing) => BlockedBy::Object,
            Some(reason) => reason,
        }
    }

    /// [`World::blocked_by`] for every cell, if the level was baked.
    pub fn reasons(&self) -> Option<Cow<'_, Layer<BlockedBy>>> {
        let baked = self.level.blocked_by.as_ref()?;
        Some(match self.is_edited {
            true => Cow::Owned(Layer::from_fn(baked.size(), |cell| self.blocked_by(cell))),
            false => Cow::Borrowed(baked),
        })
    }
}

fn require_not_negative(name: &str, value: f32, unit: &str) -> Result<()> {
    match value >= 0.0 {
        true => Ok(()),
        false => Err(Error::Crowd(format!("{name} is {value}, but it must be 0 or more {unit}"))),
    }
}
