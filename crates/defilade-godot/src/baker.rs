//! Collects a level on the main thread, and bakes it on another.

use crate::{
    level::DefiladeLevel,
    values::{Result, corners, pick, position, reported},
};
use defilade::{
    AgentOptions, LinkKind, LinkPlan, Mark, Mesh, NamedArea, Place, Role, Scene, World,
    formats::{Drawing, Fill, ReadOptions},
};
use godot::prelude::*;
use std::{sync::Arc, thread::JoinHandle};

/// Collects a level's geometry, and bakes it on another thread.
///
/// [DefiladeWorld3D] and [DefiladeWorld2D] use it. Use it yourself for geometry that is in no scene.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct DefiladeBaker {
    options: ReadOptions,
    scene: Scene,
    meshes: Vec<Arc<Mesh>>,
    outlines: Vec<(Vec<[f64; 2]>, Fill)>,
    job: Option<JoinHandle<Result<World>>>,
    /// Why the last bake failed.
    #[var]
    error: GString,
}

#[godot_api]
impl DefiladeBaker {
    /// Sets `cell_size`, `agent_height`, `step`, `slope`, `crouch_height`, `drop` or `jump`, in metres and degrees.
    #[func]
    fn set_option(&mut self, name: GString, value: f32) {
        let ReadOptions { cell_size, agent, .. } = &mut self.options;
        match name.to_string().as_str() {
            "cell_size" => *cell_size = Some(value),
            "agent_height" => agent.height = Some(value),
            "step" => agent.step = Some(value),
            "slope" => agent.slope = Some(value),
            "crouch_height" => agent.crouch = Some(value),
            "drop" => agent.drop = Some(value),
            "jump" => agent.jump = Some(value),
            other => godot_error!("Defilade: there is no option {other:?}"),
        }
    }

    /// Adds clockwise triangles, and returns their number for [method add_object], or -1. With no indices, each three
    /// vertices are one.
    #[func]
    fn add_mesh(&mut self, vertices: PackedVector3Array, indices: PackedInt32Array) -> i64 {
        let vertices = Vec::from_iter(vertices.as_slice().iter().map(|vertex| vertex.to_array()));
        let indices: Vec<u32> = match indices.is_empty() {
            true => (0..vertices.len() as u32).collect(),
            false => indices.as_slice().iter().map(|&index| index as u32).collect(),
        };
        let triangles = Vec::from_iter(indices.as_chunks().0.iter().map(|&[a, b, c]| [a, c, b]));
        self.keep(|| Ok(Mesh::new(&vertices, &triangles)?))
    }

    /// The same for the convex hull of some points.
    #[func]
    fn add_hull(&mut self, points: PackedVector3Array) -> i64 {
        self.keep(|| {
            let points =
                Vec::from_iter(points.as_slice().iter().map(|point| point.to_array().into()));
            let hull = quickhull::ConvexTriangleMesh::try_from_points(&points, None)
                .map_err(|_| "a convex shape is flat, and is left out")?;
            let vertices = Vec::from_iter(hull.vertices().iter().map(|vertex| vertex.to_array()));
            Ok(Mesh::new(&vertices, hull.indices())?)
        })
    }

    /// The same for the heights of a [HeightMapShape3D]. A height of NAN is a hole.
    #[func]
    fn add_heights(&mut self, heights: PackedFloat32Array, width: u32) -> i64 {
        let heights = heights.as_slice();
        let depth = heights.len() as u32 / width.max(1);
        let middle = [width, depth].map(|count| (count as f32 - 1.0) / 2.0);
        let vertex = |place: u32| {
            [
                (place % width) as f32 - middle[0],
                heights[place as usize],
                (place / width) as f32 - middle[1],
            ]
        };
        let vertices = Vec::from_iter((0..width * depth).map(vertex));
        let squares =
            (0..width * depth.saturating_sub(1)).filter(|place| place % width + 1 < width);
        let triangles = squares.flat_map(|first| {
            [[first, first + width, first + 1], [first + 1, first + width, first + width + 1]]
        });
        let whole = triangles
            .filter(|corners| corners.iter().all(|&corner| heights[corner as usize].is_finite()));
        self.keep(|| Ok(Mesh::new(&vertices, &Vec::from_iter(whole))?))
    }

