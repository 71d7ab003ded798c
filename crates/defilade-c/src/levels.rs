//! Where a world comes from: a file, a grid, a scene or a drawing.

use crate::{
    boundary::{DflStatus, Result, bad, create, guard, list, need, pick, read, slice, text},
    terrain::{DflBakeOptions, DflScene, DflTerrain},
    world::{DflPoint, DflWorld},
};
use defilade::{LinkKind, LinkPlan, Mark, NamedArea, Place, Unit, World};
use defilade_formats::{Drawing, Fill, ReadOptions};
use std::{ffi::c_char, mem::MaybeUninit};

/// A 2D level: open ground with outlines on it, in the game's own pixels.
pub struct DflDrawing(Drawing);

/// Reads any level file, and bakes it if it needs that. A project file holds the options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_world_open(
    path: *const c_char,
    out: Option<&mut MaybeUninit<*mut DflWorld>>,
) -> DflStatus {
    create(out, || Ok(DflWorld(World::open(unsafe { text(path, "path") }?)?)))
}

/// The same from a file's bytes. Its name tells the format.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_world_from_bytes(
    bytes: *const u8,
    count: usize,
    name: *const c_char,
    out: Option<&mut MaybeUninit<*mut DflWorld>>,
) -> DflStatus {
    create(out, || {
        let bytes = unsafe { slice(bytes, count, "bytes") }?;
        Ok(DflWorld(World::from_bytes(bytes, unsafe { text(name, "name") }?)?))
    })
}

/// From a copy of a grid, which may come from arrays or from a scene.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_new(
    terrain: Option<&DflTerrain>,
    out: Option<&mut MaybeUninit<*mut DflWorld>>,
) -> DflStatus {
    create(out, || {
        let terrain = need(terrain, "terrain")?;
        Ok(DflWorld(World::placed(terrain.inner.clone(), terrain.frame)))
    })
}

/// A snapshot for another thread. It shares all data until one of the two is edited.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_clone(
    world: Option<&DflWorld>,
    out: Option<&mut MaybeUninit<*mut DflWorld>>,
) -> DflStatus {
    create(out, || Ok(DflWorld(need(world, "world")?.0.clone())))
}

/// Frees a world.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_free(_world: Option<Box<DflWorld>>) {}

/// Bakes a scene, with its links and its names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_world_bake(
    scene: Option<&DflScene>,
    options: *const DflBakeOptions,
    out: Option<&mut MaybeUninit<*mut DflWorld>>,
) -> DflStatus {
    create(out, || {
        let scene = need(scene, "scene")?;
        Ok(DflWorld(World::from_scene(&scene.inner, &scene.options(unsafe { read(options) }?))?))
    })
}

/// Builds what the first path, look and agent of a radius would. Call it where the level loads.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_prepare(world: Option<&DflWorld>, radius: f32) -> DflStatus {
    guard(|| Ok(need(world, "world")?.0.prepare(Unit::disc(radius)?)?))
}

/// A baked file of the level, without its obstacles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_world_to_bytes(
    world: Option<&DflWorld>,
    buffer: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| {
        let bytes = need(world, "world")?.0.to_bytes()?;
        unsafe { list(buffer, capacity, count, bytes.into_iter()) }
    })
}

/// The choices of reading and baking that a user should hear of: lines of UTF-8, with no NUL after them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_world_warnings(
    world: Option<&DflWorld>,
    buffer: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| {
        let lines = need(world, "world")?.0.warnings().join("\n");
        unsafe { list(buffer, capacity, count, lines.bytes()) }
    })
}

fn last_object(scene: Option<&mut DflScene>) -> Result<&mut defilade::Object> {
    need(scene, "scene")?.inner.objects.last_mut().ok_or_else(|| bad("the scene has no mesh yet"))
}

/// Names and places the mesh that was added last. The transform is 16 numbers, column by column, and may mirror.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_scene_place_last(
    scene: Option<&mut DflScene>,
    name: *const c_char,
    transform: *const f64,
    blocks_sight: bool,
) -> DflStatus {
    guard(|| {
        let columns = unsafe { slice(transform.cast::<[f64; 4]>(), 4, "transform") }?;
        let name = unsafe { text(name, "name") }?;
        let object = last_object(scene)?;
        object.transform.copy_from_slice(columns);
        name.clone_into(&mut object.name);
        object.blocks_sight = blocks_sight;
        Ok(())
    })
}

/// Makes the mesh that was added last an area, with a name and the cost of a metre on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_scene_set_last_area(
    scene: Option<&mut DflScene>,
    name: *const c_char,
    cost: f32,
) -> DflStatus {
    guard(|| {
        let area = NamedArea::new(unsafe { text(name, "name") }?, cost);
        last_object(scene)?.mark = Some(Mark::Area(area).into());
        Ok(())
    })
}

/// Adds a ladder, a lift or the like, of a `DflLinkKind`. The tag is a number of the game's own.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_scene_add_link(
    scene: Option<&mut DflScene>,
    kind: u32,
    from: Option<&DflPoint>,
    to: Option<&DflPoint>,
    is_two_way: bool,
    tag: u32,
) -> DflStatus {
    guard(|| {
        let [from, to] =
            [need(from, "from")?, need(to, "to")?].map(|end| Place::Point([end.x, end.y, end.z]));
        let link = LinkPlan::new(pick("kind of link", kind, LinkKind::ALL)?, from, to);
        need(scene, "scene")?.links.push(link.with_two_way(is_two_way).with_tag(tag));
        Ok(())
    })
}

/// Open ground between two opposite corners. A tile is so many pixels wide, and counts as a metre.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_drawing_new(
    corner: Option<&DflPoint>,
    opposite: Option<&DflPoint>,
    tile: f64,
    out: Option<&mut MaybeUninit<*mut DflDrawing>>,
) -> DflStatus {
    create(out, || {
        let corners = [need(corner, "corner")?, need(opposite, "opposite")?].map(|at| [at.x, at.y]);
        Ok(DflDrawing(Drawing::new(corners, tile)))
    })
}

/// Adds a wall, or with `blocks_sight` false a pit. Each corner is two numbers; two corners make a thin wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_drawing_add(
    drawing: Option<&mut DflDrawing>,
    corners: *const f64,
    corner_count: usize,
    blocks_sight: bool,
) -> DflStatus {
    guard(|| {
        let corners = unsafe { slice(corners.cast::<[f64; 2]>(), corner_count, "corners") }?;
        need(drawing, "drawing")?
            .0
            .add(corners.to_vec(), if blocks_sight { Fill::Wall } else { Fill::Pit });
        Ok(())
    })
}

/// Frees a drawing.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_drawing_free(_drawing: Option<Box<DflDrawing>>) {}

/// With four cells along a tile.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_from_drawing(
    drawing: Option<&DflDrawing>,
    out: Option<&mut MaybeUninit<*mut DflWorld>>,
) -> DflStatus {
    create(out, || {
        Ok(DflWorld(
            need(drawing, "drawing")?.0.level(&ReadOptions::default()).map_err(bad)?.into(),
        ))
    })
}
