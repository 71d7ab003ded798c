//! Straight lines against the geometry of a swept unit.

use super::*;
use crate::route::any_angle::is_clear;

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn a_line_is_clear_exactly_if_the_swept_unit_is(free in random_level(70, 24), unit in units(), picks: [Index; 8]) {
        let twin = Twin::new(Terrain::from_walkable(free), RouteOptions { unit, ..RouteOptions::default() }, None);
        let map = RouteMap::new(&twin.terrain, &twin.options).unwrap();
        for (number, &from) in (0..).zip(&pick(&twin.free, &picks)) {
            let near = [(3, 1), (-2, 2), (0, 5), (6, 0), (4, -3), (-1, -7), (9, number), (-25, 2)].map(|(dx, dy)| from.offset(dx, dy));
            for to in near.into_iter().filter(|&to| twin.free.get(to) && !map.passes_tight_gap([from, to])) {
                if map.stands_off_centre(from) || map.stands_off_centre(to) {
                    prop_assert!(!is_clear(&map, from, to));
                    continue;
                }
                prop_assert_eq!(is_clear(&map, from, to), twin.is_swept_clear(from, to), "{} to {}", from, to);
            }
        }
    }

    #[test]
    fn a_disc_in_a_tight_gap_stands_clear_and_barely_grazes_between(free in random_level(24, 16), sixteenths in 9..40_u8, picks: [Index; 6]) {
        let radius = f64::from(sixteenths) / 16.0;
        let options = RouteOptions { unit: Unit::disc(radius as f32).unwrap(), ..RouteOptions::default() };
        let twin = Twin::new(Terrain::from_walkable(free.clone()), options, None);
        let map = twin.map();
        let room = |[x, y]: [f64; 2]| {
            let near = (-4..=4).flat_map(|dy| (-4..=4).map(move |dx| cell(x as i32 + dx, y as i32 + dy)));
            let gap = |at: f64, first: i32| ((at - f64::from(first) - 0.5).abs() - 0.5).max(0.0);
            near.filter(|&wall| !free.get(wall)).map(|wall| gap(x, wall.x).hypot(gap(y, wall.y))).fold(4.0, f64::min)
        };
        for (ends, method) in pick(&twin.free, &picks).windows(2).zip([Method::Jps, Method::AnyAngle].into_iter().cycle()) {
            let mut line = Vec::new();
            map.each_waypoint(&route(&map, ends[0], &ends[1..], &by(method)).1, &twin.terrain, |point| line.push(point.at));
            prop_assert!(line.iter().all(|&at| room(at) >= radius));
            for (leg, share) in line.windows(2).flat_map(|leg| (0..50).map(move |part| (leg, f64::from(part) / 50.0))) {
                let at = [0, 1].map(|axis| leg[0][axis] + share * (leg[1][axis] - leg[0][axis]));
                prop_assert!(room(at) >= radius - 0.25, "{:?} has {}", at, room(at));
            }
        }
    }

    #[test]
    fn with_costs_a_path_costs_what_its_lines_cross_and_no_more_than_on_the_grid(twin in cases_up_to(40, 30), picks: [Index; 4]) {
        let map = twin.map();
        let costs = twin.layer.as_ref().map(|layer| CostLayer::new(layer, 1.0).unwrap());
        let options = by(Method::AnyAngle).with_costs(costs);
        let weight = |cell: Cell| f64::from(twin.terrain.cost(cell) + twin.layer.as_ref().map_or(0.0, |layer| layer[cell]));
        for ends in pick(&twin.free, &picks).windows(2).filter(|_| map.method_for(&options, 1).is_ok()) {
            let (outcome, path) = route(&map, ends[0], &ends[1..], &options);
            let on_grid = twin.costs_from(ends[0])[ends[1]];
            prop_assert_eq!(outcome == Outcome::Found, on_grid.is_finite());
            let mut cost = 0.0;
            for (point, line) in path.points().windows(2).enumerate() {
                let [from, to] = [line[0], line[1]];
                if path.links().iter().any(|step| step.point == point) {
                    cost += twin.link(from, to).unwrap();
                    continue;
                }
                prop_assert!(map.passes_tight_gap([from, to]) || twin.is_swept_clear(from, to));
                // Every border of a cell falls between two of so many equal parts.
                let parts = 2 * (to.x - from.x).abs().max(1) * (to.y - from.y).abs().max(1);
                let at = |part: i32, from: i32, to: i32| (f64::from(from) + 0.5 + f64::from(to - from) * (f64::from(part) + 0.5) / f64::from(parts)) as i32;
                let sum: f64 = (0..parts).map(|part| weight(cell(at(part, from.x, to.x), at(part, from.y, to.y)))).sum();
                cost += sum / f64::from(parts) * f64::from(from.distance(to) * twin.terrain.cell_size());
            }
            prop_assert!(is_near(path.cost(), cost) && cost <= on_grid * (1.0 + 1e-5) + 1e-3, "{} {cost} {on_grid}", path.cost());
        }
    }

    #[test]
    fn paths_are_clear_and_no_longer_than_on_the_grid(twin in cases_up_to(50, 40), picks: [Index; 4]) {
        let twin = Twin { layer: None, ..twin };
        let map = twin.map();
        let points = pick(&twin.free, &picks);
        for ends in points.windows(2).filter(|_| map.method_for(&by(Method::Jps), 1).is_ok()) {
            let (outcome, path) = route(&map, ends[0], &ends[1..], &by(Method::AnyAngle));
            let on_grid = twin.costs_from(ends[0])[ends[1]];
            let mut length = 0.0;
            prop_assert_eq!(outcome == Outcome::Found, on_grid.is_finite());
            for (point, line) in path.points().windows(2).enumerate() {
                length += if path.links().iter().any(|step| step.point == point) {
                    twin.link(line[0], line[1]).unwrap()
                } else {
                    prop_assert!(twin.free.get(line[1]));
                    prop_assert!(map.passes_tight_gap([line[0], line[1]]) || twin.is_swept_clear(line[0], line[1]));
                    f64::from(line[0].distance(line[1]) * twin.terrain.cell_size())
                };
            }
            prop_assert!(is_near(path.length(), length) && length <= on_grid + 1e-3);
            prop_assert!(outcome == Outcome::NoPath || [path.points()[0], *path.points().last().unwrap()] == ends);
        }
    }
}

