//! The level, and baking it on another thread.

use crate::Plane;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_tasks::{AsyncComputeTaskPool, Task, futures::check_ready};
use defilade::{
    Analysis, AnalysisOptions, BakeOptions, Cell, Position, RouteMap, RouteOptions, RoutesId,
    Scene, Sight, Terrain, Unit, World,
    formats::{Drawing, ReadOptions},
};
use std::{error::Error, path::PathBuf, sync::Arc};

type Failure = Box<dyn Error + Send + Sync>;

/// Insert or change this, and a new [`Level`] or a [`BakeError`] follows. The old level serves until then.
#[derive(Resource, Clone)]
#[non_exhaustive]
pub struct LevelSource {
    /// For the analysis, and for sight. While they are the defaults, a baked file keeps its own.
    pub analysis: AnalysisOptions,
    /// The unit that routes and seekers are for.
    pub routes: RouteOptions,
    /// Where the level lies in Bevy's space.
    pub plane: Plane,
    load: Arc<dyn Fn() -> Result<World, Failure> + Send + Sync>,
}

impl LevelSource {
    /// Any level file.
    pub fn file(path: impl Into<PathBuf>, options: ReadOptions) -> Self {
        let path = path.into();
        Self::new(move || Ok(World::open_with(&path, &options)?))
    }

    /// Meshes and a heightmap, with y up.
    pub fn scene(scene: Scene, options: BakeOptions) -> Self {
        Self::new(move || Ok(World::bake(&scene, &options)?))
    }

    /// A grid, with its top left corner at the origin.
    pub fn terrain(terrain: Terrain) -> Self {
        Self::new(move || Ok(World::new(terrain.clone())))
    }

    /// A 2D level along x and y, in the game's own units.
    pub fn drawing(drawing: Drawing, options: ReadOptions) -> Self {
        Self::new(move || Ok(drawing.level(&options)?.into())).with_plane(Plane::Xy)
    }

    /// A world that exists already.
    pub fn world(world: World) -> Self {
        Self::new(move || Ok(world.clone()))
    }

    /// The same on another plane.
    #[must_use]
    pub fn with_plane(self, plane: Plane) -> Self {
        Self { plane, ..self }
    }

    pub(crate) fn new(load: impl Fn() -> Result<World, Failure> + Send + Sync + 'static) -> Self {
        Self {
            analysis: AnalysisOptions::default(),
            routes: RouteOptions::default(),
            plane: Plane::default(),
            load: Arc::new(load),
        }
    }

    fn bake(&self) -> Result<Level, Failure> {
        let mut world = (self.load)()?;
        let is_default = self.analysis == AnalysisOptions::default();
        let mut options = if is_default { world.options() } else { &self.analysis }.clone();
        if !self.routes.links.is_empty() {
            options.traffic.links.clone_from(&self.routes.links);
        }
        world.set_options(&options)?;
        world.set_moves(self.routes.moves);
        let routes = world.add_routes(&self.routes.clone().with_links(options.traffic.links))?;
        world.analysis()?;
        world.sight()?;
        Ok(Level {
            as_baked: world.clone(),
            world,
            unit: self.routes.unit,
            plane: self.plane,
            routes,
            identity: Arc::new(()),
        })
    }
}

/// Why the last bake failed. It goes with the next that succeeds.
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
pub struct BakeError(pub String);

/// The baked and analysed level.
#[derive(Resource)]
pub struct Level {
    pub(crate) world: World,
    pub(crate) unit: Unit,
    pub(crate) plane: Plane,
    /// Tells one bake from the next.
    pub(crate) identity: Arc<()>,
    as_baked: World,
    routes: RoutesId,
}

impl Level {
    /// The level with its obstacles, to ask in positions.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The regions, chokes, traffic and exposure as baked, with no obstacles.
    pub fn analysis(&self) -> &Analysis {
        self.as_baked.analysis().expect("it was built with the level")
    }

    /// The grid with its obstacles.
    pub fn terrain(&self) -> &Terrain {
        self.world.terrain()
    }

