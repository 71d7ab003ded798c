//! Pieces of the level, measured, and merged into sets.

use super::Opening;
use crate::{
    cancel,
    grid::{Cell, Components, UnionFind, min_max},
    space::partition::{
        refined::{Rank, girth},
        span,
    },
    terrain::Clearance,
};
use fearless_simd::dispatch;
use std::ops::{Index, IndexMut};

/// Below this width in cells, the error of `girth` is enough to change a decision.
const SMALL_WIDTH: f32 = 8.0;

#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub area: u32,
    /// The width at its widest, in cells.
    pub width: f32,
    /// How often its side walls start or shift. Counted only where it may be a nook.
    pub steps: u32,
}

/// Sets of pieces. Indexing with a set's root describes the whole set.
#[derive(Clone)]
pub(super) struct Regions {
    sets: UnionFind,
    pieces: Vec<Piece>,
}

impl Regions {
    pub(super) fn new(clearance: &Clearance, pieces: &Components) -> Self {
        Self { sets: UnionFind::new(pieces.count()), pieces: measure(clearance, pieces) }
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

    /// Takes each opening in turn, and merges across it if `rule` says so, given the narrower and
    /// the wider side.
    pub(super) fn merge_where(
        &mut self,
        openings: &[Opening],
        rule: impl Fn(&Opening, Piece, Piece) -> bool,
    ) {
        for opening in cancel::checked(openings) {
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

fn measure(clearance: &Clearance, pieces: &Components) -> Vec<Piece> {
    let mut measured = vec![(0, Rank::new(0, Cell::default())); pieces.count()];
    dispatch!(crate::simd::best(), simd => {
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
        .map(|(area, peak)| Piece { area, steps: 0, width: width_at(clearance, peak) })
        .collect()
}

/// In the bend or crossing of narrow corridors, `girth` is up to a cell more than the true gap.
fn width_at(clearance: &Clearance, peak: Rank) -> f32 {
    let girth = girth(clearance, peak.cell());
    // A peak with a wall straight across from it is measured well, unless it touches that wall.
    let is_by_corner = peak.squared() == 1 || peak.squared().isqrt().pow(2) != peak.squared();
    let ends = (girth < SMALL_WIDTH && is_by_corner).then(|| span::across(clearance, peak.cell()));
    ends.flatten().map_or(girth, |ends| span::gap(ends).clamp(girth - 1.0, girth))
}
