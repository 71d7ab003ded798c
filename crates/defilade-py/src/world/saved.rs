//! A world's obstacles in a pickle, where they keep their handles.

use super::World;
use crate::{convert::invalid, position::At};
use defilade::{
    Obstacle,
    world::{ObstacleId, Outline},
};
use pyo3::prelude::*;

/// The handle, centre, angle, height, and the outline as a radius, two sides or corners.
type SavedObstacle = (u64, At, f64, f32, Vec<f64>);
/// With the last handle that was given.
pub type SavedObstacles = (Vec<SavedObstacle>, u64);

impl World {
    pub(super) fn saved_obstacles(&self) -> SavedObstacles {
        let save = |(id, obstacle): (ObstacleId, &Obstacle)| -> SavedObstacle {
            let outline = match obstacle.outline() {
                Outline::Disc { radius } => vec![*radius],
                Outline::Cuboid { size } => size.to_vec(),
                Outline::Polygon { corners } => corners.as_flattened().to_vec(),
            };
            (id.get(), At(obstacle.centre()), obstacle.angle(), obstacle.height(), outline)
        };
        (self.inner.obstacles().map(save).collect(), self.last_obstacle)
    }

    pub(super) fn restore_obstacles(
        &mut self,
        py: Python,
        (obstacles, last): SavedObstacles,
    ) -> PyResult<()> {
        for (id, centre, angle, height, outline) in obstacles {
            self.pass_over_handles(py, id.saturating_sub(1))?;
            let obstacle = match outline[..] {
                [radius] => Obstacle::disc(centre, radius),
                [width, depth] => Obstacle::cuboid(centre, [width, depth]),
                _ => Obstacle::polygon(centre, outline.as_chunks().0),
            };
            if self.add(py, obstacle.with_angle(angle).with_height(height))? != id {
                return Err(invalid("the obstacles of this pickle are out of order"));
            }
        }
        self.pass_over_handles(py, last)
    }

    /// Uses up the handles of obstacles that were removed.
    fn pass_over_handles(&mut self, py: Python, last: u64) -> PyResult<()> {
        while self.last_obstacle < last {
            let far_away = self.add(py, Obstacle::disc([f64::MAX; 2], 0.0))?;
            self.remove_obstacle(py, far_away)?;
        }
        Ok(())
    }
}
