//! Object and geometry templates, from every script of a level and its mods.
//!
//! The game runs scripts in an order that its program decides. Here all are read, and what one changes with
//! `active` is applied after everything has been created.

use super::library::Library;
use crate::{
    Error, Result,
    bf1942::{
        con::{Command, Con},
        placements::parse_rotation,
    },
};
use std::{collections::BTreeMap, path::Path};

#[derive(Clone, Debug, Default)]
pub(super) struct Template {
    /// False if scripts only change one that is made elsewhere.
    pub is_created: bool,
    /// Whether its children are versions of one thing, of which the first is the near one.
    pub is_lod: bool,
    pub geometry: Option<String>,
    pub collides: Option<bool>,
    pub children: Vec<Child>,
    /// The first of its lines that cannot be read.
    pub fault: Option<Error>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Child {
    pub template: String,
    pub position: [f64; 3],
    pub rotation: [f64; 3],
}

/// By their names in lower case.
#[derive(Default)]
pub(super) struct Templates {
    pub objects: BTreeMap<String, Template>,
    /// The file of each geometry.
    pub geometries: BTreeMap<String, String>,
}

impl Templates {
    pub(super) fn read(library: &Library) -> Result<Self> {
        let mut templates = Self::default();
        let mut with_changes = Vec::new();
        for script in &library.scripts {
            let con = Con::parse(&script.read()?);
            let path = script.path();
            if templates.apply(&con, &path, "create") {
                with_changes.push((con, path));
            }
        }
        for (con, path) in with_changes {
            templates.apply(&con, &path, "active");
        }
        Ok(templates)
    }

    /// Applies the blocks that begin with one of the two verbs, and returns whether there are others.
    fn apply(&mut self, con: &Con, path: &Path, verb: &str) -> bool {
        let mut object = None;
        let mut geometry = None;
        let mut has_others = false;
        for command in con.commands() {
            let Some((class, property)) = command.name.split_once('.') else { continue };
            let is_object = class.eq_ignore_ascii_case("ObjectTemplate");
            if !is_object && !class.eq_ignore_ascii_case("GeometryTemplate") {
                continue;
            }
            let creates = property.eq_ignore_ascii_case("create");
            if creates || property.eq_ignore_ascii_case("active") {
                let applies = property.eq_ignore_ascii_case(verb);
                has_others |= !applies;
                let name =
                    command.word(usize::from(creates)).filter(|_| applies).map(str::to_lowercase);
                if let Some(name) = name.clone().filter(|_| is_object && creates) {
                    let is_lod =
                        command.word(0).is_some_and(|kind| kind.eq_ignore_ascii_case("LodObject"));
                    self.objects
                        .insert(name, Template { is_created: true, is_lod, ..Template::default() });
                }
                *(if is_object { &mut object } else { &mut geometry }) = name;
            } else if let Some(name) = object.as_ref().filter(|_| is_object) {
                let template = self.objects.entry(name.clone()).or_default();
                if let Err(fault) = template.set(&command) {
                    template.fault.get_or_insert(fault.in_file(path));
                }
            } else if let Some(name) = &geometry
                && command.sets("GeometryTemplate", "file")
            {
                self.geometries
                    .insert(name.clone(), command.arguments.trim_matches('"').to_owned());
            }
        }
        has_others
    }
}

impl Template {
    fn set(&mut self, command: &Command) -> Result<()> {
        let sets = |property| command.sets("ObjectTemplate", property);
        let word = command.word(0);
        if sets("geometry") {
            self.geometry = word.map(str::to_owned);
        } else if sets("hasCollisionPhysics") {
            self.collides = word.map(|flag| flag != "0" && !flag.eq_ignore_ascii_case("c_false"));
        } else if sets("addTemplate") {
            self.children
                .extend(word.map(|name| Child { template: name.to_owned(), ..Child::default() }));
        } else if let Some(child) = self.children.last_mut() {
            if sets("position") {
                child.position = command.parse_list(command.arguments, "x/y/z")?;
            } else if sets("rotation") {
                child.rotation = parse_rotation(command, command.arguments)?;
            }
        }
        Ok(())
    }
}
