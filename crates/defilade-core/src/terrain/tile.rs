//! What one cell holds, and the purposes for which it can be free.

use crate::{Result, error::check_range};
use std::ops::Bound::{Excluded, Included};

/// What is on one cell. Start from a constant and change what differs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tile {
    /// The height of the ground in metres.
    pub ground_height: f32,
    /// Whether a unit can stand here.
    pub walkable: bool,
    /// The cost of moving one metre here, above 0. Plain ground costs 1.
    pub cost: f32,
    /// How far what stands here and blocks sight rises above the ground, in metres.
    /// 0 for nothing, infinite for a building.
    pub blocker_height: f32,
}

impl Tile {
    crate::options::with_methods! {
        with_ground_height(ground_height: f32),
        with_walkable(walkable: bool),
        with_cost(cost: f32),
        with_blocker_height(blocker_height: f32),
    }
}

impl Tile {
    /// Blocks nothing.
    pub const GROUND: Self =
        Self { ground_height: 0.0, walkable: true, cost: 1.0, blocker_height: 0.0 };
    /// Blocks movement, and sight at any height.
    pub const BUILDING: Self = Self { blocker_height: f32::INFINITY, ..Self::RAVINE };
    /// Blocks movement. At 1.2 m it hides a crouching unit but not a standing one.
    pub const LOW_WALL: Self = Self { blocker_height: 1.2, ..Self::RAVINE };
    /// A ravine or water: blocks movement only.
    pub const RAVINE: Self = Self { walkable: false, ..Self::GROUND };
    /// A bush or smoke, 2 m tall: blocks sight only.
    pub const BUSH: Self = Self { blocker_height: 2.0, ..Self::GROUND };

    /// Fails if a number is out of range.
    pub fn check(self) -> Result<()> {
        check_range("the ground height", self.ground_height, f32::MIN..=f32::MAX, "finite")?;
        let above_zero = (Excluded(0.0), Included(f32::MAX));
        check_range("the movement cost", self.cost, above_zero, "a finite number above 0")?;
        check_range("the blocker height", self.blocker_height, 0.0.., "0 or more")
    }
}

impl Default for Tile {
    fn default() -> Self {
        Self::GROUND
    }
}

/// A purpose for which cells are free or blocked.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Space {
    /// A cell is free if it can be walked on.
    #[default]
    Move,
    /// A cell is free if what stands on it is lower than the eyes. One that cannot be walked on must
    /// also be lower than the eyes of a unit on each walkable cell beside it.
    Sight {
        /// The height of the eyes above the ground, in metres.
        eye_height: f32,
    },
}

impl Space {
    /// Sight for a standing unit, with eyes at 1.7 m.
    pub const SIGHT: Self = Self::Sight { eye_height: 1.7 };
    /// Sight for a crouching unit, with eyes at 0.9 m.
    pub const SIGHT_CROUCHING: Self = Self::Sight { eye_height: 0.9 };

    pub(crate) fn check(self) -> Result<()> {
        match self {
            Self::Move => Ok(()),
            Self::Sight { eye_height } => {
                let above_zero = (Excluded(0.0), Included(f32::MAX));
                check_range("the eye height", eye_height, above_zero, "a finite number above 0")
            }
        }
    }
}
