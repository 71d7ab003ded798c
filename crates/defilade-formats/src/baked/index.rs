//! The section of route indexes.

use super::container::{Sections, SectionsWriter, Tag};
use crate::Result;
use defilade_core::{BitGrid, IndexParts, RouteIndex, Storeys};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};

const INDEXES: Tag = *b"RIDX";
/// For each index, the ends and the cost of each link that it was built with.
const LINKS: Tag = *b"RILK";

type LinkRecord = ([[i32; 2]; 2], u64);

#[derive(Serialize, Deserialize)]
struct IndexRecord {
    /// The cells that the unit fits on, as bits. They give the subgoals.
    free: Vec<u8>,
    /// For each rank from the lowest, the subgoal's place in cell order.
    order: Vec<u32>,
    edge_counts: Vec<u32>,
    /// Rank by rank, the higher rank that each edge leads to, and that of a shortcut's middle.
    edges: Vec<(u32, Option<u32>)>,
}

pub(super) fn write(
    out: &mut SectionsWriter<impl Write>,
    indexes: &[RouteIndex],
) -> io::Result<()> {
    let mut all_links = Vec::new();
    let records = Vec::from_iter(indexes.iter().map(|index| {
        let IndexParts { order, edge_counts, edges, links } = index.to_parts();
        all_links.push(Vec::<LinkRecord>::from_iter(
            links.into_iter().map(|(ends, cost)| (ends.map(Into::into), cost)),
        ));
        IndexRecord { free: index.free_cells().to_bytes(), order, edge_counts, edges }
    }));
    if !records.is_empty() {
        out.put(INDEXES, &records)?;
    }
    if all_links.iter().all(Vec::is_empty) { Ok(()) } else { out.put(LINKS, &all_links) }
}

pub(super) fn read(sections: &Sections, storeys: &Storeys) -> Result<Vec<RouteIndex>> {
    let records = if sections.has(INDEXES) { sections.get(INDEXES)? } else { Vec::new() };
    let all_links: Vec<Vec<LinkRecord>> =
        if sections.has(LINKS) { sections.get(LINKS)? } else { Vec::new() };
    let mut all_links = all_links.into_iter();
    let index = |IndexRecord { free, order, edge_counts, edges }| {
        let links = all_links
            .next()
            .into_iter()
            .flatten()
            .map(|(ends, cost)| (ends.map(Into::into), cost))
            .collect();
        let parts = IndexParts { order, edge_counts, edges, links };
        Ok(RouteIndex::from_parts(BitGrid::from_bytes(storeys.size(), &free)?, storeys, &parts)?)
    };
    records.into_iter().map(index).collect()
}
