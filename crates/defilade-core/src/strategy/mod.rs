//! A strategy game's map as a bot needs it. `docs/strategy.md` is the guide.
//!
//! The *ground* is the bare terrain. Regions, ramps and bases are of the ground, and last for the whole match.
//! *Blockers* stand on it, and come and go. Positions are metres from the top left corner.
//!
//! | file | job |
//! |---|---|
//! | `level` | what the game tells |
//! | `ramps`, `bases`, `starts` | what is found once |
//! | `blockers`, `surroundings` | what stands on the ground, and which openings it closes |
//! | `walls` | where buildings seal a way |
//! | `travel`, `ends`, `jumps` | paths past threats, on foot, over cliffs and by air |
//! | `vision` | sight, and high spots |

mod bases;
mod blockers;
mod ends;
mod jumps;
mod level;
mod ramps;
mod starts;
mod surroundings;
mod travel;
mod vision;
mod walls;

pub use crate::route::Threat;
pub use bases::{Base, BaseRule, Resource};
pub use blockers::{Blockage, Blocker};
pub use level::{StrategyLevel, StrategyOptions};
pub use ramps::{Plateau, Ramp};
pub use starts::{Expansion, Start};
pub use surroundings::Opening;
pub use travel::{Gait, Mover, Scout, Trip};
pub use walls::{Wall, WallOptions, WallPlace};

use crate::{
    Error, Result,
    grid::{BitGrid, Cell},
    sight::Sight,
    space::Partition,
    terrain::Clearance,
};
use std::sync::OnceLock;

/// A position: metres from the top left corner.
pub type Spot = [f64; 2];

/// The ramps, bases and chokes of a map, with what stands on it and what threatens it now.
///
/// ```
/// use defilade_core::{BitGrid, Size, strategy::*};
///
/// let ground = BitGrid::from_fn(Size::new(41, 20)?, |cell| cell.x != 20 || (8..12).contains(&cell.y));
/// let mut map = StrategyMap::new(StrategyLevel::flat(ground), &StrategyOptions::default())?;
/// let choke = map.partition().chokes()[0].id();
/// let wall = map.wall(WallPlace::Choke(choke), &[[2, 2]; 2], &WallOptions::default())?.expect("two fit");
///
/// for (id, &building) in (0..).zip(&wall.buildings) {
///     map.set_blocker(id, Blocker::solid(building.cells()))?;
/// }
/// assert!(map.blockage(Opening::Choke(choke))?.is_closed);
/// assert!(map.path([2.5, 2.5], [38.5, 2.5], Mover::default(), &mut Scout::default())?.is_none());
/// # Ok::<(), defilade_core::Error>(())
/// ```
#[derive(Debug)]
pub struct StrategyMap {
    /// Its blockers have moved to `blockers`.
    level: StrategyLevel,
    options: StrategyOptions,
    partition: Partition,
    relief: ramps::Relief,
    bases: Vec<Base>,
    starts: Vec<Start>,
    blockers: blockers::Blockers,
    travel: travel::Travel,
    sight: OnceLock<Sight>,
}

impl StrategyMap {
    /// Fails if the layers differ in size, a position is outside, or a number is out of range.
    pub fn new(mut level: StrategyLevel, options: &StrategyOptions) -> Result<Self> {
        level.check()?;
        options.check()?;
        let clearance = Clearance::new(level.ground.clone(), level.cell_size);
        let relief = ramps::Relief::new(&level, options);
        let corners = match options.has_straight_ramps {
            true => relief.corners(&level.ground),
            false => BitGrid::filled(level.ground.size(), false),
        };
        let mut map = Self {
            partition: Partition::new(&clearance, &options.regions)?,
            relief,
            bases: Vec::new(),
            starts: Vec::new(),
            blockers: blockers::Blockers::new(&mut level, corners)?,
            travel: travel::Travel::new(level.ground.size())?,
            sight: OnceLock::new(),
            options: options.clone(),
            level,
        };
        map.bases = map.find_bases();
        map.starts = map.find_starts()?;
        Ok(map)
    }

    /// The regions and chokes of the ground.
    pub fn partition(&self) -> &Partition {
        &self.partition
    }

    /// The bare terrain that can be walked on.
    pub fn ground(&self) -> &BitGrid {
        &self.level.ground
    }

    /// The cell that a position is in. Fails if it is outside the level.
    pub fn cell(&self, position: Spot) -> Result<Cell> {
        self.level.cell(position)
    }

    /// The middle of a cell.
    pub fn position(&self, cell: Cell) -> Spot {
        self.level.position(cell)
    }
}

/// One of a list, or an error that says how many there are.
fn numbered<'a, T>(all: &'a [T], number: usize, what: &str) -> Result<&'a T> {
    all.get(number).ok_or_else(|| {
        Error::Strategy(format!("there is no {what} {number}; the map has {}", all.len()))
    })
}

fn distance(a: Spot, b: Spot) -> f64 {
    glam::DVec2::from(a).distance(b.into())
}

#[cfg(test)]
mod tests;
