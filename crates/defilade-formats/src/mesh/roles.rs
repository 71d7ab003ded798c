//! From an object's names to its role.

use crate::{Error, Result, encoding::UNDECODED, plan::names::list};
use defilade_core::{Mesh, Object, Role};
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
}

impl Roles {
    crate::with_methods::with_methods! {
        with_default(default: Option<Role>),
        with_walk_on(walk_on: Vec<String>),
        with_walk_through(walk_through: Vec<String>),
        with_obstacle(obstacle: Vec<String>),
        with_see_through(see_through: Vec<String>),
        with_blocks_sight(blocks_sight: Vec<String>),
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
}

struct Pattern<T> {
    text: String,
    matcher: WildMatch,
    meaning: T,
    is_used: bool,
}

/// Patterns that answer one question.
struct Patterns<T> {
    /// The longest first.
    list: Vec<Pattern<T>>,
    /// The meaning of a lone `*`, which gives way to everything else.
    rest: Option<T>,
}

impl<T: Copy> Patterns<T> {
    fn new(lists: &[(&[String], T)]) -> Self {
        let all = lists
            .iter()
            .flat_map(|&(texts, meaning)| texts.iter().map(move |text| (text, meaning)));
        let mut sorted =
            Vec::from_iter(all.clone().filter(|(text, _)| *text != "*").map(|(text, meaning)| {
                Pattern {
                    text: text.clone(),
                    matcher: WildMatch::new_case_insensitive(text),
                    meaning,
                    is_used: false,
                }
            }));
        sorted.sort_by_key(|pattern| std::cmp::Reverse(pattern.text.replace('*', "").len()));
        Self {
            list: sorted,
            rest: all.clone().find(|(text, _)| *text == "*").map(|(_, meaning)| meaning),
        }
    }

    fn meaning(&mut self, labels: &[&str]) -> Option<T> {
        let mut best = None;
        for pattern in &mut self.list {
            if labels.iter().any(|label| pattern.matcher.matches(label)) {
                pattern.is_used = true;
                best = best.or(Some(pattern.meaning));
            }
        }
        best
    }

    /// A pattern and a name that it fails to match only, it may be, for letters that were not decoded.
    fn near_miss<'a>(&'a self, labels: &'a BTreeSet<String>) -> Option<(&'a str, &'a str)> {
        self.list.iter().filter(|pattern| !pattern.text.is_ascii()).find_map(|pattern| {
            let loose = WildMatch::new_case_insensitive(
                &pattern.text.replace(|letter: char| !letter.is_ascii(), "*"),
            );
            let is_in_doubt = |label: &&String| {
                (label.contains(UNDECODED)
                    || (pattern.text.contains(UNDECODED) && !label.is_ascii()))
                    && loose.matches(label)
                    && !pattern.matcher.matches(label)
            };
            Some((&*pattern.text, &**labels.iter().find(is_in_doubt)?))
        })
    }

    fn unused(&self) -> impl Iterator<Item = &str> {
        self.list.iter().filter(|pattern| !pattern.is_used).map(|pattern| &*pattern.text)
    }
}

/// Gives out roles, over all the files of one level.
pub(crate) struct Casting {
    roles: Patterns<Role>,
    sight: Patterns<bool>,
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
        let stated = |key: &str| {
            let pairs = others.iter().filter_map(|label| label.split_once('='));
            pairs
                .filter(|(name, _)| name.eq_ignore_ascii_case(key))
                .map(|(_, value)| value.to_lowercase())
                .next()
        };
        let role = self.roles.meaning(&labels).or_else(|| role_named(&stated("role")?));
        self.unknown_roles.extend(stated("role").filter(|name| role.is_none() && !name.is_empty()));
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
        Some(object)
    }

    /// Fails if an object's role depends on letters that were not decoded.
    pub(crate) fn warnings(&self) -> Result<Vec<String>> {
        if let Some((pattern, name)) =
            self.roles.near_miss(&self.labels).or(self.sight.near_miss(&self.labels))
        {
            return Err(Error::new(format!(
                "cannot tell whether the pattern {pattern:?} matches {name:?}"
            )));
        }
        let unused = self.roles.unused().chain(self.sight.unused());
        let known = list(&self.labels);
        let mut warnings =
            Vec::from_iter(unused.map(|text| {
                format!("the pattern {text:?} matches no object; the names are {known}")
            }));
        if !self.unknown_roles.is_empty() {
            warnings.push(format!(
                "ignored the role {}; the roles are walk-on, walk-through and obstacle",
                list(&self.unknown_roles)
            ));
        }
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
