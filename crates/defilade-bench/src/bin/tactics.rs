//! Times a step of propagation and a take-cover query on one thread. `bench/tactics.py` runs it.

use anyhow::Result;
use clap::Parser;
use defilade::{
    Answer, Cell, Influence, Layer, Querier, Query, RouteMap, RouteOptions, Sight, SightOptions,
    Situation, SpreadOptions, Terrain,
};
use defilade_formats::{ReadOptions, read_level, write_npy};
use serde_json::{Value, json};
use std::{fs::File, hint::black_box, io::BufWriter, path::PathBuf, time::Instant};

const STEPS: u32 = 20;
const QUERIES: usize = 500;

#[derive(Parser)]
struct Arguments {
    level: PathBuf,
    /// Write the layer after three steps, to check a peer against
    #[arg(long)]
    layer: Option<PathBuf>,
}

fn main() -> Result<()> {
    let Arguments { level, layer } = Arguments::parse();
    let terrain = read_level(level, &ReadOptions::default())?.terrain;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let report = pool.install(|| {
        anyhow::Ok(json!({ "step": steps(&terrain, layer)?, "query": queries(&terrain)? }))
    })?;
    println!("{report}");
    Ok(())
}

/// The mean of some runs, in microseconds.
fn mean_us(runs: u32, mut work: impl FnMut() -> defilade::Result<()>) -> Result<f64> {
    let start = Instant::now();
    (0..runs).try_for_each(|_| work())?;
    Ok(start.elapsed().as_secs_f64() * 1e6 / f64::from(runs))
}

fn steps(terrain: &Terrain, output: Option<PathBuf>) -> Result<Value> {
    let start = Layer::from_fn(terrain.size(), |cell| ((cell.x * 7 + cell.y * 13) % 31 + 1) as f32);
    let mut influence = Influence::new(terrain);
    let options = SpreadOptions::default();
    let mut copies = [start.clone(), start.clone()];
    let tiny = start.map(|value| value * 1e-18);
    let mut best = [f64::MAX; 4];
    for _ in 0..50 {
        for (best, layer) in best.iter_mut().zip([&start, &tiny]) {
            influence.copy_from(layer)?;
            *best = best.min(mean_us(STEPS, || influence.step(&options))?);
        }
        influence.copy_from(&start.map(|_| 0.0))?;
        let source = terrain
            .size()
            .cells()
            .skip(terrain.size().cell_count() / 2)
            .find(|&cell| influence.set(cell, 1.0).is_ok());
        best[2] =
            best[2].min(mean_us(STEPS, || source.map_or(Ok(()), |_| influence.step(&options)))?);
        // To and fro, as the two buffers are used.
        best[3] = best[3].min(mean_us(STEPS, || {
            let [from, to] = black_box(&mut copies);
            to.values_mut().copy_from_slice(from.values());
            copies.swap(0, 1);
            Ok(())
        })?);
    }
    if let Some(output) = output {
        influence.copy_from(&start)?;
        (0..3).try_for_each(|_| influence.step(&options))?;
        influence.copy_to(&mut copies[0])?;
        write_npy(BufWriter::new(File::create(output)?), &copies[0])?;
    }
    Ok(json!({ "us": best[0], "tiny_us": best[1], "one_source_us": best[2], "copy_us": best[3] }))
}

/// Units all over the level, each seen by three threats that are 10 to 40 m away.
fn queries(terrain: &Terrain) -> Result<Value> {
    let map = RouteMap::new(terrain, &RouteOptions::default())?;
    let sight = Sight::new(terrain, &SightOptions::default())?;
    let cells = Vec::from_iter(map.free_cells().cells());
    let mut cases = Vec::new();
    for &unit in cells.iter().step_by(cells.len().div_ceil(QUERIES)) {
        let metres = |cell: Cell| {
            ((cell.x - unit.x) as f32).hypot((cell.y - unit.y) as f32) * terrain.cell_size()
        };
        let near = cells
            .iter()
            .copied()
            .filter(|&cell| (cell.y - unit.y).abs() < 200 && (10.0..40.0).contains(&metres(cell)));
        let seen = Vec::from_iter(near.filter(|&cell| sight.sees(cell, unit) == Ok(true)));
        cases.extend(
            (!seen.is_empty())
                .then(|| ([unit], [1, 3, 5].map(|sixth| seen[seen.len() * sixth / 6]))),
        );
    }
    let query = Query::take_cover(20.0);
    let mut querier = Querier::new();
    let mut answer = Answer::new();
    let mut best = f64::MAX;
    let mut candidates = 0;
    let mut found = 0;
    for _ in 0..15 {
        (candidates, found) = (0, 0);
        best = best.min(mean_us(1, || {
            for (unit, threats) in &cases {
                let points = [("self", &unit[..]), ("threats", threats)];
                querier.run(
                    &query,
                    &Situation::new(terrain, &map, &sight, &points),
                    &mut answer,
                )?;
                (candidates, found) =
                    (candidates + answer.candidate_count(), found + answer.best().iter().len());
            }
            Ok(())
        })?);
    }
    let count = cases.len() as f64;
    Ok(
        json!({ "us": best / count, "candidates": candidates as f64 / count, "found": found as f64 / count }),
    )
}
