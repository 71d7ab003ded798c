//! Takes pillars, trees and table legs out of a level, so that only its walls shape the regions.

use crate::{grid::Runs, terrain::Clearance};

/// An obstacle more than this many times as long as it is thick is a piece of wall, such as
/// the pier between two doorways, unless it is under half the size limit.
const MAX_ASPECT: u32 = 3;

#[derive(Clone, Copy)]
struct Obstacle {
    left: u16,
    top: u16,
    right: u16,
    bottom: u16,
    area: u32,
}

/// The clearance without free-standing obstacles up to `max_size` cells long, or `None` if the
/// level has none.
pub(super) fn remove(clearance: &Clearance, max_size: u16) -> Option<Clearance> {
    let size = clearance.size();
    let blocked = Runs::corner_components(&clearance.free_cells().inverted());
    let nothing = Obstacle { left: u16::MAX, top: u16::MAX, right: 0, bottom: 0, area: 0 };
    let mut obstacles = vec![nothing; blocked.count()];
    for (run, number) in blocked.runs() {
        let obstacle = &mut obstacles[number];
        obstacle.left = obstacle.left.min(run.start);
        obstacle.right = obstacle.right.max(run.end);
        obstacle.top = obstacle.top.min(run.y);
        obstacle.bottom = run.y + 1;
        obstacle.area += run.len();
    }
    let is_clutter: Vec<bool> = (obstacles.into_iter())
        .map(|Obstacle { left, top, right, bottom, area }| {
            let length = (right - left).max(bottom - top);
            let free_standing = left > 0
                && top > 0
                && usize::from(right) < size.width()
                && usize::from(bottom) < size.height();
            let is_wall = length > max_size / 2 && u32::from(length).pow(2) > MAX_ASPECT * area;
            free_standing && length <= max_size && !is_wall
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
