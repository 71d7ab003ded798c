//! The world, used as a game uses it.

mod answers;
mod crowd;
mod crowd_jams;
mod crowd_trial;
mod edits;
mod files;
mod frames;
mod monitor;
mod real_floors;
mod real_sight;
mod regions;
mod senses;
mod sight;
mod storeys;
mod triangles;

use defilade::{world::Route, *};
use std::path::PathBuf;

const POINT: f32 = 0.0;

fn drawn(drawing: &str) -> World {
    let rows = Vec::from_iter(drawing.split_whitespace()).join("\n");
    World::from_bytes(rows.as_bytes(), "level.txt").unwrap()
}

fn open(width: usize, height: usize) -> World {
    World::new(Terrain::new(Size::new(width, height).unwrap()))
}

/// Three rooms of 20 × 20 in a row, with doors two cells wide at x = 20 and x = 41, on rows 9 and 10.
fn rooms() -> World {
    let is_free = |Cell { x, y }| x % 21 != 20 || (9..11).contains(&y);
    World::new(Terrain::from_walkable(BitGrid::from_fn(Size::new(62, 20).unwrap(), is_free)))
}

fn sample(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../samples").join(name)
}

fn disc(radius: f32) -> Unit {
    Unit::disc(radius).unwrap()
}

fn length(world: &World, start: [f64; 2], goal: [f64; 2], radius: f32) -> Option<f64> {
    world.path(start, goal, disc(radius)).unwrap().map(|route| route.length())
}

/// `#` for each blocked cell, with a space between rows.
fn picture(world: &World) -> String {
    let signs = world.terrain().walkable().to_layer().map(|free| if free == 1 { '.' } else { '#' });
    Vec::from_iter(signs.rows().map(String::from_iter)).join(" ")
}
