//! How a unit in cover can shoot.

use crate::{
    Result,
    sight::{Eye, Sight, eye::millimetres, solid::aside},
};

/// A unit leans so many metres past its shoulder.
pub(super) const LEAN: f32 = 0.3;

/// How a unit can get a threat in its sights without leaving its place.
///
/// A unit leans 0.3 m past its shoulder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shots {
    /// By standing up.
    pub rise: bool,
    /// By leaning to its left as it faces the threat. Where it could rise, that is while it crouches.
    pub lean_left: bool,
    /// The same to its right.
    pub lean_right: bool,
}

impl Sight {
    /// How a unit of a radius in metres sees a threat, from where it has these eyes if it stands. Fails as [`Sight::sees`] does.
    pub fn shots(
        &self,
        standing: impl Into<Eye>,
        radius: f32,
        threat: impl Into<Eye>,
    ) -> Result<Shots> {
        let [standing, threat] = [standing.into(), threat.into()];
        let crouching = Eye {
            height: standing.height - millimetres(Eye::STANDING - Eye::CROUCHING),
            ..standing
        };
        let rise = self.sees(standing, threat)?;
        let leans = |side: f32| {
            [crouching].into_iter().chain((!rise).then_some(standing)).any(|eye| {
                let [from, own] = [threat, eye].map(|eye| self.spot(eye));
                let out = aside(from, own, side * (self.half_width(radius) + self.parts(LEAN)));
                let Some(solids) = &self.solids else {
                    // Where cells decide, it looks from the next one.
                    let step = |axis: usize| {
                        (out[axis] - own[axis]) / (self.half_width(radius) + self.parts(LEAN))
                    };
                    let next = eye.cell.offset(step(0).round() as i32, step(1).round() as i32);
                    return self.walkable.get(next) && self.is_in_line(eye.moved_to(next), threat);
                };
                solids.is_open([own, out]) && solids.is_open([out, from])
            })
        };
        // The threat's right is the unit's left.
        Ok(Shots { rise, lean_left: leans(1.0), lean_right: leans(-1.0) })
    }
}
