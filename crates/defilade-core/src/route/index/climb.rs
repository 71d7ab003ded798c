//! The search upwards from one cell, as far as the transit table.
//!
//! Every edge leads to a higher node, so taking nodes in order of rank settles each one. The queue is
//! a set of bits, and relaxing an edge takes no branch.

use super::{Parts, headings::Bearing, hierarchy::Label, transit::TransitTable};
use crate::{
    grid::{Cell, set_bits},
    route::links::Way,
};
use std::hint::select_unpredictable;

/// Each waits for a row of the table from memory, and the later ones drop few nodes.
const MOST_PRUNING_GATES: usize = 6;

#[derive(Clone, Debug, Default)]
pub(super) struct Climb {
    /// For each node, the ticks to it and the node before it; or itself, if the cell leads to it.
    pub labels: Vec<Label>,
    waiting: Vec<u64>,
    /// A bit for each word of `waiting` that has any.
    waiting_words: Vec<u64>,
    /// The nodes reached below the transit table or as dead ends, and the rest.
    pub below: Vec<u32>,
    in_transit_table: Vec<u32>,
    /// Those in the transit table, less some that another is on the way to, by their places in it.
    pub gates: Vec<Label>,
}

impl Climb {
    #[inline(always)]
    pub(super) fn run(&mut self, index: &Parts, from: Cell, way: Way) {
        let hierarchy = &index.hierarchy;
        let count = index.hierarchy.cells.len();
        for node in self.below.drain(..).chain(self.in_transit_table.drain(..)) {
            self.labels[node as usize] = Label::NONE;
        }
        if self.labels.len() < count {
            self.labels.resize(count, Label::NONE);
            self.waiting.resize(count.div_ceil(64), 0);
            self.waiting_words.resize(count.div_ceil(64 * 64), 0);
        }
        let labels = &mut *self.labels;
        let waiting = &mut *self.waiting;
        let words = &mut *self.waiting_words;
        macro_rules! reach {
            ($node:expr, $label:expr) => {{
                let node = $node as usize;
                labels[node] = labels[node].min($label);
                waiting[node / 64] |= 1 << (node % 64);
                words[node / 4096] |= 1 << (node / 64 % 64);
            }};
        }
        let node_at =
            |cell| index.subgoals.number(cell).map(|number| hierarchy.nodes[number as usize]);
        match node_at(from) {
            Some(node) => reach!(node, Label::new(0, node)),
            None => index.subgoals.each_direct(
                from,
                #[inline(always)]
                |cell, ticks| {
                    if let Some(node) = node_at(cell) {
                        // A corner that is met head on can lead only to the other end itself.
                        if hierarchy.leads_on[node as usize] & Bearing::new(cell, from).bit() == 0 {
                            labels[node as usize] = Label::new(ticks, node);
                            self.below.push(node);
                        } else {
                            reach!(node, Label::new(ticks, node));
                        }
                    }
                },
            ),
        }

        for group in 0..count.div_ceil(4096) {
            while words[group] != 0 {
                let word = 64 * group + words[group].trailing_zeros() as usize;
                let first = 64 * word as u32;
                if first >= index.transit.first {
                    self.in_transit_table.extend(
                        set_bits(std::mem::take(&mut waiting[word])).map(|bit| first + bit),
                    );
                }
                while waiting[word] != 0 {
                    let node = first + waiting[word].trailing_zeros();
                    waiting[word] &= waiting[word] - 1;
                    self.below.push(node);
                    let reached = Label::new(labels[node as usize].ticks(), node);
                    // A node that is nearer by way of a higher one is on no shortest climb.
                    let edges = hierarchy.upwards(node, way);
                    let edges_down = if hierarchy.slots.are_directed() {
                        hierarchy.upwards(node, way.opposite())
                    } else {
                        edges
                    };
                    let from_above = edges_down.iter().fold(Label::NONE, |least, &edge| {
                        least.min(labels[edge.node() as usize].along(edge))
                    });
                    if from_above.ticks() >= reached.ticks() {
                        for &edge in edges {
                            reach!(edge.node(), reached.along(edge));
                        }
                    }
                }
                words[group] &= !(1 << (word % 64));
            }
        }
        self.choose_gates(&index.transit, way);
    }

    /// Keeps the nearest node left, drops those that it leads to as quickly, and so on.
    #[inline(always)]
    fn choose_gates(&mut self, transit: &TransitTable, way: Way) {
        let labels = self
            .in_transit_table
            .iter()
            .map(|&node| Label::new(self.labels[node as usize].ticks(), transit.place(node)));
        self.gates.clear();
        self.gates.extend(labels);
        let mut kept = 0;
        let mut nearest = self.gates.iter().copied().min().unwrap_or(Label::NONE);
        while kept < self.gates.len().min(MOST_PRUNING_GATES) {
            let gate = nearest;
            let row = transit.row(nearest.node(), way);
            let gates = &mut self.gates[kept..];
            let mut left = 0;
            nearest = Label::NONE;
            for number in 0..gates.len() {
                let other = gates[number];
                let stays = gate.ticks() + u64::from(row[other.node() as usize]) > other.ticks();
                gates[left] = other;
                left += usize::from(stays);
                nearest = nearest.min(select_unpredictable(stays, other, Label::NONE));
            }
            // The gate has dropped itself, which leaves room to put it first.
            (gates[left], gates[0]) = (gates[0], gate);
            self.gates.truncate(kept + 1 + left);
            kept += 1;
        }
    }

    #[inline(always)]
    pub(super) fn ticks(&self, node: u32) -> u64 {
        self.labels[node as usize].ticks()
    }

    /// The nodes from one that was reached back down to the first.
    pub(super) fn way_down(&self, top: u32) -> impl Iterator<Item = u32> + '_ {
        std::iter::successors(Some(top), |&node| {
            Some(self.labels[node as usize].node()).filter(|&before| before != node)
        })
    }
}
