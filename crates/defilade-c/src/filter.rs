//! What a unit may use of a level, and routes that tell what they pass.

use crate::{
    boundary::{DflStatus, Result, create, guard, list, need, pick, put, text},
    world::{DflPoint, DflWorld},
};
use defilade::{
    DoorId, Filter, LinkKind, Method, Outcome, Passage, PathOptions, Traveller, Unit,
    world::{Route, RoutePassage},
};
use std::{ffi::c_char, mem::MaybeUninit};

/// The areas, links, low passages and doors that a unit may use.
pub struct DflFilter(pub(crate) Filter);

/// A path with what it passes. Use one again, and no search allocates for it.
pub struct DflRoute(pub(crate) Route, Method);

/// How a link is taken.
#[repr(C)]
pub enum DflLinkKind {
    Other = 0,
    Drop = 1,
    Jump = 2,
    Ladder = 3,
    Lift = 4,
    Teleport = 5,
}

impl From<LinkKind> for DflLinkKind {
    fn from(kind: LinkKind) -> Self {
        match kind {
            LinkKind::Drop => Self::Drop,
            LinkKind::Jump => Self::Jump,
            LinkKind::Ladder => Self::Ladder,
            LinkKind::Lift => Self::Lift,
            LinkKind::Teleport => Self::Teleport,
            _ => Self::Other,
        }
    }
}

#[repr(C)]
pub enum DflPassageType {
    Link = 0,
    Door = 1,
    Crouch = 2,
    Area = 3,
}

/// A stretch of a route that is more than plain walking.
#[repr(C)]
pub struct DflPassage {
    pub what: DflPassageType,
    /// For a link.
    pub kind: DflLinkKind,
    /// A link's tag, a door's id, or an area's place among those of the level.
    pub number: u32,
    /// The place of the route's last position before it, or at its start. A link leads from that very one to the next.
    pub leg: usize,
    pub start: DflPoint,
    pub end: DflPoint,
}

impl From<&RoutePassage> for DflPassage {
    fn from(passed: &RoutePassage) -> Self {
        let (what, kind, number) = match passed.passage {
            Passage::Link { kind, tag } => (DflPassageType::Link, kind, tag),
            Passage::Door(id) => (DflPassageType::Door, LinkKind::Other, id.0),
            Passage::Area(area) => (DflPassageType::Area, LinkKind::Other, area as u32),
            _ => (DflPassageType::Crouch, LinkKind::Other, 0),
        };
        Self {
            what,
            kind: kind.into(),
            number,
            leg: passed.leg,
            start: passed.start.into(),
            end: passed.end.into(),
        }
    }
}

/// One that pays the level's own costs, takes every link, does not crouch, and passes only open doors.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_filter_new(out: Option<&mut MaybeUninit<*mut DflFilter>>) -> DflStatus {
    create(out, || Ok(DflFilter(Filter::default())))
}

/// Frees a filter. Agents that were given it keep their own.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_filter_free(_filter: Option<Box<DflFilter>>) {}

fn change(
    filter: Option<&mut DflFilter>,
    change: impl FnOnce(Filter) -> Result<Filter>,
) -> DflStatus {
    guard(|| {
        let filter = need(filter, "filter")?;
        let changed = change(filter.0.clone())?;
        changed.check()?;
        filter.0 = changed;
        Ok(())
    })
}

/// What a metre costs in the areas of a name, or in low passages, whose name is "crouch". Infinity forbids them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_filter_set_area_cost(
    filter: Option<&mut DflFilter>,
    name: *const c_char,
    cost: f32,
) -> DflStatus {
    change(filter, |filter| Ok(filter.with_area_cost(unsafe { text(name, "name") }?, cost)))
}

/// Multiplies the cost of the links of a `DflLinkKind`. Infinity forbids them.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_filter_set_link_cost(
    filter: Option<&mut DflFilter>,
    kind: u32,
    factor: f32,
) -> DflStatus {
    change(filter, |filter| {
        Ok(filter.with_link_cost(pick("kind of link", kind, LinkKind::ALL)?, factor))
    })
}

/// Whether it passes low passages.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_filter_set_crouch(
    filter: Option<&mut DflFilter>,
    crouches: bool,
) -> DflStatus {
    change(filter, |filter| Ok(filter.with_crouch(crouches)))
}

/// Whether it may open shut doors, and whether locked ones too.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_filter_set_doors(
    filter: Option<&mut DflFilter>,
    opens: bool,
    unlocks: bool,
) -> DflStatus {
    change(filter, |filter| Ok(filter.with_opens_doors(opens).with_unlocks_doors(unlocks)))
}

/// It may open this door, shut or locked.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_filter_add_key(filter: Option<&mut DflFilter>, door: u32) -> DflStatus {
    change(filter, |filter| Ok(filter.with_key(DoorId(door))))
}

/// An empty route.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_route_new(out: Option<&mut MaybeUninit<*mut DflRoute>>) -> DflStatus {
    create(out, || Ok(DflRoute(Route::new(), Method::Auto)))
}

/// Has `dfl_world_route` fill it with straight lines at any angle, and not with steps in eight directions.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_route_set_smooth(route: Option<&mut DflRoute>, is_smooth: bool) -> DflStatus {
    guard(|| {
        need(route, "route")?.1 = if is_smooth { Method::AnyAngle } else { Method::Auto };
        Ok(())
    })
}

/// Frees a route.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_route_free(_route: Option<Box<DflRoute>>) {}

/// A null filter is the default one.
pub(crate) fn traveller(radius: f32, filter: Option<&DflFilter>) -> Result<Traveller> {
    Ok(Traveller::new(
        Unit::disc(radius)?,
        filter.map(|filter| filter.0.clone()).unwrap_or_default(),
    ))
}

/// As `dfl_world_path`, with a filter, which may be null. With no path, the route is left empty.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_world_route(
    world: Option<&DflWorld>,
    start: Option<&DflPoint>,
    goal: Option<&DflPoint>,
    radius: f32,
    filter: Option<&DflFilter>,
    route: Option<&mut DflRoute>,
    is_found: Option<&mut MaybeUninit<bool>>,
) -> DflStatus {
    guard(|| {
        let world = need(world, "world")?;
        let [start, goal] = [world.position(start, "start")?, world.position(goal, "goal")?];
        let traveller = traveller(radius, filter)?;
        let DflRoute(route, method) = need(route, "route")?;
        let options = PathOptions::default().with_method(*method);
        let outcome = world.0.path_with(start, goal, traveller, &options, route)?;
        put(is_found, "is_found", outcome == Outcome::Found)
    })
}

/// In metres, seen from above. A link counts as its cost.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_route_length(
    route: Option<&DflRoute>,
    out: Option<&mut MaybeUninit<f64>>,
) -> DflStatus {
    guard(|| put(out, "out", need(route, "route")?.0.length()))
}

/// The start, each corner and the goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_route_positions(
    route: Option<&DflRoute>,
    buffer: *mut DflPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| unsafe {
        list(
            buffer,
            capacity,
            count,
            need(route, "route")?.0.positions().iter().map(|&position| position.into()),
        )
    })
}

/// Its links, doors, low passages and areas, in the order that they begin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_route_passages(
    route: Option<&DflRoute>,
    buffer: *mut DflPassage,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| unsafe {
        list(buffer, capacity, count, need(route, "route")?.0.passages().iter().map(Into::into))
    })
}
