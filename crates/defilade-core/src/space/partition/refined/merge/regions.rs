//! Pieces of the level, measured, and merged into sets.

use super::Opening;
use crate::{
    cancel,
    grid::{Components, Run, UnionFind},
    space::partition::{
        rank::{Middle, Rank},
        refined::girth,
        span,
    },
    terrain::Clearance,
};
use fearless_simd::{Simd, dispatch};
use std::{
    hint::select_unpredictable,
    ops::{Index, IndexMut},
};

/// Below this width in cells, the error of `girth` is enough to change a decision.
const SMALL_WIDTH: f32 = 8.0;

#[derive(Clone, Copy)]
pub(in super::super) struct Piece {
    pub area: u32,
    /// The width at its widest, in cells.
    pub width: f32,
    /// How many corners its walls have. Counted only where it may be a nook.
    pub corners: u32,
}

/// Sets of pieces. Indexing with a set's root describes the whole set.
#[derive(Clone)]
pub(super) struct Regions {
    sets: UnionFind,
    pieces: Vec<Piece>,
}

impl Regions {
    pub(super) fn new(pieces: Vec<Piece>) -> Self {
        Self { sets: UnionFind::new(pieces.len()), pieces }
    }

    pub(super) fn piece_count(&self) -> usize {
        self.pieces.len()
    }

    pub(super) fn root(&mut self, piece: usize) -> usize {
        self.sets.root(piece as u32) as usize
    }

    pub(super) fn sides(&mut self, opening: &Opening) -> [usize; 2] {
        opening.pieces.map(|piece| self.root(piece as usize))
    }

    /// Takes each opening in turn, and drops those that are then within one region.
    pub(super) fn merge_where(
        &mut self,
        openings: &mut Vec<Opening>,
        rule: impl Fn(&Opening, Piece, Piece) -> bool,
    ) {
        cancel::check();
        openings.retain(|opening| !self.merge_if(opening, &rule));
    }

    /// Merges across an opening if `rule` says so, given the narrower and the wider side. Returns whether
    /// the two sides are now one.
    #[inline]
    pub(super) fn merge_if(
        &mut self,
        opening: &Opening,
        rule: impl Fn(&Opening, Piece, Piece) -> bool,
    ) -> bool {
        let [a, b] = self.sides(opening);
        let one = self.pieces[a];
        let other = self.pieces[b];
        let (narrower, wider) =
            select_unpredictable(one.width < other.width, (one, other), (other, one));
        let merges = a != b && rule(opening, narrower, wider);
        if merges {
            let area = one.area + other.area;
            let corners = one.corners + other.corners;
            self.sets.absorb(a.min(b) as u32, a.max(b) as u32);
            self.pieces[a.min(b)] = Piece { area, corners, width: wider.width };
        }
        merges || a == b
    }

    pub(super) fn into_numbers(self) -> Vec<u32> {
        self.sets.into_numbers().0
    }
}

impl Index<usize> for Regions {
    type Output = Piece;

    fn index(&self, root: usize) -> &Piece {
        &self.pieces[root]
    }
}

impl IndexMut<usize> for Regions {
    fn index_mut(&mut self, root: usize) -> &mut Piece {
        &mut self.pieces[root]
    }
}

pub(super) fn measure(clearance: &Clearance, middle: Middle, pieces: &Components) -> Vec<Piece> {
    let mut tallies = vec![Tally::new(); pieces.count()];
    // The place of a run's peak matters only if no other run of its piece is wider.
    let mut peaks = vec![0; pieces.count()];
    let mut contenders = Vec::new();
    dispatch!(crate::simd::best(), simd => {
        for (run, piece) in pieces.runs() {
            tallies[piece].area += run.len();
            let widest = clearance.widest_in(simd, run);
            if widest >= peaks[piece] {
                peaks[piece] = widest;
                contenders.push((run, piece as u32, widest));
            }
        }
    });
    for (run, piece, widest) in cancel::checked(contenders) {
        if widest == peaks[piece as usize] {
            tallies[piece as usize].consider(clearance, middle, run, widest);
        }
    }
    tallies.into_iter().map(|tally| tally.into_piece(clearance, middle)).collect()
}

/// The least width in cells that each piece has at its widest, by its clearance alone.
pub(super) fn widest(clearance: &Clearance, pieces: &Components) -> Vec<f32> {
    let mut most = vec![0; pieces.count()];
    dispatch!(crate::simd::best(), simd => {
        for (run, piece) in pieces.runs() {
            most[piece] = clearance.widest_in(simd, run).max(most[piece]);
        }
    });
    most.into_iter().map(span::least_width).collect()
}

/// A piece while its runs are added, in cell order.
#[derive(Clone, Copy)]
pub(in super::super) struct Tally {
    area: u32,
    peak: Rank,
}

impl Tally {
    pub fn new() -> Self {
        Self { area: 0, peak: Rank::default() }
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, clearance: &Clearance, middle: Middle, run: Run) {
        self.area += run.len();
        let widest = clearance.widest_in(simd, run);
        if widest >= self.peak.squared() {
            self.consider(clearance, middle, run, widest);
        }
    }

    /// The most remote of a run's widest cells is the first or the last.
    #[inline]
    fn consider(&mut self, clearance: &Clearance, middle: Middle, run: Run, widest: u32) {
        let values = &clearance.squared_cells().row(run.row())[run.columns()];
        let is_widest = |&value: &u32| value == widest;
        for offset in [values.iter().position(is_widest), values.iter().rposition(is_widest)] {
            self.peak = self.peak.max(middle.rank(widest, run.cell(offset.unwrap_or(0))));
        }
    }

    pub fn into_piece(self, clearance: &Clearance, middle: Middle) -> Piece {
        Piece { area: self.area, corners: 0, width: width_at(clearance, middle, self.peak) }
    }
}

/// In the bend or crossing of narrow corridors, `girth` is up to a cell more than the true gap.
fn width_at(clearance: &Clearance, middle: Middle, peak: Rank) -> f32 {
    let girth = girth(clearance, peak.cell());
    // A peak with a wall straight across from it is measured well, unless it touches that wall.
    let is_by_corner = peak.squared() == 1 || peak.squared().isqrt().pow(2) != peak.squared();
    let ends =
        (girth < SMALL_WIDTH && is_by_corner).then(|| span::across(clearance, middle, peak.cell()));
    ends.flatten().map_or(girth, |ends| span::gap(ends).clamp(girth - 1.0, girth))
}
