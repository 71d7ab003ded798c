//! What a crowd and its agents are told, and what they tell.

use crate::{Result, error::check_range, grid::Cell, terrain::Unit};

/// An agent of a crowd. No id is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AgentId(pub u32);

/// Goals that many agents share, and that one search serves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FlowId(pub u32);

/// An exact place on a floor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Spot {
    /// The walkable cell that it is on, or just beside.
    pub cell: Cell,
    /// In metres from the top left corner of the plan.
    pub at: [f32; 2],
}

/// Where an agent goes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Goal {
    /// Nowhere. It stands, and gives way.
    Stay,
    /// To a place.
    Spot(Spot),
    /// Up to another agent, wherever that goes.
    Agent(AgentId),
    /// To the nearest goal of a flow.
    Flow(FlowId),
}

/// What an agent is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AgentState {
    /// On its way.
    Moving,
    /// For its route, its turn at a choke, or others to pass.
    Waiting,
    /// Between the ends of a link.
    ///
    /// That lasts as long as it would take to walk the link's cost. The agent moves level over the higher floor and
    /// straight up or down, with a hop on a jump. On a teleport or a link of no kind it goes straight. It lands where
    /// there is room, or after 1.5 s on those who stand there, who then give way.
    OnLink,
    /// It has come to its goal, or as near as others who share that let it; or it has none. It may step aside and back.
    Arrived,
    /// It has no route, and goes on as soon as the level has one.
    NoWay,
}

impl AgentState {
    /// Its name in JSON and Python.
    pub const fn name(self) -> &'static str {
        ["moving", "waiting", "on-link", "arrived", "no-way"][self as usize]
    }
}

/// The body of an agent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct AgentOptions {
    /// In metres, from 0.01 to 20. Default 0.3.
    pub radius: f32,
    /// The most, in metres a second as seen from above; from 0.01 to 100. Default 3.5.
    pub speed: f32,
    /// In metres a second, each second; 0.01 or more. It brakes harder only to keep from hitting something. Default 10.
    pub acceleration: f32,
}

impl Default for AgentOptions {
    fn default() -> Self {
        Self { radius: 0.3, speed: 3.5, acceleration: 10.0 }
    }
}

impl AgentOptions {
    crate::options::with_methods! {
        with_radius(radius: f32),
        with_speed(speed: f32),
        with_acceleration(acceleration: f32),
    }

    /// Fails if a number is out of range.
    pub fn check(&self) -> Result<()> {
        check_range("an agent's radius", self.radius, 0.01..=20.0, "from 0.01 to 20 metres")?;
        check_range(
            "an agent's speed",
            self.speed,
            0.01..=100.0,
            "from 0.01 to 100 metres a second",
        )?;
        check_range(
            "an agent's acceleration",
            self.acceleration,
            0.01..f32::INFINITY,
            "a finite number, 0.01 or more",
        )
    }

    /// The disc that its routes are planned for. The radius is rounded up, so that agents of nearly one size share a
    /// route map: to 5 cm up to half a metre, to 12.5 cm up to a metre, and then to 50 cm.
    pub fn unit(&self) -> Result<Unit> {
        let steps_in_metre = match self.radius {
            ..=0.5 => 20.0,
            ..=1.0 => 8.0,
            _ => 2.0,
        };
        Unit::disc((self.radius * steps_in_metre - 1e-4).ceil() / steps_in_metre)
    }
}

/// How a crowd works.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct CrowdOptions {
    /// The most routes that are searched for in a tick; 1 or more. Agents take turns. Default 16.
    pub searches: u32,
    /// In metres; above 0. Agents whose floors differ by more pass over each other. Default 1.5.
    pub height: f32,
}

impl Default for CrowdOptions {
    fn default() -> Self {
        Self { searches: 16, height: 1.5 }
    }
}

impl CrowdOptions {
    crate::options::with_methods! {
        with_searches(searches: u32),
        with_height(height: f32),
    }

    pub(super) fn check(&self) -> Result<()> {
        check_range("the searches in a tick", self.searches as f32, 1.0.., "1 or more")?;
        check_range(
            "the agents' height",
            self.height,
            f32::MIN_POSITIVE..f32::INFINITY,
            "a finite number above 0",
        )
    }
}
