//! What one traveller may use of a level, and at what price.

use crate::{
    Result,
    error::check_range,
    terrain::{DoorId, DoorState, LinkKind, NamedArea, Terrain, Unit},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

/// What a metre of crouching costs, unless the filter says.
const CROUCH_COST: f32 = 2.0;

/// The areas, links, low passages and doors that a route may use.
///
/// By default it pays the level's own costs, takes every link, does not crouch, and passes only open doors. The whole
/// unit keeps out of what it may not use. Clones share their data.
///
/// ```
/// use defilade_core::{Filter, LinkKind};
///
/// let dog = Filter::default()
///     .with_area_cost("mud", 1.5)
///     .avoiding_area("fire")
///     .avoiding_link(LinkKind::Ladder)
///     .with_crouch(true);
/// assert_eq!(dog.link_cost(LinkKind::Ladder), f32::INFINITY);
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "Terms", into = "Terms")
)]
#[must_use]
pub struct Filter(Option<Arc<Terms>>);

/// A price of `None` forbids, since JSON has no infinity.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Terms {
    areas: BTreeMap<String, Option<f32>>,
    links: BTreeMap<u8, Option<f32>>,
    crouches: bool,
    opens_doors: bool,
    unlocks_doors: bool,
    keys: BTreeSet<DoorId>,
}

static USUAL: Terms = Terms {
    areas: BTreeMap::new(),
    links: BTreeMap::new(),
    crouches: false,
    opens_doors: false,
    unlocks_doors: false,
    keys: BTreeSet::new(),
};

impl From<Terms> for Filter {
    fn from(terms: Terms) -> Self {
        Self((terms != USUAL).then(|| terms.into()))
    }
}

impl From<Filter> for Terms {
    fn from(filter: Filter) -> Self {
        filter.0.map(Arc::unwrap_or_clone).unwrap_or_default()
    }
}

impl PartialEq for Filter {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.terms(), other.terms()) || self.terms() == other.terms()
    }
}

impl Filter {
    /// A metre in the areas of this name costs so much, in place of the level's cost. It must be above 0, and infinity
    /// forbids them. Low passages have the name [`NamedArea::CROUCH`], and by default multiply their floor's cost by 2.
    pub fn with_area_cost(self, name: &str, cost: f32) -> Self {
        self.changed(|terms| _ = terms.areas.insert(key(name), price(cost)))
    }

    /// Keeps out of the areas of this name.
    pub fn avoiding_area(self, name: &str) -> Self {
        self.with_area_cost(name, f32::INFINITY)
    }

    /// Multiplies the cost of the links of one kind by 0 or more. Infinity forbids them.
    pub fn with_link_cost(self, kind: LinkKind, factor: f32) -> Self {
        self.changed(|terms| _ = terms.links.insert(kind as u8, price(factor)))
    }

    /// Takes no link of this kind.
    pub fn avoiding_link(self, kind: LinkKind) -> Self {
        self.with_link_cost(kind, f32::INFINITY)
    }

    /// Takes no link at all.
    pub fn avoiding_links(self) -> Self {
        LinkKind::ALL.iter().copied().fold(self, Self::avoiding_link)
    }

    /// Whether it passes low passages. The level must be baked with [`Agent::crouch`](crate::Agent::crouch).
    pub fn with_crouch(self, crouches: bool) -> Self {
        self.changed(|terms| terms.crouches = crouches)
    }

    /// Whether it may open shut doors.
    pub fn with_opens_doors(self, opens_doors: bool) -> Self {
        self.changed(|terms| terms.opens_doors = opens_doors)
    }

    /// Whether it may open every door, shut or locked.
    pub fn with_unlocks_doors(self, unlocks_doors: bool) -> Self {
        self.changed(|terms| terms.unlocks_doors = unlocks_doors)
    }

    /// It may open this door, shut or locked.
    pub fn with_key(self, door: DoorId) -> Self {
        self.changed(|terms| _ = terms.keys.insert(door))
    }

