//! An archive with its patches laid over it: `Berlin.rfa`, then `Berlin_001.rfa` and so on.

use super::{Archive, Entry, Layout, names};
use crate::{
    Error, Result,
    bf1942::{listing::Listing, names::has_extension},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

/// Whether a path names an `.rfa` file, which need not exist.
pub fn is_archive(path: &Path) -> bool {
    has_extension(path, "rfa") && !path.is_dir()
}

/// Archives, of which a later one overrides an earlier one's files. Names match in any letter case.
#[derive(Clone, Debug, Default)]
pub struct Bundle {
    archives: Vec<Arc<Archive>>,
    files: BTreeMap<String, PackedFile>,
}

/// A file in an archive.
#[derive(Clone, Debug)]
pub struct PackedFile {
    archive: Arc<Archive>,
    place: usize,
    name: String,
}

impl PackedFile {
    /// Its path within the archive, with `/` between the parts.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The archive's path followed by that, for messages.
    pub fn path(&self) -> PathBuf {
        self.archive.path.join(&self.name)
    }

    /// Its content.
    pub fn read(&self) -> Result<Vec<u8>> {
        self.archive.read(self.entry()).map_err(|error| error.in_file(&self.path()))
    }

    fn entry(&self) -> &Entry {
        &self.archive.entries[self.place]
    }
}

impl Bundle {
    /// A level's archive with all the patches beside it; or a patch, over the archive and the patches before it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let mut bundle = Self::under(path)?;
        bundle.push(Archive::open(path)?);
        for patch in Self::patches_after(path).iter().filter(|_| !Self::is_patch(path)) {
            bundle.push(Archive::open(patch)?);
        }
        Ok(bundle)
    }

    /// The archives that the game lays a patch of this name over.
    pub fn under(patch: &Path) -> Result<Self> {
        let number = family_and_number(patch).1;
        let earlier = family(patch).into_iter().filter(|(other, _)| *other < number);
        let mut bundle = Self::default();
        for (_, path) in earlier {
            bundle.push(Archive::open(path)?);
        }
        Ok(bundle)
    }

    /// The patches that the game lays over an archive of this name, in order.
    pub fn patches_after(path: &Path) -> Vec<PathBuf> {
        let number = family_and_number(path).1;
        family(path)
            .into_iter()
            .filter(|(other, _)| *other > number)
            .map(|(_, path)| path)
            .collect()
    }

    /// Whether the name ends as a patch's does, such as `_001.rfa`.
    pub fn is_patch(path: &Path) -> bool {
        family_and_number(path).1.is_some()
    }

    /// The name that an archive shares with its patches.
    pub fn family_name(path: &Path) -> String {
        family_and_number(path).0
    }

    /// A name for a patch that would override this archive and all its others.
    pub fn next_patch(path: &Path) -> PathBuf {
        let last = family(path).last().and_then(|(number, _)| *number).unwrap_or(0);
        path.with_file_name(format!("{}_{:03}.rfa", Self::family_name(path), last + 1))
    }

    /// Lays one more archive over the others.
    pub fn push(&mut self, archive: Archive) {
        let archive = Arc::new(archive);
        for (place, entry) in archive.entries.iter().enumerate() {
            let is_folder = entry.len == 0 && entry.name.ends_with(['/', '\\']);
            if !is_folder {
                let file =
                    PackedFile { archive: archive.clone(), place, name: names::tidy(&entry.name) };
                self.files.insert(names::key(&entry.name), file);
            }
        }
        self.archives.push(archive);
    }

    /// The archives' paths, from the lowest.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.archives.iter().map(|archive| &*archive.path)
    }

    /// The files that count, by name.
    pub fn files(&self) -> impl ExactSizeIterator<Item = &PackedFile> {
        self.files.values()
    }

    /// The names that one archive has more than once. The last of each counts.
    pub fn repeated_names(&self) -> Vec<&str> {
        let repeats = self.archives.iter().flat_map(|archive| {
            let mut seen = BTreeSet::new();
            archive.entries.iter().filter(move |entry| !seen.insert(names::key(&entry.name)))
        });
        repeats.map(|entry| &*entry.name).collect()
    }

    /// What a rewrite keeps: the lowest archive's head, and every entry's order, spelling and unknown bytes.
    pub fn layout(&self) -> Layout {
        Layout::of(&self.archives)
    }

    /// Each file with its place in a folder. Names that differ in letter case share their folders, as on
    /// Windows. Fails if any name could lead out of the folder.
    pub fn places(&self) -> Result<Vec<(PathBuf, &PackedFile)>> {
        let mut spellings: BTreeMap<String, PathBuf> = BTreeMap::new();
        let mut places = Vec::new();
        for file in self.files.values() {
            let stored_name = &file.entry().name;
            let refuse = |cause: &str| {
                let message = format!(
                    "{stored_name:?} is not unpacked, nor is anything else: {cause}; ask for a sound archive"
                );
                Error::new(message).in_file(&file.archive.path)
            };
            if let Some(danger) = names::danger(stored_name) {
                return Err(refuse(danger));
            }
            let mut folder = PathBuf::new();
            let mut start = 0;
            for (end, _) in file.name.match_indices('/') {
                let key = file.name[..end].to_lowercase();
                if self.files.contains_key(&key) {
                    return Err(refuse("one of its folders is also a file"));
                }
                folder =
                    spellings.entry(key).or_insert(folder.join(&file.name[start..end])).clone();
                start = end + 1;
            }
            places.push((folder.join(&file.name[start..]), file));
        }
        Ok(places)
    }
}

impl From<Archive> for Bundle {
    fn from(archive: Archive) -> Self {
        let mut bundle = Self::default();
        bundle.push(archive);
        bundle
    }
}

fn family_and_number(path: &Path) -> (String, Option<u32>) {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    match names::split_patch(&stem) {
        Some((level, number)) => (level.to_owned(), Some(number)),
        None => (stem.into_owned(), None),
    }
}

/// The archives beside this one that share its name, with their numbers, in the order that they are loaded.
fn family(path: &Path) -> Vec<(Option<u32>, PathBuf)> {
    let name = Bundle::family_name(path);
    let listing = Listing::of(path.parent().unwrap_or(Path::new("")));
    let archives = listing
        .names
        .iter()
        .map(|entry| listing.folder.join(entry))
        .filter(|path| is_archive(path));
    let mut members = Vec::from_iter(archives.filter_map(|path| {
        let (other, number) = family_and_number(&path);
        other.eq_ignore_ascii_case(&name).then_some((number, path))
    }));
    members.sort();
    members
}
