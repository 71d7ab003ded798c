//! Why a file could not be read.

use std::{
    fmt,
    path::{Path, PathBuf},
};

/// A file that cannot be read. It displays as `file:line: what is wrong; what to do`.
#[derive(Clone, Debug)]
pub struct Error {
    path: Option<PathBuf>,
    line: Option<usize>,
    message: String,
    cause: Option<Box<defilade_core::Error>>,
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

    /// The core's error, if it is the reason: a misplaced seeder, say, or too little memory.
    pub fn core_error(&self) -> Option<&defilade_core::Error> {
        self.cause.as_deref()
    }

    pub(crate) fn message(&self) -> &str {
        &self.message
    }

    /// The same fault in other words.
    pub(crate) fn reworded(self, message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), ..self }
    }

    /// The same fault, with a place inside the file in front.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self { cause: self.cause.clone(), ..Self::new(format!("in {place}: {self}")) }
    }

    /// The same fault, as one of the line that names its file.
    pub(crate) fn named_at_line(self, line: usize) -> Self {
        Self { cause: self.cause.clone(), ..Self::at_line(line, self) }
    }

    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { path: None, line: None, message: message.to_string(), cause: None }
    }

    pub(crate) fn at_line(line: usize, message: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(message) }
    }

    /// The same, with the file that it is about.
    #[must_use]
    pub fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }
}

impl From<defilade_core::Error> for Error {
    fn from(error: defilade_core::Error) -> Self {
        Self { cause: Some(error.clone().into()), ..Self::new(error) }
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (&self.path, self.line, &self.message) == (&other.path, other.line, &other.message)
    }
}

impl Eq for Error {}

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
