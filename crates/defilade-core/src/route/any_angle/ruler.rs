//! What a straight line between two cells costs.

use super::{follow::follow_line, is_clear};
use crate::{
    grid::Cell,
    route::{RouteMap, costs::Weights},
};

/// The share of a cost that may be rounding.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy)]
pub(super) struct Ruler<'a> {
    pub map: &'a RouteMap,
    /// With none, a line costs its length.
    pub weights: Option<&'a Weights<'a>>,
}

impl Ruler<'_> {
    /// In cells of plain ground: each cell's cost times the part of the line that is in it. For one step, that is what
    /// a search on the grid pays. With weights, it is infinite for a line over a cell that is not free.
    #[inline(always)]
    pub fn cost(self, from: Cell, to: Cell) -> f64 {
        let length = (self.map.storeys().distance_squared(from, to) as f64).sqrt();
        self.weights.map_or(length, |weights| length * self.mean_weight(weights, from, to))
    }

    /// The cost of a chain of lines.
    pub fn total(self, corners: &[Cell]) -> f64 {
        corners.windows(2).map(|ends| self.cost(ends[0], ends[1])).sum()
    }

    /// Whether the line that leaves out a corner is clear, and costs no more.
    #[inline(always)]
    pub fn can_cut(self, [before, corner, after]: [Cell; 3]) -> bool {
        let is_no_dearer = || {
            self.cost(before, after)
                <= (1.0 + ROUNDING) * (self.cost(before, corner) + self.cost(corner, after))
        };
        is_clear(self.map, before, after) && (self.weights.is_none() || is_no_dearer())
    }

    #[inline(never)]
    fn mean_weight(self, weights: &Weights, from: Cell, to: Cell) -> f64 {
        let storeys = self.map.storeys();
        let [start, end] = [from, to].map(|cell| storeys.plan_cell(cell));
        let weight = |cell| weights.at(weights.layout.index(cell));
        // The share of the line at which it has gone so many columns or rows, of all that it goes.
        let share_at = |gone: i32, all: i32| {
            if gone == 0 { 0.0 } else { (f64::from(gone.abs()) - 0.5) / f64::from(all.abs()) }
        };

        let mut mean = 0.0;
        let mut last = (from, 0.0);
        let is_free = follow_line(self.map, [from, to], |cell| {
            let Cell { x, y } = storeys.plan_cell(cell);
            let entered =
                share_at(x - start.x, end.x - start.x).max(share_at(y - start.y, end.y - start.y));
            mean += weight(last.0) * (entered - last.1);
            last = (cell, entered);
            true
        });
        if is_free { mean + weight(to) * (1.0 - last.1) } else { f64::INFINITY }
    }
}
