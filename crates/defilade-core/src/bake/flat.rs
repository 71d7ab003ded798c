//! Paint and reach, for a level that is a grid already.

use super::{
    BakeOptions, BakeWarning, Baked, BlockedBy, Place, outcome::Tally, paint::Coat, seeds,
};
use crate::{
    Result,
    error::ensure,
    grid::{BitGrid, Cell, Layer, Runs},
    memory,
    terrain::{Terrain, Tile},
};

impl Baked {
    /// Takes a grid as it is drawn. What is blocked counts as an object.
    pub fn from_terrain(terrain: Terrain, frame: super::Frame) -> Self {
        let walkable = terrain.walkable();
        let mut blocked_by = Layer::filled(terrain.size(), BlockedBy::Object);
        walkable
            .runs()
            .for_each(|run| blocked_by.row_mut(run.row())[run.columns()].fill(BlockedBy::Nothing));
        Self { terrain, blocked_by, frame, warnings: Vec::new() }
    }

    /// Applies the paint, seeders and start points of the options, with no regard to heights. If
    /// they have a seeder or a start point, the terrain's own start points seed too.
    ///
    /// Fails if a seeder is not on a walkable cell, or paint is malformed.
    pub fn refine(mut self, options: &BakeOptions) -> Result<Self> {
        let size = self.terrain.size();
        ensure(self.blocked_by.size() == size, "the reasons are of another grid")?;
        memory::require_for_runs("baking", self.terrain.walkable(), 1, 24)?;
        let coat = Coat::new(&options.paint, &self.frame, size)?;
        coat.blocked.cells().try_for_each(|cell| self.set(cell, BlockedBy::Paint))?;
        coat.walkable.cells().try_for_each(|cell| self.set(cell, BlockedBy::Nothing))?;
        for (height, cells) in &coat.walls {
            for cell in cells.cells() {
                let tile = self.terrain.tile(cell).unwrap_or_default();
                let blocker_height = tile.blocker_height.max(*height);
                self.terrain.set_tile(cell, Tile { blocker_height, ..tile })?;
            }
        }

        let mut seeded = BitGrid::filled(size, false);
        for seed in options.seeds() {
            let cell = seeds::cell_of(seed, &self.frame, size)?;
            if !self.terrain.walkable().get(cell) {
                let fault = seeds::in_words(self.blocked_by[cell]);
                let nearest = self.terrain.walkable().nearest(cell);
                return Err(seeds::misplaced(seed, fault, &self.frame, nearest));
            }
            seeded.set(cell, true);
        }
        self.warnings.clear();
        if options.seeds().next().is_none() {
            self.warnings.push(BakeWarning::NoSeeder);
        } else {
            self.terrain.start_points().iter().for_each(|&cell| seeded.set(cell, true));
            self.block_out_of_reach(&seeded)?;
        }
        self.add_start_points(&options.start_points)?;
        let mut tally = Tally::default();
        for alike in self.blocked_by.values().chunk_by(PartialEq::eq) {
            tally[alike[0] as usize] += alike.len() as u32;
        }
        self.warnings.extend(BakeWarning::if_empty(&tally));
        Ok(self)
    }

    pub(super) fn add_start_points(&mut self, places: &[Place]) -> Result<()> {
        places.iter().try_for_each(|&place| self.terrain.add_start_point(self.frame.cell(place)))
    }

    fn block_out_of_reach(&mut self, seeded: &BitGrid) -> Result<()> {
        let parts = Runs::side_components(self.terrain.walkable());
        let mut is_reached = vec![false; parts.count()];
        parts
            .runs()
            .for_each(|(run, part)| is_reached[part] |= seeded.runs_within(run).next().is_some());
        let unreached = parts.runs().filter(|&(_, part)| !is_reached[part]);
        unreached
            .flat_map(|(run, _)| run.cells())
            .try_for_each(|cell| self.set(cell, BlockedBy::Reach))
    }

    fn set(&mut self, cell: Cell, reason: BlockedBy) -> Result<()> {
        self.blocked_by[cell] = reason;
        let tile = self.terrain.tile(cell).unwrap_or_default();
        self.terrain.set_tile(cell, Tile { walkable: reason == BlockedBy::Nothing, ..tile })
    }
}
