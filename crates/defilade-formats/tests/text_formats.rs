//! Text levels and Moving AI maps, as people save them and as they go wrong.

use defilade_core::{Cell, Terrain, Tile};
use defilade_formats::{Format, ReadOptions, parse_level};
use proptest::{prelude::*, test_runner::RngSeed};

const TEXT: &str = "#.=~\n\"*..\n..#.\n";
const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n@.GS\nOTW.\n....\n";

fn read(bytes: impl AsRef<[u8]>, format: Format) -> Result<Terrain, String> {
    let level = parse_level(bytes.as_ref(), format, &ReadOptions::default());
    level.map(|level| level.terrain).map_err(|error| error.to_string())
}

fn tiles(terrain: &Terrain) -> Vec<Tile> {
    terrain.size().cells().map(|cell| terrain.tile(cell).unwrap()).collect()
}

fn assert_refused(text: &str, format: Format, expected: &str) {
    let message = read(text, format).expect_err(text);
    assert!(message.contains(expected), "{text:?} gave {message:?}");
}

#[test]
fn each_character_of_a_text_level_is_its_tile() {
    let terrain = read(TEXT, Format::Text).unwrap();
    assert_eq!((terrain.size().width(), terrain.size().height()), (4, 3));
    let expected =
        [Tile::BUILDING, Tile::GROUND, Tile::LOW_WALL, Tile::RAVINE, Tile::BUSH, Tile::GROUND];
    assert_eq!(tiles(&terrain)[..6], expected);
    assert_eq!(terrain.start_points(), [Cell::new(1, 1)]);
}

#[test]
fn each_character_of_a_map_is_its_tile() {
    let wall = Tile::BUILDING;
    let ground = Tile::GROUND;
    let expected = [wall, ground, ground, ground, wall, wall, Tile::RAVINE, ground];
    assert_eq!(tiles(&read(MAP, Format::MovingAi).unwrap())[..8], expected);
}

#[test]
fn files_as_people_save_them_read_the_same() {
    for (clean, format) in [(TEXT, Format::Text), (MAP, Format::MovingAi)] {
        let expected = read(clean, format);
        let variants = [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', " \t\n"),
            clean.replace('\n', "\n\n"),
            clean.lines().map(|line| format!("    {line}\n")).collect(),
            clean.trim_end().to_owned(),
            clean.to_lowercase(),
            clean.to_uppercase(),
            clean.replace(' ', "\t"),
            clean.replace(' ', ": "),
            format!("\u{feff}{clean}"),
            format!("\n\n{clean}\n\n"),
            format!("Château du Nord, 2nd draft\n\n{clean}"),
            format!("# my first level\n{clean}"),
        ];
        for variant in variants {
            assert_eq!(read(&variant, format), expected, "{variant:?}");
        }
        let utf16: Vec<u8> =
            format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read(utf16, format), expected);
    }
    let swapped = MAP.replace("height 3\nwidth 4", "width 4\nheight 3");
    assert_eq!(read(swapped, Format::MovingAi), read(MAP, Format::MovingAi));
}

#[test]
fn skipped_lines_are_reported() {
    let level =
        parse_level(b"Arena one\n..\n  \n..\n", Format::Text, &ReadOptions::default()).unwrap();
    assert_eq!(
        level.warnings,
        ["skipped 1 title line(s), from line 1", "skipped blank lines between rows, from line 3"]
    );
}

#[test]
fn faults_in_a_text_level_are_named() {
    for (text, expected) in [
        ("", "empty"),
        (" \n\n", "no rows"),
        ("....\n\n...\n", "line 3: this row has 3 cells, but the first row has 4"),
        ("....\n..é.\n", "line 2: 'é' in column 3 is not a cell"),
        ("XXXX\n....\n", "line 1: 'X' in column 1"),
        ("Just a title\n", "line 1: 'J' in column 1"),
        (".,.,#\n.,.,.\n", "with nothing between"),
        ("####\n  ##\n", "line 2: ' ' in column 1"),
        ("  ##\n####\n", "line 2: this row is not indented as the first is"),
        (".\0.\0", "save the file as UTF-8"),
        (&".".repeat(16_385), "16385 x 1 cells is not supported"),
        (&".\n".repeat(16_385), "1 x 16385 cells is not supported"),
    ] {
        assert_refused(text, Format::Text, expected);
    }
}

#[test]
fn faults_in_a_map_are_named() {
    for (from, to, expected) in [
        ("OTW.", "OTW", "line 6: this row has 3 cells, but the header says 4"),
        ("OTW.", "OT?.", "line 6: '?' in column 3"),
        ("height 3", "height 4", "line 7: the file ends at row 3, but the header says 4"),
        ("height 3", "height 2", "line 7: this is row 3, but the header says the height is 2"),
        ("height 3", "height -3", "line 2: the height is \"-3\""),
        ("height 3", "height 0", "4 x 0 cells is not supported"),
        ("width 4", "width 4000000000", "4000000000 x 3 cells is not supported"),
        ("width 4\n", "", "line 3: the header has no width"),
        ("map\n", "", "the header is missing or cut short"),
        ("octile", "octile-corner", "line 1: the map type is \"octile-corner\""),
    ] {
        assert_refused(&MAP.replace(from, to), Format::MovingAi, expected);
    }
    for cut in 0..MAP.trim_end().len() {
        assert!(read(&MAP[..cut], Format::MovingAi).is_err(), "cut at {cut}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(3000) })]

    #[test]
    fn an_edited_file_gives_a_level_or_one_line_of_error(at: prop::sample::Index, removed in 0..3_usize, typed in "[ .#@\r\n\t\u{a0}é9a-]{0,3}") {
        for (clean, format) in [(TEXT, Format::Text), (MAP, Format::MovingAi)] {
            let (before, after) = clean.split_at(at.index(clean.len()));
            match read([before, &typed, &after[removed.min(after.len())..]].concat(), format) {
                Ok(terrain) => prop_assert!(format == Format::Text || terrain.size().cell_count() == 12),
                Err(message) => prop_assert!(!message.contains(['\n', '\r'])),
            }
        }
    }
}
