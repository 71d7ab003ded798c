//! The floors among the strips of one block, and what stands on each.
//!
//! Every answer is a minimum, a maximum or a fixed point over the strips, so their order does not
//! matter.
//!
//! A *floor* is a walk-on face that points up and has headroom over a cell's centre, and it gives the cell its
//! height. It is blocked if, anywhere in the cell and below the agent's head, there is an obstacle or a walk-on face
//! higher than a step. The height of what stands on it and blocks sight is recorded. Stairs within a cell are
//! followed, so they work at any cell size.
//!
//! A wall exactly on a border between cells counts in the cell behind it. A cell that holds only the side of a slab,
//! with its centre over nothing, counts as an object.

use super::{
    Faces,
    solids::{Lid, Solids},
    strip::{
        BACKS, BLOCKS_SIGHT, CLIFFS, DECAL, FACES_UP, GROUND, OBSTACLE, PROPS, Pile, STEEP, Strip,
        TREADS, UPRIGHT, WALK_THROUGH,
    },
};
use crate::bake::{
    BlockedBy, Role,
    floors::{MOST_SHALLOW, Tier},
    lanes::{Lanes, all_if, bits, load, lower, mask, raise, splat},
    rules::{HAIR, Rules},
};
use fearless_simd::{f32x8, mask32x8, prelude::*};

pub(super) struct Stack<'a, S: Simd> {
    pub simd: S,
    pub pile: &'a Pile,
    pub rules: &'a Rules,
    pub faces: Faces<'a>,
    pub solids: &'a mut Solids,
}

/// The highest centre of some strips that is below a height, or minus infinity.
#[inline(always)]
pub(super) fn hit_below<S: Simd>(kinds: &[Vec<Strip>], above: f32x8<S>) -> f32x8<S> {
    let mut hit = splat(above.simd, f32::NEG_INFINITY);
    for strips in kinds {
        for strip in strips {
            let centre = load(above.simd, &strip.centre);
            raise(&mut hit, centre.simd_lt(above), centre);
        }
    }
    hit
}

/// The heights at which the centres meet upward walk-on faces, from the top down. Gives up, and returns
/// false, if the block is deep.
#[inline(always)]
pub(super) fn upward_hits<S: Simd>(simd: S, pile: &Pile, hits: &mut Vec<Lanes>) -> bool {
    hits.clear();
    let mut hit = splat(simd, f32::INFINITY);
    loop {
        hit = hit_below(&pile[TREADS..=CLIFFS], hit);
        if hit.simd_eq(f32::NEG_INFINITY).all_true() {
            return true;
        } else if hits.len() == MOST_SHALLOW {
            return false;
        }
        hits.push(hit.to_array());
    }
}

