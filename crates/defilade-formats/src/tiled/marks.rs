//! What tiles and objects do: which block, by the author's marks or the user's names, and which are bridges, gates or costly.
//!
//! `docs/tile-maps.md` gives the order of the marks. In more detail:
//!
//! - A tile that blocks uses its collision shapes, or its whole picture if it has none.
//! - On hidden layers and layers with parallax, tiles that are marked only in the tileset are left out with a
//!   warning, unless nothing else blocks.
//! - A body that is `dynamic` or `kinematic` does not block.
//! - A property that the user names blocks unless it is false, 0 or empty.
//! - A tile that is `walkable` or `passable` is no bridge on a layer named for decoration or roofs.
//!   `collides = false` opens nothing.
//! - The uppermost cost counts, and a bridge clears those under it. Its area has the class or the name of what has
//!   the cost, or else a name such as `cost 10`.
//! - Grid Engine's floors (`ge_charLayer`) are read as one, and its costs for one side not at all, each with a
//!   warning.

use super::{
    properties::Properties,
    tile_kind::{Label, TileKind},
};
use crate::{
    Error, Result,
    plan::{Gate, names},
};
use std::{collections::BTreeSet, rc::Rc};

/// A tile in a layer, or an object with or without a tile.
#[derive(Clone, Copy)]
pub(super) struct Thing<'a> {
    pub object: Option<&'a Label>,
    pub tile: Option<&'a TileKind>,
    /// From the inside out.
    pub layers: &'a [Rc<Label>],
}

/// Why something blocks.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub(super) enum Mark {
    /// Its tile blocks wherever it is put. A hidden draft is full of such tiles.
    OnTile,
    /// The object or its layer is meant to block, shown or not.
    InPlace,
}

impl Thing<'_> {
    /// Why it blocks, if it does. `picks` are the user's names, if there are any.
    pub(super) fn mark(self, picks: &[String]) -> Option<Mark> {
        match picks {
            [] => self.authors_mark(),
            _ => picks.iter().filter_map(|pick| self.picked_by(pick)).max(),
        }
    }

    /// The nearest statement decides: the object's, its layer's, then its tile's. A layer that is
    /// only named for walls may hold open doors, so it yields to its tiles.
    fn authors_mark(self) -> Option<Mark> {
        let stated = |label: &Label| {
            let by_name = names::is_collision(&label.name) || names::is_blocker(&label.class);
            label.properties.blocks_movement().or(by_name.then_some(true))
        };
        if let Some(blocks) = self.object.into_iter().chain(self.layers()).find_map(stated) {
            return blocks.then_some(Mark::InPlace);
        }
        let is_walls = self.layers().any(|layer| names::is_blocker(&layer.name));
        let has_shapes = self.tile.is_some_and(|tile| tile.has_shapes);
        let by_tile = self.tile.and_then(|tile| match self.inherits_class() {
            true => stated(&tile.label),
            false => tile.label.properties.blocks_movement(),
        });
        let blocks = by_tile.unwrap_or(has_shapes || is_walls);
        blocks.then_some(if is_walls { Mark::InPlace } else { Mark::OnTile })
    }

    fn picked_by(self, pick: &str) -> Option<Mark> {
        let answer = |label: &Label| label.answer(pick);
        if self.layers().any(|layer| names::same(&layer.name, pick)) {
            return Some(Mark::InPlace);
        }
        match self.object.into_iter().chain(self.layers()).find_map(answer) {
            Some(blocks) => blocks.then_some(Mark::InPlace),
            None if self.inherits_class() => answer(&self.tile?.label)?.then_some(Mark::OnTile),
            None => self.tile?.label.properties.answer(pick)?.then_some(Mark::OnTile),
        }
    }

    /// Its shut sides, unless its own properties make it block as a whole.
    pub(super) fn gate(self) -> Option<Gate> {
        let own = || self.object.into_iter().chain(self.tile.map(|tile| &tile.label));
        let gate = own().chain(self.layers()).find_map(|label| label.properties.gate())?;
        (own().find_map(|label| label.properties.blocks_movement()) != Some(true)).then_some(gate)
    }

    /// Whether it opens what lies under it. An object or a layer that is walkable may be a mere region or a roof, so
    /// its name must say so too.
    pub(super) fn is_bridge(self, name: &str) -> bool {
        let is_named =
            |label: &Label| names::is_bridge(&label.name) || names::is_bridge(&label.class);
        let mut labels = self.object.into_iter().chain(self.layers());
        let is_walkable = labels.clone().any(|label| label.properties.is_walkable());
        let is_drawn_on = !self.layers().any(|layer| names::is_decoration(&layer.name));
        is_drawn_on && self.tile.is_some_and(|tile| tile.is_bridge)
            || is_walkable && (names::is_bridge(name) || labels.any(is_named))
    }

    /// The nearest cost as it was typed, the name of what has it, and where that is.
    pub(super) fn cost(&self) -> Option<(&str, &str, Mark)> {
        let tile = self.tile.map(|tile| (&tile.label, Mark::OnTile));
        let in_place = |label| (label, Mark::InPlace);
        let mut labels =
            self.object.map(in_place).into_iter().chain(tile).chain(self.layers().map(in_place));
        labels.find_map(|(label, mark)| {
            let name = if label.class.is_empty() { &label.name } else { &label.class };
            Some((label.properties.cost()?, name.as_str(), mark))
        })
    }

    pub(super) fn blocks_sight(self) -> bool {
        let tile = self.tile.map(|tile| &tile.label);
        let labels = || self.object.into_iter().chain(tile).chain(self.layers());
        let is_pit = |label: &Label| names::is_pit(&label.name) || names::is_pit(&label.class);
        let stated = labels().find_map(|label| label.properties.blocks_sight());
        stated.unwrap_or_else(|| !labels().any(is_pit))
    }

    /// An object's own class replaces that of its tile.
    fn inherits_class(self) -> bool {
        self.object.is_none_or(|object| object.class.is_empty())
    }

    fn layers(&self) -> impl Iterator<Item = &Label> + Clone {
        self.layers.iter().map(Rc::as_ref)
    }
}

