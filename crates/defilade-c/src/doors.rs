//! Doors.

use crate::{
    boundary::{DflStatus, guard, list, need, pick},
    world::{DflPoint, DflWorld},
};
use defilade::{DoorId, DoorState};
use std::{ffi::c_char, mem::MaybeUninit};

/// Who gets through a door.
#[repr(C)]
pub enum DflDoorState {
    /// Everyone, and sight and noise.
    Open = 0,
    /// Those whose filter opens doors.
    Shut = 1,
    /// Those whose filter has its key.
    Locked = 2,
}

/// A door as it is now. Its id is its place among all.
#[repr(C)]
pub struct DflDoor {
    pub state: DflDoorState,
    pub posts: [DflPoint; 2],
    /// In UTF-8, with no NUL after it. It lasts until the world is freed.
    pub name: *const c_char,
    pub name_length: usize,
}

/// Those of the level's file, and then those that were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_world_doors(
    world: Option<&DflWorld>,
    buffer: *mut DflDoor,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| {
        let doors = need(world, "world")?.0.doors().map(|door| DflDoor {
            state: match door.state {
                DoorState::Open => DflDoorState::Open,
                DoorState::Shut => DflDoorState::Shut,
                DoorState::Locked => DflDoorState::Locked,
            },
            posts: door.posts.map(Into::into),
            name: door.name.as_ptr().cast(),
            name_length: door.name.len(),
        });
        unsafe { list(buffer, capacity, count, doors) }
    })
}

/// Hangs an open door between two posts, one at each side of a doorway. `out` gets its id.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_add_door(
    world: Option<&mut DflWorld>,
    post: Option<&DflPoint>,
    other_post: Option<&DflPoint>,
    out: Option<&mut MaybeUninit<u32>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let out = need(out, "out")?;
        let [post, other_post] =
            [world.position(post, "post")?, world.position(other_post, "other_post")?];
        out.write(world.0.add_door(post, other_post)?.0);
        Ok(())
    })
}

/// The state is a `DflDoorState`.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_set_door(
    world: Option<&mut DflWorld>,
    door: u32,
    state: u32,
) -> DflStatus {
    guard(|| {
        Ok(need(world, "world")?
            .0
            .set_door(DoorId(door), pick("state of a door", state, DoorState::ALL)?)?)
    })
}
