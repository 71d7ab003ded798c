//! Shortest routes from one cell to all others on wide, plain ground, a vector of cells at a time.
//!
//! Sweeps go down and up the rows until nothing changes (after Rosenfeld and Pfaltz, 1966). A cell takes
//! the best of the three cells in the row before it. Over open ground that is all, since a shortest route
//! can take its steps along a row first. So steps along a row are needed only from the source and round
//! the end of a wall, and only those can turn a route back for the next sweep. A sweep visits just the
//! blocks of cells whose row before has changed.
//!
//! Where routes wind, cells change too often. The search then gives up, and leaves the job to a
//! [`Flood`](super::Flood), which finds the same distances.

use super::{
    moves::{Layout, Moves},
    ticks,
    trace::route_back,
};
use crate::{
    cancel,
    grid::{BitGrid, Cell, set_bits},
    simd::InstructionSet,
};
use fearless_simd::{dispatch, prelude::*};
use std::ops::Range;

const BLOCK: usize = 16;
const STRAIGHT: i32 = ticks::STRAIGHT as i32;
const DIAGONAL: i32 = ticks::DIAGONAL as i32;
/// Also of a cell that is too far for 32 bits: 370,000 cells.
const UNREACHED: i32 = i32::MAX - DIAGONAL;
/// With shorter runs of free cells than this on average, sweeps do not pay.
const LEAST_MEAN_RUN: usize = 10;
/// A visit to a block costs about as much as a flood spends on one cell, or a walk on this many.
const STEPS_IN_VISIT: usize = 8;

/// The steps between a block's row and the row above it, as a bit for each column.
#[derive(Clone, Copy, Default)]
struct Gates {
    straight: u16,
    /// The diagonals to and from the column on the left, and on the right.
    left: u16,
    right: u16,
}

/// What the sweeps of one level share.
pub(crate) struct Raster {
    layout: Layout,
    gates: Vec<Gates>,
    free: Vec<u16>,
    /// The visits that one search may make.
    budget: usize,
    simd: InstructionSet,
}

impl Raster {
    /// `None` if the ground is too broken for sweeps to pay.
    pub(crate) fn new(free: &BitGrid) -> Option<Self> {
        let count = free.count();
        (count >= LEAST_MEAN_RUN * free.runs().count()).then(|| Self::with_budget(free, count))
    }

    pub(super) fn with_budget(grid: &BitGrid, budget: usize) -> Self {
        let layout = Layout::new(grid.size());
        let across = layout.stride / BLOCK;
        let mut free = vec![0; layout.len() / BLOCK];
        for (y, row) in free.chunks_exact_mut(across).skip(1).take(grid.size().height()).enumerate()
        {
            let parts =
                grid.row(y).iter().flat_map(|word| [0, 16, 32, 48].map(|low| (word >> low) as u16));
            // The layout's rim moves each cell on by one.
            let mut carried = 0;
            for (block, part) in row.iter_mut().zip(parts.chain([0])) {
                *block = part << 1 | std::mem::replace(&mut carried, part >> 15);
            }
        }
        let mut gates = vec![Gates::default(); free.len()];
        for (block, gates) in (across + 1..free.len() - 1).zip(&mut gates[across + 1..]) {
            let [before, straight, after] =
                [block - 1, block, block + 1].map(|at| free[at] & free[at - across]);
            let (left, right) = (straight << 1 | before >> 15, straight >> 1 | after << 15);
            *gates = Gates { straight, left: straight & left, right: straight & right };
        }
        Self { layout, gates, free, budget, simd: crate::simd::best() }
    }

    #[inline(always)]
    fn is_free(&self, index: usize) -> bool {
        self.free[index / BLOCK] >> (index % BLOCK) & 1 == 1
    }

    /// The cells of the block at an index whose neighbour on the left is free, and on the right.
    #[inline(always)]
    fn free_beside(&self, index: usize) -> [u16; 2] {
        let blocks = &self.free[index / BLOCK - 1..][..3];
        [blocks[1] << 1 | blocks[0] >> 15, blocks[1] >> 1 | blocks[2] << 15]
    }

    /// The memory that one search takes.
    pub(crate) fn search_bytes(&self) -> usize {
        self.layout.len() * size_of::<i32>()
    }
}

/// The blocks that a sweep in one direction has yet to visit.
#[derive(Default)]
struct Waiting {
    /// A bit for each block, in whole words for each row.
    blocks: Vec<u64>,
    words_in_row: usize,
    rows: Range<usize>,
}

impl Waiting {
    /// Adds the blocks of a row that have a cell in or beside these columns.
    #[inline(always)]
    fn add(&mut self, y: usize, [first, last]: [usize; 2]) {
        if let Some(row) = self.open_row(y) {
            for block in (first - 1) / BLOCK..(last + 1) / BLOCK + 1 {
                row[block / 64] |= 1 << (block % 64);
            }
        }
    }

