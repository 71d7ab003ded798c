//! Times each method of routes beside its peers, on one thread.
//!
//! Every optimal length is first held to the scenario's.

mod edits;
mod own;
mod peers;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use defilade::{BitGrid, Cell, Layer, Space, Terrain};
use defilade_bench::{Race, map_names, peak_megabytes};
use defilade_formats::{ReadOptions, read_level, read_scenario};
use std::{
    path::{Path, PathBuf},
    time::Instant,
};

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
/// On the more open maps, `fast_paths` takes minutes to prepare.
const CONTRACTED_MAPS: [&str; 3] = ["dao/brc202d", "maze/maze512-8-0", "rooms/16room_000"];
/// Each of our methods that does the job of another peer than A*.
const RIVALS: [(&str, &str); 3] =
    [("jps", "grid_pathfinding"), ("tiles", "hierarchical_pathfinding"), ("index", "fast_paths")];

#[derive(Parser)]
struct Arguments {
    /// The folder of Moving AI maps
    #[arg(long, default_value = "../shared/data/movingai")]
    data: PathBuf,
    /// How many rows of each of the six maps' scenarios, evenly spaced; the others get a tenth
    #[arg(long, default_value_t = 200)]
    rows: usize,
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
    entrant: &'static Entrant,
    solve: Solver<'a>,
    megabytes: f64,
    /// For each round so far, from the least.
    seconds: Vec<f64>,
    answers: Vec<f64>,
}

/// One entrant on one map.
struct Score {
    entrant: &'static Entrant,
    seconds: f64,
    megabytes: f64,
    /// The mean of each length over the optimal one, less 1.
    excess: f64,
}

fn main() -> Result<()> {
    let Arguments { data, rows } = Arguments::parse();
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let run =
        |name: &str, rows| race(&Case::read(&data, name, rows)?, CONTRACTED_MAPS.contains(&name));
    let six = MAPS.iter().map(|name| run(name, rows)).collect::<Result<Vec<_>>>()?;
    let mut others = map_names(&data, ".map.scen")?;
    others.retain(|name| !MAPS.contains(&&**name));
    let others = others.iter().map(|name| run(name, rows / 10)).collect::<Result<Vec<_>>>()?;

    for (maps, has_targets) in [(&six, true), (&others, false)] {
        for entrant in &own::ENTRANTS {
            let target = TARGETS.iter().find(|target| has_targets && target.0 == entrant.name);
            print(
                maps,
                [entrant.name, peers::PACERS[entrant.ground as usize].name],
                target.map(|target| target.1),
            );
        }
    }
    print(&six[5..], ["jps", peers::PACERS[0].name], Some(JPS_ON_RANDOM_TARGET));
    RIVALS.into_iter().for_each(|(ours, peer)| print(&six, [ours, peer], None));
    let all = Vec::from_iter(six.into_iter().chain(others));
    print(&all, ["index", "jps"], Some(1.0));
    own::index_sizes(&data)?;
    own::index_on_forests()?;
    [0.0, 1.5].into_iter().try_for_each(|radius| edits::run(terrain(&data, EDITED_MAP)?, radius))
}

/// The row of two entrants, over the maps that both ran on.
fn print(maps: &[Vec<Score>], names: [&str; 2], target: Option<f64>) {
    let mut race = Race { target, ..Race::default() };
    let mut excess = [0.0; 2];
    for scores in maps {
        if let [Some(ours), Some(peer)] =
            names.map(|name| scores.iter().find(|score| score.entrant.name == name))
        {
            race.add([ours.seconds, peer.seconds], [ours.megabytes, peer.megabytes]);
            excess = [excess[0] + ours.excess, excess[1] + peer.excess];
        }
    }
    let count = race.seconds.len();
    let [ours, peer] = excess.map(|sum| match 100.0 * sum / count as f64 {
        percent if percent.abs() < 0.01 => String::new(),
        percent => format!(" (length {percent:+.2}%)"),
    });
    (race.job, race.peer) = (
        format!("a path by {}{ours}", names[0]),
        format!("{}{peer}", names[1].split(',').next().unwrap_or_default()),
    );
    race.on = if count == 1 { "the random map".to_owned() } else { format!("{count} maps") };
    race.print();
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

/// The first entrant on each ground sets the answers for the rest. All take turns in
/// each round, so that none finds its last round in the cache, and the median round counts.
fn race(case: &Case, is_contracted: bool) -> Result<Vec<Score>> {
    let entrants = peers::PACERS.iter().chain(&own::ENTRANTS).chain(&peers::OTHERS);
    let mut runners = Vec::new();
    for entrant in entrants.filter(|entrant| is_contracted || entrant.name != "fast_paths") {
        // A scenario's last row is its longest.
        let (solve, megabytes) = peak_megabytes(|| {
            let mut solve = (entrant.prepare)(case, entrant.ground)?;
            case.pairs.last().and_then(|&ends| solve(ends));
            anyhow::Ok(solve)
        });
        runners.push(Runner {
            entrant,
            solve: solve?,
            megabytes,
            seconds: Vec::new(),
            answers: Vec::new(),
        });
    }
    for _ in 0..ROUNDS {
        for Runner { entrant, solve, seconds, answers, .. } in &mut runners {
            let start = Instant::now();
            let found = case.pairs.iter().map(|&ends| solve(ends)).collect::<Option<_>>();
            seconds.push(start.elapsed().as_secs_f64() / case.pairs.len() as f64);
            seconds.sort_by(f64::total_cmp);
            *answers = found.with_context(|| format!("{} missed a path", entrant.name))?;
        }
    }
    let score = |runner: &Runner| {
        let Entrant { name, ground, is_optimal, .. } = *runner.entrant;
        let optimal =
            if ground == Ground::Plain { &case.optimal } else { &runners[ground as usize].answers };
        let pairs = || runner.answers.iter().zip(optimal);
        let agrees = pairs().all(|(length, best)| (length - best).abs() <= 0.0051 + 1e-5 * best);
        ensure!(agrees || !is_optimal, "{name} gave a length that is not optimal");
        let excess =
            pairs().map(|(length, best)| length / best - 1.0).sum::<f64>() / optimal.len() as f64;
        let excess = if is_optimal { 0.0 } else { excess };
        Ok(Score {
            entrant: runner.entrant,
            seconds: runner.seconds[ROUNDS / 2],
            megabytes: runner.megabytes,
            excess,
        })
    };
    runners.iter().map(score).collect()
}
