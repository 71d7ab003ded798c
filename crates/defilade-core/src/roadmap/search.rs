//! Searches over the graph, in memory that is reused. Lengths are in cells.

use super::graph::Graph;
use crate::grid::Cell;
use std::{cmp::Reverse, collections::BinaryHeap};

pub(super) const NO_NODE: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    /// For each node: the cost, infinite if it is not reached, and the node before it.
    labels: Vec<(f32, u32)>,
    reached: Vec<u32>,
    /// The bits of an estimate, over a node.
    queue: BinaryHeap<Reverse<u64>>,
    /// Where the estimates aim; with none this is Dijkstra's search.
    goal: Option<Cell>,
}

impl Search {
    #[inline]
    pub(super) fn restart(&mut self, graph: &Graph, goal: Option<Cell>) {
        self.reached.drain(..).for_each(|node| self.labels[node as usize].0 = f32::INFINITY);
        self.labels.resize(graph.nodes.len(), (f32::INFINITY, NO_NODE));
        self.queue.clear();
        self.goal = goal;
    }

    #[inline(always)]
    fn estimate(&self, graph: &Graph, node: u32, cost: f32) -> f32 {
        let squared =
            |goal: Cell| graph.storeys.distance_squared(graph.cell(node), goal) as i32 as f32;
        cost + self.goal.map_or(0.0, |goal| squared(goal).sqrt())
    }

    /// Takes a way to a node if it is the best yet, and could end within a limit.
    #[inline(always)]
    pub(super) fn reach(
        &mut self,
        graph: &Graph,
        node: u32,
        (cost, before): (f32, u32),
        limit: f32,
    ) {
        if cost < self.labels[node as usize].0 {
            let estimate = self.estimate(graph, node, cost);
            if estimate <= limit {
                self.labels[node as usize] = (cost, before);
                self.reached.push(node);
                self.queue.push(Reverse(u64::from(estimate.to_bits()) << 32 | u64::from(node)));
            }
        }
    }

    /// The next node, with its cost and its estimate.
    #[inline(always)]
    pub(super) fn next(&mut self, graph: &Graph) -> Option<(u32, f32, f32)> {
        loop {
            let Reverse(key) = self.queue.pop()?;
            let node = key as u32;
            let estimate = f32::from_bits((key >> 32) as u32);
            let cost = self.labels[node as usize].0;
            if self.estimate(graph, node, cost) == estimate {
                return Some((node, cost, estimate));
            }
        }
    }

    /// From a node back to where the search started.
    pub(super) fn trail(&self, node: u32) -> impl Iterator<Item = u32> + '_ {
        std::iter::successors(Some(node), |&node| {
            Some(self.labels[node as usize].1).filter(|&before| before != NO_NODE)
        })
    }

    pub(super) fn has_way(&mut self, graph: &Graph, from: u32, to: u32, limit: f32) -> bool {
        self.restart(graph, Some(graph.cell(to)));
        self.reach(graph, from, (0.0, NO_NODE), limit);
        while let Some((node, cost, _)) = self.next(graph) {
            for &(next, length) in &graph.edges[node as usize] {
                if next == to && cost + length <= limit {
                    return true;
                }
                self.reach(graph, next, (cost + length, node), limit);
            }
        }
        false
    }
}
