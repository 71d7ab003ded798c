//! Where one vehicle can stand among objects, and the steps between those places.
//!
//! A land vehicle stands on the terrain or on an object, wherever its slope, its step and its headroom allow. A boat is
//! blocked by whatever lies between its keel and its headroom. Ground that a spawn point stands on counts as reached.

use super::{
    Mover,
    columns::{CELL_METRES, CELLS_A_PIXEL, Columns, Piece, SPLIT, cell_in, pixel_of},
};
use crate::grid::{BitGrid, Cell};
use std::ops::Range;

/// Heights this near count as equal. Modders place objects by eye.
const HAIR: f32 = 0.01;

/// A start with a height belongs to a floor that is at most so many metres from it.
const START_GAP: f32 = 3.0;

/// A rail may begin so many metres over a step's height.
const FENCE_GAP: f32 = 1.0;

/// A floor's number or, after those, that of a free pixel with no object over it.
pub(super) type Place = u32;

/// A surface in a column that is gentle and dry enough, and has headroom.
#[derive(Clone, Copy, Debug)]
pub(super) struct Floor {
    pub column: u32,
    pub height: f32,
    /// Whether it is the terrain or, for a boat, the sea.
    pub is_ground: bool,
}

pub(super) struct Floors<'a> {
    pub columns: &'a Columns,
    /// The free pixels of the terrain alone.
    pub terrain: &'a BitGrid,
    /// Each column's from the top down.
    pub all: Vec<Floor>,
    /// Where each column starts in `all`, and at the end their number.
    starts: Vec<u32>,
    /// The most that the floors of neighbouring cells may differ by.
    climb: f32,
}

/// The vehicle's limits, as they are compared.
struct Limits {
    headroom: f32,
    step: f32,
    flatness: f32,
    wading_floor: f32,
}

impl<'a> Floors<'a> {
    pub(super) fn new(columns: &'a Columns, terrain: &'a BitGrid, mover: &Mover) -> Self {
        let agent = mover.agent;
        let slope = f64::from(agent.slope).to_radians();
        let water = mover.water_level.map_or(f32::NEG_INFINITY, |level| level as f32);
        let limits = Limits {
            headroom: agent.height - HAIR,
            step: agent.step + HAIR,
            flatness: libm::cos(slope) as f32 - 1e-3,
            wading_floor: water - agent.wade - HAIR,
        };
        let rise = CELL_METRES * libm::tan(slope).min(4.0) as f32;
        let mut all = Vec::with_capacity(2 * columns.grounds.len());
        let mut starts = Vec::with_capacity(columns.grounds.len() + 1);
        for (column, &ground) in columns.grounds.iter().enumerate() {
            starts.push(all.len() as u32);
            let pieces = columns.pieces(column);
            let is_free = terrain.get(columns.pixels[column / CELLS_A_PIXEL]);
            let mut add = |height, is_ground| {
                all.push(Floor { column: column as u32, height, is_ground });
            };
            match agent.draft {
                None => limits.find_floors(pieces, is_free.then_some(ground), add),
                Some(draft) => {
                    let is_in_the_way = |piece: &Piece| {
                        piece.high > water - draft && piece.low < water + limits.headroom
                    };
                    if is_free && !pieces.iter().any(is_in_the_way) {
                        add(water, true);
                    }
                }
            }
        }
        starts.push(all.len() as u32);
        Self { columns, terrain, all, starts, climb: limits.step.max(rise + HAIR) }
    }

    pub(super) fn place_count(&self) -> usize {
        self.all.len() + self.terrain.size().cell_count()
    }

    pub(super) fn in_column(&self, column: usize) -> Range<Place> {
        self.starts[column]..self.starts[column + 1]
    }

    /// None for a pixel of open ground.
    pub(super) fn floor(&self, place: Place) -> Option<Floor> {
        self.all.get(place as usize).copied()
    }

    /// The floors that are a step from open ground, or under a start.
    pub(super) fn entrances(&self, mover: &Mover) -> Vec<Place> {
        let mut entrances = Vec::new();
        for &pixel in &self.columns.pixels {
            for side in pixel.sides().into_iter().filter(|&side| self.is_open(side)) {
                self.steps_into(pixel, side, |floor| entrances.push(floor));
            }
        }
        entrances.extend(mover.starts.iter().filter_map(|&start| self.floor_under(start)));
        entrances
    }

