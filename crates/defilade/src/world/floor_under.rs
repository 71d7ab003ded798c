//! Which floor of each column an obstacle stands on, on a level with several storeys.

use super::{Obstacle, World};
use defilade_core::grid::{Cell, Rect};
use std::collections::BTreeMap;

/// An obstacle's centre may be so many metres under its floor.
const SUNK: f32 = 0.5;
/// It is in the way on ground within so many metres of its foot, and on all that slopes on from there.
const NEAR: f32 = 1.5;

impl World {
    /// One cell at most for each covered column within the bounds, in order.
    pub(super) fn floor_under(
        &self,
        obstacle: &Obstacle,
        bounds: Rect,
        covers: impl Fn(Cell) -> bool,
    ) -> Vec<Cell> {
        let storeys = self.storeys();
        let places = |column| storeys.column(column).filter(|&cell| !self.is_void(cell));
        let ground = |cell| self.ground_height(cell);
        let middle = self.frame.cell(obstacle.centre().into());
        let Some(foot) =
            self.foot_height(obstacle, middle, bounds.cells().filter(|&cell| covers(cell)))
        else {
            return bounds.cells().filter(|&cell| covers(cell)).collect();
        };

        let mut taken = BTreeMap::new();
        for column in bounds.cells().filter(|&cell| covers(cell)) {
            let gap = |cell: &Cell| (ground(*cell) - foot).abs();
            let nearest = places(column).min_by(|a, b| gap(a).total_cmp(&gap(b)));
            taken.extend(nearest.filter(|cell| gap(cell) <= NEAR).map(|cell| (column, cell)));
        }
        let mut open = Vec::from_iter(taken.values().copied());
        while let Some(cell) = open.pop() {
            for next in storeys.sides(cell) {
                let column = storeys.plan_cell(next);
                let goes_on =
                    !self.is_void(next) && self.terrain().is_at_floor_height(next, ground(cell));
                if goes_on && covers(column) && !taken.contains_key(&column) {
                    taken.insert(column, next);
                    open.push(next);
                }
            }
        }
        let mut cells = Vec::from_iter(taken.into_values());
        cells.sort_unstable();
        cells
    }

    /// Other obstacles make no difference to it. `None` with no height and no floor to go by.
    fn foot_height(
        &self,
        obstacle: &Obstacle,
        middle: Cell,
        covered: impl Iterator<Item = Cell>,
    ) -> Option<f32> {
        let centre = obstacle.centre();
        let floors =
            self.storeys().column(middle).filter(|&cell| self.is_floor_beneath_obstacles(cell));
        let Some(height) = self.frame.height(centre.into()) else {
            let first = floors.min_by_key(|&cell| self.terrain().is_aside(cell));
            return first
                .filter(|&cell| !self.terrain().is_aside(cell))
                .or_else(|| self.find_footing(centre))
                .map(|cell| self.ground_height(cell));
        };
        // Its centre may be at its foot or its middle, and over a wall or a stairwell.
        let half_height =
            Some(obstacle.height() / 2.0).filter(|half| half.is_finite()).unwrap_or(0.0);
        let allowed = height - NEAR.max(half_height + SUNK)..=height + SUNK;
        let near = covered
            .flat_map(|column| self.storeys().column(column))
            .filter(|&cell| self.is_floor_beneath_obstacles(cell));
        let below =
            near.map(|cell| self.ground_height(cell)).filter(|ground| allowed.contains(ground));
        Some(below.reduce(f32::max).unwrap_or(height))
    }
}
