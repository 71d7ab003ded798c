//! `defilade bf1942 generate`: whole sets, and the script where one is needed.

use super::{
    choice, parse_position, parse_world_size,
    source::{self, Kind, Source},
    summary::{Made, levels, print_json, print_summary, remarks},
};
use crate::{
    backup,
    flags::{CommonFlags, LevelFlags},
    output::warn,
    stopwatch::Stopwatch,
};
use anyhow::{Result, anyhow, bail, ensure};
use clap::Args;
use defilade::{Paint, bf1942::SearchMap};
use defilade_formats::bf1942::{FileName, Finish, LevelFolder, MapSettings, Script, Vehicle};
use std::path::PathBuf;

#[derive(Args)]
#[command(mut_arg("level", |source| source.value_name("SOURCE").help(
    "A painted image (.bmp or .png; black is free), a search map, a level's folder, or a level of any other format"
)))]
#[command(mut_arg("threshold", |flag| flag.help("In a painted map, pixels at least this light are blocked [default: 128]")))]
#[command(mut_arg("invert", |flag| flag.help("In a painted map, white is free")))]
pub struct Arguments {
    /// A level's folder, or any other folder for the files. Files that are replaced are backed up
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Only this vehicle; the flag can repeat [default: the one in the source's name, or else all that suit it]
    #[arg(long, value_name = "NAME")]
    vehicle: Vec<String>,
    /// Block what cannot be reached from here, and put this in the script; the flag can repeat
    #[arg(long, value_name = "[VEHICLE=]X,Z", value_parser = parse_spawn)]
    spawn: Vec<Spawn>,
    /// Meshes that stand on a level's terrain, in the game's coordinates; the flag can repeat
    #[arg(long, value_name = "FILE")]
    pub obstacles: Vec<PathBuf>,
    /// Grow blocked ground by this radius [default: the script's for a level's folder, and else 0]
    #[arg(long, value_name = "M")]
    brush: Option<f32>,
    /// The world's side [default: the level's, or else a metre for each pixel]
    #[arg(long, value_name = "M", value_parser = parse_world_size)]
    pub world_size: Option<usize>,
    #[command(flatten)]
    pub level: LevelFlags,
}

#[derive(Clone)]
struct Spawn {
    vehicle: Option<String>,
    position: [f64; 2],
}

fn parse_spawn(text: &str) -> Result<Spawn, &'static str> {
    let (vehicle, position) =
        text.split_once('=').map_or((None, text), |(name, rest)| (Some(name), rest));
    Ok(Spawn { vehicle: vehicle.map(str::to_owned), position: parse_position(position)? })
}

struct Generator<'a> {
    arguments: &'a Arguments,
    stopwatch: &'a Stopwatch,
    kind: Kind,
    paint: Vec<Paint>,
    warnings: Vec<String>,
}

pub fn run(arguments: &Arguments, common: &CommonFlags) -> Result<()> {
    let (stopwatch, path) = (Stopwatch::new(common.repeat), &arguments.output);
    ensure!(!path.is_file(), "{} is a file; give a folder for the set", path.display());
    let (folder, options) = (LevelFolder::open(path)?, arguments.level.options(common)?);
    let Source { kind, script, warnings } =
        source::read(arguments, &options, &folder, (common, &stopwatch))?;
    let script = match kind {
        // A folder that is no level has only a copy of the script, which may be out of date.
        Kind::Terrain { .. } if folder.world_size()?.is_none() => {
            script.or(folder.script().cloned())
        }
        _ => folder.script().cloned().or(script),
    };
    let paint = if matches!(kind, Kind::Exported(..)) { Vec::new() } else { options.paint };
    let mut generator = Generator { arguments, stopwatch: &stopwatch, kind, paint, warnings };
    let made = generator.make_all(script.as_ref(), &folder);
    generator.warnings.iter().for_each(|warning| warn(format_args!("{warning}")));
    let made = made?;

    let script = generator.script_to_write(script, &folder, &made)?;
    let (files, backup) = stopwatch.stage("write", |_| {
        let sets = made.iter().flat_map(|made| made.vehicle.files(&made.set));
        let mut files = Vec::from_iter(sets.map(|(name, bytes)| (folder.set_path(&name), bytes)));
        files.extend(script.as_ref().map(|script| (folder.script_path(), script.to_bytes())));
        // Types that share a map each bring its files.
        files.sort_by(|a, b| a.0.cmp(&b.0));
        files.dedup_by(|a, b| a.0 == b.0);
        let backup = backup::write_all(&files, folder.sets_folder())?;
        anyhow::Ok((Vec::from_iter(files.into_iter().map(|(path, _)| path)), backup))
    })?;
    let script = script.map(|_| folder.script_path());
    match common.json {
        true => print_json(&made, &files, backup.as_deref(), &generator.warnings, &stopwatch),
        false => print_summary(&made, &folder, script.as_deref(), backup.as_deref()),
    }
}

