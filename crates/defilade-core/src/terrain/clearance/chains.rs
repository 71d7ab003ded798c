//! Clearance over several storeys. A floor has at most one neighbour on each side, so its column and its row
//! run on over seams as chains, and the two passes go along those.

use super::{
    columns::{BAND_ROWS, BandEdges, ColumnPass},
    rows::RowPass,
};
use crate::{
    cancel,
    grid::{BitGrid, Cell, Layer, Run, Storeys},
    parallel,
    simd::InstructionSet,
};
use fearless_simd::dispatch;

pub(super) fn squared_distances(
    free: &BitGrid,
    storeys: &Storeys,
    instructions: InstructionSet,
) -> Layer<u32> {
    let size = free.size();
    let stride = size.width().next_multiple_of(64);
    let edges = BandEdges::new(free, instructions);
    let mut vertical = parallel::fill_chunks(
        (stride * size.height(), stride * BAND_ROWS),
        || ColumnPass::new(free),
        |columns, band, out| {
            dispatch!(instructions, simd => for row in columns.distances(simd, &edges, band) {
                out.push(row, |distance| distance);
            })
        },
    );
    let index = |cell: Cell| cell.y as usize * stride + cell.x as usize;

    let mut chain = Vec::new();
    for start in cancel::checked(chain_starts(free, storeys, 1)) {
        chain.clear();
        chain.extend(std::iter::successors(Some(start), |&cell| storeys.free_step(free, cell, 2)));
        for (place, &cell) in chain.iter().enumerate() {
            vertical[index(cell)] = (place + 1).min(chain.len() - place) as u16;
        }
    }

    let mut squared = Layer::from_bands(
        size,
        BAND_ROWS,
        || RowPass::new(size.width()),
        |rows, band, out| {
            rows.start_band();
            let of_band = vertical[band * BAND_ROWS * stride..].chunks(stride).take(BAND_ROWS);
            dispatch!(instructions, simd => for row in of_band {
                rows.squared_distances(simd, row, out);
            })
        },
    );

    let mut rows = RowPass::new(size.width());
    let mut runs: Vec<Run> = Vec::new();
    let (mut distances, mut solved) = (Vec::new(), Vec::new());
    for start in cancel::checked(chain_starts(free, storeys, 0)) {
        let run_from =
            |cell: Cell| Run::new(cell.y as usize, cell.x as usize..free.next_clear(cell) as usize);
        let after =
            |run: &Run| storeys.free_step(free, run.cell(run.len() as usize - 1), 0).map(run_from);
        runs.clear();
        runs.extend(std::iter::successors(Some(run_from(start)), after));
        distances.clear();
        distances
            .extend(runs.iter().flat_map(|run| &vertical[run.row() * stride..][run.columns()]));
        solved.resize(distances.len(), 0);
        rows.lower_envelope(&distances, &mut solved);
        for run in &runs {
            let part = &solved[usize::from(run.start) - start.x as usize..][..run.len() as usize];
            squared.row_mut(run.row())[run.columns()].copy_from_slice(part);
        }
    }
    squared
}

/// The first cell of each chain that crosses a seam towards a side, east or south.
fn chain_starts<'a>(
    free: &'a BitGrid,
    storeys: &'a Storeys,
    side: usize,
) -> impl Iterator<Item = Cell> + 'a {
    let crosses = move |cell: Cell, side: usize| {
        free.get(cell) && storeys.across_seam(cell, side).is_some_and(|next| free.get(next))
    };
    let before_seams = storeys.seam_cells().filter(move |&cell| crosses(cell, side));
    let starts_in_sheet = before_seams.map(move |cell| match side {
        0 => Cell::new(free.previous_clear(cell) + 1, cell.y),
        _ => {
            cell.offset(0, -((1..).take_while(|&up| free.get(cell.offset(0, -up))).count() as i32))
        }
    });
    starts_in_sheet.filter(move |&start| !crosses(start, side ^ 2))
}

/// The column of the first blocked cell along a chain, to the east or the west.
pub(super) fn end_of_row(free: &BitGrid, storeys: &Storeys, mut from: Cell, side: usize) -> i32 {
    loop {
        let (end, back) = match side {
            0 => (free.next_clear(from), -1),
            _ => (free.previous_clear(from), 1),
        };
        match storeys.across_seam(Cell::new(end + back, from.y), side) {
            Some(next) if end != from.x => from = next,
            _ => return end,
        }
    }
}
