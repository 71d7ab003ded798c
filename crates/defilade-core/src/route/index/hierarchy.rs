//! The contracted graph as a query reads it: subgoals by rank, each with its edges upwards.

use super::{IndexParts, headings::Bearing, links::Slots, subgoals::Subgoals};
use crate::{
    Error, Result,
    error::ensure,
    grid::Cell,
    route::{links::Way, ticks::octile},
};
use std::ops::Range;

const NODE_BITS: u32 = 24;
/// One number is kept back, for [`Label::NONE`].
pub(super) const MOST_SUBGOALS: usize = (1 << NODE_BITS) - 1;
/// That of 47 million cells. Four of these still fit in a [`Label`].
pub(super) const MOST_EDGE_TICKS: u64 = 1 << 38;

/// What an edge stands for: the node in its middle, and the edges from there to its lower and its
/// upper end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Shortcut {
    middle: u32,
    halves: [u32; 2],
}

/// An edge that is a leg over open ground.
const DIRECT: Shortcut = Shortcut { middle: u32::MAX, halves: [0; 2] };
const LINK: Shortcut = Shortcut { middle: IndexParts::LINK, halves: [0; 2] };

/// Ticks and a node in one word, so that labels compare by their ticks:
///
/// ```text
///  63        NODE_BITS             0
/// |       ticks       |    node     |
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label(u64);

impl Label {
    pub(super) const NONE: Self = Self(u64::MAX);

    #[inline(always)]
    pub(super) fn new(ticks: u64, node: u32) -> Self {
        Self(ticks << NODE_BITS | u64::from(node))
    }

    #[inline(always)]
    pub(super) fn ticks(self) -> u64 {
        self.0 >> NODE_BITS
    }

    #[inline(always)]
    pub(super) fn node(self) -> u32 {
        self.0 as u32 & MOST_SUBGOALS as u32
    }

