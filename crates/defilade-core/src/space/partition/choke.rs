//! A narrow place between two regions.

use super::RegionId;
use crate::{
    Result,
    error::ensure,
    grid::{BitGrid, Cell},
};

/// The number of a choke, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChokeId(pub(super) u32);

impl ChokeId {
    /// The number, as files and reports show it.
    pub const fn get(self) -> u32 {
        self.0
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize - 1
    }
}

/// A narrow place between two regions.
#[derive(Clone, Debug, PartialEq)]
pub struct Choke {
    pub(super) id: ChokeId,
    pub(super) cell: Cell,
    ends: [Cell; 2],
    width: f32,
    regions: [RegionId; 2],
    /// The pairs of regions of other chokes that were merged into this one.
    merged_pairs: Vec<[RegionId; 2]>,
    pub(super) frontier: Vec<Cell>,
    pub(super) critical: bool,
}

impl Choke {
    /// A choke for [`Partition::from_parts`](super::Partition::from_parts), which checks it, gives
    /// it its id, and works out whether it is critical.
    pub fn new(
        cell: Cell,
        mut ends: [Cell; 2],
        width: f32,
        mut regions: [RegionId; 2],
        frontier: Vec<Cell>,
    ) -> Self {
        ends.sort_unstable();
        regions.sort_unstable();
        let id = ChokeId(1);
        let merged_pairs = Vec::new();
        Self { id, cell, ends, width, regions, merged_pairs, frontier, critical: false }
    }

    /// Makes this choke stand for the opening between a further pair of regions as well.
    pub fn add_region_pair(&mut self, mut regions: [RegionId; 2]) {
        regions.sort_unstable();
        self.merged_pairs.push(regions);
    }

    /// Its number in the partition.
    pub fn id(&self) -> ChokeId {
        self.id
    }

    /// The free cell in the middle of the opening.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The blocked cell at each end of the opening, as a place in the plan. It may be just outside the map.
    pub fn ends(&self) -> [Cell; 2] {
        self.ends
    }

    /// The gap between the two ends in metres: n cells for a doorway n cells wide.
    pub fn width(&self) -> f32 {
        self.width
    }

    /// The regions on its two sides, the lower id first.
    pub fn regions(&self) -> [RegionId; 2] {
        self.regions
    }

    /// Every pair of regions that it joins, its own first. There are more only where the plain
    /// method has merged nearby chokes.
    pub fn region_pairs(&self) -> impl Iterator<Item = [RegionId; 2]> + '_ {
        std::iter::once(self.regions).chain(self.merged_pairs.iter().copied())
    }

    /// The free cells across the opening. Blocking them closes it.
    pub fn frontier(&self) -> &[Cell] {
        &self.frontier
    }

    /// Whether closing it would cut the map in two: there is no other way between its sides.
    pub fn is_critical(&self) -> bool {
        self.critical
    }

    pub(super) fn between(&self, [a, b]: [RegionId; 2]) -> Self {
        Self { regions: [a.min(b), a.max(b)], ..self.clone() }
    }

    pub(super) fn check(&self, free: &BitGrid, region_count: usize) -> Result<()> {
        let size = free.size();
        let on_or_beside_map = |end: &Cell| {
            (-1..=size.width() as i32).contains(&end.x)
                && (-1..=size.height() as i32).contains(&end.y)
        };
        let placed = self.frontier.iter().chain([&self.cell]).all(|&cell| free.get(cell))
            && self.ends.iter().all(on_or_beside_map);
        ensure(placed, "a choke is not on the free cells of the level")?;
        ensure(self.width.is_finite() && self.width >= 0.0, "a choke has an impossible width")?;
        let joins =
            self.region_pairs().all(|[low, high]| low < high && high.index() < region_count);
        ensure(joins, "a choke is not between two regions")
    }
}
