//! The promises of a roadmap, against floods and lines that are walked cell by cell.

use super::*;
use crate::{testing::*, *};
use proptest::prelude::*;

fn map_of(terrain: &Terrain, unit: Unit) -> RouteMap {
    RouteMap::new(terrain, &RouteOptions { unit, ..RouteOptions::default() }).unwrap()
}

fn plain(free: BitGrid) -> RouteMap {
    map_of(&Terrain::from_walkable(free), Unit::default())
}

fn build(map: &RouteMap) -> Roadmap {
    Roadmap::new(map, &RoadmapInputs::default(), &RoadmapOptions::default()).unwrap()
}

/// The line touches no square that the unit does not fit on.
fn touches_nothing(free: &BitGrid, a: Cell, b: Cell) -> bool {
    let (dx, dy) = (b.x - a.x, b.y - a.y);
    let is_touched =
        |at: Cell| 2 * ((at.x - a.x) * dy - (at.y - a.y) * dx).abs() <= dx.abs() + dy.abs();
    Rect::between(a, b).cells().all(|at| free.get(at) || !is_touched(at))
}

/// The sweep of a larger unit is held to its own twin in the tests of routes.
fn is_walkable(map: &RouteMap, a: Cell, b: Cell) -> bool {
    touches_nothing(map.free_cells(), a, b) && (a.distance_squared(b) <= 2 || map.is_clear(a, b))
}

fn lengths_from(roadmap: &Roadmap, first: usize) -> Vec<f32> {
    let mut lengths = vec![f32::INFINITY; roadmap.nodes().len()];
    let mut queue = std::collections::VecDeque::from([(first, 0.0)]);
    while let Some((node, length)) = queue.pop_front() {
        if length < lengths[node] {
            lengths[node] = length;
            let step =
                |next: usize| roadmap.nodes()[node].cell.distance(roadmap.nodes()[next].cell);
            queue.extend(roadmap.neighbours(node).map(|next| (next, length + step(next))));
        }
    }
    lengths
}

fn assert_promises(roadmap: &Roadmap, map: &RouteMap, stretch: f32) {
    let free = map.free_cells();
    let nodes = Vec::from_iter(roadmap.nodes().iter().map(|node| node.cell));
    let is_near = |a: Cell, b: Cell| a.distance_squared(b) <= 900;
    assert!(nodes.iter().all(|&node| free.get(node)));
    assert!(
        free.cells()
            .all(|at| nodes.iter().any(|&node| is_near(node, at) && is_walkable(map, node, at)))
    );
    assert!(roadmap.edges().all(|[a, b]| is_walkable(map, nodes[a], nodes[b])));
    let parts = flood_fill(free, share_side);
    assert_eq!(roadmap.component_count() as u32, parts.min_max().1);
    assert_eq!(roadmap.coverage(map), Ok(1.0));
    for (first, &a) in nodes.iter().enumerate().step_by(nodes.len() / 12 + 1) {
        for (&b, length) in nodes.iter().zip(lengths_from(roadmap, first)) {
            assert_eq!(length.is_finite(), parts[a] == parts[b]);
            assert!(
                !(is_near(a, b) && is_walkable(map, a, b))
                    || length <= stretch * a.distance(b) + 0.01,
                "{a} to {b}"
            );
        }
    }
}

