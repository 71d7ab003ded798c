//! Routes as they are defined, with no regard for speed.

use super::*;
use std::{cmp::Reverse, collections::BinaryHeap};

#[derive(Clone, Debug)]
pub(super) struct Twin {
    pub terrain: Terrain,
    pub options: RouteOptions,
    pub layer: Option<Layer>,
    pub free: BitGrid,
}

impl Twin {
    pub(super) fn new(terrain: Terrain, options: RouteOptions, layer: Option<Layer>) -> Self {
        let free = terrain.fitting_cells(options.unit);
        Self { terrain, options, layer, free }
    }

    /// With an index, if it can have one.
    pub(super) fn map(&self) -> RouteMap {
        let mut map = RouteMap::new(&self.terrain, &self.options).unwrap();
        let _ = map.build_index();
        map.prefer_index();
        map
    }

    pub(super) fn costs(&self) -> Option<CostLayer> {
        self.layer.as_ref().map(|layer| CostLayer::new(layer, 1.0).unwrap())
    }

    pub(super) fn step(&self, a: Cell, b: Cell) -> Option<f64> {
        let beside =
            [cell(a.x, b.y), cell(b.x, a.y)].iter().filter(|&&cell| self.free.get(cell)).count();
        let needed = match self.options.moves {
            MoveRule::Four => 3,
            MoveRule::Eight => 2,
            MoveRule::CutCorners => 1,
            MoveRule::Squeeze => 0,
        };
        let squared = a.distance_squared(b);
        let is_legal = self.free.get(a)
            && self.free.get(b)
            && (squared == 1 || squared == 2 && beside >= needed);
        let cost = |cell| {
            f64::from(self.terrain.tile(cell).unwrap().cost)
                + self.layer.as_ref().map_or(0.0, |layer| layer[cell].into())
        };
        is_legal.then(|| {
            (squared as f64).sqrt() * f64::from(self.terrain.cell_size()) * (cost(a) + cost(b))
                / 2.0
        })
    }

    pub(super) fn link(&self, a: Cell, b: Cell) -> Option<f64> {
        let joins = |link: &&Link| {
            (link.from, link.to) == (a, b) || link.is_two_way && (link.from, link.to) == (b, a)
        };
        let costs = self.options.links.iter().filter(joins).map(|link| f64::from(link.cost));
        costs.reduce(f64::min).filter(|_| self.free.get(a) && self.free.get(b))
    }

    /// The cheaper of a step and a link.
    pub(super) fn edge(&self, a: Cell, b: Cell) -> Option<f64> {
        self.step(a, b).into_iter().chain(self.link(a, b)).reduce(f64::min)
    }

    /// Dijkstra's search from sources with costs of 0 or more, along the edges or against them.
    pub(super) fn spread(
        &self,
        sources: &[(Cell, f64)],
        is_backwards: bool,
        may_enter: impl Fn(Cell) -> bool,
    ) -> Layer<f64> {
        let mut costs = Layer::filled(self.free.size(), f64::INFINITY);
        let mut queue = BinaryHeap::from_iter(
            sources.iter().map(|&(cell, cost)| Reverse((cost.to_bits(), cell))),
        );
        while let Some(Reverse((bits, cell))) = queue.pop() {
            if costs[cell].is_infinite() && may_enter(cell) {
                costs[cell] = f64::from_bits(bits);
                let linked =
                    self.options.links.iter().filter(|link| link.from == cell || link.to == cell);
                for next in ring(cell).chain(linked.flat_map(|link| [link.from, link.to])) {
                    let edge =
                        if is_backwards { self.edge(next, cell) } else { self.edge(cell, next) };
                    queue.extend(edge.map(|edge| Reverse(((costs[cell] + edge).to_bits(), next))));
                }
            }
        }
        costs
    }

    pub(super) fn costs_from(&self, start: Cell) -> Layer<f64> {
        self.spread(&[(start, 0.0)], false, |_| true)
    }

    /// Panics if the path on the grid has an illegal step, or misstates its cost.
    pub(super) fn check(&self, path: &Path, start: Cell) {
        assert_eq!(path.points()[0], start);
        let mut cost = 0.0;
        let mut length = 0.0;
        for (point, ends) in path.points().windows(2).enumerate() {
            if let Some(step) = path.links().iter().find(|step| step.point == point) {
                let link = self.link(ends[0], ends[1]).expect("the link is open");
                assert_eq!(link, f64::from(self.options.links[step.link].cost));
                (cost, length) = (cost + link, length + link);
            } else {
                cost += self.step(ends[0], ends[1]).expect("the step is legal");
                length += f64::from(ends[0].distance(ends[1]) * self.terrain.cell_size());
            }
        }
        assert!(
            is_near(path.cost(), cost) && is_near(path.length(), length),
            "{path:?}: {cost}, {length}"
        );
    }

    /// Whether the unit overlaps no blocked square anywhere on a line; a point may not even touch one.
    pub(super) fn is_swept_clear(&self, a: Cell, b: Cell) -> bool {
        let outline = self.options.unit.outline(self.terrain.cell_size());
        let size = self.free.size();
        let [dx, dy] = [b.x - a.x, b.y - a.y].map(f64::from);
        size.cells().filter(|&wall| !self.terrain.is_free(Space::Move, wall)).all(|wall| {
            let gap = |along: f64| {
                let [x, y] =
                    [f64::from(a.x - wall.x) + along * dx, f64::from(a.y - wall.y) + along * dy];
                match outline {
                    terrain::Outline::Disc { radius } => {
                        (x.abs() - 0.5).max(0.0).hypot((y.abs() - 0.5).max(0.0)) - radius.max(1e-6)
                    }
                    terrain::Outline::Square { side } => {
                        let shift = f64::from(1 - side % 2) / 2.0;
                        (x + shift).abs().max((y + shift).abs()) - f64::from(side + 1) / 2.0
                    }
                }
            };
            // The gap is convex along the line.
            let (mut low, mut high) = (0.0, 1.0);
            for _ in 0..if gap(0.5) > dx.hypot(dy) { 0 } else { 70 } {
                let one = (2.0 * low + high) / 3.0;
                let two = (low + 2.0 * high) / 3.0;
                if gap(one) < gap(two) { high = two } else { low = one }
            }
            gap(low) > -1e-9
        })
    }
}
