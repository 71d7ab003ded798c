//! A connected area of the level, measured from its labelled cells.

use crate::{
    Result, cancel,
    error::ensure,
    grid::{Cell, Layer, Run, equal_prefix, min_max},
    terrain::Clearance,
};
use fearless_simd::dispatch;

/// The number of a region, from 1: its value in [`Partition::labels`](super::Partition::labels).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegionId(pub(super) u32);

impl RegionId {
    /// The region with this label; `None` for 0, the label of blocked cells.
    pub const fn new(label: u32) -> Option<Self> {
        if label == 0 { None } else { Some(Self(label)) }
    }

    /// The number, as layers, files and reports show it.
    pub const fn get(self) -> u32 {
        self.0
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize - 1
    }
}

/// A connected area, such as a room, a corridor or a base.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    id: RegionId,
    cell_count: u32,
    area: f32,
    centre: Cell,
    pub(super) first_cell: Cell,
}

impl Region {
    /// Its number in the partition.
    pub fn id(&self) -> RegionId {
        self.id
    }

    /// The number of its cells.
    pub fn cell_count(&self) -> usize {
        self.cell_count as usize
    }

    /// Its area in square metres.
    pub fn area(&self) -> f32 {
        self.area
    }

    /// Its widest cell; of several, the one nearest to its centroid. Always inside the region.
    pub fn centre(&self) -> Cell {
        self.centre
    }

    fn consider_for_centre(&mut self, run: Run, tally: Tally, clearance: &Clearance) {
        // In half cells.
        let centroid = Cell::from(tally.sums.map(|sum| (sum / u64::from(self.cell_count)) as i32));
        let off_centre = |cell: Cell| Cell::new(2 * cell.x, 2 * cell.y).distance_squared(centroid);
        let is_peak = |cell: Cell| clearance.squared_at(cell) == tally.peak;
        for cell in (0..run.columns().len()).map(|offset| run.cell(offset)) {
            if is_peak(cell)
                && (!is_peak(self.centre) || off_centre(cell) < off_centre(self.centre))
            {
                self.centre = cell;
            }
        }
    }
}

/// What is gathered about a region to place its centre.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// The greatest squared clearance.
    peak: u32,
    /// Twice the sums of x and of y.
    sums: [u64; 2],
}

/// Fails if the labels are not those of a partition of the free cells.
pub(super) fn measure(clearance: &Clearance, labels: &Layer<u32>) -> Result<Vec<Region>> {
    let mut regions: Vec<Region> = Vec::new();
    let mut tallies: Vec<Tally> = Vec::new();
    // The runs that were, when met, as wide as any in their region.
    let mut contenders: Vec<(Run, u32)> = Vec::new();
    for_each_run(clearance, labels, |id, run, widest| {
        ensure(id.index() <= regions.len(), "the regions are not numbered in cell order")?;
        if id.index() == regions.len() {
            let first_cell = run.cell(0);
            regions.push(Region { id, cell_count: 0, area: 0.0, centre: first_cell, first_cell });
            tallies.push(Tally::default());
        }
        regions[id.index()].cell_count += run.len();
        let tally = &mut tallies[id.index()];
        tally.sums[0] += u64::from(run.len() * u32::from(run.start + run.end - 1));
        tally.sums[1] += u64::from(run.len() * 2 * u32::from(run.y));
        if widest >= tally.peak {
            tally.peak = widest;
            contenders.push((run, widest));
        }
        Ok(())
    })?;
    for (run, widest) in cancel::checked(contenders) {
        let index = labels[run.cell(0)] as usize - 1;
        if widest == tallies[index].peak {
            regions[index].consider_for_centre(run, tallies[index], clearance);
        }
    }
    let cell_area = f64::from(clearance.cell_size()).powi(2);
    for region in &mut regions {
        region.area = (f64::from(region.cell_count) * cell_area) as f32;
    }
    Ok(regions)
}

/// Calls `visit` with each run of one region's cells, and its greatest squared clearance.
fn for_each_run(
    clearance: &Clearance,
    labels: &Layer<u32>,
    mut visit: impl FnMut(RegionId, Run, u32) -> Result<()>,
) -> Result<()> {
    dispatch!(crate::simd::best(), simd => {
            for (y, (row, squared)) in labels.rows().zip(clearance.squared_cells().rows()).enumerate() {
                cancel::check_at_row(y);
    let mut start = 0;
                while start < row.len() {
                    let (id, len) = (RegionId::new(row[start]), equal_prefix(simd, &row[start..]));
                    let (least, most) = min_max(simd, &squared[start..], len);
                    let fits = if id.is_some() { least > 0 } else { most == 0 };
                    ensure(fits, "the regions do not cover exactly the free cells")?;
                    let run = Run { y: y as u16, start: start as u16, end: (start + len) as u16 };
                    id.map_or(Ok(()), |id| visit(id, run, most))?;
                    start += len;
                }
            }
            Ok(())
        })
}
