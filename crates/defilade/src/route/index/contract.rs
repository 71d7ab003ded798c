//! Orders the subgoals and adds shortcuts: a contraction hierarchy (Geisberger, Sanders, Schultes
//! and Delling, 2008; on subgoals, Uras and Koenig, 2018).
//!
//! The least important subgoal is taken out, and two of its neighbours get a shortcut unless a
//! short search finds a witness: another way between them that is no longer. A witness that is missed
//! costs an edge, never an answer.

use super::{IndexParts, hierarchy::Label, subgoals::Subgoals};
use std::{cmp::Reverse, collections::BinaryHeap};

/// A search for witnesses settles no more subgoals than this.
const WITNESS_REACH: usize = 8;

#[derive(Clone, Copy)]
struct Arc {
    to: u32,
    /// The subgoal that a shortcut passes, or `DIRECT`.
    middle: u32,
    ticks: u64,
}

const DIRECT: u32 = u32::MAX;

struct Graph {
    arcs: Vec<Vec<Arc>>,
    /// One more than that of the highest neighbour taken out.
    levels: Vec<u32>,
    /// Those that the last subgoal weighed would need: the two ends, and the ticks.
    shortcuts: Vec<(u32, u32, u64)>,
    ticks: Vec<u64>,
    touched: Vec<u32>,
    queue: BinaryHeap<Reverse<Label>>,
    open: Vec<(u32, u64)>,
}

pub(super) fn contract(
    subgoals: &Subgoals,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> IndexParts {
    let count = subgoals.cells.len();
    let mut graph = Graph::new(subgoals);
    let mut waiting = BinaryHeap::from_iter(
        (0..count as u32).map(|node| Reverse((graph.arcs[node as usize].len() as u32, node))),
    );
    let mut order = Vec::with_capacity(count);
    // Importance is weighed only when a subgoal comes up, and it waits again if that has risen.
    while let Some(Reverse((_, node))) = waiting.pop() {
        let importance = graph.weigh(node);
        if waiting.peek().is_some_and(|&Reverse((next, _))| next < importance) {
            waiting.push(Reverse((importance, node)));
            continue;
        }
        graph.take_out(node);
        order.push(node);
        if order.len() % 1024 == 0 {
            progress(order.len(), count);
        }
    }

    let mut ranks = vec![0; count];
    (0..).zip(&order).for_each(|(rank, &node)| ranks[node as usize] = rank);
    let (mut edges, mut edge_counts) = (Vec::new(), Vec::with_capacity(count));
    for &node in &order {
        let (first, arcs) = (edges.len(), &graph.arcs[node as usize]);
        edges.extend(
            arcs.iter()
                .map(|arc| (ranks[arc.to as usize], ranks.get(arc.middle as usize).copied())),
        );
        edges[first..].sort_unstable();
        edge_counts.push(arcs.len() as u32);
    }
    IndexParts { order, edge_counts, edges }
}

impl Graph {
    fn new(subgoals: &Subgoals) -> Self {
        let count = subgoals.cells.len();
        let mut arcs = vec![Vec::new(); count];
        for (from, &cell) in (0..).zip(&subgoals.cells) {
            subgoals.each_direct(cell, |other, ticks| {
                if let Some(to) = subgoals.number(other).filter(|&to| to > from) {
                    arcs[from as usize].push(Arc { to, middle: DIRECT, ticks });
                    arcs[to as usize].push(Arc { to: from, middle: DIRECT, ticks });
                }
            });
        }
        let (shortcuts, touched, queue, open) = Default::default();
        Self {
            arcs,
            levels: vec![0; count],
            shortcuts,
            ticks: vec![u64::MAX; count],
            touched,
            queue,
            open,
        }
    }

    /// Finds the shortcuts that taking a subgoal out would need, and so its importance.
    fn weigh(&mut self, node: u32) -> u32 {
        self.shortcuts.clear();
        let degree = self.arcs[node as usize].len();
        for number in 0..degree.saturating_sub(1) {
            let arcs = &self.arcs[node as usize];
            let from = arcs[number];
            self.open.extend(arcs[number + 1..].iter().map(|arc| (arc.to, from.ticks + arc.ticks)));
            self.drop_witnessed(from.to, node);
            self.shortcuts.extend(self.open.drain(..).map(|(to, ticks)| (from.to, to, ticks)));
        }
        let added = self.shortcuts.len();
        // Few new edges for those removed, few edges in all, and an even spread over the map.
        (100 * added / degree.max(1) + 2 * degree) as u32 + 10 * self.levels[node as usize]
    }

    /// Leaves in `open` the ends that have no witness from a subgoal that keeps off another.
    fn drop_witnessed(&mut self, from: u32, avoided: u32) {
        let Self { arcs, ticks, touched, queue, open, .. } = self;
        let longest = open.iter().map(|&(_, ticks)| ticks).max().unwrap_or(0);
        ticks[from as usize] = 0;
        touched.push(from);
        queue.clear();
        queue.push(Reverse(Label::new(0, from)));
        let mut settled = 0;
        while let Some(Reverse(label)) = queue.pop() {
            let (so_far, node) = (label.ticks(), label.node());
            if so_far > ticks[node as usize] {
                continue;
            }
            for arc in &arcs[node as usize] {
                let further = so_far + arc.ticks;
                if (further < ticks[arc.to as usize]) & (further <= longest) & (arc.to != avoided) {
                    ticks[arc.to as usize] = further;
                    touched.push(arc.to);
                    queue.push(Reverse(Label::new(further, arc.to)));
                }
            }
            settled += 1;
            open.retain(|&(to, most)| ticks[to as usize] > most);
            if open.is_empty() || settled == WITNESS_REACH {
                break;
            }
        }
        // One more step, taken back from each end.
        open.retain(|&(to, most)| {
            !arcs[to as usize]
                .iter()
                .any(|arc| ticks[arc.to as usize].saturating_add(arc.ticks) <= most)
        });
        touched.drain(..).for_each(|node| ticks[node as usize] = u64::MAX);
    }

    /// The subgoal must be the last one weighed. It keeps its arcs, which all lead upwards.
    fn take_out(&mut self, node: u32) {
        for number in 0..self.arcs[node as usize].len() {
            let neighbour = self.arcs[node as usize][number].to as usize;
            self.arcs[neighbour].retain(|arc| arc.to != node);
            self.levels[neighbour] = self.levels[neighbour].max(self.levels[node as usize] + 1);
        }
        for &(a, b, ticks) in &self.shortcuts {
            for (from, to) in [(a, b), (b, a)] {
                let (arcs, shortcut) =
                    (&mut self.arcs[from as usize], Arc { to, middle: node, ticks });
                match arcs.iter_mut().find(|arc| arc.to == to) {
                    Some(longer) => *longer = shortcut,
                    None => arcs.push(shortcut),
                }
            }
        }
    }
}
