//! Hide and seek against the keyboard. The page asks for each tick, so a hidden tab pauses the game.
//!
//! One to eight seekers start 25 m away, have heard the player, and move at 80% of the player's speed.

use super::{
    reply::{Reply, runs},
    snapshot::Study,
};
use crate::{json::Address, players};
use anyhow::{Context, Result, ensure};
use defilade::{
    Cell, Crowd, Eye, Field, FieldOptions, HuntOptions, SeekerState, Seekers, View, ViewOptions,
};
use serde::Deserialize;
use serde_json::{Value, json};

const TICK_SECONDS: f32 = 0.1;
const MAX_SEEKERS: usize = 8;
/// The seekers start this long a walk away, or as far as they can.
const HEAD_START_METRES: f32 = 25.0;
/// So much slower than the player, who could otherwise never break away.
const SEEKER_PACE: f32 = 0.8;
const CATCH_METRES: f32 = 1.5;
/// The occupancy is sent for so many cells round the last known position.
const WINDOW: i32 = 160;

pub struct Game {
    study: Study,
    options: HuntOptions,
    crowd: Crowd,
    seekers: Seekers,
    player: Cell,
    /// Metres that were too few for the player's next step.
    spare: f32,
    ticks: u32,
    is_caught: bool,
}

#[derive(Deserialize)]
pub struct Rules {
    player: Address,
    seekers: usize,
}

#[derive(Deserialize)]
pub struct Keys {
    /// Right and down; only the signs count.
    heading: [i32; 2],
}

pub fn start(slot: &mut Option<Game>, study: &Study, rules: Rules) -> Result<Reply> {
    ensure!((1..=MAX_SEEKERS).contains(&rules.seekers), "there may be 1 to {MAX_SEEKERS} seekers");
    let map = study.routes()?;
    let mut options = HuntOptions::default();
    let player = study.cell(rules.player)?;
    ensure!(map.size().contains(player), "this is outside the level");
    let player = super::trials::snap(&map, player)?;
    options.eye_height = study.settings.eye_height;

    let mut field = Field::new();
    let mut limits = FieldOptions::default();
    limits.max_cost = HEAD_START_METRES.max(4.0 * study.terrain().cell_size());
    let world = &study.world;
    let speed = SEEKER_PACE * options.target_speed;
    let seekers_map = world.route_map(players::body(world, speed).unit()?)?;
    // To the player, since a drop leads one way.
    study.finder().flow_to(
        &seekers_map,
        &[super::trials::snap(&seekers_map, player)?],
        &limits,
        &mut field,
    )?;
    let furthest = field.cells().filter_map(|cell| field.cost(cell)).fold(0.0, f32::max);
    ensure!(furthest > 2.0 * CATCH_METRES, "there is no room to play here; start somewhere else");
    let mut posts =
        Vec::from_iter(field.cells().filter(|&cell| field.cost(cell) >= Some(0.9 * furthest)));
    posts.sort_unstable();
    let mut crowd = Crowd::default();
    let post = |number: usize| {
        players::add(&mut crowd, world, posts[number * posts.len() / rules.seekers], speed)
    };
    let agents = (0..rules.seekers).map(post).collect::<Result<Vec<_>>>()?;
    let mut seekers = Seekers::new(world, &crowd, &agents, &options)?;
    agents
        .iter()
        .try_for_each(|&agent| seekers.face(world, &crowd, agent, world.position(player)))?;
    // They have heard something, so there is a search to watch from the first tick.
    seekers.hear(world, &crowd, world.position(player), 5.0, 1.0)?;
    *slot = Some(Game {
        study: study.clone(),
        options,
        crowd,
        seekers,
        player,
        spare: 0.0,
        ticks: 0,
        is_caught: false,
    });
    tick(slot, Keys { heading: [0; 2] })
}

pub fn tick(slot: &mut Option<Game>, keys: Keys) -> Result<Reply> {
    let game = slot.as_mut().context("no game has been started")?;
    if !game.is_caught {
        game.move_player(keys.heading.map(i32::signum))?;
        game.move_seekers()?;
        game.ticks += 1;
    }
    game.scene()
}

