//! From a path to its bytes, and from bytes to text.

use crate::{Error, Result};
use defilade_core::{Cancel, Size};
use std::{
    borrow::Cow,
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

/// The largest file that is read: 2 GiB, enough for an uncompressed image of the largest level.
pub const MAX_FILE_BYTES: u64 = 2 << 30;

/// The name of the file that marks a folder while the files of a set in it are being replaced. It is
/// still there if that was cut short.
pub const UNFINISHED_NOTICE: &str = "UNFINISHED.txt";

pub(crate) fn open(path: &Path) -> Result<File> {
    crate::read_log::note(path);
    // A level may name a device or a pipe, which would never end.
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err(Error::new("this is a folder or a device; name a file"));
    }
    File::open(path).map_err(unreadable)
}

pub(crate) fn len(file: &File) -> Result<u64> {
    Ok(file.metadata().map_err(unreadable)?.len())
}

pub(crate) fn read(file: File) -> Result<Vec<u8>> {
    let len = len(&file)?;
    if len > MAX_FILE_BYTES {
        return Err(Error::new("this file is larger than the limit of 2 GiB; crop or split it"));
    }
    defilade_core::require_memory("reading this file", len as usize)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(len as usize).map_err(|_| out_of_memory())?;
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

/// UTF-8, or UTF-16 with a byte-order mark.
pub(crate) fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

pub(crate) fn out_of_memory() -> Error {
    Error::new(format!(
        "there is not enough memory to read this file; crop or split it, to {} cells a side at most",
        Size::MAX_SIDE
    ))
}

pub(crate) fn unreadable(error: io::Error) -> Error {
    Error::new(format!("cannot read this file: {error}"))
}

/// Lets a library's long decoding be cancelled, each time that it asks for more bytes.
pub(crate) struct Cancellable<R>(pub R);

impl<R: Read> Read for Cancellable<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Cancel::check_here();
        self.0.read(buffer)
    }
}

impl<R: Seek> Seek for Cancellable<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}
