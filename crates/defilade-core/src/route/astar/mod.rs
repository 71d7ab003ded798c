//! A* (Hart, Nilsson and Raphael, 1968) over cells with costs; with no guide, Dijkstra's search.
//!
//! Costs are ticks times the cells' costs. Those products are nearly always exact in an `f64`, so
//! equal routes tie, and a path can keep its direction instead of following rounding errors.
//!
//! Where the costs around a cell are even, only the routes that take their diagonals first go on
//! (Sturtevant and Rabin, 2016). Elsewhere all eight neighbours are weighed at once, in vectors.

mod guide;
mod offers;

pub(super) use guide::Guide;
pub(super) use offers::{HALF_STEPS, offers};

use super::{
    Path, RouteMap,
    costs::Weights,
    links::{HopLog, Way},
    moves::{DIRECTIONS, MoveRule, ONWARD, pack, unpack},
    queue::Queue,
    ticks::STRAIGHT,
    tiles::Corridor,
};
use crate::{
    Result, cancel,
    grid::{Cell, set_bits},
    memory,
};
use fearless_simd::{Simd, dispatch};

/// A cell's state is a byte. Its arrival is one of the eight directions, or this value or the next.
///
/// ```text
///      5        4      3       0
/// | target | closed  | arrival |
/// ```
pub(super) const AT_SOURCE: u8 = 8;
pub(super) const BY_LINK: u8 = 9;
const ARRIVAL: u8 = 15;
const CLOSED: u8 = 16;
const TARGET: u8 = 32;

/// The cells are cleared in blocks of this many.
const BLOCK: usize = 32;
/// With the queue's wheel, this spans 16 of the cheapest steps.
const SLOTS_IN_STEP: f64 = 256.0;
const BYTES_FOR_A_CELL: usize = 10;
const CELLS_BETWEEN_CHECKS: usize = 1 << 13;

/// Which cells a search may enter.
#[derive(Clone, Copy)]
pub(super) enum Bounds<'a> {
    Anywhere,
    Corridor(&'a Corridor),
    /// Only those that were given as sources.
    Sources,
}

impl Bounds<'_> {
    /// Whether a neighbour may be out of bounds. Pruning counts on the ways through all of them.
    #[inline(always)]
    fn may_be_beside(self, cell: Cell) -> bool {
        match self {
            Self::Anywhere => false,
            Self::Corridor(_) => Corridor::is_on_edge_of_tile(cell),
            Self::Sources => true,
        }
    }
}

/// What stays the same through one search.
#[derive(Clone, Copy)]
pub(super) struct Quest<'a> {
    pub map: &'a RouteMap,
    pub weights: Weights<'a>,
    pub guide: Guide,
    pub way: Way,
    pub bounds: Bounds<'a>,
    /// The limits on the cost so far, and on that plus the estimate.
    pub most_spent: f64,
    pub most_in_all: f64,
    /// The queue's slots in a tick, and the bits of a cost that order it within its slot.
    slots_in_tick: f64,
    ordering_bits: u64,
}

impl<'a> Quest<'a> {
    pub(super) fn towards(map: &'a RouteMap, weights: Weights<'a>, guide: Guide) -> Self {
        let way = Way::Forwards;
        let bounds = Bounds::Anywhere;
        let most = f64::INFINITY;
        Self {
            map,
            weights,
            guide,
            way,
            bounds,
            most_spent: most,
            most_in_all: most,
            slots_in_tick: SLOTS_IN_STEP / (weights.least * STRAIGHT as f64),
            ordering_bits: u64::MAX,
        }
    }

    /// Whether it has one goal, the usual moves, one storey, and no limits or short cuts. That case has its own loop.
    fn is_plain(&self) -> bool {
        matches!(self.bounds, Bounds::Anywhere)
            && self.guide.is_plain()
            && self.most_spent.min(self.most_in_all) == f64::INFINITY
            && self.map.moves.rule == MoveRule::Eight
            && !self.map.storeys().are_several()
    }

    /// Cells whose costs differ by less than any step cannot improve each other, so a search with
    /// no goal needs no order within a step (Dinitz, 1978).
    pub(super) fn everywhere(map: &'a RouteMap, weights: Weights<'a>, way: Way) -> Self {
        let least_step = map.links.least_ticks.min(weights.least * STRAIGHT as f64);
        let exact = Self { way, ..Self::towards(map, weights, Guide::blind()) };
        match least_step > 0.0 {
            true => Self { slots_in_tick: 1.001 / least_step, ordering_bits: 0, ..exact },
            false => exact,
        }
    }
}

/// Why [`Frontier::advance`] returned.
pub(super) enum Halt {
    Reached(Cell),
    Exhausted,
    Paused,
}

