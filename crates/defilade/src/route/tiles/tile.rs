//! One tile of 64 × 64 cells, a word to a row, and its connected areas.

use crate::{
    grid::{BitGrid, Cell, UnionFind, set_bits},
    route::{costs::GroundCosts, moves::Layout},
};

pub(super) const SIDE: i32 = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Patch {
    /// The cell nearest to its middle.
    pub point: Cell,
    pub cell_count: u32,
    pub mean_cost: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tile {
    /// For each row, the cells where a run starts, and the number of its first run.
    starts: [u64; 64],
    first_runs: [u16; 64],
    /// For each run, its area.
    run_areas: Vec<u32>,
    pub areas: Vec<Patch>,
    /// The free cells along its east, south, west and north edges.
    pub edges: [u64; 4],
    pub least_cost: f32,
}

impl Tile {
    /// The tile in a column and row of tiles. With `joins_corners`, cells that touch are connected.
    #[inline(always)]
    pub(super) fn new(
        free: &BitGrid,
        costs: &GroundCosts,
        place: Cell,
        joins_corners: bool,
    ) -> Self {
        let origin = Cell::new(place.x * SIDE, place.y * SIDE);
        let (mut rows, mut edges) = ([0; 64], [0; 4]);
        let (mut starts, mut first_runs, mut run_count) = ([0; 64], [0; 64], 0);
        for (y, row) in (origin.y as usize..free.size().height()).zip(&mut rows) {
            *row = free.row(y)[place.x as usize];
        }
        for (y, &row) in rows.iter().enumerate() {
            (starts[y], first_runs[y]) = (run_starts(row), run_count);
            run_count += starts[y].count_ones() as u16;
            edges[0] |= row >> 63 << y;
            edges[2] |= (row & 1) << y;
        }
        (edges[1], edges[3]) = (rows[63], rows[0]);
        let (run_areas, areas) = Default::default();
        let mut tile = Self { starts, first_runs, run_areas, areas, edges, least_cost: 1.0 };

        let mut sets = UnionFind::new(run_count.into());
        for y in 1..64 {
            let (above, row) = (rows[y - 1], rows[y]);
            let mut join = |columns: u64, dx: i32| {
                for x in set_bits(columns) {
                    sets.join(tile.run(x, y), tile.run(x.wrapping_add_signed(dx), y - 1));
                }
            };
            join(run_starts(row & above), 0);
            if joins_corners {
                join(row & above << 1 & !above, -1);
                join(row & above >> 1 & !above, 1);
            }
        }
        let area_count;
        (tile.run_areas, area_count) = sets.into_numbers();
        tile.measure(&rows, origin, area_count);
        if !costs.is_uniform() {
            tile.weigh(&rows, origin, costs, Layout::new(free.size()));
        }
        tile
    }

    /// The area of a free cell of this tile.
    #[inline(always)]
    pub(super) fn area_at(&self, cell: Cell) -> u32 {
        self.run_areas[self.run(cell.x as u32 % 64, cell.y as usize % 64) as usize]
    }

    #[inline(always)]
    fn run(&self, x: u32, y: usize) -> u32 {
        u32::from(self.first_runs[y]) + (self.starts[y] << (63 - x)).count_ones() - 1
    }

    /// Calls `visit` with the area, row, and first and last column of each run.
    #[inline(always)]
    fn each_run(run_areas: &[u32], rows: &[u64; 64], mut visit: impl FnMut(usize, i32, i32, i32)) {
        let mut areas = run_areas.iter();
        for (y, &row) in (0..).zip(rows) {
            for ((first, last), &area) in stretches(row).zip(&mut areas) {
                visit(area as usize, y, first, last);
            }
        }
    }

    #[inline(always)]
    fn measure(&mut self, rows: &[u64; 64], origin: Cell, area_count: usize) {
        // The cell count, twice the sums of x and y, and the least squared distance to their mean.
        let mut sums = vec![[0, 0, 0, i32::MAX]; area_count];
        Self::each_run(&self.run_areas, rows, |area, y, first, last| {
            let (len, [count, xs, ys, _]) = (last - first + 1, &mut sums[area]);
            (*count, *xs, *ys) = (*count + len, *xs + len * (first + last), *ys + len * 2 * y);
        });
        for [count, xs, ys, _] in &mut sums {
            (*xs, *ys) = ((*xs + *count) / (2 * *count), (*ys + *count) / (2 * *count));
            self.areas.push(Patch { point: origin, cell_count: *count as u32, mean_cost: 1.0 });
        }
        Self::each_run(&self.run_areas, rows, |area, y, first, last| {
            let [_, middle_x, middle_y, least] = &mut sums[area];
            let x = (*middle_x).max(first).min(last);
            // The distance, and then the cell, in one number.
            *least =
                (*least).min(((x - *middle_x).pow(2) + (y - *middle_y).pow(2)) << 12 | y << 6 | x);
        });
        for (area, [.., least]) in self.areas.iter_mut().zip(sums) {
            area.point = origin.offset(least & 63, least >> 6 & 63);
        }
    }

    fn weigh(&mut self, rows: &[u64; 64], origin: Cell, costs: &GroundCosts, layout: Layout) {
        let (mut totals, mut least) = (vec![0.0; self.areas.len()], f32::MAX);
        Self::each_run(&self.run_areas, rows, |area, y, first, last| {
            let [first, last] = [first, last].map(|x| layout.index(origin.offset(x, y)));
            for cost in costs.row(first..=last) {
                (totals[area], least) = (totals[area] + f64::from(cost), least.min(cost));
            }
        });
        for (area, total) in self.areas.iter_mut().zip(totals) {
            area.mean_cost = (total / f64::from(area.cell_count)) as f32;
        }
        self.least_cost = least;
    }
}

#[inline(always)]
fn run_starts(word: u64) -> u64 {
    word & !(word << 1)
}

/// The first and last bit of each stretch of set bits.
#[inline(always)]
pub(super) fn stretches(word: u64) -> impl Iterator<Item = (i32, i32)> {
    let ends = set_bits(run_starts(word)).zip(set_bits(word & !(word >> 1)));
    ends.map(|(first, last)| (first as i32, last as i32))
}
