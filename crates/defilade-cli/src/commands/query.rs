//! `defilade query`: the best positions, with each test's value and score.

use super::Answer as Status;
use crate::{
    flags::{
        AnalysisFlags, CommonFlags, LevelFlags, LinkFlags, Locator, Point, UnitFlags, parse_point,
        usual_filter,
    },
    job::{self, Job},
    json::{self, number},
    output::{self, Outputs},
    picture,
};
use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use defilade::{
    Answer, Cell, Eye, Layer, Measure, Query, Selection, Shots, Unit, World, world::Request,
};
use defilade_formats::{Level, QueryFile, read_npy};
use serde_json::{Map, Value, json};
use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
    path::PathBuf,
};

#[derive(Args)]
#[command(mut_arg("range", |flag| flag.help_heading("Query").help("How far a ready query looks; in a file's query, within which distance exposure counts")))]
#[command(mut_arg("footprint", |flag| flag.help("The side in cells of a square unit, or of the building of base-sites")))]
pub struct Arguments {
    #[command(flatten)]
    level: LevelFlags,
    /// A .toml file, or a ready query: take-cover, overwatch, ambush, flank, retreat, guards, wall-off or
    /// base-sites
    query: PathBuf,
    /// One of the points `self`, `threats`, `targets`, `resources` or any other name; once for each.
    /// They replace the file's points of that name
    #[arg(long, value_name = "NAME=X,Y", value_parser = parse_named_point, help_heading = "Query")]
    point: Vec<(String, Point)>,
    /// The most positions to give [default: the query's]
    #[arg(long, value_name = "N", help_heading = "Query")]
    count: Option<usize>,
    /// Draw the points and the positions
    #[arg(short, long, value_name = "FILE.png", help_heading = "Query")]
    output: Option<PathBuf>,
    #[command(flatten)]
    unit: UnitFlags,
    #[command(flatten)]
    analysis: AnalysisFlags,
    #[command(flatten)]
    links: LinkFlags,
}

fn parse_named_point(text: &str) -> Result<(String, Point), &'static str> {
    let (name, point) =
        text.split_once('=').ok_or("give a name and a point, such as self=12,40")?;
    Ok((name.trim().to_lowercase(), parse_point(point)?))
}

pub fn run(arguments: &Arguments, common: &CommonFlags, outputs: &Outputs) -> Result<Status> {
    output::require_extension(arguments.output.as_deref(), "png")?;
    let path = &arguments.query;
    let (file, unit) = read(arguments)?;
    let source = arguments.level.asking(arguments.point.iter().map(|(_, point)| point));
    let mut job = Job::open_linked(&source, &arguments.analysis, &arguments.links, common)?;
    outputs.check(arguments.output.as_deref())?;
    let points = points(&job, &file, arguments)?;
    job::add_to_play_area(&mut job.world, &Vec::from_iter(points.values().flatten().copied()))?;
    let lacks_points = file.query.point_names().any(|name| !points.contains_key(name));
    let answer = answer(&job, &file, &points, unit).map_err(|error| match lacks_points {
        true => anyhow!("{error:#}\nnote: --point NAME=X,Y or the file's [points] gives them"),
        false => job.locator.explain(error),
    });
    let answer = answer.with_context(|| path.display().to_string())?;
    if let Some(picture) = &arguments.output {
        outputs.write(picture, |out| {
            picture::write_positions(out, job.world.terrain(), &points, &answer)
        })?;
    }
    let shots = shots(&job, &file.query, &points, &answer, unit)?;
    let nothing = (answer.positions().len() == 0).then(|| why_empty(&file.query, &answer));
    output::print(|out| match common.json {
        true => json::write(out, &document(&job, &file.query, &answer, &shots, nothing.as_deref())),
        false => table(out, &job, &file.query, &answer, &shots, arguments.level.world),
    })?;
    let Some(reason) = nothing else { return Ok(Status::Yes) };
    output::warn(format_args!("no position: {reason}"));
    Ok(Status::No)
}

