//! Colliders, and the meshes that they stand in for.
//!
//! Units meet the collider, and sight meets the mesh. No file says outright which mesh a collider is for, so its kin by
//! name or by the tree of nodes are judged by their boxes. In doubt a mesh stays: a floor must not go for a crate on it.
//!
//! A mesh is replaced by:
//!
//! - a shape on its own node, always;
//! - a collider of its name, if that is mostly inside it or they fit;
//! - the shapes of its body, if the body is a prop or they fit;
//! - a shape under it, if the mesh is a prop with the shape mostly inside it, or they fit;
//! - a `-colonly` under it, if the mesh is a prop with that mostly inside it.
//!
//! Colliders *fit* if they fill a quarter of the mesh's box, or one stands in it as a trunk does in a tree. A *prop*
//! is at most a quarter as long as the level. A mesh whose name starts with `CSG` stays, since Godot gives it
//! collision of its own.
//!
//! A collider takes the role of the mesh that it is under or named after. A mesh that is not replaced blocks both
//! movement and sight, and so do the colliders of a file that has nothing else.

use super::{
    hints::{self, Hint},
    roles::Part,
};
use crate::plan::names::list;
use defilade_core::{Cancel, Mesh, Object, Role, Up};
use glam::{DMat4, DVec3, Vec3};
use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

/// A prop is at most this share of the level's length.
const PROP: f64 = 0.25;
/// Colliders that fill this share of a mesh's box stand for it.
const FILLED: f64 = 0.25;
/// A trunk or a post reaches this share of its mesh's height.
const TRUNK: f64 = 0.2;
/// A box grows by this share of its length, so that a plane has a volume.
const PADDING: f64 = 0.005;

/// An object, with its place in the file.
pub(super) struct Piece {
    pub object: Object,
    pub part: Part,
    /// It is a shape of a physics extension.
    pub is_shape: bool,
    /// Numbers of nodes: its own, its physics body, and the nearest with a drawn mesh at or above it.
    pub node: Option<usize>,
    pub body: Option<usize>,
    pub host: Option<usize>,
}

