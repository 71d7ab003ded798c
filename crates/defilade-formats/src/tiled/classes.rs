//! The default properties of classes, which Tiled keeps in its project file and not in its maps.

use super::properties::Properties;
use crate::{Result, plan::source};
use serde::Deserialize;
use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    folders: Vec<String>,
    property_types: Vec<Class>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Class {
    name: String,
    members: Properties,
}

#[derive(Default)]
pub(super) struct Classes(BTreeMap<String, Properties>);

impl Classes {
    /// Of the nearest project, in a map's folder or above it, whose own folders hold the map.
    pub(super) fn near(folder: Option<&Path>) -> Result<Self> {
        let Some(Ok(home)) = folder.map(|folder| folder.join(".").canonicalize()) else {
            return Ok(Self::default());
        };
        for above in home.ancestors() {
            for name in source::names_in(above)
                .iter()
                .filter(|name| name.to_lowercase().ends_with(".tiled-project"))
            {
                let project: Project =
                    source::companion("project", name, Some(above), |text, _| {
                        source::json(text, "Tiled")
                    })?;
                let holds_map = |own: &String| {
                    above.join(own).canonicalize().is_ok_and(|own| home.starts_with(own))
                };
                if above == home
                    || project.folders.is_empty()
                    || project.folders.iter().any(holds_map)
                {
                    return Ok(Self(
                        project
                            .property_types
                            .into_iter()
                            .map(|class| (class.name, class.members))
                            .collect(),
                    ));
                }
            }
        }
        Ok(Self::default())
    }

    /// Adds what the properties of something of a class leave out.
    pub(super) fn complete(&self, class: &str, properties: &mut Properties) {
        let mut waiting = vec![class];
        let own = std::mem::take(&mut properties.classes);
        waiting.extend(own.iter().map(String::as_str));
        let mut seen = BTreeSet::new();
        while let Some(class) = waiting.pop() {
            if let Some(defaults) = self.0.get(class).filter(|_| seen.insert(class)) {
                properties.inherit(defaults);
                waiting.extend(defaults.classes.iter().map(String::as_str));
            }
        }
    }
}