    /// The same for one word of blocks, given those with such a column first, anywhere, and last.
    #[inline(always)]
    fn add_beside(&mut self, y: usize, word: usize, [first, any, last]: [u64; 3]) {
        if let Some(row) = self.open_row(y) {
            row[word] |= first >> 1 | any | last << 1;
            if first & 1 == 1 {
                row[word - 1] |= 1 << 63;
            }
            if last >> 63 == 1 {
                row[word + 1] |= 1;
            }
        }
    }

    /// The words of a row, which is now due. The rim's rows are never visited.
    #[inline(always)]
    fn open_row(&mut self, y: usize) -> Option<&mut [u64]> {
        if y == 0 || (y + 1) * self.words_in_row >= self.blocks.len() {
            return None;
        }
        self.rows = match self.rows.is_empty() {
            true => y..y + 1,
            false => self.rows.start.min(y)..self.rows.end.max(y + 1),
        };
        Some(&mut self.blocks[y * self.words_in_row..][..self.words_in_row])
    }
}

/// One thread's search over a [`Raster`].
#[derive(Default)]
pub(crate) struct RasterSearch {
    distances: Vec<i32>,
    source: Cell,
    /// For the sweeps down, and up.
    waiting: [Waiting; 2],
    /// Room for each block of the row in hand, with its cells from which a route may turn left, and right.
    turns: Vec<(usize, [u16; 2])>,
    /// The first and the last row that were reached.
    touched: [usize; 2],
    /// In steps of a walk.
    work: usize,
}

impl RasterSearch {
    /// Finds every distance from a free cell. False if it gave up; it must not be used again then.
    pub(crate) fn run(&mut self, raster: &Raster, source: Cell) -> bool {
        let Layout { stride, size } = raster.layout;
        if self.distances.is_empty() {
            // One more block, for the loads beside the last.
            self.distances = vec![UNREACHED; raster.layout.len() + BLOCK];
            let words_in_row = (stride / BLOCK).div_ceil(64);
            self.turns = vec![(0, [0; 2]); stride / BLOCK];
            let blocks = vec![0; words_in_row * (size.height() + 2)];
            self.waiting =
                [blocks.clone(), blocks].map(|blocks| Waiting { blocks, words_in_row, rows: 0..0 });
        }
        self.distances[self.touched[0] * stride..(self.touched[1] + 1) * stride].fill(UNREACHED);
        let (x, y) = (source.x as usize + 1, source.y as usize + 1);
        (self.source, self.touched, self.work) = (source, [y; 2], 0);
        self.distances[y * stride + x] = 0;
        self.wake_both_ways(y, [x; 2]);
        self.walk::<1>(raster, y, x);
        self.walk::<-1>(raster, y, x);
        while self.waiting.iter().any(|waiting| !waiting.rows.is_empty()) {
            if self.work / STEPS_IN_VISIT > raster.budget {
                return false;
            }
            dispatch!(raster.simd, simd => {
                self.sweep::<_, 0>(simd, raster);
                self.sweep::<_, 1>(simd, raster);
            });
        }
        true
    }

