//! The project being painted: its edits, their undoing, saving, and following its files.
//!
//! The edits live here and not in the page, so a reload loses none, and those that are not saved are
//! also in a [`Draft`]. No other file is written but the project.
//!
//! Saving a project that was opened keeps its comments and layout, and does not add the flags. A stroke stops short
//! of a seeder or start point. One that a new export has buried is left out of the bake and listed, so that the user
//! can replace it.
//!
//! When a file changes on disk, the level is read again with the paint kept. If that fails, the page says why, keeps
//! the old grid, and does not save. A changed project is taken as it is, with the unsaved edits on top. What was
//! saved can then no longer be undone.

use super::{
    draft::Draft,
    props::Props,
    snapshot::{Shared, Snapshot},
};
use crate::{
    flags::{AnalysisFlags, CommonFlags, LevelFlags, LinkFlags, Locator, Way},
    job,
    output::{Outputs, warn},
    report::model::Recipe,
};
use anyhow::{Context, Result, bail};
use defilade::{BakeOptions, Frame, Place, World};
use defilade_formats::{Edit, Format, Item, Level, Project, ReadLog, ReadOptions, Source};
use std::{io::Write, path::PathBuf, sync::Arc, time::SystemTime};

/// A file's time and length, if it exists.
type Stamp = Option<(SystemTime, u64)>;

/// A seeder or start point that the bake had to leave out, since it is on no open floor.
#[derive(Clone)]
pub struct Buried {
    pub item: Item,
    pub message: String,
}

pub struct Editor {
    /// The level's file name, without its folder.
    pub name: String,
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
    draft: Draft,
    /// Drafts of earlier runs, which wait for the user's word.
    offered: Vec<Draft>,
    pub snapshot: Arc<Snapshot>,
    pub buried: Vec<Buried>,
    pub props: Props,
    /// Counts the snapshots.
    pub revision: u64,
    /// Counts the readings of the level's files.
    pub reading: u64,
    /// Why the files as they are now cannot be shown.
    pub problem: Option<String>,
    /// Why the draft lacks the last edit.
    pub draft_problem: Option<String>,
}

impl Editor {
    pub fn open(
        level: &LevelFlags,
        (analysis, links): (&AnalysisFlags, &LinkFlags),
        common: &CommonFlags,
    ) -> Result<Self> {
        let threads = common.threads.unwrap_or(0).into();
        // It fails only if the pool has been used, which is no reason to stop.
        let _ = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
        let (project, on_disk, flags) = find_project(level, common)?;
        let source = project.source(&flags)?;
        let ways = links.places(level.world)?;
        let (baked, buried) = bake(&source, &[], &ways)?;
        // A point of the project can be moved in the page. One from a flag is mended in the flag.
        let is_typed = |buried: &&Buried| on_disk.is_none() || is_among(&flags, &buried.item);
        if let Some(Buried { message, .. }) = buried.iter().find(is_typed) {
            bail!("{}: {message}", level.level.display());
        }
        for warning in baked.warnings.iter().chain(buried.iter().map(|buried| &buried.message)) {
            warn(format_args!("{}: {warning}", level.level.display()));
        }
        let locator = Locator::new(level.world);
        let world = World::from(baked.clone());
        let mut options = world.options().clone();
        analysis.apply(&mut options, &world, &locator)?;
        options.traffic.links = links.links(&world, &locator)?;
        drop(world);
        let shared = Arc::new(Shared {
            options,
            ways,
            is_world: level.world,
            eye_height: analysis.eye_height,
            target_height: analysis.sight.target_height,
            background: rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.into(),
            finder: Default::default(),
        });
        Ok(Self {
            name: level.level.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            stamps: stamps(&project, &source),
            snapshot: snapshot(&source, baked, 0, &shared)?,
            draft: Draft::new(project.path())?,
            offered: Draft::left_behind(project.path()),
            project,
            flags,
            source,
            edits: Vec::new(),
            undone: Vec::new(),
            on_disk,
            saved_edits: Vec::new(),
            buried,
            props: Props::default(),
            revision: 0,
            reading: 0,
            problem: None,
            draft_problem: None,
        })
    }

    /// The bake's options with every edit made.
    pub fn options(&self) -> BakeOptions {
        let mut options = self.source.options().clone();
        self.edits.iter().for_each(|edit| edit.apply(&mut options));
        options
    }

