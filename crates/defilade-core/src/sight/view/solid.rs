//! The view among triangles: a bundle of lines to each block of cells.

use super::{Field, Gaze, View, hills::Hills};
use crate::{
    grid::Run,
    sight::{
        Eye, Sight,
        solid::{Memory, Solids, Spot},
    },
    terrain::Scenery,
};
use fearless_simd::dispatch;

/// In millimetres. The sweep over hills needs an eye that is so far above them.
const CLEAR_OF_GROUND: f32 = 20.0;

impl Sight {
    /// If the ground can be swept, which is far quicker than bundles.
    fn hills<'a>(
        &'a self,
        solids: &'a Solids,
        field: &'a Field,
        eye @ [x, y, z]: Spot,
        gaze: Gaze,
    ) -> Option<Hills<'a>> {
        let samples = solids.samples.as_deref().filter(|_| !solids.has_holes())?;
        let relief = self.relief.as_ref()?;
        let size = self.size();
        let is_over =
            |at: f32, cells: usize| (0.0..=(cells as i32 * Scenery::PARTS) as f32).contains(&at);
        let upwards = [
            [x, y, z - CLEAR_OF_GROUND - (samples.steepest / 1e3).ceil()],
            [x, y, samples.highest.max(z) + 1e3],
        ];
        let is_clear =
            is_over(x, size.width()) && is_over(y, size.height()) && !solids.ground_blocks(upwards);
        is_clear.then_some(Hills { solids, relief, size, field, eye, target: gaze.target, samples })
    }

    pub(super) fn look_among_solids(
        &self,
        solids: &Solids,
        observer: Eye,
        gaze: Gaze,
        view: &mut View,
    ) {
        let wants_floors_only = view.wants_floors_only();
        let View { seen, field, cells_with_height, passed, .. } = view;
        let [first, last] = field.corners;
        let rows = || self.storeys.rows_over(first.y..last.y + 1);
        let eye = self.spot(observer);
        let mut memory = Memory::default();
        match self.hills(solids, field, eye, gaze) {
            Some(hills) => {
                memory.work = dispatch!(self.simd, simd => hills.run(simd, passed, &mut seen.bits));
                memory.skips_ground = true;
                if !field.is_whole() {
                    seen.clip_bits(field, field.corners);
                    seen.runs.clear();
                }
            }
            None => {
                for (row, y) in rows() {
                    field.clip(y, first.x..last.x + 1, |part| {
                        seen.bits.insert_span(row, part.start as usize..part.end as usize)
                    });
                }
            }
        }

        let is_done = memory.skips_ground && solids.triangles().next().is_none();
        dispatch!(self.simd, simd => solids.blocks.sift(&mut seen.bits, [first.x, last.x], rows().map(|(row, _)| row), #[inline(always)] |block, in_field| {
            let mut lines = in_field & block.floors;
            if !wants_floors_only {
                let is_low = |cell| gaze.lit_walls || self.column(cell).blocker() < gaze.target;
                lines |= in_field & block.bare | block.filter(in_field & block.built_on, is_low);
            }
            if lines == 0 || is_done { return lines; }
            solids.open_lines(simd, &block.bundle(simd, eye, lines, gaze.target as f32), lines, &mut memory)
        }));
        *cells_with_height = memory.work / View::COST_OF_CELL_WITH_HEIGHT;

        for (row, _) in rows() {
            seen.runs.extend(
                seen.bits.runs_within(Run::new(row, first.x as usize..last.x as usize + 1)),
            );
        }
        if !seen.bits.get(observer.cell) {
            seen.add(observer.cell.y, observer.cell.x..observer.cell.x + 1);
        }
    }
}
