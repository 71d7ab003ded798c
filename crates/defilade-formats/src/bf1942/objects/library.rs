//! The scripts and meshes of a level and of its mods, in folders or in archives.

use crate::{
    Error, Result,
    bf1942::{
        Archive, Bundle, LevelFolder, PackedFile,
        folder::LEVELS,
        is_archive,
        listing::{Listing, slashed},
        read_bytes,
    },
};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

/// The folders of a mod that have its objects.
const MOD_FOLDERS: [&str; 3] = ["objects", "standardMesh", "treeMesh"];

#[derive(Clone, Debug)]
pub(super) enum Stored {
    Loose(PathBuf),
    Packed(PackedFile),
}

impl Stored {
    pub(super) fn path(&self) -> PathBuf {
        match self {
            Self::Loose(path) => path.clone(),
            Self::Packed(file) => file.path(),
        }
    }

    pub(super) fn read(&self) -> Result<Vec<u8>> {
        match self {
            Self::Loose(path) => read_bytes(path),
            Self::Packed(file) => file.read(),
        }
    }
}

/// In each list a later file overrides an earlier one.
#[derive(Default)]
pub(super) struct Library {
    pub scripts: Vec<Stored>,
    /// By the lower-case stem of their name, each with its lower-case path less the extension.
    meshes: BTreeMap<String, Vec<(String, Stored)>>,
}

impl Library {
    /// The level overrides the mods, and an earlier mod a later one.
    pub(super) fn new(level: &LevelFolder, mods: &[PathBuf]) -> Result<Self> {
        let mut library = Self::default();
        for path in mods.iter().rev() {
            if is_archive(path) {
                library.add_bundle(&Bundle::open(path)?, false);
            } else if path.is_dir() {
                library.add_folder(path, false)?;
            } else {
                return Err(
                    Error::new("this is no mod; give a folder or an .rfa file").in_file(path)
                );
            }
        }
        let root = &level.root.folder;
        if root.is_dir() || root.as_os_str().is_empty() {
            for folder in folders_unpacked_with(root) {
                library.add_folder(&folder, false)?;
            }
            library.add_folder(&root.join("."), true)?;
        }
        library.add_bundle(&level.bundle, true);
        Ok(library)
    }

    /// Of the meshes with a path's file name, the one whose folders are most like its own.
    pub(super) fn mesh(&self, path: &str) -> Option<&Stored> {
        let path = path.replace('\\', "/").to_lowercase();
        let path = without_mesh_extension(&path).unwrap_or(&path);
        let shared = |other: &str| {
            other.rsplit('/').zip(path.rsplit('/')).take_while(|(a, b)| a == b).count()
        };
        let namesakes = self.meshes.get(path.rsplit('/').next()?)?;
        namesakes.iter().max_by_key(|(other, _)| shared(other)).map(|(_, file)| file)
    }

    fn add_folder(&mut self, folder: &Path, is_level: bool) -> Result<()> {
        let is_wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_other_levels = !is_level && name.eq_ignore_ascii_case(LEVELS[1]);
            entry.depth() == 0 || !(name.starts_with('.') || is_other_levels)
        };
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
        // A broken link, or one that leads in a circle, has nothing to read.
        let entries = walk.into_iter().filter_entry(is_wanted).flatten();
        let files =
            entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path());
        let (archives, loose): (Vec<_>, Vec<_>) = files.partition(|path| is_archive(path));
        let mut bundle = Bundle::default();
        for path in archives.iter().filter(|_| !is_level) {
            bundle.push(Archive::open(path)?);
        }
        self.add_bundle(&bundle, is_level);
        for path in loose {
            let name = slashed(path.strip_prefix(folder).unwrap_or(&path));
            self.add(&name, Stored::Loose(PathBuf::from_iter(path.components())));
        }
        Ok(())
    }

    fn add_bundle(&mut self, bundle: &Bundle, is_level: bool) {
        // A level's own files come last.
        let is_in_a_level = |file: &&PackedFile| {
            file.name().split('/').nth(1).is_some_and(|part| part.eq_ignore_ascii_case(LEVELS[1]))
        };
        let (of_levels, others): (Vec<_>, Vec<_>) = bundle.files().partition(is_in_a_level);
        let has_only_levels = others.is_empty();
        let of_levels = of_levels.into_iter().filter(|_| is_level || has_only_levels);
        for file in others.into_iter().chain(of_levels) {
            self.add(file.name(), Stored::Packed(file.clone()));
        }
    }

    fn add(&mut self, name: &str, file: Stored) {
        let name = name.to_lowercase();
        if let Some(path) = without_mesh_extension(&name) {
            let stem = path.rsplit('/').next().unwrap_or(path);
            self.meshes.entry(stem.to_owned()).or_default().push((path.to_owned(), file));
        } else if name.ends_with(".con") && !name.ends_with("staticobjects.con") {
            self.scripts.push(file);
        }
    }
}

fn without_mesh_extension(name: &str) -> Option<&str> {
    name.strip_suffix(".sm").or(name.strip_suffix(".tm"))
}

/// A level's archive may also have objects outside the level's folder, `bf1942/levels/NAME`.
fn folders_unpacked_with(level: &Path) -> Vec<PathBuf> {
    let whole = level.join(".").canonicalize().unwrap_or_default();
    let is_among_levels = whole
        .iter()
        .rev()
        .skip(1)
        .take(2)
        .map(|part| part.to_ascii_lowercase())
        .eq(LEVELS.into_iter().rev());
    let Some(top) = whole.ancestors().nth(3).filter(|_| is_among_levels) else { return Vec::new() };
    let top = Listing::of(top);
    MOD_FOLDERS.iter().filter_map(|name| top.find(name)).collect()
}
