//! Joins the pockets and ledges of a ragged cliff to the ground beside them.

use super::{CutKind, Opening, Regions, Rules, doorways};
use crate::grid::{BitGrid, Cell, Run};

/// A ragged region is a nook in a cliff if it has less than this share of the level's typical
/// region area, and less than `NOOK_LIMIT` times the minimum area.
const NOOK_SHARE: f32 = 0.03;
const NOOK_LIMIT: f32 = 30.0;
/// A region is ragged if its walls have more corners than this. A rectangle has 4, and each passage from it adds 2.
const MAX_CORNERS: u32 = 12;

/// On a map of large regions, a cliff's pockets and ledges are above any fixed minimum area
/// that a small room could meet. They go, unless something shows that they were meant:
/// straight walls, a built doorway, or the length of a corridor.
pub(super) fn absorb(
    regions: &mut Regions,
    openings: &mut Vec<Opening>,
    free: &BitGrid,
    rules: &Rules,
    count_corners: impl FnOnce(&[bool]) -> Vec<u32>,
) {
    let limit =
        (NOOK_SHARE * typical_area(regions) as f32).min(NOOK_LIMIT * rules.min_region_area as f32);
    let roots = Vec::from_iter((0..regions.piece_count()).map(|piece| regions.root(piece)));
    let is_small = Vec::from_iter(roots.iter().map(|&root| (regions[root].area as f32) < limit));
    for (piece, corners) in count_corners(&is_small).into_iter().enumerate() {
        regions[roots[piece]].corners += if is_small[piece] { corners } else { 0 };
    }
    regions.merge_where(openings, |opening, a, b| {
        let smaller = if a.area <= b.area { a } else { b };
        (smaller.area as f32) < limit
            && smaller.corners > MAX_CORNERS
            && !doorways::is_built(free, opening.cut_ends)
            && !(opening.ends_corridor && opening.kind != CutKind::Neck)
    });
}

/// The corners of walls that point at a run's cells, or have one of them in their angle.
pub(in super::super) fn corners(free: &BitGrid, run: Run) -> u32 {
    let mut count = 0;
    for dy in [-1, 1] {
        for (end, outwards) in ends(run) {
            count += u32::from(!free.get(end.offset(outwards, 0)) && !free.get(end.offset(0, dy)));
        }
        let beside = run.cell(0).offset(0, dy);
        if free.size().contains(beside) {
            for (end, outwards) in
                free.runs_within(Run { y: beside.y as u16, ..run }).flat_map(ends)
            {
                count += u32::from(
                    !free.get(end.offset(outwards, 0)) && free.get(end.offset(outwards, -dy)),
                );
            }
        }
    }
    count
}

/// Each with the step along x that leaves the run there.
fn ends(run: Run) -> [(Cell, i32); 2] {
    [(run.cell(0), -1), (run.cell(run.columns().len() - 1), 1)]
}

/// The area of the region that the median cell is in.
fn typical_area(regions: &mut Regions) -> u32 {
    let roots =
        Vec::from_iter((0..regions.piece_count()).filter(|&piece| regions.root(piece) == piece));
    let mut areas: Vec<u32> = roots.into_iter().map(|root| regions[root].area).collect();
    areas.sort_unstable();
    let half = areas.iter().sum::<u32>() / 2;
    let mut so_far = 0;
    let median = areas.into_iter().find(|area| {
        so_far += area;
        so_far > half
    });
    median.unwrap_or(0)
}
