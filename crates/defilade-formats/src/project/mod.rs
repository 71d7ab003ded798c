//! The project file: several sources in one world, with its agents, roles, seeders, paint, areas, links and doors.

mod buildings;
mod edit;
mod file;
mod list;
mod markup;
mod new;
mod paint;
mod place;
mod review;
mod settings;
mod text;

pub use edit::{Edit, Item};
pub use review::ReviewSettings;
pub use text::Project;

use crate::{
    Error, Format, ReadOptions, Result, Roles, Source, TileOptions,
    format::{Content, Reading},
    source::Body,
    toml_text::{self, line_of},
};
use defilade_core::{Heightmap, Object, Scene, Up};
use file::{ProjectFile, SourceEntry};
use glam::{DMat4, DVec3, DVec4};
use paint::paint;
use settings::settings;
use std::path::{Path, PathBuf};

pub(crate) fn parse(text: &str, folder: Option<&Path>, flags: &ReadOptions) -> Result<Source> {
    let project: ProjectFile = toml_text::parse(text)?;
    let review = project.check.as_ref().map(|check| {
        check
            .get_ref()
            .settings()
            .map_err(|error| Error::at_line(line_of(text, check.span().start), error))
    });
    let review = review.transpose()?.unwrap_or_default();
    Ok(Source { review, ..assemble(&project, text, folder, flags)? })
}

fn assemble(
    project: &ProjectFile,
    text: &str,
    folder: Option<&Path>,
    flags: &ReadOptions,
) -> Result<Source> {
    let folder =
        folder.ok_or_else(|| Error::new("a project names other files; read it by its path"))?;
    if let Some(building) = project.building.first().filter(|_| !project.source.is_empty()) {
        let message =
            "buildings make a world of their own; on a source, block cells with [[paint]]";
        return Err(Error::at_line(line_of(text, building.span().start), message));
    } else if project.source.is_empty() && project.building.is_empty() {
        return Err(Error::new(
            "this project has no source; add [[source]] with file = \"level.glb\" under it, or a [[building]]",
        ));
    }
    let at = |start: usize| move |error: Error| error.named_at_line(line_of(text, start));
    let mut options = settings(project, flags)?;
    let mut reading = Reading::new(&options);
    let paint = project.paint.iter().map(|entry| {
        paint(entry.get_ref(), folder, &mut reading.warnings).map_err(at(entry.span().start))
    });
    options.paint.splice(..0, paint.collect::<Result<Vec<_>>>()?);
    markup::add(project, text, &mut options)?;

    let mut scene = Scene::default();
    (scene.up, scene.scale) = (options.up.unwrap_or_default(), options.scale.unwrap_or(1.0));
    let is_alone = project.source.len() == 1;
    if project.source.len() > 1 && has_flags_for_one_file(flags) {
        reading.warnings.push(
            "--height-scale and the other flags for one file do not apply to a project of several; \
             set them under its [[source]]"
                .to_owned(),
        );
    }
    if project.source.is_empty() {
        let level = buildings::level(text, &project.building, &options)?.into();
        return Source::from_grid(level, &options, reading);
    }
    for entry in &project.source {
        let (entry, fail) = (entry.get_ref(), at(entry.span().start));
        let entry_options = entry.over(&options, is_alone);
        let content = read(entry, folder, &entry_options, &mut reading).map_err(fail)?;
        let mistake = |text: &str| Err(fail(Error::new(format!("{}: {text}", entry.file))));
        if !entry.scale.is_none_or(|scale| scale > 0.0 && scale.is_finite()) {
            return mistake("its scale must be a finite number above 0");
        }
        if !entry.offset().iter().all(|value| value.is_finite()) {
            return mistake("its offset must be three finite numbers");
        }
        match content {
            Content::Grid(level) if is_alone && entry.offset.is_none() => {
                return Source::from_grid(level, &options, reading);
            }
            Content::Grid(_) => {
                return mistake(
                    "a 2D level must be its project's only source, with no offset; if it holds heights, add heightmap = true",
                );
            }
            Content::Heights(_) if scene.heightmap.is_some() => {
                return mistake(
                    "a project has one heightmap at most; join them, or export one as a mesh",
                );
            }
            Content::Heights(heights) => {
                let one_cell =
                    options.cell_size.filter(|_| is_alone).map(|metres| metres / scene.scale);
                let stated = heights.spacing.map(|metres| metres / scene.scale);
                let spacing = entry.scale.or(stated).or(one_cell).unwrap_or(1.0);
                let mut map = Heightmap::new(heights.samples, spacing);
                map.corner = entry.offset();
                options.cell_size =
                    options.cell_size.or(is_alone.then_some(map.spacing * scene.scale));
                scene.heightmap = Some(map);
            }
            Content::Objects(objects) => {
                let placing = entry.placing(scene.up);
                scene.objects.extend(objects.into_iter().map(|object| placed(object, placing)));
            }
        }
    }
    if project.source.iter().all(|entry| entry.get_ref().scale.is_none()) {
        reading.warnings.extend(crate::mesh::doubts(&scene.objects, &options));
    }
    let mut warnings = [reading.warnings, reading.casting.warnings()?].concat();
    Ok(Source {
        path: None,
        files: Vec::new(),
        options: options.for_scene(&scene, &mut warnings),
        body: Body::Scene(scene),
        review: ReviewSettings::default(),
        warnings,
    })
}

