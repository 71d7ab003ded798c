//! The sections of an analysis.
//!
//! Clearance is not among them: it is computed from the terrain faster than it could be read.

use super::{
    container::{List, Sections, SectionsWriter, Tag},
    options::OptionsRecord,
    runs, sight, ways,
};
use crate::{Error, Result};
use defilade_core::{
    Analysis, AnalysisOptions, Choke, Partition, RegionId, Shape, Terrain, Traffic,
};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};

const OPTIONS: Tag = *b"OPTS";
const REGIONS: Tag = *b"REGN";
const TRAFFIC: Tag = *b"TRAF";
const SHAPES: Tag = *b"SHAP";

#[derive(Serialize, Deserialize)]
struct RegionsRecord<'a, Chokes> {
    #[serde(with = "serde_bytes")]
    labels: &'a [u8],
    chokes: Chokes,
}

#[derive(Serialize, Deserialize)]
struct ChokeRecord {
    cell: [i32; 2],
    ends: [[i32; 2]; 2],
    width: f32,
    region_pairs: Vec<[u32; 2]>,
    frontier: Vec<[i32; 2]>,
}

#[derive(Serialize, Deserialize)]
struct TrafficRecord<'a> {
    route_count: u32,
    choke_counts: Vec<u32>,
    #[serde(with = "serde_bytes")]
    cell_counts: &'a [u8],
}

pub(super) fn write(out: &mut SectionsWriter<impl Write>, analysis: &Analysis) -> io::Result<()> {
    let partition = analysis.partition();
    let traffic = analysis.traffic();
    out.put(OPTIONS, &OptionsRecord::from(analysis.options()))?;
    let labels = &runs::pack(partition.labels().values().iter())?;
    let chokes = List(|| partition.chokes().iter().map(ChokeRecord::new));
    out.put(REGIONS, &RegionsRecord { labels, chokes })?;
    let record = TrafficRecord {
        route_count: traffic.route_count(),
        choke_counts: traffic.choke_counts().to_vec(),
        cell_counts: &runs::pack(traffic.cell_counts().values().iter())?,
    };
    out.put(TRAFFIC, &record)?;
    ways::write(out, &analysis.options().traffic)?;
    out.put(SHAPES, &runs::pack(analysis.shapes().values().iter().map(|&shape| shape as u8))?)
}

pub(super) fn read(sections: &Sections, terrain: &Terrain) -> Result<Option<Analysis>> {
    if !sections.has(OPTIONS) {
        return Ok(None);
    }
    let size = terrain.size();
    let mut options = AnalysisOptions::from(sections.get::<OptionsRecord>(OPTIONS)?);
    let clearance = terrain.clearance(options.space)?;

    let RegionsRecord::<Vec<ChokeRecord>> { labels, chokes } = sections.get(REGIONS)?;
    let chokes = chokes.into_iter().map(ChokeRecord::into_choke).collect::<Option<_>>();
    let chokes = chokes.ok_or_else(|| Error::new("a choke is not between two regions"))?;
    let partition =
        Partition::from_parts(&clearance, runs::unpack_layer(labels, size, Ok)?, chokes)?;

    let TrafficRecord { route_count, choke_counts, cell_counts } = sections.get(TRAFFIC)?;
    let cell_counts = runs::unpack_layer(cell_counts, size, Ok)?;
    let is_current = ways::read(sections, terrain, &mut options.traffic)?;
    let traffic = match is_current {
        true => {
            Traffic::from_parts(options.traffic_of_space(), route_count, cell_counts, choke_counts)?
        }
        false => options.count_traffic(terrain, &clearance, &partition, &|_, _| {})?,
    };

    let shapes = runs::unpack_layer(sections.get(SHAPES)?, size, |number: u8| {
        Shape::ALL.get(usize::from(number)).copied().ok_or_else(|| Error::new("a shape is unknown"))
    })?;
    let (exposure, watch) = sight::read(sections, terrain, &mut options)?;
    Ok(Some(Analysis::from_parts(
        terrain,
        options,
        clearance,
        partition,
        traffic,
        shapes,
        (exposure, watch),
    )?))
}

impl ChokeRecord {
    fn new(choke: &Choke) -> Self {
        Self {
            cell: choke.cell().into(),
            ends: choke.ends().map(Into::into),
            width: choke.width(),
            region_pairs: choke.region_pairs().map(|pair| pair.map(RegionId::get)).collect(),
            frontier: choke.frontier().iter().map(|&cell| cell.into()).collect(),
        }
    }

    fn into_choke(self) -> Option<Choke> {
        let mut pairs =
            self.region_pairs.iter().map(|&[a, b]| Some([RegionId::new(a)?, RegionId::new(b)?]));
        let frontier = self.frontier.into_iter().map(Into::into).collect();
        let ends = self.ends.map(Into::into);
        let mut choke = Choke::new(self.cell.into(), ends, self.width, pairs.next()??, frontier);
        for pair in pairs {
            choke.add_region_pair(pair?);
        }
        Some(choke)
    }
}
