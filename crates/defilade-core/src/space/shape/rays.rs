//! The ring of rays, and the cells that each passes through.
//!
//! Each ray points at a nearby cell, so its course repeats from there. That lets a whole layer
//! reuse each ray for the next one along its line.

use crate::grid::{Cell, Size};

pub(super) const AXES: usize = 16;

/// The first quarter of the ring: within 0.7° of steps of 11.25°.
const QUARTER: [(i32, i32); 8] = [(1, 0), (5, 1), (5, 2), (3, 2), (1, 1), (2, 3), (2, 5), (1, 5)];
/// The most columns or rows that one period spans.
pub(super) const MAX_PERIOD: usize = 5;

fn period(ray: usize) -> (i32, i32) {
    (0..ray / 8).fold(QUARTER[ray % 8], |(x, y), _| (-y, x))
}

pub(super) fn direction(ray: usize) -> [f32; 2] {
    let (x, y) = period(ray);
    let length = ((x * x + y * y) as f32).sqrt();
    [x as f32 / length, y as f32 / length]
}

/// Lengths as integers: the finest unit at which an axis of two full rays fits in 16 bits.
#[derive(Clone, Copy)]
pub(super) struct Ruler {
    units_per_cell: f64,
    /// Where rays end. Axes do too, so that all which reach far enough count as equally long.
    pub range: u16,
}

impl Ruler {
    /// For rays that end after `range` cells.
    pub(super) fn new(range: f64) -> Self {
        // No ray is longer than the diagonal of the largest map.
        let range = range.clamp(1.0, 1.5 * Size::MAX_SIDE as f64);
        let units_per_cell = (f64::from(i16::MAX) / range).floor().min(1024.0);
        // Even if it can be, so that the half cell to a wall's face is exact.
        let units_per_cell = (units_per_cell - units_per_cell % 2.0).max(1.0);
        Self { units_per_cell, range: (range * units_per_cell) as u16 }
    }

    pub(super) fn units(self, cells: f64) -> u16 {
        (cells * self.units_per_cell).round() as u16
    }

    pub(super) fn cells(self, units: u16) -> f32 {
        (f64::from(units) / self.units_per_cell) as f32
    }

    /// Rays are numbered clockwise on screen from east.
    pub(super) fn course(self, ray: usize) -> Course {
        let (x, y) = period(ray);
        let columns = x.abs();
        let rows = y.abs();
        let length = f64::from(x * x + y * y).sqrt();
        let mut i = 0;
        let mut j = 0;
        let mut cells = Vec::new();
        while (i, j) != (columns, rows) {
            // The next column starts at (2i + 1) / 2·columns of the period; the next row likewise.
            let order = ((2 * i + 1) * rows).cmp(&((2 * j + 1) * columns));
            let (crossed, of) = if order.is_le() { (i, columns) } else { (j, rows) };
            let entry = self.units(length * f64::from(2 * crossed + 1) / f64::from(2 * of));
            let mut enter = |i: i32, j: i32| cells.push(((i * x.signum(), j * y.signum()), entry));
            if order.is_eq() {
                // Exactly through a corner: either cell beside it stops the ray.
                enter(i + 1, j);
                enter(i, j + 1);
            }
            (i, j) = (i + i32::from(order.is_le()), j + i32::from(order.is_ge()));
            enter(i, j);
        }
        Course { period: (x, y), period_length: self.units(length), cells, range: self.range }
    }
}

/// One period of a ray.
pub(super) struct Course {
    pub period: (i32, i32),
    pub period_length: u16,
    /// The offset of each cell that can stop the ray, and the length at which it does, in order.
    pub cells: Vec<((i32, i32), u16)>,
    pub range: u16,
}

impl Course {
    /// The length of the ray from one cell.
    pub(super) fn cast(&self, mut from: Cell, is_free: impl Fn(Cell) -> bool) -> u16 {
        for so_far in (0..self.range).step_by(self.period_length.into()) {
            let mut cells = self.cells.iter();
            if let Some((_, entry)) = cells.find(|((dx, dy), _)| !is_free(from.offset(*dx, *dy))) {
                return self.range.min(so_far + entry);
            }
            from = from.offset(self.period.0, self.period.1);
        }
        self.range
    }

    /// The number of rows beyond its own that the ray can depend on.
    pub(super) fn rows_reached(&self) -> usize {
        usize::from(self.range.div_ceil(self.period_length)) * self.period.1.unsigned_abs() as usize
    }
}
