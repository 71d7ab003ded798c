//! One version of the level, under the page's settings.
//!
//! Its world keeps every part that a slider does not touch. Only what the page alone shows is kept here.

use super::{lock, props::Props, turns::Turns};
use crate::{
    flags::{Way, set_heights, usual_filter},
    json::{self, Address},
    report::model::Recipe,
};
use anyhow::Result;
use defilade::{
    AnalysisOptions, Cell, CostLayer, Field, FieldOptions, Filter, Finding, Partition, PathFinder,
    ReviewOptions, RouteMap, Space, Terrain, Traveller, Unit, World,
};
use defilade_formats::Level;
use rayon::ThreadPool;
use serde::{Deserialize, Serialize};
use std::sync::{Arc, Mutex, MutexGuard};

/// For the least exposed route, a cell of mean exposure costs so many times its length.
const FEAR_OF_BEING_SEEN: f64 = 20.0;

/// The page's switch and sliders.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub is_sight: bool,
    pub merge_ratio: f32,
    pub radius: f32,
    pub eye_height: f32,
}

/// What stays the same from one version to the next.
pub struct Shared {
    /// As the flags gave them.
    pub options: AnalysisOptions,
    pub ways: Vec<Way>,
    pub is_world: bool,
    /// The flags of these names, if they were given.
    pub eye_height: Option<f32>,
    pub target_height: Option<f32>,
    /// For long work.
    pub background: Arc<ThreadPool>,
    pub finder: Mutex<PathFinder>,
}

pub struct Snapshot {
    /// As it was baked, with no settings and no props.
    pub bare: World,
    pub recipe: Option<Recipe>,
    /// Counts the bakes.
    pub bake: u64,
    /// With its props.
    world: World,
    pub review: ReviewOptions,
    pub shared: Arc<Shared>,
    /// The last for movement and for sight, since the review needs the first whichever is shown.
    last_worlds: Mutex<[Arc<World>; 2]>,
    memos: Memos,
}

#[derive(Default)]
struct Memos {
    basins: Memo<Space, Partition>,
    exposure_costs: Memo<f32, CostLayer>,
    hidden_ways: Memo<(f32, f32, Cell, bool), Field>,
    findings: Memo<f32, Vec<Finding>>,
}

/// The last result, and what it was for. A second request for it waits for the first.
struct Memo<K, V>(Mutex<Option<(K, Arc<V>)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    /// Never call this on a pool's thread: while it waits, that thread may take up work that needs the lock.
    fn get(&self, key: K, make: impl FnOnce() -> Result<V>) -> Result<Arc<V>> {
        let mut last = lock(&self.0);
        match &*last {
            Some((cached_key, value)) if *cached_key == key => Ok(value.clone()),
            _ => Ok(last.insert((key, make()?.into())).1.clone()),
        }
    }
}

impl Snapshot {
    pub fn new(
        level: Level,
        recipe: Option<Recipe>,
        bake: u64,
        review: ReviewOptions,
        shared: Arc<Shared>,
    ) -> Arc<Self> {
        let bare = World::from(level);
        let (world, last_worlds) = Self::take_up(bare.clone(), &shared);
        Arc::new(Self {
            bare,
            recipe,
            bake,
            world,
            review,
            shared,
            last_worlds,
            memos: Memos::default(),
        })
    }

    /// It starts from the parts that have been built, which an edit repairs.
    pub fn with_props(&self, props: &Props) -> Result<Arc<Self>> {
        let mut world = World::clone(&lock(&self.last_worlds)[0]);
        props.apply(&mut world, &self.bare)?;
        let (world, last_worlds) = Self::take_up(world, &self.shared);
        Ok(Arc::new(Self {
            bare: self.bare.clone(),
            recipe: self.recipe.clone(),
            bake: self.bake,
            world,
            review: self.review.clone(),
            shared: self.shared.clone(),
            last_worlds,
            memos: Memos::default(),
        }))
    }

