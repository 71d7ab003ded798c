//! What a hunt is told, and what it answers.

use crate::{
    Result,
    error::{check_not_negative, check_range},
    grid::Cell,
    sight::{Eye, ViewOptions},
};

/// Options for [`Hunt::new`](super::Hunt::new). Lengths are in metres and times in seconds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HuntOptions {
    /// How far a seeker sees. Default 20.
    pub range: f32,
    /// The whole angle of its view in degrees. Default 90.
    pub cone: f32,
    /// Default [`Eye::STANDING`].
    pub eye_height: f32,
    /// The height at which the target is looked for. Default [`Eye::STANDING`].
    pub target_height: f32,
    /// How fast the target may run, which is how fast its occupancy spreads. Default 4.
    pub target_speed: f32,
    /// How long after the last sighting or noise the target is lost. Default 60.
    pub give_up: f32,
    /// How long a walk the next point of a patrol may be. Default 30.
    pub patrol_range: f32,
    /// How far apart seekers keep their goals, while there are places enough. Default 10.
    pub spacing: f32,
    /// For patrols. Default 0.
    pub seed: u64,
}

impl HuntOptions {
    crate::options::with_methods! {
        with_range(range: f32),
        with_cone(cone: f32),
        with_eye_height(eye_height: f32),
        with_target_height(target_height: f32),
        with_target_speed(target_speed: f32),
        with_give_up(give_up: f32),
        with_patrol_range(patrol_range: f32),
        with_spacing(spacing: f32),
        with_seed(seed: u64),
    }
}

impl Default for HuntOptions {
    fn default() -> Self {
        Self {
            range: 20.0,
            cone: 90.0,
            eye_height: Eye::STANDING,
            target_height: Eye::STANDING,
            target_speed: 4.0,
            give_up: 60.0,
            patrol_range: 30.0,
            spacing: 10.0,
            seed: 0,
        }
    }
}

impl HuntOptions {
    pub(in crate::tactics) fn check(&self) -> Result<()> {
        check_range("the range", self.range, 0.0.., "0 or more metres")?;
        check_range("the cone", self.cone, 1e-3..=360.0, "above 0 and at most 360 degrees")?;
        Eye::new(Cell::default(), self.eye_height)?;
        Eye::new(Cell::default(), self.target_height)?;
        check_not_negative("the target's speed", self.target_speed)?;
        check_range("the give-up time", self.give_up, 0.0.., "0 or more seconds")?;
        check_range("the patrol range", self.patrol_range, 0.0.., "0 or more metres")?;
        check_not_negative("the spacing of goals", self.spacing)
    }

    pub(super) fn look(&self, pose: Pose) -> Result<(Eye, ViewOptions)> {
        let Self { range, cone, target_height, .. } = *self;
        let view =
            ViewOptions { range, cone, target_height, facing: pose.facing, lit_walls: false };
        Ok((Eye::new(pose.cell, self.eye_height)?, view))
    }
}

/// Where a seeker stands and looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// A cell that its unit fits on.
    pub cell: Cell,
    /// In degrees, clockwise from east.
    pub facing: f32,
}

impl Pose {
    /// On a cell, with a facing in degrees.
    pub fn new(cell: Cell, facing: f32) -> Self {
        Self { cell, facing }
    }

    /// On one cell, and facing another of the same storey.
    pub fn towards(cell: Cell, other: Cell) -> Self {
        let [dx, dy] = [other.x as f32 - cell.x as f32, other.y as f32 - cell.y as f32];
        Self { cell, facing: libm::atan2f(dy, dx).to_degrees() }
    }

    /// The same on any storeys.
    pub fn towards_on(storeys: &crate::Storeys, cell: Cell, other: Cell) -> Self {
        Self { cell, ..Self::towards(storeys.plan_cell(cell), storeys.plan_cell(other)) }
    }
}

/// What the seekers are doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SeekerState {
    /// One of them sees the target.
    Run,
    /// It slipped out of view, or was heard.
    Seek,
    /// It is lost.
    #[default]
    Patrol,
}

/// What one seeker is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeekerOrder {
    /// Why it goes there.
    pub state: SeekerState,
    /// Where to go. There is a route to it, except when it is the target itself.
    pub goal: Cell,
}
