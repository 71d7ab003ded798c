//! The view over heights: bounds on the horizon from fans of rays, and a line test in between.
//!
//! The horizon in a direction is the steepest gradient to any column so far, and a target is seen if
//! it is above that. A [`Fan`] bounds it from both sides, which decides nearly every cell. The few
//! that are too close to call get the exact line test, so rounding never shows in the answer.

mod fan;

use super::field::Field;
use crate::{
    grid::{Cell, set_bits},
    sight::{
        CornerRule,
        eye::Height,
        relief::{Column, Relief},
    },
};
use fan::{CELLS, DIAGONAL, Fan, Heights};
use fearless_simd::Simd;
use std::ops::Range;

/// Depths are read this many at a time, which keeps the reads close together in any direction.
const BLOCK_DEPTHS: usize = 8;

pub(super) struct Horizon<'a> {
    pub relief: &'a Relief,
    pub field: &'a Field,
    /// No cell outside these two is in line of sight.
    pub corners: [Cell; 2],
    pub rule: CornerRule,
    /// The absolute height of the observer's eyes, and the targets' above their ground.
    pub eye: Height,
    pub target: Height,
}

/// An eighth of the circle: from one axis to the diagonal.
#[derive(Clone, Copy)]
struct Octant {
    away: [i32; 2],
    along: [i32; 2],
    /// How many cells it has beyond the observer in each of those directions.
    depth: u32,
    width: u32,
    /// Each axis and each diagonal is on two octants, and belongs to one.
    owns_edges: bool,
}

/// The cells that a fan touches at one depth.
type Strip = [Column; CELLS];

