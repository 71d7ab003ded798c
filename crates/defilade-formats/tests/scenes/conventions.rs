//! Meshes as engines name, pack and give physics to them.

use crate::{gltf_writer::Gltf, *};
use serde_json::{Value, json};

/// Mesh 1 is a cube from 0 to 1, and mesh 2 two squares of its top and bottom that a hull would join.
fn scene(nodes: Value) -> Gltf {
    let corners = Vec::from_iter((0..8).map(|i| [i & 1, i >> 1 & 1, i >> 2].map(|bit| bit as f32)));
    let sides =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let triangles = sides.map(|[a, b, c, d]| [a, b, c, a, c, d]);
    let mut file = Gltf::new(nodes);
    file.mesh(&corners, triangles.as_flattened());
    file.mesh(&corners, triangles[2..4].as_flattened());
    file.push("nodes", json!({ "name": "ground", "mesh": 0, "scale": [7, 1, 1] }));
    file
}

/// A cube over these cells of a row of seven, 3 m tall.
fn block(name: &str, [from, to]: [f64; 2]) -> Value {
    json!({ "name": name, "mesh": 1, "translation": [from + 0.1, 0, 0.1], "scale": [to - from - 0.2, 3, 0.8] })
}

/// What blocks a unit, what blocks sight, and the warnings.
fn outcome(file: &Gltf) -> [String; 3] {
    let level =
        read(file.glb(), Format::Gltf, &with(|options| options.band = Some([-1.0, 1.0]))).unwrap();
    let tiles = (0..7).map(|x| level.terrain.tile(Cell::new(x, 0)).unwrap());
    let sign = |is_blocked| if is_blocked { '#' } else { '.' };
    let sight = defilade_core::Sight::new(&level.terrain, &Default::default()).unwrap();
    let hides = |x: f32| {
        sight.cast(Point::new(x + 0.5, -1.0, 1.5), Point::new(x + 0.5, 2.0, 1.5)).unwrap().is_some()
    };
    [
        tiles.map(|tile| sign(!tile.walkable)).collect(),
        (0..7).map(|x| sign(hides(x as f32))).collect(),
        level.warnings.join("\n"),
    ]
}

#[test]
fn hints_are_read_as_godot_reads_them() {
    for name in [
        "a-noimp",
        "a_NoImp",
        "a-noimp.001",
        "a-noimp 2",
        "a$noimp_b",
        "a-occonly",
        "a-rigid3",
        "a_wheel",
    ] {
        let [units, sight, warnings] = outcome(&scene(json!([block(name, [2.0, 3.0])])));
        assert_eq!([units, sight], ["......."; 2], "{name}");
        assert_says(&warnings, &["left out", name]);
    }
    for name in ["anoimp", "a-noimp-b", "a-col", "a-occ", "noimp", "protocol", "a-convcol"] {
        assert_eq!(
            outcome(&scene(json!([block(name, [2.0, 3.0])])))[..2],
            ["..#...."; 2],
            "{name}"
        );
    }
    assert_eq!(
        outcome(&scene(json!([block("fence-colonly.002", [2.0, 3.0])])))[..2],
        ["..#....", "......."]
    );
}

#[test]
fn a_named_collider_stands_in_for_its_mesh_and_not_for_the_next() {
    for name in [
        "Tree-colonly",
        "tree_convcolonly.001",
        "UCX_Tree_00",
        "UBX_Tree",
        "USP_Tree_1",
        "UCP_Tree_02",
    ] {
        let file = scene(json!([
            block("Tree", [1.0, 4.0]),
            block(name, [2.0, 3.0]),
            block("Tree.001", [4.0, 5.0])
        ]));
        let [units, sight, warnings] = outcome(&file);
        assert_eq!([units, sight], ["..#.#..", ".####.."], "{name}");
        assert_says(&warnings, &["colliders of \"Tree\","]);
    }
}

