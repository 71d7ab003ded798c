//! Times the fast methods on real levels with their drops and jumps, beside the same without, and a door's change.

use anyhow::{Context, Result, ensure};
use clap::Parser;
use defilade::{
    BitGrid, Cell, DoorState, Field, FieldOptions, Method, Path, PathFinder, PathOptions, Position,
    ReviewOptions, RouteIndex, RouteMap, RouteOptions, Unit, World,
    formats::{AgentOptions, ReadOptions, Source},
};
use defilade_bench::figure;
use std::{hint::black_box, path::PathBuf, time::Instant};

const LEVELS: [(&str, f32); 5] = [
    ("obj/recast/nav_test.obj", 1.0),
    ("obj/cube2/tesseract/complex.obj", 0.125),
    ("obj/cube2/tesseract/turbine.obj", 0.125),
    ("obj/cube2/redeclipse/dutility.obj", 0.125),
    ("gltf/godot_demos/global_illumination/zdm2.glb", 1.0),
];
const JOBS: [&str; 9] = [
    "the bake",
    "a route map",
    "a path by astar",
    "a path by jps",
    "building the index",
    "a path by index",
    "a field",
    "traffic",
    "the review",
];
const PAIRS: u64 = 200;
const ROUNDS: usize = 5;

#[derive(Parser)]
struct Arguments {
    #[arg(long, default_value = "../shared/data/levels")]
    data: PathBuf,
}

fn main() -> Result<()> {
    let Arguments { data } = Arguments::parse();
    defilade::set_thread_count(1)?;
    let unit = Unit::disc(0.3)?;
    let mut times = Vec::new();
    let mut door_times = Vec::new();
    for (name, scale) in LEVELS {
        let read = |agent| {
            Source::read(
                data.join(name),
                &ReadOptions::default().with_scale(Some(scale)).with_agent(agent),
            )
        };
        let sources = [
            read(AgentOptions::default())?,
            read(AgentOptions::default().with_drop(Some(4.0)).with_jump(Some(2.5)))?,
        ];
        let whole = World::from(sources[1].bake()?);
        let [plain, linked] = on_main_ground(&whole)?;
        let pairs = pairs(&plain, unit)?;
        let (without, longer) = jobs(&sources[0], &plain, unit, &pairs)?;
        let (with, shorter) = jobs(&sources[1], &linked, unit, &pairs)?;
        ensure!(
            shorter.iter().zip(&longer).all(|(short, long)| *short <= long + 0.01),
            "links lengthen a route on {name}"
        );
        eprintln!(
            "{name}: {} links; seconds {without:.6?}, and with them {with:.6?}",
            linked.terrain().links().len()
        );
        times.push([without, with]);
        door_times.extend(doors(whole, unit)?);
    }
    for (job, name) in JOBS.into_iter().enumerate() {
        let mean = |side: usize| {
            (times.iter().map(|level| level[side][job].ln()).sum::<f64>() / times.len() as f64)
                .exp()
        };
        let worst =
            times.iter().map(|[without, with]| with[job] / without[job]).fold(0.0, f64::max);
        let ratio = mean(1) / mean(0);
        let is_query = !matches!(name, "the bake" | "building the index");
        let measured = format!("{:.3} ms; {ratio:.2}; {worst:.2}", mean(1) * 1e3);
        figure(
            format!("{name} with links, on 5 arenas; over that without; on the worst"),
            measured,
            if is_query { "1.25" } else { "" },
            !is_query || ratio <= 1.25,
        );
    }
    door_times.sort_by(f64::total_cmp);
    let [median, worst] =
        [door_times.len() / 2, door_times.len() - 1].map(|place| door_times[place] * 1e6);
    figure(
        format!("shutting or opening one of {} doors there: median; worst", door_times.len()),
        format!("{median:.0} µs; {worst:.0} µs"),
        "microseconds",
        worst < 1000.0,
    );
    Ok(())
}