impl<S: Simd> Stack<'_, S> {
    /// Adds the floors that are on these hits.
    #[inline(always)]
    pub(super) fn floors(&mut self, hits: &[Lanes], tiers: &mut Vec<Tier>) {
        let simd = self.simd;
        let Rules { step, headroom, .. } = *self.rules;
        let mut above = splat(simd, f32::INFINITY);
        let mut found = 0;
        for (number, hit) in hits.iter().enumerate() {
            let height = load(simd, hit);
            let mut ceiling = std::mem::replace(&mut above, height);
            let mut has_underside = 0;
            for back in &self.pile[BACKS] {
                // An underside within a step of the floor is its back, or the bottom of a solid.
                let back = load(simd, &back.centre);
                lower(&mut ceiling, back.simd_gt(height + step), back);
                has_underside |= bits(back.simd_le(height + step));
            }
            let mut lanes =
                bits(height.simd_gt(f32::NEG_INFINITY) & ceiling.simd_ge(height + headroom));
            if number > 0 && lanes & has_underside != 0 {
                lanes &= !self.lid_over(height, Role::WalkOn).lanes;
            }
            if lanes != 0 {
                tiers.push(Tier {
                    ceiling: ceiling.to_array(),
                    ..self.floor_on(height, lanes, TREADS)
                });
                found |= lanes;
            }
        }
        if found != u8::MAX {
            let top = load(simd, hits.first().unwrap_or(&Tier::EMPTY.height));
            self.without_upward_floor(!found, bits(top.simd_gt(f32::NEG_INFINITY)), tiers);
        }
    }

    /// A face that points down is a floor if it is alone. Otherwise walls may fill the cell.
    #[inline(always)]
    pub(super) fn without_upward_floor(
        &mut self,
        lanes: u8,
        has_upward_hit: u8,
        tiers: &mut Vec<Tier>,
    ) {
        let simd = self.simd;
        let (mut top, mut bottom) = (splat(simd, f32::NEG_INFINITY), splat(simd, f32::INFINITY));
        let mut foot = bottom;
        let mut crest = top;
        for (kind, strips) in self.pile.iter().enumerate() {
            for strip in strips {
                let [low, high, centre] = strip.load(simd);
                let is_hit = centre.simd_eq(centre);
                if kind == BACKS {
                    raise(&mut top, is_hit, centre);
                    lower(&mut bottom, is_hit, centre);
                }
                let is_wall = is_hit | self.every(strip.has(STEEP));
                lower(&mut foot, is_wall & self.every(!strip.has(WALK_THROUGH)), low);
                raise(&mut crest, is_wall & self.every(strip.has(BLOCKS_SIGHT)), high);
            }
        }
        let alone =
            lanes & !has_upward_hit & bits(bottom.simd_le(top) & bottom.simd_ge(top - HAIR));
        if alone != 0 {
            tiers.push(self.floor_on(top, alone, BACKS));
        }
        let filled = lanes & !alone & bits(foot.simd_lt(f32::INFINITY));
        if filled != 0 {
            let mut tier = Tier::EMPTY;
            tier.height = mask(simd, filled).select(foot, splat(simd, f32::NAN)).to_array();
            tier.blocker = (crest - foot).max(0.0).to_array();
            tier.reasons.set(filled, BlockedBy::Object);
            tiers.push(tier);
        }
    }

    /// The floor at a height in some lanes, whose gentle strips are of this kind.
    #[inline(always)]
    pub(super) fn floor_on(&mut self, height: f32x8<S>, lanes: u8, kind: usize) -> Tier {
        let simd = self.simd;
        let pile = self.pile;
        let height = mask(simd, lanes).select(height, splat(simd, f32::NAN));
        let ([low, high], steep) = self.stairs_from(height, kind);
        let room = Room::new(height, high, self.rules);
        let mut walled = 0;
        let mut banked = 0;
        let mut top = splat(simd, f32::NEG_INFINITY);
        for strips in &pile[..PROPS] {
            for strip in strips {
                let stands = room.has_walk_on(strip);
                let is_bank = strip.flags & (STEEP | UPRIGHT | FACES_UP) == STEEP | FACES_UP;
                banked |= bits(stands) & all_if(is_bank);
                walled |= bits(stands) & all_if(!is_bank);
                let hides = self.every(!is_bank & strip.has(BLOCKS_SIGHT));
                raise(&mut top, stands & hides, load(simd, &strip.high));
            }
        }
        let mut overhead = [0; 2];
        for strip in &pile[PROPS] {
            let [_, high, centre] = strip.load(simd);
            let stands = room.has_prop(strip);
            walled |= bits(stands) & all_if(strip.has(OBSTACLE));
            raise(&mut top, stands & self.every(strip.has(BLOCKS_SIGHT)), high);
            overhead[usize::from(strip.has(OBSTACLE))] |=
                bits(centre.simd_gt(height + self.rules.step));
        }
        for (role, overhead) in [Role::WalkThrough, Role::Obstacle].into_iter().zip(overhead) {
            if overhead != 0 {
                let lid = self.lid_over(height, role);
                walled |= lid.lanes & all_if(role == Role::Obstacle);
                raise(&mut top, mask(simd, lid.lanes), lid.top);
            }
        }
        let mut tier = Tier {
            height: height.to_array(),
            low: low.to_array(),
            high: high.to_array(),
            steep,
            ..Tier::EMPTY
        };
        if let Some(standing) = self.rules.standing {
            tier.cramped = self.lanes_met(&Room { head: height + standing, ..room });
        }
        let is_hidden = top.simd_gt(height);
        if is_hidden.any_true() {
            let top = self.top_of_pile(is_hidden.select(top, splat(simd, f32::NEG_INFINITY)));
            tier.blocker = is_hidden.select(top - height, splat(simd, 0.0)).to_array();
        }
        tier.reasons.set(lanes, BlockedBy::Nothing);
        tier.reasons.set(banked, BlockedBy::Slope);
        tier.reasons.set(walled, BlockedBy::Object);
        self.flood(&mut tier);
        tier
    }

    /// The lanes where anything solid is in a room.
    #[inline(always)]
    fn lanes_met(&self, room: &Room<S>) -> u8 {
        let mut lanes = 0;
        for strips in &self.pile[..PROPS] {
            for strip in strips {
                lanes |= bits(room.has_walk_on(strip));
            }
        }
        for strip in &self.pile[PROPS] {
            lanes |= bits(room.has_prop(strip)) & all_if(strip.has(OBSTACLE));
        }
        lanes
    }

    /// Applies the rules that go by height alone.
    #[inline(always)]
    pub(super) fn flood(&self, tier: &mut Tier) {
        let height = load(self.simd, &tier.height);
        let [low, high] = self.rules.band;
        let deep = bits(height.simd_lt(self.rules.wading_floor));
        tier.reasons.set(deep & !tier.reasons.lanes(BlockedBy::Object), BlockedBy::Water);
        tier.reasons.set(bits(height.simd_lt(low) | height.simd_gt(high)), BlockedBy::Storey);
    }

    /// The range of heights that can be walked to without leaving the cell, and the lanes where the
    /// centre is on no gentle face.
    #[inline(always)]
    pub(super) fn stairs_from(&self, height: f32x8<S>, kind: usize) -> ([f32x8<S>; 2], u8) {
        let simd = self.simd;
        let Rules { step, climb, .. } = *self.rules;
        let is_floor = height.simd_eq(height);
        let mut low = is_floor.select(height, splat(simd, f32::INFINITY));
        let mut high = is_floor.select(height, splat(simd, f32::NEG_INFINITY));
        let lowest = low - climb;
        let highest = high + climb;
        let mut gentle = 0;
        if let Some(ground) = self.pile[CLIFFS].iter().rfind(|cliff| cliff.has(GROUND)) {
            let [from, to, centre] = ground.load(simd);
            lower(&mut low, centre.simd_eq(height), from);
            raise(&mut high, centre.simd_eq(height), to);
        }
        loop {
            let before = (low, high);
            let mut passed_over = self.every(false);
            for tread in &self.pile[kind] {
                if kind == TREADS || !tread.has(STEEP) {
                    let [from, to, centre] = tread.load(simd);
                    gentle |= bits(centre.simd_eq(height));
                    let is_near = from.simd_le(highest) & to.simd_ge(lowest);
                    let joins = is_near & from.simd_le(high + step) & to.simd_ge(low - step);
                    passed_over |= is_near ^ joins;
                    lower(&mut low, joins, from.max(lowest));
                    raise(&mut high, joins, to.min(highest));
                }
            }
            if !(passed_over & (low.simd_lt(before.0) | high.simd_gt(before.1))).any_true() {
                return ([low, high], bits(is_floor) & !gentle);
            }
        }
    }

    /// How high what blocks sight goes on from `top` with no gap.
    #[inline(always)]
    fn top_of_pile(&self, mut top: f32x8<S>) -> f32x8<S> {
        loop {
            let before = top;
            for strips in self.pile {
                for strip in strips {
                    let [low, high, _] = strip.load(self.simd);
                    let touches = low.simd_le(before + HAIR) & self.every(strip.has(BLOCKS_SIGHT));
                    raise(&mut top, touches, high);
                }
            }
            if !top.simd_gt(before).any_true() {
                return top;
            }
        }
    }

    /// The top of the closed solid of this role that someone at this height would be inside.
    #[inline(never)]
    pub(super) fn lid_over(&mut self, height: f32x8<S>, role: Role) -> Lid<S> {
        self.simd.vectorize(
            #[inline(always)]
            || {
                self.solids.gather(height + self.rules.headroom, self.pile, role, self.faces);
                self.solids.lid_over(self.simd, height + self.rules.step)
            },
        )
    }

    #[inline(always)]
    pub(super) fn every(&self, condition: bool) -> mask32x8<S> {
        mask32x8::splat(self.simd, condition)
    }
}

