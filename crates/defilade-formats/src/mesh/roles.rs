//! From an object's names to its role.
//!
//! The first of these decides:
//!
//! 1. The longest pattern that matches. A glTF extra is tried as `key=value`, and also as `key` if it is true.
//! 2. The extras `role` and `blocks_sight`. An unknown role gives a warning.
//! 3. The object's parent.
//! 4. The `role` of its source in a project, a lone `*`, the default role, and lastly walk-on.
//!
//! A pattern that matches nothing gives a warning that lists the names. Names are UTF-8, or UTF-16 with a byte-order
//! mark. If a pattern misses a name only because the file has another encoding, that is an error with the name's
//! line.
//!
//! These are left out with a warning, unless rule 1 or 2 gives them a role:
//!
//! - `-noimp`, with its children;
//! - `-occonly` and names with `navmesh`, with only those children that have no name;
//! - a body that moves (kinematic, dynamic, `-rigid`, `-vehicle` or `-wheel`), with its children;
//! - a trigger, with its children other than static bodies.

use super::{
    hints::{self, Hint},
    marks::Marks,
    patterns::Patterns,
};
use crate::{Error, Result, plan::names::list};
use defilade_core::{DoorState, Mesh, Object, Role};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};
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

/// Why an object is no part of the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Absence {
    Navmesh,
    NotForImport,
    Occluder,
    Moving,
    Trigger,
}

impl Absence {
    fn reason(self) -> &'static str {
        match self {
            Self::Navmesh | Self::NotForImport => "named as a navigation mesh or not for import",
            Self::Occluder => "named as occluders, which are neither drawn nor solid",
            Self::Moving => "which are bodies that move",
            Self::Trigger => "which belong to triggers",
        }
    }
}

/// What the names so far say of an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Part {
    pub role: Option<Role>,
    pub blocks_sight: Option<bool>,
    pub absence: Option<Absence>,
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
    skipped: BTreeMap<&'static str, BTreeSet<String>>,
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
            skipped: BTreeMap::new(),
            unknown_roles: BTreeSet::new(),
        }
    }

    /// `names` are those of the object itself, and `others` its other labels.
    pub(crate) fn part(&mut self, parent: Part, names: &[&str], others: &[&str]) -> Part {
        let mut labels =
            Vec::from_iter(names.iter().chain(others).copied().filter(|label| !label.is_empty()));
        self.labels.extend(labels.iter().map(|&label| label.to_owned()));
        let hint = names.iter().find_map(|name| hints::read(name));
        // A collider has the role of the mesh that it is named after.
        if let Some((Hint::Collider { .. }, mesh)) = &hint {
            labels.push(mesh);
        }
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
            names.iter().any(|name| self.navmesh.iter().any(|mark| mark.matches(name)));
        let is_unnamed = names.iter().all(|name| name.is_empty());
        let inherited = parent.absence.filter(|absence| {
            is_unnamed || !matches!(absence, Absence::Navmesh | Absence::Occluder)
        });
        let absence = match hint {
            Some((Hint::Absent(absence), _)) => inherited.or(Some(absence)),
            _ => inherited.or(is_navmesh.then_some(Absence::Navmesh)),
        };
        let mark = self.marks.of((&labels, others), parent.mark, by_pattern.is_some());
        // A door is a body that moves, and an area may be a trigger.
        let is_marked_body =
            mark.is_some() && matches!(absence, Some(Absence::Moving | Absence::Trigger));
        Part {
            role: role
                .or(parent.role)
                .or((is_marked_body && absence == Some(Absence::Trigger))
                    .then_some(Role::WalkThrough)),
            blocks_sight: sight.or(parent.blocks_sight),
            absence: absence.filter(|_| role.is_none() && !is_marked_body),
            mark,
        }
    }

    /// `None` if the object is no part of the level.
    pub(crate) fn object(&mut self, name: &str, mesh: Arc<Mesh>, part: Part) -> Option<Object> {
        if let Some(absence) = part.absence {
            self.skipped.entry(absence.reason()).or_default().insert(name.to_owned());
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
        warnings.extend(self.skipped.iter().map(|(reason, names)| {
            format!("left out {}, {reason}; --walk-on NAME keeps one", list(names))
        }));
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
