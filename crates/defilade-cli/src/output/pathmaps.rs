//! Where Battlefield 1942's files go: a set in the level's folder, and backups and paint beside it.
//!
//! ```text
//! MyLevel/                  all of this is packed into the game's archive
//!     AIpathFinding.con
//!     Pathfinding/
//! MyLevel.defilade/
//!     backup-1/
//!     paint/                the last bake of each map, and the paint that was found in the maps
//!     patch-paint/          the same for the patches of MyLevel.rfa
//!     footprints.csv, guide.png, paint.png
//! ```

use super::{
    Destination, FileSet, Outputs,
    file::{folder_of, sync_folder},
};
use anyhow::{Context, Result};
use defilade_formats::bf1942::{Bundle, LevelFolder, is_archive};
use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

/// A file's place and its new content.
pub type NewFile = (PathBuf, Vec<u8>);

pub struct PathmapFolder {
    set: FileSet,
    beside: PathBuf,
    paint: PathBuf,
}

/// The folder beside a level, or beside its archive and its patches.
pub fn work_folder(level: &Path) -> PathBuf {
    match is_archive(level) {
        true => with_work_extension(level.with_file_name(Bundle::family_name(level))),
        false => folder_beside(&LevelFolder::home_of(level)),
    }
}

/// Where the bakes of a level's maps and the paint that was found in them are kept.
pub fn record_folder(level: &Path) -> PathBuf {
    work_folder(level).join(if is_archive(level) { "patch-paint" } else { "paint" })
}

/// The program's own folder beside any other.
pub fn folder_beside(folder: &Path) -> PathBuf {
    with_work_extension(match folder.file_name() {
        Some(_) if !folder.is_symlink() => PathBuf::from_iter(folder.components()),
        _ => folder.canonicalize().unwrap_or(folder.to_owned()),
    })
}

fn with_work_extension(mut path: PathBuf) -> PathBuf {
    path.as_mut_os_string().push(format!(".{}", LevelFolder::WORK_EXTENSION));
    path
}

impl PathmapFolder {
    /// Takes a level, or any folder of sets, for this run alone. Read the folder only after this.
    pub fn open(folder: &Path) -> Result<Self> {
        let home = LevelFolder::home_of(folder);
        let beside = work_folder(folder);
        let paint = record_folder(folder);
        let sets = LevelFolder::plain(&home).set_path("Pathfinding");
        let set = FileSet::open(&home, &[sets, paint.clone(), beside.clone()])?;
        Ok(Self { set, beside, paint })
    }

    /// The same for the folder that a patch archive is written to.
    pub fn open_for_patch(patch: &Path) -> Result<Self> {
        let beside = work_folder(patch);
        let paint = record_folder(patch);
        let set = FileSet::open(folder_of(patch), &[paint.clone(), beside.clone()])?;
        Ok(Self { set, beside, paint })
    }

    pub fn paint_folder(&self) -> PathBuf {
        self.paint.clone()
    }

    /// Writes the `game` files and the `paint` files as one set, and leaves alone those that would not
    /// change. If one of the game's is replaced, all the old ones are first copied to a new folder,
    /// which is returned.
    pub fn write(
        &self,
        outputs: &Outputs,
        game: &[NewFile],
        paint: &[NewFile],
    ) -> Result<Option<PathBuf>> {
        let game_changes = changes(outputs, game)?;
        let replaces = game_changes.iter().any(|(destination, _)| destination.exists());
        let mut staged = Vec::new();
        for (mut destination, bytes) in game_changes.into_iter().chain(changes(outputs, paint)?) {
            // A first set can be made again from its source. Once one is replaced, its paint cannot.
            let is_script = destination
                .path()
                .extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("con"));
            if replaces || is_script || destination.exists() {
                destination = destination.holding_users_work();
            }
            staged.push(self.set.stage(&destination, |out| Ok(out.write_all(bytes)?))?);
        }
        let backup = replaces.then(|| self.back_up(game)).transpose()?;
        self.set.commit(staged)?;
        Ok(backup)
    }

    fn back_up(&self, files: &[NewFile]) -> Result<PathBuf> {
        let backup = self.new_backup_folder().with_context(|| {
            format!(
                "cannot make a backup in {}; work in a folder whose parent you may write",
                self.beside.display()
            )
        })?;
        for (path, _) in files.iter().filter(|(path, _)| path.exists()) {
            let copy = backup.join(path.file_name().unwrap_or_default());
            if let Err(error) = copy_to_disk(path, &copy) {
                let _ = fs::remove_dir_all(&backup);
                return Err(error).with_context(|| format!("cannot back up {}", path.display()));
            }
        }
        sync_folder(&backup);
        sync_folder(&self.beside);
        Ok(backup)
    }

    fn new_backup_folder(&self) -> io::Result<PathBuf> {
        fs::create_dir_all(&self.beside)?;
        let mut number = 0;
        loop {
            number += 1;
            let backup = self.beside.join(format!("backup-{number}"));
            match fs::create_dir(&backup) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                made => return made.map(|()| backup),
            }
        }
    }
}

/// The files that differ from what is there.
fn changes<'a>(outputs: &Outputs, files: &'a [NewFile]) -> Result<Vec<(Destination, &'a [u8])>> {
    let differs = |(path, bytes): &&NewFile| {
        let has_same_length = path.metadata().is_ok_and(|old| old.len() == bytes.len() as u64);
        !has_same_length || fs::read(path).ok().as_ref() != Some(bytes)
    };
    let changed = files.iter().filter(differs);
    changed.map(|(path, bytes)| Ok((outputs.update(path, path)?, &bytes[..]))).collect()
}

fn copy_to_disk(from: &Path, to: &Path) -> io::Result<()> {
    let mut original = File::open(from)?;
    let mut copy = File::create_new(to)?;
    copy.set_permissions(original.metadata()?.permissions()).ok();
    io::copy(&mut original, &mut copy)?;
    copy.sync_all()
}
