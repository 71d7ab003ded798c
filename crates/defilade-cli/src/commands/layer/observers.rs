//! The flags that say who looks, and which layers take each flag.

use super::{Arguments, Name};
use crate::flags::{Point, parse_point};
use anyhow::{Result, ensure};
use clap::Args;

#[derive(Args)]
#[command(next_help_heading = "Observers")]
pub struct ObserverFlags {
    /// An observer, a watcher, a threat or the source of a field; give the flag once for each
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    pub from: Vec<Point>,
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

impl Arguments {
    /// A flag that the layer would pass over in silence is refused.
    pub(super) fn check(&self) -> Result<()> {
        let name = self.name;
        let looks = &self.observers;
        let sight = &self.analysis.sight;
        let routes = &self.routes;
        let is_view = name.is_view();
        let has_from = !looks.from.is_empty();
        let is_exposure = name == Name::Exposure;
        let is_cover_beside = name == Name::Cover && !has_from;
        for (is_given, applies, flag, place) in [
            (
                has_from,
                is_view || is_exposure || name == Name::Cover || name.is_field(),
                "--from",
                "views, `exposure`, `cover` and fields",
            ),
            (
                looks.facing.is_some(),
                is_cover_beside || looks.cone.is_some(),
                "--facing",
                "views with a --cone, and `cover` without --from",
            ),
            (looks.cone.is_some(), is_view, "--cone", "views"),
            (
                looks.lit_walls,
                is_view && name != Name::Defilade,
                "--lit-walls",
                "`view`, `view-count` and `peek`",
            ),
            (
                sight.target_height.is_some(),
                name.has_range(),
                "--target-height",
                "views and `exposure`",
            ),
            (
                self.analysis.is_space_sight(),
                !name.is_of_routes(),
                "--space sight",
                "clearance, regions, traffic and shape",
            ),
            (sight.range.is_some(), name.has_range(), "--range", "views and `exposure`"),
            (
                sight.mode().is_some(),
                is_exposure && !has_from,
                "sampling",
                "`exposure` without --from",
            ),
            (!looks.weights.is_empty(), is_exposure, "--weights", "`exposure`"),
            (
                looks.reach.is_some(),
                is_cover_beside || name == Name::CoverDirections,
                "--reach",
                "`cover` without --from, and `cover-directions`",
            ),
            (
                looks.spot_spacing.is_some(),
                name == Name::CoverSpots,
                "--spot-spacing",
                "`cover-spots`",
            ),
            (
                self.unit.is_given(),
                name == Name::Fits || name.is_of_routes(),
                "a unit's size",
                "`fits` and the layers of routes",
            ),
            (routes.changes_rule(), name.is_of_routes(), "--moves", "the layers of routes"),
            (
                routes.links.is_given() || routes.costs.is_given(),
                name.is_field() || (name == Name::Traffic && !self.analysis.is_space_sight()),
                "a flag of links or costs",
                "`distance`, `reachable`, `flow`, `flee` and the `traffic` of movement",
            ),
            (
                routes.max_cost.is_some() || routes.snap,
                name.is_field(),
                "--max-cost or --snap",
                "`distance`, `reachable`, `flow` and `flee`",
            ),
            (self.fear.is_some(), name == Name::Flee, "--fear", "`flee`"),
        ] {
            ensure!(applies || !is_given, "{flag} has no effect here; it is for {place}");
        }
        ensure!(has_from || !is_view, "this layer needs an observer; add --from X,Y");
        ensure!(has_from || !name.is_field(), "this layer needs a source; add --from X,Y");
        ensure!(
            self.unit.is_given() || name != Name::Fits,
            "the layer `fits` needs --radius or --footprint"
        );
        let weights = looks.weights.len();
        let watchers = looks.from.len();
        ensure!(
            weights == 0 || weights == watchers,
            "there are {weights} weight(s) for {watchers} --from; give one for each"
        );
        Ok(())
    }
}
