//! Corners of glTF and OBJ that exporters seldom write, or no longer do.

use crate::{gltf_writer::Gltf, *};
use serde_json::{Value, json};

/// A floor of 4 × 1 m, and more nodes.
fn floor_with(nodes: Value) -> Gltf {
    let floor = json!({ "mesh": 0, "scale": [4, 1, 1] });
    Gltf::new(Value::from_iter([floor].into_iter().chain(nodes.as_array().unwrap().clone())))
}

fn baked(file: &Gltf) -> Level {
    read(
        file.embedded(),
        Format::Gltf,
        &with(|options| options.roles.obstacle = patterns(&["crate"])),
    )
    .unwrap()
}

#[test]
fn the_older_forms_of_colliders_block_and_their_triggers_do_not() {
    let shape = json!({ "type": "box", "size": [2, 6, 1] });
    for (extension, list, key) in
        [("OMI_collider", "colliders", "collider"), ("OMI_physics_shape", "shapes", "shape")]
    {
        for (kind, expected) in [("static", ".##."), ("trigger", "....")] {
            let file = floor_with(json!([
                { "name": "crate", "children": [2], "extensions": { "OMI_physics_body": { "type": kind } } },
                { "translation": [2, 0, 0.5], "extensions": { extension: { key: 0 } } },
            ]));
            let file = file.set("extensions", json!({ extension: { list: [shape] } }));
            assert_eq!(drawn(&baked(&file)), expected, "{extension} {kind}");
        }
    }
}

#[test]
fn a_hidden_node_is_left_out() {
    for hiding in [
        json!({ "scale": [0, 0, 0] }),
        json!({ "extensions": { "KHR_node_visibility": { "visible": false } } }),
    ] {
        let mut parent = hiding;
        (parent["children"], parent["translation"]) = (json!([2]), json!([9, 0, 0]));
        assert_eq!(drawn(&baked(&floor_with(json!([parent, { "mesh": 0 }])))), "....");
    }
}

#[test]
fn what_changes_a_shape_and_is_not_read_is_told() {
    let physics = json!({ "KHR_physics_rigid_bodies": { "collider": {} } });
    for (path, value, expected) in [
        ("nodes/0/skin", json!(0), "skins"),
        ("meshes/0/weights", json!([0.5]), "morph targets"),
        ("nodes/0/extensions", physics, "a collider is left out"),
        (
            "extensionsRequired",
            json!(["KHR_texture_transform", "EXT_new"]),
            "requires \"EXT_new\",",
        ),
    ] {
        assert_warns(&baked(&floor_with(json!([])).set(path, value)), &[expected]);
    }
    let future = floor_with(json!([])).set("asset/version", "3.0".into());
    assert_says(&read(future.embedded(), Format::Gltf, &plain()).unwrap_err(), &["glTF \"3.0\""]);
}

#[test]
fn a_convex_collider_is_a_solid_whichever_way_its_mesh_faces() {
    for faces in [[0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3], [0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2]] {
        let mut file = floor_with(
            json!([{ "name": "crate", "extensions": { "OMI_physics_body": { "collider": { "shape": 0 } } } }]),
        );
        let mesh = file.mesh(&[[0., 0., 0.], [1., 0., 0.], [0., 1., 0.], [0., 0., 1.]], &faces);
        let file = file.set("extensions", json!({ "OMI_physics_shape": { "shapes": [{ "type": "convex", "convex": { "mesh": mesh } }] } }));
        let source = Source::parse(&file.glb(), Format::Gltf, &plain()).unwrap();
        let hull = &source.scene().unwrap().objects[1].mesh;
        let volume = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| glam::Vec3::from(hull.vertices()[index as usize]));
            a.cross(b).dot(c)
        };
        assert!((hull.triangles().iter().map(volume).sum::<f32>() - 1.0).abs() < 1e-5);
    }
}

#[test]
fn a_data_address_may_be_percent_encoded_or_unpadded() {
    let mut file = floor_with(json!([]));
    file.buffer.push(0);
    let escaped = String::from_iter(file.buffer.iter().map(|byte| format!("%{byte:02x}")));
    for text in [
        file.with_uri(&format!("data:application/gltf-buffer,{escaped}")),
        file.embedded().replace('=', ""),
    ] {
        assert_eq!(drawn(&read(text, Format::Gltf, &plain()).unwrap()), "....");
    }
}

#[test]
fn old_statements_of_obj_are_read_or_told() {
    let floor = slab("floor", [0.0, 0.0, 2.0, 1.0], 0.0);
    for face in ["fo ", "f\\\n"] {
        assert_eq!(drawn(&read(floor.replace("f ", face), Format::Obj, &plain()).unwrap()), "..");
    }
    assert_warns(
        &read(floor.clone() + "call wall.obj\n", Format::Obj, &plain()).unwrap(),
        &["line 7", "`call`"],
    );
    let options = with(|options| options.roles.obstacle = patterns(&["props"]));
    let objects =
        cast(format!("g props\n{floor}{}", floor.replace("floor", "next")), Format::Obj, &options);
    assert_eq!(objects, ["floor Obstacle true", "next WalkOn true"]);
}
