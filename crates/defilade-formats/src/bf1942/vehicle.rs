//! A vehicle type and its map, as a script declares them, and the files that they have.
//!
//! A level with no script gets the standard five. Depth, brush and clips are metres.
//!
//! | type | map | levels | depth | slope | brush | clips |
//! |---|---|---|---|---|---|---|
//! | `Tank` | `Tank0` | 0 to 2 | 0 | 30° | 3 | 0.3, 2.5 |
//! | `Infantry` | `Infantry1` | 0 to 2 | 1.5 | 40° | 1 | 0.4, 2 |
//! | `Boat` | `Boat2` | 2 to 5 | 8 | | 125 | 0.3, 2.5 |
//! | `LandingCraft` | `LandingCraft3` | 2 to 5 | 1.4 | | 4 | 0.3, 2.5 |
//! | `Car` | `Car4` | 0 to 2 | 0 | 20° | 3 | 0.3, 2.5 |
//!
//! A map level of less than one tile, such as level 5 of a 1,024 m world, is left out.

use super::{
    game_file::{info_bytes, search_map_bytes, small_ones_bytes},
    names::without_digits,
    tiled::Spelling,
};
use crate::{Error, Result};
use defilade_core::bf1942::{Dropped, PathSet, SearchMap};
use std::ops::RangeInclusive;

/// The arguments of `ai.addSearchMap`, with the map's spawn points.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapSettings {
    /// The stem of its files, such as `Tank0`.
    pub name: String,
    /// Whether it is for boats.
    pub is_water: bool,
    /// In metres. On land, deeper water blocks; for boats, shallower water does.
    pub depth: f32,
    /// The steepest free ground, in degrees.
    pub slope: f32,
    /// The radius in metres by which blocked ground is grown.
    pub brush: f32,
    /// The band of height over the ground in which an object blocks, in metres.
    pub clip: [f32; 2],
    /// The script's `considerAITypes`. It is kept, and its effect is not known.
    pub considers_ai_types: bool,
    /// The levels that have a file.
    pub levels: RangeInclusive<u32>,
    /// As x and z. Ground that none of them reaches is blocked in a bake.
    pub spawn_points: Vec<[f64; 2]>,
}

/// The arguments of `ai.addSearchType`, with the map that it names.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vehicle {
    /// The stem of its info and smallOnes files, such as `Tank`.
    pub name: String,
    /// Its map.
    pub map: MapSettings,
    /// The level that its areas are found on.
    pub base_level: u32,
    /// False for a map that no type uses, which has search maps alone.
    pub has_type: bool,
}

/// Name, depth, slope and brush as levels usually have them, in the order that the game's vehicles
/// count types in.
const STANDARD: [(&str, f32, f32, f32); 5] = [
    ("Tank", 0.0, 30.0, 3.0),
    ("Infantry", 1.5, 40.0, 1.0),
    ("Boat", 8.0, 30.0, 125.0),
    ("LandingCraft", 1.4, 30.0, 4.0),
    ("Car", 0.0, 20.0, 3.0),
];
const INFANTRY: usize = 1;
const BOATS: RangeInclusive<usize> = 2..=3;

impl Vehicle {
    /// Tank, Infantry, Boat, LandingCraft and Car, with the usual settings.
    pub fn all_standard() -> impl Iterator<Item = Self> {
        STANDARD.into_iter().enumerate().map(|(place, (name, depth, slope, brush))| {
            let is_water = BOATS.contains(&place);
            let is_infantry = place == INFANTRY;
            let map = MapSettings {
                name: format!("{name}{place}"),
                is_water,
                depth,
                slope,
                brush,
                clip: if is_infantry { [0.4, 2.0] } else { [0.3, 2.5] },
                considers_ai_types: is_infantry,
                levels: if is_water { 2..=5 } else { 0..=2 },
                spawn_points: Vec::new(),
            };
            Self { name: name.to_owned(), base_level: *map.levels.start(), map, has_type: true }
        })
    }

    /// One of those five, by its name in any letter case and with any digits after it.
    pub fn standard(name: &str) -> Option<Self> {
        Self::all_standard().find(|vehicle| vehicle.name.eq_ignore_ascii_case(without_digits(name)))
    }

    /// The standard vehicle of a map's name, or else one with a tank's settings and the name without
    /// its digits. Either way the map keeps its name. Fails if that cannot be a file's.
    pub fn for_map(name: &str) -> Result<Self> {
        check_name(name).map_err(Error::new)?;
        let mut vehicle = Self::standard(name).unwrap_or_else(|| {
            let word = Some(without_digits(name)).filter(|word| !word.is_empty()).unwrap_or(name);
            Self { name: word.to_owned(), ..Self::all_standard().next().expect("there is a tank") }
        });
        vehicle.map.name = name.to_owned();
        Ok(vehicle)
    }

    /// Whether this is the name of the type or of its map, in any letter case.
    pub fn is_called(&self, name: &str) -> bool {
        [&self.name, &self.map.name].iter().any(|alias| alias.eq_ignore_ascii_case(name))
    }

    /// Such as `Tank0Level1Map.raw`.
    pub fn search_map_name(&self, level: u32) -> String {
        format!("{}Level{level}Map.raw", self.map.name)
    }

    /// Such as `TankInfo.raw`.
    pub fn info_name(&self) -> String {
        format!("{}Info.raw", self.name)
    }

    /// Such as `Tank.raw`.
    pub fn small_ones_name(&self) -> String {
        format!("{}.raw", self.name)
    }

    /// [`PathSet::generate`] with this vehicle's levels.
    pub fn generate(&self, source: &SearchMap) -> Result<(PathSet, Dropped)> {
        PathSet::generate(source, self.map.levels.clone(), self.base_level).map_err(|error| {
            let name = &self.name;
            let level = self.base_level;
            let size = source.world_size();
            Error::new(format!(
                "cannot make {name}'s set from level {level} of a {size} m world: {error}"
            ))
        })
    }

    /// The name and bytes of each file of a set.
    pub fn files(&self, set: &PathSet) -> Vec<(String, Vec<u8>)> {
        let spelling = Spelling::shortest();
        let maps = set.maps().iter();
        let mut files = Vec::from_iter(
            maps.map(|map| (self.search_map_name(map.level()), search_map_bytes(map, &spelling))),
        );
        if self.has_type {
            files.push((self.small_ones_name(), small_ones_bytes(set.small_ones())));
            files.push((self.info_name(), info_bytes(set.info(), &spelling)));
        }
        files
    }
}

/// A name becomes a word of a script and the start of a file's name, and must stay both.
pub(super) fn check_name(name: &str) -> Result<(), String> {
    let is_plain = |character: char| character.is_alphanumeric() || "_-".contains(character);
    match !name.is_empty() && name.chars().all(is_plain) {
        true => Ok(()),
        false => {
            Err(format!("{name:?} cannot name a map or a vehicle; use letters, digits, _ and -"))
        }
    }
}
