//! Heights from images and raw files: the lighter a pixel, the higher the ground.

mod raw;
mod roughness;

pub(crate) use raw::parse_raw;

use crate::{Error, ReadOptions, Result};
use defilade_core::{Layer, Size};

const DEFAULT_SCALE: f32 = 100.0;

/// The most that sight can work with.
const MAX_SCALE: f32 = 250_000.0;

#[cfg(feature = "images")]
pub(crate) fn parse_image(
    bytes: &[u8],
    options: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Result<Layer> {
    let (size, image) = crate::picture::decode(bytes)?;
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

/// An array's numbers are heights already, so they are scaled only on request.
pub(crate) fn from_array(values: &Layer, options: &ReadOptions) -> Result<Layer> {
    let factor = scale(options, 1.0)? * if options.invert { -1.0 } else { 1.0 };
    if let Some(cell) = values.size().cells().find(|&cell| !values[cell].is_finite()) {
        return Err(Error::new(format!(
            "the height at {cell} is {}; fill it with a number",
            values[cell]
        )));
    }
    require_for_heights(values.size())?;
    Ok(values.map(|value| value * factor))
}

fn from_greys(size: Size, greys: Vec<u16>, options: &ReadOptions) -> Result<Layer> {
    require_for_heights(size)?;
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

fn require_for_heights(size: Size) -> Result<()> {
    Ok(defilade_core::require_memory(
        "reading the heightmap",
        size_of::<f32>() * size.cell_count(),
    )?)
}
