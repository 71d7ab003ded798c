//! One query: a climb from each end, and the best place where the two meet.

use super::{Parts, RouteIndex, climb::Climb, hierarchy::Label, transit::NO_ROUTE};
use crate::{
    grid::Cell,
    route::{Path, RouteMap, links::Way, ticks},
};
use fearless_simd::dispatch;

#[derive(Clone, Debug, Default)]
pub(in crate::route) struct Lookup {
    pub(super) climbs: [Climb; 2],
    chain: Vec<u32>,
    tail: Vec<u32>,
    stack: Vec<[u32; 2]>,
}

/// The ticks of a route, and the last node of each climb; `None` if it needs no subgoal.
type Meeting = (u64, Option<[u32; 2]>);

impl Lookup {
    pub(in crate::route) fn distance(
        &mut self,
        map: &RouteMap,
        index: &RouteIndex,
        ends: [Cell; 2],
    ) -> Option<f64> {
        let (ticks, _) = self.meet(map, &index.0, ends)?;
        Some(index.0.subgoals.links.length(ticks) * f64::from(map.cell_size))
    }

    /// The path stays as it is if the ends do not connect.
    pub(in crate::route) fn path(
        &mut self,
        map: &RouteMap,
        index: &RouteIndex,
        ends: [Cell; 2],
        path: &mut Path,
    ) {
        let Some((_, tops)) = self.meet(map, &index.0, ends) else { return };
        path.restart(map, ends[0]);
        if let Some(tops) = tops {
            let hierarchy = &index.0.hierarchy;
            self.link_up(&index.0, tops);
            path.walk_to(hierarchy.cells[self.chain[0] as usize]);
            dispatch!(map.simd, _ => for edge in self.chain.windows(2) {
                hierarchy.unpack([edge[0], edge[1]], &mut self.stack, #[inline(always)] |cell, is_by_link| path.go_to(map, cell, is_by_link));
            });
        }
        path.walk_to(ends[1]);
        path.finish(map);
    }

    /// Lists the nodes from the start's first, over the transit table, to the goal's first.
    fn link_up(&mut self, index: &Parts, [mut near, mut far]: [u32; 2]) {
        self.chain.clear();
        self.chain.extend(self.climbs[0].way_down(near));
        self.chain.reverse();
        self.tail.extend(self.climbs[1].way_down(far));
        self.tail.reverse();
        while near != far {
            if near < far {
                near = index.transit.step(&index.hierarchy, [near, far], Way::Forwards);
                self.chain.push(near);
            } else {
                far = index.transit.step(&index.hierarchy, [far, near], Way::Backwards);
                self.tail.push(far);
            }
        }
        self.chain.extend(self.tail.drain(..).rev().skip(1));
    }

    pub(super) fn meet(
        &mut self,
        map: &RouteMap,
        index: &Parts,
        ends: [Cell; 2],
    ) -> Option<Meeting> {
        dispatch!(map.simd, _ => self.best_meeting(index, ends))
    }

    #[inline(always)]
    fn best_meeting(&mut self, index: &Parts, [start, goal]: [Cell; 2]) -> Option<Meeting> {
        let has_short_cuts = index.subgoals.links.has_short_cuts;
        let straight =
            index.subgoals.is_open(start, goal).then(|| (ticks::octile(start, goal), None));
        if straight.is_some() && !has_short_cuts {
            return straight;
        }
        for ((climb, end), way) in self.climbs.iter_mut().zip([start, goal]).zip(Way::BOTH) {
            climb.run(index, end, way);
        }
        let [up, down] = &self.climbs;
        let in_plan = |cell| index.subgoals.storeys.plan_cell(cell);
        let mut best = straight.unwrap_or((Label::NONE.ticks(), None));
        for &node in up.below.iter().chain(&down.below) {
            if up.ticks(node) + down.ticks(node) < best.0 {
                best = (up.ticks(node) + down.ticks(node), Some([node; 2]));
            }
        }

        for gate in &up.gates {
            // A row of the table is seldom in the cache, and most gates lead the wrong way.
            let cell = index.hierarchy.cells[index.transit.node(gate.node()) as usize];
            let least_left =
                if has_short_cuts { 0 } else { ticks::octile(in_plan(cell), in_plan(goal)) };
            if gate.ticks() + least_left >= best.0 {
                continue;
            }
            let row = index.transit.row(gate.node(), Way::Forwards);
            let exit = down.gates.iter().fold(Label::NONE, |least, &exit| {
                match row[exit.node() as usize] {
                    NO_ROUTE => least,
                    across => least.min(exit.along(Label::new(across.into(), 0))),
                }
            });
            if gate.ticks() + exit.ticks() < best.0 {
                best = (
                    gate.ticks() + exit.ticks(),
                    Some([gate, &exit].map(|end| index.transit.node(end.node()))),
                );
            }
        }
        (best.0 < Label::NONE.ticks()).then_some(best)
    }
}