/// The state of a search. Clearing it costs what the last search touched.
#[derive(Clone, Debug, Default)]
pub(super) struct Frontier {
    /// The bits of each cell's cost, inverted: more is better, and fresh memory is unreached.
    costs: Vec<u64>,
    states: Vec<u8>,
    /// For each block whether it was touched, and those that were.
    is_touched: Vec<bool>,
    touched: Vec<u32>,
    pub hops: HopLog,
    queue: Queue,
    trail: Vec<(Cell, bool)>,
}

impl Frontier {
    pub(super) fn restart(&mut self, map: &RouteMap) -> Result<()> {
        let len = map.moves.layout.len();
        if self.costs.len() < len {
            memory::require("a search", BYTES_FOR_A_CELL * len)?;
            (self.costs, self.states) = (vec![0; len], vec![0; len]);
            (self.is_touched, self.touched) = (vec![false; len / BLOCK], Vec::new());
        }
        for block in self.touched.drain(..).map(|block| block as usize) {
            self.costs[block * BLOCK..][..BLOCK].fill(0);
            self.states[block * BLOCK..][..BLOCK].fill(0);
            self.is_touched[block] = false;
        }
        self.hops.clear();
        self.queue.clear();
        Ok(())
    }

    /// Targets go in before sources.
    pub(super) fn add_target(&mut self, map: &RouteMap, cell: Cell) {
        let index = map.moves.layout.index(cell);
        self.states[index] = TARGET;
        self.touch(index);
    }

    #[inline(always)]
    fn touch(&mut self, index: usize) {
        if !self.is_touched[index / BLOCK] {
            self.is_touched[index / BLOCK] = true;
            self.touched.push((index / BLOCK) as u32);
        }
    }

    pub(super) fn add_source(&mut self, quest: &Quest, cell: Cell, cost: f64) {
        self.reach::<false>(&Quest { bounds: Bounds::Anywhere, ..*quest }, cell, cost, AT_SOURCE);
    }

    /// Gives a cell a cost without queueing it, for a source that a cheaper route is sure to reach.
    pub(super) fn add_beaten_source(&mut self, map: &RouteMap, cell: Cell, cost: f64) {
        let index = map.moves.layout.index(cell);
        (self.costs[index], self.states[index]) = (!cost.to_bits(), AT_SOURCE);
        self.touch(index);
    }

    /// Settles cells, at most so many, until one is a target.
    pub(super) fn advance(&mut self, quest: &Quest, mut most_cells: usize) -> Halt {
        loop {
            let slice = most_cells.min(CELLS_BETWEEN_CHECKS);
            most_cells -= slice;
            match self.advance_slice(quest, slice) {
                Halt::Paused if most_cells > 0 => cancel::check(),
                halt => return halt,
            }
        }
    }

    fn advance_slice(&mut self, quest: &Quest, most_cells: usize) -> Halt {
        dispatch!(quest.map.simd, simd => match quest.is_plain() {
            true => self.settle::<_, true>(simd, quest, most_cells),
            false => self.settle::<_, false>(simd, quest, most_cells),
        })
    }

    #[inline(always)]
    fn settle<S: Simd, const IS_PLAIN: bool>(
        &mut self,
        simd: S,
        quest: &Quest,
        mut most_cells: usize,
    ) -> Halt {
        let moves = &quest.map.moves;
        let layout = quest.map.moves.layout;
        let has_links = !quest.map.links.open().is_empty();
        while most_cells > 0 {
            let Some(packed) = self.queue.pop() else { return Halt::Exhausted };
            let cell = unpack(packed);
            let index = layout.index(cell);
            let state = self.states[index];
            if state & CLOSED != 0 {
                continue;
            }
            if state & TARGET != 0 {
                return Halt::Reached(cell);
            }
            self.states[index] = state | CLOSED;
            most_cells -= 1;

            let spent = self.cost(index);
            let (weight, is_rough) = quest.weights.with_roughness(index);
            let allowed = moves.allowed[index];
            let arrival = usize::from(state & ARRIVAL);
            let is_at_seam = !IS_PLAIN && moves.is_at_seam(index);
            if is_rough
                || is_at_seam
                || arrival >= 8
                || !IS_PLAIN && (quest.bounds.may_be_beside(cell) || moves.rule != MoveRule::Eight)
            {
                let offers = offers(simd, &quest.weights, (&self.costs, index), [spent, weight]);
                for direction in set_bits(offers.gains & allowed).map(|bit| bit as usize % 8) {
                    let (dx, dy) = DIRECTIONS[direction];
                    self.reach::<IS_PLAIN>(
                        quest,
                        cell.offset(dx, dy),
                        offers.cost(direction),
                        direction as u8,
                    );
                }
            } else {
                for direction in
                    set_bits(ONWARD[arrival][usize::from(allowed)]).map(|bit| bit as usize % 8)
                {
                    let (dx, dy) = DIRECTIONS[direction];
                    let next = cell.offset(dx, dy);
                    let cost = spent + HALF_STEPS[direction % 2] * (weight + weight);
                    if !cost.to_bits() > self.costs[layout.index(next)] {
                        self.reach::<IS_PLAIN>(quest, next, cost, direction as u8);
                    }
                }
            }
            if IS_PLAIN && !has_links {
                continue;
            }
            for (direction, next) in
                is_at_seam.then(|| moves.seams.from(cell)).into_iter().flatten()
            {
                let there = layout.index(next);
                let cost = spent + HALF_STEPS[direction % 2] * (weight + quest.weights.at(there));
                if !cost.to_bits() > self.costs[there] {
                    self.reach::<false>(quest, next, cost, direction as u8);
                }
            }
            for hop in quest.map.links.leaving(cell, quest.way) {
                let cost = spent + hop.ticks;
                if cost < self.cost_or_infinity(layout.index(hop.to))
                    && self.reach::<false>(quest, hop.to, cost, BY_LINK)
                {
                    self.hops.push(hop);
                }
            }
        }
        Halt::Paused
    }

