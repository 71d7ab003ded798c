//! What a bake gives: the grid, the reason for each blocked cell, and what the user should hear of.
//!
//! A grid with no walkable cell comes with a warning that gives the main reason.

use super::Frame;
use crate::{grid::Layer, terrain::Terrain};
use std::fmt;

/// A baked level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Baked {
    /// The grid.
    pub terrain: Terrain,
    /// Why each cell cannot be walked on.
    pub blocked_by: Layer<BlockedBy>,
    /// Where the grid lies in the level.
    pub frame: Frame,
    /// What was lost, skipped or left undone.
    pub warnings: Vec<BakeWarning>,
}

/// The rule that blocks a cell. The numbers are those of the `blocked-by` layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u8)]
pub enum BlockedBy {
    /// The cell is walkable.
    #[default]
    Nothing = 0,
    /// An obstacle, a wall or a low ceiling.
    Object = 1,
    /// The ground is too steep, or the cell is at the top of too high a step.
    Slope = 2,
    /// The designer's paint.
    Paint = 3,
    /// No seeder or start point reaches it.
    Reach = 4,
    /// The water is too deep or, for a boat, too shallow.
    Water = 5,
    /// There is nothing to stand on.
    NoFloor = 6,
    /// Its floor is outside the height band, or is on another storey.
    Storey = 7,
}

impl BlockedBy {
    /// Every reason, in the order of their numbers.
    pub const ALL: &[Self] = &[
        Self::Nothing,
        Self::Object,
        Self::Slope,
        Self::Paint,
        Self::Reach,
        Self::Water,
        Self::NoFloor,
        Self::Storey,
    ];

    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        ["nothing", "object", "slope", "paint", "reach", "water", "no-floor", "storey"]
            [self as usize]
    }

    fn remedy(self) -> &'static str {
        match self {
            Self::Object => "objects block it; check their roles, the scale and the agent's height",
            Self::Slope => "it is too steep; check the up axis, the scale and the agent's slope",
            Self::Paint => "paint covers it",
            Self::Water => {
                "the water is the wrong depth; check its level, and the agent's wading depth or draft"
            }
            Self::Storey => "no floor is in the height band; widen it",
            _ => "no cell has a floor; check the up axis, the scale, the cell size and any bounds",
        }
    }
}

/// The number of cells for each reason.
pub(super) type Tally = [u32; BlockedBy::ALL.len()];

/// Something about a bake that its user should hear of.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum BakeWarning {
    /// There was no seeder or start point, so reach blocked nothing.
    NoSeeder,
    /// No cell is walkable, mostly for this reason.
    Empty(BlockedBy),
    /// With no seeder, some floors were left out of the play area.
    #[non_exhaustive]
    SetAside {
        /// Their area in square metres.
        area: f32,
        /// That of the play area.
        play_area: f32,
    },
    /// So many triangles had no area and were skipped.
    Degenerate(usize),
    /// Under a hundredth of the grid has a floor. This object reaches furthest from the others.
    Sparse(String),
    /// A link, an area or a door was left out, for this reason.
    LeftOut(String),
}

impl BakeWarning {
    pub(super) fn if_empty(tally: &Tally) -> Option<Self> {
        let causes = BlockedBy::ALL.iter().filter(|&&reason| reason != BlockedBy::NoFloor);
        let main = causes
            .filter(|&&reason| tally[reason as usize] > 0)
            .max_by_key(|&&reason| tally[reason as usize]);
        (tally[0] == 0).then(|| Self::Empty(main.copied().unwrap_or(BlockedBy::NoFloor)))
    }
}

impl fmt::Display for BakeWarning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSeeder => {
                out.write_str("there is no seeder, so no cell is blocked for being out of reach")
            }
            Self::Empty(reason) => write!(out, "no cell is walkable: {}", reason.remedy()),
            Self::SetAside { area, play_area } => write!(
                out,
                "there is no seeder, so the play area is taken to be the {play_area:.0} m² of floor that walls enclose best; \
                 {area:.0} m² of roofs, props and other floors apart from it is left out of the analysis"
            ),
            Self::LeftOut(reason) => out.write_str(reason),
            Self::Degenerate(count) => {
                write!(out, "skipped {count} degenerate triangle(s) with no area")
            }
            Self::Sparse(object) => {
                write!(out, "under 1% of the grid has a floor; look for a stray part of {object:?}")
            }
        }
    }
}
