//! The floors that storey 0 has no room for: joins them, deals them into more storeys, and writes those.

mod floors;
mod rooms;

use super::{BlockedBy, output::Output};
use crate::{
    Result,
    grid::{
        BitGrid, Cell, Layer, Rect, Runs, SIDES, Size, Storeys,
        storeys::{Dealt, deal},
    },
    memory,
    terrain::{Headroom, rim_of_row},
};
use floors::UpperFloors;
use rooms::Rooms;
use std::sync::Arc;

/// A piece of storey 0 that is about this many metres wide or less, and that other storeys hem in, is part of an
/// upper floor that lies over a wall.
const WIDEST_SLIVER: f32 = 2.0;

/// A grid while it is written.
pub(super) struct Sheets {
    pub walkable: BitGrid,
    pub ground: Layer,
    pub blockers: Layer,
    pub blocked_by: Layer<BlockedBy>,
}

/// A grid with its storeys.
pub(super) struct Stacked {
    pub walkable: BitGrid,
    pub ground: Arc<Layer>,
    pub blockers: Layer,
    pub blocked_by: Layer<BlockedBy>,
    pub storeys: Storeys,
    pub headroom: Vec<Vec<Headroom>>,
}

impl Sheets {
    pub(super) fn into_one_storey(self) -> Stacked {
        let storeys = Storeys::one(self.walkable.size());
        self.into_stacked(|_| Ok(storeys), Vec::new()).expect("one storey needs no check")
    }

    /// Adds to storey 0 the rest of the walkable floors.
    pub(super) fn stack(mut self, output: &Output) -> Result<Stacked> {
        let plan = self.walkable.size();
        self.give_up_slivers(output.choice.floors.rules.cell_size);
        let upper = UpperFloors::new(output, &self.walkable)?;
        let Dealt { size, bands, cells, seams } = deal(plan, &upper.floors, 1)?;
        memory::require_for_cells("baking", size, 10)?;
        self.grow(size);
        for ((floor, detail), &cell) in upper.floors.iter().zip(&upper.details).zip(&cells) {
            self.walkable.set(cell, true);
            self.write(cell, BlockedBy::Nothing, [floor.height, detail.blocker]);
        }

        // The walls are not known yet, but no more than the rows and the seams is asked of these.
        let layout = Storeys::from_parts(bands.clone(), &seams, Layer::filled(size, 0.0))?;
        let storeys = Vec::from_iter(cells.iter().map(|&cell| layout.storey(cell) as u16));
        let mut rooms = Rooms::new(output, &upper, &storeys);
        self.show_walls(&layout, &mut rooms, output);
        self.into_stacked(
            |ground| Storeys::from_parts(bands, &seams, ground),
            rooms.into_headroom(),
        )
    }

    fn into_stacked(
        self,
        storeys: impl FnOnce(Arc<Layer>) -> Result<Storeys>,
        headroom: Vec<Vec<Headroom>>,
    ) -> Result<Stacked> {
        let Self { walkable, ground, blockers, blocked_by } = self;
        let ground = Arc::new(ground);
        Ok(Stacked {
            storeys: storeys(ground.clone())?,
            walkable,
            ground,
            blockers,
            blocked_by,
            headroom,
        })
    }

    fn give_up_slivers(&mut self, cell_size: f32) {
        let pieces = Runs::side_components(&self.walkable);
        let mut cell_counts = vec![0; pieces.count()];
        let mut hemmed_sides = vec![0; pieces.count()];
        let is_other_storey = |cell: Cell| self.blocked_by.get(cell) == Some(BlockedBy::Storey);
        for (run, piece) in pieces.runs() {
            cell_counts[piece] += run.len();
            let ends = [run.cell(0).offset(-1, 0), run.cell(run.len() as usize)];
            hemmed_sides[piece] += ends.into_iter().filter(|&end| is_other_storey(end)).count();
            for y in [run.y.wrapping_sub(1), run.y + 1]
                .into_iter()
                .filter(|&y| usize::from(y) < self.walkable.size().height())
            {
                let gaps = self.walkable.gaps_within(crate::grid::Run { y, ..run });
                hemmed_sides[piece] +=
                    gaps.flat_map(|gap| gap.cells()).filter(|&cell| is_other_storey(cell)).count();
            }
        }
        // Its outer cells have given way already, which narrows it by two.
        let widest = WIDEST_SLIVER / cell_size - 2.0;
        let is_sliver =
            |piece: usize| 2.0 * cell_counts[piece] as f32 <= widest * hemmed_sides[piece] as f32;
        for cell in
            pieces.runs().filter(|&(_, piece)| is_sliver(piece)).flat_map(|(run, _)| run.cells())
        {
            self.walkable.set(cell, false);
            self.blocked_by[cell] = BlockedBy::Storey;
        }
    }

    fn grow(&mut self, size: Size) {
        fn grown<T: Copy>(layer: &Layer<T>, size: Size, blank: T) -> Layer<T> {
            let mut grown = Layer::filled(size, blank);
            grown.values_mut()[..layer.values().len()].copy_from_slice(layer.values());
            grown
        }
        let mut walkable = BitGrid::filled(size, false);
        for y in 0..self.walkable.size().height() {
            walkable.row_mut(y).copy_from_slice(self.walkable.row(y));
        }
        self.walkable = walkable;
        self.ground = grown(&self.ground, size, 0.0);
        self.blockers = grown(&self.blockers, size, 0.0);
        self.blocked_by = grown(&self.blocked_by, size, BlockedBy::NoFloor);
    }

    /// Makes each blocked cell beside a floor show what is in the way at that floor's height.
    fn show_walls(&mut self, layout: &Storeys, rooms: &mut Rooms, output: &Output) {
        let whole = Rect::whole(layout.size());
        let mut rim = Vec::new();
        for row in whole.rows() {
            rim.clear();
            rim.extend(rim_of_row(&self.walkable, row, whole));
            for (&cell, side) in rim.iter().flat_map(|cell| (0..4).map(move |side| (cell, side))) {
                let next = cell.offset(SIDES[side].0, SIDES[side].1);
                let storey = layout.storey(cell);
                let in_plan = layout.plan_cell(cell).offset(SIDES[side].0, SIDES[side].1);
                if self.walkable.get(next) || !layout.plan().contains(in_plan) {
                    continue;
                }
                if layout.across_seam(cell, side).is_some() {
                    if self.blocked_by[next] == BlockedBy::NoFloor {
                        self.write(next, BlockedBy::Storey, [self.ground[cell], 0.0]);
                    }
                    continue;
                }
                let rules = output.choice.floors.rules;
                if let Some((reason, heights)) =
                    rooms.in_the_way(in_plan, self.ground[cell], storey as u16, rules)
                {
                    self.write(next, reason, heights);
                }
            }
        }
    }

    #[inline]
    fn write(&mut self, cell: Cell, reason: BlockedBy, [ground, blocker]: [f32; 2]) {
        self.blocked_by[cell] = reason;
        self.ground[cell] = ground;
        self.blockers[cell] = blocker;
    }
}
