//! The flood over saddles and peaks alone: which saddles are more than roughness of the walls?

use super::{Rank, Rules, girth, saddles};
use crate::{
    cancel,
    grid::{Cell, Layer, UnionFind},
    terrain::Clearance,
};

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
    let mut basins = Basins {
        clearance,
        trails,
        sets: UnionFind::default(),
        peaks: vec![],
        has_pass: vec![],
        climb: vec![],
    };
    let mut passes = Vec::new();
    for saddle in cancel::checked(saddles::find(clearance, crate::simd::best())) {
        let mut sides = saddles::sides(clearance, saddle);
        let Some(first) = sides.next() else { continue };
        let mut first_root = basins.root(first);
        for other in sides {
            let roots = [first_root, basins.root(other)];
            if roots[0] == roots[1] {
                continue;
            }
            let peaks = roots.map(|root| basins.peaks[root as usize]);
            let lower = usize::from(peaks[1] < peaks[0]);
            let (higher_root, lower_root) = (roots[1 - lower] as usize, roots[lower] as usize);
            if is_roughness(
                clearance,
                saddle,
                [peaks[lower], peaks[1 - lower]],
                basins.has_pass[lower_root],
                rules,
            ) {
                first_root = roots[1 - lower];
                basins.sets.absorb(first_root, roots[lower]);
                basins.has_pass[higher_root] |= basins.has_pass[lower_root];
            } else {
                (basins.has_pass[higher_root], basins.has_pass[lower_root]) = (true, true);
                passes.push(Pass { saddle, sides: [(first, peaks[0]), (other, peaks[1])] });
            }
        }
    }
    passes
}

/// Whether the lower of two peaks is a mere bulge beyond a saddle.
pub(super) fn is_roughness(
    clearance: &Clearance,
    saddle: Rank,
    [lower, higher]: [Rank; 2],
    lower_has_pass: bool,
    rules: &Rules,
) -> bool {
    let width = |rank: Rank| girth(clearance, rank.cell());
    let (narrow, bulge, ratio) = (width(saddle), width(lower), rules.ratio_at(2));
    narrow >= (bulge - ROUGH_CELLS).min(ROUGH_RATIO.max(ratio) * bulge)
        // A corridor with a pass at one end must not slip into the room at its other end.
        && !(lower_has_pass && narrow < ratio * width(higher))
}

/// Peaks, merged into sets, and found by climbing.
struct Basins<'a> {
    clearance: &'a Clearance,
    /// One more than the peak that a cell leads to, if a climb has passed it.
    trails: &'a mut Layer<u32>,
    sets: UnionFind,
    peaks: Vec<Rank>,
    has_pass: Vec<bool>,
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
                self.has_pass.push(false);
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
