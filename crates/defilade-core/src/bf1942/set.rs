//! All that one kind of vehicle needs.

use super::{InfoMap, MAX_BASE_LEVEL, SearchMap, SmallOnes};
use crate::{Error, Result, error::ensure};

/// Search maps, an info map and smallOnes, all of one world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PathSet {
    maps: Vec<SearchMap>,
    /// The place in `maps` of the one that the areas were found on.
    base: usize,
    info: InfoMap,
    small_ones: SmallOnes,
}

impl PathSet {
    /// Fails unless all are of one world, and a map is one level below the info map. What they hold
    /// need not agree.
    pub fn new(maps: Vec<SearchMap>, info: InfoMap, small_ones: SmallOnes) -> Result<Self> {
        let mut sizes = maps.iter().map(SearchMap::world_size).chain([info.world_size()]);
        ensure(
            sizes.all(|size| size == small_ones.world_size()),
            "the search maps, the info map and the smallOnes are of worlds of different sizes",
        )?;
        let base = maps.iter().position(|map| map.level() + 1 == info.level());
        let base = base.ok_or(Error::Mismatch("no search map is one level below the info map"))?;
        Ok(Self { maps, base, info, small_ones })
    }

    /// The search maps.
    pub fn maps(&self) -> &[SearchMap] {
        &self.maps
    }

    /// The search map that the areas were found on, which is the lowest that bots search.
    pub fn base_map(&self) -> &SearchMap {
        &self.maps[self.base]
    }

    /// The info map.
    pub fn info(&self) -> &InfoMap {
        &self.info
    }

    /// The smallOnes.
    pub fn small_ones(&self) -> &SmallOnes {
        &self.small_ones
    }
}

pub(super) fn check_base_level(level: u32) -> Result<()> {
    ensure(level <= MAX_BASE_LEVEL, "areas can be found on levels 0 to 3 only")
}
