//! Heights from images, arrays and raw files. In an image, the lighter a pixel, the higher the ground.
//!
//! The samples are the ground's vertices, and the first is at the origin. The spacing is the scale, or else a
//! GeoTIFF's own, or else one cell. The cell size defaults to one spacing. Given both, the ground is resampled
//! bilinearly.
//!
//! What a file's numbers mean:
//!
//! - Images, `.r8`, `.r16` and TIFFs of 8 or 16 bits hold greys, from 0 for black to the height scale for white. A
//!   colour image is read by its lightness and a colour TIFF by its red, with a warning.
//! - `.raw` holds greys of 8 or 16 bits, as its length tells. With a given size it may hold floats, which are metres.
//! - `.r32`, `.f32`, `.exr` and other TIFFs hold metres. If all are from 0 to 1 they are shares of the height scale,
//!   with a warning.
//! - GeoTIFFs and arrays hold metres.
//!
//! A height scale that is given multiplies metres.
//!
//! A sample with no data takes out the four squares round it, for movement and for sight, with a warning. That is a
//! NaN, an infinity, a number beyond `FURTHEST` or in `NO_DATA`, a GeoTIFF's own no-data value, or a wholly
//! transparent pixel of an image or an EXR file.

#[cfg(feature = "elevation")]
pub(crate) mod open_exr;
mod raw;
mod roughness;
#[cfg(feature = "elevation")]
mod survey;
#[cfg(feature = "elevation")]
pub(crate) mod tiff;

pub(crate) use raw::parse_raw;

use crate::{Error, ReadOptions, Result};
use defilade_core::{Layer, Size};

const DEFAULT_SCALE: f32 = 100.0;

/// The most that sight can work with.
const MAX_SCALE: f32 = 250_000.0;

/// What surveys write where they have no data, if the file names no value of its own.
const NO_DATA: [f32; 4] = [-9999.0, -32767.0, -32768.0, -99999.0];
/// Beyond this a float stands for no data too.
const FURTHEST: f32 = 1e30;

/// Filters overshoot a little.
const SHARES: std::ops::RangeInclusive<f32> = -0.05..=1.05;

/// What a file says of the ground.
pub(crate) struct Heights {
    /// In metres, and NaN in a hole.
    pub samples: Layer,
    /// The metres between samples.
    pub spacing: Option<f32>,
}

impl Heights {
    /// Fails if it is all holes.
    pub(crate) fn checked(self, warnings: &mut Vec<String>) -> Result<Self> {
        let holes = self.samples.values().iter().filter(|height| height.is_nan()).count();
        if holes == self.samples.size().cell_count() {
            return Err(Error::new("no sample of this heightmap has a height; export it again"));
        }
        if holes > 0 {
            warnings
                .push(format!("{holes} sample(s) have no height, so the ground has holes there"));
        }
        Ok(self)
    }
}

impl From<Layer> for Heights {
    fn from(samples: Layer) -> Self {
        Self { samples, spacing: None }
    }
}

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
    let with_alpha = image.color().has_alpha().then(|| image.to_luma_alpha16());
    let mut heights = from_greys(size, image.into_luma16().into_raw(), options)?;
    // Some tools leave an unused alpha channel all 0.
    if let Some(pixels) = with_alpha.filter(|pixels| pixels.pixels().any(|pixel| pixel[1] > 0)) {
        let clear = size.cells().zip(pixels.pixels()).filter(|(_, pixel)| pixel[1] == 0);
        clear.for_each(|(sample, _)| heights[sample] = f32::NAN);
    }
    Ok(heights)
}

/// An array's numbers are heights already, so they are scaled only on request.
pub(crate) fn from_array(values: &Layer, options: &ReadOptions) -> Result<Layer> {
    let factor = scale(options, 1.0)? * if options.invert { -1.0 } else { 1.0 };
    require_for_heights(values.size())?;
    Ok(values.map(|value| if is_height(value) { value * factor } else { f32::NAN }))
}

/// Terrain tools write floats as metres, or as shares of the whole height.
fn from_floats(values: &Layer, options: &ReadOptions, warnings: &mut Vec<String>) -> Result<Layer> {
    let mut heights = values.values().iter().filter(|&&value| is_height(value));
    if options.height_scale.is_some() || !heights.all(|height| SHARES.contains(height)) {
        return from_array(values, options);
    }
    warnings.push(format!(
        "all heights are from 0 to 1, so 1 is taken for {DEFAULT_SCALE} m; --height-scale gives another"
    ));
    from_array(values, &options.clone().with_height_scale(Some(DEFAULT_SCALE)))
}

fn is_height(value: f32) -> bool {
    value.abs() < FURTHEST && !NO_DATA.contains(&value)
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
