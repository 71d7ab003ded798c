//! The level in metres, as agents of one size find it.

use super::Spot;
use crate::{
    grid::{BitGrid, Cell},
    route::RouteMap,
    terrain::{Terrain, Walls},
};
use glam::{IVec2, Vec2};

#[derive(Clone, Copy)]
pub(super) struct Floor<'a> {
    pub terrain: &'a Terrain,
    pub map: &'a RouteMap,
}

#[derive(Clone, Copy)]
pub(super) struct Ways<'a> {
    walkable: &'a BitGrid,
    shut: Option<&'a BitGrid>,
    pub walls: &'a Walls,
}

impl Ways<'_> {
    #[inline]
    pub fn has(self, cell: Cell) -> bool {
        self.walkable.get(cell) && !self.shut.is_some_and(|shut| shut.get(cell))
    }

    /// Whether it has all of a row from a cell to a column.
    #[inline]
    pub fn has_row(self, first: Cell, last_x: i32) -> bool {
        let has_door = |shut: &BitGrid| (first.x..=last_x).any(|x| shut.get(Cell::new(x, first.y)));
        self.walkable.next_clear(first) > last_x && !self.shut.is_some_and(has_door)
    }
}

impl<'a> Floor<'a> {
    #[inline]
    pub fn cell_size(self) -> f32 {
        self.terrain.cell_size()
    }

    #[inline]
    pub fn is_free(self, cell: Cell) -> bool {
        self.map.free_cells().get(cell)
    }

    /// The cells that a body on one cell can move on: those that its filter leaves open, but for shut doors. One that is
    /// on none of those, as when a door has shut on it, can leave by any floor.
    #[inline]
    pub fn ways_from(self, cell: Cell) -> Ways<'a> {
        let own = Ways {
            walkable: self.map.walkable(),
            shut: self.terrain.shut_cells(),
            walls: self.map.walls(),
        };
        if own.has(cell) {
            own
        } else {
            Ways { walkable: self.terrain.walkable(), shut: None, walls: self.terrain.walls() }
        }
    }

    #[inline]
    pub fn height(self, cell: Cell) -> f32 {
        self.terrain.ground_height(cell).unwrap_or(0.0)
    }

    #[inline]
    pub fn centre(self, cell: Cell) -> Vec2 {
        (self.in_plan(cell).as_vec2() + 0.5) * self.cell_size()
    }

    /// Where the agent stands on a free cell.
    #[inline]
    pub fn stand(self, cell: Cell) -> Vec2 {
        match self.map.stands_off_centre(cell) {
            true => {
                self.centre(cell)
                    + Vec2::from(self.map.stand(cell).map(|cells| cells as f32)) * self.cell_size()
            }
            false => self.centre(cell),
        }
    }

    pub fn spot(self, cell: Cell) -> Spot {
        Spot { cell, at: self.stand(cell).into() }
    }

    #[inline]
    pub fn in_plan(self, cell: Cell) -> IVec2 {
        let Cell { x, y } = self.terrain.storeys().plan_cell(cell);
        IVec2::new(x, y)
    }

    /// Whether the agent can go straight from one free cell to another.
    #[inline]
    pub fn is_clear(self, from: Cell, to: Cell) -> bool {
        from == to
            || self.is_free(to) && (self.map.is_clear(from, to) || self.map.is_step(from, to))
    }

    /// The floor under a place that is a short walk from a cell, or `None` if blocked cells are between them.
    #[inline]
    pub fn walk(self, mut cell: Cell, to: Vec2) -> Option<Cell> {
        // One more, so that truncation rounds down just outside the level too.
        let target = (to / self.cell_size() + 1.0).as_ivec2() - 1;
        let mut way = target - self.in_plan(cell);
        let ways = self.ways_from(cell);
        while way != IVec2::ZERO {
            let across =
                (way.x != 0).then(|| (if way.x > 0 { 0 } else { 2 }, IVec2::X * way.x.signum()));
            let down =
                (way.y != 0).then(|| (if way.y > 0 { 1 } else { 3 }, IVec2::Y * way.y.signum()));
            let choices = if way.x.abs() >= way.y.abs() { [across, down] } else { [down, across] };
            let mut steps = choices
                .into_iter()
                .flatten()
                .map(|(side, step)| (self.terrain.storeys().step(cell, side), step));
            let (next, step) = steps.find(|&(next, _)| ways.has(next))?;
            cell = next;
            way -= step;
        }
        Some(cell)
    }

    /// The cell itself if it is free, or else the free one beside it that is nearest to a place.
    #[inline]
    pub fn foothold(self, cell: Cell, at: Vec2) -> Option<Cell> {
        if self.is_free(cell) {
            return Some(cell);
        }
        let around = (0..8).filter_map(|direction| {
            self.terrain.storeys().free_step(self.terrain.walkable(), cell, direction)
        });
        let gap = |cell: &Cell| self.centre(*cell).distance_squared(at).to_bits();
        around.filter(|&cell| self.is_free(cell)).min_by_key(gap)
    }
}
