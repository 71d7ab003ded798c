//! Reads levels for [`defilade`], and writes its layers and baked files.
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
mod heightmap;
mod level;
mod moving_ai;
mod picture;
mod text;

pub use array::{Number, write_csv, write_npy};
pub use baked::write_baked;
pub use error::{Error, Result};
pub use level::{Format, Level, MAX_FILE_BYTES, ReadOptions, parse_level, read_level};
