//! Small glTF files, for the tests to read.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

/// A square metre at the origin, in the order of a fan that faces up.
pub const SQUARE: [[f32; 3]; 4] = [[0., 0., 0.], [0., 0., 1.], [1., 0., 1.], [1., 0., 0.]];

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

pub fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

impl Gltf {
    /// Its mesh 0 is [`SQUARE`], with positions in accessor 0 and indexes in accessor 1.
    pub fn new(nodes: Value) -> Self {
        let json = json!({
            "asset": { "version": "2.0" }, "nodes": nodes,
            "meshes": [], "accessors": [], "bufferViews": [], "buffers": [{}],
        });
        let mut file = Self { json, buffer: Vec::new() };
        file.mesh(&SQUARE, &[0, 1, 2, 0, 2, 3]);
        file
    }

    pub fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    pub fn accessor(&mut self, bytes: &[u8], component: u32, shape: &str, count: usize) -> usize {
        let view = self.view(bytes);
        let accessor = json!({ "bufferView": view, "componentType": component, "type": shape, "count": count });
        self.push("accessors", accessor)
    }

    pub fn mesh(&mut self, vertices: &[[f32; 3]], indexes: &[u32]) -> usize {
        let positions =
            self.accessor(&floats(vertices.as_flattened()), 5126, "VEC3", vertices.len());
        let bytes = Vec::from_iter(indexes.iter().flat_map(|index| index.to_le_bytes()));
        let indexes = self.accessor(&bytes, 5125, "SCALAR", indexes.len());
        let primitive = json!({ "attributes": { "POSITION": positions }, "indices": indexes });
        self.push("meshes", json!({ "primitives": [primitive] }))
    }

    /// With one value set, at a path such as `nodes/0/mesh`.
    pub fn set(mut self, path: &str, value: Value) -> Self {
        let place = path.split('/').fold(&mut self.json, |json, key| match key.parse::<usize>() {
            Ok(index) => &mut json[index],
            Err(_) => &mut json[key],
        });
        *place = value;
        self
    }

    pub fn with_uri(&self, uri: &str) -> String {
        self.clone().set("buffers/0/uri", uri.into()).json.to_string()
    }

    pub fn embedded(&self) -> String {
        let data = BASE64_STANDARD.encode(&self.buffer);
        self.with_uri(&format!("data:application/octet-stream;base64,{data}"))
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let [version, whole, json, binary] =
            [2, 28 + text.len() + self.buffer.len(), text.len(), self.buffer.len()]
                .map(|word| (word as u32).to_le_bytes());
        let header = [*b"glTF", version, whole, json, *b"JSON"];
        [header.as_flattened(), &text, &binary, b"BIN\0", &self.buffer].concat()
    }
}