/// The space that the agent takes on a floor.
pub(super) struct Room<S: Simd> {
    height: f32x8<S>,
    /// The top of the floor within the cell, and the most that the agent steps over from it.
    high: f32x8<S>,
    knee: f32x8<S>,
    head: f32x8<S>,
}

impl<S: Simd> Room<S> {
    #[inline(always)]
    pub(super) fn new(height: f32x8<S>, high: f32x8<S>, rules: &Rules) -> Self {
        let step = high + rules.step;
        let climb = height + rules.climb + rules.slack;
        Self {
            height,
            high,
            knee: climb.simd_lt(step).select(climb, step),
            head: height + rules.headroom,
        }
    }

    #[inline(always)]
    pub(super) fn has_walk_on(&self, strip: &Strip) -> mask32x8<S> {
        let [low, high, _] = strip.load(self.height.simd);
        high.simd_gt(self.knee) & low.simd_lt(self.head)
    }

    #[inline(always)]
    pub(super) fn has_prop(&self, strip: &Strip) -> mask32x8<S> {
        let [low, high, centre] = strip.load(self.height.simd);
        let margin = if strip.has(DECAL) { -HAIR } else { HAIR };
        (high.simd_gt(self.high + margin) | centre.simd_gt(self.height + margin))
            & low.simd_lt(self.head)
    }
}
