//! What a set is generated from.

use super::{beside::ObjectFlags, generate_flags::Arguments, whole_level::WholeLevel};
use crate::{flags::CommonFlags, job, stopwatch::Stopwatch};
use anyhow::{Context, Result, bail, ensure};
use defilade::{Object, Role, bf1942::SearchMap};
use defilade_formats::{
    Format, ReadOptions, Source as LevelSource,
    bf1942::{
        FileName, GameFile, LevelFolder, PaintedOptions, Script, Vehicle, is_archive,
        read_search_map,
    },
};
use std::path::Path;

pub struct Source {
    pub kind: Kind,
    /// That of the level which the source is part of.
    pub script: Option<Script>,
    pub warnings: Vec<String>,
}

pub enum Kind {
    /// A level's folder or archive, which is baked for each vehicle.
    Terrain(Box<WholeLevel>),
    /// An image or one of the game's search maps.
    Painted(SearchMap),
    /// A level of any other format, with its start points.
    Exported(SearchMap, Vec<[f64; 2]>),
}

/// `options` are those of the level's flags, and `output` is where the set will go.
pub fn read(
    arguments: &Arguments,
    options: &ReadOptions,
    output: &LevelFolder,
    (common, stopwatch): (&CommonFlags, &Stopwatch),
) -> Result<Source> {
    let path = &arguments.level.level;
    let expected = output.world_size()?;
    if let Some((given, expected)) =
        arguments.world_size.zip(expected).filter(|(given, stated)| given != stated)
    {
        bail!("--world-size is {given}, but the level that the set is for is {expected} m wide");
    }
    let world_size = arguments.world_size.or(expected);
    if path.is_dir() || is_archive(path) {
        return stopwatch.stage("read", |_| read_terrain(arguments, options, expected));
    }
    let ObjectFlags { mods, footprints } = &arguments.objects;
    ensure!(
        arguments.obstacles.is_empty() && mods.is_empty() && footprints.is_none(),
        "--obstacles, --mod and --footprints are for what stands on a terrain; give a level's folder or .rfa as the source"
    );
    let home = || LevelFolder::open(path.parent().unwrap_or(Path::new("")));
    if !is_search_map(path, options)? {
        let level = job::read(&arguments.level, common, stopwatch)?;
        let map = level.to_search_map(world_size).with_context(|| path.display().to_string())?;
        let starts =
            level.terrain.start_points().iter().map(|&cell| level.search_map_position(cell));
        let kind = Kind::Exported(map, starts.collect());
        return Ok(Source { kind, script: None, warnings: Vec::new() });
    }
    let home = home()?;
    let mut painted = PaintedOptions::default();
    (painted.threshold, painted.invert, painted.world_size) =
        (options.threshold, options.invert, world_size);
    // `Tank.bmp` is what a picture of the smallOnes is called.
    let stem = path.file_stem().unwrap_or_default();
    painted.refuses_grey = Vehicle::all_standard().any(|vehicle| stem == &*vehicle.name);
    let (map, warnings) = stopwatch.stage("read", |_| read_search_map(path, &painted))?;
    if let Some(size) = world_size.filter(|&size| size != map.world_size()) {
        bail!(
            "{} is for a world of {} m, but this one is {size} m",
            path.display(),
            map.world_size()
        );
    }
    let unused = unused_flags(options, |plain| {
        (plain.threshold, plain.invert) = (options.threshold, options.invert)
    });
    let warnings = warnings.into_iter().map(|warning| format!("{}: {warning}", path.display()));
    Ok(Source {
        kind: Kind::Painted(map),
        script: home.script().cloned(),
        warnings: warnings.chain(unused).collect(),
    })
}

