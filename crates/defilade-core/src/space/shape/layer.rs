//! The shape of every cell, a band of rows at a time.
//!
//! A ray either stops within its first period, or is one period longer than the ray from the cell
//! where that period ends. Sweeping the rows against the ray's direction has that one ready, so a
//! ray costs a few vector operations whatever its length.

use super::{
    Axes, Rule, Shape,
    rays::{AXES, Course, MAX_PERIOD},
};
use crate::{
    grid::{BitGrid, Layer},
    parallel::{self, Unfilled},
    simd::InstructionSet,
};
use fearless_simd::{dispatch, prelude::*};
use std::ops::Range;

/// Blocked columns on either side of a row: at least a period, and a whole cache line.
const MARGIN: usize = 32;
/// Rows of rays kept: more than a period.
const RING: usize = 8;

pub(super) fn classify(free: &BitGrid, rule: &Rule, instructions: InstructionSet) -> Layer<Shape> {
    let courses: Vec<Course> = (0..2 * AXES).map(|ray| rule.ruler.course(ray)).collect();
    // Each sweep starts this far outside its band, so bands are made at least as tall.
    let run_up = courses.iter().map(Course::rows_reached).fold(0, usize::max);
    let size = free.size();
    let band_rows = run_up.max(128).min(size.height().div_ceil(parallel::thread_count()).max(128));
    Layer::from_bands(
        size,
        band_rows,
        || Band::new(free),
        |band, number, out| {
            let first = (number * band_rows) as i32;
            band.rows = first..first + (out.len() / size.width()) as i32;
            dispatch!(instructions, simd => band.classify(simd, &courses, rule, out));
        },
    )
}

/// Scratch space for one band.
struct Band<'a> {
    free: &'a BitGrid,
    rows: Range<i32>,
    /// The width, padded for whole vectors.
    stride: usize,
    /// The latest rows of the level, as all ones where free, and of the rays being swept.
    masks: [Vec<u16>; RING],
    rays: [Vec<u16>; RING],
    /// The two axes of a right angle.
    pair: [Vec<u16>; 2],
    axes: AxesByField,
}

/// The [`Axes`] of each cell, with an array for each field so that loops over them vectorise.
#[derive(Default)]
struct AxesByField {
    longest_and_across: Vec<u32>,
    shortest: Vec<u16>,
    breadth: Vec<u16>,
    long_ones: Vec<u16>,
}

impl AxesByField {
    fn reset(&mut self, len: usize) {
        reset(&mut self.longest_and_across, len, Axes::NONE.longest_and_across);
        reset(&mut self.shortest, len, Axes::NONE.shortest);
        reset(&mut self.breadth, len, Axes::NONE.breadth);
        reset(&mut self.long_ones, len, Axes::NONE.long_ones);
    }

    /// Replaces the axes of some cells, each paired with an item of `others`.
    #[inline(always)]
    fn update<T>(
        &mut self,
        first: usize,
        others: impl Iterator<Item = T>,
        mut new: impl FnMut(Axes, T) -> Axes,
    ) {
        let lengths = self.longest_and_across[first..].iter_mut().zip(&mut self.shortest[first..]);
        let rest = self.breadth[first..].iter_mut().zip(&mut self.long_ones[first..]);
        for (((both, shortest), (breadth, long_ones)), other) in lengths.zip(rest).zip(others) {
            let axes = Axes {
                longest_and_across: *both,
                shortest: *shortest,
                breadth: *breadth,
                long_ones: *long_ones,
            };
            let axes = new(axes, other);
            (*both, *shortest) = (axes.longest_and_across, axes.shortest);
            (*breadth, *long_ones) = (axes.breadth, axes.long_ones);
        }
    }
}

impl<'a> Band<'a> {
    fn new(free: &'a BitGrid) -> Self {
        let stride = free.size().width().next_multiple_of(64);
        let ring = || [(); RING].map(|()| vec![0; stride + 2 * MARGIN]);
        let (rows, pair, axes) = Default::default();
        Self { free, rows, stride, masks: ring(), rays: ring(), pair, axes }
    }

    #[inline(always)]
    fn classify<S: Simd>(
        &mut self,
        simd: S,
        courses: &[Course],
        rule: &Rule,
        out: &mut Unfilled<Shape>,
    ) {
        let len = self.rows.len() * self.stride;
        self.axes.reset(len);
        for first in 0..AXES / 2 {
            for (which, axis) in [first, first + AXES / 2].into_iter().enumerate() {
                reset(&mut self.pair[which], len, 0);
                if axis == 0 {
                    self.measure_rows(&courses[0], which);
                } else {
                    self.sweep(simd, &courses[axis], which);
                    self.sweep(simd, &courses[axis + AXES], which);
                }
            }
            let pairs = self.pair[0].iter().zip(&self.pair[1]);
            self.axes.update(0, pairs, |axes, (&a, &b)| rule.with_pair(axes, first, [a, b]));
        }
        for start in (0..len).step_by(self.stride) {
            let row = out.push_repeated(Shape::Blocked, self.free.size().width());
            self.axes.update(start, row.iter_mut(), |axes, shape| {
                // Only a blocked cell has a horizontal axis of no length.
                *shape = if axes.shortest == 0 { Shape::Blocked } else { rule.shape(axes) };
                axes
            });
        }
    }

