//! A layer that spreads.

use crate::{
    boundary::{DflStatus, create, fill, guard, need, slice},
    terrain::DflTerrain,
};
use defilade::{Cell, Influence, Layer, SpreadOptions};
use std::mem::MaybeUninit;

/// Values that spread over the walkable cells, and never through a wall.
pub struct DflInfluence {
    inner: Influence,
    copy: Layer,
}

/// All 0.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_influence_new(
    terrain: Option<&DflTerrain>,
    out: Option<&mut MaybeUninit<*mut DflInfluence>>,
) -> DflStatus {
    create(out, || {
        let terrain = &need(terrain, "terrain")?.inner;
        Ok(DflInfluence {
            inner: Influence::new(terrain),
            copy: Layer::filled(terrain.size(), 0.0),
        })
    })
}

/// Frees an influence.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_influence_free(_influence: Option<Box<DflInfluence>>) {}

/// Sets one cell.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_influence_set(
    influence: Option<&mut DflInfluence>,
    x: i32,
    y: i32,
    value: f32,
) -> DflStatus {
    guard(|| Ok(need(influence, "influence")?.inner.set(Cell::new(x, y), value)?))
}

/// Sets every cell, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_influence_copy_from(
    influence: Option<&mut DflInfluence>,
    values: *const f32,
    count: usize,
) -> DflStatus {
    guard(|| {
        let inner = &mut need(influence, "influence")?.inner;
        Ok(inner.copy_from(&Layer::from_vec(
            inner.size(),
            unsafe { slice(values, count, "values") }?.to_vec(),
        )?)?)
    })
}

/// One step of propagation, with the decay over a metre and the growth of `docs/influence.md`.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_influence_step(
    influence: Option<&mut DflInfluence>,
    decay: f32,
    growth: f32,
) -> DflStatus {
    guard(|| {
        let mut options = SpreadOptions::default();
        (options.decay, options.growth) = (decay, growth);
        Ok(need(influence, "influence")?.inner.step(&options)?)
    })
}

/// Every cell, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_influence_copy_to(
    influence: Option<&mut DflInfluence>,
    buffer: *mut f32,
    capacity: usize,
) -> DflStatus {
    guard(|| {
        let DflInfluence { inner, copy } = need(influence, "influence")?;
        inner.copy_to(copy)?;
        unsafe { fill(buffer, capacity, copy.values().iter().copied()) }
    })
}
