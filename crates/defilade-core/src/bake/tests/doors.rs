//! Openings and gaps at any angle and offset, with the default cells.

use super::*;
use crate::{RouteMap, RouteOptions, Unit, testing::cases};
use proptest::prelude::*;

/// A turn in radians, and a shift along the ground.
type Placing = (f64, [f64; 2]);

fn placing() -> impl Strategy<Value = Placing> {
    let square =
        prop::sample::select(&[0.0, std::f64::consts::FRAC_PI_4, std::f64::consts::FRAC_PI_2][..]);
    let shift = || prop_oneof![3 => 0.0..1.0, 1 => Just(0.0), 1 => Just(0.1)];
    (prop_oneof![3 => 0.0..6.3, 1 => square], [shift(), shift()])
}

/// Whether a disc gets from x = -2 to x = 2, at these two heights.
fn passes(
    mut scene: Scene,
    (angle, [right, down]): Placing,
    radius: f32,
    heights: [f64; 2],
) -> bool {
    let (sin, cos) = libm::sincos(angle);
    for object in &mut scene.objects {
        object.transform = [
            [cos, 0.0, sin, 0.0],
            [0.0, 1.0, 0.0, 0.0],
            [-sin, 0.0, cos, 0.0],
            [right, 0.0, down, 1.0],
        ];
    }
    let Baked { terrain, frame, .. } = scene.bake(&BakeOptions::default()).unwrap();
    let map =
        RouteMap::new(&terrain, &RouteOptions::default().with_unit(Unit::disc(radius).unwrap()))
            .unwrap();
    let [start, goal] = [(-2.0, heights[0]), (2.0, heights[1])].map(|(x, height)| {
        let cell = frame.cell(Place::Position([x * cos + right, x * sin + down]));
        terrain.floor_at(cell, Some(height as f32)).unwrap()
    });
    assert!(map.free_cells().get(start) && map.free_cells().get(goal));
    map.connects(start, goal)
}

/// A wall across a floor, with an opening in its middle.
fn doorway(width: f32, thickness: f32) -> Scene {
    let wall = |from: f32, to: f32| match thickness {
        0.0 => quad([[0.0, 0.0, from], [0.0, 3.0, from], [0.0, 3.0, to], [0.0, 0.0, to]]),
        _ => solid([-thickness / 2.0, 0.0, from], [thickness / 2.0, 3.0, to]),
    };
    scene([sheet([-4.0, -3.0], [4.0, 3.0], 0.0), wall(-3.0, -width / 2.0), wall(width / 2.0, 3.0)])
}

