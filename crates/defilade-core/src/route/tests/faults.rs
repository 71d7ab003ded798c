//! Faults that users of other libraries report. State left between queries is tested with the
//! paths, and repeated edits with the edits.

use super::*;

const ALL: [Method; 5] =
    [Method::AStar, Method::Jps, Method::Index, Method::Tiles, Method::AnyAngle];

#[test]
fn an_enclosed_goal_floods_nothing() {
    let terrain =
        Terrain::from_walkable(grid(200, 200, |x, y| (x - 150).abs().max((y - 150).abs()) != 2));
    let map = map_of(&terrain);
    let mut search = Search::new();
    let mut path = Path::new();
    search.begin(&map, cell(0, 150), &[cell(150, 150)], &by(Method::Auto)).unwrap();
    assert_eq!(search.advance(&map, 1, &mut path), Ok(Some(Outcome::NoPath)));
    search
        .begin(
            &map,
            cell(0, 150),
            &[cell(150, 150)],
            &PathOptions { closest: true, ..by(Method::Auto) },
        )
        .unwrap();
    assert_eq!(search.advance(&map, 200, &mut path), Ok(Some(Outcome::Closest)));
    assert_eq!(path.points().last(), Some(&cell(147, 150)));
}

#[test]
fn of_two_equally_near_cells_the_cheaper_is_closest() {
    let map = map_of(&level("....... ####### ..#.#.. ####### ......."));
    let ring = map_of(&level("....... .#####. .##.##. .#####. ......."));
    for method in ALL {
        let end = |map, start| {
            *route(map, start, &[cell(3, 2)], &PathOptions { closest: true, ..by(method) })
                .1
                .points()
                .last()
                .unwrap()
        };
        assert_eq!(
            [end(&ring, cell(0, 1)), end(&ring, cell(0, 3)), end(&map, cell(6, 2))],
            [cell(3, 0), cell(3, 4), cell(5, 2)]
        );
    }
}

#[test]
fn a_costly_cell_on_a_straight_line_is_gone_round() {
    let mut terrain = level("......... .........");
    let mut map = map_of(&terrain);
    terrain.set_tile(cell(4, 0), Tile { cost: 9.0, ..Tile::GROUND }).unwrap();
    map.update(&terrain, [cell(4, 0); 2]).unwrap();
    for method in [Method::Auto, Method::Tiles] {
        assert!(
            route(&map, cell(0, 0), &[cell(8, 0)], &by(method)).1.points().contains(&cell(4, 1))
        );
    }
    assert!(
        map.method_for(&by(Method::Jps), 1).is_err()
            && map.method_for(&by(Method::Index), 1).is_err()
    );
}

#[test]
fn a_way_across_the_corner_of_a_tile_is_kept() {
    for (a, b) in [(cell(63, 63), cell(64, 64)), (cell(64, 63), cell(63, 64))] {
        let terrain = Terrain::from_walkable(grid(128, 128, |x, y| [a, b].contains(&cell(x, y))));
        let squeezing = RouteOptions { moves: MoveRule::Squeeze, ..RouteOptions::default() };
        let linked =
            RouteOptions { links: vec![Link::two_way(a, b, 1.0)], ..RouteOptions::default() };
        for options in [squeezing, linked] {
            let map = RouteMap::new(&terrain, &options).unwrap();
            assert_eq!(route(&map, a, &[b], &by(Method::Tiles)).1.points(), [a, b]);
            assert_eq!(route(&map, b, &[a], &by(Method::Tiles)).1.points(), [b, a]);
        }
        assert!(!map_of(&terrain).connects(a, b));
    }
}

#[test]
fn a_path_over_empty_ground_turns_at_most_once() {
    let terrain = Terrain::new(Size::new(300, 200).unwrap());
    let map = map_of(&terrain);
    // One cheap cell far away weakens the estimate, so that many equal routes are searched.
    let uneven = Layer::from_fn(terrain.size(), |at| if at == cell(299, 0) { 0.0 } else { 0.7 });
    let costly =
        PathOptions { costs: Some(CostLayer::new(&uneven, 1.0).unwrap()), ..by(Method::AStar) };
    let points = [cell(3, 5), cell(290, 71), cell(120, 190), cell(40, 130), cell(200, 5)];
    for (start, goal) in points.iter().flat_map(|&start| points.map(|goal| (start, goal))) {
        for options in ALL.map(by).iter().chain([&costly]) {
            let corners = Vec::from_iter(route(&map, start, &[goal], options).1.corners());
            let most =
                if start == goal { 1 } else { 3 - usize::from(options.method == Method::AnyAngle) };
            assert!(corners.len() <= most, "{:?}: {corners:?}", options.method);
        }
    }
}

#[test]
fn a_held_path_knows_when_a_wall_or_a_lost_link_breaks_it() {
    let mut world =
        Repaired::new(Terrain::new(Size::new(9, 9).unwrap()), &[RouteOptions::default()]);
    let [steps, line] = [Method::Jps, Method::AnyAngle]
        .map(|method| route(&world.maps[0], cell(0, 0), &[cell(8, 8)], &by(method)).1);
    world.block([cell(7, 1); 2]);
    assert_eq!([&steps, &line].map(|path| world.maps[0].first_break(path, 0)), [None; 2]);
    // No cell of either path is blocked, but both would cut this corner.
    world.block([cell(3, 2); 2]);
    assert_eq!([&steps, &line].map(|path| world.maps[0].first_break(path, 0)), [Some(3), Some(1)]);
    assert_eq!(world.maps[0].first_break(&steps, 3), None);

    world.maps[0].set_links(&[Link::one_way(cell(0, 0), cell(8, 8), 1.0)]).unwrap();
    let (_, jump) = route(&world.maps[0], cell(0, 0), &[cell(8, 8)], &by(Method::Auto));
    assert_eq!((jump.length(), world.maps[0].first_break(&jump, 0)), (1.0, None));
    world.maps[0].set_links(&[]).unwrap();
    assert_eq!(world.maps[0].first_break(&jump, 0), Some(1));
}