    /// What it pays in the areas of a name, if that is not the level's cost.
    pub fn area_cost(&self, name: &str) -> Option<f32> {
        self.terms().areas.get(&key(name)).map(|price| price.unwrap_or(f32::INFINITY))
    }

    /// The factor on the links of a kind.
    pub fn link_cost(&self, kind: LinkKind) -> f32 {
        self.terms().links.get(&(kind as u8)).map_or(1.0, |price| price.unwrap_or(f32::INFINITY))
    }

    /// The factor on a low passage.
    pub fn crouch_cost(&self) -> f32 {
        match self.terms().crouches {
            true => self.area_cost(NamedArea::CROUCH).unwrap_or(CROUCH_COST),
            false => f32::INFINITY,
        }
    }

    /// Whether it gets through a door in some state.
    #[inline]
    pub fn passes(&self, door: DoorId, state: DoorState) -> bool {
        let terms = self.terms();
        state == DoorState::Open
            || (state == DoorState::Shut && terms.opens_doors)
            || terms.unlocks_doors
            || terms.keys.contains(&door)
    }

    /// A sentence for each thing that it asks for and the level lacks. That is no error, since one filter may serve many
    /// levels, but it may be a slip.
    pub fn misfits(&self, terrain: &Terrain) -> Vec<String> {
        let known = BTreeSet::from_iter(terrain.areas().iter().map(|area| key(&area.name)));
        let unknown = self
            .terms()
            .areas
            .keys()
            .filter(|&name| name != NamedArea::CROUCH && !known.contains(name));
        let mut misfits = Vec::from_iter(unknown.map(|name| match known.is_empty() {
            true => format!("the level has no area {name:?}, and no other"),
            false => format!(
                "the level has no area {name:?}; its areas are {:?}",
                Vec::from_iter(&known)
            ),
        }));
        let count = terrain.doors().len();
        let idle_keys = self.terms().keys.iter().filter(|door| door.0 as usize >= count);
        misfits.extend(idle_keys.map(|door| {
            format!(
                "there is no door {} for its key; the level has {count}, counted from 0",
                door.0
            )
        }));
        if self.terms().crouches && terrain.low_cells().is_none() && terrain.scenery().is_some() {
            misfits.push(
                "the level was baked with no height to crouch to, so it has no low passages"
                    .to_owned(),
            );
        }
        misfits
    }

    /// Fails if a cost is out of range.
    pub fn check(&self) -> Result<()> {
        let Terms { areas, links, .. } = self.terms();
        for &cost in areas.values().flatten() {
            check_range(
                "an area's cost",
                cost,
                1e-6..=1e6,
                "from 0.000001 to 1000000, or infinite",
            )?;
        }
        links.values().flatten().try_for_each(|&factor| {
            check_range("the factor on a link's cost", factor, 0.0.., "0 or more")
        })
    }

    #[inline]
    fn terms(&self) -> &Terms {
        self.0.as_deref().unwrap_or(&USUAL)
    }

    fn changed(self, change: impl FnOnce(&mut Terms)) -> Self {
        let mut terms = Terms::from(self);
        change(&mut terms);
        terms.into()
    }
}

/// An area that a pattern made is named after that, so its stars do not count.
fn key(name: &str) -> String {
    name.trim().trim_matches('*').to_lowercase()
}

fn price(cost: f32) -> Option<f32> {
    (cost != f32::INFINITY).then_some(cost)
}

/// Who a route is for. A [`Unit`] alone is one with the default filter.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Traveller {
    /// The ground that it covers.
    pub unit: Unit,
    /// What it may use.
    pub filter: Filter,
}

impl Traveller {
    /// A unit with a filter.
    pub fn new(unit: Unit, filter: Filter) -> Self {
        Self { unit, filter }
    }
}

impl From<Unit> for Traveller {
    #[inline]
    fn from(unit: Unit) -> Self {
        Self::new(unit, Filter::default())
    }
}

impl From<&Self> for Traveller {
    #[inline]
    fn from(traveller: &Self) -> Self {
        traveller.clone()
    }
}
