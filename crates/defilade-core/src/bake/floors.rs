//! Every floor of a level, by row, block and tier. A floor is a surface in one cell that has headroom
//! at the cell's centre.

use super::{
    BlockedBy,
    lanes::{LANES, Lanes, all_if, bits, load, splat},
    rules::Rules,
};
use fearless_simd::{f32x8, prelude::*};
use std::ops::Range;

/// A [`BlockedBy`] for each lane, as three planes of bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reasons([u8; 3]);

impl Reasons {
    #[inline(always)]
    pub(super) const fn all(reason: BlockedBy) -> Self {
        let number = reason as u8;
        Self([(number & 1) * 255, (number >> 1 & 1) * 255, (number >> 2) * 255])
    }

    #[inline(always)]
    pub(super) fn lanes(self, reason: BlockedBy) -> u8 {
        let [a, b, c] = self.0;
        let [x, y, z] = Self::all(reason).0;
        !((a ^ x) | (b ^ y) | (c ^ z))
    }

    #[inline(always)]
    pub(super) fn take(&mut self, lanes: u8, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(mine, other)| *mine ^= (*mine ^ other) & lanes);
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lanes: u8, reason: BlockedBy) {
        self.take(lanes, Self::all(reason));
    }

    #[inline(always)]
    pub(super) fn to_array(self) -> [BlockedBy; LANES] {
        // Each bit to the bottom of its own byte.
        let spread = |plane: u8| {
            let apart = (u64::from(plane) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            (apart + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
        };
        let [a, b, c] = self.0;
        let numbers = (spread(a) | spread(b) << 1 | spread(c) << 2).to_le_bytes();
        let mut reasons = [BlockedBy::Nothing; LANES];
        for (reason, number) in reasons.iter_mut().zip(numbers) {
            *reason = BlockedBy::ALL[usize::from(number & 7)];
        }
        reasons
    }
}

/// At most one floor in each cell of a block. Heights are in metres.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tier {
    /// At the centre. Not a number where there is no floor.
    pub height: Lanes,
    /// The range that slopes and steps reach within the cell. Empty if nothing joins the floor.
    pub low: Lanes,
    pub high: Lanes,
    /// How far what blocks sight rises above it.
    pub blocker: Lanes,
    /// The height of what is over its centre.
    pub ceiling: Lanes,
    /// What its own column tells.
    pub reasons: Reasons,
    /// Too steep at the centre, unless the neighbours show that to be a mere step.
    pub steep: u8,
    /// Paint forces these walkable.
    pub forced: u8,
    /// The agent has to crouch on these.
    pub cramped: u8,
}

impl Tier {
    pub(super) const EMPTY: Self = Self {
        height: [f32::NAN; LANES],
        low: [f32::INFINITY; LANES],
        high: [f32::NEG_INFINITY; LANES],
        blocker: [0.0; LANES],
        ceiling: [f32::INFINITY; LANES],
        reasons: Reasons::all(BlockedBy::NoFloor),
        steep: 0,
        forced: 0,
        cramped: 0,
    };

    /// The height of a floor that paint made from nothing, until the level's lowest is known.
    pub(super) const PAINTED: f32 = f32::MIN;

    #[inline(always)]
    pub(super) fn present(&self) -> u8 {
        !self.reasons.lanes(BlockedBy::NoFloor)
    }

    #[inline(always)]
    pub(super) fn open(&self) -> u8 {
        self.reasons.lanes(BlockedBy::Nothing)
    }
}

/// The floors of one row of cells. In each lane, a block's tiers go from the top down.
#[derive(Clone, Debug, Default)]
pub(super) struct FloorRow {
    /// Where each block starts in `tiers`, and at the end their number.
    pub starts: Vec<u32>,
    pub tiers: Vec<Tier>,
}

impl FloorRow {
    pub(super) fn bytes(&self) -> usize {
        self.tiers.capacity() * size_of::<Tier>()
    }

