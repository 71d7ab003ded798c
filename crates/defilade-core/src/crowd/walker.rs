//! All that one agent remembers.

use super::{
    AgentId, AgentOptions, AgentState, Goal, Spot,
    corridor::Corridor,
    gates::Crossings,
    links::Leap,
    neighbours::Body,
    refuges::Aside,
    right_of_way::{Claim, Errand, Rank},
    walls::NearWalls,
};
use crate::{grid::Cell, route::Filter, terrain::DoorId};
use glam::Vec2;

/// In metres. After so long a move it chooses again which cell to head for.
pub(super) const REVIEW_STRIDE: f32 = 0.6;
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
    /// For room at its other end.
    pub at_link: f32,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Walker {
    pub id: AgentId,
    pub options: AgentOptions,
    pub filter: Filter,
    /// The place of its route map in the tick's list.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub kind: usize,
    pub cell: Cell,
    pub at: Vec2,
    pub height: f32,
    pub velocity: Vec2,
    /// The free cell that it was last on or beside.
    pub foothold: Cell,
    /// Whether it was put on its cell, and has yet to find its foothold there.
    pub is_put: bool,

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
    /// The shut door just ahead, and whether it has come up to that.
    pub door: Option<DoorId>,
    pub is_at_door: bool,
    pub is_crouched: bool,
    pub clocks: Clocks,
    /// The least way that it has had left since it was last stuck or pushed.
    pub least_left: f32,
    /// How often it has gone back to this goal.
    pub returns: u8,
    /// In metres of gap, how far it looks for neighbours.
    pub look: f32,
}

impl Walker {
    pub fn new(id: AgentId, options: AgentOptions, spot: Spot, height: f32) -> Self {
        Self {
            id,
            options,
            filter: Filter::default(),
            kind: 0,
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
            door: None,
            is_at_door: false,
            is_crouched: false,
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
        let has_reason = self.is_queued
            || self.is_at_door
            || self.clocks.at_link > 0.0
            || self.aside.is_some()
            || self.clocks.held_up > 0.0;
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

    pub fn rest(&mut self) {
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

    pub fn follows(&self) -> Option<AgentId> {
        match self.goal {
            Goal::Agent(target) => Some(target),
            _ => None,
        }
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
            id: self.id.0,
            follows: self.follows(),
            rests_for: has_arrived.then(|| self.end.at.into()),
            claim: self.claim,
        }
    }

    /// Stops one that follows another, and has come up to it.
    pub fn stop_at(&mut self, spot: Spot) {
        self.end = spot;
        self.rest();
    }
}
