//! What a view is asked for, and the same in the units that the algorithms use.

use super::field::Cone;
use crate::{
    Result,
    error::check_range,
    sight::{
        Eye, Sight,
        eye::{Height, checked_eye_height},
    },
    terrain::range_in_cells,
};
use std::ops::Bound::{Excluded, Included};

/// Options for [`Sight::view`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ViewOptions {
    /// How far the observer sees, in metres on the map from centre to centre. Default infinite.
    pub range: f32,
    /// The middle of the cone in degrees, clockwise from east: 90 is down the map. Default 0.
    pub facing: f32,
    /// The whole angle of the cone in degrees; cells on its edges are in it. Default 360.
    pub cone: f32,
    /// The height above its ground at which each cell is looked at. Default [`Eye::STANDING`].
    pub target_height: f32,
    /// Adds the walls that are lit: those in line of sight, and those with a side that faces the
    /// observer across a seen cell. Default false.
    pub lit_walls: bool,
}

impl ViewOptions {
    crate::options::with_methods! {
        with_range(range: f32),
        with_facing(facing: f32),
        with_cone(cone: f32),
        with_target_height(target_height: f32),
        with_lit_walls(lit_walls: bool),
    }
}

impl Default for ViewOptions {
    fn default() -> Self {
        Self {
            range: f32::INFINITY,
            facing: 0.0,
            cone: 360.0,
            target_height: Eye::STANDING,
            lit_walls: false,
        }
    }
}

pub(in crate::sight) fn check_sight_range(metres: f32) -> Result<()> {
    check_range("the range", metres, 0.0.., "0 or more metres")
}

/// A view's options, checked and in the units that the algorithms use.
#[derive(Clone, Copy)]
pub(in crate::sight) struct Gaze {
    /// In cells.
    pub(in crate::sight) range: f64,
    pub(super) cone: Option<Cone>,
    pub(in crate::sight) target: Height,
    pub(super) lit_walls: bool,
}

impl Sight {
    pub(in crate::sight) fn gaze(&self, options: &ViewOptions) -> Result<Gaze> {
        check_sight_range(options.range)?;
        check_range(
            "the facing",
            options.facing,
            f32::MIN..=f32::MAX,
            "a finite number of degrees",
        )?;
        let angles = (Excluded(0.0), Included(360.0));
        check_range("the cone", options.cone, angles, "above 0 and at most 360 degrees")?;
        Ok(Gaze {
            range: range_in_cells(options.range, self.cell_size),
            cone: Cone::new(options.facing, options.cone),
            target: checked_eye_height("the target height", options.target_height)?,
            lit_walls: options.lit_walls,
        })
    }
}
