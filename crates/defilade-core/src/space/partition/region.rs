//! A connected area of the level, measured from its labelled cells.

use crate::{
    Result, cancel,
    error::ensure,
    grid::{Cell, Layer, Run, Storeys, equal_prefix},
    terrain::Clearance,
};
use fearless_simd::{Simd, dispatch};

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

    fn new(id: RegionId, first_cell: Cell) -> Self {
        Self { id, cell_count: 0, area: 0.0, centre: first_cell, first_cell }
    }

    /// Takes a widest cell for the centre if it is nearer to the centroid, or as near and earlier.
    fn consider_for_centre(&mut self, peak: Cell, tally: &mut Tally, storeys: &Storeys) {
        let centroid = *tally.centroid.get_or_insert_with(|| {
            self.centre = peak;
            Cell::from(tally.sums.map(|sum| (sum / u64::from(self.cell_count)) as i32))
        });
        let order = |cell: Cell| {
            let cell = storeys.plan_cell(cell);
            (Cell::new(2 * cell.x, 2 * cell.y).distance_squared(centroid), cell)
        };
        if order(peak) < order(self.centre) {
            self.centre = peak;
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
    /// In half cells, once a centre has been considered.
    centroid: Option<Cell>,
}

impl Tally {
    #[inline(always)]
    fn add(&mut self, run: Run, widest: u32) {
        self.sums[0] += u64::from(run.len() * u32::from(run.start + run.end - 1));
        self.sums[1] += u64::from(run.len() * 2 * u32::from(run.y));
        self.peak = self.peak.max(widest);
    }
}

/// What a region needs to know of one of its pieces.
#[derive(Clone)]
pub(super) struct Share {
    first_cell: Cell,
    cell_count: u32,
    tally: Tally,
    peaks: Vec<Cell>,
}

impl Share {
    /// The runs are in cell order.
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, clearance: &Clearance, runs: &[Run]) -> Self {
        let mut tally = Tally::default();
        let mut contenders = Vec::new();
        for &run in runs {
            let widest = clearance.widest_in(simd, run);
            if widest > tally.peak {
                contenders.clear();
            }
            tally.add(run, widest);
            contenders.extend((widest == tally.peak).then_some(run));
        }
        let cells = contenders.into_iter().flat_map(Run::cells);
        Self {
            first_cell: runs[0].cell(0),
            cell_count: runs.iter().map(|run| run.len()).sum(),
            tally,
            peaks: cells.filter(|&cell| clearance.squared_at(cell) == tally.peak).collect(),
        }
    }
}

/// As [`measure`], from pieces in cell order, each with the place of its region.
pub(super) fn join<'a>(
    shares: impl Iterator<Item = (&'a Share, usize)> + Clone,
    clearance: &Clearance,
) -> Vec<Region> {
    let mut regions: Vec<Region> = Vec::new();
    let mut tallies: Vec<Tally> = Vec::new();
    for (share, index) in shares.clone() {
        if index == regions.len() {
            regions.push(Region::new(RegionId(index as u32 + 1), share.first_cell));
            tallies.push(Tally::default());
        }
        regions[index].cell_count += share.cell_count;
        let tally = &mut tallies[index];
        tally.sums = [0, 1].map(|axis| tally.sums[axis] + share.tally.sums[axis]);
        tally.peak = tally.peak.max(share.tally.peak);
    }
    for (share, index) in shares {
        if share.tally.peak == tallies[index].peak {
            for &peak in &share.peaks {
                regions[index].consider_for_centre(peak, &mut tallies[index], clearance.storeys());
            }
        }
    }
    set_areas(&mut regions, clearance.cell_size());
    regions
}

fn set_areas(regions: &mut [Region], cell_size: f32) {
    let cell_area = f64::from(cell_size).powi(2);
    for region in regions {
        region.area = (f64::from(region.cell_count) * cell_area) as f32;
    }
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
            regions.push(Region::new(id, run.cell(0)));
            tallies.push(Tally::default());
        }
        regions[id.index()].cell_count += run.len();
        let tally = &mut tallies[id.index()];
        let y = clearance.storeys().plan_cell(run.cell(0)).y as u16;
        tally.add(Run { y, ..run }, widest);
        if widest == tally.peak {
            contenders.push((run, widest));
        }
        Ok(())
    })?;
    for (run, widest) in cancel::checked(contenders) {
        let index = labels[run.cell(0)] as usize - 1;
        if widest == tallies[index].peak {
            for peak in run.cells().filter(|&cell| clearance.squared_at(cell) == widest) {
                regions[index].consider_for_centre(peak, &mut tallies[index], clearance.storeys());
            }
        }
    }
    set_areas(&mut regions, clearance.cell_size());
    Ok(regions)
}

/// Calls `visit` with each run of one region's cells, and its greatest squared clearance.
fn for_each_run(
    clearance: &Clearance,
    labels: &Layer<u32>,
    mut visit: impl FnMut(RegionId, Run, u32) -> Result<()>,
) -> Result<()> {
    const MISFIT: &str = "the regions do not cover exactly the free cells";
    dispatch!(crate::simd::best(), simd => {
        for (y, row) in labels.rows().enumerate() {
            cancel::check_at_row(y);
            let mut free_count = 0;
            for span in clearance.free_cells().spans(y) {
                free_count += span.len();
                let mut start = span.start;
                while start < span.end {
                    ensure(row[start] != 0, MISFIT)?;
                    let end = span.end.min(start + equal_prefix(simd, &row[start..]));
                    let run = Run::new(y, start..end);
                    visit(RegionId(row[start]), run, clearance.widest_in(simd, run))?;
                    start = end;
                }
            }
            let labelled = row.iter().map(|&label| u32::from(label != 0)).sum::<u32>();
            ensure(labelled as usize == free_count, MISFIT)?;
        }
        Ok(())
    })
}
