//! The default way to find regions and chokes.
//!
//! The borders of a watershed over clearance are the straight lines from each saddle to its two
//! nearest walls. So only the ridges are flooded, the level is cut along those lines, and the
//! pieces are merged as a graph. Nothing sorts or queues the cells of the whole map.
//!
//! Several storeys are cut sheet by sheet. Their seams are then cuts like any other, which the merging heals.
//!
//! The steps, with the names of `PartitionOptions`:
//!
//! 1. **Clutter** is left out: obstacles within `clutter_size` that touch no other wall. Two kinds stay, as pieces of
//!    a wall. One is over half that size and more than three times as long as it is thick. The other is at least as
//!    wide as the gaps on either side of it together.
//! 2. **Passes** are the saddles of the clearance, found by flooding its ridges from widest to narrowest. A bulge up
//!    to one cell or 8% wider than its saddle is roughness, and makes none.
//! 3. **Cuts** run straight from wall to wall, through a passage's narrowest place nearest to its middle. Each gap
//!    along a cut is its own choke, so two doorways are two chokes.
//! 4. **Pieces merge** by the ratio, those of like width first. A chain of them that is at least `corridor_length`
//!    and four widths long is a corridor: it is cut where it opens into a room, and compared with that room. Doors
//!    side by side count with their widths added.
//! 5. **Doorways** get half the bonus for each end that is the tip of a thin wall, but only if they close off a dead
//!    end. Elsewhere they get none, because partitions along a corridor look the same.
//! 6. **Tiny regions** join a neighbour through their widest opening. So do nooks in cliffs, which are ragged regions
//!    under 3% of the level's typical region and under 30 times the minimum area, unless they have a built doorway or
//!    are a corridor.
//!
//! No saddle means no choke. A dead-end corridor of even width has none. Nor has a door one cell wide in a passage
//! two cells wide, since clearance is measured between cell centres.

mod clutter;
mod cuts;
mod flood;
mod live;
mod merge;
mod passages;
mod saddles;
mod seams;

pub(super) use live::Trace;

use super::{
    Choke, PartitionOptions, RegionId,
    rank::{Middle, Rank},
};
use crate::{
    Result, cancel,
    grid::{Cell, Components, Fences, Layer, Runs, fill_prefix},
    memory,
    terrain::{Clearance, metres_to_cells},
};
use cuts::Cuts;
use fearless_simd::dispatch;

/// With the cuts, chokes and regions that they lead to.
const BYTES_FOR_A_PASS: usize = 500;
const BYTES_FOR_A_PIECE: usize = 150;

/// The options in cells, and what breaks ties.
struct Rules {
    middle: Middle,
    merge_ratio: f32,
    doorway_bonus: f32,
    clutter_size: u16,
    min_region_area: u32,
    corridor_length: f32,
}

impl Rules {
    fn new(options: &PartitionOptions, clearance: &Clearance) -> Self {
        let cell_size = clearance.cell_size();
        let cells = |metres| metres_to_cells(metres, cell_size);
        Self {
            middle: Middle::of(clearance.free_cells()),
            merge_ratio: options.merge_ratio,
            clutter_size: cells(options.clutter_size) as u16,
            min_region_area: cells(options.min_region_area / cell_size).ceil() as u32,
            corridor_length: cells(options.corridor_length) as f32,
            doorway_bonus: options.doorway_bonus,
        }
    }

    /// The merge ratio for an opening with none, one or two door jambs.
    fn ratio_at(&self, jambs: u8) -> f32 {
        (self.merge_ratio + self.doorway_bonus * f32::from(jambs) / 2.0).min(1.0)
    }
}

/// Region labels from 1 in cell order, and the chokes between them.
pub(super) fn divide(
    clearance: &Clearance,
    options: &PartitionOptions,
) -> Result<(Layer<u32>, Vec<Choke>)> {
    let rules = Rules::new(options, clearance);
    let uncluttered = clutter::remove(clearance, rules.clutter_size);
    let structure = uncluttered.as_ref().unwrap_or(clearance);
    let in_sheets = structure.in_sheets();

    let mut labels = Layer::filled(clearance.size(), 0);
    let mut fences = Fences::new(clearance.size());
    let mut cuts = Cuts::new(clearance.free_cells(), rules.middle, &mut fences);
    let passes = flood::passes(&in_sheets, &rules, &mut labels)?;
    memory::require("finding chokes", BYTES_FOR_A_PASS * passes.len())?;
    passages::cut_across(&in_sheets, passes, &rules, &mut cuts);

    let pieces = Runs::fenced_components(clearance.free_cells(), cuts.fences);
    memory::require("finding regions", BYTES_FOR_A_PIECE * pieces.count())?;
    seams::add_gaps(structure, &pieces, &mut cuts);
    let region_of = merge::regions_of_pieces([structure, &in_sheets], &pieces, cuts.gaps(), &rules);
    if uncluttered.is_some() {
        // The flood has left its trails under the clutter too.
        labels.values_mut().fill(0);
    }
    paint(&mut labels, &pieces, &region_of);

    drop(in_sheets);
    drop((uncluttered, pieces));

    let chokes = cancel::checked(cuts.gaps())
        .filter_map(|gap| {
            let regions = gap.sides().map(|cell| RegionId(labels[cell]));
            (regions[0] != regions[1]).then(|| cuts.choke(gap, regions, clearance))
        })
        .collect();
    Ok((labels, chokes))
}

fn paint(labels: &mut Layer<u32>, pieces: &Components, region_of: &[u32]) {
    let size = labels.size();
    dispatch!(crate::simd::best(), simd => {
        for (run, piece) in pieces.runs() {
            let onward = &mut labels.values_mut()[size.index(run.cell(0))..];
            fill_prefix(simd, onward, run.columns().len(), region_of[piece] + 1);
        }
    });
}

/// The piece that a cell beside a gap is in.
fn piece_at(pieces: &Components, cell: Cell) -> u32 {
    pieces.part_at(cell).expect("the sides of a gap are free") as u32
}

/// The width of the free space at a cell on a ridge, in cells.
///
/// Twice the clearance would be off by up to a cell, by where the ridge falls between centres.
/// The neighbour across the ridge is off by as much the other way, so their sum is steady, and
/// it is exact in a doorway of even or odd width.
fn girth(clearance: &Clearance, cell: Cell) -> f32 {
    let [[_, up, _], [left, centre, right], [_, down, _]] = clearance.squared_around(cell);
    let across = up.max(down).min(left.max(right));
    (centre as f32).sqrt() + (across as f32).sqrt()
}

#[cfg(test)]
mod tests;
