//! The flood over saddles and peaks alone: which saddles are more than roughness of the walls?

use super::{Rank, Rules, girth, saddles};
use crate::{
    grid::{Cell, Layer, UnionFind},
    terrain::Clearance,
};
use fearless_simd::Level;

/// A bulge that is at most this many cells wider than its saddle is roughness.
const ROUGH_CELLS: f32 = 1.0;
/// So is one whose saddle has this share of its width, unless the merge ratio is higher still.
const ROUGH_RATIO: f32 = 0.92;

/// A saddle with clearly wider ground on both sides.
pub(super) struct Pass {
    pub saddle: Rank,
    /// On each side, the cell beside the saddle and the peak that it leads to.
    pub sides: [(Cell, Rank); 2],
}

/// The passes in flood order. `trails` must be all 0, and is used as scratch.
pub(super) fn passes(clearance: &Clearance, rules: &Rules, trails: &mut Layer<u32>) -> Vec<Pass> {
    let mut basins =
        Basins { clearance, trails, sets: UnionFind::default(), peaks: vec![], climb: vec![] };
    let mut passes = Vec::new();
    for saddle in saddles::find(clearance, Level::new()) {
        let mut sides = saddles::sides(clearance, saddle);
        let Some(first) = sides.next() else { continue };
        let (width, mut first_root) = (girth(clearance, saddle.cell()), basins.root(first));
        for other in sides {
            let roots = [first_root, basins.root(other)];
            if roots[0] == roots[1] {
                continue;
            }
            let peaks = roots.map(|root| basins.peaks[root as usize]);
            let lower = usize::from(peaks[1] < peaks[0]);
            if is_roughness(width, girth(clearance, peaks[lower].cell()), rules) {
                first_root = roots[1 - lower];
                basins.sets.absorb(first_root, roots[lower]);
            } else {
                passes.push(Pass { saddle, sides: [(first, peaks[0]), (other, peaks[1])] });
            }
        }
    }
    passes
}

pub(super) fn is_roughness(saddle_width: f32, peak_width: f32, rules: &Rules) -> bool {
    saddle_width >= (peak_width - ROUGH_CELLS).min(ROUGH_RATIO.max(rules.ratio_at(2)) * peak_width)
}

/// Peaks, merged into sets, and found by climbing.
struct Basins<'a> {
    clearance: &'a Clearance,
    /// One more than the peak that a cell leads to, if a climb has passed it.
    trails: &'a mut Layer<u32>,
    sets: UnionFind,
    peaks: Vec<Rank>,
    climb: Vec<Cell>,
}

impl Basins<'_> {
    /// The set of the peak reached by always stepping to the widest neighbour.
    fn root(&mut self, mut cell: Cell) -> u32 {
        while self.trails[cell] == 0 {
            let (ring, here) = Rank::around(self.clearance, cell);
            let widest = ring[0].max(ring[2]).max(ring[4].max(ring[6]));
            if widest < here {
                self.peaks.push(here);
                self.trails[cell] = self.sets.push() + 1;
            } else {
                self.climb.push(cell);
                cell = widest.cell();
            }
        }
        let trail = self.trails[cell];
        for passed in self.climb.drain(..) {
            self.trails[passed] = trail;
        }
        self.sets.root(trail - 1)
    }
}
