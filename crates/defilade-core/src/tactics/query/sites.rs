//! Picks a building site for each cluster of resources.

use super::{Querier, Query, Situation};
use crate::{
    Result,
    grid::{Cell, Rect, UnionFind},
};
use std::cmp::Reverse;

/// A site's walk to its resources is at most so many times its distance, plus the gap of a cluster.
const DETOUR: f32 = 2.0;

/// A side in cells, and a gap in metres.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub side: i32,
    pub gap: f32,
}

impl Site {
    /// In cells, from a point to the nearest cell of a building on `centre`.
    fn distance(self, centre: Cell, point: Cell) -> f32 {
        let before = (self.side - 1) / 2;
        let after = self.side / 2;
        let square =
            Rect { first: centre.offset(-before, -before), last: centre.offset(after, after) };
        Cell::from(square.gaps_to(point)).distance(Cell::default())
    }

    fn overlaps(self, a: Cell, b: Cell) -> bool {
        (a.x - b.x).abs() < self.side && (a.y - b.y).abs() < self.side
    }
}

impl Querier {
    /// Larger clusters choose first. A site's score is its cluster's share of the largest.
    pub(super) fn pick_sites(
        &mut self,
        query: &Query,
        situation: &Situation,
        resources: &[Cell],
        cluster_gap: f32,
        site: Site,
    ) -> Result<()> {
        let metres = situation.map.cell_size();
        let storeys = situation.map.storeys();
        let clusters = clusters(situation, resources, cluster_gap / metres);
        let least = (site.gap / metres - 1e-3).max(0.5);
        let nearest = |cell: Cell, points: &[Cell]| {
            points.iter().map(|&point| situation.distance_squared(cell, point)).min()
        };
        let to_any = Vec::from_iter(self.cells.iter().map(|&cell| nearest(cell, resources)));
        let mut walks = Vec::new();
        for cluster in &clusters {
            let mean = |cell: Cell| {
                cluster.iter().map(|&point| storeys.distance(cell, point)).sum::<f32>()
                    / cluster.len() as f32
                    * metres
            };
            // A cell that is nearer to another cluster is that one's.
            let members = (0..)
                .zip(&self.cells)
                .filter(|&(slot, &cell)| nearest(cell, cluster) == to_any[slot as usize]);
            let mut places = Vec::<(f32, Cell, u32)>::from_iter(
                members.map(|(slot, &cell)| (mean(cell), cell, slot)),
            );
            places.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            let Some(furthest) = places.last().filter(|_| self.kept.len() < query.count) else {
                continue;
            };
            walks.clear();
            self.path_distances(situation, cluster, DETOUR * furthest.0 + cluster_gap, &mut walks)?;
            let suits = |&(mean, cell, slot): &(f32, Cell, u32)| {
                walks[slot as usize] <= DETOUR * mean + cluster_gap
                    && resources.iter().all(|&point| {
                        site.distance(situation.in_plan(cell), situation.in_plan(point)) >= least
                    })
                    && !self.kept.iter().any(|&other| {
                        site.overlaps(
                            situation.in_plan(cell),
                            situation.in_plan(self.cells[other as usize]),
                        )
                    })
                    && self.is_apart(slot, query.spacing, situation)
            };
            if let Some((.., slot)) = places.into_iter().find(suits) {
                self.totals[slot as usize] = cluster.len() as f32 / clusters[0].len() as f32;
                self.kept.push(slot);
            }
        }
        Ok(())
    }
}

/// The largest first, and of equal ones that with the first cell.
fn clusters(situation: &Situation, points: &[Cell], gap: f32) -> Vec<Vec<Cell>> {
    let mut points = points.to_vec();
    points.sort_unstable_by_key(|&point| (situation.in_plan(point), point));
    let mut sets = UnionFind::new(points.len());
    for (a, &point) in points.iter().enumerate() {
        let later = points.iter().enumerate().skip(a + 1).take_while(|(_, other)| {
            (situation.in_plan(**other).y - situation.in_plan(point).y) as f32 <= gap
        });
        later
            .filter(|&(_, &other)| (situation.distance_squared(point, other) as f32).sqrt() <= gap)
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
