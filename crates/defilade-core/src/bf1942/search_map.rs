//! Where one kind of vehicle may go, at one level of detail.

use super::TILE_METRES;
use crate::{
    Error, Result, Unit,
    error::check_range,
    grid::{BitGrid, Cell, Rect, Size},
    route::halve,
};
use fearless_simd::dispatch;
use std::sync::Arc;

/// A square of free and blocked pixels, each 2ⁿ metres wide at level n.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchMap {
    /// Shared, since copying a map costs as much as making its whole set.
    free: Arc<BitGrid>,
    level: u32,
}

impl SearchMap {
    /// The widest world, in metres.
    pub const MAX_WORLD_SIZE: usize = 8192;

    /// The fewest pixels a side: the file holds whole tiles of so many.
    pub const MIN_SIDE: usize = 64;

    /// Fails as [`SearchMap::check_size`] does.
    pub fn new(free: BitGrid, level: u32) -> Result<Self> {
        Self::check_size(free.size().width(), free.size().height(), level)?;
        Ok(Self { free: free.into(), level })
    }

    /// Fails unless the size is a square, with a side that is a power of two within the limits.
    pub fn check_size(width: usize, height: usize, level: u32) -> Result<()> {
        let most = Self::MAX_WORLD_SIZE.checked_shr(level).unwrap_or(0);
        let fault = if width != height {
            "it is not square; make it as many pixels each way as the world has metres".to_owned()
        } else if !width.is_power_of_two() {
            "its side is not a power of two; resize it to the world's, such as 1024 or 2048".into()
        } else if width < Self::MIN_SIDE {
            format!("it is less than one tile of {} pixels; use a lower level", Self::MIN_SIDE)
        } else if width > most {
            format!("at level {level} its world is over the limit of {} m", Self::MAX_WORLD_SIZE)
        } else {
            return Ok(());
        };
        Err(Error::Bf1942(format!("{width} x {height} pixels cannot be a search map: {fault}")))
    }

    /// The free pixels, with z = 0 in the first row.
    pub fn free_cells(&self) -> &BitGrid {
        &self.free
    }

    /// Its level.
    pub fn level(&self) -> u32 {
        self.level
    }

    /// The world's side in metres.
    pub fn world_size(&self) -> usize {
        self.free.size().width() << self.level
    }

    /// The highest level at which a world still has a whole tile of pixels.
    pub fn top_level(world_size: usize) -> u32 {
        (world_size / Self::MIN_SIDE).max(1).ilog2()
    }

    /// The pixel at a position in metres, if that is in the world.
    pub fn pixel(&self, position: [f64; 2]) -> Option<Cell> {
        let is_inside = position.iter().all(|at| (0.0..self.world_size() as f64).contains(at));
        is_inside.then(|| self.pixel_of(position.map(|at| at as i32)))
    }

    /// Whether a position in metres is in the world and free.
    pub fn is_free(&self, position: [f64; 2]) -> bool {
        self.pixel(position).is_some_and(|pixel| self.free.get(pixel))
    }

    /// The same world at another level. A coarser pixel is blocked if any part of it is. Fails above
    /// [`SearchMap::top_level`].
    pub fn at_level(&self, level: u32) -> Result<Self> {
        if level == self.level {
            return Ok(self.clone());
        }
        let side = self.world_size().checked_shr(level).unwrap_or(0);
        Self::check_size(side, side, level)?;
        let mut free = BitGrid::filled(Size::new(side, side)?, false);
        match self.level.checked_sub(level) {
            Some(shift) => {
                for run in self.free.runs() {
                    let columns = run.columns().start << shift..run.columns().end << shift;
                    let rows = run.row() << shift..(run.row() + 1) << shift;
                    rows.for_each(|y| free.insert_span(y, columns.clone()));
                }
            }
            None if level > self.level + 1 => {
                return self.at_level(self.level + 1)?.at_level(level);
            }
            None => {
                let whole = Rect::whole(free.size());
                dispatch!(crate::simd::best(), _ => halve(&self.free, &mut free, whole));
            }
        }
        Ok(Self { free: free.into(), level })
    }

    /// With the blocked ground grown by a radius in metres. The world's edge blocks nothing, as in
    /// the game's own maps. Fails unless the radius is 0 to 1,000.
    pub fn brushed(&self, radius: f32) -> Result<Self> {
        check_range("the brush", radius, 0.0..=1000.0, "from 0 to 1000 metres")?;
        let unit = Unit::disc(radius)?;
        let cell_size = (1 << self.level) as f32;
        let margin = (unit.reach(cell_size) as usize).next_multiple_of(64);
        let side = self.free.size().width();
        let mut padded = BitGrid::filled(Size::new(side + 2 * margin, side + 2 * margin)?, true);
        for y in 0..side {
            padded.row_mut(margin + y)[margin / 64..][..side / 64]
                .copy_from_slice(self.free.row(y));
        }
        let [first, last] = [margin, margin + side - 1].map(|at| Cell::new(at as i32, at as i32));
        let free = unit.fitting_cells(padded, cell_size).cropped(Rect::between(first, last));
        Ok(Self { free: free.into(), level: self.level })
    }

    pub(super) fn pixel_of(&self, spot: [i32; 2]) -> Cell {
        spot.map(|at| at >> self.level).into()
    }

    /// A pixel's centre, rounded down.
    pub(super) fn spot_of(&self, pixel: Cell) -> [i32; 2] {
        [pixel.x, pixel.y].map(|at| (2 * at + 1) << self.level >> 1)
    }

    /// The pixels in the side of a 64 m tile.
    pub(super) fn tile_side(&self) -> i32 {
        TILE_METRES >> self.level
    }

    /// The pixels of two tiles and of those that touch them, and the first of these.
    pub(super) fn window(&self, tiles: [Cell; 2]) -> (BitGrid, Cell) {
        let Rect { first, last } = Rect::between(tiles[0], tiles[1]);
        let side = self.tile_side();
        let pixels = Rect::between(
            Cell::new(first.x * side, first.y * side),
            Cell::new((last.x + 1) * side - 1, (last.y + 1) * side - 1),
        );
        let pixels = pixels.grown(1, self.free.size());
        (self.free.cropped(pixels), pixels.first)
    }

    /// A 64 m tile, a word to a row.
    #[inline(always)]
    pub(super) fn tile_rows(&self, tile: Cell) -> [u64; 64] {
        let side = self.tile_side() as usize;
        let x = tile.x as usize * side;
        let y = tile.y as usize * side;
        let mut rows = [0; 64];
        for (dy, row) in rows[..side].iter_mut().enumerate() {
            *row = self.free.row(y + dy)[x / 64] >> (x % 64) & u64::MAX >> (64 - side);
        }
        rows
    }
}
