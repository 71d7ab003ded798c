//! From a search's distances to one shortest route.

use super::moves::{DIRECTIONS, Moves};
use crate::grid::Cell;
use std::hint::select_unpredictable;

/// The cells from the goal back to the source. Of equal steps it takes the one nearest to the straight
/// line between them. `one_step_on` adds the length of a step along a direction to a distance.
#[inline]
pub(super) fn route_back<'a, T: Copy + PartialEq>(
    moves: &'a Moves,
    [source, goal]: [Cell; 2],
    distances: &'a [T],
    one_step_on: impl Fn(T, usize) -> T + 'a,
) -> impl Iterator<Item = Cell> + 'a {
    let origin = moves.storeys.plan_cell(source);
    let end = moves.storeys.plan_cell(goal);
    // Any step moves by the same offset in the plan, so its drift from the line is the same everywhere.
    let drifts = DIRECTIONS.map(|(dx, dy)| dx * (end.y - origin.y) - dy * (end.x - origin.x));
    let mut off_line = 0_i32;
    let mut next = Some(goal);
    std::iter::from_fn(move || {
        let cell = next?;
        let index = moves.layout.index(cell);
        let rank = |direction: usize| {
            u64::from((off_line + drifts[direction]).unsigned_abs()) << 3 | direction as u64
        };
        let step = if moves.is_at_seam(index) {
            let is_shortest = |&(direction, before): &(usize, Cell)| {
                one_step_on(distances[moves.layout.index(before)], direction) == distances[index]
            };
            moves.steps(cell).filter(is_shortest).min_by_key(|step| rank(step.0))
        } else {
            let rows = moves.layout.around(distances, index);
            let mut shortest = 0_u8;
            for (direction, (dx, dy)) in DIRECTIONS.into_iter().enumerate() {
                let before = rows[(1 + dy) as usize][(1 + dx) as usize];
                shortest |= u8::from(one_step_on(before, direction) == rows[1][1]) << direction;
            }
            best_direction(shortest & moves.allowed[index], rank).map(|direction| {
                let (dx, dy) = DIRECTIONS[direction];
                (direction, cell.offset(dx, dy))
            })
        };
        off_line += step.map_or(0, |(direction, _)| drifts[direction]);
        next = step.map(|(_, before)| before);
        Some(cell)
    })
}

/// Of a bit for each direction, the one with the least rank.
#[inline(always)]
fn best_direction(directions: u8, rank: impl Fn(usize) -> u64) -> Option<usize> {
    let last = directions.checked_ilog2()? as usize;
    let first = directions.trailing_zeros() as usize % 8;
    // Open ground has a straight step and a diagonal, between which the choice is too even to predict.
    if directions == 1 << first | 1 << last {
        return Some(select_unpredictable(rank(first) < rank(last), first, last));
    }
    (first..=last).filter(|direction| directions >> direction & 1 == 1).min_by_key(|&way| rank(way))
}
