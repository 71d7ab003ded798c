use super::*;
use proptest::{prelude::*, sample::Index};

fn any_threats() -> impl Strategy<Value = Vec<Threat>> {
    let threat = (-5.0_f32..45.0, -5.0_f32..35.0, 0.0_f32..12.0, 0..40_u8);
    prop::collection::vec(
        threat.prop_map(|(x, y, range, weight)| Threat::new([x, y], range, weight.into())),
        1..8,
    )
}

fn summed(size: Size, threats: &[Threat]) -> Layer {
    Layer::from_fn(size, |at| {
        let covers = |threat: &&Threat| {
            distance(
                threat.position.map(f64::from),
                [at.x, at.y].map(|whole| f64::from(whole) + 0.5),
            ) <= threat.range.into()
        };
        threats.iter().filter(covers).fold(0.0, |sum, threat| sum + threat.weight)
    })
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn paths_past_threats_and_blockers_cost_what_a_plain_search_finds(
        ground in random_level(40, 30), old in any_threats(), threats in any_threats(), picks: [Index; 9], radius in prop_oneof![Just(0.0_f32), Just(0.625), Just(1.2)]
    ) {
        let mut map = map_of(StrategyLevel::flat(ground.clone()));
        let mover = Mover::default().with_radius(radius);
        map.route_map(mover).unwrap();
        let anywhere = picks.map(|pick| ground.size().cell(pick.index(ground.size().cell_count())));
        let mut walkable = ground.clone();
        for (id, &corner) in (0..4).zip(&anywhere) {
            let cells = Rect::between(corner, corner.offset(2, 1)).cells();
            map.set_blocker(id, Blocker::solid(cells.clone())).unwrap();
            cells.filter(|&at| id > 0 && ground.get(at)).for_each(|at| walkable.set(at, false));
        }
        map.remove_blocker(0).unwrap();
        map.set_threats(&old, &[]).unwrap();
        map.set_threats(&threats, &[]).unwrap();
        let layer = summed(ground.size(), &threats);
        prop_assert_eq!((map.walkable(), &map.threats(Gait::Walks).to_layer()), (&walkable, &layer));

        let plain = RouteMap::new(&Terrain::from_walkable(walkable), &RouteOptions::default().with_unit(Unit::disc(radius).unwrap())).unwrap();
        let free = Vec::from_iter(plain.free_cells().cells());
        prop_assume!(!free.is_empty());
        let options = PathOptions::default().with_costs(Some(CostLayer::new(&layer, 1.0).unwrap()));
        let (mut scout, mut path) = (Scout::default(), Path::new());
        for ends in picks.map(|pick| *pick.get(&free)).windows(2) {
            let outcome = PathFinder::new().find_with(&plain, ends[0], &ends[1..], &options, &mut path).unwrap();
            let trip = map.path(map.position(ends[0]), map.position(ends[1]), mover, &mut scout).unwrap();
            prop_assert_eq!(trip.is_some(), outcome == Outcome::Found);
            if let Some(trip) = trip {
                let slack = if radius == 0.0 { 1e-3 } else { path.length() };
                prop_assert!((trip.cost - path.cost()).abs() <= slack + 1e-5 * path.cost(), "{trip:?} {}", path.cost());
            }
        }
    }

    #[test]
    fn the_nearest_safe_position_has_the_shortest_way(ground in random_level(40, 30), threats in any_threats(), pick: Index) {
        let free = Vec::from_iter(ground.cells());
        prop_assume!(!free.is_empty());
        let from = *pick.get(&free);
        let mut map = map_of(StrategyLevel::flat(ground.clone()));
        map.set_threats(&threats, &[]).unwrap();
        let (layer, walks) = (summed(ground.size(), &threats), distances(&ground, from));
        let shortest = free.iter().filter(|&&at| layer[at] <= 5.0).filter_map(|&at| walks[at]).min();
        let safe = map.nearest_safe(map.position(from), Mover::default(), 5.0, &mut Scout::default()).unwrap();
        let safe = safe.map(|position| map.cell(position).unwrap());
        prop_assert_eq!(safe.map(|at| (walks[at], layer[at] <= 5.0)), shortest.map(|walk| (Some(walk), true)));
    }
}

