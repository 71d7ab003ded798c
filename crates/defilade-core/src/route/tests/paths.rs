//! Every method against Dijkstra's search.

use super::*;

const OPTIMAL: [Method; 4] = [Method::Auto, Method::AStar, Method::Jps, Method::Index];

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn each_method_is_optimal_or_refuses(twin in cases_up_to(80, 70), picks: [Index; 12]) {
        let mut map = twin.map();
        let points = pick(&twin.free, &picks);
        prop_assert_eq!(map.free_cells(), &twin.free);
        // One finder for all, so that a query would show any state left by the one before.
        let mut finder = PathFinder::new();
        let mut path = Path::new();
        let sets = instruction_sets();
        for &start in points.iter().take(2) {
            let costs = twin.costs_from(start);
            for (number, goals) in points.chunks(1).chain([&points[2..5], &points[2..]]).enumerate() {
                map.simd = sets[number % sets.len()];
                let best = goals.iter().map(|&goal| costs[goal]).fold(f64::INFINITY, f64::min);
                for method in OPTIMAL.into_iter().chain([Method::Tiles]) {
                    let options = PathOptions { costs: twin.costs(), ..by(method) };
                    match finder.find_with(&map, start, goals, &options, &mut path) {
                        Err(Error::Unsupported { .. }) => prop_assert!(!matches!(method, Method::Auto | Method::AStar)),
                        Ok(Outcome::NoPath) => prop_assert!(best.is_infinite() && path.points().is_empty()),
                        outcome => {
                            prop_assert_eq!(outcome, Ok(Outcome::Found));
                            twin.check(&path, start);
                            prop_assert!(goals.contains(path.points().last().unwrap()));
                            prop_assert!(is_near(path.cost(), best), "{:?}: {} for {}", method, path.cost(), best);
                            prop_assert_eq!(map.first_break(&path, 0), None);
                        }
                    }
                }
                prop_assert_eq!(map.connects(start, goals[0]), costs[goals[0]].is_finite());
            }
        }
    }

    #[test]
    fn a_limit_and_the_closest_cell_follow_their_definitions(
        twin in cases_up_to(50, 40), picks: [Index; 3], goal_count in 1..3_usize, closest: bool,
        max_cost in prop::sample::select(vec![f32::INFINITY, f32::INFINITY, 0.0, 6.03, 21.07]),
    ) {
        let map = twin.map();
        let size = twin.free.size();
        let Some(&start) = pick(&twin.free, &picks).first() else { return Ok(()) };
        let anywhere = if closest { BitGrid::filled(size, true) } else { twin.free.clone() };
        let goals = pick(&anywhere, &picks[1..=goal_count]);
        let costs = twin.costs_from(start);
        let away = |cell: Cell| goals.iter().map(|goal| goal.distance_squared(cell)).min().unwrap();
        let within = size.cells().filter(|&cell| costs[cell].is_finite() && costs[cell] <= max_cost.into());
        let best = within.min_by_key(|&cell| (away(cell), costs[cell].to_bits())).unwrap();
        for method in OPTIMAL {
            let options = PathOptions { method, costs: twin.costs(), max_cost, closest };
            if map.method_for(&options, 1).is_ok() {
                let (outcome, path) = route(&map, start, &goals, &options);
                let fallback = if closest { Outcome::Closest } else { Outcome::NoPath };
                prop_assert_eq!(outcome, if away(best) == 0 { Outcome::Found } else { fallback });
                if let Some(&end) = path.points().last() {
                    twin.check(&path, start);
                    prop_assert!(away(end) == away(best) && is_near(path.cost(), costs[best]), "{:?}", method);
                }
            }
        }
    }

    #[test]
    fn a_search_in_slices_gives_the_same_path(twin in cases_up_to(40, 40), picks: [Index; 2], slice in 1..30_usize) {
        let map = twin.map();
        let ends = pick(&twin.free, &picks);
        let [start, goal] = ends[..] else { return Ok(()) };
        let options = PathOptions { costs: twin.costs(), ..by(Method::AStar) };
        let mut search = Search::new();
        let mut path = Path::new();
        let mut slices = 1;
        search.begin(&map, start, &[goal], &options).unwrap();
        let outcome = loop {
            match search.advance(&map, slice, &mut path).unwrap() {
                Some(outcome) => break outcome,
                None => slices += 1,
            }
        };
        prop_assert!(slices * slice >= path.points().len());
        prop_assert_eq!((outcome, path), route(&map, start, &[goal], &options));
    }
}

