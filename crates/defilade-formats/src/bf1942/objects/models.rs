//! Follows a template through its children to what it collides with.

use super::{
    Collision, Footprint, Footprints,
    library::Library,
    templates::{Template, Templates},
};
use crate::{Error, Result, bf1942::placements::turn};
use glam::DAffine3;
use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

/// Far more than any real object has. A template that is its own child would never end.
const MAX_DEPTH: usize = 32;
const MAX_CHILDREN: usize = 10_000;
/// The game's artists end a mesh's name so, and a template's with or without it.
const MESH_ENDING: &str = "_m1";

/// How an object's shape is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Known {
    /// It is not, and the object is left out.
    #[default]
    Not,
    /// From the modder's table.
    ByFootprint,
    /// From a mesh of the same name, since its template is missing.
    ByName,
    /// From its templates.
    Exactly,
}

#[derive(Clone, Debug)]
pub(super) enum Solid {
    Meshes(Collision),
    Footprint(Footprint),
}

impl Solid {
    pub(super) fn triangle_count(&self) -> usize {
        match self {
            Self::Meshes(Collision { for_vehicles, for_soldiers }) => {
                for_vehicles.triangles().len().max(for_soldiers.triangles().len())
            }
            Self::Footprint(_) => 2,
        }
    }
}

/// The shape of one kind of object.
#[derive(Debug, Default)]
pub(super) struct Model {
    pub parts: Vec<(DAffine3, Solid)>,
    /// The best way in which any part is known.
    pub known: Known,
    /// The names that have neither a mesh nor a footprint.
    pub unknown: Vec<String>,
    children: usize,
}

pub(super) struct Models<'a> {
    library: Library,
    templates: Templates,
    footprints: &'a Footprints,
    /// None for a mesh that cannot be read.
    meshes: BTreeMap<PathBuf, Option<Option<Collision>>>,
    models: BTreeMap<String, Arc<Model>>,
    pub warnings: Vec<String>,
}

/// Where a child is in its object, and whether it collides unless it says otherwise.
#[derive(Clone, Copy)]
struct Setting {
    transform: DAffine3,
    collides: bool,
    depth: usize,
}

impl<'a> Models<'a> {
    pub(super) fn new(library: Library, footprints: &'a Footprints) -> Result<Self> {
        let templates = Templates::read(&library)?;
        Ok(Self {
            library,
            templates,
            footprints,
            meshes: BTreeMap::new(),
            models: BTreeMap::new(),
            warnings: Vec::new(),
        })
    }

    pub(super) fn get(&mut self, name: &str) -> Arc<Model> {
        let key = name.to_lowercase();
        if let Some(model) = self.models.get(&key) {
            return model.clone();
        }
        let mut model = Model::default();
        let root = Setting { transform: DAffine3::IDENTITY, collides: true, depth: 0 };
        if let Err(fault) = self.add(name, root, &mut model) {
            self.warnings.push(format!("{name} is not baked from its template: {fault}"));
            model = Model::default();
        } else if model.known == Known::Not && model.parts.is_empty() && model.unknown.is_empty() {
            // An effect, a sound or a marker.
            model.known = Known::Exactly;
        }
        if model.known == Known::Not {
            // The modder knows the object by its own name, and not by those of its parts.
            model = Model::default();
            self.add_footprint(name, root, &mut model);
        }
        self.models.entry(key).or_insert(Arc::new(model)).clone()
    }

    fn add(&mut self, name: &str, mut setting: Setting, model: &mut Model) -> Result<()> {
        model.children += 1;
        if setting.depth > MAX_DEPTH || model.children > MAX_CHILDREN {
            return Err(Error::new(format!(
                "its children never end, as if {name} were its own; remove that addTemplate"
            )));
        }
        let template =
            self.templates.objects.get(&name.to_lowercase()).cloned().unwrap_or_default();
        let Template { is_created, is_lod, geometry, collides, mut children, fault } = template;
        fault.map_or(Ok(()), Err)?;
        setting.collides = collides.unwrap_or(setting.collides);
        let has_shape = geometry.is_some() || !is_created;
        if has_shape && setting.collides {
            self.add_shape(name, geometry.as_deref(), setting, model);
        }
        children.truncate(if is_lod { 1 } else { usize::MAX });

        for child in children {
            let offset =
                DAffine3::from_rotation_translation(turn(child.rotation), child.position.into());
            let transform = setting.transform * offset;
            self.add(
                &child.template,
                Setting { transform, depth: setting.depth + 1, ..setting },
                model,
            )?;
        }
        Ok(())
    }

    fn add_shape(
        &mut self,
        name: &str,
        geometry: Option<&str>,
        setting: Setting,
        model: &mut Model,
    ) {
        let declared =
            geometry.and_then(|geometry| self.templates.geometries.get(&geometry.to_lowercase()));
        let found = match declared.cloned().and_then(|file| self.collision(&file)) {
            Some(collision) => Some((collision, Known::Exactly)),
            None => {
                self.namesake(geometry.unwrap_or(name)).map(|collision| (collision, Known::ByName))
            }
        };
        let Some((collision, known)) = found else {
            return self.add_footprint(name, setting, model);
        };
        model
            .parts
            .extend(collision.map(|collision| (setting.transform, Solid::Meshes(collision))));
        model.known = model.known.max(known);
    }

    fn add_footprint(&self, name: &str, setting: Setting, model: &mut Model) {
        match self.footprints.get(name) {
            Some(footprint) => {
                model.parts.push((setting.transform, Solid::Footprint(footprint.clone())));
                // A ladder's footprint does not make its house known.
                model.known = model.known.max(if setting.depth == 0 {
                    Known::ByFootprint
                } else {
                    Known::Not
                });
            }
            None => model.unknown.push(name.to_owned()),
        }
    }

    /// A geometry of this name, or else a mesh file.
    fn namesake(&mut self, name: &str) -> Option<Option<Collision>> {
        let name = name.to_lowercase();
        let other =
            name.strip_suffix(MESH_ENDING).map_or(format!("{name}{MESH_ENDING}"), str::to_owned);
        [name, other].into_iter().find_map(|name| {
            let declared = self.templates.geometries.get(&name).cloned();
            declared.and_then(|file| self.collision(&file)).or_else(|| self.collision(&name))
        })
    }

    /// None if there is no such mesh that can be read.
    fn collision(&mut self, file: &str) -> Option<Option<Collision>> {
        let stored = self.library.mesh(file)?;
        let read = || {
            let bytes = stored.read();
            let parsed = bytes.and_then(|bytes| {
                Collision::parse(&bytes).map_err(|error| error.in_file(&stored.path()))
            });
            parsed.map_err(|error| self.warnings.push(error.to_string())).ok()
        };
        self.meshes.entry(stored.path()).or_insert_with(read).clone()
    }
}
