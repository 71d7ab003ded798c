//! The baked file, `.dfl`: a terrain and its analysis in checksummed sections.
//!
//! The records in these modules are the format: [postcard](https://docs.rs/postcard) writes their fields in order
//! and without names, so a record never changes.
//!
//! A file that is cut short or fails a checksum is refused, and so is one whose cells or ids are out of range.
//!
//! # Layout, version 2
//!
//! Integers in the frame are little-endian. Version 1 is the same without the sections from `STOR` to `DOOR` and
//! `RILK`, and opens as it is.
//!
//! ```text
//! file      8 bytes   the signature 89 44 46 4C 0D 0A 1A 0A
//!           4 bytes   the format version
//!           ...       sections, and last the empty section "END "
//!
//! section   4 bytes   the tag
//!           8 bytes   the payload's length
//!           4 bytes   the CRC-32 of the tag and the payload
//!           ...       the payload: one record in postcard's wire format
//! ```
//!
//! The sections of the level:
//!
//! - `TERR`: size, cell size, start points, and the cells. Those are two grids of bits or, if any cell has a height
//!   or a cost, the walkable bits and runs of each number.
//! - `STOR`, with several storeys: the bands of rows that follow storey 0 in `TERR`, the two cells of each seam, and
//!   the open space over every floor.
//! - `WALL`, of meshes: for each side of a floor that has a wall, the nearest points of that wall. Without it, walls
//!   are whole cells.
//! - `ASID`: the bits of the floors outside the play area, if there are any.
//! - `TRIS`, of meshes and heightmaps: the named objects that block sight, the samples, and the cells and prisms that
//!   edits have put up or cleared. Without it, sight goes by cells.
//! - `LINK`: the level's links, each with its ends, cost, whether it leads back, kind, tag and radii.
//! - `AREA`: the areas' names and costs, and runs of each cell's area.
//! - `LOWP`: the bits of the low passages, and the walls as a standing unit meets them.
//! - `DOOR`: each door's name, posts, heights, state and cells.
//! - `TLNG`, of a tile map: how its tiles are laid, their size and their origin.
//! - `FRAM`: the grid's origin and step in the level's own coordinates, the up axis (none, y or z) and the metres in
//!   a unit. Without it, positions are metres from the top left corner.
//! - `BLKD`: runs of `blocked-by` numbers. Without it, each blocked cell counts as an object.
//!
//! The sections of the analysis:
//!
//! - `OPTS`: the analysis options. If it is there, so is the rest of this list, except as noted.
//! - `REGN`: runs of region ids, and the chokes.
//! - `TRAF`: the number of routes, the count for each choke, and runs of the count for each cell.
//! - `WAYS`, optional: the links and the cost layer of the traffic. Without it, the traffic of a terrain with costs
//!   is counted again.
//! - `SHAP`: runs of shapes.
//! - `SGHT`: the options of sight, exposure and watch posts.
//! - `WRAD`: the radius for watch posts, unless it is the default.
//! - `ERRS`, if the exposure is by rays: its median and its greatest error.
//! - `EXPO`: the sample size, and for each cell of the play area its exposure less that of the one before.
//! - `WTCH`: the watch posts and ambushes of each choke.
//!
//! The sections of route indexes:
//!
//! - `RIDX`: for each index, the bits of the cells that its unit fits on, its subgoals by rank, and their edges
//!   upwards, each with the middle of a shortcut. If a link leads one way, their edges downwards too.
//! - `RILK`: for each index, the links that it was built with, if any index has some.
//!
//! Runs are pairs of a value and a count, in cell order. Clearance is not stored, because computing it takes less
//! time than reading it would. The same goes for regions' areas, centres and neighbours, and an index's lengths and
//! table.
//!
//! # Changing the format
//!
//! A reader passes over sections that it does not know, so new data goes in a new section and keeps the version. The
//! version rises only if an older reader would misread the file. Each version keeps a file in this crate's
//! `tests/data` that must open.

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

    /// The level in a baked file, as it is. A program that reads levels only so holds none of the other readers.
    pub fn read(bytes: &[u8]) -> Result<Level> {
        parse(bytes)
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
