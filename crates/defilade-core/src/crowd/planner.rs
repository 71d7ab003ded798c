//! Gives the agents their corridors, a few in each tick.

use super::{
    FlowId, Goal, Level, Spot,
    floor::Floor,
    place_of,
    walker::{Phase, Walker},
};
use crate::{
    Result,
    grid::Cell,
    route::{Field, FieldOptions, Method, Outcome, Path, PathFinder, PathOptions, Traveller},
};
use glam::Vec2;
use std::{collections::BTreeMap, sync::Arc};

/// An agent with no way tries again once in so many ticks. That takes no search until there is one.
const RETRY_TICKS: u64 = 16;
/// A follower plans again when its target has moved by this share of the way between them.
const DRIFT: f32 = 0.2;

pub(super) type Flows = BTreeMap<FlowId, Vec<Spot>>;

#[derive(Debug)]
struct FlowField {
    flow: FlowId,
    traveller: Traveller,
    field: Field,
    /// That of the route map that it was filled on, unless its goals have changed.
    revision: Option<Arc<()>>,
}

#[derive(Debug, Default)]
pub(super) struct Planner {
    pub finder: PathFinder,
    path: Path,
    fields: Vec<FlowField>,
    goals: Vec<Cell>,
}

impl Planner {
    pub fn outdate_fields(&mut self, flow: FlowId) {
        self.fields
            .iter_mut()
            .filter(|kept| kept.flow == flow)
            .for_each(|kept| kept.revision = None);
    }

    pub fn drop_fields(&mut self, flow: FlowId) {
        self.fields.retain(|kept| kept.flow != flow);
    }

    /// Plans for one agent, from where it is now.
    pub fn plan(
        &mut self,
        walkers: &mut [Walker],
        place: usize,
        level: Level,
        flows: &Flows,
    ) -> Result<()> {
        let goal = match walkers[place].goal {
            Goal::Agent(id) => {
                place_of(walkers, id).map_or(Goal::Stay, |other| Goal::Spot(walkers[other].spot()))
            }
            goal => goal,
        };
        let walker = &mut walkers[place];
        let floor = level.floor(walker);
        let start = floor
            .foothold(walker.cell, walker.at)
            .or_else(|| self.standing_room(floor, walker.cell));
        walker.foothold = start.unwrap_or(walker.foothold);
        walker.corridor.clear();
        let end = match (start, goal) {
            (Some(start), Goal::Spot(spot)) => self.route(floor, walker, start, spot)?,
            (Some(start), Goal::Flow(flow)) => {
                self.follow_flow(floor, walker, start, (flow, &flows[&flow]))?
            }
            _ => None,
        };

        walker.needs_plan = false;
        walker.take_bearings();
        walker.phase = match (end, walker.phase) {
            (None, _) => Phase::NoWay,
            (Some(_), Phase::Returning) => Phase::Returning,
            (Some(_), _) => Phase::Travelling,
        };
        if let Some(end) = end {
            walker.end = end;
            walker.corridor.finish(floor, end.at.into());
        }
        walker.crossings.find(&walker.corridor, floor, level.partition, walker.options.radius);
        Ok(())
    }

    /// `None` also if an edit has blocked the cell.
    fn standing_room(&mut self, floor: Floor, cell: Cell) -> Option<Cell> {
        floor.terrain.walkable().get(cell).then(|| self.finder.standing_room(floor.map, cell))?
    }

    /// A goal in a crevice that the agent does not fit into becomes the nearest place where it does.
    fn end_for(floor: Floor, goal: Spot, free: Cell) -> Spot {
        let is_beside = floor.stand(free).distance(goal.at.into()) <= 1.5 * floor.cell_size();
        if is_beside { Spot { cell: free, ..goal } } else { floor.spot(free) }
    }

