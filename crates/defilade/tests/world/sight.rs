//! Sight and cover on a level of meshes, through edits and files.

use crate::*;

fn block(name: &str, low: [f32; 3], high: [f32; 3]) -> Object {
    let corners =
        Vec::from_iter((0..8).map(|i| [0, 1, 2].map(|axis| [low, high][i >> axis & 1][axis])));
    let sides =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let triangles = sides.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    Object::new(name, Mesh::new(&corners, triangles.as_flattened()).unwrap(), Role::WalkOn)
}

/// A yard of 20 m with a low wall, a high one, and a deck over one end.
fn yard() -> World {
    let mut scene = Scene::default();
    scene.objects = vec![
        block("ground", [-10.0, -1.0, -10.0], [10.0, 0.0, 10.0]),
        block("sandbags", [0.0, 0.0, -6.0], [0.3, 1.2, -2.0]),
        block("wall", [0.0, 0.0, 2.0], [0.3, 2.5, 6.0]),
        block("deck", [-10.0, 2.8, 7.0], [10.0, 3.0, 10.0]),
    ];
    World::bake(&scene, &BakeOptions::default()).unwrap()
}

#[test]
fn a_ray_gives_the_point_the_normal_and_the_name() {
    let world = yard();
    let hit = world.cast([-4.0, 1.0, 3.0], [4.0, 2.0, 5.0]).unwrap().unwrap();
    assert_eq!((hit.object, hit.obstacle, hit.normal), (Some("wall"), None, [-1.0, 0.0, 0.0]));
    assert!(
        hit.point.iter().zip([0.0, 1.5, 4.0]).all(|(found, right)| (found - right).abs() < 1e-3)
    );
    let hit = world.cast([3.0, 1.0, 8.0], [3.0, 50.0, 8.0]).unwrap().unwrap();
    assert_eq!((hit.object, hit.normal), (Some("deck"), [0.0, -1.0, 0.0]));
    assert!((hit.distance - 1.8).abs() < 1e-3);
    assert_eq!(world.cast([-4.0, 2.6, 3.0], [40.0, 2.6, 3.0]), Ok(None));
    assert_eq!(
        [2.4, 2.6].map(|y| world.is_clear([-4.0, y, 3.0], [4.0, y, 3.0])),
        [Ok(false), Ok(true)]
    );
    assert!(world.cast([f64::NAN; 3], [0.0; 3]).is_err());
}

#[test]
fn eyes_are_over_the_position_and_not_its_cell() {
    let world = yard();
    let passes = |z: f64| world.sees([-3.0, 0.0, z], [3.0, 0.0, z]).unwrap();
    assert_eq!([1.99, 2.01, 5.99, 6.01].map(passes), [true, false, false, true]);
}

#[test]
fn an_obstacle_blocks_with_its_own_outline_and_only_its_storey() {
    let mut world = yard();
    let passes = |world: &World, y: f64, z: f64| world.sees([-3.0, y, z], [3.0, y, z]).unwrap();
    assert!(passes(&world, 0.0, 8.5));
    let door = world.add_obstacle(Obstacle::cuboid([0.0, 0.0, 8.5], [0.05, 0.9])).unwrap();
    assert_eq!(
        [8.04, 8.06, 8.94, 8.96].map(|z| passes(&world, 0.0, z)),
        [true, false, false, true]
    );
    assert!(passes(&world, 3.0, 8.5));
    let hit = world.cast([-3.0, 1.0, 8.5], [3.0, 1.0, 8.5]).unwrap().unwrap();
    assert_eq!((hit.object, hit.obstacle), (None, Some(door)));

    // Too little to change a cell.
    world.move_obstacle(door, [0.0, 0.0, 8.52], 0.0).unwrap();
    assert_eq!([8.06, 8.96].map(|z| passes(&world, 0.0, z)), [true, false]);
    world.replace_obstacle(door, Obstacle::disc([0.0, 0.0, 8.5], 0.5).with_height(1.2)).unwrap();
    assert!(passes(&world, 0.0, 8.5));
    assert_eq!(world.sees_with([-3.0, 8.5], 0.9, [3.0, 8.5], 0.9), Ok(false));
    world.remove_obstacle(door).unwrap();
    assert_eq!(world.terrain(), yard().terrain());
}

#[test]
fn edited_cells_block_and_clear_sight_also_in_a_baked_file() {
    let mut world = yard();
    let corners =
        |world: &World, a: [f64; 2], b: [f64; 2]| [a, b].map(|at| world.cell(at).unwrap());
    let lines = |world: &World| [0.0, 3.5, 5.5].map(|z| world.sees([-3.0, z], [3.0, z]).unwrap());
    assert_eq!(lines(&world), [true, false, false]);
    let gap = [[-0.3, 3.0], [0.6, 4.0]].map(|at| world.frame().cell(Place::Position(at)));
    world.free(gap).unwrap();
    world.block(corners(&world, [0.0, -0.5], [0.3, 0.5])).unwrap();
    let reopened = World::from_bytes(&world.to_bytes().unwrap(), "yard.dfl").unwrap();
    assert_eq!([lines(&world), lines(&reopened)], [[false, true, false]; 2]);
    let mut view = View::new();
    world.view([-3.0, 3.5], 1.7, &ViewOptions::default(), &mut view).unwrap();
    assert_eq!([3.5, 5.5].map(|z| world.is_in_view(&view, [3.0, z])), [true, false]);
}

#[test]
fn a_unit_in_cover_is_told_how_it_can_shoot() {
    let world = yard();
    let shots = |z: f64| {
        let shots = world.shots([0.8, 0.0, z], [-8.0, 0.0, z], disc(0.4)).unwrap();
        [shots.rise, shots.lean_left, shots.lean_right]
    };
    assert_eq!(shots(-4.0), [true, false, false]);
    // It faces -x with y up, so its left is towards +z.
    assert_eq!(
        [4.0, 5.5, 2.5].map(shots),
        [[false; 3], [false, true, false], [false, false, true]]
    );
}

