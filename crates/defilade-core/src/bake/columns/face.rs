//! Cuts a triangle into a strip for each block that it overlaps, four rows at a time.
//!
//! Corners are sorted first and each row is worked out afresh, so a strip depends neither on the
//! order of the corners nor on which other rows and columns are cut. Two triangles compute the edge
//! between them alike, so exactly one covers a centre that is on it.

use super::strip::{self, Pile, Strip};
use crate::bake::{
    extent::PARTS,
    lanes::{self, LANES, all_if, load, lower, raise, splat},
    rules::Rules,
};
use fearless_simd::{f32x4, f32x8, f64x4, mask64x4, prelude::*};
use std::ops::Range;

/// How many rows are cut at once.
pub(super) const ROWS: usize = 4;

/// The room that a list of strips starts with, so that it seldom has to move.
const FIRST_STRIPS: usize = 16;

/// An overlap of less than this many cells is rounding.
const GRAZE: f64 = 1e-6;

/// The square of the slope, 80°, from which a face is a wall.
const UPRIGHT_SLOPE_SQUARED: f64 = 32.2;

/// `x` and `z` are in parts of a cell from the grid's corner, and `height` is in metres.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vertex {
    pub x: i32,
    pub z: i32,
    pub height: f32,
}

/// In cells, and metres for the height.
#[derive(Clone, Copy, Default)]
struct Corner {
    x: f64,
    z: f64,
    height: f64,
}

/// A point's x and height in each of the rows.
type Points<S> = [f64x4<S>; 2];

