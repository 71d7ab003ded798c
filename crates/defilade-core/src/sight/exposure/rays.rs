//! Exposure over hills for all cells at once: each looks along the same rays, and every step of a ray stands for
//! its share of a sector. This is a total viewshed by bands of sight (Tabik and others, 2013).
//!
//! Cells side by side read samples side by side, so they fill the lanes of a vector.
//!
//! This serves a heightmap with no meshes on it. Each cell looks along 64 to 256 rays. Above 1.5 million cells only
//! some look, and those between are interpolated. The error is measured against the exact counts of 64 cells, so
//! about one count in 65 is further off than the worst of those.

use crate::{
    cancel,
    grid::{Cell, Layer, Rect, Size},
    parallel,
    sight::{
        Sight,
        eye::Height,
        relief::{Column, Relief},
    },
};
use fearless_simd::{Simd, dispatch, f32x16, prelude::*};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const VECTORS: usize = 2;
/// So many cells of a row look together, and each row of samples has as many more at both ends.
const TILE: usize = 16 * VECTORS;
const ROWS_IN_JOB: usize = 16;
/// On bare ground, a step is at most this share of its depth.
const EVEN_STEPS: i32 = 128;
/// The rays of all cells together, and the least and the most for each side of a square round one.
const BUDGET: usize = 96 << 20;
const RAYS_FOR_SIDE: [usize; 2] = [16, 64];
/// On a level with more cells, only one in each small square looks, and those between are interpolated.
const MOST_LOOKING: usize = 3 << 19;

struct Step {
    /// In cells, to the first of the two samples that the ray is between.
    offset: [i32; 2],
    /// In places of the samples: to that one, to the other, and to the nearer.
    places: [isize; 3],
    share: f32,
    per_depth: f32,
    /// The cells that it stands for.
    area: f32,
}

pub(super) struct Rays<'a> {
    sight: &'a Sight,
    /// The side of a sample's square in cells, and how many samples there are.
    coarseness: i32,
    size: Size,
    stride: usize,
    grounds: Vec<f32>,
    /// The cells of the play area in each square.
    watchers: Vec<f32>,
    /// The top of each blocker. Empty if there is none.
    tops: Vec<f32>,
    highest: f32,
    /// Of the watchers and of the cell that they look at.
    heights: [f32; 2],
    rays: Vec<Vec<Step>>,
}

impl<'a> Rays<'a> {
    /// The range is in cells.
    pub fn new(sight: &'a Sight, relief: &Relief, heights: [Height; 2], range: f64) -> Self {
        let level = sight.size();
        let coarseness = ((level.cell_count() - 1) / MOST_LOOKING).isqrt() as i32 + 1;
        let [width, height] =
            [level.width(), level.height()].map(|side| (side as i32 - 1) / coarseness + 1);
        let size =
            Size::new(width as usize, height as usize).expect("it is no larger than the level");
        let range = range / f64::from(coarseness);
        let stride = (size.width() + 2 * TILE + 2).next_multiple_of(16) | 16;
        let square = |sample: Cell| {
            let first = Cell::new(coarseness * sample.x, coarseness * sample.y);
            Rect::between(first, first.offset(coarseness - 1, coarseness - 1))
                .cells()
                .filter(move |&cell| level.contains(cell))
        };
        let samples = |value: &dyn Fn(Cell) -> f32| {
            let samples = cancel::checked(-1..=height)
                .flat_map(|y| (0..stride as i32).map(move |x| Cell::new(x - TILE as i32, y)));
            Vec::from_iter(samples.map(value))
        };
        let ground = |sample: Cell| {
            relief
                .at(Cell::new(
                    coarseness * sample.x.clamp(0, width - 1),
                    coarseness * sample.y.clamp(0, height - 1),
                ))
                .ground as f32
        };
        let watchers =
            |sample| square(sample).filter(|&cell| sight.play_area().get(cell)).count() as f32;
        let is_blocker = |column: &Column| column.top > column.ground;
        let has_blockers = relief.columns.iter().any(is_blocker);
        let top = |sample| {
            square(sample)
                .map(|cell| relief.at(cell))
                .filter(is_blocker)
                .fold(f32::MIN, |top, column| top.max(column.top as f32))
        };

        let reach = range.min(f64::from(width.max(height)));
        let count = BUDGET
            / (4 * size.cell_count())
            / if has_blockers { 1 + reach as usize / 1024 } else { 1 };
        let count = count.clamp(RAYS_FOR_SIDE[0], RAYS_FOR_SIDE[1]);
        let rays = [[1, 0], [0, 1], [-1, 0], [0, -1]]
            .into_iter()
            .flat_map(|away| (0..count).map(move |ray| (away, ray)));
        let rays = rays.map(|(away, ray)| {
            steps(away, [ray, count], [range, reach], has_blockers, stride as isize)
        });
        Self {
            sight,
            coarseness,
            size,
            stride,
            grounds: samples(&ground),
            watchers: samples(&watchers),
            tops: if has_blockers { samples(&top) } else { Vec::new() },
            highest: relief.highest_ground as f32,
            heights: heights.map(|height| height as f32),
            rays: rays.collect(),
        }
    }

    /// How many each cell has.
    pub fn count(&self) -> usize {
        self.rays.len()
    }

    /// No count is over `most`.
    pub fn run(&self, most: u32, progress: &(dyn Fn(usize, usize) + Sync)) -> Layer<u32> {
        let sums = self.sums(progress);
        let side = self.coarseness;
        let at = |x: i32, y: i32| {
            sums[Cell::new(
                x.min(self.size.width() as i32 - 1),
                y.min(self.size.height() as i32 - 1),
            )]
        };
        let mix = |a: f32, b: f32, cell: i32| a + (b - a) * (cell % side) as f32 / side as f32;
        let mut counts = Layer::filled(self.sight.size(), 0);
        for cell in cancel::checked(self.sight.play_area().cells()) {
            let [x, y] = [cell.x / side, cell.y / side];
            let [upper, lower] = [y, y + 1].map(|y| mix(at(x, y), at(x + 1, y), cell.x));
            counts[cell] = ((mix(upper, lower, cell.y) + 0.5) as u32).min(most);
        }
        counts
    }

