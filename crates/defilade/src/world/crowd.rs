//! Agents that walk a [`World`], in its own coordinates.

use super::{Position, World};
use defilade_core::{
    Result,
    crowd::{
        AgentId, AgentOptions, AgentState, Agents, CrowdOptions, FlowId, Goal, Level, Motion, Spot,
    },
    route::{Filter, MoveRule, RouteMap, Traveller},
    terrain::{DoorId, DoorState, LinkKind},
};
use std::sync::Arc;

/// An agent as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CrowdAgent {
    /// Its name in the crowd.
    pub id: AgentId,
    /// That of its feet.
    pub position: Position,
    /// In the level's own units a second, with as many numbers as the position. It runs along the ground.
    pub velocity: Position,
    /// What it is doing.
    pub state: AgentState,
    /// The kind and the tag of the link that it is on, for its animation.
    pub link: Option<(LinkKind, u32)>,
    /// The shut door that it is about to come to, or waits at. The game opens that, or [`Crowd::open_doors`] does.
    pub door: Option<DoorId>,
    /// Whether it is in a low passage.
    pub is_crouched: bool,
}

/// Agents that walk to their goals, keep off the walls and each other, and take turns at doors.
///
/// A crowd holds no part of its world, so that can be edited between steps. The same calls give the same result on
/// any thread count. For rollback keep a clone, or store it with `serde`.
///
/// A method fails if there is no agent or flow with its id, or a position has no [footing](World::footing).
///
/// Two agents on foot overlap by at most 6% of a radius, which lets them pass where they just fit. Those that are put
/// deeper into each other, or into a wall, back out. One that an obstacle lands on slides out, as on a link.
///
/// Where a choke is narrower than four agents and is wanted both ways, one side has the turn for up to 30 s while the
/// other waits clear of it. Elsewhere, the agent with the least way left has the right of way. Where two cannot pass,
/// the one with the nearer bay steps into it. That is settled in pairs, so one bay does not serve two groups.
///
/// ```
/// use defilade::{AgentOptions, AgentState, Crowd, World};
///
/// let rooms = "......#......\n.............\n......#......";
/// let world = World::from_bytes(rooms.as_bytes(), "rooms.txt")?;
/// let mut crowd = Crowd::default();
/// for [start, goal] in [[[0.5, 1.5], [12.5, 1.5]], [[12.5, 1.5], [0.5, 1.5]]] {
///     let agent = crowd.add(&world, start, &AgentOptions::default())?;
///     crowd.go_to(&world, agent, goal)?;
/// }
/// for _ in 0..300 {
///     crowd.step(&world, 1.0 / 30.0)?;
/// }
/// assert!(crowd.agents(&world).all(|agent| agent.state == AgentState::Arrived));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Crowd {
    agents: Agents,
    /// Empty between steps, since an edit would have to copy a map that is held.
    #[cfg_attr(feature = "serde", serde(skip))]
    maps: Vec<Arc<RouteMap>>,
}

impl Default for Crowd {
    fn default() -> Self {
        Self::new(&CrowdOptions::default()).expect("the defaults are in range")
    }
}

impl Crowd {
    /// With no agents. Fails if an option is out of range.
    pub fn new(options: &CrowdOptions) -> Result<Self> {
        Ok(Self { agents: Agents::new(options)?, maps: Vec::new() })
    }

    /// Adds an agent, which stands until it has a goal. One that is too near a wall or another steps away.
    ///
    /// It builds the regions and the route map that the steps need, if the world lacks them. Also fails if an option is
    /// out of range, or the crowd would have more than 16 [sizes](AgentOptions::unit).
    pub fn add(
        &mut self,
        world: &World,
        position: impl Into<Position>,
        options: &AgentOptions,
    ) -> Result<AgentId> {
        let spot = world.spot(position.into())?;
        options.check()?;
        world.partition()?;
        world.route_map_by(&options.unit()?.into(), MoveRule::Eight)?;
        self.agents.add(world.terrain(), spot, options)
    }

    /// Those who followed it stay where they are.
    pub fn remove(&mut self, agent: AgentId) -> Result<()> {
        self.agents.remove(agent)
    }

    /// An agent's radius, speed and acceleration.
    pub fn options(&self, agent: AgentId) -> Result<AgentOptions> {
        self.agents.options(agent)
    }

    /// Changes them. Fails as [`Crowd::add`] does.
    pub fn set_options(&mut self, agent: AgentId, options: &AgentOptions) -> Result<()> {
        self.agents.set_options(agent, options)
    }

    /// The size that its routes are planned for, and its filter.
    pub fn traveller(&self, agent: AgentId) -> Result<&Traveller> {
        self.agents.traveller(agent)
    }

    /// Sets the areas, links, low passages and doors that an agent may use. Also fails if a cost is out of range, or the
    /// crowd would have more than 64 pairs of a size and a filter.
    pub fn set_filter(&mut self, agent: AgentId, filter: &Filter) -> Result<()> {
        self.agents.set_filter(agent, filter)
    }

