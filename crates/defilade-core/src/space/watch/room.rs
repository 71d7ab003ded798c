//! Where a unit can stand and get to from a choke, on a level of meshes.

use crate::{
    Result,
    grid::{BitGrid, Cell, Components, Runs},
    sight::Sight,
    space::Choke,
};

pub(super) struct Room {
    cells: BitGrid,
    grounds: Components,
    /// A choke's cell is at most so many from one that the unit fits on.
    reach: usize,
}

impl Room {
    /// `None` where every walkable cell will do.
    pub(super) fn new(sight: &Sight, radius: f32) -> Result<Option<Self>> {
        Ok(sight.standing_room(radius)?.map(|cells| Self {
            grounds: Runs::side_components(&cells).over_seams(sight.storeys()),
            cells,
            reach: 2 * sight.reach_in_cells(radius) as usize + 3,
        }))
    }

    /// Lists the grounds at a choke. One that is too narrow for the unit has one on each side.
    pub(super) fn grounds_at(&self, sight: &Sight, choke: &Choke, grounds: &mut Vec<usize>) {
        grounds.clear();
        for (&cell, side) in
            choke.frontier().iter().flat_map(|cell| (0..4).map(move |side| (cell, side)))
        {
            let onward =
                std::iter::successors(Some(cell), |&cell| Some(sight.storeys().step(cell, side)));
            let mut walked = onward.take(self.reach).take_while(|&cell| sight.walkable().get(cell));
            let ground = walked
                .find(|&cell| self.cells.get(cell))
                .and_then(|cell| self.grounds.part_at(cell));
            grounds.extend(ground.filter(|ground| !grounds.contains(ground)));
        }
    }

    #[inline]
    pub(super) fn is_on(&self, cell: Cell, grounds: &[usize]) -> bool {
        self.cells.get(cell)
            && self.grounds.part_at(cell).is_some_and(|ground| grounds.contains(&ground))
    }
}
