//! A narrow fan of rays, and the bounds that it gives on the horizon between them.
//!
//! Neighbouring rays are never more than a fraction of a cell apart, so no column fits between them.
//! The horizon there is thus no higher than the higher of theirs, and no lower than what both have
//! met at the same depth.

use crate::sight::{eye::Height, relief::Column};
use fearless_simd::{Simd, f32x4, f32x8, i32x8, prelude::*, u32x8};
use std::ops::Range;

/// At the far end of the fan. With fewer, a vector of rays could span more than four cells.
const RAYS_PER_CELL: u32 = 4;
const RAYS: usize = 64;
const VECTORS: usize = RAYS / 8;
/// Room for the cells that the fan can touch at one depth, and for four read from the last.
pub(super) const CELLS: usize = 24;
/// Slopes are in units of 2⁻¹⁶ cells across for each cell of depth.
const POINT: u32 = 16;
pub(super) const DIAGONAL: u32 = 1 << POINT;
/// Far more than the few roundings of a gradient in `f32` can add up to.
const SLACK: f32 = 1e-5;

pub(super) struct Fan {
    gap: u32,
    slopes: [u32; RAYS],
    /// The horizon on each ray, and a lower bound for all between it and the next.
    on_ray: [f32; RAYS + 1],
    least: [f32; RAYS],
    /// A lower bound for the whole fan.
    floor: f32,
}

/// The cells that a fan touches at one depth, as heights above the eye.
pub(super) struct Heights {
    tops: [f32; CELLS],
    targets: [f32; CELLS],
    pub highest: f32,
}

impl Heights {
    /// From the first `count` columns, with what to add to a top and to the ground.
    #[inline(always)]
    pub(super) fn new<S: Simd>(
        simd: S,
        columns: &[Column; CELLS],
        count: usize,
        offsets: [Height; 2],
    ) -> Self {
        let mut tops = [0.0; CELLS];
        let mut targets = [0.0; CELLS];
        let mut highest = f32x8::splat(simd, f32::MIN);
        for first in (0..CELLS / 8).map(|vector| 8 * vector) {
            let half = |half: usize| {
                let pair = |lane: usize| columns[first + 4 * half + lane / 2];
                i32x8::from_fn(
                    simd,
                    |lane| if lane % 2 == 0 { pair(lane).ground } else { pair(lane).top },
                )
            };
            let (ground, top) = half(0).deinterleave(half(1));
            let (top, target): (f32x8<S>, f32x8<S>) =
                ((top + offsets[0]).to_float(), (ground + offsets[1]).to_float());
            let is_read = i32x8::from_fn(simd, |lane| (first + lane) as i32).simd_lt(count as i32);
            highest = is_read.select(highest.max(top.max(target)), highest);
            top.store_slice(&mut tops[first..first + 8]);
            target.store_slice(&mut targets[first..first + 8]);
        }
        Self { tops, targets, highest: highest.reduce_max() }
    }
}

/// The cell that a ray is in, counted from the axis, at a depth in half cells.
#[inline(always)]
fn place(slope: u32, half_cells: u32) -> u32 {
    (slope * half_cells + DIAGONAL) >> (POINT + 1)
}

impl Fan {
    /// Covers as many of the slopes as it can for depths below `end`.
    #[inline(always)]
    pub(super) fn new(slopes: Range<u32>, end: u32) -> Self {
        let gap = DIAGONAL / (RAYS_PER_CELL * end);
        let slopes = std::array::from_fn(|ray| slopes.end.min(slopes.start + ray as u32 * gap));
        let mut least = [f32::MIN; RAYS];
        // Nothing is between the last ray and the next, so that must not hold the floor down.
        least[RAYS - 1] = f32::MAX;
        Self { gap, slopes, on_ray: [f32::MIN; RAYS + 1], least, floor: f32::MIN }
    }

    /// The slope of the last ray. Centres on it belong to the next fan.
    #[inline(always)]
    pub(super) fn end(&self) -> u32 {
        self.slopes[RAYS - 1]
    }

    /// The first cell that the fan touches at a depth, counted from the axis.
    #[inline(always)]
    pub(super) fn first_cell(&self, depth: u32) -> u32 {
        place(self.slopes[0], 2 * depth - 1)
    }

    /// It touches no more cells than this at any one depth up to this one.
    #[inline(always)]
    pub(super) fn most_cells(&self, depth: u32) -> usize {
        (((self.end() - self.slopes[0]) * depth + self.end()) >> POINT) as usize + 2
    }

