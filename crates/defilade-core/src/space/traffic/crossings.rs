//! Tells which chokes a route crosses.

use crate::{
    grid::{Cell, Lists},
    space::{Choke, ChokeId, Partition, RegionId},
};

pub(super) struct Crossings<'a> {
    partition: &'a Partition,
    /// For each row, the column of every frontier cell with its choke's place, sorted.
    frontiers: Lists<(i32, u32)>,
}

impl<'a> Crossings<'a> {
    pub(super) fn new(partition: &'a Partition) -> Self {
        let mut cells: Vec<_> = (partition.chokes().iter().zip(0..))
            .flat_map(|(choke, place)| choke.frontier().iter().map(move |&cell| (cell, place)))
            .collect();
        cells.sort_unstable();
        let by_row = cells.iter().map(|&(cell, place)| (cell.y as u32, (cell.x, place)));
        Self { partition, frontiers: Lists::new(partition.labels().size().height(), by_row) }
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
            let row = self.frontiers.of(cell.y as u32);
            let first = row.partition_point(|&(x, _)| x < cell.x);
            row[first..].iter().take_while(move |&&(x, _)| x == cell.x)
        };
        let places = chokes_on(a).chain(chokes_on(b));
        let mut chokes = places.map(|&(_, place)| &self.partition.chokes()[place as usize]);
        chokes.find(|choke| choke.region_pairs().any(|joined| joined == pair)).map(Choke::id)
    }
}
