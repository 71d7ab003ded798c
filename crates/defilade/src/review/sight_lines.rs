//! Long lines of sight, from the views of an even sample of cells.
//!
//! Every line that is given is real. One that none of the sample lies near can be missed.

use super::{Finding, Review, ReviewOptions, ReviewRule};
use crate::{Cell, Eye, Result, View, ViewOptions, grid::Run, parallel};
use std::{cmp::Reverse, collections::BTreeSet};

const MAX_WATCHERS: usize = 2048;
const MIN_WATCHERS: usize = 16;
/// Over hills a view costs about as much as the level has cells. This is the budget for all of them.
const CELLS_VIEWED: usize = 1 << 25;

impl Review<'_> {
    /// Longest first. A line is left out if both its regions have a longer one.
    pub(super) fn long_sight_lines(&self, options: &ReviewOptions) -> Result<Vec<Finding>> {
        let (size, limit) = (self.terrain.size(), options.max_sight_line);
        let metres = |[a, b]: [Cell; 2]| a.distance(b) * self.terrain.cell_size();
        if metres([Cell::default(), size.cell(size.cell_count() - 1)]) <= limit {
            return Ok(Vec::new());
        }
        let eye = Eye::new(Cell::default(), options.eye_height)?;
        let extend = |lines: &mut [[Cell; 2]]| {
            parallel::share_chunks(lines, 1, View::runs_only, |view, _, line| {
                line[0] = [line[0][1], self.furthest(eye.moved_to(line[0][1]), view)];
            });
        };
        let mut lines = Vec::from_iter(self.watchers().into_iter().map(|watcher| [watcher; 2]));
        extend(&mut lines);
        // A watcher is somewhere along a line, so each region's best is followed back from its far end.
        lines.retain(|&line| 2.0 * metres(line) > limit);
        lines.sort_by_key(|&[near, far]| {
            (self.partition.labels()[near], Reverse(near.distance_squared(far)))
        });
        lines.dedup_by_key(|line| self.partition.labels()[line[0]]);
        extend(&mut lines);
        lines.retain(|&line| metres(line) > limit);
        lines.iter_mut().for_each(|line| line.sort_unstable());
        lines.sort_by_key(|&[a, b]| (Reverse(a.distance_squared(b)), a, b));
        let mut told = BTreeSet::new();
        lines.retain(|line| {
            line.map(|end| told.insert(self.partition.labels()[end])).contains(&true)
        });
        Ok(Vec::from_iter(lines.into_iter().map(|line| {
            let (far, length) = (line[1], metres(line));
            let message =
                format!("a line of sight runs {length:.0} m to {far}, over the limit of {limit} m");
            Finding::new(ReviewRule::LongSightLine, line[0], message).along(line)
        })))
    }

    fn watchers(&self) -> Vec<Cell> {
        let walkable = self.terrain.walkable();
        let most = match self.terrain.has_heights() {
            true => (CELLS_VIEWED / walkable.size().cell_count()).clamp(MIN_WATCHERS, MAX_WATCHERS),
            false => MAX_WATCHERS,
        };
        // An odd gap does not fall in step with rows whose length is a power of two.
        walkable.cells().step_by(walkable.count().div_ceil(most) | 1).collect()
    }

    /// The furthest walkable cell in view.
    fn furthest(&self, eye: Eye, view: &mut View) -> Cell {
        let options = ViewOptions { target_height: eye.height(), ..ViewOptions::default() };
        if self.sight.view(eye, &options, view).is_err() {
            return eye.cell();
        }
        let ends = |run: Run| [run.cell(0), run.cell(run.len() as usize - 1)];
        let rank = |end: Cell| (end.distance_squared(eye.cell()), Reverse(end));
        let mut best = rank(eye.cell());
        // Far runs come late, and most others are then passed over at a glance.
        for &run in view.runs().iter().rev() {
            if ends(run).into_iter().any(|end| rank(end) > best) {
                let walkable = self.terrain.walkable().runs_within(run);
                best = walkable.flat_map(ends).map(rank).fold(best, Ord::max);
            }
        }
        best.1.0
    }
}
