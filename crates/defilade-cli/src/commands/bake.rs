//! `defilade bake`: a level as a baked file, with a route index if asked.

use crate::{
    flags::{CommonFlags, LevelFlags, UnitFlags},
    job, json,
    output::{self, Staged},
    stopwatch::Stopwatch,
};
use anyhow::{Result, ensure};
use clap::Args;
use defilade::{RouteMap, RouteOptions, Space};
use defilade_formats::{BakedFile, Format};
use serde_json::json;
use std::path::PathBuf;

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

pub fn run(arguments: &Arguments, common: &CommonFlags) -> Result<()> {
    let (file, stopwatch) = (&arguments.output, Stopwatch::new(common.repeat));
    ensure!(
        Format::from_path(file) == Some(Format::Baked),
        "{}: a baked file's name must end in .dfl",
        file.display()
    );
    ensure!(
        arguments.index || !arguments.unit.is_given(),
        "a unit's size is for its index; add --index"
    );
    let mut level = job::read(&arguments.level, common, &stopwatch)?;
    let terrain = &level.terrain;
    if level.analysis.take_if(|analysis| !analysis.is_of(terrain)).is_some() {
        output::warn(format_args!("the analysis was for another cell size, and is left out"));
    }
    if arguments.index {
        let mut options = RouteOptions::default();
        options.unit = arguments.unit.unit()?;
        let map = stopwatch.stage("routes", |_| RouteMap::new(terrain, &options))?;
        ensure!(
            map.free_cells().count() > 0,
            "the unit fits nowhere on this level, so it needs no index"
        );
        level.indexes.retain(|index| index.free_cells() != map.free_cells());
        level.indexes.push(job::build_index(&map, &stopwatch)?);
    }
    let baked = BakedFile::new(terrain).analysis(level.analysis.as_ref()).indexes(&level.indexes);
    stopwatch.stage("write", |_| Staged::write(file, |out| Ok(baked.write(out)?)))?.commit()?;

    let (width, height) = (terrain.size().width(), terrain.size().height());
    let (walkable, indexes) = (terrain.free_cells(Space::Move)?.count(), level.indexes.len());
    output::print(|out| {
        if !common.json {
            let file = file.display();
            return writeln!(
                out,
                "{file}: {width} x {height} cells, {walkable} walkable, {indexes} route index(es)"
            );
        }
        let document = json!({
            "width": width, "height": height, "cell_size": json::number(terrain.cell_size()),
            "walkable": walkable, "origin": [0, 0], "indexes": indexes, "timings_ms": stopwatch.timings_ms(),
        });
        json::write(out, &document)
    })
}
