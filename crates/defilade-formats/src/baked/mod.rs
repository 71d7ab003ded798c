//! The baked file, `.dfl`: a terrain and its analysis in checksummed sections.
//!
//! `docs/baked-file.md` gives the layout. The records in these modules are the format: postcard
//! writes their fields in order and without names, so a record never changes. New data gets a new
//! section.

mod analysis;
mod container;
mod floors;
mod index;
mod markup;
mod options;
mod placement;
mod runs;
mod scenery;
mod sight;
mod terrain;
mod ways;

use crate::{Error, Level, Result};
use container::{Sections, SectionsWriter};
use defilade_core::{Analysis, BlockedBy, Frame, Layer, RouteIndex, Terrain};
use std::io::{self, Write};

/// What goes into a baked file: `BakedFile::new(&terrain).analysis(&analysis).write(out)`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct BakedFile<'a> {
    terrain: &'a Terrain,
    frame: Option<&'a Frame>,
    blocked_by: Option<&'a Layer<BlockedBy>>,
    analysis: Option<&'a Analysis>,
    indexes: &'a [RouteIndex],
}

impl<'a> BakedFile<'a> {
    /// The terrain alone.
    pub fn new(terrain: &'a Terrain) -> Self {
        Self { terrain, frame: None, blocked_by: None, analysis: None, indexes: &[] }
    }

    /// All that a level holds.
    pub fn of(level: &'a Level) -> Self {
        let terrain = Self::new(&level.terrain).frame(&level.frame).blocked_by(&level.blocked_by);
        terrain.analysis(&level.analysis).indexes(&level.indexes)
    }

    /// With its place in the level's own coordinates.
    pub fn frame(self, frame: impl Into<Option<&'a Frame>>) -> Self {
        Self { frame: frame.into(), ..self }
    }

    /// With the reason for each blocked cell.
    pub fn blocked_by(self, reasons: impl Into<Option<&'a Layer<BlockedBy>>>) -> Self {
        Self { blocked_by: reasons.into(), ..self }
    }

    /// With its analysis.
    pub fn analysis(self, analysis: impl Into<Option<&'a Analysis>>) -> Self {
        Self { analysis: analysis.into(), ..self }
    }

    /// With route indexes. Each holds the cells that it was built on, and serves no others.
    pub fn indexes(self, indexes: &'a [RouteIndex]) -> Self {
        Self { indexes, ..self }
    }

    /// Fails with [`io::ErrorKind::InvalidInput`], before writing, if the analysis is not of this
    /// terrain or another part is of another size.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let Self { terrain, frame, blocked_by, analysis, indexes } = *self;
        if analysis.is_some_and(|analysis| !analysis.is_of(terrain))
            || blocked_by.is_some_and(|reasons| reasons.size() != terrain.size())
            || indexes.iter().any(|index| index.free_cells().size() != terrain.size())
        {
            let message =
                "the analysis, an index or the reasons are of another terrain; make it again";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        let mut sections = SectionsWriter::new(out)?;
        terrain::write(&mut sections, terrain)?;
        scenery::write(&mut sections, terrain)?;
        markup::write(&mut sections, terrain)?;
        placement::write(&mut sections, frame, blocked_by)?;
        if let Some(analysis) = analysis {
            analysis::write(&mut sections, analysis)?;
            sight::write(&mut sections, terrain, analysis)?;
        }
        index::write(&mut sections, indexes)?;
        sections.finish()
    }
}

pub(crate) fn parse(bytes: &[u8]) -> Result<Level> {
    let sections = Sections::parse(bytes)?;
    let mut terrain = terrain::read(&sections).map_err(unreadable)?;
    scenery::read(&sections, &mut terrain).map_err(unreadable)?;
    markup::read(&sections, &mut terrain).map_err(unreadable)?;
    let analysis = analysis::read(&sections, &terrain).map_err(unreadable)?;
    let indexes = index::read(&sections, terrain.storeys()).map_err(unreadable)?;
    let frame = placement::read_frame(&sections).map_err(unreadable)?;
    let blocked_by = placement::read_reasons(&sections, terrain.size()).map_err(unreadable)?;
    Ok(Level { terrain, frame, blocked_by, analysis, indexes, warnings: Vec::new() })
}

fn unreadable(cause: Error) -> Error {
    match cause.core_error() {
        Some(defilade_core::Error::Memory { .. }) => cause,
        _ => damaged(cause),
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("this baked file is damaged ({cause}); make it again from its source level"))
}
