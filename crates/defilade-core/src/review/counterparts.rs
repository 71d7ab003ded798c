//! Which cell of one version of a level is the same floor in another.

use crate::{Cell, Terrain};

/// On several storeys, a floor that has moved up or down by more than this many metres is another one.
const MOST_RISE: f32 = 1.0;

/// The old version is number 0, and the new one number 1.
#[derive(Clone, Copy)]
pub(super) struct Counterparts<'a> {
    pub terrains: [&'a Terrain; 2],
    /// The new plan's cell at the old one's 0,0.
    pub shift: Cell,
}

impl Counterparts<'_> {
    /// Where a cell of a version lies in the new plan.
    #[inline]
    pub(super) fn in_new_plan(&self, version: usize, cell: Cell) -> Cell {
        let in_plan = self.terrains[version].storeys().plan_cell(cell);
        if version == 0 { in_plan.offset(self.shift.x, self.shift.y) } else { in_plan }
    }

    /// The other version's cell for one of this version, if that is walkable.
    #[inline]
    pub(super) fn of(&self, version: usize, cell: Cell) -> Option<Cell> {
        let other = self.terrains[1 - version];
        let in_plan = self.in_new_plan(version, cell);
        let in_plan =
            if version == 1 { in_plan.offset(-self.shift.x, -self.shift.y) } else { in_plan };
        let is_it = |&floor: &Cell| {
            other.walkable().get(floor)
                && self.are_level(if version == 0 { [cell, floor] } else { [floor, cell] })
        };
        other.storeys().column(in_plan).find(is_it)
    }

    /// Whether an old and a new cell are near enough in height to be one floor.
    #[inline]
    pub(super) fn are_level(&self, cells: [Cell; 2]) -> bool {
        let height =
            |version: usize| self.terrains[version].ground_height(cells[version]).unwrap_or(0.0);
        self.terrains.iter().all(|terrain| !terrain.storeys().are_several())
            || (height(0) - height(1)).abs() <= MOST_RISE
    }
}
