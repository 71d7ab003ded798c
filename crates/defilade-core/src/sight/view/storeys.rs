//! The view on several storeys, by rays that each keep the gradients that are still open.
//!
//! A ray between two others is cast only if one of them gets so far that there are cells between the two. So the
//! cost follows what is seen. Each cell is judged by the ray nearest to its centre, which passes within half a
//! cell of it. At the edge of a shadow that may differ from the line to the centre itself.

use super::{Field, Gaze, View};
use crate::{
    grid::{BitGrid, Run},
    sight::{
        Eye, Sight,
        eye::Height,
        spans::{Span, Spans},
    },
};

/// Slopes are in units of 2⁻¹⁵ cells across for each cell of depth.
const POINT: u32 = 15;
const DIAGONAL: u32 = 1 << POINT;
/// A ray keeps no more openings than this; those further up are closed.
const MOST_OPENINGS: usize = 8;
/// A column of a ray takes about as long as so many cells of a view over heights.
const COST_OF_COLUMN: usize = 2;

/// The ranges of gradient, in millimetres for each cell of depth, that nothing has stopped.
#[derive(Clone, Copy)]
struct Openings {
    ranges: [[f32; 2]; MOST_OPENINGS],
    count: usize,
}

/// An eighth of the circle: from one axis to the diagonal.
struct Octant<'a> {
    spans: &'a Spans,
    field: &'a Field,
    away: [i32; 2],
    along: [i32; 2],
    /// Where the cone meets it, as ranges of slopes.
    in_cone: [[f64; 2]; 2],
    /// The absolute height of the eyes, and the targets' above their ground.
    eye: Height,
    target: Height,
    walkable: &'a BitGrid,
    lit_walls: bool,
    seen: &'a mut BitGrid,
    columns: &'a mut usize,
}

impl Sight {
    pub(super) fn look_over_storeys(
        &self,
        spans: &Spans,
        observer: Eye,
        gaze: Gaze,
        view: &mut View,
    ) {
        let View { seen, field, cells_with_height, .. } = view;
        seen.bits.set(observer.cell, true);
        for away in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
            for along in [[-away[1], away[0]], [away[1], -away[0]]] {
                let in_cone =
                    field.cone.map(|cone| cone.slopes(away.map(i64::from), along.map(i64::from)));
                let mut octant = Octant {
                    spans,
                    field,
                    away,
                    along,
                    in_cone: in_cone.unwrap_or([[0.0, 1.0]; 2]),
                    eye: self.column(observer.cell).ground + observer.height,
                    target: gaze.target,
                    walkable: &self.walkable,
                    lit_walls: gaze.lit_walls,
                    seen: &mut seen.bits,
                    columns: cells_with_height,
                };
                let depths = [0, DIAGONAL].map(|slope| octant.cast(slope));
                octant.fill_wedge([0, DIAGONAL], depths);
            }
        }

        // The rays leave bits, some outside the field: take each run out, and put back its share.
        let [first, last] = field.corners;
        for (row, y) in spans.storeys.rows_over(first.y..last.y + 1) {
            let found = seen.runs.len();
            let whole = Run::new(row, first.x as usize..last.x as usize + 1);
            for run in seen.bits.runs_within(whole) {
                field.clip(y, run.start.into()..run.end.into(), |part| {
                    seen.runs.push(Run::new(row, part.start as usize..part.end as usize));
                });
            }
            seen.bits.clear_words(row, whole.columns());
            seen.runs[found..].iter().for_each(|run| seen.bits.insert_span(row, run.columns()));
        }
        if !seen.bits.get(observer.cell) {
            seen.add(observer.cell.y, observer.cell.x..observer.cell.x + 1);
        }
    }
}