    /// Places a mesh. Its role is 0 to walk on, 1 to walk through, 2 for an obstacle, or 3 if it is only seen, since a
    /// collider stands in for it.
    #[func]
    fn add_object(
        &mut self,
        name: GString,
        mesh: i64,
        transform: Transform3D,
        role: i64,
        blocks_sight: bool,
    ) {
        reported(|| {
            let roles = [Role::WalkOn, Role::WalkThrough, Role::Obstacle, Role::WalkThrough];
            let mesh = usize::try_from(mesh)
                .ok()
                .and_then(|mesh| self.meshes.get(mesh))
                .ok_or("there is no such mesh")?;
            let mut object =
                defilade::Object::new(name.to_string(), mesh.clone(), pick("role", role, &roles)?);
            let [a, b, c] = transform.basis.to_cols();
            object.transform = [a, b, c, transform.origin]
                .map(|column| [column.x, column.y, column.z, 0.0].map(f64::from));
            object.transform[3][3] = 1.0;
            object.blocks_sight = blocks_sight;
            object.has_collider = role == 3;
            self.scene.objects.push(object);
            Ok(())
        });
    }

    /// Makes the object that was placed last an area, with the cost of a metre on it.
    #[func]
    fn set_last_area(&mut self, name: GString, cost: f32) {
        if let Some(object) = self.scene.objects.last_mut() {
            object.mark = Some(Mark::Area(NamedArea::new(name.to_string(), cost)).into());
        }
    }

    /// Adds a wall to a 2D level, or with `blocks_sight` false a pit. Two points make a thin wall.
    #[func]
    fn add_outline(&mut self, points: PackedVector2Array, blocks_sight: bool) {
        self.outlines.push((corners(&points), if blocks_sight { Fill::Wall } else { Fill::Pit }));
    }

    /// Adds a link of a [enum DefiladeWorld.LinkKind]. The tag is a number of the game's own.
    #[func]
    fn add_link(&mut self, kind: i64, from: Variant, to: Variant, is_two_way: bool, tag: u32) {
        reported(|| {
            let link = LinkPlan::new(
                pick("kind of link", kind, LinkKind::ALL)?,
                position(&from)?.into(),
                position(&to)?.into(),
            );
            self.options.links.push(link.with_two_way(is_two_way).with_tag(tag));
            Ok(())
        });
    }

    /// What no seeder reaches is blocked.
    #[func]
    fn add_seeder(&mut self, at: Variant) {
        self.options.seeders.extend(reported(|| Ok(Some(Place::from(position(&at)?)))));
    }

    /// Starts to bake the objects.
    #[func]
    fn start(&mut self) {
        let scene = std::mem::take(&mut self.scene);
        let options = self.options.clone();
        self.spawn(move || Ok(World::from_scene(&scene, &options)?));
    }

    /// Starts to bake the outlines, on open ground within a rectangle.
    #[func]
    fn start_2d(&mut self, ground: Rect2, pixels_per_metre: f64) {
        let corners =
            [ground.position, ground.end()].map(|corner| corner.to_array().map(f64::from));
        let mut drawing = Drawing::new(corners, pixels_per_metre);
        self.outlines.drain(..).for_each(|(points, fill)| drawing.add(points, fill));
        let options = self.options.clone();
        self.spawn(move || Ok(drawing.level(&options)?.into()));
    }

    /// Starts to load a baked file.
    #[func]
    fn start_from_bytes(&mut self, bytes: PackedByteArray) {
        let bytes = bytes.to_vec();
        self.spawn(move || Ok(World::from_bytes(&bytes, "the baked level.dfl")?));
    }

    /// Whether [method finish] would not have to wait.
    #[func]
    fn is_done(&self) -> bool {
        self.job.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Waits for the level. If that is null, [member error] has the cause.
    #[func]
    fn finish(&mut self) -> Option<Gd<DefiladeLevel>> {
        let baked = self
            .job
            .take()?
            .join()
            .unwrap_or_else(|_| Err("a fault in Defilade; the console has its place".into()));
        baked
            .map_err(|error| self.error = GString::from(&error.to_string()))
            .ok()
            .map(DefiladeLevel::of)
    }
}

impl DefiladeBaker {
    fn keep(&mut self, make: impl FnOnce() -> Result<Mesh>) -> i64 {
        let Some(mesh) = reported(|| make().map(Some)) else { return -1 };
        self.meshes.push(mesh.into());
        self.meshes.len() as i64 - 1
    }

    fn spawn(&mut self, load: impl FnOnce() -> Result<World> + Send + 'static) {
        self.job = Some(std::thread::spawn(move || {
            let world = load()?;
            world.prepare(AgentOptions::default().unit()?)?;
            Ok(world)
        }));
    }
}

impl Drop for DefiladeBaker {
    /// The library may be unloaded next, and its code must not be running then.
    fn drop(&mut self) {
        self.job.take().map(JoinHandle::join);
    }
}
