//! The places where crowds jam: everyone arrives, and nobody overlaps, enters a wall or speeds.

use crate::{
    crowd_trial::{Trial, Trip, Verdict},
    real_floors::shared,
    triangles::Triangles,
    *,
};
use defilade::formats::{ReadOptions, Source};

const SPEEDS: [f32; 2] = [1.4, 3.5];

fn trip(start: [f64; 2], goal: [f64; 2]) -> Trip {
    [start.into(), goal.into()]
}

fn with_cells_of(metres: f32, free: BitGrid) -> World {
    let mut terrain = Terrain::from_walkable(free);
    terrain.set_cell_size(metres).unwrap();
    World::new(terrain)
}

fn assert_all(
    verdicts: impl IntoIterator<Item = (String, Verdict)>,
    is_good: fn(&Verdict) -> bool,
) {
    let verdicts =
        verdicts.into_iter().inspect(|(name, verdict)| println!("{name}: {verdict:.2?}"));
    let failed =
        Vec::from_iter(verdicts.filter(|(_, verdict)| !is_good(verdict)).map(|(name, _)| name));
    assert!(failed.is_empty(), "{failed:?}");
}

/// Two rooms of 20 m, with a passage of this width and length between them, and a crowd in each that goes to the other.
fn crossing(width: i32, length: i32, count: i32) -> (World, Vec<Trip>) {
    let is_free = |Cell { x, y }| !(20..20 + length).contains(&x) || (9..9 + width).contains(&y);
    let world = World::new(Terrain::from_walkable(BitGrid::from_fn(
        Size::new(40 + length as usize, 20).unwrap(),
        is_free,
    )));
    let trips = (0..count).flat_map(|number| {
        let left = [13.5 - f64::from(number / 10), 5.5 + f64::from(number % 10)];
        let right = [f64::from(40 + length) - left[0], left[1]];
        [trip(left, right), trip(right, left)]
    });
    (world, trips.collect())
}

#[test]
fn two_crowds_cross_at_a_door() {
    let cases = [
        (2, 1, 100, 3.0, 240.0),
        (2, 1, 100, 1.4, 240.0),
        (2, 1, 100, 3.5, 240.0),
        (1, 1, 40, 1.4, 240.0),
        (1, 1, 40, 3.5, 240.0),
        (1, 8, 20, 1.4, 240.0),
        (1, 8, 20, 3.5, 240.0),
        (2, 8, 50, 1.4, 240.0),
    ];
    let verdicts = cases.map(|(width, length, count, speed, limit)| {
        let (world, trips) = crossing(width, length, count);
        (format!("{width} x {length} m at {speed}"), Trial::new(&world, speed).run(&trips, limit))
    });
    assert_all(verdicts, Verdict::is_settled);
}

#[test]
fn crowds_cross_doors_on_fine_cells() {
    let (_, trips) = crossing(1, 1, 20);
    let doors = [(0.25, 3), (0.25, 4), (0.5, 2), (0.5, 3), (0.2, 4), (0.1, 7)];
    let verdicts = doors.into_iter().flat_map(|(side, width)| {
        let cells = |metres: f32| (metres / side).round() as i32;
        let is_free = |Cell { x, y }| {
            !(cells(20.0)..cells(21.0)).contains(&x) || (0..width).contains(&(y - cells(9.0)))
        };
        let world = with_cells_of(
            side,
            BitGrid::from_fn(
                Size::new(cells(41.0) as usize, cells(20.0) as usize).unwrap(),
                is_free,
            ),
        );
        SPEEDS.map(|speed| {
            (
                format!("{width} cells of {side} m at {speed}"),
                Trial::new(&world, speed).run(&trips, 150.0),
            )
        })
    });
    assert_all(verdicts, Verdict::is_settled);
}

