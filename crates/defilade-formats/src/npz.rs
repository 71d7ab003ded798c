//! NumPy's archives of arrays.
//!
//! An array that is named for heights, such as `elevation`, is read as a heightmap.

use crate::{Error, MAX_FILE_BYTES, Result, array, file::Cancellable, plan::names};
use defilade_core::Layer;
use std::{
    fmt::Display,
    io::{Cursor, Read},
};
use zip::ZipArchive;

/// Enough for the header that `numpy.save` writes.
const HEADER_BYTES: u64 = 4096;
/// Deflate packs no more bytes into one.
const MOST_PACKED: u64 = 1100;

/// The array with this name, or else the only grid, or else the only one that is named for heights; and its name.
pub(crate) fn parse(bytes: &[u8], wanted: Option<&str>) -> Result<(String, Layer)> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut grids = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        let name = entry.name().map_err(damaged)?.trim_end_matches(".npy").to_owned();
        let mut header = Vec::new();
        Cancellable(entry).take(HEADER_BYTES).read_to_end(&mut header).map_err(damaged)?;
        grids.extend(array::is_grid(&header).then_some((name, index)));
    }
    let is_meant = |name: &str| match wanted {
        Some(wanted) => names::same(name, wanted),
        None => grids.len() == 1 || names::is_heights(name),
    };
    let [(name, index)] = Vec::from_iter(grids.iter().filter(|grid| is_meant(&grid.0)))[..] else {
        let names = names::list(grids.iter().map(|grid| &grid.0));
        return Err(Error::new(format!(
            "pick one array of rows and columns with `--level NAME` (this archive has {names})"
        )));
    };
    let entry = archive.by_index(*index).map_err(damaged)?;
    let len = entry.size();
    if len > MAX_FILE_BYTES || len / MOST_PACKED > bytes.len() as u64 {
        return Err(damaged(format_args!("{name:?} claims {len} bytes, which is too many")));
    }
    defilade_core::require_memory("unpacking the array", len as usize)?;
    let mut unpacked = Vec::with_capacity(len as usize);
    // One more, so that the checksum is reached.
    Cancellable(entry).take(len + 1).read_to_end(&mut unpacked).map_err(damaged)?;
    let values =
        array::parse_grid(&unpacked).map_err(|error| error.within(format_args!("{name:?}")))?;
    Ok((name.clone(), values))
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format!(
        "this is not a whole .npz archive ({cause}); save it again with numpy.savez"
    ))
}
