//! Tells which chokes a route crosses.

use crate::{
    grid::Cell,
    space::{ChokeId, Partition, RegionId},
};

pub(super) struct Crossings<'a> {
    partition: &'a Partition,
    /// Every frontier cell with its choke, sorted.
    frontiers: Vec<(Cell, ChokeId)>,
}

impl<'a> Crossings<'a> {
    pub(super) fn new(partition: &'a Partition) -> Self {
        let mut frontiers: Vec<_> = (partition.chokes().iter())
            .flat_map(|choke| choke.frontier().iter().map(|&cell| (cell, choke.id())))
            .collect();
        frontiers.sort_unstable();
        Self { partition, frontiers }
    }

    /// Fills `crossed` with the chokes at which the route changes region, each once.
    pub(super) fn along(&self, route: &[Cell], crossed: &mut Vec<ChokeId>) {
        crossed.clear();
        for (&from, &to) in route.iter().zip(&route[1..]) {
            if self.partition.region_at(from) == self.partition.region_at(to) {
                continue;
            }
            // Frontiers lie between cells that share a side, so a diagonal counts as two steps.
            let storeys = self.partition.storeys();
            let across = storeys.sides(from).into_iter().step_by(2);
            let corner = across.chain([from]).find(|corner| corner.x == to.x);
            let leads_on = |&corner: &Cell| corner == to || storeys.sides(corner).contains(&to);
            // A link passes no choke.
            if let Some(corner) = corner.filter(leads_on) {
                crossed
                    .extend(self.between(from, corner).into_iter().chain(self.between(corner, to)));
            }
        }
        crossed.sort_unstable();
        crossed.dedup();
    }

    fn between(&self, a: Cell, b: Cell) -> Option<ChokeId> {
        let mut pair: [RegionId; 2] = [self.partition.region_at(a)?, self.partition.region_at(b)?];
        pair.sort_unstable();
        let chokes_on = |cell: Cell| {
            let first = self.frontiers.partition_point(|&(other, _)| other < cell);
            self.frontiers[first..].iter().take_while(move |&&(other, _)| other == cell)
        };
        (chokes_on(a).chain(chokes_on(b)).map(|&(_, id)| id))
            .find(|&id| self.partition.choke(id).region_pairs().any(|joined| joined == pair))
    }
}
