//! What a query asks. Points and layers go by name, so that one query serves every unit and frame.

use crate::{
    Error, Result,
    error::{check_not_negative, check_range, ensure},
    grid::Cell,
    influence::{Blend, Curve},
    sight::Eye,
    terrain::Unit,
};

/// Candidates, tests that filter and score them, and how the answer is chosen among those left.
///
/// Every candidate is tried, and every measure is exact.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// The cells to try.
    pub candidates: Candidates,
    /// Filters run first, the cheapest first, whatever their order here.
    pub tests: Vec<Test>,
    /// How scores make one. Default the geometric mean.
    pub blend: Blend,
    /// Default [`Selection::Best`].
    pub selection: Selection,
    /// The most positions in the answer. Default 5.
    pub count: usize,
    /// The least distance between two of them, in metres. Default 0.
    pub spacing: f32,
}

/// Cells that the unit fits on. Each string names points of the [`Situation`](super::Situation), and
/// distances are in metres from the nearest of them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Candidates {
    /// All of them.
    Everywhere,
    /// The points themselves.
    Points(String),
    /// Within a distance.
    Radius(String, f32),
    /// From one distance to another.
    Ring(String, f32, f32),
    /// Within a cost of the route.
    Reachable(String, f32),
    /// In the regions of the points.
    Region(String),
    /// The cover spots within a distance.
    CoverSpots(String, f32),
    /// Within a distance of the choke that is nearest to each point.
    NearChoke(String, f32),
}

/// A number for each candidate. Each string names points of the situation, or for `Layer` a layer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Measure {
    /// In metres, to the nearest point.
    Distance(String),
    /// The same, but infinite across any door or other narrowing: the room that a wall there leaves.
    Room(String),
    /// The cost of the route from the nearest point, or infinity. A point that the unit does not fit on
    /// counts as the nearest cell where it does.
    PathDistance(String),
    /// The share of the points from which a standing unit sees one here, with its eyes at this height.
    Seen(String, f32),
    /// The share from which it does not.
    Hidden(String, f32),
    /// The share of the points on which a unit here, with its eyes at this height, sees one stand.
    Sees(String, f32),
    /// 1 if no point sees a unit stand here, 0.5 if none sees it crouch, and otherwise 0.
    CoverFrom(String),
    /// The same for the best cover beside the cell, in any direction.
    Cover,
    /// The same for the cover beside the cell that is towards a point, as a mean over them. Unlike
    /// `CoverFrom`, it also counts for a unit that looks over or round that cover.
    CoverTowards(String),
    /// In metres, to the nearest wall.
    Clearance,
    /// Of the ground, in metres.
    Height,
    /// 1 if a unit of this size fits, and otherwise 0.
    Fits(Unit),
    /// In degrees, at the middle of the first points, from the middle of the second to the candidate.
    Angle(String, String),
    /// The value of a layer.
    Layer(String),
}

/// From a measure to a score.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Preference {
    /// From 0.1 for the lowest of the candidates to 1 for the highest, so that it vetoes none.
    High,
    /// The other way round.
    Low,
    /// A score of 0 removes the candidate, unless the blend is the mean.
    Curve(Curve),
}

/// A measure that filters, scores or both.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Test {
    /// For the designer.
    pub name: String,
    /// What it looks at.
    pub measure: Measure,
    /// A candidate with a lower value is removed. Default minus infinity.
    pub min: f32,
    /// So is one with a higher value. Default infinity.
    pub max: f32,
    /// Default `None`: it gives no score.
    pub preference: Option<Preference>,
    /// Of its score. Default 1.
    pub weight: f32,
}

/// How the answer is chosen among the candidates that are left.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Selection {
    /// The highest scores.
    Best,
    /// One after another, each the one that sees the most that those before it do not. Its score is that
    /// share of what is watched. [`Query::guards`] makes one.
    #[non_exhaustive]
    Guards {
        /// How far a guard sees, in metres.
        range: f32,
        /// The cells to watch.
        watched: Candidates,
    },
    /// The fewest that separate two sets of points, however many that is. Of equally few, the wall
    /// nearest the first. [`Query::wall_off`] makes one.
    #[non_exhaustive]
    Wall {
        /// The names of the two sets.
        sides: [String; 2],
    },
    /// For each cluster of some points, the building site at the least mean distance, within a walk of the
    /// cluster. No two overlap. [`Query::base_sites`] makes one.
    #[non_exhaustive]
    Sites {
        /// The name of the points.
        resources: String,
        /// Points are of one cluster if no more than this many metres lie between them.
        cluster: f32,
        /// Of the building, in cells.
        side: usize,
        /// The least distance from a point to a cell of the building, in metres.
        gap: f32,
    },
}

impl Test {
    /// It neither filters nor scores yet.
    pub fn new(name: impl Into<String>, measure: Measure) -> Self {
        let min = f32::NEG_INFINITY;
        let max = f32::INFINITY;
        Self { name: name.into(), measure, min, max, preference: None, weight: 1.0 }
    }

    /// Removes the candidates with a lower value.
    #[must_use]
    pub fn at_least(self, min: f32) -> Self {
        Self { min, ..self }
    }

    /// Removes the candidates with a higher value.
    #[must_use]
    pub fn at_most(self, max: f32) -> Self {
        Self { max, ..self }
    }

    /// Scores the candidates.
    #[must_use]
    pub fn prefer(self, preference: Preference, weight: f32) -> Self {
        Self { preference: Some(preference), weight, ..self }
    }

