//! Custom properties, and what the usual ones say about movement and sight.

use crate::plan::names;
use serde::Deserialize;
use serde_json::Value;

/// True blocks and false does not.
const BLOCKING: &str = "collides collide collision collisions collider collidable hascollision \
    solid blocked block blocks blocking blocksmovement obstacle wall impassable unwalkable";
/// False blocks and true does not.
const PASSING: &str = "walkable passable traversable canwalk";
/// True does not block, and false says nothing.
const SENSING: &str = "sensor trigger";
const OPAQUE: &str = "opaque blockssight blocksight";
const CLEAR: &str = "transparent seethrough";

/// Names with their values as text. The members of a class stand beside the others. Of two with
/// one name, the first counts.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "Value")]
pub(super) struct Properties(pub Vec<(String, String)>);

/// A list of names and values, or before Tiled 1.2 a table. A reference to an object is left out, or its
/// number would pass for true.
impl From<Value> for Properties {
    fn from(json: Value) -> Self {
        let mut properties = Self::default();
        match &json {
            Value::Array(list) => {
                list.iter().filter(|entry| entry["type"] != "object").for_each(|entry| {
                    properties.add(entry["name"].as_str().unwrap_or_default(), &entry["value"]);
                })
            }
            table => properties.add("", table),
        }
        properties
    }
}

impl Properties {
    fn add(&mut self, name: &str, value: &Value) {
        match value {
            Value::Null | Value::Array(_) => {}
            Value::Object(members) => {
                members.iter().for_each(|(name, value)| self.add(name, value))
            }
            Value::String(text) => self.0.push((name.to_owned(), text.clone())),
            other => self.0.push((name.to_owned(), other.to_string())),
        }
    }

    /// Adds those of `defaults` that have a new name.
    pub(super) fn inherit(&mut self, defaults: &Self) {
        let is_new = |name: &String| self.0.iter().all(|(known, _)| known != name);
        let new = Vec::from_iter(defaults.0.iter().filter(|(name, _)| is_new(name)).cloned());
        self.0.extend(new);
    }

    /// Whether the usual properties say that this blocks movement. Among several, one is enough.
    pub(super) fn blocks_movement(&self) -> Option<bool> {
        if self.flags(SENSING).any(|is_sensor| is_sensor) {
            return Some(false);
        }
        // A sign has a `body` too.
        let is_kind = |value: &&str| {
            ["static", "dynamic", "kinematic"].iter().any(|kind| names::same(value, kind))
        };
        let bodies = self.values("bodytype").chain(self.values("body").filter(is_kind));
        let bodies = bodies.map(|value| names::same(value, "static"));
        let passing = self.flags(PASSING).map(|passes| !passes);
        self.flags(BLOCKING).chain(passing).chain(bodies).max()
    }

    pub(super) fn blocks_sight(&self) -> Option<bool> {
        let pits =
            self.0.iter().filter(|(name, value)| names::is_pit(name) && flag(value) == Some(true));
        let stated = self.flags(OPAQUE).chain(self.flags(CLEAR).map(|is_clear| !is_clear)).max();
        stated.or(pits.map(|_| false).next())
    }

    /// Whether `NAME` is set to anything but false, or `NAME=VALUE` holds. `None` if it is not set.
    pub(super) fn answer(&self, query: &str) -> Option<bool> {
        let (name, wanted) = query.split_once('=').map_or((query, None), |(a, b)| (a, Some(b)));
        let (_, value) = self.0.iter().find(|(known, _)| names::same(known, name))?;
        Some(match wanted {
            Some(wanted) => {
                names::same(value, wanted)
                    || number(value).is_some_and(|found| Some(found) == number(wanted))
            }
            None => flag(value) != Some(false) && !value.is_empty(),
        })
    }

    /// `is_solid`, `isSolid` and `Solid` are all `solid`.
    fn values<'a>(&'a self, keys: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter_map(|(name, value)| {
            let name = name.replace([' ', '_', '-'], "").to_lowercase();
            let name = name.strip_prefix("is").unwrap_or(&name);
            keys.split(' ').any(|key| key == name).then_some(value.as_str())
        })
    }

    fn flags<'a>(&'a self, keys: &'a str) -> impl Iterator<Item = bool> {
        self.values(keys).filter_map(flag)
    }
}

fn flag(value: &str) -> Option<bool> {
    number(value).map(|number| number != 0.0)
}

fn number(value: &str) -> Option<f64> {
    match value.trim().to_lowercase().as_str() {
        "true" | "yes" => Some(1.0),
        "false" | "no" => Some(0.0),
        other => other.parse().ok(),
    }
}
