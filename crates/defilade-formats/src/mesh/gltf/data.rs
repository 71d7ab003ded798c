//! The numbers behind a glTF accessor.

use super::document::{Document, Primitive, Source, entry};
use crate::file;
use base64::{
    Engine,
    alphabet::STANDARD,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use defilade_core::Scene;
use serde_json::Value;
use std::{
    borrow::Cow,
    cell::{Cell, OnceCell},
    path::Path,
};

type Result<T> = std::result::Result<T, String>;
type Decode = fn(&[u8]) -> f64;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// An accessor with no buffer is all zeros, so its length is not bounded by the file's. This is for all of them.
const MAX_UNBACKED: usize = 1 << 22;

pub(super) struct Data<'a> {
    document: &'a Document,
    binary: Option<&'a [u8]>,
    folder: Option<&'a Path>,
    /// Loaded on first use: one that holds only animations may well be missing.
    buffers: Vec<OnceCell<Cow<'a, [u8]>>>,
    unbacked: Cell<usize>,
    /// The buffer views that were compressed, and their bytes in all.
    #[cfg(feature = "compressed-gltf")]
    unpacked: (Vec<OnceCell<Vec<u8>>>, Cell<usize>),
}

impl<'a> Data<'a> {
    pub(super) fn new(
        document: &'a Document,
        binary: Option<&'a [u8]>,
        folder: Option<&'a Path>,
    ) -> Self {
        Self {
            document,
            binary,
            folder,
            buffers: vec![OnceCell::new(); document.buffers.len()],
            unbacked: Cell::new(0),
            #[cfg(feature = "compressed-gltf")]
            unpacked: (vec![OnceCell::new(); document.buffer_views.len()], Cell::new(0)),
        }
    }

    /// Adds a primitive's vertices and triangles. Points and lines have none.
    pub(super) fn append(
        &self,
        primitive: &Primitive,
        vertices: &mut Vec<[f32; 3]>,
        triangles: &mut Vec<[u32; 3]>,
    ) -> Result<()> {
        let (Some(&positions), mode @ 4..=6) =
            (primitive.attributes.get("POSITION"), primitive.mode.unwrap_or(4))
        else {
            return Ok(());
        };
        let first = vertices.len();
        let (own, indexes, mode) = match primitive.extensions.get("KHR_draco_mesh_compression") {
            #[cfg(feature = "compressed-gltf")]
            Some(fields) => {
                let (own, indexes) = self.draco(primitive, positions, fields)?;
                (own, indexes, 4)
            }
            _ => {
                let own = Vec::from_iter(
                    self.accessor::<3>(positions)?
                        .iter()
                        .map(|vertex| vertex.map(|value| value as f32)),
                );
                let indexes = match primitive.indices {
                    Some(accessor) => Vec::from_iter(
                        self.accessor::<1>(accessor)?.iter().map(|&[index]| index as usize),
                    ),
                    None => Vec::from_iter(0..own.len()),
                };
                (own, indexes, mode)
            }
        };
        let count = own.len();
        vertices.extend(own);
        if let Some(index) = indexes.iter().find(|&&index| index >= count) {
            return Err(format!(
                "the index {index} is out of range for {count} vertices; export the mesh again"
            ));
        }
        if mode == 4 && indexes.len() % 3 != 0 {
            return Err(format!(
                "{} corners do not make whole triangles; export the mesh again",
                indexes.len()
            ));
        }
        let triangle = |places: [usize; 3]| places.map(|place| (first + indexes[place]) as u32);
        let strip = 0..indexes.len().saturating_sub(2);
        match mode {
            4 => triangles
                .extend((0..indexes.len() / 3).map(|i| triangle([3 * i, 3 * i + 1, 3 * i + 2]))),
            5 => triangles.extend(strip.map(|i| triangle([i, i + 1 + i % 2, i + 2 - i % 2]))),
            _ => triangles.extend(strip.map(|i| triangle([0, i + 1, i + 2]))),
        }
        if triangles.len().max(vertices.len() / 3) > Scene::MAX_TRIANGLES {
            return Err(too_many_triangles());
        }
        Ok(())
    }

    #[cfg(feature = "compressed-gltf")]
    fn draco(
        &self,
        primitive: &Primitive,
        positions: usize,
        fields: &Value,
    ) -> Result<(Vec<[f32; 3]>, Vec<usize>)> {
        let number = |value: &Value| {
            value.as_u64().ok_or("its Draco fields are not whole; export the file again")
        };
        let packed = self.view(number(&fields["bufferView"])? as usize)?;
        let accessor = entry(&self.document.accessors, positions, "accessor")?;
        let declared = self.document.triangle_count(primitive).max(accessor.count);
        let (mut vertices, indexes) = super::compression::draco(
            packed,
            number(&fields["attributes"]["POSITION"])? as u32,
            declared,
        )?;
        if accessor.normalized {
            let full = component(accessor.source.component_type)?.1 as f32;
            vertices.as_flattened_mut().iter_mut().for_each(|value| *value /= full);
        }
        Ok((vertices, indexes))
    }

