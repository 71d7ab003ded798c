//! The rules that a game can choose between.

use super::eye::checked_eye_height;
use crate::Result;

/// What happens to a line that passes exactly through a corner of the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CornerRule {
    /// It is blocked if either cell beside it at that corner blocks.
    #[default]
    Strict,
    /// It is blocked only if both do: where two walls meet.
    Loose,
}

/// How heights decide what is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum HeightRule {
    /// Each cell is a column with a flat top: its ground plus its blocker. The straight line from
    /// eye to eye must pass above every column between the two. Symmetric.
    ///
    /// So a low wall hides a unit that crouches behind it, a ridge hides its valley, and a tower sees over a shed. A
    /// line that just touches a column is blocked, and a slope is a flight of steps one cell wide.
    #[default]
    Columns,
    /// As in strategy games: low ground cannot see up a cliff, and high ground sees all below it.
    ///
    /// Ground a cliff or more above the observer's is hidden, and blocks. Lower ground hides
    /// nothing. A blocker blocks if its top reaches the observer's eyes. The target's height plays
    /// no part. Not symmetric. A level of several storeys does not take this rule.
    Cliffs {
        /// The smallest rise that is a cliff, in metres.
        height: f32,
    },
}

/// Options for [`Sight::new`](super::Sight::new).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SightOptions {
    /// Default [`CornerRule::Strict`].
    pub corners: CornerRule,
    /// Default [`HeightRule::Columns`].
    pub heights: HeightRule,
    /// Leaves out blockers that can be walked through, such as bushes and smoke. Every answer is
    /// then about lines of fire, and cover is solid. Default false.
    pub ignore_bushes: bool,
}

impl SightOptions {
    crate::options::with_methods! {
        with_corners(corners: CornerRule),
        with_heights(heights: HeightRule),
        with_ignore_bushes(ignore_bushes: bool),
    }
}

impl SightOptions {
    pub(crate) fn check(&self) -> Result<()> {
        match self.heights {
            HeightRule::Columns => Ok(()),
            HeightRule::Cliffs { height } => {
                checked_eye_height("the cliff height", height).map(drop)
            }
        }
    }
}

impl CornerRule {
    /// Of the two cells beside a line at a corner, the value that counts: the height of its top, or
    /// whether it blocks.
    #[inline]
    pub(super) fn deciding<T: Ord>(self, [one, other]: [T; 2]) -> T {
        match self {
            Self::Strict => one.max(other),
            Self::Loose => one.min(other),
        }
    }
}