impl Game {
    /// Against a wall, a diagonal slides along it.
    fn move_player(&mut self, [dx, dy]: [i32; 2]) -> Result<()> {
        let map = self.study.routes()?;
        let cell_size = self.study.terrain().cell_size();
        self.spare += self.options.target_speed * TICK_SECONDS;
        loop {
            let side = |cell, step: i32, forth: usize| match step {
                0 => cell,
                _ => map.storeys().sides(cell)[if step > 0 { forth } else { forth + 2 }],
            };
            let beside = |[dx, dy]: [i32; 2]| side(side(self.player, dx, 0), dy, 1);
            let is_open = |&[dx, dy]: &[i32; 2]| {
                [dx, dy] != [0; 2]
                    && [[dx, dy], [dx, 0], [0, dy]]
                        .iter()
                        .all(|&step| map.free_cells().get(beside(step)))
            };
            let Some(step) = [[dx, dy], [dx, 0], [0, dy]].into_iter().find(is_open) else {
                // So that the first press of a key moves at once.
                self.spare = (cell_size - self.options.target_speed * TICK_SECONDS).max(0.0);
                return Ok(());
            };
            let length = cell_size * ((step[0].pow(2) + step[1].pow(2)) as f32).sqrt();
            if length > self.spare + f32::EPSILON {
                return Ok(());
            }
            (self.player, self.spare) = (beside(step), self.spare - length);
        }
    }

    fn move_seekers(&mut self) -> Result<()> {
        let world = &self.study.world;
        self.crowd.step(world, TICK_SECONDS)?;
        let state = self.seekers.tick(
            world,
            &mut self.crowd,
            TICK_SECONDS,
            Some(world.position(self.player)),
        )?;
        let map = self.study.routes()?;
        for pose in self.seekers.poses().iter().filter(|_| state == SeekerState::Run) {
            // By the walk, since another seeker may be the one that sees the player.
            let walk = self.study.finder().distance(
                &map,
                super::trials::snap(&map, pose.cell)?,
                self.player,
            )?;
            self.is_caught |= walk.is_some_and(|metres| metres <= CATCH_METRES.into());
        }
        Ok(())
    }

    fn scene(&self) -> Result<Reply> {
        let study = &self.study;
        let sight = study.world.sight()?;
        let mut gaze = ViewOptions::default();
        let mut view = View::new();
        (gaze.range, gaze.cone, gaze.target_height) =
            (self.options.range, self.options.cone, self.options.target_height);
        let mut seekers = Vec::new();
        for (seeker, order) in self.seekers.poses().iter().zip(self.seekers.hunt().orders()) {
            gaze.facing = seeker.facing;
            sight.view(Eye::new(seeker.cell, self.options.eye_height)?, &gaze, &mut view)?;
            seekers.push(json!({
                "cell": study.address(seeker.cell),
                "goal": study.address(order.goal),
                "state": format!("{:?}", order.state).to_lowercase(),
                "runs": runs(view.as_grid()),
            }));
        }
        let middle = self.seekers.hunt().last_known().unwrap_or(self.player);
        let size = self.study.terrain().size();
        let [columns, rows] = [(middle.x, size.width()), (middle.y, size.height())]
            .map(|(at, count)| (at - WINDOW).max(0)..(at + WINDOW).min(count as i32));
        // Each storey has rows of its own.
        let rows = if study.world.storeys().are_several() { 0..size.height() as i32 } else { rows };
        let cells = rows.clone().flat_map(|y| columns.clone().map(move |x| Cell::new(x, y)));
        let facts: Value = json!({
            "player": study.address(self.player),
            "seekers": seekers,
            "seconds": self.ticks as f32 * TICK_SECONDS,
            "isCaught": self.is_caught,
            "corner": [columns.start, rows.start],
            "width": columns.len(),
        });
        Ok(Reply {
            facts,
            bytes: cells
                .map(|cell| (255.0 * self.seekers.hunt().occupancy(cell).max(0.0).sqrt()) as u8)
                .collect(),
        })
    }
}
