//! What the tests share: drawn levels, seeded random ones, and slow, obvious searches.

use crate::{BitGrid, Cell, Clearance, Layer, Size, Terrain, Tile, simd::InstructionSet};
use proptest::{prelude::*, test_runner::RngSeed};
use std::{cmp::Reverse, collections::BinaryHeap};

pub(crate) fn cell(x: i32, y: i32) -> Cell {
    Cell::new(x, y)
}

/// A level drawn as in a text file.
pub(crate) fn level(drawing: &str) -> Terrain {
    let rows: Vec<&[u8]> = drawing.split_whitespace().map(str::as_bytes).collect();
    let mut terrain = Terrain::new(Size::new(rows[0].len(), rows.len()).unwrap());
    for cell in terrain.size().cells() {
        let tile = match rows[cell.y as usize][cell.x as usize] {
            b'.' => Tile::GROUND,
            b'#' => Tile::BUILDING,
            b'=' => Tile::LOW_WALL,
            b'~' => Tile::RAVINE,
            b'"' => Tile::BUSH,
            other => panic!("{other} is not a cell"),
        };
        terrain.set_tile(cell, tile).unwrap();
    }
    terrain
}

pub(crate) fn grid(width: usize, height: usize, is_free: impl Fn(i32, i32) -> bool) -> BitGrid {
    BitGrid::from_fn(Size::new(width, height).unwrap(), |cell| is_free(cell.x, cell.y))
}

pub(crate) fn clearance(free: &BitGrid) -> Clearance {
    Clearance::new(free.clone(), 1.0)
}

pub(crate) fn free_cells(free: &BitGrid) -> impl Iterator<Item = Cell> + '_ {
    free.size().cells().filter(|&cell| free.get(cell))
}

/// The same cases on every run.
pub(crate) fn cases(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1942);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Every instruction set that this machine has, and none.
pub(crate) fn instruction_sets() -> Vec<InstructionSet> {
    let best = InstructionSet::new();
    let mut sets = vec![best, InstructionSet::baseline(), InstructionSet::fallback()];
    #[cfg(target_arch = "x86_64")]
    sets.extend(
        [best.as_avx2().map(InstructionSet::Avx2), best.as_sse4_2().map(InstructionSet::Sse4_2)]
            .into_iter()
            .flatten(),
    );
    sets.dedup_by_key(|instructions| std::mem::discriminant(instructions));
    sets
}

/// Levels of up to this size, from bare to solid: blocks, walls with doors, discs and noise.
pub(crate) fn random_level(width: usize, height: usize) -> impl Strategy<Value = BitGrid> {
    let shape = (0..4, 0..width as i32, 0..height as i32, 1..14, 1..14);
    let noise = prop::sample::select(vec![0_u8, 0, 0, 2, 10, 40, 100, 200]);
    (1..=width, 1..=height, prop::collection::vec(shape, 0..14), noise).prop_perturb(
        |(width, height, shapes, noise), mut random| {
            BitGrid::from_fn(Size::new(width, height).unwrap(), |cell| {
                let blocked = shapes.iter().any(|&(kind, x, y, a, b)| {
                    let (dx, dy) = (cell.x - x, cell.y - y);
                    match kind {
                        0 => (0..a).contains(&dx) && (0..b).contains(&dy),
                        1 => dx == 0 && dy.rem_euclid(a + 8) > b / 4,
                        2 => dy == 0 && dx.rem_euclid(a + 8) > b / 4,
                        _ => dx * dx + dy * dy < a * b / 2,
                    }
                });
                !blocked && random.next_u32() as u8 >= noise
            })
        },
    )
}

/// Components numbered from 1 in cell order, by a flood fill over the steps that `joined` allows.
pub(crate) fn flood_fill(free: &BitGrid, joined: impl Fn(Cell, Cell) -> bool) -> Layer<u32> {
    let mut labels = Layer::filled(free.size(), 0);
    let mut count = 0;
    for seed in free_cells(free) {
        count += u32::from(labels[seed] == 0);
        let mut stack = vec![seed];
        while let Some(cell) = stack.pop() {
            if labels[cell] == 0 {
                labels[cell] = count;
                stack.extend(ring(cell).filter(|&next| free.get(next) && joined(cell, next)));
            }
        }
    }
    labels
}

pub(crate) fn ring(cell: Cell) -> impl Iterator<Item = Cell> {
    (0..9).filter(|&i| i != 4).map(move |i| cell.offset(i % 3 - 1, i / 3 - 1))
}

pub(crate) fn share_side(a: Cell, b: Cell) -> bool {
    a.distance_squared(b) == 1
}

/// The length of a legal move in 10⁻¹² cells.
pub(crate) fn move_length(free: &BitGrid, a: Cell, b: Cell) -> Option<u64> {
    let clear = [a, b, cell(a.x, b.y), cell(b.x, a.y)].iter().all(|&cell| free.get(cell));
    match a.distance_squared(b) {
        1 if clear => Some(1_000_000_000_000),
        2 if clear => Some(1_414_213_562_373),
        _ => None,
    }
}

/// Dijkstra's search as it is taught.
pub(crate) fn distances(free: &BitGrid, source: Cell) -> Layer<Option<u64>> {
    let mut distances = Layer::filled(free.size(), None);
    let mut queue = BinaryHeap::from([Reverse((0, source))]);
    while let Some(Reverse((distance, cell))) = queue.pop() {
        if distances[cell].is_none() {
            distances[cell] = Some(distance);
            let step = |next| Some(Reverse((distance + move_length(free, cell, next)?, next)));
            queue.extend(ring(cell).filter_map(step));
        }
    }
    distances
}

/// Whole numbers below a limit, the same on every run.
pub(crate) fn dice() -> impl FnMut(i32) -> i32 {
    use rand_core::{RngCore, SeedableRng};
    let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(1942);
    move |limit| (random.next_u64() % limit as u64) as i32
}
