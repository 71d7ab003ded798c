//! What an edit changed. Ids are not stable across edits, so regions are matched by the ground that
//! they share, and chokes by their places.

use super::counterparts::Counterparts;
use crate::{
    Cell, ChokeId, Error, Filter, Partition, PathFinder, Region, RegionId, Result, RouteMap,
    RouteOptions, Terrain,
    grid::{Rect, UnionFind},
    memory,
};
use std::{cmp::Reverse, collections::BTreeMap};

/// With fewer than two start points, routes run between so many of the largest regions.
const REGIONS_ROUTED: usize = 8;
const MAX_PLACES: usize = 64;
/// A choke within its own width and so many cells of where it was is the same one.
const DRIFT: f32 = 2.0;

/// The differences between two versions of a level. Pairs are old and new, and cells are the new one's.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Changes {
    /// How many cells can no longer be walked on, and how many newly can.
    pub blocked_and_freed: [usize; 2],
    /// Two corners of the rectangle round those cells, in the plan.
    pub bounds: Option<[Cell; 2]>,
    /// The start points that are gone, and those that are new.
    pub start_points: [Vec<Cell>; 2],
    /// The regions that differ, the largest first.
    pub regions: Vec<RegionChange>,
    /// The chokes that differ.
    pub chokes: Vec<ChokeChange>,
    /// The routes whose lengths differ.
    pub routes: Vec<RouteChange>,
    /// How many routes were compared: those between start points and the places given or, with fewer
    /// than two, between the largest regions.
    pub routes_compared: usize,
}

/// Regions that have become others. One for one has changed its area.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RegionChange {
    /// Either list may be empty.
    pub regions: [Vec<RegionId>; 2],
}

/// A choke that is new, gone, moved or of another width.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChokeChange {
    /// One may be missing.
    pub chokes: [Option<ChokeId>; 2],
}

/// A shortest route of another length.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RouteChange {
    /// Its ends.
    pub ends: [Cell; 2],
    /// In metres, or `None` where there is no path.
    pub lengths: [Option<f64>; 2],
}

impl RegionChange {
    /// `added`, `removed`, `resized`, `split`, `merged` or `redrawn`.
    pub fn name(&self) -> &'static str {
        match self.regions.each_ref().map(Vec::len) {
            [0, _] => "added",
            [_, 0] => "removed",
            [1, 1] => "resized",
            [1, _] => "split",
            [_, 1] => "merged",
            _ => "redrawn",
        }
    }
}

impl ChokeChange {
    /// `added`, `removed` or `changed`.
    pub fn name(&self) -> &'static str {
        match self.chokes {
            [None, _] => "added",
            [_, None] => "removed",
            _ => "changed",
        }
    }
}

impl Changes {
    /// Compares an old and a new terrain, each with its regions. `shift` is the new grid's cell at the
    /// old one's 0,0, and routes also run to `places`, of which the first 64 count.
    ///
    /// Fails if the cell sizes differ, regions are of another size than their terrain, or the grids
    /// do not overlap.
    pub fn between(
        versions: [(&Terrain, &Partition); 2],
        shift: Cell,
        places: &[Cell],
    ) -> Result<Self> {
        let [(old, before), (new, after)] = versions;
        if let Some((terrain, regions)) =
            versions.iter().find(|(version, regions)| version.size() != regions.labels().size())
        {
            return Err(Error::Sizes { sizes: [regions.labels().size(), terrain.size()] });
        }
        crate::error::ensure(
            old.cell_size() == new.cell_size(),
            "the two levels have cells of different sizes",
        )?;
        let meets =
            |shift: i32, old: usize, new: usize| (1 - old as i32..new as i32).contains(&shift);
        crate::error::ensure(
            meets(shift.x, old.size().width(), new.size().width())
                && meets(shift.y, old.storeys().plan().height(), new.storeys().plan().height()),
            "the two levels do not overlap",
        )?;
        for terrain in [old, new] {
            memory::require_for_runs("comparing levels", terrain.walkable(), 1, 32)?;
        }
        memory::require("comparing levels", 80 * (before.regions().len() + after.regions().len()))?;
        let pairs = Counterparts { terrains: [old, new], shift };
        let starts = [
            Vec::from_iter(
                old.start_points()
                    .iter()
                    .map(|&start| pairs.of(0, start).unwrap_or(pairs.in_new_plan(0, start))),
            ),
            new.start_points().to_vec(),
        ];
        let mut changes = Self {
            start_points: [0, 1].map(|version| {
                starts[version]
                    .iter()
                    .copied()
                    .filter(|start| !starts[1 - version].contains(start))
                    .collect()
            }),
            regions: regions([before, after], pairs),
            chokes: chokes([before, after], pairs, new.cell_size()),
            ..Self::default()
        };
        changes.compare_cells(pairs);
        changes.compare_routes(versions, pairs, places)?;
        Ok(changes)
    }

