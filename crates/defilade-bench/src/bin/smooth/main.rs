//! Times any-angle routes beside Detour on meshes, and beside Polyanya on game maps, on one thread.

mod detour;
mod game_maps;
mod outline;

use anyhow::Result;
use clap::Parser;
use defilade::{Method, Outcome, PathOptions, Position, Unit, World, world::Route};
use std::{path::PathBuf, time::Instant};

#[derive(Parser)]
struct Arguments {
    /// The folder of all outside data
    #[arg(long, default_value = "../shared/data")]
    data: PathBuf,
}

/// One side's answers to some trips.
struct Run {
    /// For one trip, in the best round.
    seconds: f64,
    lengths: Vec<Option<f64>>,
}

impl Run {
    fn time<T>(trips: &[T], rounds: usize, mut length: impl FnMut(&T) -> Option<f64>) -> Self {
        let mut run = Self { seconds: f64::MAX, lengths: Vec::new() };
        for _ in 0..rounds {
            let start = Instant::now();
            run.lengths.clear();
            run.lengths.extend(trips.iter().map(&mut length));
            run.seconds = run.seconds.min(start.elapsed().as_secs_f64() / trips.len() as f64);
        }
        run
    }

    fn ours(world: &World, unit: Unit, trips: &[[Position; 2]], rounds: usize) -> Self {
        let options = PathOptions::default().with_method(Method::AnyAngle);
        let mut route = Route::new();
        Self::time(trips, rounds, |&[start, goal]| {
            let outcome = world.path_with(start, goal, unit, &options, &mut route);
            (outcome == Ok(Outcome::Found)).then(|| route.length())
        })
    }

    /// By how many per cent each route that both found is longer than the other's.
    fn excess_over(&self, other: &Self) -> Vec<f64> {
        let both = self.lengths.iter().zip(&other.lengths);
        both.filter_map(|(&own, &its)| Some(100.0 * (own? / its? - 1.0))).collect()
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn main() -> Result<()> {
    let Arguments { data } = Arguments::parse();
    defilade::set_thread_count(1)?;
    detour::race(&data)?;
    game_maps::race(&data.join("movingai"))
}