    /// Fails if a number is out of range.
    pub fn check(&self) -> Result<()> {
        let check = || {
            ensure(
                self.min <= self.max,
                "its least and greatest value must be numbers, in that order",
            )?;
            if let Measure::Seen(_, height)
            | Measure::Hidden(_, height)
            | Measure::Sees(_, height) = self.measure
            {
                Eye::new(Cell::default(), height)?;
            }
            Blend::check_weight(self.weight)
        };
        check().map_err(|error| self.blame(&error))
    }

    pub(super) fn blame(&self, error: &Error) -> Error {
        Error::Query(format!("the test {:?}: {error}", self.name))
    }

    pub(super) fn is_filter(&self) -> bool {
        self.min > f32::NEG_INFINITY || self.max < f32::INFINITY
    }
}

impl Query {
    /// With no test yet.
    pub fn new(candidates: Candidates) -> Self {
        let blend = Blend::default();
        let selection = Selection::Best;
        Self { candidates, tests: Vec::new(), blend, selection, count: 5, spacing: 0.0 }
    }

    /// Adds a test.
    #[must_use]
    pub fn with(mut self, test: Test) -> Self {
        self.tests.push(test);
        self
    }

    /// The names of the points that it needs. Some may repeat.
    pub fn point_names(&self) -> impl Iterator<Item = &str> {
        let selected = match &self.selection {
            Selection::Best => [None; 2],
            Selection::Guards { watched, .. } => [watched.point_name(), None],
            Selection::Wall { sides } => sides.each_ref().map(Some),
            Selection::Sites { resources, .. } => [Some(resources), None],
        };
        let tested = self.tests.iter().flat_map(|test| test.measure.point_names());
        [self.candidates.point_name()]
            .into_iter()
            .chain(selected)
            .chain(tested)
            .flatten()
            .map(String::as_str)
    }

    /// Whether the unit sets out from the points of this name, and so must fit on them.
    pub fn walks_from(&self, name: &str) -> bool {
        let starts_there =
            |set: &Candidates| matches!(set, Candidates::Reachable(around, _) if around == name);
        starts_there(&self.candidates)
            || match &self.selection {
                Selection::Guards { watched, .. } => starts_there(watched),
                Selection::Wall { sides } => sides.iter().any(|side| side == name),
                _ => false,
            }
    }

    /// Fails if a number is out of range. Running it checks this too.
    pub fn check(&self) -> Result<()> {
        self.candidates.check()?;
        match &self.selection {
            Selection::Guards { range, watched } => {
                check_reach(*range).and_then(|()| watched.check())?
            }
            Selection::Sites { cluster, side, gap, .. } => {
                Unit::square(*side)?;
                check_reach(*cluster).and_then(|()| check_reach(*gap))?;
            }
            Selection::Best | Selection::Wall { .. } => {}
        }
        ensure(self.count > 0, "the count is 0; ask for at least one position")?;
        check_not_negative("the spacing", self.spacing)?;
        self.tests.iter().try_for_each(Test::check)
    }
}

fn check_reach(metres: f32) -> Result<()> {
    check_range("the range", metres, 0.0.., "0 or more metres")
}

impl Candidates {
    fn check(&self) -> Result<()> {
        use Candidates::*;
        match *self {
            Radius(_, reach) | Reachable(_, reach) | CoverSpots(_, reach) | NearChoke(_, reach) => {
                check_reach(reach)
            }
            Ring(_, inner, outer) => {
                check_reach(outer)?;
                check_range("the ring's inner radius", inner, 0.0..=outer, "from 0 to its range")
            }
            Everywhere | Points(_) | Region(_) => Ok(()),
        }
    }

    fn point_name(&self) -> Option<&String> {
        use Candidates::*;
        match self {
            Points(name)
            | Region(name)
            | Radius(name, _)
            | Ring(name, ..)
            | Reachable(name, _)
            | CoverSpots(name, _)
            | NearChoke(name, _) => Some(name),
            Everywhere => None,
        }
    }
}

impl Measure {
    fn point_names(&self) -> [Option<&String>; 2] {
        use Measure::*;
        match self {
            Distance(name)
            | Room(name)
            | PathDistance(name)
            | Seen(name, _)
            | Hidden(name, _)
            | Sees(name, _)
            | CoverFrom(name)
            | CoverTowards(name) => [Some(name), None],
            Angle(at, from) => [Some(at), Some(from)],
            Cover | Clearance | Height | Fits(_) | Layer(_) => [None; 2],
        }
    }

    /// Its place in the order of cost for each candidate.
    pub(super) fn effort(&self) -> u8 {
        match self {
            Self::Height | Self::Clearance | Self::Layer(_) => 0,
            Self::Distance(_) | Self::Fits(_) => 1,
            Self::Angle(..) | Self::Cover | Self::CoverTowards(_) => 2,
            Self::Seen(..) | Self::Hidden(..) | Self::Sees(..) | Self::CoverFrom(_) => 3,
            Self::PathDistance(_) | Self::Room(_) => 4,
        }
    }
}

/// Which of a [`Situation`](crate::Situation)'s optional parts a query looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "they are the fields of `Situation`")]
pub struct Needs {
    pub clearance: bool,
    pub partition: bool,
    pub cover_spots: bool,
}

impl Query {
    /// What it looks at, so that nothing else need be worked out.
    pub fn needs(&self) -> Needs {
        let watched = if let Selection::Guards { watched, .. } = &self.selection {
            Some(watched)
        } else {
            None
        };
        let sets = || watched.into_iter().chain([&self.candidates]);
        Needs {
            clearance: self
                .tests
                .iter()
                .any(|test| matches!(test.measure, Measure::Clearance | Measure::Fits(_))),
            partition: sets()
                .any(|set| matches!(set, Candidates::Region(_) | Candidates::NearChoke(..))),
            cover_spots: sets().any(|set| matches!(set, Candidates::CoverSpots(..))),
        }
    }
}
