//! Boxes that block the cells under them, wherever they go.

use crate::Level;
use bevy_ecs::{entity::EntityHashMap, prelude::*};
use bevy_math::{Vec2, Vec3};
use bevy_transform::prelude::*;
use defilade::world::ObstacleId;
use std::sync::Arc;

/// An upright box round the entity's origin, turned and scaled with it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Obstacle {
    /// Along its own two axes on the [plane](crate::Plane).
    pub half_size: Vec2,
    /// How far up it blocks sight, in metres.
    pub height: f32,
}

impl Obstacle {
    /// Of this whole size.
    pub fn new(size: Vec2, height: f32) -> Self {
        Self { half_size: size / 2.0, height }
    }

    /// `None` while its place or size is not a finite number.
    fn placed(&self, transform: &GlobalTransform, level: &Level) -> Option<defilade::Obstacle> {
        let metres = level.terrain().cell_size() / level.world.frame().step()[0].abs() as f32;
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, z]| {
            let local = Vec3::new(x * self.half_size.x, 0.0, z * self.half_size.y);
            metres
                * level.plane.upright(transform.affine().transform_vector3(level.plane.laid(local)))
        });
        let centre = transform.translation();
        let outline = corners.map(|corner| [corner.x, corner.z].map(f64::from));
        (centre.is_finite() && corners.iter().all(|corner| corner.is_finite())).then(|| {
            defilade::Obstacle::polygon(level.position(centre), outline)
                .with_height(self.height.max(0.0))
        })
    }
}

/// Each entity's obstacle in the level's world.
#[derive(Default)]
pub(crate) struct Handles {
    level: Arc<()>,
    ids: EntityHashMap<ObstacleId>,
}

pub(crate) fn follow(
    mut level: ResMut<Level>,
    obstacles: Query<(Entity, Ref<Obstacle>, Ref<GlobalTransform>)>,
    mut removed: RemovedComponents<Obstacle>,
    mut handles: Local<Handles>,
) -> Result {
    let is_new_level = !Arc::ptr_eq(&handles.level, &level.identity);
    if is_new_level {
        *handles = Handles { level: level.identity.clone(), ..Handles::default() };
    }
    for entity in removed.read() {
        handles.set(&mut level, entity, None)?;
    }
    for (entity, obstacle, transform) in &obstacles {
        if is_new_level || obstacle.is_changed() || transform.is_changed() {
            let placed = obstacle.placed(&transform, &level);
            handles.set(&mut level, entity, placed)?;
        }
    }
    Ok(())
}

impl Handles {
    fn set(
        &mut self,
        level: &mut Level,
        entity: Entity,
        placed: Option<defilade::Obstacle>,
    ) -> defilade::Result<()> {
        match (self.ids.get(&entity).copied(), placed) {
            (Some(id), Some(placed)) => level.world.replace_obstacle(id, placed)?,
            (None, Some(placed)) => {
                self.ids.insert(entity, level.world.add_obstacle(placed)?);
            }
            (Some(id), None) => {
                self.ids.remove(&entity);
                level.world.remove_obstacle(id)?;
            }
            (None, None) => {}
        }
        Ok(())
    }
}
