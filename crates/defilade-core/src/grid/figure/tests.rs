use super::Point;
use crate::{
    BitGrid, Cell,
    testing::{cases, cell, flood_fill, grid, share_side},
};
use proptest::prelude::*;

const SIDE: usize = 12;

fn polygon(points: &[Point], centres_only: bool) -> BitGrid {
    let mut cells = grid(SIDE, SIDE, |_, _| false);
    cells.fill_polygon(points, centres_only);
    cells
}

fn stroke(points: &[Point], width: f64) -> BitGrid {
    let mut cells = grid(SIDE, SIDE, |_, _| false);
    cells.fill_stroke(points, width);
    cells
}

fn centre(cell: Cell) -> Point {
    [f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5]
}

fn edges(points: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    (0..points.len()).map(|i| (points[i], points[(i + 1) % points.len()]))
}

fn is_inside(points: &[Point], [x, y]: Point) -> bool {
    let is_left = |&(a, b): &(Point, Point)| {
        (a[1] <= y) != (b[1] <= y) && a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) <= x
    };
    edges(points).filter(is_left).count() % 2 == 1
}

/// Any overlap holds the cell's centre, or lies beside an edge that runs through the cell.
fn overlaps(points: &[Point], cell: Cell) -> bool {
    let low = [f64::from(cell.x), f64::from(cell.y)];
    let beside = edges(points).filter_map(|(a, b)| {
        let mut enter = 0.0_f64;
        let mut leave = 1.0_f64;
        for axis in 0..2 {
            let [s, t] =
                [1e-3, 1.0 - 1e-3].map(|at| (low[axis] + at - a[axis]) / (b[axis] - a[axis]));
            (enter, leave) = (enter.max(s.min(t)), leave.min(s.max(t)));
        }
        let on_edge = |t: f64| [0, 1].map(|axis| a[axis] + t * (b[axis] - a[axis]));
        (enter < leave).then(|| [0.013, 0.487, 0.991].map(|t| on_edge(enter + t * (leave - enter))))
    });
    let mut probes = beside.flatten().chain([centre(cell)]);
    probes.any(|[x, y]| [1e-7, -1e-7].iter().any(|d| is_inside(points, [x + d, y + d * 0.7183])))
}

fn distance(points: &[Point], [x, y]: Point) -> f64 {
    let to_segment = |(a, b): (Point, Point)| {
        let (dx, dy) = (b[0] - a[0], b[1] - a[1]);
        let t = ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy).max(1e-30);
        (a[0] + t.clamp(0.0, 1.0) * dx - x).hypot(a[1] + t.clamp(0.0, 1.0) * dy - y)
    };
    edges(points).take(points.len().max(2) - 1).map(to_segment).fold(f64::MAX, f64::min)
}

/// On grid lines, on centres and in between; some are off the grid.
fn points(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Point>> {
    prop::sample::select(vec![1, 2, 7]).prop_flat_map(move |parts: i32| {
        let at =
            move || (-3 * parts..15 * parts).prop_map(move |n| f64::from(n) / f64::from(parts));
        prop::collection::vec([at(), at()], count.clone())
    })
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn a_polygon_fills_the_cells_that_it_overlaps(points in points(0..8)) {
        let expected = grid(SIDE, SIDE, |x, y| overlaps(&points, cell(x, y)));
        prop_assert_eq!(polygon(&points, false), expected);
    }

    #[test]
    fn a_polygon_fills_the_centres_inside_it(points in points(1..8)) {
        let filled = polygon(&points, true);
        let outline = [&points[..], &points[..1]].concat();
        for cell in filled.size().cells().filter(|&cell| distance(&outline, centre(cell)) > 1e-9) {
            prop_assert_eq!(filled.get(cell), is_inside(&points, centre(cell)), "{}", cell);
        }
    }

    #[test]
    fn a_stroke_fills_the_centres_within_reach_and_only_cells_that_it_touches_besides(
        points in points(1..5),
        width in prop_oneof![Just(0.0), 0.0..7.0],
    ) {
        let filled = stroke(&points, width);
        for cell in filled.size().cells() {
            let distance = distance(&points, centre(cell));
            prop_assert!(filled.get(cell) || distance > width / 2.0 - 1e-9, "{}", cell);
            prop_assert!(!filled.get(cell) || distance < (width / 2.0).max(0.709) + 1e-9, "{}", cell);
        }
    }

    #[test]
    fn no_step_crosses_a_closed_stroke(points in points(3..7)) {
        let open = stroke(&[&points[..], &points[..1]].concat(), 0.0).inverted();
        let parts = flood_fill(&open, share_side);
        let is_enclosed = |cell: &Cell| is_inside(&points, centre(*cell));
        let (inside, outside): (Vec<_>, Vec<_>) = open.cells().partition(is_enclosed);
        prop_assert!(inside.iter().all(|&a| outside.iter().all(|&b| parts[a] != parts[b])));
    }

    #[test]
    fn any_numbers_leave_the_grid_well_formed(
        points in prop::collection::vec([prop::num::f64::ANY, prop::num::f64::ANY], 0..6),
        width in prop::num::f64::ANY,
    ) {
        for filled in [polygon(&points, false), polygon(&points, true), stroke(&points, width)] {
            prop_assert_eq!(filled.count() + filled.inverted().count(), SIDE * SIDE);
        }
    }
}

#[test]
fn touching_a_cell_does_not_fill_it() {
    let (low, high) = (2.0 - 1e-5, 3.0 + 1e-5);
    let square = polygon(&[[low, low], [high, low], [high, high], [low, high]], false);
    assert_eq!(Vec::from_iter(square.cells()), [cell(2, 2)]);
    let triangle = polygon(&[[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]], false);
    assert_eq!(Vec::from_iter(triangle.cells()), [cell(0, 0), cell(1, 0), cell(0, 1)]);
}

#[test]
fn a_stroke_of_no_width_is_one_cell_wide() {
    let cells = |points: &[Point]| Vec::from_iter(stroke(points, 0.0).cells());
    assert_eq!(cells(&[[3.0, 4.0]]), [cell(3, 4)]);
    assert_eq!(cells(&[[1.0, 2.0], [3.0, 2.0]]), [cell(1, 2), cell(2, 2)]);
    assert_eq!(cells(&[[0.0, 2.0], [2.0, 0.0]]), [cell(1, 0), cell(0, 1)]);
}

#[test]
fn far_points_are_clipped() {
    let far = 1e300;
    let half = polygon(&[[-far, -far], [4.0, -far], [4.0, far], [-far, far]], false);
    assert_eq!(half, grid(SIDE, SIDE, |x, _| x < 4));
    assert_eq!(
        stroke(&[[-far, 5.5], [far, 5.5]], 2.5),
        grid(SIDE, SIDE, |_, y| (4..7).contains(&y))
    );
    assert_eq!(stroke(&[[0.0, 0.0], [far, far]], 0.0), grid(SIDE, SIDE, |x, y| x == y));
}
