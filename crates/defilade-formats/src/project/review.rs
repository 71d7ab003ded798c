//! A project's `[check]` table: the rules and thresholds of a review.

use super::place::PlaceEntry;
use crate::{Error, Level, Result, toml_text::nearest};
use defilade_core::{Place, ReviewOptions, ReviewRule};
use serde::Deserialize;

/// What a project asks of a review. The default is that of a level with no project.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReviewSettings {
    options: ReviewOptions,
    objectives: Vec<Place>,
}

impl ReviewSettings {
    /// The options, with the objectives as cells of the baked level. Fails if one is outside it.
    pub fn options(&self, level: &Level) -> Result<ReviewOptions> {
        let mut options = self.options.clone();
        let frame = level.frame_or_metres();
        for &place in &self.objectives {
            let cell = frame.cell(place);
            if !level.terrain.storeys().plan().contains(cell) {
                return Err(Error::new(format!(
                    "the objective at {place} is outside the level; move it"
                )));
            }
            let height = frame.height(place);
            let terrain = &level.terrain;
            // As a seeder does, it takes the nearest floor.
            let nearest = || {
                terrain
                    .nearest_floor(cell, height)
                    .filter(|_| terrain.storeys().are_several() && height.is_some())
            };
            options
                .objectives
                .push(terrain.floor_at(cell, height).or_else(nearest).unwrap_or(cell));
        }
        Ok(options)
    }

    /// The rule of a name in any letter case. Fails with the nearest name.
    pub fn rule(name: &str) -> Result<ReviewRule> {
        let mut rules = ReviewRule::ALL.iter().copied();
        rules.find(|rule| rule.name().eq_ignore_ascii_case(&name.replace('_', "-"))).ok_or_else(
            || {
                let names = ReviewRule::ALL.iter().map(|rule| rule.name());
                Error::new(format!(
                    "{name:?} is no rule; the nearest is {:?}",
                    nearest(name, names)
                ))
            },
        )
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct CheckEntry {
    objectives: Vec<PlaceEntry>,
    team_distance: Option<f32>,
    unit_radius: Option<f32>,
    eye_height: Option<f32>,
    min_island_area: Option<f32>,
    max_choke_share: Option<f32>,
    max_sight_line: Option<f32>,
    max_exposed_stretch: Option<f32>,
    cover_distance: Option<f32>,
    max_distance_ratio: Option<f32>,
    off: Vec<RuleName>,
    warn: Vec<RuleName>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct RuleName(ReviewRule);

impl TryFrom<String> for RuleName {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        ReviewSettings::rule(&name).map(Self)
    }
}

impl CheckEntry {
    pub(super) fn settings(&self) -> Result<ReviewSettings> {
        let mut options = ReviewOptions::default();
        for (option, given) in [
            (&mut options.team_distance, self.team_distance),
            (&mut options.unit_radius, self.unit_radius),
            (&mut options.eye_height, self.eye_height),
            (&mut options.min_island_area, self.min_island_area),
            (&mut options.max_choke_share, self.max_choke_share),
            (&mut options.max_sight_line, self.max_sight_line),
            (&mut options.max_exposed_stretch, self.max_exposed_stretch),
            (&mut options.cover_distance, self.cover_distance),
            (&mut options.max_distance_ratio, self.max_distance_ratio),
        ] {
            *option = given.unwrap_or(*option);
        }
        [options.off, options.warn] =
            [&self.off, &self.warn].map(|rules| rules.iter().map(|rule| rule.0).collect());
        options.check()?;
        Ok(ReviewSettings {
            options,
            objectives: self.objectives.iter().map(|place| place.0).collect(),
        })
    }
}
