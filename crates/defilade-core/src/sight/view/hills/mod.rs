//! The view over a heightmap whose samples are the corners of the cells.
//!
//! A [`Fan`] bounds the horizon from both sides, which decides nearly every cell. For each of the rest, its own ray
//! is taken through the few strips that may hide it. What is then still too close to call gets the exact line test,
//! so rounding never shows in the answer.

mod fan;

pub(super) use fan::Passed;

use super::field::Field;
use crate::{
    grid::{BitGrid, Cell, Size},
    sight::{
        eye::Height,
        relief::Relief,
        solid::{Blocks, Samples, Solids, Spot, centre},
    },
    terrain::Scenery,
};
use fan::{Fan, Line, RAYS, SAMPLES, Strip, WEDGES};
use fearless_simd::{Simd, f32x8, prelude::*};

/// Lines are read this many at a time, which keeps the reads close together in any direction.
const LINES: i32 = Blocks::SIDE;
/// Far more than rounding adds to a gradient: as a share of that, and of the steepest step in the ground.
const SLACK: f32 = 1e-5;

pub(super) struct Hills<'a> {
    pub solids: &'a Solids,
    pub relief: &'a Relief,
    pub size: Size,
    pub field: &'a Field,
    /// It is above the ground.
    pub eye: Spot,
    pub target: Height,
    pub samples: &'a Samples,
}

/// An eighth of the circle: from one axis to the diagonal.
#[derive(Clone, Copy)]
struct Octant {
    away: [i32; 2],
    along: [i32; 2],
    /// The sample before the eye in both directions, and how far past it the eye is in each.
    origin: Cell,
    eye: [f32; 2],
    /// In each direction, the last sample of the field, and the first and the last of the level.
    last: [i32; 2],
    level: [[i32; 2]; 2],
}

