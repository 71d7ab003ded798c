//! Checks the default roadmap of every Moving AI map, and times it beside the classic recipe.

mod check;

use anyhow::{Result, ensure};
use clap::Parser;
use defilade::{
    Outcome, Partition, Path, Recipe, Roadmap, RoadmapFinder, RoadmapOptions, RouteMap,
    RouteOptions, Sight, Space, Survey,
};
use defilade_formats::{ReadOptions, Trip, read_level, read_scenario};
use std::{fs, path::PathBuf, time::Instant};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const GAME_AND_STREET: [&str; 5] = ["dao", "bg512", "sc1", "wc3", "street"];
const MADE_UP: [&str; 3] = ["rooms", "maze", "random"];

#[derive(Parser)]
struct Arguments {
    #[arg(long, default_value = "../shared/data/movingai")]
    data: PathBuf,
    #[arg(long, default_value_t = 5)]
    seeds: u64,
    /// Ask about so many evenly spaced rows of each scenario [default: all]
    #[arg(long)]
    rows: Option<usize>,
    /// Stop the classic recipe once a build takes so many times as long as the default's; 0 leaves it out
    #[arg(long, default_value_t = 30.0)]
    patience: f64,
}

/// The worst over the seeds, but the best time.
#[derive(Default)]
struct Figures {
    node_share: f64,
    degree: f64,
    excess: Option<f64>,
    /// The most that a path has of its allowance: 1.5 times the optimum, plus 4.
    allowance: f64,
    ms: Option<f64>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    println!(
        "| map | nodes | degree | over optimal | worst of its allowance | ms | the classic recipe |\n|---|---|---|---|---|---|---|"
    );
    for kind in GAME_AND_STREET.into_iter().chain(MADE_UP) {
        let mut files = fs::read_dir(arguments.data.join(kind))?
            .map(|entry| Ok(entry?.path()))
            .collect::<Result<Vec<_>>>()?;
        files.sort();
        for file in files.iter().filter(|file| file.extension().is_some_and(|own| own == "map")) {
            let terrain = read_level(file, &ReadOptions::default())?.terrain;
            let map = RouteMap::new(&terrain, &RouteOptions::default())?;
            // As the command has them.
            let regions = Partition::new(&terrain.clearance(Space::Move)?, &Default::default())?;
            let spots =
                Sight::new(&terrain, &Default::default())?.cover_spots(&Default::default())?;
            let mut survey = Survey::default();
            (survey.regions, survey.cover_spots) = (Some(&regions), &spots[..]);
            let scenario = file.with_extension("map.scen");
            let mut trips =
                if scenario.exists() { read_scenario(scenario, map.size())? } else { Vec::new() };
            trips.retain(|trip| trip.length > 0.0);
            let Figures { node_share, degree, excess, allowance, ms } =
                measure(&map, &survey, &spaced(&trips, arguments.rows), arguments.seeds)?;
            let ms = ms.unwrap_or_default();
            let is_raced = GAME_AND_STREET.contains(&kind) && arguments.patience > 0.0;
            let classic = if is_raced {
                race(&map, &spaced(&trips, Some(200)), ms, arguments.patience)?
            } else {
                String::new()
            };
            let (name, excess) = (
                file.file_stem().unwrap_or_default().display(),
                excess.map(|excess| format!("{:+.1}%", 100.0 * excess)),
            );
            println!(
                "| {name} | {:.2}% | {degree:.1} | {} | {allowance:.2} | {ms:.1} | {classic} |",
                100.0 * node_share,
                excess.unwrap_or_default()
            );
        }
    }
    Ok(())
}

fn spaced(trips: &[Trip], count: Option<usize>) -> Vec<&Trip> {
    trips.iter().step_by(count.map_or(1, |count| (trips.len() / count.max(1)).max(1))).collect()
}

fn timed(build: impl FnOnce() -> defilade::Result<Roadmap>) -> Result<(Roadmap, f64)> {
    let start = Instant::now();
    Ok((build()?, start.elapsed().as_secs_f64() * 1e3))
}

fn measure(map: &RouteMap, survey: &Survey, trips: &[&Trip], seeds: u64) -> Result<Figures> {
    let (free, mut figures, mut options) =
        (map.free_cells(), Figures::default(), RoadmapOptions::default());
    let (mut finder, mut path) = (RoadmapFinder::new(), Path::new());
    for seed in 0..seeds {
        options.seed = seed;
        let (roadmap, ms) = timed(|| Roadmap::new(map, survey, &options))?;
        ensure!(check::uncovered(free, &roadmap) == 0, "seed {seed} leaves a cell uncovered");
        ensure!(
            check::connects_as_the_grid(free, &roadmap),
            "seed {seed} is not connected as the grid is"
        );
        let mut sum = 0.0;
        for trip in trips {
            ensure!(
                finder.find(&roadmap, map, trip.start, trip.goal, &mut path)? == Outcome::Found,
                "row {}: no path",
                trip.line
            );
            let points = path.points();
            let is_sound = [points[0], points[points.len() - 1]] == [trip.start, trip.goal]
                && points.windows(2).all(|ends| check::is_walkable(free, ends[0], ends[1]));
            ensure!(is_sound, "row {}: the path is not walkable", trip.line);
            let length: f64 = points
                .windows(2)
                .map(|ends| f64::from(ends[0].x - ends[1].x).hypot((ends[0].y - ends[1].y).into()))
                .sum();
            sum += length / trip.length - 1.0;
            figures.allowance = figures.allowance.max(length / (1.5 * trip.length + 4.0));
        }
        let nodes = roadmap.nodes().len() as f64;
        figures.node_share = figures.node_share.max(nodes / free.count() as f64);
        figures.degree = figures.degree.max(2.0 * roadmap.edges().count() as f64 / nodes);
        figures.excess = figures
            .excess
            .into_iter()
            .chain((!trips.is_empty()).then_some(sum / trips.len() as f64))
            .reduce(f64::max);
        figures.ms = figures.ms.into_iter().chain([ms]).reduce(f64::min);
    }
    Ok(figures)
}

/// Times only the build that first covers 99% and answers 99%, and none of the checks or smaller builds.
fn race(map: &RouteMap, trips: &[&Trip], own_ms: f64, patience: f64) -> Result<String> {
    let (mut recipe, mut finder, mut path) = (Recipe::default(), RoadmapFinder::new(), Path::new());
    recipe.nodes = 50;
    loop {
        let (roadmap, ms) = timed(|| Roadmap::classic(map, &Survey::default(), &recipe))?;
        let mut is_answered = |trip: &&&Trip| {
            finder.find(&roadmap, map, trip.start, trip.goal, &mut path) == Ok(Outcome::Found)
        };
        if roadmap.coverage(map)? >= 0.99
            && 100 * trips.iter().filter(|trip| is_answered(trip)).count() >= 99 * trips.len()
        {
            return Ok(format!("{:.1} times, with {} nodes", ms / own_ms, recipe.nodes));
        } else if ms > patience * own_ms || recipe.nodes > 16_000 {
            return Ok(format!("over {:.0} times", ms / own_ms));
        }
        recipe.nodes += recipe.nodes / 5;
    }
}
