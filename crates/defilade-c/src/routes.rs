//! Paths and distance fields.

use crate::{
    boundary::{DflCell, DflStatus, cells, create, fill, guard, list, need, pick, put, slice},
    terrain::DflTerrain,
};
use defilade::{
    Cell, CostLayer, Field, FieldOptions, Layer, Method, Outcome, Path, PathFinder, PathOptions,
    RouteMap, RouteOptions, Unit,
};
use std::mem::MaybeUninit;

/// The level as one kind of unit finds it. Threads may share it.
pub struct DflRouteMap(pub RouteMap);

/// One thread's scratch space, its costs, and the last path that it found.
pub struct DflFinder {
    finder: PathFinder,
    options: PathOptions,
    path: Path,
    field: Field,
}

/// How a path is searched for.
#[repr(C)]
#[allow(dead_code, reason = "it names numbers for C")]
pub enum DflMethod {
    Auto = 0,
    Astar = 1,
    Jps = 2,
    Index = 3,
    Tiles = 4,
    AnyAngle = 5,
}

/// For a disc of this radius in metres; 0 is a point.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_route_map_new(
    terrain: Option<&DflTerrain>,
    radius: f32,
    out: Option<&mut MaybeUninit<*mut DflRouteMap>>,
) -> DflStatus {
    create(out, || {
        let mut options = RouteOptions::default();
        options.unit = Unit::disc(radius)?;
        Ok(DflRouteMap(RouteMap::new(&need(terrain, "terrain")?.inner, &options)?))
    })
}

/// Frees a route map.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_route_map_free(_map: Option<Box<DflRouteMap>>) {}

/// Prepares the fastest method, until the next update.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_route_map_build_index(map: Option<&mut DflRouteMap>) -> DflStatus {
    guard(|| Ok(need(map, "map")?.0.build_index()?))
}

/// Takes in the terrain's changes between two corners.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_route_map_update(
    map: Option<&mut DflRouteMap>,
    terrain: Option<&DflTerrain>,
    x0: i32,
    y0: i32,
    x1: i32,
    y1: i32,
) -> DflStatus {
    guard(|| {
        Ok(need(map, "map")?
            .0
            .update(&need(terrain, "terrain")?.inner, [Cell::new(x0, y0), Cell::new(x1, y1)])?)
    })
}

/// A finder with no costs.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_finder_new(out: Option<&mut MaybeUninit<*mut DflFinder>>) -> DflStatus {
    create(out, || {
        Ok(DflFinder {
            finder: PathFinder::new(),
            options: PathOptions::default(),
            path: Path::new(),
            field: Field::new(),
        })
    })
}

/// Frees a finder.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_finder_free(_finder: Option<Box<DflFinder>>) {}

/// Copies a cost for each cell of a map, which later searches add to the terrain's. A count of 0 takes them away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_finder_set_costs(
    finder: Option<&mut DflFinder>,
    map: Option<&DflRouteMap>,
    costs: *const f32,
    count: usize,
) -> DflStatus {
    guard(|| {
        let size = need(map, "map")?.0.size();
        let costs = unsafe { slice(costs, count, "costs") }?;
        let costs = (count > 0)
            .then(|| CostLayer::new(&Layer::from_vec(size, costs.to_vec())?, 1.0))
            .transpose()?;
        need(finder, "finder")?.options.costs = costs;
        Ok(())
    })
}

/// Finds a path by a DflMethod, and gives its length in metres: INFINITY if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_finder_find(
    finder: Option<&mut DflFinder>,
    map: Option<&DflRouteMap>,
    x: i32,
    y: i32,
    goal_x: i32,
    goal_y: i32,
    method: u32,
    length: Option<&mut MaybeUninit<f64>>,
) -> DflStatus {
    guard(|| {
        let DflFinder { finder, options, path, .. } = need(finder, "finder")?;
        options.method = pick(
            "method",
            method,
            &[
                Method::Auto,
                Method::AStar,
                Method::Jps,
                Method::Index,
                Method::Tiles,
                Method::AnyAngle,
            ],
        )?;
        let outcome = finder.find_with(
            &need(map, "map")?.0,
            Cell::new(x, y),
            &[Cell::new(goal_x, goal_y)],
            options,
            path,
        )?;
        put(length, "length", if outcome == Outcome::Found { path.length() } else { f64::INFINITY })
    })
}

/// The cells of the last path, from its start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_finder_path(
    finder: Option<&DflFinder>,
    buffer: *mut DflCell,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| unsafe {
        list(
            buffer,
            capacity,
            count,
            need(finder, "finder")?.path.points().iter().map(|&cell| cell.into()),
        )
    })
}

/// The cost from the nearest source to each cell, row by row: INFINITY where there is no way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_finder_distances(
    finder: Option<&mut DflFinder>,
    map: Option<&DflRouteMap>,
    sources: *const DflCell,
    source_count: usize,
    buffer: *mut f32,
    capacity: usize,
) -> DflStatus {
    guard(|| {
        let DflFinder { finder, options, field, .. } = need(finder, "finder")?;
        let mut settings = FieldOptions::default();
        settings.costs.clone_from(&options.costs);
        finder.distances_from(
            &need(map, "map")?.0,
            &unsafe { cells(sources, source_count, "sources") }?,
            &settings,
            field,
        )?;
        unsafe { fill(buffer, capacity, field.to_layer().into_vec().into_iter()) }
    })
}
