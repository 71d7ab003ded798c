//! The estimate that leads a search to its goals. It never overestimates, even across links.
//! It is of distances in the plan, whatever the storey.

use crate::{
    grid::{Cell, Rect},
    route::{
        MoveRule, RouteMap,
        ticks::{DIAGONAL, STRAIGHT},
    },
};

/// With more goals than this, the estimate is to the box around them all.
const MOST_BOXES: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(in crate::route) struct Guide {
    boxes: [Rect; MOST_BOXES],
    count: usize,
    /// What a diagonal takes beyond a straight step.
    diagonal_extra: i32,
    /// The least cost of a tick.
    per_tick: f64,
    /// The least cost to a goal from the entrance of a link that is a short cut.
    most: f64,
}

impl Guide {
    /// Estimates 0 everywhere.
    pub(in crate::route) fn blind() -> Self {
        let boxes = [Rect::between(Cell::default(), Cell::default()); MOST_BOXES];
        Self { boxes, count: 0, diagonal_extra: 0, per_tick: 0.0, most: 0.0 }
    }

    /// There must be a goal. Estimates are in ticks of plain ground.
    pub(in crate::route) fn new(map: &RouteMap, goals: &[Cell], least_cost: f64) -> Self {
        let diagonal = if map.moves.rule == MoveRule::Four { 2 * STRAIGHT } else { DIAGONAL };
        let diagonal_extra = (diagonal - STRAIGHT) as i32;
        let mut guide =
            Self { diagonal_extra, per_tick: least_cost, most: f64::INFINITY, ..Self::blind() };
        let in_plan = |cell: Cell| map.storeys().plan_cell(cell);
        let boxes = goals.iter().map(|&goal| Rect::between(in_plan(goal), in_plan(goal)));
        if goals.len() <= MOST_BOXES {
            guide.boxes.iter_mut().zip(boxes).for_each(|(slot, bounds)| *slot = bounds);
            guide.count = goals.len();
        } else {
            guide.boxes[0] = boxes.reduce(Rect::union).expect("there is a goal");
            guide.count = 1;
        }
        let estimate = |cell: Cell| guide.estimate(in_plan(cell));
        let is_octile = least_cost <= 1.0 && diagonal == DIAGONAL;
        let hops = if is_octile { map.links.short_cuts() } else { map.links.open() };
        let through = hops.iter().map(|hop| (hop.ticks + estimate(hop.to), estimate(hop.from)));
        guide.most = through
            .filter(|(by_link, on_foot)| by_link < on_foot)
            .fold(f64::INFINITY, |most, (by_link, _)| most.min(by_link));
        guide
    }

    /// The cap that links put on an estimate in whole ticks.
    pub(in crate::route) fn ticks_through_links(
        map: &RouteMap,
        estimate: impl Fn(Cell) -> u64,
    ) -> u64 {
        let through = map
            .links
            .short_cuts()
            .iter()
            .map(|hop| (hop.ticks as u64 + estimate(hop.to), estimate(hop.from)));
        through
            .filter(|(by_link, on_foot)| by_link < on_foot)
            .map(|(by_link, _)| by_link)
            .min()
            .unwrap_or(u64::MAX)
    }

    #[inline(always)]
    pub(in crate::route) fn ticks(&self, [dx, dy]: [i32; 2]) -> i32 {
        STRAIGHT as i32 * dx.max(dy) + self.diagonal_extra * dx.min(dy)
    }

    /// Whether it has one box, and no link caps it.
    pub(super) fn is_plain(&self) -> bool {
        self.count == 1 && self.most == f64::INFINITY
    }

    /// The estimate, if the guide is plain.
    #[inline(always)]
    pub(super) fn estimate_to_box(&self, cell: Cell) -> f64 {
        f64::from(self.ticks(self.boxes[0].gaps_to(cell))) * self.per_tick
    }

    #[inline(always)]
    pub(in crate::route) fn estimate(&self, cell: Cell) -> f64 {
        let mut ticks = self.ticks(self.boxes[0].gaps_to(cell));
        for other in self.boxes.iter().take(self.count).skip(1) {
            ticks = ticks.min(self.ticks(other.gaps_to(cell)));
        }
        let on_foot = f64::from(ticks) * self.per_tick;
        if on_foot < self.most { on_foot } else { self.most }
    }
}
