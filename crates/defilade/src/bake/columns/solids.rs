//! Whether a height is inside a closed solid.
//!
//! A ray from above, and one from below, counts the solids that it enters and leaves. A shell that
//! faces inwards is no solid.

use super::{
    Faces,
    strip::{BLOCKS_SIGHT, FACES_UP, Pile, Strip},
};
use crate::bake::{
    Role,
    lanes::{bits, load, raise, splat},
    rules::HAIR,
};
use fearless_simd::{f32x8, prelude::*};

/// The top of the solid that is round each lane.
pub(super) struct Lid<S: Simd> {
    pub lanes: u8,
    pub centre: f32x8<S>,
    /// Its highest point in the cell, if it blocks sight.
    pub top: f32x8<S>,
}

/// The strips of one role's closed surfaces: those that face down, and those that face up.
#[derive(Default)]
pub(super) struct Solids([Vec<Strip>; 2]);

impl Solids {
    #[inline(always)]
    pub(super) fn gather<S: Simd>(&mut self, simd: S, pile: &Pile, role: Role, faces: Faces) {
        self.0.iter_mut().for_each(Vec::clear);
        for strip in pile.iter().flatten() {
            let centre = load(simd, &strip.centre);
            if strip.role() == role && centre.simd_eq(centre).any_true() && faces.is_closed(strip) {
                self.0[usize::from(strip.has(FACES_UP))].push(*strip);
            }
        }
    }

    /// Of two faces back to back, a ray meets the front of one first.
    #[inline(always)]
    pub(super) fn lid_over<S: Simd>(&self, simd: S, height: f32x8<S>) -> Lid<S> {
        let [downs, ups] = &self.0;
        let (zero, one) = (splat(simd, 0.0), splat(simd, 1.0));
        let mut entered = 0;
        for bottom in downs {
            let (bottom, mut depth) = (load(simd, &bottom.centre), zero);
            for down in downs {
                let down = load(simd, &down.centre);
                depth += (down.simd_ge(bottom) & down.simd_le(height)).select(one, zero);
            }
            for up in ups {
                let up = load(simd, &up.centre);
                depth -= ((up + HAIR).simd_gt(bottom) & up.simd_le(height)).select(one, zero);
            }
            entered |= bits(depth.simd_gt(zero));
        }
        let none = splat(simd, f32::NEG_INFINITY);
        let (mut deepest, mut centre, mut top) = (zero, none, none);
        for strip in if entered == 0 { &[] } else { &ups[..] } {
            let ([_, high, lid], mut depth) = (strip.load(simd), zero);
            for up in ups {
                let up = load(simd, &up.centre);
                depth += (up.simd_le(lid) & up.simd_gt(height)).select(one, zero);
            }
            for down in downs {
                let down = load(simd, &down.centre);
                depth -= (down.simd_lt(lid + HAIR) & down.simd_gt(height)).select(one, zero);
            }
            // The outermost lid has the most solids under it, and is the lowest that has so many.
            let is_outer = depth.simd_gt(deepest) | (depth.simd_eq(deepest) & lid.simd_lt(centre));
            (deepest, centre) = (is_outer.select(depth, deepest), is_outer.select(lid, centre));
            top = is_outer.select(none, top);
            if strip.has(BLOCKS_SIGHT) {
                raise(&mut top, lid.simd_eq(centre), high);
            }
        }
        Lid { lanes: entered & bits(deepest.simd_gt(zero)), centre, top }
    }
}
