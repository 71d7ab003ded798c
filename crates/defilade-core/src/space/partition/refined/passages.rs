//! Decides where to cut each pass.
//!
//! In a corridor of even width the saddle is an accident of how ties are broken. So the ridge is followed
//! both ways until the ground widens, and the cut goes in the middle of that passage. It is also
//! cut where it opens into a room, in case it turns out to be part of a corridor.
//!
//! ```text
//!          ###############
//!          ###############
//!   room   :      |      :   room        | the cut     : the mouths
//!          ###############
//!          ###############
//! ```

use super::{
    Cuts, Middle, Rank, Rules,
    cuts::CutKind,
    flood::{Pass, Peak},
    girth,
    saddles::greatest_first,
};
use crate::{
    cancel,
    grid::{BitGrid, Cell, Rect},
    space::partition::span,
    terrain::Clearance,
};
use std::{cmp::Reverse, collections::BinaryHeap};

/// A passage ends where its clearance has grown by this share, and by this many cells,
/// which rough walls alone do not reach.
const MOUTH: f32 = 0.1;
const MOUTH_CELLS: f32 = 1.6;
/// How much wider a passage is where both walls are set back by a cell, with a margin.
const ROUGH_WALLS: f32 = 2.3;
/// Widths within this many cells of the least count as equal, as along a diagonal corridor.
const AS_NARROW: f32 = 0.3;

pub(super) fn cut_across(clearance: &Clearance, passes: Vec<Pass>, rules: &Rules, cuts: &mut Cuts) {
    let mut visited = BitGrid::filled(clearance.size(), false);
    let mut cutter = Cutter::new(clearance, rules.middle, &mut visited);
    for pass in cancel::checked(passes) {
        cutter.cut(pass, rules, cuts);
    }
}

pub(super) struct Cutter<'a> {
    pub walker: RidgeWalker<'a>,
    ridge: Vec<Cell>,
    widths: Vec<f32>,
}

impl<'a> Cutter<'a> {
    /// `visited` has the cells that the walks of earlier passes have used up.
    pub(super) fn new(clearance: &'a Clearance, middle: Middle, visited: &'a mut BitGrid) -> Self {
        let walker = RidgeWalker {
            clearance,
            middle,
            visited,
            used: Vec::new(),
            reached: Vec::new(),
            queue: BinaryHeap::new(),
        };
        Self { walker, ridge: Vec::new(), widths: Vec::new() }
    }

    /// Returns a rectangle round the walls that it has looked at for its cuts.
    pub(super) fn cut(&mut self, pass: Pass, rules: &Rules, cuts: &mut Cuts) -> Rect {
        let Self { walker, ridge, widths } = self;
        let clearance = walker.clearance;
        walker.used.clear();
        let narrowest = (pass.saddle.squared() as f32).sqrt();
        let wider = narrowest + (MOUTH * narrowest).max(MOUTH_CELLS);
        let mouth = |peak: Peak| peak.rank.squared().min((wider * wider).ceil() as u32);
        let [(back, back_peak), (on, on_peak)] = pass.sides;

        ridge.clear();
        let opens_back = walker.walk(back, pass.saddle, mouth(back_peak), ridge);
        ridge.push(pass.saddle.cell());
        let onward = ridge.len();
        let opens_on = walker.walk(on, pass.saddle, mouth(on_peak), ridge);
        ridge[onward..].reverse();
        widths.clear();
        widths.extend(ridge.iter().map(|&cell| girth(clearance, cell)));

        let passage = Passage::new(ridge, widths);
        let mut looked_at = Rect::between(pass.saddle.cell(), pass.saddle.cell());
        let mut cut_at = |cell, kind| {
            looked_at = looked_at.union(span::looks_at(clearance, cell));
            span::across(clearance, rules.middle, cell).is_some_and(|ends| cuts.add(ends, kind))
        };
        let site = passage.site([opens_back, opens_on]);
        let kind = passage.kind();
        if !cut_at(ridge[site], kind) {
            cut_at(pass.saddle.cell(), kind);
        }
        for (opens, peak, end) in [(opens_back, back_peak, End::Back), (opens_on, on_peak, End::On)]
        {
            let into_room = passage.width < rules.ratio_at(2) * peak.width;
            if opens && into_room && rules.corridor_length.is_finite() {
                let mouth = ridge[passage.mouth(end)];
                if mouth.distance(ridge[site]) >= (passage.width / 2.0).max(2.0) {
                    cut_at(mouth, CutKind::Mouth);
                }
            }
        }
        looked_at
    }
}

