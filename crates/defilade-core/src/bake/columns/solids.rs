//! Whether a height is inside a closed solid.
//!
//! A ray from above, and one from below, counts the solids that it enters and leaves. A shell that
//! faces inwards is no solid. An obstacle with no bottom is one, if the agent cannot get in under it.

use super::{
    Faces,
    strip::{BLOCKS_SIGHT, FACES_UP, PROPS, Pile, Strip},
};
use crate::bake::{
    Role,
    lanes::{all_if, bits, load, raise, splat},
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

/// The strips of one role's solids: those that face down, and those that face up.
#[derive(Default)]
pub(super) struct Solids {
    facing: [Vec<Strip>; 2],
    /// The lanes where one of them has no bottom.
    bottomless: u8,
}

impl Solids {
    /// For an agent whose head is at this height.
    #[inline(always)]
    pub(super) fn gather<S: Simd>(
        &mut self,
        head: f32x8<S>,
        pile: &Pile,
        role: Role,
        faces: Faces,
    ) {
        self.facing.iter_mut().for_each(Vec::clear);
        self.bottomless = 0;
        for strips in if role == Role::WalkOn { &pile[..PROPS] } else { &pile[PROPS..] } {
            for strip in strips {
                let centre = load(head.simd, &strip.centre);
                if strip.role() == role && centre.simd_eq(centre).any_true() {
                    let rim = faces.rim(strip);
                    let counts = head.simd_gt(rim) & centre.simd_eq(centre);
                    if counts.any_true() {
                        let centre = counts.select(centre, splat(head.simd, f32::NAN)).to_array();
                        self.facing[usize::from(strip.has(FACES_UP))]
                            .push(Strip { centre, ..*strip });
                        self.bottomless |= bits(counts) & all_if(rim > f32::NEG_INFINITY);
                    }
                }
            }
        }
    }

    /// Of two faces back to back, a ray meets the front of one first.
    #[inline(always)]
    pub(super) fn lid_over<S: Simd>(&self, simd: S, height: f32x8<S>) -> Lid<S> {
        let [downs, ups] = &self.facing;
        let zero = splat(simd, 0.0);
        let one = splat(simd, 1.0);
        let mut entered = self.bottomless;
        for bottom in downs {
            let bottom = load(simd, &bottom.centre);
            let mut depth = zero;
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
        let mut deepest = zero;
        let mut centre = none;
        let mut top = none;
        for strip in if entered == 0 { &[] } else { &ups[..] } {
            let [_, high, lid] = strip.load(simd);
            let mut depth = zero;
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
