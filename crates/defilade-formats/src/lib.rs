//! Reads levels, scenarios and queries for [`defilade_core`], and writes its layers and baked files.
//!
//! ```
//! use defilade_formats::{Format, ReadOptions, parse_level};
//!
//! let level = parse_level(b"..#..\n.....\n", Format::Text, &ReadOptions::default())?;
//! assert_eq!(level.terrain.size().width(), 5);
//! # Ok::<(), defilade_formats::Error>(())
//! ```
//!
//! Each format that needs a decoder is a cargo feature, and all are on by default.
//!
//! # Limits
//!
//! `docs/limits.md` has the limits that a real level might meet. These guard against malformed files:
//!
//! - glTF accessors with no buffer may hold 4,194,304 values together.
//! - An image that is too short to hold its pixels is refused.
//! - Tiled's groups may nest 32 deep, and JSON 128.
//! - An object that touches the grid may have no vertex more than a million cells from it.
//!
//! Sizes and counts are checked before a grid is allocated or anything is unpacked. A file is read whole before it is
//! measured, so refusing one takes memory for its length. Without that memory, it is refused unread.

// Formats share helpers, of which a partial build leaves some unused.
#![cfg_attr(not(feature = "all"), allow(dead_code, unused_imports, unused_variables))]

#[cfg(feature = "arrays")]
mod array;
mod baked;
#[cfg(feature = "bf1942")]
pub mod bf1942;
mod characters;
mod encoding;
mod error;
mod file;
mod format;
mod heightmap;
#[cfg(feature = "arrays")]
mod journeys;
#[cfg(feature = "ldtk")]
mod ldtk;
mod level;
#[cfg(feature = "arrays")]
mod mask;
mod mesh;
mod moving_ai;
#[cfg(feature = "arrays")]
mod npz;
mod options;
#[cfg(feature = "images")]
mod picture;
mod plan;
#[cfg(feature = "projects")]
mod project;
#[cfg(feature = "queries")]
mod query;
mod read_log;
mod scenario;
mod source;
#[cfg(feature = "arrays")]
mod table;
mod text;
#[cfg(feature = "tiled")]
mod tiled;
#[cfg(any(feature = "projects", feature = "queries"))]
mod toml_text;
mod with_methods;

#[cfg(feature = "arrays")]
pub use array::{
    Number, parse_npy, read_npy, write_csv, write_npy, write_npy_array, write_npy_storeys,
};
pub use baked::BakedFile;
pub use error::{Error, Result};
pub use file::{MAX_FILE_BYTES, UNFINISHED_NOTICE};
pub use format::Format;
#[cfg(feature = "arrays")]
pub use journeys::{Journey, parse_journeys, read_journeys};
pub use level::{Level, parse_level, read_level};
pub use mesh::Roles;
pub use options::{AgentOptions, ReadOptions};
#[cfg(feature = "images")]
pub use picture::read_mask;
pub use plan::{Drawing, Fill, TileOptions};

#[cfg(feature = "projects")]
pub use project::{Edit, Item, Project, ReviewSettings};
#[cfg(feature = "queries")]
pub use query::QueryFile;
pub use read_log::ReadLog;
pub use scenario::{Trip, parse_scenario, read_scenario};
pub use source::Source;
