//! The connected parts of a square of up to 64 × 64 cells, held as a word to a row.

use super::{UnionFind, set_bits};

/// The part of each run of set cells. Parts are numbered from 0 in cell order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Labels {
    /// For each row, the cells where a run starts, and the number of its first run.
    starts: [u64; 64],
    first_runs: [u16; 64],
    run_parts: Vec<u32>,
    count: usize,
}

impl Labels {
    /// With `joins_corners`, cells that touch are connected.
    #[inline(always)]
    pub(crate) fn new(rows: &[u64; 64], joins_corners: bool) -> Self {
        let mut starts = [0; 64];
        let mut first_runs = [0; 64];
        let mut run_count = 0;
        for (y, &row) in rows.iter().enumerate() {
            (starts[y], first_runs[y]) = (run_starts(row), run_count);
            run_count += starts[y].count_ones() as u16;
        }
        let mut labels = Self { starts, first_runs, run_parts: Vec::new(), count: 0 };
        let mut sets = UnionFind::new(run_count.into());
        for y in 1..64 {
            let above = rows[y - 1];
            let row = rows[y];
            labels.join(&mut sets, y, run_starts(row & above), 0);
            if joins_corners {
                labels.join(&mut sets, y, row & above << 1 & !above, -1);
                labels.join(&mut sets, y, row & above >> 1 & !above, 1);
            }
        }
        (labels.run_parts, labels.count) = sets.into_numbers();
        labels
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// The part of a set cell.
    #[inline(always)]
    pub(crate) fn part_at(&self, x: u32, y: usize) -> u32 {
        self.run_parts[self.run(x, y) as usize]
    }

    /// Calls `visit` with the part, row, and first and last column of each run of the same rows.
    #[inline(always)]
    pub(crate) fn each_run(&self, rows: &[u64; 64], mut visit: impl FnMut(usize, i32, i32, i32)) {
        let mut parts = self.run_parts.iter();
        for (y, &row) in (0..).zip(rows) {
            for ((first, last), &part) in stretches(row).zip(&mut parts) {
                visit(part as usize, y, first, last);
            }
        }
    }

    /// Gives each part the number at its place in `numbers`.
    pub(crate) fn renumber(&mut self, numbers: &[u32]) {
        self.run_parts.iter_mut().for_each(|part| *part = numbers[*part as usize]);
    }

    /// Joins the runs at some columns of a row to those `dx` along in the row above.
    #[inline(always)]
    fn join(&self, sets: &mut UnionFind, y: usize, columns: u64, dx: i32) {
        for x in set_bits(columns) {
            sets.join(self.run(x, y), self.run(x.wrapping_add_signed(dx), y - 1));
        }
    }

    #[inline(always)]
    fn run(&self, x: u32, y: usize) -> u32 {
        u32::from(self.first_runs[y]) + (self.starts[y] << (63 - x)).count_ones() - 1
    }
}

/// The set cells of a square along its last column, last row, first column and first row.
#[inline(always)]
pub(crate) fn edges(rows: &[u64; 64], side: usize) -> [u64; 4] {
    let column =
        |x: usize| rows.iter().enumerate().fold(0, |edge, (y, row)| edge | (row >> x & 1) << y);
    [column(side - 1), rows[side - 1], column(0), rows[0]]
}

#[inline(always)]
fn run_starts(word: u64) -> u64 {
    word & !(word << 1)
}

/// The first and last bit of each stretch of set bits.
#[inline(always)]
pub(crate) fn stretches(word: u64) -> impl Iterator<Item = (i32, i32)> {
    let ends = set_bits(run_starts(word)).zip(set_bits(word & !(word >> 1)));
    ends.map(|(first, last)| (first as i32, last as i32))
}
