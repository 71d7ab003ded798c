//! The velocity nearest to a wanted one, among those that a set of half-planes allows.
//!
//! This is the incremental linear program of van den Berg, Guy, Lin and Manocha, "Reciprocal n-Body Collision
//! Avoidance" (2011). It is quadratic in the half-planes at worst, and linear when few of them bind.

use glam::Vec2;

/// In metres a second. A half-plane that is missed by less counts as met.
const ROUNDING: f32 = 1e-4;
/// The point nearest to one so many times the speed away is the furthest in its direction.
const FAR: f32 = 1e4;

/// The velocities that have at least some speed along a direction.
#[derive(Clone, Copy, Debug)]
pub(super) struct HalfPlane {
    /// Of length 1.
    pub normal: Vec2,
    pub least: f32,
}

impl HalfPlane {
    #[inline(always)]
    pub fn shortfall(self, velocity: Vec2) -> f32 {
        self.least - velocity.dot(self.normal)
    }
}

/// The first `hard` half-planes allow standing still, and are met. The rest are met if all can be, and otherwise
/// the worst is missed by as little as possible.
pub(super) fn solve(
    planes: &[HalfPlane],
    hard: usize,
    speed: f32,
    wanted: Vec2,
    spare: &mut Vec<HalfPlane>,
) -> Vec2 {
    let (mut best, met) = nearest(planes, speed, wanted);
    if met < hard {
        return scaled_into(&planes[..hard], best);
    }
    let mut worst = 0.0;
    for (place, &plane) in planes.iter().enumerate().skip(met) {
        if plane.shortfall(best) <= worst + ROUNDING {
            continue;
        }
        // This one is now the worst. Go as far into it as leaves each earlier one missed by no more.
        spare.clear();
        spare.extend(&planes[..hard]);
        spare.extend(planes[hard..place].iter().filter_map(|earlier| {
            let between = earlier.normal - plane.normal;
            let length = between.length();
            (length > ROUNDING).then(|| HalfPlane {
                normal: between / length,
                least: (earlier.least - plane.least) / length,
            })
        }));
        let (furthest, met) = nearest(spare, speed, plane.normal * (FAR * speed));
        if met == spare.len() {
            best = furthest;
        }
        worst = plane.shortfall(best);
    }
    scaled_into(&planes[..hard], best)
}

/// Slows a velocity until it meets half-planes that allow standing still. So no rounding above can break them.
fn scaled_into(planes: &[HalfPlane], velocity: Vec2) -> Vec2 {
    let missed = planes.iter().filter(|plane| plane.shortfall(velocity) > 2.0 * ROUNDING);
    velocity
        * missed.fold(1.0_f32, |share, plane| share.min(plane.least / velocity.dot(plane.normal)))
}

/// The best velocity for as many of the half-planes, from the first, as can be met together; and how many those are.
#[inline]
fn nearest(planes: &[HalfPlane], speed: f32, wanted: Vec2) -> (Vec2, usize) {
    let mut best = wanted.clamp_length_max(speed);
    for (place, &plane) in planes.iter().enumerate() {
        if plane.shortfall(best) > ROUNDING {
            match nearest_on_edge(plane, &planes[..place], speed, wanted) {
                Some(on_edge) => best = on_edge,
                None => return (best, place),
            }
        }
    }
    (best, planes.len())
}

#[inline]
fn nearest_on_edge(
    plane: HalfPlane,
    earlier: &[HalfPlane],
    speed: f32,
    wanted: Vec2,
) -> Option<Vec2> {
    let room = speed * speed - plane.least * plane.least;
    if room < 0.0 {
        return None;
    }
    let middle = plane.normal * plane.least;
    let along = plane.normal.perp();
    let mut last = room.sqrt();
    let mut first = -last;
    for other in earlier {
        let slope = along.dot(other.normal);
        let shortfall = other.shortfall(middle);
        if slope.abs() * speed < ROUNDING / 2.0 {
            (shortfall <= ROUNDING).then_some(())?;
        } else if slope > 0.0 {
            first = first.max(shortfall / slope);
        } else {
            last = last.min(shortfall / slope);
        }
    }
    (first <= last).then(|| middle + along * wanted.dot(along).clamp(first, last))
}
