//! What the tags of GeoTIFF and of GDAL say about a TIFF's numbers.

use super::{is_height, tiff::Reader};
use tiff::tags::Tag;

const METRES_IN_DEGREE: f64 = 111_320.0;
const METRES_IN_FOOT: f64 = 0.3048;
const GDAL_METADATA: u16 = 42112;
/// GeoTIFF's keys, and their values for degrees and for either kind of foot.
const MODEL: u16 = 1024;
const LENGTH_UNIT: u16 = 3076;
const HEIGHT_UNIT: u16 = 4099;
const DEGREES: u16 = 2;
const FEET: [u16; 2] = [9002, 9003];

pub(super) struct Survey {
    /// The metres from one row to the next.
    pub spacing: Option<f32>,
    no_data: Option<f32>,
    /// From a number to metres.
    scale: f32,
    offset: f32,
}

impl Survey {
    /// `None` if the file has no such tags.
    pub(super) fn read(reader: &mut Reader, warnings: &mut Vec<String>) -> Option<Self> {
        let keys = reader.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
        let has = |key: u16, value: u16| keys.as_chunks().0.contains(&[key, 0, 1, value]);
        let unit =
            |key: u16| if FEET.iter().any(|&foot| has(key, foot)) { METRES_IN_FOOT } else { 1.0 };
        let spacing = steps(reader).map(|[across, down, north]| {
            let (unit, narrowing) = match has(MODEL, DEGREES) {
                true => (METRES_IN_DEGREE, libm::cos(north.to_radians())),
                false => (unit(LENGTH_UNIT), 1.0),
            };
            if (across * narrowing / down - 1.0).abs() > 0.02 {
                warnings.push(
                    "its samples are not square on the ground, so lengths from east to west are stretched; \
                     project it to metres, as with gdalwarp"
                        .to_owned(),
                );
            }
            (down * unit) as f32
        });
        let no_data = reader
            .get_tag_ascii_string(Tag::GdalNodata)
            .ok()
            .and_then(|text| text.trim().parse().ok());
        let items = reader
            .get_tag_ascii_string(Tag::from_u16_exhaustive(GDAL_METADATA))
            .unwrap_or_default();
        let [scale, offset] = ["SCALE", "OFFSET"].map(|name| {
            let (_, item) = items.split_once(&format!("name=\"{name}\""))?;
            item.split(['>', '<']).nth(1)?.trim().parse::<f32>().ok()
        });
        spacing.or(no_data).or(scale)?;
        let metres = unit(HEIGHT_UNIT) as f32;
        Some(Self {
            spacing: spacing.filter(|metres| metres.is_normal()),
            no_data,
            scale: scale.unwrap_or(1.0) * metres,
            offset: offset.unwrap_or(0.0) * metres,
        })
    }

    pub(super) fn metres(&self, value: f32) -> f32 {
        if is_height(value) && Some(value) != self.no_data {
            value * self.scale + self.offset
        } else {
            f32::NAN
        }
    }
}

/// In the file's units: from column to column, from row to row, and how far north it starts.
fn steps(reader: &mut Reader) -> Option<[f64; 3]> {
    let mut numbers = |tag| reader.get_tag_f64_vec(tag).unwrap_or_default();
    if let &[across, down, ..] = &numbers(Tag::ModelPixelScaleTag)[..] {
        return Some([
            across.abs(),
            down.abs(),
            numbers(Tag::ModelTiepointTag).get(4).copied().unwrap_or(0.0),
        ]);
    }
    let &[a, b, _, _, c, d, _, north] = numbers(Tag::ModelTransformationTag).first_chunk()?;
    Some([libm::hypot(a, c), libm::hypot(b, d), north])
}