/// The query as the flags change it, and its unit. A flag that would do nothing is refused.
fn read(arguments: &Arguments) -> Result<(QueryFile, Unit)> {
    let path = &arguments.query;
    let flags = &arguments.analysis;
    let is_ready = path.extension().is_none() && !path.is_file();
    let mut file = match is_ready {
        true => QueryFile::ready(&path.to_string_lossy(), flags.range(), arguments.unit.footprint)?,
        false => QueryFile::read(path)?,
    };
    let query = &mut file.query;
    if !query.tests.iter().any(|test| test.measure == Measure::Layer("exposure".into())) {
        ensure!(
            is_ready || flags.range().is_none(),
            "--range does nothing for this query; set `range` in its file"
        );
        ensure!(
            !flags.has_heights(),
            "--eye-height and --target-height do nothing for this query; give a test a `stance` or an `eye_height`"
        );
    }
    ensure!(
        arguments.count.is_none() || !matches!(query.selection, Selection::Wall { .. }),
        "--count does nothing for a wall"
    );
    query.count = arguments.count.unwrap_or(query.count);
    let needed = BTreeSet::from_iter(query.point_names());
    if let Some((name, _)) = arguments.point.iter().find(|(name, _)| !needed.contains(&**name)) {
        bail!(
            "--point: this query has no use for {name:?}; its points are {:?}",
            Vec::from_iter(needed)
        );
    }
    let is_building = is_ready
        && arguments.unit.footprint.is_some()
        && matches!(query.selection, Selection::Sites { .. });
    Ok((file, if is_building { Unit::default() } else { arguments.unit.unit()? }))
}

fn points(
    job: &Job,
    file: &QueryFile,
    arguments: &Arguments,
) -> Result<BTreeMap<String, Vec<Cell>>> {
    let of_file = Locator::new(file.is_world.unwrap_or(arguments.level.world));
    let mut points = locate(file, &job.world, &of_file)
        .with_context(|| arguments.query.display().to_string())?;
    job.locator.adopt(of_file);
    for (name, _) in &arguments.point {
        points.remove(name);
    }
    for (name, point) in &arguments.point {
        points.entry(name.clone()).or_default().push(job.locator.cell(&job.world, *point)?);
    }
    Ok(points)
}

/// The file's own points. `is_world` holds unless the file says.
pub fn points_in(
    file: &QueryFile,
    world: &World,
    is_world: bool,
) -> Result<BTreeMap<String, Vec<Cell>>> {
    locate(file, world, &Locator::new(file.is_world.unwrap_or(is_world)))
}

fn locate(
    file: &QueryFile,
    world: &World,
    locator: &Locator,
) -> Result<BTreeMap<String, Vec<Cell>>> {
    let located = file.points.iter().map(|(name, places)| {
        let cells = places.iter().map(|&place| locator.cell(world, place.into()));
        let cells = cells.collect::<Result<_>>().with_context(|| format!("the points {name:?}"))?;
        Ok((name.clone(), cells))
    });
    located.collect()
}

fn answer(
    job: &Job,
    file: &QueryFile,
    points: &BTreeMap<String, Vec<Cell>>,
    unit: Unit,
) -> Result<Answer> {
    let layers = layers(job, file)?;
    let layers = Vec::from_iter(layers.iter().map(|(&name, layer)| (name, layer)));
    let eyes = eyes(job, points.values().flatten())?;
    let points = Vec::from_iter(points.iter().map(|(name, cells)| (&**name, &**cells)));
    let filter = usual_filter(job.world.terrain());
    let request = Request::new(&points)
        .with_unit(unit)
        .with_filter(&filter)
        .with_layers(&layers)
        .with_eyes(&eyes);
    let mut answer = Answer::new();
    job.world.query_cells(&file.query, &request, &mut answer)?;
    Ok(answer)
}

fn eyes<'a>(job: &Job, cells: impl Iterator<Item = &'a Cell>) -> Result<Vec<Eye>> {
    cells.map(|&cell| job.locator.eye(&job.world, cell, Eye::STANDING)).collect()
}

/// For each position, the ways in which the unit can shoot at any of those that it takes cover from. Empty if the
/// query takes no cover.
fn shots(
    job: &Job,
    query: &Query,
    points: &BTreeMap<String, Vec<Cell>>,
    answer: &Answer,
    unit: Unit,
) -> Result<Vec<Vec<&'static str>>> {
    let threats = query.tests.iter().filter_map(|test| match &test.measure {
        Measure::CoverFrom(name) => points.get(name),
        _ => None,
    });
    let threats = eyes(job, threats.flatten())?;
    let sight = job.world.sight()?;
    let radius = unit.half_width(job.world.terrain().cell_size());
    let positions = answer.positions().filter(|_| !threats.is_empty());
    let ways = |cell| {
        let shots = threats.iter().map(|&threat| sight.shots(cell, radius, threat));
        let shots = shots.collect::<defilade::Result<Vec<_>>>()?;
        let any = |way: fn(&Shots) -> bool| shots.iter().any(way);
        let ways = [
            ("rise", any(|shots| shots.rise)),
            ("lean-left", any(|shots| shots.lean_left)),
            ("lean-right", any(|shots| shots.lean_right)),
        ];
        Ok(ways.into_iter().filter(|way| way.1).map(|way| way.0).collect())
    };
    positions.map(|position| ways(position.cell)).collect()
}