    /// Whether a point is one that a flag gave, which no edit of the project can take away.
    pub fn is_from_flag(&self, item: &Item) -> bool {
        is_among(&self.flags, item)
    }

    pub fn has_unsaved_edits(&self) -> bool {
        let is_gone = self.on_disk.is_some() && self.stamps[0].1.is_none();
        self.edits != self.saved_edits || is_gone
    }

    /// What turns the project on disk into the one that is shown: the saved edits that have since been
    /// undone are taken back, and then come the new ones.
    fn unsaved_edits(&self) -> Vec<Edit> {
        let pairs = self.edits.iter().zip(&self.saved_edits);
        let common = pairs.take_while(|(shown, saved)| shown == saved).count();
        let taken_back = self.saved_edits[common..].iter().rev().map(Edit::inverse);
        taken_back.chain(self.edits[common..].iter().cloned()).collect()
    }

    /// An edit that would bury a seeder, such as a wall over it, is not kept.
    pub fn add(&mut self, edit: Edit, grows_last_stroke: bool) -> Result<()> {
        let kept = match &self.edits[..] {
            [earlier @ .., Edit::Add(Item::Stroke { .. })] if grows_last_stroke => earlier,
            all => all,
        };
        let edits = [kept, &[edit]].concat();
        let (level, buried) = bake(&self.source, &edits, &self.snapshot.shared.ways)?;
        let is_new = |now: &&Buried| self.buried.iter().all(|before| before.item != now.item);
        if let Some(Buried { item, .. }) = buried.iter().find(is_new) {
            let point = if matches!(item, Item::Seeder(_)) { "seeder" } else { "start point" };
            match edits.last() {
                Some(Edit::Add(Item::Stroke { .. })) => {
                    bail!("the stroke stops here, since it would bury a {point}")
                }
                _ => bail!("a {point} needs open floor, and this cell is blocked"),
            }
        }
        self.show(edits, (level, buried))?;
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

    pub fn offered_edits(&self) -> usize {
        self.offered.iter().map(|draft| draft.edits.len()).sum()
    }

    /// Makes the offered edits. Their drafts go only once this run's own holds them.
    pub fn restore(&mut self) -> Result<()> {
        let offered = self.offered.iter().flat_map(|draft| &draft.edits);
        self.set_edits(self.edits.iter().chain(offered).cloned().collect())?;
        self.undone.clear();
        match self.draft_problem {
            None => self.discard(),
            Some(_) => {
                self.offered.clear();
                Ok(())
            }
        }
    }

    pub fn discard(&mut self) -> Result<()> {
        self.offered.drain(..).try_for_each(|mut draft| draft.discard())
    }

    pub fn save(&mut self) -> Result<()> {
        if let Some(problem) = &self.problem {
            bail!("the project would not open as it is, so it is not saved: {problem}");
        }
        let path = self.project.path();
        let is_project = |file: &&PathBuf| same_file::is_same_file(file, path).unwrap_or(false);
        if let Some(source) = self.source.files().iter().find(is_project) {
            bail!("saving would replace {}, which is part of the level", source.display());
        }
        let edited = self.project.edited(&self.edits)?;
        let destination = Outputs::new().create(path)?.holding_users_work();
        destination.write(|out| Ok(out.write_all(edited.text().as_bytes())?))?;
        self.stamps[0].1 = stamp(path);
        self.on_disk = Some(edited);
        self.saved_edits = self.edits.clone();
        self.keep_draft();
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
        // A project that someone else has changed has the saved edits in it, as far as they wanted.
        let changed = on_disk.clone().filter(|_| on_disk != self.on_disk);
        let edits = if changed.is_some() { self.unsaved_edits() } else { self.edits.clone() };

        // Whatever the reading asks for is watched, so that a missing file is noticed when it comes.
        let log = ReadLog::start();
        let source = changed.as_ref().unwrap_or(&self.project).source(&self.flags);
        for file in log.files() {
            if self.stamps.iter().all(|(watched, _)| *watched != file) {
                self.stamps.push((file.clone(), stamp(&file)));
            }
        }
        let source = source?;
        let (level, buried) = bake(&source, &edits, &self.snapshot.shared.ways)?;
        let snapshot = self.next_snapshot(&source, level)?;
        // A new export may number its doors in another way.
        self.props.doors.clear();
        self.take_up(snapshot)?;
        self.reading += 1;
        if let Some(project) = changed {
            self.project = project;
            self.saved_edits.clear();
        }
        // A project that is gone may come back as it was.
        self.on_disk = on_disk.or(self.on_disk.take());
        self.source = source;
        self.edits = edits;
        self.buried = buried;
        Ok(())
    }

    fn set_edits(&mut self, edits: Vec<Edit>) -> Result<()> {
        let baked = bake(&self.source, &edits, &self.snapshot.shared.ways)?;
        self.show(edits, baked)
    }

    fn show(&mut self, edits: Vec<Edit>, (level, buried): (Level, Vec<Buried>)) -> Result<()> {
        self.take_up(self.next_snapshot(&self.source, level)?)?;
        self.edits = edits;
        self.buried = buried;
        self.keep_draft();
        Ok(())
    }

    fn next_snapshot(&self, source: &Source, level: Level) -> Result<Arc<Snapshot>> {
        snapshot(source, level, self.snapshot.bake + 1, &self.snapshot.shared)
    }

    /// Shows a new bake, with the props that still have a place on it.
    fn take_up(&mut self, baked: Arc<Snapshot>) -> Result<()> {
        self.props.fit_to(&baked.bare);
        self.snapshot = baked.with_props(&self.props)?;
        self.revision += 1;
        Ok(())
    }

    pub fn set_props(&mut self, props: Props) -> Result<()> {
        self.snapshot = self.snapshot.with_props(&props)?;
        self.props = props;
        self.revision += 1;
        Ok(())
    }

    fn keep_draft(&mut self) {
        let kept = self.draft.keep(self.unsaved_edits());
        let explain = |error| format!("unsaved paint will end with the program: {error:#}");
        self.draft_problem = kept.err().map(explain);
    }
}

/// The level's project, the same if it is on disk, and the flags to lay over it. A new project holds
/// the flags itself, so what is shown is what is saved.
fn find_project(
    level: &LevelFlags,
    common: &CommonFlags,
) -> Result<(Project, Option<Project>, ReadOptions)> {
    let path = &level.level;
    let options = level.options(common)?;
    let is_project = Format::from_path(path) == Some(Format::Project);
    let project_path = if is_project { path.clone() } else { Project::path_for(path) };
    if is_project || project_path.exists() {
        if !is_project {
            warn(format_args!(
                "{} has this level's paint and settings, and is opened in place of it and its flags",
                project_path.display()
            ));
        }
        let project = Project::read(project_path)?;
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

fn is_among(flags: &ReadOptions, item: &Item) -> bool {
    match item {
        Item::Seeder(place) => flags.seeders.contains(place),
        Item::StartPoint(place) => flags.start_points.contains(place),
        Item::Stroke { .. } => false,
    }
}

/// Leaves out each point that is on no open floor, so that the level still shows and it can be moved.
fn bake(source: &Source, edits: &[Edit], ways: &[Way]) -> Result<(Level, Vec<Buried>)> {
    let mut source = source.clone();
    edits.iter().for_each(|edit| edit.apply(source.options_mut()));
    let mut buried = Vec::new();
    loop {
        let error = match job::bake_across(&source, ways) {
            Ok(level) => return Ok((level, buried)),
            Err(error) => error,
        };
        let Some(defilade::Error::Seeder { place, message, .. }) = error.core_error() else {
            return Err(error.into());
        };
        let options = source.options_mut();
        let item =
            match [&options.seeders, &options.start_points].map(|places| places.contains(place)) {
                [true, _] => Item::Seeder(*place),
                [_, true] => Item::StartPoint(*place),
                _ => return Err(error.into()),
            };
        Edit::Remove(item.clone()).apply(options);
        buried.push(Buried { item, message: message.clone() });
    }
}

fn snapshot(
    source: &Source,
    mut level: Level,
    bake: u64,
    shared: &Arc<Shared>,
) -> Result<Arc<Snapshot>> {
    (level.analysis, level.indexes) = (None, Vec::new());
    let mut review = source.review().options(&level)?;
    review.eye_height = shared.eye_height.unwrap_or(review.eye_height);
    Ok(Snapshot::new(level, Recipe::of(source), bake, review, shared.clone()))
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
