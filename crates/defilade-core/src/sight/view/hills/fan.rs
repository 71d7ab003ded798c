//! A narrow fan of rays over a heightmap, and the bounds that it gives on the horizon between them.
//!
//! A *strip* is the ground between two lines of samples. A *gradient* is the millimetres above the eye for each
//! cell of depth, and along a ray it peaks where that crosses an edge of a triangle. Between two rays it peaks on
//! one of them or at a sample.

use fearless_simd::{Simd, f32x4, f32x8, i32x4, i32x8, prelude::*, u8x32};

pub(super) const RAYS: usize = 32;
pub(super) const WEDGES: usize = RAYS - 1;
/// In cells, at the far end. With more, four rays could span more than four samples.
const WIDEST_GAP: f32 = 0.95;
/// Room for the samples of one line that the fan reads.
pub(super) const SAMPLES: usize = 40;

/// The samples at one depth from the `first` on, as heights above the eye.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub first: i32,
    pub heights: [f32; SAMPLES],
}

/// Where rays cross a strip.
pub(super) struct Strip<'a> {
    pub lines: [&'a Line; 2],
    /// Of the nearer line. It is 0 or less for the strip that the eye is in.
    pub depth: f32,
    /// How far the eye is across.
    pub start: f32,
    /// Whether the triangles' diagonals run the way that the rays lean.
    pub leans_along: bool,
}

/// What eight rays meet in a strip.
pub(super) struct Crossing<S: Simd> {
    /// The steepest gradient, and that on the further line.
    pub steepest: f32x8<S>,
    at_end: f32x8<S>,
    /// Of the next sample on the further line: its gradient, and how many cells it is from the ray.
    sample: [f32x8<S>; 2],
}

impl Strip<'_> {
    /// The slopes are from 0 to 1, and in order.
    #[inline(always)]
    pub fn cross<S: Simd>(&self, simd: S, slopes: f32x8<S>) -> Crossing<S> {
        // A ray's place on the line behind the eye may be below 0.
        let entry = slopes * self.depth + self.start;
        let row = entry.floor();
        let share = entry - row;
        let rows: i32x8<S> = row.to_int();
        let least = if self.depth < 0.0 { 3 } else { 0 };
        let base = [rows[least], rows[least + 4]];
        let bases = i32x4::splat(simd, base[0]).combine(i32x4::splat(simd, base[1]));
        let bytes = ((rows - bases) * 0x0404_0404 + 0x0302_0100).to_bytes();
        let [near, far] = self.lines;
        let [near_0, near_1, near_2] = near.three_from(simd, base, bytes);
        let [far_0, far_1, far_2] = far.three_from(simd, base, bytes);

        let exit = share + slopes;
        let has_passed = exit.simd_ge(1.0);
        let exit_share = has_passed.select(exit - 1.0, exit);
        let [before, after] = [has_passed.select(far_1, far_0), has_passed.select(far_2, far_1)];
        let per_depth = 1.0 / (self.depth + 1.0);
        let at_end = (before + (after - before) * exit_share) * per_depth;

        let rest = -share + 1.0;
        let mut steepest = at_end.max(self.gradient(rest / slopes, [near_1, far_1]));
        if self.leans_along {
            steepest = steepest.max(self.gradient(share / (-slopes + 1.0), [near_0, far_1]));
        } else {
            steepest = steepest.max(self.gradient(rest / (slopes + 1.0), [near_1, far_0]));
            steepest = steepest.max(self.gradient((rest + 1.0) / (slopes + 1.0), [near_2, far_1]));
        }
        Crossing { steepest, at_end, sample: [after * per_depth, -exit_share + 1.0] }
    }

    /// Of an edge between two heights that is met at a share of the strip, if that is in it and ahead of the eye.
    #[inline(always)]
    fn gradient<S: Simd>(&self, share: f32x8<S>, [from, to]: [f32x8<S>; 2]) -> f32x8<S> {
        let depth = share + self.depth;
        let is_met = share.simd_lt(1.0) & depth.simd_gt(0.0);
        is_met.select((from + (to - from) * share) / depth, f32x8::splat(share.simd, f32::MIN))
    }
}

impl Line {
    pub const EMPTY: Self = Self { first: 0, heights: [0.0; SAMPLES] };