#[test]
fn a_lone_agent_of_any_size_arrives_wherever_it_has_a_route() {
    let is_pillar = |x: i32, y: i32| libm::sin(f64::from(x * 127 + y * 311 + x * y)) > 0.93;
    let world = with_cells_of(
        0.5,
        BitGrid::from_fn(Size::new(70, 70).unwrap(), |Cell { x, y }| {
            !is_pillar(x / 2, y / 2) && !is_pillar(x / 5 + 40, y)
        }),
    );
    let verdicts = [0.1, 0.25, 0.3, 0.4, 0.5, 0.625].into_iter().flat_map(|radius| {
        let mut trial = Trial::new(&world, 3.5);
        trial.options.radius = radius;
        let trips = trial.random_trips(middle_of_largest_ground(&world, radius), 12, 3);
        trips
            .into_iter()
            .map(move |trip| (format!("{trip:?} with {radius}"), trial.run(&[trip], 40.0)))
    });
    assert_all(verdicts, Verdict::is_settled);
}

#[test]
fn a_long_tick_and_a_short_one_cross_a_door_too() {
    let (world, trips) = crossing(2, 1, 50);
    let verdicts = [0.01, 0.1, 0.25].map(|tick| {
        (format!("{tick} s"), Trial { tick, ..Trial::new(&world, 3.5) }.run(&trips, 120.0))
    });
    assert_all(verdicts, Verdict::is_settled);
}

#[test]
fn a_circle_swaps_sides() {
    let world = open(50, 50);
    let cases = [2, 8, 50, 150].into_iter().flat_map(|count| SPEEDS.map(|speed| (count, speed)));
    let verdicts = cases.map(|(count, speed)| {
        let trips = Vec::from_iter((0..count).map(|number| {
            let (sin, cos) =
                libm::sincos(std::f64::consts::TAU * f64::from(number) / f64::from(count));
            trip([25.0 + 20.0 * cos, 25.0 + 20.0 * sin], [25.0 - 20.0 * cos, 25.0 - 20.0 * sin])
        }));
        (format!("{count} at {speed}"), Trial::new(&world, speed).run(&trips, 3.0 * 40.0 / speed))
    });
    assert_all(verdicts, Verdict::is_settled);
}

#[test]
fn two_pass_in_a_corridor_by_its_one_bay() {
    let mut verdicts = Vec::new();
    for (bay, side) in [(2, 1.0), (5, 1.0), (10, 1.0), (17, 1.0), (10, 0.2), (6, 0.5), (12, 2.0)] {
        let is_free = |Cell { x, y }| y == 1 || (x, y) == (bay, 0);
        let world = with_cells_of(side, BitGrid::from_fn(Size::new(21, 2).unwrap(), is_free));
        let [left, right] =
            [[0.5, 1.5], [20.5, 1.5]].map(|at| at.map(|cells| cells * f64::from(side)));
        let trips = [trip(left, right), trip(right, left)];
        for (radius, speed) in
            [0.3, 0.4, 0.5].into_iter().flat_map(|radius| SPEEDS.map(|speed| (radius, speed)))
        {
            let mut trial = Trial::new(&world, speed);
            trial.options.radius = radius * side;
            verdicts.push((
                format!("bay {bay} of {side} m, radius {radius} at {speed}"),
                trial.run(&trips, 90.0),
            ));
        }
    }
    assert_all(verdicts, Verdict::is_settled);
}

#[test]
fn one_that_has_arrived_in_a_corridor_steps_aside_and_comes_back() {
    let world = drawn("#######.####### ...............");
    let trips = [trip([0.5, 1.5], [14.5, 1.5]), trip([4.5, 1.5], [4.5, 1.5])];
    assert_all(
        SPEEDS.map(|speed| (format!("{speed}"), Trial::new(&world, speed).run(&trips, 40.0))),
        Verdict::is_settled,
    );
}

fn on_mesh(
    file: PathBuf,
    scale: f32,
    from: Option<[f64; 3]>,
    count: usize,
) -> [(String, Verdict); 2] {
    let source = Source::read(&file, &ReadOptions::default().with_scale(Some(scale))).unwrap();
    let triangles = Triangles::of(source.scene().unwrap());
    let world = World::from(source.into_level().unwrap());
    let from = from.map_or_else(|| middle_of_largest_ground(&world, 0.3), Position::from);
    SPEEDS.map(|speed| {
        let trial = Trial { triangles: Some(&triangles), ..Trial::new(&world, speed) };
        (
            format!("{:?} at {speed}", file.file_name().unwrap()),
            trial.run(&trial.random_trips(from, count, 1), 360.0),
        )
    })
}

