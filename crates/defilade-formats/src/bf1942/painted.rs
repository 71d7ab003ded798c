//! A search map from a painted image, an `8Bit.raw` copy or the game's own file.
//!
//! A bitmap is read a few rows at a time and judged 64 pixels at a time, so it never leaves the cache.
//!
//! An image is a BMP or PNG of any depth. Black is free, and white is blocked. Grey and coloured pixels are judged by
//! their lightness, and give a warning with their number and place. Transparent pixels are refused. So is any grey in a
//! file with a name such as `Tank.bmp`, which is likely a picture of the smallOnes. An image that is smaller than the
//! level's world is read as coarser pixels.
//!
//! An `8Bit.raw` has no header, and a byte for each pixel of the map's own level: 0 is free, and 255 blocked.

use super::{
    Content, FileKind, FileName, GameFile, bitmap::Raster, judge::Judge, names::has_extension,
};
use crate::{Error, Result, file, picture};
use defilade_core::{BitGrid, Cell, Size, bf1942::SearchMap};
use std::{io::Read, path::Path};

/// More than any bitmap's headers and palette.
const HEAD_BYTES: u64 = 4096;
/// About so much is read at a time.
const CHUNK_BYTES: usize = 1 << 15;
const PLACES_LISTED: usize = 3;
/// No level of the game is known to be smaller.
const SMALLEST_USUAL_WORLD: usize = 1024;

/// Options for [`read_search_map`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PaintedOptions {
    /// Pixels at least this light are blocked, on a scale of 0 to 255. Default 128.
    pub threshold: u8,
    /// Makes white free instead. Default false.
    pub invert: bool,
    /// The world's side in metres, which tells the level of an image. Default `None`: an image has a
    /// pixel for each metre, and an `8Bit.raw` is of the level in its name.
    pub world_size: Option<usize>,
    /// Makes grey or coloured pixels an error, not a warning. Default false.
    pub refuses_grey: bool,
    /// As in genpathmaps: a bitmap's first colour is free if it has no red, whatever its lightness.
    /// Default false.
    pub first_colour_is_free: bool,
}

impl PaintedOptions {
    crate::with_methods::with_methods! {
        with_threshold(threshold: u8),
        with_invert(invert: bool),
        with_world_size(world_size: Option<usize>),
        with_refuses_grey(refuses_grey: bool),
        with_first_colour_is_free(first_colour_is_free: bool),
    }
}

impl Default for PaintedOptions {
    fn default() -> Self {
        Self {
            threshold: 128,
            invert: false,
            world_size: None,
            refuses_grey: false,
            first_colour_is_free: false,
        }
    }
}

/// Reads a search map, with any warnings, from the game's file, an `8Bit.raw`, or a BMP or PNG in which
/// black is free and north is up.
pub fn read_search_map(
    path: impl AsRef<Path>,
    options: &PaintedOptions,
) -> Result<(SearchMap, Vec<String>)> {
    let (path, name) = (path.as_ref(), FileName::of(path.as_ref()));
    let read = || match (has_extension(path, "raw"), name.is_eight_bit) {
        (true, false) => from_game_file(GameFile::read(path)?, &name),
        _ if name.kind == FileKind::Info => Err(Error::new(
            "a picture of an info file cannot be read back; that file is made from a search map, such as Tank0Level0Map.bmp",
        )),
        (true, true) => {
            let file = file::open(path)?;
            let len = file::len(&file)?;
            parse_eight_bit(file, len as usize, name.level().unwrap_or(0), options)
        }
        (false, _) => parse_image(file::open(path)?, name.level().unwrap_or(0), options),
    };
    read().map_err(|error| error.in_file(path))
}

/// The bytes of an `8Bit.raw`: 0 for free and 255 for blocked, with z = 0 first.
pub fn eight_bit_bytes(map: &SearchMap) -> Vec<u8> {
    let pixels = |&free: &u64| (0..64).map(move |x| ((free >> x & 1) as u8).wrapping_sub(1));
    map.free_cells().words().iter().flat_map(pixels).collect()
}

fn from_game_file(file: GameFile, name: &FileName) -> Result<(SearchMap, Vec<String>)> {
    let Content::SearchMap(map) = file.content else {
        let kind = file.content.describe();
        return Err(Error::new(format!(
            "this is {kind}; give a search map, such as Tank0Level0Map.raw"
        )));
    };
    let warning = name.level().filter(|&named| named != map.level()).map(|named| {
        format!(
            "its name says level {named}, but it is read as level {}, as its header says",
            map.level()
        )
    });
    Ok((map, Vec::from_iter(warning)))
}

pub(super) fn parse_eight_bit(
    bytes: impl Read,
    len: usize,
    level: u32,
    options: &PaintedOptions,
) -> Result<(SearchMap, Vec<String>)> {
    let side = len.isqrt();
    if side * side != len {
        return Err(Error::new(format!(
            "its {len} bytes are not a square of one byte a pixel; save it as 8-bit grey, with no header"
        )));
    }
    let (map, mut warnings) = judge(&Raster::grey(side, false), bytes, level, options)?;
    if level > 0 && options.world_size.is_none() && side >= SMALLEST_USUAL_WORLD {
        warnings.push(format!(
            "its pixels are taken as level {level}'s, which makes a world of {} m; if genpathmaps has \
             enlarged it, give a world size of {side}",
            map.world_size()
        ));
    }
    Ok((map, warnings))
}

