//! A picture that a modder paints corrections on.
//!
//! A pixel is paint if it is at least half opaque, and within 12 of 255 of white or black. The guide picture has
//! neither colour, so a modder may paint on a copy of it.

use super::read_with;
use crate::{Error, Result, picture};
use defilade_core::{BitGrid, Size};
use image::DynamicImage;
use std::path::Path;

/// So near to white or black, in every channel, counts as that. Editors shift colours a little.
const TOLERANCE: u8 = 12;

/// White blocks and black frees, as in a painted map. Any other colour, and what is transparent, is no paint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PaintLayer {
    /// With north up, and a pixel for each metre.
    pub blocked: BitGrid,
    /// The same.
    pub freed: BitGrid,
}

impl PaintLayer {
    /// Fails unless the picture has a pixel for each metre of the world, or if it is all white or black.
    pub fn read(path: impl AsRef<Path>, world_size: usize) -> Result<Self> {
        read_with(path.as_ref(), |bytes| {
            let (size, image) =
                picture::decode_checked(bytes, |size| check_size(size, world_size))?;
            let layer = Self::of(size, image)?;
            if layer.areas().iter().any(|&area| area > size.cell_count() / 100 * 99) {
                return Err(Error::new(
                    "nearly all of it is white or black, which would overrule the whole bake; save it with its transparency",
                ));
            }
            Ok(layer)
        })
    }

    /// The square metres that it blocks, and that it frees.
    pub fn areas(&self) -> [usize; 2] {
        [self.blocked.count(), self.freed.count()]
    }

    fn of(size: Size, image: DynamicImage) -> Result<Self> {
        let pixels = image.into_rgba8();
        let pixels = pixels.as_raw().as_chunks::<4>().0;
        let all_of = |shade: u8| {
            let is_it = |&[red, green, blue, alpha]: &[u8; 4]| {
                alpha >= 128
                    && [red, green, blue].iter().all(|channel| channel.abs_diff(shade) <= TOLERANCE)
            };
            let word = |group: &[[u8; 4]]| {
                group.iter().rfold(0, |word, pixel| word << 1 | u64::from(is_it(pixel)))
            };
            BitGrid::from_words(size, pixels.chunks(64).map(word).collect())
        };
        Ok(Self { blocked: all_of(u8::MAX)?, freed: all_of(0)? })
    }
}

fn check_size(size: Size, world_size: usize) -> Result<()> {
    let [width, height] = [size.width(), size.height()];
    match [width, height] == [world_size; 2] {
        true => Ok(()),
        false => Err(Error::new(format!(
            "it has {width} x {height} pixels, but the world is {world_size} m wide; make it {world_size} x {world_size}"
        ))),
    }
}
