//! A connected area of the level, measured from its labelled cells.

use crate::{
    Result,
    error::ensure,
    grid::{Cell, Layer, Run, equal_prefix, min_max},
    terrain::Clearance,
};
use fearless_simd::{Level, dispatch};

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
}

/// Fails if the labels are not those of a partition of the free cells.
pub(super) fn measure(clearance: &Clearance, labels: &Layer<u32>) -> Result<Vec<Region>> {
    let mut regions: Vec<Region> = Vec::new();
    // For each region: its greatest squared clearance, and twice the sums of x and of y.
    let mut sums: Vec<(u32, [u64; 2])> = Vec::new();
    // The runs that were, when met, as wide as any in their region.
    let mut contenders: Vec<(Run, u32)> = Vec::new();
    dispatch!(Level::new(), simd => {
        for (y, row) in labels.rows().enumerate() {
            let mut start = 0;
            while start < row.len() {
                let (label, end) = (row[start], start + equal_prefix(simd, &row[start..]));
                let run = Run { y: y as u16, start: start as u16, end: end as u16 };
                let (least, most) = min_max(simd, &clearance.squared_cells().row(y)[start..], end - start);
                start = end;
                let fits = if label == 0 { most == 0 } else { least > 0 };
                ensure(fits, "the regions do not cover exactly the free cells")?;
                let Some(id) = RegionId::new(label) else { continue };
                ensure(id.index() <= regions.len(), "the regions are not numbered in cell order")?;
                if id.index() == regions.len() {
                    let first_cell = run.cell(0);
                    regions.push(Region { id, cell_count: 0, area: 0.0, centre: first_cell, first_cell });
                    sums.push((0, [0, 0]));
                }
                regions[id.index()].cell_count += run.len();
                let (peak, [sum_x, sum_y]) = &mut sums[id.index()];
                *sum_x += u64::from(run.len() * u32::from(run.start + run.end - 1));
                *sum_y += u64::from(run.len() * 2 * u32::from(run.y));
                if most >= *peak {
                    *peak = most;
                    contenders.push((run, most));
                }
            }
        }
        Ok::<(), crate::Error>(())
    })?;
    for (run, most) in contenders {
        let index = labels[run.cell(0)] as usize - 1;
        let (region, (peak, sum)) = (&mut regions[index], sums[index]);
        if most < peak {
            continue;
        }
        // In half cells.
        let [x, y] = sum.map(|sum| (sum / u64::from(region.cell_count)) as i32);
        let is_peak = |cell: Cell| clearance.squared_at(cell) == peak;
        let off_centre =
            |cell: Cell| Cell::new(2 * cell.x, 2 * cell.y).distance_squared(Cell::new(x, y));
        for cell in
            (0..run.len() as usize).map(|offset| run.cell(offset)).filter(|&cell| is_peak(cell))
        {
            if !is_peak(region.centre) || off_centre(cell) < off_centre(region.centre) {
                region.centre = cell;
            }
        }
    }
    let cell_area = f64::from(clearance.cell_size()).powi(2);
    for region in &mut regions {
        region.area = (f64::from(region.cell_count) * cell_area) as f32;
    }
    Ok(regions)
}