impl Horizon<'_> {
    /// Calls `see` once for each cell but the observer's that is in line of sight. Cells outside the
    /// field may be left out or not.
    #[inline(always)]
    pub(super) fn run<S: Simd>(&self, simd: S, see: &mut impl FnMut(Cell)) {
        let origin = self.field.origin;
        let [first, last] = self.corners;
        let room = |[x, y]: [i32; 2]| {
            let edge = if x + y > 0 { last } else { first };
            (x * (edge.x - origin.x) + y * (edge.y - origin.y)) as u32
        };
        let mut strips = [[Column::default(); CELLS]; BLOCK_DEPTHS];
        for away in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
            for (turn, owns_edges) in [(1, true), (-1, false)] {
                let along = [-turn * away[1], turn * away[0]];
                let octant =
                    Octant { away, along, depth: room(away), width: room(along), owns_edges };
                if owns_edges {
                    self.sweep_diagonal(octant, see);
                }
                for mut slopes in self.slopes_in_cone(octant) {
                    while !slopes.is_empty() {
                        slopes.start = self.sweep(simd, octant, slopes.clone(), &mut strips, see);
                    }
                }
            }
        }
    }

    /// Two ranges that do not overlap, and leave out the diagonal.
    fn slopes_in_cone(&self, octant: Octant) -> [Range<u32>; 2] {
        let Some(cone) = self.field.cone else { return [0..DIAGONAL, 0..0] };
        let parts = cone.slopes(octant.away.map(i64::from), octant.along.map(i64::from));
        let fixed = |slope: f64| ((slope * f64::from(DIAGONAL)) as u32).min(DIAGONAL);
        let [one, other] =
            parts.map(|[from, to]| fixed(from)..fixed(to + 1.0 / f64::from(DIAGONAL)));
        [one.clone(), other.start.max(one.end)..other.end]
    }

    /// Decides the cells of an octant within as many of the slopes as one fan covers, and returns the
    /// first slope that is left.
    #[inline(always)]
    fn sweep<S: Simd>(
        &self,
        simd: S,
        octant: Octant,
        slopes: Range<u32>,
        strips: &mut [Strip; BLOCK_DEPTHS],
        see: &mut impl FnMut(Cell),
    ) -> u32 {
        let leaves_side = (octant.width * DIAGONAL).checked_div(slopes.start).unwrap_or(u32::MAX);
        let leaves_range = self.field.depth_at(f64::from(slopes.start) / f64::from(DIAGONAL));
        let end = octant.depth.min(leaves_side).min(leaves_range) + 1;
        let highest_target = (self.relief.highest_ground + self.target - self.eye).max(0) as f32;
        let mut fan = Fan::new(slopes, end);
        for start in (1..end).step_by(BLOCK_DEPTHS) {
            if fan.hides(highest_target / start as f32) {
                break;
            }
            let depths = start..end.min(start + BLOCK_DEPTHS as u32);
            let count = fan.most_cells(depths.end - 1);
            for (depth, strip) in depths.clone().zip(strips.iter_mut()) {
                self.read(octant, depth, fan.first_cell(depth), &mut strip[..count]);
            }
            for (depth, strip) in depths.zip(strips.iter()) {
                let heights = Heights::new(simd, strip, count, [-self.eye, self.target - self.eye]);
                if fan.hides(heights.highest / (depth as f32 - 0.5_f32.copysign(heights.highest))) {
                    continue;
                }
                let centres = fan.centres(depth);
                let first = centres.start.max(u32::from(!octant.owns_edges));
                let [seen, unsure] =
                    fan.judge(depth, first..centres.end.min(octant.width + 1), &heights);
                let first = octant.cell(self.field.origin, depth, first);
                let cell = |bit: u32| octant.cell(first, 0, bit);
                set_bits(seen).map(cell).for_each(&mut *see);
                set_bits(unsure)
                    .map(cell)
                    .filter(|&cell| self.is_in_line(cell))
                    .for_each(&mut *see);
                fan.cross(simd, depth, &heights);
            }
        }
        fan.end()
    }

    /// Beyond the side of the octant the last cell repeats. No line to a target gets there.
    #[inline(always)]
    fn read(&self, octant: Octant, depth: u32, first: u32, strip: &mut [Column]) {
        let axis = self.relief.index(octant.cell(self.field.origin, depth, 0));
        let along =
            octant.along[0] as isize + octant.along[1] as isize * self.relief.stride as isize;
        let columns = &self.relief.columns[..];
        for (column, across) in strip.iter_mut().zip(first..) {
            *column = columns[axis.wrapping_add_signed(along * across.min(octant.width) as isize)];
        }
    }

    #[inline(never)]
    fn is_in_line(&self, cell: Cell) -> bool {
        let target = (cell, self.relief.at(cell).ground + self.target);
        self.relief.passes_over((self.field.origin, self.eye), target, self.rule)
    }

    /// The diagonal passes through a corner at every step, so it keeps its own exact horizon.
    fn sweep_diagonal(&self, octant: Octant, see: &mut impl FnMut(Cell)) {
        let cell = |depth, across| octant.cell(self.field.origin, depth, across);
        let top = |depth, across| self.relief.at(cell(depth, across)).top;
        // A gradient as a rise over a distance in half cells.
        let gradient =
            |height: Height, half_cells: u32| [i64::from(height - self.eye), i64::from(half_cells)];
        let is_steeper = |a: [i64; 2], b: [i64; 2]| a[0] * b[1] > b[0] * a[1];
        let steeper = |a, b| if is_steeper(a, b) { a } else { b };
        let mut horizon = [-1, 0];
        for depth in 1..=octant.depth.min(octant.width) {
            let beside = [top(depth - 1, depth), top(depth, depth - 1)];
            horizon = steeper(gradient(self.rule.deciding(beside), 2 * depth - 1), horizon);
            let column = self.relief.at(cell(depth, depth));
            if is_steeper(gradient(column.ground + self.target, 2 * depth), horizon) {
                see(cell(depth, depth));
            }
            horizon = steeper(gradient(column.top, 2 * depth - 1), horizon);
            horizon = steeper(gradient(column.top, 2 * depth + 1), horizon);
        }
    }
}

impl Octant {
    #[inline(always)]
    fn cell(self, origin: Cell, depth: u32, across: u32) -> Cell {
        let [dx, dy] =
            [0, 1].map(|axis| self.away[axis] * depth as i32 + self.along[axis] * across as i32);
        origin.offset(dx, dy)
    }
}