    fn take_up(mut world: World, shared: &Shared) -> (World, Mutex<[Arc<World>; 2]>) {
        world.set_monitor(Arc::new(Turns::new(shared.background.clone())));
        let last_worlds = Mutex::new([(); 2].map(|()| Arc::new(world.clone())));
        (world, last_worlds)
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn level(&self) -> &Level {
        self.world.level()
    }

    /// The world for sight starts from that for movement, so that the two share their exposure.
    fn world_with(&self, options: &AnalysisOptions) -> Result<Arc<World>> {
        let [moving, seeing] = &mut *lock(&self.last_worlds);
        let for_movement = options.clone().with_space(Space::Move);
        if *moving.options() != for_movement {
            Arc::make_mut(moving).set_options(&for_movement)?;
        }
        if options.space == Space::Move {
            return Ok(moving.clone());
        }
        if seeing.options() != options {
            let mut world = World::clone(moving);
            world.set_options(options)?;
            *seeing = Arc::new(world);
        }
        Ok(seeing.clone())
    }

    pub fn default_settings(&self) -> Settings {
        let options = &self.shared.options;
        let is_sight = options.space != Space::Move;
        let merge_ratio = options.partition.merge_ratio;
        Settings { is_sight, merge_ratio, radius: 0.0, eye_height: options.exposure.eye_height }
    }
}

/// A version of the level under some settings.
#[derive(Clone)]
pub struct Study {
    pub snapshot: Arc<Snapshot>,
    pub settings: Settings,
    pub world: Arc<World>,
    pub unit: Unit,
    pub filter: Filter,
}

impl Study {
    /// Fails if a setting is out of range.
    pub fn new(snapshot: Arc<Snapshot>, settings: Option<Settings>) -> Result<Self> {
        let settings = settings.unwrap_or(snapshot.default_settings());
        let shared = &snapshot.shared;
        let mut options = shared.options.clone();
        let eye_height = settings.eye_height;
        options.shape.space = Space::Sight { eye_height };
        options.space = if settings.is_sight { options.shape.space } else { Space::Move };
        options.partition.merge_ratio = settings.merge_ratio;
        set_heights(&mut options, Some(eye_height), shared.target_height);
        let unit = Unit::disc(settings.radius)?;
        let world = snapshot.world_with(&options)?;
        let filter = usual_filter(world.terrain());
        Ok(Self { snapshot, settings, world, unit, filter })
    }

    pub fn level(&self) -> &Level {
        self.world.level()
    }

    pub fn terrain(&self) -> &Terrain {
        self.world.terrain()
    }

    pub fn address(&self, cell: Cell) -> Address {
        json::cell(self.world.storeys(), cell)
    }

    pub fn cell(&self, address: Address) -> Result<Cell> {
        Ok(address.cell(self.world.storeys())?)
    }

    pub fn is_under_obstacle(&self, cell: Cell) -> bool {
        self.snapshot.bare.terrain().walkable().get(cell) && !self.terrain().walkable().get(cell)
    }

    pub fn finder(&self) -> MutexGuard<'_, PathFinder> {
        lock(&self.snapshot.shared.finder)
    }

    /// The same for movement, whichever space is shown.
    pub fn for_movement(&self) -> Result<Self> {
        Self::new(self.snapshot.clone(), Some(Settings { is_sight: false, ..self.settings }))
    }

    /// The regions before any merge.
    pub fn basins(&self) -> Result<Arc<Partition>> {
        let options = self.world.options();
        let unmerged = options.partition.clone().with_merge_ratio(1.0).with_min_region_area(0.0);
        let find = || Ok(Partition::new(self.world.build_clearance()?, &unmerged)?);
        self.snapshot.memos.basins.get(options.space, find)
    }

    pub fn routes(&self) -> Result<Arc<RouteMap>> {
        Ok(self.world.route_map(Traveller::new(self.unit, self.filter.clone()))?)
    }

    /// The least exposed way between a fixed end and every other cell, so that dragging the other end needs no search.
    pub fn hidden_ways(&self, fixed: Cell, is_start: bool) -> Result<Arc<Field>> {
        let key = (self.settings.radius, self.settings.eye_height, fixed, is_start);
        self.snapshot.memos.hidden_ways.get(key, || {
            let map = self.routes()?;
            let mut options = FieldOptions::default();
            let mut field = Field::new();
            options.costs = Some((*self.exposure_costs()?).clone());
            match is_start {
                true => self.finder().distances_from(&map, &[fixed], &options, &mut field)?,
                false => self.finder().flow_to(&map, &[fixed], &options, &mut field)?,
            };
            Ok(field)
        })
    }

    fn exposure_costs(&self) -> Result<Arc<CostLayer>> {
        self.snapshot.memos.exposure_costs.get(self.settings.eye_height, || {
            let exposure = self.world.exposure()?;
            let total: f64 = exposure.counts().values().iter().map(|&count| f64::from(count)).sum();
            let weight = FEAR_OF_BEING_SEEN * exposure.walkable_count() as f64 / total.max(1.0);
            Ok(CostLayer::new(exposure.counts(), weight as f32)?)
        })
    }

    pub fn findings(&self) -> Result<Arc<Vec<Finding>>> {
        let review = || Ok(self.for_movement()?.world.review(&self.snapshot.review)?);
        self.snapshot.memos.findings.get(self.settings.merge_ratio, review)
    }
}
