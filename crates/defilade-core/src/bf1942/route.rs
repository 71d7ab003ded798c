//! A route as a bot finds it, from the files alone: valid ends, their areas, a chain of linked
//! points, and a path along the chain.
//!
//! 1. Both ends must be free on the vehicle's lowest search map.
//! 2. The info map gives each end its area. Where it holds 3, the search map settles what that means.
//! 3. A chain of linked points must lead from one area to the other.
//! 4. The search map must have a way from each point to the next, inside that link's two tiles. Corners that a
//!    straight line can skip are then left out.

use super::{AreaId, InfoMap, PathSet, SearchMap, TILE_METRES, areas::TileAreas};
use crate::{
    Error, Method, Outcome, Path, PathFinder, PathOptions, Result, RouteMap, RouteOptions, Terrain,
    grid::Cell, route::is_open_line,
};
use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap, hash_map::Entry},
    fmt,
};

/// A bot cuts across to the furthest of so many corners that it has a straight way to.
const LOOK_AHEAD: usize = 20;

/// As much of a route as was found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// The linked areas from the start's to the goal's. If there is no such chain, it ends as near
    /// to the goal as links lead.
    pub chain: Vec<AreaId>,
    /// The corners of the path, as positions in metres. Each is the centre of a pixel.
    pub points: Vec<[f64; 2]>,
    /// Of the path, in metres.
    pub length: f64,
    /// Why the path does not reach the goal.
    pub failure: Option<Failure>,
}

/// Why there is no route. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// What failed.
    pub step: Step,
    /// Where.
    pub spot: [i32; 2],
    message: String,
}

/// The steps of finding a route, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Both ends must be free on the search map.
    Ends,
    /// The info map must give each an area.
    Areas,
    /// Links must join the two areas.
    Chain,
    /// The search map must have a path along those links.
    Path,
}

impl Step {
    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        ["ends", "areas", "chain", "path"][self as usize]
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

type Attempt<T> = std::result::Result<T, Failure>;

impl PathSet {
    /// The route between two positions in metres. Fails if one is outside the world.
    pub fn route(&self, start: [f64; 2], goal: [f64; 2]) -> Result<Route> {
        let map = self.base_map();
        let [start, goal] = [("start", start), ("goal", goal)].map(|(name, [x, z])| {
            let last = map.world_size();
            let outside =
                format!("the {name} {x},{z} is outside the world; x and z run from 0 to {last}");
            map.pixel([x, z]).map(|pixel| (name, pixel)).ok_or(Error::Bf1942(outside))
        });
        let mut route = Route::default();
        route.failure = self.follow([start?, goal?], &mut route).err();
        let steps = route.points.windows(2).map(|ends| [0, 1].map(|i| ends[1][i] - ends[0][i]));
        route.length = steps.fold(0.0, |sum, [dx, dz]| sum + (dx * dx + dz * dz).sqrt());
        Ok(route)
    }

    fn follow(&self, ends: [(&str, Cell); 2], route: &mut Route) -> Attempt<()> {
        ends.iter().try_for_each(|&(name, pixel)| self.require_free(name, pixel))?;
        let [first, last] = ends.map(|(name, pixel)| self.area_of(name, pixel));
        let (first, last) = (first?, last?);
        route.chain = self.chain(first, last);
        if let Some(&nearest) = route.chain.last().filter(|&&nearest| nearest != last) {
            let spot = self.point_of(nearest);
            let message = format!(
                "no chain of links joins the start's {first} to the goal's {last}; links lead no \
                 nearer than {}, in {nearest}",
                Cell::from(spot)
            );
            return Err(Failure { step: Step::Chain, spot, message });
        }
        let [start, goal] = ends.map(|(_, pixel)| pixel);
        let map = self.base_map();
        let mut corners = vec![start];
        let drawn = self.draw(&route.chain, goal, &mut corners);
        let centre = |at: i32| (f64::from(at) + 0.5) * f64::from(1 << map.level());
        route.points =
            straightened(map, &corners).map(|pixel| [pixel.x, pixel.y].map(centre)).collect();
        drawn
    }

    fn require_free(&self, name: &str, pixel: Cell) -> Attempt<()> {
        let map = self.base_map();
        if map.free_cells().get(pixel) {
            return Ok(());
        }
        let remedy = match map.free_cells().nearest(pixel) {
            Some(free) => {
                format!("the nearest free ground is at {}", Cell::from(map.spot_of(free)))
            }
            None => "that map has no free ground".to_owned(),
        };
        let spot = map.spot_of(pixel);
        let level = map.level();
        let at = Cell::from(spot);
        let message =
            format!("the {name} {at} is blocked on the level {level} search map; {remedy}");
        Err(Failure { step: Step::Ends, spot, message })
    }

