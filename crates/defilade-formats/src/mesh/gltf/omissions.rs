//! What a glTF file holds that changes its shape and is not read, to be told to the user.

use super::document::{Document, Node};
use crate::{Error, Result, plan::names::list};
use std::collections::{BTreeMap, BTreeSet};

const COMPRESSIONS: [&str; 3] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];
/// Parts of the names of extensions that are read, or that leave the geometry alone.
const KNOWN: [&str; 13] = [
    "_compression",
    "KHR_physics",
    "KHR_implicit_shapes",
    "KHR_collision_shapes",
    "material",
    "texture",
    "light",
    "OMI_physics",
    "OMI_collider",
    "mesh_quantization",
    "gpu_instancing",
    "node_visibility",
    "GODOT_single_root",
];

/// Fails if the document cannot be read at all.
pub(super) fn check(document: &Document, warnings: &mut Vec<String>) -> Result<()> {
    if let Some(version) =
        document.asset["version"].as_str().filter(|version| !version.starts_with('2'))
    {
        return Err(Error::new(format!("this is glTF {version:?}; export it again as glTF 2.0")));
    }
    let required = || document.extensions_required.iter();
    if let Some(name) = required().find(|name| COMPRESSIONS.contains(&name.as_str()))
        && !cfg!(feature = "compressed-gltf")
    {
        return Err(Error::new(format!(
            "its meshes are compressed with {name}, which this build cannot read; turn on the cargo feature compressed-gltf, or export the level with no mesh compression"
        )));
    }
    let unknown =
        Vec::from_iter(required().filter(|name| !KNOWN.iter().any(|part| name.contains(part))));
    if !unknown.is_empty() {
        warnings.push(format!(
            "it requires {}, which is not read; check the result, or export the level without it",
            list(unknown)
        ));
    }
    Ok(())
}

/// The names of nodes, by what is wrong with them.
#[derive(Default)]
pub(super) struct Omissions(BTreeMap<&'static str, BTreeSet<String>>);

impl Omissions {
    pub(super) fn add(&mut self, name: &str, fault: &'static str) {
        self.0.entry(fault).or_default().insert(name.to_owned());
    }

    pub(super) fn look_at(&mut self, document: &Document, node: &Node, name: &str) {
        let mesh = node.mesh.and_then(|index| document.meshes.get(index));
        let weights = node.weights.as_ref().or(mesh.map(|mesh| &mesh.weights));
        if node.skin.is_some() || weights.is_some_and(|all| all.iter().any(|&weight| weight != 0.0))
        {
            self.add(name, "skins and morph targets are not applied; apply them before the export");
        }
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(fault, names)| format!("in {}: {fault}", list(names)))
    }
}
