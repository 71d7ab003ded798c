//! Takes pillars, trees and table legs out of a level, so that only its walls shape the regions.

use crate::{
    grid::{Bounds, Runs},
    terrain::Clearance,
};

/// An obstacle more than this many times as long as it is thick is a piece of wall, such as
/// the pier between two doorways, unless it is under half the size limit.
const MAX_ASPECT: u32 = 3;

/// The clearance without free-standing obstacles up to `max_size` cells long, or `None` if the
/// level has none.
pub(super) fn remove(clearance: &Clearance, max_size: u16) -> Option<Clearance> {
    let size = clearance.size();
    let blocked = Runs::corner_components(&clearance.free_cells().inverted());
    let mut obstacles = vec![(Bounds::EMPTY, 0); blocked.count()];
    for (run, number) in blocked.runs() {
        let (bounds, area) = obstacles[number];
        obstacles[number] = (bounds.with_run(run), area + run.len());
    }
    let is_clutter: Vec<bool> = (obstacles.into_iter())
        .map(|(bounds, area)| {
            let length = bounds.longer_side();
            let is_wall = length > max_size / 2 && u32::from(length).pow(2) > MAX_ASPECT * area;
            !bounds.touches_edge(size) && length <= max_size && !is_wall
        })
        .collect();
    if !is_clutter.contains(&true) {
        return None;
    }
    let mut free = clearance.free_cells().clone();
    for (run, _) in blocked.runs().filter(|&(_, number)| is_clutter[number]) {
        free.insert_span(run.row(), run.columns());
    }
    Some(Clearance::new(free, clearance.cell_size()))
}
