//! Other people's meshes and heightmaps, where `../shared` is beside the repository.

use crate::*;
use std::{
    io::Write,
    path::{Path, PathBuf},
};

/// Every level file in these folders, or none if they are not here.
fn files(folders: &[&str]) -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/levels");
    if !root.is_dir() {
        // Not `eprintln`, which the test runner hides.
        std::io::stderr().write_all(b"skipped: ../shared/data/levels is not here\n").unwrap();
        return Vec::new();
    }
    let mut waiting = Vec::from_iter(folders.iter().map(|name| root.join(name)));
    let mut found = Vec::new();
    while let Some(path) = waiting.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => waiting.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) if Format::from_path(&path).is_none_or(|format| format == Format::Text) => {}
            Err(_) => found.push(path),
        }
    }
    assert!(!found.is_empty());
    found
}

#[test]
fn every_level_has_walkable_ground_unless_it_is_compressed() {
    for path in files(&["obj", "gltf", "heightmap"]) {
        let is_in = |folder: &str| path.iter().any(|part| part == folder);
        let mut options = ReadOptions::default();
        (options.heightmap, options.scale) = (is_in("heightmap"), is_in("cube2").then_some(0.05));
        match read_level(&path, &options) {
            Ok(level) => {
                let count = |reason| {
                    level.reasons().values().iter().filter(|&&found| found == reason).count()
                };
                let floors = level.terrain.size().cell_count() - count(BlockedBy::NoFloor);
                assert!(count(BlockedBy::Nothing) * 10 > floors, "{path:?}");
            }
            Err(error) => assert_says(&error.to_string(), &["EXT_meshopt_compression"]),
        }
    }
}

#[test]
fn obj_and_glb_of_one_level_give_the_same_grid() {
    let all = files(&["obj", "gltf"]);
    let twins = all.iter().filter(|path| path.file_stem().unwrap() == "dungeon");
    // The two differ in their last digits, which at finer cells tips one slope.
    let options = ReadOptions::default().with_cell_size(Some(0.5));
    let grids = Vec::from_iter(twins.map(|path| read_level(path, &options).unwrap()));
    assert_eq!(grids.len(), all.len().min(2));
    for pair in grids.windows(2) {
        assert!(pair[0].blocked_by == pair[1].blocked_by && pair[0].frame == pair[1].frame);
        assert!(heights(&pair[0]).iter().zip(heights(&pair[1])).all(|(a, b)| (a - b).abs() < 1e-3));
    }
}

#[test]
fn the_square_heightmaps_of_real_games_open_with_no_size_given() {
    for path in files(&["../bf1942"])
        .into_iter()
        .filter(|path| path.file_name().unwrap().eq_ignore_ascii_case("heightmap.raw"))
    {
        let side = (path.metadata().unwrap().len() / 2).isqrt() as usize - 1;
        assert_eq!(read_level(&path, &plain()).unwrap().terrain.size().width(), side, "{path:?}");
        let swapped = read_level(&path, &with(|options| options.big_endian = true));
        assert_says(&swapped.unwrap_err().to_string(), &["--big-endian"]);
    }
}
