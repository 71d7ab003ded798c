//! Brings clearance up to date after an edit, at the cost of the cells that it changes.
//!
//! A cell can change only if the edit is no further from it than its old wall. Those cells form a
//! star around the edit, so a box whose sides have none holds them all.

use super::{
    Clearance,
    columns::{BAND_ROWS, BandEdges, ColumnPass},
    rows::RowPass,
};
use crate::{
    Result, cancel,
    grid::{Cell, Rect},
    parallel,
    terrain::{Space, Terrain},
};
use fearless_simd::dispatch;

impl Clearance {
    /// Takes in an edit: reads the rectangle between two corner cells from the terrain again, in
    /// the space that this clearance is of. The result equals a new clearance; on several storeys it is one.
    /// Fails, and changes nothing, if a corner is outside or the terrain has another size.
    pub fn update(&mut self, terrain: &Terrain, space: Space, corners: [Cell; 2]) -> Result<()> {
        let _whole = cancel::hold();
        space.check()?;
        if terrain.is_redealt(&self.storeys, self.cell_size) {
            *self = terrain.clearance(space)?;
            return Ok(());
        }
        let edit = terrain.edited_rect(self.size(), self.cell_size, corners)?;
        // A cell's ground decides whether a wall beside it hides it.
        let edit = edit.grown(i32::from(space != Space::Move), self.size());
        if self.storeys.are_several() {
            *self = terrain.clearance(space)?;
        } else {
            self.redraw(edit, |cell| terrain.is_free(space, cell) && !terrain.is_aside(cell));
        }
        Ok(())
    }

    /// Returns a rectangle that holds every cell whose clearance has changed, if any has.
    pub(crate) fn redraw(&mut self, edit: Rect, is_free: impl Fn(Cell) -> bool) -> Option<Rect> {
        let mut has_changed = false;
        let mut is_solid = true;
        edit.cells().for_each(|cell| {
            let is_free = is_free(cell);
            has_changed |= is_free != self.free.get(cell);
            is_solid &= !is_free;
            self.free.set(cell, is_free);
        });
        has_changed.then(|| self.follow(edit, is_solid))
    }

    fn follow(&mut self, edit: Rect, is_solid: bool) -> Rect {
        dispatch!(crate::simd::best(), simd => {
            let (affected, margins) = self.affected_by(edit);
            match is_solid {
                true => self.lower_towards(edit, affected),
                false => self.recompute(simd, affected, margins),
            }
            affected
        })
    }

    /// A rectangle round the cells that are as near to an edit as to their walls. Edits that have been taken
    /// in changed no clearance outside these.
    pub(crate) fn reach_of(&self, edit: Rect) -> Rect {
        self.affected_by(edit).0
    }

    /// The box, and for each side how far beyond it the walls of its cells can be.
    #[inline(always)]
    fn affected_by(&self, edit: Rect) -> (Rect, [i32; 4]) {
        // One cell of slack, since the star's edge passes between the centres of cells.
        let reached = edit.grown(1, self.size());
        let mut affected = edit.grown(2, self.size());
        loop {
            let Rect { first, last } = affected;
            let top_right = Cell::new(last.x, first.y);
            let bottom_left = Cell::new(first.x, last.y);
            let sides =
                [(first, bottom_left), (first, top_right), (top_right, last), (bottom_left, last)];
            let mut growth = [0; 4];
            let mut margins = [0; 4];
            for (number, (first, last)) in sides.into_iter().enumerate() {
                let (is_affected, most) = self.survey(Rect { first, last }, reached);
                margins[number] = (most as f32).sqrt() as i32 + 1;
                let gap = reached.gaps_to(first)[number % 2];
                growth[number] = i32::from(is_affected) * (margins[number] - gap).max(2 + gap / 3);
            }
            match affected.grown_by(growth, self.size()) {
                same if same == affected => return (affected, margins),
                larger => affected = larger,
            }
        }
    }

    /// Whether a cell of a row or column is as near to the edit as to its wall, and the greatest
    /// squared clearance there.
    #[inline(always)]
    fn survey(&self, side: Rect, edit: Rect) -> (bool, u32) {
        let mut is_affected = false;
        let mut most = 0;
        let mut look = |x: usize, y: usize, squared: u32| {
            let [dx, dy] = edit.gaps_to(Cell::new(x as i32, y as i32));
            is_affected |= (dx * dx + dy * dy) as u32 <= squared;
            most = most.max(squared);
        };
        let (x, y) = (side.first.x as usize, side.first.y as usize);
        if side.rows().len() == 1 {
            for (x, &squared) in side.columns().zip(&self.squared.row(y)[x..]) {
                look(x, y, squared);
            }
        } else {
            let column = self.squared.values()[self.size().index(side.first)..].iter();
            for (y, &squared) in side.rows().zip(column.step_by(self.size().width())) {
                look(x, y, squared);
            }
        }
        (is_affected, most)
    }

    #[inline(always)]
    fn lower_towards(&mut self, block: Rect, affected: Rect) {
        for y in affected.rows() {
            let row = &mut self.squared.row_mut(y)[affected.columns()];
            for (offset, squared) in row.iter_mut().enumerate() {
                let cell = Cell::new(affected.first.x + offset as i32, y as i32);
                let [dx, dy] = block.gaps_to(cell);
                *squared = (*squared).min((dx * dx + dy * dy) as u32);
            }
        }
    }

    /// Runs both passes on a window so wide that its edge is nearest to no affected cell.
    #[inline(always)]
    fn recompute<S: fearless_simd::Simd>(&mut self, simd: S, affected: Rect, margins: [i32; 4]) {
        let window = affected.grown_by(margins, self.size());
        let free = self.free.cropped(window);
        let width = free.size().width();
        let top = window.first.y as usize;
        let rows = affected.rows().start - top..affected.rows().end - top;
        let edges = BandEdges::on_this_thread(simd, &free);
        let mut columns = ColumnPass::new(&free);
        let mut row_pass = RowPass::new(width);
        let squared = parallel::fill(
            width * rows.len(),
            #[inline(always)]
            |out| {
                for band in rows.start / BAND_ROWS..rows.end.div_ceil(BAND_ROWS) {
                    row_pass.start_band();
                    for (y, vertical) in
                        (band * BAND_ROWS..).zip(columns.distances(simd, &edges, band))
                    {
                        if rows.contains(&y) {
                            row_pass.squared_distances(simd, vertical, out);
                        }
                    }
                }
            },
        );
        let left = (affected.first.x - window.first.x) as usize;
        for (y, row) in affected.rows().zip(squared.chunks_exact(width)) {
            let columns = affected.columns();
            self.squared.row_mut(y)[columns.clone()].copy_from_slice(&row[left..][..columns.len()]);
        }
    }
}
