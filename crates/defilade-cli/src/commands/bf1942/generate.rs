//! `defilade bf1942 generate`: whole sets, and the script where one is needed.

use super::{
    choice,
    generate_flags::{Arguments, Spawn},
    paint::PaintStore,
    source::{self, Kind, Source},
    summary::{Made, levels, print_json, print_summary, remarks},
    target::{Target, patch_to_write},
};
use crate::{
    flags::CommonFlags,
    output::{NewFile, Outputs, record_folder, warn},
    stopwatch::Stopwatch,
};
use anyhow::{Result, bail};

use defilade::Paint;
use defilade_formats::bf1942::{FileName, LevelFolder, Script, Vehicle, is_archive};
use std::path::PathBuf;

pub(super) struct Generator<'a> {
    pub arguments: &'a Arguments,
    pub stopwatch: &'a Stopwatch,
    pub kind: Kind,
    pub folder: &'a LevelFolder,
    /// From the flags.
    pub masks: Vec<Paint>,
    /// Where the record of the old maps is, and where that of the new ones goes.
    pub record_folders: [PathBuf; 2],
    pub paint_files: Vec<NewFile>,
    pub warnings: Vec<String>,
}

pub fn run(arguments: &Arguments, common: &CommonFlags, outputs: &Outputs) -> Result<()> {
    let stopwatch = Stopwatch::new(common.repeat);
    let target = Target::open(&arguments.output, &arguments.level.level)?;
    let folder = &target.folder;
    let options = arguments.level.options(common)?;
    let Source { kind, script, warnings } =
        source::read(arguments, &options, folder, (common, &stopwatch))?;
    let script = match kind {
        // A folder that is no level has only a copy of the script, which may be out of date.
        Kind::Terrain(_) if folder.world_size()?.is_none() => script.or(folder.script().cloned()),
        _ => folder.script().cloned().or(script),
    };
    let masks = if matches!(kind, Kind::Exported(..)) { Vec::new() } else { options.paint };
    let mut generator = Generator {
        arguments,
        stopwatch: &stopwatch,
        kind,
        folder,
        masks,
        record_folders: target.record_folders(),
        paint_files: Vec::new(),
        warnings: [target.warnings.clone(), warnings].concat(),
    };
    if !target.is_patch() {
        generator.note_maps_left_behind();
    }
    let made = generator.make_all(script.as_ref());
    generator.warnings.iter().for_each(|warning| warn(format_args!("{warning}")));
    let made = made?;

    let script = generator.script_to_write(script, &made)?;
    let level = match &generator.kind {
        Kind::Terrain(level) => Some(&**level),
        _ => None,
    };
    if let Some(level) = level {
        generator.paint_files.extend(stopwatch.stage("guide", |_| level.files_beside(&made))?);
    }
    let written = stopwatch.stage("write", |_| {
        let sets = made.iter().flat_map(|made| made.vehicle.files(&made.set));
        let mut files = Vec::from_iter(sets.map(|(name, bytes)| (folder.set_path(&name), bytes)));
        // Types that share a map each bring its files.
        for files in [&mut files, &mut generator.paint_files] {
            files.sort_by(|a, b| a.0.cmp(&b.0));
            files.dedup_by(|a, b| a.0 == b.0);
        }
        files.splice(..0, script.as_ref().map(|script| (folder.script_path(), script.to_bytes())));
        target.write(outputs, &files, &generator.paint_files)
    })?;
    let script = script.filter(|_| !target.is_patch()).map(|_| folder.script_path());
    match common.json {
        true => print_json(&made, level, &written, &generator.warnings, &stopwatch),
        false => print_summary(&made, level, &written, script.as_deref()),
    }
}

impl Generator<'_> {
    /// Paint is kept from the maps that are replaced, and a bake into another folder replaces none of the level's.
    fn note_maps_left_behind(&mut self) {
        let level = &self.arguments.level.level;
        if !matches!(self.kind, Kind::Terrain(_)) || self.arguments.fresh {
            return;
        }
        let Ok(source) = LevelFolder::open(level) else { return };
        let sets = source.sets_folder();
        let record = [record_folder(level), PathBuf::new()];
        let has_paint = source.vehicles().iter().any(|vehicle| {
            let map = source.read_file(&vehicle.search_map_name(*vehicle.map.levels.start()));
            map.is_ok_and(|map| {
                !PaintStore::new(&record, &vehicle.map.name, false).is_bare_bake(&map)
            })
        });
        if has_paint && !same_file::is_same_file(sets, self.folder.sets_folder()).unwrap_or(false) {
            let keeps = if is_archive(level) { patch_to_write(level) } else { level.clone() };
            self.warnings.push(format!(
                "the paint in the maps of {} is not in this set; -o {} keeps it",
                level.display(),
                keeps.display()
            ));
        }
    }

    fn make_all(&mut self, script: Option<&Script>) -> Result<Vec<Made>> {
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
            && script.is_none_or(|script| script.vehicles().is_empty())
            && has_land;
        let mut drafts = Vec::new();
        for vehicle in vehicles {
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
            drafts.push(self.draft(vehicle, given)?);
        }
        self.add_objects(&mut drafts)?;
        let mut made = Vec::new();
        for mut draft in drafts {
            let is_optional = is_guess && draft.vehicle.map.is_water;
            let Some((map, painted_area)) = self.search_map(&mut draft, is_optional)? else {
                continue;
            };
            let vehicle = draft.vehicle;
            let (set, dropped) = self.stopwatch.stage("generate", |_| vehicle.generate(&map))?;
            self.warnings.extend(remarks(&vehicle, &set, &dropped));
            made.push(Made { vehicle, set, dropped, painted_area });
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
        let is_terrain = matches!(self.kind, Kind::Terrain(_));
        Ok(if vehicles.is_empty() { choice::all(script, is_terrain) } else { vehicles })
    }

    /// A painted map changes only a script that is there, and only as the flags ask.
    fn script_to_write(&self, script: Option<Script>, made: &[Made]) -> Result<Option<Script>> {
        let folder = self.folder;
        let is_painted = matches!(self.kind, Kind::Painted(_));
        if is_painted && folder.script().is_none() {
            return Ok(None);
        }
        let mut script = script.unwrap_or_default();
        for Made { vehicle, set, .. } in made {
            let declared =
                script.vehicles().iter().find(|listed| listed.is_called(&vehicle.map.name));
            match declared.map(|listed| listed.map.spawn_points == vehicle.map.spawn_points) {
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
