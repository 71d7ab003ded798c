//! Regions and chokes in positions, with ids that outlast edits.
//!
//! A [`Partition`] numbers its regions in cell order, so one new region renumbers all after it. Here each
//! new partition is matched with the one before, and what is still there keeps its id.

use super::{Position, World};
use defilade_core::{
    grid::Cell,
    space::{self, Overlap, Partition},
};
use std::{cmp::Reverse, collections::BTreeMap};

/// A choke that has moved by no more than its width and this many cells is still the same one.
const DRIFT_CELLS: f32 = 2.0;

/// A room, a corridor or a stretch of open ground.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// It lasts as long as the region does, and is never given to another.
    pub id: u32,
    /// In square metres.
    pub area: f32,
    /// Its widest place.
    pub centre: Position,
    /// The ids of the regions that a choke leads to, lowest first.
    pub neighbours: Vec<u32>,
    cell_count: usize,
    /// Counts the changes of its cells.
    revision: u32,
}

/// A narrow place between two regions.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choke {
    /// It lasts as long as the choke does, and is never given to another.
    pub id: u32,
    /// The middle of the opening.
    pub position: Position,
    /// The wall at each side.
    pub ends: [Position; 2],
    /// In metres.
    pub width: f32,
    /// The ids of the regions that it joins, the lower first.
    pub regions: [u32; 2],
    /// Whether closing it would cut the level in two.
    pub is_critical: bool,
}

/// What edits have done to regions, or to chokes. Each list has ids, lowest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct IdChanges {
    /// Those that are new.
    pub appeared: Vec<u32>,
    /// Those that are still there, but differ in any way.
    pub changed: Vec<u32>,
    /// Those that are no more.
    pub went: Vec<u32>,
}

/// The answer of [`World::take_changes`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RegionChanges {
    /// Of the regions.
    pub regions: IdChanges,
    /// Of the chokes.
    pub chokes: IdChanges,
}

/// The regions and chokes of one partition, in its order.
#[derive(Debug, Default)]
pub(super) struct Version {
    pub regions: Vec<Region>,
    pub chokes: Vec<Choke>,
    /// The cell and the ends of each choke.
    choke_cells: Vec<(Cell, [Cell; 2])>,
    last_region_id: u32,
    last_choke_id: u32,
}

impl Version {
    /// The version after this one. The overlaps are of this one's regions with the partition's.
    pub fn next(&self, world: &World, partition: &Partition, overlaps: Vec<Overlap>) -> Self {
        let mut next = Self {
            last_region_id: self.last_region_id,
            last_choke_id: self.last_choke_id,
            ..Self::default()
        };
        next.add_regions(world, partition, self.heirs(partition, overlaps));
        next.add_chokes(world, partition, self);
        next
    }

    pub fn choke(&self, id: space::ChokeId) -> &Choke {
        &self.chokes[id.get() as usize - 1]
    }

    #[inline]
    pub fn region(&self, id: space::RegionId) -> &Region {
        &self.regions[id.get() as usize - 1]
    }

    pub fn changes_since(&self, before: &Self) -> RegionChanges {
        RegionChanges {
            regions: IdChanges::between(&before.regions, &self.regions, |region| region.id),
            chokes: IdChanges::between(&before.chokes, &self.chokes, |choke| choke.id),
        }
    }

    /// The id and the revision that each new region inherits, if any. Pairs that share the most cells are
    /// matched first, and each region at most once.
    fn heirs(&self, partition: &Partition, mut overlaps: Vec<Overlap>) -> Vec<Option<(u32, u32)>> {
        let mut heirs = vec![None; partition.regions().len()];
        overlaps.retain(|overlap| {
            let old = self.region(overlap.old);
            let sizes = [old.cell_count, partition.region(overlap.new).cell_count()];
            let is_untouched = sizes == [overlap.cell_count; 2];
            if is_untouched {
                heirs[overlap.new.get() as usize - 1] = Some((old.id, old.revision));
            }
            !is_untouched
        });
        overlaps.sort_by_key(|overlap| Reverse(overlap.cell_count));
        let mut is_passed_on = vec![false; self.regions.len()];
        for overlap in overlaps {
            let [old, new] = [overlap.old, overlap.new].map(|id| id.get() as usize - 1);
            if !is_passed_on[old] && heirs[new].is_none() {
                heirs[new] = Some((self.regions[old].id, self.regions[old].revision + 1));
                is_passed_on[old] = true;
            }
        }
        heirs
    }

