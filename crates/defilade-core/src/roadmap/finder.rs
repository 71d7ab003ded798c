//! Paths over a roadmap: each end joins every node near it that it has a line to, A* finds the nodes
//! between, and the result is pulled tight.

use super::{
    Node, Roadmap,
    owners::REACH,
    search::{NO_NODE, Search},
};
use crate::{
    Result,
    error::ensure,
    grid::Cell,
    route::{CostLayer, Outcome, Path, PathFinder, Puller, RouteMap},
    sight::View,
};

/// Between ends this many cells apart or fewer, a way by the nodes may be a long way round.
const NEAR: f32 = 2.0 * REACH as f32;

/// The scratch space of queries on a roadmap. Make one for each thread; it allocates nothing once warm.
///
/// Each query gives straight lines between [`Path::points`]. It fails if the unit does not fit on an end, or
/// the roadmap is stale.
#[derive(Clone, Debug, Default)]
pub struct RoadmapFinder {
    search: Search,
    view: View,
    /// The nodes that an end has a line to, in order.
    near: Vec<u32>,
    points: Vec<Cell>,
    puller: Puller,
    on_grid: PathFinder,
    short: Path,
}

impl RoadmapFinder {
    /// It takes memory as it needs it.
    pub fn new() -> Self {
        Self::default()
    }

    /// A short path, but not always the shortest. On a default roadmap, ends within 60 cells of each other
    /// are joined on the grid.
    ///
    /// Lines pay the terrain's costs, sampled along each.
    pub fn find(
        &mut self,
        roadmap: &Roadmap,
        map: &RouteMap,
        start: Cell,
        goal: Cell,
        path: &mut Path,
    ) -> Result<Outcome> {
        self.find_with(roadmap, map, [start, goal], None, path)
    }

    /// As [`RoadmapFinder::find`], where each metre also costs a layer's value there. Smoothing then takes
    /// only the short cuts that cost no more. Also fails if the layer has another size.
    pub fn find_with(
        &mut self,
        roadmap: &Roadmap,
        map: &RouteMap,
        [start, goal]: [Cell; 2],
        costs: Option<&CostLayer>,
        path: &mut Path,
    ) -> Result<Outcome> {
        roadmap.require_fresh(map)?;
        ensure(
            costs.is_none_or(|costs| costs.size() == map.size()),
            "the cost layer is not the size of the level",
        )?;
        map.require_free("start at", start)?;
        map.require_free("go to", goal)?;
        self.points.clear();
        let is_near = roadmap.promise.is_some()
            && costs.is_none()
            && map.storeys().distance(start, goal) <= NEAR;
        let costs = Prices::new(map, costs);
        if is_near {
            let _ = self.on_grid.find(map, start, goal, &mut self.short)?;
            self.points.extend(self.short.corners());
        } else if map.component(start) == map.component(goal) {
            self.search_between(roadmap, map, [start, goal], costs);
        }
        Ok(self.finish(roadmap, map, costs, path))
    }

    /// The path to the wanted node that is nearest by the graph, such as one with cover.
    pub fn nearest(
        &mut self,
        roadmap: &Roadmap,
        map: &RouteMap,
        start: Cell,
        mut is_wanted: impl FnMut(&Node) -> bool,
        path: &mut Path,
    ) -> Result<Outcome> {
        roadmap.require_fresh(map)?;
        map.require_free("start at", start)?;
        let graph = &roadmap.graph;
        self.points.clear();
        self.search.restart(graph, None);
        let costs = Prices::new(map, None);
        self.set_out(roadmap, map, start, costs);
        while let Some((node, spent, _)) = self.search.next(graph) {
            if is_wanted(&graph.nodes[node as usize]) {
                self.points
                    .extend(self.search.trail(node).map(|node| graph.cell(node)).chain([start]));
                self.points.reverse();
                break;
            }
            for &(next, length) in &graph.edges[node as usize] {
                let step = if costs.is_some() {
                    cost(map, graph.cell(node), graph.cell(next), costs)
                } else {
                    length
                };
                self.search.reach(graph, next, (spent + step, node), f32::MAX);
            }
        }
        Ok(self.finish(roadmap, map, costs, path))
    }

    fn gather(&mut self, roadmap: &Roadmap, map: &RouteMap, end: Cell) {
        let Roadmap { graph, ground, promise, .. } = roadmap;
        ground.look(end, if promise.is_some() { REACH } else { i32::MAX }, &mut self.view);
        self.near.clear();
        self.near.extend(
            graph.nodes_in(&self.view).filter(|&node| ground.confirms(map, graph.cell(node), end)),
        );
        self.near.sort_unstable();
    }

