//! The level, and baking it on another thread.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_tasks::{AsyncComputeTaskPool, Task, futures::check_ready};
use defilade::{
    Analysis, AnalysisOptions, BakeOptions, Cell, Position, RouteMap, RouteOptions, RoutesId,
    Scene, Sight, Terrain, Unit, World, formats::ReadOptions,
};
use std::{error::Error, path::PathBuf, sync::Arc};

/// An entity's origin is at most so many metres over its floor.
const EYES: f32 = 2.0;

type Failure = Box<dyn Error + Send + Sync>;

/// Insert or change this, and a new [`Level`] or a [`BakeError`] follows. The old level serves until then.
#[derive(Resource, Clone)]
#[non_exhaustive]
pub struct LevelSource {
    /// For the analysis, and for sight. While they are the defaults, a baked file keeps its own.
    pub analysis: AnalysisOptions,
    /// The unit that routes and seekers are for.
    pub routes: RouteOptions,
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

    fn new(load: impl Fn() -> Result<World, Failure> + Send + Sync + 'static) -> Self {
        Self {
            analysis: AnalysisOptions::default(),
            routes: RouteOptions::default(),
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
        let in_plan = self.world.frame().cell(on_ground(point).into());
        let storeys = self.world.storeys();
        // Just past the last row of storey 0 is another storey.
        let is_past = storeys.are_several() && in_plan.y >= storeys.plan().height() as i32;
        let lowest =
            if is_past { in_plan.offset(0, storeys.size().height() as i32) } else { in_plan };
        self.floor_under(point).unwrap_or(lowest)
    }

    /// An entity's origin may be at its feet, its middle or its eyes.
    fn floor_under(&self, point: Vec3) -> Option<Cell> {
        let terrain = self.terrain();
        let frame = self.world.frame();
        let height = point.y * frame.scale() as f32;
        let ground = |cell: &Cell| terrain.ground_height(*cell).unwrap_or(0.0);
        let floors = self.world.storeys().column(frame.cell(on_ground(point).into()));
        let below = floors
            .filter(|&cell| terrain.walkable().get(cell))
            .filter(|cell| ground(cell) <= height || terrain.is_at_floor_height(*cell, height));
        below.max_by(|a, b| ground(a).total_cmp(&ground(b)))
    }

    /// With its height only where that tells storeys apart.
    pub(crate) fn position(&self, point: Vec3) -> Position {
        let frame = self.world.frame();
        let lifted =
            frame.point_over([point.x, point.z].map(f64::from), point.y * frame.scale() as f32);
        lifted
            .filter(|_| self.world.storeys().are_several())
            .map_or(on_ground(point), Position::from)
    }

    /// The centre of a cell, on its ground.
    pub fn point(&self, cell: Cell) -> Vec3 {
        self.lifted(self.world.position(cell))
    }

    /// A position on its ground. A 2D level lies along x and z.
    pub(crate) fn lifted(&self, position: Position) -> Vec3 {
        let frame = self.world.frame();
        let [x, z] = frame.ground(position.into());
        let ground = || self.terrain().ground_height(frame.cell(position.into()));
        let height = frame.height(position.into()).or_else(ground).unwrap_or(0.0);
        Vec3::new(x as f32, height / frame.scale() as f32, z as f32)
    }

    /// The nearest position to a point in the level where the unit fits.
    pub(crate) fn nearest(&self, point: Vec3) -> Option<Position> {
        // Beside a wall or an obstacle the column has no floor of its own, and the one below is another storey's.
        let given = self.position(point);
        let floor = self.world.footing(given).is_err().then(|| self.floor_under(point)).flatten();
        let dropped = floor
            .map(|cell| self.point(cell).y)
            .filter(|ground| (point.y - ground) * self.world.frame().scale() as f32 <= EYES);
        let from = dropped.map_or(given, |ground| self.position(point.with_y(ground)));
        self.world.nearest(from, self.unit).ok().flatten()
    }
}

fn on_ground(point: Vec3) -> Position {
    [point.x, point.z].into()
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
