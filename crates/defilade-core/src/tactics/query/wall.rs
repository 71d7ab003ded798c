//! The fewest candidates that separate two places: a minimum cut, by augmenting paths (Edmonds and Karp,
//! 1972). Each cell is a way in and a way out, and a candidate lets one path through.
//!
//! Only straight steps count, since a diagonal that cuts no corner joins nothing that they do not.

use super::{Querier, Situation};
use crate::{
    Error, Result, cancel,
    grid::{BitGrid, Cell, Layer, Storeys},
    memory,
};
use std::collections::VecDeque;

/// How a search came to a node: from one of the sides, or as below.
const FROM_WITHIN: u8 = 4;
const AT_START: u8 = 5;
const UNREACHED: u8 = 6;

/// A cell, and whether it is the way out.
type Node = (Cell, bool);

struct Network<'a> {
    free: &'a BitGrid,
    storeys: &'a Storeys,
    /// The cells that a wall may stand on.
    narrow: BitGrid,
    ends: BitGrid,
    /// The paths through each cell, and from it to each side.
    through: Layer<u32>,
    onward: Layer<[u32; 4]>,
    arrivals: Layer<[u8; 2]>,
}

impl Querier {
    /// No cell is picked if the two are apart already.
    pub(super) fn pick_wall(&mut self, situation: &Situation, names: [&str; 2]) -> Result<()> {
        let map = situation.map;
        let size = situation.map.size();
        if !map.is_joined_by_sides() {
            return Err(Error::Query("a wall cannot be planned across links, or for a unit that squeezes between corners; use a route map with neither".to_owned()));
        }
        let [starts, ends] = [situation.points(names[0])?, situation.points(names[1])?];
        memory::require_for_cells("planning a wall", size, 23)?;
        let mut network = Network {
            free: map.free_cells(),
            storeys: map.storeys(),
            narrow: self.as_grid(situation),
            ends: BitGrid::filled(size, false),
            through: Layer::filled(size, 0),
            onward: Layer::filled(size, [0; 4]),
            arrivals: Layer::filled(size, [UNREACHED; 2]),
        };
        for &point in starts.iter().chain(ends) {
            map.require_free("wall off", point)?;
            network.narrow.set(point, false);
        }
        ends.iter().for_each(|&end| network.ends.set(end, true));
        while let Some(end) = network.search(starts) {
            if !network.augment(end) {
                let [from, to] = names;
                return Err(Error::Query(format!(
                    "no wall on the candidates separates {from:?} from {to:?}, since a way between them crosses none; allow more cells, or a smaller margin as the range"
                )));
            }
        }
        let is_cut = |cell: Cell| matches!(network.arrivals[cell], [..UNREACHED, UNREACHED]);
        self.kept.extend(
            (0..).zip(&self.cells).filter(|&(_, &cell)| is_cut(cell)).map(|(slot, _)| slot),
        );
        self.kept.sort_unstable_by_key(|&slot| self.cells[slot as usize]);
        Ok(())
    }
}

impl Network<'_> {
    /// The nearest end that one more path can reach.
    fn search(&mut self, starts: &[Cell]) -> Option<Cell> {
        self.arrivals.values_mut().fill([UNREACHED; 2]);
        starts.iter().for_each(|&start| self.arrivals[start][1] = AT_START);
        let mut queue = VecDeque::from_iter(starts.iter().map(|&start| (start, true)));
        let mut visited = 0;
        while let Some((cell, is_out)) = queue.pop_front() {
            cancel::check_now_and_then(visited);
            visited += 1;
            if self.ends.get(cell) {
                return Some(cell);
            }
            let mut reach = |(cell, is_out): Node, how: u8| {
                let arrival = &mut self.arrivals[cell][usize::from(is_out)];
                if *arrival == UNREACHED {
                    *arrival = how;
                    queue.push_back((cell, is_out));
                }
            };
            let has_room = self.through[cell] == 0 || !self.narrow.get(cell);
            if (is_out && self.through[cell] > 0) || (!is_out && has_room) {
                reach((cell, !is_out), FROM_WITHIN);
            }
            for (side, next) in self.storeys.sides(cell).into_iter().enumerate() {
                let back = (side + 2) % 4;
                // From a way in, a path goes on only by undoing one that came from there.
                if self.free.get(next) && (is_out || self.onward[next][back] > 0) {
                    reach((next, !is_out), back as u8);
                }
            }
        }
        None
    }

    /// Adds the path that was found. Returns false if any number more could follow it.
    fn augment(&mut self, end: Cell) -> bool {
        let mut cell = end;
        let mut is_out = self.arrivals[end][0] == UNREACHED;
        let mut is_limited = false;
        loop {
            match self.arrivals[cell][usize::from(is_out)] {
                AT_START => return is_limited,
                FROM_WITHIN if is_out => {
                    self.through[cell] += 1;
                    is_limited |= self.narrow.get(cell);
                }
                FROM_WITHIN => {
                    self.through[cell] -= 1;
                    is_limited = true;
                }
                side => {
                    let side = usize::from(side);
                    let before = self.storeys.step(cell, side);
                    match is_out {
                        true => self.onward[cell][side] -= 1,
                        false => self.onward[before][(side + 2) % 4] += 1,
                    }
                    (cell, is_limited) = (before, is_limited | is_out);
                }
            }
            is_out = !is_out;
        }
    }
}