    /// Whether nothing differs.
    pub fn is_empty(&self) -> bool {
        self.bounds.is_none()
            && self.start_points.iter().all(Vec::is_empty)
            && self.regions.is_empty()
            && self.chokes.is_empty()
            && self.routes.is_empty()
    }

    fn compare_cells(&mut self, pairs: Counterparts) {
        let mut bounds = None::<Rect>;
        for (version, terrain) in pairs.terrains.into_iter().enumerate() {
            for cell in terrain.walkable().cells().filter(|&cell| pairs.of(version, cell).is_none())
            {
                let cell = pairs.in_new_plan(version, cell);
                self.blocked_and_freed[version] += 1;
                bounds = Some(bounds.unwrap_or(Rect::between(cell, cell)).with(cell));
            }
        }
        self.bounds = bounds.map(|rect| [rect.first, rect.last]);
    }

    fn compare_routes(
        &mut self,
        versions: [(&Terrain, &Partition); 2],
        pairs: Counterparts,
        given: &[Cell],
    ) -> Result<()> {
        let options =
            RouteOptions::default().with_filter(Filter::default().with_unlocks_doors(true));
        let [old, new] = versions.map(|(terrain, _)| RouteMap::new(terrain, &options));
        let maps = [old?, new?];
        // A cell of the new version as each has it. Off the grid, it has no route and no region.
        let unshifted = |version: usize, cell: Cell| match version {
            0 => pairs.of(1, cell).unwrap_or(Cell::new(-1, -1)),
            _ => cell,
        };
        let mut places = [versions[1].0.start_points(), given].concat();
        if places.len() < 2 {
            for (version, (_, partition)) in versions.into_iter().enumerate() {
                let mut largest = Vec::from_iter(partition.regions());
                largest.sort_by_key(|region| Reverse(region.cell_count()));
                for centre in largest.iter().take(REGIONS_ROUTED).filter_map(|region| {
                    if version == 0 { pairs.of(0, region.centre()) } else { Some(region.centre()) }
                }) {
                    let is_free = (0..2)
                        .all(|version| maps[version].free_cells().get(unshifted(version, centre)));
                    let regions = |cell| {
                        [0, 1].map(|version| {
                            versions[version].1.labels().get(unshifted(version, cell))
                        })
                    };
                    let is_new = places.iter().all(|&other| regions(other) != regions(centre));
                    places.extend((is_free && is_new).then_some(centre));
                }
            }
        }
        places.truncate(MAX_PLACES);
        let mut finder = PathFinder::new();
        for (number, &to) in places.iter().enumerate() {
            for &from in &places[..number] {
                // A blocked end has no path, like one that is cut off.
                let lengths = [0, 1].map(|version| {
                    finder
                        .distance(&maps[version], unshifted(version, from), unshifted(version, to))
                        .ok()
                        .flatten()
                });
                let [old, new] = lengths.map(|length| length.map(|metres| (metres * 1e3).round()));
                self.routes
                    .extend((old != new).then_some(RouteChange { ends: [from, to], lengths }));
                self.routes_compared += 1;
            }
        }
        Ok(())
    }
}

