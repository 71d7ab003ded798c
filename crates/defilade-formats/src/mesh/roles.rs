//! From an object's names to its role.

use super::{marks::Marks, patterns::Patterns};
use crate::{Error, Result, plan::names::list};
use defilade_core::{DoorState, Mesh, Object, Role};
use std::{collections::BTreeSet, sync::Arc};
use wildmatch::WildMatch;

/// Patterns that give objects their roles. `*` stands for any text and `?` for one character, and
/// letter case does not matter.
///
/// A pattern is tried on an object's name, its material's, its mesh's, and each of its glTF extras as
/// `key=value`. Of several that match, the longest wins. An object that none matches takes after its
/// parent.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Roles {
    /// For objects with no other role. Default `None`, which is walk-on.
    pub default: Option<Role>,
    /// Floors, platforms and bridges.
    pub walk_on: Vec<String>,
    /// Plants and the like.
    pub walk_through: Vec<String>,
    /// Barricades and the like.
    pub obstacle: Vec<String>,
    /// Objects that do not block sight, whatever their role.
    pub see_through: Vec<String>,
    /// Objects that do.
    pub blocks_sight: Vec<String>,
    /// Objects that are areas, each with what a metre on it or in it costs. An area is named after its pattern, less the
    /// stars at the ends.
    pub costs: Vec<(String, f32)>,
    /// Objects that are doors, each with its first state.
    pub doors: Vec<(String, DoorState)>,
}

impl Roles {
    crate::with_methods::with_methods! {
        with_default(default: Option<Role>),
        with_walk_on(walk_on: Vec<String>),
        with_walk_through(walk_through: Vec<String>),
        with_obstacle(obstacle: Vec<String>),
        with_see_through(see_through: Vec<String>),
        with_blocks_sight(blocks_sight: Vec<String>),
        with_costs(costs: Vec<(String, f32)>),
        with_doors(doors: Vec<(String, DoorState)>),
    }
}

/// Names of a ready-made navigation mesh. Its named children stay, since levels are often the
/// children of a node named for their navmesh.
const NAVMESH: [&str; 2] = ["*navmesh*", "*nav?mesh*"];

/// The end of a name that tells Godot not to import a node, or its children.
const NO_IMPORT: &str = "-noimp";

/// What the names so far say of an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Part {
    role: Option<Role>,
    blocks_sight: Option<bool>,
    is_navmesh: bool,
    is_not_for_import: bool,
    /// Its place among the [`Marks`].
    mark: Option<usize>,
}

/// Gives out roles, over all the files of one level.
pub(crate) struct Casting {
    roles: Patterns<Role>,
    sight: Patterns<bool>,
    pub(super) marks: Marks,
    navmesh: [WildMatch; 2],
    default: Option<Role>,
    /// The default of the file that is being read.
    pub file_default: Option<Role>,
    labels: BTreeSet<String>,
    skipped: BTreeSet<String>,
    unknown_roles: BTreeSet<String>,
}

impl Casting {
    pub(crate) fn new(roles: &Roles) -> Self {
        Self {
            roles: Patterns::new(&[
                (&roles.obstacle, Role::Obstacle),
                (&roles.walk_through, Role::WalkThrough),
                (&roles.walk_on, Role::WalkOn),
            ]),
            sight: Patterns::new(&[(&roles.blocks_sight, true), (&roles.see_through, false)]),
            marks: Marks::new(roles),
            navmesh: NAVMESH.map(WildMatch::new_case_insensitive),
            default: roles.default,
            file_default: None,
            labels: BTreeSet::new(),
            skipped: BTreeSet::new(),
            unknown_roles: BTreeSet::new(),
        }
    }

    /// `names` are those of the object itself, and `others` its other labels.
    pub(crate) fn part(&mut self, parent: Part, names: &[&str], others: &[&str]) -> Part {
        let labels =
            Vec::from_iter(names.iter().chain(others).copied().filter(|label| !label.is_empty()));
        self.labels.extend(labels.iter().map(|&label| label.to_owned()));
        let stated = |key: &str| super::marks::stated(others, key).map(str::to_lowercase);
        let by_pattern = self.roles.meaning(&labels);
        let role = by_pattern.or_else(|| role_named(&stated("role")?));
        self.unknown_roles.extend(
            stated("role").filter(|name| role.is_none() && !name.is_empty() && name != "door"),
        );
        let sight = self
            .sight
            .meaning(&labels)
            .or_else(|| Some(!["false", "0"].contains(&&*stated("blocks_sight")?)));
        let is_navmesh =
            names.iter().any(|name| self.navmesh.iter().any(|mark| mark.matches(name)))
                || parent.is_navmesh && names.iter().all(|name| name.is_empty());
        let is_not_for_import = parent.is_not_for_import
            || names.iter().any(|name| name.to_lowercase().ends_with(NO_IMPORT));
        Part {
            role: role.or(parent.role),
            blocks_sight: sight.or(parent.blocks_sight),
            is_navmesh: role.is_none() && is_navmesh,
            is_not_for_import: role.is_none() && is_not_for_import,
            mark: self.marks.of((&labels, others), parent.mark, by_pattern.is_some()),
        }
    }

    /// `None` if the object is no part of the level.
    pub(crate) fn object(&mut self, name: &str, mesh: Arc<Mesh>, part: Part) -> Option<Object> {
        if part.is_navmesh || part.is_not_for_import {
            self.skipped.insert(name.to_owned());
            return None;
        }
        let role = part.role.or(self.file_default).or(self.roles.rest).or(self.default);
        let mut object = Object::new(name, mesh, role.unwrap_or_default());
        object.blocks_sight = part.blocks_sight.or(self.sight.rest).unwrap_or(object.blocks_sight);
        Some(match part.mark {
            Some(mark) => object.with_mark(self.marks.get(mark)),
            None => object,
        })
    }

    /// Fails if an object's role depends on letters that were not decoded, or a mark is faulty.
    pub(crate) fn warnings(&self) -> Result<Vec<String>> {
        self.marks.check()?;
        if let Some((pattern, name)) = self
            .roles
            .near_miss(&self.labels)
            .or(self.sight.near_miss(&self.labels))
            .or(self.marks.patterns.near_miss(&self.labels))
        {
            return Err(Error::new(format!(
                "cannot tell whether the pattern {pattern:?} matches {name:?}"
            )));
        }
        let unused =
            self.roles.unused().chain(self.sight.unused()).chain(self.marks.patterns.unused());
        let known = list(&self.labels);
        let mut warnings =
            Vec::from_iter(unused.map(|text| {
                format!("the pattern {text:?} matches no object; the names are {known}")
            }));
        if !self.unknown_roles.is_empty() {
            warnings.push(format!(
                "ignored the role {}; the roles are walk-on, walk-through, obstacle and door",
                list(&self.unknown_roles)
            ));
        }
        warnings.extend(self.marks.warnings());
        if !self.skipped.is_empty() {
            warnings.push(format!(
                "left out {}, named as a navigation mesh or not for import; --walk-on NAME keeps one",
                list(&self.skipped)
            ));
        }
        Ok(warnings)
    }
}

pub(crate) fn role_named(name: &str) -> Option<Role> {
    match &*name.to_lowercase().replace(['-', '_', ' '], "") {
        "walkon" => Some(Role::WalkOn),
        "walkthrough" => Some(Role::WalkThrough),
        "obstacle" => Some(Role::Obstacle),
        _ => None,
    }
}