#[derive(Clone, Copy)]
pub(super) struct Face {
    pub rows: [i32; 2],
    flags: u8,
    pub object: u32,
    pub triangle: u32,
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
        unsorted: [Vertex; 3],
        mut flags: u8,
        [object, triangle]: [u32; 2],
        rules: &Rules,
    ) -> Self {
        let [a, b, c] = unsorted.map(|Vertex { x, z, height }| {
            (i128::from(z) << 64) + (i128::from(x) << 32) + i128::from(height.to_bits())
        });
        let [ab, ac, bc] = [a > b, a > c, b > c].map(usize::from);
        let mut vertices = unsorted;
        let winding = 1 - 2 * ((ab + ac + bc) % 2) as i32;
        for (vertex, place) in unsorted.into_iter().zip([ab + ac, 1 - ab + bc, 2 - ac - bc]) {
            vertices[place] = vertex;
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
        let u = from_first(corners[1]);
        let v = from_first(corners[2]);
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
            flags |= strip::FACES_UP & all_if(area.signum() == i64::from(winding));
            flags |= strip::STEEP & all_if(squared > f64::from(rules.rise_squared));
            flags |= strip::UPRIGHT & all_if(squared > upright);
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

    /// Adds its strips in some columns of the rows from `top`. Each row's first pile is that of the
    /// first column.
    #[inline(always)]
    pub(super) fn cut<S: Simd>(
        &self,
        simd: S,
        top: usize,
        number: u32,
        columns: &Range<i32>,
        piles: &mut [Vec<Pile>; ROWS],
    ) {
        let tops = f64x4::load_array(simd, [0.0, 1.0, 2.0, 3.0]) + top as f64;
        let outline = self.outline(tops);
        let (mut left, mut right) = (outline[0][0], outline[0][0]);
        for [x, _] in &outline[1..] {
            (left, right) = (left.min(*x), right.max(*x));
        }
        // Columns count from the face's first, so that rounding does not depend on where the grid is.
        let first = (left + GRAZE).floor();
        let end = (right - GRAZE).ceil().max(first + 1.0);
        let ([from, to], is_crossed) = self.section(tops + 0.5);
        let (from, to) = ((from - 0.5).ceil(), (to - 0.5).ceil());
        let centres = single(is_crossed.select(to - from, f64x4::splat(simd, 0.0)));
        let origin = self.corners[0];
        let [along, across] = self.gradient;
        let from = from.max(first).min(end);
        let base =
            (tops + 0.5 - origin.z) * across + origin.height + (from + 0.5 - origin.x) * along;
        let from = single(from);
        let base = single(base);
        let start = single(first.max(f64::from(columns.start)));
        let stop = single(end.min(f64::from(columns.end)));
        let mut corners = [[[0.0; ROWS]; 3]; 5];
        if self.flags & strip::STEEP != 0 {
            for (corner, [x, height]) in corners.iter_mut().zip(outline) {
                *corner = [single(x.max(first).min(end) - first), single(height), [0.0; ROWS]];
            }
            for side in 0..5 {
                let [dx, rise] = [0, 1].map(|part| {
                    f32x4::load_array(simd, corners[(side + 1) % 5][part])
                        - f32x4::load_array(simd, corners[side][part])
                });
                let is_along_z = dx.abs().simd_lt(GRAZE as f32);
                corners[side][2] = is_along_z.select(f32x4::splat(simd, 0.0), rise / dx).to_array();
            }
        }
        let first = single(first);
        let spread = ((along.abs() + across.abs()) / 2.0) as f32;
        let [lowest, highest] = self.heights;
        let kind = strip::kind(self.flags);
        let rows = (self.rows[0] - top as i32).max(0)..(self.rows[1] - top as i32).min(ROWS as i32);
        for row in rows.map(|row| row as usize % ROWS) {
            let start = start[row];
            let stop = stop[row];
            let blocks = start as u32 as usize / LANES..(stop as u32 as usize).div_ceil(LANES);
            for block in if start < stop { blocks } else { 0..0 } {
                let column = load(simd, &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0])
                    + (block * LANES) as u32 as f32;
                let is_over = column.simd_ge(start) & column.simd_lt(stop);
                let offset = column - from[row];
                let plane = offset * along as f32 + base[row];
                let covers = is_over
                    & offset.simd_ge(0.0)
                    & offset.simd_lt(if self.has_area { centres[row] } else { 0.0 });
                let [low, high] = if self.flags & strip::STEEP != 0 {
                    heights_in(&corners, row, column - first[row])
                } else {
                    // The plane's range over the whole cell is near enough for a gentle face.
                    [
                        (plane - spread).max(lowest).min(highest),
                        (plane + spread).max(lowest).min(highest),
                    ]
                };
                let strips = &mut piles[row][block - columns.start as usize / LANES][kind];
                strips.reserve(if strips.capacity() == 0 { FIRST_STRIPS } else { 0 });
                strips.push(Strip {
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
    }

    /// The lanes of a block where it covers the middle of the cell's left, top, right and bottom side.
    #[inline(always)]
    pub(super) fn sides<S: Simd>(&self, simd: S, y: usize, block: usize) -> [u8; 4] {
        let ([from, to], is_crossed) =
            self.section(f64x4::load_array(simd, [0.5, 0.0, 0.5, 1.0]) + y as f64);
        let dx = f64x4::load_array(simd, [0.0, 0.5, 1.0, 0.5]);
        let from = (from - dx).ceil();
        let to = (to - dx).floor();
        let mut sides = [0; 4];
        for side in 0..4 {
            let lanes = lanes::within(block, from[side] as i32..to[side] as i32 + 1);
            sides[side] = lanes & all_if(is_crossed.test(side));
        }
        sides
    }

    /// From a point outside it to its nearest, in cells, seen from above.
    pub(super) fn way_from(&self, [x, z]: [f64; 2]) -> [f32; 2] {
        let to_edge = |place: usize| {
            let [from, to] = [self.corners[place], self.corners[(place + 1) % 3]];
            let [dx, dz] = [to.x - from.x, to.z - from.z];
            let along =
                (((x - from.x) * dx + (z - from.z) * dz) / (dx * dx + dz * dz)).clamp(0.0, 1.0);
            [(from.x + along * dx - x) as f32, (from.z + along * dz - z) as f32]
        };
        let squared = |[x, z]: &[f32; 2]| x * x + z * z;
        (0..3).map(to_edge).min_by(|a, b| squared(a).total_cmp(&squared(b))).unwrap_or_default()
    }

    #[inline(always)]
    fn corner<S: Simd>(&self, simd: S, number: usize) -> Points<S> {
        let Corner { x, height, .. } = self.corners[number];
        [f64x4::splat(simd, x), f64x4::splat(simd, height)]
    }

    /// Where an edge is at `z`.
    #[inline(always)]
    fn on_edge<S: Simd>(&self, edge: usize, z: f64x4<S>) -> Points<S> {
        let from = self.corners[edge / 2];
        let [dx, dh] = self.edges[edge];
        [(z - from.z) * dx + from.x, (z - from.z) * dh + from.height]
    }

    /// Where the two short edges are at `z`: the lower one if `is_lower`.
    #[inline(always)]
    fn on_bend<S: Simd>(&self, is_lower: mask64x4<S>, z: f64x4<S>) -> Points<S> {
        choose(is_lower, self.on_edge(2, z), self.on_edge(1, z))
    }

    /// The left and right ends of the face along lines of equal `z`, and the lines that cross it.
    #[inline(always)]
    fn section<S: Simd>(&self, z: f64x4<S>) -> ([f64x4<S>; 2], mask64x4<S>) {
        let [first, middle, last] = &self.corners;
        let (a, b) = (self.on_edge(0, z)[0], self.on_bend(z.simd_ge(middle.z), z)[0]);
        ([a.min(b), a.max(b)], z.simd_ge(first.z) & z.simd_lt(last.z))
    }

    /// The corners of the face's part in each row, in order round it. Some may repeat.
    #[inline(always)]
    fn outline<S: Simd>(&self, top: f64x4<S>) -> [Points<S>; 5] {
        let simd = top.simd;
        let bottom = top + 1.0;
        let middle = self.corners[1].z;
        let has_first = top.simd_le(self.corners[0].z);
        let first = self.corner(simd, 0);
        let has_last = bottom.simd_ge(self.corners[2].z);
        let last = self.corner(simd, 2);
        let upper = choose(has_first, first, self.on_bend(top.simd_ge(middle), top));
        [
            choose(has_first, first, self.on_edge(0, top)),
            upper,
            choose(top.simd_le(middle) & bottom.simd_ge(middle), self.corner(simd, 1), upper),
            choose(has_last, last, self.on_bend(bottom.simd_gt(middle), bottom)),
            choose(has_last, last, self.on_edge(0, bottom)),
        ]
    }
}

#[inline(always)]
fn choose<S: Simd>(is_first: mask64x4<S>, a: Points<S>, b: Points<S>) -> Points<S> {
    [is_first.select(a[0], b[0]), is_first.select(a[1], b[1])]
}

#[inline(always)]
fn single<S: Simd>(values: f64x4<S>) -> [f32; ROWS] {
    let [a, b, c, d] = values.to_array();
    [a as f32, b as f32, c as f32, d as f32]
}

/// The lowest and highest point in each column of one row's outline, whose corners are an x, a
/// height and the slope to the next.
#[inline(always)]
fn heights_in<S: Simd>(
    outline: &[[[f32; ROWS]; 3]; 5],
    row: usize,
    columns: f32x8<S>,
) -> [f32x8<S>; 2] {
    let simd = columns.simd;
    let (mut low, mut high) = (splat(simd, f32::INFINITY), splat(simd, f32::NEG_INFINITY));
    // How far each corner must move to be in the column.
    let mut moves = [columns; 5];
    for (shift, [x, ..]) in moves.iter_mut().zip(outline) {
        *shift = columns.max(x[row]).min(columns + 1.0) - x[row];
    }
    for side in 0..5 {
        let a_move = moves[side];
        let b_move = moves[(side + 1) % 5];
        let slope = outline[side][2][row];
        let a = a_move * slope + outline[side][1][row];
        let b = b_move * slope + outline[(side + 1) % 5][1][row];
        let is_over = (a_move * b_move).simd_le(0.0);
        lower(&mut low, is_over, a.min(b));
        raise(&mut high, is_over, a.max(b));
    }
    [low, high]
}

#[cfg(test)]
mod tests;
