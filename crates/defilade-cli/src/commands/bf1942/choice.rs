//! Which vehicles a source is for.

use anyhow::{Result, anyhow};
use defilade_formats::bf1942::{FileName, Script, Vehicle};

/// The script's own vehicle of this name, or else a standard one. A name that ends in a digit may also
/// be a new map's.
pub fn named(name: &str, script: Option<&Script>) -> Result<Vec<Vehicle>> {
    if let Some(declared) = declared(script, |vehicle| vehicle.is_called(name)) {
        return Ok(declared);
    }
    if let Some(standard) = Vehicle::standard(name) {
        return Ok(
            declared(script, |vehicle| vehicle.is_called(&standard.name)).unwrap_or(vec![standard])
        );
    }
    if name.ends_with(|last: char| last.is_ascii_digit()) {
        return Ok(vec![Vehicle::for_map(name)?]);
    }
    let mut known = Vec::from_iter(Vehicle::all_standard().map(|vehicle| vehicle.name));
    let others = declared(script, |vehicle| Vehicle::standard(&vehicle.name).is_none());
    known.extend(others.into_iter().flatten().map(|vehicle| vehicle.name));
    Err(anyhow!(
        "there is no vehicle {name:?}; choose {}, or a new map's name such as Heli5",
        known.join(", ")
    ))
}

/// The vehicles that a file's name tells of, if it does. A copy such as `Boat2Level2Map (1).png` is told
/// by its first word.
pub fn of_file(name: &FileName, script: Option<&Script>) -> Result<Option<Vec<Vehicle>>> {
    if name.level().is_some() {
        return named(&name.stem, script)
            .or_else(|_| Ok(vec![Vehicle::for_map(&name.stem)?]))
            .map(Some);
    }
    let rest = name.stem.trim_start_matches(char::is_alphabetic);
    let word = &name.stem[..name.stem.len() - rest.trim_start_matches(char::is_numeric).len()];
    let is_known = Vehicle::standard(word).is_some()
        || declared(script, |vehicle| vehicle.is_called(word)).is_some();
    is_known.then(|| named(word, script)).transpose()
}

/// The script's vehicles, or else the standard ones; boats only `with_water`.
pub fn all(script: Option<&Script>, with_water: bool) -> Vec<Vehicle> {
    let suits = |vehicle: &Vehicle| with_water || !vehicle.map.is_water;
    declared(script, suits).unwrap_or_else(|| Vehicle::all_standard().filter(suits).collect())
}

/// With every other type that shares a map with one of them, since its files go with that map.
fn declared(script: Option<&Script>, is_wanted: impl Fn(&Vehicle) -> bool) -> Option<Vec<Vehicle>> {
    let all = script?.vehicles();
    let is_needed = |candidate: &&Vehicle| {
        all.iter().any(|other| is_wanted(other) && other.map.name == candidate.map.name)
    };
    Some(Vec::from_iter(all.iter().filter(is_needed).cloned())).filter(|found| !found.is_empty())
}
