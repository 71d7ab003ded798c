//! The same floors on other sheets.
//!
//! Which floors share a sheet depends on the seeders. Work that breaks ties by the order of cells, or draws cells
//! by their numbers, is done on a dealing that depends on the floors alone, and its result is carried back.

use super::{Dealt, Floor, NO_FLOOR, Storeys, deal};
use crate::{
    Result, cancel,
    grid::{BitGrid, Cell, Layer, Lists, Run},
    memory,
};

const BYTES_FOR_A_FLOOR: usize = 56;

pub(crate) struct Redealt {
    pub storeys: Storeys,
    pub free: BitGrid,
    old: Storeys,
    moves: RunMoves,
    moves_back: RunMoves,
}

/// Each row's runs of free cells in order, each with the row that it goes to.
type RunMoves = Lists<(Run, u16)>;

impl Redealt {
    /// `None` for a level of one storey.
    pub(crate) fn standard(storeys: &Storeys, free: &BitGrid) -> Result<Option<Self>> {
        let plan = storeys.plan;
        let deal = || Self::by(storeys, free, |floors| deal(plan, floors, 0));
        storeys.are_several().then(deal).transpose()
    }

    pub(crate) fn by(
        old: &Storeys,
        free: &BitGrid,
        deal: impl FnOnce(&[Floor]) -> Result<Dealt>,
    ) -> Result<Self> {
        let bytes = BYTES_FOR_A_FLOOR * free.count() + 8 * free.size().cell_count();
        memory::require("sorting the storeys", bytes)?;
        let (old_cells, floors) = floors_of(old, free);
        let Dealt { size, bands, cells, seams } = deal(&floors)?;

        let mut heights = Layer::filled(size, 0.0);
        let mut new_rows = Layer::filled(free.size(), 0_u16);
        for ((floor, &new), &old) in floors.iter().zip(&cells).zip(&old_cells) {
            heights[new] = floor.height;
            new_rows[old] = new.y as u16;
        }
        let mut moves = Vec::new();
        for run in free.runs() {
            let mut start = run.columns().start;
            for alike in new_rows.row(run.row())[run.columns()].chunk_by(PartialEq::eq) {
                moves.push((Run::new(run.row(), start..start + alike.len()), alike[0]));
                start += alike.len();
            }
        }
        let mut moves_back =
            Vec::from_iter(moves.iter().map(|&(run, y)| (Run { y, ..run }, run.y)));
        moves_back.sort_unstable_by_key(|(run, _)| (run.y, run.start));

        let mut free = BitGrid::filled(size, false);
        moves_back.iter().for_each(|(run, _)| free.insert_span(run.row(), run.columns()));
        let storeys = Storeys::from_parts(bands, &seams, heights)?;
        let [moves, moves_back] =
            [moves, moves_back].map(|moves| Lists::from_sorted(moves, |(run, _)| run.row()));
        Ok(Self { storeys, free, old: old.clone(), moves, moves_back })
    }

    /// Where a cell has gone, if it is free.
    pub(crate) fn cell(&self, old: Cell) -> Option<Cell> {
        moved(&self.moves, old)
    }

    /// Where a free cell came from.
    #[inline]
    pub(crate) fn old_cell(&self, new: Cell) -> Cell {
        moved(&self.moves_back, new).expect("the cell is free")
    }

    /// A layer on the new sheets, with `blank` on every cell that is not free.
    pub(crate) fn layer<T: Copy>(&self, old: &Layer<T>, blank: T) -> Layer<T> {
        carry(&self.moves, old, Layer::filled(self.free.size(), blank))
    }

    /// The same the other way.
    pub(crate) fn old_layer<T: Copy>(&self, new: &Layer<T>, blank: T) -> Layer<T> {
        carry(&self.moves_back, new, Layer::filled(self.old.size(), blank))
    }
}

#[inline]
fn moved(moves: &RunMoves, cell: Cell) -> Option<Cell> {
    let row = moves.get(cell.y);
    let &(run, y) = row.get(row.partition_point(|(run, _)| i32::from(run.end) <= cell.x))?;
    (cell.x >= run.start.into()).then(|| Cell::new(cell.x, y.into()))
}

fn carry<T: Copy>(moves: &RunMoves, from: &Layer<T>, mut to: Layer<T>) -> Layer<T> {
    for &(run, y) in &moves.items {
        to.row_mut(y.into())[run.columns()].copy_from_slice(&from.row(run.row())[run.columns()]);
    }
    to
}

/// The free cells in the order of the plan and then of their heights, and the same as floors.
fn floors_of(storeys: &Storeys, free: &BitGrid) -> (Vec<Cell>, Vec<Floor>) {
    let height = |cell: Cell| storeys.stack.as_ref().map_or(0.0, |stack| stack.heights[cell]);
    let mut cells = Vec::with_capacity(free.count());
    for y in 0..storeys.plan.height() as i32 {
        cancel::check_at_row(y as usize);
        let first = cells.len();
        for (row, _) in storeys.rows_over(y..y + 1) {
            cells.extend(free.spans(row).flat_map(|columns| Run::new(row, columns).cells()));
        }
        cells[first..]
            .sort_by(|&a, &b| a.x.cmp(&b.x).then_with(|| height(a).total_cmp(&height(b))));
    }

    let mut numbers = Layer::filled(free.size(), 0);
    (1..).zip(&cells).for_each(|(number, &cell)| numbers[cell] = number);
    let place_of = |cell| numbers.get(cell).and_then(|number: u32| number.checked_sub(1));
    let floors = cancel::checked(&cells).map(|&cell| Floor {
        x: cell.x as u16,
        y: storeys.plan_cell(cell).y as u16,
        height: height(cell),
        sides: storeys.sides(cell).map(|side| place_of(side).unwrap_or(NO_FLOOR)),
    });
    let floors = floors.collect();
    (cells, floors)
}
