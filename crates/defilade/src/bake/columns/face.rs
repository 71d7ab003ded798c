//! Cuts a triangle into a strip for each block that it overlaps, one row at a time.
//!
//! Corners are sorted first and each row is worked out afresh, so a strip depends neither on the
//! order of the corners nor on which other rows and columns are cut. Two triangles compute the edge
//! between them alike, so exactly one covers a centre that is on it.

use super::{
    geometry::Vertex,
    strip::{self, Pile, Strip},
};
use crate::bake::{
    Scene,
    extent::PARTS,
    lanes::{self, LANES, load, lower, raise, splat},
    rules::Rules,
};
use fearless_simd::{f32x8, prelude::*};
use std::ops::Range;

/// An overlap of less than this many cells is rounding.
const GRAZE: f64 = 1e-6;

/// The square of the slope, 80°, from which a face is a wall.
const UPRIGHT_SLOPE_SQUARED: f64 = 32.2;

/// In cells, and metres for the height.
#[derive(Clone, Copy, Default)]
struct Corner {
    x: f64,
    z: f64,
    height: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Face {
    pub rows: [i32; 2],
    flags: u8,
    pub object: u32,
    triangle: u32,
    /// From the top of the grid down.
    corners: [Corner; 3],
    /// How x and the height change over one row, from the first corner to the last, from the first to
    /// the middle one, and from that to the last.
    edges: [[f64; 2]; 3],
    /// How the height changes over one column and over one row.
    gradient: [f64; 2],
    heights: [f32; 2],
    /// Seen from above.
    has_area: bool,
}

impl Face {
    #[inline(always)]
    pub(super) fn new(
        mut vertices: [Vertex; 3],
        mut flags: u8,
        [object, triangle]: [u32; 2],
        rules: &Rules,
    ) -> Self {
        let mut winding = 1;
        for (i, j) in [(0, 1), (1, 2), (0, 1)] {
            let key = |vertex: Vertex| (vertex.z, vertex.x, vertex.height);
            if key(vertices[i]) > key(vertices[j]) {
                vertices.swap(i, j);
                winding = -winding;
            }
        }
        let cell = 1.0 / f64::from(PARTS);
        let mut corners = vertices.map(|Vertex { x, z, height }| Corner {
            x: f64::from(x) * cell,
            z: f64::from(z) * cell,
            height: height.into(),
        });
        let [a, b, c] = vertices;
        let area = i64::from(b.z - a.z) * i64::from(c.x - a.x)
            - i64::from(b.x - a.x) * i64::from(c.z - a.z);
        let from_first =
            |to: Corner| [to.x - corners[0].x, to.height - corners[0].height, to.z - corners[0].z];
        let (u, v) = (from_first(corners[1]), from_first(corners[2]));
        let normal = [u[1] * v[2] - u[2] * v[1], u[0] * v[1] - u[1] * v[0]];
        let mut gradient = [0.0; 2];
        if area == 0 {
            // An upright face sinks a little into its solid, which settles one on a cell's border.
            let sink = |lean: f64, is_flat| {
                if is_flat { -(lean * f64::from(winding)).signum() * cell / 2.0 } else { 0.0 }
            };
            let (dx, dz) = (sink(normal[0], a.x == b.x && a.x == c.x), sink(normal[1], a.z == c.z));
            corners
                .iter_mut()
                .for_each(|corner| (corner.x, corner.z) = (corner.x + dx, corner.z + dz));
            flags |= strip::STEEP | strip::UPRIGHT;
        } else {
            let scale = -1.0 / (area as f64 * cell * cell);
            gradient = normal.map(|lean| lean * scale);
            let squared = gradient[0] * gradient[0] + gradient[1] * gradient[1];
            let upright = UPRIGHT_SLOPE_SQUARED * f64::from(rules.cell_size * rules.cell_size);
            flags |= u8::from(area.signum() == i64::from(winding)) * strip::FACES_UP
                | u8::from(squared > f64::from(rules.rise_squared)) * strip::STEEP
                | u8::from(squared > upright) * strip::UPRIGHT;
        }
        let edges = [(0, 2), (0, 1), (1, 2)].map(|(from, to)| {
            let (from, to) = (corners[from], corners[to]);
            let rows = if to.z > from.z { 1.0 / (to.z - from.z) } else { 0.0 };
            [(to.x - from.x) * rows, (to.height - from.height) * rows]
        });
        let rows = [corners[0].z.floor() as i32, corners[2].z.ceil() as i32];
        let heights = [a.height.min(b.height).min(c.height), a.height.max(b.height).max(c.height)];
        Self {
            rows,
            flags,
            object,
            triangle,
            corners,
            edges,
            gradient,
            heights,
            has_area: area != 0,
        }
    }

    pub(super) fn is_closed(&self, scene: &Scene) -> bool {
        scene.objects[self.object as usize].mesh.is_closed_at(self.triangle)
    }

