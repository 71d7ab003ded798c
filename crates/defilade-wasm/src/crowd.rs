//! Agents that walk a world.

use crate::{Result, numbers, position, positions, world::Level};
use defilade::{AgentId, AgentOptions, Crowd, FlowId, Position};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Agents(Crowd);

fn changed(
    options: AgentOptions,
    radius: Option<f32>,
    speed: Option<f32>,
    acceleration: Option<f32>,
) -> AgentOptions {
    options
        .with_radius(radius.unwrap_or(options.radius))
        .with_speed(speed.unwrap_or(options.speed))
        .with_acceleration(acceleration.unwrap_or(options.acceleration))
}

#[wasm_bindgen]
impl Agents {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(
        &mut self,
        level: &Level,
        at: &[f64],
        radius: Option<f32>,
        speed: Option<f32>,
        acceleration: Option<f32>,
    ) -> Result<u32> {
        Ok(self
            .0
            .add(
                &level.world,
                position(at)?,
                &changed(AgentOptions::default(), radius, speed, acceleration),
            )?
            .0)
    }

    pub fn remove(&mut self, agent: u32) -> Result {
        Ok(self.0.remove(AgentId(agent))?)
    }

    pub fn set_options(
        &mut self,
        agent: u32,
        radius: Option<f32>,
        speed: Option<f32>,
        acceleration: Option<f32>,
    ) -> Result {
        let options = changed(self.0.options(AgentId(agent))?, radius, speed, acceleration);
        Ok(self.0.set_options(AgentId(agent), &options)?)
    }

    /// Gives it the level's current filter.
    pub fn set_filter(&mut self, level: &Level, agent: u32) -> Result {
        Ok(self.0.set_filter(AgentId(agent), &level.filter)?)
    }

    pub fn go_to(&mut self, level: &Level, agent: u32, goal: &[f64]) -> Result {
        Ok(self.0.go_to(&level.world, AgentId(agent), position(goal)?)?)
    }

    pub fn follow(&mut self, level: &Level, agent: u32, target: u32) -> Result {
        Ok(self.0.follow(&level.world, AgentId(agent), AgentId(target))?)
    }

    pub fn stop(&mut self, level: &Level, agent: u32) -> Result {
        Ok(self.0.stop(&level.world, AgentId(agent))?)
    }

    pub fn add_flow(&mut self, level: &Level, goals: &[f64], width: usize) -> Result<u32> {
        Ok(self.0.add_flow(&level.world, &positions(goals, width)?)?.0)
    }

    pub fn set_flow(&mut self, level: &Level, flow: u32, goals: &[f64], width: usize) -> Result {
        Ok(self.0.set_flow(&level.world, FlowId(flow), &positions(goals, width)?)?)
    }

    pub fn join_flow(&mut self, level: &Level, agent: u32, flow: u32) -> Result {
        Ok(self.0.join_flow(&level.world, AgentId(agent), FlowId(flow))?)
    }

    pub fn remove_flow(&mut self, flow: u32) -> Result {
        Ok(self.0.remove_flow(FlowId(flow))?)
    }

    pub fn set_position(&mut self, level: &Level, agent: u32, at: &[f64]) -> Result {
        Ok(self.0.set_position(&level.world, AgentId(agent), position(at)?)?)
    }

    pub fn step(&mut self, level: &Level, seconds: f32) -> Result {
        Ok(self.0.step(&level.world, seconds)?)
    }

    pub fn open_doors(&self, level: &mut Level) -> Result<usize> {
        Ok(self.0.open_doors(&mut level.world)?)
    }

    /// Its state's and its link's places among their kinds, the link's tag, the door that it asks for, whether it
    /// crouches, its position and its velocity. What it lacks is -1.
    pub fn agent(&self, level: &Level, agent: u32) -> Result<Vec<f64>> {
        let agent = self.0.agent(&level.world, AgentId(agent))?;
        let [kind, tag] =
            agent.link.map_or([-1.0; 2], |(kind, tag)| [(kind as u8).into(), tag.into()]);
        let door = agent.door.map_or(-1.0, |door| door.0.into());
        let facts = [(agent.state as u8).into(), kind, tag, door, agent.is_crouched.into()];
        Ok([&facts, &*numbers(&[agent.position, agent.velocity])].concat())
    }

    pub fn ids(&self, level: &Level) -> Vec<u32> {
        self.0.agents(&level.world).map(|agent| agent.id.0).collect()
    }

    pub fn positions(&self, level: &Level) -> Vec<f32> {
        flat(self.0.agents(&level.world).map(|agent| agent.position))
    }

    pub fn velocities(&self, level: &Level) -> Vec<f32> {
        flat(self.0.agents(&level.world).map(|agent| agent.velocity))
    }
}

fn flat(positions: impl ExactSizeIterator<Item = Position>) -> Vec<f32> {
    let mut numbers = Vec::with_capacity(3 * positions.len());
    positions.for_each(|position| numbers.extend(position.iter().map(|&number| number as f32)));
    numbers
}
