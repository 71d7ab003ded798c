//! Where a path begins and ends, if the unit does not fit at the position given.
//!
//! A position in a town hall or a mineral field has *exits*: the free cells round it. A path takes the near exit that
//! faces its other end, among those that have a way. Exits are found without crossing from open ground into anything.

use super::StrategyMap;
use crate::{
    grid::{BitGrid, Cell, DIRECTIONS},
    route::RouteMap,
};

/// An exit may be so many metres further than the nearest, since that one can be a pocket behind the minerals.
const SLACK: f32 = 4.0;
/// What a metre to an exit counts for, beside a metre from there towards the other end.
const DETOUR: f32 = 1.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Ends {
    /// Empty between calls.
    visited: Option<BitGrid>,
    /// Each with its steps from the position, and those that it has taken over open ground.
    flooded: Vec<(Cell, i32, i32)>,
    /// The best of each component, with its badness.
    exits: [Vec<(Cell, f32)>; 2],
}

impl Ends {
    /// Two cells that connect, if there are any.
    pub fn choose(
        &mut self,
        ground: Option<&StrategyMap>,
        map: &RouteMap,
        ends: [Cell; 2],
    ) -> Option<[Cell; 2]> {
        self.find_exits(ground, map, 0, ends);
        self.find_exits(ground, map, 1, ends);
        let pairs =
            self.exits[0].iter().flat_map(|from| self.exits[1].iter().map(move |to| (from, to)));
        let joined = pairs.filter(|(from, to)| map.connects(from.0, to.0));
        joined.min_by_key(|(from, to)| (from.1 + to.1).to_bits()).map(|(from, to)| [from.0, to.0])
    }

    /// The nearest exit to each piece of ground.
    pub fn exits(
        &mut self,
        ground: Option<&StrategyMap>,
        map: &RouteMap,
        cell: Cell,
    ) -> impl Iterator<Item = Cell> + '_ {
        self.find_exits(ground, map, 0, [cell; 2]);
        self.exits[0].iter().map(|&(exit, _)| exit)
    }

    /// `ground` is `None` for a unit that flies.
    fn find_exits(
        &mut self,
        ground: Option<&StrategyMap>,
        map: &RouteMap,
        end: usize,
        ends: [Cell; 2],
    ) {
        let [origin, other] = [ends[end], ends[1 - end]];
        let exits = &mut self.exits[end];
        exits.clear();
        if map.free_cells().get(origin) {
            return exits.push((origin, 0.0));
        }
        // 0 on open ground, 1 under a blocker, and 2 on a cliff. No step leads to a higher one.
        let depth = |cell: Cell| match map.walkable().get(cell) {
            true => 0,
            false => 2 - u8::from(ground.is_some_and(|own| own.ground().get(cell))),
        };
        self.visited.take_if(|visited| visited.size() != map.size());
        let visited = self.visited.get_or_insert_with(|| BitGrid::filled(map.size(), false));
        visited.set(origin, true);
        self.flooded.push((origin, 0, 0));
        let slack = (SLACK / map.cell_size()).ceil() as i32;
        let most_in_the_open = 2 * map.unit_reach() + slack;
        let mut last_step = i32::MAX;
        let mut done = 0;
        while let Some(&(cell, steps, in_the_open)) =
            self.flooded.get(done).filter(|next| next.1 <= last_step)
        {
            done += 1;
            if map.free_cells().get(cell) {
                last_step = last_step.min(steps + slack);
                let badness = DETOUR * origin.distance(cell) + cell.distance(other);
                match exits.iter_mut().find(|exit| map.component(exit.0) == map.component(cell)) {
                    Some(exit) if badness < exit.1 => *exit = (cell, badness),
                    Some(_) => {}
                    None => exits.push((cell, badness)),
                }
                continue;
            }
            for (dx, dy) in DIRECTIONS.into_iter().filter(|_| in_the_open < most_in_the_open) {
                let next = cell.offset(dx, dy);
                let passed = [next, cell.offset(dx, 0), cell.offset(0, dy)];
                if map.size().contains(next)
                    && !visited.get(next)
                    && passed.iter().all(|&over| depth(over) <= depth(cell))
                {
                    visited.set(next, true);
                    self.flooded.push((next, steps + 1, in_the_open + i32::from(depth(cell) == 0)));
                }
            }
        }
        self.flooded.drain(..).for_each(|(cell, ..)| visited.set(cell, false));
    }
}
