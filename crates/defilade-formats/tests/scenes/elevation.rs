//! Heightmaps of floats, from terrain tools and surveys.

use crate::{gltf_writer::floats, *};
use defilade_core::{Layer, Size};
use exr::prelude::{Image, SpecificChannels, Vec2, WritableImage};
use std::io::Write;
use tiff::{
    encoder::{TiffEncoder, colortype},
    tags::Tag,
};

const SIDE: usize = 5;

/// A ramp with a hole in one corner.
fn ramp(hole: f32) -> Vec<f32> {
    (0..SIDE * SIDE)
        .map(|at| if at == 0 { hole } else { 10.0 + (at % SIDE) as f32 / 2.0 })
        .collect()
}

fn as_tiff(heights: &[f32], spacing: Option<f64>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut file = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = file.new_image::<colortype::Gray32Float>(SIDE as u32, SIDE as u32).unwrap();
    if let Some(metres) = spacing {
        image.encoder().write_tag(Tag::ModelPixelScaleTag, &[metres, metres, 0.0][..]).unwrap();
        image.encoder().write_tag(Tag::GdalNodata, "-5").unwrap();
    }
    image.write_data(heights).unwrap();
    bytes.into_inner()
}

fn as_exr(heights: &[f32]) -> Vec<u8> {
    let pixel = |Vec2(x, y): Vec2<usize>| (1.0_f32, heights[y * SIDE + x]);
    let channels = SpecificChannels::build()
        .with_channel("View.A")
        .with_channel("View.Y")
        .with_pixel_fn(pixel);
    let mut bytes = Cursor::new(Vec::new());
    Image::from_channels((SIDE, SIDE), channels)
        .write()
        .non_parallel()
        .to_buffered(&mut bytes)
        .unwrap();
    bytes.into_inner()
}

fn as_npz(arrays: &[(&str, &[f32])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, values) in arrays {
        let layer = Layer::from_vec(Size::new(SIDE, SIDE).unwrap(), values.to_vec()).unwrap();
        let mut bytes = Vec::new();
        defilade_formats::write_npy(&mut bytes, &layer).unwrap();
        archive
            .start_file(format!("{name}.npy"), zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(&bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn every_kind_gives_the_same_ground_with_the_same_hole() {
    for hole in [f32::NAN, -9999.0, f32::MIN] {
        let made = ramp(hole);
        for (format, bytes) in [
            (Format::Raw32, floats(&made)),
            (Format::Tiff, as_tiff(&made, None)),
            (Format::Exr, as_exr(&made)),
            (Format::Npz, as_npz(&[("water", &[0.0; SIDE * SIDE]), ("elevation", &made)])),
        ] {
            let level = read(&bytes, format, &ReadOptions::default()).unwrap();
            assert_eq!(drawn(&level), "_... .... .... ....", "{format:?}");
            assert_eq!(heights(&level)[4..8], [10.25, 10.75, 11.25, 11.75], "{format:?}");
            assert_warns(&level, &["1 sample(s) have no height"]);
            assert!(read(&bytes[..bytes.len() / 2], format, &plain()).is_err(), "{format:?}");
        }
    }
}

#[test]
fn a_survey_gives_its_spacing_and_its_mark_for_no_data() {
    let level =
        read(as_tiff(&ramp(-5.0), Some(30.0)), Format::Tiff, &ReadOptions::default()).unwrap();
    assert_eq!((&*drawn(&level), level.terrain.cell_size()), ("_... .... .... ....", 30.0));
}

#[test]
fn a_survey_in_feet_with_a_matrix_and_a_scale_gives_metres() {
    let mut bytes = Cursor::new(Vec::new());
    let mut file = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = file.new_image::<colortype::Gray16>(2, 2).unwrap();
    let matrix = [100.0, 0.0, 0.0, 7.0, 0.0, -100.0, 0.0, 9.0];
    image
        .encoder()
        .write_tag(Tag::ModelTransformationTag, &[matrix, [0.0; 8]].concat()[..])
        .unwrap();
    let keys: [u16; 12] = [1, 1, 0, 2, 3076, 0, 1, 9002, 4099, 0, 1, 9002];
    image.encoder().write_tag(Tag::GeoKeyDirectoryTag, &keys[..]).unwrap();
    image
        .encoder()
        .write_tag(Tag::Unknown(42112), r#"<Item name="SCALE" role="scale">0.1</Item>"#)
        .unwrap();
    image.write_data(&[1000; 4]).unwrap();
    let level = read(bytes.into_inner(), Format::Tiff, &ReadOptions::default()).unwrap();
    assert!(
        [level.terrain.cell_size(), heights(&level)[0]]
            .iter()
            .all(|metres| (metres - 30.48).abs() < 1e-3)
    );
}

#[test]
fn shares_of_the_whole_height_are_scaled_as_greys_are() {
    let level = read(as_exr(&[0.25; SIDE * SIDE]), Format::Exr, &plain()).unwrap();
    assert_eq!(heights(&level)[0], 25.0);
    assert_warns(&level, &["from 0 to 1", "--height-scale"]);
}

#[test]
fn floats_in_the_other_byte_order_are_noticed() {
    let bytes = Vec::from_iter((0..64).flat_map(|at| (10.0 + (at as f32).sqrt()).to_be_bytes()));
    assert_says(&read(&bytes, Format::Raw32, &plain()).unwrap_err(), &["add --big-endian"]);
    assert!(read(&bytes, Format::Raw32, &plain().with_big_endian(true)).is_ok());
}

#[test]
fn an_archive_of_several_grids_needs_a_name() {
    let bytes = as_npz(&[("open", &[1.0; SIDE * SIDE]), ("shut", &[0.0; SIDE * SIDE])]);
    assert_says(
        &read(&bytes, Format::Npz, &plain()).unwrap_err(),
        &["--level", "\"open\", \"shut\""],
    );
    let level =
        read(&bytes, Format::Npz, &with(|options| options.tiles.level = Some("Open".into())));
    assert_eq!(level.unwrap().terrain.walkable().count(), SIDE * SIDE);
}

#[test]
fn a_small_file_that_claims_a_large_size_is_refused_unread() {
    let mut bytes = as_exr(&ramp(0.0));
    let key = b"dataWindow\0box2i\0";
    let window = bytes.windows(key.len()).position(|at| at == key).unwrap() + key.len() + 4;
    bytes[window + 8..window + 16].copy_from_slice([16_000_i32.to_le_bytes(); 2].as_flattened());
    assert_says(&read(bytes, Format::Exr, &plain()).unwrap_err(), &["cannot read this EXR"]);
}

#[test]
fn sight_passes_through_a_hole_and_not_through_the_ground_beside_it() {
    let level = read(floats(&ramp(f32::NAN)), Format::Raw32, &plain()).unwrap();
    let sight = defilade_core::Sight::new(&level.terrain, &Default::default()).unwrap();
    let hits = |at: f32| {
        sight
            .cast(Point::new(at, at + 0.1, 20.0), Point::new(at, at + 0.1, -20.0))
            .unwrap()
            .is_some()
    };
    assert_eq!([hits(0.5), hits(1.5)], [false, true]);
}
