//! The corner index and the taut line against Dijkstra's search over every clear line.

use super::*;

/// The index rounds each line to a 256th of a cell.
const ROUNDING: f64 = 0.03;

/// The length from the first place to each, by lines between any two places.
fn shortest_chains<T: Copy>(places: &[T], line: impl Fn(T, T) -> Option<f64>) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; places.len()];
    best[0] = 0.0;
    let mut open = Vec::from_iter(0..places.len());
    while let Some(nearest) = (0..open.len()).min_by_key(|&at| best[open[at]].to_bits()) {
        let from = open.swap_remove(nearest);
        for &to in &open {
            best[to] =
                best[to].min(best[from] + line(places[from], places[to]).unwrap_or(f64::INFINITY));
        }
    }
    best
}

fn between_centres(map: &RouteMap, start: Cell) -> Vec<(Cell, f64)> {
    let cells = Vec::from_iter([start].into_iter().chain(map.free_cells().cells()));
    let line = |from: Cell, to: Cell| map.is_clear(from, to).then(|| from.distance(to).into());
    cells.iter().copied().zip(shortest_chains(&cells, line)).collect()
}

/// Frees each wall that does not touch the rim, so that all routes between two cells pass every wall on one side.
fn without_islands(free: &BitGrid) -> BitGrid {
    let mut open = BitGrid::filled(free.size(), true);
    let mut waiting = Vec::from_iter(free.size().cells());
    let around = |at: Cell| Direction::ALL.map(|way| at.offset(way.step()[0], way.step()[1]));
    while let Some(at) = waiting.pop() {
        if open.get(at) && !free.get(at) && around(at).iter().any(|&next| !open.get(next)) {
            open.set(at, false);
            waiting.extend(around(at));
        }
    }
    open
}

fn map_for(terrain: &Terrain, unit: Unit) -> RouteMap {
    RouteMap::new(terrain, &RouteOptions::default().with_unit(unit)).unwrap()
}

fn assert_shortest(map: &RouteMap, start: Cell, tolerance: f64) {
    let mut finder = PathFinder::new();
    let mut path = Path::new();
    for (goal, least) in between_centres(map, start) {
        let outcome =
            finder.find_with(map, start, &[goal], &by(Method::AnyAngle), &mut path).unwrap();
        assert_eq!(outcome == Outcome::Found, least.is_finite());
        if outcome == Outcome::Found {
            assert!((path.length() - least).abs() < tolerance, "{path:?} against {least}");
            assert_eq!([path.points()[0], *path.points().last().unwrap()], [start, goal]);
            assert_eq!(map.first_break(&path, 0), None);
        }
    }
}

/// Whether a line enters a square of this half side, by clipping it to each axis in turn.
fn enters([from, to]: [[f64; 2]; 2], middle: [f64; 2], half: f64) -> bool {
    let mut shares = [0.0_f64, 1.0_f64];
    for axis in 0..2 {
        let [low, high] =
            [-half, half].map(|side| (middle[axis] + side - from[axis]) / (to[axis] - from[axis]));
        shares = [shares[0].max(low.min(high)), shares[1].min(low.max(high))];
    }
    shares[0] < shares[1]
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn with_an_index_every_path_is_the_shortest(free in random_level(26, 20), side in 1..3_usize, pick_start: Index) {
        let mut map = map_for(&Terrain::from_walkable(free), Unit::square(side).unwrap());
        map.build_corner_index().unwrap();
        pick(map.free_cells(), &[pick_start]).into_iter().for_each(|start| assert_shortest(&map, start, ROUNDING));
    }

    #[test]
    fn with_no_islands_the_taut_line_is_the_shortest(free in random_level(26, 20), pick_start: Index) {
        let map = map_for(&Terrain::from_walkable(without_islands(&free)), Unit::square(1).unwrap());
        pick(map.free_cells(), &[pick_start]).into_iter().for_each(|start| assert_shortest(&map, start, 1e-4));
    }

    #[test]
    fn an_index_gives_no_wrong_path_after_edits(
        free in random_level(60, 40), unit in units(), picks: [Index; 10],
        edits in prop::collection::vec((any::<Index>(), prop::bool::weighted(0.1)), 0..12),
    ) {
        let mut terrain = Terrain::from_walkable(free);
        let mut map = map_for(&terrain, unit);
        map.build_corner_index().unwrap();
        for (place, frees) in edits {
            let at = terrain.size().cell(place.index(terrain.size().cell_count()));
            terrain.set_tile(at, if frees { Tile::GROUND } else { Tile::BUILDING }).unwrap();
            map.update(&terrain, [at; 2]).unwrap();
        }
        for ends in pick(map.free_cells(), &picks).windows(2) {
            let (outcome, path) = route(&map, ends[0], &ends[1..], &by(Method::AnyAngle));
            let (on_grid, steps) = route(&map, ends[0], &ends[1..], &by(Method::AStar));
            prop_assert_eq!(outcome, on_grid);
            prop_assert_eq!(map.first_break(&path, 0), None);
            prop_assert!(path.length() <= steps.length() + ROUNDING, "{path:?}");
        }
    }

    #[test]
    fn a_narrow_unit_hugs_the_true_corners(
        free in random_level(16, 12), quarters in 0..2_u8, picks: [Index; 2], offsets in prop::array::uniform4(70..187_u8),
    ) {
        let free = without_islands(&free);
        let terrain = Terrain::from_walkable(free.clone());
        let map = map_for(&terrain, Unit::disc(f32::from(quarters) / 4.0).unwrap());
        let [start, goal] = pick(&free, &picks)[..] else { return Ok(()) };
        let inside = |at: Cell, x: u8, y: u8| [f64::from(at.x) + f64::from(x) / 256.0, f64::from(at.y) + f64::from(y) / 256.0];
        let ends = [inside(start, offsets[0], offsets[1]), inside(goal, offsets[2], offsets[3])];
        let mut line = Vec::new();
        let found = PathFinder::new().find_hugging((&map, &terrain), ([start, goal], ends), &by(Method::AnyAngle), &mut Path::new(), |at| line.push(at));
        let (outcome, is_hugging) = found.unwrap();
        prop_assert_eq!(is_hugging, outcome == Outcome::Found && start != goal);
        if !is_hugging {
            return Ok(());
        }

        let half = 0.5 + f64::from(quarters) / 4.0 + 2.0 / 256.0;
        let walls = Vec::from_iter(free.inverted().cells().map(|wall| inside(wall, 128, 128)));
        let leg = |from: [f64; 2], to: [f64; 2]| {
            let is_clear = !walls.iter().any(|&wall| enters([from, to], wall, half - 1e-9));
            is_clear.then(|| (to[0] - from[0]).hypot(to[1] - from[1]))
        };
        let corners = walls.iter().flat_map(|&[x, y]| [[-half, -half], [-half, half], [half, -half], [half, half]].map(|[dx, dy]| [x + dx, y + dy]));
        let is_on_level = |&[x, y]: &[f64; 2]| x.min(y) > 0.0 && free.get(cell(x as i32, y as i32));
        let least = shortest_chains(&Vec::from_iter(ends.into_iter().chain(corners.filter(is_on_level))), leg)[1];
        let length: Option<f64> = line.windows(2).map(|ends| leg(ends[0], ends[1])).sum();
        prop_assert!(length.is_some_and(|length| (length - least).abs() < 1e-6), "{line:?}: {length:?} against {least}");
        prop_assert!(line.windows(2).all(|ends| map.is_free_between(ends[0], ends[1])));
        prop_assert!(map.is_free_between(ends[0], ends[1]) != walls.iter().any(|&wall| enters(ends, wall, 0.5)) || line.len() > 2);
    }
}

