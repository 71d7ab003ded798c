//! Whether a unit of some size fits on a cell.

use super::{Clearance, metres_to_cells};
use crate::{
    Result,
    error::{check_not_negative, check_range},
    grid::{BitGrid, Cell, Size},
};

/// Up to so many cells, shifting the walls is faster than measuring the clearance.
const MAX_ERODED_REACH: i32 = 48;

/// The ground that a unit covers. The default is a point, which fits on every free cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit(Footprint);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Footprint {
    Disc { radius: f32 },
    Square { side: i32 },
}

/// A unit's footprint in cells.
#[derive(Clone, Copy)]
pub(crate) enum Outline {
    Disc { radius: f64 },
    Square { side: i32 },
}

impl Default for Unit {
    fn default() -> Self {
        Self(Footprint::Disc { radius: 0.0 })
    }
}

impl Unit {
    /// A disc, with its radius in metres. It may touch a wall but not overlap it. Fails if the radius is negative or not finite.
    pub fn disc(radius: f32) -> Result<Self> {
        check_not_negative("the unit radius", radius)?;
        Ok(Self(Footprint::Disc { radius }))
    }

    /// A square of `side` × `side` cells, which can use all of an even doorway. An odd square is
    /// centred on its cell; an even one has its extra row and column below and to the right.
    /// Fails unless the side is 1 to 16,384.
    pub fn square(side: usize) -> Result<Self> {
        check_range("the unit's side", side as f32, 1.0..=16_384.0, "from 1 to 16384 cells")?;
        Ok(Self(Footprint::Square { side: side as i32 }))
    }

    /// In metres: a disc's radius, or half a square's side.
    pub fn half_width(self, cell_size: f32) -> f32 {
        match self.0 {
            Footprint::Disc { radius } => radius,
            Footprint::Square { side } => side as f32 * cell_size / 2.0,
        }
    }

    #[inline]
    pub(crate) fn outline(self, cell_size: f32) -> Outline {
        match self.0 {
            Footprint::Disc { radius } => {
                Outline::Disc { radius: metres_to_cells(radius, cell_size) }
            }
            Footprint::Square { side } => Outline::Square { side },
        }
    }

    /// How many cells it covers beyond its own, along either axis.
    pub(crate) fn reach(self, cell_size: f32) -> i32 {
        match self.outline(cell_size) {
            Outline::Disc { radius } => (radius - 0.5).ceil().min(Size::MAX_SIDE as f64) as i32,
            Outline::Square { side } => side / 2,
        }
    }

    /// The cells on whose centre it overlaps no blocked square, on one sheet.
    pub(crate) fn fitting_cells(self, walkable: BitGrid, cell_size: f32) -> BitGrid {
        let reach = self.reach(cell_size);
        if reach == 0 {
            return walkable;
        } else if reach > MAX_ERODED_REACH {
            return Clearance::new(walkable, cell_size).fitting_cells(self);
        }
        // The unit's rows, from the narrowest, each take away what the walls widened by it cover.
        let mut fitting = walkable.clone();
        let mut narrowed = walkable;
        let mut done = [0; 2];
        for dy in (0..=reach).rev() {
            let (widths, rows) = match self.outline(cell_size) {
                Outline::Square { side } => {
                    ([(side - 1) / 2, reach], [dy, -dy.min((side - 1) / 2)])
                }
                Outline::Disc { radius } => {
                    let covered = (1..=reach).filter(|&dx| disc_overlaps(radius, dx, dy));
                    ([covered.count() as i32; 2], [dy, -dy])
                }
            };
            for side in 0..2 {
                (done[side]..widths[side]).for_each(|_| narrowed.narrow(side == 0));
            }
            done = widths;
            for dy in rows {
                fitting.keep_where(&narrowed, [0, dy], |fitting, narrowed| fitting & narrowed);
            }
        }
        fitting
    }
}

/// Whether a disc on a cell's centre overlaps the square at this offset.
#[inline]
fn disc_overlaps(radius: f64, dx: i32, dy: i32) -> bool {
    let to_side = |offset: i32| (f64::from(offset.abs()) - 0.5).max(0.0);
    to_side(dx) * to_side(dx) + to_side(dy) * to_side(dy) < radius * radius
}

impl Clearance {
    /// Whether the unit, on the cell's centre, overlaps no blocked square. False outside the map.
    /// Routes go by [`Terrain::fitting_cells`](crate::Terrain::fitting_cells), which finds more room in gaps.
    ///
    /// Clearance settles all but a thin band of cells; those take one bit scan for each row.
    pub fn fits(&self, unit: Unit, cell: Cell) -> bool {
        let squared = self.squared_at(cell);
        squared > 0
            && match unit.outline(self.cell_size()) {
                Outline::Disc { radius } => self.disc_fits(radius, cell, squared),
                Outline::Square { side } => self.square_fits(side, cell, squared),
            }
    }

    /// Every cell on which the unit [fits](Clearance::fits).
    pub fn fitting_cells(&self, unit: Unit) -> BitGrid {
        BitGrid::from_fn(self.size(), |cell| self.fits(unit, cell))
    }

    fn disc_fits(&self, radius: f64, cell: Cell, squared: u32) -> bool {
        // A blocked square reaches 1/2 to √2/2 of a cell nearer than its centre.
        let squared = f64::from(squared);
        let least = radius + 0.5;
        let most = radius + 0.708;
        if squared < least * least || squared >= most * most {
            return squared >= least * least;
        }
        let rows = least as i32;
        self.rows_around(cell, -rows..=rows)
            .all(|(dy, [left, right])| !disc_overlaps(radius, left.min(right), dy))
    }

    fn square_fits(&self, side: i32, cell: Cell, squared: u32) -> bool {
        let before = (side - 1) / 2;
        let after = side / 2;
        if squared as i32 <= before * before || squared as i32 > 2 * after * after {
            return squared as i32 > before * before;
        }
        self.rows_around(cell, -before..=after)
            .all(|(_, [left, right])| left > before && right > after)
    }
}
