//! Images as levels, in every pixel format.

use defilade_core::Space;
use defilade_formats::{Format, ReadOptions, parse_level};
use image::{DynamicImage, GrayImage, ImageFormat, RgbImage, RgbaImage};
use std::io::Cursor;

const GREYS: [u8; 6] = [0, 127, 128, 255, 249, 250];
const FREE: [u8; 6] = [0, 0, 1, 1, 1, 1];

fn read_with(bytes: &[u8], threshold: u8, invert: bool) -> Result<Vec<u8>, String> {
    let mut options = ReadOptions::default();
    (options.threshold, options.invert) = (threshold, invert);
    let level = parse_level(bytes, Format::Image, &options).map_err(|error| error.to_string())?;
    Ok(level.terrain.free_cells(Space::Move).unwrap().to_layer().into_vec())
}

fn read(bytes: &[u8]) -> Vec<u8> {
    read_with(bytes, 128, false).unwrap()
}

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn greys() -> DynamicImage {
    GrayImage::from_vec(3, 2, GREYS.to_vec()).unwrap().into()
}

#[test]
fn every_depth_and_channel_count_gives_the_same_level() {
    let grey = greys();
    let eight_bit: [DynamicImage; 4] =
        [grey.clone(), grey.to_luma_alpha8().into(), grey.to_rgb8().into(), grey.to_rgba8().into()];
    let sixteen_bit: [DynamicImage; 4] = [
        grey.to_luma16().into(),
        grey.to_luma_alpha16().into(),
        grey.to_rgb16().into(),
        grey.to_rgba16().into(),
    ];
    let pngs =
        eight_bit.iter().chain(&sixteen_bit).map(|image| encode(image.clone(), ImageFormat::Png));
    for bytes in pngs.chain(eight_bit.iter().map(|image| encode(image.clone(), ImageFormat::Bmp))) {
        assert_eq!(read(&bytes), FREE);
        assert_eq!(read_with(&bytes, 250, false).unwrap(), [0, 0, 0, 1, 0, 1]);
        assert_eq!(read_with(&bytes, 128, true).unwrap(), [1, 1, 0, 0, 0, 0]);
    }
}

#[test]
fn a_pgm_is_scaled_by_its_own_maximum() {
    assert_eq!(read(&[b"P5 3 2 255\n".as_slice(), &GREYS].concat()), FREE);
    assert_eq!(read(b"P2\r\n# by hand\r\n3 2\r\n1\r\n0 0 1\r\n1 1 1\r\n"), FREE);
    assert_eq!(read(b"P2 3 2 1000 0 490 510 1000 900 800"), FREE);
    assert_eq!(read(b"P5 2 1 65535\n\x00\xff\xff\x00"), [0, 1]);
}

#[test]
fn a_palette_image_is_read_by_its_colours() {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 4, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_palette([255, 255, 255, 0, 0, 0].as_slice());
    encoder.write_header().unwrap().write_image_data(&[0b0100_0000]).unwrap();
    assert_eq!(read(&bytes), [1, 0, 1, 1]);
}

#[test]
fn a_colour_is_as_light_as_it_looks() {
    let yellow_blue_green_red = vec![255, 255, 0, 0, 0, 255, 0, 255, 0, 255, 0, 0];
    let image = RgbImage::from_vec(4, 1, yellow_blue_green_red).unwrap();
    assert_eq!(read(&encode(image, ImageFormat::Png)), [1, 0, 1, 0]);
}

#[test]
fn transparent_pixels_are_whatever_was_not_painted() {
    let black = [0, 0, 0, 255];
    let white = [255; 4];
    // The colour under a transparent pixel is an accident of the editor.
    for clear in [[0; 4], [255, 255, 255, 0]] {
        let level = |pixels: [[u8; 4]; 3]| {
            read(&encode(RgbaImage::from_vec(3, 1, pixels.concat()).unwrap(), ImageFormat::Png))
        };
        assert_eq!(level([black, clear, black]), [0, 1, 0]);
        assert_eq!(level([white, clear, white]), [1, 0, 1]);
        assert_eq!(level([white, clear, black]), [1, 0, 0]);
    }
}

#[test]
fn an_image_past_the_limit_is_refused_from_its_header() {
    let mut png = Vec::new();
    let mut writer = png::Encoder::new(&mut png, 100_000, 100_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0x78, 0x9c]).unwrap();
    drop(writer);
    for bytes in [png.as_slice(), b"P5 100000 100000 255\n"] {
        let message = read_with(bytes, 128, false).unwrap_err();
        assert!(message.contains("100000 x 100000 cells is not supported"), "{message}");
    }
}

#[test]
fn a_pgm_with_more_pixels_than_its_header_says_is_refused() {
    for bytes in [b"P2 2 2 255 255 0 255 255 0 255\n".as_slice(), b"P5 2 1 255\n\xff\0\xff"] {
        assert!(read_with(bytes, 128, false).unwrap_err().contains("but there are more"));
    }
}

#[test]
fn a_cut_or_foreign_file_is_refused() {
    let png = encode(greys(), ImageFormat::Png);
    let bmp = encode(greys(), ImageFormat::Bmp);
    for bytes in [&png[..png.len() - 24], &bmp[..bmp.len() - 5], b"P5 3 2 255\n\0\0", b"hello"] {
        let message = read_with(bytes, 128, false).unwrap_err();
        assert!(message.contains("cannot read this image"), "{message}");
    }
}

fn read_heights(bytes: &[u8], scale: f32, invert: bool) -> Result<(Vec<f32>, usize), String> {
    let mut options = ReadOptions::default();
    (options.height_scale, options.invert) = (Some(scale), invert);
    let level = parse_level(bytes, Format::Image, &options).map_err(|error| error.to_string())?;
    let of_the_image = level.warnings.iter().filter(|warning| warning.contains("this heightmap"));
    Ok((level.terrain.ground_heights().into_vec(), of_the_image.count()))
}

#[test]
fn a_heightmap_runs_from_0_to_its_scale_at_every_depth() {
    for image in [greys(), greys().to_luma16().into(), greys().to_rgba8().into()] {
        let bytes = encode(image, ImageFormat::Png);
        let rising = [[0, 1, 3, 4], [1, 2, 4, 5]]
            .map(|corners| corners.iter().map(|&at| f32::from(GREYS[at])).sum::<f32>() / 4.0);
        let falling = rising.map(|height| 255.0 - height);
        assert_eq!(read_heights(&bytes, 255.0, false), Ok((rising.to_vec(), 0)));
        assert_eq!(read_heights(&bytes, 255.0, true), Ok((falling.to_vec(), 0)));
    }
    let fine = image::ImageBuffer::<image::Luma<u16>, _>::from_vec(3, 2, vec![0, 1, 2, 3, 4, 5]);
    let heights = read_heights(&encode(fine.unwrap(), ImageFormat::Png), 65_535.0, false);
    assert_eq!(heights.unwrap().0, [2.0, 3.0]);
}

#[test]
fn a_heightmap_in_colour_gets_a_warning_and_a_bad_scale_an_error() {
    let bytes = encode(RgbImage::from_pixel(3, 2, [9, 200, 30].into()), ImageFormat::Png);
    assert_eq!(read_heights(&bytes, 1.0, false).unwrap().1, 1);
    for scale in [0.0, -1.0, f32::NAN, 1e9] {
        assert!(read_heights(&bytes, scale, false).unwrap_err().contains("the height scale is"));
    }
}