    /// The cells at a depth whose centres are in the fan.
    #[inline(always)]
    pub(super) fn centres(&self, depth: u32) -> Range<u32> {
        (self.slopes[0] * depth).div_ceil(DIAGONAL)..(self.end() * depth).div_ceil(DIAGONAL)
    }

    /// Whether everything up to this gradient is hidden, and so hides nothing more.
    #[inline(always)]
    pub(super) fn hides(&self, gradient: f32) -> bool {
        gradient + gradient.abs() * SLACK <= self.floor
    }

    /// Returns a bit for each of some centres that is seen, and for each that is too close to call.
    #[inline(always)]
    pub(super) fn judge(&self, depth: u32, centres: Range<u32>, heights: &Heights) -> [u32; 2] {
        // A centre's place among the rays is a whole number or 2⁻¹⁴ from one. This errs by less.
        let per_depth = (1_u64 << 56) / u64::from(depth * self.gap);
        let offset = u64::from(centres.start * DIAGONAL - self.slopes[0] * depth);
        let mut ray = (offset * (per_depth >> 16)) + (1 << 24);
        let step = per_depth;
        let targets =
            &heights.targets[(centres.start - self.first_cell(depth)) as usize..][..centres.len()];
        let per_depth = 1.0 / depth as f32;
        let mut seen = 0;
        let mut not_hidden = 0;
        for (bit, height) in targets.iter().enumerate() {
            let before = (ray >> 40) as usize % RAYS;
            let gradient = height * per_depth;
            let slack = gradient.abs() * SLACK;
            let most = [self.on_ray[before], self.on_ray[before + 1]];
            seen |= u32::from(gradient - slack > if most[0] > most[1] { most[0] } else { most[1] })
                << bit;
            not_hidden |= u32::from(gradient + slack > self.least[before]) << bit;
            ray += step;
        }
        [seen, not_hidden & !seen]
    }

    /// Takes the rays through one depth, where each enters a cell and leaves that one or the next.
    #[inline(always)]
    pub(super) fn cross<S: Simd>(&mut self, simd: S, depth: u32, heights: &Heights) {
        let (near, far) = (2 * depth - 1, 2 * depth + 1);
        let per_near = 2.0 / near as f32;
        let per_far = 2.0 / far as f32;
        let first_entered = self.first_cell(depth);
        let nothing = f32x8::splat(simd, f32::MIN);
        let mut floor = f32x8::splat(simd, f32::MAX);
        let mut next_gradient = nothing;
        let mut next_left = u32x8::splat(simd, 0);
        // Backwards, so that each ray has the one after it at hand.
        for ray in (0..VECTORS).rev().map(|vector| 8 * vector) {
            let slopes = u32x8::from_slice(simd, &self.slopes[ray..ray + 8]);
            let entry = slopes * near + DIAGONAL;
            let entered = entry >> (POINT + 1);
            let left = (entry + slopes + slopes) >> (POINT + 1);
            let base = place(self.slopes[ray], near);
            let start = ((base - first_entered) as usize).min(CELLS - 4);
            let cells =
                f32x8::block_splat(f32x4::from_slice(simd, &heights.tops[start..start + 4]));
            let bytes = (entered - base) * 0x0404_0404 + 0x0302_0100;
            let top_entered = cells.swizzle_dyn_within_blocks(bytes.to_bytes());
            let top_next = cells.swizzle_dyn_within_blocks((bytes + 0x0404_0404).to_bytes());
            let top_left = entered.simd_eq(left).select(top_entered, top_next);

            // A column is steepest from the eye at one of the two places where the ray crosses it.
            let side: f32x8<S> = ((entered << POINT) + DIAGONAL / 2).cast_signed().to_float();
            let per_side = (slopes.cast_signed().to_float::<f32x8<S>>() / side).max(per_far);
            let gradient = (top_entered * per_near)
                .max(top_left * per_far)
                .max(top_entered.max(top_left) * per_side);
            let on_ray = &mut self.on_ray[ray..ray + 8];
            f32x8::from_slice(simd, on_ray).max(gradient).store_slice(on_ray);

            // If two rays span three cells, one between them may touch only the middle cell.
            let span_three =
                left.slide::<1>(next_left).cast_signed().simd_gt((entered + 1).cast_signed());
            let met_by_both =
                span_three.select(nothing, gradient.min(gradient.slide::<1>(next_gradient)));
            let least = f32x8::from_slice(simd, &self.least[ray..ray + 8]).max(met_by_both);
            least.store_slice(&mut self.least[ray..ray + 8]);
            (floor, next_gradient, next_left) = (floor.min(least), gradient, left);
        }
        self.floor = floor.reduce_min();
    }
}
