//! Eight triangles side by side, and the test of a line against them.
//!
//! The test is Möller and Trumbore's. It runs in floats with a bound on their error, and where that leaves the
//! answer open, again in integers. So it is exact: symmetric, watertight, and the same on every platform.

use super::{
    Spot,
    tree::{Lanes, WIDTH},
};
use fearless_simd::{f32x8, mask32x8, prelude::*};

/// No value of the test is off by a third of this share of the product of its factors' bounds.
pub(super) const ERROR: f32 = 1e-5;

pub(super) type Vector<S> = [f32x8<S>; 3];

#[derive(Clone, Debug, Default)]
#[repr(align(32))]
pub(super) struct Leaf {
    /// For each corner, its three coordinates.
    corners: [[Lanes; 3]; 3],
    /// The greatest coordinate of the two edges from the first corner.
    pub sizes: Lanes,
    pub objects: [u32; WIDTH],
    /// A bit for each lane that has a triangle.
    pub lanes: u8,
}

impl Leaf {
    pub fn push(&mut self, triangle @ [a, b, c]: [Spot; 3], object: u32) {
        let lane = self.lanes.trailing_ones() as usize;
        for (corner, point) in self.corners.iter_mut().zip(triangle) {
            (0..3).for_each(|axis| corner[axis][lane] = point[axis]);
        }
        self.sizes[lane] = (0..3)
            .map(|axis| (b[axis] - a[axis]).abs().max((c[axis] - a[axis]).abs()))
            .fold(0.0, f32::max);
        self.objects[lane] = object;
        self.lanes |= 1 << lane;
    }

    pub fn triangle(&self, lane: usize) -> [Spot; 3] {
        self.corners.each_ref().map(|corner| corner.each_ref().map(|lanes| lanes[lane]))
    }

    /// The two edges from the first corner, and the way from that to a point.
    #[inline(always)]
    pub fn seen_from<S: Simd>(&self, simd: S, point: &Vector<S>) -> [Vector<S>; 3] {
        let [a, b, c] = &self.corners;
        let a = load(simd, a);
        [minus(&load(simd, b), &a), minus(&load(simd, c), &a), minus(point, &a)]
    }

    /// The lanes that a line surely meets between its ends, and those that it may.
    #[inline(always)]
    pub fn meets<S: Simd>(
        &self,
        simd: S,
        from: &Vector<S>,
        way: &Vector<S>,
        length: f32,
    ) -> [u8; 2] {
        let [first, second, offset] = self.seen_from(simd, from);
        let p = cross(way, &second);
        let q = cross(&offset, &first);
        let volume = dot(&first, &p);
        let sign = f32x8::splat(simd, 1.0).copysign(volume);
        let volume = volume.abs();
        let u = dot(&offset, &p) * sign;
        let v = dot(way, &q) * sign;
        let t = dot(&second, &q) * sign;
        let least = u.min(v).min(t).min(volume - u - v).min(volume - t);
        let error = self.error(simd, &offset, length);
        [bits(least.simd_gt(error)) & self.lanes, bits(least.simd_ge(-error)) & self.lanes]
    }

    /// For lines with no coordinate longer than `length`.
    #[inline(always)]
    pub fn error<S: Simd>(&self, simd: S, [x, y, z]: &Vector<S>, length: f32) -> f32x8<S> {
        let sizes = f32x8::load_array_ref(simd, &self.sizes);
        (x.abs().max(y.abs()).max(z.abs()) + sizes) * sizes * (sizes + length) * ERROR
    }
}

/// How far along a line it meets a triangle, as a fraction above 0 and at most 1. An edge counts, and a line in the
/// triangle's plane does not.
#[cold]
pub(super) fn exact_share(triangle: [Spot; 3], [from, to]: [Spot; 2]) -> Option<[i128; 2]> {
    let [first, second, offset] = exact_edges(triangle, from);
    let way = exact_minus(to, from);
    let p = exact_cross(way, second);
    let q = exact_cross(offset, first);
    let volume = exact_dot(first, p);
    let [u, v, t] = [exact_dot(offset, p), exact_dot(way, q), exact_dot(second, q)]
        .map(|part| part * volume.signum());
    let volume = volume.abs();
    (u >= 0 && v >= 0 && u + v <= volume && t > 0 && t <= volume).then_some([t, volume])
}

/// Whether a triangle is strictly between the ends of a line.
pub(super) fn exactly_blocks(triangle: [Spot; 3], line: [Spot; 2]) -> bool {
    exact_share(triangle, line).is_some_and(|[part, whole]| part < whole)
}

/// Which side of a triangle's plane a point is on: 1, -1, or 0 in it.
#[cold]
pub(super) fn exact_side(triangle: [Spot; 3], point: Spot) -> f32 {
    let [first, second, offset] = exact_edges(triangle, point);
    exact_dot(second, exact_cross(offset, first)).signum() as f32
}

type Exact = [i128; 3];

fn exact_edges([a, b, c]: [Spot; 3], point: Spot) -> [Exact; 3] {
    [b, c, point].map(|other| exact_minus(other, a))
}

fn exact_minus(a: Spot, b: Spot) -> Exact {
    [0, 1, 2].map(|axis| (a[axis] as i64 - b[axis] as i64).into())
}

fn exact_cross(a: Exact, b: Exact) -> Exact {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

fn exact_dot(a: Exact, b: Exact) -> i128 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
fn load<S: Simd>(simd: S, [x, y, z]: &[Lanes; 3]) -> Vector<S> {
    [f32x8::load_array_ref(simd, x), f32x8::load_array_ref(simd, y), f32x8::load_array_ref(simd, z)]
}

#[inline(always)]
pub(super) fn splat<S: Simd>(simd: S, [x, y, z]: Spot) -> Vector<S> {
    [f32x8::splat(simd, x), f32x8::splat(simd, y), f32x8::splat(simd, z)]
}

#[inline(always)]
pub(super) fn bits<S: Simd>(mask: mask32x8<S>) -> u8 {
    mask.to_bitmask() as u8
}

#[inline(always)]
pub(super) fn minus<S: Simd>(a: &Vector<S>, b: &Vector<S>) -> Vector<S> {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline(always)]
pub(super) fn cross<S: Simd>(a: &Vector<S>, b: &Vector<S>) -> Vector<S> {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

#[inline(always)]
pub(super) fn dot<S: Simd>(a: &Vector<S>, b: &Vector<S>) -> f32x8<S> {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
