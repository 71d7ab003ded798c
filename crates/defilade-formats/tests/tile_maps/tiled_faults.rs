//! Tiled maps that are broken, unsupported or past a limit.

use crate::{tiled_files::packed, *};
use proptest::{prelude::*, test_runner::RngSeed};

#[track_caller]
fn assert_refused(map: &str, parts: &[&str]) {
    assert_says(&read(map, Format::Tiled, &plain()).unwrap_err(), parts);
}

fn with_data(side: usize, attributes: &str, text: &str) -> String {
    let layer = format!(r#"<layer name="Rock"><data {attributes}>{text}</data></layer>"#);
    tmx(side, side, &(tileset(r#"tilecount="4""#, "") + &layer))
}

#[test]
fn other_orientations_are_refused() {
    assert_refused(&tmx(1, 1, "").replace("orthogonal", "oblique"), &["oblique", "isometric"]);
}

#[test]
fn faulty_tile_data_names_its_layer() {
    let csv = r#"encoding="csv""#;
    let zlib = r#"encoding="base64" compression="zlib""#;
    for (attributes, text, expected) in [
        (csv, "1,1,1", "only 3"),
        (csv, "1,1,1,1,1", "has more"),
        (csv, "1,x,1,1", "entry 2"),
        (csv, "", "no tile data"),
        (r#"encoding="hex""#, "00", "\"hex\""),
        (r#"encoding="base64" compression="lzma""#, "AAAA", "\"lzma\""),
        (r#"encoding="base64""#, "AAAA", "within a tile"),
        (zlib, "!", "damaged"),
        (zlib, &packed(&[1; 4], "gzip"), "damaged"),
        (zlib, &packed(&[1; 1 << 20], "zlib"), "has more"),
    ] {
        assert_refused(&with_data(2, attributes, text), &["layer \"Rock\"", expected]);
    }
}

#[test]
fn a_faulty_attribute_names_its_line_or_its_object() {
    let object = |text: &str| {
        tmx(
            2,
            2,
            &format!(
                "<objectgroup name=\"Walls\">\n<object id=\"9\" {text}</object></objectgroup>"
            ),
        )
    };
    assert_refused(&object(r#"x="NaN">"#), &["line 3", "x=\"NaN\""]);
    assert_refused(&object(r#"><polygon points="0,0 1;2"/>"#), &["line 3", "\"1;2\""]);
    assert_refused(&object(r#"width="1e300" height="1">"#), &["object 9 of layer \"Walls\""]);
    assert_refused(&object(r#"gid="1">"#), &["object 9", "no tileset"]);
    assert_refused(&tmx(2, 2, "").replace(r#"tilewidth="16""#, r#"tilewidth="0""#), &["no size"]);
    assert_refused("{\n\"orientation\": 3}", &["line 2", "Tiled"]);
    assert_refused(&tileset("", ""), &["<tileset>", "give a Tiled map"]);
    assert_refused("<map", &["not whole XML"]);
}

#[test]
fn limits_are_checked_before_anything_is_unpacked() {
    assert_refused(&tmx(16_385, 1, ""), &["16384"]);
    assert_refused(
        &tmx(1, 1, &layer(r#"name="Wide" width="99999999999""#, "x")),
        &["\"Wide\"", "16384"],
    );
    assert_refused(&tmx(16_384, 16_384, &layer("", "x").repeat(2)), &["268435456 tiles"]);
    let chunks = r#"<chunk x="0" y="0" width="1" height="1">1</chunk><chunk x="2000000000" y="0" width="1" height="1">1</chunk>"#;
    let far = with_data(1, r#"encoding="csv""#, chunks).replace("<map", r#"<map infinite="1""#);
    assert_refused(&far, &["\"Rock\"", "2000000000,0", "far away"]);
    assert_refused(
        &tmx(1, 1, &("<group>".repeat(50_000) + &"</group>".repeat(50_000))),
        &["32 groups"],
    );
    assert_refused(&r#"{"layers":["#.repeat(50_000), &["recursion limit"]);
    assert_says(
        &read(tmx(9, 9, ""), Format::Tiled, &cells_per_tile(1e4)).unwrap_err(),
        &["larger cells"],
    );
    assert_says(
        &read(tmx(9, 9, ""), Format::Tiled, &cells_per_tile(-1.0)).unwrap_err(),
        &["above 0"],
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1942),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn odd_numbers_anywhere_give_the_maps_size_or_a_remedy(
        numbers in prop::collection::vec(prop::sample::select(vec![
            "0", "1", "1", "2", "16", "16", "7.5", "-3", "1e-300", "4294967295", "1e11", "-1e308",
        ]), 14),
    ) {
        let body = r#"<tileset firstgid="1" tilewidth="?" tileheight="?"><tileoffset x="?"/>
            <tile id="0"><objectgroup><object width="?" height="?" rotation="?"><capsule/></object>
            </objectgroup></tile></tileset>
            <layer offsetx="?"><data encoding="csv">1,0,0,1</data></layer>
            <objectgroup name="Walls" offsety="?"><object gid="1" x="?" width="?"/>
            <object name="start" y="?"/><object><polyline points="?,? 0,?"/></object></objectgroup>"#;
        let body = numbers.iter().fold(body.to_owned(), |text, number| text.replacen('?', number, 1));
        match read(tmx(2, 2, &body), Format::Tiled, &plain()) {
            Ok(read) => prop_assert_eq!(read.grid.len(), if read.warnings.contains("5 cells") { 109 } else { 5 }),
            Err(message) => prop_assert!(message.contains("; "), "{}", message),
        }
    }
}