pub(super) fn parse_image(
    mut bytes: impl Read,
    named_level: u32,
    options: &PaintedOptions,
) -> Result<(SearchMap, Vec<String>)> {
    let mut head = Vec::with_capacity(HEAD_BYTES as usize);
    bytes.by_ref().take(HEAD_BYTES).read_to_end(&mut head).map_err(file::unreadable)?;
    let (map, mut warnings) = match Raster::of_bitmap(&head, options.first_colour_is_free) {
        Some((raster, start)) => judge(&raster, head[start..].chain(bytes), 0, options)?,
        None => {
            bytes.take(file::MAX_FILE_BYTES).read_to_end(&mut head).map_err(file::unreadable)?;
            let (side, greys) = decode(&head)?;
            judge(&Raster::grey(side, true), &greys[..], 0, options)?
        }
    };
    let side = map.world_size();
    if named_level > 0 && options.world_size.is_none() && side < SMALLEST_USUAL_WORLD {
        warnings.push(format!(
            "a pixel is taken as 1 m, which makes a world of {side} m; if each is one of level \
             {named_level}, enlarge it to the world's size"
        ));
    }
    Ok((map, warnings))
}

fn decode(bytes: &[u8]) -> Result<(usize, Vec<u8>)> {
    let check = |size: Size| Ok(SearchMap::check_size(size.width(), size.height(), 0)?);
    let (size, image) = picture::decode_checked(bytes, check)?;
    if image.color().has_alpha() {
        let pixels = image.to_luma_alpha8();
        let mut clear = pixels.enumerate_pixels().filter(|(.., pixel)| pixel[1] < 128);
        if let Some((x, y, _)) = clear.next() {
            return Err(Error::new(format!(
                "{} pixel(s) are transparent, the first at {x},{y} from the top left; flatten the \
                 image onto black for free ground or white for blocked",
                1 + clear.count()
            )));
        }
    }
    Ok((size.width(), image.into_luma8().into_raw()))
}

/// `level` holds unless the world's size is known.
fn judge(
    raster: &Raster,
    mut bytes: impl Read,
    level: u32,
    options: &PaintedOptions,
) -> Result<(SearchMap, Vec<String>)> {
    let side = raster.width;
    let mut warnings = Vec::new();
    SearchMap::check_size(side, raster.height, 0)?;
    let level = level_in_world(side, level, options.world_size, &mut warnings)?;
    SearchMap::check_size(side, side, level)?;

    let row_len = side * raster.bits / 8;
    let stride = side / 64;
    let at_once = (CHUNK_BYTES / row_len).next_power_of_two().min(side);
    let mut words = vec![0; side * stride];
    let mut rows = vec![0; at_once * row_len];
    let judge = Judge::new(raster, options);
    let mut greys = Greys::default();
    for first in (0..side).step_by(at_once) {
        bytes.read_exact(&mut rows).map_err(|error| match error.kind() {
            std::io::ErrorKind::UnexpectedEof => Error::new(format!(
                "this image is truncated: it ends before row {} of {side}; save it again",
                first + at_once
            )),
            _ => file::unreadable(error),
        })?;
        for (y, row) in (first..).zip(rows.chunks_exact(row_len)) {
            let z = if raster.is_top_down { side - 1 - y } else { y };
            judge.row(row, &mut words[z * stride..][..stride], |x, grey| greys.add(x, z, grey));
        }
    }
    match greys.warning(side, level, options) {
        Some(warning) if options.refuses_grey => return Err(Error::new(warning)),
        warning => warnings.extend(warning),
    }
    Ok((SearchMap::new(BitGrid::from_words(Size::new(side, side)?, words)?, level)?, warnings))
}

fn level_in_world(
    side: usize,
    expected: u32,
    world_size: Option<usize>,
    warnings: &mut Vec<String>,
) -> Result<u32> {
    let Some(world_size) = world_size else { return Ok(expected) };
    if !world_size.is_power_of_two() || world_size < side {
        return Err(Error::new(format!(
            "its {side} pixels do not fit a world of {world_size} m; resize it to one pixel a metre"
        )));
    }
    let level = (world_size / side).ilog2();
    if level > expected {
        let metres = 1 << level;
        warnings.push(format!(
            "the world is {world_size} m wide, so each pixel is taken as {metres} m"
        ));
    }
    Ok(level)
}

/// The pixels that are neither black nor white.
#[derive(Default)]
struct Greys {
    count: u32,
    /// Of each of the first few groups that have any, the first, as x and z.
    examples: Vec<Cell>,
}

impl Greys {
    fn add(&mut self, x: usize, z: usize, word: u64) {
        self.count += word.count_ones();
        if self.examples.len() < PLACES_LISTED {
            self.examples.push(Cell::new(x as i32 + word.trailing_zeros() as i32, z as i32));
        }
    }

    fn warning(&self, side: usize, level: u32, options: &PaintedOptions) -> Option<String> {
        let places = self.examples.iter().map(|at| format!("{},{}", at.x, side as i32 - 1 - at.y));
        let places = Vec::from_iter(places).join(" and ");
        let first = self.examples.first()?;
        let first = Cell::new(first.x << level, first.y << level);
        let count = self.count;
        let threshold = options.threshold;
        let light = if options.invert { "free" } else { "blocked" };
        Some(format!(
            "{count} pixel(s) are grey or coloured, such as {places} from the top left with north up \
             (the first is x,z {first}); those at or above the threshold of {threshold} out of 255 \
             are {light}; paint with a hard pencil in black and white"
        ))
    }
}
