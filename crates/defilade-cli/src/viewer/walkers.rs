//! The crowd tool: agents that are dropped and sent somewhere. The page asks for each step.
//!
//! A new bake, as after a stroke, clears the agents.

use super::{reply::Reply, snapshot::Study};
use crate::{json::Address, players};
use anyhow::{Context, Result, ensure};
use defilade::{AgentId, AgentOptions, Cell, Crowd, Position, World};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const MAX_AGENTS: usize = 1000;
/// So many places are tried for each agent that is dropped.
const TRIES: usize = 30;

#[derive(Deserialize)]
#[serde(tag = "order", rename_all = "kebab-case")]
pub enum Order {
    Drop {
        cell: Address,
        count: usize,
    },
    /// For those who have no goal yet, or else for all.
    Send {
        cell: Address,
    },
    Step {
        seconds: f32,
    },
    Clear,
}

#[derive(Default)]
pub struct Walkers {
    /// They are of one bake of the level, and follow only its obstacles and doors.
    bake: u64,
    crowd: Crowd,
    goals: BTreeMap<AgentId, Option<Cell>>,
    seconds: f32,
}

pub fn obey(walkers: &mut Walkers, study: &Study, order: Order) -> Result<Reply> {
    let study = &study.for_movement()?;
    let bake = study.snapshot.bake;
    if walkers.bake != bake || matches!(order, Order::Clear) {
        *walkers = Walkers { bake, ..Walkers::default() };
    }
    match order {
        Order::Drop { cell, count } => walkers.drop_at(study, study.cell(cell)?, count)?,
        Order::Send { cell } => walkers.send_to(&study.world, study.cell(cell)?)?,
        Order::Step { seconds } => {
            walkers.crowd.step(&study.world, seconds)?;
            walkers.seconds += seconds;
        }
        Order::Clear => {}
    }
    walkers.scene(study)
}

impl Walkers {
    fn drop_at(&mut self, study: &Study, cell: Cell, count: usize) -> Result<()> {
        let world = &study.world;
        ensure!(
            self.goals.len().saturating_add(count) <= MAX_AGENTS,
            "there may be {MAX_AGENTS} agents; clear them first"
        );
        let mut body = players::body(world, AgentOptions::default().speed);
        if study.settings.radius > 0.0 {
            body.radius = study.settings.radius;
        }
        let unit = body.unit()?;
        let middle = open_floor(world, cell).context("agents need open floor to stand on")?;
        let middle =
            world.nearest(middle, unit)?.context("agents of this radius do not fit here")?;
        let mut taken =
            Vec::from_iter(self.crowd.agents(world).map(|agent| place(world, agent.position)));
        let wanted = taken.len() + count;
        let cell_size = f64::from(world.terrain().cell_size());
        let are_apart = |a: [f64; 3], b: [f64; 3]| {
            (a[0] - b[0]).hypot(a[1] - b[1]) * cell_size >= f64::from(2.0 * body.radius)
                || (a[2] - b[2]).abs() > 1.5
        };
        for attempt in 0..count * TRIES {
            // The search widens as the middle fills.
            let range = body.radius * (attempt as f32).sqrt();
            let Some(position) = world.random_reachable(middle, unit, range, attempt as u64)?
            else {
                continue;
            };
            let own = place(world, position);
            if taken.iter().all(|&other| are_apart(own, other)) {
                let agent = self.crowd.add(world, position, &body)?;
                self.crowd.set_filter(agent, &study.filter)?;
                self.goals.insert(agent, None);
                taken.push(own);
            }
            if taken.len() == wanted {
                break;
            }
        }
        ensure!(taken.len() + count > wanted, "there is no room for another agent here");
        Ok(())
    }

    fn send_to(&mut self, world: &World, cell: Cell) -> Result<()> {
        ensure!(!self.goals.is_empty(), "there is nobody to send yet; drop some agents first");
        let position = open_floor(world, cell).context("a goal must be on open floor")?;
        let are_all_sent = self.goals.values().all(Option::is_some);
        for (&agent, goal) in
            self.goals.iter_mut().filter(|(_, goal)| are_all_sent || goal.is_none())
        {
            self.crowd.go_to(world, agent, position)?;
            *goal = Some(cell);
        }
        Ok(())
    }

    fn scene(&self, study: &Study) -> Result<Reply> {
        let world = &study.world;
        let agents = self.crowd.agents(world).map(|agent| {
            Ok(json!({
                "place": place(world, agent.position),
                "cell": world.cell(agent.position).ok().map(|cell| study.address(cell)),
                "radius": self.crowd.options(agent.id)?.radius,
                "state": self.goals[&agent.id].map_or("idle", |_| agent.state.name()),
            }))
        });
        let mut goals = Vec::from_iter(self.goals.values().flatten().copied());
        goals.dedup();
        Ok(json!({
            "agents": agents.collect::<Result<Value>>()?,
            "goals": Vec::from_iter(goals.into_iter().map(|cell| study.address(cell))),
            "seconds": self.seconds,
        })
        .into())
    }
}

fn open_floor(world: &World, cell: Cell) -> Option<Position> {
    world.terrain().walkable().get(cell).then(|| world.position(cell))
}

/// In cells of the plan, and metres up.
fn place(world: &World, position: Position) -> [f64; 3] {
    let [x, y] = world.frame().in_cells(position.into());
    [x, y, world.frame().height(position.into()).unwrap_or(0.0).into()]
}
