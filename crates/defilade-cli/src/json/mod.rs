//! The JSON form of an analysis. Lists are streamed, since a noisy map has millions of entries.

mod address;
pub mod markup;
mod world;

pub use address::{Address, cell, cells, choke_ends};
pub use world::{World, describe_frame};

use defilade::{
    Analysis, Choke, CornerRule, Exposure, HeightRule, PartitionMethod, Region, RegionId, Space,
};
use defilade_formats::Level;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use std::io::{self, Write};
use world::Position;

/// Writes one document on one line.
pub fn write(mut out: impl Write, document: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut out, document)?;
    writeln!(out)
}

/// A number with the digits that an `f32` holds: 0.05, not 0.05000000074505806.
pub fn number(value: f32) -> Value {
    value.to_string().parse::<f64>().map_or(Value::Null, Value::from)
}

/// A list made by a function each time that it is written.
pub struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Serialize)]
struct Document<'a, Regions, Chokes> {
    name: &'a str,
    width: usize,
    height: usize,
    #[serde(flatten)]
    frame: Value,
    options: Value,
    start_points: Vec<Address>,
    routes: u32,
    exposure: Value,
    regions: Regions,
    chokes: Chokes,
    timings_ms: Value,
}

pub fn analysis<'a>(
    name: &'a str,
    level: &'a Level,
    analysis: &'a Analysis,
    timings_ms: Value,
) -> impl Serialize + 'a {
    let terrain = &level.terrain;
    let partition = analysis.partition();
    // On a plain grid a position says no more than its cell, and there may be millions.
    let world = level.frame.map(|_| World::new(level));
    let mut frame = json!({});
    describe_frame(&mut frame, level);
    Document {
        name,
        width: terrain.storeys().plan().width(),
        height: terrain.storeys().plan().height(),
        frame,
        options: options(analysis),
        start_points: cells(terrain.storeys(), terrain.start_points()),
        routes: analysis.traffic().route_count(),
        exposure: exposure(analysis.exposure()),
        regions: Streamed(move || {
            partition.regions().iter().map(move |one| region(analysis, world, one))
        }),
        chokes: Streamed(move || {
            partition.chokes().iter().map(move |one| watched_choke(analysis, world, one))
        }),
        timings_ms,
    }
}

pub fn options(analysis: &Analysis) -> Value {
    let options = analysis.options();
    let partition = &options.partition;
    let traffic = &options.traffic;
    let cliff_height = match options.sight.heights {
        HeightRule::Cliffs { height } => number(height),
        _ => Value::Null,
    };
    let eye_height = match crate::flags::sight(options) {
        Space::Sight { eye_height } => number(eye_height),
        _ => Value::Null,
    };
    json!({
        "space": if options.space == Space::Move { "move" } else { "sight" },
        "eye_height": eye_height,
        "method": if partition.method == PartitionMethod::Plain { "plain" } else { "refined" },
        "merge_ratio": number(partition.merge_ratio),
        "doorway_bonus": number(partition.doorway_bonus),
        "clutter_size": number(partition.clutter_size),
        "min_region_area": number(partition.min_region_area),
        "corridor_length": number(partition.corridor_length),
        "choke_spacing": number(partition.choke_spacing),
        "sources": traffic.sources,
        "destinations": traffic.destinations,
        "seed": traffic.seed,
        "between": cells(analysis.partition().storeys(), &traffic.points),
        "long": number(options.shape.long),
        "narrow": number(options.shape.narrow),
        "target_height": number(options.exposure.target_height),
        "range": number(options.exposure.range),
        "corners": if options.sight.corners == CornerRule::Loose { "loose" } else { "strict" },
        "cliff_height": cliff_height,
        "ignore_bushes": options.sight.ignore_bushes,
        "watch_range": number(options.watch.range),
        "best_range": number(options.watch.best_range),
        "ambush_range": number(options.watch.ambush_range),
        "per_side": options.watch.per_side,
    })
}

/// How an exposure was counted, and how far off it may be.
pub fn exposure(exposure: &Exposure) -> Value {
    let mut facts = json!({
        "method": if exposure.sample_size().is_some() { "sampled" } else { "exact" },
        "watchers": exposure.sample_size().unwrap_or(exposure.walkable_count()),
        "walkable": exposure.walkable_count(),
        "error_bound": exposure.error_bound().ceil() as u32,
    });
    if let Some(errors) = exposure.by_rays() {
        facts["rays"] = exposure.sample_size().into();
        facts["median_error_percent"] = (f64::from(errors.median) / 10.0).into();
    }
    facts
}

