//! Merges the pieces between cuts into regions.

use super::{Rank, Rules, cuts::Gap, doorway, girth};
use crate::{
    grid::{BitGrid, Cell, Components, Layer, UnionFind, min_max},
    space::partition::span,
    terrain::Clearance,
};
use fearless_simd::{Level, dispatch};

/// A region is a dead end behind an opening if all its exits come to no more than this many times
/// that opening's width.
const DEAD_END: f32 = 1.5;
/// A region is walled if its exits come to no more than this many times the root of its area:
/// half the perimeter of a square.
const WALLED: f32 = 2.0;
/// Corners and ends make a corridor's area over its width a little less than its length.
const CORRIDOR_FILL: f32 = 0.75;
/// A ragged region is a nook in a cliff if it has less than this share of the level's typical
/// region area, and less than `NOOK_LIMIT` times the minimum area.
const NOOK_SHARE: f32 = 0.03;
const NOOK_LIMIT: f32 = 30.0;
/// A region is ragged if its side walls start or shift more often than this. A rectangle has 2,
/// and each passage from it adds up to 2.
const MAX_STEPS: u32 = 6;

#[derive(Clone, Copy)]
struct Piece {
    area: u32,
    /// See `MAX_STEPS`. Counted only for the regions that are small enough to be nooks.
    steps: u32,
    /// The width at its widest, in cells.
    width: f32,
}

struct Opening {
    pieces: [u32; 2],
    /// In cells, for comparing with the regions on either side.
    width: f32,
    /// The gap that a unit sees.
    gap: f32,
    jambs: u8,
    is_built: bool,
    is_mouth: bool,
    /// The share of the narrower side's width from which the two sides merge.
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
        gaps.iter().map(|gap| Opening::new(clearance, piece_at, gap, rules)).collect();
    openings.sort_by(|a, b| b.width.total_cmp(&a.width).then(b.gap.total_cmp(&a.gap)));
    let mut regions =
        Regions { sets: UnionFind::new(pieces.count()), pieces: measure(clearance, pieces) };
    let is_wide = |opening: &Opening, narrower: Piece, wider: Piece| {
        // A corridor is no wider than its own mouth, so it is held against the room instead.
        let side = if opening.leads_into_corridor(narrower, rules) { wider } else { narrower };
        opening.width >= opening.ratio * side.width
    };

    // Pieces of like width come first, so that a corridor is whole before it meets a room.
    regions
        .merge_where(&openings, |opening, _, wider| opening.width >= opening.ratio * wider.width);
    regions.merge_where(&openings, is_wide);
    regions.doubt_doorways(&mut openings, rules);
    regions.merge_where(&openings, is_wide);
    regions.merge_where(&openings, |_, a, b| a.area.min(b.area) < rules.min_region_area);
    regions.absorb_nooks(&openings, clearance.free_cells(), pieces, rules);
    regions.sets.into_numbers().0
}

impl Opening {
    fn new(clearance: &Clearance, piece_at: &Layer<u32>, gap: &Gap, rules: &Rules) -> Self {
        let jambs = doorway::jambs(clearance.free_cells(), gap.cut_ends);
        Self {
            pieces: gap.sides().map(|cell| piece_at[cell]),
            // Clutter in line with a wall is part of it, like a post between two doors.
            width: if jambs > 0 { gap.cut_width } else { span::gap(gap.cut_ends) },
            gap: gap.width(),
            jambs,
            is_built: doorway::is_built(clearance.free_cells(), gap.cut_ends),
            is_mouth: gap.is_mouth,
            ratio: rules.ratio_at(jambs),
        }
    }

    /// Whether a side that is about as wide as this opening is long enough to be a corridor.
    fn leads_into_corridor(&self, side: Piece, rules: &Rules) -> bool {
        let corridor_area = CORRIDOR_FILL * self.width * rules.corridor_length_at(self.width);
        self.is_mouth || side.area as f32 >= corridor_area
    }
}

