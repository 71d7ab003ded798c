//! `defilade roadmap`: a waypoint graph, with how well it covers, connects and routes.

use super::Answer;
use crate::{
    flags::{AnalysisFlags, CommonFlags, LevelFlags, Point, UnitFlags, parse_point, without_links},
    job::Job,
    json::{self, number},
    output::{self, Outputs},
    picture,
    sampler::{Sampler, played},
};
use anyhow::{Result, ensure};
use clap::Args;
use defilade::{
    Cell, ClassicOptions, Outcome, Path, PathFinder, RegionId, Roadmap, RoadmapFinder,
    RoadmapInputs, RoadmapOptions, RouteMap, Space, Terrain,
};
use defilade_formats::read_scenario;
use rand_core::SeedableRng;
use serde_json::{Value, json};
use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::PathBuf,
};

/// With no scenario, stretch is measured on so many random pairs that have a route.
const SAMPLED_TRIPS: usize = 200;
/// A huge graph gets fewer, or measuring it would take ten times as long as building it.
const NODES_SEARCHED: usize = 10_000_000;
const FEWEST_TRIPS: usize = 8;

const MANY_NODES: usize = 5000;

const GENERATOR: &str = "The default generator";
const CLASSIC: &str = "The classic recipe";

#[derive(Args)]
pub struct Arguments {
    /// Draw the roadmap
    #[arg(short, long, value_name = "FILE.png")]
    output: Option<PathBuf>,
    /// Measure stretch on these routes [default: 200 at random]
    #[arg(long, value_name = "FILE.scen")]
    scenario: Option<PathBuf>,
    /// Also find a path over the roadmap, from this cell
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true, requires = "to")]
    from: Option<Point>,
    /// The end of that path
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true, requires = "from")]
    to: Option<Point>,

    /// About how many cells apart nodes are beside walls: 2 to 24 [default: 16]
    #[arg(long, value_name = "N", help_heading = GENERATOR, conflicts_with = "classic")]
    spacing: Option<u32>,
    /// The longest detour that may stand in for an edge, as a factor: 1 to 3 [default: 1.2]
    #[arg(long, value_name = "F", help_heading = GENERATOR, conflicts_with = "classic")]
    stretch: Option<f32>,
    /// A cell that must be a node; once for each
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true, help_heading = GENERATOR, conflicts_with = "classic")]
    pin: Vec<Point>,
    /// Fail if it takes more nodes
    #[arg(long, value_name = "N", help_heading = GENERATOR, conflicts_with = "classic")]
    max_nodes: Option<usize>,

    /// Use the classic recipe, with so many random nodes
    #[arg(long, value_name = "N", help_heading = CLASSIC)]
    classic: Option<usize>,
    /// Join nodes only this near; 0 joins none [default: inf]
    #[arg(long, value_name = "M", help_heading = CLASSIC, requires = "classic")]
    join_range: Option<f32>,
    /// Add so many nodes near those with few edges
    #[arg(long, value_name = "N", help_heading = CLASSIC, requires = "classic")]
    extra_nodes: Option<usize>,
    /// Reject a sample this near a node
    #[arg(long, value_name = "M", help_heading = CLASSIC, requires = "classic")]
    min_spacing: Option<f32>,
    /// Remove an edge when both its ends have more than so many
    #[arg(long, value_name = "N", help_heading = CLASSIC, requires = "classic")]
    max_edges: Option<usize>,

    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    unit: UnitFlags,
    #[command(flatten)]
    analysis: AnalysisFlags,
}

pub fn run(arguments: &Arguments, common: &CommonFlags, outputs: &Outputs) -> Result<Answer> {
    output::require_extension(arguments.output.as_deref(), "png")?;
    let source =
        arguments.level.asking(arguments.from.iter().chain(&arguments.to).chain(&arguments.pin));
    let mut job = Job::open(&source, &arguments.analysis, common)?;
    // A roadmap has no links, though a baked file may have stored some for its traffic.
    job.change_options(|options| options.traffic.links.clear())?;
    outputs.check(arguments.output.as_deref())?;
    ensure!(job.options().space == Space::Move, "a roadmap is for movement; leave out --space");
    report(&mut job, arguments, common, outputs).map_err(|error| job.locator.explain(error))
}

