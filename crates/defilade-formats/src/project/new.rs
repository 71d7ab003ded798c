//! A new project that reads a level as some options do.

use super::{Edit, Item as Added, Project, edit::push_table};
use crate::{Error, Format, ReadOptions, Result};
use defilade_core::{Brush, DoorState, Frame, Place, Role, Up};
use std::path::{Path, PathBuf};
use toml_edit::{Array, DocumentMut, Item, Table, Value, value};

impl Project {
    /// The path of a level's own project: its name with `.toml` added.
    pub fn path_for(level: &Path) -> PathBuf {
        let mut path = level.as_os_str().to_owned();
        path.push(".toml");
        path.into()
    }

    /// A project at [`Project::path_for`] with the level as its source. `frame` is the baked level's, and
    /// turns cells into positions. The options' own paint is left out, since it has no files: `masks`
    /// names them.
    ///
    /// Fails if a path is not Unicode.
    pub fn for_level(
        level: &Path,
        options: &ReadOptions,
        masks: &[(&Path, Brush)],
        frame: &Frame,
    ) -> Result<Self> {
        let mut document = DocumentMut::new();
        let path = Self::path_for(level);
        let is_mesh = matches!(Format::from_path(level), Some(Format::Obj | Format::Gltf));
        fill(&mut document, settings(options, is_mesh));
        let mut source = Table::new();
        source["file"] = value(text(level.file_name().unwrap_or_default().as_ref())?);
        fill(&mut source, reading(options, is_mesh));
        push_table(&mut document, "source", source);

        let mut agents = Table::new();
        agents.set_implicit(true);
        add_table(&mut agents, "default", agent(options));
        document["agents"] = Item::Table(agents);
        add_table(&mut document, "roles", roles(options));
        add_table(
            &mut document,
            "costs",
            options
                .roles
                .costs
                .iter()
                .rev()
                .map(|(text, cost)| (&**text, number(Some(*cost))))
                .collect(),
        );
        for &(mask, brush) in masks {
            let mut paint = Table::new();
            (paint["mask"], paint["brush"]) =
                (value(text(&from_folder_of(&path, mask))?), value(brush.name()));
            push_table(&mut document, "paint", paint);
        }
        let placed = |&place: &Place| match place {
            Place::Cell(cell) => Place::Position(frame.position(cell)),
            place => place,
        };
        let seeders = options.seeders.iter().map(placed).map(Added::Seeder);
        let starts = options.start_points.iter().map(placed).map(Added::StartPoint);
        Self { path, text: document.to_string(), bytes: None }
            .edited(&Vec::from_iter(seeders.chain(starts).map(Edit::Add)))
    }
}

type Entries<'a> = Vec<(&'a str, Option<Value>)>;

fn settings(options: &ReadOptions, is_mesh: bool) -> Entries<'static> {
    vec![
        ("cell_size", number(options.cell_size)),
        ("scale", number(options.scale.filter(|_| is_mesh))),
        ("up", options.up.filter(|_| is_mesh).map(|up| if up == Up::Z { "z" } else { "y" }.into())),
        ("bounds", options.bounds.map(|corners| Value::from_iter(corners.map(Array::from_iter)))),
        ("band", options.band.map(Value::from_iter)),
        ("water_level", options.water_level.map(Value::from)),
        ("centre_ray", flag(options.centre_ray)),
    ]
}

fn reading(options: &ReadOptions, is_mesh: bool) -> Entries<'static> {
    let threshold =
        Some(options.threshold).filter(|&threshold| threshold != ReadOptions::default().threshold);
    vec![
        ("scale", number(options.scale.filter(|_| !is_mesh))),
        ("heightmap", flag(options.heightmap)),
        ("height_scale", number(options.height_scale)),
        ("raw_size", options.raw_size.map(|size| Value::from_iter(size.map(|side| side as i64)))),
        ("big_endian", flag(options.big_endian)),
        ("invert", flag(options.invert)),
        ("threshold", threshold.map(|threshold| i64::from(threshold).into())),
        ("collision", names(&options.tiles.collision)),
        ("level", options.tiles.level.as_ref().map(Value::from)),
    ]
}

fn agent(ReadOptions { agent, .. }: &ReadOptions) -> Entries<'static> {
    let entries = [
        ("height", agent.height),
        ("step", agent.step),
        ("slope", agent.slope),
        ("wade", agent.wade),
        ("draft", agent.draft),
        ("crouch", agent.crouch),
        ("drop", agent.drop),
        ("jump", agent.jump),
    ];
    entries.into_iter().map(|(key, value)| (key, number(value))).collect()
}

fn roles(ReadOptions { roles, .. }: &ReadOptions) -> Entries<'static> {
    let default = roles.default.map(|role| match role {
        Role::Obstacle => "obstacle",
        Role::WalkThrough => "walk-through",
        _ => "walk-on",
    });
    let doors = |wanted: DoorState| {
        names(&Vec::from_iter(
            roles.doors.iter().filter(|door| door.1 == wanted).map(|door| door.0.clone()),
        ))
    };
    vec![
        ("default", default.map(Value::from)),
        ("walk_on", names(&roles.walk_on)),
        ("walk_through", names(&roles.walk_through)),
        ("obstacle", names(&roles.obstacle)),
        ("see_through", names(&roles.see_through)),
        ("blocks_sight", names(&roles.blocks_sight)),
        ("door", doors(DoorState::Open)),
        ("shut_door", doors(DoorState::Shut)),
        ("locked_door", doors(DoorState::Locked)),
    ]
}

fn fill(table: &mut Table, entries: Entries) {
    table.extend(entries.into_iter().filter_map(|(key, value)| Some((key, value?))));
}

fn add_table(parent: &mut Table, key: &str, entries: Entries) {
    let mut table = Table::new();
    fill(&mut table, entries);
    if !table.is_empty() {
        parent[key] = Item::Table(table);
    }
}

/// With the digits that were typed: 0.1, not 0.10000000149.
fn number(value: Option<f32>) -> Option<Value> {
    value?.to_string().parse::<f64>().ok().map(Value::from)
}

fn flag(is_set: bool) -> Option<Value> {
    is_set.then(|| true.into())
}

fn names(names: &[String]) -> Option<Value> {
    (!names.is_empty()).then(|| Value::from_iter(names))
}

fn text(path: &Path) -> Result<&str> {
    path.to_str()
        .ok_or_else(|| Error::new("a project cannot hold this name; rename the file").in_file(path))
}

/// Relative if the file is in the project's folder or below it.
fn from_folder_of(project: &Path, file: &Path) -> PathBuf {
    let [project, file] =
        [project, file].map(|path| std::path::absolute(path).unwrap_or(path.to_owned()));
    let inside = project.parent().and_then(|folder| file.strip_prefix(folder).ok());
    inside.unwrap_or(&file).to_owned()
}
