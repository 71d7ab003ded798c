//! Whether the parts of a set agree with each other.
//!
//! Generators differ on whether pixels that touch at a corner are connected. Each check takes the
//! reading under which it finds less.

use super::{
    AreaId, Fault, InfoMap, MAX_AREAS, Rule, SearchMap, SmallOnes, TILE_METRES, areas::Areas,
    dropped::spot_in, route::shares_info_pixel, search_map::sizes_of, set::check_base_level,
};
use crate::{
    Result,
    error::ensure,
    grid::{BitGrid, Cell, Components, Runs},
};
use std::collections::BTreeMap;

/// Ground that is less than the largest over this is a pocket, not another island.
const POCKET_SHARE: usize = 10;

impl SearchMap {
    /// Compares this map with a finer one. Fails unless they are of one world.
    pub fn check_against(&self, finer: &Self) -> Result<Vec<Fault>> {
        ensure(self.world_size() == finer.world_size(), "the maps are of different worlds")?;
        let free = self.free_cells();
        let expected = finer.at_level(self.level())?;
        let levels = [self.level(), finer.level()];
        let fault = |is_error, set: &BitGrid, clear: &BitGrid, [here, there]: [&str; 2]| {
            let pixels = set.zip(clear, |set, clear| set & !clear);
            let spots = one_a_tile(pixels.runs().map(|run| self.spot_of(run.cell(0))));
            Fault::at(Rule::LevelsDisagree, is_error, spots, |_| {
                let [level, below] = levels;
                let count = pixels.count();
                format!(
                    "{count} pixel(s) of level {level} are {here} where level {below} is {there}"
                )
            })
        };
        let too_free = fault(true, free, expected.free_cells(), ["free", "blocked"]);
        let too_blocked = fault(false, expected.free_cells(), free, ["blocked", "free"]);
        Ok(too_free.into_iter().chain(too_blocked).collect())
    }

    /// Checks that positions in metres are free, and joined to the largest stretch of free ground.
    pub fn check_spawn_points(&self, positions: &[[f64; 2]]) -> Vec<Fault> {
        let total = positions.len();
        let ground = Runs::side_components(self.free_cells());
        let sizes = sizes_of(&ground);
        let largest = sizes.iter().copied().max().unwrap_or(0);
        let spots_where = |holds: &dyn Fn(usize) -> bool| {
            let size =
                |at| self.pixel(at).and_then(|at| ground.part_at(at)).map_or(0, |i| sizes[i]);
            let chosen = positions.iter().filter(|&&at| holds(size(at)));
            Vec::from_iter(chosen.map(|at| at.map(|metres| metres.floor() as i32)))
        };
        let is_pocket = |size| size * POCKET_SHARE < largest;
        let blocked = spots_where(&|size| size == 0);
        let pockets = spots_where(&|size| size > 0 && is_pocket(size));
        let islands = spots_where(&|size| size < largest && !is_pocket(size));
        let faults = [
            (Rule::BlockedSpawn, true, blocked, "on blocked ground or outside the world"),
            (Rule::CutOffSpawn, true, pockets, "in a pocket that is cut off from the main ground"),
            (Rule::CutOffSpawn, false, islands, "on other ground than the largest"),
        ];
        Vec::from_iter(faults.into_iter().filter_map(|(rule, is_error, spots, place)| {
            Fault::at(rule, is_error, spots, |count| {
                format!("{count} of {total} spawn point(s) are {place}")
            })
        }))
    }
}

impl SmallOnes {
    /// Compares the points and links, and the info map if there is one, with the search map that
    /// the areas were found on. Fails unless all are of one world and the levels suit.
    pub fn check(&self, base: &SearchMap, info: Option<&InfoMap>) -> Result<Vec<Fault>> {
        let audit = Audit::new(self, base)?;
        let suits = |info: &InfoMap| {
            (info.world_size(), info.level()) == (base.world_size(), base.level() + 1)
        };
        ensure(info.is_none_or(suits), "the info map is not one level above the search map")?;
        let faults = [
            audit.blocked_points(),
            audit.false_links(),
            audit.missing_links(),
            audit.missing_areas(),
            info.and_then(|info| audit.wrong_info(info)),
            audit.stray_padding(),
        ];
        Ok(faults.into_iter().flatten().collect())
    }
}

struct Audit<'a> {
    small_ones: &'a SmallOnes,
    map: &'a SearchMap,
    areas: Areas,
}

impl<'a> Audit<'a> {
    fn new(small_ones: &'a SmallOnes, map: &'a SearchMap) -> Result<Self> {
        check_base_level(map.level())?;
        let is_same = small_ones.world_size() == map.world_size();
        ensure(is_same, "the smallOnes and the search map are of different worlds")?;
        Ok(Self { small_ones, map, areas: Areas::new(map, false) })
    }

    fn blocked_points(&self) -> Option<Fault> {
        let points = || self.small_ones.points().map(|(_, point)| point);
        let blocked = points().filter(|&at| !self.map.free_cells().get(self.map.pixel_of(at)));
        Fault::at(Rule::BlockedPoint, true, blocked, |count| {
            format!("{count} of {} points are on blocked ground", points().count())
        })
    }