proptest! {
    #![proptest_config(cases(40))]

    /// Large enough for subgoals below the transit table, and for a corridor that leaves tiles out.
    #[test]
    fn large_levels_agree_with_dijkstra(free in random_level(330, 200), picks: [Index; 24]) {
        let twin = Twin::new(Terrain::from_walkable(free), RouteOptions::default(), None);
        let map = twin.map();
        let points = pick(&twin.free, &picks);
        let Some(&start) = points.first() else { return Ok(()) };
        let costs = twin.costs_from(start);
        let table = map.distance_table(&points[..2], &points).unwrap();
        let mut finder = PathFinder::new();
        for (&goal, &listed) in points.iter().zip(&table) {
            let distance = finder.distance(&map, start, goal).unwrap().unwrap_or(f64::INFINITY);
            prop_assert!(is_near(distance, costs[goal]) && listed == distance as f32);
            for method in [Method::Jps, Method::Index, Method::Tiles] {
                let (outcome, path) = route(&map, start, &[goal], &by(method));
                prop_assert_eq!(outcome == Outcome::Found, distance.is_finite());
                if outcome == Outcome::Found {
                    twin.check(&path, start);
                    prop_assert_eq!(path.points().last(), Some(&goal));
                    prop_assert!(path.length() == distance || method == Method::Tiles);
                }
            }
        }
    }

    #[test]
    fn many_links_leave_the_fast_methods_optimal(
        free in random_level(260, 160), picks: [Index; 16], all_lead_back: bool,
        hops in prop::collection::vec((any::<Index>(), -9..9_i32, -9..9_i32, 0.0..16.0_f32, any::<bool>()), 1..200),
    ) {
        let size = free.size();
        let links = hops.into_iter().filter_map(|(place, dx, dy, cost, is_two_way)| {
            let from = size.cell(place.index(size.cell_count()));
            let link = Link { is_two_way: is_two_way || all_lead_back, ..Link::one_way(from, from.offset(dx, dy), cost) };
            size.contains(link.to).then_some(link)
        });
        let twin = Twin::new(Terrain::from_walkable(free.clone()), RouteOptions::default().with_links(links.collect()), None);
        let mut map = twin.map();
        let stored = RouteIndex::from_parts(free, map.storeys(), &map.index().unwrap().to_parts()).unwrap();
        prop_assert!(stored == *map.index().unwrap());
        map.set_index(stored).unwrap();
        map.prefer_index();
        let points = pick(&twin.free, &picks);
        let Some(&start) = points.first() else { return Ok(()) };
        let costs = twin.costs_from(start);
        let mut finder = PathFinder::new();
        let mut field = Field::new();
        finder.distances_from(&map, &[start], &FieldOptions::default(), &mut field).unwrap();
        prop_assert!(size.cells().all(|cell| (field.cost(cell).map_or(f64::INFINITY, f64::from) - costs[cell]).abs().max(0.0) < 0.01));
        for &goal in &points {
            let distance = finder.distance(&map, start, goal).unwrap().unwrap_or(f64::INFINITY);
            prop_assert!(distance == costs[goal] || (distance - costs[goal]).abs() < 0.01);
            for method in [Method::Jps, Method::Index] {
                let (outcome, path) = route(&map, start, &[goal], &by(method));
                prop_assert_eq!(outcome == Outcome::Found, distance.is_finite());
                if outcome == Outcome::Found {
                    twin.check(&path, start);
                    prop_assert!((path.cost() - costs[goal]).abs() < 0.01, "{:?}", method);
                }
            }
        }
    }

    #[test]
    fn tiles_find_a_path_exactly_when_there_is_one(twin in cases_up_to(300, 200), picks: [Index; 12]) {
        let twin = Twin { layer: None, ..twin };
        let map = RouteMap::new(&twin.terrain, &twin.options).unwrap();
        let points = pick(&twin.free, &picks);
        let Some(&start) = points.first() else { return Ok(()) };
        let costs = twin.costs_from(start);
        let table = map.distance_table(&[start], &points).unwrap();
        for (&goal, &listed) in points.iter().zip(&table) {
            let (outcome, path) = route(&map, start, &[goal], &by(Method::Tiles));
            prop_assert_eq!(outcome == Outcome::Found, costs[goal].is_finite());
            prop_assert!(is_near(listed.into(), costs[goal]));
            if outcome == Outcome::Found {
                twin.check(&path, start);
                prop_assert_eq!(path.points().last(), Some(&goal));
            }
        }
    }
}

