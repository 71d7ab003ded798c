//! The project being painted: its edits, their undoing, saving, and following its files.
//!
//! The edits live here and not in the page, so a reload loses none. The only file ever written is the project.

use super::snapshot::{Shared, Snapshot};
use crate::{
    flags::{AnalysisFlags, CommonFlags, LevelFlags, Locator},
    job,
    output::{self, Staged, warn},
    stopwatch::Stopwatch,
};
use anyhow::{Context, Result, bail};
use defilade::{BakeOptions, Frame, Place};
use defilade_formats::{Edit, Format, Level, Project, ReadOptions, Source};
use std::{io::Write, path::PathBuf, sync::Arc, time::SystemTime};

/// A file's time and length, if it exists.
type Stamp = Option<(SystemTime, u64)>;

pub struct Workshop {
    /// As it was before the edits.
    pub project: Project,
    /// What is laid over the project, and not saved with it.
    flags: ReadOptions,
    source: Source,
    pub edits: Vec<Edit>,
    pub undone: Vec<Edit>,
    /// The project's file as it was last read or written, and the edits that are in it.
    on_disk: Option<Project>,
    saved_edits: Vec<Edit>,
    stamps: Vec<(PathBuf, Stamp)>,
    pub snapshot: Arc<Snapshot>,
    /// Counts the snapshots.
    pub revision: u64,
    /// Why the files as they are now cannot be shown.
    pub problem: Option<String>,
}

impl Workshop {
    pub fn open(
        level: &LevelFlags,
        analysis: &AnalysisFlags,
        common: &CommonFlags,
    ) -> Result<Self> {
        let threads = common.threads.unwrap_or(0).into();
        // It fails only if the pool has been used, which is no reason to stop.
        let _ = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
        let (project, on_disk, flags) = find_project(level, common)?;
        let source = project.source(&flags)?;
        output::protect_inputs(source.files().iter(), project.path())?;
        let baked = job::bake(source.clone(), level, &Stopwatch::new(1))?;
        let mut options = Default::default();
        analysis.apply(&mut options, &baked, &Locator::new(&baked, level.world))?;
        let background = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let shared = Arc::new(Shared { options, background, finder: Default::default() });
        let (edits, undone, saved_edits) = Default::default();
        let (stamps, snapshot) = (stamps(&project, &source), snapshot(&source, baked, &shared)?);
        Ok(Self {
            project,
            flags,
            source,
            edits,
            undone,
            on_disk,
            saved_edits,
            stamps,
            snapshot,
            revision: 0,
            problem: None,
        })
    }

    /// The bake's options with every edit made.
    pub fn options(&self) -> BakeOptions {
        let mut options = self.source.options().clone();
        self.edits.iter().for_each(|edit| edit.apply(&mut options));
        options
    }

    pub fn has_unsaved_edits(&self) -> bool {
        let is_gone = self.on_disk.is_some() && self.stamps[0].1.is_none();
        self.edits != self.saved_edits || is_gone
    }

    /// An edit that the bake refuses, such as a wall over a seeder, is not kept.
    pub fn add(&mut self, edit: Edit, grows_last_stroke: bool) -> Result<()> {
        let kept = match &self.edits[..] {
            [earlier @ .., Edit::Stroke(..)] if grows_last_stroke => earlier,
            all => all,
        };
        self.set_edits([kept, &[edit]].concat())?;
        self.undone.clear();
        Ok(())
    }

