//! The velocity that an agent takes for one tick.
//!
//! | limit | from | kind |
//! |---|---|---|
//! | walls | the gap to each | never broken |
//! | contacts | half the gap to each neighbour (Zhou and others, buffered Voronoi cells, 2017) | never broken |
//! | claims | the wishes of neighbours of higher [rank](super::right_of_way) | as far as possible |
//! | foresight | ORCA (van den Berg and others, 2011) | as far as possible |
//!
//! Standing still meets the first two, so there is always an answer in which nothing overlaps.

use super::{
    half_planes::{HalfPlane, solve},
    neighbours::{Body, Neighbours},
    right_of_way::{Claim, Errand, Rank},
    walker::Walker,
};
use glam::Vec2;

/// The share of its radius by which an agent may press into a wall or another, so that it passes where it just fits.
const GIVE: f32 = 0.03;
/// One that is in deeper than this share, as after a game has moved it, backs out.
const TOO_DEEP: f32 = 0.08;
/// Two that overlap by this share no longer stop each other.
const TANGLED: f32 = 0.2;
/// The seconds in which an agent backs out.
const BACKING_OUT: f32 = 0.15;
/// An agent closes the gap to a wall in no fewer seconds.
pub(super) const WALL_SECONDS: f32 = 0.1;
/// How many seconds ahead an agent avoids others.
const FORESIGHT: f32 = 1.0;
/// How many seconds ahead it clears the way for a claim.
const CLAIM_SECONDS: f32 = 0.4;
/// The share of their two radii that it leaves free round the claimant.
const ELBOW_ROOM: f32 = 0.12;
/// A claim is for so many metres a second more than the agent has, at most. So nobody is barged aside.
const CLAIM_SURPLUS: f32 = 1.0;
/// The sine of the angle that an agent veers by, for each second that it is held up, and at most.
const VEER_RATE: f32 = 1.3;
const WIDEST_VEER: f32 = 0.8;
/// An agent looks as far as takes in about so many neighbours.
const HEEDED: std::ops::RangeInclusive<usize> = 6..=9;
/// In metres of gap. It never looks further.
const WIDEST_LOOK: f32 = 3.0;

pub(super) struct Buffers {
    found: Vec<u32>,
    near: Vec<Neighbour>,
    planes: Vec<HalfPlane>,
    claims: Vec<HalfPlane>,
    spare: Vec<HalfPlane>,
}

impl Default for Buffers {
    /// With room for the densest crowd of equals, so that a tick need not allocate.
    fn default() -> Self {
        let planes = || Vec::with_capacity(128);
        Self {
            found: Vec::new(),
            near: Vec::with_capacity(128),
            planes: planes(),
            claims: planes(),
            spare: planes(),
        }
    }
}

#[derive(Clone, Copy)]
struct Neighbour {
    /// Its place in [`Neighbours::bodies`].
    body: u32,
    /// From it to the agent, of length 1.
    away: Vec2,
    /// Between the two discs; below 0 if they overlap.
    gap: f32,
}

/// What an agent would do if it were alone.
pub(super) struct Intent {
    pub velocity: Vec2,
    pub rank: Rank,
    pub is_insisting: bool,
    /// Until it stops.
    pub seconds_left: f32,
    /// Its goal, while it has yet to get there.
    pub goal: Option<Vec2>,
}

#[derive(Default)]
pub(super) struct Decision {
    pub velocity: Vec2,
    pub claim: Option<Claim>,
    /// The rank of the claim that it moves for.
    pub pushed_by: Option<Rank>,
    /// Whether it can take little of the velocity that it intends.
    pub is_held_up: bool,
    /// How many it touches who have stopped for the same goal.
    pub fellows: usize,
    /// How far to look in the next tick.
    pub look: f32,
}

