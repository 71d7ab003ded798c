//! Picks the candidates with the highest scores.

use super::{Querier, Query, Situation};
use crate::{
    cancel,
    grid::{BitGrid, Cell, Rect, Run},
};
use std::cmp::Reverse;

/// Up to so many positions are found by a pass each, rather than by sorting.
const FEW: usize = 12;

/// Whether two cells keep a spacing, in cells.
#[inline]
fn are_apart(situation: &Situation, a: Cell, b: Cell, spacing: f32) -> bool {
    situation.distance_squared(a, b) as f32 >= (spacing * spacing * (1.0 - 4e-7)).max(0.5)
}

impl Querier {
    /// Whether a candidate keeps its distance from those picked.
    #[inline]
    pub(super) fn is_apart(&self, slot: u32, spacing: f32, situation: &Situation) -> bool {
        let cell = self.cells[slot as usize];
        let least = spacing / situation.map.cell_size();
        self.kept.iter().all(|&other| are_apart(situation, cell, self.cells[other as usize], least))
    }

    pub(super) fn pick_best(&mut self, query: &Query, situation: &Situation) {
        // Scores are not negative, so their bits are in their order.
        let key = |selection: &Self, slot: usize| {
            let cell = selection.cells[slot];
            (Reverse(selection.totals[slot].to_bits()), situation.in_plan(cell), cell)
        };
        if query.count > FEW {
            let mut order = std::mem::take(&mut self.order);
            order.clear();
            order.extend(0..self.cells.len());
            let querier = &*self;
            cancel::sort_by_key(&mut order, |&slot| key(querier, slot));
            let size = situation.map.size();
            let spacing = query.spacing / situation.map.cell_size();
            self.crowded.take_if(|cells| cells.size() != size);
            let crowded = self.crowded.get_or_insert_with(|| BitGrid::filled(size, false));
            crowded.clear();
            for (slot, cell) in order.iter().map(|&slot| (slot as u32, self.cells[slot])) {
                if self.kept.len() < query.count && !crowded.get(cell) {
                    self.kept.push(slot);
                    let reach = spacing.min(1e5) as i32;
                    let columns = Rect::between(cell, cell).grown(reach, size).columns();
                    let y = situation.in_plan(cell).y;
                    let rows = situation.map.storeys().rows_over(y - reach..y + reach + 1);
                    let near = rows.flat_map(|(row, _)| Run::new(row, columns.clone()).cells());
                    near.filter(|&other| !are_apart(situation, cell, other, spacing))
                        .for_each(|other| crowded.set(other, true));
                }
            }
            self.order = order;
            return;
        }
        while self.kept.len() < query.count {
            cancel::check();
            let mut best = None;
            let mut to_match = 0.0;
            for (slot, &total) in self.totals.iter().enumerate() {
                if total >= to_match
                    && best.is_none_or(|best| key(self, slot) < key(self, best))
                    && self.is_apart(slot as u32, query.spacing, situation)
                {
                    (best, to_match) = (Some(slot), total);
                }
            }
            let Some(best) = best else { return };
            self.kept.push(best as u32);
        }
    }
}
