//! A world's answers that take a filter, a view or a query, and what it can show and tell of itself.

use crate::{
    boundary::{DflStatus, Result, bad, guard, list, need, pick, put, read, slice, text},
    filter::{DflFilter, DflLinkKind, DflRoute, traveller},
    sight::{DflView, DflViewOptions},
    tactics::DflQuery,
    world::{DflPoint, DflWorld, put_if_found},
};
use defilade::{Overlay, ReviewOptions, ViewOptions, world::Request};
use std::{ffi::c_char, mem::MaybeUninit};

/// Something that `dfl_world_lines` draws.
#[repr(C)]
#[allow(dead_code, reason = "it names numbers for C")]
pub enum DflOverlay {
    Regions = 0,
    Chokes = 1,
    Cover = 2,
    Links = 3,
}

/// A drop, a jump, a ladder or the like.
#[repr(C)]
pub struct DflWorldLink {
    pub from: DflPoint,
    pub to: DflPoint,
    pub kind: DflLinkKind,
    pub tag: u32,
    /// In metres of plain ground.
    pub cost: f32,
    pub is_two_way: bool,
}

/// The positions that a query knows by one name, such as "threats".
#[repr(C)]
pub struct DflNamedPoints {
    pub name: *const c_char,
    pub points: *const DflPoint,
    pub count: usize,
}

/// The floor under an object's origin, which may be at its feet, its middle or its eyes.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_floor_below(
    world: Option<&DflWorld>,
    point: Option<&DflPoint>,
    out: Option<&mut MaybeUninit<DflPoint>>,
    is_found: Option<&mut MaybeUninit<bool>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        put_if_found(world.0.floor_below(world.position(point, "point")?), out, is_found)
    })
}

/// Where a unit can stand that is meant by any point: below it, or else the nearest. The filter may be null.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_snap(
    world: Option<&DflWorld>,
    point: Option<&DflPoint>,
    radius: f32,
    filter: Option<&DflFilter>,
    out: Option<&mut MaybeUninit<DflPoint>>,
    is_found: Option<&mut MaybeUninit<bool>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let snapped = world.0.snap(world.position(point, "point")?, traveller(radius, filter)?)?;
        put_if_found(snapped, out, is_found)
    })
}

/// Whether every step of a route can still be taken.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_holds(
    world: Option<&DflWorld>,
    route: Option<&DflRoute>,
    out: Option<&mut MaybeUninit<bool>>,
) -> DflStatus {
    guard(|| put(out, "out", need(world, "world")?.0.holds(&need(route, "route")?.0)?))
}

/// As `dfl_world_sees`, at heights in metres above the floor.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_sees_with(
    world: Option<&DflWorld>,
    observer: Option<&DflPoint>,
    eye_height: f32,
    target: Option<&DflPoint>,
    target_height: f32,
    out: Option<&mut MaybeUninit<bool>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let [observer, target] =
            [world.position(observer, "observer")?, world.position(target, "target")?];
        put(out, "out", world.0.sees_with(observer, eye_height, target, target_height)?)
    })
}

/// Whether `dfl_world_cast` would hit nothing, which is quicker to tell.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_is_clear(
    world: Option<&DflWorld>,
    from: Option<&DflPoint>,
    to: Option<&DflPoint>,
    out: Option<&mut MaybeUninit<bool>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let [from, to] = [need(from, "from")?, need(to, "to")?]
            .map(|end| world.with_y_up([end.x, end.y, end.z]));
        put(out, "out", world.0.is_clear(from, to)?)
    })
}

/// All that an observer sees. The facing is in degrees, from the first axis on the ground towards the second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_world_view(
    world: Option<&DflWorld>,
    observer: Option<&DflPoint>,
    options: *const DflViewOptions,
    view: Option<&mut DflView>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let given = unsafe { read(options) }?;
        let gaze = ViewOptions::from(given);
        Ok(world.0.view(
            world.position(observer, "observer")?,
            given.eye_height,
            &gaze,
            &mut need(view, "view")?.0,
        )?)
    })
}