    /// Routes round the obstacles.
    pub fn routes(&self) -> &RouteMap {
        self.world.routes(self.routes)
    }

    /// Sight with the obstacles.
    pub fn sight(&self) -> &Sight {
        self.world.sight().expect("it was built with the level, and edits repair it")
    }

    /// The cell under a point: the floor below it, or else the cell of storey 0, which may be outside the grid.
    pub fn cell(&self, point: Vec3) -> Cell {
        let position = self.position(point);
        let in_plan = self.world.frame().cell(position.into());
        let storeys = self.world.storeys();
        // Just past the last row of storey 0 is another storey.
        let is_past = storeys.are_several() && in_plan.y >= storeys.plan().height() as i32;
        let lowest =
            if is_past { in_plan.offset(0, storeys.size().height() as i32) } else { in_plan };
        let floor = self.world.floor_below(position).filter(|_| storeys.are_several());
        floor.and_then(|floor| self.world.cell(floor).ok()).unwrap_or(lowest)
    }

    /// A point as the [world](Level::world) takes it. It has a height only where that tells storeys apart.
    pub fn position(&self, point: Vec3) -> Position {
        let Vec3 { x, y, z } = self.plane.upright(point);
        let frame = self.world.frame();
        let lifted = frame.point_over([x, z].map(f64::from), y * frame.scale() as f32);
        lifted.filter(|_| self.world.storeys().are_several()).map_or([x, z].into(), Position::from)
    }

    /// The centre of a cell, on its ground.
    pub fn point(&self, cell: Cell) -> Vec3 {
        self.lifted(self.world.position(cell))
    }

    /// A position of the world's, on its ground.
    pub fn lifted(&self, position: Position) -> Vec3 {
        let frame = self.world.frame();
        let [x, z] = frame.ground(position.into());
        let ground = || self.terrain().ground_height(frame.cell(position.into()));
        let height = frame.height(position.into()).or_else(ground).unwrap_or(0.0);
        self.plane.laid(Vec3::new(x as f32, height / frame.scale() as f32, z as f32))
    }

    /// Whether a unit that stands under one point sees one that stands under the other.
    pub fn sees(&self, observer: Vec3, target: Vec3) -> bool {
        let [observer, target] =
            [observer, target].map(|point| self.world.floor_below(self.position(point)));
        observer
            .zip(target)
            .is_some_and(|(observer, target)| self.world.sees(observer, target) == Ok(true))
    }

    /// The best place within a walk of `range` metres that hides a crouching unit of this radius from all the threats.
    pub fn take_cover(
        &self,
        from: Vec3,
        threats: &[Vec3],
        radius: f32,
        range: f32,
    ) -> Option<Vec3> {
        let unit = Unit::disc(radius).ok()?;
        let threats =
            Vec::from_iter(threats.iter().filter_map(|&threat| self.snap(threat, Unit::default())));
        Some(
            self.lifted(
                self.world.take_cover(self.snap(from, unit)?, &threats, unit, range).ok()??,
            ),
        )
    }

    pub(crate) fn snap(&self, point: Vec3, unit: Unit) -> Option<Position> {
        self.world.snap(self.position(point), unit).ok()?
    }

    /// The nearest position to a point in the level where the unit fits.
    pub(crate) fn nearest(&self, point: Vec3) -> Option<Position> {
        self.world.cell(self.position(point)).ok()?;
        self.snap(point, self.unit)
    }
}

pub(crate) fn bake(
    mut commands: Commands,
    source: Option<Res<LevelSource>>,
    mut task: Local<Option<Task<Result<Level, Failure>>>>,
) {
    if let Some(source) = source.filter(DetectChanges::is_changed).map(|source| source.clone()) {
        *task = Some(AsyncComputeTaskPool::get().spawn(async move { source.bake() }));
    }
    let Some(outcome) = task.as_mut().and_then(check_ready) else { return };
    *task = None;
    match outcome {
        Ok(level) => {
            commands.insert_resource(level);
            commands.remove_resource::<BakeError>();
        }
        Err(error) => commands.insert_resource(BakeError(error.to_string())),
    }
}
