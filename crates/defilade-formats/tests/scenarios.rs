//! Scenario files, and arrays that are read as layers.

use defilade_core::{Cell, Layer, Size};
use defilade_formats::{parse_npy, parse_scenario, write_npy};

const CLEAN: &str =
    "version 1\n0\tmaps/a.map\t9\t5\t1\t2\t8\t4\t7.82843\n3\tmaps/a.map\t9\t5\t0\t0\t0\t0\t0\n";

fn rows(bytes: impl AsRef<[u8]>) -> Result<Vec<(Cell, Cell, f64)>, String> {
    let trips = parse_scenario(bytes.as_ref(), Size::new(9, 5).unwrap())
        .map_err(|error| error.to_string())?;
    Ok(trips.iter().map(|trip| (trip.start, trip.goal, trip.length)).collect())
}

#[test]
fn a_scenario_reads_the_same_however_it_was_saved() {
    let expected = Ok(vec![
        (Cell::new(1, 2), Cell::new(8, 4), 7.82843),
        (Cell::new(0, 0), Cell::new(0, 0), 0.0),
    ]);
    for text in [
        CLEAN.to_owned(),
        CLEAN.replace('\n', "\r\n\r\n"),
        CLEAN.replace('\t', "  ").replace("version 1", "VERSION 1.0").replace("maps/", "my maps/"),
        CLEAN.replace('\t', ";").replace("7.8", "7,8").replace("version 1", "version 1;;;\n;;;"),
        CLEAN.replace('\t', ",").replace("maps/a.map", "\"a.map\"").replace("version 1\n", ""),
        format!("\u{feff}Arena 2, 50 trips\nbucket\tmap\n{}", CLEAN.trim_end()),
    ] {
        assert_eq!(rows(&text), expected, "{text}");
    }
    let wide = Vec::from_iter(
        "\u{feff}".encode_utf16().chain(CLEAN.encode_utf16()).flat_map(u16::to_le_bytes),
    );
    assert_eq!(rows(wide), expected);
}

#[test]
fn a_bad_scenario_is_refused_with_its_line() {
    for (from, to, expected) in [
        ("version 1", "version 2", "line 1: the scenario has version 2"),
        (
            "9\t5\t0",
            "5\t9\t0",
            "line 3: this row is for a map of 5 x 9 cells, but the level has 9 x 5",
        ),
        ("\t7.82843", "", "line 2: this row has 8 fields"),
        ("7.82843", "7.8\t1", "line 2: this row has 10 fields"),
        ("\t1\t2", "\t1.5\t2", "line 2: the start x is \"1.5\""),
        ("\t8\t4", "\t8\t99999999999", "line 2: the goal y"),
        ("7.82843", "-1", "line 2: the length is \"-1\""),
        ("7.82843", "nan", "line 2: the length is \"nan\""),
        ("\t0\t0\n", "\t0\t0\nthe end\n", "line 4: this row has 2 fields"),
        (CLEAN, "version 1", "this is not a scenario"),
    ] {
        let message = rows(CLEAN.replace(from, to)).unwrap_err();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn an_array_is_read_in_any_type_and_order_but_only_in_the_levels_shape() {
    let size = Size::new(3, 2).unwrap();
    let npy = |kind: &str, order: &str, data: &[u8]| {
        let header =
            format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': (2, 3), }}\n");
        [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), data].concat()
    };
    let expected = Layer::from_vec(size, vec![0.0, 1.0, 1.0, 0.0, 0.0, 1.0]).unwrap();
    let mut written = Vec::new();
    write_npy(&mut written, &expected).unwrap();
    let doubles =
        Vec::from_iter(expected.values().iter().flat_map(|&value| f64::from(value).to_be_bytes()));
    for bytes in [
        written.clone(),
        npy(">f8", "False", &doubles),
        npy("|b1", "False", &[0, 1, 1, 0, 0, 1]),
        npy("|i1", "True", &[0, 0, 1, 0, 1, 1]),
    ] {
        assert_eq!(parse_npy(&bytes, size), Ok(expected.clone()));
    }
    let message = |bytes: &[u8], size| parse_npy(bytes, size).unwrap_err().to_string();
    assert!(
        message(&written, Size::new(2, 3).unwrap())
            .contains("shape [2, 3], but the level needs [3, 2]")
    );
    assert!(message(&written[..written.len() - 1], size).contains("save it again"));
    assert!(message(b"0,1,1\n0,0,1\n", size).contains("save it again"));
    assert!(message(&npy("|S1", "False", b"abcdef"), size).contains("numbers"));
}
