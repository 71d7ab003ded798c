//! The baked file, `.dfl`: a terrain and its analysis in checksummed sections.
//!
//! `docs/baked-file.md` gives the layout. The records in these modules are the format: postcard
//! writes their fields in order and without names, so a record never changes. New data gets a new
//! section.

mod analysis;
mod container;
mod options;
mod runs;
mod sight;
mod terrain;

use crate::{Error, Level, Result};
use container::{Sections, SectionsWriter};
use defilade::{Analysis, Terrain};
use std::io::{self, Write};

/// Writes a terrain, and its analysis if given, as a baked file.
/// Fails with [`io::ErrorKind::InvalidInput`] if the analysis is not of this terrain.
pub fn write_baked(
    out: impl Write,
    terrain: &Terrain,
    analysis: Option<&Analysis>,
) -> io::Result<()> {
    let mut sections = SectionsWriter::new(out)?;
    terrain::write(&mut sections, terrain)?;
    if let Some(analysis) = analysis {
        if !analysis.is_of(terrain) {
            let message = "the analysis is of another terrain; analyse this one again";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        analysis::write(&mut sections, analysis)?;
        sight::write(&mut sections, terrain, analysis)?;
    }
    sections.finish()
}

pub(crate) fn parse(bytes: &[u8]) -> Result<Level> {
    let sections = Sections::parse(bytes)?;
    let terrain = terrain::read(&sections).map_err(damaged)?;
    let analysis = analysis::read(&sections, &terrain).map_err(damaged)?;
    Ok(Level { terrain, analysis, warnings: Vec::new() })
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("this baked file is damaged ({cause}); make it again from its source level"))
}
