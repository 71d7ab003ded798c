//! Paint and reach, for a level that is a grid already.

use super::{
    BakeOptions, BakeWarning, Baked, BlockedBy, Brush, Place, markup, outcome::Tally, paint::Coat,
    seeds,
};
use crate::{
    Result,
    error::ensure,
    grid::{Cell, Layer},
    memory,
    route::Grounds,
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

    /// Applies the paint, seeders, start points, links, areas and doors of the options, with no regard to slopes or
    /// steps. If they have a seeder or a start point, the terrain's own start points seed too.
    ///
    /// Fails if a seeder is not on a walkable cell, or paint is malformed.
    pub fn refine(mut self, options: &BakeOptions) -> Result<Self> {
        let size = self.terrain.size();
        ensure(self.blocked_by.size() == size, "the reasons are of another grid")?;
        memory::require_for_runs("baking", self.terrain.walkable(), 1, 24)?;
        let storeys = self.terrain.storeys().clone();
        let coat = Coat::new(&options.paint, &self.frame, storeys.plan())?;
        self.paint(&coat)?;

        let floors = options.seeds().map(|seed| self.floor_of(seed)).collect::<Result<Vec<_>>>()?;
        self.warnings.clear();
        markup::add_links_to_grid(&mut self, options)?;
        if floors.is_empty() {
            self.warnings.push(BakeWarning::NoSeeder);
        } else {
            self.block_out_of_reach(&[&floors, self.terrain.start_points()].concat())?;
            self.terrain.set_aside(None)?;
        }
        markup::add_planned(&mut self, options)?;
        floors[options.seeders.len()..]
            .iter()
            .try_for_each(|&cell| self.terrain.add_start_point(cell))?;
        let mut tally = Tally::default();
        for alike in self.blocked_by.values().chunk_by(PartialEq::eq) {
            tally[alike[0] as usize] += alike.len() as u32;
        }
        self.warnings.extend(BakeWarning::if_empty(&tally));
        Ok(self)
    }

    fn paint(&mut self, coat: &Coat) -> Result<()> {
        let storeys = self.terrain.storeys().clone();
        let mut strokes = Vec::new();
        if coat.has_bands() {
            let brush = |cell: Cell| {
                coat.brush_at(
                    storeys.plan_cell(cell),
                    self.terrain.ground_height(cell).unwrap_or(0.0),
                )
            };
            strokes.extend(
                storeys
                    .size()
                    .cells()
                    .map(|cell| (cell, brush(cell)))
                    .filter(|stroke| stroke.1 != Brush::Erase),
            );
        } else {
            let walls = coat.walls.iter().map(|(height, cells)| {
                (if height.is_finite() { Brush::LowWall } else { Brush::Wall }, cells)
            });
            for (brush, cells) in [(Brush::Block, &coat.blocked), (Brush::Walkable, &coat.walkable)]
                .into_iter()
                .chain(walls)
            {
                strokes.extend(
                    cells.cells().flat_map(|cell| storeys.column(cell)).map(|cell| (cell, brush)),
                );
            }
        }
        for (cell, brush) in strokes {
            let is_no_floor =
                matches!(self.blocked_by[cell], BlockedBy::NoFloor | BlockedBy::Storey);
            if storeys.is_reserved(cell) || (storeys.storey(cell) > 0 && is_no_floor) {
                continue;
            }
            self.set(cell, if brush.blocks() { BlockedBy::Paint } else { BlockedBy::Nothing })?;
            if let Some(height) = brush.wall_height() {
                let tile = self.terrain.tile(cell).unwrap_or_default();
                self.terrain
                    .set_tile(cell, tile.with_blocker_height(tile.blocker_height.max(height)))?;
            }
        }
        Ok(())
    }

    /// The walkable floor of a seeder's column that is nearest to its height, or else the highest.
    fn floor_of(&self, seed: (&str, Place)) -> Result<Cell> {
        let terrain = &self.terrain;
        let in_plan = seeds::cell_of(seed, &self.frame, terrain.storeys().plan())?;
        let height = f64::from(self.frame.height(seed.1).unwrap_or(1e9));
        let gap =
            |cell: &Cell| (f64::from(terrain.ground_height(*cell).unwrap_or(0.0)) - height).abs();
        let floors = terrain.storeys().column(in_plan).filter(|&cell| terrain.walkable().get(cell));
        floors.min_by(|a, b| gap(a).total_cmp(&gap(b))).ok_or_else(|| {
            let nearest =
                terrain.walkable().nearest(in_plan).map(|cell| terrain.storeys().plan_cell(cell));
            seeds::misplaced(seed, seeds::in_words(self.blocked_by[in_plan]), &self.frame, nearest)
        })
    }

    fn block_out_of_reach(&mut self, seeded: &[Cell]) -> Result<()> {
        let grounds = Grounds::of_level(&self.terrain);
        let reached = grounds.reached_from_cells(
            seeded.iter().copied().filter(|&cell| self.terrain.walkable().get(cell)),
        );
        let unreached = grounds.parts.runs().filter(|&(_, part)| !reached[part]);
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
