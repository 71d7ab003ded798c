//! Agents that walk a world.

use crate::{
    boundary::{
        DflStatus, Options, Result, bad, create, guard, init, list, need, put, read, slice,
    },
    filter::{DflFilter, DflLinkKind},
    world::{DflPoint, DflWorld},
};
use defilade::{AgentId, AgentOptions, AgentState, Crowd, CrowdAgent, CrowdOptions, FlowId};
use std::mem::MaybeUninit;

/// Agents that walk to their goals, keep off the walls and each other, and take turns at doors.
pub struct DflCrowd(pub(crate) Crowd);

#[repr(C)]
#[derive(Clone, Copy)]
pub struct DflCrowdOptions {
    pub size: usize,
    /// The most routes that are searched for in a tick.
    pub searches: u32,
    /// In metres. Agents whose floors differ by more pass over each other.
    pub height: f32,
}

impl Options for DflCrowdOptions {
    fn defaults() -> Self {
        let CrowdOptions { searches, height, .. } = CrowdOptions::default();
        Self { size: size_of::<Self>(), searches, height }
    }
}

/// In metres and seconds.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct DflAgentOptions {
    pub size: usize,
    pub radius: f32,
    pub speed: f32,
    pub acceleration: f32,
}

impl Options for DflAgentOptions {
    fn defaults() -> Self {
        let AgentOptions { radius, speed, acceleration, .. } = AgentOptions::default();
        Self { size: size_of::<Self>(), radius, speed, acceleration }
    }
}

impl From<DflAgentOptions> for AgentOptions {
    fn from(given: DflAgentOptions) -> Self {
        Self::default()
            .with_radius(given.radius)
            .with_speed(given.speed)
            .with_acceleration(given.acceleration)
    }
}

#[repr(C)]
pub enum DflAgentState {
    Moving = 0,
    Waiting = 1,
    OnLink = 2,
    Arrived = 3,
    NoWay = 4,
}

/// An agent as it is now.
#[repr(C)]
pub struct DflCrowdAgent {
    pub id: u32,
    pub state: DflAgentState,
    pub position: DflPoint,
    /// In the level's own units a second, along the ground.
    pub velocity: DflPoint,
    /// While it is on a link, the kind and the tag of that.
    pub link_kind: DflLinkKind,
    pub link_tag: u32,
    /// Whether it is about to come to a shut door or waits there, and which that is.
    pub asks_for_door: bool,
    pub door: u32,
    pub is_crouched: bool,
}

impl From<CrowdAgent> for DflCrowdAgent {
    fn from(agent: CrowdAgent) -> Self {
        let state = match agent.state {
            AgentState::Waiting => DflAgentState::Waiting,
            AgentState::OnLink => DflAgentState::OnLink,
            AgentState::Arrived => DflAgentState::Arrived,
            AgentState::NoWay => DflAgentState::NoWay,
            _ => DflAgentState::Moving,
        };
        let (kind, link_tag) = agent.link.unwrap_or_default();
        Self {
            id: agent.id.0,
            state,
            position: agent.position.into(),
            velocity: agent.velocity.into(),
            link_kind: kind.into(),
            link_tag,
            asks_for_door: agent.door.is_some(),
            door: agent.door.map_or(0, |door| door.0),
            is_crouched: agent.is_crouched,
        }
    }
}

fn change(
    crowd: Option<&mut DflCrowd>,
    world: Option<&DflWorld>,
    work: impl FnOnce(&mut Crowd, &DflWorld) -> Result,
) -> DflStatus {
    guard(|| work(&mut need(crowd, "crowd")?.0, need(world, "world")?))
}

/// Sets the defaults. Pass `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_crowd_options_init(
    options: *mut DflCrowdOptions,
    size: usize,
) -> DflStatus {
    unsafe { init(options, size) }
}

/// Sets the defaults. Pass `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_agent_options_init(
    options: *mut DflAgentOptions,
    size: usize,
) -> DflStatus {
    unsafe { init(options, size) }
}

