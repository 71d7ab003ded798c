//! Up to 64 lines from one eye, traced together.
//!
//! The tree is walked once for the shaft round them all. From one eye, a triangle is four planes: three through
//! its edges, and its own. Most triangles lie outside the shaft or cover it whole, which one test of the shaft's
//! end tells for eight of them. Only the rest are tried on each line.

use super::{
    Spot,
    leaf::{Leaf, Vector, bits, cross, dot, exact_side, exactly_blocks, minus, splat},
    tracer::{SLACK, Seeker, Tracer, reciprocal},
    tree::{Bounds, Lanes, Node, WIDTH},
};
use crate::grid::set_bits;
use fearless_simd::{f32x8, f32x16, prelude::*};

/// Lines are tried so many at a time.
pub(super) const GROUP: usize = 16;

/// The lines to eight rows of eight ends. A set of them has a byte for each row.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(in crate::sight) struct Bundle {
    /// For each two rows, the three coordinates of the way from the eye to each end.
    pub(super) ways: [[[f32; GROUP]; 3]; 64 / GROUP],
    pub(super) eye: Spot,
    /// Round every end that is asked about.
    pub(super) bounds: Bounds,
}

/// The leaves that hid most recently. They are likely to hide the next bundle too.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Recent {
    leaves: [u32; 4],
    count: usize,
}

impl Bundle {
    #[inline(always)]
    pub(super) fn end(&self, line: u32) -> Spot {
        let ways = &self.ways[line as usize / GROUP];
        [0, 1, 2].map(|axis| self.eye[axis] + ways[axis][line as usize % GROUP])
    }
}

impl Tracer {
    /// Those of some lines that one triangle of the recent leaves surely blocks, wherever in a box round it the end is.
    #[inline(always)]
    pub(super) fn thickly_blocked<S: Simd>(
        &self,
        simd: S,
        bundle: &Bundle,
        (lines, half_box): (u64, Spot),
        recent: &Recent,
    ) -> u64 {
        let mut shaft = Shaft::new(simd, bundle, lines, Some(half_box));
        for &number in &recent.leaves[..recent.count] {
            if self.visit(number, &mut shaft) {
                break;
            }
        }
        lines & !shaft.open
    }

    /// Those of some lines that nothing blocks. Adds to `work` about the nanoseconds that it takes.
    #[inline(always)]
    pub(super) fn open_lines<S: Simd>(
        &self,
        simd: S,
        bundle: &Bundle,
        lines: u64,
        recent: &mut Recent,
        work: &mut usize,
    ) -> u64 {
        let mut shaft = Shaft::new(simd, bundle, lines, None);
        let mut is_done = false;
        for &number in &recent.leaves[..recent.count] {
            is_done = is_done || self.visit(number, &mut shaft);
        }
        if !is_done {
            shaft.tried = *recent;
            self.walk(&mut shaft);
        }
        *recent = shaft.hiding;
        *work += shaft.work;
        shaft.open
    }
}

/// Those of a leaf's triangles: for each of the four, its normal and the product that a line must pass.
struct Planes {
    numbers: [[Lanes; 4]; 4],
    errors: Lanes,
}

struct Shaft<'a, S: Simd> {
    simd: S,
    bundle: &'a Bundle,
    eye: Vector<S>,
    /// For each axis, of the greatest way from the eye to an end and of the least.
    inverses: [[f32; 2]; 3],
    /// The box of the ends, from the eye.
    middle: Vector<S>,
    half: Vector<S>,
    length: f32,
    open: u64,
    /// Half the sides of the box round each end, if they have one.
    half_box: Option<Spot>,
    tried: Recent,
    hiding: Recent,
    work: usize,
}

impl<S: Simd> Seeker<S> for Shaft<'_, S> {
    /// The shaft meets a box while its greatest coordinates are past the box's least, and its least short of the greatest.
    #[inline(always)]
    fn enters(&mut self, node: &Node) -> u8 {
        self.work += 8;
        let mut entered = f32x8::splat(self.simd, 0.0);
        let mut left = f32x8::splat(self.simd, 1.0);
        for axis in 0..3 {
            for side in 0..2 {
                let inverse = self.inverses[axis][side];
                let share = (f32x8::load_array_ref(self.simd, &node.sides[axis][side])
                    - self.eye[axis])
                    * inverse;
                if (inverse > 0.0) == (side == 0) {
                    entered = entered.max(share);
                } else {
                    left = left.min(share);
                }
            }
        }
        bits(entered.simd_le(left * SLACK))
            & bits(
                f32x8::load_array_ref(self.simd, &node.sides[0][0])
                    .simd_le(f32x8::load_array_ref(self.simd, &node.sides[0][1])),
            )
    }

    #[inline(always)]
    fn visits(&mut self, number: u32, leaf: &Leaf) -> bool {
        if self.tried.leaves[..self.tried.count].contains(&number) {
            return false;
        }
        let before = self.open;
        self.try_leaf(leaf);
        if self.open != before {
            // The last to hide goes first, since it may have hidden all that was left.
            self.hiding.leaves.rotate_right(1);
            self.hiding.leaves[0] = number;
            self.hiding.count = self.hiding.leaves.len().min(self.hiding.count + 1);
        }
        self.open == 0
    }
}

