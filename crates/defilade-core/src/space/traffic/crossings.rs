//! Tells which chokes a route crosses.

use crate::{
    grid::Cell,
    space::{ChokeId, Partition, RegionId},
};

pub(super) struct Crossings<'a> {
    partition: &'a Partition,
    /// Every frontier cell with its choke, sorted.
    frontiers: Vec<(Cell, ChokeId)>,
    /// Where each row starts in those, and at the end their number.
    row_starts: Vec<usize>,
}

impl<'a> Crossings<'a> {
    pub(super) fn new(partition: &'a Partition) -> Self {
        let mut frontiers: Vec<_> = (partition.chokes().iter())
            .flat_map(|choke| choke.frontier().iter().map(|&cell| (cell, choke.id())))
            .collect();
        frontiers.sort_unstable();
        let rows = 0..=partition.labels().size().height() as i32;
        let row_starts = rows.map(|y| frontiers.partition_point(|(cell, _)| cell.y < y)).collect();
        Self { partition, frontiers, row_starts }
    }

    /// Fills `crossed` with the chokes at which the route changes region, each once.
    pub(super) fn along(&self, route: &[Cell], crossed: &mut Vec<ChokeId>) {
        self.each_time_along(route, crossed);
        crossed.dedup();
    }

    /// The same with each choke as often as it is crossed, in their order.
    pub(super) fn each_time_along(&self, route: &[Cell], crossed: &mut Vec<ChokeId>) {
        crossed.clear();
        let labels = self.partition.labels();
        let mut label = labels[route[0]];
        for (&from, &to) in route.iter().zip(&route[1..]) {
            if std::mem::replace(&mut label, labels[to]) == label {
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
    }

    fn between(&self, a: Cell, b: Cell) -> Option<ChokeId> {
        let mut pair: [RegionId; 2] = [self.partition.region_at(a)?, self.partition.region_at(b)?];
        pair.sort_unstable();
        let chokes_on = |cell: Cell| {
            let y = cell.y as usize;
            let row = &self.frontiers[self.row_starts[y]..self.row_starts[y + 1]];
            let first = row.partition_point(|(other, _)| other.x < cell.x);
            row[first..].iter().take_while(move |(other, _)| other.x == cell.x)
        };
        (chokes_on(a).chain(chokes_on(b)).map(|&(_, id)| id))
            .find(|&id| self.partition.choke(id).region_pairs().any(|joined| joined == pair))
    }
}