/// A crowd with no agents.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_crowd_new(
    options: *const DflCrowdOptions,
    out: Option<&mut MaybeUninit<*mut DflCrowd>>,
) -> DflStatus {
    create(out, || {
        let given = unsafe { read(options) }?;
        Ok(DflCrowd(Crowd::new(
            &CrowdOptions::default().with_searches(given.searches).with_height(given.height),
        )?))
    })
}

/// A crowd that goes on exactly as this one does, for rollback.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_crowd_clone(
    crowd: Option<&DflCrowd>,
    out: Option<&mut MaybeUninit<*mut DflCrowd>>,
) -> DflStatus {
    create(out, || Ok(DflCrowd(need(crowd, "crowd")?.0.clone())))
}

/// Its whole state as bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_crowd_save(
    crowd: Option<&DflCrowd>,
    buffer: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| {
        let bytes = postcard::to_stdvec(&need(crowd, "crowd")?.0).map_err(bad)?;
        unsafe { list(buffer, capacity, count, bytes.into_iter()) }
    })
}

/// The crowd that `dfl_crowd_save` gave these bytes for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_crowd_load(
    bytes: *const u8,
    count: usize,
    out: Option<&mut MaybeUninit<*mut DflCrowd>>,
) -> DflStatus {
    create(out, || {
        let crowd = postcard::from_bytes(unsafe { slice(bytes, count, "bytes") }?);
        crowd.map(DflCrowd).map_err(|_| bad("these bytes are no saved crowd, or a damaged one"))
    })
}

/// Frees a crowd.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_crowd_free(_crowd: Option<Box<DflCrowd>>) {}

/// Adds an agent, which stands until it has a goal. `out` gets its id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_crowd_add(
    crowd: Option<&mut DflCrowd>,
    world: Option<&DflWorld>,
    position: Option<&DflPoint>,
    options: *const DflAgentOptions,
    out: Option<&mut MaybeUninit<u32>>,
) -> DflStatus {
    change(crowd, world, |crowd, world| {
        let out = need(out, "out")?;
        let options = unsafe { read(options) }?.into();
        out.write(crowd.add(&world.0, world.position(position, "position")?, &options)?.0);
        Ok(())
    })
}

/// Those who followed it stay where they are.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_crowd_remove(crowd: Option<&mut DflCrowd>, agent: u32) -> DflStatus {
    guard(|| Ok(need(crowd, "crowd")?.0.remove(AgentId(agent))?))
}

/// An agent's radius, speed and acceleration. Initialise the options first.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_crowd_options(
    crowd: Option<&DflCrowd>,
    agent: u32,
    options: Option<&mut DflAgentOptions>,
) -> DflStatus {
    guard(|| {
        let AgentOptions { radius, speed, acceleration, .. } =
            need(crowd, "crowd")?.0.options(AgentId(agent))?;
        let options = need(options, "options")?;
        *options = DflAgentOptions { size: options.size, radius, speed, acceleration };
        Ok(())
    })
}

/// Changes an agent's radius, speed and acceleration.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_crowd_set_options(
    crowd: Option<&mut DflCrowd>,
    agent: u32,
    options: *const DflAgentOptions,
) -> DflStatus {
    guard(|| {
        Ok(need(crowd, "crowd")?
            .0
            .set_options(AgentId(agent), &unsafe { read(options) }?.into())?)
    })
}

/// Sets the areas, links, low passages and doors that an agent may use.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_crowd_set_filter(
    crowd: Option<&mut DflCrowd>,
    agent: u32,
    filter: Option<&DflFilter>,
) -> DflStatus {
    guard(|| Ok(need(crowd, "crowd")?.0.set_filter(AgentId(agent), &need(filter, "filter")?.0)?))
}

/// Opens each door that an agent asks for. Call it after a step.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_crowd_open_doors(
    crowd: Option<&DflCrowd>,
    world: Option<&mut DflWorld>,
) -> DflStatus {
    guard(|| Ok(need(crowd, "crowd")?.0.open_doors(&mut need(world, "world")?.0).map(drop)?))
}

