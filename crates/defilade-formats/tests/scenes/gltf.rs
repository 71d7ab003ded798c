use crate::{gltf_writer::*, *};
use serde_json::{Value, json};
use std::f64::consts::FRAC_1_SQRT_2;

fn baked(file: &Gltf) -> Level {
    read(file.glb(), Format::Gltf, &plain()).unwrap()
}

fn strip_of_three() -> Gltf {
    Gltf::new(json!([{ "mesh": 0, "scale": [3, 1, 1] }]))
}

#[test]
fn a_buffer_may_be_inside_embedded_or_beside() {
    let file = strip_of_three();
    let folder = Folder::new();
    folder.write("a.glb", file.glb()).write("b.gltf", format!("\u{feff}{}", file.embedded()));
    folder.write("c.GLTF", file.with_uri("data/my%20level.bin"));
    folder.write("data/my level.bin", &file.buffer);
    for name in ["a.glb", "b.gltf", "c.GLTF"] {
        assert_eq!(drawn(&folder.read(name, &plain()).unwrap()), "...", "{name}");
    }
}

#[test]
fn whole_numbers_may_have_a_point_and_what_is_absent_may_be_null() {
    let file =
        strip_of_three().set("accessors/0/count", json!(4.0)).set("nodes/0/name", json!(null));
    assert_eq!(drawn(&baked(&file)), "...");
}

#[test]
fn transforms_apply_from_the_child_outwards() {
    // A quarter turn about y takes x to -z.
    let turn = [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];
    let child = json!({ "mesh": 0, "translation": [1, 0, 0], "scale": [3, 1, 1] });
    let matrix = [0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 10, 2, 20, 1];
    for parent in [
        json!({ "children": [1], "translation": [10, 2, 20], "rotation": turn }),
        json!({ "children": [1], "matrix": matrix }),
    ] {
        let level = baked(&Gltf::new(json!([parent, child])));
        assert_eq!((&*drawn(&level), origin(&level)), (". . .", [10.0, 16.0]));
        assert_eq!(heights(&level), [2.0; 3]);
    }
}

#[test]
fn mirrored_copies_of_a_floor_still_face_up() {
    // A face that looked down would be a low ceiling, and not a step.
    let level = baked(&Gltf::new(json!([
        { "mesh": 0, "scale": [4, 1, 1] },
        { "mesh": 0, "translation": [0, 0.25, 0] },
        { "mesh": 0, "translation": [2, 0.25, 0], "scale": [-1, 1, 1] },
        { "children": [4], "translation": [3, 0.25, 1], "scale": [-1, 1, 1] },
        { "mesh": 0, "scale": [1, 1, -1] },
    ])));
    assert_eq!((&*drawn(&level), heights(&level)), ("....", vec![0.25, 0.25, 0.25, 0.0]));
}

#[test]
fn gpu_instances_are_placed_within_their_node() {
    let mut file = Gltf::new(json!([{ "mesh": 0, "translation": [5, 0, 0] }]));
    let shifts = file.accessor(&floats(&[0., 0., 0., 2., 0., 0.]), 5126, "VEC3", 2);
    let scales = file.accessor(&floats(&[1., 1., 1., 2., 1., 1.]), 5126, "VEC3", 2);
    let attributes = json!({ "TRANSLATION": shifts, "SCALE": scales });
    let level =
        baked(&file.set("nodes/0/extensions/EXT_mesh_gpu_instancing/attributes", attributes));
    assert_eq!((&*drawn(&level), origin(&level)), ("._..", [5.0, 0.0]));
}

