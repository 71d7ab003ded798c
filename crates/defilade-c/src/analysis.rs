//! The main job, and its layers.

use crate::{
    boundary::{
        DflCell, DflStatus, Options, bad, create, fill, guard, init, list, need, pick, put, read,
    },
    terrain::DflTerrain,
};
use defilade::{Analysis, AnalysisOptions, Cell, PartitionOptions, Space};
use std::mem::MaybeUninit;

/// Clearance, regions, chokes, traffic, shape and exposure.
pub struct DflAnalysis(pub Analysis);

/// Settings of the regions for a kind of level.
#[repr(C)]
#[allow(dead_code, reason = "it names numbers for C")]
pub enum DflPreset {
    Default = 0,
    Indoor = 1,
    Rts = 2,
}

/// A number for each cell. Whole numbers over 16,777,216 are rounded.
#[repr(C)]
#[allow(dead_code, reason = "it names numbers for C")]
pub enum DflLayer {
    /// Metres to the nearest blocked cell.
    Clearance = 0,
    /// The region's id, and 0 where blocked.
    Regions = 1,
    /// The share of routes over the cell.
    Traffic = 2,
    /// 0 blocked, 1 open ground, 2 street, 3 junction, 4 room.
    Shape = 3,
    /// How many walkable cells see the cell.
    Exposure = 4,
}

/// Options for `dfl_analysis_new`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct DflAnalysisOptions {
    pub size: usize,
    pub seed: u64,
    /// A DflPreset.
    pub preset: u32,
    /// NaN, the default, is the preset's.
    pub merge_ratio: f32,
    /// Above 0, the regions are of sight at this height, and not of movement.
    pub eye_height: f32,
    /// The metres within which exposure is counted.
    pub exposure_range: f32,
}

impl Options for DflAnalysisOptions {
    fn defaults() -> Self {
        Self {
            size: size_of::<Self>(),
            seed: 0,
            preset: 0,
            merge_ratio: f32::NAN,
            eye_height: 0.0,
            exposure_range: f32::INFINITY,
        }
    }
}

/// An area that is wider than the ways out of it. Its id is its place in the list, from 1.
#[repr(C)]
pub struct DflRegion {
    pub centre: DflCell,
    /// In square metres.
    pub area: f32,
}

/// A way between two regions. Its id is its place in the list, from 1.
#[repr(C)]
pub struct DflChoke {
    pub cell: DflCell,
    pub regions: [u32; 2],
    /// In metres.
    pub width: f32,
    /// The share of routes through it.
    pub traffic: f32,
    /// Whether closing it cuts the map in two.
    pub is_critical: bool,
}

/// Sets the defaults. Pass `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_analysis_options_init(
    options: *mut DflAnalysisOptions,
    size: usize,
) -> DflStatus {
    unsafe { init(options, size) }
}

/// Analyses a terrain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_analysis_new(
    terrain: Option<&DflTerrain>,
    options: *const DflAnalysisOptions,
    out: Option<&mut MaybeUninit<*mut DflAnalysis>>,
) -> DflStatus {
    create(out, || {
        let given = unsafe { read(options) }?;
        let mut settings = AnalysisOptions::default();
        settings.partition = preset(given.preset)?;
        if !given.merge_ratio.is_nan() {
            settings.partition.merge_ratio = given.merge_ratio;
        }
        if given.eye_height != 0.0 {
            settings.space = Space::Sight { eye_height: given.eye_height };
        }
        (settings.traffic.seed, settings.exposure.seed, settings.exposure.range) =
            (given.seed, given.seed, given.exposure_range);
        Ok(DflAnalysis(Analysis::new(&need(terrain, "terrain")?.inner, &settings)?))
    })
}

/// Frees an analysis.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_analysis_free(_analysis: Option<Box<DflAnalysis>>) {}

/// One DflLayer, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_analysis_layer(
    analysis: Option<&DflAnalysis>,
    layer: u32,
    buffer: *mut f32,
    capacity: usize,
) -> DflStatus {
    guard(|| {
        let parts = &need(analysis, "analysis")?.0;
        let values = match layer {
            0 => parts.clearance().to_layer(),
            1 => parts.partition().labels().map(|label| label as f32),
            2 => parts.traffic().to_layer(),
            3 => parts.shapes().map(|shape| f32::from(shape as u8)),
            4 => parts.exposure().counts().map(|count| count as f32),
            _ => return Err(bad(format!("there is no layer {layer}"))),
        };
        unsafe { fill(buffer, capacity, values.into_vec().into_iter()) }
    })
}

/// A cell's region, or 0 if it is blocked.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_analysis_region_at(
    analysis: Option<&DflAnalysis>,
    x: i32,
    y: i32,
    out: Option<&mut MaybeUninit<u32>>,
) -> DflStatus {
    guard(|| {
        let label = need(analysis, "analysis")?.0.partition().labels().get(Cell::new(x, y));
        put(out, "out", label.ok_or_else(|| bad(format!("{x},{y} is outside the level")))?)
    })
}

/// The regions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_analysis_regions(
    analysis: Option<&DflAnalysis>,
    buffer: *mut DflRegion,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| {
        let regions = need(analysis, "analysis")?.0.partition().regions().iter();
        unsafe {
            list(
                buffer,
                capacity,
                count,
                regions.map(|region| DflRegion {
                    centre: region.centre().into(),
                    area: region.area(),
                }),
            )
        }
    })
}

/// The chokes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_analysis_chokes(
    analysis: Option<&DflAnalysis>,
    buffer: *mut DflChoke,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DflStatus {
    guard(|| {
        let analysis = &need(analysis, "analysis")?.0;
        let chokes = analysis.partition().chokes().iter().map(|choke| DflChoke {
            cell: choke.cell().into(),
            regions: choke.regions().map(|id| id.get()),
            width: choke.width(),
            traffic: analysis.traffic().through(choke.id()),
            is_critical: choke.is_critical(),
        });
        unsafe { list(buffer, capacity, count, chokes) }
    })
}

/// The options of a [`DflPreset`].
pub(crate) fn preset(number: u32) -> crate::boundary::Result<PartitionOptions> {
    let presets =
        [PartitionOptions::default(), PartitionOptions::indoor(), PartitionOptions::rts()];
    Ok(pick("preset", number, &presets.each_ref())?.clone())
}
