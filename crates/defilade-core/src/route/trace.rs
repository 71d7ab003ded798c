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
    let along_x = goal.x - source.x;
    let along_y = goal.y - source.y;
    std::iter::successors(Some(goal), move |&cell| {
        let index = moves.layout.index(cell);
        let mut best = u64::MAX;
        for (direction, (dx, dy)) in DIRECTIONS.into_iter().enumerate() {
            let before = cell.offset(dx, dy);
            let off_line = (before.x - source.x) * along_y - (before.y - source.y) * along_x;
            let rank = u64::from(off_line.unsigned_abs()) << 3 | direction as u64;
            let is_shortest = (moves.allowed[index] >> direction & 1 == 1)
                & leads_to(moves.layout.index(before), direction, index);
            best = best.min(std::hint::select_unpredictable(is_shortest, rank, u64::MAX));
        }
        let (dx, dy) = DIRECTIONS[best as usize % 8];
        (best < u64::MAX).then(|| cell.offset(dx, dy))
    })
}
