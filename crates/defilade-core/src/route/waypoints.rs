//! A path as a line through space, which keeps to the floor up stairs and over hills.

use super::{Path, RouteMap, any_angle::fits_between_centres, moves::DIRECTIONS};
use crate::{grid::Cell, terrain::Terrain};

/// The line between two waypoints is within so many metres of the floor at each cell's centre.
const SAG: f64 = 0.2;

/// A corner of the line that a unit walks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// The floor that it is on.
    pub cell: Cell,
    /// Its place in the plan, in cells. The centre of the first cell is at a half.
    pub at: [f64; 2],
}

impl RouteMap {
    /// Calls `visit` with the ends of a path, its corners, and each place between them where the floor bends up or
    /// down. The terrain is the one that the map was made from.
    pub fn each_waypoint(&self, path: &Path, terrain: &Terrain, mut visit: impl FnMut(Waypoint)) {
        let points = path.points();
        let Some(&start) = points.first() else { return };
        visit(self.waypoint(start));
        let mut first = 0;
        for last in (1..points.len()).filter(|&point| self.turns_at(path, point)) {
            let leg = [points[first], points[last]].map(|cell| self.waypoint(cell));
            let is_walked = path.link_from(first).is_none();
            if is_walked
                && last == first + 1
                && self.passes_tight_gap([points[first], points[last]])
            {
                let before_end = |cell| (cell != points[last]).then(|| self.waypoint(cell));
                self.each_cell_after(path, first, |cell| {
                    before_end(cell).into_iter().for_each(&mut visit)
                });
            } else if is_walked && !terrain.is_level() {
                let mut profile = Profile::new(leg, terrain);
                for point in first..last {
                    self.each_cell_after(path, point, |cell| profile.pass(cell, &mut visit));
                }
                profile.catch_up(&mut visit);
            }
            visit(leg[1]);
            first = last;
        }
    }

    /// The place one cell along a line of an any-angle path, if a unit can go straight there from anywhere in the first cell.
    pub fn first_stride(&self, [from, to]: [Cell; 2]) -> Option<Waypoint> {
        let [start, end] = [from, to].map(|cell| self.storeys().plan_cell(cell));
        let way = [f64::from(end.x - start.x), f64::from(end.y - start.y)];
        let stride = way.map(|cells| cells / way[0].abs().max(way[1].abs()));
        let [dx, dy] = stride.map(|part| i32::from(part > 0.5) - i32::from(part < -0.5));
        let direction = DIRECTIONS.iter().position(|&step| step == (dx, dy))?;
        let index = self.moves.layout.index(from);
        let is_in_the_open = self.moves.allowed[index] | self.moves.over_seam(index) == u8::MAX;
        let cell =
            self.step(from, direction).filter(|_| is_in_the_open && fits_between_centres(self))?;
        let [x, y] = centre(start);
        Some(Waypoint { cell, at: [x + stride[0], y + stride[1]] })
    }

    fn waypoint(&self, cell: Cell) -> Waypoint {
        let [x, y] = centre(self.storeys().plan_cell(cell));
        let [dx, dy] = self.stand(cell);
        Waypoint { cell, at: [x + dx, y + dy] }
    }

    /// Whether a line along the grid has a cell that the unit does not fit on by its centre.
    pub(super) fn passes_tight_gap(&self, [from, to]: [Cell; 2]) -> bool {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let mut cells = (0..=dx.abs().max(dy.abs()))
            .map(|step| from.offset(step * dx.signum(), step * dy.signum()));
        self.centred.is_some()
            && (dx * dy == 0 || dx.abs() == dy.abs())
            && cells.any(|cell| self.stands_off_centre(cell))
    }

    fn turns_at(&self, path: &Path, point: usize) -> bool {
        let Some(&[before, here, after]) = path.points().get(point - 1..point + 2) else {
            return true;
        };
        let [before, here, after] = [before, here, after].map(|cell| self.waypoint(cell).at);
        (0..2).any(|axis| before[axis] + after[axis] != 2.0 * here[axis])
            || path.link_from(point - 1).or(path.link_from(point)).is_some()
    }
}

fn centre(cell: Cell) -> [f64; 2] {
    [cell.x, cell.y].map(|whole| f64::from(whole) + 0.5)
}

/// The floor under one straight leg, cut into as long slopes as one pass finds (Bristol's swinging door).
struct Profile<'a> {
    leg: [Waypoint; 2],
    terrain: &'a Terrain,
    per_squared_length: f64,
    /// The share of the leg and the height where the slope began.
    anchor: [f64; 2],
    /// The least and the greatest rise from there that keep near every cell so far.
    rises: [f64; 2],
    /// The last cell that was weighed, with its share and its height.
    last: (Cell, [f64; 2]),
    /// The last one since that is as high. Of a level stretch only the two ends matter.
    level_until: Option<Cell>,
}

impl<'a> Profile<'a> {
    const ANY_RISE: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

    fn new(leg: [Waypoint; 2], terrain: &'a Terrain) -> Self {
        let anchor = [0.0, terrain.ground_height(leg[0].cell).unwrap_or(0.0).into()];
        let [dx, dy] = [leg[1].at[0] - leg[0].at[0], leg[1].at[1] - leg[0].at[1]];
        let per_squared_length = 1.0 / (dx * dx + dy * dy);
        Self {
            leg,
            terrain,
            per_squared_length,
            anchor,
            rises: Self::ANY_RISE,
            last: (leg[0].cell, anchor),
            level_until: None,
        }
    }

    /// Takes the next cell, and calls `visit` with any bend before it.
    #[inline(always)]
    fn pass(&mut self, cell: Cell, visit: &mut impl FnMut(Waypoint)) {
        if f64::from(self.terrain.ground_height(cell).unwrap_or(0.0)) == self.last.1[1] {
            self.level_until = Some(cell);
        } else {
            self.catch_up(visit);
            self.weigh(cell).into_iter().for_each(visit);
        }
    }

    fn catch_up(&mut self, visit: &mut impl FnMut(Waypoint)) {
        self.level_until.take().and_then(|cell| self.weigh(cell)).into_iter().for_each(visit);
    }

    /// Returns the last cell that was weighed, if no slope from the anchor goes on to this one.
    fn weigh(&mut self, cell: Cell) -> Option<Waypoint> {
        let [from, to] = self.leg.map(|end| end.at);
        let way = [to[0] - from[0], to[1] - from[1]];
        let [x, y] = centre(self.terrain.storeys().plan_cell(cell));
        let along = (x - from[0]) * way[0] + (y - from[1]) * way[1];
        let share = (along * self.per_squared_length).min(1.0);
        let height = f64::from(self.terrain.ground_height(cell).unwrap_or(0.0));

        let (last_cell, last) = std::mem::replace(&mut self.last, (cell, [share, height]));
        let mut per_share = 1.0 / (share - self.anchor[0]);
        let rise = (height - self.anchor[1]) * per_share;
        let bends = rise < self.rises[0] || rise > self.rises[1];
        if bends {
            self.anchor = last;
            self.rises = Self::ANY_RISE;
            per_share = 1.0 / (share - last[0]);
        }
        self.rises[0] = self.rises[0].max((height - SAG - self.anchor[1]) * per_share);
        self.rises[1] = self.rises[1].min((height + SAG - self.anchor[1]) * per_share);
        let at = [from[0] + last[0] * way[0], from[1] + last[0] * way[1]];
        bends.then_some(Waypoint { cell: last_cell, at })
    }
}
