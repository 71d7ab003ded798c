//! A level that has been read but not yet baked.

use crate::{
    Error, Format, Level, ReadLog, ReadOptions, Result, encoding, file,
    format::{Content, Reading},
    mesh,
};
#[cfg(feature = "projects")]
use crate::{ReviewSettings, project};
use defilade_core::{BakeOptions, BakeWarning, Baked, Heightmap, Place, Scene};
use std::path::{Path, PathBuf};

/// What a level's files hold, with the options to bake it by. [`read_level`](crate::read_level) is
/// [`Source::read`] and then [`Source::into_level`].
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) path: Option<PathBuf>,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) body: Body,
    pub(crate) options: BakeOptions,
    #[cfg(feature = "projects")]
    pub(crate) review: ReviewSettings,
    pub(crate) warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    Grid(Box<Level>),
    Scene(Scene),
}

impl Source {
    /// Reads a level file of any supported format, and the files that it refers to.
    pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        let path = path.as_ref();
        let (format, bytes) = Format::load(path).map_err(|error| error.in_file(path))?;
        Self::of_file(path, &bytes, || Self::parse_in(&bytes, format, path.parent(), options))
    }

    /// Gives the result of `parse` its path.
    pub(crate) fn of_file(
        path: &Path,
        bytes: &[u8],
        parse: impl FnOnce() -> Result<Self>,
    ) -> Result<Self> {
        let source = Self::of_bytes(bytes, parse).map_err(|error| error.in_file(path))?;
        Ok(Self { path: Some(path.to_owned()), ..source })
    }

    /// Gives the result of `parse` the other files that it read, and explains names that were not decoded.
    fn of_bytes(bytes: &[u8], parse: impl FnOnce() -> Result<Self>) -> Result<Self> {
        let log = ReadLog::start();
        let parsed = parse();
        let files = log.files();
        let mut source = parsed.map_err(|error| encoding::explained(error, bytes, &files))?;
        for warning in &mut source.warnings {
            if let Some(note) = encoding::note(warning, bytes, &files) {
                *warning = format!("{warning}; {note}");
            }
        }
        Ok(Self { files, ..source })
    }

    /// As [`Source::read`], from the bytes of a file that refers to no other.
    pub fn parse(bytes: &[u8], format: Format, options: &ReadOptions) -> Result<Self> {
        Self::of_bytes(bytes, || Self::parse_in(bytes, format, None, options))
    }

    fn parse_in(
        bytes: &[u8],
        format: Format,
        folder: Option<&Path>,
        options: &ReadOptions,
    ) -> Result<Self> {
        #[cfg(feature = "projects")]
        if format == Format::Project {
            return project::parse(&file::text(bytes), folder, options);
        }
        let mut reading = Reading::new(options);
        let content = format.parse(bytes, folder, options, &mut reading)?;
        reading.warnings.splice(..0, format.unused(&content, options));
        let mut scene = Scene::default();
        let mut bake = options.for_bake();
        match content {
            Content::Grid(level) => return Self::from_grid(level, options, reading),
            Content::Heights(heights) => {
                let spacing =
                    options.scale.or(heights.spacing).or(options.cell_size).unwrap_or(1.0);
                bake.cell_size = options.cell_size.unwrap_or(spacing);
                scene.heightmap = Some(Heightmap::new(heights.samples, spacing));
            }
            Content::Objects(objects) => {
                reading.warnings.extend(reading.casting.warnings()?);
                reading.warnings.extend(mesh::doubts(&objects, options));
                (scene.objects, scene.up) = (objects, options.up.unwrap_or_default());
                scene.scale = options.scale.unwrap_or(1.0);
                bake = options.for_scene(&scene, &mut reading.warnings);
            }
        }
        let warnings = reading.warnings;
        Ok(Self {
            path: None,
            files: Vec::new(),
            body: Body::Scene(scene),
            options: bake,
            #[cfg(feature = "projects")]
            review: ReviewSettings::default(),
            warnings,
        })
    }

    pub(crate) fn from_grid(
        mut level: Box<Level>,
        options: &ReadOptions,
        Reading { mut warnings, has_sized_cells, .. }: Reading,
    ) -> Result<Self> {
        let mut places = options.seeders.iter().chain(&options.start_points);
        if let Some(point) = places.find(|place| matches!(place, Place::Point(_)))
            && level.frame_or_metres().up().is_none()
        {
            return Err(Error::new(format!(
                "{point} has three coordinates, but this level is 2D; give X,Y"
            )));
        }
        if let Some(metres) = options
            .cell_size
            .filter(|&metres| !has_sized_cells && metres != level.terrain.cell_size())
        {
            if level.frame.is_some_and(|frame| frame.up().is_some()) {
                // Another size would part the cells from the level's positions and triangles.
                warnings.push(format!(
                    "--cell-size is ignored, since this file is baked with cells of {} m; for other cells, bake its source again",
                    level.terrain.cell_size()
                ));
            } else {
                level.terrain.set_cell_size(metres)?;
            }
        }
        warnings.append(&mut level.warnings);
        Ok(Self {
            path: None,
            files: Vec::new(),
            body: Body::Grid(level),
            options: options.for_bake(),
            #[cfg(feature = "projects")]
            review: ReviewSettings::default(),
            warnings,
        })
    }

    /// The scene, for meshes and heightmaps. A [`Baker`](defilade_core::Baker) takes it with
    /// [`Source::options`].
    pub fn scene(&self) -> Option<&Scene> {
        match &self.body {
            Body::Scene(scene) => Some(scene),
            Body::Grid(_) => None,
        }
    }

    /// The other files that were read for it: a project's sources and masks, tilesets, buffers and the like.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Choices that the reader made and the user should hear of.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// What the project file and the reading options ask of the bake.
    pub fn options(&self) -> &BakeOptions {
        &self.options
    }

    /// The same, to change before a bake.
    pub fn options_mut(&mut self) -> &mut BakeOptions {
        &mut self.options
    }

    /// What the project file asks of a review.
    #[cfg(feature = "projects")]
    pub fn review(&self) -> &ReviewSettings {
        &self.review
    }

    /// Whether there is work for [`Source::bake`]: a scene, or a grid with paint, seeders, areas, links or doors.
    pub fn needs_bake(&self) -> bool {
        self.scene().is_some()
            || self.has_seeders()
            || !self.options.paint.is_empty()
            || self.options.has_markup()
    }

    /// Whether the options have a seeder or a start point, without which reach blocks nothing.
    pub fn has_seeders(&self) -> bool {
        self.options.seeders.len() + self.options.start_points.len() > 0
    }

    /// As [`Source::bake`], without copying a grid that is ready.
    pub fn into_level(self) -> Result<Level> {
        match (self.needs_bake(), self.body) {
            (false, Body::Grid(level)) => Ok(Level { warnings: self.warnings, ..*level }),
            (_, body) => Self { body, ..self }.bake(),
        }
    }

    /// The level as a grid. Fails as [`Scene::bake`] does.
    pub fn bake(&self) -> Result<Level> {
        let (baked, has_frame) = match &self.body {
            Body::Scene(scene) => (scene.bake(&self.options), true),
            Body::Grid(_) if !self.needs_bake() => return self.clone().into_level(),
            Body::Grid(level) => {
                let bytes_for_a_cell = if level.terrain.is_plain() { 3 } else { 15 };
                defilade_core::require_memory(
                    "baking",
                    bytes_for_a_cell * level.terrain.size().cell_count(),
                )?;
                let mut baked = Baked::from_terrain(level.terrain.clone(), level.frame_or_metres());
                baked.blocked_by = level.blocked_by.clone().unwrap_or(baked.blocked_by);
                (baked.refine(&self.options), level.frame.is_some())
            }
        };
        let Baked { terrain, blocked_by, frame, warnings, .. } =
            baked.map_err(|error| self.explain(&error))?;
        let warnings = self.warnings.iter().cloned().chain(warnings.iter().map(with_flags));
        Ok(Level {
            frame: has_frame.then_some(frame),
            blocked_by: Some(blocked_by),
            ..Level::new(terrain, warnings.collect())
        })
    }

    /// What the reader left out may be the cause.
    fn explain(&self, error: &defilade_core::Error) -> Error {
        let notes =
            String::from_iter(self.warnings.iter().map(|warning| format!("\nnote: {warning}")));
        let error = Error::from(error.clone()).reworded(format!("{error}{notes}"));
        match &self.path {
            Some(path) => error.in_file(path),
            None => error,
        }
    }
}

fn with_flags(warning: &BakeWarning) -> String {
    let remedy = match warning {
        BakeWarning::NoSeeder => "--seeder X,Y adds one",
        BakeWarning::SetAside { .. } => "--seeder X,Y,Z (with --world) chooses another",
        BakeWarning::Sparse(_) => "--bounds crops the level",
        _ => return warning.to_string(),
    };
    format!("{warning}; {remedy}")
}
