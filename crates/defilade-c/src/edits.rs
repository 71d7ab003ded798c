//! Obstacles, and other changes to a world.

use crate::{
    analysis,
    boundary::{DflStatus, Result, guard, list, need, put, slice},
    filter::{DflFilter, traveller},
    world::{DflPoint, DflWorld},
};
use defilade::{Obstacle, Position, world::ObstacleId};
use std::mem::MaybeUninit;

/// Adds an upright box, and gives its handle. Lengths are metres, and the height may be infinite. The angle is
/// in degrees, from the level's first axis on the ground towards its second.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_add_box(
    world: Option<&mut DflWorld>,
    centre: Option<&DflPoint>,
    width: f64,
    depth: f64,
    height: f32,
    angle: f64,
    out: Option<&mut MaybeUninit<u64>>,
) -> DflStatus {
    guard(|| {
        add(world, centre, out, |centre| {
            Obstacle::cuboid(centre, [width, depth]).with_height(height).with_angle(angle)
        })
    })
}

/// The same for a cylinder.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_add_disc(
    world: Option<&mut DflWorld>,
    centre: Option<&DflPoint>,
    radius: f64,
    height: f32,
    out: Option<&mut MaybeUninit<u64>>,
) -> DflStatus {
    guard(|| add(world, centre, out, |centre| Obstacle::disc(centre, radius).with_height(height)))
}

/// The same for any outline. Each corner is two numbers: metres from the centre, along the ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_world_add_polygon(
    world: Option<&mut DflWorld>,
    centre: Option<&DflPoint>,
    corners: *const f64,
    corner_count: usize,
    height: f32,
    out: Option<&mut MaybeUninit<u64>>,
) -> DflStatus {
    guard(|| {
        let corners = unsafe { slice(corners.cast::<[f64; 2]>(), corner_count, "corners") }?;
        add(world, centre, out, |centre| Obstacle::polygon(centre, corners).with_height(height))
    })
}

fn add(
    world: Option<&mut DflWorld>,
    centre: Option<&DflPoint>,
    out: Option<&mut MaybeUninit<u64>>,
    make: impl FnOnce(Position) -> Obstacle,
) -> Result {
    let world = need(world, "world")?;
    let out = need(out, "out")?;
    let obstacle = make(world.position(centre, "centre")?);
    out.write(world.0.add_obstacle(obstacle)?.get());
    Ok(())
}

/// Moves an obstacle, and gives it this angle.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_move_obstacle(
    world: Option<&mut DflWorld>,
    obstacle: u64,
    centre: Option<&DflPoint>,
    angle: f64,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let centre = world.position(centre, "centre")?;
        Ok(world.0.move_obstacle(ObstacleId::new(obstacle), centre, angle)?)
    })
}

/// Leaves exactly what was beneath the obstacle.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_remove_obstacle(
    world: Option<&mut DflWorld>,
    obstacle: u64,
) -> DflStatus {
    guard(|| Ok(need(world, "world")?.0.remove_obstacle(ObstacleId::new(obstacle))?))
}

/// The handles of all the obstacles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_world_obstacles(
    world: Option<&DflWorld>,
    buffer: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| {
        let handles = Vec::from_iter(need(world, "world")?.0.obstacles().map(|(id, _)| id.get()));
        unsafe { list(buffer, capacity, count, handles.into_iter()) }
    })
}

/// Blocks or frees the ground itself, between two opposite corners.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_set_walkable(
    world: Option<&mut DflWorld>,
    corner: Option<&DflPoint>,
    opposite: Option<&DflPoint>,
    is_walkable: bool,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let [corner, opposite] =
            [world.position(corner, "corner")?, world.position(opposite, "opposite")?];
        let cells = [world.0.cell(corner)?, world.0.cell(opposite)?];
        Ok(if is_walkable { world.0.free(cells) } else { world.0.block(cells) }?)
    })
}

/// Gives regions to the floor at a position, such as a roof. `out` tells whether it had none.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_add_to_play_area(
    world: Option<&mut DflWorld>,
    position: Option<&DflPoint>,
    out: Option<&mut MaybeUninit<bool>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let floor = world.0.footing(world.position(position, "position")?)?;
        put(out, "out", world.0.add_to_play_area(floor)?)
    })
}

/// Finds regions and chokes by a `DflPreset` from now on.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_set_preset(world: Option<&mut DflWorld>, preset: u32) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let options = world.0.options().clone().with_partition(analysis::preset(preset)?);
        Ok(world.0.set_options(&options)?)
    })
}

/// Speeds up the paths of one radius and filter, until an edit changes where it fits. The filter may be null.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_build_index(
    world: Option<&mut DflWorld>,
    radius: f32,
    filter: Option<&DflFilter>,
) -> DflStatus {
    guard(|| Ok(need(world, "world")?.0.build_index_for(traveller(radius, filter)?)?))
}

/// Makes the smooth routes of one radius and filter quick, and the shortest. It outlasts edits that only block. The filter may be null.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_build_corner_index(
    world: Option<&mut DflWorld>,
    radius: f32,
    filter: Option<&DflFilter>,
) -> DflStatus {
    guard(|| Ok(need(world, "world")?.0.build_corner_index_for(traveller(radius, filter)?)?))
}

/// Takes the indexes that were built on a clone, as on another thread.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_adopt_indexes(
    world: Option<&mut DflWorld>,
    clone: Option<&DflWorld>,
) -> DflStatus {
    guard(|| {
        need(world, "world")?.0.adopt_indexes(&need(clone, "clone")?.0);
        Ok(())
    })
}
