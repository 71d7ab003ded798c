//! Judges each floor against its neighbours, and joins the open ones of a row into runs.
//!
//! A grid has no walls between cells, so where two floors side by side are too far apart in height,
//! the upper one is blocked.

use super::{
    BlockedBy,
    columns::{Floor, FloorRow},
    rules::{MAX_STRIDE, Rules},
};

/// For one floor: the number of its run within the row, or why it is blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mark(u32);

impl Mark {
    const FIRST_REASON: u32 = u32::MAX - 255;

    fn blocked(reason: BlockedBy) -> Self {
        Self(Self::FIRST_REASON + reason as u32)
    }

    #[inline]
    pub(super) fn run(self) -> Option<usize> {
        (self.0 < Self::FIRST_REASON).then_some(self.0 as usize)
    }

    #[inline]
    pub(super) fn reason(self) -> BlockedBy {
        BlockedBy::ALL[self.0.saturating_sub(Self::FIRST_REASON) as usize]
    }
}

/// Open floors side by side in a row, each joined to the last.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub cells: u32,
    pub lowest: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct RunRow {
    /// For each of the row's floors.
    pub marks: Vec<Mark>,
    pub runs: Vec<Run>,
    /// Runs of this row that join, where a floor leads on from two.
    pub forks: Vec<[u32; 2]>,
    /// A run, one above it, and the number of cells that they share. A pair may repeat.
    pub overlaps: Vec<[u32; 3]>,
}

/// The floors of the whole grid.
#[derive(Clone, Copy)]
pub(super) struct Floors<'a> {
    pub rows: &'a [FloorRow],
    pub rules: &'a Rules,
}