fn is_search_map(path: &Path, options: &ReadOptions) -> Result<bool> {
    let name = FileName::of(path);
    Ok(match Format::from_path(path) {
        Some(Format::SearchMap | Format::SearchMap8Bit(_) | Format::SearchMapImage) => true,
        Some(Format::Image) => !options.heightmap && options.height_scale.is_none(),
        Some(Format::Raw)
            if name.stem.eq_ignore_ascii_case("heightmap") && options.height_scale.is_none() =>
        {
            bail!(
                "{}: give the level's folder, whose Terrain.con scales this heightmap, or --height-scale",
                path.display()
            )
        }
        Some(Format::Raw) => name.is_eight_bit || GameFile::read(path).is_ok(),
        None if path.extension().is_some_and(|extension| {
            ["jpg", "jpeg", "gif", "tga", "psd"]
                .iter()
                .any(|kind| extension.eq_ignore_ascii_case(kind))
        }) =>
        {
            bail!("{}: save the painted map as BMP or PNG", path.display())
        }
        _ => false,
    })
}

fn read_terrain(
    arguments: &Arguments,
    options: &ReadOptions,
    expected: Option<usize>,
) -> Result<Source> {
    let path = &arguments.level.level;
    let folder = LevelFolder::open(path)?;
    let ground = folder.ground()?.with_context(|| {
        format!(
            "{} has no Heightmap.raw; give a whole level, with any patch beside its archive, or one search map such as Tank0Level0Map.raw",
            path.display()
        )
    })?;
    let world_size = arguments.world_size.or(folder.world_size()?).unwrap_or(ground.world_size);
    let mut warnings = Vec::from_iter(unused_flags(options, |plain| {
        (plain.roles, plain.scale) = (options.roles.clone(), options.scale);
    }));
    if let Some(expected) = expected.filter(|&expected| expected != world_size) {
        bail!(
            "{} is {world_size} m wide, but the level that the set is for is {expected} m",
            path.display()
        );
    }
    if ground.water_level.is_none() {
        warnings.push(
            "Terrain.con has no GeometryTemplate.waterLevel, so there is no water".to_owned(),
        );
    }
    if world_size != ground.world_size {
        warnings.push(format!(
            "the maps are {world_size} m wide, but the terrain is {} m",
            ground.world_size
        ));
    }
    let mut objects = Vec::new();
    for file in &arguments.obstacles {
        objects.extend(read_obstacles(file, options, &mut warnings)?);
    }
    let level = WholeLevel::read(arguments, &folder, (ground, world_size), objects, &mut warnings)?;
    Ok(Source { kind: Kind::Terrain(level.into()), script: folder.script().cloned(), warnings })
}

fn read_obstacles(
    file: &Path,
    flags: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Result<Vec<Object>> {
    let mut options = ReadOptions::default();
    options.roles.clone_from(&flags.roles);
    options.roles.default.get_or_insert(Role::Obstacle);
    let source = LevelSource::read(file, &options)?;
    warnings
        .extend(source.warnings().iter().map(|warning| format!("{}: {warning}", file.display())));
    let scene = source.scene().filter(|scene| scene.heightmap.is_none());
    let mut objects = scene
        .with_context(|| {
            format!("{}: obstacles must be meshes: .obj, .gltf or .glb", file.display())
        })?
        .objects
        .clone();
    let entries = objects
        .iter_mut()
        .flat_map(|object| object.transform.iter_mut().flat_map(|column| &mut column[..3]));
    entries.for_each(|entry| *entry *= f64::from(flags.scale.unwrap_or(1.0)));
    Ok(objects)
}

/// A warning if the flags set anything but paint and what `take` copies.
fn unused_flags(options: &ReadOptions, take: impl FnOnce(&mut ReadOptions)) -> Option<String> {
    let mut plain = ReadOptions::default();
    plain.paint.clone_from(&options.paint);
    take(&mut plain);
    (plain != *options).then(|| {
        "some flags for reading and baking do not apply to this source, and are ignored; the script \
         has each vehicle's slope and depth, and --spawn stands for a seeder"
            .to_owned()
    })
}
