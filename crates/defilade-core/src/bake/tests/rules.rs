//! The five rules, each on a drawn case.

use super::*;
use crate::{BitGrid, Layer, Size, Space, testing::level};

fn ray() -> BakeOptions {
    BakeOptions { sampling: Sampling::CentreRay, ..cells_of(1.0) }
}

#[test]
fn each_role_does_its_own_thing_to_the_ray() {
    let on = |role, x: f32, height| block(role, [x + 0.1, 0.0, 0.1], [x + 0.9, height, 0.9]);
    let mut bush = on(Role::WalkThrough, 3.0, 1.5);
    bush.blocks_sight = true;
    let mut glass = on(Role::Obstacle, 4.0, 3.0);
    glass.blocks_sight = false;
    let things =
        [on(Role::WalkOn, 0.0, 0.3), on(Role::Obstacle, 1.0, 1.2), on(Role::WalkThrough, 2.0, 1.0)];
    let scene = yard(5.0, 1.0, things.into_iter().chain([bush, glass]));
    for options in [cells_of(1.0), ray()] {
        let baked = scene.bake(&options).unwrap();
        assert_eq!(drawing(&baked), ".#..#");
        let tiles = [0, 1, 2, 3, 4].map(|x| tile(&baked, [x, 0]));
        assert_eq!(tiles.map(|tile| tile.ground_height), [0.3, 0.0, 0.0, 0.0, 0.0]);
        assert_eq!(tiles.map(|tile| tile.blocker_height), [0.0, 1.2, 0.0, 1.5, 0.0]);
    }
}

#[test]
fn an_obstacle_under_a_platform_does_not_block_the_platform() {
    let crate_ = block(Role::Obstacle, [1.0, 0.0, 0.0], [2.0, 1.0, 1.0]);
    let scene = yard(3.0, 1.0, [sheet([0.0; 2], [3.0, 1.0], 1.5), crate_]);
    for options in [cells_of(1.0), ray()] {
        let baked = scene.bake(&options).unwrap();
        assert_eq!((drawing(&baked).as_str(), tile(&baked, [1, 0]).ground_height), ("...", 1.5));
    }
}

#[test]
fn a_wall_thinner_than_a_cell_blocks_unless_the_plain_ray_is_asked_for() {
    for role in [Role::WalkOn, Role::Obstacle] {
        let scene = yard(3.0, 2.0, [block(role, [1.1, 0.0, 0.0], [1.15, 3.0, 2.0])]);
        let baked = scene.bake(&cells_of(1.0)).unwrap();
        assert_eq!(drawing(&baked), ".#. .#.");
        assert!(!baked.terrain.is_free(Space::Sight { eye_height: 2.9 }, Cell::new(1, 0)));
        assert_eq!(draw(&scene, &ray()), "... ...");
    }
}

#[test]
fn a_sheet_of_a_wall_leaves_no_gap_at_any_angle() {
    for degrees in (0..180).step_by(5) {
        let (sin, cos) = (degrees as f32).to_radians().sin_cos();
        let at = |along: f32, y| [5.0 + along * cos, y, 5.0 + along * sin];
        let mut wall = quad([at(-9.0, 0.0), at(9.0, 0.0), at(9.0, 3.0), at(-9.0, 3.0)]);
        wall.role = Role::Obstacle;
        let side = |away: f32| [5.0 - away * sin, 5.0 + away * cos].map(f64::from);
        let baked = yard(10.0, 10.0, [wall]).bake(&seeded(&[[side(3.0)[0], 0.0, side(3.0)[1]]]));
        let baked = baked.unwrap();
        let behind = baked.frame.cell(Place::Position(side(-3.0)));
        assert_eq!(baked.blocked_by[behind], BlockedBy::Reach, "at {degrees}°");
    }
}

#[test]
fn what_is_overhead_blocks_only_an_agent_too_tall_for_it() {
    let scene = yard(3.0, 1.0, [block(Role::Obstacle, [1.0, 2.0, 0.0], [2.0, 2.5, 1.0])]);
    let baked = scene.bake(&cells_of(1.0)).unwrap();
    assert_eq!((drawing(&baked).as_str(), tile(&baked, [1, 0]).blocker_height), ("...", 0.0));
    let mut tall = cells_of(1.0);
    tall.agent.height = 2.1;
    assert_eq!([draw(&scene, &tall), draw(&scene, &ray())], [".#."; 2]);
}

