//! The flags of sight, exposure and watch posts.

use super::set;
use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use defilade::{AnalysisOptions, CornerRule, ExposureMode, Eye, HeightRule};

const DEFAULT_SAMPLES: usize = 4096;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Corners {
    /// One wall at a corner blocks a line through it
    Strict,
    /// Only two walls that meet there do
    Loose,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Mode {
    /// Ask every walkable cell
    Exact,
    /// Ask as many as --samples says
    Sampled,
    /// Exact if that is quick, and otherwise sampled
    Auto,
}

#[derive(Args)]
#[group(id = "sight-flags")]
pub struct SightFlags {
    /// The height at which cells are looked at [default: the eye height, but at most 1.7]
    #[arg(long, value_name = "M", help_heading = "Sight")]
    pub target_height: Option<f32>,
    /// How far a view reaches, and within which distance exposure counts [default: inf]
    #[arg(long, value_name = "M", help_heading = "Sight")]
    pub range: Option<f32>,
    /// What blocks a line that passes exactly through a corner [default: strict]
    #[arg(long, ignore_case = true, help_heading = "Sight")]
    corners: Option<Corners>,
    /// Use the RTS rule: ground this much higher is hidden, and lower ground hides nothing; 0 for off
    #[arg(long, value_name = "M", help_heading = "Sight")]
    cliff_height: Option<f32>,
    /// Bushes and smoke block nothing, which gives lines of fire and solid cover
    #[arg(long, value_name = "BOOL", help_heading = "Sight")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    ignore_bushes: Option<bool>,
    /// How exposure is counted [default: exact for `layer`, auto for `analyze`]
    #[arg(long, value_name = "MODE", ignore_case = true, help_heading = "Sight")]
    exposure: Option<Mode>,
    /// Sample exposure with this many watchers [default when sampled: 4096]
    #[arg(long, value_name = "N", help_heading = "Sight")]
    samples: Option<usize>,

    /// Watch posts are at most this far from their choke [default: 30]
    #[arg(long, value_name = "M", help_heading = "Watching chokes")]
    watch_range: Option<f32>,
    /// The distance that scores best [default: 12, or in proportion to --watch-range]
    #[arg(long, value_name = "M", help_heading = "Watching chokes")]
    best_range: Option<f32>,
    /// Ambushes are at most this long a walk from their choke [default: 10]
    #[arg(long, value_name = "M", help_heading = "Watching chokes")]
    ambush_range: Option<f32>,
    /// On a level of meshes, a unit of this radius fits on each post and ambush [default: 0.4]
    #[arg(long, value_name = "M", help_heading = "Watching chokes")]
    watch_radius: Option<f32>,
    /// How many posts, and how many ambushes, on each side of a choke [default: 2]
    #[arg(long, value_name = "N", help_heading = "Watching chokes")]
    per_side: Option<usize>,
}

impl SightFlags {
    /// The exposure mode, if the flags name one.
    pub fn mode(&self) -> Option<ExposureMode> {
        match (self.exposure, self.samples) {
            (Some(Mode::Exact), _) => Some(ExposureMode::Exact),
            (Some(Mode::Auto), _) => Some(ExposureMode::Auto),
            (None, None) => None,
            (_, samples) => {
                Some(ExposureMode::Sampled { watchers: samples.unwrap_or(DEFAULT_SAMPLES) })
            }
        }
    }

    pub(super) fn apply(
        &self,
        options: &mut AnalysisOptions,
        eye_height: Option<f32>,
    ) -> Result<()> {
        ensure!(
            self.samples.is_none() || self.exposure.is_none_or(|mode| mode == Mode::Sampled),
            "--samples is for sampled exposure; leave out one of --samples and --exposure"
        );
        set_heights(options, eye_height, self.target_height);
        let AnalysisOptions { sight, exposure, watch, .. } = options;
        let rule = |corners| {
            if corners == Corners::Loose { CornerRule::Loose } else { CornerRule::Strict }
        };
        set(&mut sight.corners, self.corners.map(rule));
        let rule = |height| {
            if height == 0.0 { HeightRule::Columns } else { HeightRule::Cliffs { height } }
        };
        set(&mut sight.heights, self.cliff_height.map(rule));
        set(&mut sight.ignore_bushes, self.ignore_bushes);

        set(&mut exposure.range, self.range);
        set(&mut exposure.mode, self.mode());

        let in_proportion = self.watch_range.map(|range| range * (watch.best_range / watch.range));
        set(
            &mut watch.best_range,
            self.best_range.or(in_proportion.filter(|range| range.is_normal())),
        );
        set(&mut watch.range, self.watch_range);
        set(&mut watch.ambush_range, self.ambush_range);
        set(&mut watch.unit_radius, self.watch_radius);
        set(&mut watch.per_side, self.per_side);
        // Either would call every choke unwatchable.
        ensure!(self.per_side != Some(0), "--per-side must be 1 to 16");
        ensure!(
            self.best_range.is_none_or(|best| !(0.0..best / 4.0).contains(&watch.range)),
            "posts are a quarter of --best-range away or more, which is past --watch-range; raise that"
        );
        Ok(())
    }
}

/// Sets the heights that are given. A target height that was never chosen follows the eyes: crouching
/// watchers look for crouching units, but one on a tower does not look for giants.
pub fn set_heights(
    options: &mut AnalysisOptions,
    eye_height: Option<f32>,
    target_height: Option<f32>,
) {
    let AnalysisOptions { exposure, watch, .. } = options;
    let usual = |eye: f32| eye.min(Eye::STANDING);
    let is_usual = exposure.target_height == usual(exposure.eye_height);
    let target_height = target_height.or(eye_height.filter(|_| is_usual).map(usual));
    set(&mut exposure.eye_height, eye_height);
    set(&mut exposure.target_height, target_height);
    set(&mut watch.eye_height, eye_height);
    set(&mut watch.target_height, target_height);
}
