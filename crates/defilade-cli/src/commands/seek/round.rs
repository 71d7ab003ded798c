//! One round of hide and seek: a chase until sight is lost, and then a search.

use crate::{players, sampler::Sampler};
use anyhow::{Result, bail};
use defilade::{
    AgentId, AgentState, Cell, Crowd, Exposure, Eye, Hider, HiderOptions, HuntOptions, RouteMap,
    SeekerState, Seekers, Sight, View, ViewOptions, World,
};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;
use std::time::{Duration, Instant};

/// So many starts are tried before a level counts as having no place to hide.
const MAX_STARTS: u32 = 200;
/// In radii. A seeker that is so near has caught the hider.
const CAUGHT: f32 = 3.0;

pub struct Game<'a> {
    pub world: &'a World,
    pub map: &'a RouteMap,
    pub sight: &'a Sight,
    pub exposure: &'a Exposure,
    pub free_cells: Sampler<'a>,
    pub cell_size: f32,
    pub hunt: HuntOptions,
    pub hider: HiderOptions,
    pub seekers: usize,
    pub speed: f32,
    /// In seconds.
    pub tick: f32,
    /// In ticks.
    pub head_start: u32,
    pub time_limit: u32,
}

#[derive(Clone)]
pub struct Round {
    pub seekers: Seekers,
    /// The cell that the hider is on, or beside.
    pub quarry: Cell,
    crowd: Crowd,
    agents: Vec<AgentId>,
    hiding_agent: AgentId,
    hider: Hider,
    /// The baseline's seekers that are still on their way to the last known position.
    detours: Vec<Option<Cell>>,
    /// In [`Seekers::tick`].
    pub thinking: Duration,
}

