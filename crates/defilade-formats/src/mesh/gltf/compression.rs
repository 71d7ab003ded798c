//! Meshes that Draco or meshoptimizer has packed. Each size is checked before anything is unpacked.

use crate::MAX_FILE_BYTES;
use defilade_core::{Scene, require_memory};
use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use optimesh::{indexcodec, vertexcodec, vertexfilter};
use serde_json::Value;
use std::fmt::Debug;

type Result<T> = std::result::Result<T, String>;

/// meshoptimizer packs no more bytes into one.
const MOST_PACKED: usize = 1100;
/// What Draco takes for a triangle while it works, with the usual attributes.
const BYTES_FOR_A_TRIANGLE: usize = 256;

/// The positions with an id, and the corners of the triangles. Exporters may be a little out in the `declared` count of those.
pub(super) fn draco(
    packed: &[u8],
    positions: u32,
    declared: usize,
) -> Result<(Vec<[f32; 3]>, Vec<usize>)> {
    let most = 2 * declared.min(Scene::MAX_TRIANGLES) + 64;
    require_memory("unpacking a mesh", most / 2 * BYTES_FOR_A_TRIANGLE)
        .map_err(|error| error.to_string())?;
    let limits = DecodeLimits::default()
        .with_max_faces(most as u64)
        .with_max_points(3 * most as u64)
        .with_max_decoded_bytes((most * BYTES_FOR_A_TRIANGLE) as u64);
    let mut mesh = draco_core::Mesh::new();
    MeshDecoder::new()
        .decode(&mut DecoderBuffer::new(packed).with_limits(limits), &mut mesh)
        .map_err(|error| damaged("Draco", error.to_string()))?;
    let positions =
        mesh.attribute_by_unique_id(positions).ok_or_else(|| damaged("Draco", "no positions"))?;
    let vertices = positions.read_f32s(mesh.num_points(), 3).as_chunks().0.to_vec();
    Ok((vertices, mesh.faces().as_flattened().iter().map(|point| point.0 as usize).collect()))
}

/// The bytes of a buffer view, from the fields of its extension. `total` counts those of the whole file.
pub(super) fn meshopt(
    packed: &[u8],
    fields: &Value,
    total: &std::cell::Cell<usize>,
) -> Result<Vec<u8>> {
    let [count, stride] =
        ["count", "byteStride"].map(|key| fields[key].as_u64().unwrap_or(0) as usize);
    let len = count.saturating_mul(stride);
    total.set(total.get().saturating_add(len));
    if len / MOST_PACKED > packed.len() || total.get() as u64 > MAX_FILE_BYTES {
        return Err(damaged("meshopt", format_args!("{len} bytes are too many")));
    }
    require_memory("unpacking a mesh", 3 * len).map_err(|error| error.to_string())?;
    match (fields["mode"].as_str().unwrap_or_default(), stride) {
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => {
            let mut bytes = vec![0; len];
            vertexcodec::decode_vertex_buffer(&mut bytes, count, stride, packed)
                .map_err(|error| damaged("meshopt", error))?;
            unfiltered(bytes, fields["filter"].as_str().unwrap_or("NONE"), stride)
        }
        (mode @ ("TRIANGLES" | "INDICES"), 2 | 4) if mode == "INDICES" || count % 3 == 0 => {
            let mut indexes = vec![0_u32; count];
            let decode = if mode == "INDICES" {
                indexcodec::decode_index_sequence
            } else {
                indexcodec::decode_index_buffer
            };
            decode(&mut indexes, packed).map_err(|error| damaged("meshopt", error))?;
            Ok(indexes
                .iter()
                .flat_map(|index| index.to_le_bytes().into_iter().take(stride))
                .collect())
        }
        other => Err(damaged("meshopt", other)),
    }
}

/// Only positions and the places of instances are read, so the filters for normals and colours are not needed.
fn unfiltered(bytes: Vec<u8>, filter: &str, stride: usize) -> Result<Vec<u8>> {
    match (filter, stride) {
        ("NONE", _) => Ok(bytes),
        ("EXPONENTIAL", _) => {
            let mut words =
                Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes));
            vertexfilter::decode_filter_exp(&mut words);
            Ok(words.into_iter().flat_map(u32::to_le_bytes).collect())
        }
        ("QUATERNION", 8) => {
            let mut parts =
                Vec::from_iter(bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes));
            vertexfilter::decode_filter_quat(&mut parts);
            Ok(parts.into_iter().flat_map(i16::to_le_bytes).collect())
        }
        other => Err(damaged("meshopt", other)),
    }
}

fn damaged(packer: &str, cause: impl Debug) -> String {
    format!(
        "its {packer} data cannot be unpacked ({cause:?}); export the level again, or with no mesh compression"
    )
}
