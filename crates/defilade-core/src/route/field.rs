//! The cost between every cell and some sources, and the way to go: for crowds, flight and budgets.

use super::{
    CostLayer, PathFinder, RouteMap,
    astar::{AT_SOURCE, BY_LINK, Bounds, Quest},
    costs::Weights,
    links::{HopLog, Way},
    moves::{DIRECTIONS, Layout},
    request::check_max_cost,
    search::limit_in_ticks,
    ticks::{self, STRAIGHT},
};
use crate::{
    Result, cancel,
    error::{check_range, ensure},
    grid::{BitGrid, Cell, Layer, SeamSteps, Size, set_bits},
    memory,
};
use std::{ops::Range, sync::Arc};

/// For one source, with the spare room of growing lists.
const BYTES_IN_QUEUE: usize = 80;

/// Options for the fields of a [`PathFinder`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FieldOptions {
    /// Added to the terrain's costs. Default none.
    pub costs: Option<CostLayer>,
    /// Cells that cost more are left out, and take no time. Default infinite.
    pub max_cost: f32,
    /// For a flee field, what a metre more from the threats is worth in metres of running: 1 to 100.
    /// Near 1 a unit backs into the nearest corner; higher, it runs past a threat to get further
    /// away. Default 1.2.
    pub fear: f32,
}

impl FieldOptions {
    crate::options::with_methods! {
        with_costs(costs: Option<CostLayer>),
        with_max_cost(max_cost: f32),
        with_fear(fear: f32),
    }
}

impl Default for FieldOptions {
    fn default() -> Self {
        Self { costs: None, max_cost: f32::INFINITY, fear: 1.2 }
    }
}

/// A cost and a next step for each cell. It is a snapshot: fill it again after an edit.
#[derive(Clone, Debug)]
pub struct Field {
    layout: Layout,
    costs: Vec<f32>,
    arrivals: Vec<u8>,
    /// For the cells whose next step is a link.
    hops: HopLog,
    /// Those of the map, if it has any.
    seams: Option<Arc<SeamSteps>>,
    /// Every cost outside this is infinite.
    filled: Range<usize>,
}

impl Default for Field {
    fn default() -> Self {
        Self::sized(Layout::new(Size::ONE_CELL))
    }
}

impl Field {
    /// An empty field, which takes five bytes a cell once filled and reuses them.
    pub fn new() -> Self {
        Self::default()
    }

    fn sized(layout: Layout) -> Self {
        let costs = vec![f32::INFINITY; layout.len()];
        let arrivals = vec![0; layout.len()];
        Self { layout, costs, arrivals, hops: HopLog::default(), seams: None, filled: 0..0 }
    }

    pub(super) fn restart(&mut self, map: &RouteMap) -> Result<()> {
        let layout = map.moves.layout;
        if self.layout != layout {
            memory::require("a field", (size_of::<f32>() + 1) * layout.len())?;
            *self = Self::sized(layout);
        }
        self.costs[std::mem::take(&mut self.filled)].fill(f32::INFINITY);
        self.hops.clear();
        self.seams = (!map.moves.seams.is_empty()).then(|| map.moves.seams.clone());
        Ok(())
    }

    /// A cell's cost, or `None` if the field does not reach it.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<f32> {
        let cost = self.layout.size.contains(cell).then(|| self.costs[self.layout.index(cell)]);
        cost.filter(|cost| cost.is_finite())
    }

    /// The next cell on the cheapest route between this one and a source; it may be across a link.
    /// `None` on a source, where flight ends, and where the field does not reach.
    #[inline]
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        self.cost(cell)?;
        match self.arrivals[self.layout.index(cell)] {
            AT_SOURCE => None,
            BY_LINK => self.hops.before(cell),
            direction => match &self.seams {
                Some(seams) => Some(seams.step(cell, usize::from(direction ^ 4))),
                None => {
                    DIRECTIONS.get(usize::from(direction)).map(|(dx, dy)| cell.offset(-dx, -dy))
                }
            },
        }
    }

    /// The cells that the field reaches, in order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let reached = self.filled.clone().filter(|&index| self.costs[index].is_finite());
        reached.map(|index| self.layout.cell(index as u32))
    }

    /// The same as a set.
    pub fn to_grid(&self) -> BitGrid {
        BitGrid::from_fn(self.layout.size, |cell| self.cost(cell).is_some())
    }

    /// Every cell's cost, infinite where the field does not reach.
    pub fn to_layer(&self) -> Layer {
        let mut layer = Layer::filled(self.layout.size, 0.0);
        for y in 0..self.layout.size.height() {
            let row = layer.row_mut(y);
            let start = self.layout.index(Cell::new(0, y as i32));
            row.copy_from_slice(&self.costs[start..][..row.len()]);
        }
        layer
    }
}

