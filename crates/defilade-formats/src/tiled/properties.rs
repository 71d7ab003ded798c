//! Custom properties, and what the usual ones say about movement and sight.

use crate::plan::{Gate, names};
use serde::Deserialize;
use serde_json::Value;

/// True blocks and false does not.
const BLOCKING: &str = "collides collide collision collisions collider collidable hascollision \
    solid blocked block blocks blocking blocksmovement obstacle wall impassable unwalkable gecollide";
/// False blocks and true does not.
const PASSING: &str = "walkable passable traversable canwalk";
/// True does not block, and false says nothing.
const SENSING: &str = "sensor trigger";
const OPAQUE: &str = "opaque blockssight blocksight";
const CLEAR: &str = "transparent seethrough";

const COST: &str = "cost gecost movecost movementcost";
/// From the top, clockwise.
const SIDES: [&str; 4] = ["up", "right", "down", "left"];

/// Names with their values as text. The members of a class stand beside the others. Of two with
/// one name, the first counts.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "Value")]
pub(super) struct Properties {
    pub pairs: Vec<(String, String)>,
    /// The classes of those whose value is one. A file leaves out the members that have their defaults.
    pub classes: Vec<String>,
}

/// A list of names and values, or before Tiled 1.2 a table. A reference to an object is left out, or its
/// number would pass for true.
impl From<Value> for Properties {
    fn from(json: Value) -> Self {
        let mut properties = Self::default();
        match &json {
            Value::Array(list) => {
                list.iter().filter(|entry| entry["type"] != "object").for_each(|entry| {
                    properties.add(entry["name"].as_str().unwrap_or_default(), &entry["value"]);
                    // A map has the first spelling, and a project the second.
                    let class = entry["propertytype"].as_str().or(entry["propertyType"].as_str());
                    properties
                        .classes
                        .extend(class.filter(|_| entry["type"] == "class").map(str::to_owned));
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
            Value::String(text) => self.pairs.push((name.to_owned(), text.clone())),
            other => self.pairs.push((name.to_owned(), other.to_string())),
        }
    }

    /// Adds those of `defaults` that have a new name.
    pub(super) fn inherit(&mut self, defaults: &Self) {
        let is_new = |name: &String| self.pairs.iter().all(|(known, _)| known != name);
        let new = Vec::from_iter(defaults.pairs.iter().filter(|(name, _)| is_new(name)).cloned());
        self.pairs.extend(new);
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
        let is_blank = |list: &str| list.trim().is_empty();
        let has_no_way_in =
            self.values("enterfrom").any(is_blank) && self.values("exitfrom").all(is_blank);
        self.flags(BLOCKING).chain(passing).chain(bodies).chain(has_no_way_in.then_some(true)).max()
    }

    /// Whether they say outright that this is walked on, and not just that it does not block.
    pub(super) fn is_walkable(&self) -> bool {
        self.flags(PASSING).any(|passes| passes) && self.blocks_movement() == Some(false)
    }

    /// As it was typed.
    pub(super) fn cost(&self) -> Option<&str> {
        self.values(COST).find(|value| !value.trim().is_empty())
    }

    /// The sides that are shut: each by a flag, as Grid Engine and Phaser have it, or by lists of those that are open.
    pub(super) fn gate(&self) -> Option<Gate> {
        let listed = |key| {
            let list = self.values(key).next()?.to_lowercase();
            Some(SIDES.map(|side| list.contains(side))).filter(|sides| sides.contains(&true))
        };
        let [entries, exits] = ["enterfrom", "exitfrom"].map(listed);
        let is_flagged = |side: &str| {
            self.flags(&format!("gecollide{side} collide{side} collides{side}"))
                .any(|is_shut| is_shut)
        };
        let gate = Gate {
            // With exits alone it is a ledge, which is entered from the other sides.
            no_entry: [0, 1, 2, 3].map(|side| {
                is_flagged(SIDES[side])
                    || entries.map_or(exits.is_some_and(|open| open[side]), |open| !open[side])
            }),
            no_exit: exits.map_or([false; 4], |open| open.map(|is_open| !is_open)),
        };
        (gate != Gate::default() || entries.is_some()).then_some(gate)
    }

    pub(super) fn blocks_sight(&self) -> Option<bool> {
        let pits = self
            .pairs
            .iter()
            .filter(|(name, value)| names::is_pit(name) && flag(value) == Some(true));
        let stated = self.flags(OPAQUE).chain(self.flags(CLEAR).map(|is_clear| !is_clear)).max();
        stated.or(pits.map(|_| false).next())
    }

    /// Whether `NAME` is set to anything but false, or `NAME=VALUE` holds. `None` if it is not set.
    pub(super) fn answer(&self, query: &str) -> Option<bool> {
        let (name, wanted) = query.split_once('=').map_or((query, None), |(a, b)| (a, Some(b)));
        let (_, value) = self.pairs.iter().find(|(known, _)| names::same(known, name))?;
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
        self.pairs.iter().filter_map(|(name, value)| {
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
