//! Which watchers a sampled exposure asks.

use crate::grid::{BitGrid, Cell};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// One random cell from each of `count` equal shares of the set, taken in cell order. That spreads
/// them more evenly than free draws would, and each cell is still as likely as any other.
pub(super) fn stratified(cells: &BitGrid, count: usize, seed: u64) -> Vec<Cell> {
    let total = cells.count() as u64;
    let count = count as u64;
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut places =
        (0..count).map(|share| (share * total + random.next_u64() % total) / count).peekable();
    let mut chosen = Vec::with_capacity(count as usize);
    let mut passed = 0;
    for run in cells.runs() {
        while let Some(place) = places.next_if(|&place| place < passed + u64::from(run.len())) {
            chosen.push(run.cell((place - passed) as usize));
        }
        passed += u64::from(run.len());
    }
    chosen
}