    /// Opens each [door](CrowdAgent::door) that an agent asks for, and returns how many. Call it after a step.
    pub fn open_doors(&self, world: &mut World) -> Result<usize> {
        let mut count = 0;
        for door in self.agents.doors_asked_for() {
            count += usize::from(world.door(door)?.state != DoorState::Open);
            world.set_door(door, DoorState::Open)?;
        }
        Ok(count)
    }

    /// Sends an agent to a position. For a target that moves, call it in every frame: the agent walks on until its
    /// turn comes to plan.
    pub fn go_to(
        &mut self,
        world: &World,
        agent: AgentId,
        goal: impl Into<Position>,
    ) -> Result<()> {
        self.agents.set_goal(world.terrain(), agent, Goal::Spot(world.spot(goal.into())?))
    }

    /// Keeps an agent beside another.
    pub fn follow(&mut self, world: &World, agent: AgentId, target: AgentId) -> Result<()> {
        self.agents.set_goal(world.terrain(), agent, Goal::Agent(target))
    }

    /// Sends an agent to the nearest goal of a flow.
    pub fn join_flow(&mut self, world: &World, agent: AgentId, flow: FlowId) -> Result<()> {
        self.agents.set_goal(world.terrain(), agent, Goal::Flow(flow))
    }

    /// Takes an agent's goal away.
    pub fn stop(&mut self, world: &World, agent: AgentId) -> Result<()> {
        self.agents.set_goal(world.terrain(), agent, Goal::Stay)
    }

    /// One or more goals for many agents, which share a flow field for them. The field follows the world's edits.
    pub fn add_flow(&mut self, world: &World, goals: &[Position]) -> Result<FlowId> {
        self.agents.add_flow(world.terrain(), &world.spots(goals)?)
    }

    /// Gives a flow other goals, which its agents then go to.
    pub fn set_flow(&mut self, world: &World, flow: FlowId, goals: &[Position]) -> Result<()> {
        self.agents.set_flow(world.terrain(), flow, &world.spots(goals)?)
    }

    /// Its agents stay where they are.
    pub fn remove_flow(&mut self, flow: FlowId) -> Result<()> {
        self.agents.remove_flow(flow)
    }

    /// Puts an agent where the game's own physics has moved it, or anywhere else. It keeps its velocity and its goal.
    pub fn set_position(
        &mut self,
        world: &World,
        agent: AgentId,
        position: impl Into<Position>,
    ) -> Result<()> {
        self.agents.set_spot(world.terrain(), agent, world.spot(position.into())?)
    }

    /// Moves every agent on by so many seconds, from 0 to 10. Once warm, it allocates nothing. Fails if the world's
    /// grid is not the one that the agents were added on.
    ///
    /// A step is cut into ticks of at most 0.05 s. One search, or one flow's field, is never split over ticks. A warm
    /// tick does allocate if an agent's new route is longer than its earlier ones.
    pub fn step(&mut self, world: &World, seconds: f32) -> Result<()> {
        let stepped = self.step_with_maps(world, seconds);
        self.maps.clear();
        stepped
    }

    fn step_with_maps(&mut self, world: &World, seconds: f32) -> Result<()> {
        // The other rules let routes graze corners, which no body can.
        for traveller in self.agents.travellers() {
            self.maps.push(world.route_map_by(traveller, MoveRule::Eight)?);
        }
        self.agents.step(Level::new(world.terrain(), world.partition()?, &self.maps), seconds)
    }

    /// Where an agent is, and what it does.
    pub fn agent(&self, world: &World, agent: AgentId) -> Result<CrowdAgent> {
        Ok(world.crowd_agent(agent, self.agents.motion(agent)?))
    }

    /// The same for all, in the order that they were added.
    pub fn agents<'a>(
        &'a self,
        world: &'a World,
    ) -> impl ExactSizeIterator<Item = CrowdAgent> + 'a {
        self.agents
            .ids()
            .zip(self.agents.motions())
            .map(|(id, motion)| world.crowd_agent(id, motion))
    }
}

impl World {
    fn spot(&self, position: Position) -> Result<Spot> {
        let cell_size = f64::from(self.terrain().cell_size());
        let at = self.frame.in_cells(position.into()).map(|cells| (cells * cell_size) as f32);
        Ok(Spot { cell: self.footing(position)?, at })
    }

    fn spots(&self, positions: &[Position]) -> Result<Vec<Spot>> {
        positions.iter().map(|&position| self.spot(position)).collect()
    }

    fn crowd_agent(&self, id: AgentId, motion: Motion) -> CrowdAgent {
        let in_cells = |metres: f32| f64::from(metres) / f64::from(self.terrain().cell_size());
        let in_level = |ground: [f64; 2], height: f32| {
            self.frame.point_over(ground, height).map_or(ground.into(), Position::from)
        };
        let velocity = self.frame.span(motion.velocity.map(in_cells));
        CrowdAgent {
            id,
            position: in_level(self.frame.position_at(motion.spot.at.map(in_cells)), motion.height),
            velocity: in_level(velocity, 0.0),
            state: motion.state,
            link: motion.link,
            door: motion.door,
            is_crouched: motion.is_crouched,
        }
    }
}