#[test]
fn paths_are_near_the_shortest_chain_of_clear_lines() {
    let free = grid(40, 30, |x, y| (x + 3 * (y / 7)) % 11 > 3 || (y + x / 11) % 7 > 2);
    let map = map_of(&Terrain::from_walkable(free.clone()));
    let cells = Vec::from_iter(free.cells());
    let start = cells[0];
    let mut best = Layer::filled(free.size(), f32::INFINITY);
    best[start] = 0.0;
    let mut open = cells.clone();
    while let Some(place) = (0..open.len()).min_by_key(|&place| best[open[place]].to_bits()) {
        let from = open.swap_remove(place);
        for &to in open.iter().filter(|&&to| is_clear(&map, from, to)) {
            best[to] = best[to].min(best[from] + from.distance(to));
        }
    }
    let total = |method| {
        cells.iter().map(|&goal| route(&map, start, &[goal], &by(method)).1.length()).sum::<f64>()
    };
    let least: f64 = cells.iter().map(|&goal| f64::from(best[goal])).sum();
    let excess = [Method::AnyAngle, Method::Jps].map(|method| total(method) / least - 1.0);
    assert!(excess[0] < 0.015 && excess[1] > 0.04, "{excess:?}");
}

#[test]
fn a_path_round_danger_is_a_few_straight_lines() {
    let terrain = Terrain::new(Size::new(80, 50).unwrap());
    let danger = Layer::from_fn(terrain.size(), |at| u8::from(at.distance(cell(40, 22)) < 15.0));
    let options = by(Method::AnyAngle).with_costs(Some(CostLayer::new(&danger, 10.0).unwrap()));
    let map = map_of(&terrain);
    let [smooth, steps] = [options.clone(), options.with_method(Method::AStar)]
        .map(|options| route(&map, cell(2, 20), &[cell(77, 27)], &options).1);
    assert!(smooth.points().len() <= 7 && smooth.cost() < 0.97 * steps.cost(), "{smooth:?}");
    assert!(is_near(smooth.cost(), smooth.length()), "it keeps out of the danger");
}

#[test]
fn a_line_of_a_disc_is_followed_to_its_end_past_cells_that_it_does_not_fit_on() {
    let mut terrain = Terrain::new(Size::new(30, 20).unwrap());
    terrain.set_tile(cell(14, 9), Tile::BUILDING).unwrap();
    let map = RouteMap::new(&terrain, &RouteOptions::default().with_unit(Unit::disc(0.6).unwrap()))
        .unwrap();
    let mut crossed_unfit = 0;
    for (from, to) in (1..19).flat_map(|from| (1..19).map(move |to| (from, to))) {
        let path = route(&map, cell(2, from), &[cell(27, to)], &by(Method::AnyAngle)).1;
        for point in 0..path.points().len() - 1 {
            let mut cells = Vec::new();
            map.each_cell_after(&path, point, |cell| cells.push(cell));
            assert_eq!(cells.last(), Some(&path.points()[point + 1]));
            crossed_unfit += cells.iter().filter(|&&cell| !map.free_cells().get(cell)).count();
        }
    }
    assert!(crossed_unfit > 0);
}
