//! One tile of 64 × 64 cells, a word to a row, and its connected areas.

use crate::{
    grid::{BitGrid, Cell, Labels, edges},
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
    labels: Labels,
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
        let mut rows = [0; 64];
        for (y, row) in (origin.y as usize..free.size().height()).zip(&mut rows) {
            *row = free.row(y)[place.x as usize];
        }
        let labels = Labels::new(&rows, joins_corners);
        let edges = edges(&rows, 64);
        let mut tile = Self { labels, areas: Vec::new(), edges, least_cost: 1.0 };
        tile.measure(&rows, origin);
        if !costs.is_uniform() {
            tile.weigh(&rows, origin, costs, Layout::new(free.size()));
        }
        tile
    }

    /// The area of a free cell of this tile.
    #[inline(always)]
    pub(super) fn area_at(&self, cell: Cell) -> u32 {
        self.labels.part_at(cell.x as u32 % 64, cell.y as usize % 64)
    }

    #[inline(always)]
    fn measure(&mut self, rows: &[u64; 64], origin: Cell) {
        // The cell count, twice the sums of x and y, and the least squared distance to their mean.
        let mut sums = vec![[0, 0, 0, i32::MAX]; self.labels.count()];
        self.labels.each_run(rows, |area, y, first, last| {
            let len = last - first + 1;
            let [count, xs, ys, _] = &mut sums[area];
            (*count, *xs, *ys) = (*count + len, *xs + len * (first + last), *ys + len * 2 * y);
        });
        for [count, xs, ys, _] in &mut sums {
            (*xs, *ys) = ((*xs + *count) / (2 * *count), (*ys + *count) / (2 * *count));
            self.areas.push(Patch { point: origin, cell_count: *count as u32, mean_cost: 1.0 });
        }
        self.labels.each_run(rows, |area, y, first, last| {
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
        let mut totals = vec![0.0; self.areas.len()];
        let mut least = f32::MAX;
        self.labels.each_run(rows, |area, y, first, last| {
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
