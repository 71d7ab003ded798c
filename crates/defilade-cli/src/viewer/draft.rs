//! Unsaved edits on disk, so that they outlive the program.
//!
//! A draft lies beside its project, as `arena.toml.draft-1a2b3c4d`, and holds the edits that the project
//! lacks. Each viewer writes one of its own, and keeps it locked. A draft with no lock is therefore
//! from a viewer that has ended, and the next one takes it over and offers it back.
//!
//! Only its owner can read a draft.

use crate::output::{Outputs, warn};
use anyhow::{Context, Result, anyhow, ensure};
use defilade_formats::Edit;
use serde::{Deserialize, Serialize};
use std::{
    fs::{self, File, TryLockError},
    io::{BufReader, ErrorKind},
    path::{Path, PathBuf},
};

const VERSION: u32 = 1;
const MARK: &str = ".draft-";

#[derive(Serialize, Deserialize)]
struct Contents {
    version: u32,
    edits: Vec<Edit>,
}

pub struct Draft {
    path: PathBuf,

    /// The locked file, while there is one.
    held: Option<File>,
    pub edits: Vec<Edit>,
}

impl Draft {
    /// It gets its file with its first edit.
    pub fn new(project: &Path) -> Result<Self> {
        let number = getrandom::u32().map_err(|error| anyhow!("cannot name a draft: {error}"))?;
        let mut path = project.as_os_str().to_owned();
        path.push(format!("{MARK}{number:08x}"));
        Ok(Self { path: path.into(), held: None, edits: Vec::new() })
    }

    /// Those that ended viewers have left, oldest first.
    pub fn left_behind(project: &Path) -> Vec<Self> {
        let mut start = project.file_name().unwrap_or_default().to_owned();
        start.push(MARK);
        let entries = fs::read_dir(project.with_file_name(".")).into_iter().flatten().flatten();
        let mut entries = Vec::from_iter(entries.filter(|entry| {
            entry.file_name().as_encoded_bytes().starts_with(start.as_encoded_bytes())
        }));
        entries.sort_by_cached_key(|entry| entry.metadata().and_then(|file| file.modified()).ok());
        let take_over = |entry: fs::DirEntry| {
            let path = project.with_file_name(entry.file_name());
            let explain =
                |error| warn(format_args!("{} is passed over: {error:#}", path.display()));
            Self::take_over(&path).map_err(explain).ok().flatten()
        };
        entries.into_iter().filter_map(take_over).collect()
    }

    fn take_over(path: &Path) -> Result<Option<Self>> {
        ensure!(path.is_file(), "it is no file");
        let file = File::open(path)?;
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Ok(None);
        }
        // Its viewer may just have replaced it, which leaves the old file unlocked.
        if same_file::Handle::from_path(path)? != same_file::Handle::from_file(file.try_clone()?)? {
            return Ok(None);
        }
        let Contents { version, edits } = serde_json::from_reader(BufReader::new(&file))?;
        ensure!(version == VERSION, "it is from a later version of Defilade");
        Ok(Some(Self { path: path.to_owned(), held: Some(file), edits }))
    }

    /// Makes the file hold just these edits. With none, it goes.
    pub fn keep(&mut self, edits: Vec<Edit>) -> Result<()> {
        if edits.is_empty() {
            return self.discard();
        } else if edits == self.edits {
            return Ok(());
        }
        let contents = Contents { version: VERSION, edits };
        let destination = Outputs::new().create(&self.path)?.holding_users_work();
        let mut held = None;
        destination.private().write(|out| {
            // Locked before it has its name, so that no other viewer ever finds it free.
            let _ = held.insert(out.get_ref().try_clone()?).try_lock();
            Ok(serde_json::to_writer(out, &contents)?)
        })?;
        self.held = held;
        self.edits = contents.edits;
        Ok(())
    }

    pub fn discard(&mut self) -> Result<()> {
        if self.held.is_some()
            && let Err(error) = fs::remove_file(&self.path)
            && error.kind() != ErrorKind::NotFound
        {
            return Err(error).with_context(|| format!("cannot delete {}", self.path.display()));
        }
        self.held = None;
        self.edits.clear();
        Ok(())
    }
}
