//! Seeing for many, hearing, and the positions that a squad has taken.

use crate::{
    boundary::{DflStatus, Result, create, guard, list, need, slice},
    world::{DflPoint, DflWorld, put_if_found},
};
use defilade::{Observer, Reservations, Sightings, Target, Unit};
use std::mem::MaybeUninit;

/// What observers have seen lately.
pub struct DflSightings(Sightings);

/// One position for each owner.
pub struct DflReservations(Reservations);

/// One who looks. Angles are degrees, and lengths metres.
#[repr(C)]
pub struct DflObserver {
    /// It does not look at a target with the same id.
    pub id: u32,
    pub position: DflPoint,
    pub facing: f32,
    /// The whole angle of its view.
    pub cone: f32,
    pub range: f32,
    pub eye_height: f32,
}

/// One who may be seen, at so many metres above its feet.
#[repr(C)]
pub struct DflTarget {
    pub id: u32,
    pub position: DflPoint,
    pub height: f32,
}

/// Where an observer last saw a target.
#[repr(C)]
pub struct DflSighting {
    pub observer: u32,
    pub target: u32,
    pub is_seen: bool,
    pub position: DflPoint,
    pub seconds_ago: f32,
}

/// A noise as one listener hears it.
#[repr(C)]
pub struct DflHeard {
    /// Its place among the listeners.
    pub listener: usize,
    /// The metres that the noise has come.
    pub distance: f32,
    /// The last corner on its way, or the source if that is in view.
    pub from: DflPoint,
}

/// Lists the listeners that a noise reaches within `range` metres. Room for all of them is always enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_world_hear(
    world: Option<&DflWorld>,
    source: Option<&DflPoint>,
    range: f32,
    listeners: *const DflPoint,
    listener_count: usize,
    buffer: *mut DflHeard,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let listeners = unsafe { world.positions(listeners, listener_count, "listeners") }?;
        let mut heard = Vec::new();
        world.0.hear(world.position(source, "source")?, range, &listeners, &mut heard)?;
        let heard = heard.iter().map(|heard| DflHeard {
            listener: heard.listener,
            distance: heard.distance,
            from: heard.from.into(),
        });
        unsafe { list(buffer, capacity, count, heard) }
    })
}

/// A target that is not seen for more than `memory` seconds is forgotten.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_sightings_new(
    memory: f32,
    out: Option<&mut MaybeUninit<*mut DflSightings>>,
) -> DflStatus {
    create(out, || Ok(DflSightings(Sightings::new(memory)?)))
}

/// Frees sightings.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_sightings_free(_sightings: Option<Box<DflSightings>>) {}

/// Lets every observer look for every target, so many seconds after the last look.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_sightings_look(
    sightings: Option<&mut DflSightings>,
    world: Option<&DflWorld>,
    observers: *const DflObserver,
    observer_count: usize,
    targets: *const DflTarget,
    target_count: usize,
    seconds: f32,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let observer = |given: &DflObserver| {
            let observer =
                Observer::new(given.id, world.position(Some(&given.position), "observers")?);
            Ok(observer
                .with_cone(given.facing, given.cone)
                .with_range(given.range)
                .with_eye_height(given.eye_height))
        };
        let target = |given: &DflTarget| {
            Ok(Target::new(given.id, world.position(Some(&given.position), "targets")?)
                .with_height(given.height))
        };
        let observers = unsafe { slice(observers, observer_count, "observers") }?
            .iter()
            .map(observer)
            .collect::<Result<Vec<_>>>()?;
        let targets = unsafe { slice(targets, target_count, "targets") }?
            .iter()
            .map(target)
            .collect::<Result<Vec<_>>>()?;
        Ok(need(sightings, "sightings")?.0.look(&world.0, &observers, &targets, seconds)?)
    })
}

/// All that is known, in the order of the observers' ids and then the targets'.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_sightings_all(
    sightings: Option<&DflSightings>,
    buffer: *mut DflSighting,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| {
        let all = need(sightings, "sightings")?.0.all().iter().map(|known| DflSighting {
            observer: known.observer,
            target: known.target,
            is_seen: known.is_seen,
            position: known.position.into(),
            seconds_ago: known.seconds_ago,
        });
        unsafe { list(buffer, capacity, count, all) }
    })
}

/// No answer is within `spacing` metres of another owner's position.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_reservations_new(
    spacing: f32,
    out: Option<&mut MaybeUninit<*mut DflReservations>>,
) -> DflStatus {
    create(out, || Ok(DflReservations(Reservations::new(spacing)?)))
}

/// Frees reservations.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_reservations_free(_reservations: Option<Box<DflReservations>>) {}

/// Gives an owner a position in place of its last one.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_reservations_reserve(
    reservations: Option<&mut DflReservations>,
    world: Option<&DflWorld>,
    owner: u32,
    position: Option<&DflPoint>,
) -> DflStatus {
    guard(|| {
        let position = need(world, "world")?.position(position, "position")?;
        need(reservations, "reservations")
            .map(|reservations| reservations.0.reserve(owner, position))
    })
}

/// Frees an owner's position, if it has one.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_reservations_release(
    reservations: Option<&mut DflReservations>,
    owner: u32,
) -> DflStatus {
    guard(|| need(reservations, "reservations").map(|reservations| reservations.0.release(owner)))
}

/// As `dfl_world_take_cover`, away from the other owners' positions. The owner then holds the answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_reservations_take_cover(
    reservations: Option<&mut DflReservations>,
    world: Option<&DflWorld>,
    owner: u32,
    from: Option<&DflPoint>,
    threats: *const DflPoint,
    threat_count: usize,
    radius: f32,
    range: f32,
    out: Option<&mut MaybeUninit<DflPoint>>,
    is_found: Option<&mut MaybeUninit<bool>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let from = world.position(from, "from")?;
        let threats = unsafe { world.positions(threats, threat_count, "threats") }?;
        let reservations = &mut need(reservations, "reservations")?.0;
        put_if_found(
            reservations.take_cover(&world.0, owner, from, &threats, Unit::disc(radius)?, range)?,
            out,
            is_found,
        )
    })
}