#[test]
fn floor_inside_a_closed_solid_is_not_walkable() {
    let house = |role| block(role, [1.0, -1.0, 1.0], [4.0, 9.0, 4.0]);
    let options = seeded(&[[0.5, 0.0, 0.5]]);
    assert_eq!(
        draw(&yard(5.0, 5.0, [house(Role::Obstacle)]), &cells_of(1.0)),
        "..... .###. .###. .###. ....."
    );
    let baked = yard(5.0, 5.0, [house(Role::WalkOn)]).bake(&options).unwrap();
    assert_eq!(drawing(&baked), "..... .///. ./r/. .///. .....");
    assert_eq!(tile(&baked, [2, 2]).ground_height, 9.0);
    // A shell that faces inwards is a room.
    let room = scene([flipped(solid([0.0; 3], [3.0, 4.0, 1.0]))]).bake(&options).unwrap();
    assert_eq!((tile(&room, [1, 0]).walkable, tile(&room, [1, 0]).ground_height), (true, 0.0));
}

#[test]
fn an_obstacle_with_no_bottom_is_solid_unless_the_agent_fits_under_its_rim() {
    let with_rim_at = |y: f32| {
        let whole = solid([1.2, y, 1.2], [3.8, 9.0, 3.8]).mesh;
        let is_side_or_top =
            |triangle: &&[u32; 3]| triangle.iter().any(|&at| whole.vertices()[at as usize][1] > y);
        let shell = Vec::from_iter(whole.triangles().iter().filter(is_side_or_top).copied());
        let shell =
            Object::new("hut", Mesh::new(whole.vertices(), &shell).unwrap(), Role::Obstacle);
        draw(&yard(5.0, 5.0, [shell]), &cells_of(1.0))
    };
    assert_eq!([0.0, 1.0].map(with_rim_at), ["..... .###. .###. .###. ....."; 2]);
    assert_eq!(with_rim_at(2.5), ["....."; 5].join(" "));
}

#[test]
fn a_walk_on_wall_blocks_the_space_of_sight_if_it_is_higher_than_the_eyes() {
    let walls = [(1.0, 1.2), (3.0, 3.0)].map(|(x, y)| solid([x, 0.0, 0.0], [x + 1.0, y, 1.0]));
    let terrain = yard(5.0, 1.0, walls).bake(&cells_of(1.0)).unwrap().terrain;
    let hidden = |space| {
        Vec::from_iter(terrain.free_cells(space).unwrap().inverted().cells().map(|cell| cell.x))
    };
    assert_eq!((hidden(Space::SIGHT), hidden(Space::SIGHT_CROUCHING)), (vec![3], vec![1, 3]));
}

#[test]
fn the_slope_limit_holds_in_every_direction_and_at_every_cell_size() {
    for (cell_size, turn) in [(1.0, 0.0), (0.5, 0.6), (0.1, 0.785), (0.25, 2.0_f32)] {
        let middle = |degrees: f32| {
            let corner = |x: f32, z: f32| {
                [x, (x * turn.cos() + z * turn.sin()) * degrees.to_radians().tan(), z]
            };
            let slope = quad([corner(0., 0.), corner(0., 6.), corner(6., 6.), corner(6., 0.)]);
            let baked = scene([slope]).bake(&cells_of(cell_size)).unwrap();
            baked.blocked_by[baked.frame.cell(Place::Position([3.0; 2]))]
        };
        let open = BlockedBy::Nothing;
        let steep = BlockedBy::Slope;
        assert_eq!([10.0, 45.0, 47.0, 75.0].map(middle), [open, open, steep, steep], "{turn}");
    }
}

#[test]
fn stairs_work_up_to_the_step_height_at_any_cell_size() {
    for cell_size in [0.1, 0.3, 0.5, 1.0] {
        let reaches_top = |riser: f32| {
            let steps = (1..=8)
                .map(|n| solid([2.0 + 0.45 * n as f32, 0.0, 0.0], [9.0, riser * n as f32, 3.0]));
            let options = BakeOptions { cell_size, ..seeded(&[[0.5, 0.0, 1.5]]) };
            let baked = yard(9.0, 3.0, steps).bake(&options).unwrap();
            tile(&baked, baked.frame.cell(Place::Position([8.0, 1.5]))).walkable
        };
        assert_eq!([0.2, 0.4, 0.42].map(reaches_top), [true, true, false], "{cell_size}");
    }
}

