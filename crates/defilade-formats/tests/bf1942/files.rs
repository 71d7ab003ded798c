//! The bytes of the three kinds of file, and the text form.

use crate::{assert_fails, map, varied};
use defilade_core::bf1942::{PathSet, SmallOnes};
use defilade_formats::bf1942::{
    Content, FileKind, FileName, GameFile, parse_small_ones_text, small_ones_text,
};
use proptest::{prelude::*, test_runner::RngSeed};

fn words(words: &[i32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn contents(base: u32) -> [Content; 3] {
    let (set, _) = PathSet::generate(&varied(256, base), base..=base + 2, base).unwrap();
    let map = set.base_map().clone();
    let info = set.info().clone();
    [Content::SearchMap(map), Content::Info(info), Content::SmallOnes(set.small_ones().clone())]
}

fn small_ones() -> SmallOnes {
    PathSet::generate(&varied(256, 0), 0..=2, 0).unwrap().0.small_ones().clone()
}

#[test]
fn a_pixel_is_the_bit_that_the_format_says() {
    let file = GameFile::new(Content::SearchMap(map(128, 1, |x, z| z < 64 && (x, z) != (73, 2))));
    let mut pixels = [0; 512];
    pixels[2 * 8 + 1] = 0b10;
    let expected = [words(&[1, 1, 7, 1, 0, 2, 0, -1, 0, -1]), pixels.to_vec(), words(&[1, 1])];
    assert_eq!(file.to_bytes(), expected.concat());
}

#[test]
fn every_kind_and_level_comes_back_in_either_spelling() {
    for content in (0..4).flat_map(contents) {
        for spell in [GameFile::new, GameFile::uncompressed] {
            let bytes = spell(content.clone()).to_bytes();
            let read = GameFile::parse(&bytes).unwrap();
            assert_eq!((&read.content, read.to_bytes()), (&content, bytes));
        }
    }
}

#[test]
fn a_spelt_out_tile_and_other_fill_words_are_kept_until_the_map_changes() {
    let bytes =
        [words(&[1, 1, 6, 0, 0, 3, -1, 0, 0x0f0f_0f0f, 2, 0, 1, -1]), vec![0; 512]].concat();
    let mut file = GameFile::parse(&bytes).unwrap();
    let expected = map(128, 0, |x, z| z >= 64 || (x < 64 && x % 8 >= 4));
    assert_eq!((&file.content, file.to_bytes()), (&Content::SearchMap(expected), bytes));
    for other in [varied(128, 0), varied(256, 0)] {
        file.content = Content::SearchMap(other);
        assert_eq!(GameFile::parse(&file.to_bytes()).unwrap().content, file.content);
    }
}

#[test]
fn a_damaged_file_is_refused_with_its_place() {
    let [map, _, ones] = contents(0).map(|content| GameFile::new(content).to_bytes());
    let with = |at: usize, word: i32| [&map[..at], &word.to_le_bytes(), &map[at + 4..]].concat();
    assert_fails(GameFile::parse(&map[..20]), "ends after 20 bytes, in its header");
    assert_fails(GameFile::parse(&map[..60]), "ends after 60 bytes, in tile 1,1 of 4 x 4");
    assert_fails(GameFile::parse(&[&map[..], &[0]].concat()), "1 more byte(s) follow");
    assert_fails(
        GameFile::parse(&with(36, 2)),
        "tile 1,0 of 4 x 4 has the unknown tag 2 at byte 36",
    );
    assert_fails(GameFile::parse(&with(36, -2)), "unknown tag -2");
    assert_fails(GameFile::parse(&with(0, 3)), "maps are square");
    assert_fails(GameFile::parse(&with(20, i32::MAX)), "fill words");
    assert_fails(GameFile::parse(&words(&[30, 30, 6, 0, 0, 2, 0, -1])), "up to 8192 m");
    assert_fails(GameFile::parse(&ones[..100]), "truncated: 4 x 4 tiles take 264 bytes");
    assert_fails(GameFile::parse(&words(&[-4, -4, 0, 0])), "header is impossible");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600, rng_seed: RngSeed::Fixed(1942), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_changed_file_is_refused_or_written_back_as_it_is(
        kind in 0..3_usize,
        changes in prop::collection::vec((0..120_usize, any::<i8>()), 1..4),
    ) {
        let mut bytes = GameFile::new(contents(0)[kind].clone()).to_bytes();
        changes.into_iter().for_each(|(at, byte)| bytes[at] = byte as u8);
        if let Ok(file) = GameFile::parse(&bytes) {
            prop_assert_eq!(file.to_bytes(), bytes);
        }
    }
}

#[test]
fn the_text_form_comes_back_however_it_is_saved() {
    let mut ones = small_ones();
    ones.records_mut()[2][13] = 0x10;
    let text = small_ones_text(&ones);
    assert!(text.starts_with(
        "Image res:        256 x 256\nImage tile res:   4 x 4\nTotal tiles:      16\n"
    ));
    assert!(
        text.contains("\nSet point - tile: 00x01:0 pt: 34x34\n") && text.contains(" P"),
        "{text}"
    );
    assert!(text.contains("\ntile: 00x01:0 pt: 34x34   to 00x02:0 pt: 34x34\n"));
    let variants = [
        text.clone(),
        format!("\u{feff}My tank\r\n\r\n{}", text.replace('\n', " # a remark\r\n\r\n")),
        text.to_uppercase().replace(' ', "\t"),
    ];
    for variant in variants {
        assert_eq!(parse_small_ones_text(variant.as_bytes()).unwrap(), ones);
    }
}

#[test]
fn a_faulty_line_of_text_is_named() {
    for (line, expected) in [
        ("Set point - tile: 04x00:0 pt: 01x01", "line 2: there is no area 0 of tile 4,0"),
        ("Set point - tile: 00x00:4 pt: 01x01", "no area 4"),
        ("Set point - tile: 00x00:0 pt: 70x01", "0 to 63 m"),
        ("Set point - tile: 00x00:0 pt: -1x01", "neither a point nor a link"),
        (
            "tile: 00x00:0 pt: 01x01 to 02x00:0 pt: 01x01",
            "line 2: a link must join tiles that share",
        ),
        ("Total tiles: 15", "should be 16"),
        ("Image res: 512 x 512", "one square size"),
    ] {
        assert_fails(
            parse_small_ones_text(format!("Image res: 256 x 256\n{line}").as_bytes()),
            expected,
        );
    }
    assert_fails(parse_small_ones_text(b"Built by hand"), "not the text of a smallOnes file");
}

#[test]
fn a_name_is_read_in_any_letter_case() {
    for (name, stem, kind, is_eight_bit) in [
        ("LandingCraft3Level2Map.raw", "LandingCraft3", FileKind::SearchMap(2), false),
        ("dir/CAR4LEVEL2MAP8BIT.RAW", "CAR4", FileKind::SearchMap(2), true),
        ("Infanteryinfo.raw", "Infantery", FileKind::Info, false),
        ("Heightmap.raw", "Heightmap", FileKind::SmallOnes, false),
        ("Pänzer.txt", "Pänzer", FileKind::SmallOnes, false),
    ] {
        let read = FileName::of(name.as_ref());
        assert_eq!((&*read.stem, read.kind, read.is_eight_bit), (stem, kind, is_eight_bit));
    }
}
