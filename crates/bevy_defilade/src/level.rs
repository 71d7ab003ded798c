//! The level, and baking it on another thread.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_tasks::{AsyncComputeTaskPool, Task, futures::check_ready};
use defilade::{
    Analysis, AnalysisOptions, BakeOptions, Cell, Frame, Place, RouteMap, RouteOptions, RoutesId,
    Scene, Sight, Terrain, World,
};
use defilade_formats::{ReadOptions, read_level};
use std::{error::Error, path::PathBuf, sync::Arc};

type Failure = Box<dyn Error + Send + Sync>;

/// Insert or change this, and a new [`Level`] or a [`BakeError`] follows. The old level serves until then.
#[derive(Resource, Clone)]
#[non_exhaustive]
pub struct LevelSource {
    /// For the analysis, and for sight.
    pub analysis: AnalysisOptions,
    /// The unit that routes and seekers are for.
    pub routes: RouteOptions,
    load: Arc<dyn Fn() -> Result<(Terrain, Frame), Failure> + Send + Sync>,
}

impl LevelSource {
    /// Any level file.
    pub fn file(path: impl Into<PathBuf>, options: ReadOptions) -> Self {
        let path = path.into();
        Self::new(move || {
            let level = read_level(&path, &options)?;
            let frame = level.frame_or_metres();
            Ok((level.terrain, frame))
        })
    }

    /// Meshes and a heightmap, with y up.
    pub fn scene(scene: Scene, options: BakeOptions) -> Self {
        Self::new(move || Ok(scene.bake(&options).map(|baked| (baked.terrain, baked.frame))?))
    }

    /// A grid, with its top left corner at the origin.
    pub fn terrain(terrain: Terrain) -> Self {
        Self::new(move || Ok((terrain.clone(), Frame::of(&terrain))))
    }

    fn new(load: impl Fn() -> Result<(Terrain, Frame), Failure> + Send + Sync + 'static) -> Self {
        Self {
            analysis: AnalysisOptions::default(),
            routes: RouteOptions::default(),
            load: Arc::new(load),
        }
    }

    fn bake(&self) -> Result<Level, Failure> {
        let (bare, frame) = (self.load)()?;
        let (analysis, mut world) =
            (Analysis::new(&bare, &self.analysis)?, World::new(bare.clone()));
        let routes = world.add_routes(&self.routes)?;
        world.build_sight(&self.analysis.sight)?;
        Ok(Level { world, bare, frame, analysis, routes, identity: Arc::new(()) })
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
    /// With no obstacles.
    pub(crate) bare: Terrain,
    /// Tells one bake from the next.
    pub(crate) identity: Arc<()>,
    frame: Frame,
    analysis: Analysis,
    routes: RoutesId,
}

impl Level {
    /// The regions, chokes, traffic and exposure as baked, with no obstacles.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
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

    /// The cell under a point, which may be outside the grid.
    pub fn cell(&self, point: Vec3) -> Cell {
        self.frame.cell(Place::Position([point.x.into(), point.z.into()]))
    }

    /// The centre of a cell, on its ground.
    pub fn point(&self, cell: Cell) -> Vec3 {
        let ([x, z], tile) = (self.frame.position(cell), self.bare.tile(cell).unwrap_or_default());
        Vec3::new(x as f32, tile.ground_height / self.frame.scale() as f32, z as f32)
    }

    /// The nearest cell to a point in the level that the unit fits on.
    pub(crate) fn footing(&self, point: Vec3) -> Option<Cell> {
        let cell = Some(self.cell(point))
            .filter(|&cell| point.is_finite() && self.bare.size().contains(cell));
        self.routes().snap(cell?)
    }

    /// A direction in degrees, clockwise from the grid's east.
    pub(crate) fn facing(&self, direction: Vec3) -> f32 {
        let [right, down] = self.frame.step().map(|step| step.signum() as f32);
        (direction.z * down).atan2(direction.x * right).to_degrees()
    }

    pub(crate) fn cell_side(&self) -> f32 {
        self.frame.step()[0].abs() as f32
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