#[derive(Clone, Copy)]
enum End {
    Back,
    On,
}

/// A stretch of ridge with the width at each cell. Places are counted along it.
struct Passage<'a> {
    ridge: &'a [Cell],
    widths: &'a [f32],
    /// The least width, and the first and last place that have it.
    width: f32,
    first: usize,
    last: usize,
}

impl<'a> Passage<'a> {
    fn new(ridge: &'a [Cell], widths: &'a [f32]) -> Self {
        let width = widths.iter().copied().fold(f32::INFINITY, f32::min);
        let is_narrow = |&here: &f32| here <= width + AS_NARROW;
        let first = widths.iter().position(is_narrow).unwrap_or(0);
        Self { ridge, widths, width, first, last: widths.iter().rposition(is_narrow).unwrap_or(0) }
    }

    fn kind(&self) -> CutKind {
        let is_short = length(&self.ridge[self.first..=self.last]) < self.width;
        if is_short { CutKind::Neck } else { CutKind::Passage }
    }

    /// The narrow place nearest to the middle; or to the open end, if the other end has run into
    /// another passage.
    fn site(&self, opens: [bool; 2]) -> usize {
        let twice_wanted = match opens {
            [true, false] => 2 * self.first,
            [false, true] => 2 * self.last,
            _ => self.first + self.last,
        };
        let narrow =
            (self.first..=self.last).filter(|&place| self.widths[place] <= self.width + AS_NARROW);
        narrow.min_by_key(|place| (2 * place).abs_diff(twice_wanted)).unwrap_or(self.first)
    }

    /// Coming in from one end, the place where the passage stops narrowing.
    fn mouth(&self, end: End) -> usize {
        let count = self.widths.len();
        let inwards = |step: usize| match end {
            End::Back => step,
            End::On => self.widths.len() - 1 - step,
        };
        let width = |step: usize| self.widths[inwards(step.min(count - 1))];
        // Two steps ahead, because a slanting ridge is a staircase.
        let has_levelled = |&step: &usize| {
            width(step) <= self.width + ROUGH_WALLS
                && width(step) <= width(step + 1).min(width(step + 2))
        };
        inwards((0..count).find(has_levelled).unwrap_or(0))
    }
}

/// The length of a chain of cells, in strides long enough to straighten a staircase.
fn length(chain: &[Cell]) -> f32 {
    const STRIDE: usize = 6;
    let strides = (0..chain.len()).step_by(STRIDE);
    1.0 + strides.map(|i| chain[i].distance(chain[(i + STRIDE).min(chain.len() - 1)])).sum::<f32>()
}

/// A widest-first search that never visits a cell twice, even over many walks. That keeps the
/// total work linear, and passages apart.
pub(super) struct RidgeWalker<'a> {
    clearance: &'a Clearance,
    middle: Middle,
    pub visited: &'a mut BitGrid,
    /// The cells that the last pass added to those.
    pub used: Vec<Cell>,
    /// Each cell reached, and the place in this list of the cell that it was reached from.
    reached: Vec<(Cell, u32)>,
    /// Squared clearance and place in `reached`. Oldest first crosses level ground the short way.
    queue: BinaryHeap<(u32, Reverse<u32>)>,
}

impl RidgeWalker<'_> {
    /// Appends the way from the first cell with a squared clearance of `mouth` back to `start`,
    /// over cells flooded before `saddle`. Returns false, and appends nothing, if there is none.
    fn walk(&mut self, start: Cell, saddle: Rank, mouth: u32, way: &mut Vec<Cell>) -> bool {
        self.reached.clear();
        self.queue.clear();
        self.reached.push((start, 0));
        self.queue.push((self.clearance.squared_at(start), Reverse(0)));
        while let Some((squared, Reverse(mut place))) = self.queue.pop() {
            let cell = self.reached[place as usize].0;
            if squared >= mouth {
                way.push(cell);
                while place != 0 {
                    place = self.reached[place as usize].1;
                    way.push(self.reached[place as usize].0);
                }
                return true;
            }
            if self.visited.get(cell) {
                continue;
            }
            self.visited.set(cell, true);
            self.used.push(cell);
            let (ring, _) = self.middle.around(self.clearance, cell);
            for side in greatest_first([ring[0], ring[2], ring[4], ring[6]]) {
                let rank = side.rank(cell);
                let side = rank.cell();
                if rank > saddle && !self.visited.get(side) {
                    self.queue.push((rank.squared(), Reverse(self.reached.len() as u32)));
                    self.reached.push((side, place));
                }
            }
        }
        false
    }
}
