//! Obstacles and edits: what they cover, and that every answer follows them.

use crate::*;
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

#[test]
fn an_obstacle_blocks_each_cell_that_it_overlaps_and_none_that_it_only_touches() {
    for (obstacle, expected) in [
        (Obstacle::cuboid([2.0, 1.5], [2.0, 1.0]), "..... .##.. ....."),
        (Obstacle::cuboid([2.5, 1.5], [3.0, 0.1]).with_angle(90.0), "..#.. ..#.. ..#.."),
        (Obstacle::cuboid([2.5, 1.5], [0.0, 9.0]), "..#.. ..#.. ..#.."),
        (Obstacle::disc([2.5, 1.5], 0.5), "..... ..#.. ....."),
        (Obstacle::disc([2.5, 1.5], 0.6), "..#.. .###. ..#.."),
        (Obstacle::disc([-0.5, 0.5], 0.6), "#.... ..... ....."),
        (Obstacle::disc([-50.0, 1e300], 3.0), "..... ..... ....."),
        (Obstacle::polygon([1.0, 0.0], [[0.0, 0.0], [3.0, 0.0], [0.0, 3.0]]), ".###. .##.. .#..."),
    ] {
        let mut world = open(5, 3);
        world.add_obstacle(obstacle.clone()).unwrap();
        assert_eq!(picture(&world), expected, "{obstacle:?}");
    }
}