impl Label {
    fn answer(&self, pick: &str) -> Option<bool> {
        if names::same(&self.class, pick) { Some(true) } else { self.properties.answer(pick) }
    }
}

/// The names that `--collision` can take in one map.
#[derive(Default)]
pub(super) struct Candidates {
    layers: BTreeSet<String>,
    classes: BTreeSet<String>,
    properties: BTreeSet<(String, String)>,
}

impl Candidates {
    pub(super) fn add(&mut self, label: &Label) {
        self.layers.extend(Some(label.name.clone()).filter(|name| !name.is_empty()));
        self.classes.extend(Some(label.class.clone()).filter(|class| !class.is_empty()));
        self.properties.extend(label.properties.pairs.iter().cloned());
    }

    pub(super) fn append(&mut self, other: &mut Self) {
        self.layers.append(&mut other.layers);
        self.classes.append(&mut other.classes);
        self.properties.append(&mut other.properties);
    }

    /// Whether Grid Engine would keep characters on several floors.
    pub(super) fn has_floors(&self) -> bool {
        self.properties.iter().filter(|(name, _)| name == "ge_charLayer").count() > 1
    }

    pub(super) fn has_costs_by_side(&self) -> bool {
        self.properties.iter().any(|(name, _)| name.starts_with("ge_cost_"))
    }

    pub(super) fn check(&self, pick: &str) -> Result<()> {
        let is_named = self.layers.iter().chain(&self.classes).any(|name| names::same(name, pick));
        let mut answers = self
            .properties
            .iter()
            .map(|pair| Properties { pairs: vec![pair.clone()], classes: Vec::new() }.answer(pick));
        if !pick.trim().is_empty() && (is_named || answers.any(|answer| answer == Some(true))) {
            return Ok(());
        }
        Err(Error::new(format!("nothing in this map matches {pick:?}; {}", self.advice())))
    }

    pub(super) fn advice(&self) -> String {
        let properties = self.properties.iter().map(|(name, value)| match value.as_str() {
            "true" => name.clone(),
            _ => format!("{name}={}", String::from_iter(value.chars().take(40))),
        });
        let lists = [
            ("layers", Vec::from_iter(self.layers.iter().cloned())),
            ("classes", Vec::from_iter(self.classes.iter().cloned())),
            ("properties", Vec::from_iter(properties)),
        ];
        let lists = lists.iter().filter(|(kind, list)| *kind == "layers" || !list.is_empty());
        let lists =
            Vec::from_iter(lists.map(|(kind, list)| format!("{kind}: {}", names::list(list))));
        format!("pick what blocks with `--collision NAME` ({})", lists.join("; "))
    }
}
