//! Turns at chokes: one side passes while the other waits, clear of the opening.
//!
//! ```text
//!     w w         #
//!     w w w   o o o o o o      o  has the turn
//!     w w         #   o o      w  waits, and gives way to those who come through
//! ```
//!
//! A turn ends when its side has passed, or has had its time. Nobody waits at a choke that is used one way only.

use super::{
    corridor::Corridor,
    floor::Floor,
    walker::{Phase, Walker},
};
use crate::{grid::Cell, space::Partition};
use glam::Vec2;

/// A choke takes turns if it is narrower than so many radii.
const NARROW: f32 = 8.0;
/// In radii along the way. Agents that do not have the turn stop so far before the choke.
const STOP_LINE: f32 = 10.0;
/// In square radii, the room that each who waits adds behind the stop line. So nobody presses on those in front.
const ROOM_TO_WAIT: f32 = 20.0;
/// In radii. No queue is longer.
const LONGEST_QUEUE: f32 = 80.0;
/// One that is nearer than this goes on when its turn ends.
const PAST_STOPPING: f32 = 4.0;
/// One that is so far beyond has left it.
const THROUGH: f32 = 2.0;
/// The seconds of a turn, while the other side waits.
const TURN: f32 = 30.0;
/// The most seconds for the last of a turn to get through.
const CHANGE_OVER: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Crossing {
    /// The choke's cell, which names it.
    choke: Cell,
    is_forwards: bool,
    /// The metres from there to the corridor's end.
    left: f32,
}

/// The narrow chokes on an agent's way, the last first.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Crossings(Vec<Crossing>);

impl Crossings {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn find(&mut self, corridor: &Corridor, floor: Floor, partition: &Partition, radius: f32) {
        self.0.clear();
        self.0.reserve(8);
        let steps = corridor.ahead(Vec2::ZERO);
        for pair in steps.windows(2).rev() {
            let [Some(from), Some(to)] = [0, 1].map(|place| partition.region_at(pair[place].cell))
            else {
                continue;
            };
            if from == to {
                continue;
            }
            let between = partition
                .exits(from)
                .filter(|exit| exit.1 == to)
                .map(|exit| partition.choke(exit.0));
            let nearest = between.min_by_key(|choke| {
                floor.terrain.storeys().distance_squared(choke.cell(), pair[0].cell)
            });
            if let Some(choke) = nearest.filter(|choke| choke.width() < NARROW * radius) {
                self.0.push(Crossing {
                    choke: choke.cell(),
                    is_forwards: from < to,
                    left: pair[0].left,
                });
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Gate {
    choke: Cell,
    /// Which side has the turn.
    is_forwards: bool,
    /// For how long the other has waited.
    seconds: f32,
    /// How many were in the queues after the last tick: on the side that has the turn, and on the other.
    queues: [u32; 2],
    /// The same, as they are counted in this tick.
    tally: [u32; 2],
    /// Whether any who has the turn is past stopping.
    is_in_use: bool,
}

/// The chokes that agents are at, in the order of their cells.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Gates(Vec<Gate>);

impl Gates {
    pub fn update(&mut self, walkers: &mut [Walker], seconds: f32) {
        self.0.reserve(walkers.len().saturating_sub(self.0.len()));
        for walker in walkers {
            walker.is_queued = walker.phase == Phase::Travelling && self.must_wait(walker);
        }
        self.0.retain(|gate| gate.tally != [0; 2]);
        for gate in &mut self.0 {
            gate.queues = std::mem::take(&mut gate.tally);
            gate.seconds = if gate.queues[1] > 0 { gate.seconds + seconds } else { 0.0 };
            let has_had_its_time =
                gate.seconds > TURN + if gate.is_in_use { CHANGE_OVER } else { 0.0 };
            if gate.queues[0] == 0 || has_had_its_time {
                gate.is_forwards = !gate.is_forwards;
                gate.queues.reverse();
                gate.seconds = 0.0;
            }

            gate.is_in_use = false;
        }
    }

    /// Also tells the gate that the agent is there.
    fn must_wait(&mut self, walker: &mut Walker) -> bool {
        if walker.crossings.0.is_empty() || walker.corridor.is_empty() {
            return false;
        }
        let left = walker.left();
        let radii_before = |crossing: &Crossing| (left - crossing.left) / walker.options.radius;
        let crossings = &mut walker.crossings.0;
        while crossings.pop_if(|crossing| radii_before(crossing) < -THROUGH).is_some() {}
        let Some(crossing) =
            crossings.last().filter(|crossing| radii_before(crossing) < LONGEST_QUEUE)
        else {
            return false;
        };

        let Crossing { choke, is_forwards, .. } = *crossing;
        let place =
            self.0.binary_search_by_key(&choke, |gate| gate.choke).unwrap_or_else(|place| {
                self.0.insert(
                    place,
                    Gate {
                        choke,
                        is_forwards,
                        seconds: 0.0,
                        queues: [0; 2],
                        tally: [0; 2],
                        is_in_use: false,
                    },
                );
                place
            });
        let gate = &mut self.0[place];
        let has_turn = gate.is_forwards == is_forwards;
        let is_past_stopping = radii_before(crossing) < PAST_STOPPING;
        let side = usize::from(!has_turn);

        let queue_squared = STOP_LINE * STOP_LINE + ROOM_TO_WAIT * gate.queues[side] as f32;
        let is_at_queue = radii_before(crossing) < queue_squared.sqrt();
        gate.tally[side] += u32::from(is_at_queue);

        gate.is_in_use |= has_turn && is_past_stopping;
        is_at_queue
            && match has_turn {
                true => gate.seconds > TURN && !is_past_stopping,
                false => gate.queues[0] > 0 && radii_before(crossing) > 0.0,
            }
    }
}
