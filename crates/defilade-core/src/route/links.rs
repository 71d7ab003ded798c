//! The links of a route map, as a search meets them.

use super::{
    Filter,
    moves::Layout,
    ticks::{STRAIGHT, octile},
};
use crate::{
    grid::{Cell, Ranks, Rect, Storeys},
    terrain::{Link, MAX_LINK_CELLS},
};
use std::{cmp::Reverse, ops::Range};

/// Whether a search follows routes from their start, or from their end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Way {
    #[default]
    Forwards,
    Backwards,
}

impl Way {
    pub(super) const BOTH: [Self; 2] = [Self::Forwards, Self::Backwards];

    #[inline(always)]
    pub(super) fn opposite(self) -> Self {
        if self == Self::Forwards { Self::Backwards } else { Self::Forwards }
    }
}

/// One way through a link.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hop {
    pub from: Cell,
    pub to: Cell,
    /// The link's own cost, and that with the filter's factor. Both are metres.
    pub length: f32,
    pub cost: f32,
    /// Rounded down to 1/1024, so that sums stay exact and a limit of just this cost admits it.
    pub ticks: f64,
    pub link: usize,
}

/// The hops of the open links.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Links {
    layout: Layout,
    /// For each [`Way`], in order of where they start and then of their cost.
    hops: [Vec<Hop>; 2],
    /// The places of the layout that are ends of hops. Empty with no hop.
    ends: Ranks,
    /// For each way, where the hops of each end start, and at the end their number.
    first_hops: [Vec<u32>; 2],
    /// Those that are cheaper than a walk over open ground. Only they weaken an estimate.
    short_cuts: Vec<Hop>,
    pub least_ticks: f64,
    pub total_ticks: u64,
}

impl Links {
    /// From the open links, each with its place among all.
    pub(super) fn new<'a>(
        open: impl Iterator<Item = (usize, &'a Link)>,
        filter: &Filter,
        storeys: &Storeys,
        cell_size: f32,
    ) -> Self {
        let mut forwards = Vec::new();
        for (number, link) in open {
            let cost = (link.cost * filter.link_cost(link.kind)).min(MAX_LINK_CELLS * cell_size);
            let ticks = (f64::from(cost) / f64::from(cell_size) * STRAIGHT as f64 * 1024.0).floor()
                / 1024.0;
            forwards.extend(link.ways().map(|[from, to]| Hop {
                from,
                to,
                length: link.cost,
                cost,
                ticks,
                link: number,
            }));
        }
        let backwards =
            forwards.iter().map(|&hop| Hop { from: hop.to, to: hop.from, ..hop }).collect();
        let mut hops = [forwards, backwards];
        for hops in &mut hops {
            hops.sort_unstable_by_key(|hop| (hop.from, (hop.cost + 0.0).to_bits(), hop.link));
        }
        let forwards = &hops[Way::Forwards as usize];
        let is_short_cut = |hop: &&Hop| {
            (hop.ticks as u64) < octile(storeys.plan_cell(hop.from), storeys.plan_cell(hop.to))
        };
        let mut links = Self {
            layout: Layout::new(storeys.size()),
            short_cuts: forwards.iter().filter(is_short_cut).copied().collect(),
            least_ticks: forwards.iter().map(|hop| hop.ticks).fold(f64::INFINITY, f64::min),
            total_ticks: forwards.iter().map(|hop| hop.ticks as u64).sum(),
            ends: Ranks::default(),
            first_hops: Default::default(),
            hops,
        };
        if !links.open().is_empty() {
            links.number_ends();
        }
        links
    }

    fn number_ends(&mut self) {
        let mut ends = Vec::from_iter(self.hops.iter().flatten().map(|hop| hop.from));
        ends.sort_unstable();
        ends.dedup();
        let mut words = vec![0; self.layout.len().div_ceil(64)];
        for &end in &ends {
            let index = self.layout.index(end);
            words[index / 64] |= 1 << (index % 64);
        }
        self.ends = Ranks::new(&words);
        self.first_hops = self.hops.each_ref().map(|hops| {
            let firsts = ends.iter().map(|&end| hops.partition_point(|hop| hop.from < end));
            firsts.chain([hops.len()]).map(|first| first as u32).collect()
        });
    }

    #[inline(always)]
    pub(super) fn open(&self) -> &[Hop] {
        &self.hops[Way::Forwards as usize]
    }

    pub(super) fn short_cuts(&self) -> &[Hop] {
        &self.short_cuts
    }

    pub(super) fn end_count(&self) -> usize {
        self.first_hops[0].len().saturating_sub(1)
    }

    /// The number of the end at a place of the layout, if there is one.
    #[inline(always)]
    pub(super) fn end_at(&self, index: usize) -> Option<usize> {
        self.ends.of(index).map(|end| end as usize)
    }

    #[inline(always)]
    pub(super) fn leaving_end(&self, end: usize, way: Way) -> &[Hop] {
        let firsts = &self.first_hops[way as usize];
        &self.hops[way as usize][firsts[end] as usize..firsts[end + 1] as usize]
    }

    /// The cell must be on the grid.
    #[inline(always)]
    pub(super) fn leaving(&self, cell: Cell, way: Way) -> &[Hop] {
        self.end_at(self.layout.index(cell)).map_or(&[], |end| self.leaving_end(end, way))
    }

    /// The hops that start in a rectangle, forwards.
    pub(super) fn leaving_any(&self, Rect { first, last }: Rect) -> impl Iterator<Item = &Hop> {
        let band = starting_in(self.open(), first..last.offset(1, 0));
        let rows = (first.y..=last.y).take_while(|_| !band.is_empty());
        rows.flat_map(move |y| starting_in(band, Cell::new(first.x, y)..Cell::new(last.x + 1, y)))
    }

    /// The cheapest open hop between two cells.
    pub(super) fn between(&self, from: Cell, to: Cell) -> Option<&Hop> {
        self.layout.size.contains(from).then_some(())?;
        self.leaving(from, Way::Forwards).iter().find(|hop| hop.to == to)
    }
}

/// The hops that start in a range of the order of cells.
fn starting_in(hops: &[Hop], cells: Range<Cell>) -> &[Hop] {
    let first = |cell| hops.partition_point(|hop| hop.from < cell);
    &hops[first(cells.start)..first(cells.end)]
}

/// The hops by which a search has reached cells: where each led, its number, and where from. The last to a cell counts.
#[derive(Clone, Debug, Default)]
pub(super) struct HopLog(Vec<(Cell, Reverse<usize>, Cell)>);

impl HopLog {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(super) fn push(&mut self, hop: &Hop) {
        self.0.push((hop.to, Reverse(self.0.len()), hop.from));
    }

    /// Must follow the last push.
    pub(super) fn finish(&mut self) {
        self.0.sort_unstable();
        self.0.dedup_by_key(|hop| hop.0);
    }

    /// Where the hop to a cell came from.
    pub(super) fn before(&self, cell: Cell) -> Option<Cell> {
        self.0.get(self.0.partition_point(|hop| hop.0 < cell)).map(|hop| hop.2)
    }
}
