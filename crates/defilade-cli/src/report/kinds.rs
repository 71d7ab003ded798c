//! The kinds of cell that the pages tell apart: those of the pictures, and some that a bake or paint makes.

use crate::picture::{Colour, palette};
use defilade::{BlockedBy, Cell, Terrain, World};

pub const PAINTED_COLOUR: Colour = palette::REASONS[BlockedBy::Paint as usize];
pub const UNREACHED_COLOUR: Colour = [86, 180, 233];

const ASIDE: u8 = palette::KINDS.len() as u8;
const PAINTED: u8 = ASIDE + 1;
const UNREACHED: u8 = PAINTED + 1;
pub const COUNT: u8 = UNREACHED + 1;

/// A cell's place in [`entries`].
#[inline]
pub fn of(world: &World, cell: Cell) -> u8 {
    let terrain = world.terrain();
    let is_3d = terrain.scenery().is_some();
    let baked_reason = world.level().blocked_by.as_ref().map(|reasons| reasons[cell]);
    match (palette::kind(terrain, cell), baked_reason) {
        _ if terrain.is_aside(cell) => ASIDE,
        (_, Some(BlockedBy::NoFloor)) if is_3d && world.storeys().storey(cell) == 0 => {
            palette::NO_FLOOR
        }
        (palette::RAVINE, Some(BlockedBy::Paint)) => PAINTED,
        // On a flat level the report's sight goes by the kind, so what blocks it keeps its own.
        (kind, Some(BlockedBy::Reach)) if is_3d || kind == palette::RAVINE => UNREACHED,
        (kind, _) => kind,
    }
}

/// Each one's name and colour.
pub fn entries(terrain: &Terrain) -> Vec<(&'static str, Colour)> {
    let mut entries = palette::KINDS.to_vec();
    if terrain.scenery().is_some() {
        entries[usize::from(palette::RAVINE)].0 = "ledge, slope or water";
    }
    entries.extend([
        ("outside the play area", [190, 180, 158]),
        ("painted", PAINTED_COLOUR),
        ("out of reach", UNREACHED_COLOUR),
    ]);
    entries
}

pub fn name(world: &World, cell: Cell) -> &'static str {
    entries(world.terrain())[usize::from(of(world, cell))].0
}
