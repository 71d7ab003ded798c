//! A unit that walks to its goal, in `seek` and in the viewer's game.

use anyhow::Result;
use defilade::{Cell, Path, PathFinder, Pose, RouteMap, SeekerOrder, SeekerState};

/// A walker looks at the point this many steps along its path.
const LOOK_AHEAD: usize = 3;

#[derive(Clone)]
pub struct Walker {
    pub pose: Pose,
    pub goal: Cell,
    path: Path,
    step: usize,
    /// Metres that were too few for the next step.
    spare: f32,
}

impl Walker {
    pub fn new(pose: Pose) -> Self {
        Self { pose, goal: pose.cell, path: Path::new(), step: 0, spare: 0.0 }
    }

    pub fn walk(
        &mut self,
        goal: Cell,
        metres: f32,
        (map, cell_size): (&RouteMap, f32),
        finder: &mut PathFinder,
    ) -> Result<()> {
        if std::mem::replace(&mut self.goal, goal) != goal {
            let _ = finder.find(map, self.pose.cell, goal, &mut self.path)?;
            self.step = 0;
        }
        let points = self.path.points();
        let from = self.pose.cell;
        self.spare = if self.step + 1 < points.len() { self.spare + metres } else { 0.0 };
        while let Some(&next) = points.get(self.step + 1) {
            let length = cell_size
                * map.storeys().distance(self.pose.cell, next).min(std::f32::consts::SQRT_2);
            if length > self.spare {
                break;
            }
            (self.pose.cell, self.step, self.spare) = (next, self.step + 1, self.spare - length);
        }
        if let Some(&ahead) =
            points.get(self.step + LOOK_AHEAD).or(points.last()).filter(|&&ahead| ahead != from)
        {
            let eye = if ahead == self.pose.cell { from } else { self.pose.cell };
            self.pose.facing = Pose::towards_on(map.storeys(), eye, ahead).facing;
        }
        Ok(())
    }

    /// A seeker that sees its target keeps its eyes on it.
    pub fn face(&mut self, map: &RouteMap, order: &SeekerOrder) {
        if order.state == SeekerState::Run && order.goal != self.pose.cell {
            self.pose = Pose::towards_on(map.storeys(), self.pose.cell, order.goal);
        }
    }
}
