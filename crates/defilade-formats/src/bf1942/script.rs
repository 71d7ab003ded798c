//! `AIpathFinding.con`: the maps and vehicle types of a level.
//!
//! ```text
//! ai.addSearchMap name water depth slope brush lowClip hiClip aiTypes [minLevel [maxLevel]]
//! ai.addSearchType name [map [baseLevel]]
//! ai.setMapSpawnPoints map x/z[,x/z...]
//! ```
//!
//! `map` counts the `addSearchMap` lines from 0. Levels are 0 to 2 if they are left out, or if Battlefield Vietnam's
//! `0 1.0/3.0/7.0` stands there. A base level may be 0 to 3. A type with no map has no files. `rem`, `beginrem` and the
//! `else` of an `if` are skipped, and `run` is not followed.
//!
//! Maps are numbered in load order, but the game's vehicles choose a type by its position. So in a level with no boats
//! the car has map 2, and empty `Boat` and `LandingCraft` types keep it the fifth type.

use super::{
    MapSettings, Vehicle,
    con::{Command, Con},
    read_with,
    vehicle::check_name,
};
use crate::{Error, Result};
use std::path::Path;

const ADD_MAP: &str = "ai.addSearchMap";
const ADD_TYPE: &str = "ai.addSearchType";
const SET_SPAWNS: &str = "ai.setMapSpawnPoints";
const ENDINGS: [&str; 2] = ["ai.loadMaps", "ai.createAllMaps"];
/// The commands that give a map's number, and as which argument. Real scripts have the misspelling.
const MAP_NUMBERS: [(&str, usize); 4] =
    [(ADD_TYPE, 1), (SET_SPAWNS, 0), ("ai.setSmoothing", 0), ("ai.setSmoothin", 0)];

/// A level's pathfinding script. An edit keeps its other lines, their endings and their encoding.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    con: Con,
    vehicles: Vec<Vehicle>,
    mistakes: Vec<Error>,
}

impl Default for Script {
    /// With no vehicles yet.
    fn default() -> Self {
        Self::parse(b"ai.numAStarResources 12\r\n\r\nai.loadMaps\r\n")
            .expect("it has no arguments to read")
    }
}

impl Script {
    /// Its name in a level's folder.
    pub const FILE_NAME: &str = "AIpathFinding.con";

