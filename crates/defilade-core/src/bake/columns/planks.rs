//! Bridges the gap where a cell's centre falls between two planks: treads at one level that cover
//! the middles of opposite sides.

use super::{
    Faces,
    strip::{FACES_UP, NO_FACE, Strip},
};
use crate::bake::lanes::{Lanes, bits, load, mask, raise, splat};
use fearless_simd::prelude::*;

#[derive(Default)]
pub(super) struct Planks {
    /// The place of a tread, the lanes where no hit is level with it, and the sides that it covers.
    loose: Vec<(usize, u8, [u8; 4])>,
}

impl Planks {
    /// Adds a tread across each gap, and says whether there was one. `hits` are the heights of the
    /// upward faces at the centres.
    #[inline(always)]
    pub(super) fn bridge<S: Simd>(
        &mut self,
        simd: S,
        treads: &mut Vec<Strip>,
        hits: &[Lanes],
        step: f32,
        (faces, y, block): (Faces, usize, usize),
    ) -> bool {
        self.loose.clear();
        let count = treads.len();
        let mut once = 0;
        let mut twice = 0;
        for (place, tread) in treads.iter().enumerate() {
            let [low, high, _] = tread.load(simd);
            let mut is_loose = low.simd_le(high);
            for hit in hits {
                let hit = load(simd, hit);
                is_loose &= !(hit.simd_ge(low - step) & hit.simd_le(high + step));
            }
            let lanes = bits(is_loose);
            if lanes != 0 {
                (twice, once) = (twice | once & lanes, once | lanes);
                self.loose.push((place, lanes, [0; 4]));
            }
        }
        if twice == 0 {
            return false;
        }
        let mut covered = [0; 4];
        for (place, lanes, sides) in
            self.loose.iter_mut().filter(|(_, lanes, _)| lanes & twice != 0)
        {
            let all = faces.all[treads[*place].face as usize].sides(simd, y, block);
            for side in 0..4 {
                sides[side] = all[side] & *lanes;
                covered[side] |= sides[side];
            }
        }
        let opposite = |near: [u8; 4], far: [u8; 4]| near[0] & far[2] | near[1] & far[3];
        for &(near, _, near_sides) in
            self.loose.iter().filter(|near| opposite(near.2, covered) != 0)
        {
            let [low, high, _] = treads[near].load(simd);
            let mut centre = splat(simd, f32::NEG_INFINITY);
            for &(far, _, far_sides) in &self.loose {
                let [far_low, far_high, _] = treads[far].load(simd);
                let is_level = low.simd_le(far_high + step) & far_low.simd_le(high + step);
                let is_gap = is_level & mask(simd, opposite(near_sides, far_sides));
                raise(&mut centre, is_gap, (low + high + (far_low + far_high)) * 0.25);
            }
            let is_gap = centre.simd_gt(f32::NEG_INFINITY);
            treads.push(Strip {
                low: is_gap.select(centre, splat(simd, f32::INFINITY)).to_array(),
                high: centre.to_array(),
                centre: is_gap.select(centre, splat(simd, f32::NAN)).to_array(),
                flags: FACES_UP,
                face: NO_FACE,
            });
        }
        treads.len() > count
    }
}
