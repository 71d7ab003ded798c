//! TIFF heightmaps, from terrain tools and from surveys.
//!
//! LZW and Deflate compression are read. A GeoTIFF's feet, scale and offset are applied, but not its place on the
//! earth. A mask is not used and gives a warning, as do samples that are not square on the ground.

use super::{Heights, from_array, from_floats, from_greys, survey::Survey};
use crate::{Error, ReadOptions, Result, file::Cancellable};
use defilade_core::{Layer, Size};
use std::{fmt::Display, io::Cursor};
use tiff::{
    ColorType,
    decoder::{Decoder, DecodingResult, Limits},
    tags::Tag,
};

pub(super) type Reader<'a> = Decoder<Cancellable<Cursor<&'a [u8]>>>;

/// No compression that is read packs more bytes into one.
const MOST_PACKED: usize = 4096;
/// A flag of an image in the file.
const IS_MASK: u32 = 4;

pub(crate) fn parse(
    bytes: &[u8],
    options: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Result<Heights> {
    let mut reader = Decoder::new(Cancellable(Cursor::new(bytes))).map_err(damaged)?;
    let (width, height) = reader.dimensions().map_err(damaged)?;
    let size = Size::new(width as usize, height as usize)?;
    let colours = reader.colortype().map_err(damaged)?;
    let unpacked = reader.image_buffer_layout().map_err(damaged)?.len;
    if unpacked / MOST_PACKED > bytes.len() {
        return Err(damaged(format_args!("it is too short for {width} x {height} pixels")));
    }
    defilade_core::require_memory("reading the heightmap", unpacked + 8 * size.cell_count())?;
    if colours.bit_depth() < 8 || matches!(colours, ColorType::Palette(_)) {
        return Err(damaged("it has a palette, or fewer than 8 bits a sample"));
    }
    if matches!(colours, ColorType::RGB(_) | ColorType::RGBA(_)) {
        warnings.push("this heightmap is in colour; its red is taken as the height".to_owned());
    }
    let survey = Survey::read(&mut reader, warnings);
    // The decoder turns such numbers over, which is right for greys alone.
    let is_white_zero =
        reader.get_tag_u32(Tag::PhotometricInterpretation).is_ok_and(|kind| kind == 0);

    let mut limits = Limits::default();
    limits.decoding_buffer_size = unpacked.max(1 << 20);
    limits.intermediate_buffer_size = limits.decoding_buffer_size.max(bytes.len());
    let mut reader = reader.with_limits(limits);
    let pixels = reader.read_image().map_err(damaged)?;
    if reader.more_images()
        && (reader.next_image().is_err()
            || reader.get_tag_u32(Tag::NewSubfileType).is_ok_and(|kind| kind & IS_MASK != 0))
    {
        warnings.push("its mask is not read, so the ground has no holes there; export it with a no-data value".to_owned());
    }
    let samples = match (pixels, &survey) {
        (DecodingResult::U8(greys), None) => {
            from_greys(size, first_channel(&greys, size, |grey| u16::from(grey) * 257), options)?
        }
        (DecodingResult::U16(greys), None) => {
            from_greys(size, first_channel(&greys, size, |grey| grey), options)?
        }
        _ if is_white_zero => return Err(damaged("its 0 is white")),
        (pixels, None) => {
            from_floats(&Layer::from_vec(size, numbers(&pixels, size))?, options, warnings)?
        }
        (pixels, Some(survey)) => {
            let metres = numbers(&pixels, size).into_iter().map(|value| survey.metres(value));
            from_array(&Layer::from_vec(size, metres.collect())?, options)?
        }
    };
    Ok(Heights { samples, spacing: survey.and_then(|survey| survey.spacing) })
}

fn first_channel<T: Copy, U>(values: &[T], size: Size, convert: impl Fn(T) -> U) -> Vec<U> {
    let channels = (values.len() / size.cell_count()).max(1);
    values.iter().copied().step_by(channels).map(convert).collect()
}

fn numbers(pixels: &DecodingResult, size: Size) -> Vec<f32> {
    match pixels {
        DecodingResult::U8(values) => first_channel(values, size, f32::from),
        DecodingResult::U16(values) => first_channel(values, size, f32::from),
        DecodingResult::U32(values) => first_channel(values, size, |value| value as f32),
        DecodingResult::U64(values) => first_channel(values, size, |value| value as f32),
        DecodingResult::I8(values) => first_channel(values, size, f32::from),
        DecodingResult::I16(values) => first_channel(values, size, f32::from),
        DecodingResult::I32(values) => first_channel(values, size, |value| value as f32),
        DecodingResult::I64(values) => first_channel(values, size, |value| value as f32),
        DecodingResult::F16(values) => first_channel(values, size, f32::from),
        DecodingResult::F32(values) => first_channel(values, size, f32::from),
        DecodingResult::F64(values) => first_channel(values, size, |value| value as f32),
    }
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format!(
        "cannot read this TIFF ({cause}); export it again in grey, with LZW, Deflate or no compression"
    ))
}