#[test]
fn an_index_still_answers_after_a_door_shuts_elsewhere() {
    // On the grid the way north of the block is the shorter, and in straight lines the way south.
    let free =
        grid(61, 40, |x, y| !((7..=53).contains(&x) && y == 9 || x == 30 && (9..=20).contains(&y)));
    let mut terrain = Terrain::from_walkable(free);
    let mut map = map_for(&terrain, Unit::square(1).unwrap());
    let length =
        |map: &RouteMap| route(map, cell(0, 14), &[cell(60, 14)], &by(Method::AnyAngle)).1.length();
    let searched = length(&map);
    map.build_corner_index().unwrap();
    let indexed = length(&map);
    assert!(indexed < searched - 0.1, "{indexed} {searched}");
    for (at, tile, expected) in [
        (cell(5, 35), Tile::BUILDING, indexed),
        (cell(30, 21), Tile::BUILDING, searched),
        (cell(30, 21), Tile::GROUND, indexed),
    ] {
        terrain.set_tile(at, tile).unwrap();
        map.update(&terrain, [at; 2]).unwrap();
        assert_eq!(length(&map), expected);
    }
}

#[test]
fn a_corner_index_is_refused_where_it_could_not_answer() {
    let mut terrain = Terrain::new(Size::new(8, 8).unwrap());
    let linked =
        RouteOptions::default().with_links(vec![Link::one_way(cell(0, 0), cell(7, 7), 1.0)]);
    assert!(CornerIndex::new(&RouteMap::new(&terrain, &linked).unwrap()).is_err());
    let index = CornerIndex::new(&map_of(&terrain)).unwrap();
    assert!(map_of(&Terrain::new(Size::new(9, 8).unwrap())).set_corner_index(index).is_err());
    terrain.set_tile(cell(3, 3), Tile { cost: 2.0, ..Tile::GROUND }).unwrap();
    assert!(CornerIndex::new(&map_of(&terrain)).is_err());
    let pillars = Terrain::from_walkable(grid(600, 600, |x, y| x % 2 == 0 || y % 2 == 0));
    let refusal = CornerIndex::new(&map_for(&pillars, Unit::default())).unwrap_err();
    assert!(refusal.to_string().contains("below 65536"), "{refusal}");
}

#[test]
fn a_wide_disc_among_drawn_squares_goes_no_further_with_an_index() {
    let free = grid(60, 48, |x, y| (x % 15 - 7).abs() > 2 || ((y + x / 15 * 5) % 16 - 8).abs() > 2);
    let mut map = map_for(&Terrain::from_walkable(free), Unit::disc(0.8).unwrap());
    let cells = Vec::from_iter(map.centred_cells().cells().step_by(7));
    let total = |map: &RouteMap| -> f64 {
        let length = |&goal| route(map, cells[0], &[goal], &by(Method::AnyAngle)).1.length();
        cells.iter().map(length).sum()
    };
    let searched = total(&map);
    map.build_corner_index().unwrap();
    assert!(total(&map) < 1.005 * searched, "{} against {searched}", total(&map));
}
