//! glTF 2.0 and GLB: the meshes and the colliders of a scene's nodes.
//!
//! Triangles, strips and fans are read, with node transforms (mirrored or not), GPU instances, sparse and quantised
//! data, and Draco and meshopt compression. A node with a scale of zero is left out, and so is a mesh that
//! `KHR_node_visibility` hides. Animations are not applied. Nor are skins, morph targets and unknown required
//! extensions, which give a warning.

#[cfg(feature = "compressed-gltf")]
mod compression;
mod data;
mod document;
mod inside_out;
mod links;
mod omissions;
mod physics;
mod scenes;
mod shapes;
mod sheets;

use super::{
    Casting,
    colliders::{self, Piece},
    hints::{self, Hint},
    roles::{Absence, Part},
};
use crate::{Error, ReadOptions, Result, plan::names::list};
use data::Data;
use defilade_core::{Mesh, Object, Scene, Up};
use document::{Document, Node, entry};
use glam::{DMat3, DMat4, DQuat, DVec3};
use links::NodeLinks;
use omissions::Omissions;
use physics::{Body, Collider};
use serde_json::Value;
use std::{
    collections::{BTreeSet, HashMap},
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
    node: Option<usize>,
    /// The nearest physics body that it is part of.
    body: Option<usize>,
    /// The nearest node with a drawn mesh, from its own upwards.
    host: Option<usize>,
    is_trigger: bool,
    is_hidden: bool,
}

struct Reader<'a> {
    document: &'a Document,
    data: Data<'a>,
    casting: &'a mut Casting,
    /// By the mesh and those of its primitives that play one part.
    meshes: HashMap<(usize, Vec<usize>), Arc<Mesh>>,
    /// What one of those is as a hull, or as a double-sided mesh with this way up.
    variants: HashMap<(*const Mesh, Option<[i8; 3]>), Arc<Mesh>>,
    up: Up,
    pieces: Vec<Piece>,
    shapeless: BTreeSet<String>,
    inside_out: BTreeSet<String>,
    omissions: Omissions,
    links: NodeLinks<'a>,
    triangle_count: usize,
}