    fn set_out(&mut self, roadmap: &Roadmap, map: &RouteMap, start: Cell, costs: Option<Prices>) {
        self.gather(roadmap, map, start);
        for &node in &self.near {
            self.search.reach(
                &roadmap.graph,
                node,
                (cost(map, start, roadmap.graph.cell(node), costs), NO_NODE),
                f32::MAX,
            );
        }
    }

    fn search_between(
        &mut self,
        roadmap: &Roadmap,
        map: &RouteMap,
        [start, goal]: [Cell; 2],
        costs: Option<Prices>,
    ) {
        let graph = &roadmap.graph;
        let is_direct = roadmap.ground.is_walkable(map, start, goal);
        let mut best = (if is_direct { cost(map, start, goal, costs) } else { f32::MAX }, None);
        self.search.restart(graph, Some(goal));
        self.set_out(roadmap, map, start, costs);
        self.gather(roadmap, map, goal);
        while let Some((node, spent, _)) = self.search.next(graph).filter(|next| next.2 < best.0) {
            let here = graph.cell(node);
            if self.near.binary_search(&node).is_ok()
                && spent + cost(map, here, goal, costs) < best.0
            {
                best = (spent + cost(map, here, goal, costs), Some(node));
            }
            for &(next, length) in &graph.edges[node as usize] {
                let step =
                    if costs.is_some() { cost(map, here, graph.cell(next), costs) } else { length };
                self.search.reach(graph, next, (spent + step, node), best.0);
            }
        }
        if is_direct || best.1.is_some() {
            let nodes = best.1.into_iter().flat_map(|last| self.search.trail(last));
            self.points.extend(
                [goal].into_iter().chain(nodes.map(|node| graph.cell(node))).chain([start]),
            );
            self.points.reverse();
        }
    }

    fn finish(
        &mut self,
        roadmap: &Roadmap,
        map: &RouteMap,
        costs: Option<Prices>,
        path: &mut Path,
    ) -> Outcome {
        let points = &mut self.points;
        points.dedup();
        if costs.is_some() {
            let mut kept = points.len().min(2);
            for next in 2..points.len() {
                let [a, b, c] = [points[kept - 2], points[kept - 1], points[next]];
                let is_no_dearer = cost(map, a, c, costs)
                    <= (cost(map, a, b, costs) + cost(map, b, c, costs)) * (1.0 + 1e-6);
                kept += usize::from(!(is_no_dearer && roadmap.ground.is_walkable(map, a, c)));
                points[kept - 1] = c;
            }
            points.truncate(kept);
        } else if points.len() > 2 {
            self.puller.pull_lines(map, points);
        }
        let total =
            |_| points.windows(2).map(|ends| f64::from(cost(map, ends[0], ends[1], costs))).sum();
        path.set_lines(map, points, costs.map(total));
        if points.is_empty() { Outcome::NoPath } else { Outcome::Found }
    }
}

/// A line's length in cells, times 1 more than the layer's mean over a cell in each of its rows or columns.
fn cost(map: &RouteMap, a: Cell, b: Cell, costs: Option<Prices>) -> f32 {
    let length = map.storeys().distance(a, b);
    let Some(costs) = costs.filter(|_| a != b) else { return length };
    if map.storeys().are_several() {
        let (mut sum, mut steps) = ((costs.at(a) - costs.at(b)) / 2.0, 0.0);
        map.follow_line([a, b], |cell| (sum, steps) = (sum + costs.at(cell), steps + 1.0));
        return length * (sum / f64::max(steps, 1.0)).min(1e25) as f32;
    }
    let steps = (a.x - b.x).abs().max((a.y - b.y).abs());
    let part = |from: i32, to: i32, step: i32| {
        (2 * (from * (steps - step) + to * step) + steps) / (2 * steps)
    };
    let along =
        (0..=steps).map(|step| costs.at(Cell::new(part(a.x, b.x, step), part(a.y, b.y, step))));
    let sum = along.sum::<f64>() - (costs.at(a) + costs.at(b)) / 2.0;
    // Bounded, so that no sum over a path overflows.
    length * (sum / f64::from(steps)).min(1e25) as f32
}

/// What a metre costs on each cell: the terrain's own cost, plus the caller's layer.
#[derive(Clone, Copy)]
struct Prices<'a> {
    map: &'a RouteMap,
    layer: Option<&'a CostLayer>,
}

impl<'a> Prices<'a> {
    /// `None` where every metre costs 1.
    fn new(map: &'a RouteMap, layer: Option<&'a CostLayer>) -> Option<Self> {
        (layer.is_some() || map.has_costs()).then_some(Self { map, layer })
    }

    fn at(self, cell: Cell) -> f64 {
        f64::from(self.map.ground_cost(cell))
            + self.layer.map_or(0.0, |layer| layer.at(cell).into())
    }
}
