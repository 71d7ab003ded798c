//! Cells, grids of bits and layers of numbers.

mod bits;
mod bounds;
mod cell;
mod figure;
mod labels;
mod layer;
mod lists;
mod nearest;
pub(crate) mod polygon;
mod ranks;
mod rect;
mod runs;
mod scan;
mod spans;
pub(crate) mod storeys;
mod union_find;

pub use bits::BitGrid;
pub(crate) use bounds::Bounds;
pub use cell::{Cell, Size};
pub(crate) use labels::{Labels, edges, stretches};
pub use layer::Layer;
pub(crate) use lists::Lists;
pub use polygon::{Polygon, Ring};
pub(crate) use ranks::Ranks;
pub use rect::Rect;
pub(crate) use runs::{Components, Fences, Run, Runs};
pub(crate) use scan::{equal_prefix, fill_prefix, greatest};
pub(crate) use spans::{find_bit, set_bits};
#[cfg(test)]
pub(crate) use storeys::pack;
pub use storeys::{Band, CellName, Storeys};
pub(crate) use storeys::{DIRECTIONS, Redealt, SIDES, SeamSteps};
pub(crate) use union_find::UnionFind;

#[cfg(test)]
mod tests;
