//! A partition that follows edits, and what its regions have in common with those before.

use super::{Partition, PartitionMethod, PartitionOptions, RegionId, refined::Trace};
use crate::{Result, cancel, error::ensure, memory, terrain::Clearance};
use std::{fmt, sync::Arc};

/// The cells that a region of an older partition shares with one of a newer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Overlap {
    /// In the older partition.
    pub old: RegionId,
    /// In the newer.
    pub new: RegionId,
    /// How many they are.
    pub cell_count: usize,
}

/// A [`Partition`] with the steps that led to it, so that after an edit only those near it are taken again.
///
/// It always equals a new partition, and holds about twice the memory. The plain method, or a level of
/// several storeys, is not repaired but run again. Otherwise all work is done on the caller's thread.
#[derive(Clone)]
pub struct LivePartition {
    options: PartitionOptions,
    partition: Arc<Partition>,
    trace: Option<Trace>,
}

impl LivePartition {
    /// Fails as [`Partition::new`] does.
    pub fn new(clearance: &Clearance, options: &PartitionOptions) -> Result<Self> {
        options.check()?;
        let (trace, partition) = match options.method {
            PartitionMethod::Refined if !clearance.storeys().are_several() => {
                memory::require_for_runs("finding regions", clearance.free_cells(), 14, 600)?;
                let (trace, partition) = Trace::new(clearance, options);
                (Some(trace), partition)
            }
            _ => (None, Partition::new(clearance, options)?),
        };
        Ok(Self { options: options.clone(), partition: Arc::new(partition), trace })
    }

    /// The options that it was made with.
    pub fn options(&self) -> &PartitionOptions {
        &self.options
    }

    /// As of the last update. Drop any clone before the next, which would otherwise have to copy it.
    pub fn partition(&self) -> &Arc<Partition> {
        &self.partition
    }

    /// Takes in all the edits that the clearance has had since, and returns what
    /// [`Partition::overlaps`] would. Fails, and changes nothing, if the clearance is of another grid.
    pub fn update(&mut self, clearance: &Clearance) -> Result<Vec<Overlap>> {
        let _whole = cancel::hold();
        let is_same_grid = clearance.size() == self.partition.labels.size()
            && self.trace.as_ref().is_none_or(|trace| trace.cell_size() == clearance.cell_size());
        ensure(is_same_grid, "the regions are for a level of another size")?;
        let Some(trace) = &mut self.trace else {
            let new = Arc::new(Partition::new(clearance, &self.options)?);
            let old = std::mem::replace(&mut self.partition, new);
            return Ok(old.overlaps(&self.partition));
        };
        let parts = trace.follow(clearance, &self.options, Arc::make_mut(&mut self.partition));
        Ok(summed(parts))
    }
}

impl fmt::Debug for LivePartition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("LivePartition").field(&self.partition).finish()
    }
}

impl Partition {
    /// Each pair of one of its regions and one of a newer partition of the grid that share cells, in order.
    pub fn overlaps(&self, newer: &Self) -> Vec<Overlap> {
        let mut parts = Vec::new();
        for (mut old_row, new_row) in self.labels.rows().zip(newer.labels.rows()) {
            for run in new_row.chunk_by(PartialEq::eq) {
                let Some(beneath) = old_row.split_off(..run.len()) else { break };
                add_overlaps(&mut parts, beneath, run[0]);
            }
        }
        summed(parts)
    }
}

/// For a run of cells with these old labels, and one new one.
pub(super) fn add_overlaps(parts: &mut Vec<Overlap>, beneath: &[u32], label: u32) {
    let Some(new) = RegionId::new(label) else { return };
    // Most runs lie in one old region, and this test of that has no branch for each cell.
    let is_uniform = beneath.iter().fold(0, |differs, &old| differs | old ^ beneath[0]) == 0;
    let mut add = |run: &[u32]| match (RegionId::new(run[0]), parts.last_mut()) {
        (Some(old), Some(last)) if (last.old, last.new) == (old, new) => {
            last.cell_count += run.len()
        }
        (Some(old), _) => parts.push(Overlap { old, new, cell_count: run.len() }),
        (None, _) => {}
    };
    match is_uniform {
        true => add(beneath),
        false => beneath.chunk_by(PartialEq::eq).for_each(add),
    }
}

fn summed(mut parts: Vec<Overlap>) -> Vec<Overlap> {
    parts.sort_unstable_by_key(|part| u64::from(part.old.0) << 32 | u64::from(part.new.0));
    parts.dedup_by(|next, sum| {
        let is_same_pair = (next.old, next.new) == (sum.old, sum.new);
        sum.cell_count += if is_same_pair { next.cell_count } else { 0 };
        is_same_pair
    });
    parts
}