    /// Calls `visit` with each place that is one step away, and the step's length in cells.
    #[inline]
    pub(super) fn steps(&self, place: Place, mut visit: impl FnMut(Place, u32)) {
        let Some(floor) = self.floor(place) else {
            let pixel = self.terrain.size().cell(place as usize - self.all.len());
            for side in pixel.sides() {
                if self.is_open(side) {
                    visit(self.place_of(side), SPLIT as u32);
                } else if self.columns.touched.get(side) {
                    self.steps_into(side, pixel, |floor| visit(floor, 1));
                }
            }
            return;
        };
        for side in 0..4 {
            match self.columns.beside(floor.column as usize, side) {
                Ok(column) => {
                    let others = self.in_column(column);
                    let joined = others.filter(|&other| self.join(floor, self.all[other as usize]));
                    joined.for_each(|other| visit(other, 1));
                }
                Err(cell) if self.terrain.get(pixel_of(cell)) && self.meets_ground(floor, cell) => {
                    visit(self.place_of(pixel_of(cell)), 1);
                }
                Err(_) => {}
            }
        }
    }

    /// Whether a kept floor lies beside one that it has no step to. On a map the two would seem joined, so
    /// the higher one is blocked. But where a rail fences that in, it is the one under the rail.
    pub(super) fn is_on_a_ledge(&self, place: Place, kept: &[Option<Place>]) -> bool {
        let floor = self.all[place as usize];
        let gives_way_to = |other: Floor| match other.height < floor.height {
            true => !self.is_fenced(floor, other),
            false => self.is_fenced(other, floor),
        };
        (0..4).any(|side| match self.columns.beside(floor.column as usize, side) {
            Ok(column) => kept[column]
                .map(|other| self.all[other as usize])
                .is_some_and(|other| !self.join(floor, other) && gives_way_to(other)),
            Err(cell) => !self.meets_ground(floor, cell) && self.terrain.get(pixel_of(cell)),
        })
    }

    /// Whether something over the lower of two floors stands in the way of a step off the higher.
    fn is_fenced(&self, higher: Floor, lower: Floor) -> bool {
        let knee = higher.height + self.climb;
        let mut pieces = self.columns.pieces(lower.column as usize).iter();
        pieces.any(|piece| piece.high > knee && piece.low < knee + FENCE_GAP)
    }

    fn is_open(&self, pixel: Cell) -> bool {
        self.terrain.get(pixel) && !self.columns.touched.get(pixel)
    }

    fn place_of(&self, pixel: Cell) -> Place {
        (self.all.len() + self.terrain.size().index(pixel)) as Place
    }

    /// The terrain's own bake has judged the steps on it.
    fn join(&self, near: Floor, far: Floor) -> bool {
        near.is_ground && far.is_ground || (near.height - far.height).abs() <= self.climb
    }

    fn meets_ground(&self, floor: Floor, cell: Cell) -> bool {
        floor.is_ground || (floor.height - self.columns.ground(cell)).abs() <= self.climb
    }

    /// The floors of a touched pixel that are a step from an open one beside it.
    fn steps_into(&self, pixel: Cell, open: Cell, mut visit: impl FnMut(Place)) {
        let Some(slot) = self.columns.slot(pixel) else { return };
        let [first, stride] = match [open.x - pixel.x, open.y - pixel.y] {
            [1, _] => [SPLIT - 1, SPLIT],
            [-1, _] => [0, SPLIT],
            [_, 1] => [SPLIT * (SPLIT - 1), 1],
            _ => [0, 1],
        };
        for place in (0..SPLIT).map(|step| (first + step * stride) as usize) {
            let outside = cell_in(pixel, place).offset(open.x - pixel.x, open.y - pixel.y);
            let column = slot * CELLS_A_PIXEL + place;
            let floors = self.in_column(column);
            floors
                .filter(|&floor| self.meets_ground(self.all[floor as usize], outside))
                .for_each(&mut visit);
        }
    }

    fn floor_under(&self, (position, height): ([f64; 2], Option<f64>)) -> Option<Place> {
        let cell = position.map(|metres| (metres * f64::from(SPLIT)).floor() as i32);
        let is_near = |&floor: &Place| {
            let gap = |height: f64| (height as f32 - self.all[floor as usize].height).abs();
            height.is_none_or(|height| gap(height) <= START_GAP)
        };
        self.in_column(self.columns.column(cell.into())?).rfind(is_near)
    }
}

impl Limits {
    /// Calls `add` with each floor's height, and whether it is the `ground`, which is given if it is free.
    fn find_floors(&self, pieces: &[Piece], ground: Option<f32>, mut add: impl FnMut(f32, bool)) {
        let mut ceiling = f32::INFINITY;
        for (place, piece) in pieces.iter().enumerate() {
            if ceiling - piece.high >= self.headroom && piece.high >= self.wading_floor {
                // The side of a kerb is steep, but only a step above something that is not.
                let sole = piece.high - self.step;
                let mut near = pieces[place..].iter().take_while(|below| below.high >= sole);
                if near.any(|below| below.flatness >= self.flatness)
                    || ground.is_some_and(|ground| ground >= sole)
                {
                    add(piece.high, false);
                }
            }
            ceiling = ceiling.min(piece.low);
        }
        if let Some(ground) = ground.filter(|ground| ceiling - ground >= self.headroom) {
            add(ground, true);
        }
    }
}
