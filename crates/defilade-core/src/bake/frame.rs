//! Between cells and the level's own coordinates.

use super::{TileShape, Tiling};
use crate::{Result, error::ensure, grid::Cell, terrain::Terrain};
use std::fmt;

/// So far from the grid, sums of cells still fit their type.
const FURTHEST_CELL: f64 = 1e9;

/// The axis that points up in a right-handed 3D level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Up {
    /// Cell x follows x, and cell y follows z.
    #[default]
    Y,
    /// Cell x follows x, and cell y runs against y, so that the grid is the view from above.
    Z,
}

impl Up {
    /// The two coordinates along the ground, and the one upwards.
    #[inline]
    pub(super) fn split(self, [x, y, z]: [f64; 3]) -> ([f64; 2], f64) {
        match self {
            Self::Y => ([x, z], y),
            Self::Z => ([x, y], z),
        }
    }

    /// Whether cell y runs with the second coordinate along the ground or against it.
    pub(super) fn row_sign(self) -> f64 {
        if self == Self::Y { 1.0 } else { -1.0 }
    }
}

/// A cell, or a position in the level's own coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Place {
    /// As a seeder, the highest floor on the cell.
    Cell(Cell),
    /// The two coordinates along the ground. As a seeder, the highest floor there.
    Position([f64; 2]),
    /// All three coordinates. As a seeder, the nearest floor above or below.
    Point([f64; 3]),
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(out),
            Self::Position([a, b]) => write!(out, "{a},{b}"),
            Self::Point([x, y, z]) => write!(out, "{x},{y},{z}"),
        }
    }
}

/// Where a grid lies in its level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    origin: [f64; 2],
    step: [f64; 2],
    up: Option<Up>,
    scale: f64,
    tiling: Option<Tiling>,
    /// Whether the grid is seen as a diamond.
    is_isometric: bool,
}

impl Frame {
    /// For a 2D level, whose units may be pixels. Fails unless all is finite and no step is 0.
    pub fn flat(origin: [f64; 2], step: [f64; 2]) -> Result<Self> {
        Self::from_parts(origin, step, None, 1.0)
    }

    /// For a level with no coordinates of its own: metres from the grid's top left corner.
    pub fn of(terrain: &Terrain) -> Self {
        let step = [decimal(terrain.cell_size()); 2];
        Self { origin: [0.0; 2], step, up: None, scale: 1.0, tiling: None, is_isometric: false }
    }

    /// From what its four getters give. Fails unless all is finite and no step is 0.
    pub fn from_parts(
        origin: [f64; 2],
        step: [f64; 2],
        up: Option<Up>,
        scale: f64,
    ) -> Result<Self> {
        let is_sound = origin.iter().all(|value| value.is_finite())
            && [step[0], step[1], scale].iter().all(|value| value.is_normal());
        ensure(is_sound, "a frame needs finite numbers, and steps other than 0")?;
        Ok(Self { origin, step, up, scale, tiling: None, is_isometric: false })
    }

    /// The same for a tile map. Over diamonds, the grid's columns run down to the right and its rows down to the left.
    #[must_use]
    pub fn with_tiling(self, tiling: Tiling) -> Self {
        let is_isometric = matches!(tiling.shape(), TileShape::Diamond | TileShape::Staggered(_));
        Self { tiling: Some(tiling), is_isometric, ..self }
    }

    /// The tiles of a tile map.
    pub fn tiling(&self) -> Option<&Tiling> {
        self.tiling.as_ref()
    }

    /// Whether a column moves the position by the [step](Frame::step) in both coordinates, and a row by the same with
    /// x reversed.
    pub fn is_isometric(&self) -> bool {
        self.is_isometric
    }

    /// How far the position moves over some columns and rows.
    #[inline]
    pub fn span(&self, [columns, rows]: [f64; 2]) -> [f64; 2] {
        let steps =
            if self.is_isometric { [columns - rows, columns + rows] } else { [columns, rows] };
        [0, 1].map(|axis| steps[axis] * self.step[axis])
    }