fn has_flags_for_one_file(flags: &ReadOptions) -> bool {
    let plain = ReadOptions::default();
    flags.wants_heights()
        || flags.invert
        || flags.big_endian
        || flags.raw_size.is_some()
        || flags.threshold != plain.threshold
        || flags.tiles != plain.tiles
}

fn path_of(name: &str, folder: &Path) -> PathBuf {
    folder.join(name.replace('\\', "/"))
}

fn read(
    entry: &SourceEntry,
    folder: &Path,
    options: &ReadOptions,
    reading: &mut Reading,
) -> Result<Content> {
    let path = path_of(&entry.file, folder);
    let known = reading.warnings.len();
    reading.casting.file_default = entry.role.map(|role| role.0);
    let mut read = || {
        let (format, bytes) = Format::load(&path)?;
        let content = format.parse(&bytes, path.parent(), options, reading)?;
        reading.warnings.extend(format.unused(&content, options));
        Ok(content)
    };
    let content = read().map_err(|error: Error| error.in_file(&path))?;
    reading.warnings[known..]
        .iter_mut()
        .for_each(|warning| *warning = format!("{}: {warning}", entry.file));
    Ok(content)
}

impl SourceEntry {
    /// The options to read its file with. Flags for one file count only if it is the only one.
    fn over(&self, project: &ReadOptions, is_alone: bool) -> ReadOptions {
        let plain = ReadOptions::default();
        let flags = if is_alone { project } else { &plain };
        let threshold = Some(flags.threshold).filter(|&threshold| threshold != plain.threshold);
        let collision =
            if flags.tiles.collision.is_empty() { &self.collision } else { &flags.tiles.collision };
        ReadOptions {
            threshold: threshold.or(self.threshold).unwrap_or(plain.threshold),
            invert: flags.invert || self.invert,
            heightmap: flags.heightmap || self.heightmap,
            height_scale: flags.height_scale.or(self.height_scale),
            raw_size: flags.raw_size.or(self.raw_size.map(|size| size.0)),
            big_endian: flags.big_endian || self.big_endian,
            tiles: TileOptions {
                collision: collision.clone(),
                level: flags.tiles.level.clone().or(self.level.clone()),
            },
            scale: flags.scale.or(self.scale),
            // These two only get the warning that they apply to meshes. A heightmap follows the
            // project's own axis.
            up: self.up.map(|up| up.0),
            roles: Roles {
                default: self.role.map(|role| role.0).or(flags.roles.default),
                ..flags.roles.clone()
            },
            ..flags.clone()
        }
    }

    fn offset(&self) -> [f64; 3] {
        self.offset.map_or([0.0; 3], |offset| offset.0)
    }

    /// From the file's coordinates to the project's.
    fn placing(&self, world_up: Up) -> DMat4 {
        let z_to_y = DMat4::from_cols(DVec4::X, DVec4::NEG_Z, DVec4::Y, DVec4::W);
        let turn = match self.up.map(|up| up.0).filter(|&up| up != world_up) {
            None => DMat4::IDENTITY,
            Some(Up::Z) => z_to_y,
            Some(_) => z_to_y.transpose(),
        };
        let scale = DMat4::from_scale(DVec3::splat(self.scale.unwrap_or(1.0).into()));
        DMat4::from_translation(self.offset().into()) * scale * turn
    }
}

fn placed(mut object: Object, placing: DMat4) -> Object {
    object.transform = (placing * DMat4::from_cols_array_2d(&object.transform)).to_cols_array_2d();
    object
}
