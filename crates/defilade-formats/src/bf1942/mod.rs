//! Battlefield 1942's pathfinding files, its scripts and its terrain. `docs/bf1942.md` is the guide.
//!
//! ```
//! use defilade_core::{BitGrid, Size, bf1942::SearchMap};
//! use defilade_formats::bf1942::Vehicle;
//!
//! let open = SearchMap::new(BitGrid::filled(Size::new(1024, 1024)?, true), 0)?;
//! let tank = Vehicle::standard("tank").unwrap();
//! let (set, _dropped) = tank.generate(&open)?;
//! let files = tank.files(&set);
//! assert_eq!((&*files[0].0, files[0].1.len()), ("Tank0Level0Map.raw", 1056));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bake;
mod bitmap;
mod con;
mod folder;
mod game_file;
mod ground;
mod inspect;
mod judge;
mod level;
mod names;
mod painted;
mod script;
mod small_text;
mod tiled;
mod vehicle;

pub use bake::Finish;
pub use bitmap::write_bitmap;
pub use bitmap::write_indexed_bitmap;
pub use folder::LevelFolder;
pub use game_file::{Content, GameFile};
pub use ground::Ground;
pub use inspect::{Finding, Inspection, VehicleFiles};
pub(crate) use level::{format_of, parse_level};
pub use names::{FileKind, FileName};
pub use painted::{PaintedOptions, eight_bit_bytes, read_search_map};
pub use script::Script;
pub use small_text::{parse_small_ones_text, read_small_ones_text, small_ones_text};
pub use vehicle::{MapSettings, Vehicle};

use crate::{Result, file};
use std::path::Path;

/// Reads a file and parses it. Any error names the file.
fn read_with<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let read = || parse(&file::read(file::open(path)?)?);
    read().map_err(|error| error.in_file(path))
}
