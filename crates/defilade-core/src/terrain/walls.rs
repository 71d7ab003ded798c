//! Where the walls of a mesh really are, inside the cells that they block.
//!
//! A wall blocks every cell that it touches. If a disc had to keep off those whole squares, it would lose up to
//! a cell's diagonal on each side of a door. So each floor beside a wall keeps the nearest points of that.

use crate::{
    Result,
    error::ensure,
    grid::{Cell, Size},
};
use std::{
    fmt,
    sync::{Arc, LazyLock},
};

/// One side of a walkable cell, where the next cell has a wall of a mesh or a ledge in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WallFoot {
    /// The walkable cell.
    pub cell: Cell,
    /// From 0 to 3, clockwise from east.
    pub side: u8,
    /// The points of the wall in the blocked cell, or past a ledge, that are nearest to this one's centre, and to the two ends of
    /// the side. They are in [`WallFoot::PARTS`] of a cell from the centre.
    pub points: [[i8; 2]; 3],
}

impl WallFoot {
    /// How many parts a cell's side has.
    pub const PARTS: i32 = 48;
    /// In place of a point, on a side that runs along a ledge and has no wall.
    pub const NO_POINT: [i8; 2] = [0, 0];
}

/// Fails unless they are on the level, and in order.
pub(super) fn check_feet(feet: &[WallFoot], size: Size) -> Result<()> {
    let is_sound = feet.is_sorted_by(|a, b| (a.cell, a.side) < (b.cell, b.side))
        && feet.iter().all(|foot| size.contains(foot.cell) && foot.side < 4);
    ensure(is_sound, "the walls do not fit their level")
}

type Search = Box<dyn FnOnce() -> Vec<WallFoot> + Send>;

/// In the order of their cells and sides. Only a unit with a radius needs them, so they are found when one first asks.
#[derive(Clone, Default)]
pub(crate) struct Walls(Option<Arc<LazyLock<Vec<WallFoot>, Search>>>);

impl Walls {
    /// The search must not be cancelled, nor wait for other threads.
    pub(crate) fn found_by(search: impl FnOnce() -> Vec<WallFoot> + Send + 'static) -> Self {
        Self(Some(Arc::new(LazyLock::new(Box::new(search)))))
    }

    /// Whether the level was baked from meshes, even if none has a wall.
    pub(crate) fn are_known(&self) -> bool {
        self.0.is_some()
    }

    pub(crate) fn feet(&self) -> &[WallFoot] {
        self.0.as_ref().map_or(&[], |feet| feet)
    }

    /// Whether both are the result of one search.
    pub(crate) fn is_shared_with(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }
}

impl PartialEq for Walls {
    fn eq(&self, other: &Self) -> bool {
        self.is_shared_with(other)
            || (self.are_known() == other.are_known() && self.feet() == other.feet())
    }
}

impl fmt::Debug for Walls {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Walls").field(&self.are_known()).finish()
    }
}