/// What [`exposure`] gave, for people.
pub fn exposure_in_words(facts: &Value) -> String {
    if facts["method"] == "exact" {
        return "exact".to_owned();
    }
    if let Some(rays) = facts.get("rays") {
        return format!(
            "from {rays} rays round each cell; the median count is off by {}%",
            facts["median_error_percent"]
        );
    }
    let [watchers, walkable, bound] =
        ["watchers", "walkable", "error_bound"].map(|key| &facts[key]);
    format!(
        "sampled from {watchers} of {walkable} cells; a count is within {bound}, 19 times in 20"
    )
}

#[derive(Serialize)]
struct RegionEntry {
    id: u32,
    area: f32,
    cells: usize,
    centre: Address,
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<Position>,
    neighbours: Vec<u32>,
    chokes: Vec<u32>,
    outline: Vec<[i32; 2]>,
}

fn region(analysis: &Analysis, world: Option<World>, region: &Region) -> RegionEntry {
    let partition = analysis.partition();
    let id = region.id();
    let mut chokes: Vec<u32> = partition.exits(id).map(|(choke, _)| choke.get()).collect();
    chokes.sort_unstable();
    chokes.dedup();
    RegionEntry {
        id: id.get(),
        area: region.area(),
        cells: region.cell_count(),
        centre: cell(partition.storeys(), region.centre()),
        world: world.map(|world| world.at(region.centre())),
        neighbours: partition.neighbours(id).map(RegionId::get).collect(),
        chokes,
        outline: partition.outline(id),
    }
}

#[derive(Serialize)]
pub struct ChokeEntry {
    id: u32,
    cell: Address,
    ends: [Address; 2],
    width: f32,
    regions: [u32; 2],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    also_joins: Vec<[u32; 2]>,
    traffic: f32,
    unused: bool,
    critical: bool,
    frontier: Vec<Address>,
}

#[derive(Serialize)]
struct WatchedChokeEntry {
    #[serde(flatten)]
    choke: ChokeEntry,
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    world_ends: Option<[Position; 2]>,
    watchable: bool,
    watch_posts: Vec<PostEntry>,
    ambushes: Vec<AmbushEntry>,
}

#[derive(Serialize)]
struct PostEntry {
    cell: Address,
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<Position>,
    region: Option<u32>,
    score: f32,
    share: f32,
    range: f32,
    cover: &'static str,
    exposure: u32,
}

#[derive(Serialize)]
struct AmbushEntry {
    cell: Address,
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<Position>,
    region: Option<u32>,
    distance: f32,
    cover: &'static str,
}

pub fn choke(analysis: &Analysis, choke: &Choke) -> ChokeEntry {
    let traffic = analysis.traffic().through(choke.id());
    let storeys = analysis.partition().storeys();
    ChokeEntry {
        id: choke.id().get(),
        cell: cell(storeys, choke.cell()),
        ends: choke_ends(storeys, choke),
        width: choke.width(),
        regions: choke.regions().map(RegionId::get),
        also_joins: choke.region_pairs().skip(1).map(|pair| pair.map(RegionId::get)).collect(),
        traffic,
        unused: traffic == 0.0,
        critical: choke.is_critical(),
        frontier: cells(storeys, choke.frontier()),
    }
}

fn watched_choke(analysis: &Analysis, world: Option<World>, choke: &Choke) -> WatchedChokeEntry {
    let storeys = analysis.partition().storeys();
    let position = |cell| world.map(|world| world.at(cell));
    let region = |cell| analysis.partition().region_at(cell).map(RegionId::get);
    let posts = analysis.watch().posts(choke.id()).map(|post| PostEntry {
        cell: cell(storeys, post.cell),
        world: position(post.cell),
        region: region(post.cell),
        score: post.score,
        share: post.share,
        range: post.range,
        cover: post.cover.name(),
        exposure: analysis.exposure().counts()[post.cell],
    });
    let ambushes = analysis.watch().ambushes(choke.id()).map(|ambush| AmbushEntry {
        cell: cell(storeys, ambush.cell),
        world: position(ambush.cell),
        region: region(ambush.cell),
        distance: ambush.distance,
        cover: ambush.cover.name(),
    });
    WatchedChokeEntry {
        choke: self::choke(analysis, choke),
        world: position(choke.cell()),
        world_ends: world.map(|world| choke.ends().map(|end| world.over(end, choke.cell()))),
        watchable: posts.len() > 0,
        watch_posts: posts.collect(),
        ambushes: ambushes.collect(),
    }
}
