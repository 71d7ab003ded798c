//! Agents of a crowd that hunt one target together.

use crate::{
    boundary::{DflStatus, create, guard, need, put, read, slice},
    crowd::DflCrowd,
    tactics::{DflHuntOptions, DflSeekerState},
    world::{DflPoint, DflWorld},
};
use defilade::{AgentId, Seekers};
use std::mem::MaybeUninit;

/// Agents of a crowd that run after a target while one sees it, search when it is lost, and otherwise patrol.
pub struct DflSeekers(Seekers);

/// From the ids of one or more agents.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_seekers_new(
    world: Option<&DflWorld>,
    crowd: Option<&DflCrowd>,
    agents: *const u32,
    count: usize,
    options: *const DflHuntOptions,
    out: Option<&mut MaybeUninit<*mut DflSeekers>>,
) -> DflStatus {
    create(out, || {
        let agents =
            Vec::from_iter(unsafe { slice(agents, count, "agents") }?.iter().copied().map(AgentId));
        let options = unsafe { read(options) }?.into();
        Ok(DflSeekers(Seekers::new(
            &need(world, "world")?.0,
            &need(crowd, "crowd")?.0,
            &agents,
            &options,
        )?))
    })
}

/// Seekers that go on exactly as these do, for rollback with their crowd.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_seekers_clone(
    seekers: Option<&DflSeekers>,
    out: Option<&mut MaybeUninit<*mut DflSeekers>>,
) -> DflStatus {
    create(out, || Ok(DflSeekers(need(seekers, "seekers")?.0.clone())))
}

/// Frees seekers. Their agents stay in the crowd.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_seekers_free(_seekers: Option<Box<DflSeekers>>) {}

/// Has them look round, and sends each to its goal. Call it before each step of the crowd. The target may be null.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_seekers_tick(
    seekers: Option<&mut DflSeekers>,
    world: Option<&DflWorld>,
    crowd: Option<&mut DflCrowd>,
    seconds: f32,
    target: Option<&DflPoint>,
    out: Option<&mut MaybeUninit<DflSeekerState>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let target = target.map(|point| world.position(Some(point), "target")).transpose()?;
        let state = need(seekers, "seekers")?.0.tick(
            &world.0,
            &mut need(crowd, "crowd")?.0,
            seconds,
            target,
        )?;
        put(out, "out", state.into())
    })
}

/// The target is believed, with a certainty from 0 to 1, to be within a walk of `radius` metres of a position.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_seekers_hear(
    seekers: Option<&mut DflSeekers>,
    world: Option<&DflWorld>,
    crowd: Option<&DflCrowd>,
    position: Option<&DflPoint>,
    radius: f32,
    certainty: f32,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let position = world.position(position, "position")?;
        Ok(need(seekers, "seekers")?.0.hear(
            &world.0,
            &need(crowd, "crowd")?.0,
            position,
            radius,
            certainty,
        )?)
    })
}
