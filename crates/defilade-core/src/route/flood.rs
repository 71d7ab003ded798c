//! Shortest routes from some cells to all others, on plain ground.
//!
//! Dijkstra's search with two savings. No move is shorter than a cell, so a queue of three
//! buckets, each one cell deep, needs no ordering inside a bucket (Dinitz, 1978). And of equal
//! routes only the one that takes its diagonals first is followed, so most cells try one
//! neighbour instead of eight (Sturtevant and Rabin, 2016).
//!
//! Only neighbours' distances are ever compared, so they are kept modulo 2¹⁶ at any map size.

mod over_links;

use super::{
    astar::AT_SOURCE,
    moves::{DIRECTIONS, MoveRule, Moves, ONWARD},
    ticks,
    trace::route_back,
};
use crate::{Result, cancel, grid::Cell, memory};
use std::ops::Range;

/// Half ticks keep every distance odd, and so apart from `UNREACHED`. Two diagonals, the most that
/// neighbours can differ by, still fit in an `i16`.
const STRAIGHT: u16 = 2 * ticks::STRAIGHT as u16;
const NO_DISTANCE: u16 = 1;
const UNREACHED: u16 = 0;
pub(super) const BUCKETS_BETWEEN_CHECKS: u64 = 64;

/// For the other rules of moves, which try every direction allowed.
static EVERY_WAY: [[u8; 256]; 8] = {
    let mut row = [0; 256];
    let mut allowed = 0;
    while allowed < 256 {
        row[allowed] = allowed as u8;
        allowed += 1;
    }
    [row; 8]
};

#[derive(Clone, Copy, Debug)]
struct Visit {
    index: u32,
    distance: u16,
    /// A bit for each direction to try.
    onward: u8,
    arrival: u8,
}

/// A search that grows only as far as it is asked to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Flood {
    distances: Vec<u16>,
    first_source: Cell,
    /// The visits within one cell's length of the front, within two, and within three.
    buckets: [Vec<Visit>; 3],
    /// How many cells' lengths the front is from the sources.
    depth: u64,
    /// No cell outside these was reached.
    touched: Range<usize>,
    landings: over_links::Landings,
}

impl Flood {
    /// Fails if there is no memory for a first search on this level.
    pub(super) fn require_memory(&self, moves: &Moves) -> Result<()> {
        match self.distances.len() == moves.allowed.len() {
            true => Ok(()),
            false => memory::require("a search", size_of::<u16>() * moves.allowed.len()),
        }
    }
    /// Starts again from at least one free cell.
    pub(crate) fn restart(&mut self, moves: &Moves, sources: &[Cell]) {
        self.distances[self.touched.clone()].fill(UNREACHED);
        if self.distances.len() != moves.allowed.len() {
            self.distances = vec![UNREACHED; moves.allowed.len()];
        }
        self.buckets.iter_mut().for_each(Vec::clear);
        let first = moves.layout.index(sources[0]);
        (self.first_source, self.depth, self.touched) = (sources[0], 0, first..first);
        for index in sources.iter().map(|&source| moves.layout.index(source)) {
            self.distances[index] = NO_DISTANCE;
            self.touched = self.touched.start.min(index)..self.touched.end.max(index + 1);
            let distance = NO_DISTANCE;
            let onward = moves.allowed[index];
            self.buckets[0].push(Visit {
                index: index as u32,
                distance,
                onward,
                arrival: AT_SOURCE,
            });
        }
    }

