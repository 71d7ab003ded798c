//! Writes several files together: all or none, with a copy of those that they replace.

use crate::output::Staged;
use anyhow::{Context, Result};
use std::{
    fs,
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

/// Leaves alone the files that would not change. If any other exists, all the old ones are first
/// copied to a new folder `backup-N` in `folder`, which is returned.
pub fn write_all(files: &[(PathBuf, Vec<u8>)], folder: &Path) -> Result<Option<PathBuf>> {
    let (mut staged, mut replaces) = (Vec::new(), false);
    for (path, bytes) in files {
        let old_len = fs::metadata(path).ok().map(|old| old.len());
        if old_len != Some(bytes.len() as u64) || fs::read(path).ok().as_ref() != Some(bytes) {
            replaces |= old_len.is_some();
            staged.push((path, Staged::write(path, |out| Ok(out.write_all(bytes)?))?));
        }
    }
    let backup = replaces.then(|| back_up(files, folder)).transpose()?;
    let mut done = Vec::new();
    for (path, file) in staged {
        if let Err(error) = file.commit() {
            done.into_iter().for_each(|path| restore(path, backup.as_deref()));
            return Err(error);
        }
        done.push(path);
    }
    Ok(backup)
}

fn back_up(files: &[(PathBuf, Vec<u8>)], folder: &Path) -> Result<PathBuf> {
    let mut number = 0;
    let backup = loop {
        number += 1;
        let backup = folder.join(format!("backup-{number}"));
        match fs::create_dir(&backup) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            made => {
                break made
                    .with_context(|| format!("cannot make {}", backup.display()))
                    .map(|()| backup)?;
            }
        }
    };
    for (path, _) in files.iter().filter(|(path, _)| path.exists()) {
        if let Err(error) = fs::copy(path, copy_of(path, &backup)) {
            let _ = fs::remove_dir_all(&backup);
            return Err(error).with_context(|| format!("cannot back up {}", path.display()));
        }
    }
    Ok(backup)
}

fn copy_of(path: &Path, backup: &Path) -> PathBuf {
    backup.join(path.file_name().unwrap_or_default())
}

/// If this fails too, the backup is still there.
fn restore(path: &Path, backup: Option<&Path>) {
    let _ = match backup.map(|backup| copy_of(path, backup)).filter(|copy| copy.exists()) {
        Some(copy) => fs::copy(copy, path).map(|_| ()),
        None => fs::remove_file(path),
    };
}
