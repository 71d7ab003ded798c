//! Places to take cover along walls, and where a unit can lean out from them.

use super::{Cover, CoverOptions, CoverRing, Direction};
use crate::{
    Result, cancel,
    grid::{BitGrid, Cell, Layer, Rect, SIDES},
    memory,
    sight::Sight,
    terrain::{metres_to_cells, rim_of_row},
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
        options.check()?;
        let room = self.standing_room(options.unit_radius)?;
        let rings = match &room {
            Some(room) => self.rings_at_edge(room, options.unit_radius)?,
            None => self.cover_layer(&CoverOptions { reach: 0.0, ..options.clone() })?,
        };
        let room = room.as_ref().unwrap_or(&self.walkable);
        let spacing = metres_to_cells(options.spot_spacing, self.cell_size).max(1.0);
        memory::require_for_runs("cover spots", &self.walkable, 0, 100)?;
        let mut spots = Vec::new();
        for first in room.cells().filter(|&cell| rings[cell].best() > Cover::None) {
            for facing in Direction::ALL.into_iter().step_by(2) {
                let to_right = (facing as usize / 2 + 1) % 4;
                let cover_at = |cell: Cell| room.get(cell).then(|| rings[cell].towards(facing));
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

    /// The cover straight ahead of each cell from which a unit can go no nearer.
    fn rings_at_edge(&self, room: &BitGrid, radius: f32) -> Result<Layer<CoverRing>> {
        memory::require_for_cells("cover", self.size(), 2)?;
        let reach = self.reach_in_cells(radius) + 1;
        let mut rings = Layer::filled(self.size(), CoverRing::default());
        let whole = Rect::whole(self.size());
        for cell in cancel::checked(whole.rows().flat_map(|y| rim_of_row(room, y, whole))) {
            for side in (0..4).filter(|&side| !room.get(self.storeys.step(cell, side))) {
                let cover = self.cover_towards(cell, Direction::ALL[2 * side], reach);
                rings[cell].0 |= (cover as u16) << (4 * side);
            }
        }
        Ok(rings)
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
