//! Times the bake beside Recast's, measures how far the two agree, and bakes one large level.

mod large;
mod recast;

use anyhow::{Context, Result};
use clap::Parser;
use defilade::{
    Agent, BakeOptions, Baked, BitGrid, Cell, Mesh, Object, Place, Role, RouteMap, RouteOptions,
    Scene, Unit,
};
use defilade_formats::{ReadOptions, Source};
use std::{path::PathBuf, time::Instant};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The agent in Recast's demo. It is as tall as ours and climbs the same slope.
const RADIUS: f32 = 0.6;
const DEMO_STEP: f32 = 0.9;

#[derive(Parser)]
struct Arguments {
    /// The folder with Recast's meshes
    #[arg(long, default_value = "../shared/data/levels/obj/recast")]
    data: PathBuf,
    /// The best of so many counts
    #[arg(long, default_value_t = 7)]
    rounds: usize,
    /// Run one part: `large`, or a mesh's name
    #[arg(long)]
    only: Option<String>,
}

fn main() -> Result<()> {
    let Arguments { data, rounds, only } = Arguments::parse();
    let is_wanted = |name: &str| only.as_deref().is_none_or(|only| only == name);
    if is_wanted("large") {
        large::run(rounds.min(5))?;
    }
    println!("\nOverlap (target 95%) is for a point, then for a radius of {RADIUS} m.\n");
    println!(
        "| mesh | cell | ms | Recast | ratio (target 3) | overlap, step {DEMO_STEP} | step 0.4 |"
    );
    println!("|---|---|---|---|---|---|---|");
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    for name in ["dungeon", "nav_test", "undulating"].into_iter().filter(|name| is_wanted(name)) {
        let source = Source::read(data.join(name).with_extension("obj"), &ReadOptions::default())?;
        let mesh = &source.scene().context("it is no mesh")?.objects[0].mesh;
        for cell_size in [0.3, 0.1] {
            println!(
                "| {name} | {cell_size} | {} |",
                pool.install(|| compare(mesh, cell_size, rounds))?
            );
        }
    }
    Ok(())
}

fn compare(mesh: &Mesh, cell_size: f32, rounds: usize) -> Result<String> {
    let (triangles, unit) = (recast::triangles(mesh), Unit::disc(RADIUS)?);
    let (mut own_ms, mut peer_ms, mut overlaps) = (f64::MAX, f64::MAX, String::new());
    for step in [DEMO_STEP, Agent::default().step] {
        let mut options = BakeOptions::default();
        (options.cell_size, options.agent.step) = (cell_size, step);
        let (grid, agent) = (bake(mesh, &options)?, options.agent);
        let peer = |radius| recast::bake(triangles.clone(), &grid, agent, radius);
        let seeder = Place::Point(recast::largest_floor(&peer(RADIUS)?)?.1);
        options.seeders.push(seeder);
        for _ in 0..if step == DEMO_STEP { 0 } else { rounds } {
            let eroded = || Ok(bake(mesh, &options)?.terrain.fitting_cells(unit));
            own_ms = own_ms.min(best_ms(2, eroded)?.0);
            peer_ms = peer_ms.min(best_ms(2, || peer(RADIUS))?.0);
        }
        let baked = bake(mesh, &options)?;
        let overlap = |radius: f32| {
            let (theirs, _) = recast::largest_floor(&peer(radius)?)?;
            let ours = reachable(&baked, baked.frame.cell(seeder), radius)?;
            let shared = ours.cells().filter(|&cell| theirs.get(cell)).count();
            anyhow::Ok(100.0 * shared as f64 / (ours.count() + theirs.count() - shared) as f64)
        };
        overlaps += &format!(" | {:.1}%, {:.1}%", overlap(0.0)?, overlap(RADIUS)?);
    }
    Ok(format!("{own_ms:.2} | {peer_ms:.1} | {:.1}{overlaps}", peer_ms / own_ms))
}

/// From bare vertices and indexes, as the peer starts.
fn bake(mesh: &Mesh, options: &BakeOptions) -> Result<Baked> {
    let mut scene = Scene::default();
    scene.objects.push(Object::new(
        "level",
        Mesh::new(mesh.vertices(), mesh.triangles())?,
        Role::WalkOn,
    ));
    Ok(scene.bake(options)?)
}

/// The cells that a unit gets to on the grid itself.
fn reachable(baked: &Baked, from: Cell, radius: f32) -> Result<BitGrid> {
    let mut options = RouteOptions::default();
    options.unit = Unit::disc(radius)?;
    let map = RouteMap::new(&baked.terrain, &options)?;
    Ok(BitGrid::from_fn(map.size(), |cell| map.connects(from, cell)))
}

/// The time leaves out dropping the result.
fn best_ms<T>(runs: usize, mut work: impl FnMut() -> Result<T>) -> Result<(f64, T)> {
    let start = Instant::now();
    let result = work()?;
    let ms = start.elapsed().as_secs_f64() * 1e3;
    if runs > 1 {
        drop(result);
        return best_ms(runs - 1, work).map(|(later, result)| (later.min(ms), result));
    }
    Ok((ms, result))
}
