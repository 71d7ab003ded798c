use super::*;
use SeekerState::{Patrol, Run, Seek};

/// A corridor that ends in a long passage to both sides.
fn junction() -> Level {
    Level::new(Terrain::from_walkable(grid(12, 61, |x, y| y == 30 || x >= 10)))
}

const GUARD: Pose = Pose { cell: Cell::new(0, 30), facing: 0.0 };

fn tick(hunt: &mut Hunt, level: &Level, poses: &[Pose], target: Option<Cell>) -> Vec<SeekerOrder> {
    hunt.tick(&level.map, &level.sight, 0.1, poses, target).unwrap().to_vec()
}

/// The target was at the junction, and has just gone.
fn lost(level: &Level, options: &HuntOptions, poses: &[Pose]) -> Hunt {
    let mut hunt = Hunt::new(&level.map, options).unwrap();
    let goal = cell(10, 30);
    assert_eq!(tick(&mut hunt, level, poses, Some(goal))[0], SeekerOrder { state: Run, goal });
    tick(&mut hunt, level, poses, Some(cell(10, 31)));
    hunt
}

#[test]
fn it_seeks_the_hidden_cells_beside_the_last_known_position_and_holds_its_goal() {
    let level = junction();
    let mut hunt = lost(&level, &HuntOptions::default(), &[GUARD]);
    assert_eq!((hunt.state(), hunt.last_known()), (Seek, Some(cell(10, 30))));
    assert_eq!([29, 30, 31, 50].map(|y| hunt.occupancy(cell(10, y))), [1.0, -1.0, 1.0, 0.0]);
    for _ in 0..100 {
        assert_eq!(
            tick(&mut hunt, &level, &[GUARD], None),
            [SeekerOrder { state: Seek, goal: cell(10, 29) }]
        );
    }
    let mut layer = Layer::filled(level.map.size(), 0.0);
    hunt.copy_occupancy_to(&mut layer).unwrap();
    assert_eq!(
        (layer.min_max(), layer),
        ((-1.0, 1.0), Layer::from_fn(level.map.size(), |at| hunt.occupancy(at)))
    );
}

#[test]
fn it_patrols_when_no_value_is_left_or_the_time_is_up() {
    let level = junction();
    let options =
        HuntOptions { give_up: 2.0, patrol_range: 6.0, cone: 360.0, ..HuntOptions::default() };
    let mut hunt = lost(&level, &options, &[GUARD]);
    assert_eq!(
        tick(&mut hunt.clone(), &level, &[Pose::new(cell(10, 30), 0.0)], None)[0].state,
        Patrol
    );
    let states = Vec::from_iter((0..25).map(|_| tick(&mut hunt, &level, &[GUARD], None)[0].state));
    assert_eq!(states, [&[Seek; 19][..], &[Patrol; 6]].concat());

    let mut at = cell(10, 30);
    let mut goals = std::collections::BTreeSet::new();
    for _ in 0..40 {
        at = hunt.orders().first().map_or(at, |order| order.goal);
        let goal = tick(&mut hunt, &level, &[Pose::new(at, 0.0)], None)[0].goal;
        assert!(distances(level.map.free_cells(), at)[goal].unwrap() <= 6_000_000_000_000);
        goals.insert(goal);
    }
    assert!(goals.len() > 10);
}

#[test]
fn occupancy_spreads_at_the_targets_speed_whatever_the_tick() {
    let level = Level::new(Terrain::new(Size::new(200, 200).unwrap()));
    let blind = [Pose::new(cell(0, 0), 180.0)];
    for (seconds, ticks) in [(0.02, 500), (0.1, 100), (2.0, 5)] {
        let mut hunt = Hunt::new(&level.map, &HuntOptions::default()).unwrap();
        hunt.hear(&level.map, cell(100, 100), 1.0, 1.0).unwrap();
        (0..ticks)
            .for_each(|_| _ = hunt.tick(&level.map, &level.sight, seconds, &blind, None).unwrap());
        let reach = |dy: i32| {
            (0..).find(|&n| hunt.occupancy(cell(100 + n, 100 + n * dy)) < 0.5).unwrap() as f32
        };
        let straight = reach(0);
        let diagonal = reach(1) * 2_f32.sqrt();
        assert!(
            (36.0..48.0).contains(&straight) && (36.0..52.0).contains(&diagonal),
            "{seconds}: {straight}, {diagonal}"
        );
    }
}