    /// For each ray, its own sample and the next two. Each four rays have a base.
    #[inline(always)]
    fn three_from<S: Simd>(&self, simd: S, base: [i32; 2], bytes: u8x32<S>) -> [f32x8<S>; 3] {
        debug_assert!(
            base.iter().all(|base| (0..=SAMPLES as i32 - 6).contains(&(base - self.first)))
        );
        let low = &self.heights[((base[0] - self.first) as usize).min(SAMPLES - 6)..][..6];
        let high = &self.heights[((base[1] - self.first) as usize).min(SAMPLES - 6)..][..6];
        let mut samples = [f32x8::splat(simd, 0.0); 3];
        for (next, samples) in samples.iter_mut().enumerate() {
            let both = f32x4::from_slice(simd, &low[next..next + 4])
                .combine(f32x4::from_slice(simd, &high[next..next + 4]));
            *samples = both.swizzle_dyn_within_blocks(bytes);
        }
        samples
    }
}

/// Upper bounds in each wedge between two rays.
#[derive(Clone, Debug)]
pub(in crate::sight) struct Passed {
    /// The number of the strip's further line.
    pub(super) line: i32,
    pub(super) in_strip: [f32; RAYS],
    pub(super) so_far: [f32; RAYS],
}

pub(super) struct Fan {
    pub slopes: [f32; RAYS],
    pub gap: f32,
    /// Bounds on the horizon in each wedge, and a lower one for all.
    pub least: [f32; RAYS],
    pub most: [f32; RAYS],
    pub floor: f32,
    /// The gradient of the sample on the last line in each wedge. Edges of the next strip start there.
    samples: [f32; RAYS],
}

impl Fan {
    /// From a slope on, with as many as it can cover up to a depth.
    #[inline(always)]
    pub fn new(first: f32, depth: f32) -> Self {
        let widest = WIDEST_GAP / depth.max(1.0);
        let is_last = first + widest * WEDGES as f32 >= 0.999_99;
        let gap = if is_last { (1.0 - first) / WEDGES as f32 } else { widest };
        let mut slopes = std::array::from_fn(|ray| first + gap * ray as f32);
        if is_last {
            slopes[WEDGES] = 1.0;
        }
        let mut least = [f32::MIN; RAYS];
        // Nothing is between the last ray and the next, so that must not hold the floor down.
        least[WEDGES] = f32::MAX;
        Self {
            slopes,
            gap,
            least,
            most: [f32::MIN; RAYS],
            floor: f32::MIN,
            samples: [f32::MIN; RAYS],
        }
    }

    /// Takes the rays through a strip.
    #[inline(always)]
    pub fn pass<S: Simd>(&mut self, simd: S, strip: &Strip, line: i32) -> Passed {
        let [nothing, anything] = [f32x8::splat(simd, f32::MIN), f32x8::splat(simd, f32::MAX)];
        let width = self.gap * (strip.depth + 1.0) + 2e-3;
        let mut in_strip = [0.0; RAYS];
        let mut floor = anything;
        let [mut next_steepest, mut next_end] = [nothing; 2];
        // Backwards, so that each ray has the one after it at hand.
        for ray in (0..RAYS / 8).rev().map(|vector| 8 * vector) {
            let rays = ray..ray + 8;
            let Crossing { steepest, at_end, sample: [sample, away] } =
                strip.cross(simd, f32x8::from_slice(simd, &self.slopes[rays.clone()]));
            let holds_sample = away.simd_le(width);
            let before = f32x8::from_slice(simd, &self.samples[rays.clone()]);
            let sample_or_nothing = holds_sample.select(sample, nothing);
            let on_line = sample_or_nothing.max(at_end).max(at_end.slide::<1>(next_end));
            on_line.store_slice(&mut self.samples[rays.clone()]);

            let most = steepest.max(steepest.slide::<1>(next_steepest)).max(on_line).max(before);
            most.store_slice(&mut in_strip[rays.clone()]);
            most.max(f32x8::from_slice(simd, &self.most[rays.clone()]))
                .store_slice(&mut self.most[rays.clone()]);
            let least =
                at_end.min(at_end.slide::<1>(next_end)).min(holds_sample.select(sample, anything));
            let least = least.max(f32x8::from_slice(simd, &self.least[rays.clone()]));
            least.store_slice(&mut self.least[rays]);
            (floor, next_steepest, next_end) = (floor.min(least), steepest, at_end);
        }
        self.floor = floor.reduce_min();
        Passed { line, in_strip, so_far: self.most }
    }
}
