//! What holds across the whole crate: the same result on any thread count, data that threads can
//! share, and warm queries that allocate nothing.

use defilade_core::*;

/// Rooms with doors and pillars, tall enough for several bands of every stage.
fn terrain() -> Terrain {
    Terrain::from_walkable(BitGrid::from_fn(Size::new(150, 420).unwrap(), |Cell { x, y }| {
        let wall = (x % 29 == 0 && y % 23 > 3 + x % 5) || (y % 37 == 0 && x % 31 > 2);
        !wall && (x * x + 7 * y * y + x * y) % 211 != 0
    }))
}

#[test]
fn warm_queries_on_a_shared_analysis_allocate_nothing() {
    let analysis = Analysis::new(&terrain(), &AnalysisOptions::default()).unwrap();
    let from = Cell::new(5, 6);
    let to = Cell::new(140, 400);
    let unit = Unit::disc(1.3).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut router = RegionRouter::new(analysis.partition());
            let mut query = || {
                assert!(router.chokes_between(from, to).unwrap().unwrap().len() > 5);
                assert!(analysis.partition().region_at(from).is_some());
                let clearance = analysis.clearance();
                assert!(!clearance.fits(unit, clearance.nearest_blocked(from)));
            };
            query();
            assert_eq!(allocation_counter::measure(query).count_total, 0);
        });
    });
}

/// The same rooms on a slope, with bushes and low walls.
fn hilly_terrain() -> Terrain {
    let mut terrain = terrain();
    for cell @ Cell { x, y } in terrain.size().cells() {
        let mut tile = match (3 * x + y * y) % 97 {
            0 => Tile::BUSH,
            1 => Tile::LOW_WALL,
            _ => terrain.tile(cell).unwrap(),
        };
        tile.ground_height = ((x + 2 * y) % 40 - 20).abs() as f32 / 9.0;
        terrain.set_tile(cell, tile).unwrap();
    }
    terrain
}

#[test]
fn exposure_over_heights_is_the_same_on_any_number_of_threads() {
    let sight = Sight::new(&hilly_terrain(), &SightOptions::default()).unwrap();
    let watchers = Vec::from_iter((1..20).map(|n| (Cell::new(5, 20 * n + 1), 1.0 / n as f32)));
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let mut options = ExposureOptions::default();
            options.range = 4.0;
            let exact = Exposure::new(&sight, &options).unwrap();
            (options.range, options.mode) = (50.0, ExposureMode::Sampled { watchers: 300 });
            let weighted = sight.exposure_to(&watchers, &options).unwrap();
            (exact, Exposure::new(&sight, &options).unwrap(), weighted)
        })
    };
    assert!(on(1) == on(5));
}

#[test]
fn warm_questions_of_sight_allocate_nothing() {
    let mut cliffs = SightOptions::default();
    cliffs.heights = HeightRule::Cliffs { height: 1.5 };
    let rules = [SightOptions::default(), cliffs];
    for (terrain, rule) in [(terrain(), 0), (hilly_terrain(), 0), (hilly_terrain(), 1)] {
        let sight = Sight::new(&terrain, &rules[rule]).unwrap();
        let size = terrain.size();
        let from = Cell::new(5, 6);
        let near = Cell::new(6, 6);
        let far = Cell::new(140, 400);
        let mut view = View::new();
        let mut vision = Vision::new(size);
        let mut peek = Layer::filled(size, 0.0);
        let mut options = ViewOptions::default();
        (options.cone, options.lit_walls) = (200.0, true);

        let lines = || {
            assert!(sight.sees(from, near).unwrap() && !sight.sees(from, far).unwrap());
            assert_eq!(sight.cover_against(far, &[from]).unwrap(), Cover::Full);
            let [a, b] = [from, far].map(|cell| sight.point_of(cell).unwrap());
            assert!(sight.cast(a, b).unwrap().is_some());
        };
        assert_eq!(allocation_counter::measure(lines).count_total, 0);

        let mut frame = || {
            vision.clear();
            sight.view(from, &options, &mut view).unwrap();
            vision.add(&view).unwrap();
            sight.peek_into(&view, &mut peek).unwrap();
            assert!(view.count() > 50);
        };
        frame();
        assert_eq!(allocation_counter::measure(frame).count_total, 0);
    }
}

