//! The flood over saddles and peaks alone: which saddles are more than roughness of the walls?

use super::{Middle, Rank, Rules, girth, saddles};
use crate::{
    Result, cancel,
    grid::{Cell, Layer, UnionFind},
    memory,
    terrain::Clearance,
};
use std::{cmp::Reverse, hint::select_unpredictable, ops::ControlFlow};

/// A bulge that is at most this many cells wider than its saddle is roughness.
const ROUGH_CELLS: f32 = 1.0;
/// So is one whose saddle has this share of its width, unless the merge ratio is higher still.
const ROUGH_RATIO: f32 = 0.92;

/// A cell that is wider than those beside it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Peak {
    pub rank: Rank,
    /// In cells.
    pub width: f32,
}

impl Peak {
    pub(super) fn new(clearance: &Clearance, rank: Rank) -> Self {
        Self { rank, width: girth(clearance, rank.cell()) }
    }
}

/// A saddle with clearly wider ground on both sides.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pass {
    pub saddle: Rank,
    /// On each side, the cell beside the saddle and the peak that it leads to.
    pub sides: [(Cell, Peak); 2],
}

/// Its meeting, and about one peak.
const BYTES_FOR_A_SADDLE: usize = size_of::<Meeting>() + size_of::<Peak>();

/// Two sides of a saddle. One with more sides has a meeting of its first with each other.
#[derive(Clone, Copy)]
struct Meeting {
    saddle: Rank,
    basins: [u32; 2],
    width: f32,
    /// Which of the saddle's sides the second is.
    side: u8,
}

/// The passes in flood order. `trails` must be all 0, and is used as scratch.
pub(super) fn passes(
    clearance: &Clearance,
    rules: &Rules,
    trails: &mut Layer<u32>,
) -> Result<Vec<Pass>> {
    let mut basins = Basins::default();
    let mut climber = Climber { clearance, middle: rules.middle, trails, climb: Vec::new() };
    // The climbs go in cell order, in which the rows that they read are in the cache.
    let saddles = saddles::find(clearance, rules.middle, crate::simd::best());
    memory::require("finding chokes", BYTES_FOR_A_SADDLE * saddles.len())?;
    let mut meetings = Vec::with_capacity(saddles.len());
    for saddle in cancel::checked(saddles) {
        let mut sides = saddles::sides(clearance, rules.middle, saddle);
        let Some(first) = sides.next() else { continue };
        let first_basin = climber.basin(first, &mut basins);
        let width = girth(clearance, saddle.cell());
        for (side, other) in (1..).zip(sides) {
            let other_basin = climber.basin(other, &mut basins);
            meetings.push(Meeting { saddle, basins: [first_basin, other_basin], width, side });
        }
    }
    cancel::sort_by_key(&mut meetings, |meeting| (Reverse(meeting.saddle), meeting.side));

    let pass = |meeting: Meeting| {
        let peaks = basins.meet(meeting.basins, meeting.width, rules)?;
        let mut sides = saddles::sides(clearance, rules.middle, meeting.saddle);
        let first = sides.next()?;
        let other = sides.nth(usize::from(meeting.side) - 1)?;
        Some(Pass { saddle: meeting.saddle, sides: [(first, peaks[0]), (other, peaks[1])] })
    };
    Ok(cancel::checked(meetings).filter_map(pass).collect())
}

/// Whether the lower of two peaks is a mere bulge beyond a saddle. All three are given as widths.
#[inline]
pub(super) fn is_roughness(
    narrow: f32,
    [bulge, higher]: [f32; 2],
    lower_has_pass: bool,
    rules: &Rules,
) -> bool {
    let ratio = rules.ratio_at(2);
    let is_slight = (narrow >= bulge - ROUGH_CELLS) | (narrow >= ROUGH_RATIO.max(ratio) * bulge);
    // A corridor with a pass at one end must not slip into the room at its other end.
    is_slight & !(lower_has_pass & (narrow < ratio * higher))
}

/// Peaks, merged into sets as the flood goes down.
#[derive(Default)]
pub(super) struct Basins {
    sets: UnionFind,
    peaks: Vec<Peak>,
    has_pass: Vec<bool>,
}

impl Basins {
    pub(super) fn new(peaks: &[Peak]) -> Self {
        Self {
            sets: UnionFind::new(peaks.len()),
            peaks: peaks.to_vec(),
            has_pass: vec![false; peaks.len()],
        }
    }

    fn add(&mut self, peak: Peak) -> u32 {
        self.peaks.push(peak);
        self.has_pass.push(false);
        self.sets.push()
    }

    /// Two basins meet at a saddle of some width. They merge, unless it is a pass between the peaks returned.
    #[inline]
    pub(super) fn meet(
        &mut self,
        basins: [u32; 2],
        width: f32,
        rules: &Rules,
    ) -> Option<[Peak; 2]> {
        // Which is the lower, and whether they are one already, are tosses of a coin; so neither is a branch.
        let roots = basins.map(|basin| self.sets.root(basin) as usize);
        let is_second_lower = self.peaks[roots[1]].rank < self.peaks[roots[0]].rank;
        let [low, high] = select_unpredictable(is_second_lower, [roots[1], roots[0]], roots);
        let widths = [self.peaks[low].width, self.peaks[high].width];
        if (low == high) | is_roughness(width, widths, self.has_pass[low], rules) {
            self.sets.absorb(high as u32, low as u32);
            self.has_pass[high] |= self.has_pass[low];
            return None;
        }
        self.has_pass[high] = true;
        self.has_pass[low] = true;
        Some(roots.map(|root| self.peaks[root]))
    }
}

/// The widest cell beside one, or else that cell's rank, since it is a peak.
#[inline(always)]
pub(super) fn step_up(
    clearance: &Clearance,
    middle: Middle,
    cell: Cell,
) -> ControlFlow<Rank, Cell> {
    let (ring, here) = middle.around(clearance, cell);
    let widest = ring[0].max(ring[2]).max(ring[4].max(ring[6]));
    match widest < here {
        true => ControlFlow::Break(here.rank(cell)),
        false => ControlFlow::Continue(widest.cell(cell)),
    }
}

struct Climber<'a> {
    clearance: &'a Clearance,
    middle: Middle,
    /// One more than the basin that a cell leads to, if a climb has passed it.
    trails: &'a mut Layer<u32>,
    climb: Vec<Cell>,
}

impl Climber<'_> {
    /// The basin of the peak that is reached by always stepping to the widest neighbour.
    fn basin(&mut self, mut cell: Cell, basins: &mut Basins) -> u32 {
        while self.trails[cell] == 0 {
            match step_up(self.clearance, self.middle, cell) {
                ControlFlow::Break(peak) => {
                    self.trails[cell] = basins.add(Peak::new(self.clearance, peak)) + 1
                }
                ControlFlow::Continue(next) => self.climb.push(std::mem::replace(&mut cell, next)),
            }
        }
        let trail = self.trails[cell];
        for passed in self.climb.drain(..) {
            self.trails[passed] = trail;
        }
        trail - 1
    }
}
