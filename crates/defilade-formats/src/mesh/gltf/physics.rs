//! What the OMI physics extensions say about a node, in their present form and in those that older
//! versions of Godot write.

use super::document::{Document, Node, entry};
use serde_json::Value;

/// A shape of the document.
#[derive(Clone, Copy)]
pub(super) struct Collider<'a> {
    pub kind: &'a str,
    /// Its sizes, or its mesh.
    pub details: &'a Value,
}

fn body(node: &Node) -> &Value {
    &node.extensions["OMI_physics_body"]
}

pub(super) fn is_body(node: &Node) -> bool {
    body(node)["motion"].is_object() || body(node)["type"].is_string()
}

/// In the older forms, the shapes under such a node are triggers too.
pub(super) fn is_trigger_body(node: &Node) -> bool {
    body(node)["type"] == "trigger"
}

/// The name of the extension that lists a node's shape, that of the list, and the shape's place in it.
fn reference(node: &Node) -> Option<(&'static str, &'static str, u64)> {
    let forms = [
        ("OMI_physics_shape", "shapes", &body(node)["collider"]["shape"]),
        ("OMI_physics_shape", "shapes", &node.extensions["OMI_physics_shape"]["shape"]),
        ("OMI_collider", "colliders", &node.extensions["OMI_collider"]["collider"]),
    ];
    forms.into_iter().find_map(|(extension, list, index)| Some((extension, list, index.as_u64()?)))
}

pub(super) fn has_shape(node: &Node) -> bool {
    reference(node).is_some()
}

/// The solid shape of a node.
pub(super) fn collider<'a>(
    document: &'a Document,
    node: &Node,
) -> Result<Option<Collider<'a>>, String> {
    let Some((extension, list, index)) = reference(node) else { return Ok(None) };
    let shapes = document.extensions[extension][list].as_array();
    let shape = entry(shapes.map_or(&[], Vec::as_slice), index as usize, "collision shape")?;
    let kind = shape["type"].as_str().unwrap_or_default();
    Ok((shape["isTrigger"] != true)
        .then(|| Collider { kind, details: shape.get(kind).unwrap_or(shape) }))
}
