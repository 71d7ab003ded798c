//! Faults that other bakers are known for.

use super::{twins::clutter, *};
use crate::testing::{cases, instruction_sets};
use proptest::prelude::*;

#[test]
fn a_mirrored_copy_of_a_floor_is_a_floor() {
    let room = merged(
        &[solid([0.0, -1.0, 0.0], [2.0, 0.0, 1.0]), sheet([0.0; 2], [2.0, 1.0], -5.0)],
        |_| (),
    );
    let mut copy = room.clone();
    copy.transform[0][0] = -1.0;
    let baked = scene([room, copy]).bake(&seeded(&[[1.5, 0.0, 0.5]])).unwrap();
    assert_eq!(drawing(&baked), "....");
    assert_eq!(baked.terrain.ground_heights().values(), [0.0; 4]);
}

#[test]
fn a_step_is_the_same_step_in_every_row_and_column() {
    for (place, along_x) in (1..70).flat_map(|place| [(place, false), (place, true)]) {
        for (height, reason) in [(0.4, BlockedBy::Nothing), (0.41, BlockedBy::Slope)] {
            let turn = |[a, b]: [f32; 2]| if along_x { [a, b] } else { [b, a] };
            let lower = sheet([0.0; 2], turn([place as f32, 1.0]), 0.0);
            let upper = sheet(turn([place as f32, 0.0]), turn([70.0, 1.0]), height);
            let baked = scene([lower, upper]).bake(&cells_of(1.0)).unwrap();
            let mut expected = [BlockedBy::Nothing; 70];
            expected[place] = reason;
            assert_eq!(baked.blocked_by.values(), expected);
        }
    }
}

#[test]
fn an_empty_result_comes_with_its_reason() {
    let reason =
        |scene: Scene, options: BakeOptions| scene.bake(&options).unwrap().warnings[0].clone();
    let flat = || yard(3.0, 3.0, []);
    let plain = || cells_of(1.0);
    let cover = block(Role::Obstacle, [0.0; 3], [3.0, 1.0, 3.0]);
    let found = [
        reason(scene([ramp([0.0; 3], [3.0, 9.0, 3.0])]), plain()),
        reason(yard(3.0, 3.0, [cover]), plain()),
        reason(flat(), BakeOptions { water_level: Some(5.0), ..plain() }),
        reason(flat(), BakeOptions { band: Some([1.0, 2.0]), ..plain() }),
        reason(yard(0.1, 0.1, []), plain()),
    ];
    use BlockedBy::*;
    assert_eq!(found, [Slope, Object, Water, Storey, NoFloor].map(BakeWarning::Empty));
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn the_order_of_objects_triangles_and_corners_changes_nothing(scene in clutter(), seed: u32) {
        let scramble = |number: u32| (number ^ seed).wrapping_mul(0x9e37_79b9) >> 8;
        let mut other = scene.clone();
        other.objects.reverse();
        for object in &mut other.objects {
            object.mesh = merged(std::slice::from_ref(object), |triangles| {
                triangles.sort_by_key(|&[a, b, c]| scramble(a + 31 * b + 997 * c));
                triangles.iter_mut().for_each(|triangle| { let by = scramble(triangle[0]) % 3; triangle.rotate_left(by as usize) });
            }).mesh;
        }
        let [mut baked, other] = [scene, other].map(|scene| scene.bake(&cells_of(0.3)).unwrap());
        // The triangles are kept in the order that they came in.
        baked.terrain.set_scenery(other.terrain.scenery().cloned()).unwrap();
        prop_assert_eq!(baked, other);
    }

    #[test]
    fn a_far_away_triangle_changes_no_cell(scene in clutter(), x in -300.0..-20.0_f32, y in 10.0..9e4_f32) {
        let mut wider = scene.clone();
        wider.objects.push(sheet([x, -7.3], [x + 1.0, -6.0], y));
        let [a, b] = [scene, wider].map(|scene| scene.bake(&cells_of(0.3)).unwrap());
        for cell in a.terrain.size().cells() {
            let same = b.frame.cell(Place::Position(a.frame.position(cell)));
            prop_assert_eq!((tile(&a, cell), a.blocked_by[cell]), (tile(&b, same), b.blocked_by[same]));
        }
    }

    #[test]
    fn threads_and_instruction_sets_change_nothing(scene in clutter(), kind in 0..4) {
        let mut options = cells_of(0.2);
        options.sampling = if kind == 0 { Sampling::CentreRay } else { Sampling::WholeCell };
        (options.water_level, options.agent.draft) = (Some(0.7), (kind == 1).then_some(0.5));
        let on = |threads, instructions| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| stages::Stages::new(&scene, &options, instructions)?.finish(&scene, &options))
        };
        let expected = scene.bake(&options);
        for (threads, instructions) in (1..).zip(instruction_sets()) {
            prop_assert_eq!(&on(threads, instructions), &expected);
        }
    }
}
