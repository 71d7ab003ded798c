//! The cheapest path past threats, searched from both its ends.
//!
//! A* must try every cell that could lead to a cheaper path, and a threat that cannot be avoided makes that most of the map.
//! Two searches share that surplus, and one that starts in the threat uses it up on a few cells. Each is led by half the
//! difference of the estimates to the two ends, so that they agree on when to stop (Ikeda and others, 1994).

use super::{
    CostLayer, Landmarks, Outcome, Path, PathFinder, RouteMap,
    astar::{AT_SOURCE, HALF_STEPS, offers},
    costs::Weights,
    landmarks::{Distances, least_ticks},
    moves::{DIRECTIONS, ONWARD, pack, unpack},
    queue::Queue,
    ticks::{self, STRAIGHT},
};
use crate::{
    Result, cancel,
    grid::{Cell, set_bits},
    memory,
};
use fearless_simd::{Simd, dispatch};

/// Cells within one slot of the queue are taken in any order, and again if they become cheaper.
const SLOTS_IN_TICK: f64 = 3.0 / STRAIGHT as f64;
const CELLS_IN_TURN: usize = 16;
const CELLS_IN_RUN: usize = 16;
const WHOLE: f64 = (1_u64 << 52) as f64;
/// Set beside a cell's arrival once it has been taken at its present cost.
const CLOSED: u8 = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct BothWays {
    sides: [Side; 2],
    trail: Vec<Cell>,
}

#[derive(Clone, Debug, Default)]
struct Side {
    /// The bits of each cell's cost, inverted: more is better, and fresh memory is unreached.
    merits: Vec<u64>,
    arrivals: Vec<u8>,
    /// For each run of cells, whether one was reached.
    touched: Vec<bool>,
    queue: Queue,
    queued: usize,
}

/// What one side goes by.
#[derive(Clone, Copy)]
struct Course<'a> {
    map: &'a RouteMap,
    weights: Weights<'a>,
    landmarks: &'a Landmarks,
    /// Its own end, and then the other.
    ends: [(Cell, Distances); 2],
    /// The estimate from one to the other.
    span: i32,
}

/// The cheapest whole path so far, and a cell of it that both sides have reached.
struct Meeting {
    cost: f64,
    cell: Cell,
}

impl Course<'_> {
    #[inline(always)]
    fn estimate(&self, end: usize, cell: Cell, index: usize) -> i32 {
        let (end, distances) = &self.ends[end];
        least_ticks(self.landmarks.at(index), distances).max(ticks::octile(cell, *end) as i32)
    }

    /// What a path through a cell has spent beyond the estimate, as far as this side answers for it. It never falls along a path.
    #[inline(always)]
    fn surplus(&self, cell: Cell, index: usize, cost: f64) -> f64 {
        let lead = f64::from(self.estimate(1, cell, index) - self.estimate(0, cell, index))
            - f64::from(self.span);
        cost + 0.5 * lead
    }
}

impl Side {
    fn restart(&mut self, course: &Course) -> Result<()> {
        let layout = course.map.moves.layout;
        for (run, is_touched) in self.merits.as_chunks_mut().0.iter_mut().zip(&mut self.touched) {
            if std::mem::take(is_touched) {
                *run = [0; CELLS_IN_RUN];
            }
        }
        if self.merits.len() < layout.len() {
            memory::require("a search", 9 * layout.len())?;
            self.touched = vec![false; layout.len().div_ceil(CELLS_IN_RUN)];
            self.merits = vec![0; self.touched.len() * CELLS_IN_RUN];
            self.arrivals = vec![0; layout.len()];
        }
        let source = course.ends[0].0;
        let index = layout.index(source);
        (self.merits[index], self.arrivals[index]) = (u64::MAX, AT_SOURCE);
        self.touched[index / CELLS_IN_RUN] = true;
        self.queue.clear();
        self.queue.push(0, 0, pack(source));
        self.queued = 1;
        Ok(())
    }

    /// Takes some cells. Returns false if there are no more.
    #[inline(always)]
    fn take_turn<S: Simd>(
        &mut self,
        simd: S,
        course: &Course,
        other: &[u64],
        meeting: &mut Meeting,
    ) -> bool {
        let moves = &course.map.moves;
        for _ in 0..CELLS_IN_TURN {
            let Some(cell) = self.queue.pop().map(unpack) else { return false };
            self.queued -= 1;
            let index = moves.layout.index(cell);
            let arrival = self.arrivals[index];
            if arrival & CLOSED != 0 {
                continue;
            }
            self.arrivals[index] = arrival | CLOSED;
            let spent = f64::from_bits(!self.merits[index]);
            let (weight, is_rough) = course.weights.with_roughness(index);
            let allowed = moves.allowed[index];
            if is_rough || arrival == AT_SOURCE {
                let offers = offers(simd, &course.weights, (&self.merits, index), [spent, weight]);
                for direction in set_bits(offers.gains & allowed).map(|bit| bit as usize % 8) {
                    self.reach(course, (cell, direction), offers.cost(direction), other, meeting);
                }
            } else {
                for direction in set_bits(ONWARD[usize::from(arrival) % 8][usize::from(allowed)])
                    .map(|bit| bit as usize % 8)
                {
                    let cost = spent + HALF_STEPS[direction % 2] * (weight + weight);
                    self.reach(course, (cell, direction), cost, other, meeting);
                }
            }
        }
        true
    }

