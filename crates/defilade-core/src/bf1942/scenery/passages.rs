//! Reopens the doorways, gates and bridges that the brush has closed.
//!
//! Near objects, the cells on which the vehicle's body fits are added to the brushed map. Then they are
//! taken away again from the walls inwards, as long as that neither cuts a way nor joins two obstacles
//! (homotopic thinning; Kong and Rosenfeld, "Digital Topology", 1989). What cannot be taken away is a
//! line down the middle of each passage, and one to each start in a small room.
//!
//! An opening stays open if it is at least twice the brush less a metre wide. On a slant it may need 0.3 m more.

use super::{
    FineGround, Mover,
    columns::{CELL_METRES, SPLIT, cell_in, pixel_of, place_in_pixel},
};
use crate::{
    Result, Unit,
    bf1942::{SearchMap, TILE_METRES},
    grid::{BitGrid, Cell, Rect, Runs, Size, set_bits},
};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// The body's radius is this much less than the brush. With what the cells take, an opening then needs a
/// metre less than twice the brush: 1 m for a soldier and 5 m for a tank.
const BRUSH_SLACK: f32 = 0.85;
const SMALLEST_RADIUS: f32 = 0.15;

/// A wider brush keeps ships off the shore, and tells nothing of their size.
const WIDEST_BRUSH: f32 = 8.0;

/// Pixels side by side are on one side of a wall if a walk of so many cells joins them.
const NEAR_CELLS: usize = 16;

/// Round a cell, with the four sides at the even places.
pub(super) const RING: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

pub(super) fn reopened(brushed: &BitGrid, ground: &FineGround, mover: &Mover) -> Result<BitGrid> {
    if mover.brush > WIDEST_BRUSH {
        return Ok(brushed.clone());
    }
    let mut band = Band::new(brushed, ground, mover.brush)?;
    let pinned =
        BTreeSet::from_iter(mover.starts.iter().filter_map(|&(at, _)| band.cell_under(at)));
    band.thin(&pinned);
    let mut free = brushed.clone();
    let mut lines = BTreeMap::new();
    for cell in band.take_lines() {
        let pixel = pixel_of(cell);
        // A line on one side of a thin wall may have a pixel beside that of a line on its other side.
        let leaks = pixel.sides().into_iter().chain([pixel]).any(|other| {
            lines.get(&other).is_some_and(|&there| !are_near(ground, cell, there))
                || brushed.get(other) && !are_near(ground, cell, cell_in(other, 0))
        });
        if !leaks {
            free.set(pixel, true);
            lines.insert(pixel, cell);
        }
    }
    Ok(free)
}

fn are_near(ground: &FineGround, from: Cell, to: Cell) -> bool {
    if [from, to].into_iter().all(|cell| ground.whole.get(pixel_of(cell))) {
        return true;
    }
    let mut seen = [0_u64; 2 * NEAR_CELLS + 1];
    let mut waiting = VecDeque::from([(from, 0)]);
    while let Some((cell, steps)) = waiting.pop_front() {
        if cell == to {
            return true;
        }
        for side in cell.sides().into_iter().filter(|_| steps < NEAR_CELLS) {
            let [x, y] = [side.x - from.x, side.y - from.y].map(|gap| gap + NEAR_CELLS as i32);
            if seen[y as usize] >> x & 1 == 0 && ground.is_free(side) {
                seen[y as usize] |= 1 << x;
                waiting.push_back((side, steps + 1));
            }
        }
    }
    false
}

/// The cells that the brush has blocked, and on which the body fits.
struct Band<'a> {
    brushed: &'a BitGrid,
    /// Its cells in each pixel of the world.
    masks: Vec<u16>,
    /// The pixels that began with any.
    pixels: Vec<Cell>,
}

impl<'a> Band<'a> {
    fn new(brushed: &'a BitGrid, ground: &FineGround, brush: f32) -> Result<Self> {
        let size = brushed.size();
        let untouched = SearchMap::new(ground.columns.touched.inverted(), 0)?;
        let far = untouched.brushed(brush + 2.0)?;
        let candidates =
            without_small_islands(&brushed.inverted(), brush).without(far.free_cells());
        let body = Unit::disc((brush - BRUSH_SLACK).max(SMALLEST_RADIUS))?;
        let margin = body.reach(CELL_METRES) / SPLIT + 1;
        let mut band = Self { brushed, masks: vec![0; size.cell_count()], pixels: Vec::new() };

        let tiles = size.width() / TILE_METRES as usize;
        for tile in Size::new(tiles, tiles)?.cells() {
            let first = Cell::new(tile.x * TILE_METRES, tile.y * TILE_METRES);
            let in_row = |dy: i32| {
                let word = candidates.row((first.y + dy) as usize)[tile.x as usize];
                set_bits(word).map(move |dx| first.offset(dx as i32, dy))
            };
            let has_room = |&pixel: &Cell| ground.mask(pixel) != 0;
            let pixels = Vec::from_iter((0..TILE_METRES).flat_map(in_row).filter(has_room));
            if pixels.is_empty() {
                continue;
            }
            let corner = first.offset(-margin, -margin);
            let window = fine_window(ground, corner, TILE_METRES + 2 * margin)?;
            let fitting = body.fitting_cells(window, CELL_METRES);
            for pixel in pixels {
                let mask = mask_in(&fitting, pixel.offset(-corner.x, -corner.y));
                band.masks[size.index(pixel)] = mask;
                band.pixels.extend((mask != 0).then_some(pixel));
            }
        }
        Ok(band)
    }

    fn mask(&self, pixel: Cell) -> u16 {
        let size = self.brushed.size();
        if size.contains(pixel) { self.masks[size.index(pixel)] } else { 0 }
    }

