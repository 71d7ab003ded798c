//! The open space over every floor of a level with several storeys, walkable or not. Sight passes through it.

use crate::{Result, error::ensure, grid::Size};

/// The space over one floor. Heights are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Headroom {
    /// The floor's column.
    pub x: u16,
    /// The storey that has a cell for it, if any does.
    pub storey: Option<u16>,
    /// The floor's height.
    pub ground: f32,
    /// How far what blocks sight rises above it.
    pub blocker: f32,
    /// The height of what is over it; infinite under the sky.
    pub ceiling: f32,
}

/// Fails unless there is a list for each row of the plan, in the order of x and then of the ground.
pub(super) fn check(rows: &[Vec<Headroom>], plan: Size) -> Result<()> {
    let is_sound = |room: &Headroom| {
        usize::from(room.x) < plan.width()
            && room.ground.is_finite()
            && room.blocker >= 0.0
            && !room.ceiling.is_nan()
    };
    let is_in_order = |row: &Vec<Headroom>| {
        row.iter().all(is_sound) && row.is_sorted_by_key(|room| (room.x, room.ground))
    };
    let fits = rows.len() == plan.height() && rows.iter().all(is_in_order);
    ensure(fits, "the headroom does not fit its level")
}
