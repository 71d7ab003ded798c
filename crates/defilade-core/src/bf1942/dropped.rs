//! The areas that a tile has no room for, and the routes that are lost with them.

use super::{AreaId, MAX_AREAS, PathSet, SearchMap, SmallOnes, areas::Areas};
use crate::{
    Result,
    grid::{Cell, UnionFind},
};
use std::collections::BTreeMap;

/// The areas beyond the fourth of their tile. Bots cannot start or end a route in one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dropped {
    /// How many there are.
    pub count: usize,
    /// A spot on each stretch of them that joins ground which no chain of links does.
    pub cuts: Vec<[i32; 2]>,
}

impl SearchMap {
    /// What a set with its areas found on this map has no room for. Fails above level 3.
    pub fn dropped_areas(&self) -> Result<Dropped> {
        Ok(PathSet::generate(self, self.level()..=self.level(), self.level())?.1)
    }
}

impl Dropped {
    pub(super) fn new(base: &SearchMap, areas: &Areas, small_ones: &SmallOnes) -> Self {
        let counts = || areas.tiles.cells().map(|tile| areas.tile(tile).count());
        let count = counts().map(|count| count.saturating_sub(MAX_AREAS)).sum();
        if count == 0 {
            return Self::default();
        }
        let mut total = 0;
        let firsts = Vec::from_iter(counts().map(|count| {
            total += count;
            (total - count) as u32
        }));
        let index = |tile: Cell, number: u32| firsts[areas.tiles.index(tile)] + number;

        // Kept areas join by their links, and dropped ones join each other where they face.
        let mut sets = UnionFind::new(total);
        let mut contacts = Vec::new();
        for ends in small_ones.links() {
            let [near, far] = ends.map(|AreaId { tile, number }| index(tile, number.into()));
            sets.join(near, far);
        }
        for ([tile, next], axis) in areas.borders() {
            for [near, far] in areas.tile(tile).facing(areas.tile(next), axis) {
                match [near, far].map(|number| number as usize >= MAX_AREAS) {
                    [true, true] => _ = sets.join(index(tile, near), index(next, far)),
                    [true, false] => contacts.push(((tile, near), index(next, far))),
                    [false, true] => contacts.push(((next, far), index(tile, near))),
                    [false, false] => {}
                }
            }
        }
        let mut first_met = BTreeMap::new();
        let mut cuts = BTreeMap::new();
        for ((tile, number), kept) in contacts {
            let stretch = sets.root(index(tile, number));
            let ground = sets.root(kept);
            if *first_met.entry(stretch).or_insert(ground) != ground {
                cuts.entry(stretch).or_insert_with(|| spot_in(base, areas, tile, number));
            }
        }
        Self { count, cuts: cuts.into_values().collect() }
    }
}

/// The first pixel of an area.
pub(super) fn spot_in(base: &SearchMap, areas: &Areas, tile: Cell, number: u32) -> [i32; 2] {
    let corner = [tile.x, tile.y].map(|at| at * base.tile_side());
    let mut first = None;
    areas.tile(tile).each_run(|area, y, x, _| {
        if area == number as usize {
            first.get_or_insert(Cell::from(corner).offset(x, y));
        }
    });
    base.spot_of(first.expect("an area has a pixel"))
}
