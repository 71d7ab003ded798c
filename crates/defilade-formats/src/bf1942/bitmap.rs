//! Uncompressed BMP, whose rows run from the bottom as the game's do.
//!
//! The `image` crate writes no 1- or 4-bit files, and it spends ten times the rest of a generation
//! on turning pixels into colours. It still reads every other kind.

use defilade_core::{Layer, bf1942::SearchMap};
use std::io::{self, Write};

const HEADERS: usize = 54;

/// How the pixels of an image are stored.
pub(super) struct Raster {
    pub width: usize,
    pub height: usize,
    pub is_top_down: bool,
    pub bits: usize,
    /// The lightness of each index, at up to 8 bits. More bits are blue, green and red.
    pub shades: [u8; 256],
}

impl Raster {
    pub(super) fn grey(side: usize, is_top_down: bool) -> Self {
        let shades = std::array::from_fn(|shade| shade as u8);
        Self { width: side, height: side, is_top_down, bits: 8, shades }
    }

    /// With where its pixels start, if `head` begins an uncompressed BMP with no alpha channel.
    pub(super) fn of_bitmap(head: &[u8], first_colour_is_free: bool) -> Option<(Self, usize)> {
        let word = |at: usize| Some(i32::from_le_bytes(*head.get(at..)?.first_chunk()?));
        let start = word(10)? as u32 as usize;
        let header_len = word(14)? as u32 as usize;
        let bits = word(28)? as u16 as usize;
        let colours = word(46)? as u32 as usize;
        let is_plain =
            head.starts_with(b"BM") && word(30)? == 0 && (40..=124).contains(&header_len);
        if !is_plain || ![1, 4, 8, 24, 32].contains(&bits) || start > head.len() {
            return None;
        }
        let mut shades = [0; 256];
        if bits <= 8 {
            let count = if colours == 0 { 1 << bits } else { colours.min(1 << bits) };
            let palette = head[..start].get(14 + header_len..)?.as_chunks::<4>().0.get(..count)?;
            shades.iter_mut().zip(palette).for_each(|(shade, colour)| *shade = lightness(colour));
            if first_colour_is_free && palette[0][2] == 0 {
                shades = shades.map(|shade| shade.max(1));
                shades[0] = 0;
            }
        }
        let (width, height) = (usize::try_from(word(18)?).ok()?, word(22)?);
        let (height, is_top_down) = (height.unsigned_abs() as usize, height < 0);
        Some((Self { width, height, is_top_down, bits, shades }, start))
    }
}

/// Of blue, green and red, by the weights of Rec. 709.
#[inline(always)]
pub(super) fn lightness(colour: &[u8]) -> u8 {
    let [blue, green, red] = [0, 1, 2].map(|channel| u32::from(colour[channel]));
    ((19 * blue + 183 * green + 54 * red + 128) >> 8) as u8
}

/// A search map as a 1-bit BMP with one pixel for each of its own: black is free, and north is up.
pub fn write_bitmap(mut out: impl Write, map: &SearchMap) -> io::Result<()> {
    write_headers(&mut out, map.free_cells().size().width(), 1, &[[0; 3], [u8::MAX; 3]])?;
    let mut words = map.free_cells().words().iter();
    words.try_for_each(|free| out.write_all(&(!free).reverse_bits().to_be_bytes()))
}

/// A 4-bit BMP of places in a palette of red, green and blue. The first row is the bottom one.
///
/// # Panics
/// Unless the picture is square, with a side that is a multiple of 8.
pub fn write_indexed_bitmap(
    mut out: impl Write,
    pixels: &Layer<u8>,
    palette: &[[u8; 3]; 16],
) -> io::Result<()> {
    let side = pixels.size().width();
    assert!(side == pixels.size().height() && side.is_multiple_of(8), "the picture is not a map's");
    write_headers(&mut out, side, 4, palette)?;
    pixels.rows().try_for_each(|row| {
        out.write_all(&Vec::from_iter(row.as_chunks().0.iter().map(|[a, b]| a << 4 | b & 15)))
    })
}

fn write_headers(
    out: &mut impl Write,
    side: usize,
    bits: usize,
    palette: &[[u8; 3]],
) -> io::Result<()> {
    const PIXELS_A_METRE: usize = 2835;
    let start = HEADERS + 4 * palette.len();
    let len = side * side * bits / 8;
    let colours = palette.len();
    let file = [start + len, 0, start];
    let image =
        [40, side, side, 1 | bits << 16, 0, len, PIXELS_A_METRE, PIXELS_A_METRE, colours, 0];
    out.write_all(b"BM")?;
    file.iter().chain(&image).try_for_each(|&word| out.write_all(&(word as u32).to_le_bytes()))?;
    palette.iter().try_for_each(|&[red, green, blue]| out.write_all(&[blue, green, red, 0]))
}