/// Two regions belong together if they share over half of the smaller.
fn regions(partitions: [&Partition; 2], pairs: Counterparts) -> Vec<RegionChange> {
    let [old, new] = partitions.map(Partition::labels);
    let mut shared = BTreeMap::new();
    let mut row = Vec::new();
    for (y, labels) in (0..).zip(old.rows()) {
        row.clear();
        row.extend((0..).zip(labels).map(|(x, &label)| {
            let same = (label != 0).then(|| pairs.of(0, Cell::new(x, y))).flatten();
            [label, same.map_or(0, |cell| new[cell])]
        }));
        for run in row.chunk_by(PartialEq::eq).filter(|run| !run[0].contains(&0)) {
            *shared.entry(run[0]).or_insert(0) += run.len();
        }
    }
    let all = Vec::from_iter(partitions.into_iter().flat_map(Partition::regions));
    let mut sets = UnionFind::new(all.len());
    let old_count = partitions[0].regions().len();
    for ([old, new], cells) in shared {
        let members = [old - 1, old_count as u32 + new - 1];
        if members.iter().any(|&member| 2 * cells > all[member as usize].cell_count()) {
            sets.join(members[0], members[1]);
        }
    }
    let (numbers, count) = sets.into_numbers();
    let mut groups = vec![[Vec::<&Region>::new(), Vec::new()]; count];
    for (place, (number, region)) in numbers.into_iter().zip(all).enumerate() {
        groups[number as usize][usize::from(place >= old_count)].push(region);
    }
    groups.retain(|[old, new]| !matches!((&old[..], &new[..]), ([a], [b]) if a.cell_count() == b.cell_count()));
    groups.sort_by_key(|group| {
        Reverse(group.iter().flatten().map(|region| region.cell_count()).max())
    });
    let ids = |regions: Vec<&Region>| regions.iter().map(|region| region.id()).collect();
    groups.into_iter().map(|group| RegionChange { regions: group.map(ids) }).collect()
}

/// The nearest pairs are matched first.
fn chokes(partitions: [&Partition; 2], floors: Counterparts, cell_size: f32) -> Vec<ChokeChange> {
    let [old, new] = partitions.map(Partition::chokes);
    let mut pairs = Vec::new();
    let mut by_cell = Vec::from_iter(
        new.iter().enumerate().map(|(number, choke)| (floors.in_new_plan(1, choke.cell()), number)),
    );
    by_cell.sort_unstable();
    for (first, choke) in old.iter().enumerate() {
        let cell = floors.in_new_plan(0, choke.cell());
        let reach = (choke.width() / cell_size + DRIFT) as i32;
        for row in (-reach..=reach).map(|dy| cell.offset(0, dy)) {
            let from = by_cell.partition_point(|&(other, _)| other < row.offset(-reach, 0));
            let near =
                by_cell[from..].iter().take_while(|&&(other, _)| other <= row.offset(reach, 0));
            let near =
                near.filter(|&&(_, second)| floors.are_level([choke.cell(), new[second].cell()]));
            pairs
                .extend(near.map(|&(other, second)| (cell.distance_squared(other), first, second)));
        }
    }
    pairs.sort_unstable();
    let mut is_matched = [vec![false; old.len()], vec![false; new.len()]];
    let mut changes = Vec::new();
    for (squared, first, second) in pairs {
        if !is_matched[0][first] && !is_matched[1][second] {
            (is_matched[0][first], is_matched[1][second]) = (true, true);
            let before = &old[first];
            let after = &new[second];
            changes.extend(
                (squared > 0 || before.width() != after.width())
                    .then_some([Some(before.id()), Some(after.id())]),
            );
        }
    }
    let unmatched = |version: usize| {
        let chokes = [old, new][version].iter().zip(&is_matched[version]);
        chokes.filter(|&(_, &is_matched)| !is_matched).map(|(choke, _)| Some(choke.id()))
    };
    let lone = unmatched(0).map(|id| [id, None]).chain(unmatched(1).map(|id| [None, id]));
    lone.chain(changes).map(|chokes| ChokeChange { chokes }).collect()
}
