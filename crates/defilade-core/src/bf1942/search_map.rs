//! Where one kind of vehicle may go, at one level of detail.

use super::TILE_METRES;
use crate::{
    Error, Result, Unit,
    error::check_range,
    grid::{BitGrid, Cell, Components, Rect, Runs, Size, find_bit},
    route::halve,
};
use fearless_simd::dispatch;
use std::{ops::Range, sync::Arc};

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

    /// With all ground blocked that is not joined to one of these positions.
    pub fn reached_from(&self, positions: &[[f64; 2]]) -> Self {
        let ground = Runs::side_components(&self.free);
        let mut is_reached = vec![false; ground.count()];
        for part in positions.iter().filter_map(|&at| ground.part_at(self.pixel(at)?)) {
            is_reached[part] = true;
        }
        let mut free = BitGrid::filled(self.free.size(), false);
        for (run, _) in ground.runs().filter(|&(_, part)| is_reached[part]) {
            free.insert_span(run.row(), run.columns());
        }
        Self { free: free.into(), level: self.level }
    }

    /// A position on the largest stretch of free ground, if any is free.
    pub fn on_largest_ground(&self) -> Option<[f64; 2]> {
        let ground = Runs::side_components(&self.free);
        let sizes = sizes_of(&ground);
        let largest = (0..sizes.len()).max_by_key(|&part| sizes[part])?;
        let (run, _) = ground.runs().find(|&(_, part)| part == largest)?;
        Some(self.spot_of(run.cell(0)).map(f64::from))
    }

    /// One of these positions on the stretch of free ground that has most of them, if any is free.
    pub fn on_busiest_ground(&self, positions: &[[f64; 2]]) -> Option<[f64; 2]> {
        let ground = Runs::side_components(&self.free);
        let sizes = sizes_of(&ground);
        let placed = Vec::from_iter(
            positions.iter().filter_map(|&at| Some((at, ground.part_at(self.pixel(at)?)?))),
        );
        let mut counts = vec![0; ground.count()];
        placed.iter().for_each(|&(_, part)| counts[part] += 1);
        placed.into_iter().max_by_key(|&(_, part)| (counts[part], sizes[part])).map(|(at, _)| at)
    }

    /// With every pixel blocked whose centre is not between a south-west and a north-east corner.
    pub fn within(&self, [low, high]: [[f64; 2]; 2]) -> Self {
        let [columns, rows] = [0, 1].map(|axis| self.centres_between(low[axis], high[axis]));
        let mut inside = BitGrid::filled(self.free.size(), false);
        rows.filter(|_| !columns.is_empty())
            .for_each(|row| inside.insert_span(row, columns.clone()));
        Self {
            free: inside.zip(&self.free, |inside, free| inside & free).into(),
            level: self.level,
        }
    }

    /// Whether any pixel between a south-west and a north-east corner is free, if only in part.
    pub fn has_free_within(&self, [low, high]: [[f64; 2]; 2]) -> bool {
        let half_pixel = f64::from(1 << self.level) / 2.0;
        let [columns, mut rows] = [0, 1]
            .map(|axis| self.centres_between(low[axis] - half_pixel, high[axis] + half_pixel));
        !columns.is_empty()
            && rows.any(|row| {
                find_bit(self.free.row(row), true, columns.start, columns.end) < columns.end
            })
    }

    /// The columns or rows whose centres are above one coordinate, and not above another.
    fn centres_between(&self, low: f64, high: f64) -> Range<usize> {
        let side = self.free.size().width() as f64;
        let first_above =
            |metres: f64| (metres / f64::from(1 << self.level) + 0.5).clamp(0.0, side) as usize;
        first_above(low)..first_above(high)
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

/// The pixels in each stretch of ground.
pub(super) fn sizes_of(ground: &Components) -> Vec<usize> {
    let mut sizes = vec![0; ground.count()];
    ground.runs().for_each(|(run, part)| sizes[part] += run.len() as usize);
    sizes
}
