//! From the lengths of a cell's axes to its shape.
//!
//! Of several longest axes, the one widest across counts. The first row that holds decides:
//!
//! | if | the cell is |
//! |---|---|
//! | no axis is long, but the longest is a fifth of `long`, and three times the breadth | a street |
//! | no axis is long | a room |
//! | the long axes fork, and the shortest is at most half the longest | a junction |
//! | the axis across the longest is not long, and the shortest is narrow | a street |
//! | otherwise | open ground |
//!
//! Long axes fork if there are ten at most, in groups with three short ones between.
//!
//! The breadth is the most that two axes at a right angle both reach. Rays are about 11° apart, so a narrow street
//! that runs between two of them shows less than its length. The first row is for those, and holds at any angle along
//! the middle of a street three cells wide. Cells in the corners of a square whose side is about `long` also read as
//! street.

use super::{
    Shape, ShapeOptions,
    rays::{AXES, Ruler},
};
use crate::{
    Result,
    terrain::{Terrain, metres_to_cells},
};

/// With more long axes than this, the gaps between them are only obstacles on open ground.
const MAX_JUNCTION_AXES: u32 = 10;
/// A street that runs between two rays shows less than its length. It is still a street if its
/// longest axis is this many times its breadth, and at least `long` over `SLANT`.
const ELONGATION: u16 = 3;
const SLANT: u16 = 5;

/// What matters of the axes seen so far.
#[derive(Clone, Copy)]
pub(super) struct Axes {
    /// In the high and low half, so that of equally long axes the one widest across wins.
    pub longest_and_across: u32,
    pub shortest: u16,
    /// The greatest length that two axes at a right angle both reach.
    pub breadth: u16,
    /// A bit for each long axis, in order round the ring.
    pub long_ones: u16,
}

impl Axes {
    pub(super) const NONE: Self =
        Self { longest_and_across: 0, shortest: u16::MAX, breadth: 0, long_ones: 0 };

    pub(super) fn longest(self) -> u16 {
        (self.longest_and_across >> 16) as u16
    }

    pub(super) fn across(self) -> u16 {
        self.longest_and_across as u16
    }

    /// Whether the long axes fall into groups with at least three short axes between.
    #[inline(always)]
    fn forks(self) -> bool {
        let long = self.long_ones;
        let group_starts =
            long & !long.rotate_left(1) & !long.rotate_left(2) & !long.rotate_left(3);
        (group_starts.count_ones() >= 2) & (long.count_ones() <= MAX_JUNCTION_AXES)
    }
}

/// The options in the ruler's units.
pub(super) struct Rule {
    pub ruler: Ruler,
    long: u16,
    narrow: u16,
}

impl Rule {
    pub(super) fn new(terrain: &Terrain, options: &ShapeOptions) -> Result<Self> {
        options.check()?;
        let [long, narrow] = [options.long, options.narrow]
            .map(|metres| metres_to_cells(metres, terrain.cell_size()));
        let ruler = Ruler::new(2.0 * long);
        Ok(Self { ruler, long: ruler.units(long), narrow: ruler.units(narrow) })
    }

    /// Takes in the lengths of axis `number` and of the one at a right angle to it.
    #[inline(always)]
    pub(super) fn with_pair(&self, axes: Axes, number: usize, [a, b]: [u16; 2]) -> Axes {
        let longer = a.max(b).min(self.ruler.range);
        let shorter = a.min(b).min(self.ruler.range);
        let long = u16::from(a >= self.long) | u16::from(b >= self.long) << (AXES / 2);
        Axes {
            longest_and_across: axes
                .longest_and_across
                .max(u32::from(longer) << 16 | u32::from(shorter)),
            shortest: axes.shortest.min(shorter),
            breadth: axes.breadth.max(shorter),
            long_ones: axes.long_ones | long << number,
        }
    }

    #[inline(always)]
    pub(super) fn shape(&self, axes: Axes) -> Shape {
        let longest = axes.longest();
        if longest < self.long {
            let is_elongated =
                (longest / ELONGATION >= axes.breadth) & (longest >= self.long / SLANT);
            if is_elongated { Shape::Street } else { Shape::Room }
        } else if axes.forks() & (axes.shortest <= longest / 2) {
            Shape::Junction
        } else if (axes.across() < self.long) & (axes.shortest <= self.narrow) {
            Shape::Street
        } else {
            Shape::Open
        }
    }
}
