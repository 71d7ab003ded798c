//! Draws what the level knows.

use crate::{Agent, Level, Plane, Route};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::gizmos::Gizmos;
use bevy_math::Vec3;
use bevy_transform::prelude::*;
use defilade::{Overlay, Traveller};

/// Lines lie so far over the floor, so that it does not hide them.
const LIFT: f32 = 0.05;
const ROUTE: Color = Color::srgb(0.3, 1.0, 0.4);

/// Insert this to see the level as the AI does. It needs Bevy's gizmos, as in `DefaultPlugins`.
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
pub struct DrawLevel {
    /// Default all.
    pub overlays: Vec<Overlay>,
    /// Whether to draw each [`Route`], and each [`Agent`]'s way, which is searched for in every frame. Default true.
    pub routes: bool,
}

impl Default for DrawLevel {
    fn default() -> Self {
        Self { overlays: Overlay::ALL.to_vec(), routes: true }
    }
}

pub(crate) fn draw(
    mut gizmos: Gizmos,
    (level, wanted): (Res<Level>, Res<DrawLevel>),
    (routes, agents): (Query<&Route>, Query<(&Agent, &GlobalTransform)>),
    mut lines: Local<Vec<([Vec3; 2], Color)>>,
) -> Result {
    let lift = if level.plane == Plane::Xz { LIFT * Vec3::Y } else { Vec3::ZERO };
    if level.is_changed() || wanted.is_changed() {
        lines.clear();
        for &overlay in &wanted.overlays {
            let [red, green, blue] = overlay.colour();
            let in_space = level
                .world
                .lines(overlay)?
                .into_iter()
                .map(|ends| ends.map(|end| level.lifted(end) + lift));
            lines.extend(in_space.map(|ends| (ends, Color::srgb_u8(red, green, blue))));
        }
    }
    lines.iter().for_each(|&([from, to], colour)| gizmos.line(from, to, colour));
    if wanted.routes {
        let ways = agents
            .iter()
            .filter_map(|(agent, transform)| way_of(&level, agent, transform.translation()));
        for points in routes.iter().map(|route| route.points.clone()).chain(ways) {
            gizmos.linestrip(points.into_iter().map(|point| point + lift), ROUTE);
        }
    }
    Ok(())
}

fn way_of(level: &Level, agent: &Agent, from: Vec3) -> Option<Vec<Vec3>> {
    let unit = agent.options.unit().ok()?;
    let [start, goal] = [level.snap(from, unit)?, level.snap(agent.goal?, unit)?];
    let route =
        level.world.path(start, goal, Traveller::new(unit, agent.filter.clone())).ok()??;
    Some(route.positions().iter().map(|&position| level.lifted(position)).collect())
}
