//! Reads levels, scenarios and queries for [`defilade`], and writes its layers and baked files.
//!
//! ```
//! use defilade_formats::{Format, ReadOptions, parse_level};
//!
//! let level = parse_level(b"..#..\n.....\n", Format::Text, &ReadOptions::default())?;
//! assert_eq!(level.terrain.size().width(), 5);
//! # Ok::<(), defilade_formats::Error>(())
//! ```

mod array;
mod baked;
pub mod bf1942;
mod characters;
mod encoding;
mod error;
mod file;
mod format;
mod heightmap;
mod ldtk;
mod level;
mod mesh;
mod moving_ai;
mod options;
mod picture;
mod plan;
mod project;
mod query;
mod read_log;
mod scenario;
mod source;
mod table;
mod text;
mod tiled;
mod toml_text;

pub use array::{Number, parse_npy, read_npy, write_csv, write_npy};
pub use baked::BakedFile;
pub use error::{Error, Result};
pub use file::{MAX_FILE_BYTES, UNFINISHED_NOTICE};
pub use format::Format;
pub use level::{Level, parse_level, read_level};
pub use mesh::Roles;
pub use options::{AgentOptions, ReadOptions};
pub use picture::read_mask;
pub use plan::TileOptions;
pub use project::ReviewSettings;
#[doc(hidden)]
pub use project::{Edit, Item, Project};
pub use query::QueryFile;
pub use read_log::ReadLog;
pub use scenario::{Trip, parse_scenario, read_scenario};
pub use source::Source;
