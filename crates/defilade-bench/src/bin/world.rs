//! Times calls through a `World` beside the same calls on its parts, and regions after an edit.

use anyhow::{Context, Result, ensure};
use clap::Parser;
use defilade::{
    Answer, Cell, Obstacle, Partition, Path, PathFinder, PathOptions, Position, Querier, Query,
    Situation, Space, Unit, View, ViewOptions, World,
    world::{Request, Route},
};
use defilade_bench::figure;
use std::{hint::black_box, path::PathBuf, time::Instant};

const MAP: &str = "sc1/Aftershock.map";
const LARGE_MAP: &str = "sc1/TheFrozenSea.map";
const PAIRS: u64 = 400;
const EDITS: u64 = 60;
const ROUNDS: usize = 15;

#[derive(Parser)]
struct Arguments {
    #[arg(long, default_value = "../shared/data/movingai")]
    data: PathBuf,
}

/// Two places, as positions and as cells.
type Pair = ([Position; 2], [Cell; 2]);

fn main() -> Result<()> {
    let Arguments { data } = Arguments::parse();
    defilade::set_thread_count(1)?;
    calls(&World::open(data.join(MAP))?)?;
    edits(data.join(LARGE_MAP))
}

fn random_place(world: &World, seed: u64) -> Result<Position> {
    let largest = world
        .regions()?
        .iter()
        .max_by(|a, b| a.area.total_cmp(&b.area))
        .context("the map is empty")?;
    world
        .random_reachable(largest.centre, Unit::default(), f32::INFINITY, seed)?
        .context("the map is empty")
}

fn calls(world: &World) -> Result<()> {
    let pair = |seed| {
        let positions = [random_place(world, seed)?, random_place(world, PAIRS + seed)?];
        Ok((positions, [world.cell(positions[0])?, world.cell(positions[1])?]))
    };
    let pairs = (0..PAIRS).map(pair).collect::<Result<Vec<Pair>>>()?;
    let unit = Unit::default();
    let map = world.route_map(unit)?;
    let sight = world.sight()?;
    let partition = world.partition()?;

    compare("sees", &pairs, |[a, b]| world.sees(a, b).ok(), |[a, b]| sight.sees(a, b).ok())?;
    compare(
        "region_at",
        &pairs,
        |[a, _]| Some(world.region_at(a).ok()??.id),
        |[a, _]| Some(partition.region_at(a)?.get()),
    )?;

    let mut route = Route::new();
    let mut finder = PathFinder::new();
    let mut path = Path::new();
    compare(
        "path",
        &pairs,
        |[a, b]| {
            world
                .path_with(a, b, unit, &PathOptions::default(), &mut route)
                .ok()
                .map(|_| route.path().length())
        },
        |[a, b]| finder.find(&map, a, b, &mut path).ok().map(|_| path.length()),
    )?;

    let options = ViewOptions::default();
    let [mut through_world, mut direct] = [View::new(), View::new()];
    compare(
        "view",
        &pairs,
        |[a, _]| {
            world.view(a, 1.7, &options, &mut through_world).ok().map(|()| through_world.count())
        },
        |[a, _]| sight.view(a, &options, &mut direct).ok().map(|()| direct.count()),
    )?;

    let query = Query::take_cover(20.0);
    let mut querier = Querier::new();
    let [mut through_world, mut direct] = [Answer::new(), Answer::new()];
    compare(
        "query",
        &pairs,
        |[a, b]| {
            let points = [("self", &[a][..]), ("threats", &[b])];
            world
                .query_into(&query, &Request::new(&points), &mut through_world)
                .ok()
                .map(|()| through_world.best())
        },
        |[a, b]| {
            let points = [("self", &[a][..]), ("threats", &[b])];
            querier
                .run(&query, &Situation::new(world.terrain(), &map, sight, &points), &mut direct)
                .ok()
                .map(|()| direct.best())
        },
    )
}

fn compare<T: PartialEq>(
    name: &str,
    pairs: &[Pair],
    mut through_world: impl FnMut([Position; 2]) -> Option<T>,
    mut direct: impl FnMut([Cell; 2]) -> Option<T>,
) -> Result<()> {
    for &(positions, cells) in pairs {
        let answer = through_world(positions);
        ensure!(answer.is_some() && answer == direct(cells), "{name} differs at {positions:?}");
    }
    let mut best = [f64::INFINITY; 2];
    for _ in 0..ROUNDS {
        best[0] = best[0].min(nanoseconds(|| {
            pairs.iter().for_each(|pair| drop(black_box(through_world(black_box(pair.0)))))
        }));
        best[1] = best[1].min(nanoseconds(|| {
            pairs.iter().for_each(|pair| drop(black_box(direct(black_box(pair.1)))))
        }));
    }
    let [whole, part] = best.map(|total| total / pairs.len() as f64);
    let extra = whole - part;
    let measured = format!("{extra:+.0} ns on {part:.0} ns");
    figure(
        format!("`{name}` through a `World`, over the part itself"),
        measured,
        "5% or 20 ns",
        extra <= (0.05 * part).max(20.0),
    );
    Ok(())
}

/// The first edit also builds what the repairs need, and is left out. Rebuilds are timed apart, since a game
/// would not have them between its edits to empty the caches.
fn edits(path: PathBuf) -> Result<()> {
    let bare = World::open(&path)?;
    let mut blocks = Vec::new();
    for seed in 0..=EDITS {
        let centre = random_place(&bare, seed)?;
        blocks.push(Obstacle::cuboid([centre[0].floor(), centre[1].floor()], [8.0; 2]));
    }
    let rebuild = |world: &World| {
        Partition::new(&world.terrain().clearance(Space::Move)?, &Default::default())
    };
    let mut world = World::open(&path)?;
    let mut repairs = Vec::new();
    for block in blocks {
        let start = Instant::now();
        world.add_obstacle(block)?;
        world.chokes()?;
        repairs.push(start.elapsed().as_secs_f64() * 1e9);
    }
    ensure!(rebuild(&world)? == *world.partition()?, "the regions differ from a rebuild");
    let repair = repairs[1..].iter().sum::<f64>() / EDITS as f64;
    let rebuilds = (0..ROUNDS).map(|_| nanoseconds(|| drop(black_box(rebuild(&world)))));
    let ratio = rebuilds.sum::<f64>() / ROUNDS as f64 / repair;
    figure(
        "regions and chokes after an 8 × 8 edit of 1,024²; a rebuild over that",
        format!("{:.2} ms; {ratio:.1}", repair / 1e6),
        "20",
        ratio >= 20.0,
    );
    Ok(())
}

fn nanoseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_nanos() as f64
}