fn any_unit() -> impl Strategy<Value = Unit> {
    let discs = [0.0, 0.0, 0.0, 0.4, 0.6, 1.5].map(|radius| Unit::disc(radius).unwrap());
    prop::sample::select([&discs[..], &[Unit::square(2).unwrap()]].concat())
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn it_covers_connects_and_routes(free in random_level(90, 50), unit in any_unit(), (spacing, stretch, seed) in (2..=24_u32, 1.0..2.0_f32, 0..9_u64), picks: [prop::sample::Index; 6]) {
        let map = map_of(&Terrain::from_walkable(free), unit);
        let cells = Vec::from_iter(map.free_cells().cells());
        prop_assume!(!cells.is_empty());
        let picks = picks.map(|pick| *pick.get(&cells));
        let options = RoadmapOptions { spacing, stretch, seed, pins: picks[..2].to_vec(), ..RoadmapOptions::default() };
        let roadmap = Roadmap::new(&map, &RoadmapInputs::default(), &options).unwrap();
        assert_promises(&roadmap, &map, stretch);
        prop_assert!(options.pins.iter().all(|&pin| roadmap.nodes().iter().any(|node| node.cell == pin)));
        let lengths = distances(map.free_cells(), picks[2]);
        let mut path = Path::new();
        let zeros = CostLayer::new(&Layer::filled(map.size(), 0.0_f32), 1.0).unwrap();
        for (goal, costs) in picks.into_iter().flat_map(|goal| [(goal, None), (goal, Some(&zeros))]) {
            let outcome = RoadmapFinder::new().find_with(&roadmap, &map, [picks[2], goal], costs, &mut path).unwrap();
            prop_assert_eq!(outcome == Outcome::Found, lengths[goal].is_some());
            if let [first, .., last] = *path.points() {
                prop_assert_eq!([first, last], [picks[2], goal]);
                // A straight stretch of the grid's own steps is walkable by definition.
                let is_steps = |a: Cell, b: Cell| a.x == b.x || a.y == b.y || (a.x - b.x).abs() == (a.y - b.y).abs();
                let is_sound = |a, b| map.is_clear(a, b) || (is_steps(a, b) && touches_nothing(map.free_cells(), a, b));
                prop_assert!(path.points().windows(2).all(|ends| is_sound(ends[0], ends[1])));
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn a_repair_keeps_every_promise_and_leaves_the_far_end_alone(
        pattern in random_level(40, 24),
        unit in any_unit(),
        edits in prop::collection::vec((0..150, 0..24, 0..9, 0..24, any::<bool>()), 4),
    ) {
        let (width, height) = (pattern.size().width() as i32, pattern.size().height() as i32);
        let mut terrain = Terrain::from_walkable(grid(400, 24, |x, y| x > 390 || pattern.get(cell(x % width, y % height))));
        let mut map = map_of(&terrain, unit);
        let mut roadmap = build(&map);
        let far = |roadmap: &Roadmap| {
            let edges = roadmap.edges().map(|ends| ends.map(|node| roadmap.nodes()[node].cell));
            std::collections::BTreeSet::from_iter(edges.map(|[a, b]| [a.min(b), a.max(b)]).filter(|ends| ends.iter().all(|end| end.x > 360)))
        };
        let before = far(&roadmap);
        for (x, y, wide, other_y, is_free) in edits {
            let corners = [cell(x, y), cell(x + wide, other_y)];
            for at in Rect::between(corners[0], corners[1]).cells() {
                terrain.set_tile(at, if is_free { Tile::GROUND } else { Tile::BUILDING }).unwrap();
            }
            map.update(&terrain, corners).unwrap();
            // Sometimes several edits are taken in at once.
            if wide % 2 == 0 {
                roadmap.update(&map, &RoadmapInputs::default()).unwrap();
            }
        }
        roadmap.update(&map, &RoadmapInputs::default()).unwrap();
        assert_promises(&roadmap, &map, 1.2);
        prop_assert_eq!(far(&roadmap), before);
    }

    #[test]
    fn the_classic_recipe_takes_each_step_as_told(free in random_level(40, 30), seed: u64) {
        let map = plain(free.clone());
        prop_assume!(free.count() > 0);
        let recipe = ClassicOptions { nodes: 25, extra_nodes: 5, join_range: 15.0, min_spacing: 3.0, seed, ..ClassicOptions::default() };
        let [whole, pruned] = [usize::MAX, 3].map(|max_edges| Roadmap::classic(&map, &RoadmapInputs::default(), &ClassicOptions { max_edges, ..recipe.clone() }).unwrap());
        let nodes = Vec::from_iter(whole.nodes().iter().map(|node| node.cell));
        prop_assert!(nodes.len() <= 30 && pruned.nodes() == whole.nodes());
        for (a, b) in (0..nodes.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let length = nodes[a].distance(nodes[b]);
            let [had, has] = [&whole, &pruned].map(|roadmap| roadmap.neighbours(a).any(|next| next == b));
            prop_assert!(length >= 3.0 && had == (length <= 15.0 && touches_nothing(&free, nodes[a], nodes[b])));
            let fewest = pruned.neighbours(a).len().min(pruned.neighbours(b).len());
            prop_assert!((has && had && fewest <= 3) || (!has && (!had || fewest >= 3)));
        }
        let covered = free.cells().filter(|&at| nodes.iter().any(|&node| touches_nothing(&free, node, at))).count();
        prop_assert_eq!(whole.coverage(&map), Ok(covered as f64 / free.count() as f64));
    }
}

#[test]
fn nodes_go_to_chokes_and_low_cover_and_carry_their_facts() {
    let mut terrain = Terrain::from_walkable(grid(90, 41, |x, y| x != 45 || (19..22).contains(&y)));
    (18..23).for_each(|y| terrain.set_tile(cell(15, y), Tile::LOW_WALL).unwrap());
    let map = map_of(&terrain, Unit::default());
    let sight = Sight::new(&terrain, &SightOptions::default()).unwrap();
    let analysis = Analysis::new(&terrain, &AnalysisOptions::default()).unwrap();
    let inputs = RoadmapInputs {
        clearance: Some(analysis.clearance()),
        partition: Some(analysis.partition()),
        exposure: Some(analysis.exposure()),
        sight: Some(&sight),
        cover_spots: &sight.cover_spots(&CoverOptions::default()).unwrap(),
    };
    let roadmap = Roadmap::new(&map, &inputs, &RoadmapOptions::default()).unwrap();
    let door = roadmap.nodes().iter().find(|node| node.cell == cell(45, 20)).unwrap();
    assert_eq!(
        (door.clearance, door.exposure),
        (Some(2.0), Some(analysis.exposure().counts()[door.cell]))
    );
    assert_eq!(door.region, analysis.partition().region_at(door.cell));

    let mut path = Path::new();
    let is_low = |node: &Node| node.cover.unwrap().towards(Direction::West) == Cover::Low;
    assert_eq!(
        RoadmapFinder::new().nearest(&roadmap, &map, cell(80, 2), is_low, &mut path),
        Ok(Outcome::Found)
    );
    assert_eq!(path.points().last().unwrap().x, 16);
    assert_eq!(
        RoadmapFinder::new().nearest(&roadmap, &map, cell(80, 2), |_| false, &mut path),
        Ok(Outcome::NoPath)
    );
}

#[test]
fn it_keeps_its_promises_through_10_000_repairs() {
    let mut terrain = Terrain::new(Size::new(72, 30).unwrap());
    let mut below = dice();
    let mut map = map_of(&terrain, Unit::default());
    let mut roadmap = build(&map);
    for number in 1..=10_000 {
        let first = cell(below(66), below(24));
        let corners = [first, first.offset(below(7), below(7))];
        let tile = if below(4) == 0 { Tile::BUILDING } else { Tile::GROUND };
        Rect::between(first, corners[1]).cells().for_each(|at| terrain.set_tile(at, tile).unwrap());
        map.update(&terrain, corners).unwrap();
        roadmap.update(&map, &RoadmapInputs::default()).unwrap();
        if number % 200 == 0 {
            assert_promises(&roadmap, &map, 1.2);
        }
    }
}

#[test]
fn a_repair_that_ran_out_of_nodes_is_finished_by_a_later_one() {
    let mut terrain = Terrain::from_walkable(grid(400, 3, |x, _| x < 20));
    let mut map = map_of(&terrain, Unit::default());
    let options = RoadmapOptions { max_nodes: 8, ..RoadmapOptions::default() };
    let mut roadmap = Roadmap::new(&map, &RoadmapInputs::default(), &options).unwrap();
    for (columns, tile, is_repaired) in
        [(20..400, Tile::GROUND, false), (40..400, Tile::BUILDING, true)]
    {
        let corners = [cell(columns.start, 0), cell(399, 2)];
        Rect::between(corners[0], corners[1])
            .cells()
            .for_each(|at| terrain.set_tile(at, tile).unwrap());
        map.update(&terrain, corners).unwrap();
        assert_eq!(roadmap.update(&map, &RoadmapInputs::default()).is_ok(), is_repaired);
        assert_eq!(roadmap.coverage(&map).is_ok(), is_repaired);
    }
    assert_promises(&roadmap, &map, 1.2);
}

#[test]
fn a_path_goes_round_a_costly_patch() {
    let map = plain(grid(120, 90, |_, _| true));
    let danger =
        Layer::from_fn(
            map.size(),
            |at| if at.distance(cell(60, 45)) < 15.0 { 20.0_f32 } else { 0.0 },
        );
    let costs = CostLayer::new(&danger, 1.0).unwrap();
    let mut path = Path::new();
    let outcome = RoadmapFinder::new().find_with(
        &build(&map),
        &map,
        [cell(0, 45), cell(119, 45)],
        Some(&costs),
        &mut path,
    );
    assert_eq!(outcome, Ok(Outcome::Found));
    assert!(
        path.length() > 122.0 && (path.length() - 0.01..170.0).contains(&path.cost()),
        "{path:?}"
    );
}

#[test]
fn bad_input_gives_the_figure_reached() {
    let mut terrain = Terrain::from_walkable(grid(200, 9, |x, _| x != 100));
    let fault = |unit, options: RoadmapOptions| {
        Roadmap::new(&map_of(&terrain, unit), &RoadmapInputs::default(), &options)
            .unwrap_err()
            .to_string()
    };
    let point = Unit::default();
    let usual = RoadmapOptions::default;
    assert!(fault(Unit::disc(9.0).unwrap(), usual()).contains("radius of about 4.5 m"));
    let pins = vec![cell(0, 4)];
    assert!(
        fault(point, RoadmapOptions { max_nodes: 1, pins, ..usual() }).contains("they cover 15.1%")
    );
    assert!(
        fault(point, RoadmapOptions { pins: vec![cell(100, 4)], ..usual() })
            .contains("cannot pin a node on 100,4")
    );
    assert!(fault(point, RoadmapOptions { stretch: 0.5, ..usual() }).contains("stretch"));

    let mut map = map_of(&terrain, point);
    let crowded = ClassicOptions { nodes: 2000, min_spacing: 500.0, ..ClassicOptions::default() };
    assert_eq!(
        Roadmap::classic(&map, &RoadmapInputs::default(), &crowded).unwrap().nodes().len(),
        1
    );
    let roadmap = build(&map);
    terrain.set_tile(cell(5, 5), Tile::BUILDING).unwrap();
    map.update(&terrain, [cell(5, 5); 2]).unwrap();
    let stale = RoadmapFinder::new().find(&roadmap, &map, cell(0, 0), cell(1, 1), &mut Path::new());
    assert!(matches!(stale, Err(Error::Stale { .. })));
}

#[test]
fn a_path_goes_round_costly_ground_and_pays_for_what_it_crosses() {
    let mut terrain = crate::Terrain::from_walkable(grid(200, 100, |_, _| true));
    for mire in Rect::between(cell(90, 0), cell(109, 59)).cells() {
        terrain.set_tile(mire, crate::Tile { cost: 50.0, ..crate::Tile::GROUND }).unwrap();
    }
    let map = RouteMap::new(&terrain, &Default::default()).unwrap();
    let roadmap = Roadmap::new(&map, &Default::default(), &Default::default()).unwrap();
    let mut path = crate::Path::new();
    for [start, goal] in
        [[cell(5, 30), cell(195, 30)], [cell(80, 30), cell(120, 30)], [cell(95, 9), cell(100, 9)]]
    {
        let _ = RoadmapFinder::new().find(&roadmap, &map, start, goal, &mut path).unwrap();
        let cheapest = crate::PathFinder::new().distance(&map, start, goal).unwrap().unwrap();
        assert!((0.9..1.2).contains(&(path.cost() / cheapest)), "{} for {cheapest}", path.cost());
    }
}
