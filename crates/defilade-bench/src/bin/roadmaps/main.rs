//! Checks the default roadmap of every Moving AI map, and times it beside OMPL's.

mod check;
mod ompl;

use anyhow::{Result, ensure};
use clap::Parser;
use defilade::{
    Outcome, Partition, Path, Roadmap, RoadmapFinder, RoadmapInputs, RoadmapOptions, RouteMap,
    RouteOptions, Sight, Space,
};
use defilade_bench::{Race, figure, is_game_map, map_names};
use defilade_formats::{ReadOptions, Trip, read_level, read_scenario};
use std::{path::PathBuf, time::Instant};

#[derive(Parser)]
struct Arguments {
    #[arg(long, default_value = "../shared/data/movingai")]
    data: PathBuf,
    #[arg(long, default_value_t = 2)]
    seeds: u64,
    /// Ask about so many evenly spaced rows of each scenario
    #[arg(long, default_value_t = 200)]
    rows: usize,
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
    let Arguments { data, seeds, rows } = Arguments::parse();
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let mut worst = Figures::default();
    let ompl = ompl::Ompl::compile()?;
    let mut race = Race {
        job: "a roadmap of equal coverage and stretch".into(),
        peer: "OMPL's PRM*".into(),
        target: Some(10.0),
        ..Race::default()
    };
    for name in map_names(&data, ".map")? {
        let terrain =
            read_level(data.join(format!("{name}.map")), &ReadOptions::default())?.terrain;
        let map = RouteMap::new(&terrain, &RouteOptions::default())?;
        // As the command has them.
        let partition = Partition::new(&terrain.clearance(Space::Move)?, &Default::default())?;
        let spots = Sight::new(&terrain, &Default::default())?.cover_spots(&Default::default())?;
        let mut inputs = RoadmapInputs::default();
        (inputs.partition, inputs.cover_spots) = (Some(&partition), &spots[..]);
        let scenario = data.join(format!("{name}.map.scen"));
        let mut trips =
            if scenario.exists() { read_scenario(scenario, map.size())? } else { Vec::new() };
        trips.retain(|trip| trip.length > 0.0);
        let trips = spaced(&trips, rows);
        let measured = measure(&map, &inputs, &trips, seeds)?;
        worst.excess = worst.excess.into_iter().chain(measured.excess).reduce(f64::max);
        worst.allowance = worst.allowance.max(measured.allowance);
        if is_game_map(&name) {
            if let Some((excess, ms)) = measured.excess.zip(measured.ms) {
                race.add([ms / 1e3, ompl.seconds(map.free_cells(), &trips, excess)?], [0.0; 2]);
            }
            (worst.node_share, worst.degree) =
                (worst.node_share.max(measured.node_share), worst.degree.max(measured.degree));
            worst.ms = worst
                .ms
                .into_iter()
                .chain(measured.ms.filter(|_| map.size().cell_count() == 512 * 512))
                .reduce(f64::max);
        }
    }
    race.on = format!("{} game maps", race.seconds.len());
    race.print();
    let Figures { node_share, degree, allowance, .. } = worst;
    let excess = worst.excess.unwrap_or_default();
    let ms = worst.ms.unwrap_or_default();
    let name = "roadmaps of game maps, at worst: nodes of the free cells; degree; build at 512²";
    let is_met = node_share <= 0.015 && degree <= 6.0 && ms <= 16.0;
    figure(
        name,
        format!("{:.2}%; {degree:.1}; {ms:.1} ms", 100.0 * node_share),
        "1.5%; 6; 16 ms",
        is_met,
    );
    let name = "roadmap paths on the worst map: mean over the optimum; longest, of its allowance";
    figure(
        name,
        format!("{:+.1}%; {allowance:.2}", 100.0 * excess),
        "3%; 1",
        excess <= 0.03 && allowance <= 1.0,
    );
    Ok(())
}

fn spaced(trips: &[Trip], count: usize) -> Vec<&Trip> {
    trips.iter().step_by((trips.len() / count.max(1)).max(1)).collect()
}

fn timed(build: impl FnOnce() -> defilade::Result<Roadmap>) -> Result<(Roadmap, f64)> {
    let start = Instant::now();
    Ok((build()?, start.elapsed().as_secs_f64() * 1e3))
}

fn measure(map: &RouteMap, inputs: &RoadmapInputs, trips: &[&Trip], seeds: u64) -> Result<Figures> {
    let free = map.free_cells();
    let mut figures = Figures::default();
    let mut options = RoadmapOptions::default();
    let mut finder = RoadmapFinder::new();
    let mut path = Path::new();
    for seed in 0..seeds {
        options.seed = seed;
        let (roadmap, ms) = timed(|| Roadmap::new(map, inputs, &options))?;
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
