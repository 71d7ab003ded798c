//! Pathfinding files as pictures of 16 colours, with a pixel for each metre and north up.

use super::{Colour, write_png};
use anyhow::Result;
use defilade::{
    Cell, Layer, Size,
    bf1942::{InfoMap, SearchMap, SmallOnes, TILE_METRES},
};
use defilade_formats::bf1942::write_indexed_bitmap;
use std::io::Write;

/// Adding [`SHADED`] to a ground colour gives that of every other tile of the grid.
const PALETTE: [Colour; 16] = [
    [0, 0, 0],
    [255, 255, 255],
    [0, 114, 178],
    [0, 158, 115],
    [230, 159, 0],
    [40, 40, 40],
    [222, 222, 222],
    [0, 90, 142],
    [0, 126, 92],
    [192, 130, 0],
    [86, 180, 233],
    [240, 228, 66],
    [213, 94, 0],
    [204, 121, 167],
    [128, 128, 128],
    [0, 0, 0],
];
const FREE: u8 = 0;
const BLOCKED: u8 = 1;
/// By the info file's value. The last is also ground in no area.
const AREAS: [u8; 4] = [2, 3, 4, BLOCKED];
const SHADED: u8 = 5;
const LINK: u8 = 10;
const POINT: u8 = 11;
const CROWDED_POINT: u8 = 12;
const NUMBER: u8 = 14;

/// Digits of 3 × 5 pixels, an octal digit to a row, from the top.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Marks {
    pub grid: bool,
    pub numbers: bool,
    pub links: bool,
}

impl Marks {
    pub const ALL: Self = Self { grid: true, numbers: true, links: true };
}

/// Places in [`PALETTE`], with z = 0 in the first row.
pub struct Sketch(Layer<u8>);

impl Sketch {
    pub fn of_search_map(map: &SearchMap, marks: Marks) -> Result<Self> {
        Self::new(map.world_size(), marks, |spot| ground(map, spot))
    }

    pub fn of_info(info: &InfoMap, marks: Marks) -> Result<Self> {
        let colour =
            |spot: Cell| info.get(spot.into()).map_or(BLOCKED, |value| AREAS[usize::from(value)]);
        Self::new(info.world_size(), marks, colour)
    }

    pub fn of_small_ones(
        small_ones: &SmallOnes,
        map: Option<&SearchMap>,
        marks: Marks,
    ) -> Result<Self> {
        let colour = |spot| map.map_or(FREE, |map| ground(map, spot));
        let mut sketch = Self::new(small_ones.world_size(), marks, colour)?;
        for [near, far] in small_ones.links().filter(|_| marks.links) {
            if let Some((from, to)) = small_ones.point(near).zip(small_ones.point(far)) {
                sketch.line(from, to);
            }
        }
        for (area, [x, z]) in small_ones.points() {
            let colour = if small_ones.is_crowded(area.tile) { CROWDED_POINT } else { POINT };
            (0..25).for_each(|at| sketch.plot([x + at % 5 - 2, z + at / 5 - 2], colour));
        }
        Ok(sketch)
    }

    pub fn write_bitmap(&self, out: impl Write) -> Result<()> {
        Ok(write_indexed_bitmap(out, &self.0, &PALETTE)?)
    }

    pub fn write_png(&self, out: impl Write) -> Result<()> {
        let side = self.0.size().width();
        write_png(out, (side, side), |png| {
            Ok(self.0.values().chunks(side).rev().try_for_each(|row| {
                png.write_all(
                    Vec::from_iter(row.iter().map(|&entry| PALETTE[usize::from(entry)]))
                        .as_flattened(),
                )
            })?)
        })
    }

    /// A grey for each pixel, with z = 0 first.
    pub fn greys(&self) -> Vec<u8> {
        let greys = PALETTE.map(|colour| (colour.map(u16::from).iter().sum::<u16>() / 3) as u8);
        self.0.values().iter().map(|&entry| greys[usize::from(entry)]).collect()
    }

    fn new(side: usize, marks: Marks, colour: impl Fn(Cell) -> u8) -> Result<Self> {
        let is_shaded = |spot: Cell| marks.grid && (spot.x ^ spot.y) & TILE_METRES != 0;
        let size = Size::new(side, side)?;
        let mut sketch =
            Self(Layer::from_fn(size, |spot| colour(spot) + SHADED * u8::from(is_shaded(spot))));
        let across = side / TILE_METRES as usize;
        for tile in Size::new(across, across)?.cells().filter(|_| marks.numbers) {
            let [left, top] = [tile.x * TILE_METRES + 3, (tile.y + 1) * TILE_METRES - 4];
            sketch.text(&format!("{:02} {:02}", tile.x, tile.y), [left, top]);
        }
        Ok(sketch)
    }

    fn plot(&mut self, spot: [i32; 2], colour: u8) {
        if self.0.size().contains(spot.into()) {
            self.0[Cell::from(spot)] = colour;
        }
    }

    fn line(&mut self, from: [i32; 2], to: [i32; 2]) {
        let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).max(1);
        for step in 0..=steps {
            self.plot([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * step / steps), LINK);
        }
    }

    /// At twice the digits' size.
    fn text(&mut self, text: &str, [left, top]: [i32; 2]) {
        for (place, character) in (0..).zip(text.chars()) {
            let glyph = character.to_digit(10).map_or(0, |digit| DIGITS[digit as usize]);
            let pixels = (0..60).map(|at| (at % 6, at / 6));
            for (x, y) in pixels.filter(|(x, y)| glyph >> (14 - y / 2 * 3 - x / 2) & 1 == 1) {
                self.plot([left + 8 * place + x, top - y], NUMBER);
            }
        }
    }
}

fn ground(map: &SearchMap, spot: Cell) -> u8 {
    if map.free_cells().get(Cell::new(spot.x >> map.level(), spot.y >> map.level())) {
        FREE
    } else {
        BLOCKED
    }
}

/// Black is free, with a pixel for each of the map's own.
pub fn write_search_map_png(out: impl Write, map: &SearchMap) -> Result<()> {
    let side = map.free_cells().size().width() as u32;
    let mut encoder = png::Encoder::new(out, side, side);
    encoder.set_color(png::ColorType::Grayscale);
    encoder.set_depth(png::BitDepth::One);
    let rows = map.free_cells().flipped().to_bytes();
    let mut file = encoder.write_header()?;
    file.write_image_data(&Vec::from_iter(rows.iter().map(|free| (!free).reverse_bits())))?;
    Ok(file.finish()?)
}
