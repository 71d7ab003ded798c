//! Writing to files and to the terminal. A file is replaced whole or not at all.

use anyhow::{Context, Result, ensure};
use std::{
    fmt, fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};
use tempfile::TempPath;

/// A finished file that waits, under a temporary name, to take its place. Dropping it deletes it.
pub struct Staged {
    temporary: TempPath,
    path: PathBuf,
}

impl Staged {
    pub fn write(
        path: &Path,
        fill: impl FnOnce(&mut BufWriter<fs::File>) -> Result<()>,
    ) -> Result<Self> {
        let write = || {
            ensure!(!path.is_dir(), "it is a folder");
            let folder = path.parent().unwrap_or(Path::new(""));
            fs::create_dir_all(folder)?;
            // Created as any other file would be, not with a temporary file's private permissions.
            let mut builder = tempfile::Builder::new();
            let file =
                builder.prefix(".defilade-").make_in(folder, |name| fs::File::create_new(name));
            let (file, temporary) = file?.into_parts();
            let mut out = BufWriter::with_capacity(1 << 16, file);
            fill(&mut out)?;
            out.flush()?;
            Ok(Self { temporary, path: path.to_owned() })
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn commit(self) -> Result<()> {
        let moved = self.temporary.persist(&self.path).map_err(|failure| failure.error);
        moved.with_context(|| format!("cannot replace {}", self.path.display()))
    }
}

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

/// Fails if writing `target` would destroy a file that is being read.
pub fn protect_inputs<'a>(
    mut inputs: impl Iterator<Item = &'a PathBuf>,
    target: &Path,
) -> Result<()> {
    let is_target = |input: &PathBuf| {
        input.canonicalize().is_ok_and(|input| target.canonicalize().is_ok_and(|t| t == input))
    };
    ensure!(
        !inputs.any(is_target),
        "{} is the level itself, or one of its sources or masks; choose another output",
        target.display()
    );
    Ok(())
}

/// Fails unless a picture's name ends as it should.
pub fn require_extension(picture: Option<&Path>, expected: &str) -> Result<()> {
    let Some(picture) = picture else { return Ok(()) };
    let suits = picture.extension().is_some_and(|own| own.eq_ignore_ascii_case(expected));
    ensure!(suits, "{}: the picture's file name must end in .{expected}", picture.display());
    Ok(())
}
