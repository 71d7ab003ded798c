//! The border of a set of cells as polygons with holes, and those with fewer corners.

use super::{BitGrid, Cell, Runs, Storeys};
use crate::cancel;
use rstar::{AABB, RTree};
use std::collections::HashSet;

/// The corner of a cell at which its border ends, for each heading clockwise from east, with the cell on the right.
const CORNERS: [(i32, i32); 4] = [(1, 0), (1, 1), (0, 1), (0, 0)];

/// Corners of cells in a closed line. `[x, y]` is the top left corner of that cell, and the first is not repeated.
pub type Ring = Vec<[i32; 2]>;

/// The outline of some cells that are joined by their sides.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Polygon {
    /// Clockwise on screen.
    pub outer: Ring,
    /// Anticlockwise.
    pub holes: Vec<Ring>,
}

impl Polygon {
    /// `cells` are joined by their sides, and `contains` is true of them and of no cell beside them.
    pub(crate) fn around(
        cells: impl Iterator<Item = Cell>,
        storeys: &Storeys,
        contains: impl Fn(Cell) -> bool,
    ) -> Self {
        let mut tops = Vec::from_iter(cells.filter(|&cell| !contains(storeys.step(cell, 3))));
        tops.sort_by_key(|&cell| storeys.plan_cell(cell));
        let mut passed = HashSet::new();
        let mut rings = Vec::new();
        for top in cancel::checked(tops) {
            if !passed.contains(&top) {
                rings.push(trace(top, storeys, &contains, |cell| _ = passed.insert(cell)));
            }
        }
        let mut rings = rings.into_iter();
        Self { outer: rings.next().unwrap_or_default(), holes: rings.collect() }
    }

    /// The same with fewer corners. No corner that goes is more than `tolerance` cells from the new line, and no two
    /// lines come to cross (Douglas and Peucker, 1973; Saalfeld, 1999).
    #[must_use]
    pub fn simplified(&self, tolerance: f32) -> Self {
        let all =
            self.holes.iter().chain([&self.outer]).flatten().map(|corner| corner.map(i64::from));
        let simplifier =
            Simplifier { corners: RTree::bulk_load(all.collect()), tolerance: tolerance.into() };
        Self {
            outer: simplifier.ring(&self.outer),
            holes: cancel::checked(&self.holes).map(|hole| simplifier.ring(hole)).collect(),
        }
    }
}

impl BitGrid {
    /// One for each group of cells that are joined by their sides, in the order of their first cells.
    pub fn polygons(&self) -> Vec<Polygon> {
        let parts = Runs::side_components(self);
        let mut runs = vec![Vec::new(); parts.count()];
        parts.runs().for_each(|(run, part)| runs[part].push(run));
        let storeys = Storeys::one(self.size());
        let outline = |runs: Vec<super::Run>| {
            Polygon::around(runs.into_iter().flat_map(|run| run.cells()), &storeys, |cell| {
                self.get(cell)
            })
        };
        runs.into_iter().map(outline).collect()
    }
}

/// Follows the border from the top side of a cell, and tells `pass_top` of each cell whose top side is on it.
pub(crate) fn trace(
    start: Cell,
    storeys: &Storeys,
    contains: impl Fn(Cell) -> bool,
    mut pass_top: impl FnMut(Cell),
) -> Ring {
    let step = |cell: Cell, heading: usize| {
        Some(storeys.step(cell, heading % 4)).filter(|&next| contains(next))
    };
    let mut corners = Vec::new();
    let (mut cell, mut heading) = (start, 0);
    while corners.is_empty() || (cell, heading) != (start, 0) {
        if heading == 0 {
            pass_top(cell);
        }
        let (dx, dy) = CORNERS[heading];
        let corner = storeys.plan_cell(cell).offset(dx, dy);
        // Turning right first keeps cells that only touch at a corner apart.
        (cell, heading) = match step(cell, heading).map(|ahead| (ahead, step(ahead, heading + 3))) {
            None => (cell, (heading + 1) % 4),
            Some((_, Some(left))) => (left, (heading + 3) % 4),
            Some((ahead, None)) => {
                cell = ahead;
                continue;
            }
        };
        corners.push(corner.into());
    }
    corners.rotate_right(1);
    corners
}

type Corner = [i64; 2];

struct Simplifier {
    /// Those of every ring.
    corners: RTree<Corner>,
    tolerance: f64,
}

