//! A project's text, which edits change with its comments and layout kept.

use super::Edit;
use crate::{Error, ReadOptions, Result, Source, encoding, file};
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

/// A project file, which need not have been written yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Project {
    pub(super) path: PathBuf,
    pub(super) text: String,
    /// The file as it was read, if it is not the same as the text.
    pub(super) bytes: Option<Vec<u8>>,
}

impl Project {
    /// Reads the text alone.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref().to_owned();
        let bytes = file::open(&path).and_then(file::read).map_err(|error| error.in_file(&path))?;
        let text = file::text(&bytes).into_owned();
        Ok(Self { bytes: (text.as_bytes() != bytes).then_some(bytes), text, path })
    }

    /// Where it is, or is to be. Its other paths are from there.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its TOML.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// As [`Source::read`] of the file would give.
    pub fn source(&self, options: &ReadOptions) -> Result<Source> {
        let bytes = self.bytes.as_deref().unwrap_or(self.text.as_bytes());
        Source::of_file(&self.path, bytes, || super::parse(&self.text, self.path.parent(), options))
    }

    /// With these edits made, in order. Fails if the text is not a project, or a place is a cell.
    pub fn edited(&self, edits: &[Edit]) -> Result<Self> {
        let fault = |cause: &dyn std::fmt::Display| {
            Error::new(format!("cannot edit this project: {cause}")).in_file(&self.path)
        };
        let undecoded = self.bytes.as_ref().and_then(|bytes| encoding::line_with("", bytes));
        if let Some(line) = undecoded {
            return Err(fault(&encoding::advice(&format!(
                "letters would be lost, since line {line}"
            ))));
        } else if edits.is_empty() {
            return Ok(self.clone());
        }
        let mut document: DocumentMut = self.text.parse().map_err(|error| fault(&error))?;
        for edit in edits {
            edit.write(&mut document).ok_or_else(|| fault(&"it needs lists of positions"))?;
        }
        let mut text = document.to_string();
        if self.text.contains("\r\n") {
            text = text.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        Ok(Self { path: self.path.clone(), text, bytes: None })
    }
}
