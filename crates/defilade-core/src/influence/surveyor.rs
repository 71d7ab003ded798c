//! Ready layers: teams' influence, fire, light, cover and what has been searched.

use super::{arithmetic::check_finite, portable::tidy};
use crate::{
    Result, cancel,
    error::{check_not_negative, check_range},
    grid::{Cell, Layer},
    route::{RouteMap, Scanner},
    sight::{Eye, Sight, View, ViewOptions},
};

/// A unit or a building, for its team's influence.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Presence {
    /// Where it is.
    pub cell: Cell,
    /// The cost of the route, in metres on plain ground, at which its influence has fallen to 0.
    pub range: f32,
    /// Its influence on its own cell. Default 1.
    pub strength: f32,
}

impl Presence {
    /// With a strength of 1.
    pub fn new(cell: Cell, range: f32) -> Self {
        Self { cell, range, strength: 1.0 }
    }
}

/// Something that fires along lines of sight.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weapon {
    /// Where it fires from.
    pub muzzle: Eye,
    /// Its range, facing and cone, and the height of what it aims at.
    pub aim: ViewOptions,
    /// What it adds to each cell that it can hit. Default 1.
    pub strength: f32,
}

impl Weapon {
    /// With a facing and a whole cone in degrees, as a view has them, and a range in metres.
    pub fn new(muzzle: impl Into<Eye>, facing: f32, cone: f32, range: f32) -> Self {
        let aim = ViewOptions { facing, cone, range, ..ViewOptions::default() };
        Self { muzzle: muzzle.into(), aim, strength: 1.0 }
    }
}

/// A light that casts shadows. At a share s of its range, (1 - s)² of its brightness is left.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// Where it hangs.
    pub bulb: Eye,
    /// Its range, the facing and cone of a spotlight, and the height at which light is measured.
    pub beam: ViewOptions,
    /// On its own cell. Default 1.
    pub brightness: f32,
}

impl Lamp {
    /// It shines all round, as far as a range in metres.
    pub fn new(bulb: impl Into<Eye>, range: f32) -> Self {
        Self {
            bulb: bulb.into(),
            beam: ViewOptions { range, ..ViewOptions::default() },
            brightness: 1.0,
        }
    }
}

/// The scratch space that fills ready layers. Make one for each thread; it allocates nothing once warm.
///
/// Each call fails, and leaves the layer as it was, if that has another size than the level, something
/// is outside the level or inside a wall, or a number is out of range.
#[derive(Clone, Debug, Default)]
pub struct Surveyor {
    scanner: Scanner,
    view: View,
}

impl Surveyor {
    /// It takes memory as it needs it.
    pub fn new() -> Self {
        Self::default()
    }

    /// A team's influence: the sum over its members, each falling in a straight line with the cost of
    /// the route from it.
    pub fn team(&mut self, map: &RouteMap, members: &[Presence], layer: &mut Layer) -> Result<()> {
        layer.require_size(map.size())?;
        for member in members {
            check_not_negative("a unit's strength", member.strength)?;
            check_range("a unit's range", member.range, 1e-6.., "above 0")?;
            map.require_free("start at", member.cell)?;
        }
        layer.values_mut().fill(0.0);
        members.iter().try_for_each(|&Presence { cell, range, strength }| {
            self.scanner.scan(map, &[cell], range, |cell, cost| {
                layer[cell] = tidy(layer[cell] + strength * (1.0 - cost / range).max(0.0));
                false
            })
        })
    }

    /// The summed strength of the weapons that can hit each cell. For fire that passes through bushes,
    /// make the sight with [`SightOptions::ignore_bushes`](crate::SightOptions::ignore_bushes).
    pub fn fire(&mut self, sight: &Sight, weapons: &[Weapon], layer: &mut Layer) -> Result<()> {
        let sources = weapons.iter().map(|weapon| (weapon.muzzle, &weapon.aim, weapon.strength));
        self.shine(sight, sources, layer, |_| 1.0)
    }

    /// The summed light of the lamps on each cell.
    pub fn light(&mut self, sight: &Sight, lamps: &[Lamp], layer: &mut Layer) -> Result<()> {
        let sources = lamps.iter().map(|lamp| (lamp.bulb, &lamp.beam, lamp.brightness));
        self.shine(sight, sources, layer, |share| (1.0 - share) * (1.0 - share))
    }

    fn shine<'a>(
        &mut self,
        sight: &Sight,
        sources: impl Iterator<Item = (Eye, &'a ViewOptions, f32)> + Clone,
        layer: &mut Layer,
        left_at: impl Fn(f32) -> f32,
    ) -> Result<()> {
        layer.require_size(sight.size())?;
        for (eye, options, strength) in sources.clone() {
            check_finite("the strength", strength)?;
            sight.check_view(eye, options)?;
        }
        layer.values_mut().fill(0.0);
        for (eye, options, strength) in sources {
            sight.view(eye, options, &mut self.view)?;
            let from = sight.storeys().plan_cell(eye.cell());
            let per_cell = sight.cell_size() / options.range.max(1e-6);
            for run in self.view.runs() {
                let dy = (sight.storeys().plan_cell(run.cell(0)).y - from.y) as f32;
                for (value, x) in
                    layer.row_mut(run.row())[run.columns()].iter_mut().zip(i32::from(run.start)..)
                {
                    let dx = (x - from.x) as f32;
                    let share = ((dx * dx + dy * dy).sqrt() * per_cell).min(1.0);
                    *value = tidy(*value + strength * left_at(share));
                }
            }
        }
        Ok(())
    }

    /// 1 on a walkable cell where no threat sees a standing unit, 0.5 where none sees it crouch, and
    /// otherwise 0.
    pub fn cover<E: Into<Eye> + Copy>(
        &mut self,
        sight: &Sight,
        threats: &[E],
        layer: &mut Layer,
    ) -> Result<()> {
        layer.require_size(sight.size())?;
        threats
            .iter()
            .try_for_each(|&threat| sight.check_view(threat.into(), &ViewOptions::default()))?;
        layer.values_mut().fill(1.0);
        for (target_height, left) in [(Eye::STANDING, 0.5), (Eye::CROUCHING, 0.0)] {
            for &threat in threats {
                sight.view(
                    threat,
                    &ViewOptions { target_height, ..ViewOptions::default() },
                    &mut self.view,
                )?;
                self.view
                    .runs()
                    .iter()
                    .for_each(|run| layer.row_mut(run.row())[run.columns()].fill(left));
            }
        }
        layer.mask(sight.walkable())
    }

    /// Moves a search layer on by some seconds: its values halve every `half_life` seconds, and what
    /// the agents see now becomes 1.
    pub fn search(
        &mut self,
        sight: &Sight,
        agents: &[(Eye, ViewOptions)],
        seconds: f32,
        half_life: f32,
        layer: &mut Layer,
    ) -> Result<()> {
        layer.require_size(sight.size())?;
        check_not_negative("the time step", seconds)?;
        check_range("the half-life", half_life, 1e-6.., "a number of seconds above 0")?;
        agents.iter().try_for_each(|(eye, options)| sight.check_view(*eye, options))?;
        let _whole = cancel::hold();
        layer.scale(libm::exp2f(-seconds / half_life))?;
        for (eye, options) in agents {
            sight.view(*eye, options, &mut self.view)?;
            self.view
                .runs()
                .iter()
                .for_each(|run| layer.row_mut(run.row())[run.columns()].fill(1.0));
        }
        Ok(())
    }
}
