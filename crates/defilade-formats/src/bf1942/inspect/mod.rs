//! Checks a level's pathfinding files against its scripts, its objects and each other.

mod ai_script;
mod objects;
mod reach;

use super::{Content, FileKind, Footprints, Landmark, LevelFolder, Site, Statics, Vehicle};
use crate::{Error, Result};
use defilade_core::bf1942::{Fault, InfoMap, SearchMap, SmallOnes};
use std::path::PathBuf;

/// Something wrong, or worth knowing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Its kind, such as `missing-file`. `docs/bf1942.md` lists them.
    pub rule: &'static str,
    /// None if it is about the whole level.
    pub vehicle: Option<String>,
    /// Whether it can stop the game from loading, stop a bot, or send one through a wall.
    pub is_error: bool,
    /// What is wrong.
    pub message: String,
    /// Where, as x and z in metres.
    pub spots: Vec<[i32; 2]>,
}

/// As much of a vehicle's set as could be read, and is of the right size.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named for its type")]
pub struct VehicleFiles {
    pub vehicle: Vehicle,
    pub base_map: Option<SearchMap>,
    pub info: Option<InfoMap>,
    pub small_ones: Option<SmallOnes>,
}

/// What [`LevelFolder::inspect`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Inspection {
    /// The faults.
    pub findings: Vec<Finding>,
    /// What is no fault of the files, but may surprise: areas that the format has no room for, say.
    pub notes: Vec<Finding>,
    /// The sets.
    pub vehicles: Vec<VehicleFiles>,
    /// The side in metres that the files were held to: the level's, or else that of most of them.
    pub world_size: Option<usize>,
}

impl LevelFolder {
    /// Fails if there is neither a script nor a set here, or another script cannot be read.
    pub fn inspect(&self) -> Result<Inspection> {
        self.inspect_with(&[], &Footprints::default())
    }

    /// The same, with the shapes of objects from mods and from a table, as for [`LevelFolder::statics`].
    pub fn inspect_with(&self, mods: &[PathBuf], footprints: &Footprints) -> Result<Inspection> {
        let vehicles = self.vehicles();
        if vehicles.is_empty() && self.script().is_none() && self.unfinished().is_none() {
            return Err(Error::new(
                "there is no AIpathFinding.con and no search map here; give a level or its Pathfinding folder",
            )
            .in_file(&self.root.folder));
        }
        let world_size = self.world_size()?.or_else(|| self.commonest_size());
        let result = Inspection { world_size, ..Inspection::default() };
        let landmarks = self.landmarks()?;
        let statics = self.statics(mods, footprints)?.unwrap_or_default();
        let mut inspector = Inspector {
            folder: self,
            result,
            vehicle: None,
            opened: Vec::new(),
            site: self.site(&statics, &landmarks.all, world_size),
            landmarks: landmarks.all,
            statics,
        };
        inspector.level()?;
        inspector.ai_script()?;
        for fault in
            landmarks.faults.iter().map(Error::to_string).chain(inspector.statics.warnings.clone())
        {
            inspector.report("unreadable", false, fault);
        }
        vehicles.into_iter().try_for_each(|vehicle| inspector.vehicle(vehicle))?;
        inspector.leftovers();
        Ok(inspector.result)
    }

    fn commonest_size(&self) -> Option<usize> {
        let files = self.sets.raw_files().flat_map(|(name, _)| self.read_file(name));
        let mut sizes = Vec::from_iter(files.map(|file| file.content.world_size()));
        sizes.sort_unstable();
        sizes.chunk_by(PartialEq::eq).max_by_key(|alike| alike.len()).map(|alike| alike[0])
    }

    /// None if there is nothing to judge on the terrain, or no terrain that can be read.
    fn site(
        &self,
        statics: &Statics,
        landmarks: &[Landmark],
        world_size: Option<usize>,
    ) -> Option<Site> {
        let world_size =
            world_size.filter(|_| !statics.objects.is_empty() || !landmarks.is_empty())?;
        Some(Site::new(self.ground().ok()??, statics.clone(), landmarks.to_vec(), world_size))
    }
}

