//! The bodies in `seek` and in the viewer's game.

use anyhow::Result;
use defilade::{AgentId, AgentOptions, Cell, Crowd, World};

/// In cells. On a drawn grid, a body passes every gap.
const WIDEST_ON_GRID: f32 = 0.45;
/// In seconds, from a stand to full speed.
const RUN_UP: f32 = 0.2;

/// Its speed is in metres a second.
pub fn body(world: &World, speed: f32) -> AgentOptions {
    let usual = AgentOptions::default();
    let terrain = world.terrain();
    let widest = if terrain.wall_feet().is_some() {
        usual.radius
    } else {
        WIDEST_ON_GRID * terrain.cell_size()
    };
    let speed = speed.clamp(0.01, 100.0);
    usual
        .with_radius(widest.clamp(0.01, usual.radius))
        .with_speed(speed)
        .with_acceleration(speed / RUN_UP)
}

pub fn add(crowd: &mut Crowd, world: &World, cell: Cell, speed: f32) -> Result<AgentId> {
    Ok(crowd.add(world, world.position(cell), &body(world, speed))?)
}