fn report(
    job: &mut Job,
    arguments: &Arguments,
    common: &CommonFlags,
    outputs: &Outputs,
) -> Result<Answer> {
    let map = job.world.route_map(without_links(arguments.unit.unit()?))?;
    let roadmap = build(job, &map, arguments)?;
    job.world.forget_parts();
    let level = job.level();
    let ends = Vec::from_iter(arguments.from.into_iter().chain(arguments.to));
    let mut path = Path::new();
    let outcome = match job.locator.cells(&job.world, &ends)?[..] {
        [start, goal] => Some(RoadmapFinder::new().find(&roadmap, &map, start, goal, &mut path)?),
        _ => None,
    };
    let trips =
        trips(&level.terrain, &map, arguments, roadmap.nodes().len(), job.options().traffic.seed)?;
    let mut document = job.stopwatch.stage("check", |_| figures(&roadmap, &map, &trips))?;
    if let Some(picture) = &arguments.output {
        outputs.write(picture, |out| {
            picture::write_roadmap(out, &level.terrain, &map, &roadmap, &path)
        })?;
    }
    if let Some(outcome) = outcome {
        document["length"] = (outcome == Outcome::Found).then(|| path.length()).into();
        let world = json::World::new(level);
        document["world_points"] =
            path.points().iter().map(|&cell| json!(world.at(cell))).collect();
        document["points"] = json!(json::cells(map.storeys(), path.points()));
    }
    output::print(|out| {
        if !common.json {
            return describe(out, &roadmap, &map, &document);
        }
        let nodes = roadmap.nodes().iter();
        let world = json::World::new(level);
        document["nodes"] =
            nodes.clone().map(|node| json!(json::cell(map.storeys(), node.cell))).collect();
        document["edges"] = roadmap.edges().map(|edge| json!(edge)).collect();
        document["world_nodes"] = nodes.clone().map(|node| json!(world.at(node.cell))).collect();
        document["clearance"] = nodes.clone().map(|node| node.clearance.map(number)).collect();
        document["region"] = nodes.clone().map(|node| node.region.map(RegionId::get)).collect();
        document["exposure"] = nodes.clone().map(|node| node.exposure).collect();
        document["cover"] = nodes.map(|node| node.cover.map(|ring| ring.best().name())).collect();
        document["timings_ms"] = job.stopwatch.timings_ms();
        json::write(out, &document)
    })?;
    Ok(if outcome == Some(Outcome::NoPath) { Answer::No } else { Answer::Yes })
}

fn build(job: &Job, map: &RouteMap, arguments: &Arguments) -> Result<Roadmap> {
    let world = &job.world;
    let inputs = RoadmapInputs::default()
        .with_clearance(Some(world.build_clearance()?))
        .with_sight(Some(world.sight()?))
        .with_partition(Some(world.partition()?))
        .with_exposure(Some(world.exposure()?))
        .with_cover_spots(world.cover_spots()?);
    let seed = job.options().traffic.seed;
    let Some(nodes) = arguments.classic else {
        let mut options = RoadmapOptions::default();
        (options.pins, options.seed) = (job.locator.cells(world, &arguments.pin)?, seed);
        options.spacing = arguments.spacing.unwrap_or(options.spacing);
        options.stretch = arguments.stretch.unwrap_or(options.stretch);
        options.max_nodes = arguments.max_nodes.unwrap_or(options.max_nodes);
        return Ok(job.stopwatch.stage("roadmap", |_| Roadmap::new(map, &inputs, &options))?);
    };
    let mut recipe = ClassicOptions::default();
    (recipe.nodes, recipe.seed) = (nodes, seed);
    recipe.join_range = arguments.join_range.unwrap_or(recipe.join_range);
    recipe.extra_nodes = arguments.extra_nodes.unwrap_or(recipe.extra_nodes);
    recipe.min_spacing = arguments.min_spacing.unwrap_or(recipe.min_spacing);
    recipe.max_edges = arguments.max_edges.unwrap_or(recipe.max_edges);
    if nodes > MANY_NODES && arguments.join_range.is_none() {
        output::warn(format_args!(
            "joining every pair of {nodes} nodes is slow; --join-range M is quicker"
        ));
    }
    let roadmap = job.stopwatch.stage("roadmap", |_| Roadmap::classic(map, &inputs, &recipe))?;
    let placed = roadmap.nodes().len();
    let wanted = nodes + recipe.extra_nodes;
    if placed < wanted {
        output::warn(format_args!(
            "the tries ran out after {placed} of {wanted} nodes; ask for fewer, or a smaller --min-spacing"
        ));
    }
    Ok(roadmap)
}