#[test]
fn a_gap_between_planks_is_no_hole() {
    let planks = (0..5).map(|n| sheet([n as f32 - 0.45, 0.0], [n as f32 + 0.45, 1.0], 0.0));
    let options = BakeOptions { bounds: Some([[0.0; 2], [4.0, 1.0]]), ..cells_of(1.0) };
    assert_eq!(draw(&scene(planks), &options), "....");
}

#[test]
fn a_heightmap_is_blocked_by_slope_and_by_what_stands_on_it() {
    let heights = [0.0, 0.0, 0.5, 1.0, 1.0, 1.0, 4.0, 4.0, 4.0];
    let layer = Layer::from_fn(Size::new(9, 2).unwrap(), |cell| heights[cell.x as usize]);
    let mut scene = scene([block(Role::Obstacle, [0.2, 0.0, 0.2], [0.4, 1.0, 0.4])]);
    scene.heightmap = Some(Heightmap::new(layer, 1.0));
    let baked = scene.bake(&cells_of(1.0)).unwrap();
    assert_eq!(drawing(&baked), "#..../..");
    assert_eq!(baked.terrain.ground_heights().values(), [0.0, 0.25, 0.75, 1.0, 1.0, 2.5, 4.0, 4.0]);
    let fine = scene.bake(&cells_of(0.5)).unwrap();
    assert_eq!([4, 5].map(|x| tile(&fine, [x, 0]).ground_height), [0.625, 0.875]);
}

#[test]
fn water_stops_a_walker_where_it_floats_a_boat() {
    let beach = scene([ramp([0.0, -4.0, 0.0], [10.0, 1.0, 1.0])]);
    let mut options = BakeOptions { water_level: Some(0.0), ..cells_of(1.0) };
    assert_eq!(draw(&beach, &options), "~~~~~~....");
    options.agent.wade = 0.0;
    assert_eq!(draw(&beach, &options), "~~~~~~~~..");
    options.agent.draft = Some(2.0);
    let baked = beach.bake(&options).unwrap();
    assert_eq!((drawing(&baked).as_str(), tile(&baked, [0, 0]).ground_height), ("....~~~~~~", 0.0));
}

#[test]
fn a_boat_passes_under_a_high_bridge_but_not_its_pier() {
    let pier = solid([2.2, -5.0, 0.0], [2.4, 3.0, 1.0]);
    let river =
        scene([sheet([0.0; 2], [4.0, 1.0], -5.0), sheet([1.0, 0.0], [3.0, 1.0], 3.0), pier]);
    let mut options = BakeOptions { water_level: Some(0.0), ..cells_of(1.0) };
    options.agent.draft = Some(1.0);
    assert_eq!(draw(&river, &options), "..#.");
}

#[test]
fn a_thin_diagonal_stroke_cuts_off_all_behind_it() {
    let mut options = seeded(&[[0.5, 0.0, 0.5]]);
    options.paint.push(Paint::stroke(vec![[0.0, 4.0], [4.0, 0.0]], 0.0));
    let baked = yard(4.0, 4.0, []).bake(&options).unwrap();
    assert_eq!(baked.blocked_by[Cell::new(3, 3)], BlockedBy::Reach);
    assert_eq!(baked.blocked_by[Cell::new(1, 2)], BlockedBy::Paint);
    let flat = Baked::from_terrain(level(".... .... .... ...."), baked.frame).refine(&options);
    assert_eq!(drawing(&flat.unwrap()), drawing(&baked));
}

