//! Sight on several storeys. Each column of the plan is solid, but for a span of open space over each of its
//! floors. A line must lie within one span of every column that it passes.

use super::{
    CornerRule, SightOptions,
    eye::{Height, UNBOUNDED, millimetres},
    relief::{Column, whole_way},
};
use crate::{
    Result, cancel,
    grid::{Cell, Storeys},
    terrain::{Headroom, Terrain},
};

/// A floor counts as at least so thick, or a line could pass between two steps of an open stair.
const LEAST_THICKNESS: Height = 650;
/// But that leaves this much room under it.
const LEAST_ROOM: Height = 1900;
const NO_ROW: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub ground: Height,
    /// The open space is between these two.
    pub top: Height,
    pub ceiling: Height,
    /// That of its cell in the grid.
    row: u32,
}

impl Span {
    /// For a column with no floor.
    const SKY: Self = Self { ground: -UNBOUNDED, top: -UNBOUNDED, ceiling: UNBOUNDED, row: NO_ROW };

    #[inline(always)]
    pub(super) fn cell(&self, x: i32) -> Option<Cell> {
        (self.row != NO_ROW).then(|| Cell::new(x, self.row as i32))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Spans {
    pub storeys: Storeys,
    /// Where each column starts, and at the end their number.
    starts: Vec<u32>,
    /// From the lowest up.
    spans: Vec<Span>,
}

impl Spans {
    pub(super) fn new(terrain: &Terrain, options: &SightOptions) -> Result<Self> {
        let storeys = terrain.storeys().clone();
        let plan = storeys.plan();
        let mut starts = Vec::with_capacity(plan.cell_count() + 1);
        let mut spans = Vec::with_capacity(plan.cell_count());
        for (y, mut row) in (0..).zip(terrain.headroom().iter().map(Vec::as_slice)) {
            cancel::check_at_row(y as usize);
            for x in 0..plan.width() as u16 {
                starts.push(spans.len() as u32);
                let count = row.iter().take_while(|room| room.x == x).count();
                let rooms = row.split_off(..count).unwrap_or_default();
                spans.extend(rooms.is_empty().then_some(Span::SKY));
                for (place, room) in rooms.iter().enumerate() {
                    let mut span = span_of(room, rooms.get(place + 1));
                    let on_storey =
                        |storey: u16| storeys.cell(Cell::new(x.into(), y), storey.into());
                    if let Some(cell) = room.storey.and_then(on_storey) {
                        let Column { ground, top } = Column::of(terrain, cell, options)?;
                        span = Span { ground, top, row: cell.y as u32, ..span };
                    }
                    spans.push(span);
                }
            }
        }
        starts.push(spans.len() as u32);
        Ok(Self { storeys, starts, spans })
    }

    pub(super) fn set(&mut self, cell: Cell, Column { ground, top }: Column) {
        let in_plan = self.storeys.plan_cell(cell);
        if self.storeys.plan().contains(in_plan) {
            let places = self.places(in_plan);
            for span in self.spans[places].iter_mut().filter(|span| span.row == cell.y as u32) {
                (span.ground, span.top) = (ground, top);
            }
        }
    }

    /// Of a column of the plan. Outside that, all is open.
    #[inline(always)]
    pub(super) fn at(&self, in_plan: Cell) -> &[Span] {
        match self.storeys.plan().contains(in_plan) {
            true => &self.spans[self.places(in_plan)],
            false => &[Span::SKY],
        }
    }

    #[inline(always)]
    fn places(&self, in_plan: Cell) -> std::ops::Range<usize> {
        let index = self.storeys.plan().index(in_plan);
        self.starts[index] as usize..self.starts[index + 1] as usize
    }

    #[inline]
    pub(super) fn is_solid(&self, in_plan: Cell, height: Height) -> bool {
        !self.at(in_plan).iter().any(|span| span.top < height && height < span.ceiling)
    }

    /// Whether the line between two points, each a cell and an absolute height, keeps to open space. What stands
    /// on the two cells themselves does not block.
    pub(super) fn is_open(
        &self,
        a: (Cell, Height),
        b: (Cell, Height),
        corners: CornerRule,
    ) -> bool {
        // A rising line is lowest in each column where it enters, and highest where it leaves.
        let ((from, start), (to, end)) = if a.1 <= b.1 { (a, b) } else { (b, a) };
        let [from, to] = [from, to].map(|cell| self.storeys.plan_cell(cell));
        let whole = whole_way(from, to);
        let rise = i64::from(end) - i64::from(start);
        let above_start = |height: Height| (i64::from(height) - i64::from(start)) * whole;
        let holds = |column: Cell, [entered, left]: [i64; 2]| {
            let is_end = column == from || column == to;
            self.at(column).iter().any(|span| {
                above_start(if is_end { span.ground } else { span.top }) < rise * entered
                    && rise * left < above_start(span.ceiling)
            })
        };

        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let gaps = [dy, dx].map(|other| 2 * i64::from(other.abs().max(1)));
        let first = |gap: i64, length: i32| if length == 0 { i64::MAX } else { gap / 2 };
        let mut next = [first(gaps[0], dx), first(gaps[1], dy)];
        let mut column = from;
        let mut entered = 0;
        while column != to {
            let left = next[0].min(next[1]);
            let crosses = next.map(|at| i32::from(at == left));
            let blocks = |x: i32, y: i32| !holds(column.offset(x, y), [left; 2]);
            let is_pinched = crosses == [1; 2]
                && corners.deciding([blocks(dx.signum(), 0), blocks(0, dy.signum())]);
            if is_pinched || !holds(column, [entered, left]) {
                return false;
            }
            column = column.offset(crosses[0] * dx.signum(), crosses[1] * dy.signum());
            next = [0, 1].map(|axis| next[axis] + i64::from(crosses[axis]) * gaps[axis]);
            entered = left;
        }
        holds(to, [entered, whole])
    }
}

fn span_of(room: &Headroom, above: Option<&Headroom>) -> Span {
    let height = |metres: f32| millimetres(metres).max(-UNBOUNDED);
    let ground = height(room.ground);
    let under_next = above.map_or(UNBOUNDED, |above| height(above.ground) - LEAST_THICKNESS);
    Span {
        ground,
        top: height(room.ground + room.blocker),
        ceiling: height(room.ceiling).min(under_next.max(ground + LEAST_ROOM)),
        row: NO_ROW,
    }
}
