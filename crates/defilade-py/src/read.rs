//! Terrain from a level file, or baked from arrays.

use crate::{
    arrays::{self, Out},
    convert::{Object, OrRaise, choose, invalid, set_options, with_keywords},
    filter::door_state,
    signals::Interruptible,
    terrain::Terrain,
};
use defilade::{BakeWarning, Heightmap, Mesh, Paint, Place, Role, Scene, Up};
use defilade_formats::ReadOptions;
use numpy::Element;
use pyo3::{prelude::*, types::PyDict};
use std::{collections::BTreeMap, path::PathBuf};

/// Reads any level file, and bakes it if it needs that.
#[pyfunction]
#[pyo3(signature = (path, **options))]
pub fn read_level(py: Python, path: PathBuf, options: Option<&Bound<PyDict>>) -> PyResult<Terrain> {
    require_file(py, &path)?;
    let options = read_options(options)?;
    let level = py.work(|| defilade_formats::read_level(&path, &options))?.or_raise()?;
    level.warnings.iter().try_for_each(|warning| warn(py, warning))?;
    Ok(Terrain::of(level))
}

/// Bakes meshes, each as `(vertices, triangles, role)`, on an optional heightmap.
#[pyfunction]
#[pyo3(signature = (meshes=Vec::new(), *, heights=None, spacing=1.0, **options))]
pub fn bake(
    py: Python,
    meshes: Vec<(Object, Object, String)>,
    heights: Out,
    spacing: f32,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Terrain> {
    let mut scene = Scene::default();
    let mut settings = ReadOptions::default();
    let roles = [
        ("walk-on", Role::WalkOn),
        ("walk-through", Role::WalkThrough),
        ("obstacle", Role::Obstacle),
    ];
    for (number, (vertices, triangles, role)) in meshes.iter().enumerate() {
        let indexes = triples::<i64>(triangles, "triangles", "iu")?.into_iter();
        let indexes = Vec::from_iter(
            indexes.map(|triangle| triangle.map(|index| u32::try_from(index).unwrap_or(u32::MAX))),
        );
        let mesh = Mesh::new(&triples(vertices, "vertices", "iuf")?, &indexes).or_raise()?;
        scene.objects.push(defilade::Object::new(
            format!("mesh {number}"),
            mesh,
            choose("role", role, &roles)?,
        ));
    }
    scene.heightmap = heights
        .map(|array| arrays::layer(array, "heights", None))
        .transpose()?
        .map(|layer| Heightmap::new(layer, spacing));
    set_options!(options, settings, [cell_size, bounds, band, water_level];
        "agent_height" => |value| settings.agent.height = value.extract()?,
        "step" => |value| settings.agent.step = value.extract()?,
        "slope" => |value| settings.agent.slope = value.extract()?,
        "wade" => |value| settings.agent.wade = value.extract()?,
        "draft" => |value| settings.agent.draft = value.extract()?,
        "crouch_height" => |value| settings.agent.crouch = value.extract()?,
        "drop" => |value| settings.agent.drop = value.extract()?,
        "jump" => |value| settings.agent.jump = value.extract()?,
        "up" => |value| scene.up = up(&value)?,
        "scale" => |value| scene.scale = value.extract()?,
        "seeders" => |value| settings.seeders = places(&value)?,
        "start_points" => |value| settings.start_points = places(&value)?,
        "paint" => |value| settings.paint = paint(&value)?
    );
    let mut notes = Vec::new();
    let baked = py.work(|| scene.bake(&settings.for_scene(&scene, &mut notes)))?.or_raise()?;
    notes.iter().try_for_each(|note| warn(py, note))?;
    let mut warnings = baked.warnings.iter().filter(|&warning| *warning != BakeWarning::NoSeeder);
    warnings.try_for_each(|warning| warn(py, &warning.to_string()))?;
    Ok(Terrain::placed(baked.terrain, Some(baked.frame), Some(baked.blocked_by)))
}

pub fn warn(py: Python, message: &str) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (with_keywords(message),)).map(drop)
}

fn triples<T: Element + Copy>(object: &Object, name: &str, kinds: &str) -> PyResult<Vec<[T; 3]>> {
    let array = arrays::read::<T>(object, name, kinds)?;
    match array.as_array() {
        view if view.ncols() == 3 => {
            Ok(view.outer_iter().map(|row| [row[0], row[1], row[2]]).collect())
        }
        view => {
            Err(invalid(format!("{name} has shape {:?}, but it must have 3 columns", view.shape())))
        }
    }
}

fn up(name: &Object) -> PyResult<Up> {
    choose("axis", &name.extract::<String>()?, &[("y", Up::Y), ("z", Up::Z)])
}

fn places(positions: &Object) -> PyResult<Vec<Place>> {
    let place = |numbers: Vec<f64>| match numbers[..] {
        [a, b] => Ok(Place::Position([a, b])),
        [x, y, z] => Ok(Place::Point([x, y, z])),
        _ => Err(invalid("a position has two or three numbers")),
    };
    positions.extract::<Vec<Vec<f64>>>()?.into_iter().map(place).collect()
}

fn doors(states: &Object) -> PyResult<Vec<(String, defilade::DoorState)>> {
    states
        .extract::<BTreeMap<String, String>>()?
        .into_iter()
        .map(|(pattern, state)| Ok((pattern, door_state(&state)?)))
        .collect()
}

fn paint(mask: &Object) -> PyResult<Vec<Paint>> {
    Ok(vec![Paint::mask(arrays::grid(mask, "paint")?, None)])
}

/// Fails as Python's own `open` would.
pub fn require_file(py: Python, path: &std::path::Path) -> PyResult<()> {
    py.import("os")?.call_method1("stat", (path,)).map(drop)
}

pub fn read_options(options: Option<&Bound<PyDict>>) -> PyResult<ReadOptions> {
    let mut read = ReadOptions::default();
    set_options!(options, read, [threshold, invert, heightmap, height_scale, raw_size, big_endian, scale, cell_size, centre_ray, bounds, band, water_level];
        "agent" => |value| read.profile = value.extract()?,
        "agent_height" => |value| read.agent.height = value.extract()?,
        "step" => |value| read.agent.step = value.extract()?,
        "slope" => |value| read.agent.slope = value.extract()?,
        "wade" => |value| read.agent.wade = value.extract()?,
        "draft" => |value| read.agent.draft = value.extract()?,
        "crouch_height" => |value| read.agent.crouch = value.extract()?,
        "drop" => |value| read.agent.drop = value.extract()?,
        "jump" => |value| read.agent.jump = value.extract()?,
        "costs" => |value| read.roles.costs = value.extract::<BTreeMap<String, f32>>()?.into_iter().collect(),
        "doors" => |value| read.roles.doors = doors(&value)?,
        "up" => |value| read.up = Some(up(&value)?),
        "collision" => |value| read.tiles.collision = value.extract()?,
        "level" => |value| read.tiles.level = value.extract()?,
        "obstacle" => |value| read.roles.obstacle = value.extract()?,
        "walk_on" => |value| read.roles.walk_on = value.extract()?,
        "walk_through" => |value| read.roles.walk_through = value.extract()?,
        "see_through" => |value| read.roles.see_through = value.extract()?,
        "blocks_sight" => |value| read.roles.blocks_sight = value.extract()?,
        "seeders" => |value| read.seeders = places(&value)?,
        "start_points" => |value| read.start_points = places(&value)?,
        "paint" => |value| read.paint = paint(&value)?
    );
    Ok(read)
}
