//! Times views and line tests on one level, on one thread, and prints nanoseconds as JSON.
//! `bench/grids.py` runs it. Answers are compared before they are timed.

use anyhow::{Result, ensure};
use clap::Parser;
use defilade::{BitGrid, Cell, Sight, SightOptions, Space, Terrain, View, ViewOptions};
use defilade_formats::{ReadOptions, read_level};
use serde_json::{Value, json};
use std::{hint::black_box, path::PathBuf, time::Instant};

const REPEAT: usize = 9;
const HEIGHT_RANGE: i32 = 128;
/// So many that a branch predictor cannot learn them.
const PAIRS_FOR_OBSERVER: usize = 500;

#[derive(Parser)]
struct Arguments {
    level: PathBuf,
    /// The observers, as a JSON list of [x, y]
    observers: String,
    /// Read the level as a heightmap of this scale, and time views over heights
    #[arg(long)]
    height_scale: Option<f32>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut options = ReadOptions::default();
    options.height_scale = arguments.height_scale;
    let terrain = read_level(&arguments.level, &options)?.terrain;
    let observers: Vec<[i32; 2]> = serde_json::from_str(&arguments.observers)?;
    let observers = Vec::from_iter(observers.into_iter().map(Cell::from));
    let sight = Sight::new(&terrain, &SightOptions::default())?;
    let times = match arguments.height_scale {
        Some(_) => over_heights(&sight, &observers)?,
        None => on_level_ground(&terrain, &sight, &observers)?,
    };
    println!("{times}");
    Ok(())
}

/// The time for one item in a pass over all.
fn pass_ns<T: Copy, U>(items: &[T], mut work: impl FnMut(T) -> U) -> f64 {
    let start = Instant::now();
    items.iter().for_each(|&item| drop(black_box(work(black_box(item)))));
    start.elapsed().as_nanos() as f64 / items.len() as f64
}

/// The best of each time over several rounds. Rivals take turns, so a slow spell hits them all.
fn best_of<const N: usize>(mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    (0..REPEAT).fold([f64::INFINITY; N], |best, _| {
        let times = round();
        std::array::from_fn(|job| best[job].min(times[job]))
    })
}

fn within(range: f32) -> ViewOptions {
    let mut options = ViewOptions::default();
    options.range = range;
    options
}

fn on_level_ground(terrain: &Terrain, sight: &Sight, observers: &[Cell]) -> Result<Value> {
    let whole = within(f32::INFINITY);
    let mut view = View::new();
    let mut pairs = Vec::new();
    for &observer in observers {
        sight.view(observer, &whole, &mut view)?;
        let seen = Vec::from_iter(view.as_grid().cells());
        let spread = (0..PAIRS_FOR_OBSERVER)
            .map(|share| (2 * share + 1) * seen.len() / (2 * PAIRS_FOR_OBSERVER));
        pairs.extend(spread.map(|place| (observer, seen[place])));
    }
    pairs.sort_by_key(|&(a, b)| {
        ((a.x + 31 * a.y + 977 * b.x + 7919 * b.y) as u32).wrapping_mul(0x9e37_79b9)
    });

    let clear = terrain.free_cells(Space::SIGHT)?;
    let cells = bytes(&clear);
    let width = terrain.size().width();
    let step = |(from, to)| step_cell_by_cell(&cells, width, from, to);
    for (&(from, to), &(_, other)) in pairs.iter().zip(pairs.iter().rev()) {
        ensure!(sight.sees(from, to)? && step((from, to)), "{from} does not see {to} in its view");
        ensure!(sight.sees(from, other)? == step((from, other)), "{from} to {other} differs");
    }
    // A blocked line ends early, for both sides, so it is another race.
    let mixed = Vec::from_iter(
        pairs.iter().zip(pairs.iter().rev()).map(|(&(from, _), &(_, to))| (from, to)),
    );
    let time = |pairs: &[(Cell, Cell)]| {
        best_of(|| {
            [pass_ns(pairs, |(from, to)| sight.sees(from, to) == Ok(true)), pass_ns(pairs, step)]
        })
    };
    Ok(json!({ "visible": time(&pairs), "mixed": time(&mixed) }))
}

fn bytes(cells: &BitGrid) -> Vec<bool> {
    cells.size().cells().map(|cell| cells.get(cell)).collect()
}

/// The usual line test, as fast as it goes: integers, a byte a cell, and no check of its input.
fn step_cell_by_cell(clear: &[bool], width: usize, from: Cell, to: Cell) -> bool {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let across = dx.signum() as isize;
    let down = dy.signum() as isize * width as isize;
    let [mut at, goal] = [from, to].map(|cell| cell.y as isize * width as isize + cell.x as isize);
    let mut error = dx.abs() - dy.abs();
    while at != goal {
        if error == 0 && !(clear[(at + across) as usize] && clear[(at + down) as usize]) {
            return false;
        }
        (at, error) = match error {
            1.. => (at + across, error - 2 * dy.abs()),
            0 => (at + across + down, 2 * (dx.abs() - dy.abs())),
            _ => (at + down, error + 2 * dx.abs()),
        };
        if at != goal && !clear[at as usize] {
            return false;
        }
    }
    true
}

fn over_heights(sight: &Sight, observers: &[Cell]) -> Result<Value> {
    let options = within(HEIGHT_RANGE as f32);
    let mut view = View::new();
    let mut seen = 0;
    let by_rays = |from: Cell| {
        let offsets = (-HEIGHT_RANGE..=HEIGHT_RANGE)
            .flat_map(|dy| (-HEIGHT_RANGE..=HEIGHT_RANGE).map(move |dx| (dx, dy)));
        offsets
            .filter(|(dx, dy)| dx * dx + dy * dy <= HEIGHT_RANGE.pow(2))
            .map(move |(dx, dy)| Cell::new(from.x + dx, from.y + dy))
            .filter(move |&to| sight.size().contains(to) && sight.sees(from, to) == Ok(true))
    };
    for &from in observers {
        sight.view(from, &options, &mut view)?;
        ensure!(
            by_rays(from).eq(view.as_grid().cells()),
            "the view from {from} differs from its rays"
        );
        seen += view.count();
    }
    let [view, rays] = best_of(|| {
        [
            pass_ns(observers, |from| sight.view(from, &options, &mut view)),
            pass_ns(observers, |from| by_rays(from).count()),
        ]
    });
    Ok(json!({ "view": view, "rays": rays, "seen": seen / observers.len() }))
}
