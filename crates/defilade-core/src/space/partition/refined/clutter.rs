//! Takes pillars, trees and table legs out of a level, so that only its walls shape the regions.

use crate::{
    grid::{BitGrid, Bounds, Cell, Runs, Storeys},
    terrain::Clearance,
};

/// An obstacle more than this many times as long as it is thick is a piece of wall, such as
/// the pier between two doorways, unless it is under half the size limit.
const MAX_ASPECT: u32 = 3;

/// The clearance without free-standing obstacles up to `max_size` cells long, or `None` if the
/// level has none.
pub(super) fn remove(clearance: &Clearance, max_size: u16) -> Option<Clearance> {
    let storeys = clearance.storeys();
    let free = cleared(clearance.free_cells(), storeys, max_size)?;
    Some(Clearance::on_storeys(free, storeys, clearance.cell_size()))
}

/// The same for the free cells alone.
pub(super) fn cleared(free: &BitGrid, storeys: &Storeys, max_size: u16) -> Option<BitGrid> {
    let size = free.size();
    let blocked = Runs::corner_components(&free.inverted());
    let mut obstacles = vec![(Bounds::EMPTY, 0); blocked.count()];
    for (run, number) in blocked.runs() {
        let (bounds, area) = obstacles[number];
        obstacles[number] = (bounds.with_run(run), area + run.len());
    }
    let mut is_clutter: Vec<bool> = (obstacles.into_iter())
        .map(|(bounds, area)| {
            let length = bounds.longer_side();
            let is_wall = length > max_size / 2 && u32::from(length).pow(2) > MAX_ASPECT * area;
            !bounds.touches_edge(size) && length <= max_size && !is_wall && !is_pier(free, bounds)
        })
        .collect();
    // What reaches a seam is no obstacle, or not all of one.
    let behind_seams =
        storeys.seam_cells().flat_map(Cell::sides).filter(|&cell| storeys.is_behind_seam(cell));
    behind_seams
        .filter_map(|cell| blocked.part_at(cell))
        .for_each(|number| is_clutter[number] = false);
    if !is_clutter.contains(&true) {
        return None;
    }
    let mut free = free.clone();
    for (run, _) in blocked.runs().filter(|&(_, number)| is_clutter[number]) {
        free.insert_span(run.row(), run.columns());
    }
    Some(free)
}

/// Whether the gaps on two opposite sides of an obstacle are together no wider than it is, as
/// for the piece of a thick wall between two doors:
///
/// ```text
///   ######..#####..######
///   ######..#####..######
/// ```
fn is_pier(free: &BitGrid, bounds: Bounds) -> bool {
    let [first, last] = bounds.corners();
    // An even side has two middle lines.
    let middles = |low: i32, high: i32| (low + high) / 2..=(low + high + 1) / 2;
    let is_boxed_in = |before: Cell, after: Cell, (dx, dy): (i32, i32)| {
        let length = before.distance(after) as i32 + 1;
        let gap = |from: Cell, way: i32| {
            (1..=length + 1)
                .take_while(|step| free.get(from.offset(way * step * dx, way * step * dy)))
                .count()
        };
        gap(before, -1) + gap(after, 1) <= length as usize
    };
    let is_in_row = |y| is_boxed_in(Cell::new(first.x, y), Cell::new(last.x, y), (1, 0));
    let is_in_column = |x| is_boxed_in(Cell::new(x, first.y), Cell::new(x, last.y), (0, 1));
    middles(first.y, last.y).any(is_in_row) || middles(first.x, last.x).any(is_in_column)
}
