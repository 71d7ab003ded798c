//! Reads levels and scenarios for [`defilade`], and writes its layers and baked files.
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
mod characters;
mod error;
mod file;
mod heightmap;
mod ldtk;
mod level;
mod moving_ai;
mod picture;
mod plan;
mod scenario;
mod table;
mod text;
mod tiled;

pub use array::{Number, parse_npy, read_npy, write_csv, write_npy};
pub use baked::BakedFile;
pub use error::{Error, Result};
pub use file::MAX_FILE_BYTES;
pub use level::{Format, Level, ReadOptions, parse_level, read_level};
pub use plan::TileOptions;
pub use scenario::{Trip, parse_scenario, read_scenario};