pub(crate) fn parse(
    bytes: &[u8],
    folder: Option<&Path>,
    options: &ReadOptions,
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
        variants: HashMap::new(),
        up: options.up.unwrap_or_default(),
        pieces: Vec::new(),
        shapeless: BTreeSet::new(),
        inside_out: BTreeSet::new(),
        omissions: Omissions::default(),
        links: NodeLinks::default(),
        triangle_count: 0,
    };
    let mut is_visited = vec![false; document.nodes.len()];
    let roots =
        scenes::roots(&document, options.tiles.level.as_deref(), warnings).map_err(Error::new)?;
    let mut waiting = Vec::from_iter(roots.iter().rev().map(|&root| (root, Lineage::default())));
    while let Some((index, parent)) = waiting.pop() {
        let node = entry(&document.nodes, index, "node").map_err(Error::new)?;
        // Packers move a named node's mesh to a child with no name.
        let holder = parent
            .node
            .map(|parent| &document.nodes[parent])
            .filter(|parent| parent.mesh.is_none() && node.name.is_empty());
        let name = match (name_of(&document, node), holder.map_or("", |holder| &holder.name)) {
            ("", "") => format!("node {index}"),
            (own, held) if own.is_empty() || hints::read(held).is_some() => held.to_owned(),
            (own, _) => own.to_owned(),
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
    fn visit(&mut self, index: usize, name: &str, mut parent: Lineage) -> Result<Lineage, String> {
        let node = &self.document.nodes[index];
        self.omissions.look_at(self.document, node, name);
        let body = physics::body(node);
        let is_solid = body == Some(Body::Static) || physics::is_solid(node);
        parent.part.absence = match (parent.part.absence, body) {
            (None, Some(Body::Moving)) => Some(Absence::Moving),
            (None, Some(Body::Trigger)) => Some(Absence::Trigger),
            (Some(Absence::Trigger), Some(Body::Moving)) => Some(Absence::Moving),
            (Some(Absence::Trigger), _) if is_solid => None,
            (absence, _) => absence,
        };
        let collider = physics::collider(self.document, node)?;
        let is_invisible = matches!(hints::read(name), Some((Hint::Collider { .. }, _)));
        let lineage = Lineage {
            transform: parent.transform * local_transform(node),
            part: self.part(parent.part, node, &[]),
            node: Some(index),
            // A shape with no body above it is its own.
            body: body.map(|_| index).or(parent.body).or(collider.as_ref().map(|_| index)),
            host: node.mesh.filter(|_| !is_invisible).map(|_| index).or(parent.host),
            is_trigger: !is_solid && body.map_or(parent.is_trigger, |body| body == Body::Trigger),
            is_hidden: parent.is_hidden
                || node.extensions["KHR_node_visibility"]["visible"] == false,
        };
        self.links.look_at(node, lineage.transform, self.casting);
        let is_own_shape = matches!(collider, Some(Collider::Mesh { index, is_hull: false }) if Some(index) == node.mesh);
        let is_needed = !lineage.is_trigger && (!is_own_shape || lineage.is_hidden);
        if let Some(collider) = collider.filter(|_| is_needed)
            && let Some(mesh) = self.collider(name, collider)?
        {
            self.add(name, &mesh, lineage, true)?;
        }
        match node.mesh {
            Some(_) if lineage.is_hidden && !is_invisible => {
                self.omissions.add(name, "a hidden mesh is left out; show it if it blocks")
            }
            // No other shape of a body stands in for a mesh that is its own.
            Some(mesh) if is_own_shape => {
                self.add_mesh(name, node, mesh, [parent, Lineage { body: None, ..lineage }])?
            }
            Some(mesh) => self.add_mesh(name, node, mesh, [parent, lineage])?,
            None if is_invisible && node.children.is_empty() => {
                _ = self.shapeless.insert(node.name.clone())
            }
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
            let is_double_sided = self.is_double_sided(index, &primitives);
            let mesh = self.mesh(name, index, primitives)?;
            for instance in &instances {
                let transform = lineage.transform * *instance;
                let mesh =
                    if is_double_sided { self.with_backs(&mesh, transform) } else { mesh.clone() };
                self.add(name, &mesh, Lineage { transform, part, ..lineage }, false)?;
            }
        }
        Ok(())
    }

    fn is_double_sided(&self, mesh: usize, primitives: &[usize]) -> bool {
        let material =
            |&place: &usize| self.document.material(&self.document.meshes[mesh].primitives[place]);
        primitives
            .iter()
            .map(material)
            .all(|material| material.is_some_and(|material| material.double_sided))
    }

    /// Up is rounded to one of 26 directions, so that instances share their meshes.
    fn with_backs(&mut self, mesh: &Arc<Mesh>, transform: DMat4) -> Arc<Mesh> {
        let turn = DMat3::from_mat4(transform).try_inverse().unwrap_or(DMat3::IDENTITY);
        let up =
            (turn * if self.up == Up::Z { DVec3::Z } else { DVec3::Y }).normalize_or_zero().round();
        let key = (Arc::as_ptr(mesh), Some(up.to_array().map(|part| part as i8)));
        let make = || {
            sheets::with_backs(mesh, up.normalize_or_zero()).map_or_else(|| mesh.clone(), Arc::new)
        };
        self.variants.entry(key).or_insert_with(make).clone()
    }

    fn check_room(&self, triangles: usize, objects: usize) -> Result<(), String> {
        if self.triangle_count.saturating_add(triangles) > Scene::MAX_TRIANGLES
            || self.pieces.len().saturating_add(objects) > MAX_OBJECTS
        {
            return Err(format!(
                "the level has over {} triangles or {MAX_OBJECTS} objects; export its collision meshes alone",
                Scene::MAX_TRIANGLES
            ));
        }
        Ok(())
    }

    fn add(
        &mut self,
        name: &str,
        mesh: &Arc<Mesh>,
        lineage: Lineage,
        is_shape: bool,
    ) -> Result<(), String> {
        self.triangle_count += mesh.triangles().len().max(1);
        self.check_room(0, 1)?;
        // A scale of zero is the format's way to hide a node.
        if DMat3::from_mat4(lineage.transform) == DMat3::ZERO {
            return Ok(());
        }
        if let Some(mut object) = self.casting.object(name, mesh.clone(), lineage.part) {
            object.transform = lineage.transform.to_cols_array_2d();
            let Lineage { part, node, body, host, .. } = lineage;
            self.pieces.push(Piece { is_shape, node, body, host, ..Piece::alone(object, part) });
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
        for primitive in key.1.iter().map(|&place| &self.document.meshes[index].primitives[place]) {
            defilade_core::Cancel::check_here();
            self.data.append(primitive, &mut vertices, &mut triangles)?;
        }
        if self.is_double_sided(index, &key.1) && inside_out::add_backs(&vertices, &mut triangles) {
            self.inside_out.insert(name.to_owned());
        }
        let mesh = Mesh::new(&vertices, &triangles).map_err(|error| error.to_string())?;
        Ok(self.meshes.entry(key).or_insert(mesh.into()).clone())
    }

    /// `None`, with a warning, for a shape that is not known.
    fn collider(&mut self, name: &str, collider: Collider) -> Result<Option<Arc<Mesh>>, String> {
        match collider {
            Collider::Mesh { index, is_hull } => {
                let count = entry(&self.document.meshes, index, "mesh")?.primitives.len();
                let mesh = self.mesh(name, index, (0..count).collect())?;
                if !is_hull {
                    return Ok(Some(mesh));
                }
                let hull = self.variants.entry((Arc::as_ptr(&mesh), None));
                Ok(Some(hull.or_insert_with(|| colliders::hull(&mesh)).clone()))
            }
            Collider::Simple { kind, sizes, is_khronos } => {
                let mesh = shapes::mesh(kind, sizes, is_khronos)
                    .transpose()
                    .map_err(|error| error.to_string())?;
                if mesh.is_none() {
                    self.omissions.add(name, "a collider is left out, since its shape is endless or not known; make it a box or a trimesh");
                }
                Ok(mesh.map(Arc::new))
            }
        }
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
        let mut objects = colliders::resolve(self.pieces, self.up, warnings);
        objects.extend(links);
        objects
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
