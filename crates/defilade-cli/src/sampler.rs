//! Random cells of a set, with no list of them all.

use defilade::{BitGrid, Cell, RouteMap, Terrain};
use rand_core::RngCore;

pub struct Sampler<'a> {
    cells: &'a BitGrid,
    /// The cells in each word of the grid and all before it.
    ends: Vec<u32>,
}

impl<'a> Sampler<'a> {
    pub fn new(cells: &'a BitGrid) -> Self {
        let ends = cells.words().iter().scan(0, |count, word| {
            *count += word.count_ones();
            Some(*count)
        });
        Self { cells, ends: ends.collect() }
    }

    /// The set must not be empty.
    pub fn pick(&self, random: &mut impl RngCore) -> Cell {
        let number = (random.next_u64() % u64::from(self.ends[self.ends.len() - 1])) as u32;
        let place = self.ends.partition_point(|&end| end <= number);
        let word = self.cells.words()[place];
        let stride = self.cells.size().width().div_ceil(64);
        let before = number - (self.ends[place] - word.count_ones());
        let bit = (0..before).fold(word, |rest, _| rest & (rest - 1)).trailing_zeros();
        Cell::new((place % stride * 64) as i32 + bit as i32, (place / stride) as i32)
    }
}

/// The cells of the play area that a unit fits on.
pub fn played(terrain: &Terrain, map: &RouteMap) -> BitGrid {
    let mut cells = map.free_cells().clone();
    terrain
        .set_aside_cells()
        .into_iter()
        .flat_map(BitGrid::cells)
        .for_each(|cell| cells.set(cell, false));
    cells
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand_core::SeedableRng;

    #[test]
    fn it_picks_as_from_a_list() {
        let size = defilade::Size::new(130, 9).unwrap();
        let cells = BitGrid::from_fn(size, |cell| cell.y != 2 && (cell.x * cell.y) % 7 < 3);
        let list = Vec::from_iter(cells.cells());
        let sampler = Sampler::new(&cells);
        let [mut one, mut other] = [0; 2].map(rand_pcg::Pcg64Mcg::seed_from_u64);
        for _ in 0..2000 {
            assert_eq!(
                sampler.pick(&mut one),
                list[(other.next_u64() % list.len() as u64) as usize]
            );
        }
    }
}