/// Sends an agent to a position. For a target that moves, call it in every frame.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_crowd_go_to(
    crowd: Option<&mut DflCrowd>,
    world: Option<&DflWorld>,
    agent: u32,
    goal: Option<&DflPoint>,
) -> DflStatus {
    change(crowd, world, |crowd, world| {
        Ok(crowd.go_to(&world.0, AgentId(agent), world.position(goal, "goal")?)?)
    })
}

/// Keeps an agent beside another.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_crowd_follow(
    crowd: Option<&mut DflCrowd>,
    world: Option<&DflWorld>,
    agent: u32,
    target: u32,
) -> DflStatus {
    change(crowd, world, |crowd, world| {
        Ok(crowd.follow(&world.0, AgentId(agent), AgentId(target))?)
    })
}

/// Sends an agent to the nearest goal of a flow.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_crowd_join_flow(
    crowd: Option<&mut DflCrowd>,
    world: Option<&DflWorld>,
    agent: u32,
    flow: u32,
) -> DflStatus {
    change(crowd, world, |crowd, world| {
        Ok(crowd.join_flow(&world.0, AgentId(agent), FlowId(flow))?)
    })
}

/// Takes an agent's goal away.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_crowd_stop(
    crowd: Option<&mut DflCrowd>,
    world: Option<&DflWorld>,
    agent: u32,
) -> DflStatus {
    change(crowd, world, |crowd, world| Ok(crowd.stop(&world.0, AgentId(agent))?))
}

/// One or more goals for many agents, which share a flow field for them. `out` gets its id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_crowd_add_flow(
    crowd: Option<&mut DflCrowd>,
    world: Option<&DflWorld>,
    goals: *const DflPoint,
    count: usize,
    out: Option<&mut MaybeUninit<u32>>,
) -> DflStatus {
    change(crowd, world, |crowd, world| {
        let out = need(out, "out")?;
        out.write(crowd.add_flow(&world.0, &unsafe { world.positions(goals, count, "goals") }?)?.0);
        Ok(())
    })
}

/// Gives a flow other goals, which its agents then go to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_crowd_set_flow(
    crowd: Option<&mut DflCrowd>,
    world: Option<&DflWorld>,
    flow: u32,
    goals: *const DflPoint,
    count: usize,
) -> DflStatus {
    change(crowd, world, |crowd, world| {
        Ok(crowd.set_flow(&world.0, FlowId(flow), &unsafe {
            world.positions(goals, count, "goals")
        }?)?)
    })
}

/// Its agents stay where they are.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_crowd_remove_flow(crowd: Option<&mut DflCrowd>, flow: u32) -> DflStatus {
    guard(|| Ok(need(crowd, "crowd")?.0.remove_flow(FlowId(flow))?))
}

/// Puts an agent where the game has moved it. It keeps its velocity and its goal.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_crowd_set_position(
    crowd: Option<&mut DflCrowd>,
    world: Option<&DflWorld>,
    agent: u32,
    position: Option<&DflPoint>,
) -> DflStatus {
    change(crowd, world, |crowd, world| {
        Ok(crowd.set_position(&world.0, AgentId(agent), world.position(position, "position")?)?)
    })
}

/// Moves every agent on by so many seconds, from 0 to 10.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_crowd_step(
    crowd: Option<&mut DflCrowd>,
    world: Option<&DflWorld>,
    seconds: f32,
) -> DflStatus {
    change(crowd, world, |crowd, world| Ok(crowd.step(&world.0, seconds)?))
}

/// Where an agent is, and what it does.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_crowd_agent(
    crowd: Option<&DflCrowd>,
    world: Option<&DflWorld>,
    agent: u32,
    out: Option<&mut MaybeUninit<DflCrowdAgent>>,
) -> DflStatus {
    guard(|| {
        put(
            out,
            "out",
            need(crowd, "crowd")?.0.agent(&need(world, "world")?.0, AgentId(agent))?.into(),
        )
    })
}

/// The same for all, in the order that they were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_crowd_agents(
    crowd: Option<&DflCrowd>,
    world: Option<&DflWorld>,
    buffer: *mut DflCrowdAgent,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| {
        let agents = need(crowd, "crowd")?.0.agents(&need(world, "world")?.0);
        unsafe { list(buffer, capacity, count, agents.map(Into::into)) }
    })
}