#[test]
fn paint_opens_a_wall_and_a_chasm_and_later_paint_covers_it() {
    let wall = block(Role::Obstacle, [1.2, 0.0, 0.0], [1.8, 3.0, 1.0]);
    let scene = yard(3.0, 1.0, [wall, sheet([4.0, 0.0], [7.0, 1.0], 5.0)]);
    let mut options = seeded(&[[0.5, 0.0, 0.5]]);
    assert_eq!(draw(&scene, &options), ".#r_rrr");
    options.paint.push(Paint::stroke(vec![[1.5, 0.5], [3.5, 0.5]], 0.0).walkable());
    assert_eq!(draw(&scene, &options), ".......");
    let mask = BitGrid::from_fn(Size::new(14, 2).unwrap(), |pixel| pixel.x == 5);
    options.paint.push(Paint::mask(mask, None));
    assert_eq!(draw(&scene, &options), "..prrrr");
}

#[test]
fn each_brush_covers_the_one_before_on_a_scene_and_on_a_grid() {
    let brushes = [Brush::Wall, Brush::LowWall, Brush::Block, Brush::Erase, Brush::Wall];
    let from = |x: usize| Paint::stroke(vec![[x as f64 + 0.5, 0.5], [4.5, 0.5]], 0.0);
    let paint =
        Vec::from_iter(brushes.into_iter().enumerate().map(|(x, brush)| from(x).with_brush(brush)));
    let scene = yard(6.0, 1.0, []);
    let options = BakeOptions { paint, ..cells_of(1.0) };
    let on_a_grid = scene.bake(&cells_of(1.0)).unwrap().refine(&options);
    for baked in [scene.bake(&options).unwrap(), on_a_grid.unwrap()] {
        let tiles = Vec::from_iter((0..5).map(|x| tile(&baked, Cell::new(x, 0))));
        assert_eq!(
            tiles,
            [Tile::BUILDING, Tile::LOW_WALL, Tile::RAVINE, Tile::GROUND, Tile::BUILDING]
        );
        assert_eq!(drawing(&baked), "ppp.p.");
    }
}

#[test]
fn paint_stays_in_place_when_the_level_and_the_cells_change() {
    let paint = vec![Paint::polygon(vec![[1.0, 0.0], [2.0, 0.0], [2.0, 1.0], [1.0, 1.0]])];
    let options = BakeOptions { paint, ..cells_of(1.0) };
    assert_eq!(draw(&yard(3.0, 1.0, []), &options), ".p.");
    let wider = scene([sheet([-1.0, 0.0], [3.0, 0.5], 0.0)]);
    assert_eq!(draw(&wider, &BakeOptions { cell_size: 0.5, ..options }), "....pp..");
}

#[test]
fn a_seeder_on_a_tower_keeps_its_top_and_none_blocks_nothing() {
    let scene = yard(5.0, 1.0, [solid([2.0, 0.0, 0.0], [5.0, 6.0, 1.0])]);
    let baked = scene.bake(&cells_of(1.0)).unwrap();
    assert_eq!((drawing(&baked).as_str(), baked.warnings), ("../..", vec![BakeWarning::NoSeeder]));
    let mut options = seeded(&[[0.5, 0.0, 0.5]]);
    assert_eq!(draw(&scene, &options), "../rr");
    options.start_points.push(Place::Position([4.5, 0.5]));
    let baked = scene.bake(&options).unwrap();
    assert_eq!((drawing(&baked).as_str(), &baked.warnings[..]), ("../..", &[][..]));
    assert_eq!(baked.terrain.start_points(), [Cell::new(4, 0)]);
}

#[test]
fn scale_and_up_axis_change_the_frame_and_not_the_grid() {
    let y_up = yard(4.0, 2.0, [block(Role::Obstacle, [3.0, 0.0, 0.0], [4.0, 1.0, 1.0])]);
    let mut z_up = Scene { up: Up::Z, scale: 0.01, ..y_up.clone() };
    for object in &mut z_up.objects {
        object.transform =
            [[100., 0., 0., 0.], [0., 0., 100., 0.], [0., -100., 0., 0.], [500., 0., 0., 1.]];
    }
    let [a, b] = [y_up, z_up].map(|scene| scene.bake(&cells_of(1.0)).unwrap());
    assert_eq!((drawing(&a).as_str(), &a.terrain), ("...# ....", &b.terrain));
    assert_eq!(b.frame.point(Cell::new(3, 0), 2.0), Some([850.0, -50.0, 200.0]));
    assert_eq!(b.frame.cell(Place::Point([850.0, -150.0, 0.0])), Cell::new(3, 1));
}
