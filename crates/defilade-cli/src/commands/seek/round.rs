//! One round of hide and seek: a chase until sight is lost, and then a search.

use crate::{sampler::Sampler, walker::Walker};
use anyhow::{Result, bail};
use defilade::{
    Cell, Exposure, Eye, Hider, HiderOptions, Hunt, HuntOptions, PathFinder, Pose, RouteMap,
    SeekerState, Sight, View, ViewOptions,
};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;
use std::time::{Duration, Instant};

/// So many starts are tried before a level counts as having no place to hide.
const MAX_STARTS: u32 = 200;

pub struct Game<'a> {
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
    pub hunt: Hunt,
    pub seekers: Vec<Walker>,
    pub quarry: Walker,
    hider: Hider,
    /// The baseline's seekers that are still on their way to the last known position.
    detours: Vec<Option<Cell>>,
    /// In [`Hunt::tick`].
    pub thinking: Duration,
}

impl Game<'_> {
    /// Plays until the seekers lose sight of the hider. `watch` sees each tick, and true for a new start.
    /// Also returns how many starts were given up, since the hider was caught or never got out of sight.
    pub fn chase(
        &self,
        number: u32,
        finder: &mut PathFinder,
        watch: &mut dyn FnMut(&Round, bool),
    ) -> Result<(Round, u32)> {
        let mut random =
            Pcg64Mcg::seed_from_u64(self.hunt.seed.rotate_left(32) ^ u64::from(number));
        for given_up in 0..MAX_STARTS {
            let Some(mut round) = self.start(&mut random)? else { continue };
            for tick in 0..self.head_start + self.time_limit {
                let is_seen = self.look(&mut round)?;
                watch(&round, tick == 0);
                if !is_seen {
                    return Ok((round, given_up));
                } else if round
                    .seekers
                    .iter()
                    .any(|seeker| seeker.pose.cell == round.quarry.pose.cell)
                {
                    break;
                }
                self.advance(&mut round, tick < self.head_start, finder)?;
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
        Ok(Some(Round {
            hunt: Hunt::new(self.map, &hunt)?,
            seekers: vec![Walker::new(Pose::towards_on(storeys, post, cell)); self.seekers],
            quarry: Walker::new(Pose::towards_on(storeys, cell, post)),
            hider: Hider::new(&hider)?,
            detours: vec![None; self.seekers],
            thinking: Duration::ZERO,
        }))
    }

    /// The same round with seekers that only walk to the last known position, and then patrol.
    pub fn baseline(&self, round: &Round) -> Result<Round> {
        let mut options = self.hunt.clone();
        let last_known = round.hunt.last_known();
        (options.give_up, options.seed) =
            (0.0, last_known.map_or(0, |cell| (cell.x << 16 | cell.y) as u64) ^ options.seed);
        let mut round = Round {
            hunt: Hunt::new(self.map, &options)?,
            seekers: round.seekers.clone(),
            quarry: round.quarry.clone(),
            hider: round.hider.clone(),
            detours: vec![last_known; self.seekers],
            thinking: Duration::ZERO,
        };
        self.look(&mut round)?;
        Ok(round)
    }

    /// The ticks until the hider is seen again, if that is within the time limit.
    pub fn search(
        &self,
        round: &mut Round,
        finder: &mut PathFinder,
        watch: &mut dyn FnMut(&Round),
    ) -> Result<Option<u32>> {
        round.thinking = Duration::ZERO;
        for tick in 1..=self.time_limit {
            self.advance(round, false, finder)?;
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
        let poses = Vec::from_iter(round.seekers.iter().map(|seeker| seeker.pose));
        let start = Instant::now();
        round.hunt.tick(self.map, self.sight, self.tick, &poses, Some(round.quarry.pose.cell))?;
        round.thinking += start.elapsed();
        Ok(round.hunt.state() == SeekerState::Run)
    }

    /// The hider knows of the seekers that it has in line of sight, at any range and all round.
    fn advance(
        &self,
        round: &mut Round,
        is_head_start: bool,
        finder: &mut PathFinder,
    ) -> Result<()> {
        let ground = (self.map, self.cell_size);
        let Round { hunt, seekers, quarry, hider, detours, .. } = round;
        let cell = quarry.pose.cell;
        let mut threats = Vec::new();
        for seeker in seekers.iter() {
            let eye = Eye::new(seeker.pose.cell, self.hunt.eye_height)?;
            threats
                .extend(self.sight.sees(Eye::new(cell, self.hider.height)?, eye)?.then_some(eye));
        }
        let order = hider.tick(self.map, self.sight, self.exposure, self.tick, cell, &threats)?;
        quarry.walk(order.goal, self.hunt.target_speed * self.tick, ground, finder)?;
        for ((seeker, order), detour) in seekers.iter_mut().zip(hunt.orders()).zip(detours) {
            detour.take_if(|&mut goal| goal == seeker.pose.cell);
            if !is_head_start {
                seeker.walk(
                    detour.unwrap_or(order.goal),
                    self.speed * self.tick,
                    ground,
                    finder,
                )?;
            }
            seeker.face(self.map, order);
        }
        Ok(())
    }
}
