//! Columns with several floors.

use super::*;

fn heights(baked: &Baked, y: usize) -> Vec<f32> {
    baked.terrain.ground_heights().row(y).to_vec()
}

#[test]
fn the_seeder_chooses_between_floor_and_roof() {
    let hall = yard(4.0, 1.0, [sheet([0.0; 2], [4.0, 1.0], 3.0)]);
    let height = |options| heights(&hall.bake(&options).unwrap(), 0);
    assert_eq!(height(seeded(&[[0.5, 1.0, 0.5]])), [0.0; 4]);
    assert_eq!(height(seeded(&[[0.5, 2.0, 0.5]])), [3.0; 4]);
    let from_above = BakeOptions { seeders: vec![Place::Position([0.5; 2])], ..cells_of(1.0) };
    assert_eq!(height(from_above), [3.0; 4]);
}

#[test]
fn with_no_seeder_the_larger_floor_is_kept() {
    for (lower, upper, kept) in [(4.0, 3.0, 0.0), (3.0, 4.0, 3.0)] {
        let hall = yard(lower, 1.0, [sheet([0.0; 2], [upper, 1.0], 3.0)]);
        assert_eq!(heights(&hall.bake(&cells_of(1.0)).unwrap(), 0), [kept; 4]);
    }
}

#[test]
fn a_face_that_points_down_is_a_floor_only_where_it_is_alone() {
    let ceiling = flipped(sheet([0.0; 2], [9.0, 1.0], 3.0));
    let baked = yard(2.0, 1.0, [ceiling]).bake(&cells_of(1.0)).unwrap();
    assert_eq!(heights(&baked, 0)[..4], [0.0, 0.0, 3.0, 3.0]);
    assert_eq!(drawing(&baked), "../......");
}

/// A ramp in the second row leads up to a gallery over the first.
fn gallery() -> Scene {
    let ramp = ramp([1.0, 0.0, 2.0], [5.0, 3.0, 5.0]);
    yard(9.0, 5.0, [ramp, sheet([5.0, 0.0], [9.0, 5.0], 3.0)])
}

#[test]
fn a_gallery_and_the_floor_under_it_are_both_kept() {
    let baked = gallery().bake(&seeded(&[[0.5, 0.0, 0.5]])).unwrap();
    let terrain = &baked.terrain;
    let floors = [0.0, 3.0].map(|height| terrain.floor_at(Cell::new(7, 1), Some(height)).unwrap());
    assert_eq!(floors.map(|floor| terrain.storeys().storey(floor)), [0, 1]);
    let map = crate::RouteMap::new(terrain, &Default::default()).unwrap();
    assert!(map.connects(floors[0], floors[1]));
    assert_eq!(baked.warnings, []);
}

#[test]
fn a_band_bakes_one_storey() {
    let options = BakeOptions { band: Some([2.9, 9.0]), ..cells_of(1.0) };
    let baked = gallery().bake(&options).unwrap();
    assert_eq!(drawing(&baked), ["sssss...."; 5].join(" "));
    assert_eq!(heights(&baked, 0)[5..], [3.0; 4]);
}

#[test]
fn roofs_are_set_aside_whatever_walls_they_have_and_a_shut_room_is_not() {
    let walls = |[x0, z0, x1, z1]: [f32; 4], [low, high]: [f32; 2]| {
        let sides = [
            [x0, z0, x1, z0 + 0.3],
            [x0, z1 - 0.3, x1, z1],
            [x0, z0, x0 + 0.3, z1],
            [x1 - 0.3, z0, x1, z1],
        ];
        sides.map(|[a, b, c, d]| solid([a, low, b], [c, high, d]))
    };
    let is_aside = |objects: Vec<Object>, points: [[f64; 3]; 2]| {
        let Baked { terrain, frame, .. } = yard(30.0, 30.0, objects).bake(&cells_of(0.25)).unwrap();
        points
            .map(Place::Point)
            .map(|at| terrain.is_aside(terrain.floor_at(frame.cell(at), frame.height(at)).unwrap()))
    };
    let building = solid([10.0, 0.0, 10.0], [18.0, 3.0, 18.0]);
    let with_parapet = [building].into_iter().chain(walls([10.0, 10.0, 18.0, 18.0], [3.0, 4.0]));
    assert_eq!(
        is_aside(with_parapet.collect(), [[2.0, 0.0, 2.0], [14.0, 3.0, 14.0]]),
        [false, true]
    );
    let lid = solid([0.0, 4.0, 0.0], [30.0, 5.0, 30.0]);
    let arena = [lid].into_iter().chain(walls([0.0, 0.0, 30.0, 30.0], [0.0, 9.0]));
    assert_eq!(is_aside(arena.collect(), [[2.0, 0.0, 2.0], [2.0, 5.0, 2.0]]), [false, true]);
    let room = walls([10.0, 10.0, 18.0, 18.0], [0.0, 3.0]);
    assert_eq!(is_aside(room.into(), [[2.0, 0.0, 2.0], [14.0, 0.0, 14.0]]), [false, false]);
}
