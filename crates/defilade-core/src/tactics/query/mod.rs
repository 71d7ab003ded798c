//! Position queries. Candidates are a list of cells with a column of values for each test, so every
//! test is a loop over what the cheaper ones left.

mod answer;
mod candidates;
mod guards;
mod measures;
mod openings;
mod ready;
mod select;
mod sites;
mod situation;
mod spec;
mod wall;

pub use answer::{Answer, Choice, Reading};
pub use situation::Situation;
pub use spec::{Candidates, Measure, Needs, Preference, Query, Selection, Test};

use crate::{
    Result, cancel,
    grid::{BitGrid, Cell, Layer},
    influence::{Blend, Curve},
    route::Scanner,
    sight::View,
};

/// The score of the worst candidate under [`Preference::High`] or [`Preference::Low`].
const WORST_SCORE: f32 = 0.1;

/// The scratch space of queries. Make one for each thread; a query that selects the best allocates
/// nothing once it is warm.
///
/// ```
/// use defilade_core::*;
///
/// let mut terrain = Terrain::new(Size::new(30, 9)?);
/// terrain.set_tile(Cell::new(14, 4), Tile::LOW_WALL)?;
/// let map = RouteMap::new(&terrain, &RouteOptions::default())?;
/// let sight = Sight::new(&terrain, &SightOptions::default())?;
/// let (query, mut querier, mut answer) = (Query::take_cover(10.0), Querier::new(), Answer::new());
///
/// let points = [("self", &[Cell::new(15, 7)][..]), ("threats", &[Cell::new(2, 4)])];
/// querier.run(&query, &Situation::new(&terrain, &map, &sight, &points), &mut answer)?;
/// assert_eq!(answer.best(), Some(Cell::new(15, 4)));
/// # Ok::<(), defilade_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Querier {
    cells: Vec<Cell>,
    /// In step with `cells`, or empty: their costs if they are the reachable ones, and each test's values
    /// and scores.
    costs: Vec<f32>,
    values: Vec<Vec<f32>>,
    scores: Vec<Vec<f32>>,
    totals: Vec<f32>,
    order: Vec<usize>,
    kept: Vec<u32>,
    sources: Vec<Cell>,
    /// The cells that are too near one that was picked.
    crowded: Option<BitGrid>,
    /// For cover among triangles. It is empty between uses.
    hidden: Option<BitGrid>,
    scanner: Scanner,
    view: View,
    /// For each cell, its place in `cells` during a search.
    slots: Option<Layer<u32>>,
}

impl Querier {
    /// It takes memory as its queries need it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs a query. An answer with no position is no error; it tells what removed the candidates.
    ///
    /// Fails if a number is out of range, the situation lacks something that the query names, or a point
    /// is outside the level, or in a wall that it must walk or look from.
    pub fn run(&mut self, query: &Query, situation: &Situation, answer: &mut Answer) -> Result<()> {
        answer.restart(query.tests.len());
        query.check()?;
        situation.check()?;
        let mut unseen = None;
        if let Selection::Guards { watched, .. } = &query.selection {
            self.generate(watched, situation, 0)?;
            unseen = Some(self.as_grid(situation));
        }
        self.generate(&query.candidates, situation, query.tests.len())?;
        if let Some(unseen) = &mut unseen {
            self.leave_out_islands(query, situation, unseen);
            self.thin_out_posts(query, situation);
        }
        self.leave_out_reserved(situation);
        answer.candidate_count = self.cells.len();
        self.filter(query, situation, answer)?;
        self.score(query);
        self.kept.clear();
        match &query.selection {
            Selection::Best => self.pick_best(query, situation),
            Selection::Guards { range, .. } => {
                self.pick_guards(query, situation, *range, unseen.expect("it was made above"))?
            }
            Selection::Wall { sides: [from, to] } => self.pick_wall(situation, [from, to])?,
            Selection::Sites { resources, cluster, side, gap } => {
                let site = sites::Site { side: *side as i32, gap: *gap };
                self.pick_sites(query, situation, situation.points(resources)?, *cluster, site)?;
            }
        }
        for slot in self.kept.iter().map(|&slot| slot as usize) {
            answer.positions.push((self.cells[slot], self.totals[slot]));
            let columns = self.values.iter().zip(&self.scores).take(query.tests.len());
            answer.readings.extend(columns.map(|(values, scores)| Reading {
                value: values[slot],
                score: scores.get(slot).copied(),
            }));
        }
        Ok(())
    }

