//! Joins the pockets and ledges of a ragged cliff to the ground beside them.

use super::{CutKind, Opening, Regions, Rules, doorways};
use crate::grid::{BitGrid, Cell, Run};

/// A ragged region is a nook in a cliff if it has less than this share of the level's typical
/// region area, and less than `NOOK_LIMIT` times the minimum area.
const NOOK_SHARE: f32 = 0.03;
const NOOK_LIMIT: f32 = 30.0;
/// A region is ragged if its side walls start or shift more often than this. A rectangle has 2,
/// and each passage from it adds up to 2.
const MAX_STEPS: u32 = 6;

/// On a map of large regions, a cliff's pockets and ledges are above any fixed minimum area
/// that a small room could meet. They go, unless something shows that they were meant:
/// straight walls, a built doorway, or the length of a corridor.
pub(super) fn absorb(
    regions: &mut Regions,
    openings: &mut Vec<Opening>,
    free: &BitGrid,
    rules: &Rules,
    count_steps: impl FnOnce(&[bool]) -> Vec<u32>,
) {
    let limit =
        (NOOK_SHARE * typical_area(regions) as f32).min(NOOK_LIMIT * rules.min_region_area as f32);
    let roots = Vec::from_iter((0..regions.piece_count()).map(|piece| regions.root(piece)));
    let is_small = Vec::from_iter(roots.iter().map(|&root| (regions[root].area as f32) < limit));
    for (piece, steps) in count_steps(&is_small).into_iter().enumerate() {
        regions[roots[piece]].steps += if is_small[piece] { steps } else { 0 };
    }
    regions.merge_where(openings, |opening, a, b| {
        let smaller = if a.area <= b.area { a } else { b };
        (smaller.area as f32) < limit
            && smaller.steps > MAX_STEPS
            && !doorways::is_built(free, opening.cut_ends)
            && !(opening.ends_corridor && opening.kind != CutKind::Neck)
    });
}

/// At how many of a run's two ends a side wall starts or shifts.
pub(in super::super) fn steps(free: &BitGrid, run: Run) -> u32 {
    let step_at = |end: Cell, outwards: i32| {
        let is_at_wall = |cell: Cell| free.get(cell) && !free.get(cell.offset(outwards, 0));
        u32::from(is_at_wall(end) && !is_at_wall(end.offset(0, -1)))
    };
    step_at(run.cell(0), -1) + step_at(run.cell(run.columns().len() - 1), 1)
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
