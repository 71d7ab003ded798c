//! A heightmap as a strip for each block, whose slope is measured against its neighbours.

use super::{
    Geometry,
    strip::{self, CLIFFS, NO_FACE, Pile, Strip, TREADS},
};
use crate::{
    bake::{
        Scene,
        lanes::{LANES, mask, raise, splat, within},
        rules::Rules,
    },
    grid::Layer,
};
use fearless_simd::{f32x8, prelude::*};
use std::ops::Range;

/// Where a cell's centre is between two samples.
#[derive(Clone, Copy)]
struct Between {
    samples: [u32; 2],
    /// Not a number if the centre is off the heightmap.
    share: f32,
}

pub(super) struct GroundRows<'a> {
    heights: Option<&'a Layer>,
    /// In metres: the height of the corner, and of one unit.
    base: f32,
    scale: f32,
    /// The heightmap's corner in cells of the grid, and the side of a sample's square.
    corner: [f64; 2],
    side: f64,
    /// For the blocks asked for, and one more column on each side.
    columns: Vec<Between>,
    /// The heights of three rows, round the one that was last asked for.
    rows: [Vec<f32>; 3],
    last: Option<usize>,
    /// The two rows of samples that were last used, with their numbers, at each column.
    samples: [(Option<u32>, Vec<f32>); 2],
}

impl<'a> GroundRows<'a> {
    pub(super) fn new(scene: &'a Scene, geometry: &Geometry, columns: &Range<i32>) -> Self {
        let map = scene.heightmap.as_ref();
        let (corner, base) = geometry.lattice.place(map.map_or([0.0; 3], |map| map.corner));
        let mut ground = Self {
            heights: map.map(|map| &*map.heights),
            base: base as f32,
            scale: scene.scale,
            corner: [0, 1].map(|axis| corner[axis] - geometry.extent.first[axis]),
            side: map.map_or(1.0, |map| geometry.lattice.cells_in(map.spacing)),
            columns: Vec::new(),
            rows: Default::default(),
            last: None,
            samples: Default::default(),
        };
        if let Some(heights) = ground.heights {
            let wider =
                columns.start - 1..(columns.end as usize).next_multiple_of(LANES) as i32 + 1;
            ground.columns = wider.map(|x| ground.between(0, x, heights.size().width())).collect();
        }
        ground
    }

    fn between(&self, axis: usize, cell: i32, count: usize) -> Between {
        let at = (f64::from(cell) + 0.5 - self.corner[axis]) / self.side;
        // Rounded, so that a centre on a sample takes that sample's height exactly.
        let sample = (((at - 0.5) * 65536.0).round() / 65536.0).clamp(0.0, count as f64 - 1.0);
        let is_on = (0.0..count as f64).contains(&at);
        let share = if is_on { sample.fract() as f32 } else { f32::NAN };
        Between { samples: [sample as u32, sample.ceil() as u32], share }
    }

    /// Moves the three rows on, so that the last is `y`.
    #[inline(always)]
    fn advance(&mut self, heights: &Layer, y: i32) {
        let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
        let down = self.between(1, y, heights.size().height());
        if self.samples[1].0 == Some(down.samples[0]) {
            self.samples.swap(0, 1);
        }
        for ((known, mixed), row) in self.samples.iter_mut().zip(down.samples) {
            if known.replace(row) != Some(row) {
                let row = heights.row(row as usize);
                mixed.clear();
                mixed.extend(self.columns.iter().map(|&Between { samples: [a, b], share }| {
                    mix(row[a as usize], row[b as usize], share)
                }));
            }
        }
        self.rows.rotate_left(1);
        self.rows[2].resize(self.columns.len(), 0.0);
        let [(_, upper), (_, lower)] = &self.samples;
        for ((height, upper), lower) in self.rows[2].iter_mut().zip(upper).zip(lower) {
            *height = mix(*upper, *lower, down.share) * self.scale + self.base;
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
        let Some(heights) = self.heights else { return };
        let known = if self.last.replace(y).is_some_and(|last| last + 1 == y) { 2 } else { 0 };
        for y in y as i32 - 1 + known..y as i32 + 2 {
            self.advance(heights, y);
        }
        let [above, level, below] = &self.rows;
        for (x, pile) in (0..).step_by(LANES).zip(piles) {
            let centre = f32x8::from_slice(simd, &level[x + 1..][..LANES]);
            // How far the ground falls and rises along each axis. A missing neighbour does neither.
            let mut changes = [[splat(simd, 0.0); 2]; 2];
            for (axis, row, x) in
                [(0, level, x), (0, level, x + 2), (1, above, x + 1), (1, below, x + 1)]
            {
                let next = f32x8::from_slice(simd, &row[x..][..LANES]);
                raise(&mut changes[axis][0], next.simd_lt(centre), centre - next);
                raise(&mut changes[axis][1], next.simd_gt(centre), next - centre);
            }
            let [[x_fall, x_rise], [z_fall, z_rise]] = changes;
            let along = x_fall.max(x_rise);
            let across = z_fall.max(z_rise);
            let is_steep = (along * along + across * across).simd_gt(rules.rise_squared);
            let low = centre - (x_fall.max(z_fall) * 0.5).min(rules.slack);
            let high = centre + (x_rise.max(z_rise) * 0.5).min(rules.slack);
            let inside = within(x / LANES, 0..count as i32);
            let is_on = centre.simd_eq(centre) & mask(simd, inside);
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
