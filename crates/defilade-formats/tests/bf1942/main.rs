//! Battlefield 1942's files, scripts and terrain.

mod archives;
mod files;
mod images;
mod levels;
mod objects;
mod real_files;
mod scripts;

use defilade_core::{BitGrid, Size, bf1942::SearchMap};
use std::{fs, path::PathBuf};
use tempfile::TempDir;

fn map(side: usize, level: u32, is_free: impl Fn(i32, i32) -> bool) -> SearchMap {
    let free = BitGrid::from_fn(Size::new(side, side).unwrap(), |at| is_free(at.x, at.y));
    SearchMap::new(free, level).unwrap()
}

/// Blocked, free and mixed tiles, with no symmetry.
fn varied(side: usize, level: u32) -> SearchMap {
    map(side, level, |x, z| z >= 64 && (x < 64 || (x * 7 + z * z / 5) % 23 > 5))
}

fn write(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path
}

#[track_caller]
fn assert_fails<T>(result: defilade_formats::Result<T>, expected: &str) {
    let message = result.err().expect("it should fail").to_string();
    assert!(message.contains(expected), "{message}");
}
