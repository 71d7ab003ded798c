//! glTF 2.0 and GLB: the meshes of a scene's nodes, or their colliders where they have any.

mod data;
mod document;
mod inside_out;
mod links;
mod omissions;
mod physics;
mod scenes;
mod shapes;

use super::{Casting, roles::Part};
use crate::{Error, Result, plan::names::list};
use data::Data;
use defilade_core::{Mesh, Object, Scene};
use document::{Document, Node, entry};
use glam::{DMat3, DMat4, DQuat, DVec3};
use links::NodeLinks;
use omissions::Omissions;
use physics::Collider;
use serde_json::Value;
use std::{
    collections::{BTreeSet, HashMap, HashSet},
    path::Path,
    sync::Arc,
};

/// Each object costs memory, however few triangles it has.
const MAX_OBJECTS: usize = 4_000_000;

/// What a node takes from its parent.
#[derive(Clone, Copy, Default)]
struct Lineage {
    transform: DMat4,
    part: Part,
    /// The nearest physics body that it is part of.
    body: Option<usize>,
    is_trigger: bool,
    is_hidden: bool,
}

struct Reader<'a> {
    document: &'a Document,
    data: Data<'a>,
    casting: &'a mut Casting,
    /// By the mesh and those of its primitives that play one part.
    meshes: HashMap<(usize, Vec<usize>), Arc<Mesh>>,
    /// Each with the body whose colliders would replace it.
    objects: Vec<(Object, Option<usize>)>,
    bodies_with_colliders: HashSet<usize>,
    shapeless: BTreeSet<String>,
    inside_out: BTreeSet<String>,
    omissions: Omissions,
    links: NodeLinks<'a>,
    triangle_count: usize,
}

pub(crate) fn parse(
    bytes: &[u8],
    folder: Option<&Path>,
    scene: Option<&str>,
    casting: &mut Casting,
    warnings: &mut Vec<String>,
) -> Result<Vec<Object>> {
    let (document, binary) = Document::parse(bytes)?;
    omissions::check(&document, warnings)?;
    let mut reader = Reader {
        document: &document,
        data: Data::new(&document, binary, folder),
        casting,
        meshes: HashMap::new(),
        objects: Vec::new(),
        bodies_with_colliders: HashSet::new(),
        shapeless: BTreeSet::new(),
        inside_out: BTreeSet::new(),
        omissions: Omissions::default(),
        links: NodeLinks::default(),
        triangle_count: 0,
    };
    let mut is_visited = vec![false; document.nodes.len()];
    let roots = scenes::roots(&document, scene, warnings).map_err(Error::new)?;
    let mut waiting = Vec::from_iter(roots.iter().rev().map(|&root| (root, Lineage::default())));
    while let Some((index, parent)) = waiting.pop() {
        let node = entry(&document.nodes, index, "node").map_err(Error::new)?;
        let name = match name_of(&document, node) {
            "" => format!("node {index}"),
            name => name.to_owned(),
        };
        let fail = |fault: String| Error::new(format!("in {name:?}, {fault}"));
        if std::mem::replace(&mut is_visited[index], true) {
            return Err(fail(
                "the node has two parents, or is its own ancestor; export the file again"
                    .to_owned(),
            ));
        }
        let lineage = reader.visit(index, &name, parent).map_err(fail)?;
        node.children
            .iter()
            .try_for_each(|&child| entry(&document.nodes, child, "node").map(drop))
            .map_err(fail)?;
        waiting.extend(node.children.iter().rev().map(|&child| (child, lineage)));
    }
    if reader.triangle_count == 0 {
        return Err(Error::new("its scene has no triangles; export the level with its meshes"));
    }
    Ok(reader.finish(warnings))
}

/// A node with no name goes by its mesh's.
fn name_of<'a>(document: &'a Document, node: &'a Node) -> &'a str {
    let mesh = node.mesh.and_then(|index| document.meshes.get(index));
    mesh.filter(|_| node.name.is_empty()).map_or(&node.name, |mesh| &mesh.name)
}

