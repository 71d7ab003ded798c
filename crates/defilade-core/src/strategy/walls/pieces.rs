//! Every place for a building or the gap, and what a unit cannot pass beside it.

use super::site::Site;
use crate::{
    cancel,
    grid::{Cell, Layer, Rect},
    strategy::bases::{is_all_in, middle_cell},
};

/// Costs are in parts of a metre from where the wall is wanted.
const COST_OF_A_METRE: f32 = 64.0;
/// Each piece costs so much in any place, so that none is used in vain.
const PIECE_COST: u32 = 64;
/// Two things that share no side cost this more, since a game may round their corners.
const LOOSE_COST: u32 = 4 * 64;
const NONE: u32 = u32::MAX;

pub(super) struct Piece {
    pub cells: Rect,
    pub kind: usize,
    pub cost: u32,
    /// With the number of a bank.
    pub banks: Vec<Joint>,
}

/// From a piece to a bank or to another piece, or from a bank to a piece.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Joint {
    pub to: usize,
    /// Whether the way there crosses the line from the inside to the outside. A bank is reached at its first cell.
    pub crosses: bool,
    pub cost: u32,
}

/// One size of building, or the gap.
pub(super) struct Kind {
    size: [i32; 2],
    pub count: usize,
    pub is_gap: bool,
    /// The piece whose first cell is at each cell.
    pieces: Layer<u32>,
    /// For each other kind, the steps from a first cell to that of a piece that joins it, and their costs.
    neighbours: Vec<Vec<(Cell, u32)>>,
}

pub(super) struct Pieces {
    pub kinds: Vec<Kind>,
    pub all: Vec<Piece>,
    /// For each bank, the pieces that join it.
    pub banks: Vec<Vec<Joint>>,
    ends: [Cell; 2],
}

impl Pieces {
    /// The unit's radius and the step of the buildings' grid are in cells.
    pub fn new(site: &Site, sizes: &[[u16; 2]], gap: u16, (radius, step): (f32, u16)) -> Self {
        let mut sorted = sizes.to_vec();
        sorted.sort_unstable();
        let buildings = sorted.chunk_by(PartialEq::eq).map(|same| (same[0], same.len(), false));
        let kinds = Vec::from_iter(buildings.chain((gap > 0).then_some(([gap; 2], 1, true))));
        // Nothing may widen the gap.
        let radius_at = |is_gap: bool| if is_gap { 0.0 } else { radius };
        let kind = |&(size, count, is_gap): &([u16; 2], usize, bool)| Kind {
            size: size.map(i32::from),
            count,
            is_gap,
            pieces: Layer::filled(site.window.size, NONE),
            neighbours: kinds
                .iter()
                .map(|other| joints_around(size, other.0, radius_at(is_gap || other.2)))
                .collect(),
        };
        let mut pieces = Self {
            kinds: kinds.iter().map(kind).collect(),
            all: Vec::new(),
            banks: Vec::new(),
            ends: site.ends,
        };
        let banks = pieces.label_banks(site, radius);
        for (number, &(size, _, is_gap)) in kinds.iter().enumerate() {
            let beside = joints_around(size, [1, 1], radius_at(is_gap));
            let is_on_grid = |cell: Cell| {
                is_gap || cell.x % i32::from(step) == 0 && cell.y % i32::from(step) == 0
            };
            let allowed = if is_gap { &site.open } else { &site.plots };
            for first in cancel::checked(allowed.cells())
                .filter(|&cell| is_on_grid(site.window.on_level(cell)))
            {
                let [width, height] = pieces.kinds[number].size;
                let cells = Rect { first, last: first.offset(width - 1, height - 1) };
                if is_all_in(allowed, cells) && (!is_gap || is_beside_plot(site, cells)) {
                    pieces.add(site, (cells, number), &beside, &banks);
                }
            }
        }
        pieces
    }

    /// For each cell of a bank, twice its number, and one more if the way to its first cell crosses the line.
    fn label_banks(&mut self, site: &Site, radius: f32) -> Layer<u32> {
        let steps = joints_around([1, 1], [1, 1], radius);
        let mut labels = Layer::filled(site.window.size, NONE);
        let mut pending = Vec::new();
        for seed in cancel::checked(site.open.inverted().cells()) {
            if labels[seed] == NONE {
                labels[seed] = 2 * self.banks.len() as u32;
                self.banks.push(Vec::new());
                pending.push(seed);
            }
            while let Some(cell) = pending.pop() {
                for next in steps.iter().map(|(step, _)| cell.offset(step.x, step.y)) {
                    if labels.get(next) == Some(NONE) && !site.open.get(next) {
                        labels[next] = labels[cell] ^ u32::from(self.crosses(cell, next));
                        pending.push(next);
                    }
                }
            }
        }
        labels
    }

