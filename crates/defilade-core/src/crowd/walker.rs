//! One agent: what it remembers, and its part of a tick, which reads of the others only their bodies.

use super::{
    AgentId, AgentOptions, AgentState, Goal, Spot,
    corridor::Corridor,
    floor::Floor,
    gates::Crossings,
    links::Leap,
    neighbours::{Body, Neighbours},
    refuges::Aside,
    right_of_way::{Claim, Errand, Rank},
    steering::{self, Decision, Intent, Steering, WALL_SECONDS},
    walls::{Flood, NearWalls},
};
use crate::grid::Cell;
use glam::Vec2;

/// In metres. An agent so near to its goal is there.
const AT_GOAL: f32 = 0.02;
/// In metres. After so long a move it chooses again which cell to head for.
const REVIEW_STRIDE: f32 = 0.6;
/// After so many seconds of being held up, it claims its way.
const PATIENCE: f32 = 0.2;
/// After so many seconds with no progress, it plans again and lets the others try.
const STUCK: f32 = 2.5;
/// One that was pushed off its goal sets out back after so many quiet seconds, and later each time.
const REST_BEFORE_RETURN: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Phase {
    Travelling,
    Resting {
        /// How far from its goal it stopped.
        distance: f32,
    },
    Returning,
    NoWay,
}

/// For how many seconds each thing has been so, or will be.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Clocks {
    pub held_up: f32,
    pub without_progress: f32,
    /// By an agent that acts for itself.
    pub pushed: f32,
    pub left_alone: f32,
    pub to_defer: f32,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Walker {
    pub id: AgentId,
    pub options: AgentOptions,
    /// The place of its route map in the tick's list.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub size: usize,
    pub cell: Cell,
    pub at: Vec2,
    pub height: f32,
    pub velocity: Vec2,
    /// The free cell that it was last on or beside.
    pub foothold: Cell,
    /// Whether it was put on its cell, and has yet to find its foothold there.
    is_put: bool,

    pub goal: Goal,
    /// Where its last plan ended.
    pub end: Spot,
    pub phase: Phase,
    pub needs_plan: bool,
    pub corridor: Corridor,
    pub crossings: Crossings,
    /// The foothold from which the corridor was last reviewed.
    pub reviewed_from: Option<Cell>,
    /// Whether the level may have changed under the corridor.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub is_unchecked: bool,
    pub walls: NearWalls,

    pub claim: Option<Claim>,
    pub pusher: Option<AgentId>,
    pub aside: Option<Aside>,
    pub leap: Option<Leap>,
    /// Whether it waits for its turn at a choke.
    pub is_queued: bool,
    pub clocks: Clocks,
    /// The least way that it has had left since it was last stuck or pushed.
    least_left: f32,
    /// How often it has gone back to this goal.
    returns: u8,
    /// In metres of gap, how far it looks for neighbours.
    pub look: f32,
}

/// What all agents share in a tick.
pub(super) struct Tick<'a> {
    pub number: u64,
    pub seconds: f32,
    pub has_level_changed: bool,
    pub storey_height: f32,
    pub neighbours: &'a Neighbours,
}

#[derive(Default)]
pub(super) struct Buffers {
    flood: Flood,
    steering: steering::Buffers,
}

impl Walker {
    pub fn new(id: AgentId, options: AgentOptions, spot: Spot, height: f32) -> Self {
        Self {
            id,
            options,
            size: 0,
            cell: spot.cell,
            at: spot.at.into(),
            height,
            velocity: Vec2::ZERO,
            foothold: spot.cell,
            is_put: true,
            goal: Goal::Stay,
            end: spot,
            phase: Phase::Resting { distance: 0.0 },
            needs_plan: false,
            corridor: Corridor::default(),
            crossings: Crossings::default(),
            reviewed_from: None,
            is_unchecked: false,
            walls: NearWalls::new(),
            claim: None,
            pusher: None,
            aside: None,
            leap: None,
            is_queued: false,
            clocks: Clocks::default(),
            least_left: f32::MAX,
            returns: 0,
            look: 0.0,
        }
    }

    pub fn spot(&self) -> Spot {
        Spot { cell: self.cell, at: self.at.into() }
    }

