//! A terrain whose parts are repaired after each edit.

use crate::*;

pub(super) struct Repaired {
    pub terrain: Terrain,
    pub clearance: Clearance,
    pub sight: Sight,
    pub maps: Vec<RouteMap>,
}

impl Repaired {
    pub fn new(terrain: Terrain, units: &[RouteOptions]) -> Self {
        Self {
            clearance: terrain.clearance(Space::Move).unwrap(),
            sight: Sight::new(&terrain, &SightOptions::default()).unwrap(),
            maps: units.iter().map(|options| RouteMap::new(&terrain, options).unwrap()).collect(),
            terrain,
        }
    }

    pub fn block(&mut self, corners: [Cell; 2]) {
        self.edit(corners, |_, tile| Tile { cost: tile.cost, ..Tile::BUILDING });
    }

    pub fn free(&mut self, corners: [Cell; 2]) {
        self.edit(corners, |_, tile| Tile { cost: tile.cost, ..Tile::GROUND });
    }

    pub fn edit(&mut self, corners: [Cell; 2], change: impl Fn(Cell, Tile) -> Tile) {
        let terrain = &mut self.terrain;
        for cell in Rect::between(corners[0], corners[1]).cells() {
            terrain.set_tile(cell, change(cell, terrain.tile(cell).unwrap())).unwrap();
        }
        self.clearance.update(terrain, Space::Move, corners).unwrap();
        self.sight.update(terrain, corners).unwrap();
        self.maps.iter_mut().for_each(|map| map.update(terrain, corners).unwrap());
    }
}
