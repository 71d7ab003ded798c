//! Entities that look for a target, and search when they lose it.

use crate::Level;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::Time;
use bevy_transform::prelude::*;
use defilade::{Hunt, HuntOptions, Pose, SeekerState};
use std::sync::Arc;

/// What seekers look for. Of several, each looks for the nearest.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub struct Target;

/// Looks along the entity's forward axis, or in 2D its x, and says where to go. Moving it is the game's part.
#[derive(Component, Clone, Debug, Default)]
#[require(Transform)]
pub struct Seeker {
    options: HuntOptions,
    hunt: Option<(Hunt, Arc<()>)>,
    order: Option<(SeekerState, Vec3)>,
}

impl Seeker {
    /// Options that are out of range reach Bevy's error handler on the first tick.
    pub fn new(options: HuntOptions) -> Self {
        Self { options, hunt: None, order: None }
    }

    /// What it is doing and where it should go, while it is in a level.
    pub fn order(&self) -> Option<(SeekerState, Vec3)> {
        self.order
    }

    /// Its hunt, with the occupancy layer. A new level starts a new one.
    pub fn hunt(&self) -> Option<&Hunt> {
        self.hunt.as_ref().map(|(hunt, _)| hunt)
    }
}

pub(crate) fn tick(
    level: Res<Level>,
    time: Option<Res<Time>>,
    mut seekers: Query<(&mut Seeker, &GlobalTransform)>,
    targets: Query<&GlobalTransform, With<Target>>,
) -> Result {
    let footing = |point| level.world.cell(level.nearest(point)?).ok();
    let seconds = time.map_or(0.0, |time| time.delta_secs());
    for (seeker, transform) in &mut seekers {
        let Seeker { options, hunt, order } = seeker.into_inner();
        let place = transform.translation();
        *order = None;
        let Some(cell) = footing(place) else { continue };
        let (hunt, _) = match hunt {
            Some(running) if Arc::ptr_eq(&running.1, &level.identity) => running,
            _ => hunt.insert((Hunt::new(level.routes(), options)?, level.identity.clone())),
        };
        let targets = targets.iter().map(GlobalTransform::translation);
        let nearest =
            targets.min_by(|a, b| a.distance_squared(place).total_cmp(&b.distance_squared(place)));
        let forward = level.plane.upright(transform.rotation() * level.plane.forward());
        let facing = level.world.facing_on_grid(forward.z.atan2(forward.x).to_degrees());
        let pose = Pose::new(cell, facing);
        let orders =
            hunt.tick(level.routes(), level.sight(), seconds, &[pose], nearest.and_then(footing))?;
        *order = orders.first().map(|first| (first.state, level.point(first.goal)));
    }
    Ok(())
}
