//! A level's objects on a vehicle's search map.
//!
//! A search map has one floor in each pixel of a metre, and its brush is wider than the vehicle. Both
//! would close doors and cut bridges. So the ground near objects is judged in cells of a quarter metre,
//! with all its floors, and only then made into pixels:
//!
//! 1. `columns`: the triangles are cut into cells, once for all vehicles.
//! 2. `floors`: where the vehicle can stand, and which of those places it gets to from open ground.
//! 3. `decks`: one floor is kept in each cell. It is the lowest, but on a bridge.
//! 4. The brush grows what is blocked.
//! 5. `passages`: where that closed a way that the vehicle fits through, a line of pixels reopens it.
//! 6. What is shut inside objects is blocked.
//!
//! The work grows with the area under objects, and not with the world's.

mod columns;
mod decks;
mod floors;
mod passages;
mod stamp;
#[cfg(test)]
mod tests;

use super::SearchMap;
use crate::{
    Agent, Heightmap, Object, Result,
    error::ensure,
    grid::{BitGrid, Cell, Runs},
};
use columns::Columns;
use floors::Floors;

/// Ground among objects that has so many square metres under the open sky is a yard, and no room.
const SMALLEST_YARD: usize = 400;

/// The triangles of a level's objects, ready to be put on any vehicle's map.
#[derive(Clone, Debug)]
pub struct Scenery {
    columns: Columns,
}

/// Who a search map is for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Mover {
    /// Its height, step, slope, and wading depth or draft.
    pub agent: Agent,
    /// The height of the sea, if there is one.
    pub water_level: Option<f64>,
    /// The radius in metres by which blocked ground is grown.
    pub brush: f32,
    /// Places that it gets to whatever is round them, as x and z, with a height if that is known.
    pub starts: Vec<([f64; 2], Option<f64>)>,
    /// The corners of rectangles that block it at every height.
    pub footprints: Vec<[[f64; 2]; 4]>,
}

impl Scenery {
    /// The objects are in the game's coordinates, and each face counts from both sides. Fails if there
    /// can be no such world, or too little memory.
    pub fn new(objects: &[Object], ground: Heightmap, world_size: usize) -> Result<Self> {
        SearchMap::check_size(world_size, world_size, 0)?;
        Ok(Self { columns: Columns::new(objects, ground, world_size)? })
    }

    /// The pixels that have some part of an object over them.
    pub fn pixels(&self) -> &BitGrid {
        &self.columns.touched
    }

    /// The terrain's level 0 map with the objects on it, and brushed.
    pub fn on_terrain(&self, terrain: &SearchMap, mover: &Mover) -> Result<SearchMap> {
        let columns = &self.columns;
        let suits = terrain.level() == 0 && terrain.free_cells().size() == columns.touched.size();
        ensure(suits, "the terrain's map is not at level 0 of the objects' world")?;
        let floors = Floors::new(columns, terrain.free_cells(), mover);
        let kept = decks::one_floor_a_cell(&floors, mover);
        let mut ground = FineGround::new(&floors, &kept);
        for footprint in &mover.footprints {
            stamp::pixels_under(footprint, columns.touched.size()).for_each(|at| ground.block(at));
        }
        let brushed = SearchMap::new(ground.whole.clone(), 0)?.brushed(mover.brush)?;
        if columns.pixels.is_empty() {
            return Ok(brushed);
        }
        let mut free = passages::reopened(brushed.free_cells(), &ground, mover)?;
        self.block_sealed_rooms(&mut free, mover);
        SearchMap::new(free, 0)
    }

    /// The inside of a house may be wide enough for a tank where its door is not.
    fn block_sealed_rooms(&self, free: &mut BitGrid, mover: &Mover) {
        let parts = Runs::side_components(free);
        let mut open_area = vec![0; parts.count()];
        for (run, part) in parts.runs() {
            let is_outside = self.columns.boxed.gaps_within(run).next().is_some();
            let under_sky = self.columns.touched.gaps_within(run).map(|gap| gap.len() as usize);
            open_area[part] += if is_outside { SMALLEST_YARD } else { under_sky.sum() };
        }
        let starts = mover.starts.iter().map(|(at, _)| at.map(|metres| metres.floor() as i32));
        for part in starts.filter_map(|spot| parts.part_at(spot.into())) {
            open_area[part] += SMALLEST_YARD;
        }
        let sealed = parts.runs().filter(|&(_, part)| open_area[part] < SMALLEST_YARD);
        sealed.flat_map(|(run, _)| run.cells()).for_each(|pixel| free.set(pixel, false));
    }
}

/// The free cells, before the brush.
struct FineGround<'a> {
    columns: &'a Columns,
    /// The pixels of which every cell is free.
    whole: BitGrid,
    /// The free cells of each pixel that is under an object.
    masks: Vec<u16>,
}

impl<'a> FineGround<'a> {
    fn new(floors: &Floors<'a>, kept: &[Option<u32>]) -> Self {
        let columns = floors.columns;
        let mut whole = floors.terrain.clone();
        let mut masks = Vec::with_capacity(columns.pixels.len());
        for (&pixel, cells) in columns.pixels.iter().zip(kept.chunks(columns::CELLS_A_PIXEL)) {
            let is_free = |floor: u32| !floors.is_on_a_ledge(floor, kept);
            let bits = cells.iter().map(|floor| u16::from(floor.is_some_and(is_free)));
            let mask = bits.rfold(0, |mask, bit| mask << 1 | bit);
            whole.set(pixel, mask == u16::MAX);
            masks.push(mask);
        }
        Self { columns, whole, masks }
    }

    fn block(&mut self, pixel: Cell) {
        self.whole.set(pixel, false);
        if let Some(slot) = self.columns.slot(pixel) {
            self.masks[slot] = 0;
        }
    }

    fn mask(&self, pixel: Cell) -> u16 {
        match self.whole.get(pixel) {
            true => u16::MAX,
            false => self.columns.slot(pixel).map_or(0, |slot| self.masks[slot]),
        }
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.mask(columns::pixel_of(cell)) >> columns::place_in_pixel(cell) & 1 == 1
    }
}
