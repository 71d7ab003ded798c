//! Which objects are areas, doors and links: by the user's patterns, or else by their extras.

use super::{Roles, patterns::Patterns};
use crate::{Error, Result, plan::names::list};
use defilade_core::{DoorState, LinkKind, LinkPlan, Mark, NamedArea};
use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

pub(super) struct Marks {
    pub patterns: Patterns<usize>,
    /// One for each pattern, and then those of extras.
    list: Vec<Arc<Mark>>,
    /// The places of the latter, by their debug form.
    places: HashMap<String, usize>,
    ignored: BTreeSet<String>,
}

impl Marks {
    pub(super) fn new(roles: &Roles) -> Self {
        let doors = roles.doors.iter().map(|(text, state)| (text, Mark::Door(*state)));
        let areas = roles
            .costs
            .iter()
            .map(|(text, cost)| (text, Mark::Area(NamedArea::new(text.trim_matches('*'), *cost))));
        // A lone star is a pattern like any other here, and the shortest.
        let (texts, list): (Vec<_>, _) = doors
            .chain(areas)
            .map(|(text, mark)| ([if text == "*" { "**" } else { text }.to_owned()], mark.into()))
            .unzip();
        let lists =
            Vec::from_iter(texts.iter().enumerate().map(|(place, text)| (&text[..], place)));
        Self {
            patterns: Patterns::new(&lists),
            list,
            places: HashMap::new(),
            ignored: BTreeSet::new(),
        }
    }

    pub(super) fn get(&self, place: usize) -> Arc<Mark> {
        self.list[place].clone()
    }

    /// The place of the mark of an object with these labels, among which are its extras. If a pattern has given it a role, only
    /// a pattern makes it a door.
    pub(super) fn of(
        &mut self,
        (labels, extras): (&[&str], &[&str]),
        of_parent: Option<usize>,
        has_role: bool,
    ) -> Option<usize> {
        self.patterns.meaning(labels).or_else(|| {
            let place = self.of_extras(labels, extras).or(of_parent)?;
            (!has_role || !matches!(*self.list[place], Mark::Door(_))).then_some(place)
        })
    }

    fn of_extras(&mut self, labels: &[&str], extras: &[&str]) -> Option<usize> {
        // With a `to`, the link is no property of the mesh.
        let link = self.link(extras).filter(|_| stated(extras, "to").is_none());
        let mark = link
            .map(Mark::Link)
            .or_else(|| self.door(extras))
            .or_else(|| self.area(labels, extras))?;
        let place = *self.places.entry(format!("{mark:?}")).or_insert(self.list.len());
        self.list.extend((place == self.list.len()).then(|| mark.into()));
        Some(place)
    }

    /// With no ends.
    pub(super) fn link(&mut self, extras: &[&str]) -> Option<LinkPlan> {
        let plan = LinkPlan::along_mesh(self.read(extras, "link", LinkKind::named)?);
        let is_one_way = self.read(extras, "one_way", |text| match text {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        });
        let is_two_way = is_one_way.map_or(plan.is_two_way, |is_one_way| !is_one_way);
        let cost = self.read(extras, "cost", |text| text.parse().ok());
        // Editors store whole numbers as floats, too.
        let tag =
            self.read(extras, "tag", |text| text.strip_suffix(".0").unwrap_or(text).parse().ok());
        Some(plan.with_two_way(is_two_way).with_cost(cost).with_tag(tag.unwrap_or(0)))
    }

    fn door(&mut self, extras: &[&str]) -> Option<Mark> {
        stated(extras, "role").filter(|role| role.eq_ignore_ascii_case("door"))?;
        Some(Mark::Door(self.read(extras, "state", DoorState::named).unwrap_or_default()))
    }

    /// With a cost alone, it has the object's name.
    fn area(&mut self, labels: &[&str], extras: &[&str]) -> Option<Mark> {
        stated(extras, "link").is_none().then_some(())?;
        let cost =
            self.read(extras, "cost", |text| text.parse().ok().filter(|&cost| is_cost(cost)));
        let name = stated(extras, "area").or(cost.and(labels.first().copied()))?;
        Some(Mark::Area(NamedArea::new(name, cost.unwrap_or(1.0))))
    }

    fn read<T>(
        &mut self,
        extras: &[&str],
        key: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let text = stated(extras, key)?;
        let value = parse(&text.to_lowercase());
        self.ignored.extend(value.is_none().then(|| format!("{key}={text}")));
        value
    }

    pub(super) fn check(&self) -> Result<()> {
        self.list.iter().try_for_each(|mark| match &**mark {
            Mark::Area(area) => check_cost(area),
            _ => Ok(()),
        })
    }

    pub(super) fn warnings(&self) -> Option<String> {
        (!self.ignored.is_empty()).then(|| format!(
            "ignored the extras {}; a cost is a number above 0, a link is one of {}, a tag is a whole number, and a state is open, shut or locked",
            list(&self.ignored),
            Vec::from_iter(LinkKind::ALL.iter().map(|kind| kind.name())).join(", ")
        ))
    }
}

fn is_cost(cost: f32) -> bool {
    (1e-6..=1e6).contains(&cost)
}

pub(crate) fn check_cost(NamedArea { name, cost, .. }: &NamedArea) -> Result<()> {
    match is_cost(*cost) {
        true => Ok(()),
        false => Err(Error::new(format!(
            "the cost of {name:?} is {cost}, but it must be from 0.000001 to 1000000; a filter can forbid an area"
        ))),
    }
}

/// The value of a `key=value` among some labels.
pub(super) fn stated<'a>(labels: &[&'a str], key: &str) -> Option<&'a str> {
    let mut pairs = labels.iter().filter_map(|label| label.split_once('='));
    pairs.find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value.trim())
}
