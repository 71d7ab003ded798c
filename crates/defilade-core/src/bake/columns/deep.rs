//! The floors of a deep block, such as one of a tower, in time that is linear in their number.
//!
//! In a shallow block each floor looks at every strip. Here the strips are sorted first, and a window goes down
//! over them, so that a floor sees only those near its own height.

use super::{
    stack::Stack,
    strip::{BACKS, CLIFFS, FACES_UP, PROPS, Pile, Strip, TREADS},
};
use crate::bake::{
    floors::{TIER_SPREAD, Tier},
    lanes::{LANES, Lanes, load},
    rules::HAIR,
};
use fearless_simd::Simd;

#[derive(Default)]
pub(super) struct Deep {
    /// For each lane, from the lowest up: the upward faces, and the others.
    ups: [Vec<f32>; LANES],
    backs: [Vec<f32>; LANES],
    solids: [Vec<Crossing>; LANES],
    /// The walk-on strips that have yet to enter the window, with their tops and kinds; the highest last.
    waiting: Vec<(f32, usize, Strip)>,
    window: Pile,
}

/// Where a ray upwards meets a closed surface.
#[derive(Clone, Copy)]
struct Crossing {
    height: f32,
    leaves: bool,
    /// Whether the space just above it is inside a solid, as seen from below and from above.
    is_inside: bool,
}

impl Deep {
    /// As [`upward_hits`](super::stack::upward_hits), but with the hits of all lanes in one order.
    #[inline(never)]
    pub(super) fn upward_hits(&mut self, pile: &Pile, hits: &mut Vec<Lanes>) {
        sort_centres(&pile[TREADS..=CLIFFS], &mut self.ups);
        hits.clear();
        while let Some(top) = self.ups.iter().filter_map(|ups| ups.last().copied()).reduce(f32::max)
        {
            let take = |ups: &mut Vec<f32>| ups.pop_if(|height| *height >= top - TIER_SPREAD);
            hits.push(self.ups.each_mut().map(|ups| take(ups).unwrap_or(f32::NEG_INFINITY)));
        }
    }

    /// As [`Stack::floors`]. What blocks sight is followed up only as far as the window.
    #[inline(never)]
    pub(super) fn floors<S: Simd>(
        &mut self,
        stack: &mut Stack<S>,
        hits: &[Lanes],
        tiers: &mut Vec<Tier>,
    ) {
        self.sort(stack);
        let Stack { simd, rules, faces, .. } = *stack;
        let mut above = [f32::INFINITY; LANES];
        let (mut found, mut has_hit) = (0, 0);
        for hit in hits {
            let mut ceiling = [f32::INFINITY; LANES];
            let mut lanes = 0;
            for (lane, &height) in hit.iter().enumerate().filter(|(_, height)| height.is_finite()) {
                let backs = &self.backs[lane];
                let back = backs.get(backs.partition_point(|&back| back <= height + rules.step));
                let next_up = std::mem::replace(&mut above[lane], height);
                ceiling[lane] = back.map_or(next_up, |back| back.min(next_up));
                let is_floor = ceiling[lane] >= height + rules.headroom
                    && !self.is_in_solid(lane, height + rules.step);
                lanes |= u8::from(is_floor) << lane;
                has_hit |= 1 << lane;
            }
            if lanes != 0 {
                let top = hit.iter().copied().fold(f32::MIN, f32::max);
                self.move_window([
                    top - TIER_SPREAD - rules.climb - rules.step,
                    top + rules.standing.unwrap_or(rules.headroom) + rules.climb,
                ]);
                let mut near =
                    Stack { simd, pile: &self.window, rules, faces, solids: stack.solids };
                let floor = simd.vectorize(
                    #[inline(always)]
                    || near.floor_on(load(simd, hit), lanes, TREADS),
                );
                tiers.push(Tier { ceiling, ..floor });
                found |= lanes;
            }
        }
        if found != u8::MAX {
            simd.vectorize(
                #[inline(always)]
                || stack.without_upward_floor(!found, has_hit, tiers),
            );
        }
    }

    fn sort<S: Simd>(&mut self, stack: &Stack<S>) {
        let pile = stack.pile;
        sort_centres(&pile[BACKS..=BACKS], &mut self.backs);
        self.waiting.clear();
        self.solids.iter_mut().for_each(Vec::clear);
        for (kind, strips) in pile[..PROPS].iter().enumerate() {
            for strip in strips {
                self.waiting.push((strip.high.into_iter().fold(f32::MIN, f32::max), kind, *strip));
                if stack.faces.rim(strip) == f32::NEG_INFINITY {
                    let leaves = strip.has(FACES_UP);
                    for (solids, height) in
                        self.solids.iter_mut().zip(strip.centre).filter(|(_, at)| !at.is_nan())
                    {
                        // Of two faces back to back, the ray enters the upper solid before it leaves the lower.
                        let height = if leaves { height + HAIR } else { height };
                        solids.push(Crossing { height, leaves, is_inside: false });
                    }
                }
            }
        }
        self.waiting.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.solids.iter_mut().for_each(|crossings| mark_insides(crossings));
        self.window.iter_mut().for_each(Vec::clear);
        self.window[PROPS].extend(&pile[PROPS]);
    }

    fn is_in_solid(&self, lane: usize, height: f32) -> bool {
        let crossings = &self.solids[lane];
        crossings[..crossings.partition_point(|crossing| crossing.height <= height)]
            .last()
            .is_some_and(|last| last.is_inside)
    }

    /// It only ever moves down.
    fn move_window(&mut self, [low, high]: [f32; 2]) {
        while let Some((_, kind, strip)) = self.waiting.pop_if(|(top, ..)| *top >= low) {
            self.window[kind].push(strip);
        }
        for strips in &mut self.window[..PROPS] {
            strips.retain(|strip| strip.low.iter().any(|&bottom| bottom <= high));
        }
    }
}

fn sort_centres(kinds: &[Vec<Strip>], lanes: &mut [Vec<f32>; LANES]) {
    for (lane, heights) in lanes.iter_mut().enumerate() {
        heights.clear();
        heights.extend(
            kinds
                .iter()
                .flatten()
                .map(|strip| strip.centre[lane])
                .filter(|height| !height.is_nan()),
        );
        heights.sort_unstable_by(f32::total_cmp);
        heights.dedup();
    }
}

/// The rule of [`Solids`](super::solids::Solids), for every height at once.
fn mark_insides(crossings: &mut [Crossing]) {
    crossings.sort_unstable_by(|a, b| a.height.total_cmp(&b.height).then(b.leaves.cmp(&a.leaves)));
    let mut depth = 0_u32;
    for crossing in crossings.iter_mut() {
        depth = if crossing.leaves { depth.saturating_sub(1) } else { depth + 1 };
        crossing.is_inside = depth > 0;
    }
    depth = 0;
    for crossing in crossings.iter_mut().rev() {
        crossing.is_inside &= depth > 0;
        depth = if crossing.leaves { depth + 1 } else { depth.saturating_sub(1) };
    }
}