    fn sums(&self, progress: &(dyn Fn(usize, usize) + Sync)) -> Layer {
        let [width, height] = [self.size.width(), self.size.height()];
        let mut all = Layer::filled(self.size, 0.0);
        let done = AtomicUsize::new(0);
        parallel::share_chunks(
            all.values_mut(),
            ROWS_IN_JOB * width,
            || (),
            |(), job, rows| {
                for x in (0..width).step_by(TILE) {
                    cancel::check();
                    let mut sums = [[self.coarseness.pow(2) as f32; TILE]; ROWS_IN_JOB];
                    // Rows next to each other read much the same samples along one ray.
                    for steps in &self.rays {
                        for (y, sums) in (ROWS_IN_JOB * job..height).zip(&mut sums) {
                            dispatch!(self.sight.simd, simd => self.follow(simd, [x, y], steps, sums));
                        }
                    }
                    for (row, sums) in rows.chunks_mut(width).zip(sums) {
                        row[x..].iter_mut().zip(sums).for_each(|(sum, found)| *sum = found);
                    }
                }
                progress(done.fetch_add(1, Relaxed) + 1, height.div_ceil(ROWS_IN_JOB));
            },
        );
        all
    }

    /// Adds what the cells of a tile see along a ray.
    #[inline(always)]
    fn follow<S: Simd>(&self, simd: S, [x, y]: [usize; 2], steps: &[Step], sums: &mut [f32; TILE]) {
        let size = self.size;
        let own = (y + 1) * self.stride + x + TILE;
        let is_on_level = |step: &Step| {
            let [x, y] = [x as i32 + step.offset[0], y as i32 + step.offset[1]];
            (-(TILE as i32)..size.width() as i32).contains(&x)
                && (-1..size.height() as i32).contains(&y)
        };
        let steps = &steps[..steps.partition_point(is_on_level)];
        let [watcher, target] = self.heights;
        let zero = f32x16::splat(simd, 0.0);
        let mut eyes = [zero; VECTORS];
        for (vector, eye) in eyes.iter_mut().enumerate() {
            *eye = load(simd, &self.grounds, own, 0, vector) + target;
        }
        let mut horizons = [f32x16::splat(simd, f32::MIN); VECTORS];
        let mut seen = [zero; VECTORS];
        for steps in steps.chunks(16) {
            let mut margin = f32x16::splat(simd, f32::MAX);
            for vector in 0..VECTORS {
                margin = margin.min(
                    horizons[vector]
                        - (-eyes[vector] + (self.highest + watcher)).max(0.0) * steps[0].per_depth,
                );
            }
            if margin.reduce_min() >= 0.0 {
                break;
            }
            for &Step { places: [first, second, nearer], share, per_depth, area, .. } in steps {
                for vector in 0..VECTORS {
                    let first = load(simd, &self.grounds, own, first, vector);
                    let ground = first
                        + (load(simd, &self.grounds, own, second, vector) - first) * share
                        - eyes[vector];
                    let is_seen = ((ground + watcher) * per_depth).simd_gt(horizons[vector]);
                    seen[vector] += is_seen
                        .select(load(simd, &self.watchers, own, nearer, vector) * area, zero);
                    let top = if self.tops.is_empty() {
                        ground
                    } else {
                        ground.max(load(simd, &self.tops, own, nearer, vector) - eyes[vector])
                    };
                    horizons[vector] = horizons[vector].max(top * per_depth);
                }
            }
        }
        for (sums, seen) in sums.chunks_mut(16).zip(seen) {
            (f32x16::from_slice(simd, sums) + seen).store_slice(sums);
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, samples: &[f32], own: usize, offset: isize, vector: usize) -> f32x16<S> {
    f32x16::from_slice(
        simd,
        &samples[own.wrapping_add_signed(offset)..][..TILE][16 * vector..][..16],
    )
}

/// Of one of the rays that are spread evenly over a side of a square. A long step might pass over a blocker.
fn steps(
    away: [i32; 2],
    [ray, count]: [usize; 2],
    [range, reach]: [f64; 2],
    has_blockers: bool,
    stride: isize,
) -> Vec<Step> {
    let along = [away[1].abs(), away[0].abs()];
    let width = 2.0 / count as f64;
    let slope = (ray as f64 + 0.5) * width - 1.0;
    let last = reach.min(range / (1.0 + slope * slope).sqrt()) as i32;
    let length =
        |depth: i32| if has_blockers { 1 } else { 1 << (depth / EVEN_STEPS).max(1).ilog2() };
    let place = |[x, y]: [i32; 2]| y as isize * stride + x as isize;
    let depths = std::iter::successors(Some(1), |&depth| Some(depth + length(depth)));
    let step = |depth: i32| {
        let across = slope * f64::from(depth);
        let offset = [0, 1].map(|axis| away[axis] * depth + along[axis] * across.floor() as i32);
        let share = (across - across.floor()) as f32;
        let [first, second] = [place(offset), place(offset) + place(along)];
        let area = (width * f64::from(depth * length(depth))) as f32;
        Step {
            offset,
            places: [first, second, if share < 0.5 { first } else { second }],
            share,
            per_depth: 1.0 / depth as f32,
            area,
        }
    };
    depths.take_while(|&depth| depth <= last).map(step).collect()
}