impl PathFinder {
    /// The cost from the nearest source to each cell. With a limit, these are the cells that can be
    /// reached within that budget. [`Field::next`] leads back along the route.
    ///
    /// Fails if there is no source, the unit does not fit on one, or an option is out of range.
    pub fn distances_from(
        &mut self,
        map: &RouteMap,
        sources: &[Cell],
        options: &FieldOptions,
        field: &mut Field,
    ) -> Result<()> {
        self.spread(map, sources, Way::Forwards, options, field)
    }

    /// The cost from each cell to the nearest goal, and the step to take: one search for a whole
    /// crowd. Only one-way links make it differ from [`PathFinder::distances_from`], as which it fails.
    pub fn flow_to(
        &mut self,
        map: &RouteMap,
        goals: &[Cell],
        options: &FieldOptions,
        field: &mut Field,
    ) -> Result<()> {
        self.spread(map, goals, Way::Backwards, options, field)
    }

    /// The step that leads away from threats, and round them rather than into a dead end (Walker's
    /// safety map, from Brogue). A cell's cost is the least, over all refuges, of the way there less
    /// `fear` times the threats' way there, which takes no cost layer.
    /// With a limit, it covers what the threats reach within it.
    /// Fails as [`PathFinder::distances_from`] does.
    pub fn flee_from(
        &mut self,
        map: &RouteMap,
        threats: &[Cell],
        options: &FieldOptions,
        field: &mut Field,
    ) -> Result<()> {
        check_range("the fear", options.fear, 1.0..=100.0, "from 1 to 100")?;
        // If the layer slowed the threats too, its costliest cells would be the best refuges.
        let for_threats = FieldOptions { costs: None, ..*options };
        self.spread(map, threats, Way::Forwards, &for_threats, field)?;
        let weights = Weights::new(map, options.costs.as_ref())?;
        let mut quest = Quest::everywhere(map, weights, Way::Backwards);
        // Otherwise the field is whole components, which no step leaves.
        if options.max_cost.is_finite() || !map.links.open().is_empty() {
            quest.bounds = Bounds::Sources;
        }
        let layout = field.layout;
        let worth = f64::from(options.fear) / metres_in_tick(map);
        // A search takes no negative costs, so it counts from the best refuge.
        let reached = field.costs[field.filled.clone()].iter().filter(|cost| cost.is_finite());
        let best = worth * f64::from(reached.fold(0.0_f32, |most, &cost| most.max(cost)));
        let seed = |index: usize| best - worth * f64::from(field.costs[index]);
        self.search.frontier.restart(map)?;
        let meter = memory::Meter::new("a flee field");
        for cell in cancel::checked(field.cells()) {
            // Few cells are refuges. The rest have a better one a step away, and need no queueing.
            let index = layout.index(cell);
            let away = u32::from(field.arrivals[index]);
            let is_beaten = set_bits(map.moves.allowed[index].rotate_right(away)).any(|turn| {
                let direction = (away + turn) % 8;
                let (dx, dy) = DIRECTIONS[direction as usize];
                let next = layout.index(cell.offset(dx, dy));
                let step = ticks::step(direction as usize) as f64 / 2.0
                    * (weights.at(next) + weights.at(index));
                field.costs[next].is_finite() && seed(next) + step < seed(index)
            });
            match is_beaten {
                true => self.search.frontier.add_beaten_source(map, cell, seed(index)),
                false => {
                    meter.add(BYTES_IN_QUEUE);
                    meter.check()?;
                    self.search.frontier.add_source(&quest, cell, seed(index));
                }
            }
        }
        self.settle_into(&quest, best, field);
        Ok(())
    }

