//! The cells across every narrowing of a level: its doors, gates and passes, however slight.
//!
//! A wall must keep its distance from the unit, or the cheapest would be a ring round it. But a door
//! near the unit is just what is wanted, and these cells tell the one from the other.

use crate::{
    BitGrid, Cell, Clearance, Partition, PartitionMethod, PartitionOptions, Result, RouteMap,
    grid::Rect, memory,
};

/// In cells. Cells this near an opening's line hold a wall along it that no step can cross.
const HALF_WIDTH: f64 = 0.75;

/// An opening in which one of the `points` stands is left out, since its cells could ring that point.
pub(super) fn openings(map: &RouteMap, points: &[Cell]) -> Result<BitGrid> {
    let every_saddle = PartitionOptions {
        method: PartitionMethod::Plain,
        merge_ratio: 1.0,
        min_region_area: 0.0,
        choke_spacing: 0.0,
        ..PartitionOptions::default()
    };
    memory::require_for_cells("the clearance", map.size(), 5)?;
    let clearance = Clearance::on_storeys(map.free_cells().clone(), map.storeys(), map.cell_size());
    let mut cells = BitGrid::filled(map.size(), false);
    for choke in Partition::new(&clearance, &every_saddle)?.chokes() {
        let shift = choke.cell().y - map.storeys().plan_cell(choke.cell()).y;
        let line = choke.ends().map(|end| centre(end.offset(0, shift)));
        if points.iter().all(|&point| distance_to(line, centre(point)) > HALF_WIDTH) {
            cells.fill_stroke(&line, 2.0 * HALF_WIDTH);
        }
    }
    add_doorways(map.free_cells(), points, |cell| cells.set(cell, true));
    let turn = |cell: Cell| Cell::new(cell.y, cell.x);
    let turned_points = Vec::from_iter(points.iter().copied().map(turn));
    add_doorways(&map.free_cells().transposed(), &turned_points, |cell| {
        cells.set(turn(cell), true)
    });
    Ok(cells)
}

/// A door into a shallow room is no saddle of the clearance, so straight doorways are found by their shape:
/// rows of one width, between two that are wider.
///
/// ```text
/// .......
/// ##ooo##
/// .......
/// ```
fn add_doorways(free: &BitGrid, points: &[Cell], mut add: impl FnMut(Cell)) {
    for run in free.runs() {
        let first = run.cell(0);
        let width = run.len() as i32;
        // How a row that is free across the run's columns compares with it.
        let is_wider = |dy: i32| {
            let start = first.offset(0, dy);
            let spans = free.get(start) && free.next_clear(start) >= first.x + width;
            spans.then(|| free.get(start.offset(-1, 0)) || free.get(start.offset(width, 0)))
        };
        if is_wider(-1) != Some(true) {
            continue;
        }
        let depth = (1..).find(|&dy| is_wider(dy) != Some(false)).unwrap_or(1);
        let doorway = Rect::between(first, first.offset(width - 1, depth - 1));
        if is_wider(depth) == Some(true)
            && points.iter().all(|&point| doorway.gaps_to(point) != [0, 0])
        {
            doorway.cells().for_each(&mut add);
        }
    }
}

fn centre(cell: Cell) -> [f64; 2] {
    [cell.x, cell.y].map(|at| f64::from(at) + 0.5)
}

fn distance_to([from, to]: [[f64; 2]; 2], point: [f64; 2]) -> f64 {
    let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    let [x, y] = [point[0] - from[0], point[1] - from[1]];
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(1.0)).clamp(0.0, 1.0);
    libm::hypot(x - along * dx, y - along * dy)
}
