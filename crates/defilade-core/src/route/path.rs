//! A route that was found, and whether it still holds.

use super::{RouteMap, any_angle, costs::Weights, links::Hop, ticks};
use crate::grid::{Cell, SIDES, Storeys};

/// A link on a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkStep {
    /// The link leads from this one of the path's points to the next.
    pub point: usize,
    /// Its place in [`RouteMap::links`].
    pub link: usize,
}

/// A route from a start to an end. Make one and use it again, and no search allocates for it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    points: Vec<Cell>,
    links: Vec<LinkStep>,
    /// The numbers of straight and diagonal steps.
    steps: [u64; 2],
    length: f64,
    cost: f64,
    /// What a filter adds to the costs of its links.
    link_surcharge: f64,
    is_any_angle: bool,
    /// Those of its level, if that has several.
    storeys: Option<Storeys>,
}

impl Path {
    /// An empty path.
    pub fn new() -> Self {
        Self::default()
    }

    /// Every cell from the start to the end; of an any-angle path, the ends of its straight lines.
    /// Empty if there was no path.
    pub fn points(&self) -> &[Cell] {
        &self.points
    }

    /// The same without those that the path runs straight through.
    pub fn corners(&self) -> impl Iterator<Item = Cell> + '_ {
        let is_link = |point| self.link_from(point).is_some();
        self.points.iter().enumerate().filter_map(move |(at, &point)| {
            let (Some(before), Some(after)) = (self.points[..at].last(), self.points.get(at + 1))
            else {
                return Some(point);
            };
            let [before, here, after] = [*before, point, *after].map(|cell| self.in_plan(cell));
            let goes_on = here.offset(here.x - before.x, here.y - before.y) == after;
            (!goes_on || is_link(at - 1) || is_link(at)).then_some(point)
        })
    }

    /// The links that it takes, in order.
    pub fn links(&self) -> &[LinkStep] {
        &self.links
    }

    /// Its length in metres, where a link counts as its cost.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// Its cost: the length, where every cell costs 1.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    #[inline(always)]
    fn in_plan(&self, cell: Cell) -> Cell {
        self.storeys.as_ref().map_or(cell, |storeys| storeys.plan_cell(cell))
    }

    pub(super) fn link_from(&self, point: usize) -> Option<usize> {
        self.links.binary_search_by_key(&point, |step| step.point).ok()
    }

    /// Makes it empty, and keeps its memory.
    pub fn clear(&mut self) {
        self.points.clear();
        self.links.clear();
        self.storeys = None;
        (self.steps, self.length, self.cost, self.link_surcharge, self.is_any_angle) =
            Default::default();
    }

    /// Takes the points and links of another, in the memory that it has.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.points.clone_from(&other.points);
        self.links.clone_from(&other.links);
    }

    pub(super) fn restart(&mut self, map: &RouteMap, start: Cell) {
        self.clear();
        self.storeys = map.storeys().are_several().then(|| map.storeys().clone());
        self.points.push(start);
    }

    /// Starts again, and goes to each cell by a link if its flag is set, and otherwise on foot.
    pub(super) fn follow(
        &mut self,
        map: &RouteMap,
        start: Cell,
        trail: impl Iterator<Item = (Cell, bool)>,
    ) {
        self.restart(map, start);
        trail.for_each(|(next, is_by_link)| self.go_to(map, next, is_by_link));
    }

    #[inline(always)]
    pub(super) fn go_to(&mut self, map: &RouteMap, next: Cell, is_by_link: bool) {
        if !is_by_link {
            return self.walk_to(next);
        }
        let last = self.points[self.points.len() - 1];
        self.take(map.links.between(last, next).expect("the search took this link"));
    }

    /// Goes on over open ground, diagonal steps first, or by one step over a seam.
    #[inline(always)]
    pub(super) fn walk_to(&mut self, to: Cell) {
        let from = self.points[self.points.len() - 1];
        let (dx, dy) = (to.x - from.x, self.in_plan(to).y - self.in_plan(from).y);
        let across = dx.abs();
        let down = dy.abs();
        let sign_x = dx.signum();
        let sign_y = dy.signum();
        let step = |n: i32| from.offset(sign_x * n.min(across), sign_y * n.min(down));
        self.points.extend((1..across.max(down) + 1).map(step));
        let last = self.points.len() - 1;
        self.points[last] = to;
        self.steps[0] += u64::from(across.abs_diff(down));
        self.steps[1] += across.min(down) as u64;
    }

    /// As [`Path::walk_to`], where the straight steps may cross any seams.
    pub(super) fn walk_over_seams(&mut self, map: &RouteMap, to: Cell) {
        let from = self.points[self.points.len() - 1];
        let (dx, dy) = (to.x - from.x, self.in_plan(to).y - self.in_plan(from).y);
        let diagonals = dx.abs().min(dy.abs());
        let straights = dx.abs().abs_diff(dy.abs());
        if straights == 0 {
            return self.walk_to(to);
        }
        let mut cell = from.offset(dx.signum() * diagonals, dy.signum() * diagonals);
        self.walk_to(cell);
        let side = if dx.abs() > dy.abs() { 1 - dx.signum() } else { 2 - dy.signum() } as usize;
        let (dx, dy) = SIDES[side];
        self.points.extend((0..straights).map(|_| {
            let in_sheet = cell.offset(dx, dy);
            cell = if map.free.get(in_sheet) { in_sheet } else { map.storeys().step(cell, side) };
            cell
        }));
        self.steps[0] += u64::from(straights);
    }

    /// Goes on in a straight line, which makes this an any-angle path.
    pub(super) fn line_to(&mut self, to: Cell, cell_size: f32) {
        let squared =
            self.in_plan(to).distance_squared(self.in_plan(self.points[self.points.len() - 1]));
        self.length += (squared as f64).sqrt() * f64::from(cell_size);
        self.points.push(to);
        self.is_any_angle = true;
    }

    /// Makes it these straight lines, at a cost in cells that is by default their length.
    pub(crate) fn set_lines(&mut self, map: &RouteMap, points: &[Cell], cost: Option<f64>) {
        self.clear();
        points.first().into_iter().for_each(|&start| self.restart(map, start));
        points.iter().skip(1).for_each(|&point| self.line_to(point, map.cell_size));
        self.cost = cost.map_or(self.length, |cells| cells * f64::from(map.cell_size));
    }

    pub(super) fn take(&mut self, hop: &Hop) {
        self.links.push(LinkStep { point: self.points.len() - 1, link: hop.link });
        self.points.push(hop.to);
        self.length += f64::from(hop.length);
        self.link_surcharge += f64::from(hop.cost) - f64::from(hop.length);
    }

    /// Adds up the length, which is also the cost on plain ground.
    pub(super) fn finish(&mut self, map: &RouteMap) {
        self.length += ticks::length(self.steps) * f64::from(map.cell_size);
        self.cost = self.length + self.link_surcharge;
    }

    pub(super) fn add_cost(&mut self, metres: f64) {
        self.cost = (self.cost + metres).max(0.0);
    }

    pub(super) fn finish_with_costs(&mut self, map: &RouteMap, weights: &Weights) {
        let links = self.length + self.link_surcharge;
        self.finish(map);
        if !weights.is_uniform() {
            let weight = |cell| weights.at(map.moves.layout.index(cell));
            let steps =
                self.points.windows(2).enumerate().filter(|&(at, _)| self.link_from(at).is_none());
            let cells: f64 = steps
                .map(|(_, ends)| {
                    (map.storeys().distance_squared(ends[0], ends[1]) as f64).sqrt()
                        * (weight(ends[0]) + weight(ends[1]))
                })
                .sum();
            self.cost = links + 0.5 * cells * f64::from(map.cell_size);
        }
    }
}