    fn route(
        &mut self,
        floor: Floor,
        walker: &mut Walker,
        start: Cell,
        goal: Spot,
    ) -> Result<Option<Spot>> {
        let Some(free) = self.standing_room(floor, goal.cell) else { return Ok(None) };

        for method in [Method::AnyAngle, Method::Auto] {
            let options = PathOptions::default().with_method(method);
            if self.finder.find_with(floor.map, start, &[free], &options, &mut self.path)?
                != Outcome::Found
            {
                return Ok(None);
            }
            walker.corridor.clear();
            if walker.corridor.push_path(floor, &self.path) {
                break;
            }
        }
        Ok(Some(Self::end_for(floor, goal, free)))
    }

    fn follow_flow(
        &mut self,
        floor: Floor,
        walker: &mut Walker,
        start: Cell,
        (flow, goals): (FlowId, &[Spot]),
    ) -> Result<Option<Spot>> {
        let Some(field) =
            self.field(floor, flow, goals)?.filter(|field| field.cost(start).is_some())
        else {
            return Ok(None);
        };
        let mut cell = start;
        walker.corridor.push(floor, start, None);
        while let Some(next) = field.next(cell) {
            let link =
                floor.map.link_between(cell, next).filter(|_| !floor.map.is_step(cell, next));
            walker.corridor.push(floor, next, link.map(|link| link.cost));
            cell = next;
        }
        let gap = |goal: &&Spot| {
            let rise = floor.height(goal.cell) - floor.height(cell);
            (Vec2::from(goal.at).distance_squared(floor.centre(cell)) + rise * rise).to_bits()
        };
        Ok(goals.iter().min_by_key(gap).map(|&goal| Self::end_for(floor, goal, cell)))
    }

    /// `None` if the agent fits near none of the goals.
    fn field(&mut self, floor: Floor, flow: FlowId, goals: &[Spot]) -> Result<Option<&Field>> {
        let traveller = Traveller::new(floor.map.unit(), floor.map.filter().clone());
        let place = self
            .fields
            .iter()
            .position(|kept| kept.flow == flow && kept.traveller == traveller)
            .unwrap_or_else(|| {
                self.fields.push(FlowField {
                    flow,
                    traveller,
                    field: Field::new(),
                    revision: None,
                });
                self.fields.len() - 1
            });
        if !self.fields[place]
            .revision
            .as_ref()
            .is_some_and(|revision| Arc::ptr_eq(revision, floor.map.revision()))
        {
            self.goals.clear();
            for goal in goals {
                let free = self.standing_room(floor, goal.cell);
                self.goals.extend(free);
            }
            if self.goals.is_empty() {
                return Ok(None);
            }
            let FlowField { field, revision, .. } = &mut self.fields[place];
            self.finder.flow_to(floor.map, &self.goals, &FieldOptions::default(), field)?;
            *revision = Some(floor.map.revision().clone());
        }
        Ok(Some(&self.fields[place].field))
    }
}

/// Marks the agents whose plans time has outdated: those with no way, and those whose target has moved.
pub(super) fn notice_outdated(
    walkers: &mut [Walker],
    attended: &[usize],
    tick: u64,
    storey_height: f32,
) {
    for &place in attended {
        let walker = &mut walkers[place];
        if walker.phase == Phase::NoWay {
            walker.needs_plan |= (tick + u64::from(walker.id.0)).is_multiple_of(RETRY_TICKS);
        } else if let Goal::Agent(id) = walker.goal
            && let Some(target) = place_of(walkers, id)
            && let Ok([walker, target]) = walkers.get_disjoint_mut([place, target])
            && walker.aside.is_none()
        {
            keep_up(walker, target, storey_height);
        }
    }
}

fn keep_up(walker: &mut Walker, target: &Walker, storey_height: f32) {
    let radius = walker.options.radius;
    let gap = walker.at.distance(target.at) - radius - target.options.radius;
    let drift = target.at.distance(walker.end.at.into());
    let is_beside = gap < radius
        && (walker.height - target.height).abs() < storey_height
        && !walker.walls.list.iter().any(|wall| wall.is_between(walker.at, target.at));
    if is_beside {
        walker.stop_at(target.spot());
    } else if drift > (2.0 * radius).max(DRIFT * walker.left().max(gap)) {
        walker.set_out();
    }
}
