//! Battlefield 1942's files. `defilade.bf1942` gives these their short names.

use crate::{
    arrays::{self, Array},
    convert::{Object, OrRaise, record},
    read::warn,
    signals::Interruptible,
};
use defilade::bf1942::SearchMap;
use defilade_formats::bf1942::{LevelFolder, PaintedOptions, Vehicle, read_search_map};
use pyo3::prelude::*;
use std::{collections::BTreeMap, path::PathBuf};

/// The free pixels of a search map or painted image as `[z, x]`, and its level.
#[pyfunction]
pub fn bf1942_read(py: Python<'_>, path: PathBuf) -> PyResult<(Array<'_, bool>, u32)> {
    let (map, warnings) =
        py.work(|| read_search_map(path, &PaintedOptions::default()))?.or_raise()?;
    warnings.iter().try_for_each(|warning| warn(py, warning))?;
    Ok((
        arrays::from_grid(py, &map.free_cells().size().into(), map.free_cells(), None)?,
        map.level(),
    ))
}

/// The name and bytes of each file of a vehicle's set, from free pixels as `[z, x]`.
#[pyfunction]
#[pyo3(signature = (free, vehicle, level=0))]
pub fn bf1942_generate(
    py: Python,
    free: &Object,
    vehicle: &str,
    level: u32,
) -> PyResult<BTreeMap<String, Vec<u8>>> {
    let map = SearchMap::new(arrays::grid(free, "free")?, level).or_raise()?;
    let vehicle =
        Vehicle::standard(vehicle).map_or_else(|| Vehicle::for_map(vehicle), Ok).or_raise()?;
    let (set, dropped) = py.work(|| vehicle.generate(&map))?.or_raise()?;
    dropped.cuts.iter().try_for_each(|[x, z]| {
        warn(py, &format!("dropping a tile's fifth area cuts a route at {x},{z}"))
    })?;
    Ok(vehicle.files(&set).into_iter().collect())
}

/// The faults of a level's files.
#[pyfunction]
pub fn bf1942_inspect(py: Python<'_>, folder: PathBuf) -> PyResult<Vec<Object<'_>>> {
    let findings =
        py.work(|| LevelFolder::open(folder)?.inspect())?.or_raise()?.findings.into_iter();
    findings
        .map(|finding| {
            record(
                py,
                "SetFinding",
                (finding.rule, finding.is_error, finding.vehicle, finding.message),
            )
        })
        .collect()
}

/// A route as a bot finds it, between positions `(x, z)` in metres.
#[pyfunction]
pub fn bf1942_route<'py>(
    py: Python<'py>,
    folder: PathBuf,
    vehicle: &str,
    start: [f64; 2],
    goal: [f64; 2],
) -> PyResult<Object<'py>> {
    let route = py.work(|| {
        let folder = LevelFolder::open(folder)?;
        Ok::<_, defilade_formats::Error>(
            folder.read_set(&folder.vehicle(vehicle)?)?.route(start, goal)?,
        )
    })?;
    let route = route.or_raise()?;
    record(
        py,
        "BotRoute",
        (
            arrays::rows(py, route.points),
            route.length,
            route.failure.map(|failure| failure.to_string()),
        ),
    )
}