impl RouteMap {
    /// The first point of a held path that can no longer be stood on or come to from the one before,
    /// or `None` if the whole path still holds. Points before `from` are taken as passed.
    pub fn first_break(&self, path: &Path, from: usize) -> Option<usize> {
        let holds = |at: usize| {
            let before = path.points[at - 1];
            let point = path.points[at];
            match (path.link_from(at - 1), path.is_any_angle) {
                (Some(_), _) => self.links.between(before, point).is_some(),
                (None, true) => any_angle::is_clear(self, before, point),
                (None, false) => self.is_step(before, point),
            }
        };
        (from..path.points.len())
            .find(|&at| !self.free.get(path.points[at]) || (at > from && !holds(at)))
    }
}

impl RouteMap {
    /// Calls `visit` with each cell that a path passes between one of its points and the next, and then with
    /// that one. It is only the next one, unless the path runs at any angle.
    ///
    /// # Panics
    /// If there is no next point.
    pub fn each_cell_after(&self, path: &Path, point: usize, mut visit: impl FnMut(Cell)) {
        let [from, to] = [path.points[point], path.points[point + 1]];
        if path.is_any_angle && path.link_from(point).is_none() {
            self.follow_line([from, to], visit);
        } else {
            visit(to);
        }
    }

    /// Calls `visit` with each cell after the first that a clear line enters.
    pub(crate) fn follow_line(&self, ends: [Cell; 2], visit: impl FnMut(Cell)) {
        any_angle::follow_clear_line(self, ends, visit);
    }
}
