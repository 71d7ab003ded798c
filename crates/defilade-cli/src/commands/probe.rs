//! `defilade probe`: one cell, with the rays that give it its shape.

use crate::{
    flags::{self, AnalysisFlags, CommonFlags, LevelFlags, Point, parse_point},
    job::Job,
    json::{self, number},
    output,
};
use anyhow::{Context, Result};
use clap::Args;
use defilade::{
    BlockedBy, Cell, CoverOptions, Direction, Eye, RegionId, RegionRouter, Shape, ShapeProbe,
    Space, View, ViewOptions,
};
use serde_json::{Value, json};
use std::io::{self, Write};

#[derive(Args)]
pub struct Arguments {
    /// The cell to look at
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    at: Point,
    /// Also list the chokes on the way to this cell, and tell whether it is seen
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    to: Option<Point>,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    analysis: AnalysisFlags,
}

pub fn run(arguments: &Arguments, common: &CommonFlags) -> Result<()> {
    let source = arguments.level.asking([&arguments.at].into_iter().chain(&arguments.to));
    let mut job = Job::open(&source, &arguments.analysis, common)?;
    job.change_options(|options| arguments.analysis.apply_space_to_shape(options))?;
    probe(&job, arguments, common).map_err(|error| job.locator.explain(error))
}

fn probe(job: &Job, arguments: &Arguments, common: &CommonFlags) -> Result<()> {
    let level = job.level();
    let terrain = job.world.terrain();
    let storeys = terrain.storeys();
    let cell = job.locator.exact_cell(&job.world, arguments.at)?;
    let shape = match Shape::probe(terrain, cell, &job.options().shape) {
        Ok(probe) => describe(&probe),
        Err(error) if is_blocked(&error) => json!({ "shape": Shape::Blocked.name() }),
        Err(error) => return Err(error).context("cannot probe"),
    };
    let clearance = job.world.build_clearance()?;
    let partition = job.world.partition()?;
    let eye = job.locator.eye(&job.world, cell, job.options().exposure.eye_height)?;
    let cover = job.world.sight()?.cover(cell, &CoverOptions::default())?;
    let mut facts = json!({
        "cell": json::cell(storeys, cell),
        "world": json::World::new(level).at(cell),
        "walkable": terrain.is_free(Space::Move, cell),
        "blocked_by": Some(level.reasons()[cell]).filter(|&reason| reason != BlockedBy::Nothing).map(BlockedBy::name),
        "transparent": terrain.is_free(flags::sight(job.options()), cell),
        "height": terrain.tile(cell).map(|tile| number(tile.ground_height)),
        "cover": Direction::ALL.map(|direction| cover.towards(direction).name()),
        "clearance": number(clearance.at(cell)),
        "nearest_blocked": json::cell(storeys, clearance.nearest_blocked(cell)),
        "region": partition.region_at(cell).map(RegionId::get),
    });
    for (key, value) in shape.as_object().into_iter().flatten() {
        facts[key] = value.clone();
    }
    if let Some(goal) = arguments.to {
        let goal = job.locator.cell(&job.world, goal)?;
        let mut router = RegionRouter::new(partition);
        let way = match router.chokes_between(cell, goal) {
            Err(error) if is_blocked(&error) => None,
            way => way.context("cannot find the chokes between")?,
        };
        let chokes = way.map(|way| way.iter().map(|&id| partition.choke(id)));
        facts["chokes"] = Value::from(chokes.map(|chokes| {
            Value::from_iter(chokes.map(|choke| {
                let cell = json::cell(storeys, choke.cell());
                let world = json::World::new(level).at(choke.cell());
                json!({ "id": choke.id().get(), "cell": cell, "world": world, "width": number(choke.width()) })
            }))
        }));
        look(job, eye, goal, &mut facts)
            .with_context(|| format!("cannot look from {}", storeys.name(cell)))?;
    }
    output::print(|out| {
        if !common.json {
            return list(out, &facts, if arguments.level.world { "world" } else { "cell" });
        }
        facts["timings_ms"] = job.stopwatch.timings_ms();
        json::write(out, &facts)
    })
}

/// Adds whether a cell is seen, and on a level of meshes what is in the way.
fn look(job: &Job, eye: Eye, goal: Cell, facts: &mut Value) -> Result<()> {
    let sight = job.world.sight()?;
    let options = &job.options().exposure;
    if !sight.is_by_triangles() {
        let mut view = View::new();
        let looking = ViewOptions::default()
            .with_range(options.range)
            .with_target_height(options.target_height);
        sight.view(eye, &looking, &mut view)?;
        facts["sees"] = view.contains(goal).into();
        return Ok(());
    }
    let target = job.locator.eye(&job.world, goal, options.target_height)?;
    let metres = sight.storeys().distance(eye.cell(), goal) * job.world.terrain().cell_size();
    facts["sees"] = (sight.sees(eye, target)? && metres <= options.range).into();
    let hit = sight.cast(sight.point_of(eye)?, sight.point_of(target)?)?;
    facts["hidden_by"] = hit.and_then(|hit| sight.object_name(hit.object?)).into();
    Ok(())
}

/// A blocked cell above storey 0 is reported in words.
fn is_blocked(error: &defilade::Error) -> bool {
    matches!(error, defilade::Error::Blocked { .. } | defilade::Error::Position(_))
}

fn describe(probe: &ShapeProbe) -> Value {
    let rays = probe
        .rays
        .iter()
        .map(|ray| json!({ "direction": ray.direction.map(number), "length": number(ray.length) }));
    json!({
        "shape": probe.shape.name(),
        "longest": number(probe.longest),
        "across": number(probe.across),
        "shortest": number(probe.shortest),
        "rays": Value::from_iter(rays),
    })
}

/// Chokes are placed by the key `placed_by`.
fn list(out: &mut dyn Write, facts: &Value, placed_by: &str) -> io::Result<()> {
    let metres = |value: &Value| format!("{:.1}", value.as_f64().unwrap_or_default());
    let place = |cell: &Value| cell.to_string().replace(['[', ']'], "");
    for (key, value) in facts.as_object().into_iter().flatten() {
        let each = |show: &dyn Fn(&Value) -> String, separator| {
            value.as_array().into_iter().flatten().map(show).collect::<Vec<_>>().join(separator)
        };
        let text = match (key.as_str(), value) {
            ("rays", _) => each(&|ray| metres(&ray["length"]), " ") + " m, clockwise from east",
            ("cover", _) => {
                each(&|cover| cover.as_str().unwrap_or_default().to_owned(), " ")
                    + ", clockwise from east"
            }
            ("chokes", Value::Null) => "there is no way".to_owned(),
            ("chokes", Value::Array(chokes)) if !chokes.is_empty() => each(
                &|choke| format!("{} ({} m)", place(&choke[placed_by]), metres(&choke["width"])),
                ", ",
            ),
            ("chokes", _) | (_, Value::Null) => "none".to_owned(),
            (_, Value::Array(_)) => each(&Value::to_string, ","),
            (_, Value::String(text)) => text.escape_debug().to_string(),
            _ if value.is_f64() => metres(value) + " m",
            _ => value.to_string(),
        };
        writeln!(out, "{:<16} {text}", key.replace('_', " "))?;
    }
    Ok(())
}
