//! The tiles that block, or are bridges, by the enum tags of their tileset.
//!
//! Tags such as `Solid` or `Wall` block. If no IntGrid blocks, so do `Water` and pits. `Bridge` opens what is under
//! it, except on a layer with a name such as `Collisions`.

use super::{document::Tileset, levels::Drawing};
use crate::plan::{Bounds, Effect, Figure, Sheet, names};
use std::collections::BTreeMap;

pub(super) struct Tags {
    /// By the tileset and the tile: its effect, and whether it blocks sight.
    tiles: BTreeMap<[i64; 2], (Effect, bool)>,
    /// The side of each tileset's tiles, which need not be that of a layer's grid.
    sides: BTreeMap<i64, f64>,
}

pub(super) fn names_in(tilesets: &[Tileset]) -> impl Iterator<Item = &str> {
    tilesets.iter().flat_map(|set| &set.enum_tags).map(|tag| &*tag.enum_value_id)
}

impl Tags {
    pub(super) fn new(tilesets: &[Tileset], blocks: impl Fn(&str) -> bool) -> Self {
        let mut tiles = BTreeMap::new();
        for set in tilesets {
            for tag in &set.enum_tags {
                let name = &tag.enum_value_id;
                for tile in tag.tile_ids.iter().map(|&id| [set.uid, id]) {
                    if blocks(name) {
                        let known = tiles.entry(tile).or_insert((Effect::Blocks, false));
                        *known = (Effect::Blocks, known.1 || !names::is_pit(name));
                    } else if names::is_bridge(name) {
                        tiles.entry(tile).or_insert((Effect::Opens, false));
                    }
                }
            }
        }
        let sized = tilesets.iter().filter(|set| set.tile_grid_size > 0);
        Self { tiles, sides: sized.map(|set| (set.uid, set.tile_grid_size.into())).collect() }
    }

    /// `None` if no tile of the layer is tagged.
    pub(super) fn sheet(&self, drawing: &Drawing, room: Bounds) -> Option<Sheet> {
        let step = [drawing.step; 2];
        let size = self.sides.get(&drawing.tileset).map_or(step, |&side| [side; 2]);
        let figures = Vec::from_iter(drawing.tiles.iter().filter_map(|tile| {
            let (effect, blocks_sight) = self.tiles.get(&[drawing.tileset, tile.id?])?.clone();
            let placed = Figure::rectangle(size).moved(drawing.corner).moved(tile.px);
            let cut = placed
                .mapped(|at| [0, 1].map(|axis| at[axis].clamp(room.low[axis], room.high[axis])));
            let counts = !cut.bounds().size().contains(&0.0)
                && (effect == Effect::Blocks || !drawing.is_hidden);
            counts.then_some(Figure { effect, blocks_sight, ..cut })
        }));
        (!figures.is_empty()).then_some(Sheet { step, figures, ..Sheet::default() })
    }
}
