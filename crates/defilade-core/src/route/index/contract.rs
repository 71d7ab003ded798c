//! Orders the subgoals and adds shortcuts: a contraction hierarchy (Geisberger, Sanders, Schultes
//! and Delling, 2008; on subgoals, Uras and Koenig, 2018).
//!
//! The least important subgoal is taken out, and two of its neighbours get a shortcut unless a
//! short search finds a witness: another way between them that is no longer. A witness that is missed
//! costs an edge, never an answer. Most pairs need no search: a way that turns sharply at the subgoal
//! is no shortest route.

use super::{
    IndexParts,
    headings::{Bearing, is_sharp},
    hierarchy::Label,
    links::Slots,
    subgoals::Subgoals,
};
use crate::{
    Result, cancel,
    memory::{self, Meter},
    route::links::Way,
};
use std::{cmp::Reverse, collections::BinaryHeap};

/// A search for witnesses settles no more subgoals than this.
const WITNESS_REACH: usize = 12;
/// A subgoal with more neighbours than this is weighed from only so many of them.
const MOST_WEIGHED_IN_FULL: usize = 16;
const SAMPLES: usize = 6;
/// Without its arcs.
const BYTES_FOR_A_SUBGOAL: usize = 64;
/// In both its lists, with their spare room.
const BYTES_FOR_AN_ARC: usize = 3 * size_of::<Arc>();

/// Among single trees, the subgoals that are left get ever more neighbours, and a query would be many times as slow as a
/// search. That shows early, while the work is still linear: each time that their number halves, their degree nearly doubles.
/// Among houses it levels off.
struct DegreeWatch {
    count: usize,
    /// The stage ends when this part of all subgoals is left.
    part: usize,
    degrees: usize,
    last_mean: f64,
}

impl DegreeWatch {
    const LAST_PART: usize = 16;
    const HIGH_DEGREE: f64 = 28.0;
    const STEEP_GROWTH: f64 = 1.7;

    fn new(count: usize) -> Self {
        Self { count, part: 2, degrees: 0, last_mean: f64::INFINITY }
    }

    /// Notes a subgoal that was taken out.
    fn is_hopeless_after(&mut self, degree: usize, left: usize) -> bool {
        self.degrees += degree;
        if self.part > Self::LAST_PART || left != self.count / self.part {
            return false;
        }
        let mean = std::mem::take(&mut self.degrees) as f64 / left.max(1) as f64;
        let growth = mean / std::mem::replace(&mut self.last_mean, mean);
        self.part *= 2;
        mean > Self::HIGH_DEGREE && growth > Self::STEEP_GROWTH
    }
}

#[derive(Clone, Copy)]
struct Arc {
    /// Its ticks, and where it leads.
    to: Label,
    /// The subgoal that a shortcut passes, or `DIRECT`, or [`IndexParts::LINK`].
    middle: u32,
    /// A bit for each direction that its route can set out in, from this end and from the other. None at a link.
    headings: [u8; 2],
}

impl Arc {
    fn reversed(self, from: u32) -> Self {
        let [first, other] = self.headings;
        Self { to: Label::new(self.to.ticks(), from), headings: [other, first], ..self }
    }
}

const DIRECT: u32 = u32::MAX;

struct Graph {
    /// For each slot, the arcs that leave its subgoal or those that come to it.
    arcs: Vec<Vec<Arc>>,
    slots: Slots,
    /// One more than that of the highest neighbour taken out.
    levels: Vec<u32>,
    /// Those that the last subgoal weighed in full would need, each with its near end.
    shortcuts: Vec<(u32, Arc)>,
    ticks: Vec<u64>,
    touched: Vec<u32>,
    queue: BinaryHeap<Reverse<Label>>,
    /// The shortcuts from one neighbour that have no witness yet.
    open: Vec<Arc>,
}