    /// The reverse of [`Frame::span`].
    #[inline]
    pub fn span_in_cells(&self, span: [f64; 2]) -> [f64; 2] {
        let [x, y] = [0, 1].map(|axis| span[axis] / self.step[axis]);
        if self.is_isometric { [(y + x) / 2.0, (y - x) / 2.0] } else { [x, y] }
    }

    /// The position of the grid's top left corner.
    pub fn origin(&self) -> [f64; 2] {
        self.origin
    }

    /// How the position changes from one column to the next, and from one row to the next.
    pub fn step(&self) -> [f64; 2] {
        self.step
    }

    /// The axis that points up, if the level is 3D.
    pub fn up(&self) -> Option<Up> {
        self.up
    }

    /// The metres in one of a 3D level's units.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// The cell of a place, which may be outside the grid, and is if a coordinate is NaN. A 2D level reads
    /// a point as y-up.
    #[inline]
    #[allow(clippy::manual_clamp, reason = "see below")]
    pub fn cell(&self, place: Place) -> Cell {
        // A position on a border is in the later cell, even if rounding left it a hair short.
        // `floor` is a call into the C library on plain x86-64. Unlike `clamp`, `max` leaves no NaN.
        let whole = |value: f64| {
            let value = (value + 1e-7).max(-FURTHEST_CELL).min(FURTHEST_CELL);
            let truncated = value as i32;
            truncated - i32::from(f64::from(truncated) > value)
        };
        self.in_cells(place).map(whole).into()
    }

    /// The position of the centre of a cell [of the plan](crate::Storeys::plan_cell).
    #[inline]
    pub fn position(&self, cell: Cell) -> [f64; 2] {
        self.position_at([cell.x, cell.y].map(|value| f64::from(value) + 0.5))
    }

    /// The reverse of [`Frame::in_cells`].
    #[inline]
    pub fn position_at(&self, in_cells: [f64; 2]) -> [f64; 2] {
        let span = self.span(in_cells);
        [0, 1].map(|axis| self.origin[axis] + span[axis])
    }

    /// The point over a cell's centre at a height in metres, if the level is 3D.
    pub fn point(&self, cell: Cell, height: f32) -> Option<[f64; 3]> {
        self.point_over(self.position(cell), height)
    }

    /// The same over any two coordinates along the ground.
    pub fn point_over(&self, [a, b]: [f64; 2], height: f32) -> Option<[f64; 3]> {
        let height = f64::from(height) / self.scale;
        self.up.map(|up| if up == Up::Y { [a, height, b] } else { [a, b, height] })
    }

    /// The two coordinates of a place along the ground.
    #[inline]
    pub fn ground(&self, place: Place) -> [f64; 2] {
        match place {
            Place::Cell(cell) => self.position(cell),
            Place::Position(position) => position,
            Place::Point(point) => self.up.unwrap_or_default().split(point).0,
        }
    }

    /// The height of a place in metres, if it has one and the level is 3D.
    #[inline]
    pub fn height(&self, place: Place) -> Option<f32> {
        let Place::Point(point) = place else { return None };
        Some(self.metres(self.up?.split(point).1))
    }

    pub(super) fn metres(&self, units: f64) -> f32 {
        (units * self.scale) as f32
    }

    /// Where a place is on the grid, with fractions: the centre of the first cell is at a half.
    #[inline]
    pub fn in_cells(&self, place: Place) -> [f64; 2] {
        if let Place::Cell(cell) = place {
            return [cell.x, cell.y].map(|value| f64::from(value) + 0.5);
        }
        let position = self.ground(place);
        self.span_in_cells([0, 1].map(|axis| position[axis] - self.origin[axis]))
    }
}

/// The number that was typed: 0.1, not 0.10000000149, which would drift across a large level.
pub(super) fn decimal(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(f64::NAN)
}