#[test]
fn two_seekers_split_the_work_and_a_noise_draws_them() {
    let level = junction();
    let pair = [GUARD; 2];
    let mut hunt = lost(&level, &HuntOptions { spacing: 2.0, ..HuntOptions::default() }, &pair);
    assert_eq!(Vec::from_iter(hunt.orders().iter().map(|order| order.goal.y)), [29, 31]);
    hunt.hear(&level.map, cell(10, 55), 3.0, 0.8).unwrap();
    assert!(
        tick(&mut hunt, &level, &pair, None)
            .iter()
            .all(|order| order.state == Seek && order.goal.y > 50)
    );
    assert!((0.2..0.3).contains(&hunt.occupancy(cell(10, 29))));
}

#[test]
fn a_seeker_that_can_reach_no_likely_cell_holds_a_patrol() {
    let level = Level::drawn(".........~..... .........~.....");
    let mut hunt = Hunt::new(&level.map, &HuntOptions::default()).unwrap();
    let guard = [Pose::new(cell(0, 0), 180.0)];
    hunt.hear(&level.map, cell(12, 0), 1.0, 1.0).unwrap();
    let first = tick(&mut hunt, &level, &guard, None);
    assert_eq!((hunt.state(), first[0].state), (Seek, Patrol));
    (0..20).for_each(|_| assert_eq!(tick(&mut hunt, &level, &guard, None), first));
}

#[test]
fn it_follows_a_new_wall() {
    let mut level = junction();
    let mut hunt = lost(&level, &HuntOptions::default(), &[GUARD]);
    [10, 11].into_iter().for_each(|x| level.terrain.set_tile(cell(x, 29), Tile::BUILDING).unwrap());
    let level = Level::new(level.terrain);
    (0..30).for_each(|_| assert_eq!(tick(&mut hunt, &level, &[GUARD], None)[0].goal, cell(10, 31)));
    assert_eq!((hunt.occupancy(cell(10, 29)), hunt.occupancy(cell(10, 35)) > 0.9), (0.0, true));
}

#[test]
fn bad_input_is_refused() {
    let level = junction();
    let mut hunt = lost(&level, &HuntOptions::default(), &[GUARD]);
    let mut fault = |level: &Level, seconds, poses: &[Pose]| {
        hunt.tick(&level.map, &level.sight, seconds, poses, None).unwrap_err().to_string()
    };
    assert!(fault(&level, -1.0, &[GUARD]).contains("time step"));
    assert!(fault(&level, 0.1, &[]).contains("at least one seeker"));
    assert!(
        fault(&level, 0.1, &[Pose::new(cell(0, 29), 0.0)])
            .contains("nearest walkable cell is 0,30")
    );
    assert!(fault(&level, 0.1, &[Pose { facing: f32::NAN, ..GUARD }]).contains("facing"));
    assert!(
        fault(&Level::drawn(".."), 0.1, &[Pose::new(cell(0, 0), 0.0)]).contains("another size")
    );
    assert!(hunt.hear(&level.map, cell(10, 9), 1.0, 2.0).is_err());
    assert!(Hunt::new(&level.map, &HuntOptions { cone: 0.0, ..HuntOptions::default() }).is_err());
}

