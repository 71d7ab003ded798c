//! Sight among triangles, beside a test of every triangle in integers.

use crate::{
    Cell, Cover, Exposure, ExposureMode, ExposureOptions, Eye, Sight, SightOptions, Size, Terrain,
    Tile, View, ViewOptions,
    grid::{BitGrid, Layer, Rect},
    terrain::{Heightfield, Occluder, Occluders, Scenery},
};
use proptest::prelude::*;

type Whole = [i128; 3];

const SIDE: i32 = 19;

/// By the signs of volumes, which is another way than the tracer's.
fn blocks([a, b, c]: [Whole; 3], [from, to]: [Whole; 2]) -> bool {
    let volume = |[origin, x, y, z]: [Whole; 4]| {
        let [x, y, z] = [x, y, z].map(|point| [0, 1, 2].map(|axis| point[axis] - origin[axis]));
        (0..3)
            .map(|i| x[i] * (y[(i + 1) % 3] * z[(i + 2) % 3] - y[(i + 2) % 3] * z[(i + 1) % 3]))
            .sum::<i128>()
            .signum()
    };
    let turns = [[a, b], [b, c], [c, a]].map(|[p, q]| volume([from, to, p, q]));
    volume([a, b, c, from]) * volume([a, b, c, to]) < 0
        && !(turns.contains(&1) && turns.contains(&-1))
}

/// Coordinates are often round, so that lines meet edges and corners exactly.
fn corner() -> impl Strategy<Value = [i32; 3]> {
    let along = || prop_oneof![(0..=2 * SIDE).prop_map(|halves| 512 * halves), -2000..22_000];
    (along(), along(), prop_oneof![Just(0), Just(900), Just(1700), Just(3400), -500..4000])
        .prop_map(|(x, y, z)| [x, y, z])
}

fn soup() -> impl Strategy<Value = Vec<[[i32; 3]; 3]>> {
    let small = (corner(), corner(), corner()).prop_map(|(a, b, c)| {
        let near = |[x, y, z]: [i32; 3]| [a[0] + x / 2048 * 512, a[1] + y / 2048 * 512, z];
        [a, near(b), near(c)]
    });
    prop::collection::vec(prop_oneof![1 => [corner(), corner(), corner()], 8 => small], 0..90)
}

fn eye() -> impl Strategy<Value = Eye> {
    let shift = prop_oneof![Just([0.0; 2]), [-0.5..0.5, -0.5..0.5]];
    (0..SIDE, 0..SIDE, prop_oneof![Just(1.7_f32), 0.1..5.0_f32], shift).prop_map(
        |(x, y, height, shift)| Eye::new(Cell::new(x, y), height).unwrap().shifted(shift, 0.0),
    )
}

fn level(triangles: &[[[i32; 3]; 3]]) -> Terrain {
    let object = Occluder {
        name: "soup".into(),
        is_bush: false,
        vertices: triangles.as_flattened().to_vec(),
        triangles: (0..triangles.len() as u32)
            .map(|number| [0, 1, 2].map(|corner| 3 * number + corner))
            .collect(),
    };
    with(
        Terrain::new(Size::new(SIDE as usize, SIDE as usize).unwrap()),
        Occluders { objects: vec![object], ground: None },
    )
}

fn with(mut terrain: Terrain, occluders: Occluders) -> Terrain {
    terrain
        .set_scenery(Some(Scenery::from_parts(occluders, [].into(), [].into()).unwrap()))
        .unwrap();
    terrain
}

fn hills(size: Size, millimetres: impl Fn(Cell) -> i32) -> Terrain {
    let corners = Size::new(size.width() + 1, size.height() + 1).unwrap();
    let heights = Layer::from_fn(corners, |corner| millimetres(corner) as f32 / 1000.0);
    let mut terrain = Terrain::new(size);
    for cell in size.cells() {
        let sum: f32 =
            [(0, 0), (1, 0), (0, 1), (1, 1)].iter().map(|&(x, y)| heights[cell.offset(x, y)]).sum();
        terrain
            .set_tile(cell, Tile::default().with_walkable(true).with_ground_height(sum / 4.0))
            .unwrap();
    }
    with(
        terrain,
        Occluders {
            objects: Vec::new(),
            ground: Some(Heightfield { heights, corner: [0.0; 2], side: 1.0 }),
        },
    )
}

