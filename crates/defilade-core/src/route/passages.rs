//! What a path passes that a game has to act on: links, doors, low passages and areas.

use super::{Path, RouteMap};
use crate::{
    grid::Cell,
    terrain::{DoorId, LinkKind, Terrain},
};

/// Something other than plain walking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Passage {
    /// A link, with its kind and its tag.
    #[allow(missing_docs, reason = "they are the fields of `Link`")]
    Link { kind: LinkKind, tag: u32 },
    /// A door, open or not.
    Door(DoorId),
    /// The unit has to crouch.
    Crouch,
    /// The area at this place in [`Terrain::areas`].
    Area(usize),
}

impl Passage {
    /// `link`, `door`, `crouch` or `area`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Link { .. } => "link",
            Self::Door(_) => "door",
            Self::Crouch => "crouch",
            Self::Area(_) => "area",
        }
    }
}

impl RouteMap {
    /// Fills `passages` with those of a path, each with its first and its last cell, in the order that they begin. They
    /// may overlap. The terrain is the one that the map was made from.
    pub fn list_passages(
        &self,
        path: &Path,
        terrain: &Terrain,
        passages: &mut Vec<(Passage, [Cell; 2])>,
    ) {
        passages.clear();
        let has_markup =
            !terrain.areas().is_empty() || !terrain.doors().is_empty() || self.crouches(terrain);
        let points = path.points();
        let mut lister = Lister { map: self, terrain, passages, under_way: [None; 3] };
        let mut first = 0;
        for step in path.links().iter().map(Some).chain([None]) {
            let last = step.map_or(points.len().saturating_sub(1), |step| step.point);
            if has_markup && !points.is_empty() {
                lister.under_way = [None; 3];
                lister.pass(points[first]);
                (first..last)
                    .for_each(|point| self.each_cell_after(path, point, |cell| lister.pass(cell)));
            }
            if let Some(step) = step {
                let link = self.links()[step.link];
                let doors = terrain.doors_across(&link, self.unit.half_width(self.cell_size));
                for door in doors.map(|(id, _)| Passage::Door(id)) {
                    let is_listed =
                        lister.under_way[2].is_some_and(|place| lister.passages[place].0 == door);
                    lister
                        .passages
                        .extend((!is_listed).then_some((door, [points[last], points[last + 1]])));
                }
                lister.passages.push((
                    Passage::Link { kind: link.kind, tag: link.tag },
                    [points[last], points[last + 1]],
                ));
            }
            first = last + 1;
        }
    }

    /// Whether its unit may have to crouch anywhere.
    pub(crate) fn crouches(&self, terrain: &Terrain) -> bool {
        terrain.low_cells().is_some() && self.access.crouch_cost.is_finite()
    }
}

struct Lister<'a> {
    map: &'a RouteMap,
    terrain: &'a Terrain,
    passages: &'a mut Vec<(Passage, [Cell; 2])>,
    /// The places of the area, the crouch and the door that the last cell was in.
    under_way: [Option<usize>; 3],
}

impl Lister<'_> {
    fn pass(&mut self, cell: Cell) {
        let Self { map, terrain, .. } = *self;
        let is_crouched =
            map.crouches(terrain) && terrain.needs_crouch(cell, map.unit.half_width(map.cell_size));
        let here = [
            terrain.area_at(cell).map(Passage::Area),
            is_crouched.then_some(Passage::Crouch),
            terrain.doors_at(cell).next().map(|(id, _)| Passage::Door(id)),
        ];
        for (passage, under_way) in here.into_iter().zip(&mut self.under_way) {
            *under_way = passage.map(|passage| {
                let same = under_way.filter(|&place| self.passages[place].0 == passage);
                let place = same.unwrap_or(self.passages.len());
                self.passages.extend(same.is_none().then_some((passage, [cell; 2])));
                self.passages[place].1[1] = cell;
                place
            });
        }
    }
}