    fn area_of(&self, name: &str, pixel: Cell) -> Attempt<AreaId> {
        let map = self.base_map();
        let small_ones = self.small_ones();
        let spot = map.spot_of(pixel);
        let tile = Cell::from(spot.map(|at| at / TILE_METRES));
        let told = AreaId { tile, number: self.info().get(spot).unwrap_or(InfoMap::UNSETTLED) };
        let cause = if told.number == InfoMap::UNSETTLED || shares_info_pixel(map, pixel) {
            let areas = TileAreas::new(map.tile_rows(tile), map.tile_side(), false);
            let is_joined = |point| areas.area_at(map.pixel_of(point)) == areas.area_at(pixel);
            let is_possible = |area| area == told || shares_info_pixel(map, pixel);
            let mut points = small_ones.points_in(tile);
            match points.find(|&(area, point)| is_possible(area) && is_joined(point)) {
                Some((area, _)) => return Ok(area),
                None if small_ones.is_crowded(tile) => {
                    format!("tile {tile} has more than four, and this one was dropped")
                }
                None => format!("the info file gives it none that it is joined to in tile {tile}"),
            }
        } else if small_ones.point(told).is_some() {
            return Ok(told);
        } else {
            format!("the info file gives it {told}, which the smallOnes file does not have")
        };
        let message = format!("the {name} {} is in no area: {cause}", Cell::from(spot));
        Err(Failure { step: Step::Areas, spot, message })
    }

    /// A* by the distances between points, in whole millimetres.
    fn chain(&self, first: AreaId, last: AreaId) -> Vec<AreaId> {
        let distance = |a: AreaId, b: AreaId| {
            let [a, b] = [a, b].map(|area| Cell::from(self.point_of(area)));
            (a.distance_squared(b) as u64 * 1_000_000).isqrt()
        };
        let mut queue = BinaryHeap::from([Reverse((0, 0, first, None))]);
        let mut parents = HashMap::new();
        let mut nearest = (u64::MAX, first);
        while let Some(Reverse((_, length, area, parent))) = queue.pop() {
            let Entry::Vacant(entry) = parents.entry(area) else { continue };
            entry.insert(parent);
            if area == last {
                nearest.1 = last;
                break;
            }
            nearest = nearest.min((distance(area, last), area));
            let neighbours = self.small_ones().neighbours(area);
            for next in neighbours.filter(|&next| self.small_ones().point(next).is_some()) {
                let length = length + distance(area, next);
                queue.push(Reverse((length + distance(next, last), length, next, Some(area))));
            }
        }
        let mut chain =
            Vec::from_iter(std::iter::successors(Some(nearest.1), |area| parents[area]));
        chain.reverse();
        chain
    }

    /// Each leg is searched in its two tiles. The ends stand in for the first and last points.
    fn draw(&self, chain: &[AreaId], goal: Cell, path: &mut Vec<Cell>) -> Attempt<()> {
        let map = self.base_map();
        let mut finder = PathFinder::new();
        let mut from = path[0];
        for leg in 1..chain.len().max(2) {
            let (near, far) = (chain[leg - 1], chain[leg.min(chain.len() - 1)]);
            let to = if leg + 1 < chain.len() { map.pixel_of(self.point_of(far)) } else { goal };
            let Some(corners) = search(map, &mut finder, [near.tile, far.tile], [from, to]) else {
                let [from_spot, to_spot] = [from, to].map(|pixel| Cell::from(map.spot_of(pixel)));
                let (spot, message) = if !map.free_cells().get(to) {
                    (to_spot, format!("the point of {far}, at {to_spot}, is on blocked ground"))
                } else {
                    let claim = match near == far {
                        true => format!("both are in {near}"),
                        false => format!("{near} is linked to {far}"),
                    };
                    let way = format!("no way leads from {from_spot} to {to_spot} there");
                    (from_spot, format!("the files say that {claim}, but {way}"))
                };
                return Err(Failure { step: Step::Path, spot: spot.into(), message });
            };
            path.extend(corners.into_iter().skip(1));
            from = to;
        }
        Ok(())
    }

    fn point_of(&self, area: AreaId) -> [i32; 2] {
        self.small_ones().point(area).expect("a route holds only areas that exist")
    }
}

/// Whether the only other free pixel under the same info pixel touches this one at a corner. The
/// two may be of different areas, and the info map holds just one.
pub(super) fn shares_info_pixel(map: &SearchMap, Cell { x, y }: Cell) -> bool {
    let is_free = |x, y| map.free_cells().get(Cell::new(x, y));
    is_free(x ^ 1, y ^ 1) && !is_free(x ^ 1, y) && !is_free(x, y ^ 1)
}

fn straightened<'a>(map: &'a SearchMap, corners: &'a [Cell]) -> impl Iterator<Item = Cell> + 'a {
    let next = move |&from: &usize| {
        let mut ahead = (from + 1..corners.len()).take(LOOK_AHEAD).rev();
        ahead.find(|&to| {
            to == from + 1 || is_open_line(map.free_cells(), corners[from], corners[to])
        })
    };
    std::iter::successors(Some(0), next).map(|place| corners[place])
}

fn search(
    map: &SearchMap,
    finder: &mut PathFinder,
    tiles: [Cell; 2],
    ends: [Cell; 2],
) -> Option<Vec<Cell>> {
    let (free, corner) = map.window(tiles);
    let window = RouteMap::new(&Terrain::from_walkable(free), &RouteOptions::default()).ok()?;
    let [from, to] = ends.map(|end| end.offset(-corner.x, -corner.y));
    let options = PathOptions { method: Method::AnyAngle, ..PathOptions::default() };
    let mut path = Path::new();
    let outcome = finder.find_with(&window, from, &[to], &options, &mut path).ok()?;
    let corners = path.points().iter().map(|point| point.offset(corner.x, corner.y));
    (outcome == Outcome::Found).then(|| corners.collect())
}