/// Rolling, with a little noise.
fn waves(size: Size, tall: f64, phase: f64) -> Terrain {
    hills(size, |Cell { x, y }| {
        let wave = |a: f64, b: f64| libm::sin(a * f64::from(x) + b * f64::from(y) + phase);
        (tall
            * (wave(0.05, 0.02)
                + wave(-0.03, 0.07)
                + 0.3 * wave(0.21, -0.13)
                + 0.02 * wave(7.7, 13.1))) as i32
    })
}

/// Each range has other fans, and so other roundings.
#[test]
fn a_view_over_hills_is_the_same_within_any_range() {
    let terrain = waves(Size::new(330, 330).unwrap(), 1500.0, 2.0);
    let sight = Sight::new(&terrain, &SightOptions::default()).unwrap();
    let observer = Eye::new(Cell::new(3, 320), 12.0).unwrap();
    let [mut whole, mut near] = [View::new(), View::new()];
    sight.view(observer, &ViewOptions::default(), &mut whole).unwrap();
    for range in 1..440 {
        sight.view(observer, &ViewOptions::default().with_range(range as f32), &mut near).unwrap();
        let expected =
            whole.cells().filter(|cell| cell.distance_squared(observer.cell) <= range * range);
        assert!(expected.eq(near.cells()), "{range}");
    }
}

#[test]
fn exposure_by_rays_is_near_the_exact_one_and_says_how_near() {
    let mut terrain = waves(Size::new(150, 110).unwrap(), 4000.0, 1.0);
    for has_wall in [false, true] {
        for cell in (20..90).map(|y| Cell::new(70, y)).filter(|_| has_wall) {
            terrain
                .set_tile(
                    cell,
                    terrain.tile(cell).unwrap().with_walkable(false).with_blocker_height(9.0),
                )
                .unwrap();
        }
        let sight = Sight::new(&terrain, &SightOptions::default()).unwrap();
        for options in [
            ExposureOptions::default(),
            ExposureOptions::default().with_range(45.0).with_target_height(0.5),
        ] {
            let exposure =
                Exposure::new(&sight, &options.clone().with_mode(ExposureMode::Auto)).unwrap();
            let mut errors = Vec::from_iter(terrain.walkable().cells().step_by(53).map(|cell| {
                let exact = sight.exposure_at(cell, &options).unwrap();
                1000 * exposure.counts()[cell].abs_diff(exact) / exact
            }));
            errors.sort_unstable();
            let [median, stated] = [errors[errors.len() / 2], exposure.by_rays().unwrap().median];
            assert!(median < 20 && median.abs_diff(stated) <= 2 + median / 2, "{median}, {stated}");
        }
    }
}

fn check_lines(
    terrain: &Terrain,
    triangles: &[[[i32; 3]; 3]],
    observer: Eye,
    height: f32,
) -> Result<(), TestCaseError> {
    let sight = Sight::new(terrain, &SightOptions::default()).unwrap();
    let mut view = View::new();
    sight.view(observer, &ViewOptions::default().with_target_height(height), &mut view).unwrap();
    prop_assert_eq!(view.count(), view.as_grid().count());
    for cell in terrain.size().cells() {
        let target = Eye::new(cell, height).unwrap();
        let line = [observer, target].map(|eye| sight.spot(eye).map(|at| at as i128));
        let is_open =
            !triangles.iter().any(|corners| blocks(corners.map(|at| at.map(i128::from)), line));
        let both_ways = [sight.sees(observer, target), sight.sees(target, observer)];
        prop_assert_eq!(both_ways, [Ok(is_open), Ok(is_open)], "{:?}", cell);
        prop_assert_eq!(view.contains(cell), is_open || cell == observer.cell, "{:?}", cell);
        let [from, to] = [observer, target].map(|eye| sight.point_of(eye).unwrap());
        prop_assert_eq!(sight.is_clear(from, to), Ok(is_open));
        let hit = sight.cast(from, to).unwrap();
        prop_assert_eq!(hit.is_some_and(|hit| hit.share < 1.0), !is_open, "{:?}", cell);
    }
    Ok(())
}

