//! Edits of the ground, obstacles on top of it, and the repair of every part.
//!
//! The terrain shows each covered cell as its obstacles make it. What lies beneath is kept aside, so a
//! cell's tile is always worked out afresh from that and from the obstacles that are on it now.

use super::{
    Obstacle, ObstacleId, World, figure::Figure, obstacle::Footprint, screens::corners_of,
};
use defilade_core::{
    Cancel, Error, Result,
    grid::{Cell, Rect},
    terrain::{Space, Terrain, Tile},
};
use std::{collections::BTreeMap, sync::Arc};

#[derive(Clone, Debug, Default)]
pub(super) struct Obstacles {
    placed: BTreeMap<ObstacleId, Placed>,
    beneath: BTreeMap<Cell, Tile>,
    last_id: u64,
    /// The terrain came with screens up to this number, and those of the obstacles follow.
    last_given_screen: u64,
}

#[derive(Clone, Debug)]
struct Placed {
    obstacle: Obstacle,
    footprints: Vec<Footprint>,
}

impl Placed {
    fn footprint_on(&self, cell: Cell) -> Option<&Footprint> {
        self.footprints.iter().find(|footprint| footprint.covers(cell))
    }
}

impl Obstacles {
    pub fn on(terrain: &Terrain) -> Self {
        let last = terrain.scenery().and_then(|scenery| scenery.screens().keys().next_back());
        Self { last_given_screen: last.copied().unwrap_or(0), ..Self::default() }
    }

    pub fn of_screen(&self, number: u64) -> Option<ObstacleId> {
        Some(ObstacleId(number.wrapping_sub(self.last_given_screen)))
            .filter(|id| self.placed.contains_key(id))
    }

    pub fn cover_floor(&self, cell: Cell) -> bool {
        self.beneath.get(&cell).is_some_and(|tile| tile.walkable)
    }

    pub fn figures_on(&self, cell: Cell) -> impl Iterator<Item = &Figure> + Clone {
        let placed = self.beneath.contains_key(&cell).then(|| self.placed.values());
        let footprints =
            placed.into_iter().flatten().filter_map(move |placed| placed.footprint_on(cell));
        footprints.map(|footprint| &footprint.figure)
    }
}

/// What an edit does to one cell.
struct Change {
    cell: Cell,
    old: Tile,
    new: Tile,
    /// The same two without the obstacles.
    beneath: [Tile; 2],
}

impl Change {
    fn undone(&self) -> Self {
        Self {
            cell: self.cell,
            old: self.new,
            new: self.old,
            beneath: [self.beneath[1], self.beneath[0]],
        }
    }
}

impl World {
    /// Puts an obstacle on the level, or partly or wholly beside it. Fails if a number is out of range.
    pub fn add_obstacle(&mut self, obstacle: Obstacle) -> Result<ObstacleId> {
        let id = ObstacleId(self.obstacles.last_id + 1);
        self.set_obstacle(id, Some(obstacle))?;
        Arc::make_mut(&mut self.obstacles).last_id = id.0;
        Ok(id)
    }

    /// Moves an obstacle, and gives it this angle in degrees. Fails if it has been removed.
    pub fn move_obstacle(
        &mut self,
        id: ObstacleId,
        centre: impl Into<super::Position>,
        angle: f64,
    ) -> Result<()> {
        let moved = self.require_obstacle(id)?.clone().with_centre(centre).with_angle(angle);
        self.set_obstacle(id, Some(moved))
    }

    /// Gives an obstacle another shape, place or height. Fails if it has been removed.
    pub fn replace_obstacle(&mut self, id: ObstacleId, obstacle: Obstacle) -> Result<()> {
        self.require_obstacle(id)?;
        self.set_obstacle(id, Some(obstacle))
    }

