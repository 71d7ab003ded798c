//! Where a level keeps its files, and which vehicles it has.

use super::{
    Bundle, Content, FileKind, GameFile, Ground, Script, Vehicle,
    con::Con,
    ground::{terrain_size, world_size},
    is_archive,
    listing::Listing,
    names::{has_extension, without_digits},
};
use crate::{Error, Result, UNFINISHED_NOTICE};
use defilade_core::bf1942::PathSet;
use std::path::{Path, PathBuf};

const PATHFINDING: &str = "Pathfinding";
const HEIGHTMAP: &str = "Heightmap.raw";
pub(super) const AI_SCRIPT: &str = "AI.con";
pub(super) const STATIC_OBJECTS: &str = "StaticObjects.con";
/// What only a level's folder has.
pub(super) const LEVEL_FILES: [&str; 5] =
    [Script::FILE_NAME, AI_SCRIPT, HEIGHTMAP, STATIC_OBJECTS, PATHFINDING];
/// The folders, one in the other, that the game keeps its levels in.
pub(super) const LEVELS: [&str; 2] = ["bf1942", "levels"];
/// Names this much alike are taken for one, as `Infantry` and `Infantery` are.
const ALIKE: f64 = 0.8;

/// A level's folder or archive, its `Pathfinding` folder, or any other folder of sets. Names match in any
/// letter case.
#[derive(Clone, Debug)]
pub struct LevelFolder {
    pub(super) root: Listing,
    pub(super) sets: Listing,
    pub(super) script: Option<Script>,
    /// The archives that it is read from, and its folder within them.
    pub(super) bundle: Bundle,
    pub(super) prefix: String,
}

impl LevelFolder {
    /// The ending of the folders that the program keeps beside a level.
    pub const WORK_EXTENSION: &str = "defilade";