impl Piece {
    pub(super) fn alone(object: Object, part: Part) -> Self {
        Self { object, part, is_shape: false, node: None, body: None, host: None }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Kin {
    Name(String),
    Node(usize),
    Body(usize),
    Host { node: usize, is_shape: bool },
}

#[derive(Clone, Copy)]
struct Extent(DVec3, DVec3);

impl Extent {
    const NOTHING: Self = Self(DVec3::INFINITY, DVec3::NEG_INFINITY);

    fn of(object: &Object) -> Self {
        let transform = DMat4::from_cols_array_2d(&object.transform);
        let points = object
            .mesh
            .vertices()
            .iter()
            .map(|&vertex| transform.transform_point3(Vec3::from(vertex).into()));
        let extent = points.fold(Self::NOTHING, |extent, point| extent.joined(Self(point, point)));
        let padding = PADDING * extent.length();
        Self(extent.0 - padding, extent.1 + padding)
    }

    fn joined(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    fn shared(self, other: Self) -> Self {
        Self(self.0.max(other.0), self.1.min(other.1))
    }

    fn size(self) -> DVec3 {
        (self.1 - self.0).max(DVec3::ZERO)
    }

    fn length(self) -> f64 {
        self.size().max_element()
    }

    fn volume(self) -> f64 {
        self.size().element_product()
    }

    fn holds_most_of(self, other: Self) -> bool {
        self.shared(other).volume() > 0.5 * other.volume()
    }

    /// Whether colliders fill much of it, or one stands in it as a trunk does in a tree.
    fn is_shaped_by(self, colliders: &[Self], up: usize) -> bool {
        let mut filled = 0.0;
        colliders.iter().any(|&collider| {
            let shared = self.shared(collider);
            filled += shared.volume();
            let [height, reach] = [self, shared].map(|extent| extent.size()[up]);
            let is_upright = 3.0 * height >= self.length() && 2.0 * reach >= shared.length();
            filled > FILLED * self.volume()
                || is_upright && reach >= TRUNK * height && self.holds_most_of(collider)
        })
    }
}

pub(super) fn resolve(mut pieces: Vec<Piece>, up: Up, warnings: &mut Vec<String>) -> Vec<Object> {
    let hint = |piece: &Piece| match piece.is_shape {
        true => Some(Hint::Collider { is_hull: false }),
        false => hints::read(&piece.object.name).map(|(hint, _)| hint),
    };
    let hints = Vec::from_iter(pieces.iter().map(hint));
    let is_collider = |hint: &Option<Hint>| matches!(hint, Some(Hint::Collider { .. }));
    // A file of colliders alone has nothing else to block sight.
    let has_drawn_meshes = !hints.iter().all(is_collider);
    let replaced = match hints.iter().any(is_collider) {
        true => replaced(&pieces, &hints, if up == Up::Z { 2 } else { 1 }),
        false => Vec::new(),
    };
    let names = BTreeSet::from_iter(replaced.iter().map(|&place| &pieces[place].object.name));
    if !names.is_empty() {
        warnings.push(format!(
            "units meet the colliders of {}, and not these meshes; --walk-on NAME keeps one",
            list(names)
        ));
    }
    replaced.into_iter().for_each(|place| leave_to_sight(&mut pieces[place].object));

    let mut hulls = HashMap::new();
    let mut objects = Vec::new();
    for (Piece { mut object, part, .. }, hint) in pieces.into_iter().zip(hints) {
        if let Some(Hint::Collider { is_hull: true } | Hint::Solid { is_hull: true }) = hint {
            let mut drawn = object.clone();
            // The entry keeps the mesh, so that no other gets its address.
            let known = hulls
                .entry(Arc::as_ptr(&drawn.mesh))
                .or_insert_with(|| (hull(&drawn.mesh), drawn.mesh.clone()));
            object.mesh = known.0.clone();
            if !is_collider(&hint) {
                leave_to_sight(&mut drawn);
                object.blocks_sight = false;
                objects.push(drawn);
            }
        }
        if is_collider(&hint) && has_drawn_meshes {
            object.blocks_sight &= part.blocks_sight == Some(true);
        }
        objects.push(object);
    }
    objects
}

fn leave_to_sight(object: &mut Object) {
    (object.role, object.has_collider, object.mark) = (Role::WalkThrough, true, None);
}

/// The places of the meshes that colliders stand in for.
fn replaced(pieces: &[Piece], hints: &[Option<Hint>], up: usize) -> Vec<usize> {
    let extents = Vec::from_iter(pieces.iter().map(|piece| Extent::of(&piece.object)));
    let level = extents.iter().copied().fold(Extent::NOTHING, Extent::joined);
    let mut colliders = HashMap::<Kin, Vec<Extent>>::new();
    let mut bodies = HashMap::new();
    for ((piece, hint), &extent) in pieces.iter().zip(hints).zip(&extents) {
        if let Some(body) = piece.body {
            let whole = bodies.entry(body).or_insert(extent);
            *whole = whole.joined(extent);
        }
        if let Some(Hint::Collider { .. }) = hint {
            let host = piece.host.map(|node| Kin::Host { node, is_shape: piece.is_shape });
            let kin = match piece.is_shape {
                true => [piece.node.map(Kin::Node), piece.body.map(Kin::Body), host],
                false => [Some(Kin::Name(hints::stem(&piece.object.name))), host, None],
            };
            kin.into_iter()
                .flatten()
                .for_each(|kin| colliders.entry(kin).or_default().push(extent));
        }
    }

    let is_prop = |extent: Extent| extent.length() <= PROP * level.length();
    let of =
        |kin: Option<Kin>| kin.and_then(|kin| colliders.get(&kin)).map_or(&[][..], Vec::as_slice);
    let is_replaced = |&place: &usize| {
        Cancel::check_here();
        let (Piece { object, part, node, body, .. }, extent) = (&pieces[place], extents[place]);
        // Godot's CSG shapes collide by themselves.
        let is_own_collider =
            matches!(hints[place], Some(Hint::Collider { .. } | Hint::Solid { .. }))
                || object.name.starts_with("CSG");
        if is_own_collider || object.role == Role::WalkThrough || part.role == Some(Role::WalkOn) {
            return false;
        }
        let holds_one =
            |colliders: &[Extent]| colliders.iter().any(|&collider| extent.holds_most_of(collider));
        let named = of(Some(Kin::Name(hints::stem(&object.name))));
        let of_body = of(body.map(Kin::Body));
        let [named_below, shapes_below] =
            [false, true].map(|is_shape| of(node.map(|node| Kin::Host { node, is_shape })));
        !of(node.map(Kin::Node)).is_empty()
            || holds_one(named)
            || !of_body.is_empty() && body.is_some_and(|body| is_prop(bodies[&body]))
            || is_prop(extent) && (holds_one(named_below) || holds_one(shapes_below))
            || [named, of_body, shapes_below]
                .iter()
                .any(|colliders| extent.is_shaped_by(colliders, up))
    };
    (0..pieces.len()).filter(is_replaced).collect()
}

/// A mesh that is flat, or has no hull for another reason, stays as it is.
pub(super) fn hull(mesh: &Arc<Mesh>) -> Arc<Mesh> {
    let points = Vec::from_iter(mesh.vertices().iter().map(|&vertex| vertex.into()));
    let hull =
        quickhull::ConvexTriangleMesh::try_from_points(&points, None).ok().and_then(|hull| {
            let vertices = Vec::from_iter(hull.vertices().iter().map(|vertex| vertex.to_array()));
            Mesh::new(&vertices, hull.indices()).ok().filter(|hull| hull.triangles().len() >= 4)
        });
    hull.map_or_else(|| mesh.clone(), Arc::new)
}
