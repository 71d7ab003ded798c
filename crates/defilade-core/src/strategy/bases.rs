//! Groups resources, and finds where the game lets a town hall stand nearest to each group.

use super::{Spot, StrategyMap, distance, numbered};
use crate::{
    Result, cancel,
    error::{check_not_negative, check_range},
    grid::{BitGrid, Cell, Polygon, Rect, Runs},
};
use glam::DVec2;
use std::{cmp::Reverse, collections::BinaryHeap};

/// A line of at least so many mineral fields serves a base on each side, if each side has gas so many metres from it.
const TWO_SIDED_LINE: usize = 6;
const TWO_SIDED_GAS: f64 = 3.0;

/// A mineral field or a geyser.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Resource {
    /// Its middle.
    pub position: Spot,
    /// Its width and height in metres.
    pub size: [f32; 2],
    /// Whether it is a geyser.
    pub is_gas: bool,
}

impl Resource {
    /// The numbers are checked where it is used.
    pub fn new(position: Spot, size: [f32; 2], is_gas: bool) -> Self {
        Self { position, size, is_gas }
    }

    pub(super) fn check(&self) -> Result<()> {
        self.size.into_iter().try_for_each(|side| check_not_negative("a resource's size", side))
    }
}

/// Where a town hall may stand. Lengths are metres, and the defaults are StarCraft II's as python-sc2 has them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BaseRule {
    /// Its width and height. Default 5 by 5.
    pub hall_size: [f32; 2],
    /// The least distance from its middle to that of a mineral field. Default 6.
    pub mineral_distance: f32,
    /// The same for a geyser. Default 7.
    pub gas_distance: f32,
    /// The least gap along x or y between it and any resource. Default 0; in Brood War it is 3.
    pub resource_gap: f32,
    /// The furthest that it stands from the middle of its resources. Default 8.
    pub hall_reach: f32,
    /// Two groups of resources on one height are one if their middles are so near. Default 10.5.
    pub resource_spread: f32,
    /// A group of more resources is a wall, and has no base. Default 12.
    pub most_resources: usize,
}

impl Default for BaseRule {
    fn default() -> Self {
        Self {
            hall_size: [5.0; 2],
            mineral_distance: 6.0,
            gas_distance: 7.0,
            resource_gap: 0.0,
            hall_reach: 8.0,
            resource_spread: 10.5,
            most_resources: 12,
        }
    }
}

impl BaseRule {
    crate::options::with_methods! {
        with_hall_size(hall_size: [f32; 2]),
        with_mineral_distance(mineral_distance: f32),
        with_gas_distance(gas_distance: f32),
        with_resource_gap(resource_gap: f32),
        with_hall_reach(hall_reach: f32),
        with_resource_spread(resource_spread: f32),
        with_most_resources(most_resources: usize),
    }

    pub(super) fn check(&self) -> Result<()> {
        for side in self.hall_size {
            check_range("a town hall's size", side, 0.001..=1000.0, "from 0.001 to 1000")?;
        }
        check_not_negative("the distance to minerals", self.mineral_distance)?;
        check_not_negative("the distance to gas", self.gas_distance)?;
        check_not_negative("the gap to resources", self.resource_gap)?;
        check_not_negative("a town hall's reach", self.hall_reach)?;
        check_not_negative("the spread of resources", self.resource_spread)
    }

    fn allows(&self, hall: Spot, resource: &Resource) -> bool {
        let least = if resource.is_gas { self.gas_distance } else { self.mineral_distance };
        let has_gap = |axis: usize| {
            let touching = (self.hall_size[axis] + resource.size[axis]) / 2.0;
            (hall[axis] - resource.position[axis]).abs() >= f64::from(touching + self.resource_gap)
        };
        distance(hall, resource.position) >= f64::from(least) && (has_gap(0) || has_gap(1))
    }
}

/// A place for a town hall.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Base {
    /// The middle of the hall.
    pub position: Spot,
    /// The cells under it.
    pub hall: Rect,
    /// The places of its resources in the level's list.
    pub resources: Vec<usize>,
}

impl Base {
    pub(super) fn cell(&self) -> Cell {
        middle_cell(self.hall)
    }
}

pub(super) fn middle_cell(Rect { first, last }: Rect) -> Cell {
    Cell::new((first.x + last.x + 1) / 2, (first.y + last.y + 1) / 2)
}