    /// Whether the cell took the cost, which must be less than it has.
    #[inline(always)]
    fn reach<const IS_PLAIN: bool>(
        &mut self,
        quest: &Quest,
        cell: Cell,
        cost: f64,
        arrival: u8,
    ) -> bool {
        let index = quest.map.moves.layout.index(cell);
        let estimate = if IS_PLAIN {
            quest.guide.estimate_to_box(cell)
        } else {
            quest.guide.estimate(quest.map.storeys().plan_cell(cell))
        };
        let in_all = cost + estimate;
        let state = self.states[index];
        let is_inside = match quest.bounds {
            _ if IS_PLAIN => true,
            Bounds::Anywhere => true,
            Bounds::Corridor(corridor) => corridor.contains(cell),
            Bounds::Sources => self.costs[index] != 0,
        };
        let is_affordable = IS_PLAIN || (cost <= quest.most_spent) & (in_all <= quest.most_in_all);
        let takes = is_inside & is_affordable & (state & CLOSED == 0);
        if takes {
            self.touch(index);
            (self.costs[index], self.states[index]) = (!cost.to_bits(), state & TARGET | arrival);
            // Adding 2⁵² rounds to a whole number in the low bits, and keeps the order beyond that.
            let slot = (in_all * quest.slots_in_tick + (1_u64 << 52) as f64).to_bits();
            self.queue.push(slot, in_all.to_bits() & quest.ordering_bits, pack(cell));
        }
        takes
    }

    #[inline(always)]
    fn cost(&self, index: usize) -> f64 {
        f64::from_bits(!self.costs[index])
    }

    fn cost_or_infinity(&self, index: usize) -> f64 {
        if self.costs[index] == 0 { f64::INFINITY } else { self.cost(index) }
    }

    /// The index, cost and arrival of each cell reached.
    pub(super) fn reached(&self) -> impl Iterator<Item = (u32, f64, u8)> + '_ {
        let indexes = self
            .touched
            .iter()
            .flat_map(|&block| block as usize * BLOCK..(block as usize + 1) * BLOCK);
        let reached = indexes.filter(|&index| self.costs[index] != 0);
        reached.map(|index| (index as u32, self.cost(index), self.states[index] & ARRIVAL))
    }

    /// The path to a cell that was reached. Of equal steps, it keeps to the direction that it has.
    pub(super) fn trace(&mut self, quest: &Quest, mut cell: Cell, path: &mut Path) {
        let map = quest.map;
        let layout = quest.map.moves.layout;
        let mut heading = AT_SOURCE;
        self.hops.finish();
        loop {
            let index = layout.index(cell);
            let back = |direction: u8| map.moves.step(cell, usize::from(direction ^ 4));
            let can_keep = heading < 8
                && back(heading).is_some_and(|before| {
                    let before = layout.index(before);
                    let step = HALF_STEPS[usize::from(heading % 2)]
                        * (quest.weights.at(before) + quest.weights.at(index));
                    self.cost(before) < self.cost(index)
                        && self.cost(before) + step == self.cost(index)
                });
            heading = if can_keep { heading } else { self.states[index] & ARRIVAL };
            let before = match heading {
                AT_SOURCE => break,
                BY_LINK => self.hops.before(cell).expect("a link led here"),
                direction => back(direction).expect("each step has its reverse"),
            };
            self.trail.push((cell, heading == BY_LINK));
            cell = before;
        }
        path.follow(map, cell, self.trail.drain(..).rev());
        path.finish_with_costs(map, &quest.weights);
    }
}