#[test]
fn tiles_keep_to_a_corridor_that_leaves_out_the_way_with_diagonals_first() {
    let mut terrain = Terrain::from_walkable(grid(1024, 512, |x, y| (x, y) != (400, 400)));
    for cost in [1.0, 2.0] {
        terrain.set_tile(cell(0, 511), Tile { cost, ..Tile::GROUND }).unwrap();
        let (_, path) =
            route(&map_of(&terrain), cell(10, 10), &[cell(1000, 500)], &by(Method::Tiles));
        assert!(is_near(path.length(), 500.0 + 490.0 * 2_f64.sqrt()), "{}", path.length());
    }
}

#[test]
fn an_index_serves_routes_too_long_for_its_table() {
    let side = 1300;
    let free =
        grid(side, side, |x, y| y % 2 == 0 || x == if y % 4 == 1 { side as i32 - 1 } else { 0 });
    let map = map_of(&Terrain::from_walkable(free));
    let ends = [cell(0, 0), cell(7, 1298)];
    let [indexed, jumped] =
        [Method::Index, Method::Jps].map(|method| route(&map, ends[0], &ends[1..], &by(method)).1);
    assert!(indexed.length() > 800_000.0 && indexed == jumped);
}

#[test]
fn a_named_method_refuses_what_it_cannot_answer_and_the_default_picks_another() {
    let mut muddy = level("... ...");
    muddy.set_tile(cell(1, 0), Tile { cost: 2.0, ..Tile::GROUND }).unwrap();
    let plain = level("... ...");
    let usual = RouteOptions::default;
    let links = vec![Link::one_way(cell(0, 0), cell(2, 1), 1.0)];
    let costs = Some(CostLayer::new(&Layer::filled(plain.size(), 1_u8), 1.0).unwrap());
    use Method::*;
    for (terrain, routes, options, picked, able) in [
        (&plain, usual(), by(Auto), Index, &[AStar, Jps, Index, Tiles, AnyAngle][..]),
        (
            &plain,
            RouteOptions { links, ..usual() },
            by(Auto),
            Index,
            &[AStar, Jps, Index, Tiles, AnyAngle],
        ),
        (
            &plain,
            RouteOptions { moves: MoveRule::Four, ..usual() },
            by(Auto),
            AStar,
            &[AStar, Tiles],
        ),
        (&muddy, usual(), by(Auto), AStar, &[AStar, Tiles, AnyAngle]),
        (&plain, usual(), PathOptions { costs, ..by(Auto) }, AStar, &[AStar, AnyAngle]),
        (&plain, usual(), PathOptions { max_cost: 9.0, ..by(Auto) }, AStar, &[AStar]),
    ] {
        let map = Twin::new(terrain.clone(), routes, None).map();
        assert_eq!(map.method_for(&options, 1), Ok(picked));
        let accepts = |&method: &Method| {
            map.method_for(&PathOptions { method, ..options.clone() }, 1).is_ok()
        };
        assert_eq!(
            Vec::from_iter([AStar, Jps, Index, Tiles, AnyAngle].into_iter().filter(accepts)),
            able
        );
    }
}

