//! Images as heights: the lighter a pixel, the higher the ground.

use crate::{Error, Level, Result, picture};
use defilade::{Layer, Terrain};

/// The most that sight can work with.
const MAX_SCALE: f32 = 250_000.0;

pub(crate) fn parse(bytes: &[u8], scale: f32, invert: bool) -> Result<Level> {
    if !(scale > 0.0 && scale <= MAX_SCALE) {
        return Err(Error::new(format!(
            "the height scale is {scale}, but it must be above 0 and at most {MAX_SCALE} metres"
        )));
    }
    let (size, image) = picture::decode(bytes)?;
    let is_coloured = image.color().has_color()
        && image.to_rgb16().pixels().any(|pixel| pixel.0 != [pixel[0]; 3]);
    let has_holes = image.color().has_alpha()
        && image.to_luma_alpha8().pixels().any(|pixel| pixel[1] < u8::MAX / 2);
    let warnings = [
        (is_coloured, "this heightmap is in colour; its lightness is taken as the height"),
        (has_holes, "this heightmap has transparent pixels; their lightness counts all the same"),
    ];
    let warnings = Vec::from_iter(
        warnings.iter().filter(|(is_due, _)| *is_due).map(|(_, text)| (*text).to_owned()),
    );
    let heights = image.into_luma16().into_raw().into_iter().map(|grey| {
        let grey = if invert { u16::MAX - grey } else { grey };
        (f64::from(grey) / f64::from(u16::MAX) * f64::from(scale)) as f32
    });
    Ok(Level::new(Terrain::from_heights(Layer::from_vec(size, heights.collect())?)?, warnings))
}