    /// Fails if an argument cannot be read. Arguments left out take the usual values.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Ok(read_with(path.as_ref(), Self::parse)?.in_file(path.as_ref()))
    }

    /// With the file named in each of its mistakes.
    pub(super) fn in_file(mut self, path: &Path) -> Self {
        self.mistakes = self.mistakes.into_iter().map(|mistake| mistake.in_file(path)).collect();
        self
    }

    /// The same from its bytes.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        Self::of(Con::parse(bytes))
    }

    /// The file's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.con.to_bytes()
    }

    /// The types that have a map, and then the maps that have no type.
    pub fn vehicles(&self) -> &[Vehicle] {
        &self.vehicles
    }

    /// Lines that can be read but cannot work, such as a type with a map that does not exist.
    pub fn mistakes(&self) -> &[Error] {
        &self.mistakes
    }

    /// Whether it declares a type of this name, with a map or without.
    pub(super) fn has_type(&self, name: &str) -> bool {
        let mut names = self.con.named(ADD_TYPE).filter_map(|command| command.word(0));
        names.any(|other| other.eq_ignore_ascii_case(name))
    }

    /// Whether it has the game load or make its maps.
    pub fn loads_maps(&self) -> bool {
        self.ending().is_some()
    }

    /// Replaces a map's spawn points. Fails if there is no map of that name.
    pub fn set_spawn_points(&mut self, map: &str, points: &[[f64; 2]]) -> Result<()> {
        let is_it =
            |command: &Command| command.word(0).is_some_and(|name| name.eq_ignore_ascii_case(map));
        let found = self.con.named(ADD_MAP).enumerate().find(|(_, command)| is_it(command));
        let (number, declared) =
            found.ok_or_else(|| Error::new(format!("the script has no map {map}")))?;
        let is_own = |command: &Command| command.whole_number(0, "") == Ok(Some(number as u32));
        let mut con = self.con.clone();
        let line = spawn_line(number, points);
        match self.con.named(SET_SPAWNS).filter(is_own).last() {
            Some(old) => con.replace(old.line, &line),
            None => con.insert(declared.line + 1, &line),
        }
        *self = Self::of(con)?;
        Ok(())
    }

    /// Declares a vehicle and its map, and renumbers the maps after it. The game's vehicles choose a
    /// type by its position, so a standard one gets its usual place, after empty types if need be.
    /// Fails if either name is taken.
    pub fn add_vehicle(&mut self, vehicle: &Vehicle) -> Result<()> {
        let Vehicle { name, map, base_level, .. } = vehicle;
        [name, &map.name].into_iter().try_for_each(|name| check_name(name)).map_err(Error::new)?;
        if self.vehicles.iter().any(|known| known.is_called(name) || known.is_called(&map.name)) {
            return Err(Error::new(format!("the script has {name} or {} already", map.name)));
        }
        let mut con = self.con.clone();
        let is_empty_type = |command: &Command| {
            command.word(0).is_some_and(|word| word.eq_ignore_ascii_case(name))
                && command.word(1).is_none()
        };
        let mut at = match self.con.named(ADD_TYPE).find(is_empty_type) {
            Some(empty) => empty.line,
            None => self.append_empty_type(&mut con, name),
        };
        let number = con.named(ADD_MAP).filter(|command| command.line < at).count();
        renumber_from(&mut con, number);
        con.replace(at, &format!("{ADD_TYPE} {name} {number} {base_level}"));
        con.insert(at, &map_line(map));
        at += 2;
        if !map.spawn_points.is_empty() {
            con.insert(at, &spawn_line(number, &map.spawn_points));
        }
        *self = Self::of(con)?;
        Ok(())
    }

    /// Adds the type after the others and after any standard ones before it. Returns its line.
    fn append_empty_type(&self, con: &mut Con, name: &str) -> usize {
        let standard = Vec::from_iter(Vehicle::all_standard().map(|standard| standard.name));
        let place = standard.iter().position(|known| known.eq_ignore_ascii_case(name));
        let before = standard[..place.unwrap_or(standard.len())].iter().map(String::as_str);
        let mut at = self.ending().unwrap_or(con.len());
        for name in before.skip(self.con.named(ADD_TYPE).count()).chain([name]) {
            for line in [format!("rem *** {name} ***"), format!("{ADD_TYPE} {name}"), String::new()]
            {
                con.insert(at, &line);
                at += 1;
            }
        }
        at - 2
    }

    fn ending(&self) -> Option<usize> {
        self.con
            .commands()
            .find(|command| ENDINGS.iter().any(|name| command.is(name)))
            .map(|command| command.line)
    }

    fn of(con: Con) -> Result<Self> {
        let mut maps = con.named(ADD_MAP).map(read_map).collect::<Result<Vec<_>>>()?;
        let mut vehicles = Vec::new();
        let mut mistakes = mistakes_of_order(&con);
        let count = maps.len();
        let no_such_map = |command: &Command, number| {
            command.fault(format!(
                "there is no map {number}; the {count} map(s) count from 0 in the order of their \
                 {ADD_MAP} lines, whatever digit their names have"
            ))
        };
        for command in con.named(SET_SPAWNS) {
            let Some(number) = command.whole_number(0, "the map")? else { continue };
            match maps.get_mut(number as usize) {
                Some(map) => map.spawn_points = read_spawn_points(&command)?,
                None => mistakes.push(no_such_map(&command, number)),
            }
        }
        for command in con.named(ADD_TYPE) {
            let Some(number) = command.whole_number(1, "the map")? else { continue };
            let name = read_name(&command)?;
            let level = command.whole_number(2, "the level")?;
            let Some(map) = maps.get(number as usize).cloned() else {
                mistakes.push(no_such_map(&command, number));
                continue;
            };
            let base_level = level.unwrap_or(*map.levels.start());
            match map.levels.contains(&base_level) {
                true => vehicles.push(Vehicle { name, map, base_level, has_type: true }),
                false => mistakes.push(command.fault(format!(
                    "{} has no level {base_level}; give one from {} to {}",
                    map.name,
                    map.levels.start(),
                    map.levels.end()
                ))),
            }
        }
        maps.retain(|map| vehicles.iter().all(|vehicle| vehicle.map.name != map.name));
        vehicles.extend(maps.into_iter().map(|map| Vehicle {
            name: map.name.clone(),
            base_level: *map.levels.start(),
            map,
            has_type: false,
        }));
        Ok(Self { con, vehicles, mistakes })
    }
}

