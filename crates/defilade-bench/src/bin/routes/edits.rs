//! An edit of 8 × 8 cells against making the clearance and the route map anew.

use anyhow::{Result, ensure};
use defilade::{Cell, RouteMap, RouteOptions, Space, Terrain, Unit, World};
use defilade_bench::figure;
use std::{hint::black_box, time::Instant};

const TARGET: f64 = 100.0;
const PLACES: usize = 400;
const ROUNDS: usize = 9;

/// Each place is blocked and then freed again. They are spread evenly over the walkable ground.
pub fn run(terrain: Terrain, radius: f32) -> Result<()> {
    let free = terrain.free_cells(Space::Move)?;
    let last = terrain.size().width().min(terrain.size().height()) as i32 - 8;
    let places =
        free.cells().filter(|cell| cell.x.max(cell.y) <= last).step_by(free.count() / PLACES);
    let blocks = Vec::from_iter(places.map(|cell| [cell, Cell::new(cell.x + 7, cell.y + 7)]));
    let mut best = [f64::MAX; 3];
    let mut options = RouteOptions::default();
    options.unit = Unit::disc(radius)?;
    for _ in 0..ROUNDS {
        let start = Instant::now();
        black_box((terrain.clearance(Space::Move)?, RouteMap::new(&terrain, &options)?));
        let mut times = [start.elapsed().as_secs_f64(), 0.0, 0.0];

        let mut world = World::new(terrain.clone());
        world.add_routes(&options)?;
        for &corners in &blocks {
            for (edit, time) in [World::block, World::free].iter().zip(&mut times[1..]) {
                let start = Instant::now();
                edit(&mut world, corners)?;
                *time += start.elapsed().as_secs_f64() / blocks.len() as f64;
            }
        }
        ensure!(
            *world.clearance() == world.terrain().clearance(Space::Move)?,
            "the repair went wrong"
        );
        best = [0, 1, 2].map(|which| best[which].min(times[which]));
    }
    let [rebuild, block, free] = best.map(|seconds| 1e6 * seconds);
    let ratio = rebuild / ((block + free) / 2.0);
    let name = format!(
        "blocking and freeing 8 × 8 cells of 1,024², radius {radius}; a rebuild over their mean"
    );
    figure(name, format!("{block:.0} and {free:.0} µs; {ratio:.0}"), "100", ratio >= TARGET);
    Ok(())
}
