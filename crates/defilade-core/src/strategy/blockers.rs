//! Rocks, minerals and buildings: what they cover, and which openings they close.

use super::{Opening, StrategyLevel, StrategyMap, surroundings::Surroundings};
use crate::{
    Result, cancel,
    grid::{BitGrid, Cell, Layer, Rect, Runs},
    terrain::{Terrain, Tile},
};
use std::{collections::BTreeMap, f32::consts::FRAC_1_SQRT_2};

/// A blocker closes an opening from up to so many metres' walk away.
const REACH: f32 = 8.0;
/// A ramp's corner that is so many cells from a blocker stays, or it would widen a door of one cell.
const BESIDE_DOOR: i32 = 2;

/// Something that stands on the ground until it is destroyed. Cells outside the level do not count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blocker {
    /// The cells that can be neither walked nor built on.
    pub solid: Vec<Cell>,
    /// Those that can still be walked on, as on a lowered depot.
    pub unbuildable: Vec<Cell>,
}

impl Blocker {
    /// One that nothing can walk on.
    pub fn solid(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { solid: cells.into_iter().collect(), unbuildable: Vec::new() }
    }

    crate::options::with_methods! {
        with_unbuildable(unbuildable: Vec<Cell>),
    }
}

/// What stands in a choke or on a ramp.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blockage {
    /// Whether not even the smallest unit gets through.
    pub is_closed: bool,
    /// The numbers of the blockers that close it, or else of those that stand in it, in order.
    pub blockers: Vec<u64>,
}

#[derive(Debug)]
pub(super) struct Blockers {
    /// Each with whether it is the map's own.
    all: BTreeMap<u64, (Blocker, bool)>,
    /// How many solid cells lie on each cell.
    counts: Layer<u32>,
    /// The ground less those, and flat.
    pub terrain: Terrain,
    /// The corners of cliffs that only the grid has, and the same terrain without them.
    corners: BitGrid,
    pub smoothed: Terrain,
}

impl Blockers {
    pub fn new(level: &mut StrategyLevel, corners: BitGrid) -> Result<Self> {
        let mut blockers = Self {
            all: BTreeMap::new(),
            counts: Layer::filled(corners.size(), 0),
            terrain: level.flat_terrain(level.ground.clone())?,
            smoothed: level
                .flat_terrain(level.ground.zip(&corners, |ground, corners| ground | corners))?,
            corners,
        };
        for (id, blocker) in std::mem::take(&mut level.blockers) {
            blockers.replace(id, Some((blocker, true)), &level.ground)?;
        }
        Ok(blockers)
    }

    /// Returns the bounds of the solid cells that went and of those that came.
    fn replace(
        &mut self,
        id: u64,
        new: Option<(Blocker, bool)>,
        ground: &BitGrid,
    ) -> Result<[Option<Rect>; 2]> {
        let old = self.all.remove(&id);
        let went = old.map_or(Ok(None), |(old, _)| self.count(&old.solid, -1, ground))?;
        let came = new.as_ref().map_or(Ok(None), |(new, _)| self.count(&new.solid, 1, ground))?;
        self.all.extend(new.map(|new| (id, new)));
        Ok([went, came])
    }

    fn count(&mut self, cells: &[Cell], change: i32, ground: &BitGrid) -> Result<Option<Rect>> {
        let inside = cells.iter().copied().filter(|&cell| ground.size().contains(cell));
        for cell in inside.clone() {
            self.counts[cell] = self.counts[cell].saturating_add_signed(change);
            let tile = if ground.get(cell) && self.counts[cell] == 0 {
                Tile::GROUND
            } else {
                Tile::BUILDING
            };
            self.terrain.set_tile(cell, tile)?;
            self.smoothed.set_tile(cell, tile)?;
        }
        let near = |cell: Cell| Rect::between(cell, cell).grown(BESIDE_DOOR, ground.size());
        let changed = inside.map(near).reduce(Rect::union);
        for corner in changed
            .into_iter()
            .flat_map(Rect::cells)
            .filter(|&cell| self.corners.get(cell) && !ground.get(cell))
        {
            let is_clear = near(corner).cells().all(|cell| self.counts[cell] == 0);
            self.smoothed.set_tile(corner, if is_clear { Tile::GROUND } else { Tile::BUILDING })?;
        }
        Ok(changed)
    }

