//! Paths at any angle: an optimal path on the grid, pulled tight like a string.
//!
//! On even ground the shortest line on the same side of every wall is found exactly, from the gates that the path passes.
//! It is then tried across each island that it bends round. With costs, and for a wide disc among drawn squares,
//! the corners are nudged instead.

mod follow;
mod hug;
mod nudge;
mod ruler;
mod sleeve;
mod sweep;
mod taut;

pub(super) use follow::follow_clear_line;
pub(crate) use follow::follow_towards;

pub(super) use sweep::is_clear;
pub(crate) use sweep::is_open_line;

use super::{Path, RouteMap, costs::Weights};
use crate::{grid::Cell, terrain::Outline};

use follow::follow_line;
use nudge::{cut_corner, tighten};
use ruler::Ruler;
pub(super) use sleeve::Gate;
use sleeve::{find_gates, find_gates_of_lines};
use taut::{Funnel, PARTS, Place};

/// How often a line is pulled tight, at most.
const MOST_PULLS: usize = 3;
/// Short cuts that gain fewer cells than this have left it nearly tight.
const GAIN_FOR_ANOTHER_PULL: f64 = 0.2;
/// A short cut leaves out no more corners than this.
const MOST_SKIPPED: usize = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Puller {
    on_grid: Path,
    corners: Vec<Cell>,
    pulled: Vec<Cell>,
    gates: Vec<Gate>,
    walk: Vec<Cell>,
    /// Set while a path is found only to hug the walls afterwards.
    skips_nudging: bool,
}

impl Puller {
    /// Shortens a chain of straight lines. One corner cannot wrap round two walls, so each is also cut
    /// in two where that helps.
    pub(crate) fn pull_lines(&mut self, map: &RouteMap, points: &mut Vec<Cell>) {
        let ruler = Ruler { map, weights: None };
        tighten(ruler, points, &mut self.pulled);
        self.corners.clear();
        self.corners.push(points[0]);
        for three in points.windows(3) {
            self.corners.extend(cut_corner(
                ruler,
                [self.corners[self.corners.len() - 1], three[1], three[2]],
            ));
        }
        self.corners.extend(points.last());
        tighten(ruler, &mut self.corners, &mut self.pulled);
        points.clone_from(&self.corners);
    }

    /// Links stay where they are, and the walks between them are pulled one by one.
    pub(super) fn pull(&mut self, map: &RouteMap, weights: Option<&Weights>, path: &mut Path) {
        let ruler = Ruler { map, weights };
        let mut surcharge = 0.0;
        let mut on_grid = std::mem::take(&mut self.on_grid);
        on_grid.copy_from(path);
        let points = on_grid.points();
        let mut first = 0;
        path.restart(map, points[0]);
        for last in on_grid.links().iter().map(|step| step.point).chain([points.len() - 1]) {
            let walk = &points[first..=last];
            match weights.is_none() && fits_between_centres(map) {
                true => {
                    self.pull_walk(map, walk);
                    self.nudge_if_round(map);
                }
                false => self.nudge_walk(ruler, walk),
            }
            self.corners[1..].iter().for_each(|&corner| path.line_to(corner, map.cell_size));
            if weights.is_some() {
                let plain = Ruler { map, weights: None };
                surcharge += self
                    .corners
                    .windows(2)
                    .map(|ends| ruler.cost(ends[0], ends[1]) - plain.cost(ends[0], ends[1]))
                    .sum::<f64>();
            }
            if let Some(&beyond) = points.get(last + 1) {
                path.take(
                    map.links.between(points[last], beyond).expect("the path took this link"),
                );
            }
            first = last + 1;
        }
        path.finish(map);
        path.add_cost(surcharge * f64::from(map.cell_size));
        self.on_grid = on_grid;
    }

    /// Makes a path of the lines that an index gave.
    pub(super) fn take_lines(&mut self, map: &RouteMap, corners: &[Cell], path: &mut Path) {
        self.corners.clear();
        self.corners.extend(corners);
        self.nudge_if_round(map);
        path.set_lines(map, &self.corners, None);
    }