    pub fn state(&self) -> AgentState {
        let is_slow = self.velocity.length() < 0.1 * self.options.speed;
        let has_reason = self.is_queued || self.aside.is_some() || self.clocks.held_up > 0.0;
        match self.phase {
            _ if self.leap.is_some() => AgentState::OnLink,
            Phase::NoWay => AgentState::NoWay,
            Phase::Resting { .. } | Phase::Returning => AgentState::Arrived,
            _ if self.corridor.is_empty() || (is_slow && has_reason) => AgentState::Waiting,
            _ => AgentState::Moving,
        }
    }

    /// It keeps to its old corridor until it has a new one.
    pub fn set_out(&mut self) {
        if !self.is_under_way() {
            self.corridor.clear();
        }
        self.phase = Phase::Travelling;
        self.needs_plan = true;
        self.returns = 0;
    }

    pub fn stay(&mut self) {
        self.goal = Goal::Stay;
        self.end = self.spot();
        self.aside = None;
        self.rest();
    }

    fn rest(&mut self) {
        self.phase = Phase::Resting { distance: self.at.distance(self.end.at.into()) };
        self.needs_plan = false;
        self.corridor.clear();
        self.clocks = Clocks::default();
    }

    /// Takes the place where a game has put it.
    pub fn put(&mut self, spot: Spot, height: f32, storey_height: f32) {
        let is_far = self.at.distance(spot.at.into()) > REVIEW_STRIDE
            || (height - self.height).abs() > storey_height;
        self.at = spot.at.into();
        self.height = height;
        self.leap = None;
        self.is_put |= self.cell != spot.cell;
        self.cell = spot.cell;
        if is_far {
            self.foothold = spot.cell;
            self.walls.forget();
            self.take_bearings();
        }
    }

    /// After its corridor was replaced, or it was put somewhere else.
    pub fn take_bearings(&mut self) {
        self.reviewed_from = None;
        self.least_left = f32::MAX;
    }

    #[inline]
    pub fn is_under_way(&self) -> bool {
        matches!(self.phase, Phase::Travelling | Phase::Returning) && !self.corridor.is_empty()
    }

    #[inline]
    pub fn left(&self) -> f32 {
        self.corridor.left(self.at)
    }

    /// Whether anything may have to be done for it before the agents take their steps. Most need nothing.
    #[inline]
    pub fn needs_attention(&self) -> bool {
        self.needs_plan
            || self.phase == Phase::NoWay
            || matches!(self.goal, Goal::Agent(_))
            || self.aside.is_some()
            || self.pusher.is_some()
            || self.corridor.link_ahead().is_some()
    }

    pub fn rank(&self) -> Rank {
        let errand = match self.phase {
            _ if !self.is_under_way() || self.is_queued || self.aside.is_some() => Errand::Standing,
            _ if self.clocks.to_defer > 0.0 => Errand::Deferring,
            Phase::Returning => Errand::Returning,
            _ => Errand::Travelling,
        };
        Rank { errand, left: self.left(), leader: self.id, hops: 0 }
    }

    pub fn body(&self, place: usize) -> Body {
        let has_arrived = matches!(self.phase, Phase::Resting { .. } | Phase::Returning);
        Body {
            at: self.at,
            velocity: if self.leap.is_some() { Vec2::ZERO } else { self.velocity },

            radius: self.options.radius,
            height: self.height,
            place: place as u32,
            is_standing: !self.is_under_way() || self.is_queued || self.leap.is_some(),
            rests_for: has_arrived.then(|| self.end.at.into()),
            claim: self.claim,
        }
    }

    pub fn advance(&mut self, place: usize, floor: Floor, tick: &Tick, buffers: &mut Buffers) {
        self.is_unchecked |= tick.has_level_changed;
        if self.leap.is_some() {
            return self.go_on_leaping(tick.seconds);
        }
        if std::mem::take(&mut self.is_put) {
            self.enter(floor, self.cell);
        }
        let reach = self.options.radius + self.options.speed * WALL_SECONDS;
        self.walls.update(
            floor,
            (self.cell, self.at),
            reach,
            tick.has_level_changed,
            &mut buffers.flood,
        );
        if !self.corridor.is_empty() {
            self.review_corridor(floor, tick.number);
        }
        let target = self.target();
        let intent = self.intent(floor, target, tick.seconds);
        let steering = Steering {
            walker: self,
            place: place as u32,
            neighbours: tick.neighbours,
            seconds: tick.seconds,
            cell_size: floor.cell_size(),
            storey_height: tick.storey_height,
        };
        let decision = steering.decide(&intent, &mut buffers.steering);
        self.take_step(floor, decision.velocity, tick.seconds);
        self.run_clocks(&decision, &intent, tick);
        self.change_phase(&decision, target);
    }