    /// The horizontal axis, which no other row helps with, from the runs of free cells.
    #[inline(always)]
    fn measure_rows(&mut self, east: &Course, which: usize) {
        let to_face = u32::from(east.cells[0].1);
        let step = u32::from(east.period_length);
        let ray = |cells: u32| (to_face + cells * step).min(east.range.into()) as u16;
        for (y, axes) in self.rows.clone().zip(self.pair[which].chunks_exact_mut(self.stride)) {
            for columns in self.free.spans(y as usize) {
                let last = columns.len() as u32 - 1;
                for (offset, axis) in axes[columns].iter_mut().enumerate() {
                    *axis = ray(offset as u32) + ray(last - offset as u32);
                }
            }
        }
    }

    /// Adds the lengths of one ray to an axis, for every cell of the band.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, course: &Course, which: usize) {
        let lanes = S::u16s::LEN;
        let stride = self.stride;
        let height = self.free.size().height() as i32;
        let ahead = course.period.1.signum();
        let run_up = course.rows_reached() as i32;
        let (start, last) = match ahead {
            1 => ((self.rows.end + run_up).min(height) - 1, self.rows.start),
            _ => ((self.rows.start - run_up).max(0), self.rows.end - 1),
        };
        // Whatever lies before the start is outside the map or out of range: call it blocked.
        self.masks.iter_mut().for_each(|row| row.fill(0));
        let slot = |y: i32| y.rem_euclid(RING as i32) as usize;
        let shifted = |dx: i32| MARGIN.wrapping_add_signed(dx as isize);

        for y in (0..=(start - last).abs()).map(|step| start - ahead * step) {
            unpack(simd, self.free.row(y as usize), &mut self.masks[slot(y)][MARGIN..]);
            let [further, rays] =
                (self.rays.get_disjoint_mut([slot(y + course.period.1), slot(y)]))
                    .expect("a period is shorter than the ring");
            let further = &further[shifted(course.period.0)..][..stride];
            let rays = &mut rays[MARGIN..][..stride];
            let mut stoppers = [(further, 0); 2 * MAX_PERIOD];
            for (stopper, &((dx, dy), entry)) in stoppers.iter_mut().zip(&course.cells) {
                *stopper = (&self.masks[slot(y + dy)][shifted(dx)..][..stride], entry);
            }
            for x in (0..stride).step_by(64) {
                // Several vectors at once, to spread the cost of the loop over the stoppers.
                let rays = &mut rays[x..x + 64];
                for (part, rays) in rays.chunks_exact_mut(2 * lanes).enumerate() {
                    let at = x + part * 2 * lanes;
                    let (low, high) = further[at..at + 2 * lanes].split_at(lanes);
                    let mut low =
                        (S::u16s::from_slice(simd, low) + course.period_length).min(course.range);
                    let mut high =
                        (S::u16s::from_slice(simd, high) + course.period_length).min(course.range);
                    for &(mask, entry) in &stoppers[..course.cells.len()] {
                        let (low_mask, high_mask) = mask[at..at + 2 * lanes].split_at(lanes);
                        low = low.min(S::u16s::from_slice(simd, low_mask) | entry);
                        high = high.min(S::u16s::from_slice(simd, high_mask) | entry);
                    }
                    low.store_slice(&mut rays[..lanes]);
                    high.store_slice(&mut rays[lanes..]);
                }
            }
            if self.rows.contains(&y) {
                let axes = &mut self.pair[which][(y - self.rows.start) as usize * stride..];
                axes.iter_mut().zip(&*rays).for_each(|(axis, ray)| *axis += ray);
            }
        }
    }
}

fn reset<T: Copy>(values: &mut Vec<T>, len: usize, value: T) {
    values.clear();
    values.resize(len, value);
}

#[inline(always)]
fn unpack<S: Simd>(simd: S, words: &[u64], out: &mut [u16]) {
    for (&word, out) in words.iter().zip(out.chunks_exact_mut(64)) {
        for (part, out) in out.chunks_exact_mut(S::u16s::LEN).enumerate() {
            let is_free = S::mask16s::from_bitmask(simd, word >> (part * S::u16s::LEN));
            is_free.to_vector().bitcast::<S::u16s>().store_slice(out);
        }
    }
}
