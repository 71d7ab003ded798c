//! One version of the level, and what has been worked out about it so far.
//!
//! Each result is kept with the settings that it depends on, so a slider redoes only its own.

use super::lock;
use crate::{
    flags::{Way, set_heights},
    review,
};
use anyhow::Result;
use defilade::{
    AnalysisOptions, Cell, Clearance, CostLayer, Exposure, Field, FieldOptions, Finding, Partition,
    PathFinder, ReviewOptions, RouteMap, RouteOptions, Sight, Space, Terrain, Traffic, Unit, Watch,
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
    /// For long work, so that what the pointer waits for does not queue behind it.
    pub background: ThreadPool,
    pub finder: Mutex<PathFinder>,
}

pub struct Snapshot {
    pub level: Level,
    pub review: ReviewOptions,
    pub shared: Arc<Shared>,
    memos: Memos,
}

#[derive(Default)]
struct Memos {
    /// For movement and for sight, since the review needs the first whichever is shown.
    spaces: [SpaceMemos; 2],
    sight: Memo<(), Sight>,
    routes: Memo<f32, RouteMap>,
    exposure: Memo<f32, Exposure>,
    exposure_costs: Memo<f32, CostLayer>,
    hidden_ways: Memo<(f32, f32, Cell), Field>,
    watch: Memo<(Space, f32, f32), Watch>,
    findings: Memo<f32, Vec<Finding>>,
}

#[derive(Default)]
struct SpaceMemos {
    clearance: Memo<Space, Clearance>,
    partition: Memo<(Space, f32), Partition>,
    basins: Memo<Space, Partition>,
    traffic: Memo<(Space, f32), Traffic>,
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
            Some((own, value)) if *own == key => Ok(value.clone()),
            _ => Ok(last.insert((key, make()?.into())).1.clone()),
        }
    }
}

impl Snapshot {
    pub fn new(level: Level, review: ReviewOptions, shared: Arc<Shared>) -> Arc<Self> {
        Arc::new(Self { level, review, shared, memos: Memos::default() })
    }

    pub fn default_settings(&self) -> Settings {
        let options = &self.shared.options;
        let (is_sight, merge_ratio) = (options.space != Space::Move, options.partition.merge_ratio);
        Settings { is_sight, merge_ratio, radius: 0.0, eye_height: options.exposure.eye_height }
    }
}

/// A version of the level under some settings.
#[derive(Clone)]
pub struct Study {
    pub snapshot: Arc<Snapshot>,
    pub settings: Settings,
    pub options: AnalysisOptions,
    pub unit: Unit,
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
        options.check()?;
        Ok(Self { unit: Unit::disc(settings.radius)?, snapshot, settings, options })
    }

    pub fn level(&self) -> &Level {
        &self.snapshot.level
    }

    pub fn terrain(&self) -> &Terrain {
        &self.snapshot.level.terrain
    }

    pub fn finder(&self) -> MutexGuard<'_, PathFinder> {
        lock(&self.snapshot.shared.finder)
    }

    pub fn in_background<T: Send>(
        &self,
        work: impl FnOnce() -> defilade::Result<T> + Send,
    ) -> Result<T> {
        Ok(self.snapshot.shared.background.install(work)?)
    }

    /// The same for movement, whichever space is shown.
    pub fn for_movement(&self) -> Result<Self> {
        Self::new(self.snapshot.clone(), Some(Settings { is_sight: false, ..self.settings }))
    }

    /// The regions before any merge.
    pub fn basins(&self) -> Result<Arc<Partition>> {
        let (clearance, mut options) = (self.clearance()?, self.options.partition.clone());
        (options.merge_ratio, options.min_region_area) = (1.0, 0.0);
        self.space_memos()
            .basins
            .get(self.options.space, || Ok(Partition::new(&clearance, &options)?))
    }

    pub fn clearance(&self) -> Result<Arc<Clearance>> {
        let space = self.options.space;
        self.space_memos().clearance.get(space, || Ok(self.terrain().clearance(space)?))
    }

    pub fn partition(&self) -> Result<Arc<Partition>> {
        let make = || Ok(Partition::new(&*self.clearance()?, &self.options.partition)?);
        self.space_memos().partition.get(self.partition_key(), make)
    }

    pub fn traffic(&self) -> Result<Arc<Traffic>> {
        self.space_memos().traffic.get(self.partition_key(), || {
            let (clearance, partition) = (self.clearance()?, self.partition()?);
            self.in_background(|| {
                self.options.count_traffic(self.terrain(), &clearance, &partition, &|_, _| {})
            })
        })
    }

    pub fn sight(&self) -> Result<Arc<Sight>> {
        self.snapshot.memos.sight.get((), || Ok(Sight::new(self.terrain(), &self.options.sight)?))
    }

    pub fn routes(&self) -> Result<Arc<RouteMap>> {
        self.snapshot.memos.routes.get(self.settings.radius, || {
            let mut options = RouteOptions::default();
            options.unit = self.unit;
            options.links.clone_from(&self.options.traffic.links);
            Ok(RouteMap::new(self.terrain(), &options)?)
        })
    }

    pub fn exposure(&self) -> Result<Arc<Exposure>> {
        self.snapshot.memos.exposure.get(self.settings.eye_height, || {
            let sight = self.sight()?;
            self.in_background(|| Exposure::new(&sight, &self.options.exposure))
        })
    }

    /// The least exposed way to one cell from every other, so that dragging a route's other end needs no search.
    pub fn hidden_ways_to(&self, goal: Cell) -> Result<Arc<Field>> {
        self.snapshot.memos.hidden_ways.get(
            (self.settings.radius, self.settings.eye_height, goal),
            || {
                let (map, mut options, mut field) =
                    (self.routes()?, FieldOptions::default(), Field::new());
                options.costs = Some((*self.exposure_costs()?).clone());
                self.finder().flow_to(&map, &[goal], &options, &mut field)?;
                Ok(field)
            },
        )
    }

    fn exposure_costs(&self) -> Result<Arc<CostLayer>> {
        self.snapshot.memos.exposure_costs.get(self.settings.eye_height, || {
            let exposure = self.exposure()?;
            let total: f64 = exposure.counts().values().iter().map(|&count| f64::from(count)).sum();
            let weight = FEAR_OF_BEING_SEEN * exposure.walkable_count() as f64 / total.max(1.0);
            Ok(CostLayer::new(exposure.counts(), weight as f32)?)
        })
    }

    pub fn watch(&self) -> Result<Arc<Watch>> {
        let (space, ratio) = self.partition_key();
        self.snapshot.memos.watch.get((space, ratio, self.settings.eye_height), || {
            let (sight, partition, exposure) = (self.sight()?, self.partition()?, self.exposure()?);
            self.in_background(|| Watch::new(&sight, &partition, &exposure, &self.options.watch))
        })
    }

    pub fn findings(&self) -> Result<Arc<Vec<Finding>>> {
        self.snapshot.memos.findings.get(self.settings.merge_ratio, || {
            let moving = self.for_movement()?;
            let (sight, partition, traffic) =
                (self.sight()?, moving.partition()?, moving.traffic()?);
            let Snapshot { level, review, shared, .. } = &*self.snapshot;
            shared
                .background
                .install(|| review::findings(level, &sight, (&partition, &traffic), review))
        })
    }

    fn space_memos(&self) -> &SpaceMemos {
        &self.snapshot.memos.spaces[usize::from(self.settings.is_sight)]
    }

    fn partition_key(&self) -> (Space, f32) {
        (self.options.space, self.settings.merge_ratio)
    }
}
