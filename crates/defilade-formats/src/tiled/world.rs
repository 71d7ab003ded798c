//! Tiled's `.world` files, which lay maps side by side.
//!
//! A world joins the orthogonal maps that it lists and those that its patterns match, in the world's pixels. Cells
//! outside every map are blocked.

use super::{classes::Classes, marks::Candidates, survey};
use crate::{
    Error, Result, TileOptions,
    plan::{Bounds, Plan, Point, TileCount, names, source},
};
use regex_lite::Regex;
use serde::Deserialize;
use std::{collections::BTreeMap, path::Path};

const MAX_MAPS: usize = 16_384;

#[derive(Default, Deserialize)]
#[serde(default)]
struct World {
    maps: Vec<Entry>,
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    file_name: String,
    #[serde(default)]
    x: i32,
    #[serde(default)]
    y: i32,
}

/// Each file whose name matches is placed by the two numbers that are captured.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<i32>,
    multiplier_y: Option<i32>,
    #[serde(default)]
    offset_x: i32,
    #[serde(default)]
    offset_y: i32,
}

pub(crate) fn parse(text: &str, folder: Option<&Path>, options: &TileOptions) -> Result<Plan> {
    let maps = chosen(listed(source::json(text, "Tiled")?, folder)?, options.level.as_deref())?;
    let classes = Classes::near(folder)?;
    let mut tiles = TileCount::default();
    let mut world = Plan { tile: [f64::INFINITY; 2], ..Plan::default() };
    let mut candidates = Candidates::default();
    let mut warnings = BTreeMap::<String, Vec<&str>>::new();
    for (name, corner) in &maps {
        let read = |text: &str, folder: Option<&Path>| {
            survey(text, folder, options, (&classes, &mut tiles))
        };
        let (mut map, mut own) = source::companion("map", name, folder, read)?;
        if map.projection.is_some() {
            return Err(Error::new(format!(
                "the map {name:?} is not orthogonal, so it cannot be joined; read it alone"
            )));
        }
        candidates.append(&mut own);
        map.warnings.drain(..).for_each(|warning| warnings.entry(warning).or_default().push(name));
        map.starts.iter_mut().for_each(|(start, _)| *start = format!("{start} in {name:?}"));
        join(&mut world, map, *corner);
    }
    options.collision.iter().try_for_each(|pick| candidates.check(pick))?;
    world.warnings.extend(
        warnings.iter().map(|(warning, maps)| format!("in {}: {warning}", names::list(maps))),
    );
    Ok(world)
}

fn listed(world: World, folder: Option<&Path>) -> Result<Vec<(String, Point)>> {
    let mut maps = Vec::from_iter(
        world.maps.into_iter().map(|map| (map.file_name, [map.x, map.y].map(f64::from))),
    );
    let files =
        folder.filter(|_| !world.patterns.is_empty()).map(source::names_in).unwrap_or_default();
    for pattern in &world.patterns {
        let regex = Regex::new(&pattern.regexp).map_err(|error| {
            Error::new(format!(
                "the pattern {:?} cannot be read ({error}); correct it",
                pattern.regexp
            ))
        })?;
        let place = |name: &String| {
            let found = regex.captures(name)?;
            let along = |group: usize, multiplier: Option<i32>, offset: i32| {
                let number: i32 = found.get(group)?.as_str().parse().ok()?;
                Some(f64::from(number) * f64::from(multiplier.unwrap_or(1)) + f64::from(offset))
            };
            let corner = [
                along(1, pattern.multiplier_x, pattern.offset_x)?,
                along(2, pattern.multiplier_y, pattern.offset_y)?,
            ];
            Some((name.clone(), corner))
        };
        maps.extend(files.iter().filter_map(place).take((MAX_MAPS + 1).saturating_sub(maps.len())));
    }
    match maps.len() {
        0 => Err(Error::new(
            "this world lists no map, and no file beside it matches a pattern; add one in Tiled",
        )),
        1..=MAX_MAPS => Ok(maps),
        _ => Err(Error::new(format!("this world has over {MAX_MAPS} maps; split it"))),
    }
}

fn chosen(maps: Vec<(String, Point)>, wanted: Option<&str>) -> Result<Vec<(String, Point)>> {
    let Some(wanted) = wanted.filter(|wanted| !names::same(wanted, "all")) else { return Ok(maps) };
    let is_wanted = |name: &str| {
        names::same(name, wanted)
            || Path::new(name)
                .file_stem()
                .is_some_and(|stem| names::same(&stem.to_string_lossy(), wanted))
    };
    let found = maps.iter().find(|map| is_wanted(&map.0)).ok_or_else(|| {
        let names = names::list(maps.iter().map(|map| &map.0));
        Error::new(format!(
            "this world has no map {wanted:?}; pick one with `--level NAME` ({names})"
        ))
    })?;
    Ok(vec![found.clone()])
}

fn join(world: &mut Plan, map: Plan, corner: Point) {
    let moved = |at: Point| [at[0] + corner[0], at[1] + corner[1]];
    let room = Bounds { low: moved(map.bounds.low), high: moved(map.bounds.high) };
    world.bounds = world.bounds.joined(room);
    world.rooms.push(room);
    world.tile = [0, 1].map(|axis| world.tile[axis].min(map.tile[axis]));
    world.starts.extend(map.starts.into_iter().map(|(name, at)| (name, moved(at))));
    for mut sheet in map.sheets {
        sheet.patches.iter_mut().for_each(|patch| patch.corner = moved(patch.corner));
        sheet.figures = sheet.figures.into_iter().map(|figure| figure.moved(corner)).collect();
        world.sheets.push(sheet);
    }
}
