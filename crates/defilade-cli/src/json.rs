//! The JSON form of an analysis. Lists are streamed, since a noisy map has millions of entries.

use defilade::{Analysis, Cell, Choke, PartitionMethod, Region, RegionId, Space, Terrain};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use std::io::{self, Write};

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
    cell_size: f32,
    options: Value,
    start_points: Vec<[i32; 2]>,
    routes: u32,
    regions: Regions,
    chokes: Chokes,
    timings_ms: Value,
}

pub fn analysis<'a>(
    name: &'a str,
    terrain: &Terrain,
    analysis: &'a Analysis,
    timings_ms: Value,
) -> impl Serialize + 'a {
    let partition = analysis.partition();
    Document {
        name,
        width: terrain.size().width(),
        height: terrain.size().height(),
        cell_size: terrain.cell_size(),
        options: options(analysis),
        start_points: cells(terrain.start_points()),
        routes: analysis.traffic().route_count(),
        regions: Streamed(move || partition.regions().iter().map(move |one| region(analysis, one))),
        chokes: Streamed(move || partition.chokes().iter().map(move |one| choke(analysis, one))),
        timings_ms,
    }
}

pub fn options(analysis: &Analysis) -> Value {
    let options = analysis.options();
    let (partition, traffic) = (&options.partition, &options.traffic);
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
        "between": cells(&traffic.points),
        "long": number(options.shape.long),
        "narrow": number(options.shape.narrow),
    })
}

#[derive(Serialize)]
struct RegionEntry {
    id: u32,
    area: f32,
    cells: usize,
    centre: [i32; 2],
    neighbours: Vec<u32>,
    chokes: Vec<u32>,
    outline: Vec<[i32; 2]>,
}

fn region(analysis: &Analysis, region: &Region) -> RegionEntry {
    let (partition, id) = (analysis.partition(), region.id());
    let mut chokes: Vec<u32> = partition.exits(id).map(|(choke, _)| choke.get()).collect();
    chokes.sort_unstable();
    chokes.dedup();
    RegionEntry {
        id: id.get(),
        area: region.area(),
        cells: region.cell_count(),
        centre: region.centre().into(),
        neighbours: partition.neighbours(id).map(RegionId::get).collect(),
        chokes,
        outline: partition.outline(id),
    }
}

#[derive(Serialize)]
pub struct ChokeEntry {
    id: u32,
    cell: [i32; 2],
    ends: [[i32; 2]; 2],
    width: f32,
    regions: [u32; 2],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    also_joins: Vec<[u32; 2]>,
    traffic: f32,
    unused: bool,
    critical: bool,
    frontier: Vec<[i32; 2]>,
}

pub fn choke(analysis: &Analysis, choke: &Choke) -> ChokeEntry {
    let traffic = analysis.traffic().through(choke.id());
    ChokeEntry {
        id: choke.id().get(),
        cell: choke.cell().into(),
        ends: choke.ends().map(Into::into),
        width: choke.width(),
        regions: choke.regions().map(RegionId::get),
        also_joins: choke.region_pairs().skip(1).map(|pair| pair.map(RegionId::get)).collect(),
        traffic,
        unused: traffic == 0.0,
        critical: choke.is_critical(),
        frontier: cells(choke.frontier()),
    }
}

pub fn cells(cells: &[Cell]) -> Vec<[i32; 2]> {
    cells.iter().map(|&cell| cell.into()).collect()
}