    /// An `.rfa` is read with its [patches](Bundle::open), and a folder that one was unpacked to stands for
    /// the level in it. A folder that does not exist counts as empty. Fails if the script cannot be read.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if is_archive(path) {
            return Self::in_bundle(Bundle::open(path)?, path);
        }
        let given = Listing::of(path);
        let given = given.only_level().map_or(given, |level| Listing::of(&level));
        let (root, sets) = if given.find(PATHFINDING).is_some_and(|sets| sets.is_dir()) {
            (given.clone(), given.pathfinding())
        } else if !given.is_level() {
            (parent_of_pathfinding(path).filter(Listing::is_level).unwrap_or(given.clone()), given)
        } else if given.raw_files().any(|(_, name)| name.kind != FileKind::SmallOnes) {
            (given.clone(), given)
        } else {
            (given.clone(), given.pathfinding())
        };
        Self::with_script(root, sets)
    }

    pub(super) fn with_script(root: Listing, sets: Listing) -> Result<Self> {
        let read =
            |path: PathBuf| Ok::<_, Error>(root.read_with(&path, Script::parse)?.in_file(&path));
        let script = root.find(Script::FILE_NAME).map(read).transpose()?;
        Ok(Self { root, sets, script, bundle: Bundle::default(), prefix: String::new() })
    }

    /// The folder that is packed as a whole: the level, given its `Pathfinding` folder or the folder that
    /// it was unpacked to, and otherwise the folder itself.
    pub fn home_of(folder: &Path) -> PathBuf {
        let parent = parent_of_pathfinding(folder).map(|parent| parent.folder);
        let home = parent.or_else(|| Listing::of(folder).only_level()).unwrap_or(folder.to_owned());
        if home.as_os_str().is_empty() { ".".into() } else { home }
    }

    /// Whether a folder is a level's own, and not one that has levels or sets in it.
    pub fn is_level(folder: &Path) -> bool {
        let listing = Listing::of(folder);
        listing.is_level()
            || listing.find(STATIC_OBJECTS).is_some()
            || listing.find(PATHFINDING).is_some()
    }

    /// What to say if a run was stopped while it replaced the files.
    pub(super) fn unfinished(&self) -> Option<&'static str> {
        let is_marked = Self::home_of(self.sets_folder()).join(UNFINISHED_NOTICE).exists();
        is_marked.then_some("a run was stopped while it replaced these files; run it again")
    }

    /// A folder of sets as it is, with no script and no level round it.
    pub fn plain(folder: impl AsRef<Path>) -> Self {
        let sets = Listing::of(folder.as_ref());
        Self {
            root: sets.clone(),
            sets,
            script: None,
            bundle: Bundle::default(),
            prefix: String::new(),
        }
    }

    /// The folder that has the pathfinding files, or is to have them.
    pub fn sets_folder(&self) -> &Path {
        &self.sets.folder
    }

    /// Where a pathfinding file is, or is to be.
    pub fn set_path(&self, name: &str) -> PathBuf {
        self.sets.find(name).unwrap_or_else(|| self.sets.folder.join(name))
    }

    /// Whether it has a pathfinding file.
    pub fn has_file(&self, name: &str) -> bool {
        self.sets.find(name).is_some()
    }

    /// Reads a pathfinding file.
    pub fn read_file(&self, name: &str) -> Result<GameFile> {
        let path = self.set_path(name);
        self.sets.read_with(&path, |bytes| GameFile::parse_named(&path, bytes))
    }

    /// Where the script is, or is to be.
    pub fn script_path(&self) -> PathBuf {
        self.root
            .find(Script::FILE_NAME)
            .unwrap_or_else(|| self.root.folder.join(Script::FILE_NAME))
    }

    /// The script, if there is one.
    pub fn script(&self) -> Option<&Script> {
        self.script.as_ref()
    }

    /// The side in metres that the game expects of the maps: from `AI.con`, or else the terrain's.
    pub fn world_size(&self) -> Result<Option<usize>> {
        let read = |bytes: &[u8]| world_size(&Con::parse(bytes), "aiSettings.setWorldMapSize");
        match self
            .root
            .find(AI_SCRIPT)
            .map(|path| self.root.read_with(&path, read))
            .transpose()?
            .flatten()
        {
            None => self.terrain_size(),
            size => Ok(size),
        }
    }

    pub(super) fn terrain_size(&self) -> Result<Option<usize>> {
        let read =
            |path: PathBuf| self.root.read_with(&path, |bytes| terrain_size(&Con::parse(bytes)));
        Ok(self.terrain_script().map(read).transpose()?.flatten())
    }

    /// The terrain, if there is a heightmap. Fails if its `Terrain.con` is missing or either is faulty.
    pub fn ground(&self) -> Result<Option<Ground>> {
        let Some(heightmap) = self.root.find(HEIGHTMAP) else { return Ok(None) };
        let script = self.terrain_script().ok_or_else(|| {
            Error::new("there is no Init/Terrain.con to give this heightmap its scale; extract it from the level's archive too")
                .in_file(&heightmap)
        })?;
        Ground::read_from(&self.root, &heightmap, &script).map(Some)
    }

    /// The vehicles of the script or, with none, those that the files' names tell of.
    pub fn vehicles(&self) -> Vec<Vehicle> {
        if let Some(script) = &self.script {
            return script.vehicles().to_vec();
        }
        let mut vehicles: Vec<Vehicle> = Vec::new();
        for (_, name) in self.sets.raw_files() {
            let Some(level) = name.level() else { continue };
            if !vehicles.iter().any(|vehicle| vehicle.map.name.eq_ignore_ascii_case(&name.stem)) {
                vehicles.extend(Vehicle::for_map(&name.stem).map(|guess| self.settle(guess)));
            }
            if let Some(known) = vehicles
                .iter_mut()
                .find(|vehicle| vehicle.map.name.eq_ignore_ascii_case(&name.stem))
            {
                known.map.levels =
                    level.min(*known.map.levels.start())..=level.max(*known.map.levels.end());
            }
        }
        let without_maps = Vec::from_iter(Vehicle::all_standard().filter(|standard| {
            let names = [standard.info_name(), standard.small_ones_name()];
            names.iter().any(|name| self.sets.find(name).is_some())
                && !vehicles.iter().any(|vehicle| vehicle.is_called(&standard.name))
        }));
        [vehicles, without_maps].concat()
    }

    /// The vehicle with this name, or whose map has it. Fails, listing those there are, if none does.
    pub fn vehicle(&self, name: &str) -> Result<Vehicle> {
        let vehicles = self.vehicles();
        vehicles.iter().find(|vehicle| vehicle.is_called(name)).cloned().ok_or_else(|| {
            let names =
                Vec::from_iter(vehicles.iter().map(|vehicle| vehicle.name.as_str())).join(", ");
            let remedy = match names.is_empty() {
                true => {
                    "it has no script and no search maps; give a level or its Pathfinding folder"
                        .to_owned()
                }
                false => format!("choose one of {names}"),
            };
            Error::new(format!("there is no vehicle {name:?} here; {remedy}"))
                .in_file(&self.root.folder)
        })
    }

    /// What a route needs: a vehicle's base search map, its info file and its smallOnes file.
    pub fn read_set(&self, vehicle: &Vehicle) -> Result<PathSet> {
        if let Some(fault) = self.unfinished() {
            return Err(Error::new(fault).in_file(self.sets_folder()));
        }
        let names = [
            vehicle.search_map_name(vehicle.base_level),
            vehicle.info_name(),
            vehicle.small_ones_name(),
        ];
        let [map, info, small_ones] = names.each_ref().map(|name| self.read_file(name));
        let fault = |cause: &dyn std::fmt::Display| {
            let names = names.join(", ");
            Error::new(format!("{names} do not make a set: {cause}; generate it anew"))
                .in_file(self.sets_folder())
        };
        match (map?.content, info?.content, small_ones?.content) {
            (Content::SearchMap(map), Content::Info(info), Content::SmallOnes(small_ones)) => {
                PathSet::new(vec![map], info, small_ones).map_err(|error| fault(&error))
            }
            _ => Err(fault(&"one is not of the kind that its name says")),
        }
    }

    /// A file of the same kind as a missing one, whose stem differs in its digits or by a slip.
    pub(super) fn file_like(&self, stem: &str, kind: FileKind) -> Option<&str> {
        let word = without_digits(stem).to_ascii_lowercase();
        let likeness =
            |other: &str| strsim::normalized_levenshtein(&word, &other.to_ascii_lowercase());
        let mut files = self.sets.raw_files();
        files
            .find(|(_, name)| name.kind == kind && likeness(name.word()) >= ALIKE)
            .map(|(file, _)| file)
    }

    /// With no script, the type's name and the base level are told by its info file.
    fn settle(&self, mut vehicle: Vehicle) -> Vehicle {
        if self.sets.find(&vehicle.info_name()).is_none()
            && let Some(file) = self.file_like(&vehicle.name, FileKind::Info)
        {
            vehicle.name = super::FileName::of(file.as_ref()).stem;
        }
        if let Ok(GameFile { content: Content::Info(info), .. }) =
            self.read_file(&vehicle.info_name())
        {
            let base = info.level() - 1;
            (vehicle.base_level, vehicle.map.levels) =
                (base, base..=base.max(*vehicle.map.levels.end()));
        }
        vehicle
    }

    fn terrain_script(&self) -> Option<PathBuf> {
        self.root.find_in("Init", "Terrain.con").or_else(|| self.root.find("Terrain.con"))
    }
}