    /// As [`Flood::route_from`](super::Flood::route_from), but also `None` if the goal is too far.
    pub(crate) fn route_from<'a>(
        &'a self,
        moves: &'a Moves,
        goal: Cell,
    ) -> Option<impl Iterator<Item = Cell> + 'a> {
        let one_step_on = |distance: i32, direction| distance + ticks::step(direction) as i32;
        (self.distances[moves.layout.index(goal)] < UNREACHED)
            .then(|| route_back(moves, [self.source, goal], &self.distances, one_step_on))
    }

    #[inline(always)]
    fn sweep<S: Simd, const WAY: usize>(&mut self, simd: S, raster: &Raster) {
        let stride = raster.layout.stride;
        let words_in_row = self.waiting[WAY].words_in_row;
        while let Some(y) = match WAY {
            0 => self.waiting[WAY].rows.next(),
            _ => self.waiting[WAY].rows.next_back(),
        } {
            cancel::check_now_and_then(y);
            self.work += STEPS_IN_VISIT;
            let (before, next, gate_row) =
                if WAY == 0 { (y - 1, y + 1, y) } else { (y + 1, y - 1, y + 1) };
            let mut turn_count = 0;
            for word in 0..words_in_row {
                let blocks = std::mem::take(&mut self.waiting[WAY].blocks[y * words_in_row + word]);
                self.work += STEPS_IN_VISIT * blocks.count_ones() as usize;
                // The blocks with a change in their first cell, in any, and in their last.
                let mut changes = [0_u64; 3];
                for bit in set_bits(blocks) {
                    let block = 64 * word + bit as usize;
                    let x = block * BLOCK;
                    let gates = raster.gates[gate_row * (stride / BLOCK) + block];
                    let changed = self.relax(simd, [before * stride + x, y * stride + x], gates);
                    changes[0] |= u64::from(changed & 1) << bit;
                    changes[1] |= u64::from(changed != 0) << bit;
                    changes[2] |= u64::from(changed >> (BLOCK - 1)) << bit;
                    // Where a diagonal is open, the row before reaches that side as quickly.
                    let [free_left, free_right] = raster.free_beside(y * stride + x);
                    let turning = [free_left & !gates.left, free_right & !gates.right];
                    let turning = turning.map(|cells| cells & changed);
                    self.turns[turn_count] = (x, turning);
                    turn_count += usize::from(turning != [0; 2]);
                }
                if changes[1] != 0 {
                    self.touched = [self.touched[0].min(y), self.touched[1].max(y)];
                    self.waiting[WAY].add_beside(next, word, changes);
                }
            }
            for turn in (0..turn_count).rev() {
                let (first, [leftwards, rightwards]) = self.turns[turn];
                for bit in set_bits(rightwards) {
                    self.walk::<1>(raster, y, first + bit as usize);
                }
                for bit in set_bits(leftwards) {
                    self.walk::<-1>(raster, y, first + bit as usize);
                }
            }
        }
    }

    /// Gives a block the best steps from the block before it, and tells which cells that changed.
    #[inline(always)]
    fn relax<S: Simd>(&mut self, simd: S, [before, here]: [usize; 2], gates: Gates) -> u16 {
        let lanes = S::i32s::LEN;
        let mut changed = 0;
        for lane in (0..BLOCK).step_by(lanes) {
            let from = &self.distances[before + lane - 1..][..lanes + 2];
            let old = S::i32s::from_slice(simd, &self.distances[here + lane..][..lanes]);
            let mut new = old;
            for (side, open, step) in [
                (0, gates.left, DIAGONAL),
                (1, gates.straight, STRAIGHT),
                (2, gates.right, DIAGONAL),
            ] {
                let offer = S::i32s::from_slice(simd, &from[side..][..lanes]) + step;
                new = S::mask32s::from_bitmask(simd, (open >> lane).into())
                    .select(new.min(offer), new);
            }
            new.store_slice(&mut self.distances[here + lane..][..lanes]);
            changed |= (new.simd_lt(old).to_bitmask() as u16) << lane;
        }
        changed
    }

    /// Goes along a row from a cell for as long as that is the best way.
    #[inline(always)]
    fn walk<const STEP: isize>(&mut self, raster: &Raster, y: usize, from: usize) {
        let row = y * raster.layout.stride;
        let mut x = from;
        let mut distance = self.distances[row + x] + STRAIGHT;
        while raster.is_free(row + x.wrapping_add_signed(STEP))
            && distance < self.distances[row + x.wrapping_add_signed(STEP)]
        {
            x = x.wrapping_add_signed(STEP);
            self.distances[row + x] = distance;
            distance += STRAIGHT;
        }
        self.work += 1 + x.abs_diff(from);
        if x != from {
            self.wake_both_ways(y, [x.min(from), x.max(from)]);
        }
    }

    #[inline(always)]
    fn wake_both_ways(&mut self, y: usize, columns: [usize; 2]) {
        self.waiting[0].add(y + 1, columns);
        self.waiting[1].add(y - 1, columns);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        route::{Flood, MoveRule},
        testing::*,
    };
    use proptest::prelude::*;

    #[test]
    fn it_gives_up_on_a_winding_way_and_leaves_noise_alone() {
        let winding = grid(300, 300, |x, y| x % 2 == 0 || y == if x % 4 == 1 { 299 } else { 0 });
        assert!(!RasterSearch::default().run(&Raster::with_budget(&winding, 5000), cell(0, 0)));
        assert!(Raster::new(&winding).is_none());
        assert!(
            RasterSearch::default()
                .run(&Raster::new(&grid(1100, 40, |_, _| true)).unwrap(), cell(9, 9))
        );
    }

    proptest! {
        #![proptest_config(cases(300))]

        #[test]
        fn distances_equal_plain_dijkstra_and_routes_the_floods(free in random_level(70, 70), picks: [prop::sample::Index; 2]) {
            let cells = Vec::from_iter(free.cells());
            prop_assume!(!cells.is_empty());
            let moves = Moves::new(&free, &crate::Storeys::one(free.size()), MoveRule::Eight);
            let mut flood = Flood::default();
            let mut search = RasterSearch::default();
            for source in picks.map(|pick| *pick.get(&cells)) {
                let expected = distances(&free, source);
                for simd in instruction_sets() {
                    let raster = Raster { simd, ..Raster::with_budget(&free, usize::MAX) };
                    prop_assert!(search.run(&raster, source));
                    for cell in free.size().cells() {
                        let distance = search.distances[moves.layout.index(cell)];
                        let length = (distance < UNREACHED).then(|| (1e4 * ticks::length(ticks::steps(distance as u64))).round());
                        prop_assert_eq!(length, expected[cell].map(|exact| (exact as f64 / 1e8).round()));
                    }
                }
                flood.restart(&moves, &[source]);
                for &goal in cells.iter().step_by(97) {
                    let route = search.route_from(&moves, goal).map(Vec::from_iter);
                    prop_assert_eq!(route, flood.route_from(&moves, goal).map(Vec::from_iter));
                }
            }
        }
    }
}
