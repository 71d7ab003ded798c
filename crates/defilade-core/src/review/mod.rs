//! Level review: faults of layout that a build can check for, and what an edit changed.
//! `docs/review.md` is the guide.
//!
//! The level's own links and those of the traffic join ground for every rule, and two start points are joined if
//! either reaches the other. A finding's cell is the start point, objective or choke that it is about, a cell of the
//! ground, one end of a line of sight, or the middle of an exposed stretch.

mod changes;
mod counterparts;
mod ground;
mod openings;
mod options;
mod sight_lines;
mod starts;

pub use changes::{Changes, ChokeChange, RegionChange, RouteChange};
pub use options::{ReviewOptions, ReviewRule};

use crate::{
    BlockedBy, Cell, Error, Filter, Layer, Link, Partition, Result, RouteMap, RouteOptions, Sight,
    Terrain, Traffic, Unit, memory,
};
use std::fmt;

/// A level with what is known of it, to be held to the rules of a review.
///
/// ```
/// use defilade_core::*;
///
/// let mut terrain = Terrain::from_walkable(BitGrid::from_fn(Size::new(21, 9)?, |cell| cell.x != 15));
/// terrain.add_start_point(Cell::new(2, 2))?;
/// terrain.add_start_point(Cell::new(18, 2))?;
/// let analysis = Analysis::new(&terrain, &AnalysisOptions::default())?;
/// let sight = Sight::new(&terrain, &SightOptions::default())?;
///
/// let review = Review::new(&terrain, &sight, analysis.partition(), analysis.traffic());
/// let findings = review.findings(&ReviewOptions::default())?;
/// assert_eq!((findings[0].rule, findings[0].cell), (ReviewRule::UnreachableStart, Cell::new(18, 2)));
/// # Ok::<(), defilade_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Review<'a> {
    /// The level, with its start points.
    pub terrain: &'a Terrain,
    /// Its sight.
    pub sight: &'a Sight,
    /// Its regions for movement.
    pub partition: &'a Partition,
    /// The traffic over those. Its links and costs hold for every rule.
    pub traffic: &'a Traffic,
    /// Why each cell is blocked, so that islands which a bake has blocked are found too. Default none.
    pub reasons: Option<&'a Layer<BlockedBy>>,
}

/// One breach of a rule. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The rule.
    pub rule: ReviewRule,
    /// False for a warning, which should not fail a build.
    pub is_error: bool,
    /// Its place. For a rule about a start point, that point.
    pub cell: Cell,
    /// A line that shows it, such as the line of sight or the stretch of route. It may be empty.
    pub line: Vec<Cell>,
    message: String,
}

impl Finding {
    fn new(rule: ReviewRule, cell: Cell, message: String) -> Self {
        Self { rule, is_error: true, cell, line: Vec::new(), message }
    }

    fn along(self, line: impl Into<Vec<Cell>>) -> Self {
        Self { line: line.into(), ..self }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl<'a> Review<'a> {
    /// With no reasons.
    pub fn new(
        terrain: &'a Terrain,
        sight: &'a Sight,
        partition: &'a Partition,
        traffic: &'a Traffic,
    ) -> Self {
        Self { terrain, sight, partition, traffic, reasons: None }
    }

    /// Those of the traffic, and the level's own for a unit of some radius.
    fn links(&self, radius: f32) -> Vec<Link> {
        let own = self.terrain.links().iter().filter(|link| link.is_for(radius));
        self.traffic.options().links.iter().chain(own).copied().collect()
    }

    /// A review is of the level with every door open.
    fn route_map(&self, unit: Unit) -> Result<RouteMap> {
        let links = self.traffic.options().links.clone();
        let filter = Filter::default().with_unlocks_doors(true);
        RouteMap::new(
            self.terrain,
            &RouteOptions { unit, links, filter, ..RouteOptions::default() },
        )
    }

    /// The findings, in the order of the rules. Fails if an option is out of range, an objective is
    /// outside the level, or the parts are of different levels.
    pub fn findings(&self, options: &ReviewOptions) -> Result<Vec<Finding>> {
        options.check()?;
        let size = self.terrain.size();
        let sizes =
            [self.sight.size(), self.partition.labels().size(), self.traffic.cell_counts().size()];
        if let Some(other) =
            sizes.into_iter().chain(self.reasons.map(Layer::size)).find(|&other| other != size)
        {
            return Err(Error::Sizes { sizes: [other, size] });
        }
        let is_own = self.traffic.choke_counts().len() == self.partition.chokes().len();
        crate::error::ensure(is_own, "the traffic is of other regions")?;
        memory::require_for_runs("a review", self.terrain.walkable(), 1, 80)?;
        let rules = ReviewRule::ALL.iter().copied().filter(|rule| !options.off.contains(rule));
        // The rules about routes go first, so that their map is gone when the others need the memory.
        let of_routes = self.findings_of_routes(rules.clone(), options)?;
        let mut findings = Vec::new();
        for (rule, of_routes) in rules.zip(of_routes) {
            crate::cancel::check();
            let found = match rule {
                ReviewRule::UnreachableIsland => self.islands(options),
                ReviewRule::NarrowOpening => self.narrow_openings(options)?,
                ReviewRule::BusyChoke => self.busy_chokes(options)?,
                ReviewRule::LongSightLine => self.long_sight_lines(options)?,
                _ => of_routes,
            };
            let is_error = !options.warn.contains(&rule);
            findings.extend(
                found
                    .into_iter()
                    .map(|finding| Finding { is_error: finding.is_error && is_error, ..finding }),
            );
        }
        Ok(findings)
    }

    /// A list for each rule, which is empty if the rule is about something else.
    fn findings_of_routes(
        &self,
        rules: impl Iterator<Item = ReviewRule>,
        options: &ReviewOptions,
    ) -> Result<Vec<Vec<Finding>>> {
        let map = self.route_map(Unit::default())?;
        let places = starts::Places::new(self, &map, options)?;
        let findings = |rule| {
            crate::cancel::check();
            match rule {
                ReviewRule::UnreachableStart => Ok(places.unreachable_starts()),
                ReviewRule::UnreachableObjective => Ok(places.unreachable_objectives()),
                ReviewRule::StartsSeeEachOther => places.starts_in_sight(),
                ReviewRule::UnequalDistance => places.unequal_distances(),
                ReviewRule::ExposedRoute => places.exposed_routes(),
                _ => Ok(Vec::new()),
            }
        };
        rules.map(findings).collect()
    }
}

#[cfg(test)]
mod tests;
