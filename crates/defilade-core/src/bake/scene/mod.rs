//! A 3D level as its editor has it: objects with roles, over an optional heightmap.

mod borders;
mod mesh;

pub use mesh::Mesh;

use super::{Mark, Up};
use crate::{Error, Result, grid::Layer};
use std::sync::Arc;

/// What a bake starts from. Positions are in the level's own units and axes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// Their order does not change the result.
    pub objects: Vec<Object>,
    /// Ground under the objects. Default none.
    pub heightmap: Option<Heightmap>,
    /// The axis that points up. Default y.
    pub up: Up,
    /// The metres in one of the level's units. Default 1.
    pub scale: f32,
}

impl Scene {
    /// The most triangles that a scene may have, with each instance counted.
    pub const MAX_TRIANGLES: usize = 50_000_000;

    pub(super) fn check_triangle_count(&self) -> Result<()> {
        let count: usize = self.objects.iter().map(|object| object.mesh.triangles().len()).sum();
        if count > Self::MAX_TRIANGLES {
            return Err(Error::Bake(format!(
                "the scene has {count} triangles, over the limit of {}; export its collision \
                 meshes alone",
                Self::MAX_TRIANGLES
            )));
        }
        Ok(())
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self { objects: Vec::new(), heightmap: None, up: Up::Y, scale: 1.0 }
    }
}

/// What an object means for movement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Its gentle faces are floors and its steep ones are walls.
    #[default]
    WalkOn,
    /// It does not affect movement, as with a plant.
    WalkThrough,
    /// It blocks the floor that it stands on, however low it is, and is no floor itself.
    Obstacle,
}

/// A mesh in its place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Object {
    /// For messages.
    pub name: String,
    /// Instances share one.
    pub mesh: Arc<Mesh>,
    /// From the mesh's coordinates to the level's, column by column as in glTF and glam. It may
    /// mirror. The bottom row is not read.
    pub transform: [[f64; 4]; 4],
    /// What it means for movement.
    pub role: Role,
    /// Whether it hides what is behind it.
    pub blocks_sight: bool,
    /// Whether another object stands in for it for movement. It is then no bush, though it is walk-through. Default false.
    pub has_collider: bool,
    /// The area, door or link that it also is. Default none.
    pub mark: Option<Arc<Mark>>,
}

impl Object {
    /// An object that is where its mesh is, and blocks sight unless it is walk-through.
    pub fn new(name: impl Into<String>, mesh: impl Into<Arc<Mesh>>, role: Role) -> Self {
        Self {
            name: name.into(),
            mesh: mesh.into(),
            transform: std::array::from_fn(|i| std::array::from_fn(|j| f64::from(i == j))),
            role,
            blocks_sight: role != Role::WalkThrough,
            has_collider: false,
            mark: None,
        }
    }

    /// The same with a mark. A door or a link becomes walk-through and see-through, since it is no wall.
    #[must_use]
    pub fn with_mark(mut self, mark: impl Into<Arc<Mark>>) -> Self {
        let mark = mark.into();
        if !matches!(*mark, Mark::Area(_)) {
            self.role = Role::WalkThrough;
            self.blocks_sight = false;
        }
        self.mark = Some(mark);
        self
    }

    pub(super) fn is_ignored(&self) -> bool {
        self.role == Role::WalkThrough && !self.blocks_sight
    }

    pub(super) fn is_mirrored(&self) -> bool {
        let [a, b, c, _] = self.transform;
        let minor = |i: usize, j: usize| b[i] * c[j] - b[j] * c[i];
        a[0] * minor(1, 2) + a[1] * minor(2, 0) + a[2] * minor(0, 1) < 0.0
    }

    /// Its vertices in the level's coordinates.
    pub fn points(&self) -> impl ExactSizeIterator<Item = [f64; 3]> + '_ {
        self.mesh.vertices().iter().map(|vertex| self.placed(vertex.map(f64::from)))
    }

    /// A point of its mesh in the level's coordinates.
    #[inline]
    pub fn placed(&self, [x, y, z]: [f64; 3]) -> [f64; 3] {
        let [a, b, c, shift] = &self.transform;
        std::array::from_fn(|i| a[i] * x + b[i] * y + c[i] * z + shift[i])
    }
}

/// Ground as a grid of heights. The samples are its vertices, so 513 of them span 512 spacings, and the ground
/// between them is bilinear.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Heightmap {
    /// Two by two at least. Columns and rows run as the cells' do. A NaN takes out the squares round it.
    pub heights: Arc<Layer>,
    /// From one sample to the next.
    pub spacing: f32,
    /// Where the first sample is, at a height of 0. Default the origin.
    pub corner: [f64; 3],
}

impl Heightmap {
    /// A heightmap with its corner at the origin.
    pub fn new(heights: impl Into<Arc<Layer>>, spacing: f32) -> Self {
        Self { heights: heights.into(), spacing, corner: [0.0; 3] }
    }

    /// The height at a distance from the first sample along the columns and the rows. Beyond the edge the
    /// ground stays level.
    pub fn height_at(&self, offset: [f64; 2]) -> f64 {
        let size = self.heights.size();
        let between = |distance: f64, samples: usize| {
            let at = (distance / f64::from(self.spacing)).clamp(0.0, (samples - 1) as f64);
            ([at as usize, (at as usize + 1).min(samples - 1)], at - (at as usize) as f64)
        };
        let (columns, across) = between(offset[0], size.width());
        let (rows, down) = between(offset[1], size.height());
        let [near, far] = rows.map(|row| {
            let [left, right] = columns.map(|column| f64::from(self.heights.row(row)[column]));
            left + (right - left) * across
        });
        near + (far - near) * down
    }
}
