//! Other people's maps, where `../shared` is beside the repository.

use crate::*;
use std::{
    io::Write,
    path::{Path, PathBuf},
};

/// Every file with this extension, or none if they are not here.
fn files(extension: &str) -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/levels");
    if !root.is_dir() {
        // Not `eprintln`, which the test runner hides.
        std::io::stderr().write_all(b"skipped: ../shared/data/levels is not here\n").unwrap();
        return Vec::new();
    }
    let mut waiting = vec![root.join("tiled"), root.join("ldtk")];
    let mut found = Vec::new();
    while let Some(path) = waiting.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => waiting.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => found
                .extend(path.extension().is_some_and(|found| found == extension).then_some(path)),
        }
    }
    assert!(!found.is_empty());
    found
}

#[test]
fn every_orthogonal_map_has_walls_or_says_how_to_pick_them() {
    for path in [files("tmx"), files("ldtk")].concat() {
        match drawn(read_level(&path, &plain())) {
            Ok(read) if read.grid.contains('#') => assert!(read.grid.contains('.'), "{path:?}"),
            Ok(read) => assert_says(&read.warnings, &["--collision NAME"]),
            Err(message) => {
                assert!(
                    message.contains("\"isometric\"") || message.contains("\"hexagonal\""),
                    "{message}"
                );
            }
        }
    }
}

#[test]
fn json_and_xml_of_one_map_give_the_same_grid() {
    for path in files("json") {
        for options in [plain(), cells_per_tile(8.0)] {
            let [json, xml] = ["json", "tmx"]
                .map(|kind| read_level(path.with_extension(kind), &options).unwrap());
            assert!(json == xml, "{path:?}");
        }
    }
}

#[test]
fn one_map_in_each_encoding_gives_the_same_grid() {
    for csv in files("tmx").iter().filter(|path| path.ends_with("tiled_csv.tmx")) {
        let grid = |path: &Path| drawn(read_level(path, &picking(&["Tile Layer 1"]))).unwrap().grid;
        assert!(grid(csv).contains('#'));
        for encoding in ["base64_zlib", "base64_gzip", "base64_zstandard"] {
            assert!(
                grid(&csv.with_file_name(format!("tiled_{encoding}.tmx"))) == grid(csv),
                "{encoding}"
            );
        }
    }
}
