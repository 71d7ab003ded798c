//! The two ways of baking that give a cell one floor at most: the plain ray, and a boat's.
//!
//! The ray stops at the first walk-on face, and any obstacle on the way blocks the cell. A boat moves on the surface
//! where the water is at least its draft deep, and its height is the headroom that it needs under a bridge.

use super::{
    stack::{Stack, hit_below},
    strip::{
        BACKS, BLOCKS_SIGHT, CLIFFS, DECAL, GROUND, OBSTACLE, PROPS, TREADS, UPRIGHT, WALK_THROUGH,
    },
};
use crate::bake::{
    BlockedBy, Role, Sampling,
    floors::Tier,
    lanes::{all_if, bits, load, mask, raise, splat},
    rules::HAIR,
};
use fearless_simd::prelude::*;

impl<S: Simd> Stack<'_, S> {
    /// For the lanes that are on the grid.
    #[inline(never)]
    pub(super) fn single_floor(&mut self, lanes: u8) -> Tier {
        self.simd.vectorize(
            #[inline(always)]
            || match self.rules.hull {
                Some(hull) => self.afloat(hull, lanes),
                None => self.first_hit(),
            },
        )
    }

    /// What is above the band is passed over, which takes a roof off.
    #[inline(always)]
    fn first_hit(&self) -> Tier {
        let simd = self.simd;
        let slack = self.rules.slack;
        let limit = splat(simd, self.rules.band[1]);
        let up = hit_below(&self.pile[TREADS..=CLIFFS], limit);
        let down = hit_below(&self.pile[BACKS..=BACKS], limit);
        let top = (up + HAIR).simd_ge(down).select(up, down);
        let is_floor = top.simd_gt(f32::NEG_INFINITY);
        let height = is_floor.select(top, splat(simd, f32::NAN));
        let mut tier = Tier {
            height: height.to_array(),
            low: is_floor.select(top - slack, splat(simd, f32::INFINITY)).to_array(),
            high: (top + slack).to_array(),
            steep: self.stairs_from(height, TREADS).1 & self.stairs_from(height, BACKS).1,
            ..Tier::EMPTY
        };
        tier.reasons.set(bits(is_floor), BlockedBy::Nothing);
        let mut blocker = splat(simd, 0.0);
        for strip in &self.pile[PROPS] {
            let centre = load(simd, &strip.centre);
            let margin = if strip.has(DECAL) { -HAIR } else { HAIR };
            let is_above = centre.simd_gt(height + margin) & centre.simd_lt(limit);
            tier.reasons.set(bits(is_above) & all_if(strip.has(OBSTACLE)), BlockedBy::Object);
            raise(&mut blocker, is_above & self.every(strip.has(BLOCKS_SIGHT)), centre - height);
        }
        tier.blocker = blocker.to_array();
        self.flood(&mut tier);
        tier
    }

    /// A boat's floor is the water, or the land that rises out of it.
    #[inline(always)]
    fn afloat(&mut self, [keel, water]: [f32; 2], lanes: u8) -> Tier {
        let simd = self.simd;
        let pile = self.pile;
        let mast = water + self.rules.headroom;
        let level = splat(simd, water);
        let sky = splat(simd, f32::INFINITY);
        let mut shallow = 0;
        let mut walled = 0;
        let mut top = level;
        let mut land = hit_below(&pile[..PROPS], splat(simd, mast));
        // With no bed under it, what is overhead is a hill and not a bridge.
        let hill = hit_below(&pile[TREADS..=CLIFFS], sky);
        land = land.simd_eq(f32::NEG_INFINITY).select(hill, land);
        for strip in pile.iter().flatten() {
            let [low, high, centre] = strip.load(simd);
            if strip.has(GROUND) {
                raise(&mut land, centre.simd_ge(mast), centre);
                continue;
            }
            let counts =
                centre.simd_eq(centre) | self.every(self.rules.sampling == Sampling::WholeCell);
            let is_beside = counts & high.simd_gt(keel) & low.simd_lt(mast);
            let blocked = bits(is_beside) & all_if(!strip.has(WALK_THROUGH));
            *if strip.has(OBSTACLE | UPRIGHT) { &mut walled } else { &mut shallow } |= blocked;
            raise(&mut top, is_beside & self.every(strip.has(BLOCKS_SIGHT)), high);
        }
        let [island, obstacle] =
            [Role::WalkOn, Role::Obstacle].map(|role| self.lid_over(level, role));
        raise(&mut land, mask(simd, island.lanes), island.centre);
        raise(&mut top, mask(simd, obstacle.lanes), obstacle.top);
        let aground = bits(land.simd_gt(keel)) & lanes;
        if aground != 0 {
            let blocker = load(simd, &self.floor_on(land, aground, TREADS).blocker);
            top = mask(simd, aground).select(land + blocker, top);
        }
        let height = land.max(level);
        let is_afloat = mask(simd, lanes & !aground);
        let mut tier = Tier {
            height: mask(simd, lanes).select(height, splat(simd, f32::NAN)).to_array(),
            low: is_afloat.select(level, sky).to_array(),
            high: is_afloat.select(level, -sky).to_array(),
            blocker: (top - height).max(0.0).to_array(),
            ..Tier::EMPTY
        };
        tier.reasons.set(lanes, BlockedBy::Nothing);
        tier.reasons.set(shallow, BlockedBy::Water);
        tier.reasons.set(walled | obstacle.lanes, BlockedBy::Object);
        tier.reasons.set(aground, BlockedBy::Water);
        tier
    }
}