    fn add_regions(
        &mut self,
        world: &World,
        partition: &Partition,
        heirs: Vec<Option<(u32, u32)>>,
    ) {
        let or_new =
            |heir: Option<_>| heir.unwrap_or_else(|| (next_id(&mut self.last_region_id), 0));
        let ids = Vec::from_iter(heirs.into_iter().map(or_new));
        let id_of = |id: space::RegionId| ids[id.get() as usize - 1].0;
        self.regions.extend(partition.regions().iter().zip(&ids).map(
            |(region, &(id, revision))| {
                let mut neighbours = Vec::from_iter(partition.neighbours(region.id()).map(id_of));
                neighbours.sort_unstable();
                let centre = world.position(region.centre());
                Region {
                    id,
                    area: region.area(),
                    centre,
                    neighbours,
                    cell_count: region.cell_count(),
                    revision,
                }
            },
        ));
    }

    /// A choke is the old one on its cell, or else the nearest one left between the same two regions.
    fn add_chokes(&mut self, world: &World, partition: &Partition, previous: &Self) {
        self.choke_cells
            .extend(partition.chokes().iter().map(|choke| (choke.cell(), choke.ends())));
        let (kept_ids, mut moved) = previous.match_cells(&self.choke_cells);
        self.chokes.reserve(kept_ids.len());
        for (choke, kept_id) in partition.chokes().iter().zip(kept_ids) {
            let [a, b] = choke.regions().map(|id| self.region(id).id);
            let regions = [a.min(b), a.max(b)];
            let position = world.position(choke.cell());
            let take_nearest = || {
                let candidates = moved.get_mut(&regions)?;
                let distance = |&place: &usize| {
                    world.ground_distance(candidates[place].position.into(), position.into())
                };
                let nearest =
                    (0..candidates.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
                let reach = candidates[nearest].width.max(choke.width())
                    + DRIFT_CELLS * world.terrain().cell_size();
                (distance(&nearest) <= reach.into()).then(|| candidates.remove(nearest).id)
            };
            self.chokes.push(Choke {
                id: kept_id
                    .or_else(take_nearest)
                    .unwrap_or_else(|| next_id(&mut self.last_choke_id)),
                position,
                ends: choke
                    .ends()
                    .map(|end| world.on_floor(world.frame.position(end), choke.cell())),
                width: choke.width(),
                regions,
                is_critical: choke.is_critical(),
            });
        }
    }

    /// For each new choke, the id of the one on the same cells; and those left over, by their regions. Both
    /// lists are in cell order.
    fn match_cells(&self, new: &[(Cell, [Cell; 2])]) -> (Vec<Option<u32>>, ByRegions<'_>) {
        let mut ids = vec![None; new.len()];
        let mut left_over = ByRegions::new();
        let mut first = 0;
        for (cells, choke) in self.choke_cells.iter().zip(&self.chokes) {
            first += new[first..].iter().take_while(|other| other.0 < cells.0).count();
            let mut on_cell = (first..new.len()).take_while(|&place| new[place].0 == cells.0);
            match on_cell.find(|&place| new[place] == *cells && ids[place].is_none()) {
                Some(place) => ids[place] = Some(choke.id),
                None => left_over.entry(choke.regions).or_default().push(choke),
            }
        }
        (ids, left_over)
    }
}

type ByRegions<'a> = BTreeMap<[u32; 2], Vec<&'a Choke>>;

fn next_id(last: &mut u32) -> u32 {
    *last += 1;
    *last
}

impl IdChanges {
    fn between<T: PartialEq>(before: &[T], now: &[T], id: fn(&T) -> u32) -> Self {
        let mut unmatched = BTreeMap::from_iter(before.iter().map(|item| (id(item), item)));
        let mut changes = Self::default();
        for item in now {
            match unmatched.remove(&id(item)) {
                None => changes.appeared.push(id(item)),
                Some(old) if old != item => changes.changed.push(id(item)),
                Some(_) => {}
            }
        }
        changes.appeared.sort_unstable();
        changes.changed.sort_unstable();
        changes.went.extend(unmatched.into_keys());
        changes
    }
}
