//! The world, used as a game uses it.

mod answers;
mod areas;
mod crowd;
mod crowd_jams;
mod crowd_trial;
mod doors;
mod edits;
mod engines;
mod files;
mod frames;
mod links;
mod monitor;
mod real_floors;
mod real_sight;
mod regions;
mod seekers;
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

fn fort() -> World {
    World::open(sample("fort.toml")).unwrap()
}

fn soldier(filter: Filter) -> Traveller {
    Traveller::new(disc(0.3), filter)
}

/// A closed box between two corners.
fn block(name: &str, [x, y, z]: [f32; 3], [far_x, top, far_z]: [f32; 3]) -> Object {
    let ring = |y| [[x, y, z], [x, y, far_z], [far_x, y, far_z], [far_x, y, z]];
    let faces =
        [[0, 1, 2, 3], [7, 6, 5, 4], [0, 4, 5, 1], [1, 5, 6, 2], [2, 6, 7, 3], [3, 7, 4, 0]];
    let triangles = faces.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    Object::new(
        name,
        Mesh::new([ring(top), ring(y)].as_flattened(), triangles.as_flattened()).unwrap(),
        Role::WalkOn,
    )
}

fn scene_of(objects: impl IntoIterator<Item = Object>) -> Scene {
    let mut scene = Scene::default();
    scene.objects.extend(objects);
    scene
}

/// What a route passes, if there is one.
fn passages(
    world: &World,
    [start, goal]: [[f64; 3]; 2],
    traveller: Traveller,
) -> Option<Vec<Passage>> {
    let route = world.path(start, goal, traveller).unwrap()?;
    Some(route.passages().iter().map(|passed| passed.passage).collect())
}
