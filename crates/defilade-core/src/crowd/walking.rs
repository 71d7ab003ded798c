//! One agent's part of a tick. It reads of the others only their bodies, so all can take theirs at once.

use super::{
    floor::Floor,
    neighbours::Neighbours,
    progress::{AT_GOAL, PATIENCE},
    right_of_way::Errand,
    steering::{self, Intent, Steering, WALL_SECONDS},
    walker::{Phase, REVIEW_STRIDE, Walker},
    walls::Flood,
};
use crate::grid::Cell;
use glam::Vec2;

/// What all agents share in a tick.
pub(super) struct Tick<'a> {
    pub number: u64,
    pub seconds: f32,
    pub has_level_changed: bool,
    pub storey_height: f32,
    pub neighbours: &'a Neighbours,
}

#[derive(Default)]
pub(super) struct Buffers {
    flood: Flood,
    steering: steering::Buffers,
}

impl Walker {
    pub fn advance(&mut self, place: usize, floor: Floor, tick: &Tick, buffers: &mut Buffers) {
        self.is_unchecked |= tick.has_level_changed;
        if self.leap.is_some() {
            return self.go_on_leaping(tick.seconds);
        }
        if std::mem::take(&mut self.is_put) {
            self.enter(floor, self.cell);
        }
        self.doubt_walls(floor);
        let reach = self.options.radius + self.options.speed * WALL_SECONDS;
        self.walls.update(
            floor,
            (self.cell, self.at),
            reach,
            tick.has_level_changed,
            &mut buffers.flood,
        );
        if !self.corridor.is_empty() {
            self.review_corridor(floor, tick.number);
        }
        self.look_for_door(floor);
        if self.corridor.link_ahead().is_none() {
            self.clocks.at_link = 0.0;
        }
        let target = self.target();
        let intent = self.intent(floor, target, tick.seconds);
        let steering = Steering {
            walker: self,
            place: place as u32,
            neighbours: tick.neighbours,
            seconds: tick.seconds,
            cell_size: floor.cell_size(),
            is_on_mesh: floor.terrain.walls().are_known(),
            storey_height: tick.storey_height,
        };
        let decision = steering.decide(&intent, &mut buffers.steering);
        self.take_step(floor, decision.velocity, tick.seconds);
        self.run_clocks(&decision, &intent, tick);
        self.change_phase(&decision, target);
    }

    #[inline]
    fn doubt_walls(&mut self, floor: Floor) {
        if self.clocks.held_up == 0.0 {
            self.walls.distrust_if_moved(self.at);
        } else if self.clocks.held_up > PATIENCE / 2.0
            && floor.terrain.walls().are_known()
            && !self.corridor.is_empty()
            && !self.needs_plan
            && let Some(from) = self.reviewed_from
        {
            self.walls.trust(
                [from, self.corridor.next_cell()].map(|cell| floor.stand(cell)),
                self.options.radius,
            );
        }
    }

    fn review_corridor(&mut self, floor: Floor, tick: u64) {
        // Each agent has its own ticks, so that the work is spread.
        let is_its_turn = (tick + u64::from(self.id.0)).is_multiple_of(8);
        if is_its_turn && std::mem::take(&mut self.is_unchecked) && !self.corridor.holds(floor) {
            self.needs_plan = true;
        }
        let is_near = |at: Vec2| at.distance_squared(self.at) < REVIEW_STRIDE * REVIEW_STRIDE;
        let is_near_target = is_near(self.corridor.target()) && !self.corridor.heads_for_end();
        let is_due = self.reviewed_from.is_none_or(|from| match from == self.foothold {
            true => is_near_target,
            false => {
                is_near_target
                    || !is_near(floor.centre(from))
                    || is_its_turn && self.clocks.held_up > 0.0
            }
        });
        if is_due {
            // In a tight gap it stands on the border of the cell that it has come to, and may be over the next.
            let is_on_target = self.at.distance(self.corridor.target()) < floor.cell_size() / 4.0
                && !self.corridor.heads_for_end();
            let from = if is_on_target { self.corridor.next_cell() } else { self.foothold };
            self.reviewed_from = Some(from);
            let is_in_reach = floor.is_free(from) && self.corridor.review(floor, from, self.at);
            self.needs_plan |= !is_in_reach;
        }
    }

