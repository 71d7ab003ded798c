//! What is refused, and what the message says.

use super::*;
use crate::{BitGrid, Layer, Size};

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: crate::Result<T>, words: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

#[test]
fn a_mesh_is_checked_and_its_degenerate_triangles_are_counted() {
    let corners = [[0.0; 3], [0.0, 0.0, 4.0], [4.0, 0.0, 0.0], [8.0, 0.0, 0.0], [f32::NAN; 3]];
    assert_refused(Mesh::new(&corners, &[[0, 1, 5]]), &["index 5", "out of range"]);
    assert_refused(Mesh::new(&corners, &[[0, 1, 4]]), &["vertex 4", "not a finite number"]);
    let mesh = Mesh::new(&corners, &[[0, 1, 2], [0, 2, 3], [1, 1, 2]]).unwrap();
    let baked = scene([Object::new("floor", mesh, Role::WalkOn)]).bake(&cells_of(1.0)).unwrap();
    assert!(baked.warnings.contains(&BakeWarning::Degenerate(2)));
    assert_eq!(baked.terrain.size().width(), 4);
}

#[test]
fn a_stray_vertex_is_named() {
    let stray = |x| {
        let mut spike = quad([[0.0; 3], [0.0, 0.0, 1.0], [1.0, 0.0, 1.0], [x, 0.0, 0.0]]);
        spike.name = "Spike".to_owned();
        yard(9.0, 9.0, [spike])
    };
    for x in [1e5, 3e38] {
        assert_refused(stray(x).bake(&cells_of(1.0)), &["Spike", "stray vertex", "16384"]);
    }
    let cropped = BakeOptions { bounds: Some([[0.0; 2], [9.0; 2]]), ..cells_of(1.0) };
    assert!(stray(1e5).bake(&cropped).is_ok());
    assert_refused(stray(1e9).bake(&cropped), &["Spike", "stray vertex"]);
    let far = yard(2.0, 2.0, [solid([90.0; 3], [91.0; 3])]).bake(&cells_of(1.0)).unwrap();
    assert!(far.warnings.iter().any(|warning| matches!(warning, BakeWarning::Sparse(_))));
}

#[test]
fn a_misplaced_seeder_is_told_what_it_is_in_and_where_to_go() {
    for role in [Role::WalkOn, Role::Obstacle] {
        let mut keep = block(role, [1.0, 0.0, 0.0], [6.0, 5.0, 1.0]);
        keep.name = "Keep".to_owned();
        let bake = |seeder| yard(9.0, 1.0, [keep.clone()]).bake(&seeded(&[seeder]));
        assert_refused(bake([2.5, 1.0, 0.5]), &["2.5,1,0.5", "inside", "Keep", "0.5,0.5"]);
        assert_refused(bake([20.0, 0.0, 0.5]), &["outside the level", "8.5,0.5"]);
        assert_refused(bake([f64::NAN, 0.0, 0.5]), &["outside the level"]);
    }
}

#[test]
fn options_out_of_range_are_named() {
    let refuse = |change: fn(&mut BakeOptions), word| {
        let mut options = cells_of(1.0);
        change(&mut options);
        assert_refused(yard(9.0, 3.0, []).bake(&options), &[word]);
    };
    refuse(|options| options.cell_size = 0.0, "cell size");
    refuse(|options| options.agent.height = f32::NAN, "height");
    refuse(|options| options.agent.step = 2.0, "step");
    refuse(|options| options.agent.slope = 91.0, "slope");
    refuse(|options| options.agent.draft = Some(1.0), "water level");
    refuse(|options| options.band = Some([2.0, 1.0]), "band");
    refuse(|options| options.bounds = Some([[1.0; 2]; 2]), "bounds");
    refuse(|options| options.paint.push(Paint::polygon(vec![[0.0; 2]; 2])), "paint number 1");
    refuse(
        |options| {
            options
                .paint
                .push(Paint::mask(BitGrid::filled(Size::new(90, 90).unwrap(), true), None));
        },
        "90 x 90 pixels",
    );
}

#[test]
fn a_scene_needs_a_floor_and_finite_heights() {
    let mut scene = scene([block(Role::Obstacle, [0.0; 3], [1.0; 3])]);
    assert_refused(scene.bake(&cells_of(1.0)), &["nothing to walk on", "roles"]);
    scene.heightmap = Some(Heightmap::new(Layer::filled(Size::new(2, 2).unwrap(), f32::NAN), 1.0));
    assert_refused(scene.bake(&cells_of(1.0)), &["heightmap", "finite"]);
}

#[test]
fn a_position_that_is_not_a_number_is_in_no_cell() {
    let terrain = crate::Terrain::new(crate::Size::new(4, 4).unwrap());
    for position in [[f64::NAN, 1.0], [1.0, f64::NAN]] {
        let cell = crate::Frame::of(&terrain).cell(crate::Place::Position(position));
        assert!(!terrain.size().contains(cell));
    }
}
