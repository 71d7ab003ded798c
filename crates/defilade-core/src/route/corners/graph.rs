//! Hub labels by pruned searches (Akiba, Iwata and Yoshida, 2013), in an order that is learnt from sample trees
//! (Delling, Goldberg, Pajor and Werneck, 2014).
//!
//! Each corner gets a list of hubs with its distance to each, so that any two lists share a hub on a shortest route
//! between their corners. The corners become hubs one by one, those on the most routes first. Each is given to the
//! corners that no earlier hub leads to as quickly.

use super::samples::Samples;
use crate::{
    Result, cancel,
    error::check_range,
    grid::{Cell, Lists},
    memory::Meter,
};
use std::{cmp::Reverse, collections::BinaryHeap};

const TICKS_IN_CELL: f32 = 256.0;
/// Longer than any route that is kept, and small enough to add to one.
const FAR: u32 = u32::MAX / 2;
const MOST_LABELS: f32 = 3.2e7;
/// Each round of sample trees holds so many nodes for each corner.
const SAMPLES_FOR_A_CORNER: usize = 6;
/// The trees are grown from every so manieth corner. It is a prime over the number of corners, so all come up in turn.
const ROOT_STRIDE: usize = 1_000_003;

/// Rounded so that two lines in a row are always longer than the one that cuts their corner.
#[inline(always)]
pub(super) fn ticks(from: Cell, to: Cell) -> u32 {
    let (dx, dy) = ((to.x - from.x) as f32, (to.y - from.y) as f32);
    ((dx * dx + dy * dy).sqrt() * TICKS_IN_CELL) as i32 as u32 + 2
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    pub to: u16,
    pub ticks: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    pub ticks: u32,
    pub hub: u16,
    /// The next corner on the way there, or else the corner itself.
    pub next: u16,
}

/// Returns the labels of each corner, in the order of their hubs. Hubs are numbered from the first that was chosen.
pub(super) fn label(edges: &Lists<Edge>) -> Result<Vec<Vec<Label>>> {
    let count = edges.count();
    let meter = Meter::new(super::WORK);
    let mut search = Search::new(edges);
    let mut is_hub = vec![false; count];
    let mut hubs = 0;
    let mut total = 0;
    let mut roots = (0..).map(|number: u64| (number * ROOT_STRIDE as u64 % count as u64) as u16);
    while hubs < count {
        let mut samples = Samples::default();
        for root in roots.by_ref().take(count).filter(|&root| !is_hub[usize::from(root)]) {
            samples.add_tree(search.grow(root)?.iter().map(|visit| (visit.corner, visit.parent)));
            if samples.len() >= SAMPLES_FOR_A_CORNER * count {
                break;
            }
        }
        for root in samples.best_hubs(count) {
            search.grow(root)?;
            search.keep_as_labels(hubs as u16);
            is_hub[usize::from(root)] = true;
            hubs += 1;
            total += search.tree.len();
            meter.add(32 * search.tree.len());
            meter.check()?;
            let expected = "smaller for a corner index, which does not suit wide ground full of small obstacles";
            check_range("the number of hub labels", total as f32, ..MOST_LABELS, expected)?;
        }
    }
    Ok(search.labels)
}

/// A node of a tree of shortest routes.
#[derive(Clone, Copy)]
struct Visit {
    corner: u16,
    /// Its place in the tree. The root's is its own.
    parent: u16,
    ticks: u32,
}

struct Search<'a> {
    edges: &'a Lists<Edge>,
    labels: Vec<Vec<Label>>,
    /// The root's distance to each hub so far.
    to_hubs: Vec<u32>,
    ticks: Vec<u32>,
    parents: Vec<u16>,
    touched: Vec<u16>,
    /// Ticks above the corner.
    queue: BinaryHeap<Reverse<u64>>,
    tree: Vec<Visit>,
}

impl<'a> Search<'a> {
    fn new(edges: &'a Lists<Edge>) -> Self {
        let count = edges.count();
        Self {
            edges,
            labels: vec![Vec::new(); count],
            to_hubs: vec![FAR; 1 << 16],
            ticks: vec![u32::MAX; 1 << 16],
            parents: vec![0; 1 << 16],
            touched: Vec::new(),
            queue: BinaryHeap::new(),
            tree: Vec::new(),
        }
    }

    /// Dijkstra's search from a corner that is no hub yet, which stops wherever a hub leads as quickly.
    fn grow(&mut self, root: u16) -> Result<&[Visit]> {
        cancel::check();
        let to_hubs = &mut self.to_hubs[..1 << 16];
        let known = &mut self.ticks[..1 << 16];
        let own = &self.labels[usize::from(root)];
        own.iter().for_each(|label| to_hubs[usize::from(label.hub)] = label.ticks);
        self.tree.clear();
        known[usize::from(root)] = 0;
        self.parents[usize::from(root)] = 0;
        self.touched.push(root);
        self.queue.push(Reverse(root.into()));
        while let Some(Reverse(key)) = self.queue.pop() {
            let corner = key as u16;
            let ticks = (key >> 16) as u32;
            let is_as_quick =
                |label: &Label| to_hubs[usize::from(label.hub)] + label.ticks <= ticks;
            if ticks > known[usize::from(corner)]
                || self.labels[usize::from(corner)].iter().rev().any(is_as_quick)
            {
                continue;
            }
            check_range(
                "the length of a route in cells",
                ticks as f32 / TICKS_IN_CELL,
                ..4e6,
                "below 4 million for a corner index",
            )?;
            let place = self.tree.len() as u16;
            self.tree.push(Visit { corner, parent: self.parents[usize::from(corner)], ticks });
            for edge in self.edges.of(corner.into()) {
                let onward = ticks + edge.ticks;
                if onward < known[usize::from(edge.to)] {
                    known[usize::from(edge.to)] = onward;
                    self.parents[usize::from(edge.to)] = place;
                    self.touched.push(edge.to);
                    self.queue.push(Reverse(u64::from(onward) << 16 | u64::from(edge.to)));
                }
            }
        }
        self.touched.drain(..).for_each(|corner| known[usize::from(corner)] = u32::MAX);
        own.iter().for_each(|label| to_hubs[usize::from(label.hub)] = FAR);
        Ok(&self.tree)
    }

    fn keep_as_labels(&mut self, hub: u16) {
        for &Visit { corner, parent, ticks } in &self.tree {
            let next = self.tree[usize::from(parent)].corner;
            self.labels[usize::from(corner)].push(Label { ticks, hub, next });
        }
    }
}
