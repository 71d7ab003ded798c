//! Defilade's methods.

use crate::{COST_PARTS, Case, Entrant, Ground, Solver, terrain};
use anyhow::Result;
use defilade::{
    BitGrid, CostLayer, Method, Outcome, Path, PathFinder, PathOptions, RouteIndex, RouteMap,
    RouteOptions, Size, Terrain,
};
use defilade_bench::{figure, map_names};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;
use std::time::Instant;

/// The most seconds and megabytes that the index of a game map of 512 × 512 cells may take.
const INDEX_TARGETS: [f64; 2] = [2.0, 10.0];
const GAME_MAPS: [&str; 3] = ["bg512", "sc1", "wc3"];

pub static ENTRANTS: [Entrant; 8] = [
    Entrant::optimal("astar", |case, ground| paths(case, Method::AStar, ground)),
    Entrant::optimal("astar, costs in patches", |case, ground| paths(case, Method::AStar, ground))
        .on(Ground::Patches),
    Entrant::optimal("astar, costs on slopes", |case, ground| paths(case, Method::AStar, ground))
        .on(Ground::Slopes),
    Entrant::optimal("jps", |case, ground| paths(case, Method::Jps, ground)),
    Entrant::optimal("index", |case, ground| paths(case, Method::Index, ground)),
    Entrant::optimal("index, distance alone", distances),
    Entrant::inexact("tiles", |case, ground| paths(case, Method::Tiles, ground)),
    Entrant::inexact("any-angle", |case, ground| paths(case, Method::AnyAngle, ground)),
];

fn paths(case: &Case, method: Method, ground: Ground) -> Result<Solver<'_>> {
    let mut map = RouteMap::new(&case.terrain, &RouteOptions::default())?;
    let mut options = PathOptions::default();
    options.method = method;
    if ground != Ground::Plain {
        options.costs =
            Some(CostLayer::new(&case.costs[ground as usize], 1.0 / COST_PARTS as f32)?);
    }
    if method == Method::Index {
        map.build_index()?;
    }
    let mut finder = PathFinder::new();
    let mut path = Path::new();
    Ok(Box::new(move |[start, goal]| {
        (finder.find_with(&map, start, &[goal], &options, &mut path) == Ok(Outcome::Found))
            .then(|| path.cost())
    }))
}

fn distances(case: &Case, _: Ground) -> Result<Solver<'_>> {
    let mut map = RouteMap::new(&case.terrain, &RouteOptions::default())?;
    let mut finder = PathFinder::new();
    map.build_index()?;
    Ok(Box::new(move |[start, goal]| finder.distance(&map, start, goal).ok().flatten()))
}

/// Builds the index of every game map of 512 × 512 cells, and holds the worst to the targets.
pub fn index_sizes(data: &std::path::Path) -> Result<()> {
    let [mut seconds, mut megabytes] = [0.0_f64; 2];
    for name in map_names(data, ".map")?
        .iter()
        .filter(|name| GAME_MAPS.iter().any(|kind| name.starts_with(kind)))
    {
        let map = RouteMap::new(&terrain(data, name)?, &RouteOptions::default())?;
        if map.size().cell_count() == 512 * 512 {
            let start = Instant::now();
            megabytes = megabytes.max(RouteIndex::new(&map)?.bytes() as f64 / 1e6);
            seconds = seconds.max(start.elapsed().as_secs_f64());
        }
    }
    let value = format!("{seconds:.2} s, {megabytes:.1} MB");
    let is_met = seconds <= INDEX_TARGETS[0] && megabytes <= INDEX_TARGETS[1];
    figure("building the index, on the worst game map of 512²", value, "2 s, 10 MB", is_met);
    Ok(())
}

/// Single trees on these shares of the cells, at 512² and 1,024².
pub fn index_on_forests() -> Result<()> {
    for share in [0.005, 0.02, 0.05] {
        let mut random = Pcg64Mcg::seed_from_u64(1);
        let mut seconds = |side: usize| {
            let is_free = |_| f64::from(random.next_u32()) >= share * f64::from(u32::MAX);
            let terrain = Terrain::from_walkable(BitGrid::from_fn(Size::new(side, side)?, is_free));
            let map = RouteMap::new(&terrain, &RouteOptions::default())?;
            let start = Instant::now();
            RouteIndex::new(&map)?;
            anyhow::Ok(start.elapsed().as_secs_f64())
        };
        let [small, large] = [seconds(512)?, seconds(1024)?];
        let name =
            format!("building the index with trees on {}% of 512²; of 1,024²", 100.0 * share);
        figure(name, format!("{small:.1} s; {large:.1} s"), "6 times", large <= 6.0 * small);
    }
    Ok(())
}