#[test]
fn warm_routes_allocate_nothing_and_do_not_depend_on_threads() {
    let from = Cell::new(5, 6);
    let to = Cell::new(140, 400);
    let mut linked = RouteOptions::default();
    linked.links.push(Link::two_way(Cell::new(9, 9), Cell::new(100, 300), 3.0));
    let costs = CostLayer::new(&terrain().clearance(Space::Move).unwrap().to_layer(), 0.5).unwrap();
    for routes in [RouteOptions::default(), linked] {
        let mut map = RouteMap::new(&terrain(), &routes).unwrap();
        map.build_index().unwrap();
        let mut finder = PathFinder::new();
        let mut path = Path::new();
        let mut field = Field::new();
        let mut frame = || {
            let mut options = PathOptions::default();
            let mut spread = FieldOptions::default();
            for method in
                [Method::Auto, Method::Jps, Method::Tiles, Method::AnyAngle, Method::AStar]
            {
                (options.method, options.closest) = (method, true);
                options.costs = (method == Method::AStar).then(|| costs.clone());
                assert_eq!(
                    finder.find_with(&map, from, &[to], &options, &mut path),
                    Ok(Outcome::Found)
                );
                assert_eq!(map.first_break(&path, 0), None);
                assert_eq!(
                    finder.find_with(&map, from, &[Cell::new(29, 10)], &options, &mut path),
                    Ok(Outcome::Closest)
                );
            }
            assert!(finder.distance(&map, from, to).unwrap().is_some());
            finder.flow_to(&map, &[to], &spread, &mut field).unwrap();
            spread.costs = options.costs;
            finder.flee_from(&map, &[to], &spread, &mut field).unwrap();
        };
        // Buffers change places between queries, so it takes a few for all of them to grow.
        (0..6).for_each(|_| frame());
        assert_eq!(allocation_counter::measure(frame).count_total, 0);

        let points = Vec::from_iter(map.free_cells().cells().step_by(997));
        let pairs = Vec::from_iter(points.iter().map(|&point| [point, to]));
        let on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                let paths = map.find_each(&pairs, &PathOptions::default(), |_, path| path.clone());
                (paths.unwrap(), map.distance_table(&points, &points[..9]).unwrap())
            })
        };
        assert!(on(1) == on(3));
    }
}

#[test]
fn warm_frames_of_influence_and_tactics_allocate_nothing() {
    let terrain = terrain();
    let map = RouteMap::new(&terrain, &RouteOptions::default()).unwrap();
    let sight = Sight::new(&terrain, &SightOptions::default()).unwrap();
    let exposure = Exposure::new(&sight, &ExposureOptions::default()).unwrap();
    let guard = Cell::new(5, 6);
    let spy = Cell::new(20, 9);
    let mut options = HuntOptions::default();
    (options.give_up, options.patrol_range) = (3.0, 20.0);
    let mut hunt = Hunt::new(&map, &options).unwrap();
    let mut hider = Hider::new(&HiderOptions::default()).unwrap();
    let mut influence = Influence::new(&terrain);
    let mut surveyor = Surveyor::new();
    let mut layer = Layer::filled(terrain.size(), 0.0);
    let mut blend = Layer::filled(terrain.size(), 0.0);
    let query = Query::take_cover(30.0);
    let mut querier = Querier::new();
    let mut answer = Answer::new();
    let mut frames = || {
        for tick in 0..50 {
            hunt.tick(&map, &sight, 0.1, &[Pose::new(guard, 0.0)], (tick == 0).then_some(spy))
                .unwrap();
            assert_eq!(hunt.state() == SeekerState::Patrol, tick > 31);
        }
        for (at, threat) in [(spy, guard), (Cell::new(70, 90), Cell::new(65, 90))] {
            let goal = hider.tick(&map, &sight, &exposure, 9.0, at, &[threat.into()]).unwrap().goal;
            hider.tick(&map, &sight, &exposure, 9.0, at, &[goal.into()]).unwrap();
        }
        surveyor.team(&map, &[Presence::new(guard, 40.0)], &mut layer).unwrap();
        influence.copy_from(&layer).unwrap();
        influence.step(&SpreadOptions::default()).unwrap();
        surveyor.light(&sight, &[Lamp::new(guard, 20.0)], &mut layer).unwrap();
        blend.combine(&[(&layer, 2.0)], Blend::default()).unwrap();
        let points = [("self", &[spy][..]), ("threats", &[guard])];
        querier.run(&query, &Situation::new(&terrain, &map, &sight, &points), &mut answer).unwrap();
        assert!(answer.best().is_some());
    };
    (0..12).for_each(|_| frames());
    assert_eq!(allocation_counter::measure(frames).count_total, 0);
}

#[test]
fn warm_paths_over_a_roadmap_allocate_nothing() {
    let map = RouteMap::new(&terrain(), &RouteOptions::default()).unwrap();
    let roadmap =
        Roadmap::new(&map, &RoadmapInputs::default(), &RoadmapOptions::default()).unwrap();
    let mut finder = RoadmapFinder::new();
    let mut path = Path::new();
    let mut frame = || {
        for goal in [Cell::new(140, 400), Cell::new(40, 9)] {
            let outcome = finder.find(&roadmap, &map, Cell::new(5, 6), goal, &mut path);
            assert_eq!(outcome, Ok(Outcome::Found));
        }
    };
    (0..4).for_each(|_| frame());
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}