    /// Measures for every test, even with no candidate left, so that a fault in one always shows.
    fn filter(&mut self, query: &Query, situation: &Situation, answer: &mut Answer) -> Result<()> {
        let count = query.tests.len();
        for columns in [&mut self.values, &mut self.scores] {
            columns.resize_with(count.max(columns.len()), Vec::new);
            columns.iter_mut().for_each(Vec::clear);
        }
        let is_known = |test: &Test| matches!((&query.candidates, &test.measure), (Candidates::Reachable(a, _), Measure::PathDistance(b)) if a == b);
        let veto = |test: &Test| match test.preference {
            Some(Preference::Curve(curve)) if query.blend != Blend::Mean && test.weight > 0.0 => {
                Some(curve)
            }
            _ => None,
        };
        self.order.clear();
        self.order.extend(0..count);
        self.order.sort_unstable_by_key(|&number| {
            let test = &query.tests[number];
            (
                !test.is_filter() && veto(test).is_none(),
                if is_known(test) { 0 } else { test.measure.effort() },
                number,
            )
        });
        for place in 0..count {
            cancel::check();
            let number = self.order[place];
            let test = &query.tests[number];
            let mut values = std::mem::take(&mut self.values[number]);
            if is_known(test) {
                values.extend(&self.costs);
            } else {
                self.measure(&test.measure, test.max, situation, &mut values)
                    .map_err(|error| test.blame(&error))?;
            }
            let before = self.cells.len();
            let veto = veto(test);
            self.values[number] = values;
            if test.is_filter() || veto.is_some() {
                self.keep(number, |value| {
                    (test.min <= value) & (value <= test.max)
                        && veto.is_none_or(|curve| curve.at(value) > 0.0)
                });
            }
            answer.removed[number] = before - self.cells.len();
            answer.emptied_by =
                answer.emptied_by.or((before > 0 && self.cells.is_empty()).then_some(number));
        }
        Ok(())
    }

    /// Keeps the candidates whose value in one test passes.
    fn keep(&mut self, test: usize, passes: impl Fn(f32) -> bool) {
        fn gather<T: Copy>(column: &mut Vec<T>, kept: &[u32]) {
            if !column.is_empty() {
                kept.iter().enumerate().for_each(|(to, &from)| column[to] = column[from as usize]);
                column.truncate(kept.len());
            }
        }
        cancel::check();
        let mut count = 0;
        self.kept.resize(self.cells.len(), 0);
        for (slot, &value) in (0..).zip(&self.values[test]) {
            self.kept[count] = slot;
            count += usize::from(passes(value));
        }
        gather(&mut self.cells, &self.kept[..count]);
        for column in self.values.iter_mut().chain([&mut self.costs]) {
            cancel::check();
            gather(column, &self.kept[..count]);
        }
    }

    fn score(&mut self, query: &Query) {
        let scored = || query.tests.iter().filter(|test| test.preference.is_some());
        let total: f32 = scored().map(|test| test.weight).sum();
        let blend = if total > 0.0 { query.blend } else { Blend::Product };
        self.totals.clear();
        self.totals.resize(self.cells.len(), blend.start());
        for ((test, values), scores) in query.tests.iter().zip(&self.values).zip(&mut self.scores) {
            let Some(preference) = test.preference else { continue };
            cancel::check();
            scores.extend(values);
            match preference {
                Preference::Curve(curve) => curve.apply(scores),
                _ => rank(scores, preference == Preference::High),
            }
            cancel::check();
            blend.add(&mut self.totals, scores, test.weight, total);
        }
        blend.finish(&mut self.totals);
    }

    fn as_grid(&self, situation: &Situation) -> BitGrid {
        let mut grid = BitGrid::filled(situation.map.size(), false);
        self.cells.iter().for_each(|&cell| grid.set(cell, true));
        grid
    }
}

/// Scores values by where they lie between the lowest and the highest finite one.
fn rank(values: &mut [f32], is_high_better: bool) {
    let (mut low, mut high) = (f32::MAX, f32::MIN);
    for &value in values.iter().filter(|value| value.is_finite()) {
        (low, high) =
            (if value < low { value } else { low }, if value > high { value } else { high });
    }
    let (worst, best) = if is_high_better { (low, high) } else { (high, low) };
    match Curve::linear(worst, best) {
        Ok(curve) => curve.apply(values),
        Err(_) => values.iter_mut().for_each(|value| {
            *value = f32::from(value.is_finite() || (*value > 0.0) == is_high_better)
        }),
    }
    values.iter_mut().for_each(|score| *score = WORST_SCORE + (1.0 - WORST_SCORE) * *score);
}
