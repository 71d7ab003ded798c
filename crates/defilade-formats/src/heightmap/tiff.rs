//! TIFF heightmaps, from terrain tools and from surveys.

use super::{Heights, from_array, from_floats, from_greys};
use crate::{Error, ReadOptions, Result, file::Cancellable};
use defilade_core::{Layer, Size};
use std::{fmt::Display, io::Cursor};
use tiff::{
    ColorType,
    decoder::{Decoder, DecodingResult, Limits},
    tags::Tag,
};

type Reader<'a> = Decoder<Cancellable<Cursor<&'a [u8]>>>;

/// No compression that is read packs more bytes into one.
const MOST_PACKED: usize = 4096;
const METRES_IN_DEGREE: f64 = 111_320.0;
const METRES_IN_FOOT: f64 = 0.3048;
/// GeoTIFF's keys and their values: a model in degrees, and lengths in either kind of foot.
const IN_DEGREES: [u16; 2] = [1024, 2];
const IN_FEET: [[u16; 2]; 2] = [[3076, 9002], [3076, 9003]];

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
    let spacing = spacing(&mut reader, warnings);
    let no_data = reader.get_tag_ascii_string(Tag::GdalNodata).ok();
    let no_data = no_data.and_then(|text| text.trim().parse::<f32>().ok());

    let mut limits = Limits::default();
    limits.decoding_buffer_size = unpacked.max(1 << 20);
    limits.intermediate_buffer_size = limits.decoding_buffer_size.max(bytes.len());
    let pixels = reader.with_limits(limits).read_image().map_err(damaged)?;
    let is_survey = spacing.is_some() || no_data.is_some();
    let samples = match pixels {
        DecodingResult::U8(greys) if !is_survey => {
            from_greys(size, first_channel(&greys, size, |grey| u16::from(grey) * 257), options)?
        }
        DecodingResult::U16(greys) if !is_survey => {
            from_greys(size, first_channel(&greys, size, |grey| grey), options)?
        }
        pixels => {
            let values = Layer::from_vec(size, numbers(&pixels, size))?;
            let values = values.map(|value| if Some(value) == no_data { f32::NAN } else { value });
            if is_survey {
                from_array(&values, options)?
            } else {
                from_floats(&values, options, warnings)?
            }
        }
    };
    Ok(Heights { samples, spacing })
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

/// The metres from one row of a GeoTIFF to the next.
fn spacing(reader: &mut Reader, warnings: &mut Vec<String>) -> Option<f32> {
    let &[across, down] = reader.get_tag_f64_vec(Tag::ModelPixelScaleTag).ok()?.first_chunk()?;
    let keys = reader.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    let has = |[key, value]: [u16; 2]| keys.as_chunks().0.contains(&[key, 0, 1, value]);
    let unit = match (has(IN_DEGREES), IN_FEET.into_iter().any(has)) {
        (true, _) => METRES_IN_DEGREE,
        (_, true) => METRES_IN_FOOT,
        _ => 1.0,
    };
    if has(IN_DEGREES) || (across / down - 1.0).abs() > 0.01 {
        warnings.push(
            "its samples are not square on the ground, so lengths from east to west are stretched; \
             project it to metres, as with gdalwarp"
                .to_owned(),
        );
    }
    Some((down.abs() * unit) as f32).filter(|metres| metres.is_normal())
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format!(
        "cannot read this TIFF ({cause}); export it again in grey, with LZW, Deflate or no compression"
    ))
}
