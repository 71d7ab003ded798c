//! Lines of sight, views and cover.

use crate::{
    boundary::{DflCell, DflStatus, Options, cells, create, guard, init, list, need, put, read},
    terrain::DflTerrain,
};
use defilade::{Cell, CoverSpot, Eye, Sight, SightOptions, View, ViewOptions};
use std::{mem::MaybeUninit, sync::OnceLock};

/// Who sees what.
pub struct DflSight(pub Sight, OnceLock<Vec<CoverSpot>>);

impl DflSight {
    /// Kept for queries until the next update.
    pub(crate) fn cover_spots(&self) -> &[CoverSpot] {
        self.1.get_or_init(|| {
            self.0.cover_spots(&Default::default()).expect("the defaults are valid")
        })
    }
}

/// The cells that an observer sees. Once warm, a new view into it allocates nothing.
pub struct DflView(pub(crate) View);

/// Lengths are metres.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct DflViewOptions {
    pub size: usize,
    pub eye_height: f32,
    pub target_height: f32,
    pub range: f32,
    /// In degrees, clockwise from east.
    pub facing: f32,
    /// The whole angle, in degrees.
    pub cone: f32,
    /// Not 0 to add the walls that are lit.
    pub lit_walls: u32,
}

impl Options for DflViewOptions {
    fn defaults() -> Self {
        let ViewOptions { target_height, range, facing, cone, .. } = ViewOptions::default();
        Self {
            size: size_of::<Self>(),
            eye_height: Eye::STANDING,
            target_height,
            range,
            facing,
            cone,
            lit_walls: 0,
        }
    }
}

impl From<DflViewOptions> for ViewOptions {
    fn from(given: DflViewOptions) -> Self {
        Self::default()
            .with_range(given.range)
            .with_facing(given.facing)
            .with_cone(given.cone)
            .with_target_height(given.target_height)
            .with_lit_walls(given.lit_walls != 0)
    }
}

/// Sets the defaults. Pass `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_view_options_init(
    options: *mut DflViewOptions,
    size: usize,
) -> DflStatus {
    unsafe { init(options, size) }
}

/// Prepares a terrain for sight.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_sight_new(
    terrain: Option<&DflTerrain>,
    out: Option<&mut MaybeUninit<*mut DflSight>>,
) -> DflStatus {
    create(out, || {
        Ok(DflSight(
            Sight::new(&need(terrain, "terrain")?.inner, &SightOptions::default())?,
            OnceLock::new(),
        ))
    })
}

/// Frees a sight.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_sight_free(_sight: Option<Box<DflSight>>) {}

/// Takes in the terrain's changes between two corners.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_sight_update(
    sight: Option<&mut DflSight>,
    terrain: Option<&DflTerrain>,
    x0: i32,
    y0: i32,
    x1: i32,
    y1: i32,
) -> DflStatus {
    guard(|| {
        let DflSight(sight, spots) = need(sight, "sight")?;
        spots.take();
        Ok(sight
            .update(&need(terrain, "terrain")?.inner, [Cell::new(x0, y0), Cell::new(x1, y1)])?)
    })
}

/// Whether eyes at one height over a cell see a target at a height over another.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_sight_sees(
    sight: Option<&DflSight>,
    x: i32,
    y: i32,
    eye_height: f32,
    target_x: i32,
    target_y: i32,
    target_height: f32,
    out: Option<&mut MaybeUninit<bool>>,
) -> DflStatus {
    guard(|| {
        let eye = Eye::new(Cell::new(x, y), eye_height)?;
        let target = Eye::new(Cell::new(target_x, target_y), target_height)?;
        put(out, "out", need(sight, "sight")?.0.sees(eye, target)?)
    })
}

/// A cell's cover against standing threats: 0 none, 1 low, 2 full.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_sight_cover(
    sight: Option<&DflSight>,
    x: i32,
    y: i32,
    threats: *const DflCell,
    threat_count: usize,
    out: Option<&mut MaybeUninit<u32>>,
) -> DflStatus {
    guard(|| {
        let threats = unsafe { cells(threats, threat_count, "threats") }?;
        put(out, "out", need(sight, "sight")?.0.cover_against(Cell::new(x, y), &threats)? as u32)
    })
}

/// Replaces a view by that from a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_sight_view(
    sight: Option<&DflSight>,
    x: i32,
    y: i32,
    options: *const DflViewOptions,
    view: Option<&mut DflView>,
) -> DflStatus {
    guard(|| {
        let given = unsafe { read(options) }?;
        let settings = ViewOptions::from(given);
        Ok(need(sight, "sight")?.0.view(
            Eye::new(Cell::new(x, y), given.eye_height)?,
            &settings,
            &mut need(view, "view")?.0,
        )?)
    })
}

/// An empty view.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_view_new(out: Option<&mut MaybeUninit<*mut DflView>>) -> DflStatus {
    create(out, || Ok(DflView(View::new())))
}

/// Frees a view.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_view_free(_view: Option<Box<DflView>>) {}

/// Whether a cell is in a view.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_view_contains(
    view: Option<&DflView>,
    x: i32,
    y: i32,
    out: Option<&mut MaybeUninit<bool>>,
) -> DflStatus {
    guard(|| put(out, "out", need(view, "view")?.0.contains(Cell::new(x, y))))
}

/// The cells of a view, in no set order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_view_cells(
    view: Option<&DflView>,
    buffer: *mut DflCell,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| {
        let view = &need(view, "view")?.0;
        let mut cells = view.cells();
        unsafe {
            list(
                buffer,
                capacity,
                count,
                (0..view.count()).map(|_| cells.next().unwrap_or_default().into()),
            )
        }
    })
}
