//! From a search's distances to one shortest route.

use super::moves::{DIRECTIONS, Moves};
use crate::grid::Cell;

/// The cells from the goal back to the source. Of equal steps it takes the one nearest to the straight
/// line between them. `leads_to` tells whether a step from one index, along a direction, is a shortest
/// way to another.
#[inline]
pub(super) fn route_back<'a>(
    moves: &'a Moves,
    [source, goal]: [Cell; 2],
    leads_to: impl Fn(usize, usize, usize) -> bool + 'a,
) -> impl Iterator<Item = Cell> + 'a {
    let origin = moves.storeys.plan_cell(source);
    let end = moves.storeys.plan_cell(goal);
    let (along_x, along_y) = (end.x - origin.x, end.y - origin.y);
    std::iter::successors(Some(goal), move |&cell| {
        let index = moves.layout.index(cell);
        let in_plan = moves.storeys.plan_cell(cell);
        let rank = |direction: usize| {
            let (dx, dy) = DIRECTIONS[direction];
            let before = in_plan.offset(dx, dy);
            let off_line = (before.x - origin.x) * along_y - (before.y - origin.y) * along_x;
            u64::from(off_line.unsigned_abs()) << 3 | direction as u64
        };
        if moves.is_at_seam(index) {
            let is_shortest = |&(direction, before): &(usize, Cell)| {
                leads_to(moves.layout.index(before), direction, index)
            };
            let best = moves.steps(cell).filter(is_shortest).min_by_key(|step| rank(step.0));
            return best.map(|(_, before)| before);
        }
        let mut best = u64::MAX;
        for (direction, (dx, dy)) in DIRECTIONS.into_iter().enumerate() {
            let is_shortest = (moves.allowed[index] >> direction & 1 == 1)
                & leads_to(moves.layout.index(cell.offset(dx, dy)), direction, index);
            best =
                best.min(std::hint::select_unpredictable(is_shortest, rank(direction), u64::MAX));
        }
        let (dx, dy) = DIRECTIONS[best as usize % 8];
        (best < u64::MAX).then(|| cell.offset(dx, dy))
    })
}