/// Whether a position is in a view.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_is_in_view(
    world: Option<&DflWorld>,
    view: Option<&DflView>,
    position: Option<&DflPoint>,
    out: Option<&mut MaybeUninit<bool>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        put(
            out,
            "out",
            world.0.is_in_view(&need(view, "view")?.0, world.position(position, "position")?),
        )
    })
}

/// The positions that a query chooses, best first. The filter may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_world_query(
    world: Option<&DflWorld>,
    query: Option<&DflQuery>,
    points: *const DflNamedPoints,
    name_count: usize,
    radius: f32,
    filter: Option<&DflFilter>,
    buffer: *mut DflPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let read_points = |named: &DflNamedPoints| unsafe {
            Ok((
                text(named.name, "a name")?.to_lowercase(),
                world.positions(named.points, named.count, "points")?,
            ))
        };
        let named = unsafe { slice(points, name_count, "points") }?
            .iter()
            .map(read_points)
            .collect::<Result<Vec<_>>>()?;
        let points = Vec::from_iter(named.iter().map(|(name, positions)| (&**name, &**positions)));
        let traveller = traveller(radius, filter)?;
        let request =
            Request::new(&points).with_unit(traveller.unit).with_filter(&traveller.filter);
        let best = world.0.query(&need(query, "query")?.query, &request)?;
        unsafe { list(buffer, capacity, count, best.into_iter().map(Into::into)) }
    })
}

/// The ends of straight lines that show a `DflOverlay`, two points for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_world_lines(
    world: Option<&DflWorld>,
    overlay: u32,
    buffer: *mut DflPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| {
        let lines = need(world, "world")?.0.lines(pick("overlay", overlay, Overlay::ALL)?)?;
        unsafe { list(buffer, capacity, count, lines.as_flattened().iter().map(|&end| end.into())) }
    })
}

/// The level's own links: those that it was given, and the drops and jumps that the bake found.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_world_links(
    world: Option<&DflWorld>,
    buffer: *mut DflWorldLink,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| {
        let world = &need(world, "world")?.0;
        let links = world.terrain().links().iter().map(|link| DflWorldLink {
            from: world.position(link.from).into(),
            to: world.position(link.to).into(),
            kind: link.kind.into(),
            tag: link.tag,
            cost: link.cost,
            is_two_way: link.is_two_way,
        });
        unsafe { list(buffer, capacity, count, links) }
    })
}

/// The name of the area at a position, in UTF-8 with no NUL after it. It is empty on plain ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_world_area_at(
    world: Option<&DflWorld>,
    position: Option<&DflPoint>,
    buffer: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let terrain = world.0.terrain();
        let area = terrain.area_at(world.0.footing(world.position(position, "position")?)?);
        let name = area.map_or("", |area| &terrain.areas()[area].name);
        unsafe { list(buffer, capacity, count, name.bytes()) }
    })
}

const NO_TILES: &str = "this level has no tiles; only a 2D editor's or a drawing does";

/// The column and the row of the tile at a position.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_tile_at(
    world: Option<&DflWorld>,
    position: Option<&DflPoint>,
    column: Option<&mut MaybeUninit<i32>>,
    row: Option<&mut MaybeUninit<i32>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let [x, y] =
            world.0.tile_at(world.position(position, "position")?).ok_or_else(|| bad(NO_TILES))?;
        put(column, "column", x).and(put(row, "row", y))
    })
}

/// The position of the middle of a tile.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_tile_centre(
    world: Option<&DflWorld>,
    column: i32,
    row: i32,
    out: Option<&mut MaybeUninit<DflPoint>>,
) -> DflStatus {
    guard(|| {
        let centre =
            need(world, "world")?.0.tile_centre([column, row]).ok_or_else(|| bad(NO_TILES))?;
        put(out, "out", centre.into())
    })
}

/// The findings of `defilade check` with its defaults: lines of UTF-8, each beginning "error" or "warning".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_world_review(
    world: Option<&DflWorld>,
    buffer: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| {
        let findings = need(world, "world")?.0.review(&ReviewOptions::default())?;
        let lines = String::from_iter(findings.iter().map(|finding| {
            format!(
                "{}: {finding} [{}]\n",
                if finding.is_error { "error" } else { "warning" },
                finding.rule.name()
            )
        }));
        unsafe { list(buffer, capacity, count, lines.bytes()) }
    })
}