    fn review_corridor(&mut self, floor: Floor, tick: u64) {
        // Each agent has its own ticks, so that the work is spread.
        let is_its_turn = (tick + u64::from(self.id.0)).is_multiple_of(8);
        if is_its_turn && std::mem::take(&mut self.is_unchecked) && !self.corridor.holds(floor) {
            self.needs_plan = true;
        }
        let is_near = |at: Vec2| at.distance_squared(self.at) < REVIEW_STRIDE * REVIEW_STRIDE;
        let is_near_target = is_near(self.corridor.target()) && !self.corridor.heads_for_end();
        let is_due = self.reviewed_from.is_none_or(|from| match from == self.foothold {
            true => is_near_target,
            false => {
                is_near_target
                    || !is_near(floor.centre(from))
                    || is_its_turn && self.clocks.held_up > 0.0
            }
        });
        if is_due {
            self.reviewed_from = Some(self.foothold);
            let is_in_reach =
                floor.is_free(self.foothold) && self.corridor.review(floor, self.foothold, self.at);
            self.needs_plan |= !is_in_reach;
        }
    }

    /// The place that it heads for. An end that is too near a wall is moved off that.
    fn target(&self) -> Vec2 {
        let mut target = self.corridor.target();
        if self.corridor.heads_for_end() {
            for wall in &self.walls.list {
                let nearest = wall.nearest(target);
                let keep_off = if wall.is_edge { 0.0 } else { self.options.radius };
                let is_behind = wall.is_between(self.at, target);
                if nearest.distance_squared(target) < keep_off * keep_off && !is_behind {
                    target = nearest + (target - nearest).normalize_or_zero() * keep_off;
                }
            }
        }
        target
    }

    fn intent(&self, floor: Floor, target: Vec2, seconds: f32) -> Intent {
        let mut intent = Intent {
            velocity: Vec2::ZERO,
            rank: self.rank(),
            is_insisting: false,
            seconds_left: 0.0,
            goal: None,
        };
        let distance = self.at.distance(target);
        let is_there = self.corridor.heads_for_end() && distance <= AT_GOAL;
        if self.corridor.is_empty() || self.is_queued || is_there {
            return intent;
        }
        let left = if self.corridor.heads_for_end() { distance } else { self.left() };
        // It brakes at half its acceleration, so that it has some in hand.
        let speed = self
            .options
            .speed
            .min((self.options.acceleration * left).sqrt())
            .min(distance / seconds);
        intent.velocity = self.heading(floor, target) * speed;
        intent.seconds_left = left / self.options.speed;
        let is_only_a_step_off = self.phase == Phase::Returning && left < self.options.radius;
        intent.is_insisting = self.clocks.held_up > PATIENCE
            && !is_only_a_step_off
            && intent.rank.errand <= Errand::Returning;
        match self.aside {
            Some(aside) => {
                intent.rank = aside.rank;
                intent.is_insisting = true;
            }
            None => intent.goal = Some(self.end.at.into()),
        }
        intent
    }

    /// The way to the target, bent round any corner. The line from the foothold is clear, and tells on which side.
    fn heading(&self, floor: Floor, target: Vec2) -> Vec2 {
        let distance = self.at.distance(target);
        let mut heading = (target - self.at).normalize_or_zero();
        let radius = self.options.radius;
        for corner in self.walls.list.iter().filter(|wall| !wall.is_edge).flat_map(|wall| wall.ends)
        {
            let to_corner = corner - self.at;
            let ahead = to_corner.dot(heading);
            if ahead > 0.0 && ahead < distance && heading.perp_dot(to_corner).abs() < radius {
                let from = floor.stand(self.reviewed_from.unwrap_or(self.foothold));
                let side = 1.0_f32.copysign((target - from).perp_dot(corner - from));
                let sine = (radius / to_corner.length()).min(1.0);
                heading = Vec2::new((1.0 - sine * sine).sqrt(), -side * sine)
                    .rotate(to_corner.normalize());
            }
        }
        heading
    }

