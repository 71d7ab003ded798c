//! A level's static objects: from `StaticObjects.con`, through templates, to collision meshes or footprints.
//!
//! An object's template has a `geometry`, which names a `file`, or it has children by `addTemplate`. Where the template
//! is missing, a geometry or a mesh of the same name is taken, with or without `_m1`, and failing that a footprint. In
//! `StaticObjects.con` and the scripts of flags and spawns, `run`, `var` and `const` are followed.
//!
//! Two rules are known only from the source of Ahrkylien's `BF1942-Extraction-Readout-Scripts` and
//! `BF1942-Blender-add-on`:
//!
//! - Of a `LodObject`, only the first child counts.
//! - A rotation is a yaw, a pitch and a roll, applied in the reverse order.
//!
//! Three choices are Defilade's own, since what the game does is not known:
//!
//! - Soldiers meet the last collision mesh, and vehicles the first.
//! - `geometry.scale` scales collision too.
//! - A template collides unless it says `hasCollisionPhysics 0`.

mod collision;
mod footprints;
mod library;
mod models;
mod site;
mod templates;

pub use collision::Collision;
pub use footprints::{Footprint, Footprints};
pub use models::Known;
pub use site::Site;

use super::{LevelFolder, folder::STATIC_OBJECTS};
use crate::{Error, Result};
use defilade_core::Scene;
use glam::DAffine3;
use library::Library;
use models::{Model, Models, Solid};
use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

/// The most lines that cannot be read that are each given a warning.
const FAULTS_LISTED: usize = 5;

/// One object in its place.
#[derive(Clone, Debug)]
pub struct StaticObject {
    /// That of its template.
    pub name: String,
    transform: DAffine3,
    model: Arc<Model>,
}

impl StaticObject {
    /// As x and z.
    pub fn position(&self) -> [f64; 2] {
        [self.transform.translation.x, self.transform.translation.z]
    }

    /// How its shape is known.
    pub fn known(&self) -> Known {
        self.model.known
    }

    fn parts(&self) -> impl Iterator<Item = (DAffine3, &Solid)> {
        self.model.parts.iter().map(|(offset, solid)| (self.transform * *offset, solid))
    }
}

/// What [`LevelFolder::statics`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Statics {
    /// In the script's order.
    pub objects: Vec<StaticObject>,
    /// How many more there are, whose lines cannot be read.
    pub unreadable: usize,
    /// About those, and about templates and meshes that cannot be read.
    pub warnings: Vec<String>,
}

impl Statics {
    /// How many objects are known in this way. Those that cannot be read are not known.
    pub fn count(&self, known: Known) -> usize {
        let unreadable = if known == Known::Not { self.unreadable } else { 0 };
        unreadable + self.objects.iter().filter(|object| object.known() == known).count()
    }

    /// The names of the objects that are known in this way, each with its count, from the commonest.
    pub fn names(&self, known: Known) -> Vec<(String, usize)> {
        tally(
            self.objects
                .iter()
                .filter(|object| object.known() == known)
                .map(|object| &*object.name),
        )
    }

    /// The same for the objects, and the parts of objects, that have neither a mesh nor a footprint.
    pub fn unknown_names(&self) -> Vec<(String, usize)> {
        tally(self.objects.iter().flat_map(|object| &object.model.unknown).map(String::as_str))
    }
}

/// Names that differ only in letter case are one.
pub(super) fn tally<'a>(names: impl Iterator<Item = &'a str>) -> Vec<(String, usize)> {
    let mut counts = BTreeMap::new();
    for name in names {
        counts.entry(name.to_lowercase()).or_insert_with(|| (name.to_owned(), 0)).1 += 1;
    }
    let mut counts = Vec::from_iter(counts.into_values());
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

impl LevelFolder {
    /// The objects of `StaticObjects.con`, or None if there is no such script. Templates and meshes are looked
    /// for in the level, and then in each of the `mods`, which are folders or archives.
    pub fn statics(&self, mods: &[PathBuf], footprints: &Footprints) -> Result<Option<Statics>> {
        let Some(script) = self.root.find(STATIC_OBJECTS) else { return Ok(None) };
        let (placements, missing_scripts) = self.root.placements(&script)?;
        let mut models = Models::new(Library::new(self, mods)?, footprints)?;
        let mut statics = Statics::default();
        statics.warnings.extend(missing_scripts.iter().map(Error::to_string));
        let mut triangles = 0;
        for placement in placements {
            if let Some(fault) = &placement.fault {
                statics.unreadable += 1;
                let warning = format!("{fault}; this {} is left out", placement.template);
                statics.warnings.extend((statics.unreadable <= FAULTS_LISTED).then_some(warning));
                continue;
            }
            let model = models.get(&placement.template);
            triangles += model.parts.iter().map(|(_, solid)| solid.triangle_count()).sum::<usize>();
            if triangles > Scene::MAX_TRIANGLES {
                let limit = Scene::MAX_TRIANGLES;
                let message = format!(
                    "the objects have more than the limit of {limit} triangles; place fewer"
                );
                return Err(Error::new(message).in_file(&script));
            }
            let transform = placement.transform();
            statics.objects.push(StaticObject { name: placement.template, transform, model });
        }
        statics.warnings.append(&mut models.warnings);
        Ok(Some(statics))
    }
}
