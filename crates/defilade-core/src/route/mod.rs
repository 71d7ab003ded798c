//! Routes over the grid: paths, fields and the structures behind them. `docs/routes.md` is the guide.
//!
//! A [`RouteMap`] is the level as one kind of unit finds it, and is shared. A [`PathFinder`] is one
//! thread's scratch space, and chooses among the methods.

mod access;
mod any_angle;
mod astar;
mod both_ways;
mod corners;
mod costs;
mod field;
mod filter;
mod finder;
mod flood;
mod goals;
mod grounds;
mod index;
mod jps;
mod landmarks;
mod lanes;
mod links;
mod map;
mod moves;
mod passages;
mod path;
mod placed_links;
mod pyramid;
mod queue;
mod raster;
mod repair;
mod request;
mod scan;
mod search;
mod snap;
mod sound;
mod threats;
mod ticks;
mod tiles;
mod trace;
mod waypoints;
mod weighted_flood;

pub use crate::terrain::{Link, LinkKind};
pub(crate) use any_angle::{Puller, follow_towards, is_open_line};
pub use corners::CornerIndex;
pub use costs::CostLayer;
pub use field::{Field, FieldOptions};
pub use filter::{Filter, Traveller};
pub use finder::PathFinder;
pub(crate) use flood::Flood;
pub(crate) use grounds::Grounds;
pub use index::{IndexParts, RouteIndex};
pub(crate) use landmarks::Landmarks;
pub use map::{RouteMap, RouteOptions};
pub use moves::MoveRule;
pub(crate) use moves::Moves;
pub use passages::Passage;
pub use path::{LinkStep, Path};
pub(crate) use pyramid::{halve, pairs};
pub(crate) use raster::{Raster, RasterSearch};
pub use request::{Method, Outcome, PathOptions};
pub(crate) use scan::Scanner;
pub use search::Search;
pub use threats::Threat;
pub use tiles::Area;
pub use waypoints::Waypoint;

#[cfg(test)]
pub(crate) mod tests;
