//! Paths, sight and queries in positions.

use crate::*;
use defilade::world::Request;

#[test]
fn a_path_runs_from_the_very_start_to_the_very_goal() {
    let world = open(20, 9);
    let route = world.path([2.0, 4.0], [12.0, 4.0], disc(POINT)).unwrap().unwrap();
    assert_eq!(route.positions(), [[2.0, 4.0].into(), [12.0, 4.0].into()]);
    assert_eq!(route.length(), 10.0);
    assert_eq!(length(&world, [2.25, 4.0], [2.75, 4.0], POINT), Some(0.5));
    assert_eq!(length(&world, [2.5, 4.5], [2.5, 4.5], POINT), Some(0.0));
    assert_eq!(length(&world, [0.0, 4.5], [20.0, 4.5], POINT), Some(19.5));
}

#[test]
fn a_unit_that_leans_on_a_wall_steps_out_on_its_own_side() {
    let world = rooms();
    for (x, side) in [(19.9_f64, -1.0_f64), (20.1, -1.0), (20.9, 1.0), (21.1, 1.0)] {
        let goal = [20.5 + 8.0 * side, 2.5];
        let route = world.path([x, 2.5], goal, disc(0.9)).unwrap().unwrap();
        assert_eq!(route.positions()[0], [x, 2.5].into());
        assert!((route.length() - (goal[0] - x).abs()).abs() < 1e-9, "from {x}");
    }
}

#[test]
fn a_goal_with_no_room_has_no_path_unless_the_closest_will_do() {
    let world = drawn(".....######### .....######### .............. .....######### .....#########");
    let [start, goal] = [[2.5, 2.5], [12.5, 2.5]];
    assert_eq!(length(&world, start, goal, 1.0), None);
    let closest = PathOptions::default().with_closest(true);
    let mut route = Route::new();
    for goal in [goal, [12.5, 0.5]] {
        let outcome = world.path_with(start, goal, disc(1.0), &closest, &mut route);
        assert_eq!(outcome, Ok(Outcome::Closest));
        assert_eq!(route.positions().last(), Some(&[3.5, goal[1].max(1.5)].into()));
    }
}

#[test]
fn a_position_on_no_floor_is_refused_with_the_nearest() {
    let fault = |world: &World, start: Position| {
        world.path(start, start, disc(POINT)).unwrap_err().to_string()
    };
    let world = drawn("..#### ..#### ..####");
    assert_eq!(
        fault(&world, [4.5, 1.5].into()),
        "4.5,1.5 is blocked by: object; the nearest floor is at 1.5,1.5"
    );
    assert_eq!(
        fault(&world, [-9.0, 0.5].into()),
        "-9,0.5 is outside the level; the nearest floor is at 0.5,0.5"
    );
    assert!(fault(&world, [f64::NAN, 0.5].into()).contains("finite numbers"));

    let yard = World::open(sample("yard.toml")).unwrap();
    assert!(fault(&yard, [-12.0, 9.0, 0.0].into()).contains("not at the height of a floor"));
    assert!(yard.footing([-12.0, 0.9, 0.0]).is_ok());
}

#[test]
fn cover_hides_and_each_query_gets_the_parts_that_it_needs() {
    let world = World::open(sample("outpost.txt")).unwrap();
    let [unit, threat] = [[92.5, 51.5], [72.5, 48.5]];
    let cover = world.take_cover(unit, &[threat], disc(0.4), 20.0).unwrap().unwrap();
    assert!(world.sees(threat, unit).unwrap());
    assert!(!world.sees_with(threat, Eye::STANDING, cover, Eye::CROUCHING).unwrap());

    let points = [("self", &[unit][..])];
    let most = |measure| Test::new("most", measure).prefer(Preference::High, 1.0);
    let widest = Query::new(Candidates::Region("self".into())).with(most(Measure::Clearance));
    let best = world.query(&widest, &Request::new(&points)).unwrap()[0];
    let region = world.region_at(unit).unwrap().unwrap();
    let clearance = |position| world.clearance().at(world.cell(position).unwrap());
    assert_eq!(clearance(best), clearance(region.centre));

    let spots = Query::new(Candidates::CoverSpots("self".into(), 500.0));
    let best = world
        .query(&spots.with(most(Measure::Layer("exposure".into()))), &Request::new(&points))
        .unwrap()[0];
    let exposure = |cell| world.exposure().unwrap().counts()[cell];
    let highest = world.cover_spots().unwrap().iter().map(|spot| exposure(spot.cell)).max();
    assert_eq!(Some(exposure(world.cell(best).unwrap())), highest);
}

#[test]
fn a_random_position_is_reachable_and_any_such_may_come() {
    let world = drawn("....#... ....#... ....#...");
    for (range, count) in [(f32::INFINITY, 12), (1.0, 3)] {
        let draw =
            |seed| world.random_reachable([0.5, 0.5], disc(POINT), range, seed).unwrap().unwrap();
        let cells = std::collections::BTreeSet::from_iter(
            (0..200).map(|seed| world.cell(draw(seed)).unwrap()),
        );
        assert!(cells.len() == count && cells.iter().all(|cell| cell.x < 4));
        assert_eq!(draw(7), draw(7));
    }
}

