//! Shortest routes from one cell to all others.
//!
//! Dijkstra's search with two savings. No move is shorter than a cell, so a queue of three
//! buckets, each one cell deep, needs no ordering inside a bucket (Dinitz, 1978). And of equal
//! routes only the one that takes its diagonals first is followed, so most cells try one
//! neighbour instead of eight (Sturtevant and Rabin, 2016).
//!
//! Only neighbours' distances are ever compared, so they are kept modulo 2¹⁶ at any map size.

use super::moves::{DIRECTIONS, Moves};
use crate::grid::Cell;

/// 8119/5741 is √2 to one part in 10⁸: two routes are ordered exactly unless their counts of
/// diagonals differ by 5,741 or more. Doubling keeps every distance odd, and so apart from
/// `UNREACHED`. Two diagonals, the most that neighbours can differ by, still fit in an `i16`.
const STRAIGHT: u16 = 2 * 5741;
const DIAGONAL: u16 = 2 * 8119;
const AT_SOURCE: u16 = 1;
const UNREACHED: u16 = 0;

/// The directions worth trying, by the direction of arrival and the moves allowed.
static ONWARD: [[u8; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 {
        let (arrival, allowed) = (entry / 256, entry as u8);
        // Turn the moves so that bit 0 is straight on.
        let turned = allowed.rotate_right(arrival as u32);
        let mut onward = if arrival % 2 == 1 { 0b1000_0011 } else { 1 };
        // A straight line also turns round the end of a wall beside it.
        if arrival % 2 == 0 && turned & 0b1100 == 0b0100 {
            onward |= 0b0110;
        }
        if arrival % 2 == 0 && turned & 0b0110_0000 == 0b0100_0000 {
            onward |= 0b1100_0000;
        }
        table[arrival][entry % 256] = (onward & turned).rotate_left(arrival as u32);
        entry += 1;
    }
    table
};

#[derive(Clone, Copy)]
struct Visit {
    index: u32,
    distance: u16,
    /// A bit for each direction to try.
    onward: u8,
}

/// A search from one source, which grows only as far as it is asked to.
pub(crate) struct Field<'a> {
    moves: &'a Moves,
    distances: Vec<u16>,
    source: Cell,
    /// The visits within one cell's length of `front`, within two, and within three.
    buckets: [Vec<Visit>; 3],
    front: u16,
}

impl<'a> Field<'a> {
    pub(crate) fn new(moves: &'a Moves) -> Self {
        let (source, buckets) = Default::default();
        Self { moves, distances: vec![UNREACHED; moves.allowed.len()], source, buckets, front: 0 }
    }

    /// Starts again from a free cell.
    pub(crate) fn restart(&mut self, source: Cell) {
        let index = self.moves.index(source);
        self.distances.fill(UNREACHED);
        self.distances[index] = AT_SOURCE;
        self.buckets.iter_mut().for_each(Vec::clear);
        let onward = self.moves.allowed[index];
        self.buckets[0].push(Visit { index: index as u32, distance: AT_SOURCE, onward });
        (self.source, self.front) = (source, AT_SOURCE);
    }

    /// A shortest route from a free cell back to the source, ends included, or `None` if there is
    /// none. Of equal steps it takes the one nearest to the straight line between the ends.
    pub(crate) fn route_from(&mut self, goal: Cell) -> Option<impl Iterator<Item = Cell> + '_> {
        self.settle(self.moves.index(goal))?;
        let (field, source) = (&*self, self.source);
        let (along_x, along_y) = (goal.x - source.x, goal.y - source.y);
        let off_line = move |cell: &Cell| {
            ((cell.x - source.x) * along_y - (cell.y - source.y) * along_x).abs()
        };
        Some(std::iter::successors(Some(goal), move |&cell| {
            field.steps_back(cell).min_by_key(off_line)
        }))
    }

    /// The neighbours from which a shortest route arrives; none at the source.
    fn steps_back(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        let index = self.moves.index(cell);
        let (allowed, distance) = (self.moves.allowed[index], self.distances[index]);
        (0..8).filter(move |direction| allowed >> direction & 1 == 1).filter_map(move |direction| {
            let (dx, dy) = DIRECTIONS[direction];
            let before = self.distances[self.moves.index(cell.offset(dx, dy))];
            (before.wrapping_add(step_length(direction)) == distance).then(|| cell.offset(dx, dy))
        })
    }

    /// Searches on until the distance of a cell is final; `None` if it cannot be reached.
    fn settle(&mut self, index: usize) -> Option<()> {
        while self.distances[index] == UNREACHED {
            if self.buckets.iter().all(Vec::is_empty) {
                return None;
            }
            self.advance();
        }
        // A cell is first reached less than two buckets ahead of the front.
        self.advance();
        Some(())
    }

    /// Expands the nearest bucket.
    fn advance(&mut self) {
        let offsets = DIRECTIONS.map(|(dx, dy)| dy * self.moves.stride as i32 + dx);
        let distances = self.distances.as_mut_slice();
        let allowed = &self.moves.allowed[..distances.len()];
        let [nearest, later @ ..] = &mut self.buckets;
        for Visit { index, distance, mut onward } in nearest.drain(..) {
            if distances[index as usize] != distance {
                continue;
            }
            while onward != 0 {
                let direction = onward.trailing_zeros() as usize % 8;
                onward &= onward - 1;
                let index = index.wrapping_add_signed(offsets[direction]);
                let distance = distance.wrapping_add(step_length(direction));
                let known = &mut distances[index as usize];
                if *known == UNREACHED || (known.wrapping_sub(distance) as i16).is_positive() {
                    *known = distance;
                    let onward = ONWARD[direction][usize::from(allowed[index as usize])];
                    let bucket = usize::from(distance.wrapping_sub(self.front) >= 2 * STRAIGHT);
                    later[bucket].push(Visit { index, distance, onward });
                }
            }
        }
        self.buckets.rotate_left(1);
        self.front = self.front.wrapping_add(STRAIGHT);
    }
}

#[inline]
fn step_length(direction: usize) -> u16 {
    if direction % 2 == 1 { DIAGONAL } else { STRAIGHT }
}

#[cfg(test)]
mod tests;