impl Listing {
    fn is_level(&self) -> bool {
        [Script::FILE_NAME, AI_SCRIPT, HEIGHTMAP].iter().any(|name| self.find(name).is_some())
    }

    /// A level's folder of sets, which need not exist.
    pub(super) fn pathfinding(&self) -> Self {
        let found = self.find(PATHFINDING).filter(|sets| self.is_folder(sets));
        self.at(&found.unwrap_or_else(|| self.folder.join(PATHFINDING)))
    }

    /// The level in a folder that an archive was unpacked to, if there is just one.
    fn only_level(&self) -> Option<PathBuf> {
        let levels = Self::of(&self.find_in(LEVELS[0], LEVELS[1]).filter(|_| !self.is_level())?);
        let entries = levels.names.iter().map(|name| levels.folder.join(name));
        let mut folders = entries
            .filter(|path| path.is_dir() && !has_extension(path, LevelFolder::WORK_EXTENSION));
        folders.next().filter(|_| folders.next().is_none())
    }
}

fn parent_of_pathfinding(folder: &Path) -> Option<Listing> {
    // A name such as `.` says nothing until it is resolved.
    let named = if folder.file_name().is_some() {
        folder.to_owned()
    } else {
        folder.join(".").canonicalize().ok()?
    };
    named.file_name()?.eq_ignore_ascii_case(PATHFINDING).then_some(Listing::of(named.parent()?))
}
