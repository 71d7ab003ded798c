//! One query: each hub that the start leads to is noted, and the goal's hubs are checked against those.

use super::{Lead, Parts, can_use, graph::ticks, views::QUARTER};
use crate::{
    grid::{Cell, set_bits},
    route::{RouteMap, any_angle::fits_between_centres},
};
use fearless_simd::dispatch;

/// Ticks are rounded, so a label's first line may be a hair off the shortest. This much more of an angle still counts as taut.
const SLACK: i32 = QUARTER / 128;
const CORNER_BITS: u32 = 16;
const CORNER: u64 = (1 << CORNER_BITS) - 1;
const ROUND: u64 = 1 << 48;

#[derive(Clone, Debug, Default)]
pub(in crate::route) struct CornerLookup {
    /// One word for each hub:
    ///
    /// ```text
    ///  62   48 47                16 15             0
    /// | round | ticks from the start | first corner |
    /// ```
    ///
    /// Each query lowers `round`, so old entries lose and nothing is cleared.
    hubs: Vec<u64>,
    round: u64,
    /// Those of the last path, with its ends.
    pub corners: Vec<Cell>,
}

impl CornerLookup {
    /// Lists the corners of the shortest path between two free cells. Returns false if the map's index cannot tell them.
    pub(in crate::route) fn find(&mut self, map: &RouteMap, ends: [Cell; 2]) -> bool {
        let is_usable = |held: &&super::HeldIndex| held.freed_cells == 0 && can_use(map);
        let Some(held) = map.corner_index.as_ref().filter(is_usable) else { return false };
        let index = &*held.index.0;
        let is_sure = held.blocked_cells == 0 && fits_between_centres(map);
        let holds = |line: &[Cell]| map.free.get(line[1]) && map.is_clear(line[0], line[1]);
        self.list_corners(map, index, ends) && (is_sure || self.corners.windows(2).all(holds))
    }

    fn list_corners(&mut self, map: &RouteMap, index: &Parts, ends: [Cell; 2]) -> bool {
        self.corners.clear();
        self.corners.push(ends[0]);
        if is_in_sight(index, ends) {
            self.corners.extend((ends[0] != ends[1]).then_some(ends[1]));
            return true;
        }
        let Some((hub, firsts)) = dispatch!(map.simd, _ => self.best_hub(index, ends)) else {
            return false;
        };
        self.go_to_hub(index, firsts[0], hub);
        let middle = self.corners.len();
        self.corners.push(ends[1]);
        self.go_to_hub(index, firsts[1], hub);
        self.corners[middle..].reverse();
        straighten(map, &mut self.corners);
        true
    }

    /// The hub of the shortest route, and the first corner from each end.
    #[inline(always)]
    fn best_hub(&mut self, index: &Parts, [start, goal]: [Cell; 2]) -> Option<(u16, [u16; 2])> {
        if self.round == 0 {
            self.round = i16::MAX as u64 * ROUND;
            self.hubs.clear();
            self.hubs.resize(1 << CORNER_BITS, self.round);
        }
        self.round -= ROUND;
        let round = self.round;
        let hubs = &mut self.hubs[..1 << CORNER_BITS];
        each_corner_in_sight(
            index,
            start,
            #[inline(always)]
            |corner, ticks, leads, most_angle| {
                let at_corner = round | u64::from(ticks) << CORNER_BITS | u64::from(corner);
                for lead in leads.iter().take_while(|lead| lead.angle <= most_angle) {
                    let known = &mut hubs[usize::from(lead.hub)];
                    *known = (at_corner + (u64::from(lead.ticks) << CORNER_BITS)).min(*known);
                }
            },
        );

        // The same word, but with the hub in the place of the corner.
        let mut best = (round + ROUND, 0);
        each_corner_in_sight(
            index,
            goal,
            #[inline(always)]
            |corner, ticks, leads, most_angle| {
                let taut = leads.iter().take_while(|lead| lead.angle <= most_angle);
                let least = taut.fold(round + ROUND, |least, lead| {
                    let at_hub = hubs[usize::from(lead.hub)] & !CORNER | u64::from(lead.hub);
                    least.min(at_hub + (u64::from(lead.ticks) << CORNER_BITS))
                });
                let whole = least + (u64::from(ticks) << CORNER_BITS);
                best = std::hint::select_unpredictable(whole < best.0, (whole, corner), best);
            },
        );
        let hub = best.0 as u16;
        (best.0 < round + ROUND).then(|| (hub, [hubs[usize::from(hub)] as u16, best.1]))
    }

