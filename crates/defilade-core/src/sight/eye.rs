//! Where a unit looks from, and the whole millimetres in which sight compares heights.

use crate::{Result, error::check_range, grid::Cell, terrain::Scenery};

/// A height in millimetres. Integers make every answer exact and the same on every platform.
pub(super) type Height = i32;

/// Above every eye, yet low enough for any difference of two heights to fit a [`Height`].
pub(super) const UNBOUNDED: Height = 1 << 30;
const MAX_METRES: f32 = 250_000.0;

/// Rounds to the nearest millimetre. Anything too tall to see over is [`UNBOUNDED`].
#[inline]
pub(super) fn millimetres(metres: f32) -> Height {
    ((f64::from(metres) * 1000.0 + 0.5_f64.copysign(metres.into())) as Height).min(UNBOUNDED)
}

pub(super) fn checked_height(name: &'static str, metres: f32) -> Result<Height> {
    check_range(name, metres, -MAX_METRES..=MAX_METRES, "within 250000 metres of 0")?;
    Ok(millimetres(metres))
}

pub(super) fn checked_eye_height(name: &'static str, metres: f32) -> Result<Height> {
    check_range(name, metres, 0.001..=MAX_METRES, "from 0.001 to 250000 metres")?;
    Ok(millimetres(metres))
}

/// One end of a line of sight: the centre of a cell, at a height above its ground.
///
/// A [`Cell`] converts to a unit that stands on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Eye {
    pub(crate) cell: Cell,
    pub(super) height: Height,
    /// From the centre, in parts of a cell.
    pub(super) offset: [i16; 2],
}

impl Eye {
    /// The eye height of a standing unit in metres.
    pub const STANDING: f32 = 1.7;
    /// The eye height of a crouching unit in metres.
    pub const CROUCHING: f32 = 0.9;

    /// Eyes at `height` metres above the ground. Fails unless that is 0.001 to 250,000.
    pub fn new(cell: Cell, height: f32) -> Result<Self> {
        Ok(Self { cell, height: checked_eye_height("the eye height", height)?, offset: [0; 2] })
    }

    /// A unit that stands on the cell.
    #[inline]
    pub fn standing(cell: Cell) -> Self {
        Self { cell, height: millimetres(Self::STANDING), offset: [0; 2] }
    }

    /// A unit that crouches on the cell.
    #[inline]
    pub fn crouching(cell: Cell) -> Self {
        Self { cell, height: millimetres(Self::CROUCHING), offset: [0; 2] }
    }

    /// The same eyes, so many cells right of and down from the centre, up to 31, and so many metres higher. It is for
    /// where triangles decide sight.
    #[inline]
    #[must_use]
    pub(super) fn shifted(self, cells: [f64; 2], higher: f32) -> Self {
        let parts = cells.map(|cells| cells * f64::from(Scenery::PARTS));
        Self {
            offset: parts.map(|parts| (parts + 0.5_f64.copysign(parts)) as i16),
            height: self.height + millimetres(higher.clamp(-MAX_METRES, MAX_METRES)),
            ..self
        }
    }

    /// The cell.
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// The height above the ground in metres.
    pub fn height(self) -> f32 {
        self.height as f32 / 1000.0
    }

    /// The same stance on another cell.
    #[inline]
    pub(crate) fn moved_to(self, cell: Cell) -> Self {
        Self { cell, offset: [0; 2], ..self }
    }
}

impl From<Cell> for Eye {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self::standing(cell)
    }
}