#[test]
fn every_layout_of_a_square_gives_the_same_upward_triangles() {
    let mut file = strip_of_three();
    let [a, b, c, d] = SQUARE;
    let strip = file.accessor(&floats([a, b, d, c].as_flattened()), 5126, "VEC3", 4);
    let list = file.accessor(&floats([a, b, c, a, c, d].as_flattened()), 5126, "VEC3", 6);
    let bytes = file.accessor(&[0, 1, 2, 0, 2, 3], 5121, "SCALAR", 6);
    let shorts = file.accessor(&[0, 0, 1, 0, 2, 0, 0, 0, 2, 0, 3, 0], 5123, "SCALAR", 6);

    let mixed = floats(SQUARE.map(|[x, y, z]| [9.0, x, y, z]).as_flattened());
    let strided = file.accessor(&mixed, 5126, "VEC3", 4);
    file.json["bufferViews"][strided]["byteStride"] = 16.into();
    file.json["accessors"][strided]["byteOffset"] = 4.into();

    let whole = SQUARE.map(|vertex| vertex.map(|value| value as u8 * 255));
    let quantised = file.accessor(whole.as_flattened(), 5121, "VEC3", 4);
    file.json["accessors"][quantised]["normalized"] = true.into();

    let places = file.view(&[1, 2, 3]);
    let values = file.view(&floats([b, c, d].as_flattened()));
    let sparse = json!({
        "count": 3, "values": { "bufferView": values },
        "indices": { "bufferView": places, "componentType": 5121 },
    });
    let sparse = file.push(
        "accessors",
        json!({ "componentType": 5126, "type": "VEC3", "count": 4, "sparse": sparse }),
    );

    let lines = json!({ "attributes": { "POSITION": 0 }, "mode": 1 });
    for (positions, indexes, mode) in [
        (0, None, 6),
        (strip, None, 5),
        (list, None, 4),
        (0, Some(bytes), 4),
        (strided, Some(shorts), 4),
        (quantised, Some(1), 4),
        (sparse, Some(1), 4),
    ] {
        let primitive =
            json!({ "attributes": { "POSITION": positions }, "indices": indexes, "mode": mode });
        let mut file = file.clone().set("meshes/0/primitives", json!([lines, primitive]));
        let ground = file.mesh(&SQUARE, &[0, 1, 2, 0, 2, 3]);
        file.push(
            "nodes",
            json!({ "mesh": ground, "translation": [0, -0.25, 0], "scale": [4, 1, 1] }),
        );
        let level = baked(&file);
        assert_eq!(
            (&*drawn(&level), heights(&level)),
            ("....", vec![0., 0., 0., -0.25]),
            "{primitive}"
        );
    }
}

#[test]
fn roles_come_from_extras_materials_meshes_and_parents() {
    let mut file = Gltf::new(json!([
        { "name": "a", "mesh": 0, "extras": { "role": "Obstacle", "blocks_sight": false } },
        { "name": "b", "mesh": 0, "extras": { "kind": "plant" } },
        { "name": "c", "mesh": 0, "extras": { "solid": 1 } },
        { "name": "Props", "children": [4, 5] },
        { "name": "d", "mesh": 0 },
        { "name": "e", "mesh": 0, "extras": { "role": "walk_on" } },
        { "name": "f", "mesh": 1 },
    ]));
    let bark = file.json["meshes"][0]["primitives"][0].clone();
    let mut leaves = bark.clone();
    leaves["material"] = 0.into();
    file.push("meshes", json!({ "name": "oak", "primitives": [bark, leaves] }));
    let options = with(|options| {
        options.roles.obstacle = patterns(&["solid", "props", "oak"]);
        options.roles.walk_through = patterns(&["kind=plant", "leaves"]);
    });
    assert_eq!(
        cast(file.set("materials", json!([{ "name": "Leaves" }])).glb(), Format::Gltf, &options),
        [
            "a Obstacle false",
            "b WalkThrough false",
            "c Obstacle true",
            "d Obstacle true",
            "e WalkOn true",
            "f Obstacle true",
            "f WalkThrough false"
        ]
    );
}

#[test]
fn navigation_meshes_and_what_is_not_for_import_are_left_out() {
    let mut file = Gltf::new(json!([
        { "name": "navmesh", "mesh": 0, "children": [1, 2] },
        { "name": "floor", "mesh": 0 },
        { "mesh": 0 },
        { "name": "sketch-noimp", "children": [4] },
        { "name": "guide", "mesh": 0 },
        { "mesh": 1 },
        { "name": "post-colonly" },
    ]));
    file.mesh(&SQUARE, &[0, 1, 2]);
    let file = file.set("meshes/1/name", "Nav Mesh".into());
    assert_eq!(cast(file.glb(), Format::Gltf, &plain()), ["floor WalkOn true"]);
    assert_warns(&baked(&file), &["\"guide\"", "\"navmesh\"", "\"Nav Mesh\"", "\"post-colonly\""]);
}

#[test]
fn the_default_scene_is_read_unless_it_is_empty_or_another_is_named() {
    let file = Gltf::new(json!([{ "mesh": 0 }, { "mesh": 0, "scale": [2, 1, 1] }]))
        .set("scenes", json!([{ "nodes": [0] }, { "name": "Night", "nodes": [1] }]))
        .set("scene", 1.into())
        .set("extensionsRequired", json!(["EXT_texture_webp"]));
    assert_eq!(drawn(&baked(&file)), "..");
    assert_warns(&baked(&file), &["only the scene \"Night\"", "--level NAME", "\"scene 0\""]);
    let named = |name: &str| {
        read(file.glb(), Format::Gltf, &with(|options| options.tiles.level = Some(name.into())))
    };
    assert_eq!(drawn(&named("Scene 0").unwrap()), ".");
    assert_says(&named("Day").unwrap_err(), &["no scene \"Day\"", "\"Night\""]);
    let level = baked(&file.set("nodes/1", json!({})));
    assert_eq!(drawn(&level), ".");
    assert_warns(&level, &["the default one has no mesh"]);
}

