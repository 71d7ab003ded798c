//! The sections of exposure and watch posts, and of the options that made them.

use super::container::{List, Sections, SectionsWriter, Tag};
use crate::{Error, Result};
use defilade_core::{
    Ambush, Analysis, AnalysisOptions, BitGrid, Choke, CornerRule, Cover, Exposure, ExposureMode,
    HeightRule, Layer, Terrain, Watch, WatchOptions, WatchPost, sight::RayErrors,
};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};

const OPTIONS: Tag = *b"SGHT";
const EXPOSURE: Tag = *b"EXPO";
const RAY_ERRORS: Tag = *b"ERRS";
const WATCH_RADIUS: Tag = *b"WRAD";
const WATCH: Tag = *b"WTCH";

#[derive(Serialize, Deserialize)]
struct OptionsRecord {
    loose_corners: bool,
    cliff_height: Option<f32>,
    ignore_bushes: bool,
    mode: ModeRecord,
    range: f32,
    /// Of the watchers and the targets.
    heights: [f32; 2],
    seed: u64,
    /// The range, the best range, the ambush range and the spacing.
    watch_lengths: [f32; 4],
    per_side: usize,
    watch_heights: [f32; 2],
}

#[derive(Serialize, Deserialize)]
enum ModeRecord {
    Exact,
    Sampled(usize),
    Auto,
}

#[derive(Serialize, Deserialize)]
struct ExposureRecord<'a> {
    sample_size: Option<usize>,
    /// For each cell of the play area, its count less that of the one before.
    #[serde(with = "serde_bytes")]
    changes: &'a [u8],
}

/// A cell, a cover, and then a post's share, range and score, or an ambush's distance.
type WatchRecord = (Vec<([i32; 2], u8, [f32; 3])>, Vec<([i32; 2], u8, f32)>);

pub(super) fn write(
    out: &mut SectionsWriter<impl Write>,
    terrain: &Terrain,
    analysis: &Analysis,
) -> io::Result<()> {
    out.put(OPTIONS, &OptionsRecord::new(analysis.options()))?;
    let radius = analysis.options().watch.unit_radius;
    if radius != WatchOptions::default().unit_radius {
        out.put(WATCH_RADIUS, &radius)?;
    }

    let exposure = analysis.exposure();
    let mut last = 0;
    let walkable = terrain.play_area();
    let mut changes = walkable
        .cells()
        .map(|cell| exposure.counts()[cell] as i32)
        .map(|count| count - std::mem::replace(&mut last, count));
    let changes = changes.try_fold(Vec::new(), |bytes, change| postcard::to_extend(&change, bytes));
    let changes = &changes.map_err(io::Error::other)?;
    out.put(EXPOSURE, &ExposureRecord { sample_size: exposure.sample_size(), changes })?;

    if let Some(RayErrors { median, most }) = exposure.by_rays() {
        out.put(RAY_ERRORS, &[median, most])?;
    }

    let record = |choke: &Choke| -> WatchRecord {
        let posts = analysis.watch().posts(choke.id());
        let ambushes = analysis.watch().ambushes(choke.id());
        (
            posts
                .map(|post| {
                    (post.cell.into(), post.cover as u8, [post.share, post.range, post.score])
                })
                .collect(),
            ambushes
                .map(|ambush| (ambush.cell.into(), ambush.cover as u8, ambush.distance))
                .collect(),
        )
    };
    out.put(WATCH, &List(|| analysis.partition().chokes().iter().map(record)))
}

/// Also sets the options that these sections hold.
pub(super) fn read(
    sections: &Sections,
    terrain: &Terrain,
    options: &mut AnalysisOptions,
) -> Result<(Exposure, Watch)> {
    sections.get::<OptionsRecord>(OPTIONS)?.apply(options);
    if sections.has(WATCH_RADIUS) {
        options.watch.unit_radius = sections.get(WATCH_RADIUS)?;
    }
    let exposure = read_exposure(sections.get(EXPOSURE)?, &terrain.play_area())?;
    let errors = sections.has(RAY_ERRORS).then(|| sections.get(RAY_ERRORS)).transpose()?;
    let exposure =
        exposure.with_ray_errors(errors.map(|[median, most]: [u32; 2]| RayErrors { median, most }));
    Ok((exposure, read_watch(sections.get(WATCH)?)?))
}

