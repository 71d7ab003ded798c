//! `defilade bake`: a level as a baked file, with a route index if asked.
//!
//! The stages in `timings_ms` are `read`, `bake`, `routes`, `index` and `write`.

use crate::{
    flags::{CommonFlags, LevelFlags, UnitFlags},
    job, json,
    output::{self, Outputs},
    stopwatch::Stopwatch,
};
use anyhow::{Result, ensure};
use clap::Args;
use defilade::{BakeWarning, BlockedBy, RouteMap, RouteOptions, Storeys};
use defilade_formats::{BakedFile, Format, Level};
use serde_json::{Map, json};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Arguments {
    /// The baked file to write. A baked level keeps its analysis and its indexes
    #[arg(short, long, value_name = "FILE.dfl")]
    output: PathBuf,
    /// Add the route index for a point, or for the unit of --radius or --footprint
    #[arg(long)]
    index: bool,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    unit: UnitFlags,
}

pub fn run(arguments: &Arguments, common: &CommonFlags, outputs: &Outputs) -> Result<()> {
    let file = &arguments.output;
    let stopwatch = Stopwatch::new(common.repeat);
    ensure!(
        Format::from_path(file) == Some(Format::Baked),
        "{}: a baked file's name must end in .dfl",
        file.display()
    );
    ensure!(
        arguments.index || !arguments.unit.is_given(),
        "a unit's size is for its index; add --index"
    );
    let source = job::read_source(&arguments.level, common, &stopwatch)?;
    let keeps_content = !source.needs_bake() && common.cell_size.is_none();
    // A bake says so itself, and a baked file has been through one.
    let is_drawn =
        !source.needs_bake() && Format::from_path(&arguments.level.level) != Some(Format::Baked);
    let mut level = job::bake(source, &arguments.level, &[], &stopwatch)?;
    if is_drawn {
        let warning = format!("{}; --seeder X,Y adds one", BakeWarning::NoSeeder);
        output::warn(format_args!("{}: {warning}", arguments.level.level.display()));
        level.warnings.push(warning);
    }
    let terrain = &level.terrain;
    if level.analysis.take_if(|analysis| !analysis.is_of(terrain)).is_some() {
        output::warn(format_args!("the analysis was for another cell size, and is left out"));
    }
    let destination = match keeps_content && !is_drawn {
        true => outputs.update(file, &arguments.level.level)?,
        false => outputs.create(file)?,
    };
    if arguments.index {
        let mut options = RouteOptions::default();
        options.unit = arguments.unit.unit()?;
        let map = stopwatch.stage("routes", |_| RouteMap::new(terrain, &options))?;
        ensure!(
            map.free_cells().count() > 0,
            "the unit fits nowhere on this level, so it needs no index"
        );
        level.indexes.retain(|index| !index.suits(&map));
        level.indexes.push(job::build_index(&map, &stopwatch)?);
    }
    let baked = BakedFile::of(&level);
    stopwatch.stage("write", |_| destination.stage(|out| Ok(baked.write(out)?)))?.commit()?;

    report(&level, file, common, &stopwatch)
}

pub(super) fn storeys_in_words(storeys: &Storeys) -> String {
    if storeys.are_several() { format!(" on {} storeys", storeys.count()) } else { String::new() }
}

/// How many cells have each of [`BlockedBy::ALL`]. Above storey 0, only floors count.
pub(super) fn reason_counts(level: &Level) -> [usize; BlockedBy::ALL.len()] {
    let mut counts = [0; BlockedBy::ALL.len()];
    let reasons = level.reasons();
    let (lowest, upper) = reasons.values().split_at(level.terrain.storeys().plan().cell_count());
    let floors = upper
        .chunk_by(PartialEq::eq)
        .filter(|run| !matches!(run[0], BlockedBy::NoFloor | BlockedBy::Storey));
    for run in lowest.chunk_by(PartialEq::eq).chain(floors) {
        counts[run[0] as usize] += run.len();
    }
    counts
}

fn report(level: &Level, file: &Path, common: &CommonFlags, stopwatch: &Stopwatch) -> Result<()> {
    let storeys = level.terrain.storeys();
    let size = storeys.plan();
    let cell_size = level.terrain.cell_size();
    let width = size.width();
    let height = size.height();
    let indexes = level.indexes.len();
    let counts = reason_counts(level);
    let walkable = counts[BlockedBy::Nothing as usize];
    let blocked =
        BlockedBy::ALL.iter().zip(counts).skip(1).map(|(reason, count)| (reason.name(), count));
    output::print(|out| {
        if !common.json {
            let file = file.display();
            let storeys = storeys_in_words(storeys);
            writeln!(
                out,
                "{file}: {width} x {height} cells of {cell_size} m{storeys}, {walkable} walkable, {indexes} route index(es)"
            )?;
            let mut blocked = blocked.filter(|&(_, count)| count > 0);
            blocked
                .try_for_each(|(name, count)| writeln!(out, "  blocked by {name:<9}{count:>10}"))?;
            return json::markup::describe(out, &level.terrain);
        }
        let mut document = json!({ "width": width, "height": height, "walkable": walkable });
        json::describe_frame(&mut document, level);
        json::markup::add(&mut document, level);
        document["blocked_by"] =
            Map::from_iter(blocked.map(|(name, count)| (name.to_owned(), count.into()))).into();
        document["start_points"] = json!(json::cells(storeys, level.terrain.start_points()));
        (document["indexes"], document["warnings"]) = (indexes.into(), json!(level.warnings));
        document["timings_ms"] = stopwatch.timings_ms();
        json::write(out, &document)
    })
}