impl Reader<'_> {
    fn visit(&mut self, index: usize, name: &str, parent: Lineage) -> Result<Lineage, String> {
        let node = &self.document.nodes[index];
        self.omissions.look_at(self.document, node, name);
        let is_body = physics::is_body(node);
        let lineage = Lineage {
            transform: parent.transform * local_transform(node),
            part: self.part(parent.part, node, &[]),
            body: if is_body { Some(index) } else { parent.body },
            is_trigger: if is_body { physics::is_trigger_body(node) } else { parent.is_trigger },
            is_hidden: parent.is_hidden
                || node.extensions["KHR_node_visibility"]["visible"] == false,
        };
        self.links.look_at(node, lineage.transform, self.casting);
        let collider = physics::collider(self.document, node)?.filter(|_| !lineage.is_trigger);
        if let Some(collider) = collider {
            self.bodies_with_colliders.extend(lineage.body);
            let mesh = self.collider(name, collider)?;
            self.add(name, &mesh, Lineage { body: None, ..lineage })?;
        }
        match node.mesh {
            Some(_) if collider.is_some() => {}
            Some(_) if lineage.is_hidden => {
                self.omissions.add(name, "a hidden mesh is left out; show it if it blocks")
            }
            Some(mesh) => self.add_mesh(name, node, mesh, [parent, lineage])?,
            None if node.name.ends_with("colonly") => _ = self.shapeless.insert(node.name.clone()),
            None => {}
        }
        Ok(lineage)
    }

    fn part(&mut self, parent: Part, node: &Node, more: &[String]) -> Part {
        let of_node = extras(&node.extras);
        let others = Vec::from_iter(of_node.iter().chain(more).map(String::as_str));
        self.casting.part(parent, &[name_of(self.document, node)], &others)
    }

    fn add_mesh(
        &mut self,
        name: &str,
        node: &Node,
        index: usize,
        [parent, lineage]: [Lineage; 2],
    ) -> Result<(), String> {
        let mesh = entry(&self.document.meshes, index, "mesh")?;
        // Primitives of one part stay together, since a solid may have several materials.
        let mut groups: Vec<(Part, Vec<usize>)> = Vec::new();
        for (place, primitive) in mesh.primitives.iter().enumerate() {
            let mut labels = [vec![mesh.name.clone()], extras(&mesh.extras)].concat();
            if let Some(material) = self.document.material(primitive) {
                labels.extend([material.name.clone()].into_iter().chain(extras(&material.extras)));
            }
            let part = self.part(parent.part, node, &labels);
            match groups.iter_mut().find(|group| group.0 == part) {
                Some(group) => group.1.push(place),
                None => groups.push((part, vec![place])),
            }
        }
        // From the counts alone, before anything is decoded.
        let copies = instance_accessors(node)
            .into_iter()
            .flatten()
            .map(|accessor| self.document.count(accessor));
        let copies = copies.fold(1, usize::max);
        let triangles =
            mesh.primitives.iter().map(|primitive| self.document.triangle_count(primitive));
        self.check_room(
            triangles.fold(0, usize::saturating_add).saturating_mul(copies),
            groups.len().max(1).saturating_mul(copies),
        )?;
        let instances = self.instances(node)?;
        for (part, primitives) in groups {
            let mesh = self.mesh(name, index, primitives)?;
            for instance in &instances {
                self.add(
                    name,
                    &mesh,
                    Lineage { transform: lineage.transform * *instance, part, ..lineage },
                )?;
            }
        }
        Ok(())
    }

    fn check_room(&self, triangles: usize, objects: usize) -> Result<(), String> {
        if self.triangle_count.saturating_add(triangles) > Scene::MAX_TRIANGLES
            || self.objects.len().saturating_add(objects) > MAX_OBJECTS
        {
            return Err(format!(
                "the level has over {} triangles or {MAX_OBJECTS} objects; export its collision meshes alone",
                Scene::MAX_TRIANGLES
            ));
        }
        Ok(())
    }

    fn add(&mut self, name: &str, mesh: &Arc<Mesh>, lineage: Lineage) -> Result<(), String> {
        self.triangle_count += mesh.triangles().len().max(1);
        self.check_room(0, 1)?;
        // A scale of zero is the format's way to hide a node.
        if DMat3::from_mat4(lineage.transform) == DMat3::ZERO {
            return Ok(());
        }
        if let Some(mut object) = self.casting.object(name, mesh.clone(), lineage.part) {
            object.transform = lineage.transform.to_cols_array_2d();
            self.objects.push((object, lineage.body));
        }
        Ok(())
    }

    fn mesh(
        &mut self,
        name: &str,
        index: usize,
        primitives: Vec<usize>,
    ) -> Result<Arc<Mesh>, String> {
        let key = (index, primitives);
        if let Some(mesh) = self.meshes.get(&key) {
            return Ok(mesh.clone());
        }
        let mut vertices = Vec::new();
        let mut triangles = Vec::new();
        let mut is_double_sided = true;
        for primitive in key.1.iter().map(|&place| &self.document.meshes[index].primitives[place]) {
            defilade_core::Cancel::check_here();
            self.data.append(primitive, &mut vertices, &mut triangles)?;
            is_double_sided &=
                self.document.material(primitive).is_some_and(|material| material.double_sided);
        }
        if is_double_sided && inside_out::add_backs(&vertices, &mut triangles) {
            self.inside_out.insert(name.to_owned());
        }
        let mesh = Mesh::new(&vertices, &triangles).map_err(|error| error.to_string())?;
        Ok(self.meshes.entry(key).or_insert(mesh.into()).clone())
    }

    fn collider(
        &mut self,
        name: &str,
        Collider { kind, details }: Collider,
    ) -> Result<Arc<Mesh>, String> {
        if let Some(mesh) = details["mesh"].as_u64() {
            let count = entry(&self.document.meshes, mesh as usize, "mesh")?.primitives.len();
            let mesh = self.mesh(name, mesh as usize, (0..count).collect())?;
            if kind != "trimesh" && !inside_out::is_hull(&mesh) {
                self.omissions.add(name, "a convex collider is read as its mesh, which is no hull that faces outwards; export the hull");
            }
            return Ok(mesh);
        }
        let mesh = shapes::mesh(kind, details)
            .ok_or(format!("a collider of type {kind:?} is not supported; make it a trimesh"))?;
        mesh.map(Arc::new).map_err(|error| error.to_string())
    }

    /// Where `EXT_mesh_gpu_instancing` puts copies of a node's mesh; with none, the one place.
    fn instances(&self, node: &Node) -> Result<Vec<DMat4>, String> {
        let [shifts, turns, scales] = instance_accessors(node);
        let vectors = |index: Option<usize>| {
            index.map_or(Ok(Vec::new()), |index| self.data.accessor::<3>(index))
        };
        let shifts = vectors(shifts)?;
        let scales = vectors(scales)?;
        let turns = turns.map_or(Ok(Vec::new()), |index| self.data.accessor::<4>(index))?;
        let count = shifts.len().max(turns.len()).max(scales.len()).max(1);
        let instance = |i: usize| {
            compose(
                scales.get(i).copied(),
                turns.get(i).copied(),
                shifts.get(i).copied().unwrap_or_default(),
            )
        };
        Ok((0..count).map(instance).collect())
    }

    fn finish(self, warnings: &mut Vec<String>) -> Vec<Object> {
        warnings.extend(self.omissions.warnings());
        let links = self.links.into_objects(warnings);
        if !self.shapeless.is_empty() {
            warnings.push(format!(
                "left out {}: glTF keeps no shape for an empty node marked as a collider; give each a mesh",
                list(&self.shapeless)
            ));
        }
        if let Some(first) = self.inside_out.first() {
            warnings.push(format!(
                "{} closed mesh(es), such as {first:?}, face inwards under a double-sided material, so both sides count; flip those that are solids",
                self.inside_out.len()
            ));
        }
        let is_replaced = |body: Option<usize>| {
            body.is_some_and(|body| self.bodies_with_colliders.contains(&body))
        };
        self.objects
            .into_iter()
            .filter(|(_, body)| !is_replaced(*body))
            .map(|(object, _)| object)
            .chain(links)
            .collect()
    }
}