    /// Adds its strips in some columns of a row. The first pile is that of the first column.
    #[inline(always)]
    pub(super) fn cut<S: Simd>(
        &self,
        simd: S,
        y: usize,
        number: u32,
        columns: &Range<i32>,
        piles: &mut [Pile],
    ) {
        let top = y as f64;
        let outline = self.outline(top);
        let (mut left, mut right) = (outline[0].x, outline[0].x);
        for corner in &outline[1..] {
            (left, right) = (min(left, corner.x), max(right, corner.x));
        }
        // Columns count from the face's first, so that rounding does not depend on where the grid is.
        let first = (left + GRAZE).floor();
        let count = max((right - GRAZE).ceil() - first, 1.0);
        let (start, end) =
            ((first as i32).max(columns.start), ((first + count) as i32).min(columns.end));
        if start >= end {
            return;
        }
        let ([from, to], is_crossed) = self.section(top + 0.5);
        let [from, to] = [(from - 0.5).ceil(), (to - 0.5).ceil()];
        let centres = if is_crossed & self.has_area { (to - from) as f32 } else { 0.0 };
        let (origin, [along, across]) = (self.corners[0], self.gradient);
        let from = min(max(from, first), first + count);
        let base =
            origin.height + (top + 0.5 - origin.z) * across + (from + 0.5 - origin.x) * along;
        let spread = ((along.abs() + across.abs()) / 2.0) as f32;
        let [lowest, highest] = self.heights;
        let kind = strip::kind(self.flags);
        for block in start as usize / LANES..(end as usize).div_ceil(LANES) {
            let column =
                load(simd, &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]) + (block * LANES) as f32;
            let is_over = column.simd_ge(start as f32) & column.simd_lt(end as f32);
            let offset = column - from as f32;
            let plane = offset * along as f32 + base as f32;
            let covers = is_over & offset.simd_ge(0.0) & offset.simd_lt(centres);
            let [low, high] = if self.flags & strip::STEEP != 0 {
                heights_in(&outline, [first, count], column - first as f32)
            } else {
                // The plane's range over the whole cell is near enough for a gentle face.
                [
                    (plane - spread).max(lowest).min(highest),
                    (plane + spread).max(lowest).min(highest),
                ]
            };
            piles[block - columns.start as usize / LANES][kind].push(Strip {
                low: is_over.select(low, splat(simd, f32::INFINITY)).to_array(),
                high: is_over.select(high, splat(simd, f32::NEG_INFINITY)).to_array(),
                centre: covers
                    .select(plane.max(lowest).min(highest), splat(simd, f32::NAN))
                    .to_array(),
                flags: self.flags,
                face: number,
            });
        }
    }

    /// The lanes of a block where it covers the middle of the cell's left, top, right and bottom side.
    #[inline(always)]
    pub(super) fn sides(&self, y: usize, block: usize) -> [u8; 4] {
        let mut sides = [0; 4];
        for (side, [dx, dz]) in
            sides.iter_mut().zip([[0.0, 0.5], [0.5, 0.0], [1.0, 0.5], [0.5, 1.0]])
        {
            let ([from, to], is_crossed) = self.section(y as f64 + dz);
            let columns = (from - dx).ceil() as i32..(to - dx).floor() as i32 + 1;
            *side = lanes::within(block, columns) & lanes::all_if(is_crossed);
        }
        sides
    }

    /// Where an edge is at `z`.
    #[inline(always)]
    fn on_edge(&self, edge: usize, z: f64) -> Corner {
        let (from, [dx, dh]) = (self.corners[edge / 2], self.edges[edge]);
        Corner { x: from.x + (z - from.z) * dx, z, height: from.height + (z - from.z) * dh }
    }

    /// The left and right ends of the face along a line of equal `z`, and whether the line crosses it.
    #[inline(always)]
    fn section(&self, z: f64) -> ([f64; 2], bool) {
        let [first, middle, last] = &self.corners;
        let (a, b) = (self.on_edge(0, z).x, self.on_edge(1 + usize::from(z >= middle.z), z).x);
        ([min(a, b), max(a, b)], (first.z <= z) & (z < last.z))
    }

    /// The corners of the face's part in one row, in order round it. Some may repeat.
    #[inline(always)]
    fn outline(&self, top: f64) -> [Corner; 5] {
        let ([first, middle, last], bottom) = (self.corners, top + 1.0);
        let long = [
            if first.z >= top { first } else { self.on_edge(0, top) },
            if last.z <= bottom { last } else { self.on_edge(0, bottom) },
        ];
        let upper = if first.z >= top {
            first
        } else {
            self.on_edge(1 + usize::from(middle.z <= top), top)
        };
        let lower = if last.z <= bottom {
            last
        } else {
            self.on_edge(1 + usize::from(middle.z < bottom), bottom)
        };
        let bend = if (top <= middle.z) & (middle.z <= bottom) { middle } else { upper };
        [long[0], upper, bend, lower, long[1]]
    }
}

/// The lowest and highest point of an outline in each column. It overlaps `count` columns from
/// `first`, and `columns` count from there too.
#[inline(always)]
fn heights_in<S: Simd>(
    outline: &[Corner; 5],
    [first, count]: [f64; 2],
    columns: f32x8<S>,
) -> [f32x8<S>; 2] {
    let simd = columns.simd;
    let (mut low, mut high) = (splat(simd, f32::INFINITY), splat(simd, f32::NEG_INFINITY));
    let mut ends = [(0.0, 0.0, columns); 5];
    for (end, corner) in ends.iter_mut().zip(outline) {
        let x = min(max(corner.x - first, 0.0), count) as f32;
        *end = (x, corner.height as f32, splat(simd, x).max(columns).min(columns + 1.0) - x);
    }
    for side in 0..5 {
        // With how far each end of the side must move to be in the column.
        let ((a_x, a, a_move), (b_x, b, b_move)) = (ends[side], ends[(side + 1) % 5]);
        let slope = if (b_x - a_x).abs() < GRAZE as f32 { 0.0 } else { (b - a) / (b_x - a_x) };
        let (a, b) = (a_move * slope + a, b_move * slope + b);
        let is_over = (a_move * b_move).simd_le(0.0);
        lower(&mut low, is_over, a.min(b));
        raise(&mut high, is_over, a.max(b));
    }
    [low, high]
}

// These two are single instructions, unlike the standard ones.

#[inline(always)]
fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[cfg(test)]
mod tests;
