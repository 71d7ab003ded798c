//! What the user tries out on the level: obstacles, and doors that are opened or shut. None of it is saved.

use super::editor::Editor;
use crate::json::Address;
use anyhow::{Context, Result, ensure};
use defilade::{DoorId, DoorState, Obstacle, World};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const MAX_OBSTACLES: usize = 64;

#[derive(Clone, Default)]
pub struct Props {
    pub obstacles: Vec<Cuboid>,
    pub doors: BTreeMap<u32, DoorState>,
}

/// Lengths are metres, and the angle is degrees clockwise on the plan.
#[derive(Clone, Deserialize, Serialize)]
pub struct Cuboid {
    cell: Address,
    size: [f64; 2],
    height: f32,
    angle: f64,
}

impl Cuboid {
    fn on(&self, bare: &World) -> Result<Obstacle> {
        let cell =
            self.cell.cell(bare.storeys()).ok().filter(|&cell| bare.terrain().walkable().get(cell));
        let cell = cell.context("an obstacle needs open floor under its middle")?;
        let [across, down] = bare.frame().step();
        let angle = self.angle * (across * down).signum();
        Ok(Obstacle::cuboid(bare.position(cell), self.size)
            .with_height(self.height)
            .with_angle(angle))
    }
}

impl Props {
    /// Drops the obstacles that a new bake has left with no floor.
    pub fn fit_to(&mut self, bare: &World) {
        self.obstacles.retain(|cuboid| cuboid.on(bare).is_ok());
    }

    /// Changes only what differs, so the rest of the world's parts stay as they are.
    pub fn apply(&self, world: &mut World, bare: &World) -> Result<()> {
        let mut ids = Vec::from_iter(world.obstacles().map(|(id, _)| id)).into_iter();
        for cuboid in &self.obstacles {
            let obstacle = cuboid.on(bare)?;
            match ids.next() {
                Some(id) if world.obstacle(id) == Some(&obstacle) => {}
                Some(id) => world.replace_obstacle(id, obstacle)?,
                None => _ = world.add_obstacle(obstacle)?,
            }
        }
        ids.try_for_each(|id| world.remove_obstacle(id))?;
        Ok(self.doors.iter().try_for_each(|(&id, &state)| world.set_door(DoorId(id), state))?)
    }
}

#[derive(Deserialize)]
pub struct Placing {
    obstacles: Vec<Cuboid>,
}

pub fn place_obstacles(editor: &mut Editor, Placing { obstacles }: Placing) -> Result<()> {
    ensure!(
        obstacles.len() <= MAX_OBSTACLES,
        "there may be {MAX_OBSTACLES} obstacles; take one away first"
    );
    editor.set_props(Props { obstacles, ..editor.props.clone() })
}

#[derive(Deserialize)]
pub struct Knock {
    id: u32,
}

/// Shuts an open door, and opens any other.
pub fn turn_door(editor: &mut Editor, Knock { id }: Knock) -> Result<()> {
    let is_open = editor.snapshot.world().door(DoorId(id))?.state == DoorState::Open;
    let mut props = editor.props.clone();
    props.doors.insert(id, if is_open { DoorState::Shut } else { DoorState::Open });
    editor.set_props(props)
}