#[test]
fn a_mesh_on_a_child_with_no_name_goes_by_its_parent() {
    let holder = |name: &str, child: usize| json!({ "name": name, "children": [child] });
    let file = scene(json!([
        holder("Tree", 1),
        block("", [1.0, 4.0]),
        holder("UCX_Tree", 3),
        block("", [2.0, 3.0])
    ]));
    assert_eq!(outcome(&file)[..2], ["..#....", ".###..."]);
}

#[test]
fn a_drawn_ground_does_not_keep_its_bare_collider_from_being_cut() {
    let ground = |name: &str| slab(name, [-900.0, -900.0, 900.0, 900.0], 0.0);
    let obj = ground("land") + &ground("land-colonly") + &slab("roof", [0.0, 0.0, 9.0, 9.0], 3.0);
    let source = Source::parse(obj.as_bytes(), Format::Obj, &ReadOptions::default()).unwrap();
    assert_says(&source.warnings().concat(), &["bare ground"]);
}

#[test]
fn a_floor_stays_under_the_collider_of_a_crate_on_it() {
    let floor = json!({ "name": "Floor", "mesh": 1, "children": [1], "translation": [0, -0.9, 0], "scale": [7, 1, 1] });
    let crate_ = json!({ "name": "Crate-colonly", "mesh": 1, "translation": [0.3, 0.8, 0.1], "scale": [0.1, 1, 0.8] });
    assert!(!outcome(&scene(json!([floor, crate_])))[2].contains("colliders"));
}

#[test]
fn a_convex_collider_is_the_hull_of_its_mesh() {
    let mut shelves = block("shelves-convcol", [2.0, 3.0]);
    shelves["mesh"] = 2.into();
    assert_eq!(outcome(&scene(json!([shelves])))[..2], ["..#....", "......."]);
}

#[test]
fn every_layout_of_physics_gives_the_same_level() {
    let omi = |fields: Value| json!({ "OMI_physics_body": fields });
    let khronos = |fields: Value| json!({ "KHR_physics_rigid_bodies": fields });
    let shapes = json!([{ "type": "box", "box": { "size": [0.8, 3, 0.8] } }]);
    let file = |body: &Value, shape: &Value| {
        let body = json!({ "name": "body", "children": [1, 2], "extensions": body });
        let shape = json!({ "name": "shape", "translation": [2.5, 1.5, 0.5], "extensions": shape });
        let lists = json!({
            "OMI_physics_shape": { "shapes": shapes }, "OMI_collider": { "colliders": shapes }, "KHR_implicit_shapes": { "shapes": shapes },
        });
        scene(json!([body, shape, block("tree", [1.0, 4.0])])).set("extensions", lists)
    };
    let collider = omi(json!({ "collider": { "shape": 0 } }));
    let older = json!({ "OMI_physics_shape": { "shape": 0 } });
    for (body, shape) in [
        (omi(json!({ "motion": { "type": "static" } })), &collider),
        (omi(json!({ "type": "static" })), &older),
        (omi(json!({ "type": "static" })), &json!({ "OMI_collider": { "collider": 0 } })),
        (
            omi(json!({ "type": "static" })),
            &json!({ "OMI_collider": { "type": "box", "extents": [0.4, 1.5, 0.4] } }),
        ),
    ] {
        assert_eq!(outcome(&file(&body, shape))[..2], ["..#....", ".###..."], "{body} {shape}");
    }
    let implicit = khronos(json!({ "collider": { "geometry": { "shape": 0 } } }));
    let mut tree = block("tree", [1.0, 4.0]);
    tree["translation"] = json!([-1.4, -1.5, -0.4]);
    let own = file(&implicit, &json!({}))
        .set("nodes/0/translation", json!([2.5, 1.5, 0.5]))
        .set("nodes/2", tree);
    assert_eq!(outcome(&own)[..2], ["..#....", ".###..."]);

    for (body, shape, reason) in [
        (omi(json!({ "motion": { "type": "kinematic" } })), &collider, "that move"),
        (omi(json!({ "type": "rigid" })), &older, "that move"),
        (khronos(json!({ "motion": { "mass": 2 } })), &implicit, "that move"),
        (omi(json!({ "type": "trigger" })), &older, "triggers"),
        (omi(json!({ "trigger": {} })), &omi(json!({ "trigger": { "shape": 0 } })), "triggers"),
    ] {
        let [units, sight, warnings] = outcome(&file(&body, shape));
        assert_eq!([units, sight], ["......."; 2], "{body}");
        assert_says(&warnings, &["\"tree\"", reason]);
    }
}

