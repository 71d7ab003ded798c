//! `defilade bf1942 route`: one route, as a bot finds it.

use super::{open_level, parse_position};
use crate::{
    commands::Answer,
    flags::CommonFlags,
    json,
    output::{self, Outputs},
    picture::pathmaps::{Backdrop, Chart},
    stopwatch::Stopwatch,
};
use anyhow::Result;
use clap::Args;
use defilade::bf1942::{PathSet, Route, Step};
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(Args)]
pub struct Arguments {
    /// A level's .rfa, its folder or its Pathfinding folder
    #[arg(value_name = "LEVEL")]
    folder: PathBuf,
    /// The vehicle type, or its map
    #[arg(long, value_name = "NAME")]
    vehicle: String,
    /// The start, in metres
    #[arg(long, value_name = "X,Z", value_parser = parse_position, allow_hyphen_values = true)]
    from: [f64; 2],
    /// The goal
    #[arg(long, value_name = "X,Z", value_parser = parse_position, allow_hyphen_values = true)]
    to: [f64; 2],
    /// Draw the route, or as much of it as there is
    #[arg(short, long, value_name = "FILE.png")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, common: &CommonFlags, outputs: &Outputs) -> Result<Answer> {
    output::require_extension(arguments.output.as_deref(), "png")?;
    let stopwatch = Stopwatch::new(common.repeat);
    let folder = open_level(&arguments.folder)?;
    let vehicle = folder.vehicle(&arguments.vehicle)?;
    let set = stopwatch.stage("read", |_| folder.read_set(&vehicle))?;
    let route = stopwatch.stage("route", |_| set.route(arguments.from, arguments.to))?;
    if let Some(picture) = &arguments.output {
        let backdrop = Backdrop::of(&folder);
        let map = set.base_map();
        let chart = Chart {
            backdrop: &backdrop,
            map,
            info: Some(set.info()),
            small_ones: Some(set.small_ones()),
        };
        outputs
            .write(picture, |out| chart.write_route(out, &route, [arguments.from, arguments.to]))?;
    }
    if route.failure.as_ref().is_some_and(|failure| failure.step == Step::Chain)
        && let Some([x, z]) = set.base_map().dropped_areas()?.cuts.first()
    {
        output::warn(format_args!(
            "a tile's fifth area was dropped at {x},{z}, which cuts a route; `inspect` lists such places"
        ));
    }
    output::print(|out| match &route.failure {
        _ if common.json => json::write(out, &document(&vehicle.name, &set, &route, &stopwatch)),
        Some(failure) => {
            writeln!(out, "no route, at the step \"{}\": {failure}", failure.step.name())
        }
        None => {
            writeln!(out, "{:.1} m, through {} area(s)", route.length, route.chain.len())?;
            route.points.iter().try_for_each(|[x, z]| writeln!(out, "{x},{z}"))
        }
    })?;
    Ok(if route.failure.is_none() { Answer::Yes } else { Answer::No })
}

fn document(vehicle: &str, set: &PathSet, route: &Route, stopwatch: &Stopwatch) -> Value {
    let chain = route.chain.iter().map(|&area| {
        json!({ "tile": [area.tile.x, area.tile.y], "area": area.number, "point": set.small_ones().point(area) })
    });
    let failure = route.failure.as_ref().map(|failure| {
        json!({ "step": failure.step.name(), "at": failure.spot, "message": failure.to_string() })
    });
    json!({
        "vehicle": vehicle,
        "length": failure.is_none().then_some(route.length),
        "points": if failure.is_none() { &route.points[..] } else { &[] },
        "chain": Vec::from_iter(chain),
        "failure": failure,
        "timings_ms": stopwatch.timings_ms(),
    })
}
