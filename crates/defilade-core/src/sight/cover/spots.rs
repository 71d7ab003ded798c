//! Places to take cover along walls, and where a unit can lean out from them.

use super::{Cover, CoverOptions, Direction};
use crate::{
    Result, cancel,
    grid::{Cell, SIDES},
    memory,
    sight::Sight,
    terrain::metres_to_cells,
};

/// A walkable cell with cover straight ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CoverSpot {
    /// Where the unit stands.
    pub cell: Cell,
    /// The way to the wall, and so to the threats that it hides from: east, south, west or north.
    pub facing: Direction,
    /// Low or full. From low cover a unit can also look over the top.
    pub cover: Cover,
    /// Whether a unit that faces the wall can lean out to its left: the cell there is walkable and
    /// has less cover.
    pub lean_left: bool,
    /// The same to its right.
    pub lean_right: bool,
}

impl Sight {
    /// The cover spots of the level, in cell order. Each straight stretch of like cover has one at
    /// every end that a unit can lean out from, and others spread evenly along it.
    /// Fails if an option is out of range.
    ///
    /// On meshes and heightmaps, spots are in the play area and leave out pockets. A pocket is room for the unit that
    /// is cut off from over ten times as much on the same floor.
    pub fn cover_spots(&self, options: &CoverOptions) -> Result<Vec<CoverSpot>> {
        options.check()?;
        memory::require_for_runs("cover spots", &self.walkable, 0, 100)?;
        let mut spots = match self.solids.as_ref().zip(self.standing_room(options.unit_radius)?) {
            Some((solids, room)) => {
                self.spots_among(solids, &room, options.unit_radius, options.spot_spacing)
            }
            None => self.spots_along_cells(options)?,
        };
        cancel::sort_by_key(&mut spots, |spot| (spot.cell, spot.facing as u8));
        Ok(spots)
    }

    fn spots_along_cells(&self, options: &CoverOptions) -> Result<Vec<CoverSpot>> {
        let rings = self.cover_layer(&CoverOptions { reach: 0.0, ..options.clone() })?;
        let spacing = metres_to_cells(options.spot_spacing, self.cell_size).max(1.0);
        let mut spots = Vec::new();
        for first in self.walkable.cells().filter(|&cell| rings[cell].best() > Cover::None) {
            for facing in Direction::ALL.into_iter().step_by(2) {
                let (dx, dy) = SIDES[(facing as usize / 2 + 1) % 4];
                let cover_at =
                    |cell: Cell| self.walkable.get(cell).then(|| rings[cell].towards(facing));
                let cover = rings[first].towards(facing);
                let before = first.offset(-dx, -dy);
                if cover == Cover::None || cover_at(before) == Some(cover) {
                    continue;
                }
                let cell = |place: i32| first.offset(place * dx, place * dy);
                let last =
                    (1..).take_while(|&place| cover_at(cell(place)) == Some(cover)).count() as i32;
                let leans = [before, cell(last + 1)]
                    .map(|beyond| cover_at(beyond).is_some_and(|there| there < cover));
                spots.extend(places(last, leans, spacing).map(|place| CoverSpot {
                    cell: cell(place),
                    facing,
                    cover,
                    lean_left: leans[0] && place == 0,
                    lean_right: leans[1] && place == last,
                }));
            }
        }
        Ok(spots)
    }
}

/// Places from 0 to `last`, evenly spread and `spacing` or more apart, but at each end that leans.
fn places(last: i32, leans: [bool; 2], spacing: f64) -> impl Iterator<Item = i32> {
    let least_gaps = i32::from(leans == [true; 2] && last > 0);
    let gaps = ((f64::from(last) / spacing) as i32).max(least_gaps);
    let only = match leans {
        [true, _] => 0,
        [_, true] => last,
        _ => last / 2,
    };
    (0..=gaps).map(move |gap| if gaps == 0 { only } else { (2 * gap * last + gaps) / (2 * gaps) })
}
