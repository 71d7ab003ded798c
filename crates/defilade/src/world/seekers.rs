//! Agents of a crowd that hunt one target together.

use super::{Crowd, Position, World};
use defilade_core::{
    Error, Result,
    crowd::{AgentId, AgentState},
    grid::Cell,
    route::{MoveRule, RouteMap},
    tactics::{Hunt, HuntOptions, Pose, SeekerState},
};
use std::sync::Arc;

/// An agent that moves at less than this share of its speed does not turn.
const TURNING_PACE: f64 = 0.2;
/// In radii. One that has stopped so near its goal is on it, since another may stand there.
const NEAR_GOAL: f32 = 4.0;

/// A [`Hunt`] whose seekers are agents of a [`Crowd`]. They look where they walk, run after the target while one sees it,
/// search when it is lost, and otherwise patrol.
///
/// The search is planned for the first agent's size and filter. For rollback, clone or store it with its crowd.
///
/// ```
/// use defilade::{AgentOptions, Crowd, HuntOptions, SeekerState, Seekers, World};
///
/// let rooms = "......#......\n.............\n......#......";
/// let world = World::from_bytes(rooms.as_bytes(), "rooms.txt")?;
/// let mut crowd = Crowd::default();
/// let guard = crowd.add(&world, [0.5, 0.5], &AgentOptions::default())?;
/// let mut seekers = Seekers::new(&world, &crowd, &[guard], &HuntOptions::default())?;
///
/// let thief = [7.5, 0.5];
/// seekers.hear(&world, &crowd, thief, 1.0, 1.0)?;
/// while seekers.tick(&world, &mut crowd, 0.1, Some(thief.into()))? != SeekerState::Run {
///     crowd.step(&world, 0.1)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Seekers {
    hunt: Hunt,
    /// Each with its facing on the grid.
    agents: Vec<(AgentId, f32)>,
    #[cfg_attr(feature = "serde", serde(skip))]
    poses: Vec<Pose>,
}

impl Seekers {
    /// They start with a patrol. Fails if there is no agent, the crowd lacks one, or an option is out of range.
    pub fn new(
        world: &World,
        crowd: &Crowd,
        agents: &[AgentId],
        options: &HuntOptions,
    ) -> Result<Self> {
        agents.iter().try_for_each(|&agent| crowd.options(agent).map(drop))?;
        let agents = Vec::from_iter(agents.iter().map(|&agent| (agent, 0.0)));
        let hunt = Hunt::new(&*map_of(world, crowd, &agents)?, options)?;
        Ok(Self { hunt, agents, poses: Vec::new() })
    }

    /// The same seekers, facing as they do, with a new hunt that knows nothing. Fails as [`Seekers::new`] does.
    pub fn with_hunt(&self, world: &World, crowd: &Crowd, options: &HuntOptions) -> Result<Self> {
        let hunt = Hunt::new(&*map_of(world, crowd, &self.agents)?, options)?;
        Ok(Self { hunt, agents: self.agents.clone(), poses: Vec::new() })
    }

    /// What they believe, and their orders in cells.
    pub fn hunt(&self) -> &Hunt {
        &self.hunt
    }

