//! Paths past threats: on foot, over cliffs and by air.

use super::{Spot, StrategyMap, Threat, blockers::Blockers, distance, ends::Ends};
use crate::{
    Result,
    error::check_not_negative,
    grid::{Cell, Rect, Runs, Size},
    parallel,
    route::{
        CostLayer, Field, FieldOptions, Landmarks, Link, Method, Outcome, Path, PathFinder,
        PathOptions, RouteMap, RouteOptions,
    },
    terrain::Unit,
};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Route maps are kept for so many kinds of unit. The oldest makes room.
const MOST_MAPS: usize = 16;
const PAIRS_IN_JOB: usize = 8;
/// In metres. The search for safety looks so far first, and then twice as far each time.
const FIRST_LOOK: f32 = 12.0;

/// How a unit gets about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gait {
    /// On the ground.
    #[default]
    Walks,
    /// On the ground, and up and down cliffs.
    Jumps,
    /// Over everything, in straight lines. Its size plays no part.
    Flies,
}

/// A unit that asks for a way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mover {
    /// In metres. Default 0.
    pub radius: f32,
    /// Default [`Gait::Walks`].
    pub gait: Gait,
    /// Takes the shortest way, whatever threatens it. Default false.
    pub is_fearless: bool,
}

impl Mover {
    crate::options::with_methods! {
        with_radius(radius: f32),
        with_gait(gait: Gait),
        with_is_fearless(is_fearless: bool),
    }
}

/// A path as positions.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Trip {
    /// The start, each corner and the goal. In place of an end where the unit does not fit, there is a position beside it.
    pub positions: Vec<Spot>,
    /// In metres.
    pub length: f64,
    /// The length, and the weight of the threats on each metre.
    pub cost: f64,
    /// The ends of each jump.
    pub jumps: Vec<[Spot; 2]>,
}

/// One thread's scratch space. It serves any map, and allocates nothing once warm.
#[derive(Clone, Debug, Default)]
pub struct Scout {
    finder: PathFinder,
    ends: Ends,
    path: Path,
    field: Field,
    sources: Vec<Cell>,
    trip: Trip,
}

#[derive(Debug)]
pub(super) struct Travel {
    maps: Mutex<Vec<(Mover, Arc<RouteMap>)>>,
    /// For a point, with no blockers.
    bare: OnceLock<RouteMap>,
    landmarks: OnceLock<Landmarks>,
    /// For the ground and the air, each with whether it has any threat.
    threats: [(CostLayer, bool); 2],
}

impl Travel {
    pub fn new(size: Size) -> Result<Self> {
        let calm = CostLayer::zeros(size)?;
        Ok(Self {
            maps: Mutex::default(),
            bare: OnceLock::new(),
            landmarks: OnceLock::new(),
            threats: [(calm.clone(), false), (calm, false)],
        })
    }

    pub fn follow(&mut self, blockers: &Blockers, Rect { first, last }: Rect) -> Result<()> {
        let maps = self.maps.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut on_ground = maps.iter_mut().filter(|(mover, _)| mover.gait != Gait::Flies);
        on_ground.try_for_each(|(mover, map)| {
            Arc::make_mut(map).update(blockers.terrain_for(mover.radius), [first, last])
        })
    }

    pub fn forget_ground(&mut self) {
        self.maps = Mutex::default();
        self.bare.take();
        self.landmarks.take();
    }
}

/// As `OnceLock::get_or_try_init`, which is not stable.
pub(super) fn get_or_build<T>(part: &OnceLock<T>, build: impl FnOnce() -> Result<T>) -> Result<&T> {
    match part.get() {
        Some(built) => Ok(built),
        None => build().map(|new| part.get_or_init(|| new)),
    }
}

impl StrategyMap {
    /// Replaces the threats to ground and to air units. Fails, and changes nothing, if a number is out of range.
    pub fn set_threats(&mut self, to_ground: &[Threat], to_air: &[Threat]) -> Result<()> {
        to_ground.iter().chain(to_air).try_for_each(Threat::check)?;
        for ((costs, has_any), threats) in self.travel.threats.iter_mut().zip([to_ground, to_air]) {
            if *has_any || !threats.is_empty() {
                costs.set_threats(threats, self.level.cell_size)?;
            }
            *has_any = !threats.is_empty();
        }
        Ok(())
    }

    /// The sum of the weights that threaten each cell, for units with this gait.
    pub fn threats(&self, gait: Gait) -> &CostLayer {
        &self.travel.threats[usize::from(gait == Gait::Flies)].0
    }

