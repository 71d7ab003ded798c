//! What can be wrong with a request.

use crate::grid::{Cell, Size};

/// A request that cannot be answered. The message names the cause and the remedy.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A grid with no cells, or with a side longer than [`Size::MAX_SIDE`].
    #[error(
        "a level of {width} x {height} cells is not supported: each side must be 1 to {max} \
         cells; crop it or use larger cells",
        max = Size::MAX_SIDE
    )]
    #[non_exhaustive]
    Size {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
    },
    /// A number out of its range.
    #[error("{name} is {value}, but it must be {expected}")]
    #[non_exhaustive]
    OutOfRange {
        /// What the number stands for.
        name: &'static str,
        /// The number given.
        value: f32,
        /// The range allowed, in words.
        expected: &'static str,
    },
    /// A cell that is not on the map.
    #[error(
        "{cell} is outside the level; cells run from 0,0 to {},{}",
        size.width() - 1,
        size.height() - 1
    )]
    #[non_exhaustive]
    Outside {
        /// The cell given.
        cell: Cell,
        /// The size of the map.
        size: Size,
    },
    /// A blocked cell where a free one is needed.
    #[error("{cell} is blocked; {}", suggest(nearest_free))]
    #[non_exhaustive]
    Blocked {
        /// The cell given.
        cell: Cell,
        /// The nearest cell that would do, if the map has any.
        nearest_free: Option<Cell>,
    },
    /// Pieces of data that do not belong together.
    #[error("{0}")]
    Mismatch(&'static str),
}

fn suggest(nearest_free: &Option<Cell>) -> String {
    match nearest_free {
        Some(cell) => format!("the nearest free cell is {cell}"),
        None => "the level has no free cell".to_owned(),
    }
}

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

pub(crate) fn check_range(
    name: &'static str,
    value: f32,
    range: impl std::ops::RangeBounds<f32>,
    expected: &'static str,
) -> Result<()> {
    if range.contains(&value) { Ok(()) } else { Err(Error::OutOfRange { name, value, expected }) }
}

pub(crate) fn check_not_negative(name: &'static str, value: f32) -> Result<()> {
    check_range(name, value, 0.0..f32::INFINITY, "a finite number, 0 or more")
}

pub(crate) fn ensure(holds: bool, otherwise: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Mismatch(otherwise)) }
}
