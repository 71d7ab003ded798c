//! Battlefield 1942's pathfinding files, archives, scripts, terrain and objects. `docs/bf1942.md` is the guide.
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

mod archive;
mod bake;
mod bitmap;
mod bytes;
mod con;
mod folder;
mod game_file;
mod ground;
mod inspect;
mod judge;
mod landmarks;
mod level;
mod listing;
mod names;
mod objects;
mod packed_level;
mod paint_layer;
mod painted;
mod placements;
mod run;
mod script;
mod small_text;
mod tiled;
mod vehicle;

pub use archive::{Archive, Bundle, Layout, PackedFile, is_archive};
pub use bake::Finish;
pub use bitmap::write_bitmap;
pub use bitmap::write_indexed_bitmap;
pub use folder::LevelFolder;
pub use game_file::{Content, GameFile};
pub use ground::Ground;
pub use inspect::{Finding, Inspection, VehicleFiles};
pub use landmarks::{Landmark, LandmarkKind, Landmarks};
pub(crate) use level::{format_of, parse_level};
pub use names::{FileKind, FileName};
pub use objects::{Collision, Footprint, Footprints, Known, Site, StaticObject, Statics};
pub use paint_layer::PaintLayer;
pub use painted::{PaintedOptions, eight_bit_bytes, read_search_map};
pub use script::Script;
pub use small_text::{parse_small_ones_text, read_small_ones_text, small_ones_text};
pub use vehicle::{MapSettings, Vehicle};

use crate::{Result, file};
use std::path::Path;

/// A file's content, as [`Layout::write`] takes it. Any error names the file.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    file::open(path).and_then(file::read).map_err(|error| error.in_file(path))
}

/// Reads a file and parses it. Any error names the file.
fn read_with<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    parse(&read_bytes(path)?).map_err(|error| error.in_file(path))
}