proptest! {
    #![proptest_config(crate::testing::cases(96))]

    #[test]
    fn lines_views_and_rays_are_those_of_every_triangle(triangles in soup(), observer in eye(), height in prop_oneof![Just(1.7_f32), Just(0.9)]) {
        check_lines(&level(&triangles), &triangles, observer, height)?;
    }

    #[test]
    fn a_heightmap_is_two_triangles_between_each_four_samples(
        steps in prop::collection::vec(0..5, ((SIDE + 1) * (SIDE + 1)) as usize),
        unit in prop_oneof![Just(850), Just(1700), 2..1500],
        observer in eye(),
        height in prop_oneof![Just(1.7_f32), 0.1..3.0_f32],
    ) {
        let millimetres = |Cell { x, y }| 2 * (unit / 2) * steps[(y * (SIDE + 1) + x) as usize];
        let terrain = hills(Size::new(SIDE as usize, SIDE as usize).unwrap(), millimetres);
        let point = |x: i32, y: i32| [1024 * x, 1024 * y, millimetres(Cell::new(x, y))];
        let squares = Rect::between(Cell::new(0, 0), Cell::new(SIDE - 1, SIDE - 1)).cells();
let triangles = squares.flat_map(|Cell { x, y }| [point(x, y + 1), point(x + 1, y)].map(|third| [point(x, y), point(x + 1, y + 1), third]));
        check_lines(&terrain, &Vec::from_iter(triangles), observer, height)?;
    }

    #[test]
    fn a_view_over_wide_hills_is_its_lines(
        sides in [1..150_usize, 1..150_usize],
        (tall, phase) in (prop_oneof![Just(0.0), 100.0..40_000.0], 0.0..6.0),
        (place, shift) in ([0.0..1.0, 0.0..1.0], prop_oneof![Just([0.0; 2]), [-1.4..1.4, -1.4..1.4]]),
        heights in (0.001..8.0_f32, prop_oneof![Just(0.001_f32), 0.001..3.0_f32]),
        (range, facing, cone) in (prop_oneof![Just(f32::INFINITY), 0.0..90.0_f32], 0.0..360.0_f32, prop_oneof![Just(360.0_f32), 1.0..360.0_f32]),
    ) {
        let terrain = waves(Size::new(sides[0], sides[1]).unwrap(), tall, phase);
        let sight = Sight::new(&terrain, &SightOptions::default()).unwrap();
        prop_assert!(sight.solids.as_ref().is_some_and(|solids| solids.samples.is_some()), "the ground is swept");
        let own = Cell::from([0, 1].map(|axis| (place[axis] * sides[axis] as f64) as i32));
        let observer = Eye::new(own, heights.0).unwrap().shifted(shift, 0.0);
        let options = ViewOptions::default().with_target_height(heights.1).with_range(range).with_facing(facing).with_cone(cone);
        let [mut view, mut field] = [View::new(), View::new()];
        sight.view(observer, &options, &mut view).unwrap();
        Sight::new(&Terrain::new(terrain.size()), &SightOptions::default()).unwrap().view(own, &options, &mut field).unwrap();
        prop_assert_eq!(view.count(), view.as_grid().count());
        for cell in terrain.size().cells().filter(|&cell| cell != own) {
            let is_seen = field.contains(cell) && sight.sees(observer, Eye::new(cell, heights.1).unwrap()).unwrap();
            prop_assert_eq!(view.contains(cell), is_seen, "{:?}", cell);
        }
    }

    #[test]
    fn cover_for_many_cells_is_that_of_each(triangles in soup(), threat in eye(), radius in 0.0..0.8_f32) {
        let sight = Sight::new(&level(&triangles), &SightOptions::default()).unwrap();
        let mut hidden = BitGrid::filled(sight.size(), true);
        sight.keep_hidden(&mut hidden, Rect::whole(sight.size()), threat, (Eye::crouching(Cell::default()), radius));
        let layer = sight.cover_layer_against(&[threat]).unwrap();
        for cell in sight.size().cells() {
            prop_assert_eq!(hidden.get(cell), sight.cover_from(cell, radius, [threat].into_iter()) != Cover::None, "{:?}", cell);
            prop_assert_eq!(Ok(layer[cell]), sight.cover_against(cell, &[threat]));
        }
    }
}
