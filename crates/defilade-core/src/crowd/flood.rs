//! A short search over the free cells, for the nearest that will do.

use super::floor::Floor;
use crate::grid::Cell;
use std::collections::HashSet;

/// It gives up after so many cells.
const MOST_CELLS: usize = 2048;

#[derive(Clone, Debug, Default)]
pub(super) struct Flood {
    /// Each cell, with the place in this list of the one before it.
    queue: Vec<(Cell, usize)>,
    reached: HashSet<Cell>,
}

impl Flood {
    /// Leaves in `way` the cells from the start to the goal, or none.
    pub fn search(
        &mut self,
        floor: Floor,
        start: Cell,
        may_step: impl Fn(Cell, Cell) -> bool,
        is_goal: impl Fn(Cell) -> bool,
        way: &mut Vec<Cell>,
    ) {
        way.clear();
        way.reserve(MOST_CELLS + 4);
        self.queue.clear();
        self.reached.clear();
        self.queue.reserve(MOST_CELLS + 4);
        self.reached.reserve(MOST_CELLS + 4);
        self.queue.push((start, 0));
        self.reached.insert(start);
        let mut place = 0;
        while let Some(&(cell, _)) = self.queue.get(place) {
            if is_goal(cell) {
                let places = std::iter::successors(Some(place), |&place| {
                    (place > 0).then(|| self.queue[place].1)
                });
                way.extend(places.map(|place| self.queue[place].0));
                return way.reverse();
            }
            for next in floor.terrain.storeys().sides(cell) {
                if self.queue.len() < MOST_CELLS
                    && floor.is_free(next)
                    && may_step(cell, next)
                    && self.reached.insert(next)
                {
                    self.queue.push((next, place));
                }
            }
            place += 1;
        }
    }
}
