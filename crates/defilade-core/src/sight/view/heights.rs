//! Views that must read heights. Each first finds the box that unbounded blockers leave in sight.

use super::{
    Gaze, View,
    horizon::Horizon,
    seen::Collect,
    shadowcast::{Shadowcast, Sink},
};
use crate::{
    grid::{BitGrid, Cell, Run},
    sight::{
        Eye, Sight,
        relief::{Ceiling, Relief},
    },
};
use fearless_simd::dispatch;
use std::ops::Range;

/// Finds the corners of the box around the cells in line of sight.
struct Extent([Cell; 2]);

impl Sink for Extent {
    fn wants_blockers(&self) -> bool {
        true
    }

    fn clear(&mut self, y: i32, columns: Range<i32>) {
        let [first, last] = self.0;
        self.0 = [
            Cell::new(first.x.min(columns.start), first.y.min(y)),
            Cell::new(last.x.max(columns.end - 1), last.y.max(y)),
        ];
    }

    fn blocker(&mut self, cell: Cell) {
        self.clear(cell.y, cell.x..cell.x + 1);
    }
}

impl Sight {
    /// The box around what the unbounded blockers leave in sight.
    pub(super) fn extent(&self, view: &mut View) -> [Cell; 2] {
        let field = &view.field;
        let mut extent = Extent([view.field.origin; 2]);
        let clear = &self.planes[0].clear;
        Shadowcast { clear, corners: field.corners, field, rule: self.options.corners }
            .run(&mut view.beams, &mut extent);
        let [first, last] = extent.0;
        view.cells_with_height = (last.x - first.x + 1) as usize * (last.y - first.y + 1) as usize;
        extent.0
    }

    pub(super) fn look_over_columns(
        &self,
        relief: &Relief,
        observer: Eye,
        gaze: Gaze,
        view: &mut View,
    ) {
        let corners = self.extent(view);
        let View { seen, field, .. } = view;
        let eye = relief.at(observer.cell).ground + observer.height;
        let horizon = Horizon {
            relief,
            field,
            corners,
            rule: self.options.corners,
            eye,
            target: gaze.target,
        };
        seen.bits.set(observer.cell, true);
        dispatch!(self.simd, simd => horizon.run(simd, &mut |cell| seen.bits.set(cell, true)));

        let [first, last] = corners;
        for y in first.y..=last.y {
            let row = Run::new(y as usize, first.x as usize..last.x as usize + 1);
            let may_be_walls = (!gaze.lit_walls).then(|| self.walkable.gaps_within(row));
            for cell in may_be_walls.into_iter().flatten().flat_map(Run::cells) {
                if relief.at(cell).blocker() >= gaze.target {
                    seen.bits.set(cell, false);
                }
            }
        }
        seen.clip_bits(field, corners);
    }

    pub(super) fn look_below_cliffs(
        &self,
        relief: &Relief,
        ceiling: Ceiling,
        gaze: Gaze,
        view: &mut View,
    ) {
        let corners = self.extent(view);
        let View { seen, field, beams, below_ceiling, .. } = view;
        below_ceiling.take_if(|plane| plane.size() != self.size());
        let clear = below_ceiling.get_or_insert_with(|| BitGrid::filled(self.size(), false));
        let keep = Some(|cell| {
            !ceiling.hides(relief.at(cell)) && (gaze.lit_walls || self.walkable.get(cell))
        });
        dispatch!(self.simd, _ => cut_at_ceiling(relief, ceiling, corners, clear));
        let cast = Shadowcast { clear, corners, field, rule: self.options.corners };
        dispatch!(self.simd, _ => cast.run(beams, &mut Collect { seen, field, keep }));
    }
}

/// Sets, between two corners, the cells that do not block.
#[inline(always)]
fn cut_at_ceiling(
    relief: &Relief,
    ceiling: Ceiling,
    [first, last]: [Cell; 2],
    clear: &mut BitGrid,
) {
    let start = first.x as usize / 64;
    for y in first.y..=last.y {
        let [from, to] = [64 * start as i32, last.x].map(|x| relief.index(Cell::new(x, y)));
        let words = clear.row_mut(y as usize)[start..].iter_mut();
        for (word, columns) in words.zip(relief.columns[from..=to].chunks(64)) {
            let bits = columns.iter().map(|&column| u64::from(!ceiling.blocks(column)));
            *word = bits.enumerate().fold(0, |word, (place, bit)| word | bit << place);
        }
    }
}
