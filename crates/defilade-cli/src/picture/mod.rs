//! PNG pictures of layers and of the whole analysis.

mod map;
pub mod palette;

pub use map::{busiest_first, write_map};

use anyhow::Result;
use defilade::Layer;
use image::{
    ExtendedColorType, ImageEncoder,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
use std::io::Write;

/// Red, green and blue.
pub type Colour = [u8; 3];

/// One pixel for each cell.
pub fn write_layer(out: impl Write, colours: &Layer<Colour>) -> Result<()> {
    let pixels = (colours.size().width() as u32, colours.size().height() as u32);
    write_png(out, colours.values().as_flattened(), pixels, ExtendedColorType::Rgb8)
}

fn write_png(
    out: impl Write,
    bytes: &[u8],
    (width, height): (u32, u32),
    kind: ExtendedColorType,
) -> Result<()> {
    // Flat colours shrink ten times further at the lowest real level than at the default.
    let encoder = PngEncoder::new_with_quality(out, CompressionType::Level(2), FilterType::Up);
    Ok(encoder.write_image(bytes, width, height, kind)?)
}
