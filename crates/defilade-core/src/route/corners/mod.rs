//! The corner index: hub labels on the graph of the lines between the corners of walls, after Du, Shen and Cheema (2023).
//!
//! A shortest route turns only on corners. Each strip of cells knows which corners it sees, and each corner its
//! distance to some hubs, so a query searches nothing: it looks for the best hub that both its ends have.

mod graph;
mod lookup;
mod samples;
mod strips;
mod views;

pub(super) use lookup::CornerLookup;

use super::{MoveRule, RouteMap};
use crate::{
    Result,
    error::{check_range, ensure},
    grid::{BitGrid, Cell, Lists, Storeys},
};
use graph::Label;
use std::sync::Arc;
use strips::{Corner, Opening, StripFinder, Strips};
use views::Sighting;

const WORK: &str = "a corner index";

/// What makes [any-angle](super::Method::AnyAngle) paths take microseconds, and be the shortest that there are.
/// It serves one unit size.
///
/// It follows edits that only block cells, such as a door that shuts: a path that they cut is searched for as if there were no
/// index. So build it with the doors open. [`RouteMap::build_corner_index`] is the short way to one. Clones share their data.
#[derive(Clone, Debug)]
pub struct CornerIndex(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    free: BitGrid,
    storeys: Storeys,
    finder: StripFinder,
    openings: [Lists<Opening>; 2],
    corners: Vec<Corner>,
    /// For each strip.
    sightings: Lists<Sighting>,
    /// For each side of each corner, the hubs that it sets out for on that side, by their angles from its wall.
    /// The corner's own hub is first on both.
    leads: Lists<Lead>,
    /// For each lead, the next corner and that one's lead to the same hub. Only the best route reads these.
    onward: Vec<(u16, u32)>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Lead {
    ticks: u32,
    hub: u16,
    angle: u16,
}

impl CornerIndex {
    /// Takes about a second for a game map of 512 × 512 cells. Fails unless the map has even costs, no links and
    /// [`MoveRule::Eight`], or if it has over 65,535 corners, or too many that see each other.
    pub fn new(map: &RouteMap) -> Result<Self> {
        ensure(
            can_use(map) && map.moves.rule == MoveRule::Eight,
            "a corner index needs even costs, no links, and moves in eight directions; any-angle paths work without one",
        )?;
        let strips = Strips::new(map)?;
        let count = strips.corners.items.len() as f32;
        check_range(
            "the number of wall corners",
            count,
            ..65_536.0,
            "below 65536 for a corner index",
        )?;
        let (sightings, edges) = views::look_round(&strips)?;
        let Strips { finder, openings, corners: Lists { items: corners, .. }, .. } = strips;
        let (leads, onward) = sort_by_angle(&corners, &graph::label(&edges)?);
        let (free, storeys) = (map.free.clone(), map.storeys().clone());
        Ok(Self(Arc::new(Parts {
            free,
            storeys,
            finder,
            openings,
            corners,
            sightings,
            leads,
            onward,
        })))
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        let Parts { free, finder, openings, corners, sightings, leads, onward, .. } = &*self.0;
        size_of_val(free.words())
            + finder.bytes()
            + openings.iter().map(Lists::bytes).sum::<usize>()
            + size_of_val(corners.as_slice())
            + sightings.bytes()
            + leads.bytes()
            + size_of_val(onward.as_slice())
    }
}

fn can_use(map: &RouteMap) -> bool {
    !map.has_costs() && map.links.open().is_empty()
}

/// Turns labels into the `leads` and `onward` of the index.
fn sort_by_angle(corners: &[Corner], labels: &[Vec<Label>]) -> (Lists<Lead>, Vec<(u16, u32)>) {
    // The list of each lead, its angle, and its label's place.
    let mut order = Vec::new();
    for (number, (corner, labels)) in (0..).zip(corners.iter().zip(labels)) {
        let first = order.len();
        for (place, label) in (0..=u16::MAX).zip(labels) {
            let bearing = corner.bearing_of(corners[usize::from(label.next)].in_plan);
            let (side, angle) = bearing.expect("an edge runs along the walls of both its corners");
            order.push((2 * number + side, angle, place));
            order.extend((u32::from(label.next) == number).then_some((2 * number + 1, 0, place)));
        }
        order[first..].sort_unstable();
    }
    let label_of = |list: u32, place: u16| labels[list as usize / 2][usize::from(place)];
    let leads = order.iter().map(|&(list, angle, place)| {
        let Label { ticks, hub, .. } = label_of(list, place);
        (list, Lead { ticks, hub, angle })
    });
    let leads = Lists::new(2 * corners.len(), leads);

    let first_of = |corner: u32| leads.range(2 * corner).start;
    let mut lead_of_label = vec![0; order.len()];
    for (lead, &(list, _, place)) in (0..).zip(&order) {
        lead_of_label[first_of(list / 2) + usize::from(place)] = lead;
    }
    let onward = order.iter().map(|&(list, _, place)| {
        let Label { hub, next, .. } = label_of(list, place);
        let place = labels[usize::from(next)].partition_point(|label| label.hub < hub);
        (next, lead_of_label[first_of(next.into()) + place])
    });
    let onward = onward.collect();
    (leads, onward)
}

/// An index, and how its map has changed since it was built.
#[derive(Clone, Debug)]
pub(super) struct HeldIndex {
    index: CornerIndex,
    blocked_cells: usize,
    freed_cells: usize,
}

impl HeldIndex {
    pub fn follow_flip(&mut self, cell: Cell, is_free: bool) {
        match (self.index.0.free.get(cell), is_free) {
            (true, true) => self.blocked_cells -= 1,
            (true, false) => self.blocked_cells += 1,
            (false, true) => self.freed_cells += 1,
            (false, false) => self.freed_cells -= 1,
        }
    }
}

impl RouteMap {
    /// Builds a [`CornerIndex`] for the cells as they are now, unless it has that. Fails as [`CornerIndex::new`] does.
    pub fn build_corner_index(&mut self) -> Result<()> {
        if !self.is_corner_index_fresh() {
            self.set_corner_index(CornerIndex::new(self)?)?;
        }
        Ok(())
    }

    /// Takes an index that was built on another thread, perhaps before some edits. Fails if it is of another level.
    pub fn set_corner_index(&mut self, index: CornerIndex) -> Result<()> {
        let Parts { free, storeys, .. } = &*index.0;
        ensure(
            storeys == self.storeys(),
            "the corner index is of another level; build one for this map",
        )?;
        let blocked_cells = free.without(&self.free).count();
        let freed_cells = self.free.without(free).count();
        self.corner_index = Some(HeldIndex { index, blocked_cells, freed_cells });
        Ok(())
    }

    /// Whether it has a corner index of the cells as they are now.
    pub fn is_corner_index_fresh(&self) -> bool {
        self.corner_index.as_ref().is_some_and(|held| held.blocked_cells + held.freed_cells == 0)
    }

    /// The corner index that it was given, whatever edits have followed.
    pub fn corner_index(&self) -> Option<&CornerIndex> {
        self.corner_index.as_ref().map(|held| &held.index)
    }
}
