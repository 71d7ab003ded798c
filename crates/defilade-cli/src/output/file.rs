//! One output file. It is replaced whole or not at all, and never if the run has read it.
//!
//! It is written under a temporary name and then moved into place. An input is recognised under any name or link. An
//! output is written through a symbolic link, and keeps the old file's mode and, where allowed, its owner. A
//! read-only file, a device and a pipe are refused. Other hard links to an old output keep the old content.
//!
//! The user's own work is synced to the disk before it takes the old file's place: projects, drafts, scripts,
//! backups, and sets that replace another.

use anyhow::{Context, Result, bail, ensure};
use defilade_formats::ReadLog;
use std::{
    ffi::OsString,
    fs::{self, File, Metadata},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};
use tempfile::TempPath;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub type Writer = BufWriter<File>;

/// The only source of a [`Destination`]. It knows each file that was read since it was made.
pub struct Outputs(ReadLog);

impl Outputs {
    pub fn new() -> Self {
        Self(ReadLog::start())
    }

    /// A place for a result that owes nothing to the file that is there.
    pub fn create(&self, path: &Path) -> Result<Destination> {
        self.destination(path, |_| false)
    }

    /// A place for a new version of `original` that keeps its content, so that it may replace it.
    pub fn update(&self, path: &Path, original: &Path) -> Result<Destination> {
        let name = original.file_name().unwrap_or_default();
        let is_original =
            |input: &Path| input.file_name().is_some_and(|other| other.eq_ignore_ascii_case(name));
        self.destination(path, is_original)
    }

    /// Fails now, before any long work, if [`Outputs::create`] would.
    pub fn check(&self, path: Option<&Path>) -> Result<()> {
        path.map_or(Ok(()), |path| self.create(path).map(drop))
    }

    pub fn write(&self, path: &Path, fill: impl FnOnce(&mut Writer) -> Result<()>) -> Result<()> {
        self.create(path)?.write(fill)
    }

    fn destination(&self, path: &Path, may_replace: impl Fn(&Path) -> bool) -> Result<Destination> {
        let mut destination =
            Destination::at(path).with_context(|| format!("cannot write {}", path.display()))?;
        if !destination.exists() {
            return Ok(destination);
        }
        let is_same = |input: &PathBuf| {
            input.is_file() && same_file::is_same_file(input, path).unwrap_or(false)
        };
        for input in self.0.files().into_iter().filter(is_same) {
            ensure!(
                may_replace(&input),
                "{} would replace {}, which this command reads; choose another output",
                path.display(),
                input.display()
            );
            destination.is_users_work = true;
        }
        Ok(destination)
    }
}

/// A place that may be written.
pub struct Destination {
    /// As the user gave it, for messages.
    given: PathBuf,
    /// With symbolic links followed, so that they stay links.
    pub(super) real: PathBuf,
    old: Option<Metadata>,
    is_users_work: bool,
    is_private: bool,
}

impl Destination {
    fn at(path: &Path) -> Result<Self> {
        let real = follow_links(path)?;
        let old = path.metadata().ok();
        if let Some(old) = &old {
            ensure!(!old.is_dir(), "it is a folder");
            ensure!(old.is_file(), "it is a device or a pipe; name a file");
            // A move asks only for the folder's permission, so the file's is tried here.
            let is_denied = || {
                let opened = File::options().append(true).open(path);
                opened.is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
            };
            ensure!(
                !old.permissions().readonly() && !is_denied(),
                "it is read-only; make it writable, or choose another output"
            );
        }
        Ok(Self { given: path.to_owned(), real, old, is_users_work: false, is_private: false })
    }

    pub fn path(&self) -> &Path {
        &self.given
    }

    pub fn exists(&self) -> bool {
        self.old.is_some()
    }

    /// Has the content reach the disk before it takes the old file's place, so that a power cut
    /// leaves one or the other. Results that can be made again do without that wait.
    pub fn holding_users_work(self) -> Self {
        Self { is_users_work: true, ..self }
    }

    /// Lets only its owner read a file that is new.
    pub fn private(self) -> Self {
        Self { is_private: true, ..self }
    }

    pub fn write(&self, fill: impl FnOnce(&mut Writer) -> Result<()>) -> Result<()> {
        self.stage(fill)?.commit()
    }

    pub fn stage(&self, fill: impl FnOnce(&mut Writer) -> Result<()>) -> Result<Staged> {
        self.stage_as(tempfile::Builder::new().prefix(".defilade-"), fill)
    }

    pub(super) fn stage_as(
        &self,
        naming: &tempfile::Builder,
        fill: impl FnOnce(&mut Writer) -> Result<()>,
    ) -> Result<Staged> {
        let write = || {
            let folder = folder_of(&self.real);
            fs::create_dir_all(folder)?;
            let created = naming.make_in(folder, |name| create(name, self));
            let (file, temporary) = created?.into_parts();
            let mut out = BufWriter::with_capacity(1 << 16, file);
            fill(&mut out)?;
            out.flush()?;
            if self.is_users_work {
                out.get_ref().sync_all()?;
            }
            anyhow::Ok(temporary)
        };
        let temporary =
            write().with_context(|| format!("cannot write {}", self.given.display()))?;
        Ok(Staged { temporary, real: self.real.clone(), is_synced: self.is_users_work })
    }
}

/// A finished file that waits, under a temporary name, to take its place. Dropping it deletes it.
pub struct Staged {
    pub(super) temporary: TempPath,
    pub(super) real: PathBuf,
    pub(super) is_synced: bool,
}

impl Staged {
    pub fn commit(self) -> Result<()> {
        let moved = self.temporary.persist(&self.real).map_err(|failure| failure.error);
        moved.with_context(|| format!("cannot replace {}", self.real.display()))?;
        if self.is_synced {
            sync_folder(folder_of(&self.real));
        }
        Ok(())
    }
}

/// Unlike `canonicalize`, it also follows a link whose target does not exist yet.
pub(super) fn follow_links(path: &Path) -> Result<PathBuf> {
    let mut real = path.to_owned();
    for _ in 0..MAX_LINKS {
        match real.read_link() {
            Ok(target) => real.set_file_name(target),
            Err(_) => return Ok(real),
        }
    }
    bail!("its symbolic links lead in a circle")
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The path beside a file whose name is the file's after a prefix.
pub(super) fn with_prefix(file: &Path, prefix: &str) -> PathBuf {
    let mut name = OsString::from(prefix);
    name.push(file.file_name().unwrap_or_default());
    file.with_file_name(name)
}

/// Has a folder's names reach the disk. Some systems cannot, and need not.
pub(super) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// With the old file's mode and owner from the start, so that a private file is never open to others.
#[cfg(unix)]
fn create(path: &Path, destination: &Destination) -> io::Result<File> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
    let mode = if destination.is_private || destination.exists() { 0o600 } else { 0o666 };
    let file = File::options().write(true).create_new(true).mode(mode).open(path)?;
    let Some(old) = &destination.old else { return Ok(file) };
    // Only root may give a file away, and some file systems have neither owners nor modes.
    let _ = fchown(&file, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(&file, None, Some(old.gid())));
    let _ = file.set_permissions(old.permissions());
    Ok(file)
}

#[cfg(not(unix))]
fn create(path: &Path, _: &Destination) -> io::Result<File> {
    File::create_new(path)
}
