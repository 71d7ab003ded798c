//! Joins runs into connected floors, and ranks those: by the seeders that reach them or, with no
//! seeder, by their area.

use super::runs::RunRow;
use crate::grid::UnionFind;

/// The rank of a floor that no seeder reaches or, with none, that larger floors mostly hide.
pub(super) const UNWANTED: u32 = 0;

/// The run that a seeder stands on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seed {
    pub row: usize,
    pub run: usize,
    pub height: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Ranks {
    /// Where each row's runs start in `ranks`, and at the end their number.
    starts: Vec<usize>,
    ranks: Vec<u32>,
    /// For each rank from 1, the heights of its seeders. Empty with none; the highest rank then wins.
    pub seeder_heights: Vec<Vec<f32>>,
    /// The height of the lowest wanted floor, which cells with no floor take so that they hide nothing.
    pub lowest: f32,
}

impl Ranks {
    pub(super) fn new(rows: &[RunRow], joints: &[Vec<[u32; 2]>], seeds: &[Seed]) -> Self {
        let mut starts = vec![0];
        rows.iter().for_each(|row| starts.push(starts[starts.len() - 1] + row.runs.len()));
        let mut sets = UnionFind::new(starts[rows.len()]);
        for (y, (row, joints)) in rows.iter().zip(joints).enumerate() {
            let above = starts[y.saturating_sub(1)] as u32;
            let current = starts[y] as u32;
            for (pairs, first) in [(joints, above), (&row.forks, current)] {
                pairs.iter().for_each(|&[a, b]| _ = sets.join(first + a, current + b));
            }
        }
        let (floors, count) = sets.into_numbers();
        let floor_of = |row: usize, run: usize| floors[starts[row] + run] as usize;

        let mut seeder_heights: Vec<Vec<f32>> = Vec::new();
        let mut ranks =
            if seeds.is_empty() { by_area(rows, count, floor_of) } else { vec![UNWANTED; count] };
        for seed in seeds {
            let rank = &mut ranks[floor_of(seed.row, seed.run)];
            if *rank == UNWANTED {
                seeder_heights.push(Vec::new());
                *rank = seeder_heights.len() as u32;
            }
            seeder_heights[*rank as usize - 1].push(seed.height);
        }
        let ranks = Vec::from_iter(floors.iter().map(|&floor| ranks[floor as usize]));
        let mut lowest = f32::MAX;
        for (row, &start) in rows.iter().zip(&starts) {
            for (run, &rank) in row.runs.iter().zip(&ranks[start..]) {
                if run.lowest < lowest && (rank != UNWANTED || seeds.is_empty()) {
                    lowest = run.lowest;
                }
            }
        }
        Self {
            starts,
            ranks,
            seeder_heights,
            lowest: if lowest == f32::MAX { 0.0 } else { lowest },
        }
    }

    pub(super) fn has_seeders(&self) -> bool {
        !self.seeder_heights.is_empty()
    }

    /// For each of the row's runs.
    #[inline]
    pub(super) fn row(&self, y: usize) -> &[u32] {
        &self.ranks[self.starts[y]..self.starts[y + 1]]
    }
}

/// Only floors that overlap are put in order, so that an edit seldom changes a rank far away.
fn by_area(rows: &[RunRow], count: usize, floor_of: impl Fn(usize, usize) -> usize) -> Vec<u32> {
    if rows.iter().all(|row| row.overlaps.is_empty()) {
        return vec![u32::MAX; count];
    }
    let mut areas = vec![0_u64; count];
    let mut hidden = vec![0; count];
    let mut overlaps = vec![false; count];
    for (y, row) in rows.iter().enumerate() {
        for (number, run) in row.runs.iter().enumerate() {
            areas[floor_of(y, number)] += u64::from(run.cells);
        }
    }
    for (y, row) in rows.iter().enumerate() {
        for &[lower, upper, cells] in &row.overlaps {
            let [lower, upper] = [lower, upper].map(|run| floor_of(y, run as usize));
            (overlaps[lower], overlaps[upper]) = (true, true);
            if lower != upper {
                hidden[if areas[lower] < areas[upper] { lower } else { upper }] += u64::from(cells);
            }
        }
    }
    let is_wanted = |floor: usize| 2 * hidden[floor] <= areas[floor];
    let rivals = (0..count).filter(|&floor| overlaps[floor] && is_wanted(floor));
    let mut order = Vec::from_iter(rivals.map(|floor| areas[floor]));
    order.sort_unstable_by(|a, b| b.cmp(a));
    let rank = |floor: usize| match (is_wanted(floor), overlaps[floor]) {
        (false, _) => UNWANTED,
        (true, false) => u32::MAX,
        (true, true) => u32::MAX - order.partition_point(|&area| area > areas[floor]) as u32,
    };
    (0..count).map(rank).collect()
}