fn instance_accessors(node: &Node) -> [Option<usize>; 3] {
    let attributes = &node.extensions["EXT_mesh_gpu_instancing"]["attributes"];
    ["TRANSLATION", "ROTATION", "SCALE"]
        .map(|key| attributes[key].as_u64().map(|index| index as usize))
}

fn local_transform(node: &Node) -> DMat4 {
    node.matrix.map_or_else(
        || compose(node.scale, node.rotation, node.translation),
        |matrix| DMat4::from_cols_array(&matrix),
    )
}

fn compose(scale: Option<[f64; 3]>, rotation: Option<[f64; 4]>, translation: [f64; 3]) -> DMat4 {
    let rotation = rotation.map_or(DQuat::IDENTITY, |turn| DQuat::from_array(turn).normalize());
    DMat4::from_scale_rotation_translation(
        scale.map_or(DVec3::ONE, DVec3::from),
        rotation,
        translation.into(),
    )
}

/// Each plain value as `key=value`, and each that is true as its key alone too.
fn extras(extras: &Value) -> Vec<String> {
    let mut labels = Vec::new();
    for (key, value) in extras.as_object().into_iter().flatten() {
        match value {
            Value::String(text) => labels.push(format!("{key}={text}")),
            Value::Bool(_) | Value::Number(_) => labels.push(format!("{key}={value}")),
            // Blender writes a property that points to an object as its name and its type.
            Value::Object(fields) => labels.extend(
                fields.get("name").and_then(Value::as_str).map(|name| format!("{key}={name}")),
            ),
            _ => {}
        }
        labels.extend((*value == true || *value == 1).then(|| key.clone()));
    }
    labels
}
