//! Shortest routes over the grid.

mod field;
mod moves;

pub(crate) use field::Field;
pub(crate) use moves::Moves;
