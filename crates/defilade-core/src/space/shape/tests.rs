use super::*;
use crate::{BitGrid, testing::*};
use proptest::prelude::*;

fn shape_at(free: &BitGrid, x: i32, y: i32) -> Shape {
    Shape::layer(&Terrain::from_walkable(free.clone()), &ShapeOptions::default()).unwrap()
        [cell(x, y)]
}

#[test]
fn a_crossing_has_streets_and_a_junction_at_any_width() {
    for width in [1, 2, 5, 12, 20] {
        let band = 60..60 + width;
        let free = grid(140, 140, |x, y| band.contains(&x) || band.contains(&y));
        let middle = 60 + width / 2;
        let shapes = [(middle, middle), (15, middle), (middle, 125), (0, 0)]
            .map(|(x, y)| shape_at(&free, x, y));
        assert_eq!(
            shapes,
            [Shape::Junction, Shape::Street, Shape::Street, Shape::Blocked],
            "{width}"
        );
    }
}

#[test]
fn a_street_is_a_street_at_any_angle() {
    for (degrees, width) in (0..180).flat_map(|degrees| [(degrees, 3.0), (degrees, 6.0)]) {
        let (sin, cos) = (degrees as f32).to_radians().sin_cos();
        let off_centre = |x: i32, y: i32| ((x - 60) as f32 * sin - (y - 60) as f32 * cos).abs();
        let free = grid(121, 121, |x, y| off_centre(x, y) < width / 2.0);
        assert_eq!(shape_at(&free, 60, 60), Shape::Street, "{width} wide at {degrees}°");
    }
}

#[test]
fn streets_that_meet_at_a_slant_make_a_junction() {
    for headings in [&[0.0_f32, 180.0, 45.0, 225.0][..], &[90.0, 210.0, 330.0], &[0.0, 180.0, 60.0]]
    {
        let on_street = |x: i32, y: i32, heading: &f32| {
            let (sin, cos) = heading.to_radians().sin_cos();
            let x = (x - 60) as f32;
            let y = (y - 60) as f32;
            (x * sin - y * cos).abs() < 3.0 && x * cos + y * sin > -1.0
        };
        let free = grid(121, 121, |x, y| headings.iter().any(|heading| on_street(x, y, heading)));
        assert_eq!(shape_at(&free, 60, 60), Shape::Junction, "{headings:?}");
    }
}

#[test]
fn an_empty_square_of_any_size_has_no_junction_in_its_middle() {
    for side in 3..90 {
        let shape = shape_at(&grid(side, side, |_, _| true), side as i32 / 2, side as i32 / 2);
        assert!(matches!(shape, Shape::Room | Shape::Open), "{side}: {shape:?}");
    }
}

#[test]
fn a_small_space_is_a_room_and_a_large_one_is_open_up_to_its_walls() {
    assert_eq!(shape_at(&grid(12, 9, |_, _| true), 3, 3), Shape::Room);
    let field = grid(150, 150, |_, _| true);
    assert_eq!([(75, 75), (75, 0), (0, 0)].map(|(x, y)| shape_at(&field, x, y)), [Shape::Open; 3]);
}

#[test]
fn rays_are_cast_at_eye_height_and_measured_in_metres() {
    let mut terrain = level("#..=...~.#");
    terrain.set_cell_size(2.0).unwrap();
    let probe = |space| {
        Shape::probe(&terrain, cell(5, 0), &ShapeOptions { space, ..Default::default() }).unwrap()
    };
    let standing = probe(Space::SIGHT);
    assert_eq!((standing.longest, standing.across, standing.shortest), (16.0, 2.0, 2.0));
    assert_eq!(standing.rays[0], Ray { direction: [1.0, 0.0], length: 7.0 });
    assert_eq!(
        [Space::SIGHT_CROUCHING, Space::Move].map(|space| probe(space).rays[16].length),
        [3.0; 2]
    );
    assert_eq!(
        [Space::SIGHT_CROUCHING, Space::Move].map(|space| probe(space).rays[0].length),
        [7.0, 3.0]
    );
}

#[test]
fn bad_requests_are_refused() {
    let terrain = level("#..");
    assert!(Shape::probe(&terrain, cell(0, 0), &ShapeOptions::default()).is_err());
    assert!(Shape::probe(&terrain, cell(3, 0), &ShapeOptions::default()).is_err());
    for (long, narrow) in [(0.0, 0.0), (f32::NAN, 1.0), (10.0, 11.0), (f32::INFINITY, 1.0)] {
        assert!(
            Shape::layer(&terrain, &ShapeOptions { long, narrow, ..Default::default() }).is_err()
        );
    }
}

/// The length to the first blocked square that the ray touches, by meeting it with every square.
fn exact_length(free: &BitGrid, from: Cell, [dx, dy]: [f32; 2]) -> f32 {
    let slab = |offset: i32, step: f32| {
        let [a, b] = [-0.50002, 0.50002].map(|side| (offset as f32 + side) / step);
        (a.min(b), a.max(b))
    };
    let walls = free.size().cells().flat_map(ring).filter(|&cell| !free.get(cell));
    let entries = walls.filter_map(|wall| {
        let (x, y) = (slab(wall.x - from.x, dx), slab(wall.y - from.y, dy));
        Some(x.0.max(y.0)).filter(|&entry| entry > 0.0 && entry <= x.1.min(y.1))
    });
    entries.fold(f32::INFINITY, f32::min)
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn the_layer_equals_a_probe_at_each_cell(
        free in prop_oneof![random_level(90, 20), random_level(14, 300)],
        long in prop_oneof![0.2_f32..30.0, Just(1e6)],
        share in 0.0_f32..1.0,
    ) {
        let terrain = Terrain::from_walkable(free.clone());
        let options = ShapeOptions { long, narrow: long * share, ..Default::default() };
        let probe = |cell| Shape::probe(&terrain, cell, &options).map_or(Shape::Blocked, |probe| probe.shape);
        let expected = Layer::from_fn(free.size(), |cell| if free.get(cell) { probe(cell) } else { Shape::Blocked });
        for instructions in instruction_sets() {
            prop_assert_eq!(&layer::classify(&free, &Rule::new(&terrain, &options).unwrap(), instructions), &expected);
        }
    }

    #[test]
    fn rays_end_where_geometry_says(free in random_level(30, 30), pick: prop::sample::Index) {
        let cells: Vec<Cell> = free_cells(&free).collect();
        prop_assume!(!cells.is_empty());
        let from = *pick.get(&cells);
        let probe = Shape::probe(&Terrain::from_walkable(free.clone()), from, &ShapeOptions::default()).unwrap();
        for ray in probe.rays {
            let exact = exact_length(&free, from, ray.direction);
            prop_assert!((ray.length - exact).abs() < 0.05, "{:?} should be {}", ray, exact);
        }
    }
}
