//! The sample house: every answer is of the floor that was asked for.

use crate::{triangles::Triangles, *};
use defilade::formats::{ReadOptions, Source};

const HALL: [f64; 3] = [-0.5, 0.0, 2.5];
const BEDROOM: [f64; 3] = [-0.5, 3.0, 2.5];
const ROOF: [f64; 3] = [-0.5, 6.2, 2.5];
const BRIDGE: [f64; 3] = [5.0, 3.0, -2.0];
const TOWER: [f64; 3] = [10.0, 3.0, -2.0];

fn house() -> World {
    World::open(sample("house.obj")).unwrap()
}

fn source() -> Source {
    Source::read(sample("house.obj"), &ReadOptions::default()).unwrap()
}

fn walk(world: &World, start: [f64; 3], goal: [f64; 3]) -> Option<f64> {
    world.path(start, goal, disc(0.3)).unwrap().map(|route| route.length())
}

#[test]
fn the_room_upstairs_is_reached_by_the_stairs() {
    let route = house().path(HALL, BEDROOM, disc(0.3)).unwrap().unwrap();
    assert!((20.0..28.0).contains(&route.length()), "{}", route.length());
    assert_eq!(route.positions().last().unwrap()[..], BEDROOM);
    assert_eq!(Triangles::of(source().scene().unwrap()).fault(route.positions(), 0.4), None);
}

#[test]
fn a_position_between_floors_is_an_error_that_names_the_nearest() {
    let world = house();
    let between = [-0.5, 1.9, 2.5];
    let error = world.path(HALL, between, disc(POINT)).unwrap_err().to_string();
    assert!(error.ends_with("the nearest floor is at -0.5,3,2.5"), "{error}");
    assert!(world.sees(HALL, between).is_err());
    assert_eq!(world.nearest(between, disc(POINT)).unwrap().unwrap()[..], BEDROOM);
    assert_eq!(world.footing([-0.5, 2.5]), world.footing(HALL));
}

#[test]
fn nothing_is_seen_through_a_floor() {
    let world = house();
    let triangles = Triangles::of(source().scene().unwrap());
    assert!(!world.sees(HALL, BEDROOM).unwrap() && !world.sees(BEDROOM, ROOF).unwrap());
    assert!(world.sees([5.0, 0.0, -6.0], [5.0, 0.0, 2.0]).unwrap(), "under the bridge");
    let eye = |at: Position| [at[0], at[1] + 1.7, at[2]];
    let mut seen = 0;
    for seed in 0..2000 {
        let [a, b] = [0, 1].map(|end| {
            world
                .random_reachable(HALL, disc(POINT), f32::INFINITY, 2 * seed + end)
                .unwrap()
                .unwrap()
        });
        if world.sees(a, b).unwrap() {
            seen += 1;
            assert!(!triangles.meets([eye(a), eye(b)]), "{a} sees {b}");
        }
    }
    assert!(seen > 400, "{seen}");
}

#[test]
fn a_roof_has_routes_and_gets_regions_when_asked() {
    let mut world = house();
    assert!(world.warnings()[0].contains("play area"));
    assert!(
        world.region_at(BEDROOM).unwrap().is_some() && world.region_at(ROOF).unwrap().is_none()
    );
    assert_eq!(walk(&world, ROOF, [-4.5, 6.2, 2.5]).map(f64::round), Some(4.0));
    assert_eq!(world.add_to_play_area(world.footing(ROOF).unwrap()), Ok(true));
    assert!(world.region_at(ROOF).unwrap().is_some());
}

#[test]
fn an_obstacle_blocks_its_own_storey_alone() {
    let mut world = house();
    let under = ([5.0, 0.0, -6.0], [5.0, 0.0, 2.0]);
    let before = [walk(&world, BEDROOM, TOWER), walk(&world, under.0, under.1)];
    let crate_on_bridge = world.add_obstacle(Obstacle::cuboid(BRIDGE, [1.0, 3.0])).unwrap();
    assert!(walk(&world, BEDROOM, TOWER).unwrap() > before[0].unwrap() + 10.0);
    assert_eq!(walk(&world, under.0, under.1), before[1]);

    world.move_obstacle(crate_on_bridge, [5.0, 0.0, -2.0], 0.0).unwrap();
    assert_eq!(walk(&world, BEDROOM, TOWER), before[0]);
    assert!(walk(&world, under.0, under.1) > before[1]);
    world.remove_obstacle(crate_on_bridge).unwrap();
    assert!(world.terrain() == house().terrain());
}

#[test]
fn paint_with_a_band_is_on_one_storey() {
    let mut source = source();
    let stroke = Paint::stroke(vec![[-1.5, 2.5], [0.5, 2.5]], 1.5).with_band(Some([2.0, 4.0]));
    source.options_mut().paint.push(stroke);
    let world = World::from(source.into_level().unwrap());
    assert_eq!([HALL, BEDROOM, ROOF].map(|at| world.footing(at).is_ok()), [true, false, true]);
}

#[test]
fn cover_is_taken_on_the_unit_s_own_storey() {
    let world = house();
    let threat = [-0.5, 3.0, -2.0];
    let cover = world.take_cover([-0.5, 3.0, 1.5], &[threat], disc(0.3), 6.0).unwrap().unwrap();
    assert_eq!(cover[1], 3.0);
    assert!(!world.sees_with(threat, 1.7, cover, 0.9).unwrap());
}

#[test]
fn a_baked_file_keeps_the_storeys_the_walls_and_the_analysis() {
    let world = house();
    world.analysis().unwrap();
    let copy = World::from_bytes(&world.to_bytes().unwrap(), "house.dfl").unwrap();
    assert!(copy.terrain() == world.terrain() && copy.analysis() == world.analysis());
    assert_eq!(walk(&copy, HALL, BEDROOM), walk(&world, HALL, BEDROOM));
}
