//! How a route map follows edits, doors and new links. It then equals a new one.

use super::{
    Link, RouteMap, RouteOptions,
    costs::GroundCosts,
    links::{Links, Way},
    tiles::Tiles,
};
use crate::{
    Result, cancel,
    grid::{Cell, Rect},
    terrain::{Terrain, check_links},
};
use std::sync::Arc;

/// In cells. The lanes lose their added marks no further from a change.
const MARKS_LOST: i32 = 66;

impl RouteMap {
    /// Takes in an edit or a door: reads the rectangle between two corner cells from the terrain again.
    /// Everything but the index then equals a new map's. The cost follows the rectangle and the
    /// number of links, except for the edits that give a level its first cost or take its last.
    /// Fails, and changes nothing, if a corner is outside or the terrain has another size.
    pub fn update(&mut self, terrain: &Terrain, corners: [Cell; 2]) -> Result<()> {
        let _whole = cancel::hold();
        if terrain.is_redealt(self.storeys(), self.cell_size) {
            return self.rebuild(terrain);
        }
        let edit = terrain.edited_rect(self.size(), self.cell_size, corners)?;
        if !self.access.is_of(terrain) {
            return self.rebuild(terrain);
        }
        let changed = self.follow_cells(terrain, edit);
        let in_plan = changed.iter().map(|&rect| self.storeys().plan_rect(rect));
        let in_plan = in_plan.fold(self.storeys().plan_rect(edit), Rect::union);
        if self.place_links(terrain, in_plan) {
            self.reopen_links();
        } else if !changed.is_empty() {
            // Smoke that moves each frame changes nothing, and must not keep a search in slices from ending.
            changed.iter().for_each(|rect| self.mark(rect.grown(MARKS_LOST, self.size())));
            self.find_bridges();
        }
        Ok(())
    }

    /// Replaces the links that were given. Fails, and changes nothing, as [`RouteMap::new`] does.
    pub fn set_links(&mut self, links: &[Link]) -> Result<()> {
        let _whole = cancel::hold();
        check_links(links, self.size(), self.cell_size)?;
        let mut placed = std::mem::take(&mut self.placed);
        placed.replace_given(links, |link| self.may_take(link));
        self.placed = placed;

        self.reopen_links();
        Ok(())
    }

    fn rebuild(&mut self, terrain: &Terrain) -> Result<()> {
        let options = RouteOptions {
            unit: self.unit,
            moves: self.moves.rule,
            links: self.placed.given().to_vec(),
            filter: self.filter().clone(),
        };
        *self = Self::new(terrain, &options)?;
        Ok(())
    }

    /// Returns the rectangles in which anything has changed.
    fn follow_cells(&mut self, terrain: &Terrain, edit: Rect) -> Vec<Rect> {
        let access = &self.access;
        let is_same = |cell| {
            self.walkable.get(cell) == access.is_open(terrain, cell)
                && self.ground_cost(cell) == access.cost(terrain, cell)
        };
        let has_same_walls =
            self.unit_reach() == 0 || self.walls.is_shared_with(access.walls(terrain));
        if has_same_walls && edit.cells().all(is_same) {
            return Vec::new();
        }
        self.walls = access.walls(terrain).clone();
        edit.cells().for_each(|cell| self.walkable.set(cell, access.is_open(terrain, cell)));
        let mut changed = self.refit(edit);

        let mut at_seams = Vec::new();
        for &rect in &changed {
            at_seams.extend(self.moves.update(&self.free, rect));
            self.lanes.update(&self.free, rect);
            self.pyramid.update(&self.free, rect);
        }
        if self.access.has_costs(terrain) == self.costs.is_uniform() {
            self.costs = GroundCosts::new(terrain, &self.access);
            self.tiles = Tiles::new(&self.free, terrain.storeys(), &self.costs, self.moves.rule);
        } else {
            self.costs.update(terrain, &self.access, edit);
            self.tiles.update(&self.free, &self.costs, &changed);
        }
        // Their marks are cleared here, and added again with those of the rest.
        at_seams.sort_unstable();
        for cells in at_seams.chunk_by(|a, b| b.y - a.y <= 1) {
            let bounds = cells.iter().copied().fold(Rect::between(cells[0], cells[0]), Rect::with);
            self.lanes.update(&self.free, bounds);
            changed.push(bounds);
        }
        changed
    }

