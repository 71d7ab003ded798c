//! A world's regions and chokes, and what edits do to them.

use crate::{
    boundary::{DflStatus, create, guard, list, need, pick, put},
    world::{DflPoint, DflWorld},
};
use defilade::world::{Choke, RegionChanges};
use std::mem::MaybeUninit;

/// An open space between chokes. Its id lasts through edits.
#[repr(C)]
pub struct DflWorldRegion {
    pub id: u32,
    /// In square metres.
    pub area: f32,
    pub centre: DflPoint,
}

/// A narrow place between two regions. Its id lasts through edits.
#[repr(C)]
pub struct DflWorldChoke {
    pub id: u32,
    pub position: DflPoint,
    /// In metres.
    pub width: f32,
    pub regions: [u32; 2],
    pub is_critical: bool,
}

impl From<&Choke> for DflWorldChoke {
    fn from(choke: &Choke) -> Self {
        Self {
            id: choke.id,
            position: choke.position.into(),
            width: choke.width,
            regions: choke.regions,
            is_critical: choke.is_critical,
        }
    }
}

/// The ids that appeared, changed or went.
pub struct DflChanges(RegionChanges);

/// One list of a `DflChanges`.
#[repr(C)]
#[allow(dead_code, reason = "it names numbers for C")]
pub enum DflChange {
    RegionAppeared = 0,
    RegionChanged = 1,
    RegionWent = 2,
    ChokeAppeared = 3,
    ChokeChanged = 4,
    ChokeWent = 5,
}

/// The id of the region at a position, or 0 if that is on no floor.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_region_at(
    world: Option<&DflWorld>,
    position: Option<&DflPoint>,
    out: Option<&mut MaybeUninit<u32>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let region = world.0.region_at(world.position(position, "position")?)?;
        put(out, "out", region.map_or(0, |region| region.id))
    })
}

/// Every choke of the level as it is now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_world_chokes(
    world: Option<&DflWorld>,
    buffer: *mut DflWorldChoke,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| {
        let chokes = need(world, "world")?.0.chokes()?;
        unsafe { list(buffer, capacity, count, chokes.iter().map(Into::into)) }
    })
}

/// Every region of the level as it is now. Its chokes name its neighbours.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_world_regions(
    world: Option<&DflWorld>,
    buffer: *mut DflWorldRegion,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| {
        let regions = need(world, "world")?.0.regions()?.iter();
        let regions = regions.map(|region| DflWorldRegion {
            id: region.id,
            area: region.area,
            centre: region.centre.into(),
        });
        unsafe { list(buffer, capacity, count, regions) }
    })
}

/// The id of the choke at a position, or 0 if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_choke_at(
    world: Option<&DflWorld>,
    position: Option<&DflPoint>,
    out: Option<&mut MaybeUninit<u32>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let choke = world.0.choke_at(world.position(position, "position")?)?;
        put(out, "out", choke.map_or(0, |choke| choke.id))
    })
}

/// The chokes to pass, in order, if there is a way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_world_chokes_between(
    world: Option<&DflWorld>,
    start: Option<&DflPoint>,
    goal: Option<&DflPoint>,
    buffer: *mut DflWorldChoke,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    is_found: Option<&mut MaybeUninit<bool>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let way = world
            .0
            .chokes_between(world.position(start, "start")?, world.position(goal, "goal")?)?;
        put(is_found, "is_found", way.is_some())?;
        unsafe { list(buffer, capacity, count, way.unwrap_or_default().iter().map(Into::into)) }
    })
}

/// What edits have done to regions and chokes since the last such call.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_take_changes(
    world: Option<&mut DflWorld>,
    out: Option<&mut MaybeUninit<*mut DflChanges>>,
) -> DflStatus {
    create(out, || Ok(DflChanges(need(world, "world")?.0.take_changes()?)))
}

/// The ids in the list of a `DflChange`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_changes_ids(
    changes: Option<&DflChanges>,
    change: u32,
    buffer: *mut u32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| {
        let RegionChanges { regions, chokes, .. } = &need(changes, "changes")?.0;
        let lists = [regions, chokes].map(|ids| [&ids.appeared, &ids.changed, &ids.went]);
        let ids = pick("kind of change", change, lists.as_flattened())?;
        unsafe { list(buffer, capacity, count, ids.iter().copied()) }
    })
}

/// Frees the changes.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_changes_free(_changes: Option<Box<DflChanges>>) {}
