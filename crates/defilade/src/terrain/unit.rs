//! Whether a unit of some size fits on a cell.

use super::{Clearance, metres_to_cells};
use crate::{
    Result,
    error::{check_not_negative, check_range},
    grid::{BitGrid, Cell, Size},
};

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
    /// A disc on the cell's centre, with its radius in metres. It may touch a blocked square but
    /// not overlap it. Fails if the radius is negative or not finite.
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

    /// The cells that it fits on, among those that can be walked on.
    pub(crate) fn fitting_cells(self, walkable: BitGrid, cell_size: f32) -> BitGrid {
        match self.reach(cell_size) {
            0 => walkable,
            _ => Clearance::new(walkable, cell_size).fitting_cells(self),
        }
    }
}

impl Clearance {
    /// Whether the unit fits on the cell. False outside the map.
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

    /// Every cell that the unit fits on.
    pub fn fitting_cells(&self, unit: Unit) -> BitGrid {
        BitGrid::from_fn(self.size(), |cell| self.fits(unit, cell))
    }

    fn disc_fits(&self, radius: f64, cell: Cell, squared: u32) -> bool {
        // A blocked square reaches 1/2 to √2/2 of a cell nearer than its centre.
        let (squared, least, most) = (f64::from(squared), radius + 0.5, radius + 0.708);
        if squared < least * least || squared >= most * most {
            return squared >= least * least;
        }
        let to_side = |offset: i32| (f64::from(offset.abs()) - 0.5).max(0.0);
        let (free, rows) = (self.free_cells(), least as i32);
        (-rows..=rows).all(|dy| {
            let from = cell.offset(0, dy);
            let dx = (free.next_clear(from) - from.x).min(from.x - free.previous_clear(from));
            to_side(dx) * to_side(dx) + to_side(dy) * to_side(dy) >= radius * radius
        })
    }

    fn square_fits(&self, side: i32, cell: Cell, squared: u32) -> bool {
        let (before, after) = ((side - 1) / 2, side / 2);
        if squared as i32 <= before * before || squared as i32 > 2 * after * after {
            return squared as i32 > before * before;
        }
        (-before..=after)
            .all(|dy| self.free_cells().next_clear(cell.offset(-before, dy)) > cell.x + after)
    }
}
