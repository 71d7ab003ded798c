//! PNG pictures of layers and of the whole analysis.

mod map;
pub mod palette;

pub use map::write_map;

use anyhow::Result;
use defilade::Layer;
use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
use std::io::Write;

/// Red, green and blue.
pub type Colour = [u8; 3];

/// One pixel for each cell.
pub fn write_layer(out: impl Write, colours: &Layer<Colour>) -> Result<()> {
    let (width, height) = (colours.size().width() as u32, colours.size().height() as u32);
    let bytes = colours.values().as_flattened();
    Ok(PngEncoder::new(out).write_image(bytes, width, height, ExtendedColorType::Rgb8)?)
}
