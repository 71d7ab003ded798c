//! The transit table: the distances between all the highest nodes. A query climbs only as far as these.
//!
//! Most of a search in a hierarchy is spent near its top (Arz, Luxen and Sanders, 2013). The table is
//! filled from the top down: a route from a node to a higher one starts with an edge upwards, so its
//! row is the least of a few rows already known. It is then put in the order of a Z curve, since a
//! query reads the entries of nodes that are near each other.

use super::hierarchy::Hierarchy;
use crate::{cancel, grid::Cell};
use fearless_simd::dispatch;

/// The table takes four bytes for each pair: 4 MB to 64 MB.
const SIZES: [usize; 2] = [1024, 4096];
pub(super) const NO_ROUTE: u32 = u32::MAX;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct TransitTable {
    /// The lowest node in the table; a multiple of 64, or past the last node.
    pub first: u32,
    stride: usize,
    ticks: Vec<u32>,
    /// For each node from the first, its row and column; and the reverse.
    places: Vec<u16>,
    nodes: Vec<u32>,
}

impl TransitTable {
    /// It is empty if a distance is too long for the table: 748,000 cells.
    pub(super) fn new(hierarchy: &Hierarchy) -> Self {
        let count = hierarchy.cells.len();
        let wanted = wanted_size(count);
        let first = count.saturating_sub(wanted).next_multiple_of(64);
        // An odd number of cache lines, for the writes down a column.
        let stride = (count - first).next_multiple_of(16) | 16;
        let mut by_rank = vec![NO_ROUTE; stride * (count - first)];
        if !dispatch!(crate::simd::best(), _ => Self::fill(&mut by_rank, stride, hierarchy, first as u32))
        {
            let (ticks, places, nodes) = Default::default();
            return Self { first: count.next_multiple_of(64) as u32, stride, ticks, places, nodes };
        }
        let mut nodes = Vec::from_iter(first as u32..count as u32);
        nodes.sort_by_cached_key(|&node| z_order(hierarchy.cells[node as usize]));
        let mut places = vec![0; nodes.len()];
        let mut ticks = vec![NO_ROUTE; by_rank.len()];
        for (place, (&node, row)) in (0..).zip(nodes.iter().zip(ticks.chunks_exact_mut(stride))) {
            places[node as usize - first] = place;
            let old = &by_rank[(node as usize - first) * stride..];
            row.iter_mut().zip(&nodes).for_each(|(new, &other)| *new = old[other as usize - first]);
        }
        Self { first: first as u32, stride, ticks, places, nodes }
    }

    /// Whether every distance fits.
    #[inline(always)]
    fn fill(table: &mut [u32], stride: usize, hierarchy: &Hierarchy, first: u32) -> bool {
        let size = table.len() / stride;
        // For each node the highest one that it connects with.
        let mut tops = Vec::from_iter(0..size as u32);
        for node in (0..size).rev() {
            cancel::check_at_row(node);
            let (row, above) = table[node * stride..].split_at_mut(stride);
            row[node] = 0;
            for edge in hierarchy.upwards(first + node as u32) {
                let next = (edge.node() - first) as usize;
                let ticks = edge.ticks().min(NO_ROUTE.into()) as u32;
                let onward = &above[(next - node - 1) * stride..][node + 1..size];
                for (best, onward) in row[node + 1..size].iter_mut().zip(onward) {
                    *best = (*best).min(onward.saturating_add(ticks));
                }
                tops[node] = tops[next];
            }
            for (other, column) in (node + 1..size).zip(above.chunks_exact_mut(stride)) {
                column[node] = row[other];
                if row[other] == NO_ROUTE && tops[other] == tops[node] {
                    return false;
                }
            }
        }
        true
    }

    #[inline(always)]
    pub(super) fn place(&self, node: u32) -> u32 {
        self.places[(node - self.first) as usize].into()
    }

    #[inline(always)]
    pub(super) fn node(&self, place: u32) -> u32 {
        self.nodes[place as usize]
    }

    /// The ticks from one place to each.
    #[inline(always)]
    pub(super) fn row(&self, place: u32) -> &[u32] {
        &self.ticks[place as usize * self.stride..][..self.stride]
    }

    pub(super) fn width(&self) -> usize {
        self.stride
    }

    /// The next node from one towards a higher one that it connects with.
    pub(super) fn step(&self, hierarchy: &Hierarchy, lower: u32, upper: u32) -> u32 {
        let row = self.row(self.place(upper));
        let left = |node: u32| u64::from(row[self.place(node) as usize]);
        let next = hierarchy
            .upwards(lower)
            .iter()
            .find(|edge| edge.ticks() + left(edge.node()) == left(lower));
        next.expect("the distance came from one of these edges").node()
    }

    pub(super) fn bytes_to_build(subgoal_count: usize) -> usize {
        2 * size_of::<u32>() * wanted_size(subgoal_count).pow(2)
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.ticks.as_slice())
    }
}

fn z_order(cell: Cell) -> i32 {
    (0..15).map(|bit| (cell.x >> bit & 1) << (2 * bit) | (cell.y >> bit & 1) << (2 * bit + 1)).sum()
}

fn wanted_size(subgoal_count: usize) -> usize {
    (6 * subgoal_count.isqrt()).clamp(SIZES[0], SIZES[1])
}