/// Without its links and with them, each cut down to the ground that steps join to the region with the most neighbours.
/// Otherwise links would lead the searches over more of the level.
fn on_main_ground(world: &World) -> Result<[World; 2]> {
    let map = world.route_map(Unit::default())?;
    let main = map.component(world.footing(hub(world)?)?);
    let mut linked = world.terrain().clone();
    linked.set_aside(Some(BitGrid::from_fn(map.size(), |cell| {
        map.component(cell).is_some_and(|own| Some(own) != main)
    })))?;
    let links = world
        .terrain()
        .links()
        .iter()
        .filter(|link| [link.from, link.to].map(|end| map.component(end)) == [main; 2]);
    linked.set_links(links.copied().collect())?;
    let mut plain = linked.clone();
    plain.set_links(Vec::new())?;
    Ok([plain, linked].map(|terrain| World::placed(terrain, *world.frame())))
}

fn hub(world: &World) -> Result<Position> {
    Ok(world
        .regions()?
        .iter()
        .max_by_key(|region| region.neighbours.len())
        .context("the level is empty")?
        .centre)
}

fn pairs(world: &World, unit: Unit) -> Result<Vec<[Cell; 2]>> {
    let hub = hub(world)?;
    let place = |seed| -> Result<Cell> {
        Ok(world.footing(
            world
                .random_reachable(hub, unit, f32::INFINITY, seed)?
                .context("the unit does not fit")?,
        )?)
    };
    (0..PAIRS).map(|seed| Ok([place(seed)?, place(PAIRS + seed)?])).collect::<Result<_>>()
}

/// The seconds of each of [`JOBS`], and the cost of each route.
fn jobs(
    source: &Source,
    world: &World,
    unit: Unit,
    pairs: &[[Cell; 2]],
) -> Result<([f64; JOBS.len()], Vec<f64>)> {
    let options = RouteOptions::default().with_unit(unit);
    let mut map = RouteMap::new(world.terrain(), &options)?;
    map.build_index()?;
    let mut finder = PathFinder::new();
    let mut path = Path::new();
    let mut field = Field::new();
    let mut costs = Vec::new();
    let mut paths = |method| {
        let seconds = best(|| {
            for (number, &[start, goal]) in pairs.iter().enumerate() {
                _ = finder.find_with(
                    &map,
                    start,
                    &[goal],
                    &PathOptions::default().with_method(method),
                    &mut path,
                )?;
                costs.extend((number == costs.len()).then(|| path.cost()));
                ensure!(
                    (costs[number] - path.cost()).abs() < 0.01,
                    "the methods disagree from {start} to {goal}"
                );
            }
            Ok(())
        });
        seconds.map(|seconds| seconds / pairs.len() as f64)
    };
    let [astar, jps, index] = [paths(Method::AStar)?, paths(Method::Jps)?, paths(Method::Index)?];
    let a_field = best(|| {
        Ok(finder.distances_from(&map, &pairs[0][..1], &FieldOptions::default(), &mut field)?)
    })?;
    let (clearance, partition) = (world.build_clearance()?, world.partition()?);
    world.analysis()?;
    let seconds = [
        best(|| Ok(source.bake()?))?,
        best(|| Ok(RouteMap::new(world.terrain(), &options)?))?,
        astar,
        jps,
        best(|| Ok(RouteIndex::new(&map)?))?,
        index,
        a_field,
        best(|| {
            Ok(world.options().count_traffic(world.terrain(), clearance, partition, &|_, _| ())?)
        })?,
        best(|| Ok(world.review(&ReviewOptions::default())?))?,
    ];
    Ok((seconds, costs))
}

/// The seconds of a change, for a door at each choke of up to 4 m.
fn doors(mut world: World, unit: Unit) -> Result<Vec<f64>> {
    let ends = Vec::from_iter(
        world.chokes()?.iter().filter(|choke| choke.width <= 4.0).map(|choke| choke.ends),
    );
    let doors = Vec::from_iter(
        ends.into_iter().filter_map(|[post, other_post]| world.add_door(post, other_post).ok()),
    );
    world.sight()?;
    world.route_map(unit)?;
    let change = |door| {
        best(|| {
            Ok([DoorState::Shut, DoorState::Open]
                .into_iter()
                .try_for_each(|state| world.set_door(door, state))?)
        })
        .map(|both| both / 2.0)
    };
    doors.into_iter().map(change).collect()
}

fn best<T>(mut work: impl FnMut() -> Result<T>) -> Result<f64> {
    (0..ROUNDS).try_fold(f64::INFINITY, |best, _| {
        let start = Instant::now();
        black_box(work()?);
        Ok(best.min(start.elapsed().as_secs_f64()))
    })
}