#[test]
fn on_a_bare_incline_every_cell_sees_every_other() {
    for cell_size in [0.5, 1.0, 4.0, 10.0] {
        let heights = Layer::from_fn(Size::new(12, 12).unwrap(), |Cell { x, y }| {
            2.4 * x as f32 + 1.2 * y as f32
        });
        let mut scene = Scene::default();
        scene.heightmap = Some(Heightmap::new(heights, 4.0));
        let world = World::bake(&scene, &BakeOptions::default().with_cell_size(cell_size)).unwrap();
        let floors = world.terrain().walkable();
        assert!(floors.count() >= 16);
        let mut view = View::new();
        for cell in floors.cells().step_by(7) {
            world.sight().unwrap().view(cell, &ViewOptions::default(), &mut view).unwrap();
            assert!(floors.cells().all(|other| view.contains(other)), "{cell} at {cell_size}");
        }
    }
}

#[test]
fn a_unit_fits_on_every_post_ambush_and_cover_spot() {
    let world = World::open(sample("house.obj")).unwrap();
    let fits = world.terrain().fitting_cells(disc(0.4));
    let watch = world.watch().unwrap();
    let mut places = Vec::from_iter(world.cover_spots().unwrap().iter().map(|spot| spot.cell));
    for choke in world.partition().unwrap().chokes() {
        places.extend(watch.posts(choke.id()).map(|post| post.cell));
        places.extend(watch.ambushes(choke.id()).map(|ambush| ambush.cell));
    }
    assert!(places.len() > 50 && places.iter().all(|&cell| fits.get(cell)));
    assert!(places.iter().all(|&cell| world.terrain().play_area().get(cell)));
}

#[test]
fn anywhere_on_coarse_hills_the_eyes_are_over_the_ground_and_a_slope_is_no_cover() {
    for (cell_size, twist) in [(0.5, 0.0), (39.0, 0.0), (39.0, 3.0), (15.0, 3.0), (100.0, 3.0)] {
        let height =
            |Cell { x, y }| 11.0 * x as f32 + 5.0 * y as f32 + twist * ((x + y) % 2) as f32;
        let mut scene = Scene::default();
        let side = if cell_size < 1.0 { 3 } else { 12 };
        let samples = Size::new(side + 1, side + 1).unwrap();
        scene.heightmap = Some(Heightmap::new(Layer::from_fn(samples, height), 39.0));
        let world = World::bake(&scene, &BakeOptions::default().with_cell_size(cell_size)).unwrap();
        let sight = world.sight().unwrap();
        for step in 0..60 {
            let [x, z] = [0.37, 0.61]
                .map(|pace| 25.0 + 39.0 * (side as f64 - 1.4) * (pace * f64::from(step)).fract());
            let Ok(cell) = world.footing([x, z]) else { continue };
            let surface =
                |x: f64, z: f64| world.cast([x, 900.0, z], [x, -9.0, z]).unwrap().unwrap().point[1];
            let centre = world.position(cell);
            let eyes = [
                (world.eye([x, z], 0.9).unwrap(), surface(x, z)),
                (Eye::crouching(cell), surface(centre[0], centre[2])),
            ];
            for (eye, ground) in eyes {
                let over = f64::from(sight.point_of(eye).unwrap().z) - ground;
                assert!((over - 0.9).abs() < 0.15, "{over} at {x},{z} with cells of {cell_size}");
            }
            let cover = sight.cover(cell, &CoverOptions::default()).unwrap().best();
            assert!(twist > 0.0 || cover == Cover::None, "{cell} with cells of {cell_size}");
        }
    }
}

#[test]
fn a_pole_is_no_cover_however_near_to_the_threat() {
    let mut scene = Scene::default();
    scene.objects = vec![
        block("ground", [-10.0, -1.0, -10.0], [10.0, 0.0, 10.0]),
        block("pole", [-0.05, 0.0, -0.05], [0.05, 3.0, 0.05]),
    ];
    let world = World::bake(&scene, &BakeOptions::default()).unwrap();
    for threat in [[-0.5, 0.0], [0.0, 1.0], [0.4, 0.4], [-0.3, 0.5]] {
        assert_eq!(world.take_cover([3.0, 3.0], &[threat], disc(POINT), 20.0), Ok(None));
    }
}

#[test]
fn cover_spots_keep_their_spacing_along_a_wall_at_any_angle_and_lean_at_its_ends() {
    for degrees in [0.0_f64, 27.0, 45.0] {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        let mut wall = block("wall", [-4.0, 0.0, -0.15], [4.0, 2.5, 0.15]);
        [wall.transform[0], wall.transform[2]] = [[cos, 0.0, sin, 0.0], [-sin, 0.0, cos, 0.0]];
        let mut scene = Scene::default();
        scene.objects = vec![block("ground", [-10.0, -1.0, -10.0], [10.0, 0.0, 10.0]), wall];
        let world = World::bake(&scene, &BakeOptions::default()).unwrap();
        let spots = world.cover_spots().unwrap();
        assert!((6..=16).contains(&spots.len()), "{} at {degrees}", spots.len());
        let leaning = Vec::from_iter(
            spots
                .iter()
                .filter(|spot| spot.lean_left || spot.lean_right)
                .map(|spot| world.position(spot.cell)),
        );
        assert!(
            leaning.len() >= 4 && leaning.iter().all(|at| (at[0] * cos + at[2] * sin).abs() > 2.0),
            "{leaning:?} at {degrees}"
        );
    }
}
