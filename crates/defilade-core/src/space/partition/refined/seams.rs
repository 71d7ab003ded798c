//! The stretches of the seams, as gaps between the pieces on their two sides.

use super::{cuts::Cuts, piece_at};
use crate::{
    grid::{Cell, Components, UnionFind},
    terrain::Clearance,
};

pub(super) fn add_gaps(clearance: &Clearance, all_pieces: &Components, cuts: &mut Cuts) {
    let storeys = clearance.storeys();
    if !storeys.are_several() {
        return;
    }
    let is_open = |seam: &[Cell; 2]| seam.iter().all(|&cell| cuts.free.get(cell));
    let pieces = |step: &[Cell; 2]| step.map(|cell| piece_at(all_pieces, cell));
    let in_order = |[a, b]: [Cell; 2]| if pieces(&[a, b]).is_sorted() { [a, b] } else { [b, a] };
    let mut steps = Vec::from_iter(storeys.seams().filter(is_open).map(in_order));
    steps.sort_by_cached_key(|step| (pieces(step), *step));

    for between_two in steps.chunk_by(|a, b| pieces(a) == pieces(b)) {
        for stretch in stretches(between_two) {
            let on_sheet = |&[near, far]: &[Cell; 2]| {
                [
                    near,
                    near.offset(
                        far.x - near.x,
                        storeys.plan_cell(far).y - storeys.plan_cell(near).y,
                    ),
                ]
            };
            cuts.add_seam(&stretch, ends_of(&Vec::from_iter(stretch.iter().map(on_sheet))));
        }
    }
    cuts.widen_at_seams(clearance);
}

/// Groups steps, in the order of their first sides, by whether those touch.
fn stretches(steps: &[[Cell; 2]]) -> Vec<Vec<[Cell; 2]>> {
    let mut sets = UnionFind::new(steps.len());
    for (place, &[cell, _]) in (0..).zip(steps) {
        for row in [cell, cell.offset(0, 1)] {
            let first = steps.partition_point(|step| step[0] < row.offset(-1, 0));
            let beside =
                (first..steps.len()).take_while(|&other| steps[other][0] <= row.offset(1, 0));
            beside.for_each(|other| _ = sets.join(place, other as u32));
        }
    }
    let (numbers, count) = sets.into_numbers();
    let mut stretches = vec![Vec::new(); count];
    numbers
        .into_iter()
        .zip(steps)
        .for_each(|(number, &step)| stretches[number as usize].push(step));
    stretches
}

/// The cells just beyond the two ends of a stretch of steps within one sheet.
fn ends_of(steps: &[[Cell; 2]]) -> [Cell; 2] {
    let beside = |&[near, far]: &[Cell; 2]| {
        let (dx, dy) = (far.x - near.x, far.y - near.y);
        [near.offset(dy, dx), near.offset(-dy, -dx)]
    };
    let furthest = |from: Cell| {
        steps
            .iter()
            .flat_map(beside)
            .max_by_key(|&cell| (cell.distance_squared(from), cell))
            .unwrap_or(from)
    };
    let one_end = furthest(steps[0][0]);
    [one_end, furthest(one_end)]
}