impl Octant<'_> {
    /// Casts the rays between two that have got so far.
    fn fill_wedge(&mut self, [low, high]: [u32; 2], depths: [u32; 2]) {
        let in_cells = |slope: u32| f64::from(slope) / f64::from(DIAGONAL);
        let meets_cone =
            self.in_cone.iter().any(|&[from, to]| from <= in_cells(high) && in_cells(low) <= to);
        if meets_cone && high - low > 1 && depths[0].max(depths[1]) * (high - low) >= DIAGONAL {
            let middle = low.midpoint(high);
            let depth = self.cast(middle);
            self.fill_wedge([low, middle], [depths[0], depth]);
            self.fill_wedge([middle, high], [depth, depths[1]]);
        }
    }

    /// Judges the cells that a ray is the nearest to, and returns the depth at which it ends.
    fn cast(&mut self, slope: u32) -> u32 {
        let origin = self.field.origin;
        let [first, last] = self.field.corners;
        let room = |[x, y]: [i32; 2]| {
            let edge = if x + y > 0 { last } else { first };
            (x * (edge.x - origin.x) + y * (edge.y - origin.y)) as u32
        };
        let in_range = self
            .field
            .depth_at(f64::from(slope.saturating_sub(DIAGONAL / 8)) / f64::from(DIAGONAL));
        let (deepest, widest) = (room(self.away).min(in_range), room(self.along));
        let (away, along) = (self.away, self.along);
        let column = |depth: u32, across: u32| {
            let [dx, dy] =
                [0, 1].map(|axis| away[axis] * depth as i32 + along[axis] * across as i32);
            origin.offset(dx, dy)
        };

        let mut openings = Openings::within(self.spans.at(origin), self.eye);
        let mut entered = u32::from(slope == DIAGONAL);
        for depth in 1..=deepest {
            if openings.count == 0 || entered > widest {
                *self.columns += COST_OF_COLUMN * depth as usize;
                return depth - 1;
            }
            let left = (slope * (2 * depth + 1) + DIAGONAL) >> (POINT + 1);
            let own = nearest_cell(slope, depth);
            let mut per_near = 1.0 / (depth as f32 - 0.5);
            for across in entered..=left {
                let per_far = match across < left {
                    true => slope as f32 / ((2 * across + 1) << (POINT - 1)) as f32,
                    false => 1.0 / (depth as f32 + 0.5),
                };
                let cell = column(depth, across);
                let spans = self.spans.at(cell);
                if own == Some(across) && across <= widest {
                    self.judge(cell.x, spans, depth, &openings);
                }
                openings.pass(spans, self.eye, [per_near, per_far]);
                per_near = per_far;
            }
            entered = left;
        }
        *self.columns += COST_OF_COLUMN * deepest as usize;
        deepest
    }

    #[inline(always)]
    fn judge(&mut self, x: i32, spans: &[Span], depth: u32, openings: &Openings) {
        for span in spans {
            let Some(cell) = span.cell(x) else { continue };
            let height = span.ground + self.target;
            let gradient = (height - self.eye) as f32 / depth as f32;
            let on_entry = height as f32 - gradient / 2.0;
            let is_in_span = (span.ground as f32) < on_entry && on_entry < span.ceiling as f32;
            let is_wall = span.top >= height && !self.walkable.get(cell);
            if is_in_span
                && height < span.ceiling
                && openings.contain(gradient)
                && (self.lit_walls || !is_wall)
            {
                self.seen.set(cell, true);
            }
        }
    }
}

/// The cell at a depth that a ray is the nearest to, among those that are cast for that depth.
#[inline(always)]
fn nearest_cell(slope: u32, depth: u32) -> Option<u32> {
    let gap = DIAGONAL / depth.next_power_of_two();
    let across = (slope * depth + DIAGONAL / 2) >> POINT;
    let twice_aside = 2 * ((slope * depth) as i32 - (across << POINT) as i32);
    let most = (gap * depth) as i32;
    (slope & (gap - 1) == 0 && -most < twice_aside && twice_aside <= most).then_some(across)
}

impl Openings {
    /// Those by which a ray leaves the observer's own column.
    fn within(spans: &[Span], eye: Height) -> Self {
        let own = spans.iter().find(|span| span.ground < eye && eye < span.ceiling);
        let range = own.map(|span| {
            [span.ground, span.ceiling].map(|height| 2.0 * (height as f32 - eye as f32))
        });
        Self { ranges: [range.unwrap_or_default(); MOST_OPENINGS], count: range.is_some().into() }
    }

    #[inline(always)]
    fn contain(&self, gradient: f32) -> bool {
        self.ranges[..self.count].iter().any(|&[low, high]| low < gradient && gradient < high)
    }

    /// Takes them through a column, given the reciprocals of the depths at which the ray enters and leaves it.
    #[inline(always)]
    fn pass(&mut self, spans: &[Span], eye: Height, [per_near, per_far]: [f32; 2]) {
        let through = |span: &Span, [low, high]: [f32; 2]| {
            let [top, ceiling] = [span.top, span.ceiling].map(|height| height as f32 - eye as f32);
            let lowest = top * if top > 0.0 { per_near } else { per_far };
            let highest = ceiling * if ceiling > 0.0 { per_far } else { per_near };
            [if lowest > low { lowest } else { low }, if highest < high { highest } else { high }]
        };
        if let ([span], 1) = (spans, self.count) {
            self.ranges[0] = through(span, self.ranges[0]);
            self.count = usize::from(self.ranges[0][0] < self.ranges[0][1]);
            return;
        }
        let before = *self;
        self.count = 0;
        for &range in &before.ranges[..before.count] {
            for [low, high] in spans.iter().map(|span| through(span, range)) {
                if low < high && self.count < MOST_OPENINGS {
                    self.ranges[self.count] = [low, high];
                    self.count += 1;
                }
            }
        }
    }
}
