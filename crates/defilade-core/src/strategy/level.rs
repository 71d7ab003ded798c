//! What a game tells of its map, and its rules.

use super::{BaseRule, Blocker, Resource, Spot};
use crate::{
    Error, Result,
    error::{check_not_negative, check_range},
    grid::{BitGrid, Cell, Layer},
    memory,
    space::PartitionOptions,
    terrain::{Terrain, metres_to_cells},
};

/// A map at the start of a match. All its layers have one size.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StrategyLevel {
    /// Where units could walk if there were no blockers.
    pub ground: BitGrid,
    /// Where buildings could stand then. With none given, that is all the ground but the ramps.
    pub buildable: Option<BitGrid>,
    /// In metres, of cliffs too.
    pub heights: Layer,
    /// What blocks the sight of ground units that are not above it.
    pub bushes: BitGrid,
    /// Where air units can fly.
    pub sky: BitGrid,
    /// The side of a cell in metres. A build tile is a metre.
    pub cell_size: f32,
    /// Those that bases are built for.
    pub resources: Vec<Resource>,
    /// Where the players' first town halls may stand.
    pub starts: Vec<Spot>,
    /// The map's own, each with the game's number for it. They decide the order of expansions; the players' buildings
    /// should not, and are added afterwards.
    pub blockers: Vec<(u64, Blocker)>,
}

impl StrategyLevel {
    /// Level ground in cells of 1 m, with nothing on it.
    pub fn flat(ground: BitGrid) -> Self {
        let size = ground.size();
        Self {
            ground,
            buildable: None,
            heights: Layer::filled(size, 0.0),
            bushes: BitGrid::filled(size, false),
            sky: BitGrid::filled(size, true),
            cell_size: 1.0,
            resources: Vec::new(),
            starts: Vec::new(),
            blockers: Vec::new(),
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let own = self.ground.size();
        let masks = [&self.bushes, &self.sky].into_iter().chain(&self.buildable).map(BitGrid::size);
        if let Some(other) = masks.chain([self.heights.size()]).find(|&size| size != own) {
            return Err(Error::Sizes { sizes: [other, own] });
        }
        memory::require_for_cells("a strategy map", own, 48)?;
        check_range("the cell size", self.cell_size, 0.0001..=10_000.0, "from 0.0001 to 10000")?;
        if let Some(index) = self.heights.values().iter().position(|height| !height.is_finite()) {
            return Err(Error::Value {
                cell: own.cell(index),
                value: self.heights.values()[index],
                expected: "a finite height",
            });
        }
        self.resources.iter().try_for_each(Resource::check)?;
        let positions =
            self.resources.iter().map(|resource| &resource.position).chain(&self.starts);
        positions.copied().try_for_each(|position| self.cell(position).map(drop))
    }

    pub(super) fn cell(&self, position: Spot) -> Result<Cell> {
        let size = self.ground.size();
        let side = f64::from(self.cell_size);
        let cell = Cell::from(position.map(|at| (at / side).floor() as i32));
        if size.contains(cell) && position.iter().all(|at| at.is_finite()) {
            return Ok(cell);
        }
        let [x, y] = position;
        let [width, height] = [size.width(), size.height()].map(|cells| cells as f64 * side);
        Err(Error::Position(format!(
            "{x},{y} is outside the map, which runs from 0,0 to {width},{height}"
        )))
    }

    pub(super) fn position(&self, cell: Cell) -> Spot {
        [cell.x, cell.y].map(|whole| (f64::from(whole) + 0.5) * f64::from(self.cell_size))
    }

    pub(super) fn flat_terrain(&self, walkable: BitGrid) -> Result<Terrain> {
        let mut terrain = Terrain::from_walkable(walkable);
        terrain.set_cell_size(self.cell_size)?;
        Ok(terrain)
    }

    pub(super) fn in_cells(&self, metres: f32) -> f64 {
        metres_to_cells(metres, self.cell_size)
    }

    /// The same, rounded up.
    pub(super) fn whole_cells(&self, metres: f32) -> i32 {
        self.in_cells(metres).ceil().min(f64::from(u16::MAX)) as i32
    }
}

/// A game's rules. The defaults are StarCraft II's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StrategyOptions {
    /// Default [`PartitionOptions::rts`].
    pub regions: PartitionOptions,
    /// Where town halls go.
    pub bases: BaseRule,
    /// In metres. Ground so much higher cannot be seen from below, and a ramp rises at least so far. Default 1.
    pub cliff_height: f32,
    /// The highest cliff that a unit can jump, in metres. Default 2.5.
    pub jump_height: f32,
    /// The widest, from foot to edge in metres. Default 3.
    pub jump_width: f32,
    /// Whether the sides of a slanting ramp are straight, and so further apart than the corners of its cells. Then units of
    /// up to 1.4 cells' radius pass a ramp of three cells a row. Default true.
    pub has_straight_ramps: bool,
    /// Buildings stand on multiples of so many cells. Default 1.
    pub build_step: u16,
}

impl Default for StrategyOptions {
    fn default() -> Self {
        Self {
            regions: PartitionOptions::rts(),
            bases: BaseRule::default(),
            cliff_height: 1.0,
            jump_height: 2.5,
            jump_width: 3.0,
            has_straight_ramps: true,
            build_step: 1,
        }
    }
}

impl StrategyOptions {
    crate::options::with_methods! {
            with_regions(regions: PartitionOptions),
            with_bases(bases: BaseRule),
            with_cliff_height(cliff_height: f32),
            with_jump_height(jump_height: f32),
            with_jump_width(jump_width: f32),
            with_has_straight_ramps(has_straight_ramps: bool),
    with_build_step(build_step: u16),
        }

    pub(super) fn check(&self) -> Result<()> {
        check_range(
            "the cliff height",
            self.cliff_height,
            0.001..=250_000.0,
            "from 0.001 to 250000",
        )?;
        check_not_negative("the jump height", self.jump_height)?;
        check_range("the jump width", self.jump_width, 0.0..=64.0, "from 0 to 64")?;
        check_range("the build step", self.build_step.into(), 1.0..=64.0, "from 1 to 64 cells")?;
        self.bases.check()
    }
}