#[test]
fn an_end_in_a_building_is_on_its_near_side_and_never_in_a_pocket() {
    let mut map = map_of(StrategyLevel::flat(grid(40, 20, |_, _| true)));
    map.set_blocker(0, block([8, 8], [12, 12])).unwrap();
    map.set_blocker(1, block([37, 0], [38, 19])).unwrap();
    let mut scout = Scout::default();
    let trip = map.path([10.5, 10.5], [38.5, 10.5], Mover::default(), &mut scout).unwrap().unwrap();
    assert_eq!(trip.positions, [[13.5, 10.5], [36.5, 10.5]]);
    // One who stands in the pocket does not get out, even if too large for it.
    for radius in [0.0, 0.9] {
        assert_eq!(
            map.path([39.5, 10.5], [20.5, 10.5], Mover::default().with_radius(radius), &mut scout),
            Ok(None)
        );
    }
}

#[test]
fn a_jumper_takes_a_narrow_cliff_and_a_flyer_goes_round_what_shoots_up() {
    let mut level = ladder();
    [cell(24, 5), cell(27, 5)].into_iter().for_each(|ledge| level.ground.set(ledge, true));
    let mut map = map_of(level);
    map.set_threats(&[], &[Threat::new([70.0, 10.0], 8.0, 50.0)]).unwrap();
    let go = |from, to, mover| {
        map.path(from, to, mover, &mut Scout::default()).unwrap().unwrap().clone()
    };
    let [walked, jumped] = [Gait::Walks, Gait::Jumps]
        .map(|gait| go([20.5, 5.5], [30.5, 5.5], Mover::default().with_gait(gait)));
    assert!(walked.length > 30.0 && walked.jumps.is_empty());
    assert_eq!((jumped.length, jumped.jumps), (10.0, vec![[[24.5, 5.5], [27.5, 5.5]]]));

    let flyer = Mover::default().with_gait(Gait::Flies);
    let [safe, straight] = [false, true]
        .map(|is_fearless| go([10.2, 10.0], [130.2, 10.0], flyer.with_is_fearless(is_fearless)));
    assert!(
        (straight.length - 120.0).abs() < 1e-9
            && (120.5..123.0).contains(&safe.length)
            && safe.cost - safe.length < 1e-3
            && straight.cost > safe.cost,
        "{safe:?}"
    );
    let pairs = [[[10.2, 10.0], [130.2, 10.0]]; 20];
    assert_eq!(map.paths(&pairs, flyer).unwrap(), vec![Some(safe); 20]);
}

#[test]
fn a_large_unit_takes_a_slanting_ramp_but_not_such_a_gap_on_level_ground() {
    let passes = |rise: f32, radius: f32| {
        let mut level =
            StrategyLevel::flat(grid(30, 30, |x, y| x + y < 24 || x + y > 34 || (x - y).abs() < 2));
        level.heights = Layer::from_fn(level.ground.size(), |at| {
            (at.x + at.y - 23).clamp(0, 12) as f32 / 12.0 * rise
        });
        map_of(level)
            .path([5.0; 2], [25.0; 2], Mover::default().with_radius(radius), &mut Scout::default())
            .unwrap()
            .is_some()
    };
    assert_eq!(
        [
            passes(2.0, 0.625),
            passes(2.0, 1.0),
            passes(2.0, 1.5),
            passes(0.0, 0.625),
            passes(0.0, 1.0)
        ],
        [true, true, false, true, false]
    );
}

#[test]
fn a_warm_step_allocates_nothing() {
    let mut map = map_of(ladder());
    let mut scout = Scout::default();
    let mut step = || {
        map.set_threats(
            &[Threat::new([70.0, 10.0], 8.0, 50.0)],
            &[Threat::new([60.0, 10.0], 8.0, 50.0)],
        )
        .unwrap();
        for gait in [Gait::Walks, Gait::Jumps, Gait::Flies] {
            let mover = Mover::default().with_radius(0.625).with_gait(gait);
            assert!(map.path([25.5, 5.5], [128.5, 21.5], mover, &mut scout).unwrap().is_some());
            assert!(map.nearest_safe([66.0, 10.0], mover, 0.0, &mut scout).unwrap().is_some());
        }
    };
    (0..3).for_each(|_| step());
    assert_eq!(allocation_counter::measure(step).count_total, 0);
}
