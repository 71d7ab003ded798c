//! Scenes of boxes and sheets, and their grids as drawings.

mod bad_input;
mod dealings;
mod doors;
mod edits;
mod faults;
mod rules;
mod storeys;
mod twins;

use super::*;
use crate::{Cell, Tile};

type Point = [f32; 3];

/// One sheet through four corners. It faces up if they run +z first and then +x.
fn quad(corners: [Point; 4]) -> Object {
    Object::new("sheet", Mesh::new(&corners, &[[0, 1, 2], [0, 2, 3]]).unwrap(), Role::WalkOn)
}

fn sheet([x0, z0]: [f32; 2], [x1, z1]: [f32; 2], y: f32) -> Object {
    quad([[x0, y, z0], [x0, y, z1], [x1, y, z1], [x1, y, z0]])
}

/// It rises along x.
fn ramp([x0, y0, z0]: Point, [x1, y1, z1]: Point) -> Object {
    quad([[x0, y0, z0], [x0, y0, z1], [x1, y1, z1], [x1, y1, z0]])
}

fn block(role: Role, low: Point, high: Point) -> Object {
    let corners =
        Vec::from_iter((0..8).map(|i| [0, 1, 2].map(|axis| [low, high][i >> axis & 1][axis])));
    let sides =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let triangles = sides.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    Object::new("block", Mesh::new(&corners, triangles.as_flattened()).unwrap(), role)
}

fn solid(low: Point, high: Point) -> Object {
    block(Role::WalkOn, low, high)
}

/// All the triangles in one object, in the order that `shuffle` leaves.
fn merged(objects: &[Object], shuffle: impl FnOnce(&mut [[u32; 3]])) -> Object {
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    for object in objects {
        let first = vertices.len() as u32;
        triangles.extend(
            object.mesh.triangles().iter().map(|triangle| triangle.map(|index| first + index)),
        );
        vertices.extend(object.points().map(|point| point.map(|value| value as f32)));
    }
    shuffle(&mut triangles);
    Object::new("all", Mesh::new(&vertices, &triangles).unwrap(), objects[0].role)
}

fn flipped(object: Object) -> Object {
    merged(&[object], |triangles| triangles.iter_mut().for_each(|triangle| triangle.reverse()))
}

fn scene(objects: impl IntoIterator<Item = Object>) -> Scene {
    Scene { objects: Vec::from_iter(objects), ..Scene::default() }
}

/// Level ground from the origin, with things on it.
fn yard(width: f32, depth: f32, objects: impl IntoIterator<Item = Object>) -> Scene {
    scene([sheet([0.0; 2], [width, depth], 0.0)].into_iter().chain(objects))
}

fn cells_of(cell_size: f32) -> BakeOptions {
    BakeOptions { cell_size, ..BakeOptions::default() }
}

/// Cells of 1 m.
fn seeded(points: &[[f64; 3]]) -> BakeOptions {
    BakeOptions { seeders: points.iter().map(|&at| Place::Point(at)).collect(), ..cells_of(1.0) }
}

/// Rows apart by spaces: `.` walkable, `#` object, `/` slope, `p` paint, `r` reach, `~` water,
/// `_` no floor and `s` storey.
fn drawing(baked: &Baked) -> String {
    let row = |row: &[BlockedBy]| {
        String::from_iter(row.iter().map(|&reason| b".#/pr~_s"[reason as usize] as char))
    };
    for cell in baked.terrain.size().cells() {
        assert_eq!(tile(baked, cell).walkable, baked.blocked_by[cell] == BlockedBy::Nothing);
    }
    Vec::from_iter(baked.blocked_by.rows().map(row)).join(" ")
}

fn draw(scene: &Scene, options: &BakeOptions) -> String {
    drawing(&scene.bake(options).unwrap())
}

fn tile(baked: &Baked, cell: impl Into<Cell>) -> Tile {
    baked.terrain.tile(cell.into()).unwrap()
}
