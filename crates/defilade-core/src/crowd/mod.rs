//! Agents that walk their routes and keep out of each other's way. `docs/crowds.md` is the guide, and the
//! `Crowd` of the crate `defilade` does all this in a level's own coordinates.
//!
//! | file | job |
//! |---|---|
//! | `planner`, `corridor` | a route for each agent, and the place on it to head for |
//! | `gates`, `refuges`, `links` | what two agents must agree on, one agent after another |
//! | `walker`, `tick`, `saved` | what an agent remembers, the order of a tick, and all that as it is stored |
//! | `walking`, `progress`, `steering`, `right_of_way`, `half_planes` | each agent's step, from how the others stood before the tick |
//! | `floor`, `walls`, `doors`, `neighbours`, `flood` | what is round an agent |

mod corridor;
mod doors;
mod flood;
mod floor;
mod gates;
mod half_planes;
mod links;
mod neighbours;
mod options;
mod planner;
mod progress;
mod refuges;
mod right_of_way;
#[cfg(feature = "serde")]
mod saved;
mod steering;
#[cfg(test)]
mod tests;
mod tick;
mod walker;
mod walking;
mod walls;

pub use options::{AgentId, AgentOptions, AgentState, CrowdOptions, FlowId, Goal, Spot};

use crate::{
    Error, Result,
    error::ensure,
    grid::Size,
    route::{Filter, RouteMap, Traveller},
    space::Partition,
    terrain::{DoorId, LinkKind, Terrain},
};
use floor::Floor;
use glam::Vec2;
use std::sync::Arc;
use walker::Walker;

/// Each size takes a route map, and so does each filter with it.
const MOST_SIZES: usize = 16;
const MOST_KINDS: usize = 64;

/// The level as it is in one tick.
#[derive(Clone, Copy, Debug)]
pub struct Level<'a> {
    terrain: &'a Terrain,
    partition: &'a Partition,
    maps: &'a [Arc<RouteMap>],
}

impl<'a> Level<'a> {
    /// There is a map for each of the [travellers](Agents::travellers), in that order.
    pub fn new(terrain: &'a Terrain, partition: &'a Partition, maps: &'a [Arc<RouteMap>]) -> Self {
        Self { terrain, partition, maps }
    }

    #[inline]
    fn floor(self, walker: &Walker) -> Floor<'a> {
        Floor { terrain: self.terrain, map: &self.maps[walker.kind] }
    }
}

/// An agent as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// On a link, the cell is that of its landing.
    pub spot: Spot,
    /// That of its feet, in metres.
    pub height: f32,
    /// In metres a second, along the plan's columns and rows.
    pub velocity: [f32; 2],
    /// What it is doing.
    pub state: AgentState,
    /// The kind and the tag of the link that it is on.
    pub link: Option<(LinkKind, u32)>,
    /// The shut door that it is about to come to, or waits at.
    pub door: Option<DoorId>,
    /// Whether it is in a low passage.
    pub is_crouched: bool,
}

/// All that decides what a crowd does next.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct State {
    options: CrowdOptions,
    /// The columns and rows of the level's grid, once it has an agent or a flow.
    grid: Option<[usize; 2]>,
    /// In the order of their ids.
    walkers: Vec<Walker>,
    flows: planner::Flows,
    gates: gates::Gates,
    next_id: u32,
    ticks: u64,
    /// The place of the agent whose turn it is to plan.
    next_to_plan: usize,
}

/// A crowd, in metres on the plan of a grid. A clone, or what `serde` stores, goes on exactly as the original does.
///
/// A method that is given an id fails if there is no such agent or flow.
#[derive(Clone, Debug)]
pub struct Agents {
    state: State,
    travellers: Vec<Traveller>,
    scratch: tick::Scratch,
}

impl Agents {
    /// With no agents. Fails if an option is out of range.
    pub fn new(options: &CrowdOptions) -> Result<Self> {
        options.check()?;
        let state = State {
            options: *options,
            grid: None,
            walkers: Vec::new(),
            flows: planner::Flows::new(),
            gates: gates::Gates::default(),
            next_id: 0,
            ticks: 0,
            next_to_plan: 0,
        };
        Ok(Self { state, travellers: Vec::new(), scratch: tick::Scratch::default() })
    }

    /// The sizes and filters that the agents' routes are planned for.
    pub fn travellers(&self) -> &[Traveller] {
        &self.travellers
    }

    /// The one of those that an agent has.
    pub fn traveller(&self, id: AgentId) -> Result<&Traveller> {
        Ok(&self.travellers[self.state.walkers[self.place(id)?].kind])
    }

