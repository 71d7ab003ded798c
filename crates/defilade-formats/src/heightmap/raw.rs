//! Heightmaps with no header, whose length is all that tells their shape.

use super::{from_array, from_greys, roughness};
use crate::{Error, ReadOptions, Result};
use defilade_core::{Layer, Size};

/// `bits` is what the file's name says of a sample, if anything.
pub(crate) fn parse_raw(bytes: &[u8], bits: Option<usize>, options: &ReadOptions) -> Result<Layer> {
    let (depth, size) = layout(bytes.len(), bits, options.raw_size)?;
    defilade_core::require_memory("reading the heightmap", 8 * size.cell_count())?;
    if depth == 32 {
        let decode = if options.big_endian { f32::from_be_bytes } else { f32::from_le_bytes };
        let heights = bytes.as_chunks().0.iter().map(|&four| decode(four));
        return from_array(&Layer::from_vec(size, heights.collect())?, options);
    }
    let decode = if options.big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let greys = match depth {
        8 => Vec::from_iter(bytes.iter().map(|&grey| u16::from(grey) * 257)),
        _ => Vec::from_iter(bytes.as_chunks().0.iter().map(|&pair| decode(pair))),
    };
    if roughness::has_swapped_bytes(&greys) {
        let remedy = if options.big_endian { "leave out" } else { "add" };
        return Err(Error::new(format!(
            "these heights are noise in this byte order and smooth in the other; {remedy} --big-endian"
        )));
    }
    if options.raw_size.is_none()
        && let Some(likely) = roughness::other_layout(&greys, size.width())
    {
        let side = size.width();
        return Err(Error::new(format!(
            "as {side} x {side} samples of {depth} bits, this is too rough to be ground; {likely}; give its size with --raw-size WIDTH,HEIGHT"
        )));
    }
    from_greys(size, greys, options)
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