struct Group {
    members: Vec<usize>,
    middle: DVec2,
    /// The lowest and the highest.
    heights: [f32; 2],
}

impl StrategyMap {
    /// In the order of their halls' cells.
    pub fn bases(&self) -> &[Base] {
        &self.bases
    }

    /// The ground of a base: the part of its plateau that is nearer to it than to another base. On a plateau that it shares,
    /// that is within its region. Fails if there is no such base.
    pub fn base_polygon(&self, number: usize) -> Result<Polygon> {
        let base = numbered(&self.bases, number, "base")?;
        let plateau = self.plateau_at(base.cell());
        let region = self.partition.region_at(base.cell());
        let rivals = Vec::from_iter(
            self.bases
                .iter()
                .filter(|other| *other != base && self.plateau_at(other.cell()) == plateau),
        );
        let is_nearest = |at: Spot| {
            let mut in_region =
                rivals.iter().filter(|other| self.partition.region_at(other.cell()) == region);
            in_region.all(|other| distance(at, base.position) < distance(at, other.position))
        };
        let is_own = |cell: Cell| {
            self.plateau_at(cell) == plateau
                && self.level.ground.get(cell)
                && (rivals.is_empty()
                    || self.partition.region_at(cell) == region && is_nearest(self.position(cell)))
        };
        let own = BitGrid::from_fn(self.level.ground.size(), is_own);
        let part = Runs::side_components(&own).part_at(base.cell());
        Ok(part.map(|part| own.polygons().swap_remove(part)).unwrap_or_default())
    }

    pub(super) fn find_bases(&self) -> Vec<Base> {
        let groups = self
            .resource_groups()
            .into_iter()
            .filter(|members| members.len() <= self.options.bases.most_resources);
        let groups = groups.flat_map(|members| self.by_side(members));
        let mut bases =
            Vec::from_iter(cancel::checked(groups).filter_map(|members| self.base_for(members)));
        bases.sort_by_key(|base| base.hall.first);
        bases.dedup_by_key(|base| base.hall.first);
        bases
    }

    /// Merges the two nearest groups again and again, so that the order of the resources plays no part.
    fn resource_groups(&self) -> Vec<Vec<usize>> {
        let mut groups: Vec<Option<Group>> = Vec::new();
        let mut pairs = BinaryHeap::new();
        for (place, resource) in self.level.resources.iter().enumerate() {
            let height = self.cell(resource.position).map_or(0.0, |cell| self.level.heights[cell]);
            let group = Group {
                members: vec![place],
                middle: resource.position.into(),
                heights: [height; 2],
            };
            self.add_group(group, &mut groups, &mut pairs);
        }
        while let Some(Reverse((_, places))) = pairs.pop() {
            if let Ok([Some(one), Some(other)]) = groups.get_disjoint_mut(places) {
                let members = [&one.members[..], &other.members[..]].concat();
                let heights =
                    [one.heights[0].min(other.heights[0]), one.heights[1].max(other.heights[1])];
                places.into_iter().for_each(|place| groups[place] = None);
                self.add_group(
                    Group { middle: self.middle_of(&members), members, heights },
                    &mut groups,
                    &mut pairs,
                );
            }
        }
        self.with_stray_gas(groups.into_iter().flatten().collect())
    }

    /// A geyser at one end of a long mineral line can be far from its middle. It joins the group with the nearest resource.
    fn with_stray_gas(&self, groups: Vec<Group>) -> Vec<Vec<usize>> {
        let resources = &self.level.resources;
        let is_all_gas = |group: &Group| group.members.iter().all(|&place| resources[place].is_gas);
        let (strays, mut lines): (Vec<_>, Vec<_>) = groups.into_iter().partition(is_all_gas);
        let mut alone = Vec::new();
        for stray in strays {
            let gap = |line: &Group| {
                let gaps = line
                    .members
                    .iter()
                    .map(|&place| distance(resources[place].position, stray.middle.into()));
                gaps.fold(f64::INFINITY, f64::min)
            };
            let near = lines.iter_mut().filter(|line| {
                gap(line) <= self.options.bases.resource_spread.into()
                    && self.are_level(line, &stray)
            });
            match near.min_by_key(|line| gap(line).to_bits()) {
                Some(line) => line.members.extend(stray.members),
                None => alone.push(stray),
            }
        }
        lines.into_iter().chain(alone).map(|group| group.members).collect()
    }