impl Game<'_> {
    /// Plays until the seekers lose sight of the hider. `watch` sees each tick, and true for a new start.
    /// Also returns how many starts were given up, since the hider was caught or never got out of sight.
    pub fn chase(&self, number: u32, watch: &mut dyn FnMut(&Round, bool)) -> Result<(Round, u32)> {
        let mut random =
            Pcg64Mcg::seed_from_u64(self.hunt.seed.rotate_left(32) ^ u64::from(number));
        for given_up in 0..MAX_STARTS {
            let Some(mut round) = self.start(&mut random)? else { continue };
            for tick in 0..self.head_start + self.time_limit {
                let is_seen = self.look(&mut round)?;
                watch(&round, tick == 0);
                if !is_seen {
                    return Ok((round, given_up));
                } else if self.is_caught(&round) {
                    break;
                }
                self.advance(&mut round, tick < self.head_start)?;
            }
        }
        bail!(
            "in {MAX_STARTS} tries the hider never got out of sight; the level needs walls to hide behind, or give a shorter --range or a longer --head-start"
        )
    }

    /// The hider starts in view, in the further half of the distance that the seekers can see there.
    fn start(&self, random: &mut Pcg64Mcg) -> Result<Option<Round>> {
        let post = self.free_cells.pick(random);
        let mut view = View::new();
        let mut options = ViewOptions::default();
        (options.range, options.target_height) = (self.hunt.range, self.hunt.target_height);
        self.sight.view(Eye::new(post, self.hunt.eye_height)?, &options, &mut view)?;
        let storeys = self.map.storeys();
        let squared = |cell: &Cell| {
            let [cell, post] = [*cell, post].map(|cell| storeys.plan_cell(cell));
            (cell.x - post.x).pow(2) + (cell.y - post.y).pow(2)
        };
        let mut seen = Vec::from_iter(
            view.cells().filter(|&cell| cell != post && self.map.connects(post, cell)),
        );
        let furthest = seen.iter().map(squared).max().unwrap_or(0);
        seen.retain(|cell| squared(cell) >= furthest / 4);
        seen.sort_unstable();
        let Some(cell) =
            (!seen.is_empty()).then(|| seen[(random.next_u64() % seen.len() as u64) as usize])
        else {
            return Ok(None);
        };
        let mut hunt = self.hunt.clone();
        let mut hider = self.hider.clone();
        (hunt.seed, hider.seed) = (random.next_u64(), random.next_u64());
        let world = self.world;
        let mut crowd = Crowd::default();
        let agents = (0..self.seekers)
            .map(|_| players::add(&mut crowd, world, post, self.speed))
            .collect::<Result<Vec<_>>>()?;
        let mut seekers = Seekers::new(world, &crowd, &agents, &hunt)?;
        agents
            .iter()
            .try_for_each(|&agent| seekers.face(world, &crowd, agent, world.position(cell)))?;
        Ok(Some(Round {
            seekers,
            quarry: cell,
            hiding_agent: players::add(&mut crowd, world, cell, self.hunt.target_speed)?,
            crowd,
            agents,
            hider: Hider::new(&hider)?,
            detours: vec![None; self.seekers],
            thinking: Duration::ZERO,
        }))
    }

    fn is_caught(&self, round: &Round) -> bool {
        let reach = CAUGHT * players::body(self.world, self.speed).radius;
        let gap = |cell| self.map.storeys().distance(cell, round.quarry) * self.cell_size;
        round.seekers.poses().iter().any(|pose| gap(pose.cell) <= reach.max(self.cell_size))
    }

    /// The same round with seekers that only walk to the last known position, and then patrol.
    pub fn baseline(&self, round: &Round) -> Result<Round> {
        let mut options = self.hunt.clone();
        let last_known = round.seekers.hunt().last_known();
        (options.give_up, options.seed) =
            (0.0, last_known.map_or(0, |cell| (cell.x << 16 | cell.y) as u64) ^ options.seed);
        let mut round = Round {
            seekers: round.seekers.with_hunt(self.world, &round.crowd, &options)?,
            detours: vec![last_known; self.seekers],
            ..round.clone()
        };
        self.look(&mut round)?;
        Ok(round)
    }

    /// The ticks until the hider is seen again, if that is within the time limit.
    pub fn search(&self, round: &mut Round, watch: &mut dyn FnMut(&Round)) -> Result<Option<u32>> {
        round.thinking = Duration::ZERO;
        for tick in 1..=self.time_limit {
            self.advance(round, false)?;
            let is_seen = self.look(round)?;
            watch(round);
            if is_seen {
                return Ok(Some(tick));
            }
        }
        Ok(None)
    }

    /// Whether the seekers see the hider.
    fn look(&self, round: &mut Round) -> Result<bool> {
        let target = self.world.position(round.quarry);
        let start = Instant::now();
        let state = round.seekers.tick(self.world, &mut round.crowd, self.tick, Some(target))?;
        round.thinking += start.elapsed();
        Ok(state == SeekerState::Run)
    }

    /// The hider knows of the seekers that it has in line of sight, at any range and all round.
    fn advance(&self, round: &mut Round, is_head_start: bool) -> Result<()> {
        let world = self.world;
        let Round { seekers, quarry, crowd, agents, hiding_agent, hider, detours, .. } = round;
        let mut threats = Vec::new();
        for pose in seekers.poses() {
            let eye = Eye::new(pose.cell, self.hunt.eye_height)?;
            threats.extend(
                self.sight.sees(Eye::new(*quarry, self.hider.height)?, eye)?.then_some(eye),
            );
        }
        let order =
            hider.tick(self.map, self.sight, self.exposure, self.tick, *quarry, &threats)?;
        if self.hunt.target_speed > 0.0 {
            crowd.go_to(world, *hiding_agent, world.position(order.goal))?;
        }
        for (&agent, detour) in agents.iter().zip(detours.iter()) {
            match *detour {
                _ if is_head_start => crowd.stop(world, agent)?,
                Some(cell) => crowd.go_to(world, agent, world.position(cell))?,
                None => {}
            }
        }
        crowd.step(world, self.tick)?;

        for ((&agent, pose), detour) in agents.iter().zip(seekers.poses()).zip(detours) {
            let has_stopped =
                matches!(crowd.agent(world, agent)?.state, AgentState::Arrived | AgentState::NoWay);
            detour.take_if(|&mut goal| has_stopped || goal == pose.cell);
        }
        let place = world.cell_to_leave(crowd.agent(world, *hiding_agent)?.position)?;
        *quarry = self.map.snap(place).unwrap_or(*quarry);
        Ok(())
    }
}
