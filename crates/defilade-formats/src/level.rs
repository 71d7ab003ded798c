//! A level as every command takes it, and the ways to read one.

use crate::{Format, ReadOptions, Result, Source};
use defilade_core::{Analysis, Baked, BlockedBy, Frame, Layer, RouteIndex, Terrain};
use std::{borrow::Cow, path::Path};

/// A level as a grid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// The grid.
    pub terrain: Terrain,
    /// Where the grid lies, if the level has coordinates of its own.
    pub frame: Option<Frame>,
    /// Why each cell is blocked, if a bake decided that.
    pub blocked_by: Option<Layer<BlockedBy>>,
    /// The stored analysis, in a baked file that has one.
    pub analysis: Option<Analysis>,
    /// The stored route indexes, in a baked file that has any; one for each size of unit.
    pub indexes: Vec<RouteIndex>,
    /// Choices that the reader made and the user should hear of.
    pub warnings: Vec<String>,
}

impl From<Terrain> for Level {
    fn from(terrain: Terrain) -> Self {
        Self::new(terrain, Vec::new())
    }
}

impl Level {
    pub(crate) fn new(terrain: Terrain, warnings: Vec<String>) -> Self {
        Self {
            terrain,
            frame: None,
            blocked_by: None,
            analysis: None,
            indexes: Vec::new(),
            warnings,
        }
    }

    /// Its own frame or, with none, metres from the grid's top left corner.
    pub fn frame_or_metres(&self) -> Frame {
        self.frame.unwrap_or_else(|| Frame::of(&self.terrain))
    }

    /// Its own reasons or, with none, an object on each blocked cell.
    pub fn reasons(&self) -> Cow<'_, Layer<BlockedBy>> {
        let drawn = || Baked::from_terrain(self.terrain.clone(), self.frame_or_metres()).blocked_by;
        self.blocked_by.as_ref().map_or_else(|| Cow::Owned(drawn()), Cow::Borrowed)
    }
}

/// Reads a level file of any supported format, which its extension tells, and bakes it if it needs that.
pub fn read_level(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Level> {
    Source::read(path, options)?.into_level()
}

/// As [`read_level`], from the bytes of a file that refers to no other. Text is UTF-8, or UTF-16 with a
/// byte-order mark.
pub fn parse_level(bytes: &[u8], format: Format, options: &ReadOptions) -> Result<Level> {
    Source::parse(bytes, format, options)?.into_level()
}
