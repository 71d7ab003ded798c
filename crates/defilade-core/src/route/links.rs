//! Ladders, jumps and teleports: ways between two cells that are not steps.

use super::ticks::STRAIGHT;
use crate::{
    Result,
    error::{check_not_negative, check_range},
    grid::{BitGrid, Cell, Rect, Size},
};
use std::ops::Range;

/// A way from one cell to another, at any distance. It is open while the unit fits on both.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// Where it starts.
    pub from: Cell,
    /// Where it ends.
    pub to: Cell,
    /// What taking it costs, as metres of plain ground; 0 or more.
    pub cost: f32,
    /// Whether it also leads back, at the same cost.
    pub is_two_way: bool,
}

impl Link {
    /// A link such as a drop or a teleport.
    pub fn one_way(from: Cell, to: Cell, cost: f32) -> Self {
        Self { from, to, cost, is_two_way: false }
    }

    /// A link such as a ladder.
    pub fn two_way(from: Cell, to: Cell, cost: f32) -> Self {
        Self { from, to, cost, is_two_way: true }
    }
}

/// Whether a search follows routes from their start, or from their end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Way {
    #[default]
    Forwards,
    Backwards,
}

/// One way through a link, as a search meets it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hop {
    pub from: Cell,
    pub to: Cell,
    /// In metres.
    pub cost: f32,
    /// Rounded down to 1/1024, so that sums stay exact and a limit of just this cost admits it.
    pub ticks: f64,
    pub link: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Links {
    pub given: Vec<Link>,
    /// The open ones for each [`Way`], in order of where they start and then of their cost.
    hops: [Vec<Hop>; 2],
    /// Both ends of every link, if there is any.
    ends: Option<BitGrid>,
}

/// A link costs no more cells than this, so that no sum of ticks overflows.
const MAX_CELLS: f32 = 1e6;
const MAX_LINKS: usize = 1 << 16;

impl Links {
    /// None is open until [`Links::reopen`].
    pub(super) fn new(given: &[Link], size: Size, cell_size: f32) -> Result<Self> {
        let count = given.len() as f32;
        check_range("the number of links", count, ..=MAX_LINKS as f32, "at most 65536")?;
        let mut ends = (!given.is_empty()).then(|| BitGrid::filled(size, false));
        for link in given {
            check_not_negative("a link's cost", link.cost)?;
            let most = MAX_CELLS * cell_size;
            check_range("a link's cost", link.cost, ..=most, "at most that of a million cells")?;
            for end in [link.from, link.to] {
                size.require(end)?;
                ends.iter_mut().for_each(|ends| ends.set(end, true));
            }
        }
        Ok(Self { given: given.to_vec(), hops: Default::default(), ends })
    }

    /// Opens the links whose ends are free, and closes the rest.
    pub(super) fn reopen(&mut self, free: &BitGrid, cell_size: f32) {
        let [forwards, backwards] = &mut self.hops;
        forwards.clear();
        for (link, &Link { from, to, cost, is_two_way }) in self.given.iter().enumerate() {
            let ticks = (f64::from(cost) / f64::from(cell_size) * STRAIGHT as f64 * 1024.0).floor()
                / 1024.0;
            if free.get(from) && free.get(to) && from != to {
                forwards.push(Hop { from, to, cost, ticks, link });
                forwards.extend(is_two_way.then_some(Hop {
                    from: to,
                    to: from,
                    cost,
                    ticks,
                    link,
                }));
            }
        }
        backwards.clear();
        backwards.extend(forwards.iter().map(|&hop| Hop { from: hop.to, to: hop.from, ..hop }));
        for hops in &mut self.hops {
            hops.sort_unstable_by_key(|hop| (hop.from, (hop.cost + 0.0).to_bits(), hop.link));
        }
    }

    #[inline(always)]
    pub(super) fn open(&self) -> &[Hop] {
        &self.hops[Way::Forwards as usize]
    }

    #[inline(always)]
    pub(super) fn is_end(&self, cell: Cell) -> bool {
        self.ends.as_ref().is_some_and(|ends| ends.get(cell))
    }

    #[inline(always)]
    pub(super) fn leaving(&self, cell: Cell, way: Way) -> &[Hop] {
        if self.is_end(cell) {
            starting_in(&self.hops[way as usize], cell..cell.offset(1, 0))
        } else {
            &[]
        }
    }

    /// The hops that start in a rectangle, forwards.
    pub(super) fn leaving_any(&self, Rect { first, last }: Rect) -> impl Iterator<Item = &Hop> {
        let band = starting_in(self.open(), first..last.offset(1, 0));
        let rows = (first.y..=last.y).take_while(|_| !band.is_empty());
        rows.flat_map(move |y| starting_in(band, Cell::new(first.x, y)..Cell::new(last.x + 1, y)))
    }

    /// The cheapest open hop between two cells.
    pub(super) fn between(&self, from: Cell, to: Cell) -> Option<&Hop> {
        self.leaving(from, Way::Forwards).iter().find(|hop| hop.to == to)
    }
}

/// The hops that start in a range of the order of cells.
fn starting_in(hops: &[Hop], cells: Range<Cell>) -> &[Hop] {
    let first = |cell| hops.partition_point(|hop| hop.from < cell);
    &hops[first(cells.start)..first(cells.end)]
}
