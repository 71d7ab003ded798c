//! Heights from images and raw files: the lighter a pixel, the higher the ground.

use crate::{Error, ReadOptions, Result, picture};
use defilade::{Layer, Size};

const DEFAULT_SCALE: f32 = 100.0;

/// The most that sight can work with.
const MAX_SCALE: f32 = 250_000.0;

pub(crate) fn parse_image(
    bytes: &[u8],
    options: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Result<Layer> {
    let (size, image) = picture::decode(bytes)?;
    if image.color().has_color() && image.to_rgb16().pixels().any(|pixel| pixel.0 != [pixel[0]; 3])
    {
        warnings
            .push("this heightmap is in colour; its lightness is taken as the height".to_owned());
    }
    if image.color().has_alpha()
        && image.to_luma_alpha8().pixels().any(|pixel| pixel[1] < u8::MAX / 2)
    {
        warnings.push(
            "this heightmap has transparent pixels; their lightness counts all the same".to_owned(),
        );
    }
    from_greys(size, image.into_luma16().into_raw(), options)
}

/// A file with no header. `bits` is what its name says of a sample, if anything.
pub(crate) fn parse_raw(
    bytes: &[u8],
    bits: Option<usize>,
    options: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Result<Layer> {
    // Twice a square is never a square, so the length of a square map tells its depth.
    let fit = |depth: usize| {
        let [width, height] = options.raw_size.unwrap_or([(bytes.len() / (depth / 8)).isqrt(); 2]);
        (width.saturating_mul(height).saturating_mul(depth / 8) == bytes.len())
            .then_some((depth, width, height))
    };
    let (depth, width, height) = bits.map_or_else(|| fit(16).or(fit(8)), fit).ok_or_else(|| {
        let shape = options.raw_size.map_or("a square".to_owned(), |[width, height]| format!("{width} x {height}"));
        let depth = bits.map_or("8- or 16".to_owned(), |bits| bits.to_string());
        Error::new(format!(
            "its {} bytes are not {shape} of {depth}-bit samples; give its size with --raw-size WIDTH,HEIGHT, or name a Battlefield 1942 search map as in Tank0Level0Map.raw",
            bytes.len()
        ))
    })?;
    let size = Size::new(width, height)?;
    if depth == 8 {
        return from_greys(
            size,
            bytes.iter().map(|&grey| u16::from(grey) * 257).collect(),
            options,
        );
    }
    let decode = if options.big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let greys = Vec::from_iter(bytes.as_chunks().0.iter().map(|&pair| decode(pair)));
    let roughness = |read: fn(u16) -> u16| {
        greys.windows(2).map(|pair| u64::from(read(pair[0]).abs_diff(read(pair[1])))).sum::<u64>()
    };
    let (as_read, swapped) = (roughness(|grey| grey), roughness(u16::swap_bytes));
    if as_read > 4 * swapped && as_read > 4096 * greys.len() as u64 {
        let remedy = if options.big_endian { "leave out" } else { "add" };
        warnings.push(format!("these heights are noise in this byte order and smooth in the other; {remedy} --big-endian"));
    }
    from_greys(size, greys, options)
}

/// An array's numbers are heights already, so they are scaled only on request.
pub(crate) fn from_array(values: &Layer, options: &ReadOptions) -> Result<Layer> {
    let factor = scale(options, 1.0)? * if options.invert { -1.0 } else { 1.0 };
    if let Some(cell) = values.size().cells().find(|&cell| !values[cell].is_finite()) {
        return Err(Error::new(format!(
            "the height at {cell} is {}; fill it with a number",
            values[cell]
        )));
    }
    Ok(values.map(|value| value * factor))
}

fn from_greys(size: Size, greys: Vec<u16>, options: &ReadOptions) -> Result<Layer> {
    let scale = f64::from(scale(options, DEFAULT_SCALE)?);
    let heights = greys.into_iter().map(|grey| {
        let grey = if options.invert { u16::MAX - grey } else { grey };
        (f64::from(grey) / f64::from(u16::MAX) * scale) as f32
    });
    Ok(Layer::from_vec(size, heights.collect())?)
}

fn scale(options: &ReadOptions, default: f32) -> Result<f32> {
    match options.height_scale.unwrap_or(default) {
        scale if scale > 0.0 && scale <= MAX_SCALE => Ok(scale),
        scale => Err(Error::new(format!(
            "the height scale is {scale}, but it must be above 0 and at most {MAX_SCALE} metres"
        ))),
    }
}
