//! A whole level, asked in positions.

use crate::boundary::{DflStatus, Result, guard, list, need, put, slice};
use defilade::{Position, Shots, Unit, Up, World, world::ObstacleId};
use std::{ffi::c_char, mem::MaybeUninit};

/// A level, with everything that is derived from it. Each part is built when it is first needed.
pub struct DflWorld(pub(crate) World);

/// A position in the level's own coordinates. A 2D level uses x and y. In a 3D level, a height of NaN stands
/// for the floor's.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct DflPoint {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// Where a ray stopped.
#[repr(C)]
pub struct DflRayHit {
    pub point: DflPoint,
    pub normal: DflPoint,
    /// In metres.
    pub distance: f32,
    /// The object's name in UTF-8, with no NUL after it, or null. It lasts until the world is edited or freed.
    pub name: *const c_char,
    pub name_length: usize,
    /// An obstacle's handle, or 0.
    pub obstacle: u64,
}

/// How a unit sees a threat without leaving its place. Left and right are its own, as it faces the threat.
#[repr(C)]
pub struct DflShots {
    pub rise: bool,
    pub lean_left: bool,
    pub lean_right: bool,
}

impl From<Position> for DflPoint {
    fn from(position: Position) -> Self {
        Self { x: position[0], y: position[1], z: position.get(2).copied().unwrap_or(0.0) }
    }
}

impl DflWorld {
    pub(crate) unsafe fn positions(
        &self,
        first: *const DflPoint,
        count: usize,
        name: &str,
    ) -> Result<Vec<Position>> {
        unsafe { slice(first, count, name) }?
            .iter()
            .map(|point| self.position(Some(point), name))
            .collect()
    }

    /// In a 2D level C has the height last, where a ray has it second. Swapping again turns it back.
    pub(crate) fn with_y_up(&self, [x, y, z]: [f64; 3]) -> [f64; 3] {
        if self.0.frame().up().is_some() { [x, y, z] } else { [x, z, y] }
    }

    pub(crate) fn position(&self, point: Option<&DflPoint>, name: &str) -> Result<Position> {
        let &DflPoint { x, y, z } = need(point, name)?;
        Ok(match self.0.frame().up() {
            None => [x, y].into(),
            Some(Up::Y) if y.is_nan() => [x, z].into(),
            Some(Up::Z) if z.is_nan() => [x, y].into(),
            Some(_) => [x, y, z].into(),
        })
    }
}

/// The start, each corner and the goal, for a unit of a radius in metres. With no path, the count is 0.
/// `length` gets the metres, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_world_path(
    world: Option<&DflWorld>,
    start: Option<&DflPoint>,
    goal: Option<&DflPoint>,
    radius: f32,
    buffer: *mut DflPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    length: Option<&mut MaybeUninit<f64>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let [start, goal] = [world.position(start, "start")?, world.position(goal, "goal")?];
        let route = world.0.path(start, goal, Unit::disc(radius)?)?.unwrap_or_default();
        if let Some(length) = length {
            length.write(route.length());
        }
        unsafe {
            list(buffer, capacity, count, route.positions().iter().map(|&position| position.into()))
        }
    })
}

/// Whether a unit that stands at one position sees one that stands at the other.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_sees(
    world: Option<&DflWorld>,
    observer: Option<&DflPoint>,
    target: Option<&DflPoint>,
    out: Option<&mut MaybeUninit<bool>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let sees = world
            .0
            .sees(world.position(observer, "observer")?, world.position(target, "target")?)?;
        put(out, "out", sees)
    })
}

/// The first thing that blocks sight between two exact points. `out` is written only if there is one. In a 2D
/// level, z is metres up.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_cast(
    world: Option<&DflWorld>,
    from: Option<&DflPoint>,
    to: Option<&DflPoint>,
    out: Option<&mut MaybeUninit<DflRayHit>>,
    is_hit: Option<&mut MaybeUninit<bool>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let swapped = |numbers| world.with_y_up(numbers);
        let [from, to] = [need(from, "from")?, need(to, "to")?]
            .map(|point| swapped([point.x, point.y, point.z]));
        let hit = world.0.cast(from, to)?;
        put(is_hit, "is_hit", hit.is_some())?;
        let Some(hit) = hit else { return Ok(()) };
        let [point, normal] =
            [hit.point, hit.normal].map(|numbers| Position::from(swapped(numbers)).into());
        let name = hit.object.map_or(std::ptr::null(), |name| name.as_ptr().cast());
        let name_length = hit.object.map_or(0, str::len);
        let obstacle = hit.obstacle.map_or(0, ObstacleId::get);
        put(
            out,
            "out",
            DflRayHit { point, normal, distance: hit.distance, name, name_length, obstacle },
        )
    })
}

/// Whether a unit of a radius in metres sees a threat from a position by standing up, or by leaning out.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_shots(
    world: Option<&DflWorld>,
    position: Option<&DflPoint>,
    threat: Option<&DflPoint>,
    radius: f32,
    out: Option<&mut MaybeUninit<DflShots>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let [position, threat] =
            [world.position(position, "position")?, world.position(threat, "threat")?];
        let Shots { rise, lean_left, lean_right, .. } =
            world.0.shots(position, threat, Unit::disc(radius)?)?;
        put(out, "out", DflShots { rise, lean_left, lean_right })
    })
}

/// The best position within a walk of `range` metres that hides a crouching unit from all the threats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_world_take_cover(
    world: Option<&DflWorld>,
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
        let threats = unsafe { world.positions(threats, threat_count, "threats") }?;
        let cover = world.0.take_cover(
            world.position(from, "from")?,
            &threats,
            Unit::disc(radius)?,
            range,
        )?;
        put_if_found(cover, out, is_found)
    })
}

/// The nearest position where a unit fits, without crossing a wall.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_nearest(
    world: Option<&DflWorld>,
    position: Option<&DflPoint>,
    radius: f32,
    out: Option<&mut MaybeUninit<DflPoint>>,
    is_found: Option<&mut MaybeUninit<bool>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let nearest =
            world.0.nearest(world.position(position, "position")?, Unit::disc(radius)?)?;
        put_if_found(nearest, out, is_found)
    })
}

/// A position within a walk of `range` metres. The same seed gives the same one.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_random_reachable(
    world: Option<&DflWorld>,
    from: Option<&DflPoint>,
    radius: f32,
    range: f32,
    seed: u64,
    out: Option<&mut MaybeUninit<DflPoint>>,
    is_found: Option<&mut MaybeUninit<bool>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let drawn = world.0.random_reachable(
            world.position(from, "from")?,
            Unit::disc(radius)?,
            range,
            seed,
        )?;
        put_if_found(drawn, out, is_found)
    })
}

pub(crate) fn put_if_found(
    position: Option<Position>,
    out: Option<&mut MaybeUninit<DflPoint>>,
    is_found: Option<&mut MaybeUninit<bool>>,
) -> Result {
    let nowhere = DflPoint { x: f64::NAN, y: f64::NAN, z: f64::NAN };
    put(out, "out", position.map_or(nowhere, DflPoint::from))?;
    put(is_found, "is_found", position.is_some())
}