#[test]
fn obstacles_stack_and_leave_what_was_beneath_them() {
    let mut world = drawn(r#"..".. ..=.. ....."#);
    let bare = world.terrain().clone();
    let top = |world: &World| {
        [0, 1, 2].map(|y| world.terrain().tile(Cell::new(2, y)).unwrap().blocker_height)
    };
    let fence = Obstacle::cuboid([2.5, 1.5], [1.0, 3.0]);
    let low = world.add_obstacle(fence.clone().with_height(1.0)).unwrap();
    let high = world.add_obstacle(fence.with_height(5.0)).unwrap();
    assert_eq!(top(&world), [5.0; 3]);
    world.remove_obstacle(high).unwrap();
    assert_eq!(top(&world), [2.0, 1.2, 1.0]);

    world.free([Cell::new(2, 1); 2]).unwrap();
    assert_eq!(picture(&world), "..#.. ..#.. ..#..");
    world.edit([Cell::new(2, 1); 2], |_, _| Tile::LOW_WALL).unwrap();
    world.remove_obstacle(low).unwrap();
    assert_eq!(*world.terrain(), bare);
    assert!(world.remove_obstacle(low).unwrap_err().to_string().contains("removed"));
}

#[test]
fn an_edit_that_fails_changes_nothing() {
    let mut world = rooms();
    let post = world.add_obstacle(Obstacle::disc([5.0, 5.0], 1.0)).unwrap();
    world.sight().unwrap();
    let before = world.clone();
    for bad in [Tile::GROUND.with_cost(-1.0), Tile::GROUND.with_ground_height(1e9)] {
        let change = |cell: Cell, _| if cell.x < 6 { Tile::BUILDING } else { bad };
        assert!(world.edit([Cell::new(0, 5), Cell::new(6, 5)], change).is_err());
    }
    assert!(world.block([Cell::new(0, 0), Cell::new(62, 0)]).is_err());
    assert!(world.move_obstacle(post, [f64::NAN, 1.0], 0.0).is_err());
    assert!(world.add_obstacle(Obstacle::cuboid([9.0, 9.0], [-1.0, 1.0])).is_err());
    assert!(world.terrain() == before.terrain() && world.obstacles().eq(before.obstacles()));
    world.remove_obstacle(post).unwrap();
    assert_eq!(world.terrain(), rooms().terrain());
    assert!(world.sees([0.5, 5.5], [9.5, 5.5]).unwrap());
}

#[test]
fn a_clone_keeps_the_level_as_it_was() {
    let mut world = rooms();
    let [west, east] = [[9.5, 9.5], [30.5, 9.5]];
    assert!(world.sees(west, east).unwrap());
    let snapshot = world.clone();
    assert!(std::ptr::eq(world.sight().unwrap(), snapshot.sight().unwrap()));
    world.add_obstacle(Obstacle::disc([20.5, 10.0], 0.9)).unwrap();
    let answers = |world: &World| {
        (
            world.sees(west, east).unwrap(),
            length(world, west, east, POINT),
            world.chokes().unwrap().len(),
        )
    };
    assert_eq!([answers(&snapshot), answers(&world)], [(true, Some(21.0), 2), (false, None, 1)]);
}

fn obstacles() -> impl Strategy<Value = Obstacle> {
    let heights = prop::sample::select(vec![0.0, 1.0, 2.5, f32::INFINITY]);
    let numbers = (-3.0..65.0, -3.0..23.0, 0.0..9.0, 0.0..4.0, 0.0..360.0);
    (0..3, numbers, heights).prop_map(
        |(kind, (x, y, long, short, angle), height): (i32, (f64, f64, f64, f64, f64), f32)| {
            let obstacle = match kind {
                0 => Obstacle::cuboid([x, y], [long, short]),
                1 => Obstacle::disc([x, y], short),
                _ => Obstacle::polygon(
                    [x, y],
                    [[0.0, 0.0], [long, -short], [short, 0.0], [long, short]],
                ),
            };
            obstacle.with_angle(angle).with_height(height)
        },
    )
}

/// Every kind of answer, with no ids. `asked` has a bit for each kind, so that some parts lie unbuilt for a while.
fn answers(world: &World, asked: u8) -> Vec<String> {
    let places = [[2.3, 3.1], [19.9, 9.2], [33.0, 15.5], [60.2, 1.7]];
    let pairs = || places.iter().flat_map(|&a| places.iter().map(move |&b| (a, b)));
    let told = |answer: &dyn std::fmt::Debug| format!("{answer:?}");
    let kinds: [&dyn Fn() -> String; 8] = [
        &|| {
            told(&Vec::from_iter(
                pairs().map(|(a, b)| [POINT, 0.8].map(|radius| world.path(a, b, disc(radius)))),
            ))
        },
        &|| told(&Vec::from_iter(pairs().map(|(a, b)| world.sees_with(a, 1.7, b, 0.9)))),
        &|| told(&(world.partition(), world.clearance())),
        &|| {
            told(&Vec::from_iter(
                world
                    .chokes()
                    .unwrap()
                    .iter()
                    .map(|choke| (choke.position, choke.width, choke.is_critical)),
            ))
        },
        &|| told(&(world.exposure(), world.watch(), world.cover_spots())),
        &|| told(&(world.traffic(), world.shapes())),
        &|| {
            told(&(
                world.take_cover(places[0], &places[1..], disc(0.4), 15.0),
                world.random_reachable(places[2], disc(0.4), 9.0, 1),
            ))
        },
        &|| {
            told(
                &world
                    .roadmap(disc(POINT))
                    .map(|roadmap| (roadmap.nodes().to_vec(), Vec::from_iter(roadmap.edges()))),
            )
        },
    ];
    kinds
        .iter()
        .enumerate()
        .filter(|(bit, _)| asked >> bit & 1 == 1)
        .map(|(_, kind)| kind())
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1942), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn after_any_run_of_obstacles_every_answer_is_that_of_a_fresh_world(
        steps in prop::collection::vec((0..5, obstacles(), any::<Index>(), any::<u8>()), 1..14),
        is_analysed: bool,
    ) {
        let mut world = rooms();
        if is_analysed {
            world.analysis().unwrap();
        }
        for (action, obstacle, pick, asked) in steps {
            let ids = Vec::from_iter(world.obstacles().map(|(id, _)| id));
            match action {
                _ if ids.is_empty() => world.add_obstacle(obstacle).map(drop),
                0 | 1 => world.add_obstacle(obstacle).map(drop),
                2 => world.move_obstacle(*pick.get(&ids), obstacle.centre(), obstacle.angle()),
                3 => world.replace_obstacle(*pick.get(&ids), obstacle),
                _ => world.remove_obstacle(*pick.get(&ids)),
            }.unwrap();

            let mut stacked = rooms();
            for (_, obstacle) in world.obstacles() {
                stacked.add_obstacle(obstacle.clone()).unwrap();
            }
            prop_assert!(world.terrain() == stacked.terrain());
            let fresh = World::new(stacked.terrain().clone());
            prop_assert!(answers(&world, asked) == answers(&fresh, asked));
        }
    }
}
