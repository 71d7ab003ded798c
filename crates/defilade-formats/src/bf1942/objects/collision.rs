//! The collision meshes of a standard mesh (`.sm`) or a tree mesh (`.tm`).
//!
//! Numbers are little-endian. What is marked † is known only from the source of Ahrkylien's
//! `BF1942-Extraction-Readout-Scripts` and `BF1942-Blender-add-on`.
//!
//! ```text
//! .sm               a version of 10, or 9†; 4 bytes; 6 floats; a byte more in version 10;
//!                   a count of collision meshes, each after its size
//! .tm†              a version of 3; 8 bytes; 12 floats; four lists of two numbers and a counted name;
//!                   then 0 or a collision mesh
//! a collision mesh  0xEB97C2FA and 5; counted vertices of 3 floats and 4 bytes;
//!                   counted faces of three u16 and a material; a tree, which is skipped
//! ```

use crate::{Error, Result, bf1942::bytes::Reader};
use defilade_core::Mesh;
use std::sync::Arc;

const MARK: u32 = 0xEB97_C2FA;
const BOUNDS_BYTES: usize = 24;
const VERTEX_BYTES: usize = 16;
const FACE_BYTES: usize = 8;
/// Branches, trunks, sprites and billboards.
const TREE_PARTS: usize = 4;

/// What an object collides with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collision {
    /// The first mesh, which in most houses is a closed hull.
    pub for_vehicles: Arc<Mesh>,
    /// The last, which has the doors and the rooms. It may be the same one.
    pub for_soldiers: Arc<Mesh>,
}

impl Collision {
    /// From the bytes of a mesh of either kind. None if it collides with nothing, as a bush does.
    pub fn parse(bytes: &[u8]) -> Result<Option<Self>> {
        let mut reader = Reader::new(bytes);
        let meshes = match reader.u32() {
            Ok(version @ (9 | 10)) => read_standard(&mut reader, version),
            Ok(3) => read_tree(&mut reader),
            Ok(version) => Err(Error::new(format!("its version is {version}, and not 9 or 10"))),
            Err(error) => Err(error),
        };
        let meshes = meshes.map_err(|error| {
            Error::new(format!(
                "this mesh cannot be read ({error}); export it again, or give it a footprint"
            ))
        })?;
        let mut solid =
            meshes.into_iter().filter(|mesh| !mesh.triangles().is_empty()).map(Arc::new);
        Ok(solid.next().map(|first| Self {
            for_soldiers: solid.next_back().unwrap_or(first.clone()),
            for_vehicles: first,
        }))
    }
}

fn read_standard(reader: &mut Reader, version: u32) -> Result<Vec<Mesh>> {
    reader.take(4 + BOUNDS_BYTES + usize::from(version == 10))?;
    let count = reader.count(4)?;
    let sections = (0..count).map(|_| reader.counted(1)).collect::<Result<Vec<_>>>()?;
    let filled = sections.into_iter().filter(|section| !section.is_empty());
    filled.map(|section| read_mesh(&mut Reader::new(section))).collect()
}

fn read_tree(reader: &mut Reader) -> Result<Vec<Mesh>> {
    reader.take(8 + 2 * BOUNDS_BYTES)?;
    for _ in 0..TREE_PARTS {
        for _ in 0..reader.count(12)? {
            // Its first index, its number of faces, and its texture's name.
            reader.take(8)?;
            reader.counted(1)?;
        }
    }
    let has_none = reader.rest().starts_with(&[0; 4]);
    if has_none { Ok(Vec::new()) } else { Ok(vec![read_mesh(reader)?]) }
}

fn read_mesh(reader: &mut Reader) -> Result<Mesh> {
    if reader.u32()? != MARK {
        return Err(Error::new("a collision mesh does not start with its mark"));
    }
    reader.u32()?;
    let vertices = reader.counted(VERTEX_BYTES)?.as_chunks::<4>().0.as_chunks::<4>().0;
    let vertices =
        Vec::from_iter(vertices.iter().map(|&[x, y, z, _]| [x, y, z].map(f32::from_le_bytes)));
    let faces = reader.counted(FACE_BYTES)?.as_chunks::<2>().0.as_chunks::<4>().0;
    let index = |bytes| u32::from(u16::from_le_bytes(bytes));
    let faces = Vec::from_iter(faces.iter().map(|&[a, b, c, _]| [a, b, c].map(index)));
    Ok(Mesh::new(&vertices, &faces)?)
}
