//! Writing to files and to the terminal.

mod file;
mod lock;
mod pathmaps;
mod set;

pub use file::{Destination, Outputs, Staged, Writer};
pub use pathmaps::{NewFile, PathmapFolder, folder_beside, record_folder, work_folder};
pub use set::FileSet;

use anyhow::{Context, Result, ensure};
use std::{
    fmt,
    io::{self, BufWriter, Write},
    path::Path,
};

/// Prints a command's answer. A reader that stops early, such as `head`, is no fault.
pub fn print(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match fill(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

pub fn warn(message: fmt::Arguments) {
    // A warning that cannot be shown must not stop the work.
    let _ = writeln!(io::stderr(), "warning: {message}");
}

/// Fails unless a picture's name ends as it should.
pub fn require_extension(picture: Option<&Path>, expected: &str) -> Result<()> {
    let Some(picture) = picture else { return Ok(()) };
    let suits =
        picture.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(expected));
    ensure!(suits, "{}: the picture's file name must end in .{expected}", picture.display());
    Ok(())
}
