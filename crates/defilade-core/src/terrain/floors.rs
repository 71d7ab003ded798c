//! What a bake of meshes knows beyond the tiles: storeys, true walls, and which floors are the play area.

use super::{Headroom, Terrain, WallFoot, Walls, headroom, walls::check_feet};
use crate::{
    Result,
    error::ensure,
    grid::{BitGrid, Cell, Runs, Storeys},
};
use std::{borrow::Cow, sync::Arc};

impl Terrain {
    /// Where each cell lies in the plan, and on which storey.
    #[inline(always)]
    pub fn storeys(&self) -> &Storeys {
        &self.storeys
    }

    /// The space over each floor, for each row of the plan. Empty on one storey.
    pub fn headroom(&self) -> &[Vec<Headroom>] {
        &self.headroom
    }

    /// Whether a height in a column of the plan is in the open space over some floor, or there is none.
    pub(crate) fn is_open_at(&self, plan_cell: Cell, height: f32) -> bool {
        let row = &self.headroom[plan_cell.y as usize];
        let first = row.partition_point(|room| i32::from(room.x) < plan_cell.x);
        let mut rooms =
            row[first..].iter().take_while(|room| i32::from(room.x) == plan_cell.x).peekable();
        rooms.peek().is_none()
            || rooms.any(|room| room.ground + room.blocker < height && height < room.ceiling)
    }

    /// Takes what [`Terrain::storeys`] and [`Terrain::headroom`] gave. Fails if they are of another level.
    pub fn set_storeys(&mut self, storeys: Storeys, headroom: Vec<Vec<Headroom>>) -> Result<()> {
        ensure(storeys.admits(&self.walkable), "the storeys do not fit their level")?;
        headroom::check(&headroom, storeys.plan())?;
        self.take_storeys(storeys, headroom);
        Ok(())
    }

    pub(crate) fn take_storeys(&mut self, storeys: Storeys, headroom: Vec<Vec<Headroom>>) {
        self.storeys = storeys;
        self.headroom = headroom.into();
    }

    /// Whether it is the level that something was made from, but a [`Baker`](crate::Baker) has dealt it other storeys.
    pub(crate) fn is_redealt(&self, storeys: &Storeys, cell_size: f32) -> bool {
        self.storeys != *storeys
            && self.storeys.plan() == storeys.plan()
            && self.cell_size == cell_size
    }

    /// The floors beside walls, in cell order, if the level was baked from meshes.
    pub fn wall_feet(&self) -> Option<&[WallFoot]> {
        self.walls.are_known().then(|| self.walls.feet())
    }

    /// Takes what [`Terrain::wall_feet`] gave. Fails unless they are on the level, and in order.
    pub fn set_wall_feet(&mut self, feet: Vec<WallFoot>) -> Result<()> {
        check_feet(&feet, self.size())?;
        self.walls = Walls::found_by(|| feet);
        Ok(())
    }

    pub(crate) fn walls(&self) -> &Walls {
        &self.walls
    }

    pub(crate) fn set_walls(&mut self, walls: Walls) {
        self.walls = walls;
    }

    /// The walkable cells that are analysed and reviewed. A bake with no seeder leaves out roofs, props and the
    /// tops of walls. Routes and sight work on those too.
    pub fn play_area(&self) -> Cow<'_, BitGrid> {
        match self.is_all_played() {
            true => Cow::Borrowed(&self.walkable),
            false => Cow::Owned(self.within_play_area(self.walkable.clone())),
        }
    }

    /// Whether the play area is all that is walkable.
    pub fn is_all_played(&self) -> bool {
        self.aside.is_none() && self.low_cells().is_none()
    }

    /// The floors that are left out of the play area, if any are.
    pub fn set_aside_cells(&self) -> Option<&BitGrid> {
        self.aside.as_deref()
    }

    /// Leaves these cells, and no others, out of the play area. Fails if they are of another grid.
    pub fn set_aside(&mut self, cells: Option<BitGrid>) -> Result<()> {
        let fits = cells.as_ref().is_none_or(|cells| cells.size() == self.size());
        ensure(fits, "the play area does not fit its level")?;
        self.aside = cells.filter(|cells| cells.count() > 0).map(Arc::new);
        Ok(())
    }

    /// Adds to the play area all the floor that can be walked to from a cell. Returns whether it was not in it.
    pub fn add_to_play_area(&mut self, cell: Cell) -> bool {
        let Some(aside) = self.aside.as_ref().filter(|aside| aside.get(cell)) else { return false };
        let floors = Runs::side_components(aside).over_seams(&self.storeys);
        let added = floors.part_at(cell);
        let mut left = BitGrid::filled(self.size(), false);
        for (run, _) in floors.runs().filter(|&(_, floor)| Some(floor) != added) {
            left.insert_span(run.row(), run.columns());
        }
        self.aside = (floors.count() > 1).then(|| Arc::new(left));
        true
    }

    /// Whether a cell is a floor outside the play area.
    #[inline]
    pub fn is_aside(&self, cell: Cell) -> bool {
        self.aside.as_ref().is_some_and(|aside| aside.get(cell)) || self.is_low(cell)
    }

    pub(super) fn within_play_area(&self, cells: BitGrid) -> BitGrid {
        let left_out = self.set_aside_cells().into_iter().chain(self.low_cells());
        left_out.fold(cells, |cells, left_out| cells.without(left_out))
    }
}
