//! The section of route indexes.

use super::container::{List, Sections, SectionsWriter, Tag};
use crate::Result;
use defilade_core::{BitGrid, IndexParts, RouteIndex, Storeys};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};

const INDEXES: Tag = *b"RIDX";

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
    let record = |index: &RouteIndex| {
        let IndexParts { order, edge_counts, edges } = index.to_parts();
        IndexRecord { free: index.free_cells().to_bytes(), order, edge_counts, edges }
    };
    if indexes.is_empty() { Ok(()) } else { out.put(INDEXES, &List(|| indexes.iter().map(record))) }
}

pub(super) fn read(sections: &Sections, storeys: &Storeys) -> Result<Vec<RouteIndex>> {
    let records = if sections.has(INDEXES) { sections.get(INDEXES)? } else { Vec::new() };
    let index = |IndexRecord { free, order, edge_counts, edges }| {
        let parts = IndexParts { order, edge_counts, edges };
        Ok(RouteIndex::from_parts(BitGrid::from_bytes(storeys.size(), &free)?, storeys, &parts)?)
    };
    records.into_iter().map(index).collect()
}
