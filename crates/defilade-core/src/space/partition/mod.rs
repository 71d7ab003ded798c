//! Regions, and the chokes between them.

mod choke;
mod critical;
mod graph;
mod live;
mod options;
mod plain;
mod rank;
mod refined;
mod region;
mod router;
mod span;
mod storeys;

pub use choke::{Choke, ChokeId};
pub use live::{LivePartition, Overlap};
pub use options::{PartitionMethod, PartitionOptions};
pub use region::{Region, RegionId};
pub use router::RegionRouter;

use crate::{
    Result, cancel,
    error::ensure,
    grid::{Cell, Layer, Polygon, Redealt, Storeys, polygon},
    memory,
    terrain::Clearance,
};
use graph::Graph;

/// The free cells of a level divided into connected regions, with the chokes between them.
///
/// Methods that take an id panic if it comes from another partition.
///
/// A region's cells are connected by their sides. Regions that only touch at a corner are not neighbours.
#[derive(Clone, Debug, PartialEq)]
pub struct Partition {
    labels: Layer<u32>,
    regions: Vec<Region>,
    chokes: Vec<Choke>,
    graph: Graph,
    storeys: Storeys,
}

impl Partition {
    /// Finds the regions and chokes. Fails if an option is out of range.
    pub fn new(clearance: &Clearance, options: &PartitionOptions) -> Result<Self> {
        options.check()?;
        memory::require_for_runs("finding regions", clearance.free_cells(), 9, 48)?;
        let divide = |clearance: &Clearance| match options.method {
            PartitionMethod::Refined => refined::divide(clearance, options),
            PartitionMethod::Plain => plain::divide(clearance, options),
        };
        let (labels, mut chokes) =
            match Redealt::standard(clearance.storeys(), clearance.free_cells())? {
                None => divide(clearance)?,
                Some(redealt) => {
                    storeys::carry_back(divide(&clearance.redealt(&redealt))?, &redealt, clearance)
                }
            };
        cancel::check();
        chokes.sort_by_key(|choke| choke.cell);
        Self::from_parts(clearance, labels, chokes)
    }

    /// Rebuilds a partition from its [labels](Partition::labels) and chokes, as when loading one.
    ///
    /// Fails unless the labels cover exactly the free cells and count up from 1 in cell order,
    /// and every choke lies on the map between two of the regions.
    pub fn from_parts(
        clearance: &Clearance,
        labels: Layer<u32>,
        mut chokes: Vec<Choke>,
    ) -> Result<Self> {
        ensure(labels.size() == clearance.size(), "the regions are for a level of another size")?;
        let regions = region::measure(clearance, &labels)?;
        chokes.iter().try_for_each(|choke| choke.check(clearance.free_cells(), regions.len()))?;
        let graph = connect(regions.len(), &mut chokes);
        Ok(Self { labels, regions, chokes, graph, storeys: clearance.storeys().clone() })
    }

    /// Those of its level.
    pub fn storeys(&self) -> &Storeys {
        &self.storeys
    }

    /// The number of each cell's region, and 0 where it is blocked.
    pub fn labels(&self) -> &Layer<u32> {
        &self.labels
    }

    /// The region that a cell is in; `None` if it is blocked or outside the map.
    #[inline]
    pub fn region_at(&self, cell: Cell) -> Option<RegionId> {
        self.labels.get(cell).and_then(RegionId::new)
    }

    /// All regions, in the order of their ids. A sealed pocket is a region with no neighbours.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// All chokes, in the order of their ids.
    pub fn chokes(&self) -> &[Choke] {
        &self.chokes
    }

    /// The region with this id.
    pub fn region(&self, id: RegionId) -> &Region {
        &self.regions[id.index()]
    }

    /// The choke with this id.
    pub fn choke(&self, id: ChokeId) -> &Choke {
        &self.chokes[id.index()]
    }

    /// The regions that share a cell's side with this one, each once, in order.
    pub fn neighbours(&self, id: RegionId) -> impl Iterator<Item = RegionId> + '_ {
        self.graph.doors(id).chunk_by(|a, b| a.to == b.to).map(|doors| doors[0].to)
    }

    /// The ways out of a region: each choke, with the region that it leads to.
    pub fn exits(&self, id: RegionId) -> impl Iterator<Item = (ChokeId, RegionId)> + '_ {
        self.graph.doors(id).iter().map(|door| (door.choke, door.to))
    }

    /// The region's outer border as a polygon of cell corners, clockwise on screen, where corner
    /// `[x, y]` is the top left of that cell of the plan. What the region encloses is not cut out.
    pub fn outline(&self, id: RegionId) -> Vec<[i32; 2]> {
        let first = self.region(id).first_cell;
        // On several storeys, the region may go on further north.
        let start = match self.storeys.are_several() {
            true => {
                self.cells_of(id).min_by_key(|&cell| self.storeys.plan_cell(cell)).unwrap_or(first)
            }
            false => first,
        };
        polygon::trace(start, &self.storeys, |cell| self.region_at(cell) == Some(id), drop)
    }

    /// Its [outline](Partition::outline), with a hole for each thing that it encloses.
    pub fn polygon(&self, id: RegionId) -> Polygon {
        Polygon::around(self.cells_of(id), &self.storeys, |cell| self.region_at(cell) == Some(id))
    }

    /// The number of cells on either side of each critical choke that joins just two regions.
    pub(crate) fn sides_of_critical_chokes(&self) -> Vec<(ChokeId, [u32; 2])> {
        critical::sides(&self.chokes, &self.regions)
    }

    /// In cell order.
    pub(crate) fn cells_of(&self, id: RegionId) -> impl Iterator<Item = Cell> + '_ {
        let (size, region) = (self.labels.size(), self.region(id));
        let indexes = size.index(region.first_cell)..size.cell_count();
        let own = indexes.filter(move |&index| self.labels.values()[index] == id.get());
        own.take(region.cell_count()).map(move |index| size.cell(index))
    }

    /// The region of a cell, or an error that says why it has none.
    pub(crate) fn require_region(&self, cell: Cell) -> Result<RegionId> {
        self.storeys.require_free(cell, |cell| self.labels[cell] != 0)?;
        Ok(RegionId(self.labels[cell]))
    }
}

/// Numbers the chokes, and marks those that are critical.
fn connect(region_count: usize, chokes: &mut [Choke]) -> Graph {
    for (number, choke) in (1..).zip(&mut *chokes) {
        choke.id = ChokeId(number);
    }
    cancel::check();
    critical::mark(chokes, region_count);
    cancel::check();
    Graph::new(region_count, chokes)
}

#[cfg(test)]
mod tests;
