//! Why a file could not be read.

use std::{
    fmt,
    path::{Path, PathBuf},
};

/// A file that cannot be read. It displays as `file:line: what is wrong; what to do`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    path: Option<PathBuf>,
    line: Option<usize>,
    message: String,
}

/// The result of reading.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The file, if one was named.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The line of a text file, from 1, if the fault has one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { path: None, line: None, message: message.to_string() }
    }

    pub(crate) fn at_line(line: usize, message: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(message) }
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }
}

impl From<defilade::Error> for Error {
    fn from(error: defilade::Error) -> Self {
        Self::new(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, self.line) {
            (Some(path), Some(line)) => write!(out, "{}:{line}: ", path.display())?,
            (Some(path), None) => write!(out, "{}: ", path.display())?,
            (None, Some(line)) => write!(out, "line {line}: ")?,
            (None, None) => {}
        }
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