#[test]
fn bad_input_is_named() {
    let terrain = level("..#.. ..#.. ..... .....");
    let map = map_of(&terrain);
    let mut finder = PathFinder::new();
    let mut path = Path::new();
    let mut message = |map: &RouteMap, start, goals: &[Cell], options| {
        finder.find_with(map, start, goals, &options, &mut path).unwrap_err().to_string()
    };
    let free = cell(0, 0);
    let usual = PathOptions::default;
    assert_eq!(
        message(&map, cell(2, 0), &[free], usual()),
        "cannot start at 2,0: it cannot be walked on; the nearest walkable cell is 1,0"
    );
    assert_eq!(
        message(&map, free, &[cell(i32::MAX, i32::MIN)], PathOptions { closest: true, ..usual() }),
        "cannot go to 2147483647,-2147483648: it is outside the level; the nearest walkable cell is 4,0"
    );
    assert!(message(&map, free, &[], usual()).contains("at least one goal"));
    for max_cost in [-1.0, f32::NAN] {
        assert!(
            message(&map, free, &[free], PathOptions { max_cost, ..usual() })
                .contains("the cost limit")
        );
    }
    let costs = Some(CostLayer::new(&Layer::filled(Size::new(4, 5).unwrap(), 0.0), 1.0).unwrap());
    assert!(
        message(&map, free, &[free], PathOptions { costs, ..usual() }).contains("not the size")
    );
    let giant = RouteOptions { unit: Unit::disc(3e38).unwrap(), ..RouteOptions::default() };
    let mut giant = RouteMap::new(&terrain, &giant).unwrap();
    giant.update(&terrain, [free; 2]).unwrap();
    assert!(
        message(&giant, free, &[free], usual())
            .ends_with("does not fit there; the unit fits nowhere on this level")
    );
    assert!(matches!(giant.method_for(&by(Method::Index), 1), Err(Error::Stale { .. })));

    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        let layer = Layer::from_fn(terrain.size(), |at| if at == cell(3, 2) { bad } else { 1.0 });
        for weight in [0.0, 1.0] {
            assert!(CostLayer::new(&layer, weight).unwrap_err().to_string().contains("at 3,2"));
        }
        assert!(CostLayer::new(&Layer::filled(terrain.size(), 1.0), bad).is_err());
        assert!(map.clone().set_links(&[Link::two_way(free, cell(4, 0), bad)]).is_err());
    }
    assert!(CostLayer::new(&Layer::filled(terrain.size(), 3e38), 2.0).is_err());
    assert!(map.clone().set_links(&[Link::two_way(free, cell(5, 0), 1.0)]).is_err());
    assert!(Search::new().advance(&map, 1, &mut Path::new()).is_err());
}

#[test]
fn the_largest_and_smallest_costs_give_a_path_and_a_field() {
    let mut terrain = level(".... .... ....");
    for (at, cost) in
        terrain.size().cells().zip([f32::MAX, 1e-45, 1.0, f32::MAX, 1e-30].into_iter().cycle())
    {
        terrain.set_tile(at, Tile { cost, ..Tile::GROUND }).unwrap();
    }
    let twin = Twin::new(terrain, RouteOptions::default(), None);
    let mut field = Field::new();
    for method in [Method::AStar, Method::Tiles] {
        let (_, path) = route(&twin.map(), cell(0, 0), &[cell(3, 2)], &by(method));
        twin.check(&path, cell(0, 0));
        assert!(is_near(path.cost(), twin.costs_from(cell(0, 0))[cell(3, 2)]));
    }
    PathFinder::new()
        .flee_from(&twin.map(), &[cell(0, 0)], &FieldOptions::default(), &mut field)
        .unwrap();
    assert_eq!(field.cells().count(), 12);
}

#[test]
fn an_index_is_used_only_where_it_is_quicker_than_jumps() {
    let scattered = |x: i32, y: i32| {
        (((x << 16 | y) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32).pow(2) >> 24
    };
    let rooms = grid(256, 256, |x, y| (x % 8 > 0 && y % 8 > 0) || scattered(x, y) % 6 == 0);
    let copse = grid(200, 200, |x, y| scattered(x, y) % 30 > 0);
    for (free, is_quicker) in [(rooms, true), (copse, false)] {
        let map = map_of(&Terrain::from_walkable(free));
        assert_eq!(map.index().unwrap().quicker_from(&map) == Some(0), is_quicker);
    }

    let forest = grid(360, 360, |x, y| scattered(x, y) % 100 > 0);
    let twin = Twin::new(Terrain::from_walkable(forest.clone()), RouteOptions::default(), None);
    let mut map = twin.map();
    let parts = map.index().unwrap().to_parts();
    assert!(parts.order.is_empty(), "the hierarchy of a forest is given up");
    map.set_index(RouteIndex::from_parts(forest.clone(), map.storeys(), &parts).unwrap()).unwrap();
    map.prefer_index();
    let cells = Vec::from_iter(forest.cells().step_by(9973));
    let costs = twin.costs_from(cells[0]);
    for (&goal, listed) in cells.iter().zip(map.distance_table(&cells[..1], &cells).unwrap()) {
        assert!(is_near(
            route(&map, cells[0], &[goal], &by(Method::Index)).1.length(),
            costs[goal]
        ));
        assert!(is_near(
            PathFinder::new().distance(&map, cells[0], goal).unwrap().unwrap(),
            costs[goal]
        ));
        assert!(is_near(listed.into(), costs[goal]));
    }
}
