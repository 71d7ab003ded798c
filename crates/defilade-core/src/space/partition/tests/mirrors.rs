//! Chokes follow the level's shape, whichever way round it is stored.

use crate::{testing::*, *};

/// Open ground with overlapping round rocks and square walls.
fn rocky(width: i32, height: i32, roll: &mut impl FnMut(i32) -> i32) -> BitGrid {
    let rocks = Vec::from_iter(
        (0..70).map(|_| (cell(roll(width), roll(height)), 2 + roll(7), roll(2) == 0)),
    );
    grid(width as usize, height as usize, |x, y| {
        rocks.iter().all(|&(centre, radius, is_round)| match is_round {
            true => centre.distance(cell(x, y)) > radius as f32,
            false => (centre.x - x).abs().max((centre.y - y).abs()) >= radius,
        })
    })
}

fn chokes(free: &BitGrid) -> Vec<Cell> {
    let partition = Partition::new(&clearance(free), &PartitionOptions::rts()).unwrap();
    partition.chokes().iter().map(Choke::cell).collect()
}

fn count_moved(chokes: impl Iterator<Item = Cell>, others: &[Cell]) -> usize {
    chokes.filter(|&choke| others.iter().all(|&other| other.distance(choke) > 1.5)).count()
}

#[test]
fn a_mirrored_or_transposed_level_has_the_same_chokes() {
    let mut roll = dice();
    let (mut all, mut moved) = (0, 0);
    for _ in 0..30 {
        let free = rocky(120, 120, &mut roll);
        let own = chokes(&free);
        let mirrors: [fn(Cell) -> Cell; 3] =
            [|at| cell(119 - at.x, at.y), |at| cell(at.x, 119 - at.y), |at| cell(at.y, at.x)];
        for mirror in mirrors {
            let image = BitGrid::from_fn(free.size(), |at| free.get(mirror(at)));
            all += own.len();
            moved += count_moved(own.iter().copied().map(mirror), &chokes(&image));
        }
    }
    assert!(all > 1000 && 200 * moved <= all, "{moved} of {all} moved");
}

#[test]
fn both_players_of_a_symmetric_map_get_the_same_chokes_wherever_it_lies_in_its_grid() {
    let mut roll = dice();
    let (mut all, mut moved) = (0, 0);
    for _ in 0..30 {
        let half = rocky(150, 170, &mut roll);
        let opposite = |at: Cell| cell(159 - at.x, 179 - at.y);
        let is_free = |at: Cell| half.get(at.offset(-5, -5));
        let own =
            chokes(&grid(190, 200, |x, y| is_free(cell(x, y)) && is_free(opposite(cell(x, y)))));
        all += own.len();
        moved += count_moved(own.iter().copied().map(opposite), &own);
    }
    assert!(all > 500 && 100 * moved <= all, "{moved} of {all} moved");
}