impl Generator<'_> {
    fn make_all(&mut self, script: Option<&Script>, folder: &LevelFolder) -> Result<Vec<Made>> {
        if let Some(mistake) = script.and_then(|script| script.mistakes().first()) {
            bail!("{mistake}");
        }
        let vehicles = self.choose(script)?;
        let is_chosen = |name: &&String| vehicles.iter().any(|vehicle| vehicle.is_called(name));
        if let Some(name) = self
            .arguments
            .spawn
            .iter()
            .flat_map(|spawn| &spawn.vehicle)
            .find(|name| !is_chosen(name))
        {
            bail!("--spawn names {name:?}, which is not among the vehicles to generate");
        }
        let has_land = vehicles.iter().any(|vehicle| !vehicle.map.is_water);
        let is_guess = self.arguments.vehicle.is_empty()
            && script.is_none_or(|own| own.vehicles().is_empty())
            && has_land;
        let mut made = Vec::new();
        for mut vehicle in vehicles {
            // A point with no name is for the land vehicles, if there are any.
            let is_for = |spawn: &&Spawn| {
                spawn
                    .vehicle
                    .as_ref()
                    .map_or(vehicle.map.is_water != has_land, |name| vehicle.is_called(name))
            };
            let given = Vec::from_iter(
                self.arguments.spawn.iter().filter(is_for).map(|spawn| spawn.position),
            );
            let map = self.search_map(&mut vehicle, given)?;
            if map.free_cells().count() == 0 && is_guess && vehicle.map.is_water {
                continue;
            }
            if let (Kind::Terrain { .. }, 0) = (&self.kind, map.free_cells().count())
                && folder.set_path(&vehicle.search_map_name(vehicle.base_level)).exists()
            {
                let MapSettings { depth, brush, .. } = vehicle.map;
                let cause =
                    format!("a depth of {depth} m and a brush of {brush} m leave no ground free");
                self.warnings.push(format!("{}: {cause}, so its old files are kept", vehicle.name));
                continue;
            }
            let (set, dropped) = self.stopwatch.stage("generate", |_| vehicle.generate(&map))?;
            self.warnings.extend(remarks(&vehicle, &set, &dropped));
            made.push(Made { vehicle, set, dropped });
        }
        Ok(made)
    }

    fn choose(&mut self, script: Option<&Script>) -> Result<Vec<Vehicle>> {
        let mut vehicles: Vec<Vehicle> = Vec::new();
        for name in &self.arguments.vehicle {
            let mut named = choice::named(name, script)?;
            named.retain(|vehicle| !vehicles.contains(vehicle));
            vehicles.extend(named);
        }
        let file = FileName::of(&self.arguments.level.level);
        if vehicles.is_empty() && matches!(self.kind, Kind::Painted(_)) {
            vehicles = choice::of_file(&file, script)?.unwrap_or_default();
            if let Some(renamed) = vehicles
                .first()
                .filter(|vehicle| file.level().is_some() && !vehicle.is_called(&file.stem))
            {
                self.warnings.push(format!("{} is written as {}", file.stem, renamed.map.name));
            }
        }
        let is_terrain = matches!(self.kind, Kind::Terrain { .. });
        Ok(if vehicles.is_empty() { choice::all(script, is_terrain) } else { vehicles })
    }

    /// The finished map. The vehicle gets the spawn points and the brush that made it.
    fn search_map(&mut self, vehicle: &mut Vehicle, given: Vec<[f64; 2]>) -> Result<SearchMap> {
        let (settings, mut finish) = (&mut vehicle.map, Finish::default());
        let map = match &self.kind {
            Kind::Terrain { ground, objects, world_size } => {
                (finish.brush, finish.spawn_points) =
                    (settings.brush, settings.spawn_points.clone());
                self.stopwatch.stage("bake", |_| ground.bake(settings, objects, *world_size))?
            }
            Kind::Painted(map) | Kind::Exported(map, _) => map.clone(),
        };
        if map.level() > vehicle.base_level {
            let (name, metres) = (&vehicle.name, 1 << map.level());
            self.warnings
                .push(format!("{name}: the source has pixels of {metres} m, so no finer detail"));
        }
        let is_given = !given.is_empty();
        if is_given {
            settings.spawn_points.clone_from(&given);
            finish.spawn_points = given;
        }
        finish.brush = self.arguments.brush.unwrap_or(finish.brush);
        finish.paint.clone_from(&self.paint);
        let lowest = *settings.levels.start();
        let (map, blocked) = (finish.apply(map, lowest))
            .map_err(|error| anyhow!("cannot make level {lowest} of {}: {error}", settings.name))?;
        for [x, z] in &blocked {
            let fault = format!(
                "{}: the spawn point {x},{z} is blocked or outside the world",
                vehicle.name
            );
            ensure!(!is_given, "{fault}; move it, or give it to one vehicle as --spawn NAME=X,Z");
            self.warnings.push(format!("{fault}, so it reaches nothing"));
        }
        match &self.kind {
            Kind::Terrain { .. }
                if blocked.len() == finish.spawn_points.len() && map.free_cells().count() > 0 =>
            {
                self.warnings.push(format!(
                    "{0}: with no free spawn point, no ground is blocked for being out of reach; --spawn {0}=X,Z adds one",
                    vehicle.name
                ));
            }
            Kind::Exported(_, starts) if settings.spawn_points.is_empty() => {
                settings.spawn_points =
                    starts.iter().copied().filter(|&at| map.is_free(at)).collect();
            }
            _ => {}
        }
        settings.brush = self.arguments.brush.unwrap_or(settings.brush);
        Ok(map)
    }

    /// A painted map changes only a script that is there, and only as the flags ask.
    fn script_to_write(
        &self,
        script: Option<Script>,
        folder: &LevelFolder,
        made: &[Made],
    ) -> Result<Option<Script>> {
        let is_painted = matches!(self.kind, Kind::Painted(_));
        if is_painted && folder.script().is_none() {
            return Ok(None);
        }
        let mut script = script.unwrap_or_default();
        for Made { vehicle, set, .. } in made {
            let declared = script.vehicles().iter().find(|own| own.is_called(&vehicle.map.name));
            match declared.map(|own| own.map.spawn_points == vehicle.map.spawn_points) {
                Some(true) => {}
                Some(false) => {
                    script.set_spawn_points(&vehicle.map.name, &vehicle.map.spawn_points)?
                }
                None if is_painted && self.arguments.vehicle.is_empty() => warn(format_args!(
                    "the script has no {0}, so the game will not load it; --vehicle {0} adds it",
                    vehicle.map.name
                )),
                None => {
                    let mut vehicle = vehicle.clone();
                    let [lowest, highest] = levels(set);
                    vehicle.map.levels = lowest..=highest;
                    script.add_vehicle(&vehicle)?;
                }
            }
        }
        Ok(Some(script)
            .filter(|script| folder.script().map(Script::to_bytes) != Some(script.to_bytes())))
    }
}
