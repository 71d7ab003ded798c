//! The container of search maps and info files: a header, and then a record for each tile, which is
//! the number of a fill word or -1 and the tile's pixels.
//!
//! Integers are little-endian, x changes fastest, and the first row is z = 0. The header is six `i32`:
//!
//! | offset | holds | search map at level L | info file over base level B |
//! |---|---|---|---|
//! | 0, 4 | log₂ of the tiles along each side | | |
//! | 8 | log₂ of a tile's metres | 6 + L | 6 |
//! | 12 | log₂ of a pixel's metres | L | B + 1 |
//! | 16 | log₂ of a pixel's bits | 0 | 1 |
//! | 20 | the number of fill words, which follow | 2: all zeros, all ones | the same |
//!
//! Each tile then starts with a tag. That is either the number of the fill word that the whole tile repeats, or -1
//! followed by the tile's pixels, lowest bit first. In a file with no fill words, pixels follow every tag. In a search
//! map, 1 is blocked.
//!
//! A file that is read keeps its fill words and tags, so it is written back as it was.

use crate::{Error, Result};
use defilade_core::{BitGrid, Size, bf1942::SearchMap};

const PIXELS_FOLLOW: i32 = -1;
const USUAL_FILLS: [u32; 2] = [0, u32::MAX];
const MAX_FILLS: i32 = 256;
const REMEDY: &str = "copy it again, or generate the set anew";

/// What the header says.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub world_size: usize,
    pub level: u32,
    pub is_info: bool,
}

/// The choices that a writer has, so that a file comes back as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Spelling {
    fills: Vec<u32>,
    /// Empty for the shortest spelling.
    tags: Vec<i32>,
}

impl Spelling {
    pub(super) fn shortest() -> Self {
        Self { fills: USUAL_FILLS.to_vec(), tags: Vec::new() }
    }

    pub(super) fn without_fills() -> Self {
        Self { fills: Vec::new(), tags: Vec::new() }
    }

    /// `fill` is the word that the whole tile repeats, if there is one.
    fn tag(&self, tile: usize, fill: Option<u32>) -> i32 {
        match self.tags.get(tile) {
            Some(&tag) if tag < 0 || self.fills.get(tag as usize).copied() == fill => tag,
            Some(&tag) if self.fills.is_empty() => tag,
            _ => (self.fills.iter().position(|&known| Some(known) == fill))
                .map_or(PIXELS_FOLLOW, |place| place as i32),
        }
    }
}

impl Layout {
    /// In metres, as a power of two.
    fn tile_order(self) -> u32 {
        if self.is_info { 6 } else { 6 + self.level }
    }

    fn tiles_across(self) -> usize {
        self.world_size >> self.tile_order()
    }

    /// The rows of a tile, and the bits in each.
    fn tile_shape(self) -> (usize, usize) {
        let rows = 1 << (self.tile_order() - self.level);
        (rows, rows << u32::from(self.is_info))
    }

    /// A search map is held as its free pixels, and stored as its blocked ones.
    fn flip(self) -> u64 {
        if self.is_info { 0 } else { u64::MAX }
    }

    fn from_header([along_x, along_z, tile, level, depth, fills]: [i32; 6]) -> Result<Self> {
        let is_info = depth == 1;
        let fault = if along_x != along_z {
            format!("it has 2^{along_x} by 2^{along_z} tiles, and maps are square")
        } else if !(0..=1).contains(&depth) {
            format!("a pixel has 2^{depth} bits, not 1 or 2")
        } else if !if is_info { 1..=4 } else { 0..=7 }.contains(&level) {
            format!("its level is {level}")
        } else if tile != if is_info { 6 } else { 6 + level } {
            format!("tiles of 2^{tile} m do not go with level {level}")
        } else if !(0..=SearchMap::MAX_WORLD_SIZE.ilog2() as i32 - tile).contains(&along_x) {
            let most = SearchMap::MAX_WORLD_SIZE;
            format!("2^{along_x} tiles of 2^{tile} m are not a world of up to {most} m")
        } else if !(0..=MAX_FILLS).contains(&fills) {
            format!("it has {fills} fill words")
        } else {
            return Ok(Self { world_size: 1 << (along_x + tile), level: level as u32, is_info });
        };
        Err(Error::new(format!(
            "its header is impossible for a search map or an info file: {fault}; {REMEDY}"
        )))
    }
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, len: usize, place: impl Fn() -> String) -> Result<&'a [u8]> {
        self.at += len;
        self.bytes.get(self.at - len..self.at).ok_or_else(|| {
            let len = self.bytes.len();
            let place = place();
            Error::new(format!(
                "this file is truncated: it ends after {len} bytes, in {place}; {REMEDY}"
            ))
        })
    }

    fn word(&mut self, place: impl Fn() -> String) -> Result<i32> {
        Ok(i32::from_le_bytes(self.take(4, place)?.as_chunks().0[0]))
    }
}