    fn false_links(&self) -> Option<Fault> {
        let links = Vec::from_iter(self.small_ones.links());
        let mut spots = Vec::new();
        for border in links.chunk_by(|a, b| a.map(|end| end.tile) == b.map(|end| end.tile)) {
            let mut window: Option<(Components, Cell)> = None;
            for &ends in border {
                let [near, far] = ends.map(|end| self.small_ones.point(end));
                let Some((near, far)) = near.zip(far) else {
                    spots.push(near.unwrap_or_else(|| middle(ends[0].tile)));
                    continue;
                };
                let (parts, corner) = window.get_or_insert_with(|| {
                    let (free, corner) = self.map.window(ends.map(|end| end.tile));
                    (Runs::corner_components(&free), corner)
                });
                let part_of =
                    |at| parts.part_at(self.map.pixel_of(at).offset(-corner.x, -corner.y));
                let is_false = match part_of(near).zip(part_of(far)) {
                    Some((near_part, other)) => near_part != other,
                    // A blocked point does not tell which ground is meant.
                    None => self.facing(ends.map(|end| end.tile)).next().is_none(),
                };
                spots.extend(is_false.then(|| [0, 1].map(|axis| near[axis].midpoint(far[axis]))));
            }
        }
        Fault::at(Rule::FalseLink, true, spots, |count| {
            format!(
                "{count} of {} links lead to no area, or have no way between their points",
                links.len()
            )
        })
    }

    fn missing_links(&self) -> Option<Fault> {
        let mut spots = Vec::new();
        for (tiles, axis) in self.areas.borders() {
            let mut facing = Vec::from_iter(self.facing(tiles));
            facing.sort_unstable();
            facing.dedup();
            for numbers in facing {
                let [near, far] =
                    [0, 1].map(|end| Vec::from_iter(self.held(tiles[end], numbers[end])));
                let is_linked = (self.small_ones.onward(tiles[0], axis))
                    .any(|[from, other]| near.contains(&from) && far.contains(&other));
                let point = |held: &[AreaId]| self.small_ones.point(*held.first()?);
                if let Some((near, far)) = point(&near).zip(point(&far)).filter(|_| !is_linked) {
                    spots.push([0, 1].map(|axis| near[axis].midpoint(far[axis])));
                }
            }
        }
        Fault::at(Rule::MissingLink, true, spots, |count| {
            format!("{count} pair(s) of areas face each other and have no link")
        })
    }

    fn missing_areas(&self) -> Option<Fault> {
        let loose = Areas::new(self.map, true);
        let mut spots = Vec::new();
        for tile in loose.tiles.cells() {
            let areas = loose.tile(tile);
            let points = self.small_ones.points_in(tile);
            let held = Vec::from_iter(points.map(|(_, at)| areas.area_at(self.map.pixel_of(at))));
            // A blocked point is a fault of its own, and may stand for any of them.
            if held.len() < MAX_AREAS && !held.contains(&None) {
                let bare = (0..areas.count() as u32).filter(|&area| !held.contains(&Some(area)));
                let bare = bare.take(MAX_AREAS - held.len());
                spots.extend(bare.map(|area| spot_in(self.map, &loose, tile, area)));
            }
        }
        Fault::at(Rule::MissingArea, true, spots, |count| {
            format!("{count} area(s) of free ground have no point, though their tile has room")
        })
    }

    fn wrong_info(&self, info: &InfoMap) -> Option<Fault> {
        let spots = self.areas.tiles.cells().filter_map(|tile| {
            let areas = self.areas.tile(tile);
            let mut wrong = None;
            let corner = Cell::from([tile.x, tile.y].map(|at| at * self.map.tile_side()));
            // For each area on the map, a bit for each value that it may have.
            let allowed = Vec::from_iter((0..areas.count() as u32).map(|area| {
                self.held(tile, area).fold(0, |values, held| values | 1 << held.number)
            }));
            areas.each_run(|area, y, first, last| {
                let is_wrong = |&pixel: &Cell| {
                    let value = info.get(self.map.spot_of(pixel)).unwrap_or_default();
                    allowed[area] >> value & 1 == 0 && !shares_info_pixel(self.map, pixel)
                };
                if wrong.is_none() && allowed[area] != 0 {
                    wrong = (first..=last).map(|x| corner.offset(x, y)).find(is_wrong);
                }
            });
            wrong.map(|pixel| self.map.spot_of(pixel))
        });
        Fault::at(Rule::WrongInfo, true, spots, |count| {
            format!("in {count} tile(s) the info file puts ground in an area that it is not in")
        })
    }

    fn stray_padding(&self) -> Option<Fault> {
        let tiles =
            self.areas.tiles.cells().filter(|&tile| self.small_ones.has_stray_padding(tile));
        Fault::at(Rule::StrayPadding, false, tiles.map(middle), |count| {
            format!(
                "{count} record(s) have stray bytes in padding that the game is said not to read"
            )
        })
    }

    fn facing(&self, [tile, next]: [Cell; 2]) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.areas.tile(tile).facing(self.areas.tile(next), usize::from(tile.x == next.x))
    }

    /// The stored areas whose points are in one of the map's.
    fn held(&self, tile: Cell, area: u32) -> impl Iterator<Item = AreaId> + '_ {
        let is_in = move |at| self.areas.tile(tile).area_at(self.map.pixel_of(at)) == Some(area);
        self.small_ones.points_in(tile).filter(move |&(_, at)| is_in(at)).map(|(held, _)| held)
    }
}

fn middle(tile: Cell) -> [i32; 2] {
    [tile.x, tile.y].map(|at| at * TILE_METRES + TILE_METRES / 2)
}

fn one_a_tile(spots: impl Iterator<Item = [i32; 2]>) -> impl Iterator<Item = [i32; 2]> {
    let mut firsts = BTreeMap::new();
    for spot in spots {
        firsts.entry(Cell::from(spot.map(|at| at / TILE_METRES))).or_insert(spot);
    }
    firsts.into_values()
}
