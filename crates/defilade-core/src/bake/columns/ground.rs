//! A heightmap as a strip for each block. A cell's slope is that of the two triangles between its corners.

use super::{
    Geometry,
    strip::{self, CLIFFS, NO_FACE, Pile, Strip, TREADS},
};
use crate::{
    bake::{
        Scene,
        lanes::{LANES, mask, splat, within},
        rules::Rules,
    },
    grid::Layer,
};
use fearless_simd::{f32x8, prelude::*};
use std::ops::Range;

/// Where a place is between two samples.
#[derive(Clone, Copy)]
struct Between {
    samples: [u32; 2],
    /// Not a number where there is no ground.
    share: f32,
}

/// Reads the heights at one point of each cell, row by row.
#[derive(Clone)]
struct Sampler<'a> {
    heights: &'a Layer,
    /// In metres: the height of the corner, and of one unit.
    base: f32,
    scale: f32,
    /// In cells: from the first sample to the point of the grid's first cell, and to the next sample.
    offset: [f64; 2],
    side: f64,
    /// Whether the ground goes on level beyond the last samples.
    goes_on: bool,
    columns: Vec<Between>,
    /// The two rows of samples that were last used, with their numbers, at each column.
    samples: [(Option<u32>, Vec<f32>); 2],
}

impl Sampler<'_> {
    fn over(mut self, columns: Range<i32>) -> Self {
        self.columns = columns.map(|x| self.between(0, x, self.heights.size().width())).collect();
        self
    }

    fn between(&self, axis: usize, cell: i32, count: usize) -> Between {
        // Rounded, so that a point on a sample takes that sample's height exactly.
        let at = ((f64::from(cell) + self.offset[axis]) / self.side * 65536.0).round() / 65536.0;
        let sample = at.clamp(0.0, count as f64 - 1.0);
        let share = if sample == at || self.goes_on { sample.fract() as f32 } else { f32::NAN };
        Between { samples: [sample as u32, sample.ceil() as u32], share }
    }

    #[inline(always)]
    fn read(&mut self, y: i32, heights: &mut Vec<f32>) {
        let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
        let down = self.between(1, y, self.heights.size().height());
        if self.samples[1].0 == Some(down.samples[0]) {
            self.samples.swap(0, 1);
        }
        let needed = 1 + usize::from(down.samples[0] != down.samples[1]);
        for ((known, mixed), row) in self.samples[..needed].iter_mut().zip(down.samples) {
            if known.replace(row) != Some(row) {
                let row = self.heights.row(row as usize);
                mixed.clear();
                mixed.extend(self.columns.iter().map(|&Between { samples: [a, b], share }| {
                    mix(row[a as usize], row[b as usize], share)
                }));
            }
        }
        heights.resize(self.columns.len(), 0.0);
        let [upper, lower] = [&self.samples[0].1, &self.samples[needed - 1].1];
        for ((height, upper), lower) in heights.iter_mut().zip(upper).zip(lower) {
            *height = mix(*upper, *lower, down.share) * self.scale + self.base;
        }
    }
}

#[derive(Default)]
pub(super) struct GroundRows<'a> {
    corners: Option<Sampler<'a>>,
    /// `None` if each cell lies within one square, so that its centre is the mean of its corners.
    centres: Option<Sampler<'a>>,
    /// Of the row that was last asked for: the heights on its two borders, and on its centres.
    borders: [Vec<f32>; 2],
    middle: Vec<f32>,
    last: Option<usize>,
}

impl<'a> GroundRows<'a> {
    pub(super) fn new(scene: &'a Scene, geometry: &Geometry, columns: &Range<i32>) -> Self {
        let Some(map) = &scene.heightmap else { return Self::default() };
        let (corner, base) = geometry.lattice.place(map.corner);
        let offset = [0, 1].map(|axis| geometry.extent.first[axis] - corner[axis]);
        let side = geometry.lattice.cells_in(map.spacing);
        let is_aligned = [offset[0], offset[1], side].iter().all(|cells| cells.fract() == 0.0);
        let corners = Sampler {
            heights: &map.heights,
            base: base as f32,
            scale: scene.scale,
            offset,
            side,
            goes_on: !is_aligned,
            columns: Vec::new(),
            samples: Default::default(),
        };
        let centres =
            Sampler { offset: offset.map(|at| at + 0.5), goes_on: false, ..corners.clone() };
        let end = (columns.end as usize).next_multiple_of(LANES) as i32;
        Self {
            corners: Some(corners.over(columns.start..end + 1)),
            centres: (!is_aligned).then(|| centres.over(columns.start..end)),
            ..Self::default()
        }
    }

    /// Adds its strips in the columns that it was made for, of which there are `count`.
    #[inline(always)]
    pub(super) fn cut<S: Simd>(
        &mut self,
        simd: S,
        y: usize,
        rules: &Rules,
        count: usize,
        piles: &mut [Pile],
    ) {
        let Some(corners) = &mut self.corners else { return };
        let [upper, lower] = &mut self.borders;
        match self.last.replace(y).is_some_and(|last| last + 1 == y) {
            true => std::mem::swap(upper, lower),
            false => corners.read(y as i32, upper),
        }
        corners.read(y as i32 + 1, lower);
        if let Some(centres) = &mut self.centres {
            centres.read(y as i32, &mut self.middle);
        }
        for (x, pile) in (0..).step_by(LANES).zip(piles) {
            let top_left = f32x8::from_slice(simd, &upper[x..][..LANES]);
            let top_right = f32x8::from_slice(simd, &upper[x + 1..][..LANES]);
            let bottom_left = f32x8::from_slice(simd, &lower[x..][..LANES]);
            let bottom_right = f32x8::from_slice(simd, &lower[x + 1..][..LANES]);
            let mean = ((top_left + top_right) + (bottom_left + bottom_right)) * 0.25;
            let centre = match self.centres {
                Some(_) => f32x8::from_slice(simd, &self.middle[x..][..LANES]),
                None => mean,
            };
            // How far the ground rises along each side.
            let [top, bottom] = [top_right - top_left, bottom_right - bottom_left];
            let [left, right] = [bottom_left - top_left, bottom_right - top_right];
            let steepest = (top * top + right * right).max(bottom * bottom + left * left);
            let is_steep = steepest.simd_gt(rules.rise_squared);
            let to_border = (top + bottom).abs().max((left + right).abs()) * 0.25;
            // A cliff reaches the floor above it, which is then no ledge. What could pass for a kerb must not join its two sides.
            let is_cliff =
                (to_border * to_border).simd_gt(rules.rise_squared.max(rules.step * rules.step));
            let to_border = is_cliff.select(to_border, to_border.min(rules.slack));
            let [low, high] = [centre - to_border, centre + to_border];
            let inside = within(x / LANES, 0..count as i32);
            let is_on = centre.simd_eq(centre) & mean.simd_eq(mean) & mask(simd, inside);
            for (kind, flag, lanes) in
                [(TREADS, 0, is_on & !is_steep), (CLIFFS, strip::STEEP, is_on & is_steep)]
            {
                if lanes.any_true() {
                    pile[kind].push(Strip {
                        low: lanes.select(low, splat(simd, f32::INFINITY)).to_array(),
                        high: lanes.select(high, splat(simd, f32::NEG_INFINITY)).to_array(),
                        centre: lanes.select(centre, splat(simd, f32::NAN)).to_array(),
                        flags: strip::GROUND | strip::FACES_UP | strip::BLOCKS_SIGHT | flag,
                        face: NO_FACE,
                    });
                }
            }
        }
    }
}
