//! Grids of numbers in `.npy` and CSV.

use crate::*;
use defilade_core::{Layer, Size};
use defilade_formats::{write_csv, write_npy};

const CLEAN: &str = "0,1,1,0\n1,1,0,1\n1,0,0,0\n";
const GRID: &str = "#..# ..#. .###";

fn npy(kind: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

#[test]
fn a_written_layer_reads_back_and_can_be_inverted() {
    let layer = Layer::from_vec(Size::new(3, 2).unwrap(), vec![0_u8, 255, 255, 255, 0, 0]).unwrap();
    let mut array = Vec::new();
    let mut table = Vec::new();
    write_npy(&mut array, &layer).unwrap();
    write_csv(&mut table, &layer).unwrap();
    let mut inverted = plain();
    inverted.invert = true;
    for (bytes, format) in [(array, Format::Npy), (table, Format::Csv)] {
        assert_eq!(read(&bytes, format, &plain()).unwrap().grid, "#.. .##");
        assert_eq!(read(&bytes, format, &inverted).unwrap().grid, ".## #..");
    }
}

#[test]
fn an_array_may_be_in_column_order_but_must_be_a_whole_grid() {
    let by_columns = npy("|b1", true, "(2, 3)", &[0, 1, 1, 0, 1, 0]);
    assert_eq!(read(by_columns, Format::Npy, &plain()).unwrap().grid, "#.. .##");
    for (shape, expected) in [
        ("(4,)", "two axes"),
        ("(2, 2, 1)", "two axes"),
        ("(0, 4)", "1 to 16384"),
        ("(1000000, 1000000)", "1 to 16384"),
        ("(99999999999, 99999999999)", "too large"),
        (&"(".repeat(20_000), "not plain numbers"),
        ("(16384, 16384)", "not a whole"),
    ] {
        assert_says(
            &read(npy("|u1", false, shape, &[1; 4]), Format::Npy, &plain()).unwrap_err(),
            &[expected],
        );
    }
}

#[test]
fn a_third_value_is_refused_and_no_open_cell_is_reported() {
    let message = read("0,1\n1,7\n", Format::Csv, &plain()).unwrap_err();
    assert_says(&message, &["cell 1,1 is 7", "cell 1,0 is 1", "--heightmap"]);
    let not_a_number = npy("<f4", false, "(1, 1)", &f32::NAN.to_le_bytes());
    assert_says(&read(not_a_number, Format::Npy, &plain()).unwrap_err(), &["cell 0,0 is NaN"]);
    assert_says(&read("0,0\n", Format::Csv, &plain()).unwrap().warnings, &["--invert"]);
}

#[test]
fn tables_as_people_save_them_read_the_same() {
    let indexed =
        String::from_iter(CLEAN.lines().enumerate().map(|(y, row)| format!("{y},{row}\n")));
    for text in [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', ";").replace('1', "0,5"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', "  ").replace('1', "1.000e+00"),
        CLEAN.replace(',', " , "),
        CLEAN.replace('1', "\"1,0\""),
        CLEAN.replace('1', "TRUE").replace('0', "False"),
        CLEAN.replace('\n', ",,\n,,,,,\n\n"),
        CLEAN.lines().map(|row| format!(",{row}\n")).collect(),
        format!("sep=,\nLevel 3; the cellar\n\na,b,c,d\n{CLEAN}"),
        format!("# 0,1\n{CLEAN}"),
        format!("0,1,2,3\n{CLEAN}"),
        format!(",0,1,2,3\n{indexed}"),
        format!("y,0,1,2,3\n{indexed}"),
        format!("\"\",V1,V2,V3,V4\n{indexed}"),
        indexed,
    ] {
        assert_eq!(
            read(&text, Format::Csv, &plain()).map(|read| read.grid).as_deref(),
            Ok(GRID),
            "{text}"
        );
    }
}

#[test]
fn a_doubtful_table_is_refused_with_its_line() {
    for (text, parts) in [
        ("1,0\n1\n", ["line 2", "columns 1 to 1"]),
        ("1,,1\n1,1,1\n", ["line 1", "column 2 is empty"]),
        ("1,l,1\n1,1,1\n", ["line 1", "column 2 is \"l\""]),
        ("x,x\n1,1\n", ["line 1", "column 1"]),
        (",1,1\n1,1,1\n", ["line 2", "line 1 fills 2 to 3"]),
        ("1,0\n1,nan\n", ["line 2", "\"nan\""]),
        ("1,0\nTotal,1\n", ["line 2", "below the grid"]),
        ("0;0\n0;1,234\n", ["line 2", "thousands"]),
        ("0,5;0\n0;1.200\n", ["line 2", "thousands"]),
        ("a,b,c\n1,0,\n", ["line 2", "column 3"]),
        ("0,1,2\n4,9,5\n", ["line 1", "numbering or data"]),
        ("Level one\n", ["no row of numbers", "commas"]),
        (&"1,".repeat(20_000), ["line 1", "16384"]),
        (&"1\n".repeat(20_000), ["line 1: 20000 rows start here", "16384"]),
    ] {
        assert_says(&read(text, Format::Csv, &plain()).unwrap_err(), &parts);
    }
}
