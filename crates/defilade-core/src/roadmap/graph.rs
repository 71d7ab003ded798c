//! Nodes and edges, and the node on each cell.

use super::{RoadmapInputs, owners::REACH};
use crate::{
    Result,
    grid::{BitGrid, Cell, Layer, Rect, Run, Storeys},
    route::RouteMap,
    sight::{CoverOptions, CoverRing, View},
    space::RegionId,
};

/// A waypoint. Each fact is there if the [`RoadmapInputs`] had its source, as it was when the node was last built.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// Where it is.
    pub cell: Cell,
    /// In metres.
    pub clearance: Option<f32>,
    /// The region that it is in.
    pub region: Option<RegionId>,
    /// How many cells see it.
    pub exposure: Option<u32>,
    /// In each direction.
    pub cover: Option<CoverRing>,
}

#[derive(Clone, Debug)]
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    /// For each node, its neighbours and the lengths to them in cells.
    pub edges: Vec<Vec<(u32, f32)>>,
    pub storeys: Storeys,
    taken: BitGrid,
    /// Right only on the cells that are taken.
    numbers: Layer<u32>,
}

impl Graph {
    pub(super) fn new(storeys: &Storeys) -> Self {
        let size = storeys.size();
        let taken = BitGrid::filled(size, false);
        let numbers = Layer::filled(size, 0);
        Self { nodes: Vec::new(), edges: Vec::new(), storeys: storeys.clone(), taken, numbers }
    }

    #[inline]
    pub(super) fn cell(&self, node: u32) -> Cell {
        self.nodes[node as usize].cell
    }

    #[inline]
    pub(super) fn node_at(&self, cell: Cell) -> Option<u32> {
        self.taken.get(cell).then(|| self.numbers[cell])
    }

    /// The cell must have no node yet.
    pub(super) fn add(&mut self, cell: Cell) -> u32 {
        self.taken.set(cell, true);
        self.numbers[cell] = self.nodes.len() as u32;
        self.nodes.push(Node { cell, clearance: None, region: None, exposure: None, cover: None });
        self.edges.push(Vec::with_capacity(8));
        self.numbers[cell]
    }

    pub(super) fn link(&mut self, a: u32, b: u32) {
        let length = self.storeys.distance(self.cell(a), self.cell(b));
        self.edges[a as usize].push((b, length));
        self.edges[b as usize].push((a, length));
    }

    #[inline]
    pub(super) fn is_linked(&self, a: u32, b: u32) -> bool {
        self.edges[a as usize].iter().any(|edge| edge.0 == b)
    }

    fn unlink(&mut self, a: u32, b: u32) {
        self.edges[a as usize].retain(|edge| edge.0 != b);
        self.edges[b as usize].retain(|edge| edge.0 != a);
    }

    #[inline]
    pub(super) fn nodes_in<'a>(&'a self, view: &'a View) -> impl Iterator<Item = u32> + 'a {
        self.nodes_on(view.runs().iter().copied())
    }

    pub(super) fn nodes_within(&self, rect: Rect) -> Vec<u32> {
        self.nodes_on(rect.rows().map(|y| Run::new(y, rect.columns()))).collect()
    }

    #[inline]
    fn nodes_on<'a>(
        &'a self,
        runs: impl Iterator<Item = Run> + 'a,
    ) -> impl Iterator<Item = u32> + 'a {
        runs.flat_map(|run| self.taken.runs_within(run))
            .flat_map(Run::cells)
            .map(|cell| self.numbers[cell])
    }

    /// Removes the edges and nodes near a change that can no longer be walked or stood on.
    pub(super) fn drop_broken(&mut self, changed: Rect, is_walkable: impl Fn(Cell, Cell) -> bool) {
        // No edge is longer than two reaches and a step.
        let mut near = self.nodes_within(changed.grown(2 * REACH + 1, self.taken.size()));
        for &node in &near {
            for (other, _) in self.edges[node as usize].clone() {
                if !is_walkable(self.cell(node), self.cell(other)) {
                    self.unlink(node, other);
                }
            }
        }
        near.retain(|&node| !is_walkable(self.cell(node), self.cell(node)));
        near.sort_unstable();
        for node in near.into_iter().rev() {
            self.taken.set(self.nodes.swap_remove(node as usize).cell, false);
            self.edges.swap_remove(node as usize);
            let (last, Some(moved)) = (self.nodes.len() as u32, self.nodes.get(node as usize))
            else {
                continue;
            };
            self.numbers[moved.cell] = node;
            for (other, _) in self.edges[node as usize].clone() {
                self.edges[other as usize]
                    .iter_mut()
                    .filter(|edge| edge.0 == last)
                    .for_each(|edge| edge.0 = node);
            }
        }
    }

    pub(super) fn describe(
        &mut self,
        map: &RouteMap,
        inputs: &RoadmapInputs,
        window: Rect,
    ) -> Result<()> {
        // A large unit cannot stand right beside its cover.
        let mut beside = CoverOptions::default();
        beside.reach =
            beside.reach.max(map.cell_size()) + map.unit_reach() as f32 * map.cell_size();
        for node in self.nodes_within(window) {
            let cell = self.cell(node);
            self.nodes[node as usize] = Node {
                cell,
                clearance: inputs.clearance.map(|clearance| clearance.at(cell)),
                region: inputs.partition.and_then(|regions| regions.region_at(cell)),
                exposure: inputs.exposure.map(|exposure| exposure.counts()[cell]),
                cover: inputs.sight.map(|sight| sight.cover(cell, &beside)).transpose()?,
            };
        }
        Ok(())
    }
}