    /// Leaves exactly what was beneath the obstacle. Fails if it has been removed.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<()> {
        self.require_obstacle(id)?;
        self.set_obstacle(id, None)
    }

    /// An obstacle, unless it has been removed.
    pub fn obstacle(&self, id: ObstacleId) -> Option<&Obstacle> {
        self.obstacles.placed.get(&id).map(|placed| &placed.obstacle)
    }

    /// Every obstacle, oldest first.
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, &Obstacle)> {
        self.obstacles.placed.iter().map(|(&id, placed)| (id, &placed.obstacle))
    }

    /// Puts a building on every cell between two corners. Fails if one is outside the level.
    pub fn block(&mut self, corners: [Cell; 2]) -> Result<()> {
        self.edit(corners, |_, tile| tile.with_walkable(false).with_blocker_height(f32::INFINITY))
    }

    /// Clears every cell between two corners down to its ground, whose height and cost stay.
    /// Fails if one is outside the level.
    pub fn free(&mut self, corners: [Cell; 2]) -> Result<()> {
        self.edit(corners, |_, tile| tile.with_walkable(true).with_blocker_height(0.0))
    }

    /// Replaces each tile between two corners, beneath any obstacles, by what `change` makes of it. Fails, and
    /// changes nothing, if a corner is outside the level or on another storey than the other, or a number of a new
    /// tile is out of range.
    pub fn edit(
        &mut self,
        corners: [Cell; 2],
        change: impl FnMut(Cell, Tile) -> Tile,
    ) -> Result<()> {
        let rect = Rect::within(self.level.terrain.size(), corners)?;
        let storeys = self.storeys();
        if storeys.storey(rect.first) != storeys.storey(rect.last) {
            let [a, b] = corners.map(|corner| storeys.name(corner));
            return Err(Error::Position(format!(
                "the corners {a} and {b} are on different storeys; edit one at a time"
            )));
        }
        Cancel::shield(|| {
            self.redraw(&[rect], change)?;
            let is_near = |placed: &Placed| {
                placed.footprints.iter().any(|footprint| footprint.bounds.overlaps(rect))
            };
            let near = self.obstacles.placed.iter().filter(|(_, placed)| is_near(placed));
            Vec::from_iter(near.map(|(&id, _)| id))
                .into_iter()
                .try_for_each(|id| self.redraw_screen(id))
        })
    }

    /// Adds to the [play area](defilade_core::Terrain::play_area) all the floor that can be walked to from a cell,
    /// so that it has regions and the rest of the analysis. Returns whether it was not in it.
    pub fn add_to_play_area(&mut self, cell: Cell) -> Result<bool> {
        if !self.terrain().set_aside_cells().is_some_and(|aside| aside.get(cell)) {
            return Ok(false);
        }
        self.before_change()?;
        self.is_edited = true;
        Arc::make_mut(&mut self.level).terrain.add_to_play_area(cell);
        self.forget_parts();
        self.route_maps.forget_roadmaps();
        Ok(true)
    }

    pub(super) fn is_floor_beneath_obstacles(&self, cell: Cell) -> bool {
        self.terrain().walkable().get(cell) || self.obstacles.cover_floor(cell)
    }

    fn require_obstacle(&self, id: ObstacleId) -> Result<&Obstacle> {
        self.obstacle(id).ok_or_else(|| {
            Error::Obstacle(format!("there is no obstacle {}; it may have been removed", id.0))
        })
    }

    fn set_obstacle(&mut self, id: ObstacleId, obstacle: Option<Obstacle>) -> Result<()> {
        let place = |obstacle| Ok(Placed { footprints: Footprint::of(&obstacle, self)?, obstacle });
        let new = obstacle.map(place).transpose()?;
        let mut rects = Vec::<Rect>::new();
        let places = self.obstacles.placed.get(&id).into_iter().chain(&new);
        for mut rect in
            places.flat_map(|placed| &placed.footprints).map(|footprint| footprint.bounds)
        {
            while let Some(at) = rects.iter().position(|other| other.overlaps(rect)) {
                rect = rect.union(rects.swap_remove(at));
            }
            rects.push(rect);
        }
        let old = self.swap_obstacle(id, new);
        let redrawn = Cancel::shield(|| self.redraw(&rects, |_, tile| tile));
        redrawn.inspect_err(|_| drop(self.swap_obstacle(id, old)))?;
        Cancel::shield(|| self.redraw_screen(id))
    }

    /// Among triangles sight meets an obstacle's true outline, which may change while its cells do not.
    fn redraw_screen(&mut self, id: ObstacleId) -> Result<()> {
        let Some(scenery) = self.terrain().scenery() else { return Ok(()) };
        let number = id.0.wrapping_add(self.obstacles.last_given_screen);
        let placed = self.obstacles.placed.get(&id);
        let screen =
            placed.and_then(|placed| self.screen(&placed.footprints, placed.obstacle.height()));
        if screen.as_ref() == scenery.screens().get(&number) {
            return Ok(());
        }
        self.before_change()?;
        self.is_edited = true;
        self.parts.forget_views();
        let terrain = &mut Arc::make_mut(&mut self.level).terrain;
        let new_corners = screen.as_ref().map(|screen| corners_of(screen, terrain));
        let old = terrain.set_screen(number, screen);
        // It may be in the arc of a drop or a jump, and on no floor.
        if !terrain.links().is_empty() {
            let mut places =
                old.iter().map(|screen| corners_of(screen, terrain)).chain(new_corners);
            places.try_for_each(|corners| self.route_maps.repair(terrain, corners))?;
        }
        self.parts
            .sight
            .get_mut()
            .map_or(Ok(()), |sight| sight.update(terrain, [Cell::default(); 2]))
    }

    fn swap_obstacle(&mut self, id: ObstacleId, new: Option<Placed>) -> Option<Placed> {
        let placed = &mut Arc::make_mut(&mut self.obstacles).placed;
        match new {
            Some(new) => placed.insert(id, new),
            None => placed.remove(&id),
        }
    }

    /// Works out the tiles of rectangles that do not overlap, and has every part follow.
    fn redraw(&mut self, rects: &[Rect], mut change: impl FnMut(Cell, Tile) -> Tile) -> Result<()> {
        let mut changes = Vec::new();
        let mut beneath = Vec::new();
        for &rect in rects {
            let is_near = |placed: &&Placed| {
                placed.footprints.iter().any(|footprint| footprint.bounds.overlaps(rect))
            };
            let near = Vec::from_iter(self.obstacles.placed.values().filter(is_near));
            for cell in rect.cells() {
                let old = self.level.terrain.tile(cell).unwrap_or_default();
                let kept = self.obstacles.beneath.get(&cell).copied();
                let ground = change(cell, kept.unwrap_or(old));
                ground.check()?;
                let top = near
                    .iter()
                    .filter(|placed| placed.footprint_on(cell).is_some())
                    .map(|placed| placed.obstacle.height())
                    .reduce(f32::max);
                let new = top.map_or(ground, |top| {
                    ground.with_walkable(false).with_blocker_height(ground.blocker_height.max(top))
                });
                let grounds = [kept.unwrap_or(old), ground];
                if new != old || grounds[0] != ground {
                    changes.push(Change { cell, old, new, beneath: grounds });
                }
                if top.map(|_| ground) != kept {
                    beneath.push((cell, top.map(|_| ground)));
                }
            }
        }
        self.apply(&changes, rects)?;
        for (cell, tile) in beneath {
            let kept = &mut Arc::make_mut(&mut self.obstacles).beneath;
            match tile {
                Some(tile) => kept.insert(cell, tile),
                None => kept.remove(&cell),
            };
        }
        Ok(())
    }

    /// Makes all the changes, or none.
    fn apply(&mut self, changes: &[Change], rects: &[Rect]) -> Result<()> {
        if changes.is_empty() {
            return Ok(());
        }
        self.before_change()?;
        self.is_edited = true;
        let done = self.set_tiles(changes, rects);
        if done.is_err() {
            self.set_tiles(&Vec::from_iter(changes.iter().map(Change::undone)), rects)?;
            return done;
        }
        let is_more_than_cost = |[old, new]: [Tile; 2]| old.with_cost(new.cost) != new;
        let is_more_than_costs = changes.iter().any(|change| {
            is_more_than_cost([change.old, change.new]) || is_more_than_cost(change.beneath)
        });
        let has_new_floors = changes.iter().any(|Change { old, new, .. }| {
            (old.walkable, old.ground_height) != (new.walkable, new.ground_height)
        });
        if has_new_floors || (is_more_than_costs && self.options.space != Space::Move) {
            self.forget_regions();
        }
        if is_more_than_costs {
            self.parts.forget_views();
            self.parts.shapes.forget();
        }
        self.parts.traffic.forget();
        Ok(())
    }

    fn set_tiles(&mut self, changes: &[Change], rects: &[Rect]) -> Result<()> {
        let level = Arc::make_mut(&mut self.level);
        level.indexes.clear();
        let terrain = &mut level.terrain;
        for change in changes {
            terrain.set_covered_tile(change.cell, change.new, change.beneath)?;
        }
        for corners in rects.iter().map(|rect| [rect.first, rect.last]) {
            if let Some(sight) = self.parts.sight.get_mut() {
                sight.update(terrain, corners)?;
            }
            if let Some(clearance) = self.parts.clearance.get_mut() {
                clearance.update(terrain, self.options.space, corners)?;
            }
            self.route_maps.repair(terrain, corners)?;
        }
        Ok(())
    }
}
