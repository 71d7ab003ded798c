//! The rules of a review, and their thresholds.

use crate::{Cell, Result, error::check_range};

/// What a review looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReviewRule {
    /// A start point that is blocked, or cannot reach the others.
    UnreachableStart,
    /// An objective that no start point can reach.
    UnreachableObjective,
    /// A start point that sees another team's.
    StartsSeeEachOther,
    /// A team with a much longer way to the objectives than another.
    UnequalDistance,
    /// Ground that no start point reaches or, with none, that is apart from the largest.
    UnreachableIsland,
    /// A choke that the unit fits nowhere across, or other ground or a start point that it has no room to use.
    NarrowOpening,
    /// A choke that carries too much of the traffic.
    BusyChoke,
    /// Two walkable cells that see each other from too far.
    LongSightLine,
    /// A long stretch of a main route with no cover near it.
    ExposedRoute,
}

impl ReviewRule {
    /// Every rule.
    pub const ALL: &[Self] = &[
        Self::UnreachableStart,
        Self::UnreachableObjective,
        Self::StartsSeeEachOther,
        Self::UnequalDistance,
        Self::UnreachableIsland,
        Self::NarrowOpening,
        Self::BusyChoke,
        Self::LongSightLine,
        Self::ExposedRoute,
    ];

    /// Its name on the command line, in a project and in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::UnreachableStart => "unreachable-start",
            Self::UnreachableObjective => "unreachable-objective",
            Self::StartsSeeEachOther => "starts-see-each-other",
            Self::UnequalDistance => "unequal-distance",
            Self::UnreachableIsland => "unreachable-island",
            Self::NarrowOpening => "narrow-opening",
            Self::BusyChoke => "busy-choke",
            Self::LongSightLine => "long-sight-line",
            Self::ExposedRoute => "exposed-route",
        }
    }
}

/// Options for [`Review::findings`](super::Review::findings). Lengths are metres.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewOptions {
    /// What the teams race for. One on a blocked cell counts as the nearest walkable one. Default none.
    pub objectives: Vec<Cell>,
    /// Start points within so long a walk of each other are one team. Default 0.
    pub team_distance: f32,
    /// The unit that every opening must let through. Default 0.4.
    pub unit_radius: f32,
    /// The height of the eyes at both ends of a line of sight. Default 1.7.
    pub eye_height: f32,
    /// Smaller islands are passed over, in square metres. Default 4.
    pub min_island_area: f32,
    /// The share of routes that one choke may carry. The only door between two equal halves carries
    /// 0.5. Default 0.4.
    pub max_choke_share: f32,
    /// The longest line of sight. Default 120.
    pub max_sight_line: f32,
    /// The longest stretch of a main route with no cover. Default 50.
    pub max_exposed_stretch: f32,
    /// How near cover must be to a route, along each axis. Default 5.
    pub cover_distance: f32,
    /// How many times longer one team's way to its objectives may be than another's. Default 1.25.
    pub max_distance_ratio: f32,
    /// Rules that are not checked. Default none.
    pub off: Vec<ReviewRule>,
    /// Rules whose findings are warnings. Default none.
    pub warn: Vec<ReviewRule>,
}

impl ReviewOptions {
    crate::options::with_methods! {
        with_objectives(objectives: Vec<Cell>),
        with_team_distance(team_distance: f32),
        with_unit_radius(unit_radius: f32),
        with_eye_height(eye_height: f32),
        with_min_island_area(min_island_area: f32),
        with_max_choke_share(max_choke_share: f32),
        with_max_sight_line(max_sight_line: f32),
        with_max_exposed_stretch(max_exposed_stretch: f32),
        with_cover_distance(cover_distance: f32),
        with_max_distance_ratio(max_distance_ratio: f32),
        with_off(off: Vec<ReviewRule>),
        with_warn(warn: Vec<ReviewRule>),
    }
}

impl Default for ReviewOptions {
    fn default() -> Self {
        Self {
            objectives: Vec::new(),
            team_distance: 0.0,
            unit_radius: 0.4,
            eye_height: 1.7,
            min_island_area: 4.0,
            max_choke_share: 0.4,
            max_sight_line: 120.0,
            max_exposed_stretch: 50.0,
            cover_distance: 5.0,
            max_distance_ratio: 1.25,
            off: Vec::new(),
            warn: Vec::new(),
        }
    }
}

impl ReviewOptions {
    /// Fails if a threshold is out of range.
    pub fn check(&self) -> Result<()> {
        let lengths = [
            ("the team distance", self.team_distance),
            ("the least island area", self.min_island_area),
            ("the longest sight line", self.max_sight_line),
            ("the longest exposed stretch", self.max_exposed_stretch),
            ("the cover distance", self.cover_distance),
        ];
        lengths
            .into_iter()
            .try_for_each(|(name, value)| check_range(name, value, 0.0.., "0 or more"))?;
        crate::Unit::disc(self.unit_radius)?;
        crate::Eye::new(Cell::default(), self.eye_height)?;
        check_range("a choke's share", self.max_choke_share, 0.0..=1.0, "from 0 to 1")?;
        check_range("the distance ratio", self.max_distance_ratio, 1.0.., "1 or more")
    }
}
