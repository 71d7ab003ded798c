//! Picks the best candidates: over all, or for each cluster of points.

use super::{Querier, Query, Situation};
use crate::{
    Result,
    grid::{Cell, UnionFind},
};
use std::cmp::Reverse;

/// Up to so many positions are found by a pass each, rather than by sorting.
const FEW: usize = 12;

/// A site's walk to its resources is at most so many times its distance, plus the gap of a cluster.
const DETOUR: f32 = 2.0;

impl Querier {
    /// Whether a candidate keeps its distance from those picked.
    #[inline]
    pub(super) fn is_apart(&self, slot: u32, spacing: f32, situation: &Situation) -> bool {
        let (cell, least) = (self.cells[slot as usize], spacing / situation.map.cell_size());
        let least_squared = (least * least * (1.0 - 4e-7)).max(0.5);
        self.kept
            .iter()
            .all(|&other| cell.distance_squared(self.cells[other as usize]) as f32 >= least_squared)
    }

    pub(super) fn pick_best(&mut self, query: &Query, situation: &Situation) {
        // Scores are not negative, so their bits are in their order.
        let key = |own: &Self, slot: usize| (Reverse(own.totals[slot].to_bits()), own.cells[slot]);
        if query.count > FEW {
            let mut order = std::mem::take(&mut self.order);
            order.clear();
            order.extend(0..self.cells.len());
            order.sort_unstable_by_key(|&slot| key(self, slot));
            for slot in order.iter().map(|&slot| slot as u32) {
                if self.kept.len() < query.count
                    && (query.spacing == 0.0 || self.is_apart(slot, query.spacing, situation))
                {
                    self.kept.push(slot);
                }
            }
            self.order = order;
            return;
        }
        while self.kept.len() < query.count {
            let (mut best, mut to_match) = (None, 0.0);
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

    /// Larger clusters choose first. A site's score is its cluster's share of the largest.
    pub(super) fn pick_sites(
        &mut self,
        query: &Query,
        situation: &Situation,
        name: &str,
        gap: f32,
    ) -> Result<()> {
        let (map, metres) = (situation.map, situation.map.cell_size());
        let clusters = clusters(situation.points(name)?, gap / metres);
        let mut walks = Vec::new();
        for cluster in &clusters {
            let mean = |cell: Cell| {
                cluster.iter().map(|&point| cell.distance(point)).sum::<f32>()
                    / cluster.len() as f32
                    * metres
            };
            let means = Vec::from_iter(self.cells.iter().map(|&cell| mean(cell)));
            // Resources are often on cells that they block.
            let sources = Vec::from_iter(cluster.iter().filter_map(|&point| map.snap(point)));
            let mut slots = Vec::from_iter(
                (0..self.cells.len() as u32).filter(|&slot| !self.kept.contains(&slot)),
            );
            // A cell that is nearer to another cluster is that one's.
            let nearest = |cell: Cell, points: &[Cell]| {
                points.iter().map(|&point| cell.distance_squared(point)).min()
            };
            let all = situation.points(name)?;
            slots.sort_unstable_by(|&a, &b| {
                means[a as usize]
                    .total_cmp(&means[b as usize])
                    .then(self.cells[a as usize].cmp(&self.cells[b as usize]))
            });
            slots.retain(|&slot| {
                nearest(self.cells[slot as usize], cluster)
                    == nearest(self.cells[slot as usize], all)
            });
            let Some(&furthest) = slots.last().filter(|_| self.kept.len() < query.count) else {
                continue;
            };
            walks.clear();
            self.path_distances(
                situation,
                &sources,
                DETOUR * means[furthest as usize] + gap,
                &mut walks,
            )?;
            let suits = |&slot: &u32| {
                walks[slot as usize] <= DETOUR * means[slot as usize] + gap
                    && self.is_apart(slot, query.spacing, situation)
            };
            if let Some(slot) = slots.into_iter().find(suits) {
                self.totals[slot as usize] = cluster.len() as f32 / clusters[0].len() as f32;
                self.kept.push(slot);
            }
        }
        Ok(())
    }
}

/// The largest first, and of equal ones that with the first cell.
fn clusters(points: &[Cell], gap: f32) -> Vec<Vec<Cell>> {
    let mut points = points.to_vec();
    points.sort_unstable();
    let mut sets = UnionFind::new(points.len());
    for (a, &point) in points.iter().enumerate() {
        let later = points
            .iter()
            .enumerate()
            .skip(a + 1)
            .take_while(|(_, other)| (other.y - point.y) as f32 <= gap);
        later
            .filter(|&(_, &other)| point.distance(other) <= gap)
            .for_each(|(b, _)| _ = sets.join(a as u32, b as u32));
    }
    let (numbers, count) = sets.into_numbers();
    let mut clusters = vec![Vec::new(); count];
    numbers
        .into_iter()
        .zip(points)
        .for_each(|(number, point)| clusters[number as usize].push(point));
    clusters.sort_by_key(|cluster| Reverse(cluster.len()));
    clusters
}