    /// The place that it heads for. An end that is too near a wall is moved off that.
    fn target(&self) -> Vec2 {
        let mut target = self.corridor.target();
        if self.corridor.heads_for_end() {
            for wall in &self.walls.list {
                let nearest = wall.nearest(target);
                let keep_off = if wall.is_edge { 0.0 } else { self.options.radius };
                let is_behind = wall.is_between(self.at, target);
                if nearest.distance_squared(target) < keep_off * keep_off && !is_behind {
                    target = nearest + (target - nearest).normalize_or_zero() * keep_off;
                }
            }
        }
        target
    }

    fn intent(&self, floor: Floor, target: Vec2, seconds: f32) -> Intent {
        let mut intent = Intent {
            velocity: Vec2::ZERO,
            rank: self.rank(),
            is_insisting: false,
            seconds_left: 0.0,
            goal: None,
        };
        let distance = self.at.distance(target);
        let is_there = self.corridor.heads_for_end() && distance <= AT_GOAL * self.options.radius;
        if self.corridor.is_empty() || self.is_queued || self.is_at_door || is_there {
            return intent;
        }
        let left = if self.corridor.heads_for_end() { distance } else { self.left() };
        // It brakes at half its acceleration, so that it has some in hand.
        let speed = self
            .options
            .speed
            .min((self.options.acceleration * left).sqrt())
            .min(distance / seconds);
        intent.velocity = self.heading(floor, target) * speed;
        intent.seconds_left = left / self.options.speed;
        let is_only_a_step_off = self.phase == Phase::Returning && left < self.options.radius;
        intent.is_insisting = self.clocks.held_up > PATIENCE
            && !is_only_a_step_off
            && intent.rank.errand <= Errand::Returning;
        match self.aside {
            Some(aside) => {
                intent.rank = aside.rank;
                intent.is_insisting = true;
            }
            None => intent.goal = Some(self.end.at.into()),
        }
        intent
    }

    /// The way to the target, bent round any corner. The line from the foothold is clear, and tells on which side.
    fn heading(&self, floor: Floor, target: Vec2) -> Vec2 {
        let distance = self.at.distance(target);
        let mut heading = (target - self.at).normalize_or_zero();
        let radius = self.options.radius;
        for corner in self.walls.list.iter().filter(|wall| !wall.is_edge).flat_map(|wall| wall.ends)
        {
            let to_corner = corner - self.at;
            let ahead = to_corner.dot(heading);
            if ahead > 0.0 && ahead < distance && heading.perp_dot(to_corner).abs() < radius {
                let from = floor.stand(self.reviewed_from.unwrap_or(self.foothold));
                let side = 1.0_f32.copysign((target - from).perp_dot(corner - from));
                let sine = (radius / to_corner.length()).min(1.0);
                heading = Vec2::new((1.0 - sine * sine).sqrt(), -side * sine)
                    .rotate(to_corner.normalize());
            }
        }
        heading
    }

    fn take_step(&mut self, floor: Floor, velocity: Vec2, seconds: f32) {
        let to = self.at + velocity * seconds;
        let cell = (velocity != Vec2::ZERO).then(|| floor.walk(self.cell, to)).flatten();
        self.velocity = if cell.is_some() { velocity } else { Vec2::ZERO };
        let Some(cell) = cell else { return };
        self.at = to;
        if cell != self.cell {
            self.enter(floor, cell);
        }
    }

    pub fn enter(&mut self, floor: Floor, cell: Cell) {
        self.cell = cell;
        self.height = floor.height(cell);
        self.is_crouched = floor.map.crouches(floor.terrain)
            && floor.terrain.needs_crouch(cell, self.options.radius);
        self.foothold = floor.foothold(cell, self.at).unwrap_or(self.foothold);
    }
}
