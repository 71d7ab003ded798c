//! The view on a plane of bits: shadowcasting with full square blockers, a run of cells at a time.
//!
//! A beam is a range of slopes from the observer's centre. It goes up or down the rows, and each
//! run of clear cells that it enters narrows it. A cell is seen if its centre is in a beam, which is
//! the line test exactly. There are no octants: a flat beam is just a wide one, so every result is a
//! stretch of a row. The cost is one step for each beam in each row.

use super::field::Field;
use crate::{
    grid::{BitGrid, Cell, find_bit},
    sight::CornerRule,
};
use std::ops::Range;

/// Slopes are columns per row, in units of 2⁻⁴⁰. Two slopes to corners or centres are the same or
/// 2⁻³⁰ apart, so a nudge of two units settles every tie, and is too small to change anything else.
const POINT: u32 = 40;
const NUDGE: i64 = 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Beam {
    low: i64,
    high: i64,
    /// The row that it enters next, counted from the observer's.
    depth: i32,
}

pub(super) trait Sink {
    /// Whether to hear of blocking cells that are in line of sight.
    fn wants_blockers(&self) -> bool;
    /// Clear cells that are in line of sight. No cell comes twice.
    fn clear(&mut self, y: i32, columns: Range<i32>);
    fn blocker(&mut self, cell: Cell);
}

pub(super) struct Shadowcast<'a> {
    /// Only the cells within `corners` are read.
    pub clear: &'a BitGrid,
    pub corners: [Cell; 2],
    pub field: &'a Field,
    pub rule: CornerRule,
}

