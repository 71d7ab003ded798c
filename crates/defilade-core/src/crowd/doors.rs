//! An agent whose route leads through a shut door asks for that, and waits until it is open.

use super::{floor::Floor, walker::Walker};

/// In metres of gap, along its way. It asks from the first, so that it need not slow down, and stops at the second.
const ASKING: f32 = 1.2;
const WAITING: f32 = 0.5;

impl Walker {
    #[inline]
    pub(super) fn look_for_door(&mut self, floor: Floor) {
        self.door = None;
        self.is_at_door = false;
        if floor.terrain.doors().is_empty() || self.corridor.is_empty() {
            return;
        }
        // A coarse cell may hold both a door and whoever stands at it.
        let left = self.left() - self.options.radius - floor.cell_size() / 2.0;
        let mut near =
            self.corridor.ahead(self.at).iter().take_while(|step| left - step.left <= ASKING);
        let Some(step) = near.find(|step| floor.terrain.is_shut(step.cell)) else { return };
        if !floor.terrain.is_shut(self.cell) {
            let mut shut = floor
                .terrain
                .doors_at(step.cell)
                .filter(|(_, door)| door.state != crate::DoorState::Open);
            self.door =
                shut.find(|&(id, door)| self.filter.passes(id, door.state)).map(|(id, _)| id);
            self.is_at_door = left - step.left <= WAITING;
        }
    }
}
