//! Finds a level's files in any letter case, on the disk or in its archives.
//!
//! A packed file has a path as if the level were unpacked in the archive's place, such as
//! `Berlin.rfa/Init/Terrain.con`. So the rest of this module need not know where a file is.

use super::{FileName, PackedFile, names::has_extension, read_with};
use crate::Result;
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

/// Packed files that lie over a folder.
#[derive(Debug, Default)]
pub(super) struct Overlay {
    root: PathBuf,
    /// By the lower-case path from the root: that path as it is spelled, and the file.
    files: BTreeMap<String, (String, PackedFile)>,
}

impl Overlay {
    pub(super) fn new(root: &Path, files: impl Iterator<Item = (String, PackedFile)>) -> Self {
        let files = files.map(|(name, file)| (name.to_lowercase(), (name, file)));
        Self { root: root.to_owned(), files: files.collect() }
    }

    fn key(&self, path: &Path) -> Option<String> {
        Some(slashed(path.strip_prefix(&self.root).ok()?).to_lowercase())
    }

    /// The names of the files and folders in a folder, with repeats.
    fn names_in(&self, folder: &Path) -> impl Iterator<Item = &str> {
        self.key(folder).into_iter().flat_map(|mut prefix| {
            prefix.extend((!prefix.is_empty()).then_some('/'));
            let depth = prefix.matches('/').count();
            let within = self
                .files
                .range(prefix.clone()..)
                .take_while(move |(key, _)| key.starts_with(&prefix));
            within.filter_map(move |(_, (name, _))| name.split('/').nth(depth))
        })
    }
}

/// A relative path with `/` between its parts.
pub(super) fn slashed(path: &Path) -> String {
    Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/")
}

/// The names in a folder, in order. A folder that cannot be read has none.
#[derive(Clone, Debug)]
pub(super) struct Listing {
    pub folder: PathBuf,
    pub names: Vec<String>,
    overlay: Arc<Overlay>,
}

impl Listing {
    pub(super) fn of(folder: &Path) -> Self {
        Self::under(Arc::default(), folder)
    }

    pub(super) fn under(overlay: Arc<Overlay>, folder: &Path) -> Self {
        let entries = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
        let mut names =
            Vec::from_iter(entries.filter_map(|entry| entry.file_name().into_string().ok()));
        for packed in overlay.names_in(folder) {
            if !names.iter().rev().any(|name| name.eq_ignore_ascii_case(packed)) {
                names.push(packed.to_owned());
            }
        }
        names.sort_unstable();
        Self { folder: folder.to_owned(), names, overlay }
    }

    /// Another folder of the same level.
    pub(super) fn at(&self, folder: &Path) -> Self {
        Self::under(self.overlay.clone(), folder)
    }

    /// The entry of exactly this name, or else the first that differs only in case.
    pub(super) fn find(&self, name: &str) -> Option<PathBuf> {
        let alike = self.names.iter().filter(|entry| entry.eq_ignore_ascii_case(name));
        alike.min_by_key(|entry| *entry != name).map(|entry| self.folder.join(entry))
    }

    pub(super) fn find_in(&self, folder: &str, name: &str) -> Option<PathBuf> {
        self.at(&self.find(folder)?).find(name)
    }

    pub(super) fn is_folder(&self, path: &Path) -> bool {
        path.is_dir() || self.overlay.names_in(path).next().is_some()
    }

    /// Reads a file of the level and parses it. Any error names the file.
    pub(super) fn read_with<T>(
        &self,
        path: &Path,
        parse: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Result<T> {
        match self.overlay.key(path).and_then(|key| self.overlay.files.get(&key)) {
            Some((_, file)) => parse(&file.read()?).map_err(|error| error.in_file(&file.path())),
            None => read_with(path, parse),
        }
    }

    /// The compressed `.raw` files, with what their names say.
    pub(super) fn raw_files(&self) -> impl Iterator<Item = (&str, FileName)> {
        let raw = self.names.iter().filter(|name| has_extension(name.as_ref(), "raw"));
        let named = raw.map(|name| (name.as_str(), FileName::of(name.as_ref())));
        named.filter(|(_, name)| !name.is_eight_bit)
    }
}
