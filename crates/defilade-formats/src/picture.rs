//! Images as levels: light is free and dark is blocked.
//!
//! An image may be grey, palette or colour, at any depth. A pixel is ground if its lightness is at least the
//! threshold, on a scale of 0 to 255 at every depth. Pixels less than half opaque count as unpainted, and a warning
//! says how they were read: as ground if the opaque pixels are all walls, and otherwise as blocked.

use crate::{Error, Level, ReadOptions, Result, file};
use defilade_core::{BitGrid, Size, Terrain};
use image::{
    DynamicImage, GenericImageView, ImageBuffer, ImageDecoder, ImageFormat, ImageReader, Pixel,
};
use std::{
    io::{BufReader, Cursor, Seek},
    path::Path,
};

pub(crate) fn parse(bytes: &[u8], options: &ReadOptions) -> Result<Level> {
    let (size, image) = decode(bytes)?;
    let threshold = options.threshold;
    let (light, opaque) = match &image {
        DynamicImage::ImageLuma8(pixels) => classify(size, pixels, threshold),
        DynamicImage::ImageLumaA8(pixels) => classify(size, pixels, threshold),
        DynamicImage::ImageRgb8(pixels) => classify(size, pixels, threshold),
        DynamicImage::ImageRgba8(pixels) => classify(size, pixels, threshold),
        DynamicImage::ImageLuma16(pixels) => classify(size, pixels, threshold),
        DynamicImage::ImageRgba16(pixels) => classify(size, pixels, threshold),
        other => classify(size, &other.to_luma_alpha16(), threshold),
    };
    let painted_free = if options.invert { light.inverted() } else { light };
    let mut warnings = Vec::new();
    let free = match opaque {
        Some(opaque) if opaque.count() < size.cell_count() => {
            fill_transparent(&painted_free, &opaque, &mut warnings)
        }
        _ => painted_free,
    };
    if [0, size.cell_count()].contains(&free.count()) {
        let all = if free.count() == 0 { "blocked" } else { "free" };
        warnings.push(format!("every pixel is {all} at a threshold of {threshold} out of 255"));
    }
    if is_shaded(&image) && threshold == ReadOptions::default().threshold {
        warnings.push(
            "this image is mostly shades of grey, and was cut into free and blocked; if it holds \
             heights, add --heightmap"
                .to_owned(),
        );
    }
    Ok(Level::new(Terrain::from_walkable(free), warnings))
}

/// Whether a sample of the pixels is grey, in many shades of which none is common. A plan is mostly
/// a few.
fn is_shaded(image: &DynamicImage) -> bool {
    const SIDE: u32 = 32;
    let mut counts = [0; 256];
    for (x, y) in (0..SIDE * SIDE).map(|place| (place % SIDE, place / SIDE)) {
        match image.get_pixel(x * image.width() / SIDE, y * image.height() / SIDE).0 {
            [red, green, blue, _] if red == green && red == blue => counts[usize::from(red)] += 1,
            _ => return false,
        }
    }
    counts.sort_unstable();
    counts[256 - 8..].iter().sum::<u32>() < SIDE * SIDE / 2
}

/// Reads an image as a mask for [`Paint::mask`](defilade_core::Paint::mask): its dark pixels or, if it has
/// none and is partly transparent, its opaque ones.
pub fn read_mask(path: impl AsRef<Path>) -> Result<BitGrid> {
    let read = || {
        let (size, image) = decode(&file::read(file::open(path.as_ref())?)?)?;
        let (light, opaque) = classify(size, &image.into_luma_alpha8(), 128);
        let opaque = opaque.unwrap_or_else(|| BitGrid::filled(size, true));
        let dark = BitGrid::from_fn(size, |cell| opaque.get(cell) && !light.get(cell));
        Ok(if dark.count() == 0 && opaque.count() < size.cell_count() { opaque } else { dark })
    };
    read().map_err(|error: Error| error.in_file(path.as_ref()))
}

pub(crate) fn decode(bytes: &[u8]) -> Result<(Size, DynamicImage)> {
    decode_checked(bytes, |_| Ok(()))
}

/// `check` may refuse the size before any pixel is decoded.
pub(crate) fn decode_checked(
    bytes: &[u8],
    check: impl FnOnce(Size) -> Result<()>,
) -> Result<(Size, DynamicImage)> {
    let damaged = |error: &dyn std::fmt::Display| {
        Error::new(format!("cannot read this image ({error}); export it again as PNG, PGM or BMP"))
    };
    let mut cursor = BufReader::new(file::Cancellable(Cursor::new(bytes)));
    let reader = ImageReader::new(&mut cursor).with_guessed_format().map_err(|e| damaged(&e))?;
    let is_pnm = reader.format() == Some(ImageFormat::Pnm);
    let decoder = reader.into_decoder().map_err(|e| damaged(&e))?;
    let (width, height) = decoder.dimensions();
    // Before any pixel is decoded, so that a header cannot ask for more memory than a level may.
    let size = Size::new(width as usize, height as usize)?;
    check(size)?;
    // Deflate packs 1,032 bytes into one at best, and a pixel takes a bit at least.
    if size.cell_count() / 8 > 1100 * bytes.len() {
        return Err(damaged(&format_args!("it is too short for {width} x {height} pixels")));
    }
    // The pixels, and their lightness or heights.
    defilade_core::require_memory(
        "reading the image",
        decoder.total_bytes() as usize + 2 * size.cell_count(),
    )?;
    let image = DynamicImage::from_decoder(decoder).map_err(|e| damaged(&e))?;
    // People type these headers, and one that is too small would shear the level.
    let rest = bytes
        .get(cursor.stream_position().map_err(|e| damaged(&e))? as usize..)
        .unwrap_or_default();
    if is_pnm && !rest.trim_ascii().is_empty() {
        let message = format!(
            "the header says {width} x {height} pixels, but there are more; correct its size"
        );
        return Err(Error::new(message));
    }
    Ok((size, image))
}

/// The light pixels, and if there is an alpha channel those at least half opaque.
fn classify<P>(
    size: Size,
    pixels: &ImageBuffer<P, Vec<P::Subpixel>>,
    threshold: u8,
) -> (BitGrid, Option<BitGrid>)
where
    P: Pixel<Subpixel: Into<u32>>,
{
    let full = (1 << (8 * size_of::<P::Subpixel>())) - 1;
    let at_least = |channel: usize, level: u8| {
        let level = u32::from(level) * (full / 255);
        BitGrid::from_fn(size, |cell| {
            pixels[(cell.x as u32, cell.y as u32)].to_luma_alpha()[channel].into() >= level
        })
    };
    (at_least(0, threshold), P::HAS_ALPHA.then(|| at_least(1, 128)))
}

/// Transparent pixels are whatever was not painted: floor round painted walls, walls round a
/// painted floor, and outside the level if both were painted.
fn fill_transparent(
    painted_free: &BitGrid,
    opaque: &BitGrid,
    warnings: &mut Vec<String>,
) -> BitGrid {
    let floor = BitGrid::from_fn(opaque.size(), |cell| opaque.get(cell) && painted_free.get(cell));
    let transparent = opaque.inverted();
    let count = transparent.count();
    if floor.count() == 0 {
        warnings.push(format!("{count} transparent pixels are free, since only walls are painted"));
        transparent
    } else {
        warnings.push(format!("{count} transparent pixels are blocked, since floor is painted"));
        floor
    }
}