    /// A shortest route from a free cell back to the one source, ends included, or `None` if there
    /// is none.
    pub(crate) fn route_from<'a>(
        &'a mut self,
        moves: &'a Moves,
        goal: Cell,
    ) -> Option<impl Iterator<Item = Cell> + 'a> {
        self.settle(moves, moves.layout.index(goal))?;
        Some(self.steps_back(moves, goal))
    }

    /// From a settled cell, for as long as a step is on a shortest way.
    #[inline]
    fn steps_back<'a>(&'a self, moves: &'a Moves, goal: Cell) -> impl Iterator<Item = Cell> + 'a {
        let one_step_on = |distance: u16, direction| distance.wrapping_add(step_length(direction));
        route_back(moves, [self.first_source, goal], &self.distances, one_step_on)
    }

    /// Searches on until the distance of a cell is final; `None` if it cannot be reached.
    fn settle(&mut self, moves: &Moves, index: usize) -> Option<()> {
        while self.distances[index] == UNREACHED {
            if self.is_over() {
                return None;
            }
            self.advance(moves, |_, _, _| {});
        }
        // A cell is first reached less than two buckets ahead of the front.
        self.advance(moves, |_, _, _| {});
        Some(())
    }

    /// Calls `settled` with the index, the ticks and the arrival of every cell within a limit, and
    /// returns a range that holds those indexes. If that returns true, it ends with the cell's bucket.
    pub(super) fn run(
        &mut self,
        moves: &Moves,
        most_ticks: u64,
        mut settled: impl FnMut(usize, u64, u8) -> bool,
    ) -> Range<usize> {
        let mut has_enough = false;
        while !has_enough && !self.is_over() && self.depth * ticks::STRAIGHT <= most_ticks {
            self.advance(moves, |index, ticks, arrival| {
                if ticks <= most_ticks {
                    has_enough |= settled(index, ticks, arrival);
                }
            });
        }
        self.touched.clone()
    }

    fn is_over(&self) -> bool {
        self.buckets.iter().all(Vec::is_empty)
    }

    /// Expands the nearest bucket.
    #[inline]
    fn advance(&mut self, moves: &Moves, settled: impl FnMut(usize, u64, u8)) {
        match moves.seams.is_empty() {
            true => self.expand::<false>(moves, settled),
            false => self.expand::<true>(moves, settled),
        }
    }

    #[inline]
    fn expand<const HAS_SEAMS: bool>(
        &mut self,
        moves: &Moves,
        mut settled: impl FnMut(usize, u64, u8),
    ) {
        let stride = moves.layout.stride;
        let offsets = DIRECTIONS.map(|(dx, dy)| dy * stride as i32 + dx);
        let table = if moves.rule == MoveRule::Eight { &ONWARD } else { &EVERY_WAY };
        let front = (self.depth as u16).wrapping_mul(STRAIGHT).wrapping_add(NO_DISTANCE);
        let front_ticks = self.depth * ticks::STRAIGHT;
        let distances = self.distances.as_mut_slice();
        let allowed = &moves.allowed[..distances.len()];
        let [nearest, later @ ..] = &mut self.buckets;
        for Visit { index, distance, mut onward, arrival } in nearest.drain(..) {
            if distances[index as usize] != distance {
                continue;
            }
            settled(
                index as usize,
                front_ticks + u64::from(distance.wrapping_sub(front) / 2),
                arrival,
            );
            let mut reach = |index: u32, direction: usize| {
                let distance = distance.wrapping_add(step_length(direction));
                let known = &mut distances[index as usize];
                if *known == UNREACHED || (known.wrapping_sub(distance) as i16).is_positive() {
                    *known = distance;
                    let onward = table[direction][usize::from(allowed[index as usize])];
                    let bucket = usize::from(distance.wrapping_sub(front) >= 2 * STRAIGHT);
                    later[bucket].push(Visit { index, distance, onward, arrival: direction as u8 });
                }
            };
            if HAS_SEAMS && moves.is_at_seam(index as usize) {
                onward = allowed[index as usize];
                for (direction, next) in moves.seams.from(moves.layout.cell(index)) {
                    let next = moves.layout.index(next);
                    reach(next as u32, direction);
                    self.touched = self.touched.start.min(next)..self.touched.end.max(next + 1);
                }
            }
            while onward != 0 {
                let direction = onward.trailing_zeros() as usize % 8;
                onward &= onward - 1;
                reach(index.wrapping_add_signed(offsets[direction]), direction);
            }
        }
        self.buckets.rotate_left(1);
        self.depth += 1;
        let Range { start, end } = self.touched;
        self.touched = start.saturating_sub(stride + 1)..distances.len().min(end + stride + 1);
        if self.depth.is_multiple_of(BUCKETS_BETWEEN_CHECKS) {
            cancel::check();
        }
    }
}

#[inline]
fn step_length(direction: usize) -> u16 {
    2 * ticks::step(direction) as u16
}

#[cfg(test)]
mod tests;
