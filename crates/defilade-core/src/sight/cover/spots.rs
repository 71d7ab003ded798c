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
    pub fn cover_spots(&self, options: &CoverOptions) -> Result<Vec<CoverSpot>> {
        let rings = self.cover_layer(&CoverOptions { reach: 0.0, ..options.clone() })?;
        options.check()?;
        let spacing = metres_to_cells(options.spot_spacing, self.cell_size).max(1.0);
        memory::require_for_runs("cover spots", &self.walkable, 0, 100)?;
        let mut spots = Vec::new();
        for first in self.walkable.cells().filter(|&cell| rings[cell].best() > Cover::None) {
            for facing in Direction::ALL.into_iter().step_by(2) {
                let to_right = (facing as usize / 2 + 1) % 4;
                let cover_at =
                    |cell: Cell| self.walkable.get(cell).then(|| rings[cell].towards(facing));
                let cover = rings[first].towards(facing);
                let before = self.storeys.step(first, to_right ^ 2);
                if cover == Cover::None || cover_at(before) == Some(cover) {
                    continue;
                }
                let along = || {
                    std::iter::successors(Some(first), |&cell| {
                        Some(self.storeys.step(cell, to_right))
                    })
                };
                let (dx, dy) = SIDES[to_right];
                let cell = |place: i32| match self.storeys.are_several() {
                    true => along().nth(place as usize).unwrap_or(first),
                    false => first.offset(place * dx, place * dy),
                };
                let last =
                    along().take_while(|&cell| cover_at(cell) == Some(cover)).count() as i32 - 1;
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
        cancel::sort_by_key(&mut spots, |spot| (spot.cell, spot.facing as u8));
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