    fn has(&self, cell: Cell) -> bool {
        self.mask(pixel_of(cell)) >> place_in_pixel(cell) & 1 == 1
    }

    fn remove(&mut self, cell: Cell) {
        self.masks[self.brushed.size().index(pixel_of(cell))] &= !(1 << place_in_pixel(cell));
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.pixels.iter().flat_map(|&pixel| {
            set_bits(self.mask(pixel)).map(move |place| cell_in(pixel, place as usize))
        })
    }

    /// A bit for each cell of the [`RING`] that is in the band, and one for each that is in it or free.
    fn around(&self, cell: Cell) -> [u8; 2] {
        // The ring lies in the cell's own pixel and at most three others.
        let [west, east] = [-1, 1].map(|dx| pixel_of(cell.offset(dx, 0)).x);
        let [south, north] = [-1, 1].map(|dy| pixel_of(cell.offset(0, dy)).y);
        let masks = [[west, south], [east, south], [west, north], [east, north]].map(|pixel| {
            let mask = self.mask(pixel.into());
            [mask, if self.brushed.get(pixel.into()) { u16::MAX } else { mask }]
        });
        RING.iter().rfold([0, 0], |so_far, &(dx, dy)| {
            let other = cell.offset(dx, dy);
            let pixel = pixel_of(other);
            let masks = masks[usize::from(pixel.x != west) + 2 * usize::from(pixel.y != south)];
            [0, 1].map(|kind| so_far[kind] << 1 | (masks[kind] >> place_in_pixel(other) & 1) as u8)
        })
    }

    /// One of its cells in the pixel of a position.
    fn cell_under(&self, position: [f64; 2]) -> Option<Cell> {
        let pixel = position.map(|metres| metres.floor() as i32).into();
        set_bits(self.mask(pixel)).next().map(|place| cell_in(pixel, place as usize))
    }

    fn thin(&mut self, pinned: &BTreeSet<Cell>) {
        let mut waiting =
            VecDeque::from_iter(self.cells().filter(|&cell| self.around(cell)[1] != u8::MAX));
        while let Some(cell) = waiting.pop_front() {
            if !self.has(cell) {
                continue;
            }
            let [in_band, open] = self.around(cell);
            if is_simple(open) && !pinned.contains(&cell) {
                self.remove(cell);
                let others = set_bits(in_band).map(|place| RING[place as usize]);
                waiting.extend(others.map(|(dx, dy)| cell.offset(dx, dy)));
            }
        }
    }

    /// The cells that are joined to free ground, outwards from it.
    fn take_lines(&mut self) -> Vec<Cell> {
        let is_end =
            |cell: &Cell| cell.sides().iter().any(|&side| self.brushed.get(pixel_of(side)));
        let mut lines = Vec::from_iter(self.cells().filter(is_end));
        lines.iter().for_each(|&cell| self.remove(cell));
        let mut next = 0;
        while let Some(&cell) = lines.get(next) {
            for side in cell.sides() {
                if self.has(side) {
                    self.remove(side);
                    lines.push(side);
                }
            }
            next += 1;
        }
        lines
    }
}

/// Two obstacles with a passage between them, and the brush round both, span 3.4 brushes even on a diagonal.
/// So the blot round a lone tree has none.
fn without_small_islands(blocked: &BitGrid, brush: f32) -> BitGrid {
    let islands = Runs::corner_components(blocked);
    let mut bounds: Vec<Option<Rect>> = vec![None; islands.count()];
    for (run, island) in islands.runs() {
        let ends = Rect::between(run.cell(0), run.cell(run.len() as usize - 1));
        bounds[island] = Some(bounds[island].map_or(ends, |so_far| so_far.union(ends)));
    }
    let is_large =
        |bounds: Rect| bounds.columns().len().max(bounds.rows().len()) as f32 > 3.4 * brush - 1.0;
    let mut large = BitGrid::filled(blocked.size(), false);
    for (run, _) in islands.runs().filter(|&(_, island)| bounds[island].is_some_and(is_large)) {
        large.insert_span(run.row(), run.columns());
    }
    large
}

/// Whether a cell can go with no change to what is joined: its open sides are one stretch round it, and
/// that stretch has ends (Yokoi's connectivity number is 1).
pub(super) fn is_simple(open: u8) -> bool {
    const SIDES: u8 = 0b0101_0101;
    let joined_to_next_side = open.rotate_right(1) & open.rotate_right(2);
    (open & SIDES & !joined_to_next_side).count_ones() == 1
}

/// The free cells of a square of pixels. Beyond the world's edge all are, as for the brush.
fn fine_window(ground: &FineGround, corner: Cell, side: i32) -> Result<BitGrid> {
    let cells = (side * SPLIT) as usize;
    let mut window = BitGrid::filled(Size::new(cells, cells)?, false);
    for at in Size::new(side as usize, side as usize)?.cells() {
        let pixel = corner.offset(at.x, at.y);
        let mask = if ground.whole.size().contains(pixel) { ground.mask(pixel) } else { u16::MAX };
        let first = cell_in(at, 0);
        for dy in 0..SPLIT {
            let row = window.row_mut((first.y + dy) as usize);
            row[first.x as usize / 64] |= u64::from(mask >> (SPLIT * dy) & 15) << (first.x % 64);
        }
    }
    Ok(window)
}

fn mask_in(window: &BitGrid, pixel: Cell) -> u16 {
    let first = cell_in(pixel, 0);
    (0..SPLIT).rfold(0, |mask, dy| {
        let word = window.row((first.y + dy) as usize)[first.x as usize / 64];
        mask << SPLIT | (word >> (first.x % 64) & 15) as u16
    })
}