    fn are_level(&self, one: &Group, other: &Group) -> bool {
        (one.heights[1] - other.heights[0]).max(other.heights[1] - one.heights[0])
            < self.options.cliff_height
    }

    fn add_group(
        &self,
        new: Group,
        groups: &mut Vec<Option<Group>>,
        pairs: &mut BinaryHeap<Reverse<(u64, [usize; 2])>>,
    ) {
        cancel::check();
        let spread = f64::from(self.options.bases.resource_spread);
        for (place, old) in
            groups.iter().enumerate().filter_map(|(place, old)| Some((place, old.as_ref()?)))
        {
            let squared = old.middle.distance_squared(new.middle);
            if squared <= spread * spread && self.are_level(old, &new) {
                pairs.push(Reverse((squared.to_bits(), [place, groups.len()])));
            }
        }
        groups.push(Some(new));
    }

    fn middle_of(&self, members: &[usize]) -> DVec2 {
        members
            .iter()
            .map(|&place| DVec2::from(self.level.resources[place].position))
            .sum::<DVec2>()
            / members.len() as f64
    }

    /// The group itself, or the minerals with each geyser if those are on opposite sides of their line.
    fn by_side(&self, members: Vec<usize>) -> Vec<Vec<usize>> {
        let at = |place: usize| DVec2::from(self.level.resources[place].position);
        let (gas, minerals): (Vec<_>, Vec<_>) =
            members.iter().partition(|&&place| self.level.resources[place].is_gas);
        let lines = minerals.iter().flat_map(|&a| minerals.iter().map(move |&b| [at(a), at(b)]));
        let longest = lines.max_by_key(|[from, to]| from.distance_squared(*to).to_bits());
        if let (Some([from, to]), &[one, other], TWO_SIDED_LINE..) =
            (longest, &gas[..], minerals.len())
        {
            let [a, b] = [one, other]
                .map(|geyser| (to - from).normalize_or_zero().perp_dot(at(geyser) - from));
            if a * b < 0.0 && a.abs().min(b.abs()) > TWO_SIDED_GAS {
                return vec![[&minerals[..], &[one]].concat(), [&minerals[..], &[other]].concat()];
            }
        }
        vec![members]
    }

    /// The allowed place with the least sum of distances to the resources.
    fn base_for(&self, mut members: Vec<usize>) -> Option<Base> {
        members.sort_unstable();
        let Self { level, options, .. } = self;
        let rule = &options.bases;
        let resources = Vec::from_iter(members.iter().map(|&place| &level.resources[place]));
        let middle = self.cell(self.middle_of(&members).into()).ok()?;
        let [width, height] = rule.hall_size.map(|side| level.whole_cells(side).max(1));
        let near = Rect::between(middle, middle)
            .grown(level.whole_cells(rule.hall_reach), level.ground.size());
        let step = i32::from(options.build_step);
        let corners = near
            .cells()
            .map(|cell| cell.offset(-width / 2, -height / 2))
            .filter(|corner| corner.x % step == 0 && corner.y % step == 0);
        let halls = corners.map(|first| Rect { first, last: first.offset(width - 1, height - 1) });
        let allowed = halls.filter(|&hall| {
            let centre = self.centre_of(hall);
            distance(centre, self.position(middle)) <= f64::from(rule.hall_reach)
                && resources.iter().all(|resource| rule.allows(centre, resource))
                && is_all_in(self.bare_buildable(), hall)
        });
        let haul = |hall: Rect| {
            resources
                .iter()
                .map(|resource| distance(self.centre_of(hall), resource.position))
                .sum::<f64>()
        };
        // Rounded, so that mirror images tie.
        let hall = allowed
            .min_by_key(|&hall| ((haul(hall) * 1e6).round() as u64, hall.first.x, hall.first.y))?;
        Some(Base { position: self.centre_of(hall), hall, resources: members })
    }

    /// The middle of some cells.
    pub fn centre_of(&self, cells: Rect) -> Spot {
        DVec2::from(self.position(cells.first)).midpoint(self.position(cells.last).into()).into()
    }

    /// Where buildings could stand if there were no blockers.
    pub(super) fn bare_buildable(&self) -> &BitGrid {
        self.level.buildable.as_ref().unwrap_or(&self.relief.flat)
    }
}

pub(super) fn is_all_in(grid: &BitGrid, Rect { first, last }: Rect) -> bool {
    (first.y..=last.y).all(|y| grid.next_clear(Cell::new(first.x, y)) > last.x)
}