impl Hills<'_> {
    /// Adds each cell of the field that the ground does not hide, and perhaps others. Returns about the nanoseconds
    /// that it took.
    #[inline(always)]
    pub(super) fn run<S: Simd>(
        &self,
        simd: S,
        passed: &mut Vec<Passed>,
        seen: &mut BitGrid,
    ) -> usize {
        let mut work = 0;
        for away in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
            for turn in [1, -1] {
                let octant = self.octant(away, [-turn * away[1], turn * away[0]]);
                let mut slope = 0.0;
                while slope < 1.0 {
                    let leaves_side = (octant.last[1] as f32 + 1.0) / (slope + 1e-9) + 2.0;
                    let leaves_range = self.field.depth_at(slope.into()).saturating_add(4);
                    let last = octant.last[0]
                        .min(leaves_side as i32)
                        .min(leaves_range.min(1 << 20) as i32);
                    let mut fan = Fan::new(slope, last as f32);
                    slope = fan.slopes[WEDGES];
                    let last = last.min(self.depth_in_cone(octant, [fan.slopes[0], slope]));
                    passed.clear();
                    self.sweep(simd, octant, (&mut fan, last), passed, seen);
                    work += 100 * passed.len() + 2 * last.max(0) as usize;
                }
            }
        }
        work
    }

    fn octant(&self, away: [i32; 2], along: [i32; 2]) -> Octant {
        let in_cells = [0, 1].map(|axis| self.eye[axis] / Scenery::PARTS as f32);
        let before = |axis: usize| {
            if away[axis] + along[axis] > 0 {
                in_cells[axis].floor()
            } else {
                in_cells[axis].ceil()
            }
        };
        let origin = Cell::new(before(0) as i32, before(1) as i32);
        let span = |[x, y]: [i32; 2], corners: [Cell; 2]| {
            let [a, b] =
                corners.map(|corner| x * (corner.x - origin.x) + y * (corner.y - origin.y));
            [a.min(b), a.max(b)]
        };
        let level =
            [Cell::default(), Cell::new(self.size.width() as i32, self.size.height() as i32)];
        let field = [self.field.corners[0], self.field.corners[1].offset(1, 1)];
        let past = |way: [i32; 2]| {
            let axis = usize::from(way[0] == 0);
            (in_cells[axis] - before(axis)).abs()
        };
        Octant {
            away,
            along,
            origin,
            eye: [away, along].map(past),
            last: [away, along].map(|way| span(way, field)[1]),
            level: [away, along].map(|way| span(way, level)),
        }
    }

    /// The cone's tip is the centre of a cell and the fan's is the eye, so near them the two always meet.
    fn depth_in_cone(&self, octant: Octant, [first, last]: [f32; 2]) -> i32 {
        let Some(cone) = self.field.cone else { return i32::MAX };
        let parts = cone.slopes(octant.away.map(i64::from), octant.along.map(i64::from));
        let gap = |[from, to]: [f64; 2]| {
            if from > to {
                1.0
            } else {
                (from - f64::from(last)).max(f64::from(first) - to).clamp(1e-9, 1.0)
            }
        };
        let off_centre =
            [self.eye[0] - centre(self.field.origin.x), self.eye[1] - centre(self.field.origin.y)];
        let cells =
            f64::from(off_centre[0].abs() + off_centre[1].abs()) / f64::from(Scenery::PARTS);
        (3.0 + (2.0 * cells + 1e-3) / gap(parts[0]).min(gap(parts[1])) + cells) as i32
    }

    #[inline(always)]
    fn sweep<S: Simd>(
        &self,
        simd: S,
        octant: Octant,
        (fan, last): (&mut Fan, i32),
        passed: &mut Vec<Passed>,
        seen: &mut BitGrid,
    ) {
        let edges = [fan.slopes[0], fan.slopes[WEDGES]];
        let across =
            |edge: usize, line: i32| edges[edge] * (line as f32 - octant.eye[0]) + octant.eye[1];
        let above_eye = |ground: f32| ground + self.target as f32 - self.eye[2];
        let mut lines = [Line::EMPTY; LINES as usize + 1];
        for start in (0..last).step_by(LINES as usize) {
            let end = last.min(start + LINES);
            let depths = [start, end].map(|line| line as f32 - octant.eye[0]);
            if start > 0 {
                if self.is_under(above_eye(self.samples.highest).max(0.0) / depths[0], fan.floor) {
                    break;
                }
                let corners = [
                    octant.cell(start, across(0, start) as i32 - 1),
                    octant.cell(end, across(1, end) as i32 + 2),
                ];
                let highest = above_eye(self.samples.highest_between(corners));
                if self.is_under(highest / depths[usize::from(highest < 0.0)], fan.floor) {
                    continue;
                }
            }

            let count = ((across(1, end) - across(0, end)) as usize + 6).min(SAMPLES);
            for (number, line) in (start..=end).zip(&mut lines) {
                self.read(
                    octant,
                    number,
                    across(0, number - 1).floor() as i32 - i32::from(number < 2),
                    count,
                    line,
                );
            }
            for (number, pair) in (start + 1..=end).zip(lines.windows(2)) {
                // The targets are halfway through the strip, so its far side does not hide them.
                let least = fan.least;
                passed.push(fan.pass(simd, &octant.strip(number, [&pair[0], &pair[1]]), number));
                let depth = number as f32 - 0.5 - octant.eye[0];
                if depth <= 0.0 {
                    continue;
                }
                let per_depth = 1.0 / depth;
                let per_gap = per_depth / fan.gap;
                // Two fans work out their shared edge alike, so a square is in one or both.
                let [from, to] = edges.map(|slope| slope * depth + octant.eye[1] + 0.5);
                let first = from as i32 + i32::from((from as i32 as f32) < from);
                for sample in first..(to as i32).min(octant.last[1]) + 1 {
                    let wedge = (((sample as f32 - from) * per_gap) as usize).min(WEDGES - 1);
                    let cell = octant.square(number, sample);
                    let gradient = above_eye(self.relief.at(cell).ground as f32) * per_depth;
                    if self.is_under(gradient, least[wedge]) {
                        continue;
                    }
                    let is_seen = self.is_under(fan.most[wedge], gradient)
                        || self.is_open(simd, octant, [number, sample], (wedge, gradient), passed);
                    if is_seen {
                        seen.set(cell, true);
                    }
                }
            }
        }
    }

    /// Whether one gradient is surely less than another.
    #[inline(always)]
    fn is_under(&self, gradient: f32, other: f32) -> bool {
        gradient + SLACK * (gradient.abs() + self.samples.steepest + 1.0) < other
    }

    /// Beyond the side of the level the last sample repeats, as the ground does.
    #[inline(always)]
    fn read(&self, octant: Octant, number: i32, first: i32, count: usize, line: &mut Line) {
        let [[nearest, furthest], [low, high]] = octant.level;
        let axis = octant.cell(number.max(nearest).min(furthest), 0);
        let heights = self.samples.heights.values();
        let stride = self.samples.heights.size().width() as isize;
        let axis = axis.y as isize * stride + axis.x as isize;
        let along = octant.along[0] as isize + octant.along[1] as isize * stride;
        line.first = first;
        if low <= first && first + count as i32 <= high {
            let mut index = axis + along * first as isize;
            for height in &mut line.heights[..count] {
                *height = heights[index as usize] - self.eye[2];
                index += along;
            }
            return;
        }
        for (height, across) in line.heights[..count].iter_mut().zip(first..) {
            let index = axis + along * across.max(low).min(high) as isize;
            *height = heights[index as usize] - self.eye[2];
        }
    }

    /// For a target whose gradient is between the bounds of its wedge.
    #[inline(always)]
    fn is_open<S: Simd>(
        &self,
        simd: S,
        octant: Octant,
        [number, sample]: [i32; 2],
        (wedge, gradient): (usize, f32),
        passed: &[Passed],
    ) -> bool {
        let slope = (sample as f32 - 0.5 - octant.eye[1]) / (number as f32 - 0.5 - octant.eye[0]);
        let slope = slope.clamp(0.0, 1.0);
        let mut is_close = false;
        let mut lines = [Line::EMPTY; 2];
        for earlier in passed.iter().rev() {
            if self.is_under(earlier.so_far[wedge % RAYS], gradient) {
                break;
            }
            if self.is_under(earlier.in_strip[wedge % RAYS], gradient) {
                continue;
            }
            let first = (slope * ((earlier.line - 1) as f32 - octant.eye[0]) + octant.eye[1])
                .floor() as i32;
            for (number, line) in (earlier.line - 1..).zip(&mut lines) {
                self.read(octant, number, first, 3, line);
            }
            let steepest = octant
                .strip(earlier.line, lines.each_ref())
                .cross(simd, f32x8::splat(simd, slope))
                .steepest[0];
            // Half of its own strip is behind the target.
            if earlier.line < number && self.is_under(gradient, steepest) {
                return false;
            }
            is_close |= !self.is_under(steepest, gradient);
        }
        let cell = octant.square(number, sample);
        !is_close
            || !self.solids.ground_blocks([
                self.eye,
                [
                    centre(cell.x),
                    centre(cell.y),
                    (self.relief.at(cell).ground + self.target) as f32,
                ],
            ])
    }
}

impl Octant {
    #[inline(always)]
    fn cell(self, depth: i32, across: i32) -> Cell {
        self.origin.offset(
            self.away[0] * depth + self.along[0] * across,
            self.away[1] * depth + self.along[1] * across,
        )
    }

    /// The cell whose furthest corner is a sample.
    #[inline(always)]
    fn square(self, depth: i32, across: i32) -> Cell {
        let [right, down] = [0, 1].map(|axis| (self.away[axis] + self.along[axis]).max(0));
        self.cell(depth, across).offset(-right, -down)
    }

    /// The one that ends on a line.
    #[inline(always)]
    fn strip(self, number: i32, lines: [&Line; 2]) -> Strip<'_> {
        let leans_along = self.away[0] + self.along[0] == self.away[1] + self.along[1];
        Strip { lines, depth: (number - 1) as f32 - self.eye[0], start: self.eye[1], leans_along }
    }
}