    /// Places in `tiers`. None for a block outside the row.
    #[inline(always)]
    pub(super) fn block(&self, block: usize) -> Range<usize> {
        match self.starts.get(block..block.wrapping_add(2)) {
            Some(&[start, end]) => start as usize..end as usize,
            _ => 0..0,
        }
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> impl Iterator<Item = (usize, Range<usize>)> + '_ {
        self.starts.windows(2).map(|pair| pair[0] as usize..pair[1] as usize).enumerate()
    }

    /// Whether any block has more than one tier.
    #[inline(always)]
    pub(super) fn has_storeys(&self) -> bool {
        self.starts.windows(2).fold(0, |all, pair| all | (pair[1] - pair[0])) > 1
    }

    /// The place and the height of each floor in one cell, from the top down.
    pub(super) fn column(&self, x: usize) -> impl Iterator<Item = (usize, f32)> + '_ {
        let floors = self.block(x / LANES).map(move |at| (at, self.tiers[at].height[x % LANES]));
        floors.filter(|(_, height)| !height.is_nan())
    }

    /// The eight cells that are `away` columns from a block.
    #[inline(always)]
    pub(super) fn window(&self, block: usize, away: isize) -> Window<'_, Tier> {
        self.window_on(&self.tiers, block, away)
    }

    /// As [`FloorRow::window`], on values that are in step with the tiers.
    #[inline(always)]
    pub(super) fn window_on<'a, T>(
        &self,
        all: &'a [T],
        block: usize,
        away: isize,
    ) -> Window<'a, T> {
        let first = block.wrapping_add_signed(away.div_euclid(LANES as isize));
        let shift = away.rem_euclid(LANES as isize) as usize;
        let second = if shift == 0 { 0..0 } else { self.block(first.wrapping_add(1)) };
        Window { blocks: [&all[self.block(first)], &all[second]], shift }
    }

    /// Puts `part` in the place of some blocks.
    pub(super) fn splice(&mut self, blocks: Range<usize>, part: Self) {
        let (start, end) = (self.starts[blocks.start], self.starts[blocks.end]);
        let new_end = start + part.tiers.len() as u32;
        self.tiers.splice(start as usize..end as usize, part.tiers);
        self.starts[blocks.end..].iter_mut().for_each(|later| *later = *later - end + new_end);
        self.starts[blocks].iter_mut().zip(part.starts).for_each(|(old, new)| *old = start + new);
    }
}

/// A block with more upward faces than this over a centre is *deep*. Its tiers are in order across the lanes too,
/// each within [`TIER_SPREAD`] metres, so that those near a height can be looked up.
pub(super) const MOST_SHALLOW: usize = 6;
pub(super) const TIER_SPREAD: f32 = 1.0;
/// After those may come a face that points down, a filling and paint, at any heights.
const LOOSE_TIERS: usize = 3;

/// The numbers of all a block's tiers that may have a floor between two heights, and perhaps of others.
#[inline(always)]
pub(super) fn tiers_between(
    tiers: &[Tier],
    heights: impl FnOnce() -> [f32; 2],
) -> [Range<usize>; 2] {
    if tiers.len() <= MOST_SHALLOW + LOOSE_TIERS {
        return [0..tiers.len(), 0..0];
    }
    let [low, high] = heights();
    let sorted = &tiers[..tiers.len() - LOOSE_TIERS];
    let top = |tier: &Tier| tier.height.into_iter().fold(f32::MIN, f32::max);
    let first = sorted.partition_point(|tier| top(tier) > high + TIER_SPREAD);
    let count = sorted[first..].iter().take_while(|tier| top(tier) + TIER_SPREAD >= low).count();
    [first..first + count, sorted.len()..tiers.len()]
}

/// The row, or an empty one outside the grid, which a number that wrapped below 0 is.
#[inline(always)]
pub(super) fn row_at(rows: &[FloorRow], y: usize) -> &FloorRow {
    static OUTSIDE: FloorRow = FloorRow { starts: Vec::new(), tiers: Vec::new() };
    rows.get(y).unwrap_or(&OUTSIDE)
}

/// Eight cells in a row that may straddle two blocks, whose tiers it pairs by number.
#[derive(Clone, Copy)]
pub(super) struct Window<'a, T> {
    blocks: [&'a [T]; 2],
    shift: usize,
}

