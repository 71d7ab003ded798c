//! The connected parts of a set of cells, and which of them links lead between.

use super::Link;
use crate::{
    grid::{BitGrid, Cell, Components, Runs, Storeys},
    terrain::Terrain,
};
use std::collections::BTreeSet;

pub(crate) struct Grounds {
    pub parts: Components,
    /// The part that a link leaves and the part that it enters, sorted.
    bridges: Vec<[usize; 2]>,
}

impl Grounds {
    /// A link counts if both its ends are free.
    pub(crate) fn new(free: &BitGrid, storeys: &Storeys, links: &[Link]) -> Self {
        let parts = Runs::side_components(free).over_seams(storeys);
        let part_at = |cell: Cell| free.get(cell).then(|| parts.part_at(cell)).flatten();
        let mut bridges = Vec::new();
        for link in links {
            if let Some((from, to)) = part_at(link.from).zip(part_at(link.to)) {
                bridges.push([from, to]);
                bridges.extend(link.is_two_way.then_some([to, from]));
            }
        }
        bridges.sort_unstable();
        bridges.dedup();
        Self { parts, bridges }
    }

    /// Of all that is walkable, with the level's own links.
    pub(crate) fn of_level(terrain: &Terrain) -> Self {
        Self::new(terrain.walkable(), terrain.storeys(), terrain.links())
    }

    /// For each part, whether a unit can get to it from one of these cells.
    pub(crate) fn reached_from_cells(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<bool> {
        let mut is_reached = vec![false; self.parts.count()];
        let starts = cells.into_iter().filter_map(|cell| self.parts.part_at(cell));
        self.reached_from(starts).into_iter().for_each(|part| is_reached[part] = true);
        is_reached
    }

    /// The parts that a unit can get to from these, which are among them.
    pub(crate) fn reached_from(&self, starts: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        let mut waiting = Vec::from_iter(starts);
        let mut reached = BTreeSet::new();
        while let Some(part) = waiting.pop() {
            if reached.insert(part) {
                let first = self.bridges.partition_point(|&[from, _]| from < part);
                let leaving = self.bridges[first..].iter().take_while(|&&[from, _]| from == part);
                waiting.extend(leaving.map(|&[_, to]| to));
            }
        }
        reached
    }

    /// The number of cells in each part.
    pub(crate) fn cell_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.parts.count()];
        self.parts.runs().for_each(|(run, part)| counts[part] += run.len() as usize);
        counts
    }

    /// The parts that some start points reach, or else the main ground, and whether it is the former.
    pub(crate) fn in_play(&self, starts: &[Cell]) -> (BTreeSet<usize>, bool) {
        let reached =
            self.reached_from(starts.iter().filter_map(|&start| self.parts.part_at(start)));
        if reached.is_empty() { (self.main(), false) } else { (reached, true) }
    }

    /// The cells of the parts of a level's play area that are in play.
    pub(crate) fn cells_in_play(terrain: &Terrain, links: &[Link], starts: &[Cell]) -> BitGrid {
        let grounds = Self::new(&terrain.play_area(), terrain.storeys(), links);
        let (reached, _) = grounds.in_play(starts);
        let mut cells = BitGrid::filled(terrain.size(), false);
        for (run, _) in grounds.parts.runs().filter(|(_, part)| reached.contains(part)) {
            cells.insert_span(run.row(), run.columns());
        }
        cells
    }

    /// With nothing else to go by, the main ground is what a unit reaches from where it reaches most.
    pub(crate) fn main(&self) -> BTreeSet<usize> {
        let counts = self.cell_counts();
        let reach = |part: usize| match self.bridges.is_empty() {
            true => counts[part],
            false => self.reached_from([part]).into_iter().map(|part| counts[part]).sum(),
        };
        self.reached_from((0..counts.len()).min_by_key(|&part| std::cmp::Reverse(reach(part))))
    }
}
