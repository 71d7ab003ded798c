//! Which of a file's scenes is the level.
//!
//! Unless one is named, it is the default scene or, if that has no mesh, the first that has one.

use super::document::{Document, entry};
use crate::plan::names::{list, same};
use std::collections::HashSet;

/// The top nodes of the scene that is `wanted`, or else of the default one.
pub(super) fn roots(
    document: &Document,
    wanted: Option<&str>,
    warnings: &mut Vec<String>,
) -> Result<Vec<usize>, String> {
    let scenes = &document.scenes;
    let name = |index: usize| match &*scenes[index].name {
        "" => format!("scene {index}"),
        name => name.to_owned(),
    };
    let names = || list((0..scenes.len()).map(name));
    if let Some(wanted) = wanted {
        let found = (0..scenes.len()).find(|&index| same(&name(index), wanted));
        return found.map(|index| scenes[index].nodes.clone()).ok_or_else(|| {
            format!("there is no scene {wanted:?}; the scenes for --level are {}", names())
        });
    }
    if scenes.is_empty() {
        let children =
            HashSet::<&usize>::from_iter(document.nodes.iter().flat_map(|node| &node.children));
        return Ok((0..document.nodes.len()).filter(|index| !children.contains(index)).collect());
    }
    let default = document.scene.unwrap_or(0);
    entry(scenes, default, "scene")?;
    // Exporters may keep the meshes in one scene, and only their placeholders in the default one.
    let mut seen = HashSet::new();
    let mut candidates = [default].into_iter().chain(0..scenes.len());
    let chosen = candidates.find(|&index| has_geometry(document, &scenes[index].nodes, &mut seen));
    let chosen = chosen.unwrap_or(default);
    if scenes.len() > 1 {
        let why = if chosen == default { "" } else { ", since the default one has no mesh" };
        warnings.push(format!(
            "only the scene {:?} is read{why}; --level NAME picks one of {}",
            name(chosen),
            names()
        ));
    }
    Ok(scenes[chosen].nodes.clone())
}

/// `seen` holds the nodes that are known to have none.
fn has_geometry(document: &Document, roots: &[usize], seen: &mut HashSet<usize>) -> bool {
    let mut waiting = roots.to_vec();
    while let Some(index) = waiting.pop() {
        let Some(node) = document.nodes.get(index).filter(|_| seen.insert(index)) else { continue };
        if node.mesh.is_some() || super::physics::has_shape(node) {
            return true;
        }
        waiting.extend(&node.children);
    }
    false
}
