//! Decides where to cut each pass.
//!
//! In a corridor of even width the saddle is an accident of cell order. So the ridge is followed
//! both ways until the ground widens, and the cut goes in the middle of that passage, or at both
//! of its ends if it is long.

use super::{Cuts, Rank, Rules, flood::Pass, girth};
use crate::{
    grid::{BitGrid, Cell},
    space::partition::span,
    terrain::Clearance,
};
use std::{cmp::Reverse, collections::BinaryHeap};

/// A passage ends where its clearance has grown by this share, and by at least a cell.
const MOUTH: f32 = 0.1;
/// Widths within this many cells of the least count as equal, as along a diagonal corridor.
const AS_NARROW: f32 = 0.3;

pub(super) fn cut_across(clearance: &Clearance, passes: Vec<Pass>, rules: &Rules, cuts: &mut Cuts) {
    let mut walker = RidgeWalker::new(clearance);
    let (mut ridge, mut widths) = (Vec::new(), Vec::new());
    for pass in passes {
        let narrowest = (pass.saddle.squared() as f32).sqrt();
        let wider = narrowest + (MOUTH * narrowest).max(1.0);
        let mouth = |peak: Rank| peak.squared().min((wider * wider).ceil() as u32);
        let [(back, back_peak), (on, on_peak)] = pass.sides;

        ridge.clear();
        let opens_back = walker.walk(back, pass.saddle, mouth(back_peak), &mut ridge);
        ridge.push(pass.saddle.cell());
        let onward = ridge.len();
        let opens_on = walker.walk(on, pass.saddle, mouth(on_peak), &mut ridge);
        ridge[onward..].reverse();
        widths.clear();
        widths.extend(ridge.iter().map(|&cell| girth(clearance, cell)));

        let (sites, is_long) = sites(&ridge, &widths, [opens_back, opens_on], rules);
        let mut cut_at =
            |cell| span::across(clearance, cell).is_some_and(|ends| cuts.add(ends, is_long));
        let mut any = false;
        for site in sites.into_iter().flatten() {
            any |= cut_at(site);
        }
        if !any {
            cut_at(pass.saddle.cell());
        }
    }
}

/// The one or two cells of a ridge to cut through, and whether it is long. An end that does not
/// open has run into another passage.
fn sites(
    ridge: &[Cell],
    widths: &[f32],
    opens: [bool; 2],
    rules: &Rules,
) -> ([Option<Cell>; 2], bool) {
    let width = widths.iter().copied().fold(f32::INFINITY, f32::min);
    let narrow = || (0..ridge.len()).filter(|&place| widths[place] <= width + AS_NARROW);
    let (first, last) = (narrow().next().unwrap_or(0), narrow().next_back().unwrap_or(0));
    let is_long = length(&ridge[first..=last]) >= rules.corridor_length_at(width);
    let sites = match opens {
        [true, false] => [Some(ridge[first]), None],
        [false, true] => [Some(ridge[last]), None],
        [true, true] if is_long => [Some(ridge[first]), Some(ridge[last])],
        _ => {
            let middle = narrow().min_by_key(|place| (2 * place).abs_diff(first + last));
            [middle.map(|place| ridge[place]), None]
        }
    };
    (sites, is_long)
}

/// The length of a chain of cells, in strides long enough to straighten a staircase.
fn length(chain: &[Cell]) -> f32 {
    const STRIDE: usize = 6;
    let strides = (0..chain.len()).step_by(STRIDE);
    1.0 + strides.map(|i| chain[i].distance(chain[(i + STRIDE).min(chain.len() - 1)])).sum::<f32>()
}

/// A widest-first search that never visits a cell twice, even over many walks. That keeps the
/// total work linear, and passages apart.
struct RidgeWalker<'a> {
    clearance: &'a Clearance,
    visited: BitGrid,
    /// Each cell reached, and the place in this list of the cell that it was reached from.
    reached: Vec<(Cell, u32)>,
    /// Squared clearance and place in `reached`. Oldest first crosses level ground the short way.
    queue: BinaryHeap<(u32, Reverse<u32>)>,
}

impl<'a> RidgeWalker<'a> {
    fn new(clearance: &'a Clearance) -> Self {
        let visited = BitGrid::filled(clearance.size(), false);
        Self { clearance, visited, reached: Vec::new(), queue: BinaryHeap::new() }
    }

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
            let (ring, _) = Rank::around(self.clearance, cell);
            for rank in [ring[0], ring[6], ring[2], ring[4]] {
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
