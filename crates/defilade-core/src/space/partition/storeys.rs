//! Regions that were found on the standard sheets, back on the level's own.

use super::{Choke, RegionId};
use crate::{
    cancel,
    grid::{Layer, Redealt},
    terrain::Clearance,
};

pub(super) fn carry_back(
    (labels, chokes): (Layer<u32>, Vec<Choke>),
    redealt: &Redealt,
    clearance: &Clearance,
) -> (Layer<u32>, Vec<Choke>) {
    // Regions are numbered in cell order, which is another order here.
    let mut numbers = vec![0; labels.min_max().1 as usize + 1];
    let mut count = 0;
    let mut labels = redealt.old_layer(&labels, 0);
    for run in clearance.free_cells().runs() {
        for label in &mut labels.row_mut(run.row())[run.columns()] {
            let number = &mut numbers[*label as usize];
            if *number == 0 {
                count += 1;
                *number = count;
            }
            *label = *number;
        }
    }

    let renumbered = |pair: [RegionId; 2]| pair.map(|region| RegionId(numbers[region.0 as usize]));
    let chokes = cancel::checked(chokes).map(|choke| {
        let mut carried = Choke::new(
            redealt.old_cell(choke.cell()),
            choke.ends(),
            choke.width(),
            renumbered(choke.regions()),
            choke.frontier().iter().map(|&cell| redealt.old_cell(cell)).collect(),
        );
        choke.region_pairs().skip(1).for_each(|pair| carried.add_region_pair(renumbered(pair)));
        carried
    });
    (labels, chokes.collect())
}
