//! Any-angle routes of a point beside the `polyanya` crate, whose own are the shortest that there are.

use crate::{Run, mean, outline};
use anyhow::{Result, ensure};
use defilade::{
    BitGrid, Cell, CornerIndex, Unit, World,
    formats::{ReadOptions, read_level, read_scenario},
};
use defilade_bench::{Race, figure, is_game_map, map_names};
use polyanya::{Coords, Mesh, Triangulation};
use std::{path::Path, time::Instant};

const TRIPS: usize = 200;
const ROUNDS: usize = 5;
const SPEED_TARGET: f64 = 10.0;
/// Per cent over the shortest route: in the mean, and at worst.
const LENGTH_TARGETS: [f64; 2] = [0.2, 1.0];

pub fn race(data: &Path) -> Result<()> {
    let mut names = map_names(data, ".map.scen")?;
    names.retain(|name| is_game_map(name));
    let mut sides = ["", ", with a corner index"].map(|with| {
        let race = Race {
            job: format!("an any-angle route{with}"),
            on: format!("{} game maps", names.len()),
            peer: "polyanya".into(),
            target: Some(SPEED_TARGET),
            ..Race::default()
        };
        (with, race, Vec::new())
    });
    let mut builds = Vec::new();
    for name in &names {
        let mut world =
            World::from(read_level(data.join(format!("{name}.map")), &ReadOptions::default())?);
        let (ground, trips) = main_ground(&world, &data.join(format!("{name}.map.scen")))?;
        let mesh = navigation_mesh(&ground);
        let its = Run::time(&trips, ROUNDS, |ends| {
            let centre =
                |cell: Cell| Coords::on_mesh([cell.x as f32 + 0.5, cell.y as f32 + 0.5].into());
            mesh.path(centre(ends[0]), centre(ends[1])).map(|path| path.length.into())
        });
        let trips = Vec::from_iter(trips.iter().map(|ends| ends.map(|end| world.position(end))));
        for (with, race, all_excess) in &mut sides {
            if !with.is_empty() {
                let start = Instant::now();
                world.build_corner_index_for(Unit::default())?;
                let bytes =
                    world.route_map(Unit::default())?.corner_index().map_or(0, CornerIndex::bytes);
                builds.push([start.elapsed().as_secs_f64(), bytes as f64 / 1e6]);
            }
            let ours = Run::ours(&world, Unit::default(), &trips, ROUNDS);
            let excess = ours.excess_over(&its);
            ensure!(excess.len() == trips.len(), "{name}: one side lost its way");
            ensure!(excess.iter().all(|&percent| percent > -0.01), "{name}: one side is wrong");
            race.add([ours.seconds, its.seconds], [0.0; 2]);
            all_excess.extend(excess);
        }
    }
    for (with, race, excess) in &sides {
        race.print();
        let is_met = mean(excess) <= LENGTH_TARGETS[0] && most(excess) <= LENGTH_TARGETS[1];
        let name = format!("any-angle routes over the shortest{with}: mean; worst");
        figure(name, format!("{:+.2}%; {:+.2}%", mean(excess), most(excess)), "0.2%; 1%", is_met);
    }
    let [seconds, megabytes] = [0, 1].map(|which| {
        let mut values = Vec::from_iter(builds.iter().map(|build| build[which]));
        values.sort_by(f64::total_cmp);
        [values[values.len() / 2], most(&values)]
    });
    let value = format!(
        "{:.2} s, {:.0} MB; {:.1} s, {:.0} MB",
        seconds[0], megabytes[0], seconds[1], megabytes[1]
    );
    figure("building the corner index of a game map: median; worst", value, "", true);
    Ok(())
}

fn most(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::MIN, f64::max)
}

/// The cells that are connected with a scenario's longest trip, and some of its trips on them, evenly spaced.
fn main_ground(world: &World, scenario: &Path) -> Result<(BitGrid, Vec<[Cell; 2]>)> {
    let map = world.route_map(Unit::default())?;
    let mut trips = read_scenario(scenario, map.size())?;
    let main = trips.last().and_then(|longest| map.component(longest.start));
    trips.retain(|trip| trip.length > 0.0 && map.component(trip.start) == main);
    let chosen = trips.iter().step_by(trips.len().div_ceil(TRIPS).max(1));
    let ground = BitGrid::from_fn(map.size(), |cell| map.component(cell) == main);
    Ok((ground, chosen.map(|trip| [trip.start, trip.goal]).collect()))
}

/// Prepared as its documentation advises for speed.
fn navigation_mesh(ground: &BitGrid) -> Mesh {
    let mut mesh = Triangulation::from_geo_polygon(outline::polygon(ground)).as_navmesh();
    while mesh.merge_polygons() {}
    mesh.bake();
    mesh
}
