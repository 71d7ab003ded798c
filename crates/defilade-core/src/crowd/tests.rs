//! The fast parts of a tick beside their definitions. Whole crowds are tried in the crate `defilade`.

use super::{
    floor::Floor,
    half_planes::{HalfPlane, solve},
    neighbours::{Body, Neighbours},
    walls::{Flood, NearWalls},
};
use crate::{
    Cell, RouteMap, RouteOptions, Terrain,
    testing::{cases, random_level},
};
use glam::Vec2;
use proptest::{collection::vec, prelude::*};

fn plane(least: std::ops::Range<f32>) -> impl Strategy<Value = HalfPlane> {
    let angle = prop_oneof![
        0.0..6.3_f32,
        (0..4).prop_map(|quarter| quarter as f32 * std::f32::consts::FRAC_PI_2)
    ];
    (angle, least).prop_map(|(angle, least)| HalfPlane { normal: Vec2::from_angle(angle), least })
}

fn point(range: std::ops::Range<f32>) -> impl Strategy<Value = Vec2> {
    [range.clone(), range].prop_map(Vec2::from)
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn no_velocity_of_a_fine_lattice_is_better(hard in vec(plane(-1.5..0.0), 0..5), soft in vec(plane(-2.0..1.5), 0..7), wanted in point(-2.5..2.5)) {
        let best = solve(&[&hard[..], &soft].concat(), hard.len(), 2.0, wanted, &mut Vec::new());
        let missed = |planes: &[HalfPlane], velocity| planes.iter().fold(0.0, |most, plane| plane.shortfall(velocity).max(most));
        prop_assert!(missed(&hard, best) < 1e-3 && best.length() < 2.001);

        let lattice = (0..81 * 81).map(|place| Vec2::new((place % 81) as f32, (place / 81) as f32) / 20.0 - 2.0);
        for other in lattice.filter(|&other| other.length() <= 2.0 && missed(&hard, other) == 0.0) {
            prop_assert!(missed(&soft, best) <= missed(&soft, other) + 2e-3);
            prop_assert!(missed(&soft, other) > 0.0 || best.distance(wanted) <= other.distance(wanted) + 2e-3);
        }
    }

    #[test]
    fn the_buckets_find_all_who_are_in_range(places in vec(point(0.0..60.0), 1..80), range in 0.5..40.0_f32) {
        let mut neighbours = Neighbours::default();
        neighbours.refill((0..).zip(&places).map(|(place, &at)| Body { at, place, radius: 0.3, ..Body::default() }));
        let mut found = Vec::new();
        for &at in &places {
            let count = neighbours.within(at, range, &mut found);
            let mut near = Vec::from_iter(found[..count].iter().map(|&body| neighbours.bodies[body as usize].place as usize));
            near.sort_unstable();
            prop_assert_eq!(near, Vec::from_iter((0..places.len()).filter(|&place| places[place].distance_squared(at) <= range * range)));
        }
    }

    #[test]
    fn the_nearest_wall_is_the_nearest_blocked_square(free in random_level(12, 12), at in point(0.0..12.0), reach in 0.1..3.0_f32) {
        let terrain = Terrain::from_walkable(free);
        let cell = Cell::new(at.x as i32, at.y as i32);
        if !terrain.walkable().get(cell) {
            return Ok(());
        }
        let map = RouteMap::new(&terrain, &RouteOptions::default()).unwrap();
        let mut walls = NearWalls::new();
        walls.update(Floor { terrain: &terrain, map: &map }, (cell, at), reach, false, &mut Flood::default());

        let blocked = (0..14 * 14).map(|place| Cell::new(place % 14 - 1, place / 14 - 1)).filter(|&cell| !terrain.walkable().get(cell));
        let corners = blocked.map(|cell| Vec2::new(cell.x as f32, cell.y as f32));
        let nearest = corners.map(|corner| at.distance(at.clamp(corner, corner + 1.0))).fold(reach, f32::min);
        let found = walls.list.iter().map(|wall| at.distance(wall.nearest(at))).fold(reach, f32::min);
        prop_assert!((found - nearest).abs() < 1e-4, "{found} for {nearest}");
    }
}
