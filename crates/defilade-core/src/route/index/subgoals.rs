//! Subgoals, and which of them a cell reaches directly (Uras, Koenig and Hernández, 2013).
//!
//! A subgoal is a cell off the outer corner of a wall. Every shortest route can be drawn as a chain
//! of them, in which each leg is as short as on open ground and passes no other subgoal. So is
//! each cell with a step over a seam, which is a leg of its own, and each end of a link.

use super::links::IndexLinks;
use crate::{
    grid::{BitGrid, Cell, Ranks, SeamSteps, Storeys},
    route::{
        lanes::{Lanes, Marks, along},
        moves::DIRECTIONS,
        ticks::{self, DIAGONAL, STRAIGHT},
    },
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Subgoals {
    pub free: BitGrid,
    pub storeys: Storeys,
    pub links: IndexLinks,
    seams: SeamSteps,
    lanes: Lanes,
    numbers: Ranks,
    pub cells: Vec<Cell>,
}

impl Subgoals {
    /// Fails with their number if there are more than `most`.
    pub(super) fn new(
        free: BitGrid,
        storeys: &Storeys,
        links: IndexLinks,
        most: usize,
    ) -> Result<Self, usize> {
        let seams = SeamSteps::new(storeys, &free, 2);
        let mut lanes = Lanes::new(&free, Marks::Subgoals);
        seams
            .cells()
            .chain(links.list.iter().flat_map(|link| link.0))
            .for_each(|cell| lanes.add_mark(cell));
        let marked = lanes.marked_cells(&free);
        if marked.count() > most {
            return Err(marked.count());
        }
        Ok(Self {
            numbers: Ranks::new(marked.words()),
            cells: marked.cells().collect(),
            free,
            storeys: storeys.clone(),
            links,
            seams,
            lanes,
        })
    }

    /// Calls `visit` with each subgoal that one has an edge to, and the ticks to it.
    #[inline(always)]
    pub(super) fn each_neighbour(&self, from: Cell, mut visit: impl FnMut(Cell, u64)) {
        self.each_direct(from, &mut visit);
        self.seams.from(from).for_each(|(direction, next)| visit(next, ticks::step(direction)));
    }

    /// A cell's place among the subgoals, in cell order, if it is one.
    #[inline(always)]
    pub(super) fn number(&self, cell: Cell) -> Option<u32> {
        self.numbers.of(self.free.bit_of(cell))
    }

    /// Calls `visit` with each subgoal that a free cell reaches directly, and the ticks to it.
    ///
    /// From each step of each diagonal, a scan goes out on either side. It counts only as far as the
    /// scans before it went, since whatever is further could be reached round what stopped them.
    #[inline(always)]
    pub(super) fn each_direct(&self, from: Cell, mut visit: impl FnMut(Cell, u64)) {
        let scanner = self.lanes.scanner();
        let mut straight = [scanner.scan(self.lanes.place(0, from)); 4];
        for (lane, stop) in straight.iter_mut().enumerate() {
            *stop = scanner.scan(self.lanes.place(lane, from));
            if stop.is_mark {
                visit(along(from, lane, stop.distance), stop.distance as u64 * STRAIGHT);
            }
        }
        for direction in [1, 3, 5, 7] {
            let lanes = [direction / 2, (direction / 2 + 1) % 4];
            let (dx, dy) = DIRECTIONS[direction];
            let shifts =
                [self.lanes.shift(lanes[0], direction), self.lanes.shift(lanes[1], direction)];
            let mut places = [self.lanes.place(lanes[0], from), self.lanes.place(lanes[1], from)];
            let mut stops = [straight[lanes[0]], straight[lanes[1]]];
            let mut limits = [stops[0].distance, stops[1].distance];
            let mut at = from;
            let mut diagonals = 0;
            while stops[0].can_step() & stops[1].can_step() {
                (at, diagonals) = (at.offset(dx, dy), diagonals + 1);
                for side in 0..2 {
                    places[side] = places[side].wrapping_add_signed(shifts[side]);
                    stops[side] = scanner.scan(places[side]);
                }
                if stops[0].from_wall | stops[0].from_mark {
                    if stops[0].from_mark {
                        visit(at, diagonals * DIAGONAL);
                    }
                    break;
                }
                for side in 0..2 {
                    if stops[side].is_mark & (stops[side].distance < limits[side]) {
                        let distance = stops[side].distance;
                        visit(
                            along(at, lanes[side], distance),
                            diagonals * DIAGONAL + distance as u64 * STRAIGHT,
                        );
                    }
                    limits[side] = limits[side].min(stops[side].distance);
                }
            }
        }
    }

    /// Whether the route over open ground that takes its diagonals first is clear.
    #[inline(always)]
    pub(super) fn is_open(&self, from: Cell, to: Cell) -> bool {
        let mut at = from;
        while at != to {
            let (dx, dy) = ((to.x - at.x).signum(), (to.y - at.y).signum());
            let next = at.offset(dx, dy);
            if !(self.free.get(next)
                & self.free.get(at.offset(dx, 0))
                & self.free.get(at.offset(0, dy)))
            {
                return false;
            }
            at = next;
        }
        true
    }

    pub(super) fn bytes(&self) -> usize {
        self.lanes.bytes()
            + self.numbers.bytes()
            + size_of_val(self.free.words())
            + size_of_val(self.cells.as_slice())
    }
}