    /// A taut line keeps among the centres that the unit fits on. A point, or a disc among drawn squares, can often pass nearer.
    fn nudge_if_round(&mut self, map: &RouteMap) {
        let passes_nearer = hug::reach(map).is_some() || !fits_between_centres(map);
        if passes_nearer && !self.skips_nudging && self.corners.len() > 2 {
            tighten(Ruler { map, weights: None }, &mut self.corners, &mut self.pulled);
        }
    }

    fn pull_walk(&mut self, map: &RouteMap, walk: &[Cell]) {
        let ends = [walk[0], walk[walk.len() - 1]];
        let ruler = Ruler { map, weights: None };
        let mut shortest = f64::INFINITY;
        find_gates(map, walk, &mut self.gates);
        for pulls in 1.. {
            self.pull_through_gates(map, ends);
            let taut = ruler.total(&self.pulled);
            take_short_cuts(map, &mut self.pulled);
            let cut = ruler.total(&self.pulled);
            if cut < shortest {
                shortest = cut;
                self.corners.clone_from(&self.pulled);
            }
            if taut - shortest < GAIN_FOR_ANOTHER_PULL || cut > shortest || pulls == MOST_PULLS {
                return;
            }
            self.find_gates_of_corners(map);
        }
    }

    fn pull_through_gates(&mut self, map: &RouteMap, ends: [Cell; 2]) {
        let pulled = &mut self.pulled;
        pulled.clear();
        pulled.push(ends[0]);
        let places = ends.map(|end| centre(map.storeys().plan_cell(end)));
        Funnel { gates: &self.gates, reach: 0 }.pull(places, |_, cell| pulled.push(cell));
        pulled.push(ends[1]);
        pulled.dedup();
    }

    fn find_gates_of_corners(&mut self, map: &RouteMap) {
        if !map.storeys().are_several() {
            return find_gates_of_lines(map, &self.corners, &mut self.gates);
        }
        self.walk.clear();
        self.walk.push(self.corners[0]);
        for line in self.corners.windows(2) {
            follow_line(map, [line[0], line[1]], |cell| {
                self.walk.push(cell);
                true
            });
        }
        find_gates(map, &self.walk, &mut self.gates);
    }

    fn nudge_walk(&mut self, ruler: Ruler, walk: &[Cell]) {
        let turns = walk.windows(3).filter(|three| {
            let [before, here, after] =
                [0, 1, 2].map(|at| ruler.map.storeys().plan_cell(three[at]));
            here.offset(here.x - before.x, here.y - before.y) != after
        });
        self.corners.clear();
        self.corners.extend([walk[0]].into_iter().chain(turns.map(|three| three[1])));
        self.corners.extend(walk[1..].last());
        tighten(ruler, &mut self.corners, &mut self.pulled);
    }
}

fn centre(cell: Cell) -> Place {
    [i64::from(cell.x) * PARTS, i64::from(cell.y) * PARTS]
}

/// Whether the unit fits everywhere between four cells that it fits on. The corner of a drawn wall may reach in for a wide disc.
pub(super) fn fits_between_centres(map: &RouteMap) -> bool {
    let is_wide_disc =
        matches!(map.unit.outline(map.cell_size), Outline::Disc { radius } if radius > 0.5);
    !(is_wide_disc && map.ground().is_drawn())
}

/// Leaves out the corners that a clear line passes.
fn take_short_cuts(map: &RouteMap, corners: &mut Vec<Cell>) {
    let mut kept = 1;
    let mut at = 0;
    while at + 1 < corners.len() {
        let from = corners[kept - 1];
        let furthest = (at + 1 + MOST_SKIPPED).min(corners.len() - 1);
        let is_short_cut = |&to: &usize| {
            !sweep::is_plainly_blocked(map, [from, corners[to]], &corners[at + 1..to])
                && is_clear(map, from, corners[to])
        };
        match (at + 2..=furthest).rev().find(is_short_cut) {
            Some(to) => at = to - 1,
            None => {
                at += 1;
                corners[kept] = corners[at];
                kept += 1;
            }
        }
    }
    corners.truncate(kept);
}
