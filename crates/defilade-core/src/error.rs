//! What can be wrong with a request.

use crate::grid::{Cell, Size, Storeys};
use std::fmt::Display;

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
    /// An end of a route that the unit cannot stand on.
    #[error("cannot {action} {cell}: {fault}; {}", suggest_walkable(nearest, *has_size, *fits_anywhere))]
    #[non_exhaustive]
    Misplaced {
        /// What was to happen there, in words.
        action: &'static str,
        /// The cell given.
        cell: Cell,
        /// What is wrong with it, in words.
        fault: &'static str,
        /// The cell that [`RouteMap::snap`](crate::RouteMap::snap) gives.
        nearest: Option<Cell>,
        /// Whether the map has any cell that the unit fits on.
        fits_anywhere: bool,
        /// Whether the unit covers more than its own cell.
        has_size: bool,
    },
    /// A cost that is negative or not finite.
    #[error("the cost at {cell} is {value}, but it must be a finite number, 0 or more")]
    #[non_exhaustive]
    Cost {
        /// The first cell with such a cost.
        cell: Cell,
        /// The cost.
        value: f32,
    },
    /// A request that the method named for it cannot answer.
    #[error("the method {method} does not take {request}; choose astar, or name no method")]
    #[non_exhaustive]
    Unsupported {
        /// The method's name.
        method: &'static str,
        /// The part of the request, in words.
        request: &'static str,
    },
    /// Something that was never built, or that an edit has outdated.
    #[error("the {what} is stale or was never built; call `{remedy}`")]
    #[non_exhaustive]
    Stale {
        /// What it is.
        what: &'static str,
        /// The function that builds it.
        remedy: &'static str,
    },
    /// A seeder or start point that is not on an open floor.
    #[error("{message}")]
    #[non_exhaustive]
    Seeder {
        /// Where it was given.
        place: crate::Place,
        /// What is wrong with it, and where it could stand.
        message: String,
    },
    /// A scene or paint that cannot be baked.
    #[error("{0}")]
    Bake(String),
    /// A value in a layer that cannot be worked with.
    #[error("the layer has {value} at {cell}, but each value must be {expected}")]
    #[non_exhaustive]
    Value {
        /// The first cell with such a value.
        cell: Cell,
        /// The value.
        value: f32,
        /// What is allowed, in words.
        expected: &'static str,
    },
    /// Two layers, or a layer and a level, of different sizes.
    #[error(
        "a layer of {} x {} cells does not go with {} x {} cells; make both from the same level and cell size",
        sizes[0].width(), sizes[0].height(), sizes[1].width(), sizes[1].height()
    )]
    #[non_exhaustive]
    Sizes {
        /// The layer's, and the other's.
        sizes: [Size; 2],
    },
    /// A position that is outside the level, or on no floor.
    #[error("{0}")]
    Position(String),
    /// An obstacle that is malformed, or has been removed.
    #[error("{0}")]
    Obstacle(String),
    /// A position query that cannot be run.
    #[error("{0}")]
    Query(String),
    /// An agent or a flow that a crowd does not have, or a number that its senses cannot take.
    #[error("{0}")]
    Crowd(String),
    /// A base, a ramp or a wall that a strategy map cannot give.
    #[error("{0}")]
    Strategy(String),
    /// A roadmap that cannot be built or repaired.
    #[error("{0}")]
    Roadmap(String),
    /// A Battlefield 1942 map or set that the game has no place for.
    #[error("{0}")]
    Bf1942(String),
    /// Work that would take more memory than there is.
    #[error(
        "there is not enough memory: {work} needs about {} MB more; use larger cells, crop the level, or free some memory",
        bytes.div_ceil(1_000_000)
    )]
    #[non_exhaustive]
    Memory {
        /// What needs it, in words.
        work: &'static str,
        /// An estimate of how much.
        bytes: usize,
    },
    /// Work that a [`Cancel`](crate::Cancel) has stopped.
    #[error("the work was cancelled")]
    Cancelled,
    /// Pieces of data that do not belong together.
    #[error("{0}")]
    Mismatch(&'static str),
}

impl Error {
    /// The same fault, with each cell named by its place in the plan and its storey.
    #[cold]
    pub(crate) fn on_storeys(self, storeys: &Storeys) -> Self {
        let is_upstairs = |cell: Cell, other: Option<Cell>| {
            other.into_iter().chain([cell]).any(|cell| storeys.storey(cell) > 0)
        };
        let name = |cell| storeys.name(cell);
        match self {
            Self::Outside { cell, .. } => Self::Outside { cell, size: storeys.plan() },
            Self::Blocked { cell, nearest_free } if is_upstairs(cell, nearest_free) => {
                let remedy = suggest(&nearest_free.map(name));
                Self::Position(format!("{} is blocked; {remedy}", name(cell)))
            }
            Self::Misplaced { action, cell, fault, nearest, fits_anywhere, has_size }
                if is_upstairs(cell, nearest) =>
            {
                let remedy = suggest_walkable(&nearest.map(name), has_size, fits_anywhere);
                Self::Position(format!("cannot {action} {}: {fault}; {remedy}", name(cell)))
            }
            other => other,
        }
    }
}

fn suggest(nearest_free: &Option<impl Display>) -> String {
    match nearest_free {
        Some(cell) => format!("the nearest free cell is {cell}"),
        None => "the level has no free cell".to_owned(),
    }
}

fn suggest_walkable(nearest: &Option<impl Display>, has_size: bool, fits_anywhere: bool) -> String {
    match nearest {
        Some(cell) if has_size => {
            format!("the nearest walkable cell that the unit fits on is {cell}")
        }
        Some(cell) => format!("the nearest walkable cell is {cell}"),
        None if fits_anywhere => "the unit fits nowhere that can be reached from there".to_owned(),
        None => "the unit fits nowhere on this level".to_owned(),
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
