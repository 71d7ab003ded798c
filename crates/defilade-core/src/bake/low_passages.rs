//! The floors that the agent has to crouch on.
//!
//! The bake itself is for the crouching body. One that stands finds these floors blocked, and has walls of its own.

use super::{
    Baked, BlockedBy,
    floors::FloorRow,
    lanes::{self, LANES},
};
use crate::{
    grid::{BitGrid, Cell, Layer},
    terrain::Terrain,
};

/// `None` if there are none.
pub(super) fn cells(rows: &[FloorRow], terrain: &Terrain) -> Option<BitGrid> {
    let mut low = BitGrid::filled(terrain.size(), false);
    for (y, row) in (0..).zip(rows) {
        for (block, places) in row.blocks() {
            for tier in &row.tiers[places] {
                for lane in lanes::each(tier.cramped & tier.open()) {
                    let is_it = |&cell: &Cell| {
                        terrain.walkable().get(cell)
                            && terrain.ground_height(cell) == Some(tier.height[lane])
                    };
                    let in_plan = Cell::new((block * LANES + lane) as i32, y);
                    terrain
                        .storeys()
                        .column(in_plan)
                        .filter(is_it)
                        .for_each(|cell| low.set(cell, true));
                }
            }
        }
    }
    (low.count() > 0).then_some(low)
}

/// The walkable cells and the reasons, as a body that stands finds them.
pub(super) fn blocked(baked: &Baked, low: &BitGrid) -> (BitGrid, Layer<BlockedBy>) {
    let mut blocked_by = baked.blocked_by.clone();
    low.cells().for_each(|cell| blocked_by[cell] = BlockedBy::Object);
    (baked.terrain.walkable().without(low), blocked_by)
}