#[test]
fn an_inside_out_solid_that_is_drawn_double_sided_has_a_top_and_may_still_be_a_room() {
    let mut file = Gltf::new(json!([{ "name": "block", "mesh": 1, "scale": [-3, 3, 3] }]));
    let corners = [SQUARE, SQUARE.map(|[x, _, z]| [x, 1.0, z])].concat();
    let walls = (0..4).map(|i| [i, i + 4, (i + 1) % 4 + 4, (i + 1) % 4]);
    let faces = [[0, 1, 2, 3], [7, 6, 5, 4]].into_iter().chain(walls);
    file.mesh(&corners, &Vec::from_iter(faces.flat_map(|[a, b, c, d]| [a, b, c, a, c, d])));
    let floor = |is_double_sided: bool, y: f64| {
        let file = file.clone().set("materials", json!([{ "doubleSided": is_double_sided }]));
        let file = file.set("meshes/1/primitives/0/material", 0.into());
        let options = with(|options| options.seeders = vec![Place::Point([-1.5, y, 1.5])]);
        let level = read(file.glb(), Format::Gltf, &options).unwrap();
        (heights(&level)[4], level.warnings.concat().contains("\"block\", face inwards"))
    };
    assert_eq!([floor(true, 3.0), floor(true, 0.0)], [(3.0, true), (0.0, true)]);
    assert_eq!(floor(false, 3.0), (0.0, false));
}

/// A body in the middle of five by five cells.
fn with_collider(shape: Value) -> Gltf {
    let physics = |body: Value| json!({ "OMI_physics_body": body });
    let file = Gltf::new(json!([
        { "name": "ground", "mesh": 0, "scale": [5, 1, 5] },
        { "name": "rock", "children": [2, 3, 4], "extensions": physics(json!({ "motion": {} })) },
        { "translation": [0, 1, 0] },
        { "translation": [2.5, 0.5, 2.5], "extensions": physics(json!({ "collider": { "shape": 0 } })) },
        { "extensions": physics(json!({ "trigger": { "shape": 0 } })) },
    ]));
    file.set("extensions/OMI_physics_shape/shapes", json!([shape]))
}

#[test]
fn colliders_have_their_shapes() {
    let options = with(|options| {
        (options.roles.obstacle, options.roles.blocks_sight) =
            (patterns(&["rock"]), patterns(&["rock"]))
    });
    let bar = "..... ..... .###. ..... .....";
    let cross = "..... ..#.. .###. ..#.. .....";
    for (kind, sizes, expected, top) in [
        ("box", json!({ "size": [3, 2, 1] }), bar, 1.5),
        ("sphere", json!({ "radius": 0.6 }), cross, 1.1),
        ("cylinder", json!({ "radiusTop": 0.6, "radiusBottom": 0.6, "height": 3 }), cross, 2.0),
        ("capsule", json!({ "radius": 0.6, "height": 2 }), cross, 1.5),
        ("capsule", json!({ "radiusTop": 0.6, "radiusBottom": 0.6, "height": 1 }), cross, 1.6),
        ("trimesh", json!({ "mesh": 0 }), "..... ..... ..##. ..##. .....", 0.5),
    ] {
        let file = with_collider(json!({ "type": kind, kind: sizes }));
        let level = read(file.glb(), Format::Gltf, &options).unwrap();
        let height = level.terrain.tile(Cell::new(2, 2)).unwrap().blocker_height;
        assert_eq!(drawn(&level), expected, "{kind}");
        assert!((height - top).abs() < 0.01, "{kind} {height}");
    }
    let unknown = with_collider(json!({ "type": "torus" })).glb();
    assert_warns(&read(unknown, Format::Gltf, &options).unwrap(), &["not known", "trimesh"]);
}

#[test]
fn the_sample_gives_the_same_level_as_obj_and_as_gltf() {
    let text = include_str!("../../../../samples/yard.obj");
    let options = with(|options| {
        (options.cell_size, options.seeders) = (Some(0.3), vec![Place::Position([-12.0, 0.0])]);
        options.roles.obstacle = patterns(&["barricade"]);
    });
    let source = Source::parse(text.as_bytes(), Format::Obj, &options).unwrap();
    let mut file = Gltf::new(json!([]));
    for object in &source.scene().unwrap().objects {
        let mesh = file.mesh(object.mesh.vertices(), object.mesh.triangles().as_flattened());
        file.push("nodes", json!({ "name": object.name, "mesh": mesh }));
    }
    let level = source.bake().unwrap();
    assert!(['.', '#', '/', 'r'].iter().all(|&sign| drawn(&level).contains(sign)));
    assert!(read(file.glb(), Format::Gltf, &options) == Ok(level));
}

#[test]
fn a_misspelt_role_is_named() {
    let file = Gltf::new(json!([{ "mesh": 0, "extras": { "role": "obstacel" } }]));
    assert_warns(&baked(&file), &["\"obstacel\"", "walk-through, obstacle and door"]);
}
