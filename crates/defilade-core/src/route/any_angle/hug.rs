//! A path turns on the centres of cells. A unit that is narrower than a cell has room to turn nearer to the walls.

use super::{Funnel, PARTS, Place, centre, find_gates_of_lines};
use crate::{
    Result,
    grid::{Cell, find_bit},
    route::{Method, Outcome, Path, PathFinder, PathOptions, RouteMap},
    terrain::{Outline, Terrain},
};

/// In parts of a cell. Even a point keeps this far off, so that rounding cannot put it in a wall.
const LEAST_MARGIN: i64 = 2;

impl PathFinder {
    /// As [`PathFinder::find_with`]. For [`Method::AnyAngle`] it then calls `visit` with the ends and the corners of the
    /// shortest line that passes each wall on the same side, and returns true beside the outcome. Places are in cells, as a
    /// [`Waypoint`](crate::route::Waypoint)'s. Of the two `places`, one that is not in the path's end cell becomes its centre.
    ///
    /// There is such a line only if the unit is narrower than a cell, and the path is on level ground of one storey and
    /// one cost, with no link.
    pub fn find_hugging(
        &mut self,
        (map, terrain): (&RouteMap, &Terrain),
        ([start, goal], places): ([Cell; 2], [[f64; 2]; 2]),
        options: &PathOptions,
        path: &mut Path,
        visit: impl FnMut([f64; 2]),
    ) -> Result<(Outcome, bool)> {
        let is_plain = terrain.is_level() && !map.has_costs() && options.costs.is_none();
        let reach = reach(map).filter(|_| is_plain && options.method == Method::AnyAngle);
        self.puller.skips_nudging = reach.is_some() && map.links.open().is_empty();
        let outcome = self.find_with(map, start, &[goal], options, path);
        self.puller.skips_nudging = false;
        let outcome = outcome?;
        let reach = reach.filter(|_| path.links().is_empty() && path.points().len() > 1);
        if let Some(reach) = reach {
            self.hug(map, reach, path.points(), places, visit);
        }
        Ok((outcome, reach.is_some()))
    }

    fn hug(
        &mut self,
        map: &RouteMap,
        reach: i64,
        points: &[Cell],
        places: [[f64; 2]; 2],
        mut visit: impl FnMut([f64; 2]),
    ) {
        let inside = |[x, y]: [f64; 2], cell: Cell| {
            let [left, top] = [cell.x, cell.y].map(f64::from);
            let is_inside = (left..=left + 1.0).contains(&x) && (top..=top + 1.0).contains(&y);
            if is_inside { [x, y] } else { [left + 0.5, top + 0.5] }
        };
        let ends = [inside(places[0], points[0]), inside(places[1], points[points.len() - 1])];
        let within_reach = |at: [f64; 2], cell: Cell| {
            let middle = centre(cell);
            let exact = at.map(|cells| (cells * PARTS as f64 + 0.5) as i64 - PARTS / 2);
            let place =
                [0, 1].map(|axis| exact[axis].clamp(middle[axis] - reach, middle[axis] + reach));
            (place, place != exact)
        };
        let (start, has_start_moved) = within_reach(ends[0], points[0]);
        let (goal, has_goal_moved) = within_reach(ends[1], points[points.len() - 1]);
        let in_cells = |place: Place| place.map(|parts| parts as f64 / PARTS as f64 + 0.5);

        let gates = &mut self.puller.gates;
        find_gates_of_lines(map, points, gates);
        visit(ends[0]);
        if has_start_moved {
            visit(in_cells(start));
        }
        Funnel { gates, reach }.pull([start, goal], |place, _| visit(in_cells(place)));
        if has_goal_moved {
            visit(in_cells(goal));
        }
        visit(ends[1]);
    }
}

/// How far the unit can go from the centre of any cell that it fits on, if at all.
pub(super) fn reach(map: &RouteMap) -> Option<i64> {
    let Outline::Disc { radius } = map.unit.outline(map.cell_size) else { return None };
    let margin = ((radius * PARTS as f64).ceil() as i64).saturating_add(LEAST_MARGIN);
    (margin < PARTS / 2 && (radius == 0.0 || map.ground().is_drawn())).then(|| PARTS / 2 - margin)
}

impl RouteMap {
    /// Whether the unit fits on every cell that a line of [`PathFinder::find_hugging`] crosses.
    pub fn is_free_between(&self, from: [f64; 2], to: [f64; 2]) -> bool {
        let [top, bottom] = if from[1] <= to[1] { [from, to] } else { [to, from] };
        let is_inside = |[x, y]: [f64; 2]| {
            x.min(y) >= 0.0 && self.size().contains(Cell::new(x as i32, y as i32))
        };
        let slope = (bottom[0] - top[0]) / (bottom[1] - top[1]);
        let is_row_free = |row: usize| {
            let x_at = |y: f64| top[0] + slope * (y - top[1]);
            let enters = if row == top[1] as usize { top[0] } else { x_at(row as f64) };
            let leaves = if row == bottom[1] as usize { bottom[0] } else { x_at(row as f64 + 1.0) };
            let end = (enters.max(leaves) as usize + 1).min(self.size().width());
            find_bit(self.free.row(row), false, enters.min(leaves) as usize, end) == end
        };
        is_inside(from) && is_inside(to) && (top[1] as usize..=bottom[1] as usize).all(is_row_free)
    }
}