    fn spread(
        &mut self,
        map: &RouteMap,
        sources: &[Cell],
        way: Way,
        options: &FieldOptions,
        field: &mut Field,
    ) -> Result<()> {
        field.restart(map)?;
        check_max_cost(options.max_cost)?;
        let weights = Weights::new(map, options.costs.as_ref())?;
        ensure(!sources.is_empty(), "a field needs at least one source")?;
        let action = if way == Way::Forwards { "start at" } else { "go to" };
        sources.iter().try_for_each(|&source| map.require_free(action, source))?;
        let limit = limit_in_ticks(map, options.max_cost);

        if weights.is_uniform() && map.links.open().is_empty() {
            return self.flood_into(map, sources, limit, &[], field);
        }
        let per_tick = metres_in_tick(map);
        // Until the search has ended, since one that is cancelled does not say what it filled.
        field.filled = 0..field.costs.len();
        let costs = field.costs.as_mut_slice();
        let arrivals = &mut field.arrivals[..costs.len()];
        if weights.is_uniform() {
            self.flood.require_memory(&map.moves)?;
            self.flood.restart(&map.moves, sources);
            field.filled = self.flood.run_over_links(
                (map, way),
                (limit as u64, &[]),
                &mut field.hops,
                |index, ticks, arrival| {
                    (costs[index], arrivals[index]) =
                        ((ticks as i64 as f64 * per_tick) as f32, arrival);
                },
            );
            return Ok(());
        }
        if weights.least > 0.0 {
            let settled = |index: usize, ticks: f64, arrival| {
                (costs[index], arrivals[index]) = (finite(ticks * per_tick), arrival);
            };
            field.filled = self.weighted_flood.run(
                (map, weights, way),
                sources,
                limit,
                &mut field.hops,
                settled,
            )?;
            return Ok(());
        }
        let mut quest = Quest::everywhere(map, weights, way);
        quest.most_spent = limit;
        self.search.frontier.restart(map)?;
        sources.iter().for_each(|&source| self.search.frontier.add_source(&quest, source, 0.0));
        self.settle_into(&quest, 0.0, field);
        Ok(())
    }

    /// Spreads by steps of plain cost, for so many ticks. If there are goals, it ends soon after it has them all.
    #[inline(always)]
    pub(super) fn flood_into(
        &mut self,
        map: &RouteMap,
        sources: &[Cell],
        limit: f64,
        mut goals: &[Cell],
        field: &mut Field,
    ) -> Result<()> {
        let per_tick = metres_in_tick(map);
        let layout = field.layout;
        let has_goals = !goals.is_empty();
        field.filled = 0..field.costs.len();
        let costs = field.costs.as_mut_slice();
        let arrivals = &mut field.arrivals[..costs.len()];
        self.flood.require_memory(&map.moves)?;
        self.flood.restart(&map.moves, sources);
        field.filled = self.flood.run(&map.moves, limit as u64, |index, ticks, arrival| {
            (costs[index], arrivals[index]) = ((ticks as i64 as f64 * per_tick) as f32, arrival);
            while let [goal, rest @ ..] = goals
                && layout.size.contains(*goal)
                && costs[layout.index(*goal)].is_finite()
            {
                goals = rest;
            }
            has_goals && goals.is_empty()
        });
        Ok(())
    }

    /// Runs the search to its end, and stores each cost less `zero`.
    fn settle_into(&mut self, quest: &Quest, zero: f64, field: &mut Field) {
        let frontier = &mut self.search.frontier;
        let per_tick = metres_in_tick(quest.map);
        frontier.advance(quest, usize::MAX);
        let (mut first, mut last) = (u32::MAX, 0);
        cancel::checked(frontier.reached()).for_each(|(index, cost, arrival)| {
            field.costs[index as usize] = finite((cost - zero) * per_tick);
            field.arrivals[index as usize] = arrival;
            (first, last) = (first.min(index), last.max(index));
        });
        field.filled = first as usize..last as usize + 1;
        std::mem::swap(&mut field.hops, &mut frontier.hops);
        field.hops.finish();
    }
}

/// Costs near the largest `f32` add up to more, and must still count as reached.
#[inline(always)]
fn finite(cost: f64) -> f32 {
    (cost as f32).clamp(f32::MIN, f32::MAX)
}

pub(super) fn metres_in_tick(map: &RouteMap) -> f64 {
    f64::from(map.cell_size) / STRAIGHT as f64
}
