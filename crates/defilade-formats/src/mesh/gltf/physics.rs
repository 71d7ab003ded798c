//! What the physics extensions say about a node: Khronos's, and OMI's in each form that Godot has written.
//!
//! These are `KHR_physics_rigid_bodies`, `OMI_physics_body`, `OMI_physics_shape` and `OMI_collider`. A shape may be a
//! box, sphere, capsule, cylinder, finite plane, convex hull or trimesh. Any other is left out with a warning.

use super::document::{Document, Node, entry};
use serde_json::Value;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Body {
    Static,
    Moving,
    Trigger,
}

pub(super) enum Collider<'a> {
    Mesh {
        index: usize,
        is_hull: bool,
    },
    /// With its sizes.
    Simple {
        kind: &'a str,
        sizes: &'a Value,
        is_khronos: bool,
    },
}

fn omi(node: &Node) -> &Value {
    &node.extensions["OMI_physics_body"]
}

fn khronos(node: &Node) -> &Value {
    &node.extensions["KHR_physics_rigid_bodies"]
}

/// The body that starts at a node.
pub(super) fn body(node: &Node) -> Option<Body> {
    let [omi, khronos] = [omi(node), khronos(node)];
    let has = |key: &str| omi[key].is_object() || khronos[key].is_object();
    match omi["motion"]["type"].as_str().or(omi["type"].as_str()) {
        Some("static") => Some(Body::Static),
        Some("trigger") => Some(Body::Trigger),
        Some(_) => Some(Body::Moving),
        None if khronos["motion"].is_object() => Some(Body::Moving),
        None if has("motion") => Some(Body::Static),
        None => (has("trigger") && !has("collider")).then_some(Body::Trigger),
    }
}

/// Whether a node has a shape that is solid wherever it is. In the older forms, its body decides.
pub(super) fn is_solid(node: &Node) -> bool {
    omi(node)["collider"].is_object() || khronos(node)["collider"].is_object()
}

/// A list of shapes, as its extension and its name, and a place in it.
fn reference(node: &Node) -> Option<(&'static [&'static str], &'static str, u64)> {
    const KHRONOS: &[&str] = &["KHR_implicit_shapes", "KHR_collision_shapes"];
    let collider = &khronos(node)["collider"];
    let forms: [(&[&str], _, _); 6] = [
        (&["OMI_physics_shape"], "shapes", &omi(node)["collider"]["shape"]),
        (&["OMI_physics_shape"], "shapes", &node.extensions["OMI_physics_shape"]["shape"]),
        (&["OMI_collider"], "colliders", &node.extensions["OMI_collider"]["collider"]),
        (KHRONOS, "shapes", &collider["geometry"]["shape"]),
        (KHRONOS, "shapes", &collider["shape"]),
        (&["KHR_collision_shapes"], "shapes", &node.extensions["KHR_collision_shapes"]["shape"]),
    ];
    forms
        .into_iter()
        .find_map(|(extensions, list, index)| Some((extensions, list, index.as_u64()?)))
}

pub(super) fn has_shape(node: &Node) -> bool {
    reference(node).is_some()
        || khronos(node)["collider"].is_object()
        || node.extensions["OMI_collider"]["type"].is_string()
}

/// The solid shape of a node.
pub(super) fn collider<'a>(
    document: &'a Document,
    node: &'a Node,
) -> Result<Option<Collider<'a>>, String> {
    let geometry = &khronos(node)["collider"]["geometry"];
    let index = |value: &Value| value.as_u64().map(|index| index as usize);
    let other =
        index(&geometry["node"]).map(|other| entry(&document.nodes, other, "node")).transpose()?;
    if let Some(index) = index(&geometry["mesh"]).or(other.and_then(|other| other.mesh)) {
        return Ok(Some(Collider::Mesh { index, is_hull: geometry["convexHull"] == true }));
    }
    let shape = match reference(node) {
        Some((extensions, list, index)) => {
            let shapes = extensions
                .iter()
                .find_map(|extension| document.extensions[extension][list].as_array());
            entry(shapes.map_or(&[], Vec::as_slice), index as usize, "collision shape")?
        }
        // The oldest form has the shape on its node.
        None if has_shape(node) => &node.extensions["OMI_collider"],
        None => return Ok(None),
    };
    let kind = shape["type"].as_str().unwrap_or_default();
    let sizes = shape.get(kind).unwrap_or(shape);
    let collider = match index(&sizes["mesh"]) {
        Some(index) => Collider::Mesh { index, is_hull: matches!(kind, "convex" | "hull") },
        None => Collider::Simple { kind, sizes, is_khronos: !khronos(node).is_null() },
    };
    Ok((shape["isTrigger"] != true).then_some(collider))
}