    fn go_to_hub(&mut self, index: &Parts, mut corner: u16, hub: u16) {
        let [first, last] = [0, 1].map(|side| index.leads.range(2 * u32::from(corner) + side));
        let place = (first.start..last.end).find(|&place| index.leads.items[place].hub == hub);
        let mut place = place.expect("the hub came from this corner");
        loop {
            self.corners.push(index.corners[usize::from(corner)].cell);
            let (next, its_place) = index.onward[place];
            if next == corner {
                return;
            }
            (corner, place) = (next, its_place as usize);
        }
    }
}

/// Whether the line between two free cells goes from gate to gate.
fn is_in_sight(index: &Parts, ends: [Cell; 2]) -> bool {
    let [from, to] = ends.map(|end| index.storeys.plan_cell(end));
    let openings = &index.openings[usize::from(to.y > from.y)];
    let rows = (to.y - from.y).abs();
    let mut strip = index.finder.strip_at(ends[0]);
    for row in 0..rows {
        // Columns times the number of rows, so that they are whole.
        let leaves = from.x * rows + (to.x - from.x) * row;
        let enters = leaves + to.x - from.x;
        let next = openings
            .of(strip)
            .iter()
            .find(|opening| opening.columns[1] * rows >= leaves.max(enters));
        match next.filter(|opening| opening.columns[0] * rows <= leaves.min(enters)) {
            Some(opening) => strip = opening.beyond,
            None => return false,
        }
    }
    strip == index.finder.strip_at(ends[1])
}

/// Calls `visit` with each corner that a cell sees, the ticks to it, the leads from its far side, and the widest
/// angle of those that bend round it.
#[inline(always)]
fn each_corner_in_sight(index: &Parts, from: Cell, mut visit: impl FnMut(u16, u32, &[Lead], u16)) {
    let in_plan = index.storeys.plan_cell(from);
    let x = from.x as u16;
    for sightings in index.sightings.of(index.finder.strip_at(from)).chunks(64) {
        let mut in_sight = 0_u64;
        for (bit, sighting) in sightings.iter().enumerate() {
            in_sight |= u64::from((sighting.columns[0] <= x) & (x <= sighting.columns[1])) << bit;
        }
        for number in set_bits(in_sight).map(|bit| sightings[bit as usize].corner) {
            let corner = &index.corners[usize::from(number)];
            let Some((side, angle)) = corner.bearing_of(in_plan) else { continue };
            // A cell that is the corner itself sees the next corners on both sides anyway.
            let far_side = u32::from(corner.to_wall != [0; 2]) & (1 - side);
            let leads = index.leads.of(2 * u32::from(number) + far_side);
            let most_angle = (QUARTER + SLACK - i32::from(angle)) as u16;
            visit(number, ticks(in_plan, corner.in_plan), leads, most_angle);
        }
    }
}

/// Leaves out the corners that are listed twice, or passed straight through.
fn straighten(map: &RouteMap, corners: &mut Vec<Cell>) {
    corners.dedup();
    let mut kept = 1;
    for at in 1..corners.len() - 1 {
        let [before, here, after] =
            [kept - 1, at, at + 1].map(|at| map.storeys().plan_cell(corners[at]));
        corners[kept] = corners[at];
        kept += usize::from(
            (here.x - before.x) * (after.y - here.y) != (here.y - before.y) * (after.x - here.x),
        );
    }
    corners[kept] = corners[corners.len() - 1];
    corners.truncate(kept + 1);
}