    fn take_step(&mut self, floor: Floor, velocity: Vec2, seconds: f32) {
        let to = self.at + velocity * seconds;
        let cell = (velocity != Vec2::ZERO).then(|| floor.walk(self.cell, to)).flatten();
        self.velocity = if cell.is_some() { velocity } else { Vec2::ZERO };
        let Some(cell) = cell else { return };
        self.at = to;
        if cell != self.cell {
            self.enter(floor, cell);
        }
    }

    pub fn enter(&mut self, floor: Floor, cell: Cell) {
        self.cell = cell;
        self.height = floor.height(cell);
        self.foothold = floor.foothold(cell, self.at).unwrap_or(self.foothold);
    }

    fn run_clocks(&mut self, decision: &Decision, intent: &Intent, tick: &Tick) {
        let seconds = tick.seconds;
        let left = self.left();
        self.claim = decision.claim;
        self.look = decision.look;
        let pusher = decision.pushed_by.filter(|rank| rank.hops == 0).map(|rank| rank.leader);
        let clocks = &mut self.clocks;
        let run = |clock: f32, is_so: bool, most: f32| {
            (clock + if is_so { seconds } else { -seconds / 2.0 }).clamp(0.0, most)
        };
        clocks.held_up = run(clocks.held_up, decision.is_held_up, 3.0 * PATIENCE);
        clocks.pushed = run(clocks.pushed, pusher.is_some(), STUCK);
        clocks.left_alone =
            if decision.pushed_by.is_some() { 0.0 } else { clocks.left_alone + seconds };
        clocks.to_defer = (clocks.to_defer - seconds).max(0.0);
        self.pusher = pusher;

        let stride = (self.options.radius / 2.0).min(self.options.speed / 2.0);
        let has_excuse = intent.velocity == Vec2::ZERO || decision.pushed_by.is_some();
        if left < self.least_left - stride || has_excuse {
            self.least_left = left;
            clocks.without_progress = 0.0;
            return;
        }
        clocks.without_progress += seconds;
        if clocks.without_progress > STUCK {
            // For unequal times, or two that are stuck on each other would stay in step.
            let chance = (tick.number as u32 ^ self.id.0).wrapping_mul(0x9e37_79b9) >> 24;
            clocks.to_defer = 1.0 + chance as f32 / 256.0;
            clocks.without_progress = 0.0;
            self.least_left = f32::MAX;
            self.needs_plan = true;
        }
    }

    fn change_phase(&mut self, decision: &Decision, target: Vec2) {
        let radius = self.options.radius;
        match self.phase {
            _ if self.aside.is_some() => {}
            Phase::Resting { distance } => {
                let is_pushed_off =
                    self.at.distance(self.end.at.into()) > 1.5 * distance + radius / 2.0;
                let rest = REST_BEFORE_RETURN * f32::from(1 + self.returns);
                if self.goal != Goal::Stay && is_pushed_off && self.clocks.left_alone > rest {
                    self.phase = Phase::Returning;
                    self.returns = self.returns.saturating_add(1).min(24);
                    self.needs_plan = true;
                }
            }
            Phase::Travelling | Phase::Returning
                if !self.corridor.is_empty() && !self.needs_plan =>
            {
                let distance =
                    if self.corridor.heads_for_end() { self.at.distance(target) } else { f32::MAX };
                let is_as_near_as_can_be =
                    distance < 1.5 * radius && self.clocks.without_progress > STUCK / 3.0;
                // It looks for a hollow between two, or the group would grow long arms.
                let joins_fellows = match decision.fellows {
                    0 => false,
                    1 => self.clocks.without_progress > STUCK / 2.0,
                    _ => self.clocks.without_progress > 2.0 * PATIENCE && decision.is_held_up,
                };
                if distance <= AT_GOAL || is_as_near_as_can_be || joins_fellows {
                    self.rest();
                }
            }
            _ => {}
        }
    }

    /// Stops one that follows another, and has come up to it.
    pub fn stop_at(&mut self, spot: Spot) {
        self.end = spot;
        self.rest();
    }
}
