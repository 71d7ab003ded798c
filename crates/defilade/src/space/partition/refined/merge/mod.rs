//! Merges the pieces between cuts into regions.

mod corridors;
mod doorways;
mod nooks;
mod regions;

use super::{
    Rules,
    cuts::{CutKind, Gap},
};
use crate::{
    cancel,
    grid::{Cell, Components, Layer},
    space::partition::span,
    terrain::Clearance,
};
use regions::{Piece, Regions};

/// A gap in a cut, as an edge between two pieces.
struct Opening {
    pieces: [u32; 2],
    kind: CutKind,
    /// In cells, for comparing with the regions on either side.
    width: f32,
    /// The gap that a unit sees.
    gap: f32,
    jambs: u8,
    /// The walls at the ends of its cut.
    cut_ends: [Cell; 2],
    /// Whether a corridor is on one side.
    ends_corridor: bool,
    /// The share of a side's width from which the opening is no narrowing of it.
    ratio: f32,
}

/// The region of each piece, numbered from 0 in cell order.
pub(super) fn regions_of_pieces(
    clearance: &Clearance,
    pieces: &Components,
    piece_at: &Layer<u32>,
    gaps: &[Gap],
    rules: &Rules,
) -> Vec<u32> {
    let mut openings: Vec<Opening> =
        cancel::checked(gaps).map(|gap| Opening::new(clearance, piece_at, gap, rules)).collect();
    openings.sort_by(|a, b| b.width.total_cmp(&a.width).then(b.gap.total_cmp(&a.gap)));
    cancel::check();
    let mut regions = Regions::new(clearance, pieces);

    corridors::mark(regions.clone(), &mut openings, rules);
    regions.merge_where(&openings, |opening, _, _| {
        opening.kind == CutKind::Mouth && !opening.ends_corridor
    });
    regions.merge_where(&openings, Opening::narrows_neither);
    regions.merge_where(&openings, Opening::is_wide);
    doorways::doubt(&mut regions, &mut openings, rules);
    regions.merge_where(&openings, Opening::is_wide);
    regions.merge_where(&openings, |_, a, b| a.area.min(b.area) < rules.min_region_area);
    nooks::absorb(&mut regions, &openings, clearance.free_cells(), pieces, rules);
    regions.into_numbers()
}

impl Opening {
    fn new(clearance: &Clearance, piece_at: &Layer<u32>, gap: &Gap, rules: &Rules) -> Self {
        let jambs = doorways::jambs(clearance.free_cells(), gap.cut_ends);
        // Clutter in a gateway is a post between two doors; in a passage it is only a pillar.
        let clutter_counts = jambs > 0 || gap.kind == CutKind::Neck;
        Self {
            pieces: gap.sides().map(|cell| piece_at[cell]),
            kind: gap.kind,
            width: if clutter_counts { gap.cut_width } else { span::gap(gap.cut_ends) },
            gap: gap.width(),
            jambs,
            cut_ends: gap.cut_ends,
            ends_corridor: false,
            ratio: rules.ratio_at(jambs),
        }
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
