//! The flags that say who looks, and which layers take each.

use super::Name;
use crate::flags::{SightFlags, parse_cell};
use anyhow::{Result, ensure};
use clap::Args;
use defilade::Cell;

#[derive(Args)]
#[command(next_help_heading = "Observers")]
pub struct ObserverFlags {
    /// An observer, a watcher for `exposure` or a threat for `cover`; give the flag once for each
    #[arg(long, value_name = "X,Y", value_parser = parse_cell, allow_hyphen_values = true)]
    pub from: Vec<Cell>,
    /// The middle of the cone, or the direction of cover: degrees clockwise from east [default: 0]
    #[arg(long, value_name = "DEG", allow_hyphen_values = true)]
    pub facing: Option<f32>,
    /// The whole angle of the cone of view [default: 360]
    #[arg(long, value_name = "DEG")]
    pub cone: Option<f32>,
    /// Add the walls that are lit to a view
    #[arg(long)]
    pub lit_walls: bool,
    /// For `exposure`: one weight for each --from [default: 1 each]
    #[arg(long, value_name = "W,W,...", value_delimiter = ',', allow_hyphen_values = true)]
    pub weights: Vec<f32>,
    /// How far away a blocker still gives cover; the next cell always does [default: 1]
    #[arg(long, value_name = "M")]
    pub reach: Option<f32>,
    /// The gap between cover spots along a wall [default: 2]
    #[arg(long, value_name = "M")]
    pub spot_spacing: Option<f32>,
}

impl ObserverFlags {
    /// A flag that the layer would pass over in silence is refused.
    pub fn check(&self, name: Name, sight: &SightFlags) -> Result<()> {
        let is_view = name.is_view();
        let (has_from, is_exposure) = (!self.from.is_empty(), name == Name::Exposure);
        let is_cover_beside = name == Name::Cover && !has_from;
        for (is_given, applies, flag, place) in [
            (
                has_from,
                is_view || is_exposure || name == Name::Cover,
                "--from",
                "views, `exposure` and `cover`",
            ),
            (
                self.facing.is_some(),
                is_cover_beside || self.cone.is_some(),
                "--facing",
                "views with a --cone, and `cover` without --from",
            ),
            (self.cone.is_some(), is_view, "--cone", "views"),
            (self.lit_walls, is_view, "--lit-walls", "views"),
            (sight.range.is_some(), name.has_range(), "--range", "views and `exposure`"),
            (
                sight.mode().is_some(),
                is_exposure && !has_from,
                "sampling",
                "`exposure` without --from",
            ),
            (!self.weights.is_empty(), is_exposure, "--weights", "`exposure`"),
            (
                self.reach.is_some(),
                is_cover_beside || name == Name::CoverDirections,
                "--reach",
                "`cover` without --from, and `cover-directions`",
            ),
            (
                self.spot_spacing.is_some(),
                name == Name::CoverSpots,
                "--spot-spacing",
                "`cover-spots`",
            ),
        ] {
            ensure!(applies || !is_given, "{flag} has no effect here; it is for {place}");
        }
        ensure!(has_from || !is_view, "this layer needs an observer; add --from X,Y");
        let (weights, watchers) = (self.weights.len(), self.from.len());
        ensure!(
            weights == 0 || weights == watchers,
            "there are {weights} weight(s) for {watchers} --from; give one for each"
        );
        Ok(())
    }
}