impl Shadowcast<'_> {
    /// Reports every cell of the field that is in line of sight, and some just outside the field.
    #[inline(always)]
    pub(super) fn run(&self, beams: &mut Vec<Beam>, sink: &mut impl Sink) {
        let origin = self.field.origin;
        let [first, last] = self.corners;
        let row = self.clear.row(origin.y as usize);
        let end = find_bit(row, false, origin.x as usize + 1, last.x as usize + 1) as i32;
        let start = (self.clear.previous_clear(origin.offset(-1, 0)) + 1).max(first.x);
        sink.clear(origin.y, start..end);
        for x in [start - 1, end] {
            if sink.wants_blockers() && (first.x..=last.x).contains(&x) {
                sink.blocker(Cell::new(x, origin.y));
            }
        }

        let (low, high) = (self.left_edge(start, 1), self.right_edge(end, 1));
        for (down, rows) in [(1, last.y - origin.y), (-1, origin.y - first.y)] {
            match &self.field.cone {
                None => beams.push(Beam { low, high, depth: 1 }),
                Some(cone) => beams.extend(cone.slopes([0, down.into()], [1, 0]).map(|slopes| {
                    let [from, to] = slopes.map(|slope| (slope * (1_i64 << POINT) as f64) as i64);
                    Beam { low: low.max(from), high: high.min(to), depth: 1 }
                })),
            }
            while let Some(mut beam) = beams.pop() {
                while beam.low < beam.high && beam.depth <= rows {
                    beam = self.cross_row(beam, down, beams, sink);
                }
            }
        }
    }

    /// Takes a beam through its row. Returns one beam that comes out, and stacks any others.
    #[inline(always)]
    fn cross_row(
        &self,
        beam: Beam,
        down: i32,
        beams: &mut Vec<Beam>,
        sink: &mut impl Sink,
    ) -> Beam {
        let Beam { low, high, depth } = beam;
        let origin = self.field.origin;
        let [first, last] = self.corners;
        let y = origin.y + down * depth;
        let (near, far) = (2 * i64::from(depth) - 1, 2 * i64::from(depth) + 1);
        let column = |doubled: i64| origin.x + ((doubled + (1 << POINT)) >> (POINT + 1)) as i32;
        let touched =
            column((low * near).min(low * far))..column((high * near).max(high * far)) + 1;
        let from = touched.start.max(first.x);
        let end = touched.end.min(last.x + 1);
        let row = self.clear.row(y as usize);
        let find = |value, from: i32| find_bit(row, value, from as usize, end as usize) as i32;

        if from == touched.start && find(false, from) == touched.end {
            let lit = self.centres(low, high, depth);
            if !lit.is_empty() {
                sink.clear(y, lit);
            }
            return Beam { low, high, depth: depth + 1 };
        }

        if sink.wants_blockers() {
            self.report_facing_blockers(beam, down, sink);
        }
        let mut onward = Beam { low: 0, high: 0, depth };
        let mut start = find(true, from);
        while start < end {
            let run = start..find(false, start);
            start = find(true, run.end);
            if self.rule == CornerRule::Loose && self.is_pinched(beam, &run, y - down) {
                continue;
            }
            // An edge cuts the beam on the near side of the row if it faces away from the observer,
            // and otherwise on the far side, after the ray has passed the centres.
            let cuts_near = [run.start > origin.x, run.end <= origin.x];
            let [left, right] = cuts_near.map(|cuts_near| if cuts_near { near } else { far });
            let low_out = low.max(self.left_edge(run.start, left));
            let high_out = high.min(self.right_edge(run.end, right));
            let low_in = if cuts_near[0] { low_out } else { low };
            let high_in = if cuts_near[1] { high_out } else { high };
            let reached = self.centres(low_in, high_in, depth);
            let lit = reached.start.max(run.start)..reached.end.min(run.end);
            if !lit.is_empty() {
                sink.clear(y, lit);
            }
            if sink.wants_blockers() {
                for (x, across) in
                    [(run.start - 1, origin.x - run.start + 1), (run.end, run.end - origin.x)]
                {
                    if across >= depth && reached.contains(&x) && (from..end).contains(&x) {
                        sink.blocker(Cell::new(x, y));
                    }
                }
            }
            if low_out < high_out {
                if onward.low < onward.high {
                    beams.push(onward);
                }
                onward = Beam { low: low_out, high: high_out, depth: depth + 1 };
            }
        }
        onward
    }

    /// The blockers whose centres are reached through their near side, which no cell beside them
    /// can hide. With the loose rule that takes in the diagonal, past a clear cell.
    fn report_facing_blockers(&self, beam: Beam, down: i32, sink: &mut impl Sink) {
        let origin = self.field.origin;
        let [first, last] = self.corners;
        let depth = beam.depth;
        let y = origin.y + down * depth;
        let reached = self.centres(beam.low, beam.high, depth);
        let end = reached.end.min(origin.x + depth + 1).min(last.x + 1).max(0) as usize;
        let mut x = reached.start.max(origin.x - depth).max(first.x) as usize;
        loop {
            let found = find_bit(self.clear.row(y as usize), false, x, end);
            if found == end {
                return;
            }
            let cell = Cell::new(found as i32, y);
            let dx = found as i32 - origin.x;
            let is_past_corner = || {
                self.rule == CornerRule::Loose
                    && self.clear.get(cell.offset(0, -down))
                    && !self.clear.get(cell.offset(-dx.signum(), 0))
            };
            if dx.abs() < depth || is_past_corner() {
                sink.blocker(cell);
            }
            x = found + 1;
        }
    }

    /// Whether a beam meets a run only at a corner where two blockers touch.
    #[inline(always)]
    fn is_pinched(&self, beam: Beam, run: &Range<i32>, previous_y: i32) -> bool {
        let origin = self.field.origin;
        let entry = |slope: i64| {
            origin.x
                + ((slope * (2 * i64::from(beam.depth) - 1) + (1 << POINT)) >> (POINT + 1)) as i32
        };
        let blocks =
            |x| Cell::new(x, previous_y) != origin && !self.clear.get(Cell::new(x, previous_y));
        (run.start == entry(beam.high) && blocks(run.start))
            || (run.end - 1 == entry(beam.low) && blocks(run.end - 1))
    }

    /// The columns whose centres are between two slopes.
    #[inline(always)]
    fn centres(&self, low: i64, high: i64, depth: i32) -> Range<i32> {
        let after =
            |slope: i64| self.field.origin.x + 1 + ((slope * i64::from(depth)) >> POINT) as i32;
        after(low)..after(high)
    }

    /// The slope to the left side of a column, `half_rows` from the observer.
    #[inline(always)]
    fn left_edge(&self, x: i32, half_rows: i64) -> i64 {
        self.slope(x, half_rows) + self.inward()
    }

    /// The same for the side where a run ends.
    #[inline(always)]
    fn right_edge(&self, end: i32, half_rows: i64) -> i64 {
        self.slope(end, half_rows) - self.inward()
    }

    #[inline(always)]
    fn slope(&self, x: i32, half_rows: i64) -> i64 {
        (i64::from(2 * (x - self.field.origin.x) - 1) << POINT) / half_rows
    }

    #[inline(always)]
    fn inward(&self) -> i64 {
        if self.rule == CornerRule::Strict { NUDGE } else { -NUDGE }
    }
}
