//! Moves that are no walk: along a link, or out from under an obstacle.
//!
//! For the others, the agent is at its landing from the start. So that place is still free when it gets there.

use super::{Level, Spot, flood::Flood, floor::Floor, walker::Walker};
use crate::{
    grid::Cell,
    terrain::{HOP, Link, LinkKind},
};
use glam::{Vec2, Vec3};

/// In metres. An agent lands no further from a link's end, and else waits.
const LANDING_RANGE: f32 = 3.0;
/// After so many seconds with no room there, it lands on those who will not move of their own accord, and they give way.
const LONGEST_WAIT: f32 = 1.5;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Leap {
    /// Its kind and its tag.
    pub link: Option<(LinkKind, u32)>,
    /// Where it set out, turns between level and upright, and comes to the link's end. Each is a place in the plan and a
    /// height. Its landing may be a few steps further.
    corners: [Vec3; 3],
    seconds: f32,
    seconds_left: f32,
}

impl Leap {
    fn place(&self, landing: Vec3) -> Vec3 {
        let [from, turn, end] = self.corners;
        let legs = [[from, turn], [turn, end], [end, landing]];
        let length: f32 = legs.iter().map(|[from, to]| from.distance(*to)).sum();
        let mut gone = length * (1.0 - self.seconds_left / self.seconds);
        for (number, [from, to]) in legs.into_iter().enumerate() {
            let length = from.distance(to);
            if gone < length {
                let share = gone / length;
                let hops =
                    number < 2 && from.z == to.z && matches!(self.link, Some((LinkKind::Jump, _)));
                return from
                    + (to - from) * share
                    + Vec3::Z * if hops { 4.0 * HOP * share * (1.0 - share) } else { 0.0 };
            }
            gone -= length;
        }
        landing
    }
}

impl Walker {
    /// Its place in the plan and its height, as a game draws it.
    pub(super) fn shown_at(&self) -> Vec3 {
        let landing = self.at.extend(self.height);
        self.leap.as_ref().map_or(landing, |leap| leap.place(landing))
    }

    pub(super) fn go_on_leaping(&mut self, seconds: f32) {
        let before = self.shown_at();
        self.leap = self
            .leap
            .map(|leap| Leap { seconds_left: leap.seconds_left - seconds, ..leap })
            .filter(|leap| leap.seconds_left > 0.0);
        self.velocity =
            ((self.shown_at() - before).truncate() / seconds).clamp_length_max(self.options.speed);
    }

    /// It takes as long as a walk of `cost` metres. A link that costs less than its length is a teleport.
    fn leap_to(&mut self, floor: Floor, link: Option<(&Link, Cell)>, landing: Spot, cost: f32) {
        let seconds = (cost / self.options.speed).max(f32::EPSILON);
        let from = self.shown_at();
        let end_cell = link.map_or(landing.cell, |(_, end)| end);
        let end = floor.stand(end_cell).extend(floor.height(end_cell));
        // It moves level over the higher floor, so that it cuts through no ledge.
        let turn = match link.map(|(link, _)| link.kind) {
            None | Some(LinkKind::Other | LinkKind::Teleport) => from,
            Some(_) if end.z > from.z => from.with_z(end.z),
            Some(_) => end.with_z(from.z),
        };
        let link = link.map(|(link, _)| (link.kind, link.tag));
        self.leap = Some(Leap { link, corners: [from, turn, end], seconds, seconds_left: seconds });
        self.at = landing.at.into();
        self.enter(floor, landing.cell);
        self.claim = None;
        self.clocks.at_link = 0.0;
        self.door = None;
        self.is_at_door = false;
        self.walls.forget();
        self.take_bearings();
    }
}

/// Whether a landing has to keep clear of an agent.
type Heeds = fn(&Walker) -> bool;

#[derive(Clone, Debug, Default)]
pub(super) struct Landings {
    flood: Flood,
    way: Vec<Cell>,
    /// The place, the height and the radius of each agent near the link's end.
    taken: Vec<(Vec2, f32, f32)>,
}

impl Landings {
    /// Starts each agent that has come to a link, if there is room at its other end.
    pub fn start_links(
        &mut self,
        walkers: &mut [Walker],
        attended: &[usize],
        level: Level,
        (storey_height, seconds): (f32, f32),
    ) {
        for &place in attended {
            let walker = &walkers[place];
            let Some([start, end]) = walker.corridor.link_ahead() else { continue };
            let floor = level.floor(walker);
            let to_start = walker.at.distance(walker.corridor.target());
            if walker.leap.is_some() || to_start > walker.options.radius || walker.door.is_some() {
                continue;
            }
            let Some(link) = floor.map.link_between(start.cell, end.cell) else {
                walkers[place].needs_plan = true;
                continue;
            };
            walkers[place].clocks.at_link += seconds;
            let mut room =
                |heeds| self.room_near(walkers, (place, heeds), floor, end.cell, storey_height);
            let has_waited = walkers[place].clocks.at_link > LONGEST_WAIT;
            let will_move: Heeds = |other| {
                other.leap.is_some()
                    || (other.is_under_way() && other.clocks.at_link <= LONGEST_WAIT)
            };
            if let Some(landing) =
                room(|_| true).or_else(|| has_waited.then(|| room(will_move)).flatten())
            {
                let beyond_end = floor.stand(landing).distance(floor.stand(end.cell));
                let walker = &mut walkers[place];
                walker.corridor.pass_link(floor);
                walker.leap_to(
                    floor,
                    Some((link, end.cell)),
                    floor.spot(landing),
                    to_start + start.left - end.left + beyond_end,
                );
            }
        }
    }

    /// Moves an agent whose floor an edit has blocked to some room near a free cell.
    pub fn leave_obstacle(
        &mut self,
        walkers: &mut [Walker],
        place: usize,
        floor: Floor,
        free: Cell,
        storey_height: f32,
    ) {
        let landing =
            self.room_near(walkers, (place, |_| true), floor, free, storey_height).unwrap_or(free);
        let walker = &mut walkers[place];
        walker.leap_to(
            floor,
            None,
            floor.spot(landing),
            walker.shown_at().truncate().distance(floor.stand(landing)),
        );
    }

    fn room_near(
        &mut self,
        walkers: &[Walker],
        (place, heeds): (usize, Heeds),
        floor: Floor,
        cell: Cell,
        storey_height: f32,
    ) -> Option<Cell> {
        floor.is_free(cell).then_some(())?;
        let walker = &walkers[place];
        let centre = floor.stand(cell);
        let range = LANDING_RANGE.max(4.0 * walker.options.radius);
        let is_near = |other: &&Walker| {
            other.at.distance(centre) < range + walker.options.radius + other.options.radius
                && (other.height - floor.height(cell)).abs() < storey_height + range
                && other.id != walker.id
                && heeds(other)
        };
        self.taken.clear();
        self.taken.extend(
            walkers
                .iter()
                .filter(is_near)
                .map(|other| (other.at, other.height, other.options.radius)),
        );
        let may_step = |_, cell| floor.stand(cell).distance(centre) <= range;
        let has_room = |cell| {
            self.taken.iter().all(|&(at, height, radius)| {
                at.distance(floor.stand(cell)) >= radius + walker.options.radius
                    || (height - floor.height(cell)).abs() > storey_height
            })
        };
        self.flood.search(floor, cell, may_step, has_room, &mut self.way);
        self.way.last().copied()
    }
}
