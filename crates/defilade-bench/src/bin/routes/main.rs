//! Times each method of routes beside its peers, on one thread. Exits with 1 if a target is missed.
//!
//! Every optimal length is first held to the scenario's.

mod edits;
mod own;
mod peers;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use defilade::{BitGrid, Cell, Layer, Space, Terrain};
use defilade_formats::{ReadOptions, read_level, read_scenario};
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    time::Instant,
};

/// As in the program. With the system's, page faults would slow the peers and the rebuild.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const MAPS: [&str; 6] = [
    "dao/brc202d",
    "sc1/Aftershock",
    "street/Berlin_0_512",
    "maze/maze512-8-0",
    "rooms/16room_000",
    "random/random512-20-0",
];
const ROUNDS: usize = 3;
const EDITED_MAP: &str = "sc1/TheFrozenSea";

/// The least ratio to the `pathfinding` crate's A*, as a geometric mean.
const TARGETS: [(&str, f64); 5] = [
    ("jps", 80.0),
    ("index", 300.0),
    ("index, distance alone", 1000.0),
    ("astar, costs in patches", 4.0),
    ("astar, costs on slopes", 4.0),
];
const JPS_ON_RANDOM_TARGET: f64 = 6.0;
const TILES_EXCESS_TARGET: f64 = 0.03;

#[derive(Parser)]
struct Arguments {
    /// The folder of Moving AI maps
    #[arg(long, default_value = "../shared/data/movingai")]
    data: PathBuf,
    /// Maps other than the usual six, such as dao/den520d
    #[arg(long)]
    map: Vec<String>,
    /// How many rows of each scenario, evenly spaced
    #[arg(long, default_value_t = 300)]
    rows: usize,
    /// Only the methods whose names contain this, and the A* that they are compared with
    #[arg(long, default_value = "")]
    only: String,
    /// Leave out one method, such as fast_paths, which takes long to prepare
    #[arg(long, default_value = "")]
    without: String,
}

/// A map and some rows of its scenario.
struct Case {
    terrain: Terrain,
    free: BitGrid,
    pairs: Vec<[Cell; 2]>,
    optimal: Vec<f64>,
    /// In the order of [`Ground`]: extra costs, in [`COST_PARTS`].
    costs: [Layer<u8>; 3],
}

const COST_PARTS: u32 = 32;

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Plain,
    /// Squares of 16 cells, each with an extra cost of 0 to 3: kinds of ground, or a view.
    Patches,
    /// Waves from 0 to 2, so that most cells differ from a neighbour: danger, or influence.
    Slopes,
}

/// A method that is ready: it answers a query with the length of its path, or with its cost.
type Solver<'a> = Box<dyn FnMut([Cell; 2]) -> Option<f64> + 'a>;
type Prepare = fn(&Case, Ground) -> Result<Solver<'_>>;

struct Entrant {
    name: &'static str,
    prepare: Prepare,
    ground: Ground,
    is_optimal: bool,
}

impl Entrant {
    const fn optimal(name: &'static str, prepare: Prepare) -> Self {
        Self { name, prepare, ground: Ground::Plain, is_optimal: true }
    }

    const fn inexact(name: &'static str, prepare: Prepare) -> Self {
        Self { is_optimal: false, ..Self::optimal(name, prepare) }
    }

    const fn on(self, ground: Ground) -> Self {
        Self { ground, ..self }
    }
}

struct Runner<'a> {
    entrant: &'a Entrant,
    solve: Solver<'a>,
    build_ms: f64,
    /// For each round so far, from the least.
    micros: Vec<f64>,
    answers: Vec<f64>,
}

struct Score {
    name: &'static str,
    micros: f64,
    ratio: f64,
    build_ms: f64,
    /// The mean of each length over the optimal one, less 1.
    excess: f64,
}