    /// With the ticks of an edge added, and the same node.
    #[inline(always)]
    pub(super) fn along(self, edge: Self) -> Self {
        Self(self.0.saturating_add(edge.0 & !(MOST_SUBGOALS as u64)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Hierarchy {
    /// For each subgoal in cell order, its node. Nodes are numbered by rank.
    pub nodes: Vec<u32>,
    pub cells: Vec<Cell>,
    /// For each node, the bearings of the cells from which a shortest route can go on to another.
    pub leads_on: Vec<u16>,
    pub slots: Slots,
    /// For each slot.
    first_edges: Vec<u32>,
    /// Those of a node are in order of where they lead.
    edges: Vec<Label>,
    shortcuts: Vec<Shortcut>,
}

impl Hierarchy {
    /// Works out every length, so that no stored number can make a query go astray.
    pub(super) fn new(subgoals: &Subgoals, parts: &IndexParts) -> Result<Self> {
        const MISFIT: Error = Error::Mismatch("the route index does not fit its level");
        let check = |holds: bool| holds.then_some(()).ok_or(MISFIT);
        let count = if parts.order.is_empty() { 0 } else { subgoals.cells.len() };
        let ways = subgoals.links.slots().ways();
        check(parts.order.len() == count && parts.edge_counts.len() == ways.len() * count)?;
        let edge_count: u64 = parts.edge_counts.iter().map(|&count| u64::from(count)).sum();
        check(edge_count == parts.edges.len() as u64 && edge_count < u32::MAX.into())?;
        let mut nodes = vec![u32::MAX; count];
        for (node, &subgoal) in (0..).zip(&parts.order) {
            check(nodes.get(subgoal as usize) == Some(&u32::MAX))?;
            nodes[subgoal as usize] = node;
        }
        let mut all = Self {
            nodes,
            cells: parts.order.iter().map(|&subgoal| subgoals.cells[subgoal as usize]).collect(),
            leads_on: vec![0; count],
            slots: subgoals.links.slots(),
            first_edges: vec![0],
            edges: Vec::with_capacity(parts.edges.len()),
            shortcuts: Vec::with_capacity(parts.edges.len()),
        };
        for end in subgoals
            .links
            .list
            .iter()
            .flat_map(|link| link.0)
            .filter_map(|end| subgoals.number(end).filter(|_| count > 0))
        {
            all.leads_on[all.nodes[end as usize] as usize] = u16::MAX;
        }
        let lists = (0..).flat_map(|node| ways.iter().map(move |&way| (node, way)));
        for ((from, way), &edge_count) in lists.zip(&parts.edge_counts) {
            let mut below = from;
            for &(to, middle) in &parts.edges[all.edges.len()..][..edge_count as usize] {
                check(std::mem::replace(&mut below, to) < to && (to as usize) < count)?;
                let (shortcut, ticks) = match middle {
                    None => {
                        let [near, far] = [from, to]
                            .map(|end| subgoals.storeys.plan_cell(all.cells[end as usize]));
                        check(near != far)?;
                        all.leads_on[from as usize] |= Bearing::new(near, far).partners();
                        all.leads_on[to as usize] |= Bearing::new(far, near).partners();
                        (DIRECT, octile(near, far))
                    }
                    Some(IndexParts::LINK) => {
                        let ends = if way == Way::Forwards { [from, to] } else { [to, from] };
                        (
                            LINK,
                            subgoals
                                .links
                                .ticks_between(ends.map(|end| all.cells[end as usize]))
                                .ok_or(MISFIT)?,
                        )
                    }
                    Some(middle) => {
                        check(middle < from)?;
                        let half = |end, way| all.edge(middle, end, way).ok_or(MISFIT);
                        let halves = [half(from, way.opposite())?, half(to, way)?];
                        let ticks = halves.iter().map(|&half| all.edges[half as usize].ticks());
                        (Shortcut { middle, halves }, ticks.sum())
                    }
                };
                ensure(
                    ticks < MOST_EDGE_TICKS,
                    "a route is too long for an index; use jps or tiles",
                )?;
                all.edges.push(Label::new(ticks, to));
                all.shortcuts.push(shortcut);
            }
            all.first_edges.push(all.edges.len() as u32);
        }
        Ok(all)
    }

    pub(super) fn to_parts(&self, subgoals: &Subgoals) -> IndexParts {
        let mut order = vec![0; self.nodes.len()];
        (0..).zip(&self.nodes).for_each(|(subgoal, &node)| order[node as usize] = subgoal);
        let middles =
            self.shortcuts.iter().map(|&shortcut| (shortcut != DIRECT).then_some(shortcut.middle));
        IndexParts {
            order,
            edge_counts: self.first_edges.windows(2).map(|ends| ends[1] - ends[0]).collect(),
            edges: self.edges.iter().map(|edge| edge.node()).zip(middles).collect(),
            links: subgoals.links.list.clone(),
        }
    }

    #[inline(always)]
    fn range(&self, node: u32, way: Way) -> Range<usize> {
        let slot = self.slots.of(node, way);
        self.first_edges[slot] as usize..self.first_edges[slot + 1] as usize
    }

    /// Forwards, the edges that lead up from a node. Backwards, those that lead down to it.
    #[inline(always)]
    pub(super) fn upwards(&self, node: u32, way: Way) -> &[Label] {
        &self.edges[self.range(node, way)]
    }

    fn edge(&self, lower: u32, upper: u32, way: Way) -> Option<u32> {
        let place =
            self.upwards(lower, way).binary_search_by_key(&upper, |edge| edge.node()).ok()?;
        Some((self.range(lower, way).start + place) as u32)
    }

    /// Calls `visit` with each subgoal after `from` on the edge between two nodes, and whether a link leads to it.
    #[inline(always)]
    pub(super) fn unpack(
        &self,
        [from, to]: [u32; 2],
        stack: &mut Vec<[u32; 2]>,
        mut visit: impl FnMut(Cell, bool),
    ) {
        let way = if from < to { Way::Forwards } else { Way::Backwards };
        let edge = self.edge(from.min(to), from.max(to), way).expect("the search took this edge");
        // Each entry is an edge, and the end of it to go to.
        let mut next = Some([edge, to]);
        while let Some([edge, end]) = next {
            let Shortcut { middle, halves } = self.shortcuts[edge as usize];
            if middle >= LINK.middle {
                visit(self.cells[end as usize], middle == LINK.middle);
                next = stack.pop();
                continue;
            }
            let is_upwards = self.edges[edge as usize].node() == end;
            let first = halves[usize::from(!is_upwards)];
            let second = halves[usize::from(is_upwards)];
            stack.push([second, end]);
            next = Some([first, middle]);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.nodes.len() * 18 + self.edges.len() * (size_of::<Label>() + size_of::<Shortcut>())
    }
}
