//! How an agent is getting on: whether it is held up, stuck, at its goal or pushed off that.

use super::{
    Goal,
    steering::{Decision, Intent},
    walker::{Phase, Walker},
    walking::Tick,
};
use glam::Vec2;

/// In radii. An agent so near to its goal is there. It is less than bodies give, so that one in a bay is out of the way.
pub(super) const AT_GOAL: f32 = 0.03;
/// In radii. One that is so near, and gets no nearer, is there too.
const NEAR_GOAL: f32 = 1.5;
/// After so many seconds of being held up, it claims its way.
pub(super) const PATIENCE: f32 = 0.2;
/// After so many seconds with no progress, it plans again and lets the others try.
const STUCK: f32 = 2.5;
/// One that was pushed off its goal sets out back after so many quiet seconds, and later each time.
const REST_BEFORE_RETURN: f32 = 0.4;

impl Walker {
    pub fn run_clocks(&mut self, decision: &Decision, intent: &Intent, tick: &Tick) {
        let seconds = tick.seconds;
        let left = self.left();
        self.claim = decision.claim;
        self.look = decision.look;
        let pusher = decision.pushed_by.filter(|rank| rank.hops == 0).map(|rank| rank.leader);
        let clocks = &mut self.clocks;
        let run = |clock: f32, is_so: bool, most: f32| {
            (clock + if is_so { seconds } else { -seconds / 2.0 }).clamp(0.0, most)
        };
        clocks.held_up = run(clocks.held_up, decision.is_held_up, 3.0 * PATIENCE);
        clocks.pushed = run(clocks.pushed, pusher.is_some(), STUCK);
        clocks.left_alone =
            if decision.pushed_by.is_some() { 0.0 } else { clocks.left_alone + seconds };
        clocks.to_defer = (clocks.to_defer - seconds).max(0.0);
        self.pusher = pusher;

        let stride = (self.options.radius / 2.0).min(self.options.speed / 2.0);
        let has_excuse = intent.velocity == Vec2::ZERO || decision.pushed_by.is_some();
        if left < self.least_left - stride || has_excuse {
            self.least_left = left;
            clocks.without_progress = 0.0;
            return;
        }
        clocks.without_progress += seconds;
        if clocks.without_progress > STUCK {
            // For unequal times, or two that are stuck on each other would stay in step.
            let chance = (tick.number as u32 ^ self.id.0).wrapping_mul(0x9e37_79b9) >> 24;
            clocks.to_defer = 1.0 + chance as f32 / 256.0;
            clocks.without_progress = 0.0;
            self.least_left = f32::MAX;
            self.needs_plan = true;
        }
    }

    pub fn change_phase(&mut self, decision: &Decision, target: Vec2) {
        let radius = self.options.radius;
        match self.phase {
            _ if self.aside.is_some() => {}
            Phase::Resting { distance } => {
                // One that stands in a group round its goal does not mind being shifted.
                let near = NEAR_GOAL * radius;
                let allowed = if distance < near {
                    near.min(distance + radius / 2.0)
                } else {
                    1.5 * distance
                };
                let is_pushed_off = self.at.distance(self.end.at.into()) > allowed;
                let rest = REST_BEFORE_RETURN * f32::from(1 + self.returns);
                if self.goal != Goal::Stay && is_pushed_off && self.clocks.left_alone > rest {
                    self.phase = Phase::Returning;
                    self.returns = self.returns.saturating_add(1).min(24);
                    self.needs_plan = true;
                }
            }
            Phase::Travelling | Phase::Returning
                if !self.corridor.is_empty() && !self.needs_plan =>
            {
                let distance =
                    if self.corridor.heads_for_end() { self.at.distance(target) } else { f32::MAX };
                let is_as_near_as_can_be =
                    distance < NEAR_GOAL * radius && self.clocks.without_progress > STUCK / 3.0;
                // It looks for a hollow between two, or the group would grow long arms.
                let joins_fellows = match decision.fellows {
                    0 => false,
                    1 => self.clocks.without_progress > STUCK / 2.0,
                    _ => self.clocks.without_progress > 2.0 * PATIENCE && decision.is_held_up,
                };
                if distance <= AT_GOAL * radius || is_as_near_as_can_be || joins_fellows {
                    self.rest();
                }
            }
            _ => {}
        }
    }
}