#[test]
fn a_double_sided_plane_is_a_floor_whichever_way_it_faces() {
    for (turn, is_double_sided, floor) in
        [([1, 0, 0, 0], true, 4.0), ([0, 0, 0, 1], true, 4.0), ([1, 0, 0, 0], false, 0.0)]
    {
        let plane = json!({ "mesh": 0, "rotation": turn, "scale": [3, 1, 3], "translation": [0, 4, 3 * turn[0]] });
        let file = scene(json!([plane, { "mesh": 0, "scale": [7, 1, 3] }]))
            .set("materials", json!([{ "doubleSided": is_double_sided }]))
            .set("meshes/0/primitives/0/material", 0.into());
        let options = with(|options| options.seeders = vec![Place::Point([1.5, 4.0, 1.5])]);
        assert_eq!(heights(&read(file.glb(), Format::Gltf, &options).unwrap())[8], floor);
    }
}

#[test]
fn a_mesh_that_meshoptimizer_packed_is_the_same_and_one_that_claims_too_much_is_refused() {
    let whole = scene(json!([block("wall", [2.0, 3.0])]));
    let mut file = whole.clone();
    let view = &whole.json["bufferViews"][2];
    let positions = &whole.buffer[view["byteOffset"].as_u64().unwrap() as usize..][..8 * 12];
    let mut packed = vec![0; 1024];
    let len = optimesh::vertexcodec::encode_vertex_buffer(&mut packed, positions, 8, 12);
    let view = file.view(&packed[..len]);
    let mut fields = file.json["bufferViews"][view].clone();
    (fields["count"], fields["byteStride"], fields["mode"]) =
        (8.into(), 12.into(), "ATTRIBUTES".into());
    let file = file.set("bufferViews/2", json!({ "buffer": 1, "byteLength": 96, "extensions": { "EXT_meshopt_compression": fields } }));
    assert_eq!(outcome(&file), outcome(&whole));
    let bomb =
        file.set("bufferViews/2/extensions/EXT_meshopt_compression/count", 100_000_000.into());
    assert_says(&read(bomb.glb(), Format::Gltf, &plain()).unwrap_err(), &["\"wall\"", "too many"]);
}

#[test]
fn a_level_in_centimetres_or_with_z_up_says_so() {
    let warnings = |obj: &str, options: &ReadOptions| {
        Source::parse(obj.as_bytes(), Format::Obj, options).unwrap().warnings().concat()
    };
    let storeys = |side: f64| {
        slab("a", [0.0, 0.0, side, side], 0.0) + &slab("b", [0.0, 0.0, side, side], side / 10.0)
    };
    assert_says(&warnings(&storeys(3000.0), &plain()), &["--scale 0.01"]);
    assert_eq!(warnings(&storeys(3000.0), &plain().with_scale(Some(0.01))), "");
    assert_eq!(warnings(&storeys(30.0), &plain()), "");
    let upright = "v 0 0 0\nv 9 0 0\nv 9 9 1\nv 0 9 1\nf 1 2 3 4\n";
    assert_says(&warnings(upright, &plain()), &["--up z"]);
    assert_eq!(warnings(upright, &plain().with_up(Some(Up::Z))), "");
}