/// Lines that hide, come too late, or repeat a name.
fn mistakes_of_order(con: &Con) -> Vec<Error> {
    let hidden = con.open_remark().map(|line| {
        Error::at_line(line + 1, "this beginrem hides the rest of the script; close it with endrem")
    });
    let loaded = con.named(ENDINGS[0]).last().map_or(usize::MAX, |load| load.line);
    let late = con.named(ADD_MAP).find(|map| map.line > loaded);
    let late =
        late.map(|map| map.fault("the maps have been loaded already; move ai.loadMaps to the end"));
    let mut mistakes = Vec::from_iter(hidden.into_iter().chain(late));
    for name in [ADD_MAP, ADD_TYPE] {
        let mut seen = std::collections::BTreeSet::new();
        let is_repeat =
            |command: &Command| !seen.insert(command.word(0).map(str::to_ascii_lowercase));
        let repeats = con.named(name).filter(is_repeat);
        mistakes.extend(
            repeats.map(|command| {
                command.fault("an earlier line has this name too; give each its own")
            }),
        );
    }
    mistakes
}

fn read_name(command: &Command) -> Result<String> {
    let name = command.word(0).unwrap_or_default();
    check_name(name).map_err(|fault| command.fault(fault))?;
    Ok(name.to_owned())
}

fn read_map(command: Command) -> Result<MapSettings> {
    let usual = Vehicle::for_map(&read_name(&command)?)?.map;
    let number = |place, what, usual: f32| {
        Ok::<_, Error>(command.number(place, what)?.map_or(usual, |stated| stated as f32))
    };
    let flag = |place, what, usual: bool| {
        Ok::<_, Error>(number(place, what, u8::from(usual).into())? != 0.0)
    };
    // Battlefield Vietnam has a switch and three heights where the levels would be.
    let levels = match command.word(9).is_some_and(|word| word.contains('/')) {
        true => 0..=2,
        false => {
            let lowest = command.whole_number(8, "the lowest level")?.unwrap_or(0);
            lowest..=command.whole_number(9, "the highest level")?.unwrap_or(lowest.max(2))
        }
    };
    if levels.is_empty() {
        return Err(command.fault("the lowest level is above the highest; swap them"));
    }
    Ok(MapSettings {
        is_water: flag(1, "the water flag", usual.is_water)?,
        depth: number(2, "the depth", usual.depth)?,
        slope: number(3, "the slope", usual.slope)?,
        brush: number(4, "the brush", usual.brush)?,
        clip: [
            number(5, "the low clip", usual.clip[0])?,
            number(6, "the high clip", usual.clip[1])?,
        ],
        considers_ai_types: flag(7, "the AI types flag", usual.considers_ai_types)?,
        levels,
        ..usual
    })
}

fn read_spawn_points(command: &Command) -> Result<Vec<[f64; 2]>> {
    let list = command.arguments.split_once(char::is_whitespace).map_or("", |(_, list)| list);
    let points = list.split(',').map(str::trim).filter(|point| !point.is_empty());
    let read = |point: &str| match Vec::from_iter(point.split('/').map(str::trim))[..] {
        [x, z] => Ok([command.parse(x, "x")?, command.parse(z, "z")?]),
        _ => Err(command
            .fault(format!("{point:?} is not a point; write x/z, with commas between points"))),
    };
    points.map(read).collect()
}

fn map_line(map: &MapSettings) -> String {
    let MapSettings { name, depth, slope, brush, clip: [low, high], levels, .. } = map;
    let [water, types] = [map.is_water, map.considers_ai_types].map(u8::from);
    let line =
        format!("{ADD_MAP} {name} {water} {depth} {slope} {brush:?} {low:?} {high:?} {types}");
    if *levels == (0..=2) { line } else { format!("{line} {} {}", levels.start(), levels.end()) }
}

fn spawn_line(number: usize, points: &[[f64; 2]]) -> String {
    let points = Vec::from_iter(points.iter().map(|[x, z]| format!("{x}/{z}")));
    format!("{SET_SPAWNS} {number} {}", points.join(","))
}

/// Makes room for a new map of this number.
fn renumber_from(con: &mut Con, first: usize) {
    let changes = Vec::from_iter(con.commands().filter_map(|command| {
        let (_, place) = MAP_NUMBERS.into_iter().find(|(name, _)| command.is(name))?;
        let number = command.whole_number(place, "").ok()?? as usize;
        (number >= first).then_some((command.line, place, number + 1))
    }));
    for (line, place, number) in changes {
        con.set_argument(line, place, &number.to_string());
    }
}
