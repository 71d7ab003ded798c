//! Painted maps. The `image` crate is the twin of the fast bitmap reader.

use crate::{assert_fails, map, varied, write};
use defilade_core::{Cell, Layer, Place, Space, bf1942::SearchMap};
use defilade_formats::{
    ReadOptions, Result,
    bf1942::{
        Content, GameFile, PaintedOptions, eight_bit_bytes, read_search_map, write_bitmap,
        write_indexed_bitmap,
    },
    read_level,
};
use image::{DynamicImage, GrayImage, ImageFormat, Luma};
use std::io::Cursor;
use tempfile::TempDir;

fn picture(map: &SearchMap) -> GrayImage {
    let side = map.free_cells().size().width() as u32;
    GrayImage::from_fn(side, side, |x, y| {
        Luma([if map.free_cells().get(Cell::new(x as i32, (side - 1 - y) as i32)) {
            0
        } else {
            255
        }])
    })
}

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn read(name: &str, bytes: &[u8], world_size: Option<usize>) -> Result<(SearchMap, Vec<String>)> {
    let folder = TempDir::new().unwrap();
    let mut options = PaintedOptions::default();
    options.world_size = world_size;
    read_search_map(write(&folder, name, bytes), &options)
}

fn bitmaps(map: &SearchMap) -> Vec<Vec<u8>> {
    let mut one_bit = Vec::new();
    let mut four_bit = Vec::new();
    write_bitmap(&mut one_bit, map).unwrap();
    let indexes =
        Layer::from_fn(map.free_cells().size(), |at| if map.free_cells().get(at) { 9 } else { 2 });
    let palette = std::array::from_fn(|index| [if index == 9 { 0 } else { 255 }; 3]);
    write_indexed_bitmap(&mut four_bit, &indexes, &palette).unwrap();
    let mut white_first = one_bit.clone();
    white_first[54..62].rotate_left(4);
    white_first[62..].iter_mut().for_each(|byte| *byte = !*byte);
    let side = map.free_cells().size().width();
    let rows = Vec::from_iter(one_bit[62..].chunks(side / 8).rev()).concat();
    let top_down =
        [&one_bit[..22], &(-(side as i32)).to_le_bytes(), &one_bit[26..62], &rows].concat();
    let grey = DynamicImage::from(picture(map));
    let mut no_alpha = encoded(grey.to_rgba8(), ImageFormat::Bmp);
    no_alpha[30] = 0;
    let depths = [grey.clone(), grey.to_rgb8().into(), grey.to_rgba8().into()];
    let mut all = vec![one_bit, four_bit, white_first, top_down, no_alpha];
    all.extend(depths.map(|image| encoded(image, ImageFormat::Bmp)));
    all
}

#[test]
fn black_is_free_and_north_is_up_at_any_depth() {
    let map = varied(256, 0);
    let grey = DynamicImage::from(picture(&map));
    let depths =
        [grey.clone(), grey.to_luma16().into(), grey.to_rgba8().into(), grey.to_rgb16().into()];
    for bytes in
        bitmaps(&map).into_iter().chain(depths.map(|image| encoded(image, ImageFormat::Png)))
    {
        assert_eq!(image::load_from_memory(&bytes).unwrap().to_luma8(), picture(&map));
        assert_eq!(read("painted.bmp", &bytes, None).unwrap(), (map.clone(), vec![]));
    }
}

#[test]
fn grey_pixels_are_counted_and_placed_with_the_threshold() {
    let mut image = picture(&map(128, 0, |_, _| true));
    (image[(70, 120)], image[(71, 120)], image[(3, 125)]) = (Luma([127]), Luma([128]), Luma([254]));
    let colour = DynamicImage::from(DynamicImage::from(image.clone()).to_rgb8());
    let files = [
        encoded(image.clone(), ImageFormat::Bmp),
        encoded(image, ImageFormat::Png),
        encoded(colour, ImageFormat::Bmp),
    ];
    for bytes in files {
        let (read, warnings) = read("painted.bmp", &bytes, None).unwrap();
        assert_eq!(read, map(128, 0, |x, z| ![(71, 7), (3, 2)].contains(&(x, z))));
        for part in ["3 pixel(s) are grey", "70,120", "3,125", "threshold of 128"] {
            assert!(warnings[0].contains(part), "{warnings:?}");
        }
    }
}

#[test]
fn an_image_that_cannot_be_a_map_is_refused_with_the_cause() {
    for format in [ImageFormat::Bmp, ImageFormat::Png] {
        let sized =
            |width, height| read("a.bmp", &encoded(GrayImage::new(width, height), format), None);
        assert_fails(
            sized(128, 64),
            "a.bmp: 128 x 64 pixels cannot be a search map: it is not square",
        );
        assert_fails(sized(100, 100), "not a power of two");
    }
    let bitmap = &bitmaps(&varied(256, 0))[0];
    assert_fails(read("a.bmp", &bitmap[..5000], None), "truncated");
    assert_fails(read("a.bmp", &bitmap[..30], None), "cannot read this image");
    let huge = [&bitmap[..18], &[0, 0, 0, 64, 0, 0, 0, 64], &bitmap[26..]].concat();
    assert_fails(read("a.bmp", &huge, None), "over the limit");
    assert_fails(read("a.bmp", bitmap, Some(128)), "do not fit a world of 128 m");
    let clear = encoded(image::RgbaImage::new(64, 64), ImageFormat::Png);
    assert_fails(read("a.png", &clear, None), "4096 pixel(s) are transparent");
    assert_fails(read("Tank0Level0Map8Bit.raw", &[0; 4095], None), "not a square");
}

#[test]
fn an_8bit_copy_is_at_its_own_level_unless_the_world_says_otherwise() {
    let name = "Car4Level2Map8Bit.raw";
    let map = varied(128, 2);
    let bytes = eight_bit_bytes(&map);
    assert_eq!((bytes[0], bytes[64 * 128]), (255, 0));
    assert_eq!(read(name, &bytes, None).unwrap(), (map, vec![]));
    assert_eq!(read(name, &bytes, Some(128)).unwrap().0, varied(128, 0));
}

#[test]
fn a_search_map_is_a_level_with_north_up_and_the_games_coordinates() {
    let folder = TempDir::new().unwrap();
    let map = varied(128, 2);
    let files = [
        ("boat2level2map.RAW", GameFile::new(Content::SearchMap(map.clone())).to_bytes()),
        ("Boat2Level2Map8Bit.raw", eight_bit_bytes(&map)),
        ("Boat2Level2Map.png", encoded(picture(&map.at_level(0).unwrap()), ImageFormat::Png)),
    ];
    for (name, bytes) in files {
        let level = read_level(write(&folder, name, bytes), &ReadOptions::default()).unwrap();
        for position in (0..512 * 512).step_by(37).map(|at| [at % 512, at / 512].map(f64::from)) {
            let cell = level.frame.unwrap().cell(Place::Position(position));
            assert_eq!(
                level.terrain.is_free(Space::Move, cell),
                map.is_free(position),
                "{position:?}"
            );
        }
        assert_eq!(level.to_search_map(None).unwrap(), map.at_level(0).unwrap());
    }
}
