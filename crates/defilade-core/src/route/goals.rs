//! Which goals are worth a search. Components decide, so an enclosed goal floods nothing.

use super::{Outcome, PathOptions, RouteMap};
use crate::{Result, error::ensure, grid::Cell};

/// The components that a start leads to.
#[derive(Clone, Debug, Default)]
pub(super) struct Reach {
    own: u32,
    /// Those beyond links, as a list and as a bit for each component.
    others: Vec<u32>,
    bits: Vec<u64>,
}

impl Reach {
    /// It may stop once it has all the goals.
    pub(super) fn spread(&mut self, map: &RouteMap, start: Cell, mut goals: &[Cell]) -> &Self {
        self.own = map.tiles.component(start);
        self.others.drain(..).for_each(|component| self.bits[component as usize / 64] = 0);
        let mut next = Some(self.own);
        let mut done = 0;
        while let Some(component) = next.filter(|_| !map.bridges.is_empty()) {
            goals = &goals[goals.iter().take_while(|&&goal| self.contains(map, goal)).count()..];
            if goals.is_empty() {
                break;
            }
            let bridges = &map.bridges[map.bridges.partition_point(|ends| ends[0] < component)..];
            for &[_, beyond] in bridges.iter().take_while(|ends| ends[0] == component) {
                if !self.has(beyond) {
                    self.bits.resize(self.bits.len().max(beyond as usize / 64 + 1), 0);
                    self.bits[beyond as usize / 64] |= 1 << (beyond % 64);
                    self.others.push(beyond);
                }
            }
            (next, done) = (self.others.get(done).copied(), done + 1);
        }
        self
    }

    pub(super) fn contains(&self, map: &RouteMap, cell: Cell) -> bool {
        map.component(cell).is_some_and(|component| self.has(component))
    }

    fn has(&self, component: u32) -> bool {
        let word = self.bits.get(component as usize / 64).unwrap_or(&0);
        component == self.own || word >> (component % 64) & 1 == 1
    }
}

impl RouteMap {
    /// Fails as a search would if there is no goal, or the unit does not fit on an end.
    pub fn check_ends(&self, start: Cell, goals: &[Cell], options: &PathOptions) -> Result<()> {
        self.require_free("start at", start)?;
        ensure(!goals.is_empty(), "a route needs at least one goal")?;
        let may_be_blocked = |goal: Cell| options.closest && self.size().contains(goal);
        let mut goals = goals.iter().filter(|&&goal| !may_be_blocked(goal));
        goals.try_for_each(|&goal| self.require_free("go to", goal))
    }
}

/// The cells that a search should end on.
#[derive(Clone, Debug, Default)]
pub(super) struct Targets {
    /// Each can be reached. They are in order, and empty if there is no path.
    pub cells: Vec<Cell>,
    /// Whether they stand in for goals that are cut off.
    are_stand_ins: bool,
    reach: Reach,
}

impl Targets {
    /// Fails if there is no goal, or the unit does not fit on an end.
    pub(super) fn choose(
        &mut self,
        map: &RouteMap,
        start: Cell,
        goals: &[Cell],
        options: &PathOptions,
    ) -> Result<()> {
        map.check_ends(start, goals, options)?;
        let reach = self.reach.spread(map, start, goals);
        self.cells.clear();
        self.cells.extend(goals.iter().filter(|&&goal| reach.contains(map, goal)));
        self.are_stand_ins = self.cells.is_empty();
        if self.are_stand_ins && options.closest {
            let mut squared = squared_to_nearest(map, start, goals) as u64;
            for &goal in goals {
                map.gather_nearest(
                    goal,
                    |cell| reach.contains(map, cell),
                    &mut squared,
                    &mut self.cells,
                );
            }
        }
        self.cells.sort_unstable();
        self.cells.dedup();
        Ok(())
    }

    /// What it means to have reached one.
    pub(super) fn outcome(&self) -> Outcome {
        if self.are_stand_ins { Outcome::Closest } else { Outcome::Found }
    }
}

pub(super) fn squared_to_nearest(map: &RouteMap, cell: Cell, goals: &[Cell]) -> i64 {
    goals
        .iter()
        .map(|&goal| map.storeys().gap_squared(goal, cell, map.cell_size))
        .min()
        .unwrap_or(0)
}

impl RouteMap {
    /// As [`BitGrid::gather_nearest`](crate::BitGrid) on the free cells. On several storeys heights count too.
    pub(super) fn gather_nearest(
        &self,
        centre: Cell,
        wanted: impl Fn(Cell) -> bool,
        squared: &mut u64,
        nearest: &mut Vec<Cell>,
    ) {
        let storeys = self.storeys();
        if !storeys.are_several() {
            return self.free.gather_nearest(centre, wanted, squared, nearest);
        }
        for run in self.free.runs() {
            let in_plan =
                Cell::new(centre.x.clamp(run.start.into(), i32::from(run.end) - 1), run.y.into());
            if storeys.distance_squared(in_plan, centre) as u64 > *squared || !wanted(in_plan) {
                continue;
            }
            for cell in run.cells() {
                let gap = storeys.gap_squared(cell, centre, self.cell_size) as u64;
                if gap < *squared {
                    nearest.clear();
                    *squared = gap;
                }
                nearest.extend((gap == *squared).then_some(cell));
            }
        }
    }
}
