//! Sight as strategy games have it, and the high spots from which air units watch unseen.

use super::{Spot, StrategyMap, travel::get_or_build};
use crate::{
    Result, cancel,
    error::check_range,
    grid::{BitGrid, Cell, Rect, Runs},
    sight::{CornerRule, HeightRule, Sight, SightOptions},
    terrain::{Clearance, Terrain, Tile},
};

/// In square metres. Less is too small to hide over.
const LEAST_SPOT_AREA: f32 = 2.0;

impl StrategyMap {
    /// The sight of ground units. Higher ground and bushes block it; blockers and chasms do not.
    pub fn sight(&self) -> Result<&Sight> {
        get_or_build(&self.sight, || {
            let mut terrain = Terrain::from_heights(self.level.heights.clone())?;
            terrain.set_cell_size(self.level.cell_size)?;
            for cell in self.level.bushes.cells() {
                terrain.set_tile(cell, Tile::BUSH.with_ground_height(self.level.heights[cell]))?;
            }
            let rule = HeightRule::Cliffs { height: self.options.cliff_height };
            Sight::new(
                &terrain,
                &SightOptions::default().with_heights(rule).with_corners(CornerRule::Loose),
            )
        })
    }

    /// One position in each patch of sky that has ground within `range` metres, all of it a cliff lower. That is the position
    /// furthest from the patch's edge. Fails unless the range is 0 to 1000.
    pub fn high_spots(&self, range: f32) -> Result<Vec<Spot>> {
        check_range("the sight range", range, 0.0..=1000.0, "from 0 to 1000")?;
        let level = &self.level;
        let squared_range = level.in_cells(range) * level.in_cells(range);
        let size = level.ground.size();
        let mut hidden = BitGrid::filled(size, false);
        for cell in cancel::checked(level.sky.without(&level.ground).cells()) {
            let near = Rect::between(cell, cell).grown(level.whole_cells(range), size);
            let rows = near
                .rows()
                .flat_map(|y| level.ground.runs_within(crate::grid::Run::new(y, near.columns())));
            let mut watchers = rows
                .flat_map(|run| run.cells())
                .filter(|other| other.distance_squared(cell) as f64 <= squared_range)
                .peekable();
            let is_below = |other: Cell| {
                level.heights[cell] - level.heights[other] >= self.options.cliff_height
            };
            hidden.set(cell, watchers.peek().is_some() && watchers.all(is_below));
        }

        let depth = Clearance::new(hidden.clone(), level.cell_size);
        let patches = Runs::corner_components(&hidden);
        let mut cells = vec![Vec::new(); patches.count()];
        patches.runs().for_each(|(run, patch)| cells[patch].extend(run.cells()));
        let large = cells.into_iter().filter(|cells| {
            cells.len() as f32 * level.cell_size * level.cell_size >= LEAST_SPOT_AREA
        });
        let best = |cells: Vec<Cell>| cells.into_iter().max_by_key(|&cell| depth.squared_at(cell));
        Ok(large.filter_map(best).map(|cell| self.position(cell)).collect())
    }
}