fn middle_of_largest_ground(world: &World, radius: f32) -> Position {
    let map = world.route_map(disc(radius)).unwrap();
    let mut cells =
        Vec::from_iter(map.free_cells().cells().filter(|&cell| !world.terrain().is_aside(cell)));
    cells.sort_by_key(|&cell| map.component(cell));
    let largest = cells
        .chunk_by(|&a, &b| map.component(a) == map.component(b))
        .max_by_key(|cells| cells.len())
        .unwrap();
    world.position(largest[largest.len() / 2])
}

#[test]
fn agents_fill_the_sample_house_and_pass_on_its_stairs() {
    assert_all(on_mesh(sample("house.obj"), 1.0, None, 60), Verdict::is_orderly);
}

#[test]
fn agents_pass_on_real_stairs_and_bridges() {
    let Some(floors) = shared("cases/floors") else { return };
    let names = [
        "stairs_150cm",
        "railed_stairs_turned",
        "spiral_stairs",
        "house",
        "plank_bridge",
        "door_1m",
    ];
    let verdicts = names
        .into_iter()
        .flat_map(|name| on_mesh(floors.join(name).with_extension("obj"), 1.0, None, 16));
    assert_all(verdicts, Verdict::is_orderly);
}

#[test]
fn agents_cross_real_meshes() {
    let Some(levels) = shared("data/levels/obj") else { return };
    let meshes = [
        ("recast/dungeon.obj", 1.0),
        ("recast/nav_test.obj", 1.0),
        ("cube2/tesseract/complex.obj", 0.125),
    ];
    assert_all(
        meshes.into_iter().flat_map(|(name, scale)| on_mesh(levels.join(name), scale, None, 200)),
        Verdict::is_orderly,
    );
}

#[test]
fn five_hundred_cross_real_game_maps() {
    let Some(maps) = shared("data/movingai/dao") else { return };
    let mut files =
        Vec::from_iter(std::fs::read_dir(maps).unwrap().map(|entry| entry.unwrap().path()));
    files.retain(|file| file.extension().is_some_and(|extension| extension == "map"));
    files.sort();
    let worlds = files.iter().map(|file| (file, World::open(file).unwrap()));
    let is_of_size =
        |world: &World| (100 * 100..300 * 300).contains(&world.terrain().size().cell_count());
    let verdicts =
        worlds.filter(|(_, world)| is_of_size(world)).take(3).flat_map(|(file, world)| {
            SPEEDS.map(|speed| {
                let trial = Trial::new(&world, speed);
                let trips = trial.random_trips(middle_of_largest_ground(&world, 0.3), 500, 1);
                (
                    format!("{:?} at {speed}", file.file_name().unwrap()),
                    trial.run(&trips, 360.0 * 3.0 / speed),
                )
            })
        });
    assert_all(verdicts, Verdict::is_orderly);
}

#[test]
fn a_lone_agent_walks_every_route_over_sculpted_slopes() {
    let Some(levels) = crate::real_floors::shared("data/levels") else { return };
    for (name, from, range) in [
        ("gltf/gdquest_tps/Environment/terrain.glb", [-5.78, 4.1, 5.98], 15.0),
        ("obj/recast/dungeon.obj", [16.9, 24.84, -86.5], 15.0),
    ] {
        let world = World::open(levels.join(name)).unwrap();
        let place = |seed| world.random_reachable(from, disc(0.5), range, seed).unwrap().unwrap();
        for seed in 0..60 {
            let mut crowd = Crowd::default();
            let agent =
                crowd.add(&world, place(seed), &AgentOptions::default().with_radius(0.5)).unwrap();
            crowd.go_to(&world, agent, place(100 + seed)).unwrap();
            (0..3).for_each(|_| crowd.step(&world, 10.0).unwrap());
            let agent = crowd.agent(&world, agent).unwrap();
            assert_eq!(agent.state, AgentState::Arrived, "{name}, {seed}: {agent:?}");
        }
    }
}