pub(super) fn parse(bytes: &[u8]) -> Result<(Layout, BitGrid, Spelling)> {
    let mut reader = Reader { bytes, at: 0 };
    let mut header = [0; 6];
    let in_header = || "its header".to_owned();
    for word in &mut header {
        *word = reader.word(in_header)?;
    }
    let layout = Layout::from_header(header)?;
    let fills = reader.take(4 * header[5] as usize, in_header)?.as_chunks().0;
    let fill_words = fills.iter().map(|&fill| u32::from_le_bytes(fill)).collect();
    let mut spelling = Spelling { fills: fill_words, tags: Vec::new() };

    let across = layout.tiles_across();
    let (rows, bits) = layout.tile_shape();
    let stride = (across * bits).div_ceil(64);
    let mut words = vec![0; stride * across * rows];
    let len = rows * bits / 8;
    let filled = Vec::from_iter(fills.iter().map(|fill| fill.repeat(len / 4)));
    for (column, band) in (0..across * across).map(|tile| (tile % across, tile / across)) {
        let place = || format!("tile {column},{band} of {across} x {across}");
        let tag = reader.word(place)?;
        let pixels = match filled.get(tag as usize) {
            Some(fill) => fill,
            None if tag == PIXELS_FOLLOW || filled.is_empty() => reader.take(len, place)?,
            None => {
                let at = reader.at - 4;
                let place = place();
                let last = filled.len() - 1;
                return Err(Error::new(format!(
                    "{place} has the unknown tag {tag} at byte {at}, where -1 to {last} belongs; {REMEDY}"
                )));
            }
        };
        spelling.tags.push(tag);
        let targets = words[band * rows * stride + column * bits / 64..].iter_mut().step_by(stride);
        for (word, row) in targets.zip(pixels.chunks_exact(bits / 8)) {
            let row = row.iter().rev().fold(0, |row, &byte| row << 8 | u64::from(byte));
            *word |= (row ^ layout.flip()) << (column * bits % 64);
        }
    }
    if let extra @ 1.. = bytes.len() - reader.at {
        let end = reader.at;
        return Err(Error::new(format!(
            "its tiles end at byte {end}, but {extra} more byte(s) follow; {REMEDY}"
        )));
    }
    Ok((layout, BitGrid::from_words(Size::new(across * bits, across * rows)?, words)?, spelling))
}

pub(super) fn to_bytes(layout: Layout, grid: &BitGrid, spelling: &Spelling) -> Vec<u8> {
    let across = layout.tiles_across();
    let (rows, bits) = layout.tile_shape();
    let order = across.ilog2();
    let fills = &spelling.fills;
    let header = [
        order,
        order,
        layout.tile_order(),
        layout.level,
        layout.is_info.into(),
        fills.len() as u32,
    ];
    let mut bytes = Vec::new();
    bytes.extend(header.iter().chain(fills).flat_map(|word| word.to_le_bytes()));
    let stride = (across * bits).div_ceil(64);
    let row_mask = u64::MAX >> (64 - bits);
    let mut words = [0; 64];
    for (band, band_words) in grid.words().chunks_exact(rows * stride).enumerate() {
        for column in 0..across {
            let index = column * bits / 64;
            let shift = column * bits % 64;
            let words = &mut words[..rows];
            let first = (band_words[index] ^ layout.flip()) >> shift & row_mask;
            let mut differences = 0;
            for (word, row) in words.iter_mut().zip(band_words.chunks_exact(stride)) {
                *word = (row[index] ^ layout.flip()) >> shift & row_mask;
                differences |= *word ^ first;
            }
            let tag = spelling.tag(band * across + column, fill_of(words, bits, differences == 0));
            bytes.extend(tag.to_le_bytes());
            if tag < 0 || fills.is_empty() {
                bytes.reserve(8 * rows);
                for word in words {
                    bytes.extend(word.to_le_bytes());
                    bytes.truncate(bytes.len() - (8 - bits / 8));
                }
            }
        }
    }
    bytes
}

/// The word that a tile's bytes repeat, if they do.
fn fill_of(rows: &[u64], bits: usize, are_alike: bool) -> Option<u32> {
    let join = |rows: &[u64]| rows.iter().rev().fold(0, |fill, row| fill << bits | row) as u32;
    match bits {
        64 => (are_alike && rows[0] >> 32 == rows[0] & 0xffff_ffff).then_some(rows[0] as u32),
        _ => {
            let mut fills = rows.chunks(32 / bits).map(join);
            fills.next().filter(|&first| fills.all(|fill| fill == first))
        }
    }
}
