//! A 3D level's own geometry, for `assets/model.js`.
//!
//! Points are whole numbers, as sight has them: x and y in [`Scenery::PARTS`] of a cell, and z in millimetres.

use super::packing::{Prediction, write_json, write_numbers};
use anyhow::Result;
use defilade::{
    Agent, Object, Place, Role, Scene, Terrain,
    terrain::{Heightfield, Scenery},
};
use defilade_formats::{Level, Source};
use serde_json::{Value, json};
use std::io::Write;

/// More would take a page too long to open.
const MAX_TRIANGLES: usize = 3_000_000;
/// A larger heightmap is drawn from some of its samples.
const MAX_GROUND_SQUARES: usize = 512;

/// What a level was baked from. A baked file has only the triangles that block sight.
#[derive(Clone)]
pub struct Recipe {
    pub scene: Scene,
    pub agent: Agent,
}

impl Recipe {
    pub fn of(source: &Source) -> Option<Self> {
        Some(Self { scene: source.scene()?.clone(), agent: source.options().agent })
    }
}

/// Whether an object neither stops a unit nor hides one.
pub fn is_left_out(object: &Object) -> bool {
    object.role == Role::WalkThrough && !object.blocks_sight
}

#[derive(Default)]
pub struct Model {
    objects: Vec<Value>,
    vertices: Vec<[i32; 3]>,
    /// Three places in `vertices` for each triangle.
    corners: Vec<u32>,
}

impl Model {
    /// `None` unless the level is 3D, and small enough to show.
    pub fn of(level: &Level, recipe: Option<&Recipe>) -> Option<Self> {
        let occluders = level.terrain.scenery()?.occluders();
        let mut model = Self::default();
        match recipe {
            Some(recipe) => model.add_scene(level, &recipe.scene)?,
            None => occluders.objects.iter().try_for_each(|object| {
                let kind = if object.is_bush { "bush" } else { "solid" };
                let facts =
                    json!({ "name": object.name, "kind": kind, "blocksWalking": !object.is_bush });
                model.add(facts, object.vertices.iter().copied(), &object.triangles)
            })?,
        }
        if let Some(ground) = &occluders.ground {
            model.add_ground(ground)?;
        }
        Some(model)
    }

    pub fn facts(&self) -> Value {
        json!({ "objects": self.objects, "vertexCount": self.vertices.len() })
    }

    /// Every x, then every y, then every z, and then the corners.
    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        let axes = (0..3)
            .flat_map(|axis| self.vertices.iter().map(move |vertex| vertex[axis].cast_unsigned()));
        axes.chain(self.corners.iter().copied())
    }

    fn add_scene(&mut self, level: &Level, scene: &Scene) -> Option<()> {
        let frame = level.frame_or_metres();
        let on_grid = |point| {
            let place = Place::Point(point);
            whole(frame.in_cells(place), frame.height(place).unwrap_or(0.0))
        };
        for object in scene.objects.iter().filter(|object| !is_left_out(object)) {
            let kind = match object.role {
                _ if !object.blocks_sight => "seeThrough",
                Role::Obstacle => "obstacle",
                Role::WalkThrough if !object.has_collider => "bush",
                _ => "solid",
            };
            let facts = json!({
                "name": object.name,
                "kind": kind,
                "blocksWalking": object.role != Role::WalkThrough,
                "isObstacle": object.role == Role::Obstacle,
            });
            self.add(facts, object.points().map(on_grid), object.mesh.triangles())?;
        }
        Some(())
    }

    fn add_ground(&mut self, ground: &Heightfield) -> Option<()> {
        let size = ground.heights.size();
        let [columns, rows] = [size.width(), size.height()].map(|count| {
            let squares = (count - 1).clamp(1, MAX_GROUND_SQUARES);
            Vec::from_iter((0..=squares).map(|line| line * (count - 1) / squares))
        });
        let samples =
            Vec::from_iter(rows.iter().flat_map(|&y| columns.iter().map(move |&x| [x, y])));
        let height = |[x, y]: [usize; 2]| ground.heights.values()[y * size.width() + x];
        let width = columns.len() as u32;
        let mut triangles = Vec::new();
        for first in (0..samples.len() as u32 - width).filter(|first| first % width + 1 < width) {
            let [right, below, last] = [first + 1, first + width, first + width + 1];
            if [first, right, below, last]
                .iter()
                .all(|&corner| !height(samples[corner as usize]).is_nan())
            {
                triangles.extend([[first, last, right], [first, below, last]]);
            }
        }
        let vertex = |&sample: &[usize; 2]| {
            whole(
                [0, 1].map(|axis| ground.corner[axis] + ground.side * sample[axis] as f64),
                height(sample),
            )
        };
        let facts = json!({ "name": "the heightmap", "kind": "ground", "blocksWalking": true });
        self.add(facts, samples.iter().map(vertex), &triangles)
    }

    fn add(
        &mut self,
        mut facts: Value,
        vertices: impl Iterator<Item = [i32; 3]>,
        triangles: &[[u32; 3]],
    ) -> Option<()> {
        if self.corners.len() / 3 + triangles.len() > MAX_TRIANGLES {
            return None;
        }
        let first = self.vertices.len() as u32;
        facts["first"] = first.into();
        self.objects.push(facts);
        self.vertices.extend(vertices);
        self.corners.extend(triangles.as_flattened().iter().map(|corner| first + corner));
        Some(())
    }
}

pub fn write(out: &mut impl Write, model: Option<&Model>) -> Result<()> {
    write_json(out, "model", &model.map(Model::facts))?;
    if let Some(model) = model {
        write_numbers(out, "model-numbers", Prediction::Same, model.numbers())?;
    }
    Ok(())
}

/// Each run of painted wall as its x, its y, its length in cells, and the heights of its foot and its top.
pub fn painted_walls(terrain: &Terrain) -> Value {
    let rebuilt = terrain.scenery().into_iter().flat_map(|scenery| scenery.rebuilt());
    let mut runs: Vec<(i32, i32, i32, f32, f32)> = Vec::new();
    for (&cell, wall) in rebuilt.filter(|(_, wall)| wall.top > wall.old_top) {
        let cell = terrain.storeys().plan_cell(cell);
        match runs.last_mut() {
            Some((x, y, length, foot, top))
                if (*x + *length, *y, *foot, *top) == (cell.x, cell.y, wall.ground, wall.top) =>
            {
                *length += 1
            }
            _ => runs.push((cell.x, cell.y, 1, wall.ground, wall.top)),
        }
    }
    json!(runs)
}

fn whole([x, y]: [f64; 2], metres: f32) -> [i32; 3] {
    let parts = f64::from(Scenery::PARTS);
    [x * parts, y * parts, f64::from(metres) * 1000.0].map(|at| at.round() as i32)
}