pub(super) fn contract(
    subgoals: &Subgoals,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<IndexParts> {
    let count = subgoals.cells.len();
    memory::require("a route index", BYTES_FOR_A_SUBGOAL * count)?;
    let meter = Meter::new("a route index");
    let mut graph = Graph::new(subgoals, &meter)?;
    let mut waiting = BinaryHeap::from_iter(
        (0..count as u32).map(|node| Reverse((graph.degree(node) as u32, node))),
    );
    let mut order = Vec::with_capacity(count);
    let mut watch = DegreeWatch::new(count);
    // Importance is weighed only when a subgoal comes up, and it waits again if that has risen.
    while let Some(Reverse((_, node))) = waiting.pop() {
        cancel::check();
        let importance = graph.weigh(node);
        if waiting.peek().is_some_and(|&Reverse((next, _))| next < importance) {
            waiting.push(Reverse((importance, node)));
            continue;
        }
        graph.take_out(node);
        meter.add(BYTES_FOR_AN_ARC * graph.shortcuts.len());
        meter.check()?;
        order.push(node);
        if watch.is_hopeless_after(graph.degree(node), count - order.len()) {
            order.clear();
            break;
        }
        if order.len() % 1024 == 0 {
            progress(order.len(), count);
        }
    }

    let mut ranks = vec![0; count];
    (0..).zip(&order).for_each(|(rank, &node)| ranks[node as usize] = rank);
    let mut edges = Vec::new();
    let mut edge_counts = Vec::with_capacity(count);
    let lists = cancel::checked(&order)
        .flat_map(|&node| subgoals.links.slots().ways().iter().map(move |&way| (node, way)));
    for (node, way) in lists {
        let first = edges.len();
        let arcs = graph.arcs(node, way);
        let middle = |arc: &Arc| {
            (arc.middle != DIRECT).then(|| *ranks.get(arc.middle as usize).unwrap_or(&arc.middle))
        };
        edges.extend(arcs.iter().map(|arc| (ranks[arc.to.node() as usize], middle(arc))));
        edges[first..].sort_unstable();
        edge_counts.push(arcs.len() as u32);
    }
    Ok(IndexParts { order, edge_counts, edges, links: subgoals.links.list.clone() })
}

impl Graph {
    fn new(subgoals: &Subgoals, meter: &Meter) -> Result<Self> {
        let count = subgoals.cells.len();
        let (slots, ways) = (subgoals.links.slots(), subgoals.links.slots().ways());
        let mut arcs = vec![Vec::new(); ways.len() * count];
        for (from, &cell) in (0..).zip(cancel::checked(&subgoals.cells)) {
            subgoals.each_neighbour(cell, |other, ticks| {
                if let Some(to) = subgoals.number(other).filter(|&to| to > from) {
                    let [near, far] = [cell, other].map(|end| subgoals.storeys.plan_cell(end));
                    let headings =
                        [Bearing::new(near, far), Bearing::new(far, near)].map(Bearing::headings);
                    let arc = Arc { to: Label::new(ticks, to), middle: DIRECT, headings };
                    for &way in ways {
                        arcs[slots.of(from, way)].push(arc);
                        arcs[slots.of(to, way)].push(arc.reversed(from));
                    }
                }
            });
            meter
                .add(BYTES_FOR_AN_ARC / 2 * ways.len() * arcs[slots.of(from, Way::Forwards)].len());
            meter.check()?;
        }
        let (shortcuts, touched, queue, open) = Default::default();
        let mut graph = Self {
            arcs,
            slots,
            levels: vec![0; count],
            shortcuts,
            ticks: vec![u64::MAX; count],
            touched,
            queue,
            open,
        };
        for &(ends, ticks) in &subgoals.links.list {
            let [from, to] =
                ends.map(|end| subgoals.number(end).expect("the end of a link is a subgoal"));
            graph.add(
                from,
                Arc { to: Label::new(ticks, to), middle: IndexParts::LINK, headings: [0; 2] },
            );
        }
        Ok(graph)
    }

    #[inline(always)]
    fn arcs(&self, node: u32, way: Way) -> &[Arc] {
        &self.arcs[self.slots.of(node, way)]
    }

    fn degree(&self, node: u32) -> usize {
        self.arcs(node, Way::Forwards).len().max(self.arcs(node, Way::Backwards).len())
    }

    /// Unless the two have one that is no longer.
    fn add(&mut self, near: u32, arc: Arc) {
        for (from, way, arc) in
            [(near, Way::Forwards, arc), (arc.to.node(), Way::Backwards, arc.reversed(near))]
        {
            let arcs = &mut self.arcs[self.slots.of(from, way)];
            match arcs.iter_mut().find(|other| other.to.node() == arc.to.node()) {
                Some(longer) if longer.to > arc.to => *longer = arc,
                Some(_) => {}
                None => arcs.push(arc),
            }
        }
    }

    /// How late a subgoal should be taken out.
    fn weigh(&mut self, node: u32) -> u32 {
        let degree = self.degree(node);
        let added = if degree <= MOST_WEIGHED_IN_FULL {
            self.find_shortcuts(node);
            self.shortcuts.len().div_ceil(self.slots.ways().len())
        } else {
            let arriving = self.arcs(node, Way::Backwards).len();
            let mut unwitnessed = 0;
            for number in
                (0..SAMPLES.min(arriving)).map(|sample| (2 * sample + 1) * arriving / (2 * SAMPLES))
            {
                self.try_witnesses(node, number, 0);
                unwitnessed += self.open.len();
            }
            unwitnessed * degree / (2 * SAMPLES)
        };
        // Few new edges for those removed, few edges in all, and an even spread over the map.
        (100 * added / degree.max(1) + 2 * degree) as u32 + 10 * self.levels[node as usize]
    }

    fn find_shortcuts(&mut self, node: u32) {
        self.shortcuts.clear();
        for number in 0..self.arcs(node, Way::Backwards).len() {
            self.try_witnesses(
                node,
                number,
                if self.slots.are_directed() { 0 } else { number + 1 },
            );
            let from = self.arcs(node, Way::Backwards)[number].to.node();
            self.shortcuts.extend(self.open.iter().map(|&arc| (from, arc)));
        }
    }

    /// Fills `open` for the ways through a subgoal from one neighbour to those from `first` on.
    fn try_witnesses(&mut self, node: u32, number: usize, first: usize) {
        let back = self.arcs(node, Way::Backwards)[number];
        let onward = self.arcs[self.slots.of(node, Way::Forwards)][first..].iter().filter(|arc| {
            !is_sharp(back.headings[0], arc.headings[0]) && arc.to.node() != back.to.node()
        });
        self.open.clear();
        self.open.extend(onward.map(|arc| Arc {
            to: arc.to.along(back.to),
            middle: node,
            headings: [back.headings[1], arc.headings[1]],
        }));
        if let Some(longest) = self.open.iter().map(|arc| arc.to.ticks()).max() {
            self.drop_witnessed(back.to.node(), node, longest);
        }
    }

    /// Leaves in `open` the ends that have no witness from a subgoal that keeps off another.
    fn drop_witnessed(&mut self, from: u32, avoided: u32, longest: u64) {
        let Self { arcs, slots, ticks, touched, queue, open, .. } = self;
        ticks[from as usize] = 0;
        touched.push(from);
        queue.clear();
        queue.push(Reverse(Label::new(0, from)));
        let mut settled = 0;
        while let Some(Reverse(label)) = queue.pop() {
            if label.ticks() > ticks[label.node() as usize] {
                continue;
            }
            for next in
                arcs[slots.of(label.node(), Way::Forwards)].iter().map(|arc| arc.to.along(label))
            {
                let known = &mut ticks[next.node() as usize];
                if (next.ticks() < *known) & (next.ticks() <= longest) & (next.node() != avoided) {
                    *known = next.ticks();
                    touched.push(next.node());
                    queue.push(Reverse(next));
                }
            }
            settled += 1;
            open.retain(|arc| ticks[arc.to.node() as usize] > arc.to.ticks());
            if open.is_empty() || settled == WITNESS_REACH {
                break;
            }
        }
        // One more step, taken back from each end.
        open.retain(|shortcut| {
            let through = |arc: &Arc| ticks[arc.to.node() as usize].saturating_add(arc.to.ticks());
            arcs[slots.of(shortcut.to.node(), Way::Backwards)]
                .iter()
                .all(|arc| through(arc) > shortcut.to.ticks())
        });
        touched.drain(..).for_each(|node| ticks[node as usize] = u64::MAX);
    }

    /// The subgoal must be the last one weighed. It keeps its arcs, which all lead upwards.
    fn take_out(&mut self, node: u32) {
        if self.degree(node) > MOST_WEIGHED_IN_FULL {
            self.find_shortcuts(node);
        }
        for &way in self.slots.ways() {
            for number in 0..self.arcs(node, way).len() {
                let neighbour = self.arcs(node, way)[number].to.node();
                self.arcs[self.slots.of(neighbour, way.opposite())]
                    .retain(|arc| arc.to.node() != node);
                let level = self.levels[node as usize] + 1;
                self.levels[neighbour as usize] = self.levels[neighbour as usize].max(level);
            }
        }
        for number in 0..self.shortcuts.len() {
            let (near, shortcut) = self.shortcuts[number];
            self.add(near, shortcut);
        }
    }
}