/// Pairs of different cells that have a route.
fn trips(
    terrain: &Terrain,
    map: &RouteMap,
    arguments: &Arguments,
    nodes: usize,
    seed: u64,
) -> Result<Vec<[Cell; 2]>> {
    let has_route = |&[start, goal]: &[Cell; 2]| start != goal && map.connects(start, goal);
    if let Some(file) = &arguments.scenario {
        return Ok(read_scenario(file, map.storeys().plan())?
            .iter()
            .map(|trip| [trip.start, trip.goal])
            .filter(has_route)
            .collect());
    }
    let free = played(terrain, map);
    let cells = Sampler::new(&free);
    let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(seed);
    let pairs = (0..100 * SAMPLED_TRIPS).map(|_| [(); 2].map(|()| cells.pick(&mut random)));
    let count = (NODES_SEARCHED / nodes.max(1)).clamp(FEWEST_TRIPS, SAMPLED_TRIPS);
    Ok(pairs.filter(has_route).take(count).collect())
}

fn figures(roadmap: &Roadmap, map: &RouteMap, trips: &[[Cell; 2]]) -> defilade::Result<Value> {
    let mut finder = RoadmapFinder::new();
    let mut on_grid = PathFinder::new();
    let mut path = Path::new();
    let mut stretches = Vec::new();
    for &[start, goal] in trips {
        if finder.find(roadmap, map, start, goal, &mut path)? == Outcome::Found {
            stretches.extend(on_grid.distance(map, start, goal)?.map(|best| path.length() / best));
        }
    }
    let degrees = || (0..roadmap.nodes().len()).map(|node| roadmap.neighbours(node).len());
    let parts = BTreeSet::from_iter(map.areas().map(|area| map.component(area.point)));
    let share = |part: f64, whole: usize| (whole > 0).then(|| part / whole as f64);
    Ok(json!({
        "coverage": roadmap.coverage(map)?,
        "components": roadmap.component_count(),
        "grid_components": parts.len(),
        "degree_mean": share(degrees().sum::<usize>() as f64, roadmap.nodes().len()),
        "degree_max": degrees().max(),
        "routes": trips.len(),
        "answered": share(stretches.len() as f64, trips.len()),
        "stretch_mean": share(stretches.iter().sum(), stretches.len()),
        "stretch_max": stretches.into_iter().reduce(f64::max),
    }))
}

fn describe(
    out: &mut dyn Write,
    roadmap: &Roadmap,
    map: &RouteMap,
    figures: &Value,
) -> io::Result<()> {
    let figure = |key: &str| figures[key].as_f64().unwrap_or_default();
    let nodes = roadmap.nodes().len();
    // Rounded down, so that 100% means all.
    let percent = |key: &str| (figure(key) * 1e4).floor() / 100.0;
    writeln!(
        out,
        "nodes:      {nodes} ({:.2}% of the free cells)",
        100.0 * nodes as f64 / map.free_cells().count() as f64
    )?;
    writeln!(
        out,
        "edges:      {} (mean degree {:.1}, most {})",
        roadmap.edges().count(),
        figure("degree_mean"),
        figure("degree_max")
    )?;
    writeln!(out, "coverage:   {}%", percent("coverage"))?;
    writeln!(
        out,
        "components: {} (the grid has {})",
        figure("components"),
        figure("grid_components")
    )?;
    if figure("routes") > 0.0 {
        writeln!(out, "answered:   {}% of {} routes", percent("answered"), figure("routes"))?;
    }
    if figure("answered") > 0.0 {
        writeln!(
            out,
            "stretch:    {:.3} times the grid's optimum, and {:.3} at worst",
            figure("stretch_mean"),
            figure("stretch_max")
        )?;
    }
    match figures.get("length").map(Value::as_f64) {
        Some(Some(length)) => writeln!(out, "path:       {length:.2} m over {}", figures["points"]),
        Some(None) => writeln!(out, "path:       none"),
        None => Ok(()),
    }
}
