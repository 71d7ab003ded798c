//! Files that belong together. At no instant are some of them old and some new.
//!
//! 1. Each new file is written beside its place, as `.defilade-new-NAME`.
//! 2. The notice `UNFINISHED.txt` appears. From here on, the new set counts.
//! 3. Every old file but the first moves aside, to `.defilade-old-NAME`.
//! 4. The new files move in, the first straight over its old self.
//! 5. The old files and the notice go.
//!
//! The next run into the folder mends what a kill has left: with the notice there it goes on from
//! step 3, and without it deletes the temporary files. The folder is locked throughout, so the names
//! need be no more unique than that.

use super::{
    Destination, Staged, Writer,
    file::{folder_of, follow_links, sync_folder, with_prefix},
    lock::FolderLock,
    warn,
};
use anyhow::{Context, Result};
use defilade_formats::UNFINISHED_NOTICE;
use std::{
    collections::BTreeSet,
    fs, io,
    path::{Path, PathBuf},
};

const NEW: &str = ".defilade-new-";
const OLD: &str = ".defilade-old-";
const NOTICE: &str = "Defilade was stopped while it replaced the files of this folder, so some may be \
                      missing.\r\nRun the command again. It completes the set, and removes this notice.\r\n";

pub struct FileSet {
    notice: PathBuf,
    _lock: FolderLock,
}

impl FileSet {
    /// Takes `home` for this run alone, and mends what an earlier one left there or in the `others`,
    /// which are any further folders that such a set has files in.
    pub fn open(home: &Path, others: &[PathBuf]) -> Result<Self> {
        let set = Self { notice: home.join(UNFINISHED_NOTICE), _lock: FolderLock::take(home)? };
        let folders = others.iter().map(PathBuf::as_path).chain([home]);
        let places = Vec::from_iter(BTreeSet::from_iter(folders.flat_map(unfinished_places)));
        if set.notice.exists() {
            warn(format_args!(
                "completing the files that a stopped run left in {}",
                home.display()
            ));
            let waiting = places.iter().filter(|place| with_prefix(place, NEW).exists());
            set.move_in(&Vec::from_iter(waiting.cloned()))?;
            fs::remove_file(&set.notice)?;
        }
        for place in &places {
            let _ = fs::remove_file(with_prefix(place, NEW));
            let _ = fs::remove_file(with_prefix(place, OLD));
        }
        Ok(set)
    }

    pub fn stage(
        &self,
        destination: &Destination,
        fill: impl FnOnce(&mut Writer) -> Result<()>,
    ) -> Result<Staged> {
        let temporary = with_prefix(&destination.real, NEW);
        let name = temporary.file_name().unwrap_or_default();
        destination.stage_as(tempfile::Builder::new().prefix(name).rand_bytes(0), fill)
    }

    /// The first file is never missing, so it should be one that the command may also read.
    pub fn commit(&self, mut files: Vec<Staged>) -> Result<()> {
        if files.len() <= 1 {
            return files.pop().map_or(Ok(()), Staged::commit);
        }
        let places = Vec::from_iter(files.iter().map(|file| file.real.clone()));
        let synced = files.iter().filter(|file| file.is_synced);
        let mut folders = BTreeSet::from_iter(synced.map(|file| folder_of(&file.real).to_owned()));
        if !folders.is_empty() {
            folders.insert(folder_of(&self.notice).to_owned());
        }
        let sync = || folders.iter().for_each(|folder| sync_folder(folder));

        if let Err(error) = fs::write(&self.notice, NOTICE) {
            let _ = fs::remove_file(&self.notice);
            return Err(error).with_context(|| format!("cannot write {}", self.notice.display()));
        }
        sync();
        if let Err(error) = self.move_in(&places) {
            let has_moved_any = files.iter().any(|file| !file.temporary.exists());
            if has_moved_any || self.take_back(&places).is_err() {
                files.iter_mut().for_each(|file| file.temporary.disable_cleanup(true));
                return Err(error.context("the set is unfinished until this command runs again"));
            }
            return Err(error);
        }
        sync();
        fs::remove_file(&self.notice)?;
        for place in &places {
            let _ = fs::remove_file(with_prefix(place, OLD));
        }
        Ok(())
    }

    /// Steps 3 and 4.
    fn move_in(&self, places: &[PathBuf]) -> Result<()> {
        let fault = |place: &Path| format!("cannot replace {}", place.display());
        for place in places.iter().skip(1).filter(|place| place.exists()) {
            fs::rename(place, with_prefix(place, OLD)).with_context(|| fault(place))?;
        }
        for place in places {
            fs::rename(with_prefix(place, NEW), place).with_context(|| fault(place))?;
        }
        Ok(())
    }

    /// Undoes steps 3 and 2.
    fn take_back(&self, places: &[PathBuf]) -> io::Result<()> {
        for place in places.iter().filter(|place| with_prefix(place, OLD).exists()) {
            fs::rename(with_prefix(place, OLD), place)?;
        }
        fs::remove_file(&self.notice)
    }
}

/// The places in a folder, or that its links lead to, which have a temporary file beside them.
fn unfinished_places(folder: &Path) -> Vec<PathBuf> {
    let place_of = |entry: fs::DirEntry| {
        let has_temporary =
            |place: &PathBuf| [NEW, OLD].iter().any(|prefix| with_prefix(place, prefix).exists());
        if entry.file_type().ok()?.is_symlink() {
            return follow_links(&entry.path()).ok().filter(has_temporary);
        }
        let name = entry.file_name().into_string().ok()?;
        Some(folder.join(name.strip_prefix(NEW).or(name.strip_prefix(OLD))?))
    };
    let places = fs::read_dir(folder).into_iter().flatten().flatten().filter_map(place_of);
    // One place may be reached by two names, and must move only once.
    let by_one_name =
        |place: PathBuf| Some(folder_of(&place).canonicalize().ok()?.join(place.file_name()?));
    places.filter_map(by_one_name).collect()
}
