//! Heightmaps with no header, whose length is all that tells their shape.
//!
//! An oblong file, or one of floats, can have a square's length. Where its rows or bytes show that, it is refused
//! until its size is given. A file that looks like ground only in the other byte order is refused too.

use super::{from_array, from_floats, from_greys, roughness};
use crate::{Error, ReadOptions, Result};
use defilade_core::{Layer, Size};

/// `bits` is what the file's name says of a sample, if anything.
pub(crate) fn parse_raw(
    bytes: &[u8],
    bits: Option<usize>,
    options: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Result<Layer> {
    let (depth, size) = layout(bytes.len(), bits, options.raw_size)?;
    defilade_core::require_memory("reading the heightmap", 8 * size.cell_count())?;
    if depth == 32 {
        let floats = floats(bytes, size, options)?;
        return match bits {
            Some(_) => from_floats(&floats, options, warnings),
            None => from_array(&floats, options),
        };
    }
    let decode = if options.big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let greys = match depth {
        8 => Vec::from_iter(bytes.iter().map(|&grey| u16::from(grey) * 257)),
        _ => Vec::from_iter(bytes.as_chunks().0.iter().map(|&pair| decode(pair))),
    };
    if roughness::has_swapped_bytes(&greys) {
        return Err(other_byte_order(options));
    }
    check_shape(&greys, (size, depth), options)?;
    from_greys(size, greys, options)
}

fn floats(bytes: &[u8], size: Size, options: &ReadOptions) -> Result<Layer> {
    let decode = if options.big_endian { f32::from_be_bytes } else { f32::from_le_bytes };
    let floats = Vec::from_iter(bytes.as_chunks().0.iter().map(|&four| decode(four)));
    // In the wrong order, the last digits of a float become its power of two.
    let wild = |read: fn(f32) -> f32| {
        let is_tame = |value: f32| {
            value == 0.0
                || value.is_nan()
                || value == f32::MIN
                || (1e-12..1e6).contains(&value.abs())
        };
        floats.iter().filter(|&&value| !is_tame(read(value))).count()
    };
    let swapped = |value: f32| f32::from_bits(value.to_bits().swap_bytes());
    let as_read = wild(|value| value);
    if as_read > floats.len() / 8 && as_read > 4 * wild(swapped) {
        return Err(other_byte_order(options));
    }
    let heights = floats.iter().copied().filter(|&value| super::is_height(value));
    let [low, high] =
        heights.fold([f32::MAX, f32::MIN], |[low, high], at| [low.min(at), high.max(at)]);
    let grey = |value: &f32| ((value - low) / (high - low) * f32::from(u16::MAX)) as u16;
    check_shape(&Vec::from_iter(floats.iter().map(grey)), (size, 32), options)?;
    Ok(Layer::from_vec(size, floats)?)
}

fn other_byte_order(options: &ReadOptions) -> Error {
    let remedy = if options.big_endian { "leave out" } else { "add" };
    Error::new(format!(
        "these heights are noise in this byte order and smooth in the other; {remedy} --big-endian"
    ))
}

fn check_shape(greys: &[u16], (size, depth): (Size, usize), options: &ReadOptions) -> Result<()> {
    let side = size.width();
    match options.raw_size.is_none().then(|| roughness::other_layout(greys, side)).flatten() {
        Some(likely) => Err(Error::new(format!(
            "as {side} x {side} samples of {depth} bits, this is too rough to be ground; {likely}; give its size with --raw-size WIDTH,HEIGHT"
        ))),
        None => Ok(()),
    }
}

/// The bits of a sample, and the size.
fn layout(len: usize, bits: Option<usize>, given: Option<[usize; 2]>) -> Result<(usize, Size)> {
    // Twice a square is never a square, so the length of a square map tells 8 bits from 16. Floats
    // would pass for 8 bits, and so need their size.
    let depths = match (&bits, given) {
        (Some(bits), _) => std::slice::from_ref(bits),
        (None, Some(_)) => &[16, 8, 32],
        (None, None) => &[16, 8],
    };
    for &depth in depths {
        let [width, height] = given.unwrap_or([(len / (depth / 8)).isqrt(); 2]);
        if width.saturating_mul(height).saturating_mul(depth / 8) == len {
            return Ok((depth, Size::new(width, height)?));
        }
    }
    let shape =
        given.map_or("a square".to_owned(), |[width, height]| format!("{width} x {height}"));
    let depth = match (bits, given) {
        (Some(bits), _) => bits.to_string(),
        (None, Some(_)) => "8-, 16- or 32".to_owned(),
        (None, None) => "8- or 16".to_owned(),
    };
    Err(Error::new(format!(
        "its {len} bytes are not {shape} of {depth}-bit samples; give its size with --raw-size WIDTH,HEIGHT, or name a Battlefield 1942 search map as in Tank0Level0Map.raw"
    )))
}
