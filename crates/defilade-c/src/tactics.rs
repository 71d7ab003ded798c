//! Seekers and position queries.

use crate::{
    analysis::DflAnalysis,
    boundary::{
        DflCell, DflStatus, Options, bad, cells, create, fill, guard, init, list, need, read,
        slice, text,
    },
    routes::DflRouteMap,
    sight::DflSight,
    terrain::DflTerrain,
};
use defilade::{
    Answer, Cell, Hunt, HuntOptions, Layer, Pose, Querier, Query, SeekerState, Situation,
};
use defilade_formats::QueryFile;
use std::{collections::BTreeMap, ffi::c_char, mem::MaybeUninit};

/// One or more seekers after one target.
pub struct DflHunt {
    inner: Hunt,
    poses: Vec<Pose>,
}

/// A position query with its points and its scratch space.
pub struct DflQuery {
    pub(crate) query: Query,
    points: BTreeMap<String, Vec<Cell>>,
    querier: Querier,
    answer: Answer,
}

/// Lengths are metres, and times seconds.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct DflHuntOptions {
    pub size: usize,
    pub seed: u64,
    pub range: f32,
    /// The whole angle of a seeker's view, in degrees.
    pub cone: f32,
    pub eye_height: f32,
    pub target_height: f32,
    pub target_speed: f32,
    pub give_up: f32,
    pub patrol_range: f32,
    pub spacing: f32,
}

impl Options for DflHuntOptions {
    fn defaults() -> Self {
        let HuntOptions {
            seed,
            range,
            cone,
            eye_height,
            target_height,
            target_speed,
            give_up,
            patrol_range,
            spacing,
            ..
        } = HuntOptions::default();
        Self {
            size: size_of::<Self>(),
            seed,
            range,
            cone,
            eye_height,
            target_height,
            target_speed,
            give_up,
            patrol_range,
            spacing,
        }
    }
}

impl From<DflHuntOptions> for HuntOptions {
    fn from(given: DflHuntOptions) -> Self {
        let mut settings = Self::default();
        (settings.seed, settings.range, settings.cone, settings.spacing) =
            (given.seed, given.range, given.cone, given.spacing);
        (settings.eye_height, settings.target_height, settings.target_speed) =
            (given.eye_height, given.target_height, given.target_speed);
        (settings.give_up, settings.patrol_range) = (given.give_up, given.patrol_range);
        settings
    }
}

/// Where a seeker is.
#[repr(C)]
pub struct DflPose {
    pub cell: DflCell,
    /// In degrees, clockwise from east.
    pub facing: f32,
}

/// What a seeker is doing.
#[repr(C)]
pub enum DflSeekerState {
    Run = 0,
    Seek = 1,
    Patrol = 2,
}

impl From<SeekerState> for DflSeekerState {
    fn from(state: SeekerState) -> Self {
        match state {
            SeekerState::Run => Self::Run,
            SeekerState::Seek => Self::Seek,
            _ => Self::Patrol,
        }
    }
}

/// Where a seeker should go.
#[repr(C)]
pub struct DflOrder {
    pub state: DflSeekerState,
    pub goal: DflCell,
}

/// One answer to a query.
#[repr(C)]
pub struct DflPosition {
    pub cell: DflCell,
    pub score: f32,
}

/// Sets the defaults. Pass `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_hunt_options_init(
    options: *mut DflHuntOptions,
    size: usize,
) -> DflStatus {
    unsafe { init(options, size) }
}

/// A hunt that knows nothing yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_hunt_new(
    map: Option<&DflRouteMap>,
    options: *const DflHuntOptions,
    out: Option<&mut MaybeUninit<*mut DflHunt>>,
) -> DflStatus {
    create(out, || {
        let settings = unsafe { read(options) }?.into();
        Ok(DflHunt { inner: Hunt::new(&need(map, "map")?.0, &settings)?, poses: Vec::new() })
    })
}

/// Frees a hunt.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_hunt_free(_hunt: Option<Box<DflHunt>>) {}

