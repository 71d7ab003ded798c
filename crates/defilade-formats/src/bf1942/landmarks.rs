//! The places that bots have to get to, and the combat area that they must stay in.

use super::{LevelFolder, con::Command, folder::AI_SCRIPT};
use crate::Result;
use std::{collections::BTreeMap, path::PathBuf};

/// The folders of the game modes, of which the first that has a script counts. Bots play the first.
const MODES: [&str; 3] = ["SinglePlayer", "Coop", "Conquest"];
/// For a flag whose template is not in the level.
const USUAL_FLAG_RADIUS: f64 = 10.0;

/// A place in a level that matters to bots.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landmark {
    /// What it is.
    pub kind: LandmarkKind,
    /// That of its template or its area.
    pub name: String,
    /// As x and z.
    pub position: [f64; 2],
    /// Its y, if the script gives one.
    pub height: Option<f64>,
}

/// A kind of [`Landmark`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum LandmarkKind {
    /// A control point, and the radius within which it is taken.
    Flag(f64),
    /// Where soldiers enter the game.
    SoldierSpawn,
    /// Where a vehicle or a gun appears.
    VehicleSpawn,
    /// A strategic area, with its south-west and north-east corners.
    Area([[f64; 2]; 2]),
    /// Where vehicles of the named type are sent in a strategic area, and the middle of that area.
    Order(String, [f64; 2]),
}

/// What [`LevelFolder::landmarks`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Landmarks {
    /// Flags, spawns and then strategic areas.
    pub all: Vec<Landmark>,
    /// Each line that cannot be read, whose landmark is left out.
    pub faults: Vec<crate::Error>,
}

impl LevelFolder {
    /// The south-west and north-east corners of the combat area in `Init.con`, if there is one.
    pub fn combat_area(&self) -> Result<Option<[[f64; 2]; 2]>> {
        let Some(init) = self.root.find("Init.con") else { return Ok(None) };
        let mut area = Ok(None);
        self.root.run(&init, |command, file| {
            if command.is("game.setActiveCombatArea") {
                area = read_combat_area(command).map(Some).map_err(|error| error.in_file(file));
            }
        })?;
        area
    }

    /// The flags and spawns of the game mode that bots play, or else of Conquest, and the strategic areas.
    pub fn landmarks(&self) -> Result<Landmarks> {
        let mut landmarks = Landmarks::default();
        let radii = self.flag_radii()?;
        let flag = |name: &str| {
            LandmarkKind::Flag(
                radii.get(&name.to_lowercase()).copied().unwrap_or(USUAL_FLAG_RADIUS),
            )
        };
        self.add_placed("ControlPoints.con", flag, &mut landmarks)?;
        self.add_placed("SoldierSpawns.con", |_| LandmarkKind::SoldierSpawn, &mut landmarks)?;
        self.add_placed("ObjectSpawns.con", |_| LandmarkKind::VehicleSpawn, &mut landmarks)?;
        self.add_strategic_areas(&mut landmarks)?;
        Ok(landmarks)
    }

    fn mode_script(&self, name: &str) -> Option<PathBuf> {
        MODES.iter().find_map(|mode| self.root.find_in(mode, name))
    }

    fn add_placed(
        &self,
        script: &str,
        kind_of: impl Fn(&str) -> LandmarkKind,
        landmarks: &mut Landmarks,
    ) -> Result<()> {
        let Some(script) = self.mode_script(script) else { return Ok(()) };
        for placement in self.root.placements(&script)?.0 {
            let [x, y, z] = placement.position.to_array();
            match placement.fault {
                Some(fault) => landmarks.faults.push(fault),
                None => landmarks.all.push(Landmark {
                    kind: kind_of(&placement.template),
                    name: placement.template,
                    position: [x, z],
                    height: Some(y),
                }),
            }
        }
        Ok(())
    }

    fn flag_radii(&self) -> Result<BTreeMap<String, f64>> {
        let mut radii = BTreeMap::new();
        let Some(script) = self.mode_script("ControlPointTemplates.con") else { return Ok(radii) };
        let mut template = String::new();
        self.root.run(&script, |command, _| {
            if command.is("ObjectTemplate.create") {
                template = command.word(1).unwrap_or_default().to_lowercase();
            } else if command.sets("ObjectTemplate", "radius")
                && let Ok(Some(radius)) = command.number(0, "")
            {
                radii.insert(template.clone(), radius);
            }
        })?;
        Ok(radii)
    }

    /// Those that `AI.con` makes or, if it makes none, those of the usual script.
    fn add_strategic_areas(&self, landmarks: &mut Landmarks) -> Result<()> {
        let scripts = [self.root.find(AI_SCRIPT), self.root.find_in("AI", "StrategicAreas.con")];
        let mut areas = Areas::default();
        for script in scripts.iter().flatten() {
            if areas.found.is_empty() {
                self.root.run(script, |command, file| {
                    landmarks
                        .faults
                        .extend(areas.read(command).err().map(|fault| fault.in_file(file)));
                })?;
            }
        }
        landmarks.all.extend(areas.found);
        Ok(())
    }
}

fn read_combat_area(command: &Command) -> Result<[[f64; 2]; 2]> {
    let number = |place| command.number(place, "a part of the area");
    match [number(0)?, number(1)?, number(2)?, number(3)?] {
        [Some(x), Some(z), Some(width), Some(height)] if width > 0.0 && height > 0.0 => {
            Ok([[x, z], [x + width, z + height]])
        }
        _ => Err(command.fault("this is no area; write X Z WIDTH HEIGHT, with a size above 0")),
    }
}

#[derive(Default)]
struct Areas {
    found: Vec<Landmark>,
    /// The place in `found` of the area that commands are about.
    active: Option<usize>,
}

impl Areas {
    fn read(&mut self, command: &Command) -> Result<()> {
        let name = command.word(0).unwrap_or_default().to_owned();
        let point = |place| command.parse_list::<2>(command.word(place).unwrap_or_default(), "x/z");
        if command.is("aiStrategicArea.create") {
            self.active = None;
            let [first, second] = [point(1)?, point(2)?].map(glam::DVec2::from);
            let kind = LandmarkKind::Area([first.min(second).into(), first.max(second).into()]);
            self.active = Some(self.found.len());
            self.found.push(Landmark {
                kind,
                name,
                position: first.midpoint(second).into(),
                height: None,
            });
        } else if command.is("aiStrategicArea.setActive") {
            self.active = self.found.iter().position(|area| area.name.eq_ignore_ascii_case(&name));
        } else if command.is("aiStrategicArea.setOrderPosition")
            && let Some(area) = self.active.map(|place| &self.found[place])
        {
            let kind = LandmarkKind::Order(name, area.position);
            self.found.push(Landmark {
                kind,
                name: area.name.clone(),
                position: point(1)?,
                height: None,
            });
        }
        Ok(())
    }
}
