//! The plans that rays are cast in, on a level with several storeys.
//!
//! Each sheet of the standard dealing is continued past its edges, nearest columns first: over seams, and for
//! sight over all that is lower than the eyes. So a seam stops no ray, and the level's own dealing has no say.

use crate::{
    Result, cancel,
    grid::{BitGrid, Cell, Redealt, SIDES},
    terrain::{Space, Terrain},
};
use std::collections::VecDeque;

/// The floors of each sheet, as cells of the terrain.
pub(super) fn sheets(terrain: &Terrain, floors: &BitGrid) -> Result<Vec<Vec<Cell>>> {
    let Some(dealt) = Redealt::standard(terrain.storeys(), floors)? else { return Ok(Vec::new()) };
    let mut sheets = vec![Vec::new(); dealt.storeys.count()];
    for cell in dealt.free.cells() {
        sheets[dealt.storeys.storey(cell)].push(dealt.old_cell(cell));
    }
    Ok(sheets)
}

/// The columns that are free as seen from some floors, up to so many steps from them.
pub(super) fn free_columns(
    terrain: &Terrain,
    space: Space,
    floors: &[Cell],
    reach: u32,
) -> BitGrid {
    let storeys = terrain.storeys();
    let ground = |cell| terrain.ground_height(cell).unwrap_or(0.0);
    let mut free = BitGrid::filled(storeys.plan(), false);
    floors.iter().for_each(|&floor| free.set(storeys.plan_cell(floor), true));

    // Each is a column, its floor if it has one in reach, the height of the last floor, and the steps taken.
    let mut open = VecDeque::from_iter(
        floors.iter().map(|&floor| (storeys.plan_cell(floor), Some(floor), ground(floor), 0)),
    );
    while let Some((column, floor, level, steps)) = open.pop_front().filter(|next| next.3 < reach) {
        if column.x == 0 {
            cancel::check();
        }
        for (side, (dx, dy)) in SIDES.into_iter().enumerate() {
            let next = column.offset(dx, dy);
            if free.get(next) || !storeys.plan().contains(next) {
                continue;
            }
            let onward = floor
                .map(|floor| storeys.step(floor, side))
                .filter(|&cell| terrain.walkable().get(cell));
            let level = onward.map_or(level, ground);
            let is_free = match (onward, space) {
                (Some(onward), _) => terrain.is_free(space, onward),
                (None, Space::Sight { eye_height }) => terrain.is_open_at(next, level + eye_height),
                (None, _) => false,
            };
            if is_free {
                free.set(next, true);
                open.push_back((next, onward, level, steps + 1));
            }
        }
    }
    free
}
