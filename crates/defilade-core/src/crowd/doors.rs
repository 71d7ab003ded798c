//! An agent whose route leads through a shut door asks for that, and waits until it is open.

use super::{floor::Floor, walker::Walker};
use crate::terrain::{Door, DoorId, DoorState};

/// In metres of gap, along its way. It asks from the first, so that it need not slow down, and stops at the second.
const ASKING: f32 = 1.2;
const WAITING: f32 = 0.5;

impl Walker {
    #[inline]
    pub(super) fn look_for_door(&mut self, floor: Floor) {
        self.door = None;
        self.is_at_door = false;
        let terrain = floor.terrain;
        if terrain.doors().is_empty() || self.corridor.is_empty() || terrain.is_shut(self.cell) {
            return;
        }
        let may_open = |&(id, door): &(DoorId, &Door)| {
            door.state != DoorState::Open && self.filter.passes(id, door.state)
        };
        // A coarse cell may hold both a door and whoever stands at it.
        let left = self.left() - self.options.radius - floor.cell_size() / 2.0;
        let ahead = self.corridor.ahead_on_foot(self.at).iter();
        if let Some(step) = ahead
            .take_while(|step| left - step.left <= ASKING)
            .find(|step| terrain.is_shut(step.cell))
        {
            self.door = terrain.doors_at(step.cell).find(may_open).map(|(id, _)| id);
            self.is_at_door = left - step.left <= WAITING;
        } else if let Some([start, end]) =
            self.corridor.link_ahead().filter(|[start, _]| left - start.left <= ASKING)
            && let Some(link) = floor.map.link_between(start.cell, end.cell)
        {
            self.door =
                terrain.doors_across(link, self.options.radius).find(may_open).map(|(id, _)| id);
            self.is_at_door = self.door.is_some() && left - start.left <= 0.0;
        }
    }
}
