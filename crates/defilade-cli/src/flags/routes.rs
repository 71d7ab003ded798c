//! The flags of units, moves and costs, for paths and for the layers of routes.

use super::{FilterFlags, LinkFlags};
use crate::{output::warn, stopwatch::Stopwatch};
use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use defilade::{Cell, CostLayer, Layer, Link, MoveRule, RouteMap, RouteOptions, Storeys, Unit};
use defilade_formats::{Level, read_npy};
use std::path::PathBuf;

#[derive(Args)]
#[command(next_help_heading = "Unit")]
pub struct UnitFlags {
    /// The radius of a round unit [default: 0]
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    radius: Option<f32>,
    /// The side of a square unit in cells
    #[arg(long, value_name = "N", conflicts_with = "radius")]
    pub footprint: Option<usize>,
}

impl UnitFlags {
    pub fn is_given(&self) -> bool {
        self.radius.is_some() || self.footprint.is_some()
    }

    pub fn unit(&self) -> Result<Unit> {
        let unit = self.radius.map(Unit::disc).or(self.footprint.map(Unit::square));
        Ok(unit.transpose()?.unwrap_or_default())
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Moves {
    /// A diagonal needs both cells beside it free
    #[value(alias = "8")]
    Eight,
    /// No diagonals
    #[value(alias = "4")]
    Four,
    /// A diagonal needs one cell beside it free
    CutCorners,
    /// A diagonal may pass between two walls that touch
    Squeeze,
}

#[derive(Args)]
pub struct CostFlags {
    /// An extra cost for each metre on each cell, such as the layer `view` or `clearance`
    #[arg(long, value_name = "FILE.npy", help_heading = "Routes")]
    costs: Option<PathBuf>,
    /// Multiplies --costs [default: 1]
    #[arg(
        long,
        value_name = "W",
        requires = "costs",
        allow_negative_numbers = true,
        help_heading = "Routes"
    )]
    cost_weight: Option<f32>,
}

impl CostFlags {
    pub fn is_given(&self) -> bool {
        self.costs.is_some()
    }

    /// The values of `--costs`, and the same as checked and weighted costs.
    pub fn read(&self, storeys: &Storeys) -> Result<Option<(Layer, CostLayer)>> {
        let Some(path) = &self.costs else { return Ok(None) };
        let values = read_npy(path, storeys)?;
        let costs = CostLayer::new(&values, self.cost_weight.unwrap_or(1.0));
        Ok(Some((values, costs.with_context(|| path.display().to_string())?)))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Routes")]
pub struct RouteFlags {
    /// The steps that a unit may take [default: eight]
    #[arg(long, value_name = "RULE", ignore_case = true)]
    moves: Option<Moves>,
    #[command(flatten)]
    pub links: LinkFlags,
    #[command(flatten)]
    pub costs: CostFlags,
    #[command(flatten)]
    filter: FilterFlags,
    /// Search no further than this cost, which on plain ground is metres [default: inf]
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    pub max_cost: Option<f32>,
    /// Move a point that the unit does not fit on to the nearest cell where it does, and not through a wall
    #[arg(long)]
    pub snap: bool,
}

impl RouteFlags {
    /// Whether a flag changes what routes there are, or what they cost.
    pub fn changes_routes(&self) -> bool {
        self.changes_rule() || self.changes_search()
    }

    pub fn changes_rule(&self) -> bool {
        self.moves.is_some()
    }

    pub fn changes_search(&self) -> bool {
        self.links.is_given()
            || self.costs.is_given()
            || self.filter.is_given()
            || self.max_cost.is_some()
    }

    pub fn map(
        &self,
        level: &Level,
        links: Vec<Link>,
        unit: Unit,
        stopwatch: &Stopwatch,
    ) -> Result<RouteMap> {
        let terrain = &level.terrain;
        let options = self.options(links, unit).with_filter(self.filter.filter(terrain)?);
        let map = stopwatch.stage("routes", |_| RouteMap::new(terrain, &options))?;
        for &Link { from, to, .. } in map.links().iter().filter(|link| link.radii.is_none()) {
            if let Some(end) = [from, to].into_iter().find(|&end| !map.free_cells().get(end)) {
                let [from, to, end] = [from, to, end].map(|cell| map.storeys().name(cell));
                warn(format_args!(
                    "the link {from}:{to} is closed, since the unit does not fit on {end}"
                ));
            }
        }
        Ok(map)
    }

    fn options(&self, links: Vec<Link>, unit: Unit) -> RouteOptions {
        let mut options = RouteOptions::default();
        options.unit = unit;
        options.links = links;
        options.moves = match self.moves.unwrap_or(Moves::Eight) {
            Moves::Eight => MoveRule::Eight,
            Moves::Four => MoveRule::Four,
            Moves::CutCorners => MoveRule::CutCorners,
            Moves::Squeeze => MoveRule::Squeeze,
        };
        options
    }

    /// With `--snap`, moves each point to where the unit fits, and says so.
    pub fn placed(&self, map: &RouteMap, points: &[Cell]) -> Vec<Cell> {
        let place = |&point: &Cell| {
            let moved = map.snap(point).filter(|&moved| moved != point)?;
            let [from, to] = [point, moved].map(|cell| map.storeys().name(cell));
            warn(format_args!("{from} is moved to {to}, the nearest cell that the unit fits on"));
            Some(moved)
        };
        points
            .iter()
            .map(|point| self.snap.then(|| place(point)).flatten().unwrap_or(*point))
            .collect()
    }
}

/// Adds the command line's remedy to an end that is misplaced.
pub fn with_snap_hint(error: defilade::Error) -> anyhow::Error {
    match error {
        defilade::Error::Misplaced { nearest: Some(_), .. } => {
            anyhow::anyhow!("{error} (--snap takes it)")
        }
        defilade::Error::Position(message) if message.contains("the nearest walkable cell") => {
            anyhow::anyhow!("{message} (--snap takes it)")
        }
        _ => error.into(),
    }
}
