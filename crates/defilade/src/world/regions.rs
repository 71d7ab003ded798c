//! Questions about regions and chokes, and bringing those up to date after edits.

use super::{Choke, Position, Region, RegionChanges, Stage, World, ids::Version};
use defilade_core::{
    Result,
    space::{LivePartition, Partition, PartitionMethod, RegionRouter},
};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

#[derive(Clone, Debug)]
pub(super) struct Current {
    pub partition: Arc<Partition>,
    version: Arc<Version>,
}

/// What the next regions are found from.
#[derive(Clone, Debug, Default)]
struct Past {
    /// The last that were found, while a change has outdated them.
    last: Option<Current>,
    /// Only a world that has been edited pays for this. It holds the last partition that was found.
    live: Option<Arc<LivePartition>>,
}

/// Clones do not share what they find later: ids follow from the versions that a world itself has seen.
#[derive(Debug, Default)]
pub(super) struct History {
    current: OnceLock<Current>,
    past: Mutex<Past>,
    /// What the next changes are counted from.
    reported: OnceLock<Arc<Version>>,
    /// Whether the partition is a baked file's, whose report shows its ids.
    pub is_stored: bool,
}

impl History {
    fn past(&self) -> MutexGuard<'_, Past> {
        self.past.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for History {
    fn clone(&self) -> Self {
        // Locked first, so that another thread cannot be half way from the past to the current.
        let past = self.past();
        Self {
            current: self.current.clone(),
            past: Mutex::new(past.clone()),
            reported: self.reported.clone(),
            is_stored: self.is_stored,
        }
    }
}

impl World {
    /// Every region, in the order of [`World::partition`].
    pub fn regions(&self) -> Result<&[Region]> {
        Ok(&self.current()?.version.regions)
    }

    /// Every choke, in the order of [`World::partition`].
    pub fn chokes(&self) -> Result<&[Choke]> {
        Ok(&self.current()?.version.chokes)
    }

    /// The region that a position is in, or `None` if it has no [footing](World::footing).
    #[inline]
    pub fn region_at(&self, position: impl Into<Position>) -> Result<Option<&Region>> {
        let Current { partition, version } = self.current()?;
        let id = self.find_footing(position.into()).and_then(|cell| partition.region_at(cell));
        Ok(id.map(|id| version.region(id)))
    }

    /// The choke that a position is in: the nearest exit of its region, if that is within half its width.
    pub fn choke_at(&self, position: impl Into<Position>) -> Result<Option<&Choke>> {
        let position = position.into();
        let Current { partition, version } = self.current()?;
        let region = self.find_footing(position).and_then(|cell| partition.region_at(cell));
        let exits = region.into_iter().flat_map(|region| partition.exits(region));
        let distance = |choke: &Choke| self.ground_distance(position.into(), choke.position.into());
        let half_cell = self.level.terrain.cell_size() / 2.0;
        let around = exits.map(|(id, _)| version.choke(id));
        let within =
            around.filter(|choke| distance(choke) <= f64::from(choke.width / 2.0 + half_cell));
        Ok(within.min_by(|a, b| distance(a).total_cmp(&distance(b))))
    }

    /// The chokes to pass between two positions, in order, or `None` if there is no way. Fails if either has
    /// no [footing](World::footing).
    pub fn chokes_between(
        &self,
        start: impl Into<Position>,
        goal: impl Into<Position>,
    ) -> Result<Option<Vec<Choke>>> {
        let Current { partition, version } = self.current()?;
        let mut router = RegionRouter::new(partition);
        let way = router.chokes_between(self.footing(start)?, self.footing(goal)?)?;
        Ok(way.map(|ids| ids.iter().map(|&id| *version.choke(id)).collect()))
    }

    /// The regions and chokes that have appeared, changed or gone since the last such call, or else since
    /// they were first asked for. If that is only now, after an edit, they have all appeared.
    pub fn take_changes(&mut self) -> Result<RegionChanges> {
        if self.is_edited {
            self.regions.reported.get_or_init(Arc::default);
        }
        let now = self.current()?.version.clone();
        let before = std::mem::replace(&mut self.regions.reported, now.clone().into());
        Ok(now.changes_since(before.get().unwrap_or(&now)))
    }

    #[inline]
    pub(super) fn current(&self) -> Result<&Current> {
        match self.regions.current.get() {
            Some(current) => Ok(current),
            None => self.find_regions(),
        }
    }

    /// Only a repair is done under the lock. Anything else may use the pool, where waiting could hold it up.
    #[cold]
    fn find_regions(&self) -> Result<&Current> {
        let clearance = self.build_clearance()?;
        let options = &self.options.partition;
        let mut past = self.regions.past();
        if let Some(current) = self.regions.current.get() {
            return Ok(current);
        }
        if let Past { last, live: Some(live) } = &mut *past
            && live.options() == options
            // Its share of the partition goes at once, so that the repair need not copy that.
 && let Some(version) = last.take().map(|last| last.version)
        {
            let overlaps =
                Arc::make_mut(live).update(clearance).expect("the grid and its cell size stay");
            let partition = live.partition().clone();
            let version = version.next(self, &partition, overlaps).into();
            return Ok(self.adopt(Current { partition, version }));
        }
        let last = past.last.clone();
        drop(past);

        let follows_edits = self.is_edited && options.method == PartitionMethod::Refined;
        let build = || self.run(Stage::Regions, |_| LivePartition::new(clearance, options));
        let live = follows_edits.then(build).transpose()?.map(Arc::new);
        let partition = match &live {
            Some(live) => live.partition().clone(),
            None => self.lone_partition()?.clone(),
        };
        let version = Arc::new(match last {
            Some(last) => last.version.next(self, &partition, last.partition.overlaps(&partition)),
            None => Version::default().next(self, &partition, Vec::new()),
        });
        let mut past = self.regions.past();
        if self.regions.current.get().is_none() {
            *past = Past { last: None, live };
        }
        Ok(self.adopt(Current { partition, version }))
    }

    fn adopt(&self, found: Current) -> &Current {
        let current = self.regions.current.get_or_init(|| found);
        self.regions.reported.get_or_init(|| current.version.clone());
        current
    }

    /// So that the ids in a baked file's report hold through the first change, asked for or not.
    pub(super) fn keep_stored_ids(&mut self) -> Result<()> {
        if std::mem::take(&mut self.regions.is_stored) {
            self.current()?;
        }
        Ok(())
    }

    pub(super) fn forget_regions(&mut self) {
        self.parts.partition.forget();
        if let Some(current) = self.regions.current.take() {
            self.regions.past().last = Some(current);
        }
    }
}
