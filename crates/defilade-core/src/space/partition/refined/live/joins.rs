//! The peaks that each saddle joins, kept so that the flood can run again without reading a cell.

use super::zone::Zone;
use crate::{
    cancel,
    grid::{Cell, Rect},
    space::partition::refined::{
        Middle, Rank, Rules,
        flood::{Basins, Pass, Peak, step_up},
        girth, saddles,
    },
    terrain::Clearance,
};
use std::{cmp::Reverse, collections::HashMap, ops::ControlFlow};

/// A saddle, with its first side and one other. It is kept small, since every edit goes through all.
#[derive(Clone, Copy)]
struct Join {
    saddle: Rank,
    width: f32,
    /// As steps from the saddle.
    sides: [[i8; 2]; 2],
    /// Places in [`Joins::peaks`].
    peaks: [u32; 2],
    /// The corners of a rectangle round the saddle and the climbs from all its sides.
    bounds: [[u16; 2]; 2],
}

impl Join {
    fn bounds(&self) -> Rect {
        let [first, last] = self.bounds.map(|[x, y]| Cell::new(x.into(), y.into()));
        Rect { first, last }
    }

    fn side(&self, side: usize) -> Cell {
        let [dx, dy] = self.sides[side];
        self.saddle.cell().offset(dx.into(), dy.into())
    }
}

#[derive(Clone, Default)]
pub(super) struct Joins {
    /// In flood order.
    joins: Vec<Join>,
    /// Some are peaks no more, and no join names those.
    peaks: Vec<Peak>,
    peak_at: HashMap<Cell, u32>,
}

impl Joins {
    /// The passes in flood order.
    pub fn passes(&mut self, clearance: &Clearance, changed: &Zone, rules: &Rules) -> Vec<Pass> {
        self.renew(clearance, rules.middle, changed);
        let mut basins = Basins::new(&self.peaks);
        let pass = |join: &Join| {
            let peaks = basins.meet(join.peaks, join.width, rules)?;
            Some(Pass {
                saddle: join.saddle,
                sides: [0, 1].map(|side| (join.side(side), peaks[side])),
            })
        };
        self.joins.iter().filter_map(pass).collect()
    }

    fn renew(&mut self, clearance: &Clearance, middle: Middle, changed: &Zone) {
        let Some(all) = changed.rects().reduce(Rect::union) else { return };
        let mut saddles = Vec::new();
        self.joins.retain(|join| {
            let is_stale = all.overlaps(join.bounds()) && changed.touches(join.bounds());
            let cell = join.saddle.cell();
            if is_stale && !changed.touches(Rect::between(cell, cell)) {
                saddles.push(join.saddle);
            }
            !is_stale
        });
        for rect in changed.rects() {
            saddles.extend(saddles::within(clearance, middle, rect, crate::simd::best()));
        }
        saddles.sort_unstable_by_key(|&saddle| Reverse(saddle));
        saddles.dedup();

        let mut fresh = Vec::new();
        for saddle in cancel::checked(saddles) {
            self.add_joins(clearance, middle, saddle, &mut fresh);
        }
        insert_in_order(&mut self.joins, &fresh);
        // A join has two peaks, so by now most of them are no longer in use.
        if self.peaks.len() > 4 * self.joins.len() {
            self.drop_old_peaks();
        }
    }

    fn add_joins(
        &mut self,
        clearance: &Clearance,
        middle: Middle,
        saddle: Rank,
        joins: &mut Vec<Join>,
    ) {
        let mut sides = saddles::sides(clearance, middle, saddle);
        let Some(first) = sides.next() else { return };
        let mut bounds = Rect::between(saddle.cell(), saddle.cell());
        let first_peak = self.climb(clearance, middle, first, &mut bounds);
        let width = girth(clearance, saddle.cell());
        let start = joins.len();
        for other in sides {
            let peaks = [first_peak, self.climb(clearance, middle, other, &mut bounds)];
            let step_to = |side: Cell| {
                [side.x - saddle.cell().x, side.y - saddle.cell().y].map(|step| step as i8)
            };
            joins.push(Join {
                saddle,
                width,
                sides: [first, other].map(step_to),
                peaks,
                bounds: Default::default(),
            });
        }
        let corners = [bounds.first, bounds.last].map(|cell| [cell.x as u16, cell.y as u16]);
        joins[start..].iter_mut().for_each(|join| join.bounds = corners);
    }

    fn climb(
        &mut self,
        clearance: &Clearance,
        middle: Middle,
        mut cell: Cell,
        bounds: &mut Rect,
    ) -> u32 {
        loop {
            *bounds = bounds.with(cell);
            match step_up(clearance, middle, cell) {
                ControlFlow::Continue(next) => cell = next,
                ControlFlow::Break(rank) => return self.place_of(Peak::new(clearance, rank)),
            }
        }
    }

    fn place_of(&mut self, peak: Peak) -> u32 {
        let place = *self.peak_at.entry(peak.rank.cell()).or_insert(self.peaks.len() as u32);
        match self.peaks.get_mut(place as usize) {
            Some(old) => *old = peak,
            None => self.peaks.push(peak),
        }
        place
    }

    fn drop_old_peaks(&mut self) {
        let Self { mut joins, peaks, .. } = std::mem::take(self);
        for join in &mut joins {
            join.peaks = join.peaks.map(|place| self.place_of(peaks[place as usize]));
        }
        self.joins = joins;
    }
}

/// Works from the back, so that each old join moves once.
fn insert_in_order(joins: &mut Vec<Join>, fresh: &[Join]) {
    let mut unmoved = joins.len();
    joins.extend_from_slice(fresh);
    for (before, join) in fresh.iter().enumerate().rev() {
        let place = joins[..unmoved].partition_point(|old| old.saddle > join.saddle);
        joins.copy_within(place..unmoved, place + before + 1);
        joins[place + before] = *join;
        unmoved = place;
    }
}