struct Inspector<'a> {
    folder: &'a LevelFolder,
    result: Inspection,
    /// The one being checked.
    vehicle: Option<String>,
    opened: Vec<String>,
    landmarks: Vec<Landmark>,
    statics: Statics,
    site: Option<Site>,
}

impl Inspector<'_> {
    fn finding(&self, rule: &'static str, is_error: bool, message: String) -> Finding {
        Finding { rule, vehicle: self.vehicle.clone(), is_error, message, spots: Vec::new() }
    }

    fn report(&mut self, rule: &'static str, is_error: bool, message: String) {
        self.result.findings.push(self.finding(rule, is_error, message));
    }

    fn warn_at(
        &mut self,
        rule: &'static str,
        message: String,
        places: impl Iterator<Item = [f64; 2]>,
    ) {
        let spots = places.map(|place| place.map(|metres| metres.floor() as i32)).collect();
        self.result.findings.push(Finding { spots, ..self.finding(rule, false, message) });
    }

    fn note(&mut self, rule: &'static str, message: String, spots: Vec<[i32; 2]>) {
        self.result.notes.push(Finding { spots, ..self.finding(rule, false, message) });
    }

    fn report_all(&mut self, faults: Vec<Fault>, change: impl Fn(&mut Finding)) {
        for fault in faults {
            let mut finding = self.finding(fault.rule.name(), fault.is_error, fault.to_string());
            finding.spots = fault.spots;
            change(&mut finding);
            self.result.findings.push(finding);
        }
    }

    fn level(&mut self) -> Result<()> {
        if let Some(fault) = self.folder.unfinished() {
            self.report("unfinished-set", true, fault.to_owned());
        }
        if let Some(script) = self.folder.script() {
            script
                .mistakes()
                .iter()
                .for_each(|mistake| self.report("script", true, mistake.to_string()));
            if !script.loads_maps() || script.vehicles().is_empty() {
                let message =
                    "the script loads no maps; it needs ai.addSearchMap lines and then ai.loadMaps";
                self.report("script", true, message.to_owned());
            }
        }
        if let Some((maps, terrain)) = self.result.world_size.zip(self.folder.terrain_size()?)
            && maps != terrain
        {
            let message = format!(
                "the maps are {maps} m wide and the terrain is {terrain} m, so they may be another level's"
            );
            self.report("terrain-size", false, message);
        }
        Ok(())
    }

    fn vehicle(&mut self, vehicle: Vehicle) -> Result<()> {
        self.vehicle = Some(vehicle.name.clone());
        let maps = self.search_maps(&vehicle);
        for pair in maps.windows(2) {
            self.report_all(pair[1].check_against(&pair[0])?, |_| ());
        }
        let base_map = maps.into_iter().find(|map| map.level() == vehicle.base_level);
        let mut files = VehicleFiles { vehicle, base_map, info: None, small_ones: None };
        if files.vehicle.has_type {
            self.read_type(&mut files);
        }
        if let Some(map) = &files.base_map {
            if let Some(small_ones) = files.small_ones.as_ref().filter(|_| map.level() <= 3) {
                self.report_all(small_ones.check(map, files.info.as_ref())?, |_| ());
                self.dropped(map)?;
            }
            self.blank(map);

            self.reach(&files.vehicle, map);
            self.objects(&files.vehicle, map)?;
        }
        self.result.vehicles.push(files);
        Ok(())
    }

    fn search_maps(&mut self, vehicle: &Vehicle) -> Vec<SearchMap> {
        let top = self.result.world_size.map_or(u32::MAX, SearchMap::top_level);
        let levels = &vehicle.map.levels;
        let mut maps = Vec::new();
        if self.folder.script().is_some() && *levels.end() > top {
            let message = format!(
                "levels above {top} are less than a tile, and what the game loads for them is not known; \
                 end {}'s levels at {top}",
                vehicle.map.name
            );
            self.note("script", message, Vec::new());
        }
        for level in *levels.start()..=top.min(*levels.end()) {
            let name = vehicle.search_map_name(level);
            match self.open(&name, &vehicle.map.name, FileKind::SearchMap(level)) {
                Some(Content::SearchMap(map)) if map.level() == level => maps.push(map),
                other => self.wrong_kind(&name, other, &format!("a level {level} search map")),
            }
        }
        maps
    }

    fn read_type(&mut self, files: &mut VehicleFiles) {
        let vehicle = &files.vehicle;
        let level = files.vehicle.base_level + 1;
        match self.open(&vehicle.small_ones_name(), &vehicle.name, FileKind::SmallOnes) {
            Some(Content::SmallOnes(small_ones)) => files.small_ones = Some(small_ones),
            other => self.wrong_kind(&vehicle.small_ones_name(), other, "a smallOnes file"),
        }
        match self.open(&vehicle.info_name(), &vehicle.name, FileKind::Info) {
            Some(Content::Info(info)) if info.level() == level => files.info = Some(info),
            other => {
                self.wrong_kind(&vehicle.info_name(), other, &format!("a level {level} info file"))
            }
        }
    }

    /// A file with a name much like a missing one is checked in its place.
    fn open(&mut self, name: &str, stem: &str, kind: FileKind) -> Option<Content> {
        let folder = self.folder;
        let mut name = name;
        if folder.sets.find(name).is_none() {
            let vehicles = folder.vehicles();
            let is_unclaimed = |file: &&str| {
                let stem = super::FileName::of(file.as_ref()).stem;
                !vehicles.iter().any(|vehicle| vehicle.is_called(&stem))
            };
            let other = folder.file_like(stem, kind).filter(is_unclaimed);
            let message = match other {
                Some(other) => format!(
                    "{name} is missing; {other} is here, but the name does not match the script"
                ),
                None => format!("{name} is missing"),
            };
            self.report("missing-file", true, message);
            name = other?;
        }
        self.opened.push(name.to_ascii_lowercase());
        let read = folder.read_file(name);
        let content = read
            .map_err(|error| self.report("damaged-file", true, error.to_string()))
            .ok()?
            .content;
        let size = content.world_size();
        let expected = self.result.world_size?;
        if size != expected {
            self.report(
                "wrong-size",
                true,
                format!("{name} is for a world of {size} m, but this one is {expected} m"),
            );
        }
        (size == expected).then_some(content)
    }

    fn wrong_kind(&mut self, name: &str, content: Option<Content>, expected: &str) {
        if let Some(content) = content {
            self.report(
                "wrong-size",
                true,
                format!("{name} is {}, but the game expects {expected}", content.describe()),
            );
        }
    }

    fn dropped(&mut self, map: &SearchMap) -> Result<()> {
        let dropped = map.dropped_areas()?;
        if dropped.count > 0 {
            let cuts = match dropped.cuts.first() {
                Some([x, z]) => {
                    format!("that cuts {} route(s), first at {x},{z}", dropped.cuts.len())
                }
                None => "that cuts no route".to_owned(),
            };
            let message =
                format!("{} area(s) do not fit in their tile's four; {cuts}", dropped.count);
            self.note("dropped-area", message, dropped.cuts);
        }
        Ok(())
    }

    fn blank(&mut self, map: &SearchMap) {
        let free = map.free_cells();
        if free.count() == 0 {
            self.report("blank-map", false, "the search map has no free ground".to_owned());
        } else if free.count() == free.size().cell_count() {
            let message = "the search map is blank: all free, as a placeholder is".to_owned();
            // With no terrain to say otherwise, the world may well be an open field.
            match self.folder.terrain_size().is_ok_and(|size| size.is_some()) {
                true => self.report("blank-map", false, message),
                false => self.note("blank-map", message, Vec::new()),
            }
        }
    }

    fn leftovers(&mut self) {
        let folder = self.folder;
        let vehicles = folder.vehicles();
        for (file, name) in folder.sets.raw_files() {
            let is_of_a_set =
                name.kind != FileKind::SmallOnes || Vehicle::standard(&name.stem).is_some();
            if is_of_a_set && !self.opened.contains(&file.to_ascii_lowercase()) {
                self.vehicle = vehicles
                    .iter()
                    .find(|vehicle| vehicle.is_called(&name.stem))
                    .map(|vehicle| vehicle.name.clone());
                self.report(
                    "leftover-file",
                    false,
                    format!("{file} is a leftover, which the game does not load"),
                );
            }
        }
    }
}
