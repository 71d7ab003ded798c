//! The parts of a glTF 2.0 document that hold geometry.
//!
//! Textures, animations and the rest are not read, so a fault or an extension there stops no bake.
//! The `gltf` crate must either refuse such a file or, unchecked, panic on a bad index.

use crate::{Error, Result, file};
use serde::Deserialize;
use serde_json::Value;
use std::collections::HashMap;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Document {
    pub asset: Value,
    pub extensions_required: Vec<String>,
    pub extensions: Value,
    pub scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub materials: Vec<Material>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<View>,
    pub buffers: Vec<Buffer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scene {
    pub name: String,
    pub nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    pub name: String,
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub weights: Option<Vec<f64>>,
    pub matrix: Option<[f64; 16]>,
    pub translation: [f64; 3],
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<[f64; 3]>,
    pub extras: Value,
    pub extensions: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Mesh {
    pub name: String,
    pub primitives: Vec<Primitive>,
    pub weights: Vec<f64>,
    pub extras: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Primitive {
    pub attributes: HashMap<String, usize>,
    pub indices: Option<usize>,
    pub material: Option<usize>,
    pub mode: Option<u32>,
    pub extensions: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Material {
    pub name: String,
    pub double_sided: bool,
    pub extras: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Accessor {
    #[serde(flatten)]
    pub source: Source,
    pub count: usize,
    #[serde(rename = "type")]
    pub shape: String,
    pub normalized: bool,
    pub sparse: Option<Sparse>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Source {
    pub buffer_view: Option<usize>,
    pub byte_offset: usize,
    pub component_type: u32,
}

#[derive(Deserialize)]
pub(super) struct Sparse {
    pub count: usize,
    pub indices: Source,
    pub values: Source,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct View {
    pub buffer: usize,
    pub byte_offset: usize,
    pub byte_length: usize,
    pub byte_stride: Option<usize>,
    pub extensions: Value,
}

#[derive(Deserialize)]
pub(super) struct Buffer {
    pub uri: Option<String>,
}

impl Document {
    pub(super) fn material(&self, primitive: &Primitive) -> Option<&Material> {
        self.materials.get(primitive.material?)
    }

    /// How many values an accessor says that it has.
    pub(super) fn count(&self, accessor: usize) -> usize {
        self.accessors.get(accessor).map_or(0, |accessor| accessor.count)
    }

    pub(super) fn triangle_count(&self, primitive: &Primitive) -> usize {
        let corners = primitive.indices.or(primitive.attributes.get("POSITION").copied());
        match (corners.map_or(0, |accessor| self.count(accessor)), primitive.mode.unwrap_or(4)) {
            (corners, 4) => corners / 3,
            (corners, 5 | 6) => corners.saturating_sub(2),
            _ => 0,
        }
    }

    /// From a `.gltf` or a `.glb` file. The second value is the latter's binary chunk.
    pub(super) fn parse(bytes: &[u8]) -> Result<(Self, Option<&[u8]>)> {
        let (json, binary) = match bytes.strip_prefix(b"glTF") {
            Some(rest) => chunks(rest).ok_or_else(|| {
                Error::new(
                    "this GLB file is cut short, or not of version 2; export it again as glTF 2.0",
                )
            })?,
            None => (bytes, None),
        };
        let text = file::text(json);
        let tidy = serde_json::from_str(&text).map(tidied).and_then(serde_json::from_value);
        // Only a parse of the text itself tells where the fault is.
        let document = tidy.or_else(|_| serde_json::from_str(&text)).map_err(|error| {
            Error::new(format!("this is not a glTF 2.0 document ({error}); export it again"))
        })?;
        Ok((document, binary))
    }
}

/// glTF lets a whole number be written as `1.0`, and some exporters write `null` for what is absent.
fn tidied(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(tidied).collect(),
        Value::Object(members) => {
            let present = members.into_iter().filter(|(_, value)| !value.is_null());
            present.map(|(key, value)| (key, tidied(value))).collect()
        }
        _ => match value.as_f64() {
            Some(number) if f64::from(number as u32) == number => (number as u32).into(),
            _ => value,
        },
    }
}

fn chunks(mut rest: &[u8]) -> Option<(&[u8], Option<&[u8]>)> {
    let word =
        |rest: &mut &[u8]| Some(u32::from_le_bytes(*rest.split_off(..4)?.first_chunk()?) as usize);
    let version = word(&mut rest)?;
    let _length = word(&mut rest)?;
    let mut json = None;
    let mut binary = None;
    while version == 2 && binary.is_none() && rest.len() >= 8 {
        let length = word(&mut rest)?;
        let tag = rest.split_off(..4)?;
        let chunk = Some(rest.split_off(..length)?);
        match tag {
            b"JSON" => json = chunk,
            b"BIN\0" => binary = chunk,
            _ => {}
        }
    }
    Some((json?, binary))
}

/// An entry of one of the document's lists.
pub(super) fn entry<'a, T>(list: &'a [T], index: usize, noun: &str) -> Result<&'a T, String> {
    list.get(index).ok_or_else(|| {
        format!(
            "the {noun} index {index} is out of range, as the file has {}; export it again",
            list.len()
        )
    })
}