    fn add(
        &mut self,
        site: &Site,
        (cells, kind): (Rect, usize),
        beside: &[(Cell, u32)],
        labels: &Layer<u32>,
    ) {
        let near = beside.iter().map(|&(step, cost)| (cells.first.offset(step.x, step.y), cost));
        let mut banks =
            Vec::from_iter(near.filter(|&(cell, _)| site.solid.get(cell)).map(|(cell, cost)| {
                Joint {
                    to: labels[cell] as usize / 2,
                    crosses: (labels[cell] % 2 == 1) != self.crosses(middle_cell(cells), cell),
                    cost,
                }
            }));
        banks.sort_unstable();
        banks.dedup_by_key(|joint| (joint.to, joint.crosses));
        let number = self.all.len();
        banks.iter().for_each(|joint| self.banks[joint.to].push(Joint { to: number, ..*joint }));
        let remoteness = cells.cells().map(|cell| site.remoteness[cell]).sum::<f32>()
            / cells.cells().count() as f32;
        self.kinds[kind].pieces[cells.first] = number as u32;
        self.all.push(Piece {
            cells,
            kind,
            cost: PIECE_COST + (remoteness * COST_OF_A_METRE) as u32,
            banks,
        });
    }

    /// The pieces of one kind that join a piece.
    pub fn beside(&self, piece: usize, kind: usize) -> impl Iterator<Item = Joint> + '_ {
        let own = &self.all[piece];
        self.kinds[own.kind].neighbours[kind].iter().filter_map(move |&(step, cost)| {
            let to = self.kinds[kind]
                .pieces
                .get(own.cells.first.offset(step.x, step.y))
                .filter(|&to| to != NONE)? as usize;
            Some(Joint {
                to,
                crosses: self.crosses(middle_cell(own.cells), middle_cell(self.all[to].cells)),
                cost,
            })
        })
    }

    pub fn is_gap(&self, piece: usize) -> bool {
        self.kinds[self.all[piece].kind].is_gap
    }

    pub fn buildings(&self) -> impl Iterator<Item = Rect> + '_ {
        self.all.iter().filter(|piece| !self.kinds[piece.kind].is_gap).map(|piece| piece.cells)
    }

    /// A cell on the line counts as on one side of it, so that a way over it crosses once.
    fn crosses(&self, from: Cell, to: Cell) -> bool {
        let is_left = |[a, b]: [Cell; 2], cell: Cell| {
            i64::from(b.x - a.x) * i64::from(cell.y - a.y)
                > i64::from(b.y - a.y) * i64::from(cell.x - a.x)
        };
        is_left(self.ends, from) != is_left(self.ends, to)
            && is_left([from, to], self.ends[0]) != is_left([from, to], self.ends[1])
    }
}

fn is_beside_plot(site: &Site, cells: Rect) -> bool {
    cells.grown(1, site.window.size).cells().any(|cell| site.plots.get(cell))
}

/// The cells between two rectangles along each axis, or -1 if they share some.
fn gaps(a: Rect, b: Rect) -> [i32; 2] {
    [
        (a.first.x - b.last.x).max(b.first.x - a.last.x),
        (a.first.y - b.last.y).max(b.first.y - a.last.y),
    ]
    .map(|apart| apart.max(0) - 1)
}

pub(super) fn squared_gap(a: Rect, b: Rect) -> i32 {
    gaps(a, b).into_iter().map(|gap| gap.max(0).pow(2)).sum()
}

/// The steps between the first cells of two rectangles that a disc cannot pass between, with their costs.
fn joints_around(own: [u16; 2], other: [u16; 2], radius: f32) -> Vec<(Cell, u32)> {
    let at = |first: Cell, [width, height]: [u16; 2]| Rect {
        first,
        last: first.offset(i32::from(width) - 1, i32::from(height) - 1),
    };
    let own = at(Cell::default(), own);
    let slack = (2.0 * radius) as i32;
    let nearest = Cell::new(-i32::from(other[0]) - slack, -i32::from(other[1]) - slack);
    let joint = |step: Cell| {
        let other = at(step, other);
        let squared = squared_gap(own, other);
        let is_closed = squared == 0 || (squared as f32) < 4.0 * radius * radius;
        let is_flush = squared == 0 && gaps(own, other).contains(&-1);
        (is_closed && !own.overlaps(other)).then_some((step, if is_flush { 0 } else { LOOSE_COST }))
    };
    Rect::between(nearest, own.last.offset(1 + slack, 1 + slack))
        .cells()
        .filter_map(joint)
        .collect()
}
