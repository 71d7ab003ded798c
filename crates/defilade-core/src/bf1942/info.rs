//! Which area of its tile each place belongs to.

use super::{MAX_BASE_LEVEL, SearchMap};
use crate::{
    Result,
    error::ensure,
    grid::{BitGrid, Cell},
};

/// Two bits for each pixel, one level above the search map that the areas were found on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InfoMap {
    /// Two cells for each pixel, the low bit first.
    pub(super) bits: BitGrid,
    pub(super) level: u32,
}

impl InfoMap {
    /// The value of both the fourth area and of ground in no area. The search map tells which.
    pub const UNSETTLED: u8 = 3;

    /// From what [`InfoMap::bits`] gives. Fails unless the level is 1 to 4, and the size one of a world.
    pub fn from_bits(bits: BitGrid, level: u32) -> Result<Self> {
        ensure((1..=MAX_BASE_LEVEL + 1).contains(&level), "an info map's level must be 1 to 4")?;
        SearchMap::check_size(bits.size().width(), 2 * bits.size().height(), level - 1)?;
        Ok(Self { bits, level })
    }

    /// The pixels as the file has them, with two bits side by side for each.
    pub fn bits(&self) -> &BitGrid {
        &self.bits
    }

    /// Its pixels are 2ⁿ metres wide at level n.
    pub fn level(&self) -> u32 {
        self.level
    }

    /// The world's side in metres.
    pub fn world_size(&self) -> usize {
        self.bits.size().height() << self.level
    }

    /// The value at a spot, 0 to 3, if that is in the world.
    pub fn get(&self, spot: [i32; 2]) -> Option<u8> {
        let is_inside = spot.iter().all(|&at| (at as usize) < self.world_size());
        let [x, z] = spot.map(|at| at >> self.level);
        let bit = |place: i32| u8::from(self.bits.get(Cell::new(2 * x + place, z))) << place;
        is_inside.then(|| bit(0) | bit(1))
    }
}