impl<T> Window<'_, T> {
    #[inline(always)]
    pub(super) fn depth(&self) -> usize {
        self.blocks[0].len().max(self.blocks[1].len())
    }

    #[inline(always)]
    pub(super) fn bits(&self, tier: usize, bits_of: impl Fn(&T) -> u8) -> u8 {
        let first = self.blocks[0].get(tier).map_or(0, &bits_of);
        let second = self.blocks[1].get(tier).map_or(0, &bits_of);
        (u16::from_le_bytes([first, second]) >> self.shift) as u8
    }
}

/// One tier of a window.
#[derive(Clone, Copy)]
pub(super) struct Shelf<S: Simd> {
    pub height: f32x8<S>,
    pub low: f32x8<S>,
    pub high: f32x8<S>,
    pub forced: u8,
}

impl<S: Simd> Shelf<S> {
    /// No floor outside these heights joins any of its own.
    #[inline(always)]
    pub(super) fn reach(&self, rules: &Rules) -> [f32; 2] {
        let reach = if rules.has_forced_floors {
            f32::INFINITY
        } else {
            rules.step + rules.climb + rules.slack
        };
        [self.low.reduce_min().min(f32::MAX) - reach, self.high.reduce_max().max(f32::MIN) + reach]
    }

    #[inline(always)]
    pub(super) fn within_step(&self, other: &Self, step: f32) -> u8 {
        bits(self.low.simd_le(other.high + step) & other.low.simd_le(self.high + step))
    }
}

impl Window<'_, Tier> {
    #[inline(always)]
    pub(super) fn is_deep(&self) -> bool {
        self.depth() > MOST_SHALLOW + LOOSE_TIERS
    }

    /// As [`tiers_between`]. A number may repeat.
    pub(super) fn tiers_between(&self, heights: [f32; 2]) -> impl Iterator<Item = usize> + use<> {
        self.blocks.map(|tiers| tiers_between(tiers, || heights)).into_iter().flatten().flatten()
    }

    /// The lanes that have any floor.
    pub(super) fn present(&self) -> u8 {
        let [first, second] =
            self.blocks.map(|tiers| tiers.iter().fold(0, |lanes, tier| lanes | tier.present()));
        (u16::from_le_bytes([first, second]) >> self.shift) as u8
    }

    #[inline(always)]
    pub(super) fn shelf<S: Simd>(&self, simd: S, tier: usize) -> Shelf<S> {
        let first = self.blocks[0].get(tier).unwrap_or(&Tier::EMPTY);
        let second = self.blocks[1].get(tier).unwrap_or(&Tier::EMPTY);
        Shelf {
            height: self.slide(simd, &first.height, &second.height),
            low: self.slide(simd, &first.low, &second.low),
            high: self.slide(simd, &first.high, &second.high),
            forced: (u16::from_le_bytes([first.forced, second.forced]) >> self.shift) as u8,
        }
    }

    #[inline(always)]
    fn slide<S: Simd>(&self, simd: S, first: &Lanes, second: &Lanes) -> f32x8<S> {
        let (a, b) = (load(simd, first), load(simd, second));
        match self.shift {
            0 => a,
            1 => a.slide::<1>(b),
            7 => a.slide::<7>(b),
            shift => f32x8::from_slice(simd, &[*first, *second].as_flattened()[shift..][..LANES]),
        }
    }

    /// The height of the floor nearest to a height, or the lower of two as near; and the lanes where
    /// that floor is more than a filling.
    #[inline(always)]
    pub(super) fn nearest<S: Simd>(&self, simd: S, to: f32x8<S>) -> (f32x8<S>, u8) {
        let mut height = splat(simd, f32::NAN);
        let mut least = splat(simd, f32::INFINITY);
        let mut sound = all_if(false);
        for tier in 0..self.depth() {
            let shelf = self.shelf(simd, tier);
            let distance = (shelf.height - to).abs();
            let is_nearer = distance.simd_le(least);
            (height, least) =
                (is_nearer.select(shelf.height, height), is_nearer.select(distance, least));
            sound ^= (sound ^ bits(shelf.low.simd_le(shelf.high))) & bits(is_nearer);
        }
        (height, sound)
    }
}