#[test]
fn warm_calls_allocate_nothing() {
    let world = rooms();
    let [west, east] = [[19.9, 2.5], [58.5, 17.5]];
    let unit = disc(0.5);
    let query = Query::take_cover(15.0);
    let points = [("self", &[west][..]), ("threats", &[[15.5, 9.5]])];
    let mut route = Route::new();
    let mut view = View::new();
    let mut answer = Answer::new();
    let mut frame = || {
        let outcome = world.path_with(west, east, unit, &PathOptions::default(), &mut route);
        assert!(outcome == Ok(Outcome::Found) && world.holds(&route).unwrap());
        assert!(!world.sees(west, east).unwrap() && world.region_at(east).unwrap().is_some());
        assert!(world.nearest(west, unit).unwrap().is_some());
        assert!(world.random_reachable(east, unit, 9.0, 1).unwrap().is_some());
        world.view(west, 1.7, &ViewOptions::default(), &mut view).unwrap();
        world.query_into(&query, &Request::new(&points).with_unit(unit), &mut answer).unwrap();
    };
    (0..6).for_each(|_| frame());
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}

#[test]
fn any_number_of_unit_sizes_can_ask_from_any_thread() {
    let world = rooms();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for radius in (0..60).map(|step| step as f32 / 50.0) {
                    let fits_door = length(&world, [9.5, 9.5], [30.5, 9.5], radius).is_some();
                    assert_eq!(fits_door, radius <= 1.0, "{radius}");
                }
            });
        }
    });
}

#[test]
fn a_unit_beside_a_thin_obstacle_stays_on_its_own_side() {
    for step in 1..20 {
        let x = 10.0 + f64::from(step) / 20.0;
        for angle in [0.0, 20.0, 45.0_f64] {
            let mut world = open(21, 21);
            world
                .add_obstacle(Obstacle::cuboid([x, 10.3], [0.04, 90.0]).with_angle(angle))
                .unwrap();
            let (sin, cos) = angle.to_radians().sin_cos();
            let aside = |metres: f64| [x + metres * cos, 10.3 + metres * sin];
            for gap in [-0.4, -0.1, -0.03, 0.03, 0.1, 0.4_f64] {
                let [near, far] = [5.0, -5.0].map(|metres| aside(metres * gap.signum()));
                let has_way =
                    [near, far].map(|goal| length(&world, aside(gap), goal, POINT).is_some());
                assert_eq!(has_way, [true, false], "{x} {angle} {gap}");
                assert_eq!(world.sees(aside(gap), far), Ok(false));
            }
        }
    }
}

#[test]
fn the_side_of_a_baked_wall_is_never_guessed() {
    let world = drawn("..#.. ..#.. ..#..");
    assert_eq!(world.footing([2.2, 1.5]), Ok(Cell::new(1, 1)));
    assert_eq!(world.footing([2.8, 1.5]), Ok(Cell::new(3, 1)));
    assert!(world.footing([2.42, 1.5]).is_err());
    assert_eq!(drawn("..### ..### ..###").footing([2.9, 1.5]), Ok(Cell::new(1, 1)));
}

#[test]
fn with_no_threat_a_unit_is_in_cover_where_it_stands() {
    let cover = rooms().take_cover([5.25, 7.5], &[], disc(0.4), 20.0);
    assert_eq!(cover, Ok(Some([5.25, 7.5].into())));
}

#[test]
fn a_long_route_has_the_corners_of_its_path() {
    let is_free = |Cell { x, y }| x % 4 != 3 || y == x / 4 * 7 % 11;
    let world =
        World::new(Terrain::from_walkable(BitGrid::from_fn(Size::new(90, 11).unwrap(), is_free)));
    for goal in world.terrain().walkable().cells() {
        let route = world.path([0.5, 0.5], world.position(goal), disc(POINT)).unwrap().unwrap();
        let corners = Vec::from_iter(route.path().corners().map(|cell| world.position(cell)));
        assert_eq!(route.positions(), corners);
    }
}

#[test]
fn a_point_turns_on_the_corner_of_a_wall_and_its_route_breaks_where_it_really_runs() {
    let is_free = |Cell { x, y }| x != 20 || y > 20;
    let mut world =
        World::new(Terrain::from_walkable(BitGrid::from_fn(Size::new(41, 30).unwrap(), is_free)));
    let smooth = PathOptions::default().with_method(Method::AnyAngle);
    let mut route = Route::new();
    for has_index in [false, true] {
        if has_index {
            world.build_corner_index_for(Unit::default()).unwrap();
        }
        let outcome =
            world.path_with([0.25, 6.25], [40.75, 6.25], Unit::default(), &smooth, &mut route);
        assert_eq!(outcome, Ok(Outcome::Found));
        assert!((route.length() - 1.0 - 2.0 * libm::hypot(19.75, 14.75)).abs() < 0.03, "{route:?}");
        assert_eq!(world.holds(&route), Ok(true));
    }
    // The line between centres passes south of this cell.
    world.block([Cell::new(18, 19); 2]).unwrap();
    assert_eq!(world.holds(&route), Ok(false));
}
