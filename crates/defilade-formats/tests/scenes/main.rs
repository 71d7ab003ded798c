//! Meshes, heightmaps and projects. Cells are 1 m, and a grid is drawn with a space between rows:
//! `.` walkable, `#` object, `/` slope, `p` paint, `r` reach, `~` water, `_` no floor, `s` storey.

mod conventions;
mod elevation;
mod gltf;
mod gltf_faults;
mod gltf_writer;
mod heightmaps;
mod markup;
mod obj;
mod project_edits;
mod projects;
mod real_files;
mod roles;
mod specifications;

use defilade_core::{BlockedBy, Cell, Place, Role, Up, sight::Point};
use defilade_formats::{Format, Level, ReadOptions, Source, parse_level, read_level};
use image::{GrayImage, ImageFormat};
use std::{fs, io::Cursor};
use tempfile::TempDir;

fn plain() -> ReadOptions {
    with(|_| {})
}

fn with(change: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.cell_size = Some(1.0);
    change(&mut options);
    options
}

fn read(bytes: impl AsRef<[u8]>, format: Format, options: &ReadOptions) -> Result<Level, String> {
    parse_level(bytes.as_ref(), format, options).map_err(|error| error.to_string())
}

fn drawn(level: &Level) -> String {
    let signs = level.reasons().map(|reason| char::from(b".#/pr~_s"[reason as usize]));
    Vec::from_iter(signs.values().chunks(signs.size().width()).map(String::from_iter)).join(" ")
}

fn heights(level: &Level) -> Vec<f32> {
    level.terrain.ground_heights().into_vec()
}

fn origin(level: &Level) -> [f64; 2] {
    level.frame.unwrap().origin()
}

/// Each object's name and role, and whether it blocks sight.
fn cast(bytes: impl AsRef<[u8]>, format: Format, options: &ReadOptions) -> Vec<String> {
    let source = Source::parse(bytes.as_ref(), format, options).unwrap();
    let objects = source.scene().unwrap().objects.iter();
    objects.map(|one| format!("{} {:?} {}", one.name, one.role, one.blocks_sight)).collect()
}

fn patterns(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

#[track_caller]
fn assert_says(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks some of {parts:?}");
}

#[track_caller]
fn assert_warns(level: &Level, parts: &[&str]) {
    assert_says(&level.warnings.join("\n"), parts);
}

/// An OBJ object of one level rectangle that faces up.
fn slab(name: &str, [left, top, right, bottom]: [f64; 4], y: f64) -> String {
    format!(
        "o {name}\nv {left} {y} {top}\nv {left} {y} {bottom}\nv {right} {y} {bottom}\n\
         v {right} {y} {top}\nf -4 -3 -2 -1\n"
    )
}

fn png(image: impl Into<image::DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn grey_png(width: u32, greys: &[u8]) -> Vec<u8> {
    png(GrayImage::from_vec(width, greys.len() as u32 / width, greys.to_vec()).unwrap())
}

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    fn read(&self, name: &str, options: &ReadOptions) -> Result<Level, String> {
        read_level(self.0.path().join(name), options).map_err(|error| error.to_string())
    }
}
