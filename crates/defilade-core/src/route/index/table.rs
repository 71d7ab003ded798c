//! Distances between many points, for one climb from each.

use super::{Parts, climb::Climb, hierarchy::Label, transit::NO_ROUTE};
use crate::{
    Result,
    error::check_range,
    grid::Cell,
    parallel,
    route::{Field, FieldOptions, Method, PathFinder, PathOptions, RouteMap, links::Way, ticks},
};

/// A gigabyte of distances.
const MOST_PAIRS: f32 = (1 << 28) as f32;

impl RouteMap {
    /// The cost from each start to each goal, a row for each start, and infinite where there is no
    /// path. It runs over threads. Without an index that applies, each row takes a whole field.
    ///
    /// Fails if the unit does not fit on a point, or there are more than 2²⁸ pairs.
    pub fn distance_table(&self, starts: &[Cell], goals: &[Cell]) -> Result<Vec<f32>> {
        let pairs = starts.len() as f32 * goals.len() as f32;
        check_range("the number of pairs", pairs, ..=MOST_PAIRS, "at most 268435456")?;
        starts.iter().try_for_each(|&start| self.require_free("start at", start))?;
        goals.iter().try_for_each(|&goal| self.require_free("go to", goal))?;
        let mut table = vec![f32::INFINITY; starts.len() * goals.len()];
        if table.is_empty() {
            return Ok(table);
        }
        if self.method_for(&PathOptions::default(), 1)? == Method::Index
            && self.index()?.is_contracted()
        {
            self.fill_from_index(&self.index()?.0, starts, goals, &mut table);
            return Ok(table);
        }
        let scratch = || (PathFinder::new(), Field::new());
        parallel::share_chunks(&mut table, goals.len(), scratch, |(finder, field), number, row| {
            let filled = finder.distances_from(
                self,
                &starts[number..=number],
                &FieldOptions::default(),
                field,
            );
            filled.expect("the start was checked");
            row.iter_mut()
                .zip(goals)
                .for_each(|(cost, &goal)| *cost = field.cost(goal).unwrap_or(*cost));
        });
        Ok(table)
    }

    fn fill_from_index(&self, index: &Parts, starts: &[Cell], goals: &[Cell], table: &mut [f32]) {
        let mut climb = Climb::default();
        let first = index.transit.first;
        let descents = Vec::from_iter(goals.iter().map(|&goal| {
            climb.run(index, goal, Way::Backwards);
            let below = climb.below.iter().map(|&node| Label::new(climb.ticks(node), node));
            Vec::from_iter(
                below.chain(
                    climb
                        .gates
                        .iter()
                        .map(|gate| Label::new(gate.ticks(), index.transit.node(gate.node()))),
                ),
            )
        }));
        let scratch = || (Climb::default(), vec![0; index.transit.width()]);
        parallel::share_chunks(table, goals.len(), scratch, |(climb, to_transit), number, row| {
            let start = starts[number];
            let none = Label::NONE.ticks();
            climb.run(index, start, Way::Forwards);
            to_transit.fill(none);
            for &gate in &climb.gates {
                for (best, &across) in
                    to_transit.iter_mut().zip(index.transit.row(gate.node(), Way::Forwards))
                {
                    *best = (*best).min(if across == NO_ROUTE {
                        none
                    } else {
                        gate.ticks() + u64::from(across)
                    });
                }
            }
            let through_transit = |node| {
                if node < first { none } else { to_transit[index.transit.place(node) as usize] }
            };
            let to = |node: u32| climb.ticks(node).min(through_transit(node));
            for ((cost, &goal), descent) in row.iter_mut().zip(goals).zip(&descents) {
                let by_subgoals = descent
                    .iter()
                    .fold(none, |best, label| best.min(to(label.node()) + label.ticks()));
                let direct = ticks::octile(start, goal);
                let best = if direct < by_subgoals && index.subgoals.is_open(start, goal) {
                    direct
                } else {
                    by_subgoals
                };
                if best < none {
                    *cost = (index.subgoals.links.length(best) * f64::from(self.cell_size)) as f32;
                }
            }
        });
    }
}