#[test]
fn a_hider_takes_the_nook_that_it_reaches_first_and_stays() {
    let level =
        Level::drawn(".###.############ ................. ############.#### ...........#..###");
    let exposure = Exposure::new(&level.sight, &ExposureOptions::default()).unwrap();
    let mut hider = Hider::new(&HiderOptions::default()).unwrap();
    let mut order = |at, threats: &[Eye]| {
        hider.tick(&level.map, &level.sight, &exposure, 2.0, at, threats).unwrap()
    };
    let start = cell(9, 1);
    let threat = [cell(2, 1).into()];
    let nook = cell(13, 3);
    assert_eq!(order(start, &[]), HiderOrder { state: HiderState::Hide, goal: start });
    assert_eq!(order(start, &threat), HiderOrder { state: HiderState::Flee, goal: nook });
    assert_eq!(order(nook, &threat), HiderOrder { state: HiderState::Hide, goal: nook });
}

/// A save of the first version, which every release must open.
#[cfg(feature = "serde")]
#[test]
fn the_first_version_of_a_save_opens() {
    let saved = r#"{"V1":{"options":[1101004800,1119092736,1071225242,1071225242,1082130432,2139095040,1106247680,1092616192],
        "size":[4,1],"cell_size":1.0,"free":[15],"searched":[3],"occupancy":[[3,1065353216]],"state":"Seek",
        "last_known":[2,0],"seconds_lost":1.5,"beat":3,"random":7,"orders":[["Seek",[3,0]]]}}"#;
    let hunt: Hunt = serde_json::from_str(saved).unwrap();
    assert_eq!(
        (hunt.state(), hunt.occupancy(cell(3, 0)), hunt.options.give_up),
        (Seek, 1.0, f32::INFINITY)
    );
    assert_eq!(serde_json::to_string(&hunt).unwrap(), String::from_iter(saved.split_whitespace()));
    assert!(serde_json::from_str::<Hunt>(&saved.replace("[[3,", "[[9,")).is_err());
    let saved = r#"{"V1":{"range":40.0,"height":0.9,"patience":1.0,"goal":[2,0],"seconds_to_think":0.5,"random":7}}"#;
    assert_eq!(
        serde_json::to_string(&serde_json::from_str::<Hider>(saved).unwrap()).unwrap(),
        saved
    );
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn goals_are_the_closest_likely_cells_and_a_copy_goes_on_alike(free in random_level(50, 40), picks in prop::collection::vec((any::<prop::sample::Index>(), 0.0..360.0_f32), 30)) {
        let cells = Vec::from_iter(free.cells());
        let level = Level::new(Terrain::from_walkable(free.clone()));
        prop_assume!(!cells.is_empty());
        let mut hunt = Hunt::new(&level.map, &HuntOptions { give_up: 2.0, range: 9.0, ..HuntOptions::default() }).unwrap();
        hunt.hear(&level.map, *picks[0].0.get(&cells), 4.0, 1.0).unwrap();
        for (pick, facing) in picks {
            let pose = Pose::new(*pick.get(&cells), facing);
            let mut copy = hunt.clone();
            let held = hunt.orders().to_vec();
            #[cfg(feature = "serde")]
            if facing < 180.0 {
                copy = serde_json::from_str(&serde_json::to_string(&hunt).unwrap()).unwrap();
            }
            let orders = tick(&mut hunt, &level, &[pose], None);
            prop_assert_eq!(&tick(&mut copy, &level, &[pose], None), &orders);
            prop_assert!(cells.iter().all(|&at| copy.occupancy(at) == hunt.occupancy(at)));
            let lengths = distances(&free, pose.cell);
            prop_assert!(lengths[orders[0].goal].is_some());
            let likely = cells.iter().filter(|&&at| hunt.occupancy(at) >= 0.9 && !hunt.searched.get(at));
            if let Some((_, closest)) = likely.filter_map(|&at| Some((lengths[at]?, at))).min().filter(|_| held != orders) {
                prop_assert_eq!(orders[0].goal, closest);
            }
        }
    }
}