fn main() -> Result<ExitCode> {
    let arguments = Arguments::parse();
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let usual = MAPS.map(String::from);
    let maps = if arguments.map.is_empty() { &usual[..] } else { &arguments.map };
    let (mut all, mut is_met) = (Vec::new(), true);
    for name in maps.iter().filter(|_| arguments.only != "edit") {
        let scores = race(&Case::read(&arguments.data, name, arguments.rows)?, &arguments)?;
        println!(
            "\n| {name} | µs a query | ratio | length over optimal | ms to prepare |\n|---|---|---|---|---|"
        );
        for Score { name, micros, ratio, build_ms, excess } in &scores {
            println!(
                "| {name} | {micros:.1} | {ratio:.1} | {:+.2}% | {build_ms:.1} |",
                100.0 * excess
            );
        }
        if let Some(jps) =
            scores.iter().find(|score| score.name == "jps" && name.starts_with("random"))
        {
            is_met &= verdict("jps on a random map", jps.ratio, jps.ratio >= JPS_ON_RANDOM_TARGET);
        }
        all.push(scores);
    }

    println!(
        "\n| geometric mean | µs a query | ratio | mean length over optimal |\n|---|---|---|---|"
    );
    let mut verdicts = Vec::new();
    for (row, &Score { name, .. }) in all.first().into_iter().flatten().enumerate() {
        let mean = |of: fn(&Score) -> f64| {
            all.iter().map(|scores| of(&scores[row])).sum::<f64>() / all.len() as f64
        };
        let (micros, ratio) =
            (mean(|score| score.micros.ln()).exp(), mean(|score| score.ratio.ln()).exp());
        let excess = mean(|score| score.excess);
        println!("| {name} | {micros:.1} | {ratio:.1} | {:+.2}% |", 100.0 * excess);
        verdicts.extend(
            TARGETS
                .iter()
                .filter(|target| target.0 == name)
                .map(|target| (name, ratio, ratio >= target.1)),
        );
        verdicts.extend((name == "tiles").then_some((
            "tiles, % over optimal",
            100.0 * excess,
            excess <= TILES_EXCESS_TARGET,
        )));
    }
    println!();
    verdicts.into_iter().for_each(|(name, figure, met)| is_met &= verdict(name, figure, met));
    if "index".contains(&arguments.only) {
        is_met &= own::index_sizes(&arguments.data)?;
    }
    if "edit".contains(&arguments.only) {
        for radius in [0.0, 1.5] {
            is_met &= edits::run(terrain(&arguments.data, EDITED_MAP)?, radius)?;
        }
    }
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn verdict(name: &str, figure: f64, is_met: bool) -> bool {
    println!("{name}: {figure:.2}, {}", if is_met { "met" } else { "MISSED" });
    is_met
}

fn terrain(data: &Path, name: &str) -> Result<Terrain> {
    Ok(read_level(data.join(format!("{name}.map")), &ReadOptions::default())?.terrain)
}

impl Case {
    fn read(data: &Path, name: &str, rows: usize) -> Result<Self> {
        let terrain = terrain(data, name)?;
        let mut trips = read_scenario(data.join(format!("{name}.map.scen")), terrain.size())?;
        trips.retain(|trip| trip.length > 0.0);
        let trips = trips.iter().step_by(trips.len().div_ceil(rows.max(1)).max(1));
        let (pairs, optimal) = trips.map(|trip| ([trip.start, trip.goal], trip.length)).unzip();
        let patch =
            |cell: Cell| ((cell.x / 16 * 31 + cell.y / 16 * 977) as u32).wrapping_mul(0x9e37_79b9);
        let wave = |cell: Cell| (f64::from(cell.x) / 23.0).sin() * (f64::from(cell.y) / 31.0).cos();
        let costs = [
            Layer::filled(terrain.size(), 0),
            Layer::from_fn(terrain.size(), |cell| {
                [0, 0, 0, 0, 0, 1, 2, 3][patch(cell) as usize >> 29] * COST_PARTS as u8
            }),
            Layer::from_fn(terrain.size(), |cell| {
                (wave(cell).powi(2) * f64::from(2 * COST_PARTS)) as u8
            }),
        ];
        Ok(Self { free: terrain.free_cells(Space::Move)?, terrain, pairs, optimal, costs })
    }
}

/// The first entrant on each ground sets the pace and the answers for the rest. All take turns in
/// each round, so that none finds its last round in the cache, and the median round counts.
fn race(case: &Case, Arguments { only, without, .. }: &Arguments) -> Result<Vec<Score>> {
    let rivals = own::ENTRANTS
        .iter()
        .chain(&peers::OTHERS)
        .filter(|rival| rival.name.contains(only) && rival.name != without);
    let is_needed = |pacer: &&Entrant| rivals.clone().any(|rival| rival.ground == pacer.ground);
    let mut runners = Vec::new();
    for entrant in peers::PACERS.iter().filter(is_needed).chain(rivals.clone()) {
        let start = Instant::now();
        let solve = (entrant.prepare)(case, entrant.ground)?;
        let build_ms = 1e3 * start.elapsed().as_secs_f64();
        runners.push(Runner { entrant, solve, build_ms, micros: Vec::new(), answers: Vec::new() });
    }
    for _ in 0..ROUNDS {
        for Runner { entrant, solve, micros, answers, .. } in &mut runners {
            let start = Instant::now();
            let found = case.pairs.iter().map(|&ends| solve(ends)).collect::<Option<_>>();
            micros.push(1e6 * start.elapsed().as_secs_f64() / case.pairs.len() as f64);
            micros.sort_by(f64::total_cmp);
            *answers = found.with_context(|| format!("{} missed a path", entrant.name))?;
        }
    }
    let score = |runner: &Runner| {
        let Entrant { name, ground, is_optimal, .. } = *runner.entrant;
        let pacer = runners.iter().find(|other| other.entrant.ground == ground).unwrap_or(runner);
        let optimal = if ground == Ground::Plain { &case.optimal } else { &pacer.answers };
        let pairs = || runner.answers.iter().zip(optimal);
        let agrees = pairs().all(|(own, best)| (own - best).abs() <= 0.0051 + 1e-5 * best);
        ensure!(agrees || !is_optimal, "{name} gave a length that is not optimal");
        let excess =
            pairs().map(|(own, best)| own / best - 1.0).sum::<f64>() / optimal.len() as f64;
        let [micros, pace] = [runner, pacer].map(|runner| runner.micros[ROUNDS / 2]);
        Ok(Score { name, micros, ratio: pace / micros, build_ms: runner.build_ms, excess })
    };
    runners.iter().map(score).collect()
}