impl<'a> Floors<'a> {
    /// Empty outside the grid, which a coordinate that wrapped below 0 is.
    #[inline]
    pub(super) fn at(&self, x: usize, y: usize) -> &'a [Floor] {
        self.rows.get(y).map_or(&[], |row| &row.floors[row.column(x)])
    }

    /// Whether the agent can step between two floors, each given with its column. Paint joins a floor
    /// to the nearest one, however far that is.
    #[inline]
    pub(super) fn joins(
        &self,
        (a, column_a): (&Floor, &[Floor]),
        (b, column_b): (&Floor, &[Floor]),
    ) -> bool {
        let is_nearest = |floor, column, to: &Floor| {
            nearest(column, to.height).is_some_and(|found| std::ptr::eq(found, floor))
        };
        a.is_within_step(b, self.rules.step)
            || ((a.is_forced | b.is_forced)
                && is_nearest(a, column_a, b)
                && is_nearest(b, column_b, a))
    }

    pub(super) fn runs(&self, y: usize) -> RunRow {
        let row = &self.rows[y];
        let empty = FloorRow::default();
        let [above, below] = [y.wrapping_sub(1), y + 1].map(|y| self.rows.get(y).unwrap_or(&empty));
        let mut result =
            RunRow { marks: Vec::with_capacity(row.floors.len()), ..RunRow::default() };
        let mut left = 0..0;
        for (x, own) in row.columns().enumerate() {
            let column = &row.floors[own.clone()];
            for floor in column {
                let beside = &row.floors[left.clone()];
                let sides = [
                    beside,
                    &row.floors[row.column(x + 1)],
                    &above.floors[above.column(x)],
                    &below.floors[below.column(x)],
                ];
                if floor.blocked_by != BlockedBy::Nothing {
                    result.marks.push(Mark::blocked(floor.blocked_by));
                } else if (floor.is_steep && self.stays_steep(floor, [x, y]))
                    || sides.iter().any(|side| self.drops_to(side, (floor, column)))
                {
                    result.marks.push(Mark::blocked(BlockedBy::Slope));
                } else {
                    let mut run = None;
                    for (other, mark) in beside.iter().zip(&result.marks[left.clone()]) {
                        if mark.run().is_some() && self.joins((floor, column), (other, beside)) {
                            result.forks.extend(run.replace(mark.0).map(|first| [first, mark.0]));
                        }
                    }
                    result.extend_run(run, floor);
                }
            }
            if column.len() > 1 {
                result.note_overlaps(own.start);
            }
            left = own;
        }
        result
    }

    /// Whether a floor has none to join in the next column, and would look down on an open one.
    #[inline]
    fn drops_to(&self, side: &[Floor], own: (&Floor, &[Floor])) -> bool {
        !side.iter().any(|other| self.joins(own, (other, side)))
            && !own.0.is_forced
            && side
                .iter()
                .rfind(|other| other.height < own.0.height)
                .is_some_and(|lower| lower.blocked_by == BlockedBy::Nothing)
    }

    /// Whether a floor that is steep at its centre also gains too much over some stride that
    /// includes it. A kerb or a riser does not.
    fn stays_steep(&self, floor: &Floor, [x, y]: [usize; 2]) -> bool {
        let stride = self.rules.stride;
        let limit = self.rules.rise_squared * (stride * stride) as f32;
        let mut squared = 0.0;
        for [dx, dy] in [[1, 0], [0, 1]] {
            let mut heights = [floor.height; 2 * MAX_STRIDE + 1];
            for sign in [-1, 1] {
                let (mut height, mut has_ended) = (floor.height, false);
                for away in (1..=stride as isize).map(|away| away * sign) {
                    let column =
                        self.at(x.wrapping_add_signed(away * dx), y.wrapping_add_signed(away * dy));
                    match nearest(column, height).filter(|next| !has_ended && !next.low.is_nan()) {
                        Some(next) => height = next.height,
                        None => has_ended = true,
                    }
                    heights[stride.wrapping_add_signed(away)] = height;
                }
            }
            let rise = heights[..=2 * stride]
                .windows(stride + 1)
                .fold(0.0_f32, |most, window| most.max((window[stride] - window[0]).abs()));
            squared += rise * rise;
            if squared > limit {
                return true;
            }
        }
        false
    }

    /// Pairs of a run of the row above and one of this row that join. A pair may repeat.
    pub(super) fn joints(&self, y: usize, runs: &[RunRow]) -> Vec<[u32; 2]> {
        let mut joints = Vec::new();
        let Some(above) = y.checked_sub(1) else { return joints };
        let (upper_row, lower_row) = (&self.rows[above], &self.rows[y]);
        let (upper_marks, lower_marks) = (&runs[above].marks, &runs[y].marks);
        // One for each parity of storey, so that a roof does not make the floor's pair repeat.
        let mut latest = [[u32::MAX; 2]; 2];
        for (upper, lower) in upper_row.columns().zip(lower_row.columns()) {
            for b in lower.clone() {
                for a in upper.clone() {
                    let (pair, latest) =
                        ([upper_marks[a], lower_marks[b]], &mut latest[(b - lower.start) % 2]);
                    if pair.map(|mark| mark.0) != *latest
                        && pair.iter().all(|mark| mark.run().is_some())
                        && self.joins(
                            (&upper_row.floors[a], &upper_row.floors[upper.clone()]),
                            (&lower_row.floors[b], &lower_row.floors[lower.clone()]),
                        )
                    {
                        *latest = pair.map(|mark| mark.0);
                        joints.push(*latest);
                    }
                }
            }
        }
        joints
    }
}

impl RunRow {
    /// Marks the next floor as part of a run, or of a new one.
    #[inline]
    fn extend_run(&mut self, run: Option<u32>, floor: &Floor) {
        let number = run.unwrap_or_else(|| {
            self.runs.push(Run { cells: 0, lowest: f32::MAX });
            self.runs.len() as u32 - 1
        });
        let run = &mut self.runs[number as usize];
        run.cells += 1;
        if (floor.height < run.lowest) & (floor.height > f32::MIN) {
            run.lowest = floor.height;
        }
        self.marks.push(Mark(number));
    }

    /// For the column whose floors were marked last.
    fn note_overlaps(&mut self, start: usize) {
        let open = self.marks[start..].iter().filter(|mark| mark.run().is_some());
        for (place, lower) in open.clone().enumerate() {
            for upper in open.clone().skip(place + 1) {
                match self
                    .overlaps
                    .iter_mut()
                    .rev()
                    .take(8)
                    .find(|known| known[..2] == [lower.0, upper.0])
                {
                    Some(known) => known[2] += 1,
                    None => self.overlaps.push([lower.0, upper.0, 1]),
                }
            }
        }
    }
}

/// Of two as near, the lower.
#[inline]
pub(super) fn nearest(column: &[Floor], height: f32) -> Option<&Floor> {
    let distance = |floor: &Floor| (f64::from(floor.height) - f64::from(height)).abs();
    column.iter().reduce(|best, floor| if distance(floor) < distance(best) { floor } else { best })
}
