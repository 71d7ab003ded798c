//! For each cell, the nearest node that it has a walkable line to.
//!
//! A claim is one number: the squared distance, and under it the offset to the node. So the nearest is a
//! minimum, and no claim changes when nodes get other numbers.

use crate::{
    cancel,
    grid::{BitGrid, Cell, Layer, Rect, Run, Size},
};

/// How many cells a node claims, and offers edges, in each direction. An offset must fit six bits.
pub(super) const REACH: i32 = 30;

const UNCLAIMED: u32 = i32::MAX as u32;

#[derive(Clone, Debug)]
pub(super) struct Owners {
    claims: Layer<u32>,
    pub claimed: BitGrid,
}

impl Owners {
    pub(super) fn new(size: Size) -> Self {
        Self { claims: Layer::filled(size, UNCLAIMED), claimed: BitGrid::filled(size, false) }
    }

    pub(super) fn forget(&mut self, rect: Rect) {
        for cell in rect.cells() {
            self.claims[cell] = UNCLAIMED;
            self.claimed.set(cell, false);
        }
    }

    #[inline(always)]
    pub(super) fn claim(&mut self, node: Cell, run: Run) {
        let dy = node.y - i32::from(run.y);
        let first = node.x - i32::from(run.start);
        for (step, held) in (0..).zip(&mut self.claims.row_mut(run.row())[run.columns()]) {
            *held = claim(first - step, dy).min(*held);
        }
        self.claimed.insert_span(run.row(), run.columns());
    }

    /// Whether a node would win a cell.
    #[inline]
    pub(super) fn is_nearer(&self, node: Cell, cell: Cell) -> bool {
        claim(node.x - cell.x, node.y - cell.y) < self.claims[cell]
    }

    /// To a cell's owner, in cells; large if it has none.
    #[inline]
    pub(super) fn distance_squared(&self, cell: Cell) -> u32 {
        self.claims[cell] >> 12
    }

    /// The cell must be claimed.
    #[inline]
    pub(super) fn of(&self, cell: Cell) -> Cell {
        let claim = self.claims[cell] as i32;
        cell.offset((claim & 63) - 32, (claim >> 6 & 63) - 32)
    }

    /// Calls `visit` with each two cells side by side in a rectangle that have different owners.
    #[inline]
    pub(super) fn borders(&self, rect: Rect, mut visit: impl FnMut(Cell, Cell)) {
        let columns = rect.columns();
        for y in rect.rows() {
            cancel::check_at_row(y);
            let row = &self.claims.row(y)[columns.clone()];
            let below = if y as i32 == rect.last.y {
                &[]
            } else {
                &self.claims.row(y + 1)[columns.clone()]
            };
            for (next, (dx, dy)) in [(&row[1..], (1, 0)), (below, (0, 1))] {
                for (start, (claims, next)) in
                    (rect.first.x..).step_by(32).zip(row.chunks(32).zip(next.chunks(32)))
                {
                    let mut differing = 0_u32;
                    for (lane, (&claim, &next)) in claims.iter().zip(next).enumerate() {
                        let is_same = (claim & 4095) == (next & 4095) + (dx + 64 * dy) as u32;
                        differing |=
                            u32::from(!is_same & (claim != UNCLAIMED) & (next != UNCLAIMED))
                                << lane;
                    }
                    for lane in crate::grid::set_bits(differing) {
                        let cell = Cell::new(start + lane as i32, y as i32);
                        visit(cell, cell.offset(dx, dy));
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn claim(dx: i32, dy: i32) -> u32 {
    ((dx * dx + dy * dy) << 12 | (dy + 32) << 6 | (dx + 32)) as u32
}
