//! What Battlefield 1942's bots find their way by: search maps, the info map and the smallOnes.
//! `docs/bf1942.md` is the guide, and `defilade-formats` reads and writes the files.
//!
//! ```
//! use defilade_core::bf1942::{PathSet, SearchMap};
//! use defilade_core::{BitGrid, Size};
//!
//! // A world of 256 m, with a wall that ends at z = 200.
//! let free = BitGrid::from_fn(Size::new(256, 256)?, |cell| cell.x != 100 || cell.y >= 200);
//! let (set, _dropped) = PathSet::generate(&SearchMap::new(free, 0)?, 0..=2, 0)?;
//! let route = set.route([10.0, 10.0], [240.0, 10.0])?;
//! assert!(route.failure.is_none() && route.length > 400.0);
//! # Ok::<(), defilade_core::Error>(())
//! ```
//!
//! This module keeps the game's axes: a cell's x is the world's x and its y is the world's z, so
//! row 0 is the south edge. A *spot* is whole metres, as `[x, z]`.

mod areas;
mod check;
mod dropped;
mod fault;
mod generate;
mod info;
mod route;
mod scenery;
mod search_map;
mod set;
mod small_ones;

pub use dropped::Dropped;
pub use fault::{Fault, Rule};
pub use info::InfoMap;
pub use route::{Failure, Route, Step};
pub use scenery::{Mover, Scenery};
pub use search_map::SearchMap;
pub use set::PathSet;
pub use small_ones::{AreaId, SmallOnes};

/// The side of a tile of the info map and the smallOnes, in metres.
pub const TILE_METRES: i32 = 64;

/// The areas that a tile has room for.
const MAX_AREAS: usize = 4;

/// Above this, a row of an info tile would be less than a byte.
const MAX_BASE_LEVEL: u32 = 3;

/// The tiles that a tile keeps its links to: the next column, and the next row.
const ONWARD: [(i32, i32); 2] = [(1, 0), (0, 1)];

#[cfg(test)]
mod tests;
