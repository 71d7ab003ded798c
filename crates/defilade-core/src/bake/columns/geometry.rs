//! A scene's triangles on the grid: vertices in fixed point, and triangles listed by band of rows.

use super::{
    face::{Face, Vertex},
    strip,
};
use crate::{
    Error, Result,
    bake::{
        Object, Role, Scene,
        extent::{Extent, Lattice, PARTS, Span},
        rules::{HAIR, Rules},
        wall_feet::Corner,
    },
    grid::{Cell, Rect},
    parallel,
};
use std::ops::Range;

pub(in crate::bake) const BAND_ROWS: usize = 16;

/// How many cells from the grid a triangle that touches it may reach, for products to stay exact.
const MAX_REACH: f64 = 1e6;

#[derive(Clone, Debug, Default)]
struct Placed {
    /// None if the object is off the grid.
    vertices: Vec<Vertex>,
    flags: u8,
    is_mirrored: bool,
    rect: Option<Rect>,
    /// For each triangle. Empty if it is walk-on or closed.
    rims: Vec<f32>,
}

#[derive(Clone, Debug)]
pub(in crate::bake) struct Geometry {
    pub lattice: Lattice,
    pub extent: Extent,
    objects: Vec<Placed>,
    /// An object and one of its triangles.
    bands: Vec<Vec<[u32; 2]>>,
}

impl Geometry {
    pub(in crate::bake) fn new(
        scene: &Scene,
        spans: &[Span],
        lattice: Lattice,
        extent: Extent,
    ) -> Result<Self> {
        let bands = vec![Vec::new(); extent.size.height().div_ceil(BAND_ROWS)];
        let mut geometry = Self { lattice, extent, objects: Vec::new(), bands };
        let placed = parallel::map(spans.len(), |number| {
            geometry.place(&scene.objects[number], spans[number])
        });
        geometry.objects = placed.into_iter().collect::<Result<_>>()?;
        scene.objects.iter().enumerate().for_each(|(number, object)| geometry.list(number, object));
        Ok(geometry)
    }

    /// Follows a change to one object. Returns the cells that it was over, and those that it is.
    pub(in crate::bake) fn replace(
        &mut self,
        number: usize,
        object: &Object,
        span: Span,
    ) -> Result<[Option<Rect>; 2]> {
        let new = self.place(object, span)?;
        let old = std::mem::replace(&mut self.objects[number], new).rect;
        if let Some(rows) = old.map(Rect::rows) {
            for band in &mut self.bands[rows.start / BAND_ROWS..rows.end.div_ceil(BAND_ROWS)] {
                band.retain(|&[object, _]| object as usize != number);
            }
        }
        self.list(number, object);
        Ok([old, self.objects[number].rect])
    }

    fn place(&self, object: &Object, span: Span) -> Result<Placed> {
        let Extent { size, first, .. } = self.extent;
        let [low, high] = span.map(|corner| [0, 1].map(|axis| corner[axis] - first[axis]));
        let sides = [size.width() as f64, size.height() as f64];
        if object.is_ignored()
            || (0..2).any(|axis| high[axis] < -1.0 || low[axis] > sides[axis] + 1.0)
        {
            return Ok(Placed::default());
        }
        if (0..2).any(|axis| low[axis] < -MAX_REACH || high[axis] > MAX_REACH) {
            return Err(Error::Bake(format!(
                "{:?} reaches over a million cells from the grid; delete its stray vertex, or split it",
                object.name
            )));
        }
        let vertices = Vec::from_iter(object.points().map(|point| {
            let (at, height) = self.lattice.place(point);
            let parts = f64::from(PARTS);
            let [x, z] = [0, 1]
                .map(|axis| ((at[axis] * parts).round_ties_even() - first[axis] * parts) as i32);
            // Adding 0 turns -0 into 0.
            Vertex { x, z, height: height as f32 + 0.0 }
        }));
        let is_flat =
            || vertices.iter().all(|vertex| (vertex.height - vertices[0].height).abs() < HAIR);
        let role = match object.role {
            Role::WalkOn => 0,
            Role::WalkThrough => strip::WALK_THROUGH,
            Role::Obstacle if is_flat() => strip::OBSTACLE | strip::DECAL,
            Role::Obstacle => strip::OBSTACLE,
        };
        // A wall on a cell's border counts in the cell behind it, so the rectangle has a margin.
        let [a, b] = [(low, -1.0), (high, 1.0)].map(|(corner, margin)| {
            Cell::from(
                [0, 1].map(|axis| (corner[axis] + margin).clamp(0.0, sides[axis] - 1.0) as i32),
            )
        });
        let flags = role | if object.blocks_sight { strip::BLOCKS_SIGHT } else { 0 };
        let rims = match object.role {
            Role::WalkOn => Vec::new(),
            _ => object.mesh.borders().rims(&object.mesh, |at| vertices[at as usize].height),
        };
        Ok(Placed {
            rims,
            vertices,
            flags,
            is_mirrored: object.is_mirrored(),
            rect: Some(Rect::between(a, b)),
        })
    }

