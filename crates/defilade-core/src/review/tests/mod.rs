mod changes;
mod rules;

use crate::{Cell, Terrain, testing::grid};

fn walled(
    width: usize,
    height: usize,
    starts: &[[i32; 2]],
    is_free: impl Fn(i32, i32) -> bool,
) -> Terrain {
    let mut terrain = Terrain::from_walkable(grid(width, height, is_free));
    starts.iter().for_each(|&start| terrain.add_start_point(Cell::from(start)).unwrap());
    terrain
}

/// Two rooms of 20 × 20 with a wall at x = 20, open on these rows.
fn rooms(doors: &[i32], starts: &[[i32; 2]]) -> Terrain {
    walled(41, 20, starts, |x, y| x != 20 || doors.contains(&y))
}
