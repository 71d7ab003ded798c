//! The pieces between the cuts, each with its runs and measures.

use super::zone::Zone;
use crate::{
    grid::{BitGrid, Cell, Components, Fences, Layer, Rect, Run, Runs, Size},
    space::partition::{
        Overlap, Region, RegionId,
        live::add_overlaps,
        rank::Middle,
        refined::merge::{self, Tally},
        region::{self, Share},
    },
    terrain::Clearance,
};
use fearless_simd::{Simd, dispatch};

#[derive(Clone)]
struct Piece {
    /// In cell order.
    runs: Vec<Run>,
    bounds: Rect,
    measures: merge::Piece,
    corners: u32,
    share: Share,
    /// What its cells are painted with, or 0 if it is new.
    label: u32,
}

#[derive(Clone)]
pub(super) struct Pieces {
    /// In the order of their first cells.
    pieces: Vec<Piece>,
    /// Scratch for the cells that are divided again; empty between calls.
    loose: BitGrid,
}

/// How the pieces' places have changed.
pub(super) struct Renewal {
    /// For each old piece, unless it was divided again.
    kept: Vec<Option<u32>>,
    components: Components,
    /// For each of those.
    fresh: Vec<u32>,
}

impl Renewal {
    /// `old` is the place that the cell's piece had. It must be given unless the cell was stale.
    pub fn piece_at(&self, cell: Cell, old: Option<u32>) -> u32 {
        let fresh =
            || self.fresh[self.components.part_at(cell).expect("the cell was divided again")];
        old.and_then(|old| self.kept[old as usize]).unwrap_or_else(fresh)
    }
}

impl Pieces {
    pub fn new(size: Size) -> Self {
        Self { pieces: Vec::new(), loose: BitGrid::filled(size, false) }
    }

    /// Divides the stale pieces again, with the cells that the edits have freed. The stale zone holds the
    /// edits and the cells beside them.
    pub fn renew(
        &mut self,
        [clearance, structure]: [&Clearance; 2],
        middle: Middle,
        fences: &Fences,
        edits: &Zone,
        stale: &Zone,
    ) -> Renewal {
        let is_stale = Vec::from_iter(self.pieces.iter().map(|piece| piece.is_in(stale)));
        let components = self.divide(clearance.free_cells(), fences, edits, &is_stale);
        let mut runs = vec![Vec::new(); components.count()];
        components.runs().for_each(|(run, number)| runs[number].push(run));
        let mut fresh = Vec::with_capacity(runs.len());
        dispatch!(crate::simd::best(), simd => {
            for runs in runs {
                fresh.push(Piece::new(simd, runs, [clearance, structure], middle));
            }
        });

        let mut renewal =
            Renewal { kept: vec![None; is_stale.len()], components, fresh: Vec::new() };
        let room = Vec::with_capacity(self.pieces.len() + fresh.len());
        let old = std::mem::replace(&mut self.pieces, room).into_iter().enumerate();
        let mut kept = old.filter(|&(place, _)| !is_stale[place]).peekable();
        for next in fresh.into_iter().map(Some).chain([None]) {
            let is_before = |piece: &Piece| {
                next.as_ref().is_none_or(|next| piece.runs[0].cell(0) < next.runs[0].cell(0))
            };
            while let Some((place, piece)) = kept.next_if(|(_, piece)| is_before(piece)) {
                renewal.kept[place] = Some(self.pieces.len() as u32);
                self.pieces.push(piece);
            }
            renewal.fresh.push(self.pieces.len() as u32);
            self.pieces.extend(next);
        }
        renewal
    }

    fn divide(
        &mut self,
        free: &BitGrid,
        fences: &Fences,
        edits: &Zone,
        is_stale: &[bool],
    ) -> Components {
        let stale = || {
            self.pieces
                .iter()
                .zip(is_stale)
                .filter(|&(_, &is_stale)| is_stale)
                .map(|(piece, _)| piece)
        };
        for run in stale().flat_map(|piece| &piece.runs) {
            self.loose.insert_span(run.row(), run.columns());
        }
        for edit in edits.rects() {
            for y in edit.rows() {
                self.loose.insert_span(y, edit.columns());
                let words = self.loose.row_mut(y).iter_mut().zip(free.row(y));
                words.for_each(|(loose, free)| *loose &= free);
            }
        }
        let bounds = stale().map(|piece| piece.bounds).chain(edits.rects()).reduce(Rect::union);
        let rows = bounds.map_or(0..0, Rect::rows);
        let components = Runs::fenced_components_in(&self.loose, fences, rows.clone());
        rows.for_each(|y| self.loose.row_mut(y).fill(0));
        components
    }

    pub fn measures(&self) -> Vec<merge::Piece> {
        self.pieces.iter().map(|piece| piece.measures).collect()
    }

    pub fn corners(&self) -> Vec<u32> {
        self.pieces.iter().map(|piece| piece.corners).collect()
    }

    /// Paints the pieces whose label has changed, and returns each piece's overlaps.
    pub fn paint(&mut self, region_of: &[u32], labels: &mut Layer<u32>) -> Vec<Overlap> {
        let mut overlaps = Vec::with_capacity(self.pieces.len());
        dispatch!(crate::simd::best(), _ => {
            for (piece, region) in self.pieces.iter_mut().zip(region_of) {
                let new = RegionId(region + 1);
                let old = RegionId::new(std::mem::replace(&mut piece.label, new.0));
                overlaps.extend(old.map(|old| Overlap { old, new, cell_count: piece.measures.area as usize }));
                if old == Some(new) {
                    continue;
                }
                for run in &piece.runs {
                    let cells = &mut labels.row_mut(run.row())[run.columns()];
                    if old.is_none() {
                        add_overlaps(&mut overlaps, cells, new.0);
                    }
                    cells.fill(new.0);
                }
            }
        });
        overlaps
    }

    pub fn regions(&self, clearance: &Clearance) -> Vec<Region> {
        region::join(
            self.pieces.iter().map(|piece| (&piece.share, piece.label as usize - 1)),
            clearance,
        )
    }
}

impl Piece {
    #[inline(always)]
    fn new<S: Simd>(
        simd: S,
        runs: Vec<Run>,
        [clearance, structure]: [&Clearance; 2],
        middle: Middle,
    ) -> Self {
        let mut tally = Tally::new();
        let mut bounds = rect_of(runs[0]);
        let mut corners = 0;
        for &run in &runs {
            tally.add(simd, structure, middle, run);
            bounds = bounds.union(rect_of(run));
            corners += merge::corners(structure.free_cells(), run);
        }
        let share = Share::new(simd, clearance, &runs);
        Self {
            runs,
            bounds,
            measures: tally.into_piece(structure, middle),
            corners,
            share,
            label: 0,
        }
    }

    fn is_in(&self, zone: &Zone) -> bool {
        zone.rects().any(|rect| {
            rect.overlaps(self.bounds) && self.runs.iter().any(|&run| rect.overlaps(rect_of(run)))
        })
    }
}

fn rect_of(run: Run) -> Rect {
    Rect { first: run.cell(0), last: run.cell(run.columns().len() - 1) }
}