    /// Those of all agents, in the order that they were added.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = AgentId> + '_ {
        self.state.walkers.iter().map(|walker| walker.id)
    }

    /// Adds an agent that stands. Fails if an option is out of range, the spot is not on a floor, or the crowd would
    /// have more than 16 [sizes](AgentOptions::unit).
    pub fn add(
        &mut self,
        terrain: &Terrain,
        spot: Spot,
        options: &AgentOptions,
    ) -> Result<AgentId> {
        self.check_spot(terrain, spot)?;
        let kind = self.kind_for(options, &Filter::default())?;
        let id = AgentId(self.new_id()?);
        let mut walker =
            Walker::new(id, *options, spot, terrain.ground_height(spot.cell).unwrap_or(0.0));
        walker.kind = kind;
        self.state.walkers.push(walker);
        Ok(id)
    }

    /// Those who followed it stay where they are.
    pub fn remove(&mut self, id: AgentId) -> Result<()> {
        let place = self.place(id)?;
        self.state.walkers.remove(place);
        self.stop_all_for(Goal::Agent(id));
        Ok(())
    }

    /// Changes an agent's body. Fails as [`Agents::add`] does.
    pub fn set_options(&mut self, id: AgentId, options: &AgentOptions) -> Result<()> {
        let filter = self.traveller(id)?.filter.clone();
        self.change(id, *options, filter)
    }

    /// Changes what an agent may use. Fails if a cost is out of range, or the crowd would have more than 64 pairs of a size
    /// and a filter.
    pub fn set_filter(&mut self, id: AgentId, filter: &Filter) -> Result<()> {
        self.change(id, self.options(id)?, filter.clone())
    }

    fn change(&mut self, id: AgentId, options: AgentOptions, filter: Filter) -> Result<()> {
        let place = self.place(id)?;
        let kind = self.kind_for(&options, &filter)?;
        let walker = &mut self.state.walkers[place];
        if (walker.options, walker.kind) != (options, kind) {
            walker.needs_plan |= walker.kind != kind && walker.is_under_way();
            walker.is_put |= walker.kind != kind;
            walker.options = options;
            walker.filter = filter;
            walker.kind = kind;
            walker.walls.forget();
        }
        Ok(())
    }

    /// An agent's body.
    pub fn options(&self, id: AgentId) -> Result<AgentOptions> {
        Ok(self.state.walkers[self.place(id)?].options)
    }

    /// The goal that it has already changes nothing. Fails if a spot is not on a floor, or it is to follow itself.
    pub fn set_goal(&mut self, terrain: &Terrain, id: AgentId, goal: Goal) -> Result<()> {
        let place = self.place(id)?;
        match goal {
            Goal::Stay => {}
            Goal::Spot(spot) => self.check_spot(terrain, spot)?,
            Goal::Agent(other) => {
                ensure(self.place(other)? != place, "an agent cannot follow itself")?
            }
            Goal::Flow(flow) => self.check_flow(flow)?,
        }
        let walker = &mut self.state.walkers[place];
        if goal == Goal::Stay {
            walker.stay();
        } else if std::mem::replace(&mut walker.goal, goal) != goal {
            walker.set_out();
        }
        Ok(())
    }

    /// Puts an agent where a game has moved it, near or far. It keeps its velocity and its goal, and leaves any link.
    /// Fails if the spot is not on a floor.
    pub fn set_spot(&mut self, terrain: &Terrain, id: AgentId, spot: Spot) -> Result<()> {
        let place = self.place(id)?;
        self.check_spot(terrain, spot)?;
        self.state.walkers[place].put(
            spot,
            terrain.ground_height(spot.cell).unwrap_or(0.0),
            self.state.options.height,
        );
        Ok(())
    }

    /// Goals that agents can share. Fails if there is none, or one is not on a floor.
    pub fn add_flow(&mut self, terrain: &Terrain, goals: &[Spot]) -> Result<FlowId> {
        self.check_goals(terrain, goals)?;
        let id = FlowId(self.new_id()?);
        self.state.flows.insert(id, goals.to_vec());
        Ok(id)
    }

    /// Gives a flow other goals, which its agents then go to. Fails as [`Agents::add_flow`] does.
    pub fn set_flow(&mut self, terrain: &Terrain, id: FlowId, goals: &[Spot]) -> Result<()> {
        self.check_flow(id)?;
        self.check_goals(terrain, goals)?;
        goals.clone_into(self.state.flows.entry(id).or_default());
        self.scratch.planner.outdate_fields(id);
        self.state
            .walkers
            .iter_mut()
            .filter(|walker| walker.goal == Goal::Flow(id))
            .for_each(Walker::set_out);
        Ok(())
    }

    /// Its agents stay where they are.
    pub fn remove_flow(&mut self, id: FlowId) -> Result<()> {
        self.check_flow(id)?;
        self.state.flows.remove(&id);
        self.scratch.planner.drop_fields(id);
        self.stop_all_for(Goal::Flow(id));
        Ok(())
    }

    /// Where an agent is, and what it does.
    pub fn motion(&self, id: AgentId) -> Result<Motion> {
        Ok(motion_of(&self.state.walkers[self.place(id)?]))
    }

    /// The same for all, in the order of [`Agents::ids`].
    pub fn motions(&self) -> impl ExactSizeIterator<Item = Motion> + '_ {
        self.state.walkers.iter().map(motion_of)
    }

    /// The [door](Motion::door) of each that has one.
    pub fn doors_asked_for(&self) -> impl Iterator<Item = DoorId> + '_ {
        self.state.walkers.iter().filter_map(|walker| walker.door)
    }

    fn place(&self, id: AgentId) -> Result<usize> {
        place_of(&self.state.walkers, id)
            .ok_or_else(|| Error::Crowd(format!("the crowd has no agent {}", id.0)))
    }

    fn check_flow(&self, id: FlowId) -> Result<()> {
        match self.state.flows.contains_key(&id) {
            true => Ok(()),
            false => Err(Error::Crowd(format!("the crowd has no flow {}", id.0))),
        }
    }

    fn new_id(&mut self) -> Result<u32> {
        ensure(self.state.next_id < u32::MAX, "the crowd has used all its ids; make a new one")?;
        self.state.next_id += 1;
        Ok(self.state.next_id - 1)
    }

    fn stop_all_for(&mut self, goal: Goal) {
        self.state.walkers.iter_mut().filter(|walker| walker.goal == goal).for_each(Walker::stay);
    }

    /// The place of a traveller, which takes that of one that nobody has any more if it is new.
    fn kind_for(&mut self, options: &AgentOptions, filter: &Filter) -> Result<usize> {
        options.check()?;
        filter.check()?;
        let traveller = Traveller::new(options.unit()?, filter.clone());
        if let Some(kind) = self.travellers.iter().position(|other| *other == traveller) {
            return Ok(kind);
        }
        let mut is_used = vec![false; self.travellers.len()];
        self.state.walkers.iter().for_each(|walker| is_used[walker.kind] = true);
        let mut units = vec![traveller.unit];
        for (other, _) in self.travellers.iter().zip(&is_used).filter(|&(_, &is_used)| is_used) {
            units.extend((!units.contains(&other.unit)).then_some(other.unit));
        }
        ensure(
            units.len() <= MOST_SIZES,
            "a crowd takes agents of 16 sizes at most; give more of them the same radius",
        )?;
        if let Some(unused) = is_used.iter().position(|&is_used| !is_used) {
            self.travellers[unused] = traveller;
            return Ok(unused);
        }
        ensure(
            self.travellers.len() < MOST_KINDS,
            "a crowd takes 64 pairs of a size and a filter at most; let more agents share one",
        )?;
        self.travellers.push(traveller);
        Ok(self.travellers.len() - 1)
    }

    fn check_goals(&mut self, terrain: &Terrain, goals: &[Spot]) -> Result<()> {
        ensure(!goals.is_empty(), "a flow needs at least one goal")?;
        goals.iter().try_for_each(|&goal| self.check_spot(terrain, goal))
    }

    fn check_spot(&mut self, terrain: &Terrain, spot: Spot) -> Result<()> {
        self.check_grid(terrain.size())?;
        terrain.storeys().require_free(spot.cell, |cell| terrain.walkable().get(cell))?;
        let cell = terrain.storeys().plan_cell(spot.cell);
        let offset = Vec2::from(spot.at) / terrain.cell_size()
            - Vec2::new(cell.x as f32, cell.y as f32)
            - 0.5;
        ensure(
            offset.abs().cmple(Vec2::splat(1.6)).all(),
            "a spot must be on its cell, or on one beside that",
        )
    }

    fn check_grid(&mut self, size: Size) -> Result<()> {
        let grid = [size.width(), size.height()];
        ensure(
            *self.state.grid.get_or_insert(grid) == grid,
            "the crowd is of another level; make a crowd for each",
        )
    }
}

fn place_of(walkers: &[Walker], id: AgentId) -> Option<usize> {
    walkers.binary_search_by_key(&id, |walker| walker.id).ok()
}

fn motion_of(walker: &Walker) -> Motion {
    let shown = walker.shown_at();
    Motion {
        spot: Spot { cell: walker.cell, at: shown.truncate().into() },
        height: shown.z,
        velocity: walker.velocity.into(),
        state: walker.state(),
        link: walker.leap.and_then(|leap| leap.link),
        door: walker.door,
        is_crouched: walker.is_crouched,
    }
}
