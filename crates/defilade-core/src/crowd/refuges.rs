//! Where two cannot pass, one steps into the nearest place off the other's way, and waits there.
//!
//! ```text
//!     # # # . # # # #       b is pushed along by a, and has no refuge before the end.
//!     . . . . a b . #       So a goes back into the bay, and b passes.
//!     # # # # # # # #
//! ```

use super::{
    AgentId, Level,
    flood::Flood,
    floor::Floor,
    place_of,
    right_of_way::Rank,
    walker::{Phase, Walker},
    walls::Wall,
};
use crate::grid::Cell;

/// After so many seconds of being pushed by one agent, another looks for a refuge.
const PUSHED_FOR: f32 = 0.8;
/// In metres. A refuge is off so much of the other's way.
const WAY_AHEAD: f32 = 40.0;
/// In metres. For a refuge that is further, the pusher's own is looked at too.
const HANDY: f32 = 2.0;
/// In radii. An agent so near to its refuge is in it.
const IN_REFUGE: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Aside {
    /// Until it is in the refuge it outranks the other, which could else push it past. From then on it ranks just below.
    pub rank: Rank,
    other: AgentId,
    /// The other has passed when it has less way left than this.
    passed_at: f32,
    seconds_left: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Refuges {
    flood: Flood,
    ways: [Vec<Cell>; 2],
}

impl Refuges {
    /// Ends the waits that are over, and starts new ones. Each of those takes one of the searches.
    pub fn update(
        &mut self,
        walkers: &mut [Walker],
        attended: &[usize],
        level: Level,
        seconds: f32,
        searches: &mut u32,
    ) {
        for &place in attended {
            let walker = &walkers[place];
            if let Some(aside) = walker.aside {
                let other = place_of(walkers, aside.other).map(|other| &walkers[other]);
                let is_coming = |other: &Walker| {
                    other.is_under_way() && other.aside.is_none() && other.left() > aside.passed_at
                };
                let goes_on =
                    aside.seconds_left > 0.0 && other.is_some_and(is_coming) && !walker.needs_plan;
                let is_in_refuge = walker.left() < IN_REFUGE * walker.options.radius;
                let rank = if is_in_refuge {
                    Rank { leader: aside.other, hops: 1, ..aside.rank }
                } else {
                    aside.rank
                };
                let walker = &mut walkers[place];
                walker.aside = goes_on.then_some(Aside {
                    rank,
                    seconds_left: aside.seconds_left - seconds,
                    ..aside
                });
                if !goes_on {
                    walker.corridor.clear();
                    walker.needs_plan = !matches!(walker.phase, Phase::Resting { .. });
                }
            } else if walker.clocks.pushed > PUSHED_FOR
                && *searches > 0
                && !walker.walls.list.is_empty()
            {
                let pusher = walker.pusher.and_then(|id| place_of(walkers, id));
                let can_yield = |&pusher: &usize| {
                    walkers[pusher].is_under_way() && walkers[pusher].aside.is_none()
                };
                if let Some(pusher) = pusher.filter(can_yield) {
                    *searches -= 1;
                    self.settle(walkers, level, [place, pusher]);
                }
            }
        }
    }

    fn settle(&mut self, walkers: &mut [Walker], level: Level, places: [usize; 2]) {
        let [pushed, pusher] = walkers.get_disjoint_mut(places).expect("no agent pushes itself");
        pushed.clocks.pushed = 0.0;
        let [own, others] = &mut self.ways;
        find(&mut self.flood, level.floor(pushed), [pushed, pusher], own);
        let length = |way: &[Cell]| {
            if way.is_empty() { f32::MAX } else { way.len() as f32 * level.terrain.cell_size() }
        };
        others.clear();
        if length(own) > HANDY && pushed.is_under_way() {
            find(&mut self.flood, level.floor(pusher), [pusher, pushed], others);
        }
        if length(others) < length(own) {
            step_aside(level.floor(pusher), pusher, pushed, others);
        } else if !own.is_empty() {
            step_aside(level.floor(pushed), pushed, pusher, own);
        }
    }
}

/// The way to the nearest cell off the other's corridor, and not past the other.
fn find(flood: &mut Flood, floor: Floor, [walker, other]: [&Walker; 2], way: &mut Vec<Cell>) {
    let radii = walker.options.radius + other.options.radius;
    let steps = other.corridor.ahead(other.at);
    let steps = &steps[..steps.partition_point(|step| step.left > other.left() - WAY_AHEAD)];
    let may_step = |from: Cell, to: Cell| {
        let start = if from == walker.foothold { walker.at } else { floor.stand(from) };
        let passing =
            Wall::new([start, floor.stand(to)], false).nearest(other.at).distance(other.at);
        passing >= 0.9 * radii.min(start.distance(other.at))
    };
    let is_refuge = |cell| {
        let at = floor.stand(cell);
        let is_off = |place: glam::Vec2| place.distance_squared(at) >= 0.98 * radii * radii;
        is_off(other.at) && steps.iter().all(|step| is_off(floor.centre(step.cell)))
    };
    flood.search(floor, walker.foothold, may_step, is_refuge, way);
}

fn step_aside(floor: Floor, walker: &mut Walker, other: &Walker, way: &[Cell]) {
    let refuge = floor.stand(way[way.len() - 1]);
    let steps = other.corridor.ahead(other.at).iter();
    let beside =
        steps.min_by_key(|step| floor.centre(step.cell).distance_squared(refuge).to_bits());
    let passed_at =
        beside.map_or(0.0, |step| step.left) - walker.options.radius - other.options.radius;

    walker.corridor.clear();
    way.iter().for_each(|&cell| walker.corridor.push(floor, cell, None));
    walker.corridor.finish(floor, refuge);
    walker.crossings.clear();
    walker.take_bearings();
    walker.needs_plan = false;
    let slower = walker.options.speed.min(other.options.speed);
    walker.aside = Some(Aside {
        rank: Rank { left: passed_at, leader: walker.id, ..other.rank() },
        other: other.id,
        passed_at,
        seconds_left: 3.0 + 2.0 * (other.left() - passed_at) / slower,
    });
}