fn thickness() -> impl Strategy<Value = f32> {
    prop_oneof![Just(0.0), 0.02..1.5_f32]
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_disc_passes_an_opening_with_40_cm_to_spare(
        radius in prop_oneof![1 => Just(0.0), 5 => 0.05..1.0_f32], thickness in thickness(), placing in placing(),
    ) {
        let width = (2.0 * radius + 0.4).max(0.8);
        prop_assert!(passes(doorway(width, thickness), placing, radius, [0.0; 2]));
    }

    #[test]
    fn no_disc_passes_an_opening_narrower_than_itself(radius in 0.05..1.0_f32, thickness in thickness(), placing in placing()) {
        prop_assert!(!passes(doorway(2.0 * radius - 0.002, thickness), placing, radius, [0.0; 2]));
    }

    #[test]
    fn a_wall_of_no_thickness_blocks(placing in placing()) {
        prop_assert!(!passes(doorway(0.0, 0.0), placing, 0.0, [0.0; 2]));
    }

    #[test]
    fn planks_with_gaps_under_10_cm_carry(gap in 0.0..0.099_f32, plank in 0.1..0.5_f32, has_ditch: bool, placing in placing()) {
        let mut objects = vec![solid([-4.0, -3.0, -2.0], [-1.2, 0.0, 2.0]), solid([1.2, -3.0, -2.0], [4.0, 0.0, 2.0])];
        objects.extend(has_ditch.then(|| sheet([-1.2, -2.0], [1.2, 2.0], -3.0)));
        let starts = (0..).map(|number| -1.2 + gap + number as f32 * (plank + gap)).take_while(|&x| x < 1.2);
        objects.extend(starts.map(|x| solid([x, -0.05, -0.6], [x + plank, 0.0, 0.6])));
        prop_assert!(passes(scene(objects), placing, 0.3, [0.0; 2]));
    }

    #[test]
    fn a_bridge_over_a_floor_is_an_opening_between_its_rails(radius in 0.2..0.6_f32, rail in 0.02..0.3_f32, placing in placing()) {
        let bridge = |width: f32, has_rails: bool| {
            let half = width / 2.0;
            let side = half + if has_rails { rail } else { 0.0 };
            let mut objects = vec![sheet([-1.0, -3.0], [1.0, 3.0], -3.0), solid([-1.0, -0.1, -side], [1.0, 0.0, side])];
            objects.extend([solid([-4.0, -3.0, -3.0], [-1.0, 0.0, 3.0]), solid([1.0, -3.0, -3.0], [4.0, 0.0, 3.0])]);
            let rails = [[-side, -half], [half, side]].map(|[from, to]| solid([-1.0, 0.0, from], [1.0, 1.0, to]));
            objects.extend(rails.into_iter().filter(|_| has_rails));
            passes(scene(objects), placing, radius, [0.0; 2])
        };
        let wide = (2.0 * radius + 0.4).max(1.0);
        prop_assert_eq!([bridge(wide, true), bridge(wide, false), bridge(2.0 * radius - 0.002, true)], [true, true, false]);
    }

    #[test]
    fn open_treads_are_stairs(gap in 0.0..0.09_f32, placing in placing()) {
        let mut objects = vec![sheet([-4.0, -2.0], [4.0, 2.0], 0.0), solid([1.2, 0.0, -2.0], [4.0, 1.62, 2.0])];
        objects.extend((0..8).map(|number| {
            let [x, y] = [-1.2 + 0.3 * number as f32, 0.18 * (number + 1) as f32];
            solid([x, y - 0.04, -0.6], [x + 0.3 - gap, y, 0.6])
        }));
        prop_assert!(passes(scene(objects), placing, 0.3, [0.0, 1.62]));
    }
}

#[test]
fn a_disc_on_a_drawn_grid_passes_where_it_fits() {
    let terrain =
        crate::testing::level("....#.... ....#.... ......... ......... ....#.... ....#....");
    let passes = |width: f32| {
        let options = RouteOptions::default().with_unit(Unit::disc(width / 2.0).unwrap());
        RouteMap::new(&terrain, &options).unwrap().connects(Cell::new(1, 2), Cell::new(7, 2))
    };
    assert_eq!([1.25, 2.0, 2.05].map(passes), [true, true, false]);
}

#[test]
fn a_disc_passes_a_slanting_passage_that_it_fits_through() {
    for (cells_in_a_row, width) in [(3, 1.414), (5, 2.828)] {
        let floor = crate::testing::grid(30, 30, |x, y| {
            x + y < 14 || x + y > 44 || 2 * (x - y).abs() < cells_in_a_row
        });
        for floor in [floor.flipped(), floor] {
            let rooms = [[3, 3], [26, 26], [3, 26], [26, 3]].map(Cell::from);
            let ends = Vec::from_iter(rooms.into_iter().filter(|&cell| floor.get(cell)));
            let terrain = crate::Terrain::from_walkable(floor);
            let passes = |width: f32| {
                let options = RouteOptions::default().with_unit(Unit::disc(width / 2.0).unwrap());
                RouteMap::new(&terrain, &options).unwrap().connects(ends[0], ends[1])
            };
            assert_eq!([1.25, width - 0.01, width + 0.01].map(passes), [true, true, false]);
        }
    }
}
