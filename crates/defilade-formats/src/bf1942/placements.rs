//! The objects that a script places, such as `StaticObjects.con` or `ControlPoints.con`.

use super::{con::Command, listing::Listing};
use crate::{Error, Result};
use glam::{DAffine3, DQuat, DVec3, EulerRot};
use std::{collections::BTreeMap, path::Path};

#[derive(Clone, Debug)]
pub(super) struct Placement {
    pub template: String,
    pub position: DVec3,
    rotation: [f64; 3],
    scale: DVec3,
    /// The first of its lines that cannot be read.
    pub fault: Option<Error>,
}

impl Placement {
    pub(super) fn transform(&self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, turn(self.rotation), self.position)
    }

    fn set(&mut self, command: &Command, value: &str) -> Result<()> {
        if command.is("Object.absolutePosition") {
            self.position = command.parse_list(value, "x/y/z")?.into();
        } else if command.is("Object.rotation") {
            self.rotation = parse_rotation(command, value)?;
        } else if command.is("Object.geometry.scale") {
            let uniform = command.parse_list(value, "").map(|[scale]| [scale; 3]);
            self.scale =
                uniform.or_else(|_| command.parse_list(value, "one factor, or x/y/z"))?.into();
        }
        Ok(())
    }
}

/// Scripts write a bare 0 for no turn.
pub(super) fn parse_rotation(command: &Command, value: &str) -> Result<[f64; 3]> {
    if value.parse() == Ok(0.0) {
        Ok([0.0; 3])
    } else {
        command.parse_list(value, "yaw/pitch/roll")
    }
}

/// Yaw, pitch and roll in degrees. The roll is applied first and the yaw last.
pub(super) fn turn(angles: [f64; 3]) -> DQuat {
    let [yaw, pitch, roll] = angles.map(f64::to_radians);
    DQuat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
}

impl Listing {
    /// The objects that a script places, and a fault for each script that it runs in vain.
    pub(super) fn placements(&self, script: &Path) -> Result<(Vec<Placement>, Vec<Error>)> {
        let mut placements: Vec<Placement> = Vec::new();
        let mut variables: BTreeMap<String, String> = BTreeMap::new();
        let ran = self.run(script, |command, file| {
            let value_of = |text: &str| {
                let text = text.trim();
                variables.get(&text.to_lowercase()).map_or(text, String::as_str).to_owned()
            };
            if let Some((declared, value)) = command.arguments.split_once('=') {
                let is_new = command.is("var") || command.is("const");
                let name = if is_new { declared.trim() } else { command.name };
                variables.insert(name.to_lowercase(), value_of(value));
            } else if command.is("Object.create") {
                placements.push(Placement {
                    template: value_of(command.word(0).unwrap_or_default()),
                    position: DVec3::ZERO,
                    rotation: [0.0; 3],
                    scale: DVec3::ONE,
                    fault: None,
                });
            } else if let Some(placement) = placements.last_mut()
                && let Err(fault) = placement.set(command, &value_of(command.arguments))
            {
                placement.fault.get_or_insert(fault.in_file(file));
            }
        })?;
        Ok((placements, ran.missing))
    }
}
