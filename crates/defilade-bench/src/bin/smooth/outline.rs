//! Connected cells as one polygon with holes, which is what a navigation mesh is made from.

use defilade::{BitGrid, Cell};
use polyanya::geo::{Area, LineString, Polygon};
use std::collections::HashSet;

/// Clockwise from east: a step along a border with the cells on its right, and the corner of its cell where that starts.
const BORDERS: [((i32, i32), (i32, i32)); 4] =
    [((1, 0), (0, 0)), ((0, 1), (1, 0)), ((-1, 0), (1, 1)), ((0, -1), (0, 1))];

pub fn polygon(cells: &BitGrid) -> Polygon<f32> {
    let beyond = |cell: Cell, side: usize| cell.offset(BORDERS[side].0.1, -BORDERS[side].0.0);
    let mut traced = HashSet::new();
    let mut rings = Vec::new();
    for (mut cell, mut side) in cells.cells().flat_map(|cell| (0..4).map(move |side| (cell, side)))
    {
        let mut ring = Vec::new();
        while !cells.get(beyond(cell, side)) && traced.insert((cell, side)) {
            let (dx, dy) = BORDERS[side].0;
            let ahead = cell.offset(dx, dy);
            let next = match (cells.get(ahead), cells.get(beyond(ahead, side))) {
                (false, _) => (cell, (side + 1) % 4),
                (true, false) => (ahead, side),
                (true, true) => (beyond(ahead, side), (side + 3) % 4),
            };
            let (right, down) = BORDERS[next.1].1;
            let corner = ((next.0.x + right) as f32, (next.0.y + down) as f32);
            ring.extend((next.1 != side).then_some(corner));
            (cell, side) = next;
        }
        rings.extend((!ring.is_empty()).then(|| LineString::from(ring)));
    }
    rings.sort_by_cached_key(|ring| Polygon::new(ring.clone(), Vec::new()).unsigned_area() as u64);
    Polygon::new(rings.pop().expect("some cell is set"), rings)
}
