//! A* (Hart, Nilsson and Raphael, 1968) over cells with costs; with no guide, Dijkstra's search.
//!
//! Costs are ticks times the cells' costs. Those products are nearly always exact in an `f64`, so
//! equal routes tie, and a path can keep its direction instead of following rounding errors.
//! All eight neighbours are weighed without a branch, and only those that gain are touched.

mod guide;

pub(super) use guide::Guide;

use super::{
    Path, RouteMap,
    costs::Weights,
    links::Way,
    moves::{DIRECTIONS, pack, unpack},
    queue::Queue,
    ticks::{self, STRAIGHT},
    tiles::Corridor,
};
use crate::grid::{Cell, set_bits};
use fearless_simd::dispatch;

/// The low bits of a cell's state are the direction of arrival, or one of these.
pub(super) const AT_SOURCE: u8 = 8;
pub(super) const BY_LINK: u8 = 9;
const ARRIVAL: u8 = 15;
const CLOSED: u8 = 16;
const TARGET: u8 = 32;

const HALF_STEPS: [f64; 8] = {
    let (straight, diagonal) = (ticks::step(0) as f64 / 2.0, ticks::step(1) as f64 / 2.0);
    [straight, diagonal, straight, diagonal, straight, diagonal, straight, diagonal]
};

/// Which cells a search may enter.
#[derive(Clone, Copy)]
pub(super) enum Bounds<'a> {
    Anywhere,
    Corridor(&'a Corridor),
    /// Only those that were given as sources.
    Sources,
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
    /// The key of a cost is the bits of `cost * scale + bias`.
    scale: f64,
    bias: f64,
}

impl<'a> Quest<'a> {
    pub(super) fn towards(map: &'a RouteMap, weights: Weights<'a>, guide: Guide) -> Self {
        let (way, bounds, most) = (Way::Forwards, Bounds::Anywhere, f64::INFINITY);
        Self {
            map,
            weights,
            guide,
            way,
            bounds,
            most_spent: most,
            most_in_all: most,
            scale: 1.0,
            bias: 0.0,
        }
    }

