//! Which floor of a column a position means.

use super::Terrain;
use crate::grid::Cell;

/// A position is on a floor from this many metres under it, which is a step or so, to this many over it,
/// which is a unit's middle.
const UNDER: f32 = 0.75;
const OVER: f32 = 1.0;

impl Terrain {
    /// The walkable cell at an x and y of the plan that a position with this height in metres stands on.
    ///
    /// That is the nearest floor, if the position is at most 1 m over it or 0.75 m under it. With no height it
    /// is the first floor of the play area there, from storey 0 on, or else the first of any.
    #[inline(always)]
    pub fn floor_at(&self, plan_cell: Cell, height: Option<f32>) -> Option<Cell> {
        if self.storeys.are_several() {
            return self.floor_of_column(plan_cell, height);
        }
        let is_floor = self.walkable.get(plan_cell)
            && height.is_none_or(|height| self.is_at_floor_height(plan_cell, height));
        is_floor.then_some(plan_cell)
    }

    fn floor_of_column(&self, plan_cell: Cell, height: Option<f32>) -> Option<Cell> {
        let floors = self.storeys.column(plan_cell).filter(|&cell| self.walkable.get(cell));
        let Some(height) = height else { return floors.min_by_key(|&cell| self.is_aside(cell)) };
        let gap = |cell: &Cell| (self.ground_heights.get(*cell) - height).abs();
        let near = floors.filter(|&cell| self.is_at_floor_height(cell, height));
        near.min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// Whether a position with this height in metres is near enough to a cell's ground to stand on it. A wide
    /// cell allows its side, since ground may rise by that much across it.
    #[inline(always)]
    pub fn is_at_floor_height(&self, cell: Cell, height: f32) -> bool {
        let allowed = -UNDER.max(self.cell_size)..=OVER.max(self.cell_size);
        self.ground_height(cell).is_some_and(|ground| allowed.contains(&(height - ground)))
    }

    /// The walkable cell nearest to a place in the plan: in space if it has a height in metres, and otherwise seen
    /// from above. It may be behind a wall. `None` if no cell is walkable.
    pub fn nearest_floor(&self, plan_cell: Cell, height: Option<f32>) -> Option<Cell> {
        let plan = self.storeys.plan();
        let [width, depth] = [plan.width(), plan.height()].map(|side| side as i32);
        let centre = Cell::new(plan_cell.x.clamp(0, width - 1), plan_cell.y.clamp(0, depth - 1));
        let guess = self.walkable.nearest(centre)?;
        if height.is_none() && !self.storeys.are_several() {
            return Some(guess);
        }

        let squared = |cell: Cell| {
            let rise = height.map_or(0.0, |height| self.ground_heights.get(cell) - height);
            let along = self.storeys.plan_cell(cell).distance_squared(centre);
            along as f64 + f64::from(rise / self.cell_size).powi(2)
        };
        let reach = squared(guess).sqrt().min(f64::from(width + depth)) as i32;
        let columns = (centre.x - reach).max(0)..(centre.x + reach + 1).min(width);
        let rows = self.storeys.rows_over(centre.y - reach..centre.y + reach + 1);
        let cells =
            rows.flat_map(|(row, _)| columns.clone().map(move |x| Cell::new(x, row as i32)));
        let floors =
            cells.filter(|&cell| self.walkable.get(cell)).map(|cell| (squared(cell), cell));
        floors.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell).or(Some(guess))
    }
}
