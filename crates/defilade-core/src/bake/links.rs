//! Judges each floor against its neighbours, and joins the open ones of a row into runs.
//!
//! A grid has no walls between cells, so where two floors side by side are too far apart in height,
//! the upper one is blocked.
//!
//! A floor that is steeper than the agent climbs is blocked too, unless the whole rise is no more than a step. A cell
//! painted walkable joins the nearest floor on each side, however far up or down.

use super::{
    floors::{FloorRow, Shelf, Tier, Window, row_at, tiers_between},
    lanes::{self, LANES, bits, mask, splat},
    rules::{MAX_STRIDE, Rules},
    runs::{Marks, RunRow},
};
use fearless_simd::{dispatch, f32x8, prelude::*};

/// The floors of the whole grid.
#[derive(Clone, Copy)]
pub(super) struct Floors<'a> {
    pub rows: &'a [FloorRow],
    pub rules: &'a Rules,
}

/// A tier, with all those of its cells.
type InWindow<'a, S> = (&'a Shelf<S>, &'a Window<'a, Tier>);

impl Floors<'_> {
    pub(super) fn runs(&self, y: usize) -> RunRow {
        dispatch!(self.rules.instructions, simd => self.runs_with(simd, y))
    }

    /// Pairs of a run of the row above and one of this row that join. A pair may repeat.
    pub(super) fn joints(&self, y: usize, runs: &[RunRow]) -> Vec<[u32; 2]> {
        if y == 0 {
            Vec::new()
        } else {
            dispatch!(self.rules.instructions, simd => self.joints_with(simd, y, runs))
        }
    }

    #[inline(always)]
    fn runs_with<S: Simd>(&self, simd: S, y: usize) -> RunRow {
        let above = row_at(self.rows, y.wrapping_sub(1));
        let row = &self.rows[y];
        let below = row_at(self.rows, y + 1);
        let mut result = RunRow { marks: Vec::with_capacity(row.tiers.len()), ..RunRow::default() };
        // A tier, another, and the lanes where the first joins the second on its left.
        let mut crossings = Vec::new();
        for (block, places) in row.blocks().filter(|(_, places)| !places.is_empty()) {
            let window = row.window(block, 0);
            let before = row.block(block.wrapping_sub(1));
            let sides = [
                row.window(block, -1),
                row.window(block, 1),
                above.window(block, 0),
                below.window(block, 0),
            ];
            for (number, tier) in row.tiers[places.clone()].iter().enumerate() {
                let shelf = window.shelf(simd, number);
                let mut open = tier.open();
                let mut follows = 0;
                if open & tier.steep != 0 {
                    open &= !(tier.steep & self.stays_steep(simd, shelf.height, block, y));
                }
                if open != 0 {
                    let here = (&shelf, &window);
                    let ledges = self.drops(here, sides[0], |other, lanes| {
                        if other == number {
                            follows = lanes;
                        } else if lanes & open != 0 {
                            crossings.push((number, other, lanes));
                        }
                    }) | self.drops(here, sides[1], |_, _| ())
                        | self.drops(here, sides[2], |_, _| ())
                        | self.drops(here, sides[3], |_, _| ());
                    open &= !ledges | tier.forced;
                }
                let left = result.marks[before.clone()].get(number).copied().unwrap_or_default();
                result.mark(open, follows, left, shelf.height);
            }
            for (number, other, lanes) in crossings.drain(..) {
                let marks = result.marks[places.start + number];
                for lane in lanes::each(lanes & marks.open) {
                    let (beside, at) =
                        if lane == 0 { (&before, LANES - 1) } else { (&places, lane - 1) };
                    let left = result.marks[beside.start + other].run_if_open(at);
                    result.forks.extend(left.map(|left| [left, marks.run(lane)]));
                }
            }
            if places.len() > 1 && !self.rules.has_seeders {
                result.note_overlaps(places.start);
            }
        }
        result
    }

    /// The lanes where the agent can step between two floors. Paint joins a floor to the nearest one,
    /// however far that is.
    #[inline(always)]
    fn joins<S: Simd>(&self, a: InWindow<S>, b: InWindow<S>) -> u8 {
        let near = a.0.within_step(b.0, self.rules.step);
        let forced = a.0.forced | b.0.forced;
        if forced & !near == 0 {
            near
        } else {
            near | forced & nearest_each_other((a.0.height, *a.1), (b.0.height, *b.1))
        }
    }

    /// The lanes where a floor has none to join at one side, and looks down on an open one. `joined`
    /// hears of each tier there, and the lanes that join it.
    #[inline(always)]
    fn drops<S: Simd>(
        &self,
        here: InWindow<S>,
        side: Window<Tier>,
        mut joined: impl FnMut(usize, u8),
    ) -> u8 {
        let simd = here.0.height.simd;
        let mut any = 0;
        let mut over_open = 0;
        let mut present = u8::MAX;
        if side.is_deep() {
            for number in side.tiers_between(here.0.reach(self.rules)) {
                let lanes = self.joins(here, (&side.shelf(simd, number), &side));
                joined(number, lanes);
                any |= lanes;
            }
            present = if any == u8::MAX { any } else { side.present() };
        } else {
            for number in 0..side.depth() {
                let lanes = self.joins(here, (&side.shelf(simd, number), &side));
                joined(number, lanes);
                any |= lanes;
            }
        }
        if bits(here.0.height.simd_eq(here.0.height)) & present & !any != 0 {
            for number in (0..side.depth()).rev() {
                let is_lower = bits(side.shelf(simd, number).height.simd_lt(here.0.height));
                over_open ^= (over_open ^ side.bits(number, Tier::open)) & is_lower;
            }
        }
        over_open & !any
    }

    /// The lanes where the ground gains too much over some stride that includes the floor. A kerb or a
    /// riser is steep at a centre, but does not.
    #[inline(never)]
    fn stays_steep<S: Simd>(&self, simd: S, height: f32x8<S>, block: usize, y: usize) -> u8 {
        simd.vectorize(
            #[inline(always)]
            || {
                let stride = self.rules.stride;
                let mut squared = splat(simd, 0.0);
                let mut sound = bits(height.simd_eq(height));
                let height = mask(simd, sound).select(height, squared);
                let mut heights = [[height; MAX_STRIDE + 1]; 2];
                for is_across in [false, true] {
                    for (sign, heights) in [-1, 1].into_iter().zip(&mut heights) {
                        sound = u8::MAX;
                        for away in 1..stride + 1 {
                            let last = heights[away - 1];
                            let by = away as isize * sign;
                            let (next, lanes) = match is_across {
                                true => row_at(self.rows, y.wrapping_add_signed(by))
                                    .window(block, 0)
                                    .nearest(simd, last),
                                false => self.rows[y].window(block, by).nearest(simd, last),
                            };
                            sound &= lanes;
                            heights[away] = mask(simd, sound).select(next, last);
                        }
                    }
                    let mut rise = splat(simd, 0.0);
                    for back in 0..stride + 1 {
                        rise = rise.max((heights[0][back] - heights[1][stride - back]).abs());
                    }
                    squared += rise * rise;
                }
                bits(squared.simd_gt(self.rules.rise_squared * (stride * stride) as f32))
            },
        )
    }

    #[inline(always)]
    fn joints_with<S: Simd>(&self, simd: S, y: usize, runs: &[RunRow]) -> Vec<[u32; 2]> {
        let mut joints = Vec::new();
        let above = &self.rows[y - 1];
        let row = &self.rows[y];
        // One for each parity of tier, so that a roof does not make the floor's pair repeat.
        let mut latest = [[u32::MAX; 2]; 2];
        for (block, places) in row.blocks() {
            for (b, lower) in runs[y].marks[places].iter().enumerate() {
                let uppers = &runs[y - 1].marks[above.block(block)];
                let reach = || row.window(block, 0).shelf(simd, b).reach(self.rules);
                let [near, loose] = tiers_between(&above.tiers[above.block(block)], reach);
                for (a, upper) in near.chain(loose).map(|a| (a, &uppers[a])) {
                    let both = upper.open & lower.open;
                    let latest = &mut latest[b % 2];
                    let starts = upper.starts | lower.starts;
                    if both == 0 || (starts == 0 && *latest == [upper.carried, lower.carried]) {
                        continue;
                    }
                    let there = above.window(block, 0);
                    let here = row.window(block, 0);
                    let joined = both
                        & self
                            .joins((&there.shelf(simd, a), &there), (&here.shelf(simd, b), &here));
                    for lane in lanes::each(joined & (starts | !(joined << 1))) {
                        let pair = [upper, lower].map(|marks| Marks::run(*marks, lane));
                        if std::mem::replace(latest, pair) != pair {
                            joints.push(pair);
                        }
                    }
                }
            }
        }
        joints
    }
}

/// The lanes where each of two floors is the nearest in its cell to the other.
#[inline(never)]
fn nearest_each_other<S: Simd>(
    (a, at_a): (f32x8<S>, Window<Tier>),
    (b, at_b): (f32x8<S>, Window<Tier>),
) -> u8 {
    let simd = a.simd;
    simd.vectorize(
        #[inline(always)]
        || bits(at_a.nearest(simd, b).0.simd_eq(a) & at_b.nearest(simd, a).0.simd_eq(b)),
    )
}