    /// Cells whose costs differ by less than any step cannot improve each other, so a search with
    /// no goal rounds its keys to whole steps (Dinitz, 1978).
    pub(super) fn everywhere(map: &'a RouteMap, weights: Weights<'a>, way: Way) -> Self {
        let hops = map.links.open().iter().map(|hop| hop.ticks as f64);
        let least_step = hops.fold(weights.least * STRAIGHT as f64, f64::min);
        let exact = Self { way, ..Self::towards(map, weights, Guide::blind()) };
        match least_step > 0.0 {
            true => Self { scale: 1.001 / least_step, bias: (1_u64 << 52) as f64, ..exact },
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
    touched: Vec<u32>,
    /// The far and near end of each hop taken. The last one to a cell counts.
    hops: Vec<[Cell; 2]>,
    queue: Queue,
    trail: Vec<(Cell, bool)>,
}

impl Frontier {
    pub(super) fn restart(&mut self, map: &RouteMap) {
        let len = map.moves.layout.len();
        if self.costs.len() < len {
            (self.costs, self.states) = (vec![0; len], vec![0; len]);
            self.touched.clear();
        }
        for index in self.touched.drain(..) {
            (self.costs[index as usize], self.states[index as usize]) = (0, 0);
        }
        self.hops.clear();
        self.queue.clear();
    }

    /// Targets go in before sources.
    pub(super) fn add_target(&mut self, map: &RouteMap, cell: Cell) {
        let index = map.moves.layout.index(cell);
        self.states[index] = TARGET;
        self.touched.push(index as u32);
    }

    pub(super) fn add_source(&mut self, quest: &Quest, cell: Cell, cost: f64) {
        self.reach(&Quest { bounds: Bounds::Anywhere, ..*quest }, cell, cost, AT_SOURCE);
    }

    /// Settles cells, at most so many, until one is a target.
    pub(super) fn advance(&mut self, quest: &Quest, most_cells: usize) -> Halt {
        dispatch!(quest.map.simd, _ => self.settle(quest, most_cells))
    }

    #[inline(always)]
    fn settle(&mut self, quest: &Quest, mut most_cells: usize) -> Halt {
        let (moves, layout) = (&quest.map.moves, quest.map.moves.layout);
        while most_cells > 0 {
            let Some((_, packed)) = self.queue.pop() else { return Halt::Exhausted };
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

            let (spent, own) = (self.cost(index), quest.weights.at(index));
            let (weights, known) = (quest.weights.around(index), layout.around(&self.costs, index));
            let (mut costs, mut gains) = ([0.0; 8], 0_u8);
            for direction in 0..8 {
                costs[direction] = spent + HALF_STEPS[direction] * (own + weights[direction]);
                gains |= u8::from(!costs[direction].to_bits() > known[direction]) << direction;
            }
            for direction in set_bits(gains & moves.allowed[index]).map(|bit| bit as usize % 8) {
                let (dx, dy) = DIRECTIONS[direction];
                self.reach(quest, cell.offset(dx, dy), costs[direction], direction as u8);
            }
            for hop in quest.map.links.leaving(cell, quest.way) {
                let cost = spent + hop.ticks as f64;
                if cost < self.cost_or_infinity(layout.index(hop.to))
                    && self.reach(quest, hop.to, cost, BY_LINK)
                {
                    self.hops.push([hop.to, cell]);
                }
            }
        }
        Halt::Paused
    }

    /// Whether the cell took the cost, which must be less than it has.
    #[inline(always)]
    fn reach(&mut self, quest: &Quest, cell: Cell, cost: f64, arrival: u8) -> bool {
        let index = quest.map.moves.layout.index(cell);
        let (in_all, state) = (cost + quest.guide.estimate(cell), self.states[index]);
        let is_inside = match quest.bounds {
            Bounds::Anywhere => true,
            Bounds::Corridor(corridor) => corridor.contains(cell),
            Bounds::Sources => self.costs[index] != 0,
        };
        let takes = is_inside
            & (state & CLOSED == 0)
            & (cost <= quest.most_spent)
            & (in_all <= quest.most_in_all);
        if takes {
            // A cell may be listed again, since a test of that would be a branch hard to predict.
            self.touched.push(index as u32);
            (self.costs[index], self.states[index]) = (!cost.to_bits(), state & TARGET | arrival);
            self.queue.push((in_all * quest.scale + quest.bias).to_bits(), pack(cell));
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

    /// The index, cost and arrival of each cell reached. A cell may come more than once.
    pub(super) fn reached(&self) -> impl Iterator<Item = (u32, f64, u8)> + '_ {
        let reached = self.touched.iter().filter(|&&index| self.costs[index as usize] != 0);
        reached
            .map(|&index| (index, self.cost(index as usize), self.states[index as usize] & ARRIVAL))
    }

    /// Each cell that a link has led to, and where from. The last entry for a cell counts.
    pub(super) fn hops(&self) -> &[[Cell; 2]] {
        &self.hops
    }

    /// The path to a cell that was reached. Of equal steps, it keeps to the direction that it has.
    pub(super) fn trace(&mut self, quest: &Quest, mut cell: Cell, path: &mut Path) {
        let (map, layout) = (quest.map, quest.map.moves.layout);
        let mut heading = AT_SOURCE;
        loop {
            let index = layout.index(cell);
            let back = |direction: u8| {
                let (dx, dy) = DIRECTIONS[usize::from(direction)];
                cell.offset(-dx, -dy)
            };
            let can_keep = heading < 8 && map.moves.allowed[index] >> (heading ^ 4) & 1 == 1 && {
                let before = layout.index(back(heading));
                let step = HALF_STEPS[usize::from(heading)]
                    * (quest.weights.at(before) + quest.weights.at(index));
                self.cost(before) < self.cost(index) && self.cost(before) + step == self.cost(index)
            };
            heading = if can_keep { heading } else { self.states[index] & ARRIVAL };
            let before = match heading {
                AT_SOURCE => break,
                BY_LINK => {
                    self.hops.iter().rfind(|hop| hop[0] == cell).expect("a link led here")[1]
                }
                direction => back(direction),
            };
            self.trail.push((cell, heading == BY_LINK));
            cell = before;
        }
        path.follow(map, cell, self.trail.drain(..).rev());
        path.finish_with_costs(map, &quest.weights);
    }
}