    /// Decides again where the unit fits around an edit. Returns rectangles round the edit and the cells that differ.
    fn refit(&mut self, edit: Rect) -> Vec<Rect> {
        let size = self.size();
        let storeys = self.storeys().clone();
        let reach = self.ground().reach(self.unit);
        let near = edit.grown(reach, size);
        let mut window = near.grown(reach, size);
        let mut plan_rows = i32::MIN..i32::MAX;
        let mut parts = vec![near];
        // Over a seam, the edit reaches the floors of other storeys.
        if reach > 0 && storeys.has_seam_in(window) {
            let Rect { first, last } = storeys.plan_rect(edit);
            (window.first.y, window.last.y) = (0, size.height() as i32 - 1);
            plan_rows = first.y - 2 * reach..last.y + 2 * reach + 1;
            let rows = Vec::from_iter(
                storeys.rows_over(first.y - reach..last.y + reach + 1).map(|(row, _)| row as i32),
            );
            let part = |rows: &[i32]| {
                Rect::between(
                    Cell::new(near.first.x, rows[0]),
                    Cell::new(near.last.x, rows[rows.len() - 1]),
                )
            };
            parts = rows.chunk_by(|a, b| a + 1 == *b).map(part).collect();
        }

        let (fitting, centred) = self.ground().fitting_cells_over(self.unit, window, plan_rows);
        let mut changed = Vec::new();
        for part in parts {
            let mut bounds = part.overlaps(edit).then_some(edit);
            for cell in part.cells() {
                let in_window = cell.offset(-window.first.x, -window.first.y);
                if let Some((all, part)) = self.centred.as_mut().zip(centred.as_ref()) {
                    all.set(cell, part.get(in_window));
                }
                if fitting.get(in_window) != self.free.get(cell) {
                    self.flip(cell);
                    bounds = Some(bounds.unwrap_or(Rect::between(cell, cell)).with(cell));
                }
            }
            changed.extend(bounds);
        }
        changed
    }

    fn flip(&mut self, cell: Cell) {
        let fits = !self.free.get(cell);
        self.free.set(cell, fits);
        if let Some(held) = &mut self.corner_index {
            held.follow_flip(cell, fits);
        }
        match &self.index {
            Some(index) if index.free_cells().get(cell) == fits => self.cells_off_index -= 1,
            Some(_) => self.cells_off_index += 1,
            None => {}
        }
    }

    /// Has the searches take the links that are open now.
    pub(super) fn reopen_links(&mut self) {
        let new = Links::new(self.placed.open(), self.filter(), self.storeys(), self.cell_size);
        let old = std::mem::replace(&mut self.links, new);
        let starts = old.open().iter().map(|hop| hop.from);
        self.unmark(
            starts.filter(|&start| self.links.leaving(start, Way::Forwards).is_empty()).collect(),
        );
        self.are_links_off_index =
            self.index.as_ref().is_some_and(|index| !index.has_links_of(self));
        self.mark(Rect::whole(self.size()));
        self.find_bridges();
    }

    fn find_bridges(&mut self) {
        self.bridges.clear();
        for hop in self.links.open() {
            let ends = [hop.from, hop.to].map(|end| self.tiles.component(end));
            self.bridges
                .extend((ends[0] != ends[1] && self.bridges.last() != Some(&ends)).then_some(ends));
        }
        self.bridges.sort_unstable();
        self.bridges.dedup();
        self.revision = Arc::default();
    }

    /// Makes jumps stop where a link or a step over a seam starts, within a rectangle.
    fn mark(&mut self, within: Rect) {
        let starts = self
            .links
            .leaving_any(within)
            .map(|hop| hop.from)
            .chain(self.moves.seams.cells_in(within));
        starts.filter(|&cell| self.free.get(cell)).for_each(|cell| self.lanes.add_mark(cell));
    }

    /// It also takes the added marks near them.
    fn unmark(&mut self, cells: Vec<Cell>) {
        cells.into_iter().for_each(|cell| self.lanes.update(&self.free, Rect::between(cell, cell)));
    }
}