    /// The same at one position. Fails if that is outside the level.
    pub fn threat_at(&self, position: Spot, gait: Gait) -> Result<f32> {
        Ok(self.threats(gait).at(self.cell(position)?))
    }

    /// The map as a unit finds it now, for searches and fields in cells. Fails if the radius is negative.
    pub fn route_map(&self, mover: Mover) -> Result<Arc<RouteMap>> {
        check_not_negative("the unit radius", mover.radius)?;
        // All units that fit on every cell share one.
        let is_small = mover.gait == Gait::Flies || mover.radius <= self.level.cell_size / 2.0;
        let kind = Mover {
            radius: if is_small { 0.0 } else { mover.radius },
            is_fearless: false,
            ..mover
        };
        let lock = || self.travel.maps.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, map)) = lock().iter().find(|(other, _)| *other == kind) {
            return Ok(map.clone());
        }
        let options = RouteOptions::default().with_unit(Unit::disc(kind.radius)?);
        let map = Arc::new(match kind.gait {
            Gait::Walks => RouteMap::new(self.blockers.terrain_for(kind.radius), &options)?,
            Gait::Jumps => RouteMap::new(
                self.blockers.terrain_for(kind.radius),
                &options.with_links(self.cliff_jumps(kind.radius)?),
            )?,
            Gait::Flies => {
                RouteMap::new(&self.level.flat_terrain(self.level.sky.clone())?, &options)?
            }
        });
        let mut maps = lock();
        if maps.len() == MOST_MAPS {
            maps.remove(0);
        }
        maps.push((kind, map.clone()));
        Ok(map)
    }

    /// Where a unit of some radius can jump, each from the foot of a cliff to its edge. Fails if the radius is negative.
    pub fn cliff_jumps(&self, radius: f32) -> Result<Vec<Link>> {
        let unit = Unit::disc(radius)?;
        let fitting = self.level.flat_terrain(self.level.ground.clone())?.fitting_cells(unit);
        Ok(self.jumps_between(&fitting, unit.reach(self.level.cell_size)))
    }

    pub(super) fn bare_route_map(&self) -> Result<&RouteMap> {
        get_or_build(&self.travel.bare, || {
            RouteMap::new(
                &self.level.flat_terrain(self.level.ground.clone())?,
                &RouteOptions::default(),
            )
        })
    }

    /// They are on the largest piece of ground. On another, the search is only slower.
    fn landmarks(&self) -> Result<&Landmarks> {
        get_or_build(&self.travel.landmarks, || {
            let parts = Runs::side_components(&self.level.ground);
            let mut pieces = vec![(0, Cell::default()); parts.count()];
            parts
                .runs()
                .for_each(|(run, part)| pieces[part] = (pieces[part].0 + run.len(), run.cell(0)));
            Landmarks::new(self.bare_route_map()?, pieces.into_iter().max().unwrap_or_default().1)
        })
    }

    /// The cheapest way between two positions, or `None` if there is none. Either may be inside a blocker or a cliff.
    /// Fails if one is outside the level, or the radius is negative.
    pub fn path<'a>(
        &self,
        start: Spot,
        goal: Spot,
        mover: Mover,
        scout: &'a mut Scout,
    ) -> Result<Option<&'a Trip>> {
        let map = self.route_map(mover)?;
        let flies = mover.gait == Gait::Flies;
        let Scout { finder, ends, path, trip, .. } = scout;
        let Some([from, to]) =
            ends.choose((!flies).then_some(self), &map, [self.cell(start)?, self.cell(goal)?])
        else {
            return Ok(None);
        };
        let (costs, has_any) = &self.travel.threats[usize::from(flies)];
        let braved = (*has_any && mover.is_fearless).then_some(costs);
        let costs = (*has_any && !mover.is_fearless).then_some(costs);
        let outcome = match (mover.gait, costs) {
            (Gait::Walks, Some(costs)) => {
                finder.find_both_ways((&map, self.landmarks()?), [from, to], costs, path)?
            }
            _ => {
                let method = if flies { Method::AnyAngle } else { Method::Auto };
                let options = PathOptions::default().with_method(method).with_costs(costs.cloned());
                finder.find_with(&map, from, &[to], &options, path)?
            }
        };
        if outcome == Outcome::NoPath {
            return Ok(None);
        }
        self.place(&map, path, [start, goal], trip);
        trip.cost += braved.map_or(0.0, |threats| self.weight_along(&trip.positions, threats));
        Ok(Some(trip))
    }

    /// A [path](StrategyMap::path) for each start and goal, found over threads. Fails as the first that fails does.
    pub fn paths(&self, pairs: &[[Spot; 2]], mover: Mover) -> Result<Vec<Option<Trip>>> {
        self.route_map(mover)?;
        let mut trips = vec![Ok(None); pairs.len()];
        parallel::share_chunks(&mut trips, PAIRS_IN_JOB, Scout::default, |scout, job, trips| {
            for (trip, &[start, goal]) in trips.iter_mut().zip(&pairs[job * PAIRS_IN_JOB..]) {
                *trip = self.path(start, goal, mover, scout).map(Option::<&Trip>::cloned);
            }
        });
        trips.into_iter().collect()
    }

    /// Turns cells into positions. A leg along the grid has free cells on both sides, so it may begin anywhere in its first
    /// cell. So may any leg through the sky.
    fn place(&self, map: &RouteMap, path: &Path, [start, goal]: [Spot; 2], trip: &mut Trip) {
        let Trip { positions, jumps, length, cost } = trip;
        let cells = path.points();
        let side = f64::from(self.level.cell_size);
        positions.clear();
        map.each_waypoint(path, &self.blockers.terrain, |corner| {
            positions.push(corner.at.map(|at| at * side))
        });
        if positions.len() == 1 {
            positions.push(positions[0]);
        }
        jumps.clear();
        jumps.extend(
            path.links()
                .iter()
                .map(|step| [step.point, step.point + 1].map(|point| self.position(cells[point]))),
        );
        let last = positions.len() - 1;
        for (place, exact, cell) in [(0, start, cells[0]), (last, goal, cells[cells.len() - 1])] {
            let is_jump = jumps.as_flattened().contains(&positions[place]);
            if self.cell(exact) == Ok(cell) && !map.stands_off_centre(cell) && !is_jump {
                positions[place] = exact;
            }
        }
        *length = positions.windows(2).map(|leg| distance(leg[0], leg[1])).sum();
        *cost = *length + (path.cost() - path.length()).max(0.0);
    }

    /// The weight of the threats on each metre of a line, read twice in each cell.
    fn weight_along(&self, line: &[Spot], threats: &CostLayer) -> f64 {
        let mut sum = 0.0;
        for leg in line.windows(2) {
            let length = distance(leg[0], leg[1]);
            let parts = (2.0 * length / f64::from(self.level.cell_size)).ceil();
            for part in 0..parts as u32 {
                let share = (f64::from(part) + 0.5) / parts;
                let at = [0, 1].map(|axis| leg[0][axis] + share * (leg[1][axis] - leg[0][axis]));
                sum +=
                    self.cell(at).map_or(0.0, |cell| f64::from(threats.at(cell)) * length / parts);
            }
        }
        sum
    }

    /// The position with the shortest way to it where the threats weigh no more than `most_threat`; that given, if it is one.
    /// `None` if the unit can get to none. Fails as [`StrategyMap::path`] does.
    pub fn nearest_safe(
        &self,
        position: Spot,
        mover: Mover,
        most_threat: f32,
        scout: &mut Scout,
    ) -> Result<Option<Spot>> {
        check_not_negative("the threat that is safe", most_threat)?;
        let map = self.route_map(mover)?;
        let costs = self.threats(mover.gait);
        let cell = self.cell(position)?;
        if map.centred_cells().get(cell) && costs.at(cell) <= most_threat {
            return Ok(Some(position));
        }
        let Scout { finder, ends, field, sources, .. } = scout;
        sources.clear();
        sources.extend(ends.exits((mover.gait != Gait::Flies).then_some(self), &map, cell));
        let across = (map.size().width() + map.size().height()) as f32 * self.level.cell_size;
        let looks = std::iter::successors(Some(FIRST_LOOK), |look| Some(2.0 * look))
            .take_while(|&look| look < across);
        for look in looks.chain([f32::INFINITY]).filter(|_| !sources.is_empty()) {
            finder.distances_from(
                &map,
                sources,
                &FieldOptions::default().with_max_cost(look),
                field,
            )?;
            let safe = field.cells().filter(|&cell| costs.at(cell) <= most_threat);
            if let Some(cell) = safe.min_by_key(|&cell| field.cost(cell).map(f32::to_bits)) {
                let stand = glam::DVec2::from(map.stand(cell)) * f64::from(self.level.cell_size);
                return Ok(Some((glam::DVec2::from(self.position(cell)) + stand).into()));
            }
        }
        Ok(None)
    }
}