    fn list(&mut self, number: usize, object: &Object) {
        let Placed { vertices, rect: Some(_), .. } = &self.objects[number] else { return };
        let last = self.bands.len() as i32 - 1;
        let band = |z: i32| z.div_euclid(PARTS * BAND_ROWS as i32);
        for (triangle, corners) in (0..).zip(object.mesh.triangles()) {
            let [a, b, c] = corners.map(|index| vertices[index as usize].z);
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            let on_border = i32::from(low == high);
            for band in band(low - on_border).max(0)..band(high - 1 + on_border).min(last) + 1 {
                self.bands[band as usize].push([number as u32, triangle]);
            }
        }
    }

    /// See [`Faces::rim`](super::Faces::rim). An open walk-on surface is no solid, since it may be the
    /// hill over a cave.
    #[inline(always)]
    pub(super) fn rim(&self, scene: &Scene, object: usize, triangle: u32) -> f32 {
        match scene.objects[object].mesh.borders().is_open[triangle as usize] {
            true => *self.objects[object].rims.get(triangle as usize).unwrap_or(&f32::INFINITY),
            false => f32::NEG_INFINITY,
        }
    }

    /// Calls `visit` with each triangle of a band that can be in the way of a body, and its role.
    pub(in crate::bake) fn each_triangle(
        &self,
        scene: &Scene,
        band: usize,
        mut visit: impl FnMut([Corner; 3], Role),
    ) {
        for &[number, triangle] in &self.bands[band] {
            let object = &scene.objects[number as usize];
            if object.role != Role::WalkThrough {
                let corners = object.mesh.triangles()[triangle as usize].map(|index| {
                    let Vertex { x, z, height } =
                        self.objects[number as usize].vertices[index as usize];
                    [x as f32 / PARTS as f32, z as f32 / PARTS as f32, height]
                });
                visit(corners, object.role);
            }
        }
    }

    /// The faces over some columns in the band of a row.
    #[inline(always)]
    pub(super) fn faces(
        &self,
        scene: &Scene,
        y: usize,
        columns: &Range<i32>,
        rules: &Rules,
        faces: &mut Vec<Face>,
    ) {
        faces.clear();
        let (left, right) = (columns.start * PARTS, columns.end * PARTS);
        for &[object, triangle] in &self.bands[y / BAND_ROWS] {
            let placed = &self.objects[object as usize];
            let indexes = scene.objects[object as usize].mesh.triangles()[triangle as usize];
            let [a, b, c] = indexes.map(|index| placed.vertices[index as usize]);
            if a.x.max(b.x).max(c.x) >= left && a.x.min(b.x).min(c.x) <= right {
                let corners = if placed.is_mirrored { [a, c, b] } else { [a, b, c] };
                faces.push(Face::new(corners, placed.flags, [object, triangle], rules));
            }
        }
    }
}