pub(super) struct Steering<'a> {
    pub walker: &'a Walker,
    pub place: u32,
    pub neighbours: &'a Neighbours,
    pub seconds: f32,
    pub cell_size: f32,
    /// The walls of a mesh are known only by some of their points, and no route touches them. So they do not give.
    pub is_on_mesh: bool,
    pub storey_height: f32,
}

impl Steering<'_> {
    pub fn decide(&self, intent: &Intent, buffers: &mut Buffers) -> Decision {
        let Walker { options, velocity: before, .. } = *self.walker;
        let mut decision = Decision::default();
        let is_idle = intent.velocity == Vec2::ZERO;
        decision.look = self.find_neighbours(buffers, is_idle);
        let Buffers { near, planes, claims, spare, .. } = buffers;

        claims.clear();
        let wanted = self.heed_claims(intent, near, claims, &mut decision);
        let is_in_wall = self.back_out(near, claims);
        let must_move = claims.iter().any(|claim| claim.least > 0.0);
        if is_idle && !must_move && before == Vec2::ZERO {
            return decision;
        }

        planes.clear();
        self.keep_off_walls(planes);
        let wall_count = planes.len();
        planes.extend(claims.iter());
        let wish = solve(planes, wall_count, options.speed, wanted, spare);
        decision.fellows = intent
            .goal
            .map_or(0, |goal| near.iter().filter(|&&other| self.is_fellow(other, goal)).count());
        let inherited = decision.pushed_by.and_then(Rank::passed_on);
        // Those who only stand make room for one that a door has shut on.
        let out_of_wall = (is_idle && is_in_wall)
            .then(|| Rank { errand: intent.rank.errand.min(Errand::Deferring), ..intent.rank });
        let rank = inherited
            .or((intent.is_insisting && decision.fellows == 0).then_some(intent.rank))
            .or(out_of_wall);
        decision.claim = rank.map(|rank| Claim {
            rank,
            wish: wish.clamp_length_max(before.length() + CLAIM_SURPLUS),
        });

        planes.truncate(wall_count);
        self.keep_off_neighbours(near, planes);
        let hard = planes.len();
        planes.extend(claims.iter());
        if decision.claim.is_none() && !is_idle {
            let horizon = intent.seconds_left.clamp(0.2, FORESIGHT);
            planes.extend(near.iter().map(|&neighbour| self.foresee(neighbour, horizon)));
        }
        let best = solve(planes, hard, options.speed, wish, spare);
        let reachable =
            before + (best - before).clamp_length_max(options.acceleration * self.seconds);
        decision.velocity = solve(&planes[..hard], hard, options.speed, reachable, spare);
        decision.is_held_up = best.dot(intent.velocity) < 0.4 * intent.velocity.length_squared();

        decision
    }

    fn body(&self, neighbour: Neighbour) -> &Body {
        &self.neighbours.bodies[neighbour.body as usize]
    }

    /// Returns how far to look next time.
    fn find_neighbours(&self, buffers: &mut Buffers, is_idle: bool) -> f32 {
        let Walker { at, options, height, look, .. } = *self.walker;
        let least_look = (2.0 * options.speed * self.seconds).max(CLAIM_SECONDS * CLAIM_SURPLUS);
        let widest_look =
            if is_idle { 1.0 } else { WIDEST_LOOK.min(2.0 * options.speed * FORESIGHT) };
        let look = look.min(widest_look).max(least_look);
        let range = options.radius + self.neighbours.widest_radius + look;
        let count = self.neighbours.within(at, range, &mut buffers.found);

        buffers.near.clear();
        for &body in &buffers.found[..count] {
            let other = &self.neighbours.bodies[body as usize];
            if other.place == self.place || (other.height - height).abs() > self.storey_height {
                continue;
            }
            let distance = at.distance(other.at);
            let gap = distance - options.radius - other.radius;
            let is_walled_off = || {
                self.walker
                    .walls
                    .list
                    .iter()
                    .any(|wall| !wall.is_edge && wall.is_between(at, other.at))
            };
            if gap <= look && !is_walled_off() {
                let away = if distance > 1e-5 {
                    (at - other.at) / distance
                } else {
                    parting_way(self.place, other.place)
                };
                buffers.near.push(Neighbour { body, away, gap });
            }
        }
        match buffers.near.len() {
            count if count < *HEEDED.start() => look * 1.25,
            count if count > *HEEDED.end() => look * 0.8,
            _ => look,
        }
    }

    /// Adds a half-plane for each claim that outranks the agent, and returns the velocity to aim for among them.
    fn heed_claims(
        &self,
        intent: &Intent,
        near: &[Neighbour],
        claims: &mut Vec<HalfPlane>,
        decision: &mut Decision,
    ) -> Vec2 {
        let walker = self.walker;
        let held = walker
            .claim
            .map(|claim| claim.rank)
            .filter(|rank| rank.hops > 0)
            .unwrap_or(intent.rank);
        let mut wanted = self.veered(intent);
        for &neighbour in near {
            let other = self.body(neighbour);
            let outranks =
                |claim: &Claim| claim.rank.leader != walker.id && claim.rank.is_above(held);
            let Some(Claim { rank, wish }) = other.claim.filter(outranks) else { continue };
            let radii = walker.options.radius + other.radius;
            let closing = wish.dot(neighbour.away);
            let room = neighbour.gap - if closing > 0.0 { ELBOW_ROOM * radii } else { 0.0 };
            let plane = HalfPlane { normal: neighbour.away, least: closing - room / CLAIM_SECONDS };
            let heading = wish.normalize_or_zero();
            let offset = heading.perp_dot(neighbour.away) * (neighbour.gap + radii);
            let is_in_lane = closing > 0.0 && offset.abs() < (1.0 + ELBOW_ROOM) * radii;
            if !is_in_lane {
                claims.push(HalfPlane { least: plane.least.min(0.0), ..plane });
                continue;
            }
            claims.push(plane);
            let is_pushed = plane.least > 0.0 && plane.shortfall(intent.velocity) > 0.0;
            if is_pushed && decision.pushed_by.is_none_or(|best| rank.is_above(best)) {
                decision.pushed_by = Some(rank);
                let aside = heading.perp() * 1.0_f32.copysign(offset);
                let goes_along = intent.velocity.dot(heading) > 0.0;
                wanted = if goes_along {
                    intent.velocity
                } else {
                    aside * plane.least.max(0.3 * wish.length())
                };
            }
        }
        wanted
    }

    /// In the open, all who are held up turn to the same hand. So crowds that meet form lanes, or a ring.
    fn veered(&self, intent: &Intent) -> Vec2 {
        if !self.walker.walls.list.is_empty() || intent.seconds_left < FORESIGHT {
            return intent.velocity;
        }
        let sine = (self.walker.clocks.held_up * VEER_RATE).min(WIDEST_VEER);
        Vec2::new((1.0 - sine * sine).sqrt(), sine).rotate(intent.velocity)
    }

    /// Returns whether the agent is too deep in a wall.
    fn back_out(&self, near: &[Neighbour], claims: &mut Vec<HalfPlane>) -> bool {
        let Walker { at, options, .. } = *self.walker;
        let mut way_out = Vec2::ZERO;
        let mut add = |normal: Vec2, gap: f32| {
            let is_too_deep = gap < -TOO_DEEP * options.radius;
            if is_too_deep {
                way_out -= normal * gap;
            }
            is_too_deep
        };
        for neighbour in near {
            add(neighbour.away, neighbour.gap);
        }
        let mut is_in_wall = false;
        for wall in self.walker.walls.list.iter().filter(|wall| !wall.is_edge) {
            let away = at - wall.nearest(at);
            if away.length_squared() < options.radius * options.radius {
                is_in_wall |= add(away.normalize_or_zero(), away.length() - options.radius);
            }
        }
        claims.extend(
            way_out
                .try_normalize()
                .map(|normal| HalfPlane { normal, least: way_out.length() / BACKING_OUT }),
        );
        is_in_wall
    }

    fn keep_off_walls(&self, planes: &mut Vec<HalfPlane>) {
        let Walker { at, options, .. } = *self.walker;
        let radius = if self.is_on_mesh { options.radius } else { (1.0 - GIVE) * options.radius };
        for wall in &self.walker.walls.list {
            let away = at - wall.nearest(at);
            let distance = away.length();
            let gap = distance - wall.keep_off(radius, self.cell_size);
            if gap < options.speed * WALL_SECONDS && distance > 0.0 {
                planes.push(HalfPlane {
                    normal: away / distance,
                    least: -gap.max(0.0) / WALL_SECONDS,
                });
            }
        }
    }

    fn keep_off_neighbours(&self, near: &[Neighbour], planes: &mut Vec<HalfPlane>) {
        let options = self.walker.options;
        for &neighbour in near {
            let give = 2.0 * GIVE * options.radius.min(self.body(neighbour).radius);
            let closing = (neighbour.gap + give).max(0.0) / (2.0 * self.seconds);
            // Those who were put into each other may need to pass one to get away from the rest.
            if closing < options.speed && neighbour.gap > -TANGLED * options.radius {
                planes.push(HalfPlane { normal: neighbour.away, least: -closing });
            }
        }
    }

    /// The agent's share of keeping clear of a neighbour for so many seconds.
    ///
    /// The relative velocities that collide are a cone round the neighbour, cut off by a circle near its tip. The
    /// half-plane lies along that outline, where it is nearest to the relative velocity of now.
    #[inline]
    fn foresee(&self, neighbour: Neighbour, horizon: f32) -> HalfPlane {
        let other = self.body(neighbour);
        let velocity = self.walker.velocity;
        let radii = self.walker.options.radius + other.radius;
        let distance = neighbour.gap + radii;
        let towards = -neighbour.away;
        let relative = velocity - other.velocity;
        let from_circle = relative - towards * (distance / horizon);

        let (normal, depth) = if neighbour.gap <= 0.0 {
            (neighbour.away, relative.dot(towards))
        } else {
            let sine = radii / distance;
            let circle_distance = from_circle.length();
            let circle_depth = radii / horizon - circle_distance;
            // Two that meet would only slow down by the circle, so they take a side of the cone.
            let would_meet = circle_depth > 0.0 && velocity.dot(other.velocity) <= 0.0;
            if from_circle.dot(neighbour.away) > sine * circle_distance && !would_meet {
                (from_circle / circle_distance, circle_depth)
            } else {
                let side = if towards.perp_dot(from_circle) >= 0.0 { 1.0 } else { -1.0 };
                let cosine = (1.0 - sine * sine).max(0.0).sqrt();
                let normal = towards.perp() * (side * cosine) - towards * sine;
                (normal, -relative.dot(normal))
            }
        };
        let share = if other.is_standing || other.claim.is_some() { 1.0 } else { 0.5 };
        HalfPlane { normal, least: velocity.dot(normal) + share * depth }
    }

    fn is_fellow(&self, neighbour: Neighbour, goal: Vec2) -> bool {
        let radius = self.walker.options.radius;
        let other = self.body(neighbour);
        let shares_goal = |end: Vec2| match self.walker.follows() {
            Some(target) => other.follows == Some(target) || other.id == target.0,
            None => end.distance(goal) < radius / 2.0,
        };
        neighbour.gap < radius && other.rests_for.is_some_and(shares_goal)
    }
}

/// The way for an agent to leave another on the very same place. The other takes the opposite one.
fn parting_way(place: u32, other: u32) -> Vec2 {
    let (sin, cos) = libm::sincosf((place.min(other) * 7 + place.max(other)) as f32);
    Vec2::new(cos, sin) * if place < other { 1.0 } else { -1.0 }
}
