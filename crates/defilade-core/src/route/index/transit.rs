//! The transit table: the distances between all the highest nodes. A query climbs only as far as these.
//!
//! Most of a search in a hierarchy is spent near its top (Arz, Luxen and Sanders, 2013). The table is
//! filled from the top down: a route from a node to a higher one starts with an edge upwards, so its
//! row is the least of a few rows already known. It is then put in the order of a Z curve, since a
//! query reads the entries of nodes that are near each other.

use super::{hierarchy::Hierarchy, links::Slots};
use crate::{cancel, grid::Cell, route::links::Way};
use fearless_simd::dispatch;

/// The table takes four bytes for each pair: 4 MB to 64 MB.
const SIZES: [usize; 2] = [1024, 4096];
pub(super) const NO_ROUTE: u32 = u32::MAX;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct TransitTable {
    /// The lowest node in the table; a multiple of 64, or past the last node.
    pub first: u32,
    stride: usize,
    /// A row for each slot.
    ticks: Vec<u32>,
    slots: Slots,
    /// For each node from the first, its row and column; and the reverse.
    places: Vec<u16>,
    nodes: Vec<u32>,
}

impl TransitTable {
    /// It is empty if a distance may be too long for the table, which holds 748,000 cells.
    pub(super) fn new(hierarchy: &Hierarchy) -> Self {
        let count = hierarchy.cells.len();
        let wanted = wanted_size(count);
        let first = count.saturating_sub(wanted).next_multiple_of(64);
        // An odd number of cache lines, for the writes down a column.
        let stride = (count - first).next_multiple_of(16) | 16;
        let slots = hierarchy.slots;
        let ways = slots.ways();
        let mut by_rank = vec![NO_ROUTE; stride * ways.len() * (count - first)];
        if !dispatch!(crate::simd::best(), _ => Self::fill(&mut by_rank, stride, (hierarchy, ways), first as u32))
        {
            let (ticks, places, nodes) = Default::default();
            return Self {
                first: count.next_multiple_of(64) as u32,
                stride,
                ticks,
                slots,
                places,
                nodes,
            };
        }
        let mut nodes = Vec::from_iter(first as u32..count as u32);
        nodes.sort_by_cached_key(|&node| z_order(hierarchy.cells[node as usize]));
        let mut places = vec![0; nodes.len()];
        let mut ticks = vec![NO_ROUTE; by_rank.len()];
        for (place, &node) in (0..).zip(&nodes) {
            places[node as usize - first] = place;
            for &way in ways {
                let old = &by_rank[slots.of(node - first as u32, way) * stride..];
                let row = &mut ticks[slots.of(place.into(), way) * stride..];
                row.iter_mut()
                    .zip(&nodes)
                    .for_each(|(new, &other)| *new = old[other as usize - first]);
            }
        }
        Self { first: first as u32, stride, ticks, slots, places, nodes }
    }

    /// Whether every distance fits.
    #[inline(always)]
    fn fill(
        table: &mut [u32],
        stride: usize,
        (hierarchy, ways): (&Hierarchy, &[Way]),
        first: u32,
    ) -> bool {
        let size = table.len() / stride / ways.len();
        let start_of = |node: usize, way: Way| hierarchy.slots.of(node as u32, way) * stride;
        let mut longest = 0;
        for node in (0..size).rev() {
            cancel::check_at_row(node);
            let above_start = start_of(node + 1, Way::Forwards);
            let (own, above) = table.split_at_mut(above_start);
            for &way in ways {
                let row = &mut own[start_of(node, way)..][..size];
                row[node] = 0;
                for edge in hierarchy.upwards(first + node as u32, way) {
                    if edge.ticks() + u64::from(longest) >= NO_ROUTE.into() {
                        return false;
                    }
                    let onward =
                        &above[start_of((edge.node() - first) as usize, way) - above_start..];
                    for (best, onward) in row[node + 1..].iter_mut().zip(&onward[node + 1..size]) {
                        *best = (*best).min(onward.saturating_add(edge.ticks() as u32));
                    }
                }
                // No route wraps round to 0.
                longest =
                    row[node..].iter().fold(longest, |most, ticks| most.max(ticks.wrapping_add(1)));
                for (other, &ticks) in row.iter().enumerate().skip(node + 1) {
                    above[start_of(other, way.opposite()) - above_start + node] = ticks;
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

    /// Forwards, the ticks from one place to each. Backwards, from each to that.
    #[inline(always)]
    pub(super) fn row(&self, place: u32, way: Way) -> &[u32] {
        &self.ticks[self.slots.of(place, way) * self.stride..][..self.stride]
    }

    pub(super) fn width(&self) -> usize {
        self.stride
    }

    /// The next node from one towards a higher one that it connects with.
    pub(super) fn step(&self, hierarchy: &Hierarchy, [lower, upper]: [u32; 2], way: Way) -> u32 {
        let row = self.row(self.place(upper), way.opposite());
        let left = |node: u32| u64::from(row[self.place(node) as usize]);
        let next = hierarchy
            .upwards(lower, way)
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
