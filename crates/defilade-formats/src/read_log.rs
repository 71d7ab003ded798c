//! Which files were read. Every reader opens its files in one place, so none can be left out.

use std::{
    cell::RefCell,
    marker::PhantomData,
    path::{Path, PathBuf},
};

#[derive(Default)]
struct Entries {
    open_logs: usize,
    paths: Vec<PathBuf>,
}

thread_local! {
    static ENTRIES: RefCell<Entries> = RefCell::default();
}

/// Lists the files that this crate reads on the current thread, for as long as it lives. A program
/// can then refuse to write over any of them, or watch them for changes.
///
/// ```
/// use defilade_formats::{ReadLog, ReadOptions, read_level};
///
/// let log = ReadLog::start();
/// read_level("../../samples/yard.toml", &ReadOptions::default())?;
/// assert!(log.files().iter().any(|file| file.ends_with("yard.obj")));
/// # Ok::<(), defilade_formats::Error>(())
/// ```
#[derive(Debug)]
pub struct ReadLog {
    first_entry: usize,
    stays_on_its_thread: PhantomData<*const ()>,
}

impl ReadLog {
    /// Logs may overlap. Each lists what was read since its own start.
    pub fn start() -> Self {
        ENTRIES.with_borrow_mut(|entries| {
            entries.open_logs += 1;
            Self { first_entry: entries.paths.len(), stays_on_its_thread: PhantomData }
        })
    }

    /// Each path once, sorted. Files that were asked for but could not be opened are among them.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut paths = ENTRIES.with_borrow(|entries| entries.paths[self.first_entry..].to_vec());
        paths.sort_unstable();
        paths.dedup();
        paths
    }
}

impl Drop for ReadLog {
    fn drop(&mut self) {
        ENTRIES.with_borrow_mut(|entries| {
            entries.open_logs -= 1;
            if entries.open_logs == 0 {
                entries.paths.clear();
            }
        });
    }
}

pub(crate) fn note(path: &Path) {
    ENTRIES.with_borrow_mut(|entries| {
        if entries.open_logs > 0 {
            entries.paths.push(path.to_owned());
        }
    });
}