    pub(super) fn accessor<const N: usize>(&self, index: usize) -> Result<Vec<[f64; N]>> {
        let accessor = entry(&self.document.accessors, index, "accessor")?;
        let expected = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
        if accessor.shape != expected {
            return Err(format!(
                "accessor {index} is {:?}, not {expected}; export the file again",
                accessor.shape
            ));
        }
        let mut values = self.read::<N>(accessor.source, accessor.count, accessor.normalized)?;
        if let Some(sparse) = &accessor.sparse {
            let source = Source { component_type: accessor.source.component_type, ..sparse.values };
            let changes = self.read::<N>(source, sparse.count, accessor.normalized)?;
            for ([place], change) in
                self.read::<1>(sparse.indices, sparse.count, false)?.into_iter().zip(changes)
            {
                entry(&values, place as usize, "sparse")?;
                values[place as usize] = change;
            }
        }
        Ok(values)
    }

    fn read<const N: usize>(
        &self,
        source: Source,
        count: usize,
        is_normalized: bool,
    ) -> Result<Vec<[f64; N]>> {
        let (width, full, decode) = component(source.component_type)?;
        let Some(index) = source.buffer_view else {
            self.unbacked.set(self.unbacked.get().saturating_add(count));
            let zeros = (self.unbacked.get() <= MAX_UNBACKED).then(|| vec![[0.0; N]; count]);
            return zeros.ok_or_else(|| {
                format!("an accessor has {count} values but no data; export the file again")
            });
        };
        if count > 3 * Scene::MAX_TRIANGLES {
            return Err(too_many_triangles());
        }
        let view = entry(&self.document.buffer_views, index, "buffer view")?;
        let stride = view.byte_stride.unwrap_or(0).max(N * width);
        let needed =
            count.saturating_sub(1).saturating_mul(stride).saturating_add(N * width * count.min(1));
        let bytes = within(self.view(index)?, source.byte_offset, needed, view.buffer)?;
        let value = |bytes: &[u8]| {
            if is_normalized && full > 1.0 {
                (decode(bytes) / full).max(-1.0)
            } else {
                decode(bytes)
            }
        };
        Ok(bytes
            .chunks(stride)
            .map(|one| std::array::from_fn(|i| value(&one[i * width..])))
            .collect())
    }

    fn view(&self, index: usize) -> Result<&[u8]> {
        let view = entry(&self.document.buffer_views, index, "buffer view")?;
        let packing = ["EXT_meshopt_compression", "KHR_meshopt_compression"]
            .iter()
            .find_map(|name| view.extensions.get(name));
        match packing {
            #[cfg(feature = "compressed-gltf")]
            Some(fields) => {
                let (views, total) = &self.unpacked;
                if let Some(bytes) = views[index].get() {
                    return Ok(bytes);
                }
                let [buffer, start, len] = ["buffer", "byteOffset", "byteLength"]
                    .map(|key| fields[key].as_u64().unwrap_or(0) as usize);
                let bytes = super::compression::meshopt(
                    within(self.buffer(buffer)?, start, len, buffer)?,
                    fields,
                    total,
                )?;
                Ok(views[index].get_or_init(|| bytes))
            }
            _ => within(self.buffer(view.buffer)?, view.byte_offset, view.byte_length, view.buffer),
        }
    }

    fn buffer(&self, index: usize) -> Result<&[u8]> {
        let slot = entry(&self.buffers, index, "buffer")?;
        if let Some(bytes) = slot.get() {
            return Ok(bytes);
        }
        let bytes = match self.document.buffers[index].uri.as_deref() {
            None => self
                .binary
                .filter(|_| index == 0)
                .ok_or(format!("buffer {index} has no data; export the file again"))?
                .into(),
            Some(uri) if uri.starts_with("data:") => {
                let (kind, encoded) = uri.split_once(',').unwrap_or_default();
                let plain = Cow::from(percent_encoding::percent_decode_str(encoded));
                let bytes = if kind.ends_with(";base64") {
                    BASE64.decode(plain)
                } else {
                    Ok(plain.into_owned())
                };
                bytes
                    .map_err(|error| {
                        format!("buffer {index} is not base64 ({error}); export the file again")
                    })?
                    .into()
            }
            Some(uri) => {
                let name = percent_encoding::percent_decode_str(uri)
                    .decode_utf8_lossy()
                    .replace('\\', "/");
                let folder = self.folder.ok_or(format!("the buffer {name:?} is a file of its own; read the level by its path, or export it as .glb"))?;
                let bytes = file::open(&folder.join(&name)).and_then(file::read);
                bytes.map_err(|error| format!("the buffer {name:?} is missing ({error}); put it beside this file, or export the level as .glb"))?.into()
            }
        };
        Ok(slot.get_or_init(|| bytes))
    }
}

/// The bytes of a kind of number, the value that stands for 1 where it is normalised, and how it is read.
fn component(kind: u32) -> Result<(usize, f64, Decode)> {
    Ok(match kind {
        5120 => (1, 127.0, |b| (b[0] as i8).into()),
        5121 => (1, 255.0, |b| b[0].into()),
        5122 => (2, 32767.0, |b| i16::from_le_bytes([b[0], b[1]]).into()),
        5123 => (2, 65535.0, |b| u16::from_le_bytes([b[0], b[1]]).into()),
        5125 => (4, 1.0, |b| u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into()),
        5126 => (4, 1.0, |b| f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into()),
        other => return Err(format!("{other} is no component type; export the file again")),
    })
}

fn within(bytes: &[u8], start: usize, len: usize, buffer: usize) -> Result<&[u8]> {
    bytes.get(start..).and_then(|rest| rest.get(..len)).ok_or_else(|| format!(
        "buffer {buffer} is too short for the data in it, which runs out of range; export the file and its buffers again"
    ))
}

fn too_many_triangles() -> String {
    format!(
        "the level has over {} triangles; export its collision meshes alone",
        Scene::MAX_TRIANGLES
    )
}
