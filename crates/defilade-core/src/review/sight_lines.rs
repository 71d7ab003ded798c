//! Long lines of sight, by branch and bound.
//!
//! One sweep bounds how far each cell sees. A cell then gets a view only if its bound beats both the
//! limit and the best line of its region so far. On level ground the bounds are exact, so that is about
//! one view for each region. Over hills they are loose, and the views go from a coarse lattice of cells
//! to ever finer ones, within a budget. A verdict that the budget leaves open is a warning.

use super::{Finding, Review, ReviewOptions, ReviewRule};
use crate::{
    Cell, Eye, Layer, Result, View, ViewOptions, grid::Run, parallel, segments::is_near,
    sight::SightBounds,
};
use glam::DVec2;
use std::{cmp::Reverse, collections::BTreeMap};

/// Budgets are about nanoseconds on one core, but are counted, so every machine stops at the same cell.
/// The first holds once a line is found, when more work can only lengthen the list.
const BUDGET_FOR_THE_LIST: usize = 200_000_000;
const BUDGET_FOR_THE_VERDICT: usize = 4_000_000_000;
/// On a level where the sweep would take longer, views are tried first.
const QUICK_SWEEP: usize = 1_000_000_000;
/// Views run side by side in batches of this many.
const BATCH: usize = 32;
/// A line whose ends are nearer to another than this share of that one's length is a stretch of it.
const SAME_LINE: f64 = 0.02;

impl Review<'_> {
    /// Longest first. A line is left out if both its regions have a longer one, or it runs along a longer one of either.
    pub(super) fn long_sight_lines(&self, options: &ReviewOptions) -> Result<Vec<Finding>> {
        let limit = options.max_sight_line;
        let mut search = Search {
            review: self,
            eye: Eye::new(Cell::default(), options.eye_height)?,
            limit,
            reach: None,
            best: vec![None; self.partition.regions().len() + 1],
            has_line: false,
            cost: 0,
        };
        if let Some(cell) = search.run()? {
            let message = format!(
                "no line of sight over {limit} m was found, but the level is too large and uneven to try every cell; this one was not tried"
            );
            return Ok(vec![Finding {
                is_error: false,
                ..Finding::new(ReviewRule::LongSightLine, cell, message)
            }]);
        }
        let mut lines = Vec::from_iter(search.best.iter().flatten().copied());
        lines.iter_mut().for_each(|line| line.sort_unstable());
        lines.sort_by_key(|&[a, b]| (Reverse(search.squared_length([a, b])), a, b));
        let mut told = BTreeMap::<u32, Vec<[DVec2; 2]>>::new();
        lines.retain(|line| {
            let regions = line.map(|end| self.partition.labels()[end]);
            let ends = line.map(|end| self.terrain.storeys().plan_cell(end));
            let ends = ends.map(|end| DVec2::new(end.x.into(), end.y.into()));
            let covers = |&[from, to]: &[DVec2; 2]| {
                ends.iter().all(|&end| is_near([from, to], end, SAME_LINE * from.distance(to)))
            };
            let is_new = regions.iter().any(|region| !told.contains_key(region))
                && !regions.iter().filter_map(|region| told.get(region)).flatten().any(covers);
            for region in regions {
                told.entry(region).or_default().extend(is_new.then_some(ends));
            }
            is_new
        });
        Ok(Vec::from_iter(lines.into_iter().map(|line| {
            let far = self.terrain.storeys().name(line[1]);
            let length = search.metres(search.squared_length(line));
            let message =
                format!("a line of sight runs {length:.0} m to {far}, over the limit of {limit} m");
            Finding::new(ReviewRule::LongSightLine, line[0], message).along(line)
        })))
    }
}

struct Search<'a> {
    review: &'a Review<'a>,
    eye: Eye,
    limit: f32,
    /// The bounds, once the sweep has run.
    reach: Option<Layer<u32>>,
    /// The longest line over the limit that is known from each region, by its label.
    best: Vec<Option<[Cell; 2]>>,
    has_line: bool,
    cost: usize,
}