/// Gives each of `count` seekers an order. The hunt works out whether they see the target, which may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_hunt_tick(
    hunt: Option<&mut DflHunt>,
    map: Option<&DflRouteMap>,
    sight: Option<&DflSight>,
    seconds: f32,
    target: Option<&DflCell>,
    seekers: *const DflPose,
    orders: *mut DflOrder,
    count: usize,
) -> DflStatus {
    guard(|| {
        let DflHunt { inner, poses } = need(hunt, "hunt")?;
        poses.clear();
        poses.extend(
            unsafe { slice(seekers, count, "seekers") }?
                .iter()
                .map(|seeker| Pose::new(seeker.cell.into(), seeker.facing)),
        );
        let given = inner.tick(
            &need(map, "map")?.0,
            &need(sight, "sight")?.0,
            seconds,
            poses,
            target.map(|&cell| cell.into()),
        )?;

        unsafe {
            fill(
                orders,
                count,
                given
                    .iter()
                    .map(|order| DflOrder { state: order.state.into(), goal: order.goal.into() }),
            )
        }
    })
}

/// Tells of a noise within `radius` metres of a cell, with a certainty from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_hunt_hear(
    hunt: Option<&mut DflHunt>,
    map: Option<&DflRouteMap>,
    x: i32,
    y: i32,
    radius: f32,
    certainty: f32,
) -> DflStatus {
    guard(|| {
        Ok(need(hunt, "hunt")?.inner.hear(
            &need(map, "map")?.0,
            Cell::new(x, y),
            radius,
            certainty,
        )?)
    })
}

/// How likely the target is to be on each cell, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_hunt_occupancy(
    hunt: Option<&DflHunt>,
    map: Option<&DflRouteMap>,
    buffer: *mut f32,
    capacity: usize,
) -> DflStatus {
    guard(|| {
        let mut layer = Layer::filled(need(map, "map")?.0.size(), 0.0);
        need(hunt, "hunt")?.inner.copy_occupancy_to(&mut layer)?;
        unsafe { fill(buffer, capacity, layer.into_vec().into_iter()) }
    })
}

/// From the text of a query file, such as `ready = "take-cover"`. It may have no [points] or [layers].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_query_new(
    toml: *const c_char,
    out: Option<&mut MaybeUninit<*mut DflQuery>>,
) -> DflStatus {
    create(out, || {
        let QueryFile { query, points, layers, .. } =
            QueryFile::parse(unsafe { text(toml, "toml") }?).map_err(bad)?;
        match points.is_empty() && layers.is_empty() {
            true => Ok(DflQuery {
                query,
                points: BTreeMap::new(),
                querier: Querier::new(),
                answer: Answer::new(),
            }),
            false => {
                Err(bad("leave [points] and [layers] out; dfl_query_set_points gives the points"))
            }
        }
    })
}

/// Frees a query.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_query_free(_query: Option<Box<DflQuery>>) {}

/// Replaces the points of a name, such as "self" or "threats".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_query_set_points(
    query: Option<&mut DflQuery>,
    name: *const c_char,
    points: *const DflCell,
    count: usize,
) -> DflStatus {
    guard(|| {
        let (name, points) =
            unsafe { (text(name, "name")?.to_lowercase(), cells(points, count, "points")?) };
        need(query, "query").map(|query| _ = query.points.insert(name, points))
    })
}

/// The best positions, best first. `analysis` may be null unless the query looks at clearance or regions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_query_run(
    query: Option<&mut DflQuery>,
    terrain: Option<&DflTerrain>,
    map: Option<&DflRouteMap>,
    sight: Option<&DflSight>,
    analysis: Option<&DflAnalysis>,
    buffer: *mut DflPosition,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| {
        let DflQuery { query, points, querier, answer } = need(query, "query")?;
        let sight = need(sight, "sight")?;
        let points = Vec::from_iter(points.iter().map(|(name, cells)| (&**name, &**cells)));
        let mut situation = Situation::new(
            &need(terrain, "terrain")?.inner,
            &need(map, "map")?.0,
            &sight.0,
            &points,
        );
        (situation.clearance, situation.partition) = (
            analysis.map(|handle| handle.0.clearance()),
            analysis.map(|handle| handle.0.partition()),
        );
        situation.cover_spots = query.needs().cover_spots.then(|| sight.cover_spots());
        querier.run(query, &situation, answer)?;
        unsafe {
            list(
                buffer,
                capacity,
                count,
                answer.positions().map(|position| DflPosition {
                    cell: position.cell.into(),
                    score: position.score,
                }),
            )
        }
    })
}
