//! What a route is asked for, and which method can answer.

use super::{CostLayer, MoveRule, RouteMap};
use crate::{Error, Result, error::check_range};

/// The fast methods search once for each goal; with more goals than these, one A* search is quicker.
const MOST_GOALS_FOR_JPS: usize = 8;
const MOST_GOALS_FOR_INDEX: usize = 64;

/// How a path is found. A method that is named refuses what it cannot answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The fastest of `Index`, `Jps` and `AStar` that is right for the request. Optimal.
    #[default]
    Auto,
    /// Optimal, and takes every option.
    AStar,
    /// Jump point search. Optimal, with no preprocessing. Needs uniform costs and [`MoveRule::Eight`].
    Jps,
    /// Optimal, and the fastest: where `Jps` would be quicker, it uses that. Needs the same as `Jps`, and [`RouteMap::build_index`].
    Index,
    /// Searches only near a chain of areas, for huge maps. Nearly optimal, and on several storeys
    /// optimal. Takes no cost layer.
    Tiles,
    /// Straight lines at any angle, never dearer than the optimal path on the grid. Needs [`MoveRule::Eight`],
    /// and takes no cost limit. A [`CornerIndex`](super::CornerIndex) makes it quicker, and its paths the shortest.
    AnyAngle,
}

/// Options for [`PathFinder::find_with`](super::PathFinder::find_with).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathOptions {
    /// Default [`Method::Auto`].
    pub method: Method,
    /// Added to the terrain's costs. Default none.
    pub costs: Option<CostLayer>,
    /// Routes that cost more are not searched for. Only A* takes a limit. Default infinite.
    pub max_cost: f32,
    /// If no goal can be reached, go to the cell nearest to one in a straight line; of equally near
    /// cells, the cheapest. A goal may then be inside a wall. Default false.
    pub closest: bool,
}

impl PathOptions {
    crate::options::with_methods! {
        with_method(method: Method),
        with_costs(costs: Option<CostLayer>),
        with_max_cost(max_cost: f32),
        with_closest(closest: bool),
    }
}

impl Default for PathOptions {
    fn default() -> Self {
        Self { method: Method::Auto, costs: None, max_cost: f32::INFINITY, closest: false }
    }
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome {
    /// The path ends on a goal.
    Found,
    /// No goal can be reached, and the path ends as near to one as can be.
    Closest,
    /// No goal can be reached, and the path is empty.
    NoPath,
}

impl Method {
    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        ["auto", "astar", "jps", "index", "tiles", "any-angle"][self as usize]
    }

    /// The part of a request that this method cannot answer.
    pub(super) fn obstacle(self, map: &RouteMap, options: &PathOptions) -> Option<&'static str> {
        let needs_plain_ground = matches!(self, Self::Jps | Self::Index);
        let is_any_angle = self == Self::AnyAngle;
        let takes_all = matches!(self, Self::Auto | Self::AStar);
        [
            (!takes_all && !is_any_angle && options.costs.is_some(), "a cost layer"),
            (!takes_all && options.max_cost.is_finite(), "a cost limit"),
            (needs_plain_ground && !map.costs.is_uniform(), "a level with movement costs"),
            (
                (needs_plain_ground || is_any_angle) && map.moves.rule != MoveRule::Eight,
                "this rule of moves",
            ),
        ]
        .into_iter()
        .find_map(|(applies, obstacle)| applies.then_some(obstacle))
    }

    /// Fails if the method cannot answer such requests on this map, whether or not it has an index.
    pub fn check(self, map: &RouteMap, options: &PathOptions) -> Result<()> {
        check_max_cost(options.max_cost)?;
        super::costs::Weights::new(map, options.costs.as_ref())?;
        match self.obstacle(map, options) {
            Some(request) => Err(Error::Unsupported { method: self.name(), request }),
            None => Ok(()),
        }
    }
}

impl RouteMap {
    /// The method that answers a request with so many goals. Fails if the options name one that
    /// cannot, or are out of range.
    pub fn method_for(&self, options: &PathOptions, goal_count: usize) -> Result<Method> {
        options.method.check(self, options)?;
        let suits = |method: Method, most_goals| {
            goal_count <= most_goals && method.obstacle(self, options).is_none()
        };
        Ok(match options.method {
            Method::Index => self.index().map(|_| Method::Index)?,
            Method::Auto if suits(Method::Index, MOST_GOALS_FOR_INDEX) && self.index().is_ok() => {
                Method::Index
            }
            Method::Auto if suits(Method::Jps, MOST_GOALS_FOR_JPS) => Method::Jps,
            Method::Auto => Method::AStar,
            named => named,
        })
    }
}

pub(super) fn check_max_cost(max_cost: f32) -> Result<()> {
    check_range("the cost limit", max_cost, 0.0.., "0 or more")
}
