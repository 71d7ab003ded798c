//! Triangles that have been checked.

use super::borders::Borders;
use crate::{Error, Result};
use std::sync::OnceLock;

/// Triangles whose fronts are wound counter-clockwise, in right-handed coordinates.
#[derive(Clone, Debug)]
pub struct Mesh {
    /// Only those that a triangle uses, so that the others do not count towards a level's extent.
    vertices: Vec<[f32; 3]>,
    triangles: Vec<[u32; 3]>,
    degenerate_count: usize,
    /// Most meshes are never asked.
    borders: OnceLock<Borders>,
}

impl Mesh {
    /// Skips triangles with no area. Fails if an index is out of range, or a vertex of a triangle is
    /// not finite.
    pub fn new(vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Result<Self> {
        const UNUSED: u32 = u32::MAX;
        let mut numbers = vec![UNUSED; vertices.len()];
        let mut used = Vec::with_capacity(vertices.len());
        let mut kept = Vec::with_capacity(triangles.len());
        for (number, &triangle) in triangles.iter().enumerate() {
            let corner = |index: u32| match vertices.get(index as usize) {
                Some(vertex) if vertex.iter().all(|value| value.is_finite()) => Ok(*vertex),
                found => Err(bad_corner(number, index, found, vertices.len())),
            };
            if has_area([corner(triangle[0])?, corner(triangle[1])?, corner(triangle[2])?]) {
                kept.push(triangle.map(|index| {
                    let number = &mut numbers[index as usize];
                    if *number == UNUSED {
                        *number = used.len() as u32;
                        used.push(vertices[index as usize]);
                    }
                    *number
                }));
            }
        }
        let degenerate_count = triangles.len() - kept.len();
        Ok(Self { vertices: used, triangles: kept, degenerate_count, borders: OnceLock::new() })
    }

    /// The vertices that its triangles use.
    pub fn vertices(&self) -> &[[f32; 3]] {
        &self.vertices
    }

    /// Its triangles, as places in [`Mesh::vertices`].
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    pub(crate) fn degenerate_count(&self) -> usize {
        self.degenerate_count
    }

    #[inline]
    pub(in crate::bake) fn borders(&self) -> &Borders {
        self.borders.get_or_init(|| Borders::new(self))
    }
}

#[inline]
fn has_area([a, b, c]: [[f32; 3]; 3]) -> bool {
    let from_a = |to: [f32; 3]| [0, 1, 2].map(|i| f64::from(to[i]) - f64::from(a[i]));
    let u = from_a(b);
    let v = from_a(c);
    (u[0] * v[1] != u[1] * v[0]) | (u[1] * v[2] != u[2] * v[1]) | (u[2] * v[0] != u[0] * v[2])
}

#[cold]
fn bad_corner(triangle: usize, index: u32, vertex: Option<&[f32; 3]>, count: usize) -> Error {
    Error::Bake(match vertex {
        Some([x, y, z]) => format!(
            "vertex {index} is {x},{y},{z}, which is not a finite number; repair the mesh and \
             export it again"
        ),
        None => format!(
            "triangle {triangle} has the index {index}, which is out of range for {count} \
             vertices; export the mesh again"
        ),
    })
}
