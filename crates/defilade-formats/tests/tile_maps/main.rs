//! Tiled maps, LDtk projects and grids of numbers. Grids are drawn as text levels, with a space
//! between rows.

mod arrays;
mod ldtk;
mod projections;
mod real_files;
mod specifications;
mod tiled_edges;
mod tiled_faults;
mod tiled_files;
mod tiled_marks;
mod tiled_shapes;
mod tiled_worlds;

use defilade_core::{
    Cell, Place, RouteMap, Tile,
    route::{Outcome, Path, PathFinder},
};
use defilade_formats::{Format, Level, ReadOptions, Result, parse_level, read_level};
use std::fs;

/// A level as its drawing and its warnings.
#[derive(Debug, PartialEq)]
struct Read {
    grid: String,
    warnings: String,
}

fn drawn(level: Result<Level>) -> Result<Read, String> {
    let Level { terrain, warnings, .. } = level.map_err(|error| error.to_string())?;
    let sign = |cell: Cell| match terrain.tile(cell).unwrap() {
        Tile::BUILDING => '#',
        Tile::RAVINE => '~',
        _ if terrain.start_points().contains(&cell) => '*',
        _ => '.',
    };
    let signs = Vec::from_iter(terrain.size().cells().map(sign));
    let rows = Vec::from_iter(signs.chunks(terrain.size().width()).map(String::from_iter));
    Ok(Read { grid: rows.join(" "), warnings: warnings.join("\n") })
}

fn read(bytes: impl AsRef<[u8]>, format: Format, options: &ReadOptions) -> Result<Read, String> {
    drawn(parse_level(bytes.as_ref(), format, options))
}

/// Writes files to a folder and reads the first.
fn read_files(files: &[(&str, &str)], options: &ReadOptions) -> Result<Read, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    drawn(read_level(folder.path().join(files[0].0), options))
}

fn plain() -> ReadOptions {
    ReadOptions::default()
}

fn picking(names: &[&str]) -> ReadOptions {
    let mut options = plain();
    options.tiles.collision = names.iter().map(|&name| name.to_owned()).collect();
    options
}

fn cells_per_tile(count: f32) -> ReadOptions {
    let mut options = plain();
    (options.scale, options.cell_size) = (Some(1.0), Some(1.0 / count));
    options
}

#[track_caller]
fn assert_says(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks some of {parts:?}");
}

/// A map with tiles of 16 pixels.
fn tmx(width: usize, height: usize, body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">
        {body}</map>"#
    )
}

fn tileset(attributes: &str, body: &str) -> String {
    format!(r#"<tileset firstgid="1" tilewidth="16" tileheight="16" {attributes}>{body}</tileset>"#)
}

fn layer(attributes: &str, tiles: &str) -> String {
    format!(r#"<layer {attributes}><data encoding="csv">{tiles}</data></layer>"#)
}

fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

#[track_caller]
fn tiled(map: &str, options: &ReadOptions) -> Read {
    read(map, Format::Tiled, options).unwrap()
}

/// The cost of the cheapest way between two positions.
fn way(level: &Level, ends: [[f64; 2]; 2]) -> Option<f64> {
    let [from, to] = ends.map(|end| level.frame_or_metres().cell(Place::Position(end)));
    let map = RouteMap::new(&level.terrain, &Default::default()).unwrap();
    let mut path = Path::default();
    let outcome = PathFinder::default().find(&map, from, to, &mut path).ok()?;
    (outcome == Outcome::Found).then(|| (path.cost() * 100.0).round() / 100.0)
}

fn level(map: &str) -> Level {
    parse_level(map.as_bytes(), Format::Tiled, &plain()).unwrap()
}

/// A tileset whose tiles from number 2 on have one property each.
fn tiles_with(properties: &[(&str, &str)]) -> String {
    let tile = |(id, (name, value)): (usize, &(&str, &str))| {
        format!(r#"<tile id="{id}">{}</tile>"#, property(name, value))
    };
    tileset("", &String::from_iter((1..).zip(properties).map(tile)))
}
