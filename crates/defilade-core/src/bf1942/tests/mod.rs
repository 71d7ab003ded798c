mod faults;
mod routes;
mod rules;

use super::{PathSet, SearchMap};
use crate::{
    BitGrid, Cell,
    testing::{flood_fill, grid, random_level, share_side},
};
use proptest::prelude::*;

fn map(world_size: usize, is_free: impl Fn(i32, i32) -> bool) -> SearchMap {
    SearchMap::new(grid(world_size, world_size, is_free), 0).unwrap()
}

fn land(map: &SearchMap) -> PathSet {
    PathSet::generate(map, 0..=2, 0).unwrap().0
}

/// A random level over part of a map of 128² pixels, with the rest all free or all blocked.
fn random_map(level: u32) -> impl Strategy<Value = SearchMap> {
    (random_level(128, 128), 0..64, any::<bool>()).prop_map(move |(part, shift, rest)| {
        let free = grid(128, 128, |x, y| match Cell::new(x - shift, y - shift) {
            cell if part.size().contains(cell) => part.get(cell),
            _ => rest,
        });
        SearchMap::new(free, level).unwrap()
    })
}

/// The pixels of each area of a tile, from the largest; of two as large, the later first.
fn areas_of(map: &SearchMap, tile: Cell) -> Vec<Vec<Cell>> {
    let side = map.tile_side();
    let mut areas = Vec::new();
    let pixel = |cell: Cell| cell.offset(tile.x * side, tile.y * side);
    let expected =
        grid(side as usize, side as usize, |x, y| map.free_cells().get(pixel(Cell::new(x, y))));
    let labels = flood_fill(&expected, share_side);
    for cell in expected.cells() {
        areas.resize(areas.len().max(labels[cell] as usize), Vec::new());
        areas[labels[cell] as usize - 1].push(pixel(cell));
    }
    areas.sort_by_key(Vec::len);
    areas.reverse();
    areas
}

/// The free pixels that are in no dropped area.
fn kept_pixels(set: &PathSet) -> BitGrid {
    let mut kept = set.base_map().free_cells().clone();
    for tile in set.small_ones().tiles().cells() {
        let areas = areas_of(set.base_map(), tile);
        areas.iter().skip(4).flatten().for_each(|&pixel| kept.set(pixel, false));
    }
    kept
}

/// Five lanes that run east through tile 1,0, between a yard on each side. The narrowest, at
/// z = 60, alone leads on to the east yard.
fn five_lanes() -> SearchMap {
    map(256, |x, z| match x {
        _ if z >= 64 => false,
        64..128 => z % 12 < 6 && z < 48 || z == 60,
        128 => z == 60,
        _ => true,
    })
}
