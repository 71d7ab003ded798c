//! Cuts a triangle into a piece for each cell that it overlaps, one row at a time.
//!
//! Corners are sorted first and each row is worked out afresh, so a piece depends neither on the
//! order of the corners nor on which other rows and columns are cut. Two triangles compute the edge
//! between them alike, so exactly one covers a centre that is on it.

use super::{
    geometry::Vertex,
    piece::{self, NONE, Piece, Pieces},
};
use crate::bake::{Scene, extent::PARTS, rules::Rules};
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
    rows: [i32; 2],
    flags: u16,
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
}

impl Face {
    #[inline]
    pub(super) fn new(
        mut vertices: [Vertex; 3],
        mut flags: u16,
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
            flags |= piece::STEEP | piece::UPRIGHT;
        } else {
            let scale = -1.0 / (area as f64 * cell * cell);
            gradient = normal.map(|lean| lean * scale);
            let squared = gradient[0] * gradient[0] + gradient[1] * gradient[1];
            let upright = UPRIGHT_SLOPE_SQUARED * f64::from(rules.cell_size * rules.cell_size);
            flags |= u16::from(area.signum() == i64::from(winding)) * piece::FACES_UP
                | u16::from(squared > f64::from(rules.rise_squared)) * piece::STEEP
                | u16::from(squared > upright) * piece::UPRIGHT;
        }
        let edges = [(0, 2), (0, 1), (1, 2)].map(|(from, to)| {
            let (from, to) = (corners[from], corners[to]);
            let rows = if to.z > from.z { 1.0 / (to.z - from.z) } else { 0.0 };
            [(to.x - from.x) * rows, (to.height - from.height) * rows]
        });
        let rows = [floor(corners[0].z), ceil(corners[2].z)];
        let heights = [a.height.min(b.height).min(c.height), a.height.max(b.height).max(c.height)];
        Self { rows, flags, object, triangle, corners, edges, gradient, heights }
    }

    #[inline]
    pub(super) fn is_over(&self, y: usize) -> bool {
        (self.rows[0] <= y as i32) & ((y as i32) < self.rows[1])
    }

    pub(super) fn is_closed(&self, scene: &Scene) -> bool {
        scene.objects[self.object as usize].mesh.is_closed_at(self.triangle)
    }

    #[inline]
    pub(super) fn cut(&self, y: usize, number: u32, pieces: &mut Pieces) {
        let top = y as f64;
        let outline = self.outline(top);
        let [left, right] = outline.iter().fold([f64::MAX, f64::MIN], |[left, right], corner| {
            [min(left, corner.x), max(right, corner.x)]
        });
        let first = floor(left + GRAZE);
        let all = first..ceil(right - GRAZE).max(first + 1);
        let columns = all.start.max(pieces.columns.start)..all.end.min(pieces.columns.end);
        if columns.is_empty() {
            return;
        }
        let (origin, [along, across]) = (self.corners[0], self.gradient);
        let base = origin.height + (top + 0.5 - origin.z) * across;
        let plane = |x: i32| (base + (f64::from(x) + 0.5 - origin.x) * along) as f32;
        let [lowest, highest] = self.heights;
        let within = |height: f32| {
            if height < lowest {
                lowest
            } else if height > highest {
                highest
            } else {
                height
            }
        };
        let middle = self.section(top + 0.5);
        let centres = centres_in(middle);
        let centre = |x: i32| if centres.contains(&x) { within(plane(x)) } else { f32::NAN };
        let blank = Piece {
            low: f32::MAX,
            high: f32::MIN,
            centre: f32::NAN,
            flags: self.flags,
            face: number,
            next: NONE,
        };
        if self.flags & piece::STEEP != 0 {
            let new = pieces.add(columns.clone(), |x| Piece { centre: centre(x), ..blank });
            return fit_heights(&outline, all, columns.start, new);
        }
        // The plane's range over the whole cell is near enough for a gentle face, and far cheaper.
        let spread = ((along.abs() + across.abs()) / 2.0) as f32;
        let [tops, bottoms] = [top, top + 1.0].map(|z| centres_in(self.section(z)));
        let borders = ceil(middle[0])..floor(middle[1]) + 1;
        pieces.add(columns, |x| {
            let sides = u16::from(borders.contains(&x)) * piece::LEFT
                | u16::from(borders.contains(&(x + 1))) * piece::RIGHT
                | u16::from(tops.contains(&x)) * piece::TOP
                | u16::from(bottoms.contains(&x)) * piece::BOTTOM;
            let (low, high) = (within(plane(x) - spread), within(plane(x) + spread));
            Piece { low, high, centre: centre(x), flags: self.flags | sides, ..blank }
        });
    }

    /// Where an edge is at `z`.
    #[inline(always)]
    fn on_edge(&self, edge: usize, z: f64) -> Corner {
        let (from, [dx, dh]) = (self.corners[edge / 2], self.edges[edge]);
        Corner { x: from.x + (z - from.z) * dx, z, height: from.height + (z - from.z) * dh }
    }

    /// The left and right ends of the face along a line of equal `z`; the wrong way round if it has
    /// none there.
    #[inline(always)]
    fn section(&self, z: f64) -> [f64; 2] {
        let [first, middle, last] = self.corners;
        let (a, b) = (self.on_edge(0, z).x, self.on_edge(1 + usize::from(z >= middle.z), z).x);
        if (first.z <= z) & (z < last.z) { [min(a, b), max(a, b)] } else { [1.0, -1.0] }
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

/// Gives each piece the range of heights that the outline has in its column. `all` is every column
/// that the outline overlaps, and the pieces start at `first`.
#[inline]
fn fit_heights(outline: &[Corner; 5], all: Range<i32>, first: i32, pieces: &mut [Piece]) {
    let end = first + pieces.len() as i32;
    let mut include = |x: i32, height: f64| {
        if let Some(piece) = pieces.get_mut((x - first) as usize) {
            (piece.low, piece.high) = (piece.low.min(height as f32), piece.high.max(height as f32));
        }
    };
    let columns = outline.map(|corner| floor(corner.x).clamp(all.start, all.end - 1));
    for (from, to) in [(0, 1), (1, 2), (2, 3), (3, 4), (4, 0)] {
        include(columns[from], outline[from].height);
        if columns[from] != columns[to] {
            let (from, to) = if columns[from] < columns[to] { (from, to) } else { (to, from) };
            let (a, b) = (outline[from], outline[to]);
            let slope = (b.height - a.height) / (b.x - a.x);
            for border in (columns[from] + 1).max(first)..columns[to].min(end) + 1 {
                let height = a.height + (f64::from(border) - a.x) * slope;
                include(border - 1, height);
                include(border, height);
            }
        }
    }
}

/// The columns whose centres are from the left end up to, but not at, the right one.
#[inline(always)]
fn centres_in([left, right]: [f64; 2]) -> Range<i32> {
    ceil(left - 0.5)..ceil(right - 0.5)
}

// These four are single instructions or near it on every processor, unlike the standard ones.

#[inline(always)]
fn floor(value: f64) -> i32 {
    let whole = value as i32;
    whole - i32::from(f64::from(whole) > value)
}

#[inline(always)]
fn ceil(value: f64) -> i32 {
    let whole = value as i32;
    whole + i32::from(f64::from(whole) < value)
}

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