    /// A unit that passes between the corners of a slanting ramp's cells has no need to cut them.
    pub fn terrain_for(&self, radius: f32) -> &Terrain {
        if radius > FRAC_1_SQRT_2 * self.terrain.cell_size() {
            &self.smoothed
        } else {
            &self.terrain
        }
    }

    /// The solid cells of those that the players have built.
    pub fn built_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.all
            .values()
            .filter(|(_, is_own)| !is_own)
            .flat_map(|(blocker, _)| blocker.solid.iter().copied())
    }
}

impl StrategyMap {
    /// Adds a blocker under the game's number for it, or replaces the one that has it.
    pub fn set_blocker(&mut self, id: u64, blocker: Blocker) -> Result<()> {
        let is_own = self.blockers.all.get(&id).is_some_and(|&(_, is_own)| is_own);
        self.replace_blocker(id, Some((blocker, is_own)))
    }

    /// Takes one away. Returns whether it was there.
    pub fn remove_blocker(&mut self, id: u64) -> Result<bool> {
        let was_there = self.blockers.all.contains_key(&id);
        self.replace_blocker(id, None).map(|()| was_there)
    }

    fn replace_blocker(&mut self, id: u64, new: Option<(Blocker, bool)>) -> Result<()> {
        let _whole = cancel::hold();
        let changed = self.blockers.replace(id, new, &self.level.ground)?;
        changed.into_iter().flatten().try_for_each(|rect| self.travel.follow(&self.blockers, rect))
    }

    /// Corrects the ground, for a game that shows what was under a blocker only when that has gone. Paths and walls follow;
    /// regions, ramps and bases stay. Fails, and changes nothing, if a cell is outside the level.
    pub fn set_ground(&mut self, cells: &[Cell], is_ground: bool) -> Result<()> {
        let _whole = cancel::hold();
        cells.iter().try_for_each(|&cell| self.level.ground.size().require(cell))?;
        cells.iter().for_each(|&cell| self.level.ground.set(cell, is_ground));
        if self.blockers.count(cells, 0, &self.level.ground)?.is_some() {
            self.travel.forget_ground();
        }
        Ok(())
    }

    /// Where units can walk now.
    pub fn walkable(&self) -> &BitGrid {
        self.blockers.terrain.walkable()
    }

    /// Where buildings can stand now.
    pub fn buildable(&self) -> BitGrid {
        let mut cells =
            self.bare_buildable().zip(self.walkable(), |buildable, walkable| buildable & walkable);
        let taken = self.blockers.all.values().flat_map(|(blocker, _)| &blocker.unbuildable);
        taken
            .filter(|&&cell| self.level.ground.size().contains(cell))
            .for_each(|&cell| cells.set(cell, false));
        cells
    }

    /// What stands in an opening now. Fails if the map has no such opening.
    pub fn blockage(&self, opening: Opening) -> Result<Blockage> {
        let around = Surroundings::new(self, opening, self.level.whole_cells(REACH), 0)?;
        let open = around
            .window
            .crop(self.walkable())
            .zip(&around.cells, |walkable, near| walkable & near);
        let covered = around.cells.without(&open);
        let heaps = Runs::corner_components(&covered);
        let is_closed = heaps.count() > 0 && !around.rims.are_joined_by(&open);

        let mut counts = vec![false; heaps.count()];
        if is_closed {
            for (heap, counts) in counts.iter_mut().enumerate() {
                let mut cleared = open.clone();
                heaps
                    .runs()
                    .filter(|&(_, part)| part == heap)
                    .for_each(|(run, _)| cleared.insert_span(run.row(), run.columns()));
                *counts = around.rims.are_joined_by(&cleared);
            }
            // One wall stands behind another.
            if !counts.contains(&true) {
                counts.fill(true);
            }
        } else {
            around
                .gate
                .iter()
                .filter_map(|&cell| heaps.part_at(cell))
                .for_each(|heap| counts[heap] = true);
        }
        let is_in_heap = |&cell: &Cell| {
            self.level.ground.get(cell)
                && heaps.part_at(around.window.local(cell)).is_some_and(|heap| counts[heap])
        };
        let listed = self
            .blockers
            .all
            .iter()
            .filter(|(_, (blocker, _))| blocker.solid.iter().any(is_in_heap));
        Ok(Blockage { is_closed, blockers: listed.map(|(&id, _)| id).collect() })
    }
}