impl<'a, S: Simd> Shaft<'a, S> {
    #[inline(always)]
    fn new(simd: S, bundle: &'a Bundle, lines: u64, half_box: Option<Spot>) -> Self {
        let eye = bundle.eye;
        let Bounds([low, high]) = bundle.bounds.widened(half_box.unwrap_or_default());
        let most = [high[0] - eye[0], high[1] - eye[1], high[2] - eye[2]];
        let least = [low[0] - eye[0], low[1] - eye[1], low[2] - eye[2]];
        let mut inverses = [[0.0; 2]; 3];
        let mut length = 0.0;
        for axis in 0..3 {
            inverses[axis] = [reciprocal(most[axis]), reciprocal(least[axis])];
            length = if most[axis] > length { most[axis] } else { length };
            length = if -least[axis] > length { -least[axis] } else { length };
        }
        let [most, least] = [splat(simd, most), splat(simd, least)];
        let half = times(&minus(&most, &least), f32x8::splat(simd, 0.5));
        Self {
            simd,
            bundle,
            eye: splat(simd, eye),
            inverses,
            middle: minus(&most, &half),
            half,
            length,
            open: lines,
            half_box,
            tried: Recent::default(),
            hiding: Recent::default(),
            work: 60,
        }
    }

    #[inline(always)]
    fn try_leaf(&mut self, leaf: &Leaf) {
        let simd = self.simd;
        self.work += 25;
        let [first, second, offset] = leaf.seen_from(simd, &self.eye);
        let error = leaf.error(simd, &offset, self.length);
        let q = cross(&offset, &first);
        let height = dot(&second, &q);
        let mut sign = f32x8::splat(simd, 1.0).copysign(height);
        let mut lanes = leaf.lanes;
        let edge_on = bits(height.abs().simd_le(leaf.error(simd, &offset, 0.0))) & lanes;
        if edge_on != 0 {
            let mut signs = sign.to_array();
            for lane in set_bits(edge_on).map(|lane| lane as usize) {
                signs[lane] = exact_side(leaf.triangle(lane), self.bundle.eye);
                lanes &= !(u8::from(signs[lane] == 0.0) << lane);
            }
            sign = f32x8::load_array_ref(simd, &signs);
        }

        // A line meets a triangle if its way has no negative product with the first three, and one over `height` with the last.
        let height = height * sign;
        let u = times(&cross(&second, &offset), sign);
        let v = times(&q, sign);
        let normal = times(&cross(&second, &first), sign);
        let planes = [u, v, minus(&minus(&normal, &u), &v), normal];
        let mut least = f32x8::splat(simd, f32::MAX);
        let mut most = least;
        for (number, plane) in planes.iter().enumerate() {
            let at_middle = if number == 3 {
                dot(plane, &self.middle) - height
            } else {
                dot(plane, &self.middle)
            };
            let spread = dot(&[plane[0].abs(), plane[1].abs(), plane[2].abs()], &self.half);
            least = least.min(at_middle - spread);
            most = most.min(at_middle + spread);
        }
        if bits(least.simd_gt(error + error)) & lanes != 0 {
            self.open = 0;
            return;
        }
        lanes &= bits(most.simd_ge(-error - error));
        if lanes == 0 {
            return;
        }

        let mut stored = Planes { numbers: [[[0.0; WIDTH]; 4]; 4], errors: error.to_array() };
        for (number, (numbers, [x, y, z])) in stored.numbers.iter_mut().zip(planes).enumerate() {
            let mut limit = if number == 3 { height } else { f32x8::splat(simd, 0.0) };
            if let Some(half) = self.half_box {
                limit += error + x.abs() * half[0] + y.abs() * half[1] + z.abs() * half[2];
            }
            *numbers = [x.to_array(), y.to_array(), z.to_array(), limit.to_array()];
        }
        for lane in set_bits(lanes).map(|lane| lane as usize % WIDTH) {
            let [surely, maybe] = self.try_triangle(&stored, lane);
            self.open &= !surely;
            for line in set_bits(if self.half_box.is_none() { maybe & self.open } else { 0 }) {
                let is_blocked =
                    exactly_blocks(leaf.triangle(lane), [self.bundle.eye, self.bundle.end(line)]);
                self.open &= !(u64::from(is_blocked) << line);
            }
            if self.open == 0 {
                return;
            }
        }
    }

    /// The lines that it surely blocks, and those that it may.
    #[inline(always)]
    fn try_triangle(&mut self, planes: &Planes, lane: usize) -> [u64; 2] {
        let simd = self.simd;
        let error = planes.errors[lane];
        let mut blocked = [0; 2];
        for (group, [x, y, z]) in self.bundle.ways.iter().enumerate() {
            if (self.open >> (GROUP * group)) as u16 == 0 {
                continue;
            }
            self.work += 7;
            let [x, y, z] = [
                f32x16::load_array_ref(simd, x),
                f32x16::load_array_ref(simd, y),
                f32x16::load_array_ref(simd, z),
            ];
            let mut least = f32x16::splat(simd, f32::MAX);
            for [a, b, c, limit] in &planes.numbers {
                least = least.min(x * a[lane] + y * b[lane] + z * c[lane] - limit[lane]);
            }
            blocked[0] |= least.simd_gt(error).to_bitmask() << (GROUP * group);
            blocked[1] |= least.simd_ge(-error).to_bitmask() << (GROUP * group);
        }
        blocked
    }
}

#[inline(always)]
fn times<S: Simd>([x, y, z]: &Vector<S>, factor: f32x8<S>) -> Vector<S> {
    [*x * factor, *y * factor, *z * factor]
}
