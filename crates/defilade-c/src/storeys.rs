//! Cells on a level with several floors over each other.

use crate::{
    boundary::{DflCell, DflStatus, bad, guard, need, put},
    terrain::DflTerrain,
};
use defilade::{Cell, World, grid::CellName};
use std::mem::MaybeUninit;

/// Where a cell is in its level.
#[repr(C)]
pub struct DflLocation {
    /// The cell of storey 0 in its column.
    pub plan_cell: DflCell,
    /// From 0.
    pub storey: u32,
    /// Of its floor, in metres.
    pub height: f32,
}

/// How many storeys it has, and the rows of one.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_terrain_storeys(
    terrain: Option<&DflTerrain>,
    count: Option<&mut MaybeUninit<u32>>,
    rows: Option<&mut MaybeUninit<u32>>,
) -> DflStatus {
    guard(|| {
        let storeys = need(terrain, "terrain")?.inner.storeys();
        put(count, "count", storeys.count() as u32).and(put(
            rows,
            "rows",
            storeys.plan().height() as u32,
        ))
    })
}

/// The cell of the floor at a position in the level's own coordinates. If there is none within about a step, the
/// error names the nearest.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_terrain_floor(
    terrain: Option<&DflTerrain>,
    x: f64,
    y: f64,
    z: f64,
    out: Option<&mut MaybeUninit<DflCell>>,
) -> DflStatus {
    guard(|| {
        let DflTerrain { inner, frame } = need(terrain, "terrain")?;
        let place = defilade::Place::Point([x, y, z]);
        let floor = match inner.floor_at(frame.cell(place), frame.height(place)) {
            Some(floor) => floor,
            None => World::placed(inner.clone(), *frame).footing([x, y, z])?,
        };
        put(out, "out", floor.into())
    })
}

/// The cell of a storey at an x and y of storey 0. Fails if that storey has no floor near it.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_terrain_cell_on(
    terrain: Option<&DflTerrain>,
    x: i32,
    y: i32,
    storey: u32,
    out: Option<&mut MaybeUninit<DflCell>>,
) -> DflStatus {
    guard(|| {
        let name = CellName { plan_cell: Cell::new(x, y), storey: storey as usize };
        put(out, "out", need(terrain, "terrain")?.inner.storeys().find(name)?.into())
    })
}

/// The reverse, for any cell that a call has given.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_terrain_locate(
    terrain: Option<&DflTerrain>,
    x: i32,
    y: i32,
    out: Option<&mut MaybeUninit<DflLocation>>,
) -> DflStatus {
    guard(|| {
        let terrain = &need(terrain, "terrain")?.inner;
        let cell = Cell::new(x, y);
        let height = terrain
            .ground_height(cell)
            .ok_or_else(|| bad(format!("{cell} is outside the level")))?;
        let CellName { plan_cell, storey } = terrain.storeys().name(cell);
        put(out, "out", DflLocation { plan_cell: plan_cell.into(), storey: storey as u32, height })
    })
}