    #[inline(always)]
    fn reach(
        &mut self,
        course: &Course,
        (from, direction): (Cell, usize),
        cost: f64,
        other: &[u64],
        meeting: &mut Meeting,
    ) {
        let (dx, dy) = DIRECTIONS[direction];
        let cell = from.offset(dx, dy);
        let index = course.map.moves.layout.index(cell);
        if !cost.to_bits() <= self.merits[index] {
            return;
        }
        (self.merits[index], self.arrivals[index]) = (!cost.to_bits(), direction as u8);
        self.touched[index / CELLS_IN_RUN] = true;
        // What is unreached reads as no number, and so as no better.
        let whole = cost + f64::from_bits(!other[index]);
        if whole < meeting.cost {
            *meeting = Meeting { cost: whole, cell };
        }
        // Adding 2⁵² rounds to a whole number in the low bits, and keeps the order beyond that.
        let rounded =
            (course.surplus(cell, index, cost).max(0.0) * SLOTS_IN_TICK + WHOLE).to_bits();
        self.queue.push(rounded - WHOLE.to_bits(), 0, pack(cell));
        self.queued += 1;
    }

    /// No cell that is still to be taken has less.
    fn least_surplus(&self) -> f64 {
        (f64::from_bits(self.queue.slot() + WHOLE.to_bits()) - WHOLE - 0.5) / SLOTS_IN_TICK
    }

    /// The cells before one, back to its end.
    fn way_back<'a>(&'a self, map: &'a RouteMap, from: Cell) -> impl Iterator<Item = Cell> + 'a {
        let before = |cell: &Cell| {
            let (dx, dy) = DIRECTIONS
                .get(usize::from(self.arrivals[map.moves.layout.index(*cell)] & !CLOSED))?;
            Some(cell.offset(-dx, -dy))
        };
        std::iter::successors(Some(from), before).skip(1)
    }
}

impl PathFinder {
    /// The map has one storey, the usual moves, no links or costs of its own, and no step that the landmarks' map has not.
    pub(crate) fn find_both_ways(
        &mut self,
        (map, landmarks): (&RouteMap, &Landmarks),
        [start, goal]: [Cell; 2],
        costs: &CostLayer,
        path: &mut Path,
    ) -> Result<Outcome> {
        let BothWays { sides: [forward, backward], trail } = &mut self.both_ways;
        let weights = Weights::new(map, Some(costs))?;
        let [from, to] = [start, goal].map(|end| (end, *landmarks.at(map.moves.layout.index(end))));
        let mut out = Course { map, weights, landmarks, ends: [from, to], span: 0 };
        out.span = out.estimate(1, start, map.moves.layout.index(start));
        let back = Course { ends: [to, from], ..out };
        forward.restart(&out)?;
        backward.restart(&back)?;

        let mut meeting =
            Meeting { cost: if start == goal { 0.0 } else { f64::INFINITY }, cell: start };
        dispatch!(map.simd, simd => {
            for turn in 0.. {
                cancel::check_now_and_then(turn);
                if forward.least_surplus() + backward.least_surplus() >= meeting.cost - f64::from(out.span) {
                    break;
                }
                // The shorter front gains more for each cell (Pohl, 1971).
                let (side, course, other) = match forward.queued <= backward.queued {
                    true => (&mut *forward, &out, &backward.merits),
                    false => (&mut *backward, &back, &forward.merits),
                };
                if !side.take_turn(simd, course, other, &mut meeting) {
                    break;
                }
            }
        });
        if meeting.cost == f64::INFINITY {
            return Ok(Outcome::NoPath);
        }
        trail.clear();
        trail.push(meeting.cell);
        trail.extend(forward.way_back(map, meeting.cell));
        let cells = trail.iter().copied().rev().skip(1).chain(backward.way_back(map, meeting.cell));
        path.follow(map, start, cells.map(|cell| (cell, false)));
        path.finish_with_costs(map, &weights);
        Ok(Outcome::Found)
    }
}
