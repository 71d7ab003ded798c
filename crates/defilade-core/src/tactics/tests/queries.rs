//! Queries against one test of one cell at a time.

use super::*;

/// A measure, a limit to filter it by, and its value on one cell.
type Twin<'a> = (Measure, f32, &'a dyn Fn(Cell) -> f32);

fn name(name: &str) -> String {
    name.to_owned()
}

/// With low walls, bushes and a terrace, under either rule of heights.
fn varied(free: &BitGrid, kind: u8) -> Level {
    let mut terrain = Terrain::from_walkable(free.clone());
    for at @ Cell { x, y } in free.cells().filter(|_| kind > 0) {
        let tile = [Tile::LOW_WALL, Tile::BUSH]
            .get((x * x + 5 * y) as usize % 23)
            .copied()
            .unwrap_or(Tile::GROUND);
        terrain
            .set_tile(
                at,
                Tile { ground_height: if kind > 1 && x > 15 { 2.0 } else { 0.0 }, ..tile },
            )
            .unwrap();
    }
    let heights = if kind == 3 { HeightRule::Cliffs { height: 1.5 } } else { HeightRule::Columns };
    Level {
        sight: Sight::new(&terrain, &SightOptions { heights, ..SightOptions::default() }).unwrap(),
        ..Level::new(terrain)
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn filters_scores_and_the_best_are_as_defined(
        free in random_level(44, 40),
        kind in 0..4_u8,
        picks: [prop::sample::Index; 3],
        (generator, range) in (0..3, prop_oneof![2.5..6.0_f32, 6.0..20.0_f32]),
        tests in prop::collection::vec((0..8_usize, 0..3, any::<bool>(), 0.5..2.0_f32), 1..4),
        (count, spacing) in (prop_oneof![Just(3), Just(20_usize)], prop_oneof![Just(0.0), Just(2.5_f32)]),
    ) {
        let level = varied(&free, kind);
        let sight = &level.sight;
        let free = level.map.free_cells();
        let cells = Vec::from_iter(free.cells());
        prop_assume!(!cells.is_empty());
        let [me, threats @ ..] = picks.map(|pick| *pick.get(&cells));
        let walks = [me, threats[0], threats[1]].map(|from| distances(free, from).map(|length| length.map_or(f32::INFINITY, |length| (length as f64 * 1e-12) as f32)));
        let share = |holds: &dyn Fn(Cell) -> bool| threats.iter().filter(|&&threat| holds(threat)).count() as f32 / 2.0;
        let them = || name("threats");
        let low = Eye::CROUCHING;
        let measures: [Twin; 8] = [
            (Measure::Distance(them()), 9.01, &|at| at.distance(threats[0]).min(at.distance(threats[1]))),
            (Measure::PathDistance(name("self")), 4.01, &|at| walks[0][at]),
            (Measure::PathDistance(them()), 12.01, &|at| walks[1][at].min(walks[2][at])),
            (Measure::Seen(them(), low), 0.5, &|at| share(&|threat| sight.sees(threat, Eye::crouching(at)).unwrap())),
            (Measure::Hidden(them(), 1.7), 0.5, &|at| share(&|threat| !sight.sees(threat, at).unwrap())),
            (Measure::Sees(them(), low), 0.5, &|at| share(&|threat| sight.sees(Eye::crouching(at), threat).unwrap())),
            (Measure::CoverFrom(them()), 0.5, &|at| f32::from(sight.cover_against(at, &threats).unwrap() as u8) / 2.0),
            (Measure::Height, 1.0, &|at| level.terrain.tile(at).unwrap().ground_height),
        ];
        let (candidates, mut left) = match generator {
            0 => (Candidates::Radius(name("self"), range), Vec::from_iter(free.cells().filter(|at| at.distance(me) <= range))),
            1 => (Candidates::Ring(name("self"), 2.0, range), free.cells().filter(|at| (2.0..=range).contains(&at.distance(me))).collect()),
            _ => (Candidates::Reachable(name("self"), range), free.cells().filter(|&at| walks[0][at] <= range).collect()),
        };
        let mut query = Query { count, spacing, ..Query::new(candidates) };
        let all = left.len();
        for &(which, filter, is_high, weight) in &tests {
            let (measure, limit, value) = &measures[which];
            let test = Test::new("any", measure.clone()).prefer(if is_high { Preference::High } else { Preference::Low }, weight);
            let test = [test.clone().at_least(*limit), test.clone().at_most(*limit), test][filter as usize].clone();
            left.retain(|&at| (test.min..=test.max).contains(&value(at)));
            query.tests.push(test);
        }
        let scores = Vec::from_iter(tests.iter().map(|&(which, _, is_high, _)| {
            let signed = Vec::from_iter(left.iter().map(|&at| measures[which].2(at) * if is_high { 1.0 } else { -1.0 }));
            let finite = signed.iter().copied().filter(|value| value.is_finite());
            let worst = finite.clone().fold(f32::MAX, f32::min);
            let best = finite.fold(f32::MIN, f32::max);
            let share = |value: f32| if best > worst { ((value - worst) / (best - worst)).clamp(0.0, 1.0) } else { f32::from(value > f32::NEG_INFINITY) };
            Vec::from_iter(signed.iter().map(|&value| 0.1 + 0.9 * share(value)))
        }));
        let total = |slot: usize| {
            let product: f32 = scores.iter().zip(&tests).map(|(scores, test)| scores[slot].powf(test.3)).product();
            product.powf(1.0 / tests.iter().map(|test| test.3).sum::<f32>())
        };

        let answer = level.ask(&query, &[("self", &[me]), ("threats", &threats)]).unwrap();
        prop_assert_eq!((answer.candidate_count(), answer.removed().iter().sum::<usize>()), (all, all - left.len()));
        prop_assert_eq!(answer.emptied_by().is_some(), all > 0 && left.is_empty());
        let mut open = Vec::from_iter(0..left.len());
        for position in answer.positions() {
            let slot = *open.iter().find(|&&slot| left[slot] == position.cell).unwrap();
            prop_assert!((position.score - total(slot)).abs() < 1e-3 && open.iter().all(|&other| total(other) < position.score + 1e-3));
            for ((reading, test), scores) in position.tests.iter().zip(&tests).zip(&scores) {
                let value = measures[test.0].2(position.cell);
                prop_assert!(reading.value == value || (reading.value - value).abs() < 1e-3);
                prop_assert!((reading.score.unwrap() - scores[slot]).abs() < 1e-3);
            }
            open.retain(|&other| other != slot && left[other].distance(position.cell) >= spacing);
        }
        prop_assert!(answer.positions().len() == count || open.is_empty());
    }
}

fn two_rooms() -> Level {
    Level::new(Terrain::from_walkable(grid(21, 11, |x, y| x != 10 || y == 5)))
}

#[test]
fn regions_chokes_and_cover_spots_give_candidates() {
    let level = two_rooms();
    let cells = |candidates| {
        level.cells(
            &Query { count: usize::MAX, ..Query::new(candidates) },
            &[("self", &[cell(2, 2)])],
        )
    };
    let room = cells(Candidates::Region(name("self")));
    assert!(room.len() >= 110 && room.iter().all(|at| at.x <= 10));
    assert_eq!(cells(Candidates::NearChoke(name("self"), 1.0)), [9, 10, 11].map(|x| cell(x, 5)));
    let spots = cells(Candidates::CoverSpots(name("self"), 7.5));
    assert!(spots.contains(&cell(9, 4)) && spots.iter().all(|at| at.x == 9));
    assert_eq!(cells(Candidates::Points(name("self"))), [cell(2, 2)]);
}

#[test]
fn the_cheapest_filter_runs_first_and_the_last_one_is_named() {
    let query = Query::new(Candidates::Everywhere)
        .with(Test::new("seen", Measure::Seen(name("self"), 1.7)).at_least(1.0))
        .with(Test::new("roomy", Measure::Clearance).at_least(5.0))
        .with(
            Test::new("far", Measure::Distance(name("self")))
                .prefer(Preference::Curve(Curve::linear(9.0, 20.0).unwrap()), 1.0),
        );
    let answer = two_rooms().ask(&query, &[("self", &[cell(8, 0)])]).unwrap();
    let [seen, roomy, far] = answer.removed()[..] else { panic!() };
    assert_eq!((answer.best(), answer.emptied_by(), seen + roomy + far), (None, Some(0), 221));
    assert!(roomy > 200 && far > 0 && seen > 0, "{seen}, {roomy}, {far}");
}

#[test]
fn the_ready_queries_do_what_their_names_say() {
    let mut terrain = Terrain::new(Size::new(41, 31).unwrap());
    (12..19).for_each(|y| terrain.set_tile(cell(12, y), Tile::LOW_WALL).unwrap());
    (22..27).for_each(|y| terrain.set_tile(cell(6, y), Tile::BUILDING).unwrap());
    let level = Level::new(terrain);
    let me = cell(14, 15);
    let enemy = cell(28, 15);
    let best = |query: Query| {
        level.cells(&query, &[("self", &[me]), ("threats", &[enemy]), ("targets", &[enemy])])[0]
    };
    let cover = |at| level.sight.cover_against(at, &[enemy]).unwrap();
    let hideout = best(Query::take_cover(20.0));
    assert!(hideout.distance(me) < 6.0 && cover(hideout) == Cover::Low);
    let post = best(Query::overwatch(20.0));
    let ring = level.sight.cover(post, &CoverOptions::default()).unwrap();
    assert!(
        level.sight.sees(post, enemy).unwrap()
            && ring.towards(Direction::between(post, enemy)) > Cover::None
    );
    assert_eq!(cover(best(Query::ambush(25.0))), Cover::Low);
    let side = best(Query::flank(40.0));
    assert!((side.x - enemy.x).abs() <= 2 && (side.y - enemy.y).abs() >= 4, "{side}");
    assert_eq!(cover(best(Query::retreat(25.0))), Cover::Full);
}

#[test]
fn a_unit_retreats_from_a_threat_that_cannot_walk_to_it() {
    let level = Level::drawn("..~~........");
    for threat in [cell(0, 0), cell(2, 0)] {
        assert_eq!(
            level.cells(&Query::retreat(9.0), &[("self", &[cell(6, 0)]), ("threats", &[threat])])
                [0],
            cell(11, 0)
        );
    }
}

#[test]
fn faults_name_the_test_and_what_is_missing() {
    let level = two_rooms();
    let fault = |query: Query, threat| {
        level
            .ask(&query, &[("self", &[cell(2, 2)]), ("threats", &[threat])])
            .unwrap_err()
            .to_string()
    };
    assert!(
        fault(Query::overwatch(9.0), cell(5, 5))
            .contains(r#"needs the points "targets"; give that, or use one of "self", "threats""#)
    );
    assert!(
        fault(Query::take_cover(9.0), cell(10, 0)).contains(r#"the test "cover": 10,0 is blocked"#)
    );
    assert!(fault(Query::take_cover(9.0), cell(99, 0)).contains("outside the level"));
    assert!(fault(Query::take_cover(f32::NAN), cell(5, 5)).contains("range"));
    let query = Query::new(Candidates::Everywhere)
        .with(Test::new("danger", Measure::Layer(name("fire"))).at_most(1.0));
    let run = |layer: Layer| {
        let layers = [("fire", &layer)];
        let situation = Situation {
            layers: &layers,
            ..Situation::new(&level.terrain, &level.map, &level.sight, &[])
        };
        Querier::new().run(&query, &situation, &mut Answer::new()).unwrap_err().to_string()
    };
    assert!(run(Layer::filled(level.map.size(), f32::NAN)).contains("NaN at 0,0"));
    assert!(run(Layer::filled(Size::new(2, 2).unwrap(), 0.0)).contains("2 x 2"));
}
