//! Merges the pieces between cuts into regions.

mod corridors;
mod doorways;
mod nooks;
mod regions;

use super::{
    Rules,
    cuts::{CutKind, Gap},
    piece_at,
};
use crate::{
    cancel,
    grid::{BitGrid, Cell, Components, Rect, Size},
    space::partition::span,
    terrain::Clearance,
};
use regions::Regions;

pub(super) use nooks::corners;
pub(super) use regions::{Piece, Tally};

/// A gap in a cut, as an edge between two pieces.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub pieces: [u32; 2],
    kind: CutKind,
    /// In cells, for comparing with the regions on either side.
    width: f32,
    /// The gap that a unit sees.
    gap: f32,
    /// The walls at the ends of its cut.
    cut_ends: [Cell; 2],
    /// Whether a corridor is on one side.
    ends_corridor: bool,
    /// The share of a side's width from which the opening is no narrowing of it.
    ratio: f32,
}

/// The region of each piece, numbered from 0 in cell order. The second clearance takes seams for walls.
pub(super) fn regions_of_pieces(
    [clearance, in_sheets]: [&Clearance; 2],
    pieces: &Components,
    gaps: &[Gap],
    rules: &Rules,
) -> Vec<u32> {
    let opening = |gap: &Gap| {
        let sides = gap.sides().map(|cell| piece_at(pieces, cell));
        Opening::new(clearance.free_cells(), gap, sides, rules)
    };
    let openings = cancel::checked(gaps).map(opening).collect();
    let mut measured = regions::measure(in_sheets, rules.middle, pieces);
    if clearance.storeys().are_several() {
        for (piece, widest) in measured.iter_mut().zip(regions::widest(clearance, pieces)) {
            piece.width = piece.width.max(widest);
        }
    }
    let free = clearance.free_cells();
    merge(measured, openings, free, rules, |is_wanted| {
        let mut counts = vec![0; pieces.count()];
        for (run, piece) in pieces.runs().filter(|&(_, piece)| is_wanted[piece]) {
            counts[piece] += corners(free, run);
        }
        counts
    })
}

/// As [`regions_of_pieces`]. `count_corners` gives the [`corners`] of each piece, or at least of those wanted.
pub(super) fn merge(
    pieces: Vec<Piece>,
    mut openings: Vec<Opening>,
    free: &BitGrid,
    rules: &Rules,
    count_corners: impl FnOnce(&[bool]) -> Vec<u32>,
) -> Vec<u32> {
    // The bits of widths, which are not negative, are in their order.
    openings.sort_by_cached_key(|opening| {
        !(u64::from(opening.width.to_bits()) << 32 | u64::from(opening.gap.to_bits()))
    });
    cancel::check();
    let mut regions = Regions::new(pieces);

    corridors::mark(regions.clone(), &mut openings, rules);
    regions.merge_where(&mut openings, |opening, _, _| {
        opening.kind == CutKind::Mouth && !opening.ends_corridor
    });
    regions.merge_where(&mut openings, Opening::narrows_neither);
    regions.merge_where(&mut openings, Opening::is_wide);
    doorways::doubt(&mut regions, &mut openings, rules);
    regions.merge_where(&mut openings, Opening::is_wide);
    regions.merge_where(&mut openings, |_, a, b| a.area.min(b.area) < rules.min_region_area);
    nooks::absorb(&mut regions, &mut openings, free, rules, count_corners);
    regions.into_numbers()
}

impl Opening {
    pub(super) fn new(free: &BitGrid, gap: &Gap, pieces: [u32; 2], rules: &Rules) -> Self {
        let jambs = if gap.meets_seam { 0 } else { doorways::jambs(free, gap.cut_ends) };
        // Clutter in a gateway is a post between two doors; in a passage it is only a pillar.
        let clutter_counts = gap.meets_seam || jambs > 0 || gap.kind == CutKind::Neck;
        Self {
            pieces,
            kind: gap.kind,
            width: if clutter_counts { gap.cut_width } else { span::gap(gap.cut_ends) },
            gap: gap.width(),
            cut_ends: gap.cut_ends,
            ends_corridor: false,
            ratio: rules.ratio_at(jambs),
        }
    }

    /// A rectangle round the cells that were read to find its jambs.
    pub(super) fn looks_at(&self, size: Size) -> Rect {
        let [a, b] = self.cut_ends;
        Rect::between(a, b).grown(span::gap(self.cut_ends) as i32 + 4, size)
    }

    /// Such pieces merge first, so that a corridor is whole before it meets a room.
    fn narrows_neither(&self, _narrower: Piece, wider: Piece) -> bool {
        self.width >= self.ratio * wider.width
    }

    fn is_wide(&self, narrower: Piece, wider: Piece) -> bool {
        // A corridor is no wider than its own mouth, so it is held against the room instead.
        self.width >= self.ratio * if self.ends_corridor { wider.width } else { narrower.width }
    }
}
