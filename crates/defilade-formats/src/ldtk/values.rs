//! Which values of a project's IntGrid layers block.
//!
//! Where the choice is in doubt, a warning gives it and the candidates. A ladder blocks only if the user names it as
//! a value.

use super::{document::LayerDefinition, levels::IntGrid};
use crate::{Error, Result, plan::names};
use std::{collections::BTreeMap, fmt};

/// One value of one layer. Its name and its group's may be empty.
#[derive(Clone, Copy, Default)]
pub(super) struct Value<'a> {
    pub layer: &'a str,
    pub number: u32,
    name: &'a str,
    group: &'a str,
}

impl Value<'_> {
    pub(super) fn blocks_sight(&self) -> bool {
        let is_telling = |name: &&str| names::is_pit(name) || names::is_blocker(name);
        ![self.name, self.group, self.layer].into_iter().find(is_telling).is_some_and(names::is_pit)
    }

    fn is_wall(&self) -> bool {
        !self.is_passage() && (names::is_blocker(self.name) || names::is_blocker(self.group))
    }

    fn is_passage(&self) -> bool {
        names::is_passage(self.name)
            || names::is_passage(self.group) && !names::is_blocker(self.name)
    }

    /// By name, group or number, alone or after `LAYER=`.
    fn is_called(&self, pick: &str) -> bool {
        let (layer, wanted) = pick.split_once('=').unwrap_or((self.layer, pick));
        let is_own = |name: &str| !name.is_empty() && names::same(name, wanted);
        names::same(layer, self.layer)
            && (is_own(self.name) || is_own(self.group) || wanted.trim().parse() == Ok(self.number))
    }
}

/// As `--collision` takes it.
impl fmt::Display for Value<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            "" => write!(out, "{}={}", self.layer, self.number),
            name => write!(out, "{}={name}", self.layer),
        }
    }
}

/// The values that the project defines, and any others that the grids hold.
pub(super) fn all<'a>(
    layers: &'a [LayerDefinition],
    grids: impl Iterator<Item = &'a IntGrid>,
) -> Vec<Value<'a>> {
    let mut values = BTreeMap::new();
    for grid in grids {
        let layer = grid.layer.as_str();
        for (number, ..) in grid.patch.runs([0.0; 2]) {
            values.insert((layer, number), Value { layer, number, ..Value::default() });
        }
    }
    for definition in layers {
        for (place, value) in (1..).zip(&definition.int_grid_values) {
            let mut groups = definition.int_grid_values_groups.iter();
            let group = groups.find(|group| Some(group.uid) == value.group_uid);
            let value = Value {
                layer: &definition.identifier,
                number: value.value.unwrap_or(place),
                name: value.identifier.as_deref().unwrap_or_default(),
                group: group.and_then(|group| group.identifier.as_deref()).unwrap_or_default(),
            };
            values.insert((value.layer, value.number), value);
        }
    }
    values.into_values().collect()
}

pub(super) fn is_known(values: &[Value], pick: &str) -> bool {
    values.iter().any(|value| names::same(value.layer, pick) || value.is_called(pick))
}

/// The values that the user names. A layer stands for all its values but ladders and the like.
pub(super) fn picked<'a>(
    values: &[Value<'a>],
    picks: &[String],
    warnings: &mut Vec<String>,
) -> Result<Vec<Value<'a>>> {
    let on_layer = |value: &Value, pick: &str| names::same(value.layer, pick);
    if let Some(pick) = picks.iter().find(|pick| !is_known(values, pick)) {
        let advice = advice(values);
        return Err(Error::new(format!("no IntGrid layer or value matches {pick:?}; {advice}")));
    }
    let is_called = |value: &Value| picks.iter().any(|pick| value.is_called(pick));
    let touched = values
        .iter()
        .filter(|value| is_called(value) || picks.iter().any(|pick| on_layer(value, pick)));
    let (blocking, spared): (Vec<_>, Vec<_>) =
        touched.partition(|value| is_called(value) || !value.is_passage());
    if !spared.is_empty() {
        warnings.push(format!(
            "left {} walkable; `--collision NAME` blocks a value too",
            list(&spared)
        ));
    }
    Ok(blocking)
}

/// The values that block by the author's names: those on collision layers, or else those named as
/// walls, or else those of the only layer.
pub(super) fn guessed<'a>(values: &[Value<'a>], warnings: &mut Vec<String>) -> Vec<Value<'a>> {
    let select = |wanted: &dyn Fn(&Value) -> bool| {
        Vec::from_iter(values.iter().copied().filter(|value| !value.is_passage() && wanted(value)))
    };
    let mut blocking = select(&|value| names::is_blocker(value.layer));
    let is_on_collision_layer = !blocking.is_empty();
    if blocking.is_empty() && values.iter().any(Value::is_wall) {
        blocking = select(&|value| value.is_wall() || !value.blocks_sight());
    }
    if blocking.is_empty() && values.iter().all(|value| value.layer == values[0].layer) {
        blocking = select(&|value| values.len() == 1 || !names::is_soil(value.name));
    }
    // Beside a collision layer, only what is named as a wall is in doubt.
    let is_named = |value: &Value| names::is_blocker(value.layer) || value.is_wall();
    let rivals = values.iter().filter(|value| !is_on_collision_layer || is_named(value)).count();
    let is_clear = rivals == blocking.len() && (rivals == 1 || blocking.iter().all(is_named));
    if blocking.is_empty() {
        let advice = advice(values);
        warnings
            .push(format!("nothing is marked as blocking, so every cell is walkable; {advice}"));
    } else if !is_clear {
        warnings.push(format!(
            "took {} as blocking; if that is wrong, {}",
            list(&blocking),
            advice(values)
        ));
    }
    blocking
}

fn advice(values: &[Value]) -> String {
    let mut layers = Vec::from_iter(values.iter().map(|value| value.layer));
    layers.dedup();
    if layers.is_empty() {
        return "add an IntGrid layer in LDtk, and paint what blocks on it".to_owned();
    }
    let layers = names::list(layers);
    format!("pick what blocks with `--collision NAME` (layers: {layers}; values: {})", list(values))
}

fn list(values: &[Value]) -> String {
    names::list(values.iter().map(Value::to_string))
}