impl Search<'_> {
    /// Returns a cell that might still see too far, if no line was found and not every cell was tried.
    fn run(&mut self) -> Result<Option<Cell>> {
        if !self.review.sight.play_area().cells().any(|cell| self.may_improve(cell)) {
            return Ok(None);
        }
        let bounds = SightBounds::new(self.review.sight, self.eye);
        if bounds.cost()? > QUICK_SWEEP {
            let untried = self.look_from(self.coarse_to_fine(), BUDGET_FOR_THE_LIST);
            if self.has_line || untried.is_none() {
                self.look_back();
                return Ok(None);
            }
        }
        let reach = bounds.squared_reach()?;
        let most_promising = self.furthest_seeing(&reach);
        let is_bounded = !reach.values().contains(&u32::MAX);
        let bounds = Vec::from_iter(most_promising.iter().map(|&cell| (cell, reach[cell])));
        self.reach = Some(reach);
        let mut untried = self.look_from(most_promising.into_iter(), BUDGET_FOR_THE_VERDICT);
        let is_settled =
            is_bounded && !bounds.iter().any(|&(cell, most)| self.is_improvement(cell, most));
        if untried.is_none() && !is_settled {
            untried = self.look_from(self.coarse_to_fine(), BUDGET_FOR_THE_VERDICT);
        }
        if untried.is_some() {
            self.look_back();
        }
        Ok(untried.filter(|_| !self.has_line))
    }

    /// Of each region, the cell with the highest bound that is one.
    fn furthest_seeing(&self, reach: &Layer<u32>) -> Vec<Cell> {
        let mut best: Vec<Option<(u32, Cell)>> = vec![None; self.best.len()];
        let labels = self.review.partition.labels();
        for run in self.review.sight.play_area().runs() {
            let [labels, reach] = [labels, reach].map(|layer| &layer.row(run.row())[run.columns()]);
            for (offset, (&label, &reach)) in labels.iter().zip(reach).enumerate() {
                let best = &mut best[label as usize];
                if reach < u32::MAX && best.is_none_or(|(most, _)| reach > most) {
                    *best = Some((reach, run.cell(offset)));
                }
            }
        }
        best.into_iter().flatten().map(|(_, cell)| cell).collect()
    }

    /// Every cell once: first those on a lattice as wide as the level, and then on each finer one.
    fn coarse_to_fine(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = self.review.terrain.size();
        let widest = size.width().max(size.height()).ilog2() + 1;
        (0..=widest).rev().flat_map(move |power| {
            let step = 1_usize << power;
            let rows = (0..size.height()).step_by(step);
            let cells =
                rows.flat_map(move |y| (0..size.width()).step_by(step).map(move |x| (x, y)));
            let is_new = move |&(x, y): &(usize, usize)| power == widest || (x | y) & step != 0;
            cells.filter(is_new).map(|(x, y)| Cell::new(x as i32, y as i32))
        })
    }

    /// A lattice cell is somewhere along a line, so the view from its far end may lengthen it.
    fn look_back(&mut self) {
        let mut lines = Vec::from_iter(self.best.iter().flatten().copied());
        lines.sort_by_key(|&line| Reverse(self.squared_length(line)));
        self.cost = 0;
        self.look_from(lines.into_iter().map(|[_, far]| far), BUDGET_FOR_THE_LIST);
    }

    /// Returns the first cell that the budget had no room for.
    fn look_from(&mut self, mut cells: impl Iterator<Item = Cell>, budget: usize) -> Option<Cell> {
        let mut lines = Vec::new();
        loop {
            let walkable = self.review.sight.play_area();
            let wanted =
                cells.by_ref().filter(|&cell| walkable.get(cell) && self.may_improve(cell));
            lines.clear();
            lines.extend(wanted.take(BATCH).map(|cell| ([cell; 2], 0)));
            let &([first, _], _) = lines.first()?;
            if self.cost > if self.has_line { BUDGET_FOR_THE_LIST } else { budget } {
                return Some(first);
            }
            parallel::share_chunks(&mut lines, 1, View::runs_only, |view, _, line| {
                let ([near, far], cost) = &mut line[0];
                *far = self.furthest(*near, view);
                *cost = view.cost();
            });
            for &(line, cost) in &lines {
                self.cost = self.cost.saturating_add(cost);
                if self.is_improvement(line[0], self.squared_length(line)) {
                    let label = self.label(line[0]);
                    self.best[label] = Some(line);
                    self.has_line = true;
                }
            }
        }
    }

    fn may_improve(&self, cell: Cell) -> bool {
        let size = self.review.terrain.storeys().plan();
        let in_plan = self.review.terrain.storeys().plan_cell(cell);
        let aside = |at: i32, count: usize| at.max(count as i32 - 1 - at).pow(2) as u32;
        let to_corner = aside(in_plan.x, size.width()) + aside(in_plan.y, size.height());
        self.is_improvement(
            cell,
            self.reach.as_ref().map_or(to_corner, |reach| reach[cell].min(to_corner)),
        )
    }

    fn is_improvement(&self, from: Cell, squared: u32) -> bool {
        match self.best[self.label(from)] {
            Some(best) => squared > self.squared_length(best),
            None => self.metres(squared) > self.limit,
        }
    }

    fn label(&self, cell: Cell) -> usize {
        self.review.partition.labels()[cell] as usize
    }

    fn metres(&self, squared: u32) -> f32 {
        (squared as f32).sqrt() * self.review.terrain.cell_size()
    }

    /// The furthest walkable cell in view.
    fn furthest(&self, from: Cell, view: &mut View) -> Cell {
        let options = ViewOptions { target_height: self.eye.height(), ..ViewOptions::default() };
        if self.review.sight.view(self.eye.moved_to(from), &options, view).is_err() {
            return from;
        }
        let ends = |run: Run| [run.cell(0), run.cell(run.len() as usize - 1)];
        let rank = |end: Cell| (self.squared_length([from, end]), Reverse(end));
        let mut best = rank(from);
        // Far runs come late, and most others are then passed over at a glance.
        for &run in view.runs().iter().rev() {
            if ends(run).into_iter().any(|end| rank(end) > best) {
                let walkable = self.review.sight.play_area().runs_within(run);
                best = walkable.flat_map(ends).map(rank).fold(best, Ord::max);
            }
        }
        best.1.0
    }

    #[inline]
    fn squared_length(&self, [near, far]: [Cell; 2]) -> u32 {
        self.review.terrain.storeys().distance_squared(near, far) as u32
    }
}
