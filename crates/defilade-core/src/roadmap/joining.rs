//! Joins the nodes. Edges are taken from the shortest up, unless the graph has a way round that is short
//! enough: the greedy spanner of Althöfer, Das, Dobkin, Joseph and Soares (1993). Then wherever the cells of
//! two owners touch, the graph must have a way between those that is not much longer than the one through
//! there. A route on the grid crosses only such borders, so the graph connects what the grid does.

use super::Builder;
use crate::{
    Result, cancel,
    grid::{Cell, Rect},
};

/// A way through a border may be beaten by this many cells before it gets nodes of its own.
const SLACK: f32 = 8.0;

/// So many of a border's places are tried for a single node that sees both owners.
const TRIES: usize = 12;

/// Two cells side by side, with their owners, and the length from one of those through them to the other.
#[derive(Clone, Copy)]
struct Crossing {
    owners: [u32; 2],
    length: f32,
    cells: [Cell; 2],
}

impl Builder<'_> {
    /// Views keep to one sheet. So a pair of nodes stands astride each stretch of a seam, and again at every spacing.
    pub(super) fn join_over_seams(&mut self, window: Rect) -> Result<()> {
        let map = self.map;
        let is_wanted = |seam: &[Cell; 2]| {
            seam.iter().all(|&cell| map.free_cells().get(cell))
                && seam.iter().any(|&cell| window.gaps_to(cell) == [0, 0])
        };
        let mut seams = Vec::from_iter(map.storeys().seams().filter(is_wanted));
        // The middle of an opening first.
        let room = |cell: Cell| {
            let reach = |side: usize| {
                let onward =
                    |&cell: &Cell| map.storeys().free_step(map.free_cells(), cell, 2 * side);
                std::iter::successors(Some(cell), onward)
                    .take(self.options.spacing as usize / 2)
                    .count()
            };
            (0..4).map(reach).min()
        };
        seams.sort_by_cached_key(|seam| std::cmp::Reverse(room(seam[0])));

        let spacing = self.options.spacing as i32;
        for [near, far] in cancel::checked(seams) {
            let around = Rect::between(near, near).grown(spacing, map.size());
            let serves = |&node: &u32| {
                let cell = self.graph.cell(node);
                let mut others =
                    self.graph.edges[node as usize].iter().map(|edge| self.graph.cell(edge.0));
                others.any(|other| {
                    map.storeys().storey(other) == map.storeys().storey(far)
                        && self.ground.is_in_sheet(map, other, far)
                }) && self.ground.is_in_sheet(map, cell, near)
            };
            if !self.graph.nodes_within(around).iter().any(serves) {
                let ends = [self.add(near, true)?, self.add(far, true)?];
                if !self.graph.is_linked(ends[0], ends[1]) {
                    self.graph.link(ends[0], ends[1]);
                }
            }
        }
        Ok(())
    }

    pub(super) fn join(&mut self, window: Rect) -> Result<()> {
        self.take_offers();
        let mut crossings = Vec::new();
        let Self { graph, owners, .. } = &*self;
        owners.borders(window, |a, b| {
            let nodes =
                [a, b].map(|cell| graph.node_at(owners.of(cell)).expect("an owner is a node"));
            if !graph.is_linked(nodes[0], nodes[1]) {
                let length = (owners.distance_squared(a) as f32).sqrt()
                    + (owners.distance_squared(b) as f32).sqrt()
                    + 1.0;
                let (owners, cells) = if nodes[0] < nodes[1] {
                    (nodes, [a, b])
                } else {
                    ([nodes[1], nodes[0]], [b, a])
                };
                crossings.push(Crossing { owners, length, cells });
            }
        });
        cancel::sort_by_key(&mut crossings, |crossing| {
            (crossing.owners, crossing.length.to_bits(), crossing.cells)
        });
        let mut borders = Vec::from_iter(crossings.chunk_by(|a, b| a.owners == b.owners));
        borders.sort_by_key(|border| border[0].length.to_bits());
        for border in cancel::checked(borders) {
            let Crossing { owners: [a, b], length, .. } = border[0];
            if !self.search.has_way(self.graph, a, b, self.options.stretch * length + SLACK) {
                self.bridge(border)?;
                self.take_offers();
            }
        }
        Ok(())
    }

    fn take_offers(&mut self) {
        let Self { map, ground, graph, offers, search, options, .. } = self;
        cancel::sort_by_key(offers, |&offer| offer);
        for [squared, a, b] in cancel::checked(offers.drain(..)) {
            let is_needed =
                !search.has_way(graph, a, b, options.stretch * (squared as f32).sqrt() + 1e-3);
            if is_needed && ground.confirms(map, graph.cell(a), graph.cell(b)) {
                graph.link(a, b);
            }
        }
    }

    /// By an edge, or else by one new node, or else by two.
    fn bridge(&mut self, border: &[Crossing]) -> Result<()> {
        let Crossing { owners: [first, last], cells, length } = border[0];
        let ends = [first, last].map(|node| self.graph.cell(node));
        let is_walkable = |a, b| self.ground.is_walkable(self.map, a, b);
        let short = border
            .iter()
            .take(TRIES)
            .take_while(|other| other.length <= self.options.stretch * length);
        let mut places =
            short.flat_map(|other| [(other.cells[0], ends[1]), (other.cells[1], ends[0])]);
        let stops = match is_walkable(ends[0], ends[1]) {
            true => Vec::new(),
            false => places
                .find(|&(cell, far)| is_walkable(cell, far))
                .map_or(cells.to_vec(), |(cell, _)| vec![cell]),
        };
        let mut from = first;
        for cell in stops.into_iter().chain([ends[1]]) {
            // A claim would move the borders that are being worked through.
            let to = self.add(cell, false)?;
            if from != to && !self.graph.is_linked(from, to) {
                self.graph.link(from, to);
            }
            from = to;
        }
        Ok(())
    }
}
