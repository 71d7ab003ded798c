//! Which links one traveller can take as the level is now, and from which cells.

use super::{RouteMap, any_angle::follow_towards, finder::ELBOW_ROOM, ticks};
use crate::{
    grid::{Cell, Rect},
    terrain::{Link, Terrain},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct PlacedLinks {
    /// Those that were given, and then the level's own for this traveller, with the ends that it takes them by.
    pub all: Vec<Link>,
    /// The latter as the level has them.
    own: Vec<Link>,
    is_open: Vec<bool>,
}

impl PlacedLinks {
    /// None is open until [`RouteMap::place_links`].
    pub(super) fn new(given: &[Link], own: Vec<Link>) -> Self {
        Self { all: [given, &own].concat(), is_open: vec![false; given.len() + own.len()], own }
    }

    pub(super) fn given(&self) -> &[Link] {
        &self.all[..self.all.len() - self.own.len()]
    }

    pub(super) fn replace_given(&mut self, links: &[Link], is_open: impl Fn(&Link) -> bool) {
        let count = self.given().len();
        self.all.splice(..count, links.iter().copied());
        self.is_open.splice(..count, links.iter().map(is_open));
    }

    pub(super) fn open(&self) -> impl Iterator<Item = (usize, &Link)> {
        self.all.iter().enumerate().filter(|&(number, _)| self.is_open[number])
    }
}

impl RouteMap {
    /// Decides again on the links near a part of the plan. Returns whether any is not as it was.
    pub(super) fn place_links(&mut self, terrain: &Terrain, in_plan: Rect) -> bool {
        let mut placed = std::mem::take(&mut self.placed);
        let given = placed.given().len();
        let near = in_plan.grown(2 * self.unit_reach() + ELBOW_ROOM, self.size());
        let mut has_changed = false;
        for (number, (link, is_open)) in placed.all.iter_mut().zip(&mut placed.is_open).enumerate()
        {
            let own = number.checked_sub(given).map(|number| placed.own[number]);
            let [from, to] = [own.unwrap_or(*link).from, own.unwrap_or(*link).to]
                .map(|end| self.storeys().plan_cell(end));
            if !Rect::between(from, to).overlaps(near) {
                continue;
            }
            let new =
                own.filter(|own| own.radii.is_none()).map_or(*link, |own| self.moved_to_fit(own));
            let opens =
                self.may_take(&new) && !(own.is_some() && self.is_in_the_way(terrain, &new));
            has_changed |= (new, opens) != (*link, *is_open);
            (*link, *is_open) = (new, opens);
        }
        self.placed = placed;
        has_changed
    }

    pub(super) fn may_take(&self, link: &Link) -> bool {
        link.from != link.to
            && self.free.get(link.from)
            && self.free.get(link.to)
            && link.is_for(self.unit.half_width(self.cell_size))
            && self.filter().link_cost(link.kind).is_finite()
    }

    /// A ladder stands at a wall, where no body fits.
    fn moved_to_fit(&self, link: Link) -> Link {
        let [from, to] = [link.from, link.to].map(|end| self.room_beside(end).unwrap_or(end));
        let ticks = |a: Cell, b: Cell| {
            ticks::octile(self.storeys().plan_cell(a), self.storeys().plan_cell(b))
        };
        let cells = (ticks(link.from, from) + ticks(link.to, to)) as f32 / ticks::STRAIGHT as f32;
        Link { from, to, cost: link.cost + cells * self.cell_size, ..link }
    }

    /// The nearest free cell in a straight line from an open one.
    fn room_beside(&self, cell: Cell) -> Option<Cell> {
        if self.free.get(cell) || !self.walkable.get(cell) {
            return None;
        }
        let in_plan = self.storeys().plan_cell(cell);
        let reach = (2 * self.unit_reach() + ELBOW_ROOM).min(64);
        let around = Rect::between(in_plan, in_plan).grown(reach, self.storeys().plan()).cells();
        let room = around.filter_map(|other| {
            let end = follow_towards(self, &self.walkable, cell, other, |_| true)?;
            self.free.get(end).then_some((other.distance_squared(in_plan), other, end))
        });
        room.min().map(|(_, _, end)| end)
    }

    /// Whether an obstacle, or a door that the traveller cannot pass, is in the arc of a drop or a jump.
    fn is_in_the_way(&self, terrain: &Terrain, link: &Link) -> bool {
        let radius = self.unit.half_width(self.cell_size);
        let mut screens =
            terrain.scenery().into_iter().flat_map(|scenery| scenery.screens().values());
        screens.any(|screen| terrain.is_in_arc(link, radius, &screen.outline, screen.heights))
            || terrain
                .doors_across(link, radius)
                .any(|(id, door)| !self.filter().passes(id, door.state))
    }
}