fn read_exposure(mut record: ExposureRecord, walkable: &BitGrid) -> Result<Exposure> {
    let wrong_length = || Error::new("the exposure does not have one count for each walkable cell");
    defilade_core::require_memory(
        "reading a layer",
        size_of::<u32>() * walkable.size().cell_count(),
    )?;
    let mut counts = Layer::filled(walkable.size(), 0);
    let mut count = 0_u32;
    for cell in walkable.cells() {
        let change;
        (change, record.changes) =
            postcard::take_from_bytes(record.changes).map_err(|_| wrong_length())?;
        count = count.wrapping_add_signed(change);
        counts[cell] = count;
    }
    if !record.changes.is_empty() {
        return Err(wrong_length());
    }
    Ok(Exposure::from_parts(counts, walkable.count(), record.sample_size)?)
}

fn read_watch(records: Vec<WatchRecord>) -> Result<Watch> {
    let checked = |cover: u8, numbers: &[f32]| {
        let is_possible = numbers.iter().all(|number| (0.0..f32::INFINITY).contains(number));
        let cover = Cover::ALL.get(usize::from(cover)).filter(|_| is_possible);
        cover.copied().ok_or_else(|| Error::new("a watch post or an ambush is impossible"))
    };
    let mut watch = Watch::default();
    for (posts, ambushes) in records {
        let posts = posts.into_iter().map(|(cell, cover, numbers @ [share, range, score])| {
            Ok(WatchPost::new(cell.into(), share, range, checked(cover, &numbers)?, score))
        });
        let ambushes = ambushes.into_iter().map(|(cell, cover, distance)| {
            Ok(Ambush::new(cell.into(), distance, checked(cover, &[distance])?))
        });
        watch.push(&posts.collect::<Result<Vec<_>>>()?, &ambushes.collect::<Result<Vec<_>>>()?)?;
    }
    Ok(watch)
}

impl OptionsRecord {
    fn new(AnalysisOptions { sight, exposure, watch, .. }: &AnalysisOptions) -> Self {
        Self {
            loose_corners: sight.corners == CornerRule::Loose,
            cliff_height: if let HeightRule::Cliffs { height } = sight.heights {
                Some(height)
            } else {
                None
            },
            ignore_bushes: sight.ignore_bushes,
            mode: match exposure.mode {
                ExposureMode::Sampled { watchers } => ModeRecord::Sampled(watchers),
                ExposureMode::Auto => ModeRecord::Auto,
                _ => ModeRecord::Exact,
            },
            range: exposure.range,
            heights: [exposure.eye_height, exposure.target_height],
            seed: exposure.seed,
            watch_lengths: [watch.range, watch.best_range, watch.ambush_range, watch.spacing],
            per_side: watch.per_side,
            watch_heights: [watch.eye_height, watch.target_height],
        }
    }

    fn apply(self, AnalysisOptions { sight, exposure, watch, .. }: &mut AnalysisOptions) {
        sight.corners = if self.loose_corners { CornerRule::Loose } else { CornerRule::Strict };
        sight.heights =
            self.cliff_height.map_or(HeightRule::Columns, |height| HeightRule::Cliffs { height });
        sight.ignore_bushes = self.ignore_bushes;
        exposure.mode = match self.mode {
            ModeRecord::Exact => ExposureMode::Exact,
            ModeRecord::Sampled(watchers) => ExposureMode::Sampled { watchers },
            ModeRecord::Auto => ExposureMode::Auto,
        };
        (exposure.range, exposure.seed) = (self.range, self.seed);
        [exposure.eye_height, exposure.target_height] = self.heights;
        [watch.range, watch.best_range, watch.ambush_range, watch.spacing] = self.watch_lengths;
        watch.per_side = self.per_side;
        [watch.eye_height, watch.target_height] = self.watch_heights;
    }
}
