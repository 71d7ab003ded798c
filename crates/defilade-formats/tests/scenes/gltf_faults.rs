use crate::{gltf_writer::*, *};
use serde_json::{Value, json};

fn deck() -> Gltf {
    Gltf::new(json!([{ "name": "deck", "mesh": 0 }]))
}

fn fault(file: &Gltf) -> String {
    read(file.glb(), Format::Gltf, &plain()).unwrap_err()
}

#[test]
fn a_fault_names_its_node_and_the_remedy() {
    for (path, value, expected) in [
        ("nodes/0/mesh", json!(7), "mesh index 7 is out of range"),
        ("nodes/0/children", json!([7]), "node index 7 is out of range"),
        ("nodes/0/children", json!([0]), "its own ancestor"),
        ("meshes/0/primitives/0/indices", json!(7), "accessor index 7 is out of range"),
        ("meshes/0/primitives/0/indices", json!(0), "is \"VEC3\", not SCALAR"),
        ("accessors/0/count", json!(3), "index 3 is out of range for 3 vertices"),
        ("accessors/0/count", json!(5), "too short"),
        ("accessors/0/count", json!(1_u64 << 40), "over 50000000 triangles"),
        ("accessors/1/count", json!(5), "5 corners do not make whole triangles"),
        ("accessors/0/componentType", json!(1), "no component type"),
        ("accessors/0/bufferView", json!(7), "buffer view index 7"),
        ("bufferViews/0/byteOffset", json!(u64::MAX), "too short"),
        ("bufferViews/0/buffer", json!(7), "buffer index 7"),
        ("buffers/0/uri", json!("data:;base64,@"), "not base64"),
    ] {
        let file = deck().set("scenes", json!([{ "nodes": [0] }])).set(path, value);
        assert_says(&fault(&file), &["in \"deck\", ", expected, "export"]);
    }
}

#[test]
fn a_vertex_or_a_transform_that_is_not_a_number_is_refused() {
    let mut file = deck();
    file.buffer[16..20].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_says(&fault(&file), &["\"deck\"", "vertex 1 is 0,NaN,1", "repair the mesh"]);
    let unturnable = deck().set("nodes/0/rotation", json!([0, 0, 0, 0]));
    assert_says(&fault(&unturnable), &["\"deck\"", "check its transform"]);
}

#[test]
fn a_missing_buffer_is_named_unless_no_mesh_needs_it() {
    let mut file = deck();
    let folder = Folder::new();
    let error = folder.write("a.gltf", file.with_uri("gone.bin")).read("a.gltf", &plain());
    assert_says(&error.unwrap_err(), &["a.gltf: in \"deck\"", "\"gone.bin\" is missing", "beside"]);
    file.push("buffers", json!({ "uri": "animations.bin" }));
    assert_eq!(drawn(&folder.write("b.glb", file.glb()).read("b.glb", &plain()).unwrap()), ".");
}

#[test]
fn damaged_draco_and_other_documents_are_refused() {
    let draco = json!({ "KHR_draco_mesh_compression": { "bufferView": 0, "attributes": { "POSITION": 0 } } });
    assert_says(
        &fault(&deck().set("meshes/0/primitives/0/extensions", draco)),
        &["Draco", "no mesh compression"],
    );
    assert_says(&fault(&deck().set("nodes", json!({}))), &["not a glTF 2.0 document"]);
    assert_says(&fault(&deck().set("nodes", json!([{}]))), &["no triangles"]);
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let bytes = deck().glb();
    for length in 0..bytes.len() {
        assert_says(&read(&bytes[..length], Format::Gltf, &plain()).unwrap_err(), &["export"]);
    }
}

fn numbers(value: &Value, path: &str) -> Vec<String> {
    let under = |key: String, value| numbers(value, &format!("{path}/{key}"));
    match value {
        Value::Number(_) => vec![path[1..].to_owned()],
        Value::Array(list) => (0..).zip(list).flat_map(|(i, v)| under(format!("{i}"), v)).collect(),
        Value::Object(map) => map.iter().flat_map(|(key, v)| under(key.clone(), v)).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn any_number_that_is_far_too_large_is_refused() {
    let file = deck().set("bufferViews/0/byteStride", 12.into());
    let file = file.set("accessors/0/byteOffset", 0.into());
    let paths = numbers(&file.json, "");
    assert!(paths.len() > 15);
    for path in paths {
        for value in [json!(-1), json!(1_u64 << 31), json!(u64::MAX)] {
            assert_says(&fault(&file.clone().set(&path, value)), &["export"]);
        }
    }
}
