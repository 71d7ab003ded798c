//! Makes runs that write into one folder take turns. The system ends a lock with its process.

use super::warn;
use anyhow::{Context, Result};
use same_file::Handle;
use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

pub(super) struct FolderLock {
    _held: Handle,
    /// The folders that were made for it, innermost first.
    made: Vec<PathBuf>,
}

impl FolderLock {
    /// Makes the folder if need be, and waits for any other run that holds it.
    pub(super) fn take(folder: &Path) -> Result<Self> {
        let fault = || format!("cannot write into {}", folder.display());
        let is_missing = |path: &&Path| !path.as_os_str().is_empty() && !path.exists();
        loop {
            let made =
                Vec::from_iter(folder.ancestors().take_while(is_missing).map(Path::to_owned));
            fs::create_dir_all(folder).with_context(fault)?;
            let handle = open(folder).and_then(Handle::from_file).with_context(fault)?;
            // On a file system with no locks, the write goes ahead without one.
            if let Err(TryLockError::WouldBlock) = handle.as_file().try_lock() {
                warn(format_args!("waiting for another run that writes into {}", folder.display()));
                handle.as_file().lock().with_context(fault)?;
            }
            // A run that fails takes away the folder that it made.
            if open(folder).and_then(Handle::from_file).is_ok_and(|now| now == handle) {
                return Ok(Self { _held: handle, made });
            }
        }
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // This removes only folders that stayed empty.
        let _ = self.made.iter().try_for_each(fs::remove_dir);
    }
}

#[cfg(unix)]
fn open(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// Windows locks only files. One in the folder would be packed with a level, so it lies elsewhere.
#[cfg(not(unix))]
fn open(folder: &Path) -> io::Result<File> {
    use std::hash::{DefaultHasher, Hash, Hasher};
    let mut hasher = DefaultHasher::new();
    folder.canonicalize()?.hash(&mut hasher);
    let path = std::env::temp_dir().join(format!("defilade-{:016x}.lock", hasher.finish()));
    File::options().write(true).create(true).truncate(false).open(path)
}