    /// In the order of their poses and their orders.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = AgentId> + '_ {
        self.agents.iter().map(|&(agent, _)| agent)
    }

    /// Where each stood and looked in the last tick, in cells.
    pub fn poses(&self) -> &[Pose] {
        &self.poses
    }

    /// Turns an agent towards a position, until it walks on. Fails if it is no seeker.
    pub fn face(
        &mut self,
        world: &World,
        crowd: &Crowd,
        agent: AgentId,
        position: impl Into<Position>,
    ) -> Result<()> {
        let seeker = self.agents.iter_mut().find(|seeker| seeker.0 == agent);
        let (_, facing) = seeker
            .ok_or_else(|| Error::Crowd(format!("agent {} is none of these seekers", agent.0)))?;
        let [from, to] = [crowd.agent(world, agent)?.position, position.into()]
            .map(|position| world.frame.in_cells(position.into()));
        *facing = facing_of([to[0] - from[0], to[1] - from[1]]).unwrap_or(*facing);
        Ok(())
    }

    /// As [`Hunt::hear`]: the target is believed to be within a walk of `radius` metres of a position.
    pub fn hear(
        &mut self,
        world: &World,
        crowd: &Crowd,
        position: impl Into<Position>,
        radius: f32,
        certainty: f32,
    ) -> Result<()> {
        let map = map_of(world, crowd, &self.agents)?;
        self.hunt.hear(&map, world.cell_to_leave(position)?, radius, certainty)
    }

    /// Has them look round, and sends each to its goal. Call it before each step of the crowd. `target` is where that
    /// really is, and counts only if a seeker sees it. Agents that the crowd no longer has drop out.
    ///
    /// Fails if none is left, the time is negative, or the target is outside the level.
    pub fn tick(
        &mut self,
        world: &World,
        crowd: &mut Crowd,
        seconds: f32,
        target: Option<Position>,
    ) -> Result<SeekerState> {
        self.agents.retain(|&(agent, _)| crowd.options(agent).is_ok());
        let map = map_of(world, crowd, &self.agents)?;
        self.poses.clear();
        for number in 0..self.agents.len() {
            let pose = self.pose(world, crowd, &map, number)?;
            self.agents[number].1 = pose.facing;
            self.poses.push(pose);
        }
        let target_cell = target.map(|position| world.footing_or_cell(position)).transpose()?;
        self.hunt.tick(&map, world.sight()?, seconds, &self.poses, target_cell)?;

        for number in 0..self.agents.len() {
            let (agent, _) = self.agents[number];
            let order = self.hunt.orders()[number];
            if let Some(target) = target.filter(|_| order.state == SeekerState::Run) {
                self.face(world, crowd, agent, target)?;
            }
            // The target may be where no seeker fits.
            if let Some(goal) = world.room_for(&map, order.goal) {
                crowd.go_to(world, agent, world.stand(&map, goal))?;
            }
        }
        Ok(self.hunt.state())
    }

    fn pose(&self, world: &World, crowd: &Crowd, map: &RouteMap, number: usize) -> Result<Pose> {
        let (id, facing) = self.agents[number];
        let agent = crowd.agent(world, id)?;
        let options = crowd.options(id)?;
        let cell = world.room_for(map, world.cell_to_leave(agent.position)?);
        let cell = cell.ok_or_else(|| {
            Error::Crowd(format!("the first seeker's size fits nowhere near agent {}", id.0))
        })?;
        let cell_size = world.terrain().cell_size();
        let is_reached = |goal: &Cell| {
            agent.state == AgentState::Arrived
                && map.free_cells().get(*goal)
                && map.storeys().distance(cell, *goal) * cell_size <= NEAR_GOAL * options.radius
        };
        let patrol =
            self.hunt.orders().get(number).filter(|order| order.state == SeekerState::Patrol);

        let along = world.frame.ground(agent.velocity.into());
        let [x, y] = world.frame.span_in_cells(along).map(|cells| cells * f64::from(cell_size));
        let least = TURNING_PACE * f64::from(options.speed);
        // One that sees its target keeps its eyes on that.
        let turns = x * x + y * y >= least * least && self.hunt.state() != SeekerState::Run;
        Ok(Pose::new(
            patrol.map(|order| order.goal).filter(is_reached).unwrap_or(cell),
            facing_of([x, y]).filter(|_| turns).unwrap_or(facing),
        ))
    }
}

impl World {
    fn room_for(&self, map: &RouteMap, cell: Cell) -> Option<Cell> {
        self.scratch.lend(|scratch| scratch.finder.snap(map, cell))
    }
}

fn map_of(world: &World, crowd: &Crowd, agents: &[(AgentId, f32)]) -> Result<Arc<RouteMap>> {
    let first = agents.iter().find_map(|&(agent, _)| crowd.traveller(agent).ok());
    world.route_map_by(
        first.ok_or_else(|| Error::Crowd("seekers need at least one agent".to_owned()))?,
        MoveRule::Eight,
    )
}

fn facing_of([x, y]: [f64; 2]) -> Option<f32> {
    (x != 0.0 || y != 0.0).then(|| libm::atan2(y, x).to_degrees() as f32)
}