fn measure(clearance: &Clearance, pieces: &Components) -> Vec<Piece> {
    let mut measured = vec![(0, Rank::new(0, Cell::default())); pieces.count()];
    dispatch!(Level::new(), simd => {
        for (run, piece) in pieces.runs() {
            let (area, peak) = &mut measured[piece];
            *area += run.len();
            let values = &clearance.squared_cells().row(run.row())[run.columns().start..];
            let (_, widest) = min_max(simd, values, run.columns().len());
            if widest > peak.squared() {
                let offset = values.iter().position(|&value| value == widest).unwrap_or(0);
                *peak = Rank::new(widest, run.cell(offset));
            }
        }
    });
    (measured.into_iter())
        .map(|(area, peak)| Piece { area, steps: 0, width: girth(clearance, peak.cell()) })
        .collect()
}

/// Sets of pieces. The entry of a set's root describes the whole set.
struct Regions {
    sets: UnionFind,
    pieces: Vec<Piece>,
}

impl Regions {
    /// Takes each opening in turn, and merges across it if `rule` says so, given the narrower and
    /// the wider side.
    fn merge_where(&mut self, openings: &[Opening], rule: impl Fn(&Opening, Piece, Piece) -> bool) {
        for opening in openings {
            let [a, b] = self.sides(opening);
            let (one, other) = (self.pieces[a], self.pieces[b]);
            let (narrower, wider) =
                if one.width < other.width { (one, other) } else { (other, one) };
            if a != b && rule(opening, narrower, wider) {
                let (area, steps) = (one.area + other.area, one.steps + other.steps);
                let merged = Piece { area, steps, width: wider.width };
                self.pieces[self.sets.join(a as u32, b as u32) as usize] = merged;
            }
        }
    }

    /// The tips of partitions along a corridor face each other just as a door's jambs do. So a
    /// doorway keeps its higher ratio only if it closes off a dead end, and half of it if it has
    /// two jambs and walled regions on both sides.
    fn doubt_doorways(&mut self, openings: &mut [Opening], rules: &Rules) {
        let mut exits = vec![0.0; self.pieces.len()];
        for opening in openings.iter() {
            let [a, b] = self.sides(opening);
            if a != b {
                exits[a] += opening.gap;
                exits[b] += opening.gap;
            }
        }
        for opening in openings {
            let sides = self.sides(opening);
            let is_walled =
                |side: usize| exits[side] <= WALLED * (self.pieces[side].area as f32).sqrt();
            if sides.iter().all(|&side| exits[side] > DEAD_END * opening.width) {
                let between_rooms = opening.jambs == 2 && sides.into_iter().all(is_walled);
                opening.ratio = rules.ratio_at(between_rooms.into());
            }
        }
    }

    /// On a map of large regions, a cliff's pockets and ledges are above any fixed minimum area
    /// that a small room could meet. They go, unless something shows that they were meant:
    /// straight walls, a built doorway, or the length of a corridor.
    fn absorb_nooks(
        &mut self,
        openings: &[Opening],
        free: &BitGrid,
        pieces: &Components,
        rules: &Rules,
    ) {
        let limit = (NOOK_SHARE * self.typical_area() as f32)
            .min(NOOK_LIMIT * rules.min_region_area as f32);
        for (run, piece) in pieces.runs() {
            let region = &mut self.pieces[self.sets.root(piece as u32) as usize];
            if (region.area as f32) < limit {
                for (end, outwards) in [(run.cell(0), -1), (run.cell(run.columns().len() - 1), 1)] {
                    let is_at_wall =
                        |cell: Cell| free.get(cell) && !free.get(cell.offset(outwards, 0));
                    region.steps += u32::from(is_at_wall(end) && !is_at_wall(end.offset(0, -1)));
                }
            }
        }
        self.merge_where(openings, |opening, a, b| {
            let smaller = if a.area <= b.area { a } else { b };
            (smaller.area as f32) < limit
                && smaller.steps > MAX_STEPS
                && !opening.is_built
                && !opening.is_mouth
        });
    }

    /// The area of the region that the median cell is in.
    fn typical_area(&mut self) -> u32 {
        let roots = (0..self.pieces.len()).filter(|&i| self.sets.root(i as u32) == i as u32);
        let mut areas: Vec<u32> = roots.map(|root| self.pieces[root].area).collect();
        areas.sort_unstable();
        let mut left = areas.iter().sum::<u32>() / 2;
        let median = areas
            .into_iter()
            .find(|&area| left.checked_sub(area).map(|rest| left = rest).is_none());
        median.unwrap_or(0)
    }

    fn sides(&mut self, opening: &Opening) -> [usize; 2] {
        opening.pieces.map(|piece| self.sets.root(piece) as usize)
    }
}
