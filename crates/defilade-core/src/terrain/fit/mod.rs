//! The cells that a unit fits on.
//!
//! | level | how |
//! |---|---|
//! | a drawn grid | the blocked squares are widened, 64 cells at a time, and tight gaps are opened again |
//! | meshes, or several storeys | each floor beside a wall takes away the cells that are too near that |

mod stamp;
mod tight;

pub(crate) use stamp::rim_of_row;
pub(crate) use tight::stand_in;

use super::{Outline, Unit, Walls};
use crate::grid::{BitGrid, Rect, Storeys};
use std::ops::Range;

/// In cells. A disc that just touches a mesh does not fit, so that rounding does not decide.
const HAIR: f64 = 1e-3;

/// All that decides where a unit fits.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub walkable: &'a BitGrid,
    pub storeys: &'a Storeys,
    pub walls: &'a Walls,
    pub cell_size: f32,
}

impl Ground<'_> {
    pub(crate) fn fitting_cells(self, unit: Unit) -> BitGrid {
        self.fitting_cells_in(unit, Rect::whole(self.walkable.size())).0
    }

    /// The same for a window, as a grid of its own. It is right but within the unit's [reach](Self::reach) of
    /// the window's edge. A window with a seam in it must have all the grid's rows.
    ///
    /// Where a disc may stand between cells, the second set has those on whose centre it fits.
    pub(crate) fn fitting_cells_in(self, unit: Unit, window: Rect) -> (BitGrid, Option<BitGrid>) {
        self.fitting_cells_over(unit, window, i32::MIN..i32::MAX)
    }

    /// The same, where the window counts only over some rows of the plan.
    pub(crate) fn fitting_cells_over(
        self,
        unit: Unit,
        window: Rect,
        plan_rows: Range<i32>,
    ) -> (BitGrid, Option<BitGrid>) {
        let outline = unit.outline(self.cell_size);
        let is_whole = window == Rect::whole(self.walkable.size());
        let walkable = if is_whole { self.walkable.clone() } else { self.walkable.cropped(window) };
        match outline {
            _ if unit.reach(self.cell_size) == 0 => (walkable, None),
            Outline::Disc { radius } if self.is_drawn() => {
                let centred = unit.fitting_cells(walkable.clone(), self.cell_size);
                (tight::with_tight_gaps(&walkable, &centred, radius), Some(centred))
            }
            Outline::Square { .. } if !self.storeys.are_several() => {
                (unit.fitting_cells(walkable, self.cell_size), None)
            }
            Outline::Disc { radius } => {
                let outline = Outline::Disc { radius: radius + HAIR };
                (stamp::fitting_cells(self, outline, (window, plan_rows), walkable), None)
            }
            Outline::Square { .. } => {
                (stamp::fitting_cells(self, outline, (window, plan_rows), walkable), None)
            }
        }
    }

    /// How many cells away a change can matter to whether the unit fits.
    pub(crate) fn reach(self, unit: Unit) -> i32 {
        match (unit.reach(self.cell_size), unit.outline(self.cell_size)) {
            (reach @ 1.., Outline::Disc { .. }) => reach + if self.is_drawn() { 3 } else { 5 },
            (reach, _) => reach,
        }
    }

    /// Whether its walls are whole squares on one sheet.
    pub(crate) fn is_drawn(self) -> bool {
        !self.walls.are_known() && !self.storeys.are_several()
    }
}
