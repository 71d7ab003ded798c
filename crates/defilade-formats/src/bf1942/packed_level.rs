//! A level in its archives, and a patch archive for it.

use super::{
    Archive, Bundle, LevelFolder,
    folder::{LEVEL_FILES, LEVELS},
    is_archive,
    listing::{Listing, Overlay, slashed},
};
use crate::{Error, Result};
use std::{
    collections::BTreeMap,
    io::Cursor,
    path::{Path, PathBuf},
};

impl LevelFolder {
    /// The level in some archives, which lie over `root`: a folder, or the name that they go by.
    pub(super) fn in_bundle(bundle: Bundle, root: &Path) -> Result<Self> {
        let prefix = level_prefix(&bundle, root)?;
        let depth = prefix.matches('/').count();
        let key = prefix.to_lowercase();
        let within = bundle.files().filter(|file| file.name().to_lowercase().starts_with(&key));
        let files = within.filter_map(|file| {
            Some((file.name().splitn(depth + 1, '/').last()?.to_owned(), file.clone()))
        });
        let root = Listing::under(Overlay::new(root, files).into(), root);
        let sets = root.pathfinding();
        Ok(Self { bundle, prefix, ..Self::with_script(root, sets)? })
    }

    /// The level in the archives that the game lays a patch of this name over, if there are any.
    pub fn under_patch(patch: &Path) -> Result<Option<Self>> {
        let bundle = Bundle::under(patch)?;
        let has_any = bundle.paths().next().is_some();
        has_any.then(|| Self::in_bundle(bundle, patch)).transpose()
    }

    /// The level as the game sees it up to a patch archive, which need not exist yet. That is the level in
    /// the archives beside the patch or, if there are none, the `source`.
    pub fn up_to_patch(patch: &Path, source: Option<&Self>) -> Result<Self> {
        let beside = Bundle::under(patch)?;
        let (mut bundle, root) = match source {
            _ if beside.paths().next().is_some() => (beside, patch),
            Some(source) => (source.bundle.clone(), &*source.root.folder),
            None if patch.exists() => (beside, patch),
            None => {
                let level = Bundle::family_name(patch);
                let message = format!(
                    "there is no {level}.rfa beside this patch; put the level's archive there"
                );
                return Err(Error::new(message).in_file(patch));
            }
        };
        if patch.exists() {
            bundle.push(Archive::open(patch)?);
        }
        Self::in_bundle(bundle, root)
    }

    /// The bytes of a patch with new files, given by their paths in this level. It keeps the other files of
    /// the patch that is there.
    pub fn patch_bytes(&self, patch: &Path, files: &[(PathBuf, Vec<u8>)]) -> Result<Vec<u8>> {
        let mut contents = BTreeMap::new();
        let mut add = |name: String, bytes| contents.insert(name.to_lowercase(), (name, bytes));
        if patch.exists() {
            for file in Bundle::from(Archive::open(patch)?).files() {
                add(file.name().to_owned(), file.read()?);
            }
        }
        for (path, bytes) in files {
            let within = path.strip_prefix(&self.root.folder).unwrap_or(path);
            add(format!("{}{}", self.prefix, slashed(within)), bytes.clone());
        }
        let (names, mut contents): (Vec<_>, Vec<_>) = contents.into_values().unzip();
        let mut bytes = Cursor::new(Vec::new());
        let layout = self.bundle.layout();
        layout.write(&mut bytes, &names, |place| Ok(std::mem::take(&mut contents[place])))?;
        Ok(bytes.into_inner())
    }

    /// The name that the game knows the level by.
    pub fn name(&self) -> String {
        let prefix = if self.prefix.is_empty() {
            Self::prefix_for(&self.root.folder)
        } else {
            self.prefix.clone()
        };
        let name = prefix.rsplit('/').nth(1).unwrap_or_default();
        if is_archive(name.as_ref()) { Bundle::family_name(name.as_ref()) } else { name.to_owned() }
    }

    /// Where the game looks for a level that is in this folder, such as `bf1942/levels/Berlin/`.
    pub fn prefix_for(folder: &Path) -> String {
        let whole = folder.canonicalize().unwrap_or(folder.to_owned());
        let name = folder.file_name().or(whole.file_name()).unwrap_or_default();
        format!("{}/{}/", LEVELS.join("/"), name.to_string_lossy())
    }
}

/// The level's folder within the archives, with a `/` at its end unless it is their root.
fn level_prefix(bundle: &Bundle, root: &Path) -> Result<String> {
    let mut folders = BTreeMap::new();
    for name in bundle.files().map(|file| file.name()) {
        let parts = Vec::from_iter(name.split('/'));
        let is_mark = |part: &&str| LEVEL_FILES.iter().any(|mark| part.eq_ignore_ascii_case(mark));
        let depth = match parts[..] {
            [_, levels, _, _, ..] if levels.eq_ignore_ascii_case(LEVELS[1]) => Some(3),
            _ => parts.iter().take(2).position(is_mark),
        };
        if let Some(depth) = depth {
            let folder = String::from_iter(parts[..depth].iter().flat_map(|part| [*part, "/"]));
            folders.entry(folder.to_lowercase()).or_insert(folder);
        }
    }
    let ending = format!("/{}/", Bundle::family_name(root).to_lowercase());
    let namesake = folders.iter().find(|(key, _)| key.ends_with(&ending)).map(|(_, folder)| folder);
    match (namesake, &Vec::from_iter(folders.values())[..]) {
        (Some(folder), _) | (None, &[folder]) => Ok(folder.clone()),
        (None, []) if root.is_dir() => Ok(LevelFolder::prefix_for(root)),
        (None, []) => Err(Error::new(
            "there is no level in this archive; a mod's objects and meshes go after --mod",
        )
        .in_file(root)),
        (None, several) => {
            let names = Vec::from_iter(several.iter().map(|folder| folder.as_str())).join(", ");
            Err(Error::new(format!(
                "this archive has several levels, {names}; unpack it, and give one of them"
            ))
            .in_file(root))
        }
    }
}
