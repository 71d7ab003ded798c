//! Moves a misplaced unit to where it fits, and never through a wall.
//!
//! A unit that starts inside a wall, or off the level, may pass blocked cells until it is out. From
//! there on it keeps to walkable ones. The nearest cell in a straight line is taken if that line obeys
//! this rule, and otherwise a search finds the nearest by the walk. On several storeys it is always that search.

use super::{MoveRule, RouteMap, moves::DIRECTIONS, ticks};
use crate::grid::Cell;
use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
};

/// The scratch space of snapping.
#[derive(Clone, Debug, Default)]
pub(crate) struct Snapper {
    nearest: Vec<Cell>,
    queue: BinaryHeap<Reverse<(u64, Cell)>>,
    settled: HashSet<Cell>,
}

impl Snapper {
    /// As [`RouteMap::snap`].
    pub(crate) fn snap(&mut self, map: &RouteMap, from: Cell) -> Option<Cell> {
        if map.free.get(from) {
            return Some(from);
        }
        self.nearest.clear();
        if !map.storeys().are_several() {
            map.free.gather_nearest(from, |_| true, &mut { u64::MAX }, &mut self.nearest);
            self.nearest.first()?;
        }
        let size = if map.size().contains(from) { map.size() } else { map.storeys().plan() };
        let last = size.cell(size.cell_count() - 1);
        let start = Cell::new(from.x.clamp(0, last.x), from.y.clamp(0, last.y));
        self.nearest.retain(|&cell| is_straight_way_out(map, start, cell));
        if self.nearest.is_empty() {
            self.search(map, start);
        }
        // Inside a thin wall both sides are as near, and a sealed pocket is seldom the one meant.
        let first = map.component(*self.nearest.first()?);
        let is_one_ground = self.nearest.iter().all(|&cell| map.component(cell) == first);
        let room = |cell: Cell| if is_one_ground { 0 } else { ground_size(map, cell) };
        self.nearest
            .iter()
            .copied()
            .min_by_key(|&cell| (Reverse(room(cell)), map.storeys().plan_cell(cell)))
    }

    /// Dijkstra's search, which leaves all the equally near cells in `nearest`.
    fn search(&mut self, map: &RouteMap, start: Cell) {
        self.settled.clear();
        self.queue.clear();
        self.queue.push(Reverse((0, start)));
        let mut found_at = u64::MAX;
        while let Some(Reverse((cost, cell))) = self.queue.pop().filter(|next| next.0.0 <= found_at)
        {
            if !self.settled.insert(cell) {
                continue;
            }
            crate::cancel::check_now_and_then(self.settled.len());
            if map.free.get(cell) {
                found_at = cost;
                self.nearest.push(cell);
                continue;
            }
            for direction in 0..8 {
                let reached =
                    step(map, cell, direction).map(|next| (cost + ticks::step(direction), next));
                self.queue.extend(reached.map(Reverse));
            }
        }
    }
}

fn step(map: &RouteMap, from: Cell, direction: usize) -> Option<Cell> {
    let storeys = map.storeys();
    let (dx, dy) = DIRECTIONS[direction];
    let next = from.offset(dx, dy);
    match storeys.are_several() {
        true if map.walkable.get(from) => storeys.free_step(&map.walkable, from, direction),
        true => storeys.cell(storeys.plan_cell(from).offset(dx, dy), storeys.storey(from)),
        false => (map.size().contains(next) && may_step(map, from, next)).then_some(next),
    }
}

fn may_step(map: &RouteMap, from: Cell, to: Cell) -> bool {
    let is_walkable = |cell| map.walkable.get(cell);
    let beside = [Cell::new(to.x, from.y), Cell::new(from.x, to.y)];
    let has_way = map.moves.rule == MoveRule::Squeeze || beside.into_iter().any(is_walkable);
    !is_walkable(from) || (is_walkable(to) && has_way)
}

/// Whether each step along the line between two cells is allowed.
fn is_straight_way_out(map: &RouteMap, from: Cell, to: Cell) -> bool {
    let (width, height) = ((to.x - from.x).abs(), (to.y - from.y).abs());
    let mut cell = from;
    while cell != to {
        // Which border the line meets first: that to the next column, to the next row, or both.
        let column = (2 * (cell.x - from.x).abs() + 1) * height;
        let row = (2 * (cell.y - from.y).abs() + 1) * width;
        let next = cell.offset(
            i32::from(column <= row) * (to.x - from.x).signum(),
            i32::from(row <= column) * (to.y - from.y).signum(),
        );
        if !may_step(map, cell, next) {
            return false;
        }
        cell = next;
    }
    true
}

fn ground_size(map: &RouteMap, cell: Cell) -> u32 {
    let component = map.component(cell);
    map.free.runs().filter(|run| map.component(run.cell(0)) == component).map(|run| run.len()).sum()
}