impl Simplifier {
    fn ring(&self, ring: &Ring) -> Ring {
        let line =
            Vec::from_iter(ring.iter().chain(ring.first()).map(|corner| corner.map(i64::from)));
        let mut kept = Vec::new();
        // A line that is split twice keeps an area.
        let mut stretches = vec![(0, ring.len(), 0)];
        while let Some((first, last, depth)) = stretches.pop() {
            let stray = |&place: &usize| squared_to_line(line[place], [line[first], line[last]]);
            let furthest = (first + 1..last).max_by(|a, b| stray(a).total_cmp(&stray(b)));
            let must_stay = |place: &usize| {
                depth < 2
                    || stray(place) > self.tolerance * self.tolerance
                    || self.sweeps_a_corner(&line[first..=last])
            };
            match furthest.filter(must_stay) {
                Some(place) => {
                    stretches.extend([(place, last, depth + 1), (first, place, depth + 1)])
                }
                None => kept.extend(ring.get(first)),
            }
        }
        kept
    }

    /// Whether another corner lies between a stretch and the straight line that would replace it.
    fn sweeps_a_corner(&self, stretch: &[Corner]) -> bool {
        let ends = [stretch[0], stretch[stretch.len() - 1]];
        let near = self.corners.locate_in_envelope(AABB::from_points(stretch));
        near.filter(|corner| !ends.contains(corner)).any(|&corner| {
            match stretch.contains(&corner) {
                // Two rings can touch at a corner.
                true => self.corners.locate_all_at_point(corner).count() > 1,
                false => squared_to_line(corner, ends) == 0.0 || encloses(stretch, corner),
            }
        })
    }
}

fn turn([from, to]: [Corner; 2], point: Corner) -> i64 {
    (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0])
}

fn squared_to_line(point: Corner, [from, to]: [Corner; 2]) -> f64 {
    let squared = |a: Corner, b: Corner| (a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2);
    let [to_first, to_last, length] = [squared(point, from), squared(point, to), squared(from, to)];
    match (to_first - to_last).abs() >= length {
        true => to_first.min(to_last) as f64,
        false => turn([from, to], point).pow(2) as f64 / length as f64,
    }
}

fn encloses(ring: &[Corner], point: Corner) -> bool {
    let sides = ring.iter().zip(ring.iter().cycle().skip(1));
    let crossed = sides.filter(|&(&from, &to)| {
        (from[1] > point[1]) != (to[1] > point[1])
            && (turn([from, to], point) > 0) == (to[1] > from[1])
    });
    crossed.count() % 2 == 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;
    use proptest::prelude::*;

    fn rings(polygon: &Polygon) -> Vec<Vec<Corner>> {
        let all = polygon.holes.iter().chain([&polygon.outer]);
        all.map(|ring| ring.iter().map(|corner| corner.map(|at| 2 * i64::from(at))).collect())
            .collect()
    }

    fn sides(polygon: &Polygon) -> Vec<[Corner; 2]> {
        let of_ring = |ring: Vec<Corner>| {
            (0..ring.len()).map(move |at| [ring[at], ring[(at + 1) % ring.len()]])
        };
        rings(polygon).into_iter().flat_map(of_ring).collect()
    }

    proptest! {
        #![proptest_config(cases(120))]

        #[test]
        fn polygons_hold_exactly_their_cells(free in random_level(30, 24)) {
            let all = Vec::from_iter(free.polygons().iter().map(rings));
            let groups = flood_fill(&free, share_side);
            for at in free.size().cells() {
                let centre = [at.x, at.y].map(|whole| 2 * i64::from(whole) + 1);
                let holder = all.iter().position(|rings| rings.iter().filter(|ring| encloses(ring, centre)).count() % 2 == 1);
                prop_assert_eq!(holder.map_or(0, |place| place as u32 + 1), groups[at]);
            }
        }

        #[test]
        fn simplified_lines_stay_near_and_never_cross(free in random_level(30, 24), tolerance in 0.0_f32..4.0) {
            for polygon in free.polygons() {
                let simple = polygon.simplified(tolerance);
                let lines = sides(&simple);
                for corner in rings(&polygon).concat() {
                    prop_assert!(lines.iter().any(|&line| squared_to_line(corner, line).sqrt() <= 2.001 * f64::from(tolerance)));
                }
                let parts = |line: [Corner; 2], [a, b]: [Corner; 2]| turn(line, a) * turn(line, b) < 0;
                prop_assert!(!lines.iter().any(|&a| lines.iter().any(|&b| parts(a, b) && parts(b, a))));
                prop_assert!(rings(&simple).iter().all(|ring| ring.len() >= 3));
            }
        }
    }

    #[test]
    fn a_staircase_becomes_one_line() {
        let triangle = &grid(20, 20, |x, y| x <= y).polygons()[0];
        assert_eq!(triangle.outer.len(), 42);
        assert!(triangle.simplified(1.0).outer.len() <= 4);
    }
}
