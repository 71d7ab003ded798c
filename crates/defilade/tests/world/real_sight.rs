//! The small cases of sight and cover, where `../shared` is beside the repository.

use crate::{
    real_floors::{placed, placed_scene, placings, shared},
    triangles::Triangles,
    *,
};

#[test]
fn a_roof_hides_and_a_window_and_a_high_deck_do_not_in_every_placing() {
    let Some(folder) = shared("cases/sight") else { return };
    for (name, ends, is_seen) in [
        ("roof", [[-8.0, 6.0, 0.0], [5.0, 0.0, 0.0]], false),
        ("window_low", [[-3.0, 0.0, 0.0], [3.0, 0.0, 0.0]], true),
        ("deck_over_pit", [[-4.0, 0.0, 0.0], [4.0, 0.0, 0.0]], true),
    ] {
        for placing in placings() {
            let scene = placed_scene(folder.join(name).with_extension("obj"), placing);
            let world = World::bake(&scene, &BakeOptions::default()).unwrap();
            let [a, b] = ends.map(|end| placed(end, placing));
            assert_eq!([world.sees(a, b), world.sees(b, a)], [Ok(is_seen), Ok(is_seen)], "{name}");
        }
    }
}

#[test]
fn a_wall_is_cover_and_a_pole_and_a_rail_are_not_in_every_placing() {
    let Some(folder) = shared("cases/sight") else { return };
    for (name, ends, has_cover) in [
        ("corner", [[3.0, 0.0, 3.0], [-2.0, 0.0, 1.25]], true),
        ("pole", [[2.0, 0.0, 1.0], [-4.0, 0.0, 0.25]], false),
        ("railing", [[2.0, 0.0, 1.0], [-4.0, 0.0, 1.0]], false),
    ] {
        for placing in placings() {
            let scene = placed_scene(folder.join(name).with_extension("obj"), placing);
            let world = World::bake(&scene, &BakeOptions::default()).unwrap();
            let [unit, threat] = ends.map(|end| placed(end, placing));
            let cover = world.take_cover(unit, &[threat], disc(0.4), 20.0).unwrap();
            assert_eq!(cover.is_some(), has_cover, "{name}: {cover:?}");
            let Some(at) = cover else { continue };
            let triangles = Triangles::of(&scene);
            let away = libm::atan2(at[2] - threat[2], at[0] - threat[0]);
            let (sin, cos) = libm::sincos(away);
            for side in [-0.39, 0.0, 0.39] {
                let shoulder = [at[0] - side * sin, 0.85, at[2] + side * cos];
                assert!(triangles.meets([[threat[0], 1.7, threat[2]], shoulder]), "{name}: {at}");
            }
        }
    }
}
