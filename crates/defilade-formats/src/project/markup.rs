//! A project's areas, links and doors.

use super::{
    file::{Exactly, Position, ProjectFile},
    place::PlaceEntry,
};
use crate::{Error, ReadOptions, Result, mesh::check_cost, toml_text::line_of};
use defilade_core::{AreaPlan, DoorPlan, DoorState, LinkKind, LinkPlan, NamedArea};
use serde::Deserialize;
use toml::Spanned;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AreaEntry {
    name: String,
    cost: Option<f32>,
    polygon: Vec<Position>,
    band: Option<Exactly<f64, 2>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LinkEntry {
    from: PlaceEntry,
    to: PlaceEntry,
    kind: Option<String>,
    cost: Option<f32>,
    one_way: Option<bool>,
    #[serde(default)]
    tag: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DoorEntry {
    posts: Exactly<PlaceEntry, 2>,
    #[serde(default)]
    name: String,
    height: Option<f32>,
    state: Option<String>,
}

/// Puts them before those that the options have.
pub(super) fn add(project: &ProjectFile, text: &str, options: &mut ReadOptions) -> Result<()> {
    options.areas.splice(..0, plans(&project.area, text, area)?);
    options.links.splice(..0, plans(&project.link, text, link)?);
    options.doors.splice(..0, plans(&project.door, text, door)?);
    Ok(())
}

fn plans<Entry, Plan>(
    entries: &[Spanned<Entry>],
    text: &str,
    plan: fn(&Entry) -> Result<Plan>,
) -> Result<Vec<Plan>> {
    let plan = |entry: &Spanned<Entry>| {
        plan(entry.get_ref())
            .map_err(|error| error.named_at_line(line_of(text, entry.span().start)))
    };
    entries.iter().map(plan).collect()
}

fn area(entry: &AreaEntry) -> Result<AreaPlan> {
    let area = NamedArea::new(&*entry.name, entry.cost.unwrap_or(1.0));
    check_cost(&area)?;
    if entry.polygon.len() < 3 {
        return Err(Error::new("an area's polygon needs three points or more"));
    }
    Ok(AreaPlan::new(area, entry.polygon.iter().map(|point| point.0).collect())
        .with_band(entry.band.map(|band| band.0)))
}

fn link(entry: &LinkEntry) -> Result<LinkPlan> {
    let kind = named(
        entry.kind.as_deref(),
        LinkKind::named,
        "kind of link",
        LinkKind::ALL.iter().map(|kind| kind.name()),
    )?;
    let plan = LinkPlan::new(kind, entry.from.0, entry.to.0);
    let is_two_way = entry.one_way.map_or(plan.is_two_way, |is_one_way| !is_one_way);
    Ok(plan.with_two_way(is_two_way).with_cost(entry.cost).with_tag(entry.tag))
}

fn door(entry: &DoorEntry) -> Result<DoorPlan> {
    let state = named(
        entry.state.as_deref(),
        DoorState::named,
        "state of a door",
        DoorState::ALL.iter().map(|state| state.name()),
    )?;
    let [post, other_post] = entry.posts.0;
    Ok(DoorPlan::new(post.0, other_post.0)
        .with_name(entry.name.clone())
        .with_height(entry.height)
        .with_state(state))
}

fn named<T: Default>(
    name: Option<&str>,
    find: fn(&str) -> Option<T>,
    noun: &str,
    all: impl Iterator<Item = &'static str>,
) -> Result<T> {
    let Some(name) = name else { return Ok(T::default()) };
    find(name).ok_or_else(|| {
        Error::new(format!("{name:?} is no {noun}; write one of {:?}", Vec::from_iter(all)))
    })
}