    pub fn undo(&mut self) -> Result<()> {
        let (last, rest) = self.edits.split_last().context("there is nothing to undo")?;
        let last = last.clone();
        self.set_edits(rest.to_vec())?;
        self.undone.push(last);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<()> {
        let next = self.undone.last().context("there is nothing to redo")?;
        self.set_edits([&self.edits, std::slice::from_ref(next)].concat())?;
        self.undone.pop();
        Ok(())
    }

    pub fn save(&mut self) -> Result<()> {
        let path = self.project.path();
        if let Some(problem) = &self.problem {
            bail!("the project would not open as it is, so it is not saved: {problem}");
        }
        let edited = self.project.edited(&self.edits)?;
        // A link stays a link.
        let target = path.canonicalize().unwrap_or(path.to_owned());
        Staged::write(&target, |out| {
            out.write_all(edited.text().as_bytes())?;
            out.flush()?;
            Ok(out.get_ref().sync_all()?)
        })?
        .commit()?;
        self.stamps[0].1 = stamp(&self.stamps[0].0);
        (self.on_disk, self.saved_edits) = (Some(edited), self.edits.clone());
        Ok(())
    }

    /// Reads the files again if any has changed. If that fails, the level stays as it was.
    pub fn follow_files(&mut self) {
        if self.stamps.iter().any(|(path, old)| stamp(path) != *old) {
            self.stamps.iter_mut().for_each(|(path, old)| *old = stamp(path));
            self.problem = self.reload().err().map(|error| format!("{error:#}"));
        }
    }

    fn reload(&mut self) -> Result<()> {
        let path = self.project.path();
        let on_disk = path.exists().then(|| Project::read(path)).transpose()?;
        let changed = on_disk.as_ref().filter(|_| on_disk != self.on_disk);
        // A project that someone else has changed has the saved edits in it, as far as they wanted.
        let saved = self.edits.iter().zip(&self.saved_edits).take_while(|(a, b)| a == b).count();
        let (project, edits) =
            changed.map_or((&self.project, &self.edits[..]), |new| (new, &self.edits[saved..]));
        let source = project.source(&self.flags)?;
        let (project, edits, is_new) = (project.clone(), edits.to_vec(), changed.is_some());
        for file in source.files() {
            if self.stamps.iter().all(|(own, _)| own != file) {
                self.stamps.push((file.clone(), stamp(file)));
            }
        }
        self.snapshot = snapshot(&source, bake(&source, &edits)?, &self.snapshot.shared)?;
        if is_new {
            self.saved_edits.clear();
        }
        // A project that is gone may come back as it was.
        self.on_disk = on_disk.or(self.on_disk.take());
        (self.project, self.source, self.edits) = (project, source, edits);
        self.revision += 1;
        Ok(())
    }

    fn set_edits(&mut self, edits: Vec<Edit>) -> Result<()> {
        self.snapshot = snapshot(&self.source, bake(&self.source, &edits)?, &self.snapshot.shared)?;
        (self.edits, self.revision) = (edits, self.revision + 1);
        // The edit may have been the remedy, such as moving a seeder out of a new wall.
        if self.problem.is_some() {
            self.problem = self.reload().err().map(|error| format!("{error:#}"));
        }
        Ok(())
    }
}

/// The level's project, the same if it is on disk, and the flags to lay over it. A new project holds
/// the flags itself, so what is shown is what is saved.
fn find_project(
    level: &LevelFlags,
    common: &CommonFlags,
) -> Result<(Project, Option<Project>, ReadOptions)> {
    let (path, options) = (&level.level, level.options(common)?);
    let is_project = Format::from_path(path) == Some(Format::Project);
    let own = if is_project { path.clone() } else { Project::path_for(path) };
    if is_project || own.exists() {
        if !is_project {
            warn(format_args!(
                "{} has this level's paint and settings, and is opened in place of it and its flags",
                own.display()
            ));
        }
        let project = Project::read(own)?;
        return Ok((
            project.clone(),
            Some(project),
            if is_project { options } else { ReadOptions::default() },
        ));
    }
    // A project holds positions, so cells need the grid's frame, which only a bake gives.
    let source = Source::read(path, &options)?;
    let frame = match options
        .seeders
        .iter()
        .chain(&options.start_points)
        .any(|place| matches!(place, Place::Cell(_)))
    {
        true => source.into_level().map_err(|error| level.explain(error.into()))?.frame_or_metres(),
        false => Frame::flat([0.0; 2], [1.0; 2])?,
    };
    let project = Project::for_level(path, &options, &level.masks(), &frame)?;
    Ok((project, None, ReadOptions::default()))
}

fn bake(source: &Source, edits: &[Edit]) -> Result<Level> {
    let mut source = source.clone();
    edits.iter().for_each(|edit| edit.apply(source.options_mut()));
    Ok(source.into_level()?)
}

fn snapshot(source: &Source, mut level: Level, shared: &Arc<Shared>) -> Result<Arc<Snapshot>> {
    (level.analysis, level.indexes) = (None, Vec::new());
    let review = source.review().options(&level)?;
    Ok(Snapshot::new(level, review, shared.clone()))
}

/// The project's own is first.
fn stamps(project: &Project, source: &Source) -> Vec<(PathBuf, Stamp)> {
    let paths = [project.path().to_owned()].into_iter().chain(source.files().iter().cloned());
    paths.map(|path| (path.clone(), stamp(&path))).collect()
}

fn stamp(path: &std::path::Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}