/// Reads those of the file's layers that a test looks at.
fn layers<'a>(job: &Job, file: &'a QueryFile) -> Result<BTreeMap<&'a str, Layer>> {
    let mut layers = BTreeMap::new();
    for test in &file.query.tests {
        let Measure::Layer(name) = &test.measure else { continue };
        match file.layers.get(name) {
            Some(_) if layers.contains_key(&**name) => {}
            Some(path) => _ = layers.insert(&**name, read_npy(path, job.world.storeys())?),
            None => ensure!(
                name == "exposure",
                "there is no layer {name:?}; name its .npy file under [layers], or use \"exposure\""
            ),
        }
    }
    Ok(layers)
}

pub fn why_empty(query: &Query, answer: &Answer) -> String {
    match (answer.emptied_by(), &query.selection) {
        (Some(number), _) => format!(
            "the test {:?} removed the last {} of {} candidates",
            query.tests[number].name,
            answer.removed()[number],
            answer.candidate_count()
        ),
        _ if answer.candidate_count() == 0 => {
            "there was no candidate before any test; widen their range".to_owned()
        }
        (_, Selection::Wall { .. }) => "the two places are apart already".to_owned(),
        _ => "no candidate that passed the tests suits; allow a wider range".to_owned(),
    }
}

pub fn results(level: &Level, query: &Query, answer: &Answer) -> Value {
    let names = || query.tests.iter().map(|test| test.name.clone());
    let results = answer.positions().map(|position| {
        let tests = position
            .tests
            .iter()
            .map(|test| json!({ "value": number(test.value), "score": test.score.map(number) }));
        json!({
            "cell": json::cell(level.terrain.storeys(), position.cell),
            "world": json::World::new(level).at(position.cell),
            "score": number(position.score),
            "tests": Map::from_iter(names().zip(tests)),
        })
    });
    Value::from_iter(results)
}

fn document(
    job: &Job,
    query: &Query,
    answer: &Answer,
    shots: &[Vec<&str>],
    reason: Option<&str>,
) -> Value {
    let mut results = results(job.level(), query, answer);
    for (place, ways) in shots.iter().enumerate() {
        results[place]["shots"] = json!(ways);
    }
    let names = || query.tests.iter().map(|test| test.name.clone());
    json!({
        "results": results,
        "candidates": answer.candidate_count(),
        "removed": Map::from_iter(names().zip(answer.removed().iter().map(|&count| count.into()))),
        "emptied_by": answer.emptied_by().map(|number| &query.tests[number].name),
        "reason": reason,
        "timings_ms": job.stopwatch.timings_ms(),
    })
}

fn table(
    out: &mut dyn Write,
    job: &Job,
    query: &Query,
    answer: &Answer,
    shots: &[Vec<&str>],
    is_world: bool,
) -> io::Result<()> {
    let names = query.tests.iter().map(|test| test.name.escape_debug().to_string());
    let mut rows =
        vec![Vec::from_iter(["cell", "score"].map(String::from).into_iter().chain(names))];
    for position in answer.positions() {
        let world = if is_world {
            format!(" at {}", json::World::new(job.level()).at(position.cell))
        } else {
            String::new()
        };
        let tests = position.tests.iter().map(|test| match test.score {
            Some(score) => format!("{:.2} ({score:.2})", test.value),
            None => format!("{:.2}", test.value),
        });
        rows.push(
            [
                format!("{}{world}", json::cell(job.world.storeys(), position.cell)),
                format!("{:.3}", position.score),
            ]
            .into_iter()
            .chain(tests)
            .collect(),
        );
    }
    let removed = answer.removed().iter().map(usize::to_string);
    let label = match answer.removed().is_empty() {
        true => format!("best of {}", answer.candidate_count()),
        false => format!("removed of {}", answer.candidate_count()),
    };
    rows.push([label, String::new()].into_iter().chain(removed).collect());
    if !shots.is_empty() {
        let ways = shots
            .iter()
            .map(|ways| if ways.is_empty() { "none".to_owned() } else { ways.join(", ") });
        let column = ["shots".to_owned()].into_iter().chain(ways).chain([String::new()]);
        rows.iter_mut().zip(column).for_each(|(row, text)| row.push(text));
    }
    let widths = Vec::from_iter(
        (0..rows[0].len())
            .map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)),
    );
    rows.iter().try_for_each(|row| {
        let cells =
            Vec::from_iter(row.iter().zip(&widths).map(|(text, &width)| format!("{text:width$}")));
        writeln!(out, "{}", cells.join("  ").trim_end())
    })
}
